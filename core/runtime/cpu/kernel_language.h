// CUDA's extensions of C++, for the host compiler.
#pragma once

#include <math.h>
#include <stdint.h>
#include <string.h>

#include <type_traits>

#define __host__
#define __device__
#define __global__
#define __forceinline__ inline __attribute__((always_inline))
#define __launch_bounds__(...)
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __shared__ static thread_local

struct dim3 {
    unsigned x, y, z;
    constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};

struct uint3 {
    unsigned x, y, z;
};
struct alignas(8) float2 {
    float x, y;
};
struct alignas(16) double2 {
    double x, y;
};

namespace rt::cpu {

struct Position {
    uint3 thread, block, block_size, grid_size;
};
extern __thread Position position __attribute__((visibility("hidden")));

// Waits for the block. Returns how many of its threads voted true.
int block_barrier(bool vote);

// What the lanes of a warp do together, given each one's slot; that of a lane which takes no part is null.
using WarpAction = void (*)(void* const* slots);

// Waits for the lanes in `mask`. The last to arrive runs `action` for all of them.
void warp_meet(unsigned mask, WarpAction action, void* slot);

// Waits for the lanes in `mask`. Returns the value that the lane `source` gave.
uint64_t warp_exchange(unsigned mask, uint64_t value, int source);

// Waits for the lanes in `mask`. Returns those that voted true.
unsigned warp_vote(unsigned mask, bool vote);

// Gives what a butterfly of shuffles over groups of `lanes` would, for one switch of fibres.
template <class T, class Combine>
void warp_butterfly(T& value, const Combine& combine, int lanes) {
    struct Slot {
        T& value;
        const Combine& combine;
        int lanes;
    } own = {value, combine, lanes};
    const WarpAction action = [](void* const* slots) {
        for (int distance = 1; distance < 32; distance *= 2) {
            for (int lane = 0; lane < 32; ++lane) {
                Slot *const low = static_cast<Slot*>(slots[lane]), *const high =
                                                                       static_cast<Slot*>(slots[lane | distance]);
                if (!low || low == high || distance >= low->lanes) continue;
                if (!high) {
                    memset(static_cast<void*>(&low->value), 0xff, sizeof(T));
                    continue;
                }
                const T a = low->value, b = high->value;
                low->value = low->combine(a, b);
                high->value = high->combine(b, a);
            }
        }
    };
    warp_meet(~0u, action, &own);
}

inline int lane() {
    const Position& at = position;
    return (at.thread.x + at.block_size.x * (at.thread.y + at.block_size.y * at.thread.z)) % 32;
}

template <class To, class From>
To same_bits(From from) {
    To to = To();
    memcpy(&to, &from, sizeof(To) < sizeof(From) ? sizeof(To) : sizeof(From));
    return to;
}

// A source outside the lane's group of `width` means the lane itself.
template <class T>
T shuffle(unsigned mask, T value, int source, int width) {
    static_assert(std::is_arithmetic_v<T>, "CUDA shuffles only numbers");
    const int own = lane();
    const bool inside = source >= 0 && source / width == own / width;
    return same_bits<T>(warp_exchange(mask, same_bits<uint64_t>(value), inside ? source : own));
}

// Replaces *address by change(*address), and returns what it was.
template <class T, class Change>
T update(T* address, Change change) {
    T old;
    __atomic_load(address, &old, __ATOMIC_RELAXED);
    for (T next = change(old);
         !__atomic_compare_exchange(address, &old, &next, true, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED);) {
        next = change(old);
    }
    return old;
}

}  // namespace rt::cpu

#define threadIdx (rt::cpu::position.thread)
#define blockIdx (rt::cpu::position.block)
#define blockDim (rt::cpu::position.block_size)
#define gridDim (rt::cpu::position.grid_size)
constexpr int warpSize = 32;

inline void __syncthreads() { rt::cpu::block_barrier(false); }
inline int __syncthreads_count(int vote) { return rt::cpu::block_barrier(vote); }
inline int __syncthreads_or(int vote) { return rt::cpu::block_barrier(vote) != 0; }
inline int __syncthreads_and(int vote) { return rt::cpu::block_barrier(!vote) == 0; }
inline void __syncwarp(unsigned mask = ~0u) { rt::cpu::warp_vote(mask, false); }
inline unsigned __ballot_sync(unsigned mask, int vote) { return rt::cpu::warp_vote(mask, vote); }
inline int __any_sync(unsigned mask, int vote) { return rt::cpu::warp_vote(mask, vote) != 0; }
inline int __all_sync(unsigned mask, int vote) { return rt::cpu::warp_vote(mask, !vote) == 0; }
inline void __threadfence() { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
inline void __threadfence_system() { __threadfence(); }

template <class T>
T __shfl_sync(unsigned mask, T value, int lane, int width = 32) {
    return rt::cpu::shuffle(mask, value, rt::cpu::lane() / width * width + (lane & (width - 1)), width);
}
template <class T>
T __shfl_xor_sync(unsigned mask, T value, int bits, int width = 32) {
    return rt::cpu::shuffle(mask, value, rt::cpu::lane() ^ bits, width);
}
template <class T>
T __shfl_down_sync(unsigned mask, T value, unsigned distance, int width = 32) {
    return rt::cpu::shuffle(mask, value, rt::cpu::lane() + int(distance), width);
}
template <class T>
T __shfl_up_sync(unsigned mask, T value, unsigned distance, int width = 32) {
    return rt::cpu::shuffle(mask, value, rt::cpu::lane() - int(distance), width);
}

// Only the overloads that CUDA has, so that what compiles here compiles there.
#define RT_ATOMIC(name, T, result) \
    inline T name(T* address, T value) { \
        return rt::cpu::update(address, [=]([[maybe_unused]] T old) -> T { return result; }); \
    }
#define RT_INTEGER_ATOMICS(T) \
    RT_ATOMIC(atomicMin, T, value < old ? value : old) \
    RT_ATOMIC(atomicMax, T, value > old ? value : old) \
    RT_ATOMIC(atomicAnd, T, old& value) \
    RT_ATOMIC(atomicOr, T, old | value)
#define RT_WORD_ATOMICS(T) \
    RT_INTEGER_ATOMICS(T) \
    RT_ATOMIC(atomicExch, T, value) \
    inline T atomicAdd(T* address, T value) { return __atomic_fetch_add(address, value, __ATOMIC_SEQ_CST); } \
    inline T atomicCAS(T* address, T expected, T value) { \
        return __sync_val_compare_and_swap(address, expected, value); \
    }

RT_WORD_ATOMICS(int)
RT_WORD_ATOMICS(unsigned)
RT_WORD_ATOMICS(unsigned long long)
RT_INTEGER_ATOMICS(long long)
RT_ATOMIC(atomicAdd, float, old + value)
RT_ATOMIC(atomicAdd, double, old + value)
RT_ATOMIC(atomicExch, float, value)
RT_ATOMIC(atomicInc, unsigned, old >= value ? 0 : old + 1)

#undef RT_WORD_ATOMICS
#undef RT_INTEGER_ATOMICS
#undef RT_ATOMIC

template <class T>
T __ldg(const T* address) {
    return *address;
}
template <class T>
__attribute__((no_sanitize("thread"))) T __ldcg(const T* address) {
    return *static_cast<const volatile T*>(address);
}

inline int __popc(unsigned bits) { return __builtin_popcount(bits); }
inline int __ffs(int bits) { return __builtin_ffs(bits); }
inline long long __double_as_longlong(double x) { return rt::cpu::same_bits<long long>(x); }
inline double __longlong_as_double(long long x) { return rt::cpu::same_bits<double>(x); }
inline int __float_as_int(float x) { return rt::cpu::same_bits<int>(x); }
inline float __int_as_float(int x) { return rt::cpu::same_bits<float>(x); }
