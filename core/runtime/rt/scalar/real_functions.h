// Elementary functions of real numbers. CUDA's are a few ulps from exact, so on the device those whose results
// people floor or compare, such as 2^k and log2(8), are made exact where the answer is a whole number.
#pragma once

#include "rt/scalar/convert.h"

namespace rt {

#define RT_REAL \
    template <class T, class = std::enable_if_t<std::is_floating_point_v<T>>> \
    RT_HD T
#define RT_FROM_C(name) \
    RT_REAL name(T x) { return ::name(x); }

RT_FROM_C(sqrt)
RT_FROM_C(exp)
RT_FROM_C(expm1)
RT_FROM_C(log)
RT_FROM_C(log1p)
RT_FROM_C(sin)
RT_FROM_C(cos)
RT_FROM_C(tan)
RT_FROM_C(asin)
RT_FROM_C(acos)
RT_FROM_C(atan)
RT_FROM_C(sinh)
RT_FROM_C(cosh)
RT_FROM_C(tanh)
RT_FROM_C(asinh)
RT_FROM_C(acosh)
RT_FROM_C(atanh)
RT_FROM_C(erf)
RT_FROM_C(erfc)

#undef RT_FROM_C

RT_REAL atan2(T y, T x) { return ::atan2(y, x); }

// The same bits on every machine, unlike the C library's.
RT_REAL hypot(T a, T b) {
    const double x = a, y = b, squares = x * x + y * y;
    const bool infinite = ::fabs(a) == inf<T>() || ::fabs(b) == inf<T>();
    if (sizeof(T) == 4) return infinite ? inf<T>() : T(::sqrt(squares));
    if (squares < 0x1p1000 && squares > 0x1p-998) return T(::sqrt(squares));
    if (infinite) return inf<T>();
    const double scale = squares > 1 ? 0x1p-600 : 0x1p600, u = x * scale, v = y * scale;
    return T(::sqrt(u * u + v * v) * (squares > 1 ? 0x1p600 : 0x1p-600));
}

// x^n by squaring, carrying the rounding errors along, so that the result is rounded once. Not for n = 0.
RT_HD double compensated_power(double x, int n) {
    struct Sum {
        double high, low;

        __host__ __device__ Sum times(Sum other) const {
            const double product = high * other.high;
            return {product, ::fma(high, other.low, ::fma(low, other.high, ::fma(high, other.high, -product)))};
        }
    };
    Sum base = {x, 0};
    int rest = n < 0 ? -n : n;
    for (; rest % 2 == 0; rest /= 2) base = base.times(base);
    Sum result = base;
    while ((rest /= 2) > 0) {
        base = base.times(base);
        if (rest % 2 != 0) result = result.times(base);
    }
    if (n > 0) return result.high + result.low;
    const double inverse = 1 / result.high;
    return ::fma(inverse, ::fma(-inverse, result.low, ::fma(-inverse, result.high, 1.0)), inverse);
}

RT_REAL real_power(T x, T y) {
    if (y == 2) return x * x;
#ifdef __CUDA_ARCH__
    if (y == ::trunc(y) && ::fabs(y) <= 1100 && y != 0) {
        if (x == 2) return ::ldexp(T(1), int(y));
        const double result = compensated_power(x, int(y));
        if (::fabs(result) > 1e-290 && ::fabs(result) < 1e290) return T(result);
    }
    if (y == T(0.5) && x > 0) return ::sqrt(x);
#endif
    return ::pow(x, y);
}

RT_REAL log2(T x) {
#ifdef __CUDA_ARCH__
    int exponent = 0;
    if (::frexp(x, &exponent) == T(0.5)) return T(exponent - 1);
#endif
    return ::log2(x);
}

RT_REAL log10(T x) {
    const T result = ::log10(x);
#ifdef __CUDA_ARCH__
    const T whole = ::rint(result);
    if (whole != result && ::fabs(whole - result) < 4 * epsilon<T> * ::fabs(whole)) {
        if (T(compensated_power(10, int(whole))) == x) return whole;
    }
#endif
    return result;
}

RT_REAL cbrt(T x) {
    const T result = ::cbrt(x), whole = ::rint(result);
    return whole * whole * whole == x ? whole : result;
}

template <class T, class Power>
RT_HD T ldexp(T x, Power power) {
    if (power != power) return nan<T>();
    return ::ldexp(x, int(::fmax(-100000.0, ::fmin(100000.0, double(power)))));
}

// The e of x = f * 2^e with 0.5 <= abs(f) < 1.
template <class T>
RT_HD double exponent(T x) {
    int result = 0;
    if (::fabs(x) < inf<T>()) ::frexp(x, &result);
    return result;
}

// As fmod, which is exact too, but loops over the bits of the quotient.
RT_REAL exact_remainder(T x, T y) {
    const T size = ::fabs(x), step = ::fabs(y), quotient = ::trunc(size / step);
    if (!(quotient < 1 / epsilon<T>) || step == inf<T>()) return ::fmod(x, y);
    const T rest = ::fma(-quotient, step, size);
    return ::copysign(rest < 0 ? rest + step : rest, x);
}

// MATLAB takes x for a multiple of a fractional y when only rounding says otherwise, so mod(0.3, 0.1) is 0.
template <class T>
RT_HD bool is_nearly_multiple(T x, T y) {
    if (y == ::trunc(y)) return false;
    const double quotient = ::fabs(double(x) / double(y));
    return ::fabs(quotient - ::round(quotient)) <= epsilon<T> * quotient;
}

RT_REAL real_rem(T x, T y) {
    if (x == y && x != 0 && ::fabs(x) < inf<T>()) return 0;
    return is_nearly_multiple(x, y) ? ::copysign(T(0), x) : exact_remainder(x, y);
}

RT_REAL real_mod(T x, T y) {
    if (y == 0) return x;
    const T rest = real_rem(x, y);
    if (rest == 0) return x == y ? T(0) : ::copysign(T(0), y);
    return (rest < 0) != (y < 0) ? rest + y : rest;
}

}  // namespace rt
