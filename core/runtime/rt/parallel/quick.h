// Functions without branches, so that neighbouring calls overlap and share their constants. Each is within a few ulps.
// Those other than `quick_exp` count subnormal numbers as zero, so only fast arithmetic has them.
#pragma once

#include "rt/scalar.h"

namespace rt {

// A kernel loads a constant from here in one instruction, and would build it in two.
#ifdef __CUDA_ARCH__
#define RT_COEFFICIENTS static __constant__ double
#else
#define RT_COEFFICIENTS static constexpr double
#endif

// A minimax fit, highest power first. 2 exp(r) = 2 + 2 r + r^2 P(r), for |r| <= log(2) / 2.
RT_COEFFICIENTS exp_series[] = {5.00036979901087e-08,  5.526055481234251e-07, 5.511516169181279e-06, 4.960298601681083e-05,
                                0.0003968253902515909, 0.00277777778874582,   0.016666666666983635,  0.08333333333305944,
                                0.3333333333333283,    1.0000000000000022};
// log(2) in two parts, and its reciprocal.
RT_COEFFICIENTS log_of_two[] = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56, 0x1.71547652b82fep+0};

template <int count>
RT_HD double polynomial(const double (&coefficients)[count], double x) {
    double sum = coefficients[0];
    RT_UNROLL
    for (int k = 1; k < count; ++k) sum = ::fma(sum, x, coefficients[k]);
    return sum;
}

RT_HD bool rarely(bool test) { return __builtin_expect(test, 0); }

// The sign, the exponent and the leading 20 bits. Comparing these spares the floating-point unit.
RT_HD unsigned high_word(double x) { return unsigned(typecast<uint64_t>(x) >> 32); }
RT_HD double from_words(unsigned high, unsigned low) { return typecast<double>(uint64_t(high) << 32 | low); }
constexpr unsigned sign_word = 0x80000000, infinity_word = 0x7ff00000;

#ifdef __CUDA_ARCH__
// The hardware's estimates. Those of a double have 20 bits, and one cubic step gives the rest.
#define RT_ESTIMATE(name, T, instruction, kind) \
    __device__ inline T name(T x) { \
        T y; \
        asm(instruction " %0, %1;" : "=" kind(y) : kind(x)); \
        return y; \
    }
RT_ESTIMATE(reciprocal_estimate, double, "rcp.approx.ftz.f64", "d")
RT_ESTIMATE(reciprocal_estimate, float, "rcp.approx.ftz.f32", "f")
RT_ESTIMATE(rsqrt_estimate, double, "rsqrt.approx.ftz.f64", "d")
RT_ESTIMATE(rsqrt_estimate, float, "rsqrt.approx.ftz.f32", "f")
#undef RT_ESTIMATE

// 1 - a * b, the error of an estimate. For zero and Inf it would be NaN; a positive number leaves their estimate be.
__device__ inline double shortfall(double a, double b) {
    const double error = ::fma(-a, b, 1.0);
    return from_words(typecast<unsigned>(::fminf(typecast<float>(high_word(error)), 1)), unsigned(typecast<uint64_t>(error)));
}
#endif

template <class T>
RT_HD T quick_reciprocal(T x) {
#ifdef __CUDA_ARCH__
    if constexpr (sizeof(T) == 4) {
        asm("rcp.approx.f32 %0, %0;" : "+f"(x));
        return x;
    } else {
        const T y = reciprocal_estimate(x), error = shortfall(x, y);
        return ::fma(y, ::fma(error, error, error), y);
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
        const T y = rsqrt_estimate(x), error = shortfall(x, y * y);
        return ::fma(::fma(error, 0.375, 0.5), error * y, y);
    }
#else
    return 1 / sqrt(x);
#endif
}

template <class T>
RT_HD T rsqrt_cubed(T x) {
#ifdef __CUDA_ARCH__
    if constexpr (sizeof(T) == 8) {
        const T y = rsqrt_estimate(x), square = y * y, cube = square * ::fabs(y), error = shortfall(x, square);
        return ::fma(::fma(error, 1.875, 1.5), error, 1.0) * cube;
    } else {
        const T y = rsqrt(x);
        return y * y * ::fabsf(y);
    }
#else
    return 1 / (x * sqrt(x));
#endif
}

template <class T>
RT_HD T quick_sqrt(T x) {
#ifdef __CUDA_ARCH__
    if constexpr (sizeof(T) == 4) {
        asm("sqrt.approx.f32 %0, %0;" : "+f"(x));
        return x;
    } else {
        const T y = rsqrt_estimate(x), root = x * y, error = ::fma(-root, y, 1.0);
        const bool is_usual = ::fabsf(typecast<float>(high_word(error))) < 1.0f;
        return is_usual ? ::fma(::fma(error, 0.375, 0.5), error * root, root) : y != y ? y : x;
    }
#else
    return sqrt(x);
#endif
}

RT_HD float quick_hypot(float a, float b) { return ::hypotf(a, b); }

RT_HD double quick_exp(double x) {
    x = ::fabs(x) > 746 ? ::copysign(746.0, x) : x;
    // x is `turns` times log(2), and r. Adding the shift leaves the nearest whole number in the low word.
    constexpr double shift = 0x1.8p52;
    const double shifted = ::fma(x, log_of_two[2], shift), turns = shifted - shift;
    const double r = ::fma(-turns, log_of_two[1], ::fma(-turns, log_of_two[0], x));
    const double twice = ::fma(r, ::fma(r, polynomial(exp_series, r), 2.0), 2.0);
    // Two factors, each a normal number, reach every result from the least subnormal to Inf.
    const unsigned whole = unsigned(typecast<uint64_t>(shifted)), half = int(whole) >> 1;
    return twice * from_words((half + 1022) << 20, 0) * from_words((whole - half + 1023) << 20, 0);
}

}  // namespace rt
