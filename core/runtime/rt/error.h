// Errors: raised on the host, or recorded by a kernel and raised at the next synchronisation.
#pragma once

#include "rt/abi.h"
#include "rt/base.h"

namespace rt {

// A check in the MATLAB code. `message` may hold up to four %g.
struct Site {
    const char* file;
    int line;
    int column;
    const char* id;
    const char* message;
};

// The only exception that generated code throws. The entry point turns it into a status.
struct Error {
    m2c_status status;
    m2c_error detail;
};

[[noreturn]] void raise(const Site& site, double a = 0, double b = 0, double c = 0, double d = 0);

// Throws an error whose message is ready. A pending device fault is not looked for.
[[noreturn]] void throw_at(const Site& site, const char* message, m2c_status status = M2C_ERROR);

// Throws an error that no MATLAB line is to blame for.
[[noreturn]] __attribute__((format(printf, 3, 4))) void fail(m2c_status status, const char* id, const char* format,
                                                             ...);

[[noreturn]] void fail(cudaError_t error);

// Throws for a status of cuBLAS, cuFFT or cuSOLVER.
[[noreturn]] void fail_in(const char* library, const char* id, int status, bool out_of_memory);

inline void check(cudaError_t error) {
    if (error != cudaSuccess) fail(error);
}

// The first failed check of a call, in device memory.
struct FaultSlot {
    unsigned long long lowest_order;
    unsigned long long recorded_order;
    unsigned launch;  // 0 until a check fails
    unsigned lock;
    const Site* site;
    double values[4];
    volatile int* alarm;  // in mapped host memory, so that a call without a fault copies nothing
};

// Threads share the fault slot without barriers, by design.
#ifdef RT_CPU
#define RT_RACY __attribute__((no_sanitize("thread")))
#else
#define RT_RACY
#endif

#ifdef RT_KERNELS
// Takes everything by value and stays out of line, so that a check costs a kernel one branch.
RT_RACY __device__ __attribute__((noinline)) inline void record_fault(FaultSlot* slot, unsigned launch,
                                                                      unsigned long long order, const Site* site,
                                                                      double a, double b, double c, double d) {
    volatile FaultSlot* shared = slot;
    const unsigned first = shared->launch;
    if (first != 0 && first != launch) return;
    if (shared->lowest_order <= order || atomicMin(&slot->lowest_order, order) <= order) return;
    for (bool done = false; !done && shared->lowest_order == order;) {
        if (atomicCAS(&slot->lock, 0u, 1u) != 0u) continue;
        __threadfence();
        if (order < shared->recorded_order) {
            shared->recorded_order = order;
            shared->site = site;
            shared->values[0] = a;
            shared->values[1] = b;
            shared->values[2] = c;
            shared->values[3] = d;
            shared->launch = launch;
            *shared->alarm = 1;
        }
        __threadfence();
        atomicExch(&slot->lock, 0u);
        done = true;
    }
}
#endif

// A place in MATLAB's order: a trip of the kernel's loop, and perhaps a trip of an inner loop that a team shares.
// Outside such a loop a check comes last, since no thread would have entered the loop had it failed before.
struct Trip {
    unsigned long long order;
    RT_HD Trip(int64_t outer, int64_t inner = 0x7fffffff) : order(outer * 0x80000000ull + inner) {}
};

// How a kernel reports a failed check. The earliest launch wins, then the earliest trip.
struct Fault {
    FaultSlot* slot;
    const Site* sites;
    size_t launch;  // wide, so that there is no padding

#ifdef RT_KERNELS
    __device__ void record(Trip trip, int site, double a = 0, double b = 0, double c = 0, double d = 0) const {
        record_fault(slot, unsigned(launch), trip.order, sites + site, a, b, c, d);
    }

    // Whether an earlier launch failed, so that this one's inputs may be rubbish.
    RT_RACY __device__ bool earlier() const {
        const unsigned first = *static_cast<volatile unsigned*>(&slot->launch);
        return first != 0 && first != launch;
    }

    // Whether this launch or an earlier one failed.
    RT_RACY __device__ bool any() const { return *static_cast<volatile unsigned*>(&slot->launch) != 0; }
#endif
};

// The argument for the next launch of a kernel whose checks are `sites`, a static array.
Fault fault(const Site* sites);

}  // namespace rt
