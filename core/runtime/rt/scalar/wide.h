// Arithmetic between a 64-bit integer and a double. Neither type can hold the other, so it is done exactly, and
// rounded once.
#pragma once

#include "rt/scalar/convert.h"

namespace rt::wide {

using Signed = __int128;
using Unsigned = unsigned __int128;

// A finite number, as digits * 2^exponent.
struct Number {
    bool negative;
    uint64_t digits;
    int exponent;
};

template <class T>
RT_HD Number split(T x) {
    if constexpr (std::is_floating_point_v<T>) {
        int exponent = 0;
        const double fraction = ::frexp(::fabs(double(x)), &exponent);
        return {x < 0, uint64_t(fraction * 0x1p53), exponent - 53};
    } else {
        const bool negative = Signed(x) < 0;
        return {negative, negative ? 0 - uint64_t(x) : uint64_t(x), 0};
    }
}

template <class R>
RT_HD R saturate(Signed x) {
    return x > Signed(largest<R>) ? largest<R> : x < Signed(smallest<R>) ? smallest<R> : R(x);
}

RT_HD bool fits_shifted(Unsigned x, int shift) { return shift == 0 || (shift < 128 && x >> (128 - shift) == 0); }

// numerator / denominator * 2^exponent. Neither is zero.
template <class R>
RT_HD R ratio(bool negative, Unsigned numerator, Unsigned denominator, int exponent) {
    const R limit = negative ? smallest<R> : largest<R>;
    if (exponent >= 0) {
        if (!fits_shifted(numerator, exponent)) return limit;
        numerator <<= exponent;
    } else {
        if (!fits_shifted(denominator, -exponent)) return 0;
        denominator <<= -exponent;
    }
    const Unsigned whole = numerator / denominator, rest = numerator - whole * denominator;
    if (whole >> 64 != 0) return limit;
    const Signed magnitude = Signed(whole) + (rest >= denominator - rest);
    return saturate<R>(negative ? -magnitude : magnitude);
}

// Whether `whole_part` keeps all of a number.
template <class T>
RT_HD bool is_whole(T x) {
    return ::fabs(double(x)) < 0x1p90 && double(x) == ::trunc(double(x));
}

template <class T>
RT_HD Signed whole_part(T x) {
    if constexpr (std::is_floating_point_v<T>) {
        const double high = ::trunc(x * 0x1p-32);
        return Signed(int64_t(high)) * (Signed(1) << 32) + int64_t(x - high * 0x1p32);
    } else {
        return x;
    }
}

// Of two whole numbers, with the sign of the divisor or of the dividend. The divisor is not zero.
template <class R, class A, class B>
RT_HD R remainder(A a, B b, bool like_divisor) {
    const Signed divisor = whole_part(b), rest = whole_part(a) % divisor;
    return saturate<R>(like_divisor && rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor : rest);
}

// Of a whole number, to a whole power above zero.
template <class R, class A, class B>
RT_HD R power(A a, B b) {
    const Unsigned limit = ~uint64_t(0);
    const auto capped = [=](Unsigned x) { return x > limit ? limit : x; };
    const Signed whole = whole_part(a), exponent = whole_part(b);
    Unsigned base = capped(whole < 0 ? -whole : whole), result = 1;
    for (Signed rest = exponent; rest > 0; rest >>= 1, base = capped(base * base)) {
        if (rest & 1) result = capped(result * base);
    }
    return saturate<R>(whole < 0 && (exponent & 1) ? -Signed(result) : Signed(result));
}

template <class R>
RT_HD R add(Signed a, double b) {
    if (!(::fabs(b) < 0x1p66)) return cast<R>(b);
    const double fraction = b - ::trunc(b);
    const Signed sum = a + whole_part(b);
    const bool up = fraction > 0.5 || (fraction == 0.5 && sum >= 0);
    const bool down = fraction < -0.5 || (fraction == -0.5 && sum <= 0);
    return saturate<R>(sum + up - down);
}

// With a zero, an infinity or NaN, doubles give the answer.
RT_HD bool is_ordinary(double x) { return x != 0 && ::fabs(x) < inf<double>(); }

template <class R, class A, class B>
RT_HD R multiply(A a, B b) {
    if (!is_ordinary(double(a)) || !is_ordinary(double(b))) return cast<R>(double(a) * double(b));
    const Number x = split(a), y = split(b);
    return ratio<R>(x.negative != y.negative, Unsigned(x.digits) * y.digits, 1, x.exponent + y.exponent);
}

template <class R, class A, class B>
RT_HD R divide(A a, B b) {
    if (!is_ordinary(double(a)) || !is_ordinary(double(b))) return cast<R>(double(a) / double(b));
    const Number x = split(a), y = split(b);
    return ratio<R>(x.negative != y.negative, x.digits, y.digits, x.exponent - y.exponent);
}

}  // namespace rt::wide
