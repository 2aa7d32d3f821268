// Teams of threads: a thread, a warp, a block or the grid. A team shares a loop's trips among smaller teams, waits
// for its threads, and combines their partial results in an order that depends on the sizes alone.
//
// `sync` and `reduce` may take a flag that tells whether this thread failed a check. They then set it, and return
// true, in every thread if any did, so that a team always gives up together.
#pragma once

#include "rt/array.h"
#include "rt/launch.h"
#include "rt/parallel/index.h"

namespace rt {

constexpr int block_threads = 256;
// Enough to fill any GPU, and few enough for one block to combine their results.
constexpr int reducing_blocks = 1024;

// There is always a block, so that a reduction over nothing still gives its result.
inline int blocks(int64_t threads, int trips_each) {
    const int64_t each = int64_t(block_threads) * trips_each;
    // A small loop needs all the threads it can get.
    const int64_t spread = lesser((threads + block_threads - 1) / block_threads, reducing_blocks);
    return int(lesser(greater(greater((threads + each - 1) / each, spread), 1), max_elements / block_threads));
}

// A barrier costs more with every block, so each multiprocessor takes few.
template <class... Parameters>
int persistent_blocks(void (*kernel)(Parameters...)) {
    return lesser(resident_blocks(kernel, block_threads), 4 * multiprocessors());
}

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

class Grid {
public:
    // True in the one thread that holds the result of `reduce_at_end`.
    bool has_total = false;

    // For a launch that ends in a reduction. A partial result has at most `bytes`.
    static Grid reducing(int blocks, size_t bytes) {
        Grid grid;
        grid.partials_ = static_cast<char*>(workspace(2 * blocks * bytes + 16));
        grid.half_ = blocks * bytes;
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
    __device__ auto reduce(T& value, Combine combine, Flag&... failed) {
        ThreadBlock::reduce(value, combine, failed...);
        if (gridDim.x == 1) return ThreadBlock::sync(failed...);
        // Alternating halves let a block start the next reduction while another still reads this one.
        T* const partials = reinterpret_cast<T*>(partials_ + (upper_ = !upper_) * half_);
        if (ThreadBlock::leader()) partials[blockIdx.x] = value;
        ((failed = meet(failed)), ...);
        if constexpr (sizeof...(Flag) == 0) meet(false);
        __syncthreads();
        gather(value, combine, partials);
        return ThreadBlock::sync(failed...);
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
        if (__syncthreads_or(has_total)) gather(value, combine, partials);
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

    // Combines the blocks' partial results, in every thread of this block.
    template <class T, class Combine>
    __device__ static void gather(T& value, Combine combine, const T* partials) {
        struct Maybe {
            T value;
            bool present;
        } mine = {value, threadIdx.x < gridDim.x};
        if (mine.present) mine.value = partials[threadIdx.x];
        for (unsigned k = threadIdx.x + block_threads; k < gridDim.x; k += block_threads) mine.value = combine(mine.value, partials[k]);
        ThreadBlock::reduce(mine, [&](Maybe a, Maybe b) { return a.present && b.present ? Maybe{combine(a.value, b.value), true} : a.present ? a : b; });
        value = mine.value;
    }

    char* partials_;
    size_t half_;
    unsigned* arrivals_;
    int turn_ = 0;
    bool upper_ = false;
};

// The trips of one worker. Unsigned, so that stepping past a count near 2^31 cannot overflow.
struct Trips {
    unsigned trip, step, count;

    __device__ Trips begin() const { return *this; }
    __device__ Trips end() const { return *this; }
    __device__ bool operator!=(const Trips&) const { return trip < count; }
    __device__ void operator++() { trip += step; }
    __device__ int operator*() const { return trip; }
};

// Shares a loop among the grid's workers.
template <class Worker>
__device__ inline Trips trips(int count) {
    return {(blockIdx.x * block_threads + threadIdx.x) / Worker::size, gridDim.x * (block_threads / Worker::size), unsigned(count)};
}

// Shares a loop among the workers of a warp or a block.
template <class Worker, class Team>
__device__ inline Trips trips(Team, int count) {
    return {threadIdx.x % Team::size / Worker::size, Team::size / Worker::size, unsigned(count)};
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
