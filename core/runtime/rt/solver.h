// Factorisations and triangular solves, by cuSOLVER. Matrices are column-major, and k is min(m, n).
// An output may be the same variable as an input, which is why inputs are taken by value.
#pragma once

#include "rt/array.h"
#include "rt/scalar/convert.h"
#include "rt/tall_qr.h"

namespace rt {

// The library's side. Matrices are in device memory and not empty; those that are not const may be overwritten.
namespace dense {

void lu(Kind kind, int m, int n, void* a, double* host_rows);
int chol(Kind kind, int n, void* a);
void trisolve(Kind kind, int n, int columns, bool upper, bool unit, const void* t, void* b);
void qr(Kind kind, int m, int n, bool economy, void* a, void* q, void* r);            // `q` may be null
void svd(Kind kind, int m, int n, bool economy, void* a, void* u, void* s, void* v);  // or neither u nor v
void eigh(Kind kind, int n, const void* a, void* v, void* d);
void eig(Kind kind, int n, void* a, void* v, void* d);

template <class T>
void set_identity(Array<T>& matrix, int n) {
    matrix.allocate(0);
    matrix.resize(int64_t(n) * n);
    for (int i = 0; i < n; ++i) matrix.set(i * n + i, cast<T>(1));
}

}  // namespace dense

// A(p,:) = L*U, with both factors packed into LU. p is one-based.
template <class T>
void lu(Array<T>& LU, Array<double>& p, Array<T> A, int m, int n) {
    p.allocate(m);
    double* const rows = p.host_write();
    for (int i = 0; i < m; ++i) rows[i] = i + 1;
    if (m > 0 && n > 0) dense::lu(kind_of<T>, m, n, A.device_write(), rows);
    LU.swap(A);
}

// A = R'*R, from A's upper triangle. `info` is 0, or the order of the first minor that is not positive definite.
template <class T>
void chol(Array<T>& R, double& info, Array<T> A, int n) {
    info = n > 0 ? dense::chol(kind_of<T>, n, A.device_write()) : 0;
    R.swap(A);
}

// X = triangle \ B.
template <class T>
void trisolve(Array<T>& X, const Array<T>& triangle, Array<T> B, int n, int columns, bool upper, bool unit) {
    if (n > 0 && columns > 0) dense::trisolve(kind_of<T>, n, columns, upper, unit, triangle.device(), B.device_write());
    X.swap(B);
}

// Q is m x m and R is m x n; in economy size, m x k and k x n.
template <class T>
void qr(Array<T>& Q, Array<T>& R, Array<T> A, int m, int n, bool economy) {
    const int inner = economy && n < m ? n : m;
    R.allocate(int64_t(inner) * n);
    if (m == 0 || n == 0) return dense::set_identity(Q, inner);
    Q.allocate(int64_t(m) * inner);
    dense::qr(kind_of<T>, m, n, economy, A.device_write(), Q.device_write(), R.device_write());
}

// R alone.
template <class T>
void qr(std::nullptr_t, Array<T>& R, Array<T> A, int m, int n, bool economy) {
    R.allocate(int64_t(economy && n < m ? n : m) * n);
    if (economy && dense::is_tall(m, n)) {
        dense::tall_qr(kind_of<T>, m, n, A.device(), R.device_write());
    } else if (m > 0 && n > 0) {
        dense::qr(kind_of<T>, m, n, economy, A.device_write(), nullptr, R.device_write());
    }
}

// A = U*diag(s)*V'. U is m x m and V is n x n; in economy size, m x k and n x k.
template <class T>
void svd(Array<T>& U, Array<Real<T>>& s, Array<T>& V, Array<T> A, int m, int n, bool economy) {
    const int k = m < n ? m : n;
    s.allocate(k);
    if (k == 0) {
        dense::set_identity(U, economy ? 0 : m);
        return dense::set_identity(V, economy ? 0 : n);
    }
    U.allocate(int64_t(m) * (economy ? k : m));
    V.allocate(int64_t(n) * (economy ? k : n));
    dense::svd(kind_of<T>, m, n, economy, A.device_write(), U.device_write(), s.device_write(), V.device_write());
}

// Without U; `V` may be `nullptr` too. A tall matrix has the same s and V as its triangular factor.
template <class T, class Right>
void svd(std::nullptr_t, Array<Real<T>>& s, Right&& V, Array<T> A, int m, int n, bool economy) {
    if (m > n) {
        qr(nullptr, A, A, m, n, true);
        m = n;
    }
    if constexpr (std::is_null_pointer_v<Right>) {
        s.allocate(m);
        if (m > 0) dense::svd(kind_of<T>, m, n, true, A.device_write(), nullptr, s.device_write(), nullptr);
    } else {
        Array<T> U;
        svd(U, s, V, A, m, n, economy);
    }
}

// For a Hermitian A: A*V = V*diag(d), with d ascending.
template <class T>
void eigh(Array<T>& V, Array<Real<T>>& d, Array<T> A, int n) {
    V.allocate(int64_t(n) * n);
    d.allocate(n);
    if (n > 0) dense::eigh(kind_of<T>, n, A.device(), V.device_write(), d.device_write());
}

// For any square A: A*V = V*diag(d), with columns of length 1.
template <class T>
void eig(Array<Complex<Real<T>>>& V, Array<Complex<Real<T>>>& d, Array<T> A, int n) {
    V.allocate(int64_t(n) * n);
    d.allocate(n);
    if (n > 0) dense::eig(kind_of<T>, n, A.device_write(), V.device_write(), d.device_write());
}

}  // namespace rt
