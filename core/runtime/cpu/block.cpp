#include "block.h"

#include <cuda_runtime.h>

#include <atomic>
#include <memory>

#include "fibre.h"

namespace rt::cpu {

__thread Position position;

namespace {

constexpr int most_threads = 1024;
constexpr uint64_t poisoned = ~uint64_t(0);

struct Thread {
    Fibre fibre;
    uint3 index;
    unsigned mask;  // the lanes that it waits for
    int source;     // the lane whose value it wants, or -1 for the votes of all
    uint64_t given, received;
};

// Sets of lanes.
struct Warp {
    unsigned alive, runnable, exchanging;
};

struct Scheduler {
    Fibre caller;
    Kernel kernel;
    int current, warp_count;
    int alive, at_barrier, votes, last_votes;
    Warp warps[most_threads / 32];
    Thread threads[most_threads];
};

__thread Scheduler* running;
std::atomic<const char*> complaint{nullptr};

// The first runnable thread after the current one, staying in its warp if `near`; -1 when there is none.
int next_runnable(const Scheduler& block, bool near) {
    const int own = block.current / 32;
    const unsigned lanes = block.warps[own].runnable;
    if (const unsigned later = lanes & (~1u << block.current % 32)) return own * 32 + __builtin_ctz(later);
    if (near && lanes) return own * 32 + __builtin_ctz(lanes);
    for (int step = 1; step <= block.warp_count; ++step) {
        const int warp = (own + step) % block.warp_count;
        if (block.warps[warp].runnable) return warp * 32 + __builtin_ctz(block.warps[warp].runnable);
    }
    return -1;
}

void run_next(Scheduler& block, bool near = true) {
    Fibre& own = block.threads[block.current].fibre;
    const int next = next_runnable(block, near);
    if (next < 0) {
        if (block.alive > 0) complaint = "its threads wait for each other at different barriers";
        own.switch_to(block.caller);
    } else if (next != block.current) {
        block.current = next;
        position.thread = block.threads[next].index;
        own.switch_to(block.threads[next].fibre);
    }
}

void open_barrier_if_full(Scheduler& block) {
    if (block.at_barrier < block.alive) return;
    for (int i = 0; i < block.warp_count; ++i) block.warps[i].runnable = block.warps[i].alive;
    block.last_votes = block.votes;
    block.at_barrier = block.votes = 0;
}

void exchange_if_full(Warp& warp, Thread* lanes, unsigned mask) {
    const unsigned members = mask & warp.alive;
    if (members & ~warp.exchanging) return;
    unsigned votes = 0;
    for (unsigned rest = members; rest; rest &= rest - 1) {
        if (lanes[__builtin_ctz(rest)].given) votes |= rest & -rest;
    }
    for (unsigned rest = members; rest; rest &= rest - 1) {
        Thread& lane = lanes[__builtin_ctz(rest)];
        lane.received = lane.source < 0 ? votes : members >> lane.source & 1 ? lanes[lane.source].given : poisoned;
    }
    warp.exchanging &= ~members;
    warp.runnable |= members;
}

void run_thread() {
    Scheduler& block = *running;
    block.kernel.thread(block.kernel.context);
    Warp& warp = block.warps[block.current / 32];
    Thread* const lanes = block.threads + block.current / 32 * 32;
    const unsigned own = 1u << block.current % 32;
    warp.alive &= ~own;
    warp.runnable &= ~own;
    --block.alive;
    for (unsigned rest = warp.exchanging; rest; rest &= (rest - 1) & warp.exchanging) {
        exchange_if_full(warp, lanes, lanes[__builtin_ctz(rest)].mask);
    }
    open_barrier_if_full(block);
    run_next(block);
}

bool may_wait() {
    if (!running) complaint = "it has a barrier or a shuffle, but was started by rt::launch";
    return running;
}

template <class Visit>
void for_each_thread(uint3 size, Visit visit) {
    for (unsigned z = 0; z < size.z; ++z) {
        for (unsigned y = 0; y < size.y; ++y) {
            for (unsigned x = 0; x < size.x; ++x) visit(uint3{x, y, z});
        }
    }
}

}  // namespace

void run_threads(Kernel kernel) {
    Position& at = position;
    for_each_thread(at.block_size, [&](uint3 index) {
        // Last first: in loop order, a kernel whose threads depend on each other would pass here and fail on a GPU.
        at.thread = {at.block_size.x - 1 - index.x, index.y, index.z};
        kernel.thread(kernel.context);
    });
}

void run_fibres(Kernel kernel) {
    static thread_local const std::unique_ptr<Scheduler> scheduler(new Scheduler());
    Scheduler& block = *scheduler;
    int count = 0;
    bool prepared = true;
    for_each_thread(position.block_size, [&](uint3 index) {
        block.threads[count].index = index;
        prepared &= block.threads[count].fibre.prepare(run_thread, count);
        ++count;
    });
    if (!prepared) {
        complaint = "there is no memory for its threads' stacks";
        return;
    }
    block.kernel = kernel;
    block.alive = count;
    block.current = block.at_barrier = block.votes = 0;
    block.warp_count = (count + 31) / 32;
    for (int i = 0; i < block.warp_count; ++i) {
        const unsigned lanes = count - 32 * i >= 32 ? ~0u : (1u << count % 32) - 1;
        block.warps[i] = {lanes, lanes, 0};
    }
    running = &block;
    position.thread = {0, 0, 0};
    block.caller.switch_to(block.threads[0].fibre);
    running = nullptr;
}

void yield_fibre() {
    if (running) run_next(*running, false);
}

int block_barrier(bool vote) {
    if (!may_wait()) return 0;
    Scheduler& block = *running;
    block.warps[block.current / 32].runnable &= ~(1u << block.current % 32);
    block.votes += vote;
    ++block.at_barrier;
    open_barrier_if_full(block);
    run_next(block);
    return block.last_votes;
}

uint64_t warp_exchange(unsigned mask, uint64_t value, int source) {
    if (!may_wait()) return poisoned;
    Scheduler& block = *running;
    Warp& warp = block.warps[block.current / 32];
    Thread& thread = block.threads[block.current];
    const unsigned own = 1u << block.current % 32;
    if (!(mask & own)) complaint = "a lane is missing from the mask of its own shuffle";
    thread.mask = mask | own;
    thread.given = value;
    thread.source = source;
    warp.runnable &= ~own;
    warp.exchanging |= own;
    exchange_if_full(warp, block.threads + block.current / 32 * 32, thread.mask);
    if (!(warp.runnable & own)) run_next(block);
    return thread.received;
}

unsigned warp_vote(unsigned mask, bool vote) { return unsigned(warp_exchange(mask, vote, -1)); }

const char* take_complaint() {
    return complaint.load(std::memory_order_relaxed) ? complaint.exchange(nullptr) : nullptr;
}

}  // namespace rt::cpu
