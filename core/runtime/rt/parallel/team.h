// Teams of threads: a thread, a warp, a block or (grid.h) the grid. A team shares a loop's trips among smaller teams, waits
// for its threads, and combines their partial results in an order that depends on the sizes alone.
//
// `sync` and `reduce` may take a flag that tells whether this thread failed a check. They then set it, and return
// true, in every thread if any did, so that a team always gives up together.
#pragma once

#include "rt/launch.h"
#include "rt/parallel/index.h"

namespace rt {

constexpr int block_threads = 256;

#ifdef RT_KERNELS

// Passes a value of any type between the lanes of a warp, a word at a time.
template <class T, class Shuffle>
__device__ inline T shuffled(T value, Shuffle shuffle) {
    unsigned words[(sizeof(T) + 3) / 4] = {};
    memcpy(words, &value, sizeof(T));
    for (unsigned& word : words) word = shuffle(word);
    memcpy(static_cast<void*>(&value), words, sizeof(T));
    return value;
}

// Past either end of the warp, a lane gets its own value.
template <class T>
__device__ inline T from_lane(T value, int offset) {
    return shuffled(value, [=](unsigned word) {
        return offset < 0 ? __shfl_up_sync(~0u, word, -offset) : __shfl_down_sync(~0u, word, offset);
    });
}

template <class T>
__device__ inline T of_lane(T value, int lane) {
    return shuffled(value, [=](unsigned word) { return __shfl_sync(~0u, word, lane); });
}

// The last lane gets the first one's value.
template <class T>
__device__ inline T from_next_lane(T value) {
    return of_lane(value, (threadIdx.x + 1) % 32);
}

// Whether a test holds in all the lanes that get here together.
RT_HD bool in_all_lanes(bool test) {
#ifdef __CUDA_ARCH__
    return __all_sync(__activemask(), test);
#else
    return test;
#endif
}

template <class T, class Combine>
__device__ inline void reduce_lanes(T& value, Combine combine, int lanes) {
#ifdef RT_CPU
    cpu::warp_butterfly(value, combine, lanes);
#else
    for (int distance = 1; distance < lanes; distance *= 2) {
        value = combine(value, shuffled(value, [=](unsigned word) { return __shfl_xor_sync(~0u, word, distance); }));
    }
#endif
}

struct Thread {
    static constexpr int size = 1;
};

struct Warp {
    static constexpr int size = 32;

    __device__ static bool leader() { return threadIdx.x % size == 0; }
    __device__ static void sync() { __syncwarp(); }
    __device__ static bool sync(bool& failed) { return sync(), failed = __any_sync(~0u, failed); }

    template <class T, class Combine, class... Flag>
    __device__ static auto reduce(T& value, Combine combine, Flag&... failed) {
        reduce_lanes(value, combine, size);
        return sync(failed...);
    }
};

struct ThreadBlock {
    static constexpr int size = block_threads;

    __device__ static bool leader() { return threadIdx.x == 0; }
    __device__ static void sync() { __syncthreads(); }
    __device__ static bool sync(bool& failed) { return failed = __syncthreads_or(failed); }

    template <class T, class Combine, class... Flag>
    __device__ static auto reduce(T& value, Combine combine, Flag&... failed) {
        constexpr int warps = size / Warp::size;
        __shared__ T totals[warps];
        reduce_lanes(value, combine, Warp::size);
        if (Warp::leader()) totals[threadIdx.x / Warp::size] = value;
        __syncthreads();
        value = totals[threadIdx.x % warps];
        reduce_lanes(value, combine, warps);
        return sync(failed...);
    }
};

#endif

}  // namespace rt
