#include "rt/radix_sort.h"

namespace rt {

template <class Key>
void radix_sort(Bounce<Key>& keys, Bounce<int>& positions, int count, int bits) {
    for (int shift = 0; shift < bits; shift += 8) {
        const unsigned mask = bits - shift >= 8 ? 255 : (1u << (bits - shift)) - 1;
        int starts[257] = {};
        for (int i = 0; i < count; ++i) ++starts[(keys.current[i] >> shift & mask) + 1];
        for (int digit = 1; digit < 256; ++digit) starts[digit] += starts[digit - 1];
        for (int i = 0; i < count; ++i) {
            const int to = starts[keys.current[i] >> shift & mask]++;
            keys.spare[to] = keys.current[i];
            positions.spare[to] = positions.current[i];
        }
        keys = {keys.spare, keys.current};
        positions = {positions.spare, positions.current};
    }
}

template void radix_sort(Bounce<uint32_t>&, Bounce<int>&, int, int);
template void radix_sort(Bounce<uint64_t>&, Bounce<int>&, int, int);

}  // namespace rt
