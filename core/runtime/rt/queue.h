// Launches wait in a queue until something else needs the stream. A run of them that recurs, with the same arguments,
// becomes a CUDA graph, which starts sooner and leaves shorter gaps. On the stand-in everything runs at once.
#pragma once

#include <initializer_list>

#include "rt/base.h"

namespace rt {

// The threads of a block, and the shared memory that they get beyond what the kernel declares.
struct Threads {
    dim3 size;
    unsigned spare_bytes = 0;

    Threads(dim3 size) : size(size) {}
    Threads(int count) : size(count) {}
};

// Its bytes are compared, so it should have no padding.
struct Argument {
    const void* data;
    size_t bytes;
};

// Starts a library's work on a stream, from copies of the arguments. It must not use the pools or the call's stream.
using LibraryCall = void (*)(cudaStream_t stream, void** arguments);

// A library's work joins a graph by stream capture, during which no other thread may wait for the device. So it does
// only if the caller has set this, and it gives nonzero.
inline int32_t (*is_only_thread)() = nullptr;

#ifdef RT_CPU
inline void flush_queue() {}
#else
void enqueue(const void* kernel, dim3 grid, Threads block, std::initializer_list<Argument> arguments);
void flush_queue();
#endif

void enqueue(LibraryCall call, std::initializer_list<Argument> arguments);

}  // namespace rt
