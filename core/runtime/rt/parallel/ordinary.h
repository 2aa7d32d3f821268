// Exactly rounded quotients and roots without a branch, for operands that are far from overflow and underflow.
#pragma once

#include "rt/parallel/quick.h"

namespace rt {

// A double's high word, read as a single, is in the same order. Testing that spares the unit that does the arithmetic.
RT_HD float roughly(float x) { return x; }
RT_HD float roughly(double x) { return typecast<float>(high_word(x)); }

RT_HD bool is_zero(float x) { return x == 0; }
RT_HD bool is_zero(double x) { return ((high_word(x) & ~sign_word) | unsigned(typecast<uint64_t>(x))) == 0; }

// Far from zero, Inf and NaN.
template <class T>
RT_HD bool is_ordinary(T x) {
    return (::fabsf(roughly(x)) >= 0x1p-60f) & (::fabsf(roughly(x)) <= 0x1p60f);
}

// A double's root and logarithm need no upper limit, beyond that `roughly` gives NaN from 2^1017 up.
template <class T>
RT_HD bool is_ordinary_positive(T x) {
    return (roughly(x) >= 0x1p-60f) & (sizeof(T) == 8 || x <= 0x1p60f);
}

// Zeros are common, and keep their sign when the divisor is positive. Without one, it is known to be.
template <class T>
RT_HD bool is_ordinary_dividend(T a, T divisor = 1) {
    return is_ordinary(is_zero(a) ? ::fmaxf(roughly(divisor), 0) : roughly(a));
}

template <class... Tests>
RT_HD bool any_fails(Tests... tests) {
    return rarely(!(... & tests));
}

// The nearest number to 1 / b.
template <class T>
RT_HD T reciprocal(T b) {
#ifdef __CUDA_ARCH__
    T y = reciprocal_estimate(b);
    if constexpr (sizeof(T) == 8) {
        // From just a power of two, the steps would stall where b's digits are all ones.
        y = from_words(high_word(y), 1);
        const T error = ::fma(-b, y, 1.0);
        y = ::fma(y, ::fma(error, error, error), y);
    }
    return ::fma(y, ::fma(-b, y, T(1)), y);
#else
    return 1 / b;
#endif
}

// The remainder of the first estimate is exact, and one correction by it rounds correctly (Markstein).
template <class T>
RT_HD T divide(T a, T b, T reciprocal) {
    const T estimate = a * reciprocal;
    return ::fma(-::fma(b, estimate, -a), reciprocal, estimate);
}

template <class T>
RT_HD T root(T x) {
#ifdef __CUDA_ARCH__
    T y = rsqrt_estimate(x), half;
    if constexpr (sizeof(T) == 8) {
        const T error = ::fma(-x, y * y, 1.0);
        y = ::fma(::fma(error, 0.375, 0.5), error * y, y);
        half = from_words(high_word(y) - (1 << 20), unsigned(typecast<uint64_t>(y)));
    } else {
        half = y / 2;
    }
    const T estimate = x * y;
    return ::fma(::fma(-estimate, estimate, x), half, estimate);
#else
    return sqrt(x);
#endif
}

}  // namespace rt
