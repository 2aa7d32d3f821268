// Quotients and roots without a branch, against the plain ones, where rounding is hardest: next to a midpoint.
#include "check.h"

using Wide = unsigned __int128;

template <class T>
constexpr int digits = sizeof(T) == 8 ? 53 : 24;

template <class T>
__device__ bool divides_rightly(T a, T b) {
    const T quotient = rt::divide(a, b, rt::reciprocal(b));
    return !rt::is_ordinary(b) || !rt::is_ordinary_dividend(a, b) || rt::identical(quotient, a / b);
}

template <class T>
__device__ bool roots_rightly(T x) {
    return !rt::is_ordinary_positive(x) || rt::identical(rt::root(x), T(::sqrt(x)));
}

// For an odd b, the dividends whose quotient is off a midpoint by the least amounts.
template <class T>
__device__ int wrong_quotients(uint64_t b) {
    uint64_t inverse = b;
    for (int step = 0; step < 5; ++step) inverse *= 2 - b * inverse;
    int wrong = rt::reciprocal(T(b)) != 1 / T(b);
    for (int bits = digits<T>; bits <= digits<T> + 1; ++bits) {
        for (int64_t off = -3; off <= 3; off += 2) {
            const uint64_t midpoint = (inverse * off & ((1ull << bits) - 1)) | 1ull << digits<T>;
            wrong += !divides_rightly(T(uint64_t((Wide(b) * midpoint - off) >> bits)), T(b));
        }
    }
    return wrong;
}

// The numbers that are `off` from the square of a midpoint, where `off` is 1 more than a multiple of 8.
template <class T>
__device__ int wrong_roots(int64_t off) {
    uint64_t root = 1;
    for (int bit = 3; bit < 60; ++bit) root += ((root * root - off) >> bit & 1) << (bit - 1);
    int wrong = 0;
    for (int variant = 0; variant < 4; ++variant) {
        const uint64_t top = 1ull << digits<T>, midpoint = ((variant % 2 ? -root : root) & (top - 1)) | top;
        const int bits = digits<T> + 1 + variant / 2;
        const T x = T(uint64_t((Wide(midpoint) * midpoint - off) >> bits));
        wrong += !roots_rightly(x) + !roots_rightly(2 * x);
    }
    return wrong;
}

template <class T>
__global__ void count_wrong(int* total) {
    const int64_t k = thread_number();
    const uint64_t least = 1ull << (digits<T> - 1), scrambled = (k + 1) * 0x9e3779b97f4a7c15 >> (65 - digits<T>);
    int wrong = wrong_roots<T>(1 + 8 * k) + wrong_roots<T>(-7 - 8 * k);
    const uint64_t divisors[] = {2 * least - 1 - 2 * k, least + 1 + 2 * k, least | scrambled | 1};
    for (const uint64_t b : divisors) wrong += wrong_quotients<T>(b);
    // Between them, the threads try every significand of a single.
    for (int64_t j = 0; j < 128; ++j) {
        const T x = T(least + (scrambled * (sizeof(T) == 8) + 128 * k + j) % least);
        wrong += !roots_rightly(x) + !roots_rightly(2 * x) + (rt::reciprocal(x) != 1 / x);
    }
    // And every size and sign.
    const T edges[] = {0, -T(0), rt::inf<T>(), rt::nan<T>(), T(::ldexp(-1.7, int(k % 2200 - 1100))),
                       T(::ldexp(1.3, int(k * 7 % 2203 - 1100))), T(::ldexp(1.1, int(k % 301 - 150))), 3};
    for (const T a : edges) {
        for (const T b : edges) wrong += !divides_rightly(a, b) + !roots_rightly(a);
    }
    if (wrong > 0) atomicAdd(total, wrong);
}

TEST(ordinary_quotients_and_roots_are_exact) {
    for (const auto kernel : {count_wrong<double>, count_wrong<float>}) {
        rt::Array<int> wrong = array_of(std::vector<int>{0});
        rt::launch(kernel, 256, 256, wrong.device_write());
        if (wrong.host()[0] > 0) report_failure(__FILE__, __LINE__, std::to_string(wrong.host()[0]) + " wrong");
    }
}
