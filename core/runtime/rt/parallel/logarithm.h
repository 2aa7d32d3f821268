// A logarithm that is all but exactly rounded, in about half the instructions of CUDA's own.
//
// x is 2^k m, with m near 1. A table gives a number c of eight bits that is near 1 / m, so that r = c m - 1 is exact
// and small. Then log(x) = k log(2) - log(c) + log(1 + r).
#pragma once

#include "rt/parallel/quick.h"

namespace rt {
namespace logarithm {

// The high word of the least m. Each entry serves 2^13 high words, and 1 is well inside one.
constexpr unsigned first_word = 0x3fe6b000;
constexpr int entries = 128, entries_below_one = 74;

// The first part is a multiple of 2^-43, so that sums of such parts are exact.
struct alignas(16) TwoParts {
    double high, low;
};

// log(a / b) = 2 atanh((a - b) / (a + b)), summed in whole multiples of 2^-100.
constexpr TwoParts log_of_ratio(int a, int b) {
    __int128 sum = 0, power = (__int128(2) << 100) * (a - b) / (a + b);
    for (int k = 1; power != 0; k += 2) {
        sum += power / k;
        power = power * (a - b) * (a - b) / ((a + b) * (a + b));
    }
    const __int128 unit = __int128(1) << 57;
    return {int64_t(sum / unit) * 0x1p-43, int64_t(sum % unit) * 0x1p-100};
}

struct Entry {
    TwoParts minus_log;
    double near_reciprocal;
};

struct Table {
    Entry entry[entries];
};

constexpr Table make_table() {
    Table table = {};
    for (int k = 0; k < entries; ++k) {
        const int from_one = k - entries_below_one, scale = from_one < 0 ? 128 : 256;
        const int whole = int(scale / (1 + from_one * (from_one < 0 ? 0x1p-8 : 0x1p-7)) + 0.5);
        table.entry[k] = {log_of_ratio(scale, whole), double(whole) / scale};
    }
    return table;
}

#ifdef __CUDA_ARCH__
static __device__ const Table table = make_table();
#else
static constexpr Table table = make_table();
#endif

RT_COEFFICIENTS of_two[] = {log_of_ratio(2, 1).high, log_of_ratio(2, 1).low};
// A minimax fit: log(1 + r) = r + r^2 P(r), for |r| <= 0.0062.
RT_COEFFICIENTS series[] = {0.14286354975049947,  -0.16667387441602546, 0.1999999999076437,
                            -0.24999999989609928, 0.33333333333333354,  -0.5000000000000002};

__host__ __device__ __attribute__((noinline)) inline double plain(double x) { return ::log(x); }

}  // namespace logarithm

// For a positive normal number.
RT_HD double ordinary_log(double x) {
    using namespace logarithm;
    const unsigned beyond = high_word(x) - first_word;
    const Entry& entry = table.entry[beyond >> 13 & (entries - 1)];
    const double m = from_words(high_word(x) - (beyond & 0xfff00000), unsigned(typecast<uint64_t>(x)));
    const double k = int(beyond) >> 20, r = ::fma(m, entry.near_reciprocal, -1.0);
    const TwoParts part = entry.minus_log;
    const double whole = ::fma(k, of_two[0], part.high), high = whole + r;
    const double low = (whole - high + r) + ::fma(k, of_two[1], part.low);
    return high + ::fma(r * r, polynomial(series, r), low);
}

RT_HD double quick_log(double x) {
    constexpr unsigned least_normal = 0x00100000;
    double y = ordinary_log(x);
    if (rarely(high_word(x) - least_normal >= infinity_word - least_normal)) y = logarithm::plain(x);
    return y;
}

}  // namespace rt
