// A stable sort of keys with their positions: CUB's, in a file of its own because it is slow to compile.
#pragma once

#include "rt/base.h"

namespace rt {

// Device memory that a sort bounces between. `current` holds the data, before and after.
template <class T>
struct Bounce {
    T* current;
    T* spare;
};

// Sorts by the lowest `bits` of the keys, which are uint32_t or uint64_t.
template <class Key>
void radix_sort(Bounce<Key>& keys, Bounce<int>& positions, int count, int bits);

}  // namespace rt
