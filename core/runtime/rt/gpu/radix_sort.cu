#include "rt/radix_sort.h"

#include <cub/device/device_radix_sort.cuh>

#include "rt/device.h"

namespace rt {

template <class Key>
void radix_sort(Bounce<Key>& keys, Bounce<int>& positions, int count, int bits) {
    cub::DoubleBuffer<Key> key_buffers(keys.current, keys.spare);
    cub::DoubleBuffer<int> position_buffers(positions.current, positions.spare);
    size_t bytes = 0;
    check(cub::DeviceRadixSort::SortPairs(nullptr, bytes, key_buffers, position_buffers, count, 0, bits, stream()));
    void* const work = workspace(bytes);
    check(cub::DeviceRadixSort::SortPairs(work, bytes, key_buffers, position_buffers, count, 0, bits, stream()));
    keys = {key_buffers.Current(), key_buffers.Alternate()};
    positions = {position_buffers.Current(), position_buffers.Alternate()};
}

template void radix_sort(Bounce<uint32_t>&, Bounce<int>&, int, int);
template void radix_sort(Bounce<uint64_t>&, Bounce<int>&, int, int);

}  // namespace rt
