// The complementary error function, in a third of the instructions of CUDA's own, and closer.
//
// A table has the function and its slope at the nearest multiple c of 1 / 128. With d = x - c,
// erfc(x) = erfc(c) + slope * d * (the mean of exp(-2 c d s - d^2 s^2) for s from 0 to 1).
#pragma once

#include "rt/parallel/quick.h"

namespace rt {
namespace error_function {

constexpr int per_unit = 128, reach = 5;
// The slopes are divided by this and the series multiplied, so that each coefficient fits in its instruction.
constexpr int denominator = 315;

struct alignas(16) Entry {
    double value, slope;
};

struct Table {
    Entry entry[1024];
};

// Steps from zero by Taylor series, in whole multiples of 2^-114.
template <class Table>
constexpr Table make_table() {
    // The slope at zero is -2 / sqrt(pi).
    __int128 value = __int128(1) << 114, slope = -(__int128(0x48375d410a6db) << 64 | 0x446b8ea453fb5ff6);
    Table table = {};
    for (int k = 0; k <= reach * per_unit; ++k) {
        table.entry[k] = {double(value) * 0x1p-114, double(slope / denominator) * 0x1p-114};
        __int128 term = slope, before = 0;
        slope = 0;
        for (int n = 1; term != 0 || before != 0; ++n) {
            slope += term;
            value += term / (n * per_unit);
            const __int128 next = -(k * term + before) / (n * per_unit * per_unit / 2);
            before = term, term = next;
        }
    }
    return table;
}

// A template, so that only the programs that use it take the time to work it out.
#ifdef __CUDA_ARCH__
template <class T>
static __device__ const T table = make_table<T>();
#else
template <class T>
static constexpr T table = make_table<T>();
#endif

__host__ __device__ __attribute__((noinline)) inline double plain(double x) { return ::erfc(x); }

}  // namespace error_function

template <class Table = error_function::Table>
RT_HD double quick_erfc(double x) {
    using namespace error_function;
    // Adding the shift leaves the number of the nearest entry in the low word.
    constexpr double shift = 0x1.8p52 / per_unit;
    const double shifted = ::fabs(x) + shift, nearest = shifted - shift, d = ::fabs(x) - nearest, u = nearest * d;
    const unsigned k = unsigned(typecast<uint64_t>(shifted));
    const Entry entry = table<Table>.entry[k % 1024];
    // The mean's series, for each power of d^2.
    const double first[] = {-1, 4, -14, 42, -105, 210, -315, 315}, second[] = {-30, 70, -126, 157.5, -105}, third[] = {45, -52.5, 31.5};
    const double mean = ::fma(d * d, ::fma(d * d, polynomial(third, u), polynomial(second, u)), polynomial(first, u));
    double y = ::fma(entry.slope * d, mean, entry.value);
    if (high_word(x) & sign_word) y = 2 - y;
    if (rarely((high_word(x) & ~sign_word) >= high_word(reach))) y = plain(x);
    return y;
}

}  // namespace rt
