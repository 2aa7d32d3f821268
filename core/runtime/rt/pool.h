// Pools of memory that last between calls, so that a warm call asks CUDA for none.
#pragma once

#include "rt/base.h"

namespace rt {

enum class Memory { Device, Pinned, Pageable };

// At least 256 bytes. Device blocks are aligned to 256 bytes, the others to 64.
struct Block {
    void* data;
    size_t bytes;
    Memory memory;
    int size_class;
    Block* next;
};

// Pinned memory is scarce: past its limit the block is pageable.
Block* acquire(Memory memory, size_t bytes);

// May be called from any thread, at any time, and never calls CUDA. Null is ignored.
void release(Block* block) noexcept;

// Frees every block that is not in use.
void empty_pools() noexcept;

}  // namespace rt
