#include "rt/device.h"

#include "rt/pool.h"
#include "rt/queue.h"
#include "rt/trace.h"

#ifndef M2C_CUDA_DEVICE
#define M2C_CUDA_DEVICE -1
#endif

namespace rt {
namespace {

constexpr size_t counter_bytes = 1024 * sizeof(unsigned);

struct Mapped {
    alignas(16) char mailbox[mailbox_bytes];
    volatile int alarm;
};

struct State {
    int device = -1;
    int multiprocessors = 0;
    cudaStream_t stream = nullptr;
    bool used = false;
    bool working = false;
    bool checks_pending = false;
    Sweep sweep = {true};
    unsigned launch = 0;
    Block* workspace = nullptr;
    Block* scratch = nullptr;  // the counters, then the fault slot
    Mapped* mapped = nullptr;
    void (*clean_ups[32])() = {};
    int clean_up_count = 0;
};

State state;
m2c_usage counts;

FaultSlot* fault_slot() {
    return reinterpret_cast<FaultSlot*>(static_cast<char*>(state.scratch->data) + counter_bytes);
}

cudaError_t clear_scratch() {
    state.mapped->alarm = 0;
    const FaultSlot clear = {~0ull, ~0ull, 0, 0, nullptr, {}, &state.mapped->alarm};
    const cudaError_t error = cudaMemsetAsync(state.scratch->data, 0, counter_bytes, state.stream);
    if (error != cudaSuccess) return error;
    return cudaMemcpyAsync(fault_slot(), &clear, sizeof clear, cudaMemcpyHostToDevice, state.stream);
}

void prepare_scratch() {
    if (state.scratch) return;
    note_work();
    // With unified addressing, which every 64-bit platform has, kernels use the host's pointer.
    if (!state.mapped)
        check(cudaHostAlloc(reinterpret_cast<void**>(&state.mapped), sizeof(Mapped), cudaHostAllocMapped));
    state.scratch = acquire(Memory::Device, counter_bytes + sizeof(FaultSlot));
    check(clear_scratch());
}

}  // namespace

cudaStream_t stream() {
    flush_queue();
    return state.stream;
}

void synchronize() {
    const trace::Span span(trace::Kind::Wait);
    check(cudaStreamSynchronize(stream()));
    state.working = state.checks_pending = false;
    // Starting again lets the same launches have the same arguments.
    state.launch = 0;
    if (!state.scratch || !state.mapped->alarm) return;
    FaultSlot slot;
    check(cudaMemcpyAsync(&slot, fault_slot(), sizeof slot, cudaMemcpyDeviceToHost, state.stream));
    check(cudaStreamSynchronize(state.stream));
    check(clear_scratch());
    raise(*slot.site, slot.values[0], slot.values[1], slot.values[2], slot.values[3]);
}

void raise_pending_fault() {
    if (state.checks_pending) synchronize();
}

Fault fault(const Site* sites) {
    prepare_scratch();
    note_checks();
    if (++state.launch == 0) state.launch = 1;
    return {fault_slot(), sites, state.launch};
}

void note_checks() { state.checks_pending = true; }

bool has_pending_checks() { return state.checks_pending; }

int multiprocessors() {
    if (state.multiprocessors == 0) {
        int device = 0;
        check(cudaGetDevice(&device));
        check(cudaDeviceGetAttribute(&state.multiprocessors, cudaDevAttrMultiProcessorCount, device));
    }
    return state.multiprocessors;
}

void* workspace(size_t bytes) {
    if (!state.workspace || state.workspace->bytes < bytes) {
        release(state.workspace);
        state.workspace = nullptr;
        state.workspace = acquire(Memory::Device, bytes < 65536 ? 65536 : bytes);
    }
    return state.workspace->data;
}

unsigned* counters() {
    prepare_scratch();
    return static_cast<unsigned*>(state.scratch->data);
}

void* mailbox() {
    prepare_scratch();
    return state.mapped->mailbox;
}

DeviceScope::DeviceScope() {
    int current = 0;
    // Code that never reaches a kernel runs without a GPU; any other fails at its first use of one.
    if (cudaGetDevice(&current) != cudaSuccess) return;
    const int device = state.device >= 0 ? state.device : M2C_CUDA_DEVICE >= 0 ? M2C_CUDA_DEVICE : current;
    if (device != current) {
        check(cudaSetDevice(device));
        previous_ = current;
    }
    state.device = device;
}

DeviceScope::~DeviceScope() {
    if (previous_ >= 0) cudaSetDevice(previous_);
}

int chosen_device() { return state.device; }

void use_stream(cudaStream_t stream) {
    // Pooled memory is reused in the order of one stream, and the previous stream may no longer exist.
    if (stream != state.stream && state.used) check(cudaDeviceSynchronize());
    state.stream = stream;
    state.sweep = {true};
}

void note_work() { state.used = state.working = true; }

void finish_work() {
    if (state.working) synchronize();
}

void abandon_work() noexcept {
    try {
        // What came before the error may have written persistent variables.
        flush_queue();
    } catch (...) {
        // The first error is the one to report.
    }
    if (state.used) cudaStreamSynchronize(state.stream);
    if (state.scratch) clear_scratch();
    state.working = state.checks_pending = false;
}

Sweep next_sweep() { return {!state.sweep.backwards}; }
void note_sweep(Sweep sweep) { state.sweep = sweep; }

m2c_usage& usage() { return counts; }

void at_release(void (*clean_up)()) {
    for (int i = 0; i < state.clean_up_count; ++i) {
        if (state.clean_ups[i] == clean_up) return;
    }
    state.clean_ups[state.clean_up_count++] = clean_up;
}

void release_device() noexcept {
    if (state.used) cudaDeviceSynchronize();
    while (state.clean_up_count > 0) state.clean_ups[--state.clean_up_count]();
    release(state.workspace);
    release(state.scratch);
    if (state.mapped) cudaFreeHost(state.mapped);
    empty_pools();
    // Outputs that the caller still holds come back to the pool, so it stays on their device.
    const int device = counts.device_bytes > 0 ? state.device : -1;
    state = State();
    state.device = device;
}

}  // namespace rt
