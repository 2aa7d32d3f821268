// Folds of many threads into one element.
#pragma once

#include "rt/parallel/index.h"

namespace rt {

#define RT_FOLD(Name, function) \
    struct Name { \
        template <class T> \
        RT_HD T operator()(T a, Exactly<T> b) const { \
            return function(a, b); \
        } \
    };

RT_FOLD(Plus, plus)
RT_FOLD(Times, times)
RT_FOLD(Max, max)
RT_FOLD(Min, min)
RT_FOLD(And, and_)
RT_FOLD(Or, or_)
RT_FOLD(Bitor, bitor_)
RT_FOLD(Bitxor, bitxor)

#undef RT_FOLD

#ifdef RT_KERNELS

// *address = fold(*address, value). What the hardware lacks, saturation included, is a loop on the enclosing word.
template <class Fold, class T>
__device__ inline void atomic(Fold fold, T* address, Exactly<T> value) {
    if constexpr (is_complex<T>) {
        atomicAdd(&address->re, value.re);
        atomicAdd(&address->im, value.im);
    } else if constexpr (std::is_same_v<Fold, Plus> && std::is_floating_point_v<T>) {
        atomicAdd(address, value);
    } else if constexpr (std::is_same_v<Fold, Max> && std::is_same_v<T, int>) {
        atomicMax(address, value);
    } else {
        using Word = std::conditional_t<sizeof(T) == 8, unsigned long long, unsigned>;
        const size_t offset = reinterpret_cast<size_t>(address) % sizeof(Word);
        Word* const word = reinterpret_cast<Word*>(reinterpret_cast<char*>(address) - offset);
        const Word mask = ~Word(0) >> 8 * (sizeof(Word) - sizeof(T));
        for (Word seen = __ldcg(word);;) {
            Word bits = seen >> 8 * offset & mask;
            T element;
            memcpy(&element, &bits, sizeof(T));
            element = fold(element, value);
            memcpy(&bits, &element, sizeof(T));
            const Word wanted = (seen & ~(mask << 8 * offset)) | bits << 8 * offset;
            const Word found = wanted == seen ? seen : atomicCAS(word, seen, wanted);
            if (found == seen) return;
            seen = found;
        }
    }
}

// A block's own bins, in shared memory. Every thread of the block calls `clear` and `add_to`.
template <class T, int count>
struct Histogram {
    T bins[count];

    __device__ void clear() {
        for (int bin = threadIdx.x; bin < count; bin += blockDim.x) bins[bin] = 0;
        __syncthreads();
    }

    __device__ void add(int bin, T value) { atomicAdd(bins + bin, value); }

    template <class Total>
    __device__ void add_to(Total* totals) {
        __syncthreads();
        for (int bin = threadIdx.x; bin < count; bin += blockDim.x) {
            if (bins[bin] != 0) atomicAdd(totals + bin, Total(bins[bin]));
        }
    }
};

#endif

}  // namespace rt
