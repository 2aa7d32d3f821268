// Division and roots for large kernels. CUDA's own branch to a slow path, which keeps neighbouring ones from overlapping.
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

// The rest are for fast arithmetic: within two ulps, except that subnormal arguments and results count as zero.
// The hardware's estimates have 20 bits, and one cubic step gives the rest. Zero and Inf make its error NaN.

#ifdef __CUDA_ARCH__
__device__ inline double refined(double estimate, double error, double better) {
    return ::fabsf(__int_as_float(__double2hiint(error))) < 1.0f ? better : estimate;
}
#endif

template <class T>
RT_HD T quick_reciprocal(T x) {
#ifdef __CUDA_ARCH__
    T y;
    if constexpr (sizeof(T) == 4) {
        asm("rcp.approx.f32 %0, %1;" : "=f"(y) : "f"(x));
        return y;
    } else {
        asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(y) : "d"(x));
        const T error = ::fma(-x, y, 1.0);
        return refined(y, error, ::fma(y, ::fma(error, error, error), y));
    }
#else
    return 1 / x;
#endif
}

template <class T>
RT_HD T rsqrt(T x) {
#ifdef __CUDA_ARCH__
    if constexpr (sizeof(T) == 4) {
        return ::rsqrtf(x);
    } else {
        T y;
        asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(y) : "d"(x));
        const T error = ::fma(-x, y * y, 1.0);
        return refined(y, error, ::fma(::fma(error, 0.375, 0.5), error * y, y));
    }
#else
    return 1 / sqrt(x);
#endif
}

template <class T>
RT_HD T quick_sqrt(T x) {
#ifdef __CUDA_ARCH__
    T y;
    if constexpr (sizeof(T) == 4) {
        asm("sqrt.approx.f32 %0, %1;" : "=f"(y) : "f"(x));
        return y;
    } else {
        asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(y) : "d"(x));
        const T root = x * y, error = ::fma(-root, y, 1.0);
        return refined(y != y ? y : x, error, ::fma(::fma(error, 0.375, 0.5), error * root, root));
    }
#else
    return sqrt(x);
#endif
}

}  // namespace rt
