// The whole grid as a team: barriers and reductions across blocks.
#pragma once

#include "rt/parallel/team.h"

namespace rt {

#ifdef RT_KERNELS

// A pair that publishes a block's writes to another block, for less than a fence on each side would cost.
__device__ inline void add_releasing(unsigned* counter, unsigned amount) {
#ifdef __CUDA_ARCH__
    asm volatile("red.release.gpu.add.u32 [%0], %1;" ::"l"(counter), "r"(amount) : "memory");
#elif defined(RT_CPU)
    __atomic_fetch_add(counter, amount, __ATOMIC_RELEASE);
#endif
}

__device__ inline unsigned load_acquiring(const unsigned* counter) {
    unsigned value = 0;
#ifdef __CUDA_ARCH__
    asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(value) : "l"(counter) : "memory");
#elif defined(RT_CPU)
    value = __atomic_load_n(counter, __ATOMIC_ACQUIRE);
#endif
    return value;
}

class Grid {
public:
    // True in the one thread that holds the result of `reduce_at_end`.
    int has_total = false;

    // For a launch that ends in a reduction. A partial result has at most `bytes`.
    static Grid reducing(int blocks, size_t bytes) {
        Grid grid;
        grid.partials_ = static_cast<char*>(workspace(2 * blocks * bytes + 16));
        grid.spare_ = grid.partials_ + blocks * bytes;
        grid.arrivals_ = counters();
        return grid;
    }

    // For a cooperative launch, with barriers.
    static Grid persistent(int blocks, size_t bytes) {
        Grid grid = reducing(blocks, bytes);
        grid.arrivals_ += spacing;
        check(cudaMemsetAsync(grid.arrivals_, 0, 3 * spacing * sizeof(unsigned), stream()));
        return grid;
    }

    __device__ static bool leader() { return blockIdx.x == 0 && threadIdx.x == 0; }

    __device__ void sync() {
        __syncthreads();
        if (gridDim.x > 1) meet(false), __syncthreads();
    }

    __device__ bool sync(bool& failed) {
        ThreadBlock::sync(failed);
        if (gridDim.x > 1) failed = __syncthreads_or(meet(failed));
        return failed;
    }

    template <class T, class Combine, class... Flag>
    __device__ bool reduce(T& value, Combine combine, Flag&... failed) {
        __shared__ T totals[Warp::size], total;
        reduce_lanes(value, combine, Warp::size);
        if (Warp::leader()) totals[threadIdx.x / Warp::size] = value;
        ThreadBlock::sync(failed...);
        // Taking turns lets a block start the next reduction while another still reads this one.
        exchange(partials_, spare_);
        T* const partials = reinterpret_cast<T*>(partials_);
        if (threadIdx.x < Warp::size) {
            gather(value, combine, totals, blockDim.x / Warp::size);
            if (gridDim.x > 1) {
                if (Warp::leader()) partials[blockIdx.x] = value;
                [[maybe_unused]] const bool any = meet((false || ... || failed));
                ((failed = any), ...);
                Warp::sync();
                gather(value, combine, partials, gridDim.x);
            }
            if (Warp::leader()) total = value;
        }
        ThreadBlock::sync(failed...);
        value = total;
        return (false || ... || failed);
    }

    // Needs no barrier: the block that arrives last combines what all have left.
    template <class T, class Combine>
    __device__ void reduce_at_end(T& value, Combine combine) {
        ThreadBlock::reduce(value, combine);
        has_total = ThreadBlock::leader();
        if (gridDim.x == 1) return;
        T* const partials = reinterpret_cast<T*>(partials_);
        if (has_total) {
            partials[blockIdx.x] = value;
            __threadfence();
            has_total = atomicInc(arrivals_, gridDim.x - 1) == gridDim.x - 1;
            __threadfence();
        }
        if (!__syncthreads_or(has_total)) return;
        // Each warp takes a share, so that the loads are in flight together.
        __shared__ T totals[ThreadBlock::size / Warp::size];
        const int warp = threadIdx.x / Warp::size, each = (gridDim.x - 1) / (ThreadBlock::size / Warp::size) + 1;
        const int count = lesser(each, int(gridDim.x) - warp * each);
        if (count > 0) gather(value, combine, partials + warp * each, count);
        if (Warp::leader()) totals[warp] = value;
        __syncthreads();
        if (warp == 0) gather(value, combine, totals, (gridDim.x - 1) / each + 1);
    }

private:
    // Words between counters, so that each has a cache line to itself.
    static constexpr int spacing = 64;
    static constexpr unsigned failure = 1 << 16;

    // The block's leader waits for the other leaders. Three counters take turns, so that one is always free to reset.
    __device__ bool meet(bool failed) {
        unsigned seen = 0;
        const int next = (turn_ + 1) % 3;
        if (ThreadBlock::leader()) {
            unsigned* const counter = arrivals_ + turn_ * spacing;
            if (blockIdx.x == 0) arrivals_[next * spacing] = 0;
            add_releasing(counter, failed ? failure + 1 : 1);
            while ((seen = load_acquiring(counter)) % failure != gridDim.x) spin_pause();
        }
        turn_ = next;
        return seen >= failure;
    }

    // A warp combines `count` partial results, at least one, in its leader.
    template <class T, class Combine>
    __device__ static void gather(T& value, Combine combine, const T* partials, int count) {
        const int lane = threadIdx.x % Warp::size;
        if (lane < count) value = partials[lane];
        // Loads are made several at a time, since each waits for memory.
        constexpr int several = sizeof(T) <= 16 ? 4 : 1;
        RT_ROLLED
        for (int k = lane + Warp::size; k < count; k += several * Warp::size) {
            T next[several];
            for (int j = 0; j < several; ++j) next[j] = partials[lesser(k + j * Warp::size, count - 1)];
            for (int j = 0; j < several; ++j) value = k + j * Warp::size < count ? combine(value, next[j]) : value;
        }
        for (int distance = 1; distance < Warp::size; distance *= 2) {
            const T other = from_lane(value, distance);
            if (lane + distance < lesser(count, Warp::size)) value = combine(value, other);
        }
    }

    int turn_ = 0;
    char *partials_, *spare_;
    unsigned* arrivals_;
};

#endif

}  // namespace rt
