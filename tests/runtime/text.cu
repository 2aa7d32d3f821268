#include "check.h"

template <class... Items>
static std::string formatted(const Items&... items) {
    printed().clear();
    rt::print(1, items...);
    return printed();
}

TEST(numbers_are_formatted_as_in_matlab) {
    CHECK(formatted(u"%d|%5.2f|%-4d|%04d|%+g|%x", 3.0, 3.14159, int8_t(-7), 42, 0.5f, 255.0) ==
          "3| 3.14|-7  |0042|+0.5|ff");
    CHECK(formatted(u"%d %s %d", 1.5, 2.5, 1e10) == "1.500000e+00 2.500000e+00 10000000000");
    CHECK(formatted(u"%d %5.1f %g", rt::inf<double>(), rt::nan<double>(), -rt::inf<float>()) == "Inf   NaN -Inf");
    CHECK(formatted(u"%d %d %d", UINT64_MAX, INT64_MIN, true) == "18446744073709551615 -9223372036854775808 1");
    CHECK(formatted(u"%*d|%.*f", 4.0, 7.0, 1.0, 0.25) == "   7|0.2");
}

TEST(a_format_repeats_and_stops_when_the_values_run_out) {
    CHECK(formatted(u"%d,%d;", array_of<double>({1, 2, 3})) == "1,2;3,");
    CHECK(formatted(u"a%db\\n") == "ab\n");
    CHECK(formatted(u"%s|%s|", rt::Array<char16_t>(), u"x") == "|x|");
    CHECK(formatted(u"once", 1.0, 2.0) == "once");
}

TEST(text_is_formatted_as_in_matlab) {
    CHECK(formatted(u"%5s|%-3s|%.2s|%c|%s", u"ab", u"c", u"xyz", u'q', 65.0) == "   ab|c  |xy|q|A");
    CHECK(formatted(u"%d ", u"ab") == "97 98 ");
    CHECK(formatted(u"100%%\\t\\x41\\101\\\\%s", u"\\n") == "100%\tAA\\\\n");
    CHECK(formatted(rt::format(u"%s%%s", u"é€"), u"😀") == "é€😀");
}

TEST(errors_carry_their_text) {
    static const rt::Site site = {"f.m", 1, 1, "test:text", "%g%% of %g and %g"};
    CHECK(error_of([] { rt::raise(site, 2.5, rt::nan<double>(), -rt::inf<double>()); }) == "2.5% of NaN and -Inf");
    CHECK(error_of([] { rt::raise_text(site, rt::format(u"bad %d%%g", 3)); }) == "bad 3%g");
}
