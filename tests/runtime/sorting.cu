#include <algorithm>
#include <numeric>

#include "check.h"
#include "rt/sort.h"

template <class T>
static void check_sort(int rows, int columns, bool descend) {
    std::vector<T> x(size_t(rows) * columns);
    for (size_t i = 0; i < x.size(); ++i) {
        const double value = rt::round(rt::random(i) * 400 - 200);
        x[i] = rt::cast<T>(i % 17 == 3 ? -rt::nan<double>() : i % 19 == 0 ? value * rt::inf<double>() : value / 8);
        if (std::is_floating_point_v<T> && i % 5 == 0) x[i] = rt::cast<T>(value * 0);
    }
    rt::Array<T> y, alone;
    rt::Array<double> index;
    rt::sort(y, &index, array_of(x), rows, columns, descend);
    rt::sort(alone, nullptr, array_of(x), rows, columns, descend);
    int wrong = 0;
    for (int first = 0; first < rows * columns; first += rows) {
        std::vector<int> order(rows);
        std::iota(order.begin(), order.end(), 0);
        std::stable_sort(order.begin(), order.end(), [&](int i, int j) {
            const T a = x[first + (descend ? j : i)], b = x[first + (descend ? i : j)];
            return a < b || (a == a && b != b);
        });
        for (int i = 0; i < rows; ++i) {
            const T expected = x[first + order[i]];
            wrong += index.host()[first + i] != order[i] + 1 ||
                     memcmp(y.host() + first + i, &expected, sizeof(T)) != 0 ||
                     memcmp(alone.host() + first + i, &expected, sizeof(T)) != 0;
        }
    }
    CHECK(wrong == 0 && y.size() == rows * columns);
}

TEST(columns_of_every_length_sort_stably_with_nan_largest) {
    for (const int rows : {0, 1, 7, 64, 65, 128, 1000, 2048, 2049, 30000}) {
        for (const int columns : {1, 3}) {
            for (const bool descend : {false, true}) {
                check_sort<double>(rows, columns, descend);
                check_sort<float>(rows, columns, descend);
                check_sort<int8_t>(rows, columns, descend);
                check_sort<int64_t>(rows, columns, descend);
                check_sort<char16_t>(rows, columns, descend);
                check_sort<bool>(rows, columns, descend);
            }
        }
    }
}
