// Memory that a kernel's teams keep to themselves.
#pragma once

#include "rt/array.h"
#include "rt/parallel/team.h"

namespace rt {

#ifdef RT_KERNELS

// Copies a short array to shared memory, from where a warp gets one element faster. Every thread of the block calls it.
template <class T, int length>
__device__ inline const T* stage(T (&copy)[length], const T* array) {
    for (int k = threadIdx.x; k < length; k += blockDim.x) copy[k] = array[k];
    __syncthreads();
    return copy;
}

// An array for each team. Those of single threads are interleaved, so that a warp's accesses are adjacent.
template <class Team, class T>
struct Scratch {
    T* memory;
    size_t length;

    __device__ T& operator[](int index) const {
        const size_t thread = blockIdx.x * block_threads + threadIdx.x;
        if constexpr (Team::size == 1) return memory[size_t(index) * (gridDim.x * block_threads) + thread];
        else return memory[thread / Team::size * length + index];
    }
};

// The same with each array in one piece, so that the user's own device function can have a pointer to it.
template <class Team, class T>
struct WholeScratch {
    Scratch<Team, T> all;

    WholeScratch(Scratch<Team, T> all) : all(all) {}

    __device__ operator T*() const {
        return all.memory + (size_t(blockIdx.x) * block_threads + threadIdx.x) / Team::size * all.length;
    }
};

// The most blocks whose scratch arrays fit in a quarter of a gigabyte.
template <class Team, class T>
int scratch_blocks(int64_t length) {
    const int64_t each = greater(length, 1) * int64_t(sizeof(T)) * (block_threads / Team::size);
    return int(greater((int64_t(1) << 28) / each, 1));
}

template <class Team, class T>
Scratch<Team, T> scratch(Array<T>& memory, int blocks, int64_t length) {
    length = greater(length, 0);
    memory.allocate(length * blocks * (block_threads / Team::size));
    return {memory.device_write(), size_t(length)};
}

#endif

}  // namespace rt
