#include "rt/blas.h"

#include <vector>

#include "numerics_table.h"
#include "rt/complex.h"

namespace rt {

void prepare_blas() {}
cublasHandle_t blas(cudaStream_t) { return nullptr; }

void enqueue(LibraryCall call, std::initializer_list<Argument> arguments) {
    std::vector<void*> addresses;
    for (const Argument& argument : arguments) addresses.push_back(const_cast<void*>(argument.data));
    call(stream(), addresses.data());
}

namespace cpu {
namespace {

// The factor as a packed rows x columns matrix, in `spare` unless it already is one.
template <class T>
const T* packed(Factor factor, int rows, int columns, std::vector<T>& spare) {
    const T* const data = static_cast<const T*>(factor.data);
    if (factor.operation == CUBLAS_OP_N && factor.leading == rows) return data;
    spare.reserve(size_t(rows) * columns);
    for (size_t j = 0; j < size_t(columns); ++j) {
        for (size_t i = 0; i < size_t(rows); ++i) {
            const T value = data[factor.operation == CUBLAS_OP_N ? i + j * factor.leading : j + i * factor.leading];
            spare.push_back(factor.operation == CUBLAS_OP_C ? conj(value) : value);
        }
    }
    return spare.data();
}

template <class T>
void multiply(int m, int n, int k, const void* alpha, Factor a, Factor b, const void* beta, void* c, int ldc) {
    std::vector<T> left, right, product(size_t(m) * n);
    if (k > 0) {
        const T *x = packed(a, m, k, left), *y = packed(b, k, n, right);
        require_success(numerics().multiply(int(kind_of<T>), m, n, k, x, y, product.data()), "The matrix product");
    }
    const T scale = *static_cast<const T*>(alpha), kept = *static_cast<const T*>(beta);
    for (size_t j = 0; j < size_t(n); ++j) {
        for (size_t i = 0; i < size_t(m); ++i) {
            T& element = static_cast<T*>(c)[i + j * ldc];
            const T term = scale == Real<T>(1) ? product[i + j * m] : scale * product[i + j * m];
            element = kept == Real<T>(0) ? term : term + kept * element;
        }
    }
}

bool fits(Factor factor, int rows, int columns) {
    return factor.leading >= 1 && factor.leading >= (factor.operation == CUBLAS_OP_N ? rows : columns);
}

}  // namespace

cublasStatus_t gemm(Kind kind, int m, int n, int k, const void* alpha, Factor a, Factor b, const void* beta, void* c,
                    int ldc) {
    if (m < 0 || n < 0 || k < 0 || !fits(a, m, k) || !fits(b, k, n) || ldc < m) return CUBLAS_STATUS_INVALID_VALUE;
    if (m == 0 || n == 0) return CUBLAS_STATUS_SUCCESS;
    for (const void* pointer : {a.data, b.data, static_cast<const void*>(c)}) check_pointer(pointer);
    with_kind(kind, [&](auto zero) { multiply<decltype(zero)>(m, n, k, alpha, a, b, beta, c, ldc); });
    return CUBLAS_STATUS_SUCCESS;
}

}  // namespace cpu
}  // namespace rt
