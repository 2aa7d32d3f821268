#include "rt/solver.h"

#include <cusolverDn.h>

#include "rt/blas.h"
#include "rt/complex.h"
#include "rt/gpu/not_finite.h"
#include "rt/launch.h"
#include "rt/transfer.h"

namespace rt::dense {
namespace {

// cuSOLVER's and cuBLAS's functions for one element type.
template <class T>
struct Routines;

#define RT_ROUTINES(T, Library, letter, orthogonal, hermitian) \
    template <> \
    struct Routines<T> { \
        using Element = Library; \
        static constexpr auto getrf_size = cusolverDn##letter##getrf_bufferSize; \
        static constexpr auto getrf = cusolverDn##letter##getrf; \
        static constexpr auto potrf_size = cusolverDn##letter##potrf_bufferSize; \
        static constexpr auto potrf = cusolverDn##letter##potrf; \
        static constexpr auto geqrf_size = cusolverDn##letter##geqrf_bufferSize; \
        static constexpr auto geqrf = cusolverDn##letter##geqrf; \
        static constexpr auto form_q_size = cusolverDn##letter##orthogonal##_bufferSize; \
        static constexpr auto form_q = cusolverDn##letter##orthogonal; \
        static constexpr auto gesvd_size = cusolverDn##letter##gesvd_bufferSize; \
        static constexpr auto gesvd = cusolverDn##letter##gesvd; \
        static constexpr auto eigh_size = cusolverDn##letter##hermitian##_bufferSize; \
        static constexpr auto eigh = cusolverDn##letter##hermitian; \
        static constexpr auto trsm = cublas##letter##trsm_v2; \
    };

RT_ROUTINES(double, double, D, orgqr, syevd)
RT_ROUTINES(float, float, S, orgqr, syevd)
RT_ROUTINES(Complex<double>, cuDoubleComplex, Z, ungqr, heevd)
RT_ROUTINES(Complex<float>, cuComplex, C, ungqr, heevd)

template <class T>
typename Routines<T>::Element* as(const void* data) {
    return static_cast<typename Routines<T>::Element*>(const_cast<void*>(data));
}

void check(cusolverStatus_t status) {
    if (status != CUSOLVER_STATUS_SUCCESS) {
        fail_in("cuSOLVER", "mat2cuda:cusolver", status, status == CUSOLVER_STATUS_ALLOC_FAILED);
    }
}

// The size of a workspace is an int, which is too narrow from about 32,768 rows and columns.
void check_room(cusolverStatus_t status, const int& size) {
    if (status == CUSOLVER_STATUS_INVALID_VALUE || size < 0) {
        fail(M2C_DEVICE_ERROR, "mat2cuda:tooLarge", "The matrix is too large for cuSOLVER's workspace.");
    }
    check(status);
}

cusolverDnHandle_t handle = nullptr;

cusolverDnHandle_t solver() {
    if (!handle) {
        check(cusolverDnCreate(&handle));
        at_release([] {
            cusolverDnDestroy(handle);
            handle = nullptr;
        });
    }
    check(cusolverDnSetStream(handle, stream()));
    note_work();
    return handle;
}

// Pooled device memory for the length of one routine.
template <class T>
struct Temporary {
    Array<T> array;
    T* data;

    explicit Temporary(int64_t count) {
        array.allocate(count);
        data = array.device_write();
    }
};

struct Info : Temporary<int> {
    Info() : Temporary(1) {}

    void require_convergence(const char* routine) const {
        if (array.get(0) != 0) {
            fail(M2C_ERROR, "mat2cuda:noConvergence", "%s did not converge.", routine);
        }
    }
};

constexpr int threads = 256;

int blocks_for(int64_t count) { return int((count + threads - 1) / threads); }

// Fills a matrix from the top left of `from`: its upper triangle, or all of it, with zeros elsewhere.
template <class T>
__global__ void take(T* to, int rows, int columns, const T* from, int from_rows, int from_columns, bool upper) {
    const int64_t at = int64_t(blockIdx.x) * threads + threadIdx.x;
    const int64_t i = at % rows, j = at / rows;
    if (j < columns) to[at] = j < from_columns && (!upper || i <= j) ? from[i + j * from_rows] : T();
}

template <class T>
__global__ void adjoint(T* to, int rows, int columns, const T* from) {
    const int64_t at = int64_t(blockIdx.x) * threads + threadIdx.x;
    const int64_t i = at % rows, j = at / rows;
    if (j < columns) to[at] = conj(from[j + i * columns]);
}

// A real matrix's conjugate eigenvectors come as two columns: the real part, then the first one's imaginary part.
template <class T>
__global__ void unpack_pairs(Complex<T>* vectors, int n, const T* packed, const Complex<T>* values) {
    const int64_t at = int64_t(blockIdx.x) * threads + threadIdx.x;
    const int64_t j = at / n;
    if (j >= n) return;
    if (values[j].im > 0 && j + 1 < n) {
        vectors[at] = {packed[at], packed[at + n]};
    } else if (values[j].im < 0 && j > 0) {
        vectors[at] = {packed[at - n], -packed[at]};
    } else {
        vectors[at] = {packed[at], 0};
    }
}

template <class T>
void take_part(void* to, int rows, int columns, const void* from, int from_rows, int from_columns, bool upper) {
    launch(take<T>, blocks_for(int64_t(rows) * columns), threads, static_cast<T*>(to), rows, columns,
           static_cast<const T*>(from), from_rows, from_columns, upper);
}

template <class T>
void take_adjoint(void* to, int rows, int columns, const void* from) {
    launch(adjoint<T>, blocks_for(int64_t(rows) * columns), threads, static_cast<T*>(to), rows, columns,
           static_cast<const T*>(from));
}

template <class T>
void lu_of(int m, int n, void* a, double* rows) {
    const int k = m < n ? m : n;
    const Temporary<int> pivots(k);
    if (all_finite<T>(a, m * n)) {
        int size = 0;
        check_room(Routines<T>::getrf_size(solver(), m, n, as<T>(a), m, &size), size);
        const Temporary<T> work(size);
        const Info info;
        check(Routines<T>::getrf(solver(), m, n, as<T>(a), m, as<T>(work.data), pivots.data, info.data));
    } else {
        plain_lu(m, n, static_cast<T*>(a), pivots.data);
    }
    const int* const swaps = pivots.array.host();
    for (int i = 0; i < k; ++i) {
        if (swaps[i] < 1 || swaps[i] > m) continue;  // a column that overflowed into NaN has no largest element
        const double row = rows[i];
        rows[i] = rows[swaps[i] - 1];
        rows[swaps[i] - 1] = row;
    }
}

template <class T>
int chol_of(int n, void* a) {
    int size = 0;
    check_room(Routines<T>::potrf_size(solver(), CUBLAS_FILL_MODE_UPPER, n, as<T>(a), n, &size), size);
    const Temporary<T> work(size);
    const Info info;
    check(Routines<T>::potrf(solver(), CUBLAS_FILL_MODE_UPPER, n, as<T>(a), n, as<T>(work.data), size, info.data));
    launch_sync(find_bad_pivot<T>, 1, block_threads, info.data, static_cast<const T*>(a), n);
    take_part<T>(a, n, n, a, n, n, true);
    return info.array.get(0);
}

template <class T>
void qr_of(int m, int n, bool economy, void* a, void* q, void* r) {
    const int k = m < n ? m : n, inner = economy ? k : m;
    if (!all_finite<T>(a, m * n)) return fill_with_nan<T>(q, m * inner), fill_with_nan<T>(r, inner * n);
    const Temporary<T> tau(k);
    const Info info;
    int factor_size = 0, form_size = 0;
    check_room(Routines<T>::geqrf_size(solver(), m, n, as<T>(a), m, &factor_size), factor_size);
    if (q) {
        check_room(Routines<T>::form_q_size(solver(), m, inner, k, as<T>(q), m, as<T>(tau.data), &form_size),
                   form_size);
    }
    const int size = factor_size > form_size ? factor_size : form_size;
    const Temporary<T> work(size);
    check(Routines<T>::geqrf(solver(), m, n, as<T>(a), m, as<T>(tau.data), as<T>(work.data), size, info.data));
    take_part<T>(r, inner, n, a, m, n, true);
    if (!q) return;
    take_part<T>(q, m, inner, a, m, k, false);
    check(Routines<T>::form_q(solver(), m, inner, k, as<T>(q), m, as<T>(tau.data), as<T>(work.data), size, info.data));
}

template <class T>
void svd_of(int m, int n, bool economy, void* a, void* u, void* s, void* v) {
    if (m < n) {
        // cuSOLVER takes only tall matrices, and A' = V*S*U'.
        const Temporary<T> tall(int64_t(m) * n);
        take_adjoint<T>(tall.data, n, m, a);
        return svd_of<T>(n, m, economy, tall.data, v, s, u);
    }
    if (!all_finite<T>(a, m * n)) {
        if (u) fill_with_nan<T>(u, m * (economy ? n : m));
        return fill_with_nan<Real<T>>(s, n), fill_with_nan<T>(v, n * n);
    }
    int size = 0;
    check_room(Routines<T>::gesvd_size(solver(), m, n, &size), size);
    const Temporary<T> work(size), v_adjoint(int64_t(n) * n);
    const Temporary<Real<T>> unconverged(5 * int64_t(n));
    const Info info;
    const signed char job = !u ? 'N' : economy ? 'S' : 'A';
    check(Routines<T>::gesvd(solver(), job, job, m, n, as<T>(a), m, static_cast<Real<T>*>(s), as<T>(u), m,
                             as<T>(v_adjoint.data), n, as<T>(work.data), size, unconverged.data, info.data));
    if (v) take_adjoint<T>(v, n, n, v_adjoint.data);
    info.require_convergence("svd");
}

template <class T>
void eigh_of(int n, const void* a, void* v, void* d) {
    if (!all_finite<T>(a, n * n)) return fill_with_nan<T>(v, n * n), fill_with_nan<Real<T>>(d, n);
    copy_on_device(v, a, sizeof(T) * n * n);
    Real<T>* const values = static_cast<Real<T>*>(d);
    const auto job = CUSOLVER_EIG_MODE_VECTOR;
    const auto half = CUBLAS_FILL_MODE_LOWER;
    int size = 0;
    check_room(Routines<T>::eigh_size(solver(), job, half, n, as<T>(v), n, values, &size), size);
    const Temporary<T> work(size);
    const Info info;
    check(Routines<T>::eigh(solver(), job, half, n, as<T>(v), n, values, as<T>(work.data), size, info.data));
    info.require_convergence("eig");
}

#if CUSOLVER_VERSION >= 11701
template <class T>
constexpr cudaDataType data_type = sizeof(Real<T>) == 8 ? (is_complex<T> ? CUDA_C_64F : CUDA_R_64F)
                                                        : (is_complex<T> ? CUDA_C_32F : CUDA_R_32F);

struct Parameters {
    cusolverDnParams_t value = nullptr;

    Parameters() { check(cusolverDnCreateParams(&value)); }
    ~Parameters() { cusolverDnDestroyParams(value); }
};

template <class T>
void eig_of(int n, void* a, void* v, void* d) {
    using Value = Complex<Real<T>>;
    if (!all_finite<T>(a, n * n)) return fill_with_nan<Value>(v, n * n), fill_with_nan<Value>(d, n);
    const Temporary<T> packed(is_complex<T> ? 0 : int64_t(n) * n);
    void* const vectors = is_complex<T> ? v : packed.data;
    const Parameters parameters;
    const auto geev = [&](auto routine, auto... rest) {
        const cudaDataType type = data_type<T>;
        check(routine(solver(), parameters.value, CUSOLVER_EIG_MODE_NOVECTOR, CUSOLVER_EIG_MODE_VECTOR, n, type, a, n,
                      data_type<Value>, d, type, nullptr, n, type, vectors, n, type, rest...));
    };
    size_t device_bytes = 0, host_bytes = 0;
    geev(cusolverDnXgeev_bufferSize, &device_bytes, &host_bytes);
    const Temporary<double> work(device_bytes / sizeof(double) + 1);
    Array<double> host_work;
    host_work.allocate(host_bytes / sizeof(double) + 1);
    const Info info;
    geev(cusolverDnXgeev, work.data, device_bytes, host_work.host_write(), host_bytes, info.data);
    info.require_convergence("eig");
    if constexpr (!is_complex<T>) {
        launch(unpack_pairs<T>, blocks_for(int64_t(n) * n), threads, static_cast<Value*>(v), n, packed.data,
               static_cast<const Value*>(d));
    }
}
#else
template <class T>
void eig_of(int, void*, void*, void*) {
    fail(M2C_DEVICE_ERROR, "mat2cuda:cusolver",
         "eig of a matrix that is not Hermitian needs CUDA 12.6.2 or later. Update the toolkit, or switch cuSOLVER "
         "off.");
}
#endif

}  // namespace

void lu(Kind kind, int m, int n, void* a, double* host_rows) {
    with_kind(kind, [&](auto zero) { lu_of<decltype(zero)>(m, n, a, host_rows); });
}

int chol(Kind kind, int n, void* a) {
    return with_kind(kind, [&](auto zero) { return chol_of<decltype(zero)>(n, a); });
}

void trisolve(Kind kind, int n, int columns, bool upper, bool unit, const void* t, void* b) {
    with_kind(kind, [&](auto zero) {
        using T = decltype(zero);
        const T one = cast<T>(1);
        rt::check(Routines<T>::trsm(blas(), CUBLAS_SIDE_LEFT, upper ? CUBLAS_FILL_MODE_UPPER : CUBLAS_FILL_MODE_LOWER,
                                    CUBLAS_OP_N, unit ? CUBLAS_DIAG_UNIT : CUBLAS_DIAG_NON_UNIT, n, columns,
                                    as<T>(&one), as<T>(t), n, as<T>(b), n));
    });
}

void qr(Kind kind, int m, int n, bool economy, void* a, void* q, void* r) {
    with_kind(kind, [&](auto zero) { qr_of<decltype(zero)>(m, n, economy, a, q, r); });
}

void svd(Kind kind, int m, int n, bool economy, void* a, void* u, void* s, void* v) {
    with_kind(kind, [&](auto zero) { svd_of<decltype(zero)>(m, n, economy, a, u, s, v); });
}

void eigh(Kind kind, int n, const void* a, void* v, void* d) {
    with_kind(kind, [&](auto zero) { eigh_of<decltype(zero)>(n, a, v, d); });
}

void eig(Kind kind, int n, void* a, void* v, void* d) {
    with_kind(kind, [&](auto zero) { eig_of<decltype(zero)>(n, a, v, d); });
}

}  // namespace rt::dense
