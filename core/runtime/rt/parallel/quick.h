// Functions for fast arithmetic. They have no branches, so that neighbouring calls overlap and share their constants.
// Each is within a few ulps, except that subnormal arguments and results count as zero.
#pragma once

#include "rt/scalar.h"

namespace rt {

// A kernel loads a constant from here in one instruction, and would build it in two.
#ifdef __CUDA_ARCH__
#define RT_COEFFICIENTS static __constant__ double
#else
#define RT_COEFFICIENTS static constexpr double
#endif

// Minimax fits, highest power first. 2 exp(r) = 2 + 2 r + r^2 P(r), for |r| <= log(2) / 2.
RT_COEFFICIENTS exp_series[] = {5.00036979901087e-08,  5.526055481234251e-07, 5.511516169181279e-06, 4.960298601681083e-05,
                                0.0003968253902515909, 0.00277777778874582,   0.016666666666983635,  0.08333333333305944,
                                0.3333333333333283,    1.0000000000000022};
// 2 atanh(s) = 2 s + s^3 P(s^2), for |s| <= 0.1716.
RT_COEFFICIENTS log_series[] = {0.14796498083355866, 0.15313997952143482, 0.18183566296014322, 0.22222198536901044,
                                0.28571428742726385, 0.3999999999941321,  0.6666666666666735};
// erfc(a) exp(a^2) = P(a) / Q(a), for 0 <= a <= 27.
RT_COEFFICIENTS erfc_above[] = {6.22812823669175e-05, 0.0011853278427947451, 0.01104387717040159, 0.06516977561754184,
                                0.2663939065111718,   0.7795960391412862,    1.6335627017287606,  2.373065899775869,
                                2.1901516515532267,   1.0};
RT_COEFFICIENTS erfc_below[] = {0.00011039069877093351, 0.0021009388994954192, 0.0196299579723668, 0.1165608890729281,
                                0.48190309495729855,    1.4385026736141382,    3.1218515649101106, 4.841908286215733,
                                5.117626940904127,      3.3185308186487257,    1.0};
// log(2) in two parts, and its reciprocal.
RT_COEFFICIENTS log_of_two[] = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56, 0x1.71547652b82fep+0};

#undef RT_COEFFICIENTS

template <int count>
RT_HD double polynomial(const double (&coefficients)[count], double x) {
    double sum = coefficients[0];
    RT_UNROLL
    for (int k = 1; k < count; ++k) sum = ::fma(sum, x, coefficients[k]);
    return sum;
}

// The sign, the exponent and the leading 20 bits. Comparing these spares the floating-point unit.
RT_HD unsigned high_word(double x) { return unsigned(typecast<uint64_t>(x) >> 32); }
RT_HD double from_words(unsigned high, unsigned low) { return typecast<double>(uint64_t(high) << 32 | low); }
constexpr unsigned sign_word = 0x80000000, infinity_word = 0x7ff00000;

// Whether x has this sign, is no NaN, and is at least as large as the number whose high word is given.
RT_HD bool is_beyond(double x, unsigned sign, unsigned word) { return high_word(x) - (sign | word) <= infinity_word - word; }

// The hardware's estimates have 20 bits, and one cubic step gives the rest. Zero and Inf make its error NaN.
RT_HD double refined(double estimate, double error, double better) {
    return ::fabsf(typecast<float>(high_word(error))) < 1.0f ? better : estimate;
}

template <class T>
RT_HD T quick_reciprocal(T x) {
#ifdef __CUDA_ARCH__
    T y;
    if constexpr (sizeof(T) == 4) {
        asm("rcp.approx.f32 %0, %1;" : "=f"(y) : "f"(x));
        return y;
    } else {
        asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(y) : "d"(x));
        const T error = ::fma(-x, y, 1.0);
        return refined(y, error, ::fma(y, ::fma(error, error, error), y));
    }
#else
    return 1 / x;
#endif
}

template <class T>
RT_HD T rsqrt(T x) {
#ifdef __CUDA_ARCH__
    if constexpr (sizeof(T) == 4) {
        return ::rsqrtf(x);
    } else {
        T y;
        asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(y) : "d"(x));
        const T error = ::fma(-x, y * y, 1.0);
        return refined(y, error, ::fma(::fma(error, 0.375, 0.5), error * y, y));
    }
#else
    return 1 / sqrt(x);
#endif
}

template <class T>
RT_HD T quick_sqrt(T x) {
#ifdef __CUDA_ARCH__
    T y;
    if constexpr (sizeof(T) == 4) {
        asm("sqrt.approx.f32 %0, %1;" : "=f"(y) : "f"(x));
        return y;
    } else {
        asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(y) : "d"(x));
        const T root = x * y, error = ::fma(-root, y, 1.0);
        return refined(y != y ? y : x, error, ::fma(::fma(error, 0.375, 0.5), error * root, root));
    }
#else
    return sqrt(x);
#endif
}

RT_HD double quick_exp(double x) {
    // Adding this leaves the nearest whole number in the low word.
    constexpr double shift = 0x1.8p52;
    constexpr unsigned word_of_708 = 0x40862000, word_of_710 = 0x40863000;
    const double shifted = ::fma(x, log_of_two[2], shift), turns = shifted - shift;
    const double r = ::fma(-turns, log_of_two[1], ::fma(-turns, log_of_two[0], x));
    const double half_scale = from_words((unsigned(typecast<uint64_t>(shifted)) + 1022) << 20, 0);
    const double y = ::fma(r, ::fma(r, polynomial(exp_series, r), 2.0), 2.0) * half_scale;
    return is_beyond(x, sign_word, word_of_708) ? 0 : is_beyond(x, 0, word_of_710) ? inf<double>() : y;
}

RT_HD double quick_log(double x) {
    constexpr unsigned least_normal = 0x00100000, root_of_half = 0x3fe6a09e;
    const unsigned high = high_word(x);
    const int exponent = int(high - root_of_half) >> 20;
    const double m = from_words(high - (unsigned(exponent) << 20), unsigned(typecast<uint64_t>(x)));
    const double s = (m - 1) * quick_reciprocal(m + 1), k = exponent;
    const double y = ::fma(k, log_of_two[0], s * ::fma(s * s, polynomial(log_series, s * s), 2.0));
    const double unusual = (high & ~sign_word) < least_normal ? -inf<double>() : high & sign_word ? nan<double>() : x;
    return high - least_normal < infinity_word - least_normal ? y : unusual;
}

RT_HD double quick_erfc(double x) {
    constexpr unsigned word_of_27 = 0x403b0000;
    const double size = ::fabs(x), a = is_beyond(size, 0, word_of_27) ? 27 : size, square = a * a;
    const double ratio = polynomial(erfc_above, a) * quick_reciprocal(polynomial(erfc_below, a));
    // What the square lost to rounding matters where it is large.
    const double y = ::fma(ratio, ::fma(-a, a, square), ratio) * quick_exp(-square);
    return high_word(x) & sign_word ? 2 - y : y;
}

}  // namespace rt
