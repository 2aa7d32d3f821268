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

// What `with_spare_shared` gave the block: at least `least` elements.
template <class T, int least>
struct SpareShared {
    __device__ T* data() const {
#ifdef RT_CPU
        __shared__ T memory[least];
#else
        extern __shared__ double memory[];
#endif
        return reinterpret_cast<T*>(memory);
    }

    __device__ int length() const {
        unsigned bytes = least * sizeof(T);
#ifdef __CUDA_ARCH__
        asm("mov.u32 %0, %%dynamic_smem_size;" : "=r"(bytes));
#endif
        return int(bytes / sizeof(T));
    }
};

// A block's own bins, in shared memory: none if they do not fit, and several copies if those do, so that fewer threads
// collide. Every thread of the block makes it and calls `finish`.
template <class T, int room, class Total>
class Histogram {
public:
    __device__ Histogram(T (&memory)[room], Total* totals, int bins) : Histogram(memory, room, totals, bins) {}

    __device__ Histogram(SpareShared<T, room> memory, Total* totals, int bins)
        : Histogram(memory.data(), memory.length(), totals, bins) {}

    __device__ void add(int bin, T value) const {
        if (fits()) atomicAdd(memory_ + bin * copies_ + (threadIdx.x & (copies_ - 1)), value);
        else atomicAdd(totals_ + bin, Total(value));
    }

    __device__ void finish() const {
        __syncthreads();
        for (int bin = threadIdx.x; fits() && bin < bins_; bin += blockDim.x) {
            T sum = 0;
            // Each thread starts at another copy, and so at another bank.
            for (int copy = 0; copy < copies_; ++copy) sum += memory_[bin * copies_ + ((copy + bin) & (copies_ - 1))];
            if (sum != 0) atomicAdd(totals_ + bin, Total(sum));
        }
    }

private:
    __device__ Histogram(T* memory, int length, Total* totals, int bins)
        : memory_(memory), totals_(totals), bins_(bins) {
        while (std::is_floating_point_v<T> && copies_ < 32 && bins <= length / (2 * copies_)) copies_ *= 2;
        for (int k = threadIdx.x; fits() && k < bins * copies_; k += blockDim.x) memory[k] = 0;
        __syncthreads();
    }

    __device__ bool fits() const { return bins_ <= room; }

    T* memory_;
    Total* totals_;
    int bins_, copies_ = 1;
};

#endif

}  // namespace rt
