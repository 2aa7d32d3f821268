// The stand-in's device memory, and the table that tells it from the host's.
#include <cuda_runtime.h>
#include <pthread.h>
#include <stdlib.h>

#include <map>
#include <vector>

#include "rt/error.h"

namespace {

struct Range {
    uintptr_t start;
    size_t bytes;
    cudaMemoryType type;

    bool holds(uintptr_t address, size_t length) const { return address >= start && address + length <= start + bytes; }
};

// Never destroyed: memory is still freed while the program exits.
struct Table {
    std::map<uintptr_t, Range> allocations;
    std::vector<Range> admitted;
};

pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

struct LockedTable {
    LockedTable() { pthread_mutex_lock(&mutex); }
    ~LockedTable() { pthread_mutex_unlock(&mutex); }

    Table* operator->() const {
        static Table* const table = new Table;
        return table;
    }
};

uintptr_t address_of(const volatile void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }

cudaMemoryType type_of(const volatile void* pointer, size_t bytes) {
    const LockedTable table;
    const uintptr_t address = address_of(pointer);
    auto found = table->allocations.upper_bound(address);
    if (found != table->allocations.begin() && (--found)->second.holds(address, bytes)) return found->second.type;
    for (const Range& range : table->admitted) {
        if (range.holds(address, bytes)) return range.type;
    }
    return cudaMemoryTypeUnregistered;
}

bool on_device(const void* pointer, size_t bytes) { return type_of(pointer, bytes) == cudaMemoryTypeDevice; }

cudaError_t allocate(void** data, size_t bytes, cudaMemoryType type) {
    if (posix_memalign(data, 256, bytes) != 0) return cudaErrorMemoryAllocation;
    LockedTable()->allocations[address_of(*data)] = {address_of(*data), bytes, type};
    return cudaSuccess;
}

}  // namespace

inline namespace cuda_stand_in {

cudaError_t cudaMalloc(void** data, size_t bytes) { return allocate(data, bytes, cudaMemoryTypeDevice); }

cudaError_t cudaHostAlloc(void** data, size_t bytes, unsigned) { return allocate(data, bytes, cudaMemoryTypeHost); }

cudaError_t cudaFree(void* data) {
    if (data && LockedTable()->allocations.erase(address_of(data)) == 0) return cudaErrorInvalidValue;
    free(data);
    return cudaSuccess;
}

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
    if (bytes == 0) return cudaSuccess;
    if (kind != cudaMemcpyDeviceToHost && !on_device(to, bytes)) return cudaErrorInvalidValue;
    if (kind != cudaMemcpyHostToDevice && !on_device(from, bytes)) return cudaErrorInvalidValue;
    memcpy(to, from, bytes);
    return cudaSuccess;
}

cudaError_t cudaMemsetAsync(void* to, int value, size_t bytes, cudaStream_t) {
    if (!on_device(to, bytes)) return cudaErrorInvalidValue;
    memset(to, value, bytes);
    return cudaSuccess;
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
    attributes->type = type_of(pointer, 1);
    return cudaSuccess;
}

}  // namespace cuda_stand_in

namespace rt::cpu {

void poison(void* data, size_t bytes) { memset(data, 0xff, bytes); }

void admit(const void* data, size_t bytes) {
    LockedTable()->admitted.push_back({address_of(data), bytes, cudaMemoryTypeDevice});
}

void forget_admitted() { LockedTable()->admitted.clear(); }

void check_pointer(const volatile void* pointer) {
    if (pointer && type_of(pointer, 0) == cudaMemoryTypeUnregistered) {
        fail(M2C_DEVICE_ERROR, "mat2cuda:standIn", "A kernel was given a pointer to host memory.");
    }
}

}  // namespace rt::cpu
