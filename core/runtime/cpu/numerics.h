/* What the stand-in calls in place of cuBLAS, cuFFT and cuSOLVER. mat2cuda supplies it when it loads a library.
 *
 * `kind` is 0 double, 1 single, 2 complex double, 3 complex single. Matrices are packed, column-major and not empty;
 * k is min(m, n). Each function returns 0, or nonzero when it fails (for `chol`, the order of the failing minor). */
#pragma once

#include <stdint.h>

typedef struct m2c_numerics {
    /* c (m x n) = a (m x inner) * b (inner x n) */
    int32_t (*multiply)(int32_t kind, int32_t m, int32_t n, int32_t inner, const void* a, const void* b, void* c);
    /* In place along the middle dimension of [pre len post]; complex kinds only; the inverse is not scaled. */
    int32_t (*fft)(int32_t kind, int32_t pre, int32_t len, int32_t post, int32_t inverse, void* x);
    /* In place; rows[m] is the zero-based permutation, A(rows,:) = L*U. A singular matrix is no failure. */
    int32_t (*lu)(int32_t kind, int32_t m, int32_t n, void* a, int32_t* rows);
    /* In place: the upper factor, with zeros below. */
    int32_t (*chol)(int32_t kind, int32_t n, void* a);
    /* b (n x columns) = t \ b, in place. */
    int32_t (*trisolve)(int32_t kind, int32_t n, int32_t columns, int32_t upper, int32_t unit, const void* t, void* b);
    /* q is m x m and r is m x n; in economy size, m x k and k x n. */
    int32_t (*qr)(int32_t kind, int32_t m, int32_t n, int32_t economy, const void* a, void* q, void* r);
    /* u is m x m and v is n x n; in economy size, m x k and n x k. s is k real values. */
    int32_t (*svd)(int32_t kind, int32_t m, int32_t n, int32_t economy, const void* a, void* u, void* s, void* v);
    /* d is n real values, ascending. */
    int32_t (*eigh)(int32_t kind, int32_t n, const void* a, void* v, void* d);
    /* v and d are complex, whatever the kind of a. */
    int32_t (*eig)(int32_t kind, int32_t n, const void* a, void* v, void* d);
} m2c_numerics;
