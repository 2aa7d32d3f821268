// The arithmetic operators, rounding, and remainders.
#pragma once

#include "rt/scalar/complex_functions.h"
#include "rt/scalar/wide.h"

namespace rt {

// R when it is given; otherwise the operand that is an integer or complex, if one is.
template <class R, class A, class B>
using Result = std::conditional_t<!std::is_void_v<R>, R, std::conditional_t<std::is_floating_point_v<A>, B, A>>;

// How an operation on two numbers is carried out.
enum class Method { Floating, Narrow, ThroughDouble, Wide };

template <class R, class A, class B>
constexpr Method method = !std::is_integral_v<R>                         ? Method::Floating
                          : sizeof(R) == 8                               ? Method::Wide
                          : std::is_same_v<A, R> && std::is_same_v<B, R> ? Method::Narrow
                                                                         : Method::ThroughDouble;

// Holds any sum or difference of two R, which have at most 32 bits.
template <class R>
using Roomy = std::conditional_t<sizeof(R) == 4, int64_t, int32_t>;

#define RT_BINARY \
    template <class Wanted = void, class A, class B, class R = Result<Wanted, A, B>> \
    RT_HD R

RT_BINARY plus(A a, B b) {
    if constexpr (method<R, A, B> == Method::Floating) return a + b;
    else if constexpr (method<R, A, B> == Method::Narrow) return cast<R>(Roomy<R>(a) + Roomy<R>(b));
    else if constexpr (method<R, A, B> == Method::ThroughDouble) return cast<R>(double(a) + double(b));
    else if constexpr (std::is_floating_point_v<B>) return wide::add<R>(a, b);
    else if constexpr (std::is_floating_point_v<A>) return wide::add<R>(b, a);
    else return wide::saturate<R>(wide::Signed(a) + b);
}

RT_BINARY minus(A a, B b) {
    if constexpr (method<R, A, B> == Method::Floating) return a - b;
    else if constexpr (method<R, A, B> == Method::Narrow) return cast<R>(Roomy<R>(a) - Roomy<R>(b));
    else if constexpr (method<R, A, B> == Method::ThroughDouble) return cast<R>(double(a) - double(b));
    else if constexpr (std::is_floating_point_v<B>) return wide::add<R>(a, -b);
    else if constexpr (std::is_floating_point_v<A>) return wide::add<R>(-wide::Signed(b), a);
    else return wide::saturate<R>(wide::Signed(a) - b);
}

RT_BINARY times(A a, B b) {
    using Product = std::conditional_t<std::is_signed_v<R>, Roomy<R>, std::make_unsigned_t<Roomy<R>>>;
    if constexpr (method<R, A, B> == Method::Floating) return a * b;
    else if constexpr (method<R, A, B> == Method::Narrow) return cast<R>(Product(a) * Product(b));
    else if constexpr (method<R, A, B> == Method::ThroughDouble) return cast<R>(double(a) * double(b));
    else if constexpr (!std::is_same_v<A, B>) return wide::multiply<R>(a, b);
    else if constexpr (std::is_signed_v<R>) return wide::saturate<R>(wide::Signed(a) * b);
    else return (wide::Unsigned(a) * b) >> 64 != 0 ? largest<R> : a * b;
}

RT_BINARY rdivide(A a, B b) {
    if constexpr (method<R, A, B> == Method::Floating) return a / b;
    else if constexpr (method<R, A, B> == Method::Wide) return wide::divide<R>(a, b);
    else return cast<R>(double(a) / double(b));
}

// Whether a double or an R is a number that R holds.
template <class R, class A>
RT_HD bool holds(A a) {
    if constexpr (std::is_floating_point_v<A>) {
        return a == ::trunc(a) && a >= double(smallest<R>) && a < double(largest<R>) + 1;
    } else {
        return true;
    }
}

RT_BINARY power(A a, B b) {
    if constexpr (is_complex<R>) {
        if (cast<R>(b) == Real<R>(2)) return cast<R>(a) * cast<R>(a);
        return cast<R>(complex_power(cast<Complex<double>>(a), cast<Complex<double>>(b)));
    } else if constexpr (method<R, A, B> == Method::Floating) {
        return real_power(R(a), R(b));
    } else {
        if constexpr (method<R, A, B> == Method::Wide) {
            if (wide::is_whole(a) && wide::is_whole(b) && b > 0) return wide::power<R>(a, b);
        }
        return cast<R>(real_power(double(a), double(b)));
    }
}

// With the sign of the divisor, as `mod`, or of the dividend, as `rem`.
template <class R, class A, class B>
RT_HD R integer_remainder(A a, B b, bool like_divisor) {
    if (b == 0) return like_divisor ? cast<R>(a) : R(0);
    if (holds<R>(a) && holds<R>(b)) {
        const R x = R(a), y = R(b), rest = std::is_signed_v<R> && y == R(-1) ? R(0) : R(x % y);
        return like_divisor && rest != 0 && (rest > 0) != (y > 0) ? R(rest + y) : rest;
    }
    if constexpr (method<R, A, B> == Method::Wide) {
        if (wide::is_whole(a) && wide::is_whole(b)) return wide::remainder<R>(a, b, like_divisor);
    }
    return cast<R>(like_divisor ? real_mod(double(a), double(b)) : real_rem(double(a), double(b)));
}

RT_BINARY rem(A a, B b) {
    if constexpr (method<R, A, B> == Method::Floating) return real_rem(R(a), R(b));
    else return integer_remainder<R>(a, b, false);
}

RT_BINARY mod(A a, B b) {
    if constexpr (method<R, A, B> == Method::Floating) return real_mod(R(a), R(b));
    else return integer_remainder<R>(a, b, true);
}

#define RT_UNARY \
    template <class Wanted = void, class A> \
    RT_HD

RT_UNARY A uminus(A a) {
    if constexpr (!std::is_integral_v<A>) return -a;
    else if constexpr (std::is_signed_v<A>) return a == smallest<A> ? largest<A> : A(-a);
    else return 0;
}

RT_UNARY Real<A> abs(A a) {
    if constexpr (is_complex<A>) return hypot(a.re, a.im);
    else if constexpr (std::is_floating_point_v<A>) return ::fabs(a);
    else return a > 0 ? a : uminus(a);
}

RT_UNARY A sign(A a) {
    if constexpr (is_complex<A>) return a == Real<A>(0) ? A() : a / abs(a);
    else return a > 0 ? A(1) : a == 0 ? A(0) : a != a ? a : A(-1);
}

#define RT_ROUNDING(name, function) \
    RT_UNARY A name(A a) { \
        if constexpr (is_complex<A>) return {::function(a.re), ::function(a.im)}; \
        else if constexpr (std::is_floating_point_v<A>) return ::function(a); \
        else return a; \
    }

RT_ROUNDING(floor, floor)
RT_ROUNDING(ceil, ceil)
RT_ROUNDING(round, round)
RT_ROUNDING(fix, trunc)

#undef RT_ROUNDING
#undef RT_UNARY

template <class A, class B, class = std::enable_if_t<is_complex<A> || is_complex<B>>>
RT_HD Real<A> hypot(A a, B b) {
    return hypot(abs(a), abs(b));
}

}  // namespace rt
