// Whole numbers, so that the order of a sum makes no difference.
#include "check.h"

static void check_sums(int pre, int len, int post) {
    std::vector<double> x(size_t(pre) * len * post);
    for (size_t i = 0; i < x.size(); ++i) x[i] = rt::round(rt::random(i) * 20 - 10);
    std::vector<double> expected = x;
    for (size_t i = 0; i < x.size(); ++i) expected[i] += i / pre % len > 0 ? expected[i - pre] : 0;
    rt::Array<double> y;
    rt::scan_plus(y, array_of(x), pre, len, post);
    CHECK(values_of(y) == expected);
}

TEST(scans_follow_contiguous_lines) {
    for (const int len : {1, 61, 256, 257, 4096, 4097, 9000}) check_sums(1, len, 3);
}

TEST(scans_follow_interleaved_lines) {
    for (const int len : {1, 7, 64, 65, 2500}) check_sums(3, len, 2);
}

TEST(find_lists_positions_in_order) {
    std::vector<uint8_t> mask(10000);
    std::vector<double> expected;
    for (size_t i = 0; i < mask.size(); ++i) {
        if ((mask[i] = rt::random(i) < 0.3)) expected.push_back(i + 1.0);
    }
    rt::Array<double> positions;
    rt::find(positions, array_of(mask), int(mask.size()), int(expected.size()));
    CHECK(values_of(positions) == expected);
}
