// Exactly rounded quotients and roots without a branch, for operands that are far from overflow and underflow.
#pragma once

#include "rt/parallel/quick.h"

namespace rt {

// Far from zero, Inf and NaN. A double's high word, read as a single, is NaN from 2^1017 up, so one test does.
RT_HD bool is_ordinary(double x) { return ::fabsf(typecast<float>(high_word(x))) >= 0x1p-60f; }
RT_HD bool is_ordinary_positive(double x) { return typecast<float>(high_word(x)) >= 0x1p-60f; }
RT_HD bool is_ordinary(float x) { return (::fabsf(x) >= 0x1p-60f) & (::fabsf(x) <= 0x1p60f); }

template <class... Tests>
RT_HD bool any_fails(Tests... tests) {
    return rarely(!(tests & ...));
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

// Zeros are common, and keep their sign when b is positive.
template <class T>
RT_HD bool is_exact_quotient(T a, T b, T quotient) {
    return is_ordinary(b) & ((is_ordinary(a) & is_ordinary(quotient)) | ((a == 0) & !::signbit(b)));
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
