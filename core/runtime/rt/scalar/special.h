// Gamma and error functions. CUDA has them all; the C library lacks three.
#pragma once

#include "rt/scalar/real_functions.h"

namespace rt {

RT_REAL gamma(T x) {
    if (x == ::trunc(x) && x <= 23 && x > -inf<T>()) {
        if (x <= 0) return x == 0 ? 1 / x : inf<T>();
        double factorial = 1;
        for (int factor = 2; factor < x; ++factor) factorial *= factor;
        return T(factorial);
    }
    return ::tgamma(x);
}

RT_REAL gammaln(T x) { return ::lgamma(x); }

#ifdef __CUDA_ARCH__

RT_REAL erfcx(T x) { return ::erfcx(x); }
RT_REAL erfinv(T x) { return ::erfinv(x); }
RT_REAL erfcinv(T x) { return ::erfcinv(x); }

#else

namespace special {

constexpr double root_pi = 1.7724538509055160273;

RT_HD double erfcx(double x) {
    if (x < -27) return inf<double>();
    if (x < 25) {
        const double square = x * x;
        return ::exp(square) * ::erfc(x) * (1 + ::fma(x, x, -square));
    }
    double fraction = x;
    for (int term = 12; term > 0; --term) fraction = x + term * 0.5 / fraction;
    return 1 / (root_pi * fraction);
}

// For abs(y) <= 0.5, by Newton's method.
RT_HD double central_erfinv(double y) {
    double x = y * root_pi / 2;
    for (int step = 0; step < 5; ++step) x -= (::erf(x) - y) * root_pi / 2 * ::exp(x * x);
    return x;
}

// For y <= 0.5, by Newton's method on the logarithm, which is nearly a parabola.
RT_HD double tail_erfcinv(double y) {
    if (!(y > 0)) return y == 0 ? inf<double>() : nan<double>();
    const double target = ::log(y);
    double x = ::sqrt(-target);
    for (int step = 0; step < 7; ++step) {
        const double scaled = erfcx(x);
        x += (::log(scaled) - x * x - target) * scaled * root_pi / 2;
    }
    return x;
}

}  // namespace special

RT_REAL erfcx(T x) { return T(special::erfcx(x)); }

RT_REAL erfinv(T x) {
    const double y = x;
    return T(::fabs(y) <= 0.5 ? special::central_erfinv(y) : ::copysign(special::tail_erfcinv(1 - ::fabs(y)), y));
}

RT_REAL erfcinv(T x) {
    const double y = x;
    return T(y < 0.5   ? special::tail_erfcinv(y)
             : y > 1.5 ? -special::tail_erfcinv(2 - y)
                       : special::central_erfinv(1 - y));
}

#endif

}  // namespace rt
