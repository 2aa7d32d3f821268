// Comparisons, logic, tests for special values, and the larger or smaller of two.
#pragma once

#include "rt/scalar/arithmetic.h"

namespace rt {

// Whether C++'s own comparison of an A with a B could round or wrap one of them.
template <class A, class B>
constexpr bool is_lossy_pair =
    std::is_integral_v<A> && sizeof(A) >= 4 &&
    (std::is_integral_v<B> ? std::is_unsigned_v<A> && std::is_signed_v<B> : sizeof(B) <= sizeof(A));

// Negative, zero or positive as the integer is below, at or above b; NaN when b is.
template <class A, class B>
RT_HD double exact_order(A a, B b) {
    if constexpr (std::is_integral_v<B>) {
        return b < 0 ? 1 : (a > uint64_t(b)) - (a < uint64_t(b));
    } else {
        if (double(a) != double(b)) return double(a) - double(b);
        return holds<A>(double(b)) ? (a > A(b)) - (a < A(b)) : -1;
    }
}

#define RT_COMPARISON(name, op) \
    template <class A, class B> \
    RT_HD bool name(A a, B b) { \
        if constexpr (is_lossy_pair<Real<A>, Real<B>>) return exact_order(real(a), real(b)) op 0; \
        else if constexpr (is_lossy_pair<Real<B>, Real<A>>) return 0 op exact_order(real(b), real(a)); \
        else return real(a) op real(b); \
    }

RT_COMPARISON(same_real_part, ==)
RT_COMPARISON(lt, <)
RT_COMPARISON(le, <=)
RT_COMPARISON(gt, >)
RT_COMPARISON(ge, >=)

#undef RT_COMPARISON

template <class A, class B>
RT_HD bool eq(A a, B b) {
    return same_real_part(a, b) && double(imag(a)) == double(imag(b));
}
template <class A, class B>
RT_HD bool ne(A a, B b) {
    return !eq(a, b);
}

template <class A, class B>
RT_HD bool and_(A a, B b) {
    return cast<bool>(a) && cast<bool>(b);
}
template <class A, class B>
RT_HD bool or_(A a, B b) {
    return cast<bool>(a) || cast<bool>(b);
}
template <class A, class B>
RT_HD bool xor_(A a, B b) {
    return cast<bool>(a) != cast<bool>(b);
}
template <class A>
RT_HD bool not_(A a) {
    return !cast<bool>(a);
}

template <class A>
RT_HD bool isnan(A a) {
    return real(a) != real(a) || imag(a) != imag(a);
}

template <class A>
RT_HD bool isinf(A a) {
    if constexpr (std::is_integral_v<A>) return false;
    else return ::fabs(real(a)) == inf<Real<A>>() || ::fabs(imag(a)) == inf<Real<A>>();
}

template <class A>
RT_HD bool isfinite(A a) {
    return !isnan(a) && !isinf(a);
}

// The order of `max` and `min`: complex numbers go by magnitude, then by angle.
template <class T>
RT_HD bool exceeds(T a, T b) {
    if constexpr (is_complex<T>) {
        const Real<T> x = abs(a), y = abs(b);
        return x > y || (x == y && ::atan2(a.im, a.re) > ::atan2(b.im, b.re));
    } else {
        return a > b;
    }
}

// Both skip NaN, and give the first of two equals.
RT_BINARY max(A a, B b) {
    const R x = cast<R>(a), y = cast<R>(b);
    return isnan(a) || (exceeds(y, x) && (std::is_floating_point_v<R> || !isnan(b))) ? y : x;
}

RT_BINARY min(A a, B b) {
    const R x = cast<R>(a), y = cast<R>(b);
    return isnan(a) || (exceeds(x, y) && (std::is_floating_point_v<R> || !isnan(b))) ? y : x;
}

}  // namespace rt
