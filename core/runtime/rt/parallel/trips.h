// How many blocks a loop gets, and which of its trips each worker takes.
#pragma once

#include "rt/parallel/team.h"

namespace rt {

// Enough to fill a large GPU once.
constexpr int filling_blocks = 1024;

// There is always a block, so that a reduction over nothing still gives its result.
inline int blocks(int64_t threads, int trips_each, int block = block_threads) {
    const int64_t each = int64_t(block) * trips_each;
    // A small loop needs all the threads it can get.
    const int64_t spread = lesser((threads + block - 1) / block, filling_blocks);
    return int(lesser(greater(greater((threads + each - 1) / each, spread), 1), max_elements / block + 1));
}

// Where each block has work to do at its end, as many as run at once.
template <class... Parameters>
int one_wave([[maybe_unused]] void (*kernel)(Parameters...), [[maybe_unused]] Threads block) {
#ifdef RT_CPU
    return 64;
#else
    return resident_blocks(kernel, block);
#endif
}

// A barrier costs more with every block, so each multiprocessor takes few. One block needs no barrier across the
// device, which is worth a few trips a thread where they are light enough for the largest blocks.
template <class... Parameters>
int persistent_blocks(void (*kernel)(Parameters...), int64_t threads, int block) {
    if (threads <= (block == 1024 ? 4 : 1) * block) return 1;
    const int most = lesser(resident_blocks(kernel, block), 1024 / block * multiprocessors());
    // Once most multiprocessors are needed, all take part.
    const int64_t needed = (threads + block - 1) / block;
    return int(2 * needed > multiprocessors() ? lesser(greater(needed, multiprocessors()), most) : needed);
}

#ifdef RT_KERNELS

// As a worker: a thread, in a loop whose trips come in whole warps.
struct Lane {
    static constexpr int size = Warp::size;
};

// The trips of one worker. Unsigned, so that stepping past a count near 2^31 cannot overflow.
template <class Worker>
struct Trips {
    unsigned trip, step, count;

    __device__ Trips begin() const { return *this; }
    __device__ Trips end() const { return *this; }
    __device__ bool operator!=(const Trips&) const { return trip < count; }
    __device__ void operator++() { trip += step; }
    __device__ int operator*() const { return std::is_same_v<Worker, Lane> ? trip * Lane::size | threadIdx.x % Lane::size : trip; }
};

// Shares a loop among the grid's workers.
template <class Worker>
__device__ inline Trips<Worker> trips(int count, Sweep sweep = {}) {
    const unsigned block = sweep.backwards ? gridDim.x - 1 - blockIdx.x : blockIdx.x;
    unsigned first = (block * blockDim.x + threadIdx.x) / Worker::size;
    // Wide blocks are few, so neighbouring trips, whose work is often alike, go to different ones.
    if (std::is_same_v<Worker, Warp> && blockDim.x > block_threads) first = threadIdx.x / Warp::size * gridDim.x + blockIdx.x;
#ifdef __CUDA_ARCH__
    // This shows the compiler that the lanes stay together, which spares it a second version of every shuffle.
    if (Worker::size == Warp::size) first = __shfl_sync(~0u, first, 0);
#endif
    return {first, gridDim.x * (blockDim.x / Worker::size), unsigned(count) / (std::is_same_v<Worker, Lane> ? Lane::size : 1)};
}

// The same where the grid has a worker for every trip. Without a loop, the compiler keeps less in registers.
template <class Worker>
struct OneTrip : Trips<Worker> {
    __device__ OneTrip begin() const { return *this; }
    __device__ void operator++() { this->count = 0; }
};

template <class Worker>
__device__ inline OneTrip<Worker> trip(int count, Sweep sweep = {}) {
    return {trips<Worker>(count, sweep)};
}

// A loop that the threads of a warp or a block share. Its trips are counted beforehand, which lets the compiler
// overlap the loads of several.
template <class Team>
struct TeamTrips {
    int first, done, count;

    __device__ TeamTrips begin() const { return *this; }
    __device__ TeamTrips end() const { return *this; }
    __device__ bool operator!=(const TeamTrips&) const { return done < count; }
    __device__ void operator++() { ++done; }
    __device__ int operator*() const { return first + done * Team::size; }
};

template <class Worker, class Team>
__device__ inline TeamTrips<Team> trips(Team, int count) {
    static_assert(Worker::size == 1);
    const unsigned first = threadIdx.x % Team::size;
    return {int(first), 0, int((unsigned(count) + (Team::size - 1) - first) / Team::size)};
}

#endif

}  // namespace rt
