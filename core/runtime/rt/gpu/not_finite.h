// Matrices with NaN or Inf, on which cuSOLVER fails or, worse, gives finite factors.
#pragma once

#include "rt/array.h"
#include "rt/complex.h"
#include "rt/parallel/grid.h"
#include "rt/parallel/trips.h"

namespace rt::dense {

template <class T>
__global__ void mark_not_finite(int* found, const T* a, int count) {
    for (const int at : trips<Thread>(count)) {
        if (!isfinite(a[at])) atomicMax(found, 1);
    }
}

template <class T>
bool all_finite(const void* a, int count) {
    Array<int> found;
    found.allocate(1);
    check(cudaMemsetAsync(found.device_write(), 0, sizeof(int), stream()));
    launch(mark_not_finite<T>, blocks(count, 8), block_threads, found.device_write(), static_cast<const T*>(a), count);
    return found.get(0) == 0;
}

template <class T>
__global__ void store_nan(T* a, int count) {
    for (const int at : trips<Thread>(count)) a[at] = cast<T>(nan<double>());
}

// `a` may be null.
template <class T>
void fill_with_nan(void* a, int count) {
    if (a) launch(store_nan<T>, blocks(count, 1), block_threads, static_cast<T*>(a), count);
}

// potrf goes on past such a pivot. One block lowers its `info` to the first, counted from 1.
template <class T>
__global__ void find_bad_pivot(int* info, const T* r, int n) {
    int first = *info > 0 ? *info : n + 1;
    for (const int k : trips<Thread>(ThreadBlock(), n)) {
        if (!isfinite(r[k + k * n])) first = lesser(first, k + 1);
    }
    ThreadBlock::reduce(first, [](int a, int b) { return lesser(a, b); });
    if (ThreadBlock::leader() && first <= n) *info = first;
}

// One block brings the pivot of column k to the diagonal, and divides the elements under it.
template <class T>
__global__ void take_pivot(T* a, int m, int n, int k, int* pivots) {
    T* const column = a + k * m;
    if (ThreadBlock::leader()) {
        const auto weight = [&](int i) { return ::fabs(real(column[i])) + ::fabs(imag(column[i])); };
        int best = k;
        for (int i = k + 1; i < m; ++i) best = weight(i) > weight(best) ? i : best;
        pivots[k] = best + 1;
    }
    __syncthreads();
    for (const int j : trips<Thread>(ThreadBlock(), n)) exchange(a[k + j * m], a[pivots[k] - 1 + j * m]);
    __syncthreads();
    if (column[k] == 0) return;
    for (const int i : trips<Thread>(ThreadBlock(), m - k - 1)) column[k + 1 + i] = column[k + 1 + i] / column[k];
}

template <class T>
__global__ void eliminate(T* a, int m, int n, int k) {
    const int rows = m - k - 1;
    for (const int at : trips<Thread>(rows * (n - k - 1))) {
        const int i = k + 1 + at % rows, j = k + 1 + at / rows;
        a[i + j * m] = a[i + j * m] - a[i + k * m] * a[k + j * m];
    }
}

// As getrf, but NaN and Inf go wherever the arithmetic takes them.
template <class T>
void plain_lu(int m, int n, T* a, int* pivots) {
    for (int k = 0; k < m && k < n; ++k) {
        launch_sync(take_pivot<T>, 1, block_threads, a, m, n, k, pivots);
        launch(eliminate<T>, blocks((m - k - 1) * (n - k - 1), 1), block_threads, a, m, n, k);
    }
}

}  // namespace rt::dense
