// Elementary functions of complex numbers. The inverse ones follow Kahan, "Branch cuts for complex elementary
// functions".
#pragma once

#include "rt/scalar/real_functions.h"

namespace rt {

RT_COMPLEX times_i(Complex<T> z) { return {-z.im, z.re}; }
RT_COMPLEX over_i(Complex<T> z) { return {z.im, -z.re}; }

// To MATLAB a number with a zero imaginary part is real, whatever the sign of that zero.
RT_COMPLEX unsigned_zero(Complex<T> z) { return {z.re, z.im == 0 ? T(0) : z.im}; }

template <class T>
RT_HD T angle(Complex<T> z) {
    return z.im == 0 ? (z.re < 0 ? T(3.14159265358979323846) : T(0)) : ::atan2(z.im, z.re);
}

// The sign of a zero imaginary part picks the side of the cut.
RT_COMPLEX signed_sqrt(Complex<T> z) {
    if (::fabs(z.im) == inf<T>()) return {inf<T>(), z.im};
    if (z.im == 0)
        return z.re < 0 ? Complex<T>{0, ::copysign(::sqrt(-z.re), z.im)} : Complex<T>{::sqrt(::fabs(z.re)), z.im};
    const T root = ::sqrt(::fabs(z.re) / 2 + hypot(z.re, z.im) / 2), other = z.im / (2 * root);
    return z.re >= 0 ? Complex<T>{root, other} : Complex<T>{::fabs(other), ::copysign(root, z.im)};
}

RT_COMPLEX sqrt(Complex<T> z) { return signed_sqrt(unsigned_zero(z)); }

RT_COMPLEX exp(Complex<T> z) {
    const T size = ::exp(z.re);
    return z.im == 0 ? Complex<T>{size, z.im} : Complex<T>{size * ::cos(z.im), size * ::sin(z.im)};
}

RT_COMPLEX expm1(Complex<T> z) {
    if (z.im == 0) return {::expm1(z.re), z.im};
    const T half = ::sin(z.im / 2);
    return {::expm1(z.re) * ::cos(z.im) - 2 * half * half, ::exp(z.re) * ::sin(z.im)};
}

RT_COMPLEX log(Complex<T> z) { return {::log(hypot(z.re, z.im)), angle(z)}; }
RT_COMPLEX log2(Complex<T> z) { return {log2(hypot(z.re, z.im)), angle(z) / T(0.6931471805599453094)}; }
RT_COMPLEX log10(Complex<T> z) { return {log10(hypot(z.re, z.im)), angle(z) / T(2.302585092994045684)}; }

RT_COMPLEX log1p(Complex<T> z) {
    if (z.im == 0 && z.re >= -1) return {::log1p(z.re), 0};
    if (!(::fabs(z.re) < T(0.5) && ::fabs(z.im) < T(0.5))) return log(z + T(1));
    return {::log1p(z.re * (2 + z.re) + z.im * z.im) / 2, ::atan2(z.im, 1 + z.re)};
}

RT_COMPLEX sinh(Complex<T> z) {
    if (z.im == 0) return {::sinh(z.re), z.im};
    return {z.re == 0 ? z.re : ::sinh(z.re) * ::cos(z.im), ::cosh(z.re) * ::sin(z.im)};
}

RT_COMPLEX cosh(Complex<T> z) {
    return {::cosh(z.re) * ::cos(z.im), z.re == 0 || z.im == 0 ? T(0) : ::sinh(z.re) * ::sin(z.im)};
}

RT_COMPLEX tanh(Complex<T> z) {
    if (::fabs(z.re) > 22) return {::copysign(T(1), z.re), 2 * ::sin(2 * z.im) * ::exp(-2 * ::fabs(z.re))};
    const T tangent = ::tan(z.im), beta = 1 + tangent * tangent, s = ::sinh(z.re);
    return Complex<T>{beta * ::sqrt(1 + s * s) * s, tangent} / (1 + beta * s * s);
}

RT_COMPLEX sin(Complex<T> z) { return over_i(sinh(times_i(z))); }
RT_COMPLEX cos(Complex<T> z) { return cosh(times_i(z)); }
RT_COMPLEX tan(Complex<T> z) { return over_i(tanh(times_i(z))); }

// On the real axis beyond 1, MATLAB takes the side of the cut below it: asin(2) is 1.5708 - 1.3170i.
RT_COMPLEX onto_cut(Complex<T> z) { return z.im == 0 ? Complex<T>{z.re, z.re > 1 ? -T(0) : T(0)} : z; }

RT_COMPLEX asin(Complex<T> z) {
    const Complex<T> a = signed_sqrt(T(1) - onto_cut(z)), b = signed_sqrt(T(1) + onto_cut(z));
    return {::atan2(z.re, a.re * b.re - a.im * b.im), ::asinh(a.re * b.im - a.im * b.re)};
}

RT_COMPLEX asinh(Complex<T> z) { return over_i(asin(times_i(z))); }

RT_COMPLEX acos(Complex<T> z) {
    const Complex<T> a = signed_sqrt(T(1) - onto_cut(z)), b = signed_sqrt(T(1) + onto_cut(z));
    return {2 * ::atan2(a.re, b.re), ::asinh(b.re * a.im - b.im * a.re)};
}

RT_COMPLEX acosh(Complex<T> z) {
    const Complex<T> a = sqrt(z - T(1)), b = sqrt(z + T(1));
    return {::asinh(a.re * b.re + a.im * b.im), 2 * ::atan2(a.im, b.re)};
}

RT_COMPLEX atanh(Complex<T> z) {
    if (z.im != 0) return (log1p(z) - log1p(-z)) / T(2);
    if (::fabs(z.re) > 1) return {::atanh(1 / z.re), ::copysign(T(1.57079632679489661923), z.re)};
    return {::atanh(z.re), 0};
}

RT_COMPLEX atan(Complex<T> z) { return over_i(atanh(times_i(z))); }

// Whole powers are products, so that 1i^2 is exactly -1.
RT_COMPLEX complex_power(Complex<T> z, Complex<T> w) {
    if (z.im == 0 && w.im == 0 && !(z.re < 0 && ::floor(w.re) < w.re)) return {real_power(z.re, w.re), 0};
    if (w.im == 0 && w.re == ::trunc(w.re) && ::fabs(w.re) <= 1024) {
        if (w.re == 0) return {1, 0};
        int rest = int(::fabs(w.re));
        for (; rest % 2 == 0; rest /= 2) z = z * z;
        Complex<T> result = z;
        while ((rest /= 2) > 0) {
            z = z * z;
            if (rest % 2 != 0) result = result * z;
        }
        return w.re < 0 ? T(1) / result : result;
    }
    if (z == T(0) && w.re > 0) return {0, 0};
    if (w.im != 0) return exp(w * log(z));
    const T size = real_power(hypot(z.re, z.im), w.re), turn = w.re * angle(z);
    return {size * ::cos(turn), size * ::sin(turn)};
}

}  // namespace rt
