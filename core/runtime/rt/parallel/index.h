// Integer arithmetic for subscripts and sizes, ranges, and the comparisons that MATLAB has no function for.
#pragma once

#include <string.h>

#include "rt/scalar.h"

namespace rt {

template <class A, class B>
RT_HD std::common_type_t<A, B> lesser(A a, B b) {
    return a < b ? a : b;
}

template <class A, class B>
RT_HD std::common_type_t<A, B> greater(A a, B b) {
    return a > b ? a : b;
}

RT_HD bool within(int index, int count) { return unsigned(index) < unsigned(count); }

// Takes the sign of the divisor. As in MATLAB, dividing by zero leaves the dividend.
template <class A, class B>
RT_HD std::common_type_t<A, B> floor_remainder(A a, B b) {
    if (b == 0) return a;
    const auto rest = a % b;
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

template <class A, class B>
RT_HD std::common_type_t<A, B> floor_divide(A a, B b) {
    return b == 0 ? 0 : a / b - (a % b != 0 && (a < 0) != (b < 0));
}

// The extent that implicit expansion gives.
template <class... Rest>
RT_HD int expanded(int64_t first, Rest... rest) {
    if constexpr (sizeof...(Rest) == 0) return int(first);
    else return first != 1 ? int(first) : expanded(rest...);
}

// Rounds and saturates. NaN gives the lowest index, which is in no array.
template <class T>
RT_HD int to_index(T x) {
    constexpr int limit = max_elements;
    if constexpr (std::is_integral_v<T>) {
        return gt(x, limit) ? limit : lt(x, -limit) ? -limit : int(x);
    } else {
#ifdef __CUDA_ARCH__
        return __double2int_rn(::fmax(double(x), -double(limit)));
#else
        return x >= T(limit) ? limit : x > T(-limit) ? int(double(x) + (x < 0 ? -0.5 : 0.5)) : -limit;
#endif
    }
}

RT_HD bool is_index(double x) { return to_index(x) == x; }

// The last step counts when it passes `stop` by no more than round-off.
RT_HD int colon_count(double start, double step, double stop) {
    if (isnan(start) || isnan(step) || isnan(stop)) return 1;
    const double direction = step > 0 ? 1 : -1;
    if (step == 0 || (stop - start) * direction < 0) return 0;
    const double steps = ::round((stop - start) / step);
    const bool overshoots = (start + steps * step - stop) * direction > 0x1p-51 * ::fmax(::fabs(start), ::fabs(stop));
    return greater(0, to_index(steps + !overshoots));
}

RT_HD double colon_at(double start, double step, double stop, int64_t k) {
    const double x = k == 0 ? start : start + double(k) * step;
    return (step > 0 ? x > stop : x < stop) ? stop : x;
}

// Whether `max` prefers a value to the best so far, and whether `min` does.
template <class T>
RT_HD bool above(T value, T best) {
    if constexpr (is_complex<T>) return exceeds(value, best) || (isnan(best) && !isnan(value));
    else return !(value <= best) & !isnan(value);
}

template <class T>
RT_HD bool below(T value, T best) {
    if constexpr (is_complex<T>) return exceeds(best, value) || (isnan(best) && !isnan(value));
    else return !(value >= best) & !isnan(value);
}

// z * z, in one multiplication less.
template <class T>
RT_HD Complex<T> square(Complex<T> z) {
    return {z.re * z.re - z.im * z.im, 2 * (z.re * z.im)};
}

template <bool inclusive, class T>
__host__ __device__ __attribute__((noinline)) bool abs_within_exactly(Complex<T> z, T limit) {
    return inclusive ? abs(z) <= limit : abs(z) < limit;
}

// The leading bits of a number that is not negative, which are in its order. NaN comes last.
RT_HD unsigned leading_bits(double x) { return unsigned(typecast<uint64_t>(x) >> 32); }
RT_HD unsigned leading_bits(float x) { return typecast<uint32_t>(x) >> 4; }

// Squares decide, except within rounding of the limit or where they overflow or vanish.
template <bool inclusive, class T>
RT_HD bool abs_within(Complex<T> z, T limit) {
    const unsigned squares = leading_bits(z.re * z.re + z.im * z.im), edge = leading_bits(limit * limit);
    if (__builtin_expect(limit > T(1e-15) && limit < T(1e15) && squares - (edge - 1) > 2, 1)) return squares < edge;
    return abs_within_exactly<inclusive>(z, limit);
}

template <class T>
RT_HD bool abs_at_most(Complex<T> z, T limit) {
    return abs_within<true>(z, limit);
}

template <class T>
RT_HD bool abs_below(Complex<T> z, T limit) {
    return abs_within<false>(z, limit);
}

// Comparing the bits spares the floating-point unit, and puts NaN last.
RT_HD bool squares_at_most(Complex<double> z, double limit) {
    return typecast<uint64_t>(z.re * z.re + z.im * z.im) <= typecast<uint64_t>(limit);
}

// Equal bit for bit, except that all NaNs are alike.
template <class T>
RT_HD bool identical(T a, T b) {
    if constexpr (is_complex<T>) return identical(a.re, b.re) && identical(a.im, b.im);
    else if constexpr (std::is_floating_point_v<T>) return a == b ? ::copysign(T(1), a) == ::copysign(T(1), b) : a != a && b != b;
    else return a == b;
}

template <class T>
RT_HD void exchange(T& a, T& b) {
    const T old = a;
    a = b;
    b = old;
}

}  // namespace rt
