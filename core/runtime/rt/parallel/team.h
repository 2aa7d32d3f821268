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
__device__ inline Trips<Worker> trips(int count) {
    unsigned first = (blockIdx.x * blockDim.x + threadIdx.x) / Worker::size;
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
__device__ inline OneTrip<Worker> trip(int count) {
    return {trips<Worker>(count)};
}

// A loop that the threads of a warp or a block share. Its trips are counted beforehand, which lets the compiler overlap the loads of several.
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
