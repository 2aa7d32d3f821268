// What the compiler calls in a build made for `mat2cuda profile`, and what the profiler calls in turn.
#pragma once

#include "rt/array.h"
#include "rt/launch.h"
#include "rt/trace.h"

namespace rt::trace {

inline void step(int index) { report(Kind::Step, index); }

template <class T>
void array(int index, const Array<T>& array) {
    report(Kind::Array, index, double(array.size()) * sizeof(T));
}

// Moves a library's operand first, so that the copy is timed apart from the call.
template <class T>
void operand(int index, const Array<T>& operand) {
    if (observer && operand.size() > 0) operand.device();
    array(index, operand);
}

inline void begin_library(double operations) { report(Kind::Library, 0, operations); }
inline void end_library() { report(Kind::End); }

// Each counter has many copies, so that blocks seldom wait for each other.
constexpr int counter_copies = 256;
using Count = unsigned long long;

static __device__ Count* counts;
static Count* counts_memory;

// A region has two counters: the threads that get here, and those of their warps that do not.
static __device__ inline void count(int region) {
    Count* const own = counts + 2 * region * counter_copies + blockIdx.x % counter_copies;
#ifdef __CUDA_ARCH__
    const unsigned here = __activemask();
    if (threadIdx.x % 32 != __ffs(here) - 1) return;
    atomicAdd(own, Count(__popc(here)));
    if (~here) atomicAdd(own + counter_copies, Count(__popc(~here)));
#elif defined(RT_CPU)
    __atomic_fetch_add(own, 1, __ATOMIC_RELAXED);
#endif
}

// For code that the whole grid runs in step.
static __device__ inline void count_once(int region) {
    if (blockIdx.x == 0 && threadIdx.x == 0) count(region);
}

struct KernelFacts {
    uint32_t registers, local_bytes, shared_bytes, resident_blocks;
};

}  // namespace rt::trace

// Those with a result give a cudaError_t.
extern "C" {

M2C_EXPORT void m2c_observe(rt::trace::Observer observer, void* context) {
    rt::trace::observer = observer;
    rt::trace::observer_context = context;
}

M2C_EXPORT int m2c_describe_kernel([[maybe_unused]] const void* kernel, [[maybe_unused]] uint32_t threads,
                                   rt::trace::KernelFacts* facts) {
    *facts = {};
#ifndef RT_CPU
    cudaFuncAttributes of;
    int each = 0;
    if (const cudaError_t error = cudaFuncGetAttributes(&of, kernel)) return error;
    if (const cudaError_t error = cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, kernel, threads, 0)) return error;
    *facts = {uint32_t(of.numRegs), uint32_t(of.localSizeBytes), uint32_t(of.sharedSizeBytes), uint32_t(each)};
#endif
    return cudaSuccess;
}

M2C_EXPORT int m2c_begin_counting(size_t counters) {
    using namespace rt::trace;
    const size_t bytes = (counters + 1) * counter_copies * sizeof(Count);
    if (const cudaError_t error = cudaMalloc(reinterpret_cast<void**>(&counts_memory), bytes)) return error;
    if (const cudaError_t error = cudaMemsetAsync(counts_memory, 0, bytes, nullptr)) return error;
#ifdef RT_CPU
    counts = counts_memory;
    return cudaSuccess;
#else
    return cudaMemcpyToSymbol(counts, &counts_memory, sizeof counts_memory);
#endif
}

M2C_EXPORT int m2c_end_counting(size_t counters, uint64_t* totals) {
    using namespace rt::trace;
    for (size_t k = 0; k < counters; ++k) {
        Count copies[counter_copies];
        const Count* const from = counts_memory + k * counter_copies;
        if (const cudaError_t error = cudaMemcpy(copies, from, sizeof copies, cudaMemcpyDeviceToHost)) return error;
        totals[k] = 0;
        for (const Count copy : copies) totals[k] += copy;
    }
    return cudaFree(counts_memory);
}
}
