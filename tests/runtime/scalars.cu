// Worked values, each checked on the host and inside a kernel.
#include "check.h"

using Z = rt::Complex<double>;

template <class A, class B>
RT_HD bool near(A a, B b, double tolerance = 1e-14) {
    return rt::abs(a - b) <= tolerance * rt::abs(b);
}

// Opaque to the compiler, so that the device's own functions run.
#define N(value) ((value) * one)
#define HOLDS(...) \
    if (!(__VA_ARGS__)) return __LINE__

RT_HD int first_false_of_integers(double one) {
    HOLDS(rt::cast<int8_t>(N(2.5)) == 3 && rt::cast<int8_t>(N(-2.5)) == -3 && rt::cast<int8_t>(N(300)) == 127);
    HOLDS(rt::cast<uint8_t>(N(-1)) == 0 && rt::cast<int32_t>(N(rt::nan<double>())) == 0);
    HOLDS(rt::cast<int32_t>(N(0.49999999999999994)) == 0 && rt::cast<int32_t>(float(N(8388609))) == 8388609);
    HOLDS(rt::cast<int64_t>(N(1e19)) == INT64_MAX && rt::cast<uint16_t>(int8_t(N(-4))) == 0);
    HOLDS(rt::plus<uint8_t>(uint8_t(200), uint8_t(N(100))) == 255 && rt::minus<uint32_t>(1u, uint32_t(N(2))) == 0);
    HOLDS(rt::times<int32_t>(7, N(0.5)) == 4 && rt::rdivide<int32_t>(-7, int32_t(N(2))) == -4);
    HOLDS(rt::rdivide<int16_t>(int16_t(1), N(0)) == 32767 && rt::uminus<int8_t>(int8_t(N(-128))) == 127);
    HOLDS(rt::plus<int64_t>(int64_t(9007199254740993), N(2)) == 9007199254740995);
    HOLDS(rt::minus<uint64_t>(UINT64_MAX, N(0.5)) == UINT64_MAX &&
          rt::minus<uint64_t>(UINT64_MAX, N(1)) == UINT64_MAX - 1);
    HOLDS(rt::times<int64_t>(int64_t(9007199254740993), N(1.5)) == 13510798882111490);
    HOLDS(rt::rdivide<uint64_t>(UINT64_MAX, N(3)) == 6148914691236517205u);
    HOLDS(rt::power<int64_t>(int64_t(3), N(39)) == 4052555153018976267 && rt::power<int8_t>(int8_t(-2), N(9)) == -128);
    HOLDS(rt::mod<int32_t>(-7, N(3)) == 2 && rt::rem<int32_t>(-7, N(3)) == -1 &&
          rt::mod<uint8_t>(uint8_t(9), N(256)) == 9);
    HOLDS(rt::gt(int64_t(9007199254740993), N(9007199254740992.0)) && rt::lt(INT64_MAX, N(9223372036854775808.0)));
    HOLDS(rt::lt(int64_t(N(-1)), UINT64_MAX) && rt::ne(int64_t(1), N(rt::nan<double>())));
    HOLDS(rt::bitshift<uint8_t>(uint8_t(255), N(1)) == 254 && rt::bitshift<int8_t>(int8_t(-8), N(-9)) == -1);
    HOLDS(rt::bitand_(N(12), 10.0) == 8 && rt::bitor_<uint8_t>(uint8_t(1), N(4)) == 5 && rt::bitxor(true, false));
    HOLDS(rt::max<int8_t>(int8_t(-3), N(rt::nan<double>())) == -3 && rt::min<uint8_t>(N(2.6), uint8_t(7)) == 3);
    return 0;
}

RT_HD int first_false_of_reals(double one) {
    for (int k = -30; k <= 30; ++k) HOLDS(rt::power(N(2), double(k)) == ldexp(1.0, k) && rt::log2(ldexp(one, k)) == k);
    HOLDS(rt::power(N(10), 22.0) == 1e22 && rt::power(N(10), -3.0) == 1e-3 && rt::power(N(-5), 3.0) == -125);
    HOLDS(rt::compensated_power(N(10), 100) == 1e100 && rt::compensated_power(N(10), -7) == 1e-7);
    HOLDS(rt::power(float(N(3)), 4.0f) == 81 && rt::power(N(0), -1.0) == rt::inf<double>() &&
          rt::power(N(9), 0.5) == 3);
    HOLDS(rt::log10(N(1000)) == 3 && rt::log10(N(1e-5)) == -5 && rt::cbrt(N(-27)) == -3 && rt::gamma(N(11)) == 3628800);
    HOLDS(rt::hypot(N(3), 4.0) == 5 && near(rt::hypot(N(3e300), 4e300), 5e300) &&
          near(rt::hypot(N(3e-300), 4e-300), 5e-300));
    HOLDS(rt::mod(N(-1), 3.0) == 2 && rt::mod(N(5), 0.0) == 5 && rt::mod(N(0.3), 0.1) == 0 &&
          rt::rem(N(-5.5), 2.0) == -1.5);
    HOLDS(rt::mod(N(1e22), 7.0) == 4 && rt::isnan(rt::rem(N(1), 0.0)) && rt::mod(float(N(7)), -2.0f) == -1);
    HOLDS(rt::round(N(-2.5)) == -3 && rt::fix(N(-2.5)) == -2 && rt::sign(N(-2)) == -1 && rt::exponent(N(8)) == 4);
    HOLDS(rt::max(N(rt::nan<double>()), 1.0) == 1 && rt::min(1.0, N(rt::nan<double>())) == 1);
    HOLDS(near(rt::erfinv(N(0.3)), 0.2724627147267544) && near(rt::erfcinv(N(1e-10)), 4.572824967389486));
    HOLDS(near(rt::erfcx(N(30)), 0.018795888861416754) && near(rt::gammaln(N(100)), 359.1342053695754));
    HOLDS(rt::random(uint64_t(N(0))) == ((0x6627e8d5u >> 5) * 67108864.0 + (0xe169c58du >> 6) + 0.5) / 0x1p53);
    return 0;
}

RT_HD int first_false_of_complex(double one) {
    const Z z = {N(0.5), -1.25};
    HOLDS(rt::power(Z{0, one}, 2.0) == -1.0 && rt::sqrt(Z{N(-4), 0}) == Z{0, 2} && rt::abs(Z{N(3), 4}) == 5);
    HOLDS(near(rt::rdivide(rt::times(z, Z{2, 3}), Z{2, 3}), z) && rt::minus(1.0, z) == Z{0.5, 1.25});
    HOLDS(near(rt::exp(rt::log(z)), z) && near(rt::expm1(rt::log1p(z)), z) && near(rt::power(2.0, rt::log2(z)), z));
    HOLDS(near(rt::sin(rt::asin(z)), z) && near(rt::cos(rt::acos(z)), z) && near(rt::tan(rt::atan(z)), z));
    HOLDS(near(rt::sinh(rt::asinh(z)), z) && near(rt::cosh(rt::acosh(z)), z) && near(rt::tanh(rt::atanh(z)), z));
    HOLDS(near(rt::asin(Z{N(2), 0}), Z{1.5707963267948966, -1.3169578969248166}));
    HOLDS(rt::max(z, 1.0) == z && rt::eq(Z{one, 0}, 1.0) && rt::round(z) == Z{1, -1} && rt::isfinite(z));
    return 0;
}

RT_HD int first_false(double one) {
    if (const int line = first_false_of_integers(one)) return line;
    if (const int line = first_false_of_reals(one)) return line;
    return first_false_of_complex(one);
}

static __global__ void find_first_false(double one, int* line) { *line = first_false(one); }

TEST(scalar_operations_give_matlabs_results) {
    if (const int line = first_false(1)) report_failure(__FILE__, line, "on the host");
    int* const line = static_cast<int*>(rt::mailbox());
    rt::launch(find_first_false, 1, 1, 1.0, line);
    rt::synchronize();
    if (*line) report_failure(__FILE__, *line, "in a kernel");
}
