// Exact division by a number whose reciprocal is at hand.
#pragma once

#include "rt/scalar.h"

namespace rt {

// What `divide` needs: the rounded reciprocal, or NaN where products with it could overflow or vanish.
RT_HD double reciprocal(double b) { return ::fabs(b) > 0x1p-250 && ::fabs(b) < 0x1p250 ? 1 / b : nan<double>(); }

__host__ __device__ __attribute__((noinline)) inline double divide_rarely(double a, double b) { return a / b; }

// Exactly a / b. The remainder of the first estimate is exact, and one correction by it rounds correctly (Markstein).
RT_HD double divide(double a, double b, double reciprocal) {
    const double estimate = a * reciprocal;
    const unsigned exponent = unsigned(typecast<uint64_t>(estimate) >> 52) & 0x7ff;
    if (__builtin_expect(exponent - (1023 - 700) <= 2 * 700, 1)) return ::fma(::fma(-b, estimate, a), reciprocal, estimate);
    return a == 0 && estimate == 0 ? estimate : divide_rarely(a, b);
}

}  // namespace rt
