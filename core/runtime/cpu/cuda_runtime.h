// Stands in for the part of CUDA that generated code and the runtime use. Everything happens at once, so streams
// and events mean nothing. Device memory is the host's, but is kept apart so that mistakes show.
#pragma once

#include <stddef.h>

#include "kernel_language.h"

#define RT_CPU

// Keeps these functions apart from the real ones, should one program have both.
inline namespace cuda_stand_in {

enum cudaError_t {
    cudaSuccess = 0,
    cudaErrorInvalidValue = 1,
    cudaErrorMemoryAllocation = 2,
    cudaErrorStubLibrary = 34,
    cudaErrorInsufficientDriver = 35,
    cudaErrorNoDevice = 100,
    cudaErrorNoKernelImageForDevice = 209,
    cudaErrorUnsupportedPtxVersion = 222,
    cudaErrorLaunchTimeout = 702
};
enum cudaMemcpyKind { cudaMemcpyHostToDevice = 1, cudaMemcpyDeviceToHost = 2, cudaMemcpyDeviceToDevice = 3 };
enum cudaMemoryType { cudaMemoryTypeUnregistered, cudaMemoryTypeHost, cudaMemoryTypeDevice };
enum cudaDeviceAttr { cudaDevAttrMultiProcessorCount = 16 };
constexpr unsigned cudaHostAllocDefault = 0, cudaHostAllocMapped = 2, cudaEventDisableTiming = 2;

struct cudaPointerAttributes {
    cudaMemoryType type;
};
using cudaStream_t = struct Stream*;
using cudaEvent_t = struct Event*;

cudaError_t cudaMalloc(void** data, size_t bytes);
cudaError_t cudaHostAlloc(void** data, size_t bytes, unsigned flags);
cudaError_t cudaFree(void* data);
cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind);
cudaError_t cudaMemsetAsync(void* to, int value, size_t bytes, cudaStream_t stream);
cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer);

inline cudaError_t cudaFreeHost(void* data) { return cudaFree(data); }
inline cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind, cudaStream_t) {
    return cudaMemcpy(to, from, bytes, kind);
}

inline cudaError_t cudaGetLastError() { return cudaSuccess; }
inline const char* cudaGetErrorString(cudaError_t error) {
    return error == cudaErrorMemoryAllocation ? "out of memory" : "invalid argument";
}

inline cudaError_t cudaGetDevice(int* device) { return *device = 0, cudaSuccess; }
inline cudaError_t cudaSetDevice(int) { return cudaSuccess; }
inline cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr, int) { return *value = 4, cudaSuccess; }
inline cudaError_t cudaDeviceSynchronize() { return cudaSuccess; }
inline cudaError_t cudaStreamSynchronize(cudaStream_t) { return cudaSuccess; }
inline cudaError_t cudaEventCreateWithFlags(cudaEvent_t*, unsigned) { return cudaSuccess; }
inline cudaError_t cudaEventRecord(cudaEvent_t, cudaStream_t) { return cudaSuccess; }
inline cudaError_t cudaEventSynchronize(cudaEvent_t) { return cudaSuccess; }
inline cudaError_t cudaEventDestroy(cudaEvent_t) { return cudaSuccess; }

}  // namespace cuda_stand_in

namespace rt::cpu {

// Fills memory with what reads as NaN, -1 or the largest unsigned number.
void poison(void* data, size_t bytes);

// Lets the caller's memory pass as device memory, until `forget_admitted`.
void admit(const void* data, size_t bytes);
void forget_admitted();

// The text of the arguments of the latest launch, when races are sought.
extern const char* launched;

// Throws unless a kernel could use the pointer.
void check_pointer(const volatile void* pointer);

template <class T>
void check_argument(const T&) {}
template <class T>
void check_argument(T* pointer) {
    check_pointer(pointer);
}

}  // namespace rt::cpu
