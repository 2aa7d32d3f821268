// Each block folds a band of rows into a triangle of its own, by Householder reflections. The triangles, stacked, are a
// shorter matrix with the same factor, so that repeats until one is left.
#include "rt/tall_qr.h"

#include "rt/complex.h"
#include "rt/array.h"
#include "rt/parallel/trips.h"

namespace rt::dense {
namespace {

// The elements that a block holds in shared memory.
template <class T>
constexpr int tile_elements = 40 * 1024 / sizeof(T);

constexpr int most_blocks = 512;

template <class T>
__device__ Real<T> largest_part(T x) {
    return ::fmax(::fabs(real(x)), ::fabs(imag(x)));
}

// The reflection that folds a column into the diagonal element above it. Its vector is `head`, then the column times
// `scale`, which keeps the squares from overflowing or vanishing. Every warp works it out for itself.
template <class T>
struct Reflection {
    using R = Real<T>;

    R scale, weight = 0;
    T head, diagonal;

    __device__ Reflection(T top, const T* column, int rows) : head(top), diagonal(top) {
        R largest = largest_part(top), squares = 0;
        for (const int i : trips<Thread>(Warp(), rows)) largest = ::fmax(largest, largest_part(column[i]));
        Warp::reduce(largest, [](R a, R b) { return ::fmax(a, b); });
        constexpr R tiny = sizeof(R) == 8 ? 0x1p-1000 : 0x1p-120;
        scale = 1 / ::fmin(::fmax(largest, tiny), 1 / tiny);
        for (const int i : trips<Thread>(Warp(), rows)) squares += real(conj(column[i] * scale) * (column[i] * scale));
        Warp::reduce(squares, [](R a, R b) { return a + b; });
        if (squares == 0) return;
        top = top * scale;
        const R size = ::hypot(R(real(top)), R(imag(top))), span = ::sqrt(size * size + squares);
        const T turned = size == 0 ? T() + span : top / size * span;
        head = top + turned;
        diagonal = -turned / scale;
        weight = 1 / (span * (span + size));
    }

    // Reflects `other` and the element above it.
    __device__ void apply(const T* column, int rows, T& above, T* other) const {
        const T top = above;
        T sum = {};
        for (const int i : trips<Thread>(Warp(), rows)) sum = sum + conj(column[i] * scale) * other[i];
        Warp::reduce(sum, [](T a, T b) { return a + b; });
        const T amount = (sum + conj(head) * top) * weight;
        for (const int i : trips<Thread>(Warp(), rows)) other[i] = other[i] - column[i] * scale * amount;
        if (Warp::leader()) above = top - head * amount;
    }
};

template <class T>
__global__ void __launch_bounds__(block_threads)
    fold_bands(T* stack, const T* a, int m, int n, int tile_rows, int band) {
    __shared__ T tile[tile_elements<T>];
    const int stack_rows = gridDim.x * n, first = blockIdx.x * band, length = int(lesser(band, m - first));
    T* const r = stack + blockIdx.x * n;
    for (const int at : trips<Thread>(ThreadBlock(), n * n)) r[at % n + at / n * stack_rows] = T();
    for (int left = length; left > 0; left -= tile_rows) {
        const int rows = int(lesser(left, tile_rows)), start = first + (length - left);
        for (const int at : trips<Thread>(ThreadBlock(), rows * n)) tile[at] = a[start + at % rows + at / rows * m];
        __syncthreads();
        for (int j = 0; j < n; ++j) {
            const T* const column = tile + j * rows;
            const Reflection<T> reflection(r[j + j * stack_rows], column, rows);
            constexpr int warps = block_threads / Warp::size;
            for (int k = j + 1 + threadIdx.x / Warp::size; k < n && reflection.weight != 0; k += warps) {
                reflection.apply(column, rows, r[j + k * stack_rows], tile + k * rows);
            }
            __syncthreads();
            if (ThreadBlock::leader()) r[j + j * stack_rows] = reflection.diagonal;
        }
    }
}

template <class T>
void fold(int m, int n, const T* a, T* r) {
    const int tile_rows = int(lesser(tile_elements<T> / n, 1024));
    const int tiles = int(greater((m - 1) / most_blocks, 4 * n)) / tile_rows + 1;
    const int band = tiles * tile_rows, bands = (m - 1) / band + 1;
    if (bands == 1) return launch_sync(fold_bands<T>, 1, block_threads, r, a, m, n, tile_rows, band);
    Array<T> stack;
    stack.allocate(bands * n * n);
    launch_sync(fold_bands<T>, bands, block_threads, stack.device_write(), a, m, n, tile_rows, band);
    fold(bands * n, n, stack.device(), r);
}

}  // namespace

void tall_qr(Kind kind, int m, int n, const void* a, void* r) {
    with_kind(kind, [&](auto zero) {
        using T = decltype(zero);
        fold(m, n, static_cast<const T*>(a), static_cast<T*>(r));
    });
}

}  // namespace rt::dense
