#include "rt/pool.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "rt/device.h"
#include "rt/queue.h"

namespace rt {
namespace {

constexpr size_t smallest_block = 256;
constexpr int most_passed = 32;
constexpr size_t always_kept = size_t(256) << 20;

// Sixteen sizes for each power of two waste at most a sixteenth of a block.
constexpr int steps = 16;
constexpr int class_count = 64 * steps;

int size_class(size_t bytes) {
    const size_t last = (bytes < smallest_block ? smallest_block : bytes) - 1;
    const int shift = 63 - __builtin_clzll(last) - 4;
    return shift * steps + int(last >> shift) - steps;
}

size_t class_bytes(int size_class) { return size_t(size_class % steps + steps + 1) << (size_class / steps); }

// Has no destructor, because persistent variables release their blocks while the program exits.
struct Pool {
    Block* idle[class_count];
    uint64_t last_use[class_count];
    uint64_t clock;
    size_t idle_bytes, busy_bytes, peak_busy_bytes;
};

Pool pools[3];
pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

struct Lock {
    Lock() { pthread_mutex_lock(&mutex); }
    ~Lock() { pthread_mutex_unlock(&mutex); }
};

bool is_on_gpu([[maybe_unused]] Memory memory) {
#ifdef RT_CPU
    return false;
#else
    return memory == Memory::Device;
#endif
}

size_t pinned_limit() {
    static const size_t quarter = size_t(sysconf(_SC_PHYS_PAGES)) * size_t(sysconf(_SC_PAGESIZE)) / 4;
    const size_t most = size_t(8) << 30;
    return quarter < most ? quarter : most;
}

// Null when memory has run out.
void* allocate(Memory memory, size_t bytes) {
    void* data = nullptr;
    if (memory == Memory::Pageable) return posix_memalign(&data, 64, bytes) == 0 ? data : nullptr;
    const cudaError_t error =
        memory == Memory::Device ? cudaMalloc(&data, bytes) : cudaHostAlloc(&data, bytes, cudaHostAllocDefault);
    if (error == cudaErrorMemoryAllocation) {
        cudaGetLastError();
        return nullptr;
    }
    check(error);
    m2c_usage& counts = usage();
    ++counts.allocations;
    if (memory == Memory::Device) counts.device_bytes += bytes;
    if (counts.device_bytes > counts.peak_device_bytes) counts.peak_device_bytes = counts.device_bytes;
    return data;
}

void destroy(Block* block) {
    if (block->memory == Memory::Device) {
        cudaFree(block->data);
        usage().device_bytes -= block->bytes;
    } else if (block->memory == Memory::Pinned) {
        cudaFreeHost(block->data);
    } else {
        free(block->data);
    }
    delete block;
}

Block* take_idle(Pool& pool, int size_class) {
    Block* block = pool.idle[size_class];
    if (block) {
        pool.idle[size_class] = block->next;
        pool.idle_bytes -= block->bytes;
    }
    return block;
}

// Frees idle blocks, those of the sizes unused for longest first, until at most `keep` bytes are left.
void trim(Pool& pool, size_t keep) {
    while (pool.idle_bytes > keep) {
        int oldest = -1;
        for (int i = 0; i < class_count; ++i) {
            if (pool.idle[i] && (oldest < 0 || pool.last_use[i] < pool.last_use[oldest])) oldest = i;
        }
        destroy(take_idle(pool, oldest));
    }
}

Block* create(Pool& pool, Memory memory, int size_class) {
    const size_t bytes = class_bytes(size_class);
    size_t keep = 2 * pool.peak_busy_bytes > always_kept ? 2 * pool.peak_busy_bytes : always_kept;
    if (memory == Memory::Pinned) {
        if (pool.busy_bytes + bytes > pinned_limit()) return nullptr;
        const size_t room = pinned_limit() - pool.busy_bytes - bytes;
        if (room < keep) keep = room;
    }
    trim(pool, keep);
    void* data = allocate(memory, bytes);
    if (!data) {
        trim(pool, 0);
        data = allocate(memory, bytes);
    }
    return data ? new Block{data, bytes, memory, size_class, nullptr} : nullptr;
}

Block* take(Memory memory, size_t bytes, bool may_create) {
    const Lock lock;
    Pool& pool = pools[int(memory)];
    const int wanted = size_class(bytes);
    pool.last_use[wanted] = ++pool.clock;
    Block* block = take_idle(pool, wanted);
    if (!block && may_create) block = create(pool, memory, wanted);
    if (!block) return nullptr;
    pool.busy_bytes += block->bytes;
    if (pool.busy_bytes > pool.peak_busy_bytes) pool.peak_busy_bytes = pool.busy_bytes;
    return block;
}

Block* try_acquire(Memory memory, size_t bytes) {
    if (Block* const idle = take(memory, bytes, false)) return idle;
    // Making room frees idle blocks, which queued launches may still use.
    flush_queue();
    return take(memory, bytes, true);
}

}  // namespace

Block* acquire(Memory memory, size_t bytes) {
    Block* block = try_acquire(memory, bytes);
    if (!block && memory == Memory::Pinned) block = try_acquire(Memory::Pageable, bytes);
    if (!block) {
        raise_pending_fault();
        fail(M2C_DEVICE_ERROR, "MATLAB:nomem", "Out of memory on the %s: an array of %.1f MB does not fit.",
             is_on_gpu(memory) ? "GPU" : "host", double(bytes) / 1e6);
    }
#ifdef RT_CPU
    if (memory == Memory::Device) cpu::poison(block->data, bytes);
#endif
    return block;
}

void release(Block* block) noexcept {
    if (!block) return;
    const Lock lock;
    Pool& pool = pools[int(block->memory)];
    // In order of address, the same requests get the same blocks each time, so that their launches can be replayed.
    Block** place = &pool.idle[block->size_class];
    for (int passed = 0; passed < most_passed && *place && (*place)->data < block->data; ++passed) place = &(*place)->next;
    block->next = *place;
    *place = block;
    pool.idle_bytes += block->bytes;
    pool.busy_bytes -= block->bytes;
}

void empty_pools() noexcept {
    const Lock lock;
    for (Pool& pool : pools) {
        trim(pool, 0);
        pool.peak_busy_bytes = pool.busy_bytes;
    }
}

}  // namespace rt
