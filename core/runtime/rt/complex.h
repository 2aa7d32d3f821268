// Arithmetic on complex numbers. A real operand is not given a zero imaginary part, which would turn Inf into NaN.
#pragma once

#include <math.h>

#include "rt/base.h"

namespace rt {

#define RT_COMPLEX \
    template <class T> \
    RT_HD Complex<T>

RT_COMPLEX operator-(Complex<T> a) { return {-a.re, -a.im}; }

RT_COMPLEX operator+(Complex<T> a, Complex<T> b) { return {a.re + b.re, a.im + b.im}; }
RT_COMPLEX operator+(Complex<T> a, Exactly<T> b) { return {a.re + b, a.im}; }
RT_COMPLEX operator+(Exactly<T> a, Complex<T> b) { return {a + b.re, b.im}; }

RT_COMPLEX operator-(Complex<T> a, Complex<T> b) { return {a.re - b.re, a.im - b.im}; }
RT_COMPLEX operator-(Complex<T> a, Exactly<T> b) { return {a.re - b, a.im}; }
RT_COMPLEX operator-(Exactly<T> a, Complex<T> b) { return {a - b.re, 0 - b.im}; }

RT_COMPLEX operator*(Complex<T> a, Complex<T> b) { return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re}; }
RT_COMPLEX operator*(Complex<T> a, Exactly<T> b) { return {a.re * b, a.im * b}; }
RT_COMPLEX operator*(Exactly<T> a, Complex<T> b) { return {a * b.re, a * b.im}; }

// A quotient of real numbers is real, even if the divisor is zero or NaN.
RT_COMPLEX operator/(Complex<T> a, Exactly<T> b) {
    return {a.re / b, a.im == 0 && !(::fabs(b) > 0) ? a.im : a.im / b};
}

// Smith's method, which does not overflow on the way.
RT_COMPLEX operator/(Complex<T> a, Complex<T> b) {
    if (b.im == 0) return a / b.re;
    if (::fabs(b.re) >= ::fabs(b.im)) {
        const T ratio = b.im / b.re, scale = b.re + b.im * ratio;
        return {(a.re + a.im * ratio) / scale, (a.im - a.re * ratio) / scale};
    }
    const T ratio = b.re / b.im, scale = b.re * ratio + b.im;
    return {(a.re * ratio + a.im) / scale, (a.im * ratio - a.re) / scale};
}

RT_COMPLEX operator/(Exactly<T> a, Complex<T> b) { return Complex<T>{a, 0} / b; }

template <class R = void, class A>
RT_HD A real(A a) {
    return a;
}
template <class R = void, class A>
RT_HD A imag(A) {
    return 0;
}
template <class R = void, class A>
RT_HD A conj(A a) {
    return a;
}

template <class T>
RT_HD T real(Complex<T> a) {
    return a.re;
}
template <class T>
RT_HD T imag(Complex<T> a) {
    return a.im;
}
RT_COMPLEX conj(Complex<T> a) { return {a.re, -a.im}; }
RT_COMPLEX complex(T re, T im) { return {re, im}; }

template <class A, class B, class = std::enable_if_t<is_complex<A> || is_complex<B>>>
RT_HD bool operator==(A a, B b) {
    return real(a) == real(b) && imag(a) == imag(b);
}
template <class A, class B, class = std::enable_if_t<is_complex<A> || is_complex<B>>>
RT_HD bool operator!=(A a, B b) {
    return !(a == b);
}

}  // namespace rt
