#include "check.h"

// Whole numbers, so that the order of a sum makes no difference.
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

// Most terms are zero or too small to count, so a total that rounds otherwise than its neighbour would show.
template <class T>
static void check_steps(int pre, int len, int post) {
    std::vector<T> x(size_t(pre) * len * post);
    for (size_t i = 0; i < x.size(); ++i) {
        const double kind = rt::random(2 * i), size = rt::random(2 * i + 1);
        x[i] = T(kind < 0.5 ? 0 : kind < 0.7 ? 1e-18 * size : kind < 0.9 ? size : -size);
    }
    rt::Array<T> sums;
    rt::scan_plus(sums, array_of(x), pre, len, post);
    const std::vector<T> y = values_of(sums);
    std::vector<double> in_order(x.begin(), x.end());
    int wrong = 0;
    for (size_t i = 0; i < x.size(); ++i) {
        if (i / pre % len == 0) continue;
        in_order[i] += in_order[i - pre];
        wrong += (x[i] >= 0 && y[i] < y[i - pre]) || (x[i] <= 0 && y[i] > y[i - pre]);
        wrong += !(rt::abs(y[i] - in_order[i]) <= (sizeof(T) == 4 ? 1e-5 : 1e-12) * (1 + rt::abs(in_order[i])));
    }
    CHECK(wrong == 0);
}

TEST(totals_move_only_as_their_terms_do) {
    for (const int len : {200, 4096, 4097, 40000}) check_steps<double>(1, len, 2), check_steps<float>(1, len, 2);
    for (const int len : {65, 2049, 300000}) check_steps<double>(2, len, 1), check_steps<float>(3, len, 2);
}
