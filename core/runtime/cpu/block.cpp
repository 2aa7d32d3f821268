#include "block.h"

#include <cuda_runtime.h>

#include <atomic>
#include <memory>

#include "fibre.h"
#include "races.h"

namespace rt::cpu {

__thread Position position;

namespace {

constexpr int most_threads = 1024;
constexpr uint64_t poisoned = ~uint64_t(0);

struct Thread {
    Fibre fibre;
    uint3 index;
    unsigned mask;  // the lanes that it waits for
    WarpAction action;
    void* slot;
};

// Sets of lanes.
struct Warp {
    unsigned alive, runnable, exchanging;
};

struct Scheduler {
    Fibre caller;
    Kernel kernel;
    Position* position;
    int current, warp_count;
    int alive, at_barrier, votes, last_votes;
    Warp warps[most_threads / 32];
    Thread threads[most_threads];
};

__thread Scheduler* running;
std::atomic<const char*> complaint{nullptr};

int last_lane(unsigned lanes) { return 31 - __builtin_clz(lanes); }

// The nearest runnable thread before the current one, staying in its warp if `near`; -1 when there is none.
// Fibres go last first, for the same reason as in run_threads.
int next_runnable(const Scheduler& block, bool near) {
    const int own = block.current / 32;
    const unsigned lanes = block.warps[own].runnable;
    if (const unsigned earlier = lanes & ((1u << block.current % 32) - 1)) return own * 32 + last_lane(earlier);
    if (near && lanes) return own * 32 + last_lane(lanes);
    for (int step = 1; step <= block.warp_count; ++step) {
        const int warp = own - step + (own < step ? block.warp_count : 0);
        if (block.warps[warp].runnable) return warp * 32 + last_lane(block.warps[warp].runnable);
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
        block.position->thread = block.threads[next].index;
        own.switch_to(block.threads[next].fibre);
    }
}

void open_barrier_if_full(Scheduler& block) {
    if (block.at_barrier < block.alive) return;
    for (int i = 0; i < block.warp_count; ++i) block.warps[i].runnable = block.warps[i].alive;
    races::pass_barrier();
    block.last_votes = block.votes;
    block.at_barrier = block.votes = 0;
}

void exchange_if_full(Warp& warp, Thread* lanes, unsigned mask) {
    const unsigned members = mask & warp.alive;
    if (members & ~warp.exchanging) return;
    const WarpAction action = lanes[__builtin_ctz(members)].action;
    void* slots[32] = {};
    bool alike = true;
    for (unsigned rest = members; rest; rest &= rest - 1) {
        const int lane = __builtin_ctz(rest);
        slots[lane] = lanes[lane].slot;
        alike &= lanes[lane].action == action;
    }
    if (alike) races::meet(action, slots);
    else complaint = "the lanes of a warp wait for each other at different shuffles";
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

Scheduler* waiting_block() {
    Scheduler* const block = running;
    if (!block) complaint = "it has a barrier or a shuffle, but was started by rt::launch";
    return block;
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
    block.position = &position;
    block.alive = count;
    block.current = count - 1;
    block.at_barrier = block.votes = 0;
    block.warp_count = (count + 31) / 32;
    for (int i = 0; i < block.warp_count; ++i) {
        const unsigned lanes = count - 32 * i >= 32 ? ~0u : (1u << count % 32) - 1;
        block.warps[i] = {lanes, lanes, 0};
    }
    running = &block;
    position.thread = block.threads[block.current].index;
    block.caller.switch_to(block.threads[block.current].fibre);
    running = nullptr;
}

void yield_fibre() {
    if (running) run_next(*running, false);
}

int block_barrier(bool vote) {
    Scheduler* const scheduler = waiting_block();
    if (!scheduler) return 0;
    Scheduler& block = *scheduler;
    block.warps[block.current / 32].runnable &= ~(1u << block.current % 32);
    block.votes += vote;
    ++block.at_barrier;
    open_barrier_if_full(block);
    run_next(block);
    return block.last_votes;
}

void warp_meet(unsigned mask, WarpAction action, void* slot) {
    Scheduler* const scheduler = waiting_block();
    if (!scheduler) return;
    Scheduler& block = *scheduler;
    Warp& warp = block.warps[block.current / 32];
    Thread& thread = block.threads[block.current];
    const unsigned own = 1u << block.current % 32;
    if (!(mask & own)) complaint = "a lane is missing from the mask of its own shuffle";
    thread.mask = mask | own;
    thread.action = action;
    thread.slot = slot;
    warp.runnable &= ~own;
    warp.exchanging |= own;
    exchange_if_full(warp, block.threads + block.current / 32 * 32, thread.mask);
    if (!(warp.runnable & own)) run_next(block);
}

uint64_t warp_exchange(unsigned mask, uint64_t value, int source) {
    struct Slot {
        uint64_t given, received;
        int source;
    } own = {value, poisoned, source};
    const WarpAction action = [](void* const* slots) {
        for (int lane = 0; lane < 32; ++lane) {
            Slot* const slot = static_cast<Slot*>(slots[lane]);
            if (slot && slots[slot->source]) slot->received = static_cast<Slot*>(slots[slot->source])->given;
        }
    };
    warp_meet(mask, action, &own);
    return own.received;
}

unsigned warp_vote(unsigned mask, bool vote) {
    unsigned own = vote;
    const WarpAction action = [](void* const* slots) {
        unsigned votes = 0;
        for (int lane = 0; lane < 32; ++lane) votes |= slots[lane] ? *static_cast<unsigned*>(slots[lane]) << lane : 0;
        for (int lane = 0; lane < 32; ++lane) {
            if (slots[lane]) *static_cast<unsigned*>(slots[lane]) = votes;
        }
    };
    warp_meet(mask, action, &own);
    return own;
}

const char* take_complaint() {
    return complaint.load(std::memory_order_relaxed) ? complaint.exchange(nullptr) : nullptr;
}

}  // namespace rt::cpu
