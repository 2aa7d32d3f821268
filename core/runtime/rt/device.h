// The device as a call sees it: its stream, a little lasting scratch memory, and synchronisation.
#pragma once

#include "rt/error.h"

namespace rt {

// Whatever has been queued is on it by then.
cudaStream_t stream();

// Waits for the stream, then raises the fault that a kernel recorded, if any.
void synchronize();

// As `synchronize`, but free when no kernel with checks has been launched since the last one.
void raise_pending_fault();

int multiprocessors();

// Device scratch memory, valid for the next launch.
void* workspace(size_t bytes);

// 1024 words of device memory, zero at first. Kernels leave them zero.
unsigned* counters();

// Mapped host memory that kernels write and the host reads after `synchronize`.
constexpr size_t mailbox_bytes = 4096;
void* mailbox();

// The rest is for the runtime itself.

// Makes the runtime's device current until it goes out of scope. The first one chooses it: M2C_CUDA_DEVICE if that
// is defined, else the thread's current device.
class DeviceScope {
public:
    DeviceScope();
    ~DeviceScope();
    DeviceScope(const DeviceScope&) = delete;

private:
    int previous_ = -1;
};

// -1 when there is none.
int chosen_device();

void use_stream(cudaStream_t stream);

// Notes that the stream has work, which `finish_work` then waits for.
void note_work();
void finish_work();

// Notes that a kernel with checks was launched.
void note_checks();
bool has_pending_checks();

// After an error: waits for the stream and forgets any fault.
void abandon_work() noexcept;

// Large kernels take their blocks forwards and backwards in turn. Each then starts where the last one ended, on what
// is still in the cache.
struct Sweep {
    int backwards;
};
Sweep next_sweep();
void note_sweep(Sweep sweep);

m2c_usage& usage();

// Has `release_device` call `clean_up` once.
void at_release(void (*clean_up)());

// Frees everything that lasts between calls.
void release_device() noexcept;

}  // namespace rt
