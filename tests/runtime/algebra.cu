// Each library routine is checked by multiplying its results back together.
#include "check.h"
#include "rt/blas.h"
#include "rt/fft.h"
#include "rt/solver.h"

using Z = rt::Complex<double>;

// In complex double, whatever it was made from.
struct Matrix {
    int rows, columns;
    std::vector<Z> values;

    Matrix(int rows, int columns) : rows(rows), columns(columns), values(size_t(rows) * columns) {}

    template <class T>
    Matrix(const rt::Array<T>& array, int rows, int columns) : Matrix(rows, columns) {
        CHECK(array.size() == rows * columns);
        for (int i = 0; i < array.size() && i < rows * columns; ++i) values[i] = rt::cast<Z>(array.host()[i]);
    }

    Z operator()(int i, int j) const { return values[i + j * rows]; }

    template <class T>
    rt::Array<T> as() const {
        std::vector<T> converted;
        for (const Z value : values) converted.push_back(rt::cast<T>(value));
        return array_of(converted);
    }
};

template <class Element>
static Matrix build(int rows, int columns, Element element) {
    Matrix matrix(rows, columns);
    for (int i = 0; i < rows * columns; ++i) matrix.values[i] = rt::cast<Z>(element(i % rows, i / rows));
    return matrix;
}

static Matrix operator*(const Matrix& a, const Matrix& b) {
    return build(a.rows, b.columns, [&](int i, int j) {
        Z sum = {};
        for (int k = 0; k < a.columns; ++k) sum = sum + a(i, k) * b(k, j);
        return sum;
    });
}

static Matrix adjoint(const Matrix& a) {
    return build(a.columns, a.rows, [&](int i, int j) { return conj(a(j, i)); });
}
static Matrix identity(int n) {
    return build(n, n, [](int i, int j) { return i == j; });
}

static Matrix triangle(const Matrix& a, int rows, int columns, bool upper, bool unit) {
    return build(rows, columns, [&](int i, int j) {
        return i == j && unit ? Z{1, 0} : (upper ? i <= j : i >= j) ? a(i, j) : Z{};
    });
}

template <class T>
static Matrix diagonal(const rt::Array<T>& d, int rows, int columns) {
    return build(rows, columns, [&](int i, int j) { return i == j ? d.host()[i] : T(); });
}

template <class T>
static Matrix sample(int rows, int columns) {
    return build(rows, columns, [&](int i, int j) {
        const uint64_t at = 2 * (i + 100 * j);
        return rt::cast<T>(Z{rt::random(at) - 0.5, rt::random(at + 1) - 0.5});
    });
}

template <class T>
static bool near(const Matrix& a, const Matrix& b) {
    bool same = a.rows == b.rows && a.columns == b.columns;
    for (size_t i = 0; same && i < a.values.size(); ++i) {
        same = rt::abs(a.values[i] - b.values[i]) <= 2000 * rt::epsilon<rt::Real<T>>;
    }
    return same;
}

template <class T>
static void check_rectangular(int m, int n) {
    const int k = m < n ? m : n;
    const Matrix a = sample<T>(m, n);
    const rt::Array<T> input = a.as<T>();
    rt::Array<T> first, second;
    rt::Array<double> p;
    rt::lu(first, p, input, m, n);
    const Matrix packed(first, m, n), permuted = build(m, n, [&](int i, int j) { return a(int(p.get(i)) - 1, j); });
    CHECK(near<T>(triangle(packed, m, k, false, true) * triangle(packed, k, n, true, false), permuted));
    for (const bool economy : {false, true}) {
        const int left = economy ? k : m, right = economy ? k : n;
        rt::qr(first, second, input, m, n, economy);
        const Matrix q(first, m, left), r(second, left, n);
        CHECK(near<T>(q * r, a) && near<T>(adjoint(q) * q, identity(left)) &&
              near<T>(r, triangle(r, left, n, true, false)));
        rt::Array<rt::Real<T>> s;
        rt::svd(first, s, second, input, m, n, economy);
        const Matrix u(first, m, left), v(second, n, right);
        CHECK(near<T>(u * diagonal(s, left, right) * adjoint(v), a));
        CHECK(near<T>(adjoint(u) * u, identity(left)) && near<T>(adjoint(v) * v, identity(right)));
        for (int i = 1; i < k; ++i) CHECK(s.get(i - 1) >= s.get(i));
    }
    CHECK(near<T>(Matrix(input, m, n), a));
}

// R'*R and V*S^2*V' are both A'*A.
template <class T>
static void check_without_left_factor(int m, int n, double scale) {
    const Matrix a = sample<T>(m, n);
    const auto times = [](const Matrix& x, double by) {
        return build(x.rows, x.columns, [&](int i, int j) { return x(i, j) * by; });
    };
    const auto gram = [&](const Matrix& x) { return times(adjoint(x) * x, 1.0 / m); };
    const rt::Array<T> input = times(a, scale).template as<T>();
    rt::Array<T> r, v;
    rt::Array<rt::Real<T>> s;
    rt::qr(nullptr, r, input, m, n, true);
    const Matrix upper = times(Matrix(r, n, n), 1 / scale);
    CHECK(near<T>(gram(upper), gram(a)) && near<T>(upper, triangle(upper, n, n, true, false)));
    rt::svd(nullptr, s, v, a.as<T>(), m, n, true);
    CHECK(near<T>(gram(diagonal(s, n, n) * adjoint(Matrix(v, n, n))), gram(a)));
    const Matrix with_vectors = times(diagonal(s, n, n), 1.0 / m);
    rt::svd(nullptr, s, nullptr, a.as<T>(), m, n, true);
    CHECK(near<T>(times(diagonal(s, n, n), 1.0 / m), with_vectors));
}

TEST(a_short_matrix_needs_no_left_factor) { check_without_left_factor<double>(9, 4, 1); }
TEST(a_tall_matrix_of_huge_numbers_does_not_overflow) { check_without_left_factor<double>(5000, 3, 1e200); }
TEST(a_tall_column_of_tiny_numbers_does_not_vanish) { check_without_left_factor<float>(3001, 1, 1e-30); }
TEST(a_tall_complex_matrix_needs_no_left_factor) { check_without_left_factor<Z>(1100, 11, 1); }

template <class T>
static void check_square(int n) {
    const Matrix a = sample<T>(n, n), b = sample<T>(n, 2), gram = adjoint(a) * a;
    const Matrix definite = build(n, n, [&](int i, int j) { return gram(i, j) / double(n) + double(i == j); });
    rt::Array<T> result;
    double info = -1;
    rt::chol(result, info, definite.as<T>(), n);
    const Matrix r(result, n, n);
    CHECK(info == 0 && near<T>(adjoint(r) * r, definite));
    rt::chol(result, info, build(n, n, [](int i, int j) { return i != j ? 0 : i == 2 ? -1 : 1; }).template as<T>(), n);
    CHECK(info == (n > 2 ? 3 : 0));
    for (const bool upper : {false, true}) {
        for (const bool unit : {false, true}) {
            rt::trisolve(result, definite.as<T>(), b.as<T>(), n, 2, upper, unit);
            CHECK(near<T>(triangle(definite, n, n, upper, unit) * Matrix(result, n, 2), b));
        }
    }
    rt::Array<rt::Real<T>> ascending;
    rt::eigh(result, ascending, definite.as<T>(), n);
    const Matrix v(result, n, n);
    CHECK(near<T>(v * diagonal(ascending, n, n) * adjoint(v), definite));
    for (int i = 1; i < n; ++i) CHECK(ascending.get(i - 1) <= ascending.get(i));
    rt::Array<rt::Complex<rt::Real<T>>> vectors, values;
    rt::eig(vectors, values, a.as<T>(), n);
    const Matrix w(vectors, n, n), lengths = adjoint(w) * w;
    CHECK(near<T>(a * w, w * diagonal(values, n, n)));
    for (int i = 0; i < n; ++i) CHECK(rt::abs(lengths(i, i) - 1.0) < 1e-4);
}

// The bad element is on the diagonal, in the middle.
template <class T>
static void check_not_finite(int n) {
    const int k = n / 2, last = n * n - 1;
    const auto spoilt = [&](double bad) {
        const auto element = [&](int i, int j) { return i != j ? 1.0 / (1 + i + j) : i == k ? bad : n; };
        return build(n, n, element).template as<T>();
    };
    const auto is_nan = [](const auto& array, int at) { return rt::isnan(array.get(at)); };
    rt::Array<T> first, second;
    rt::Array<double> p;
    rt::lu(first, p, spoilt(rt::nan<double>()), n, n);
    CHECK(first.get(0) == n && is_nan(first, last));
    rt::lu(first, p, spoilt(rt::inf<double>()), n, n);
    CHECK(rt::isinf(first.get(k + k * n)) && p.get(k) == k + 1);
    for (const double bad : {rt::nan<double>(), rt::inf<double>()}) {
        rt::Array<rt::Real<T>> s;
        rt::Array<rt::Complex<rt::Real<T>>> vectors, values;
        double info = 0;
        rt::chol(first, info, spoilt(bad), n);
        CHECK(info == k + 1);
        rt::qr(first, second, spoilt(bad), n, n, false);
        CHECK(is_nan(first, last) && is_nan(second, last));
        rt::svd(first, s, second, spoilt(bad), n, n, false);
        CHECK(is_nan(first, last) && is_nan(s, n - 1) && is_nan(second, last));
        rt::eigh(first, s, spoilt(bad), n);
        CHECK(is_nan(first, last) && is_nan(s, n - 1));
        rt::eig(vectors, values, spoilt(bad), n);
        CHECK(is_nan(vectors, last) && is_nan(values, n - 1));
    }
}

TEST(nan_and_inf_are_not_lost) {
    for (const int n : {5, 201}) check_not_finite<double>(n), check_not_finite<rt::Complex<float>>(n);
}

template <class T>
static void check_factorisations() {
    for (const int m : {0, 1, 5, 33}) {
        for (const int n : {0, 1, 5, 33}) check_rectangular<T>(m, n);
        check_square<T>(m);
    }
}

TEST(real_factorisations_multiply_back) { check_factorisations<double>(), check_factorisations<float>(); }
TEST(complex_factorisations_multiply_back) { check_factorisations<Z>(), check_factorisations<rt::Complex<float>>(); }

template <class T, class Element, class Gemm>
static void check_product(Gemm gemm) {
    const Matrix a = sample<T>(4, 3), b = sample<T>(4, 5);
    const rt::Array<T> x = a.as<T>(), y = b.as<T>();
    rt::Array<T> z;
    z.allocate(15);
    const Element one = rt::typecast<Element>(rt::cast<T>(1)), zero = {};
    rt::check(gemm(rt::blas(), CUBLAS_OP_C, CUBLAS_OP_N, 3, 5, 4, &one, reinterpret_cast<const Element*>(x.device()), 4,
                   reinterpret_cast<const Element*>(y.device()), 4, &zero, reinterpret_cast<Element*>(z.device_write()),
                   3));
    CHECK(near<T>(Matrix(z, 3, 5), adjoint(a) * b));
}

TEST(products_go_through_cublas) {
    check_product<double, double>(cublasDgemm);
    check_product<float, float>(cublasSgemm);
    check_product<Z, cuDoubleComplex>(cublasZgemm);
    check_product<rt::Complex<float>, cuComplex>(cublasCgemm);
}

template <class T>
static void check_transform(int pre, int length, int post, bool inverse) {
    const Matrix x = sample<T>(pre * length, post);
    const Matrix expected = build(pre * length, post, [&](int i, int j) {
        Z sum = {};
        for (int k = 0; k < length; ++k) {
            const double turn = (inverse ? 2 : -2) * M_PI * (i / pre * k % length) / length;
            sum = sum + x(i % pre + k * pre, j) * Z{cos(turn), sin(turn)};
        }
        return sum;
    });
    rt::Array<T> input = x.as<T>(), output;
    rt::fft(output, input, pre, length, post, inverse);
    CHECK(near<T>(Matrix(output, pre * length, post), expected));
    rt::fft(input, input, pre, length, post, inverse);
    CHECK(near<T>(Matrix(input, pre * length, post), expected));
}

template <int N, class T>
static __global__ void transform_in_block(T* forward, T* back, const T* x) {
    const int start = threadIdx.x / (N / 16) * N + threadIdx.x % (N / 16);
    T held[16];
    for (int k = 0; k < 16; ++k) held[k] = x[start + k * (N / 16)];
    rt::fft_in_block<N, false>(held);
    for (int k = 0; k < 16; ++k) forward[start + k * (N / 16)] = held[k];
    rt::fft_in_block<N, true>(held);
    for (int k = 0; k < 16; ++k) back[start + k * (N / 16)] = held[k] / rt::Real<T>(N);
}

template <class T, int N = 64>
static void check_in_block() {
    const Matrix x = sample<T>(4096, 1);
    rt::Array<T> input = x.as<T>(), forward = input, back = input, expected;
    rt::launch_sync(transform_in_block<N, T>, 1, 256, forward.device_write(), back.device_write(), input.device());
    rt::fft(expected, input, 1, N, 4096 / N, false);
    CHECK(near<T>(Matrix(forward, 4096, 1), Matrix(expected, 4096, 1)) && near<T>(Matrix(back, 4096, 1), x));
    if constexpr (N < 4096) check_in_block<T, 2 * N>();
}

TEST(a_transform_in_a_block_matches_the_librarys) { check_in_block<Z>(), check_in_block<rt::Complex<float>>(); }

TEST(a_plane_is_transformed_as_its_rows_and_then_its_columns) {
    for (const int columns : {1, 6, 8}) {
        const rt::Array<Z> x = sample<Z>(5 * columns, 3).as<Z>();
        rt::Array<Z> together, apart;
        rt::fft2(together, x, 5, columns, 3, true);
        rt::fft(apart, x, 5, columns, 3, true);
        rt::fft(apart, apart, 1, 5, columns * 3, true);
        CHECK(near<Z>(Matrix(together, 5 * columns, 3), Matrix(apart, 5 * columns, 3)));
    }
}

TEST(transforms_match_the_definition_along_any_dimension) {
    const int shapes[][3] = {{1, 16, 1}, {1, 131, 3}, {5, 12, 1}, {3, 7, 4}, {5, 6, 3}, {2, 1, 2}, {0, 4, 2}};
    for (const auto& shape : shapes) {
        for (const bool inverse : {false, true}) {
            check_transform<Z>(shape[0], shape[1], shape[2], inverse);
            check_transform<rt::Complex<float>>(shape[0], shape[1], shape[2], inverse);
        }
    }
}
