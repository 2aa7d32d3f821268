// Random numbers that depend only on their position in the stream, so that any thread can draw any of them.
#pragma once

#include "rt/base.h"

namespace rt {

// Advances the program's stream by `count`, and returns the first position.
uint64_t random_reserve(int64_t count);

// Moves the program's stream to `offset` past the place that `seed` names.
void random_seed(double seed, double offset);

// Philox4x32-10 with key 0, as a double in (0, 1).
RT_HD double random(uint64_t position) {
    uint32_t w0 = uint32_t(position), w1 = uint32_t(position >> 32), w2 = 0, w3 = 0;
    for (uint32_t round = 0; round < 10; ++round) {
        const uint64_t first = uint64_t(0xD2511F53u) * w0, second = uint64_t(0xCD9E8D57u) * w2;
        w0 = uint32_t(second >> 32) ^ w1 ^ (round * 0x9E3779B9u);
        w1 = uint32_t(second);
        w2 = uint32_t(first >> 32) ^ w3 ^ (round * 0xBB67AE85u);
        w3 = uint32_t(first);
    }
    const double value = (double(w0 >> 5) * 67108864.0 + double(w1 >> 6) + 0.5) / 9007199254740992.0;
    return value < 1 ? value : 1 - 0x1p-53;
}

}  // namespace rt
