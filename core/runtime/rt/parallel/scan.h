// Running totals along a dimension, and `find`. Each line is cut into tiles; a tile's total is found first, then
// the running total before each tile, and last the tiles are scanned side by side.
#pragma once

#include "rt/parallel/atomic.h"
#include "rt/parallel/host.h"
#include "rt/parallel/team.h"

#ifdef RT_KERNELS

namespace rt {

// An array seen as [pre len post], scanned along its middle.
struct Lines {
    static constexpr int per_thread = 8, tile = per_thread * block_threads;
    int pre, len, post;

    RT_HD int tiles() const { return (len - 1) / tile + 1; }
    RT_HD int offset(int line, int k) const { return line % pre + pre * (k + len * (line / pre)); }
};

// Writes the running total at each element.
template <class T>
struct KeepTotals {
    T* totals;
    __device__ void operator()(int offset, T, T total) const { totals[offset] = total; }
};

// Writes the position of each element that counted.
struct KeepPositions {
    double* positions;
    __device__ void operator()(int offset, int counted, int total) const {
        if (counted) positions[total - 1] = offset + 1;
    }
};

// With `totals`, leaves each tile's total there. Otherwise scans each tile, starting from `before` if there is one.
template <class Fold, class T, class Source, class Keep>
__global__ void __launch_bounds__(block_threads) scan_tiles(const Source* x, Lines lines, T identity, T* totals, const T* before, Keep keep) {
    __shared__ T running[2][block_threads];
    const int tiles = lines.tiles(), lane = threadIdx.x;
    for (const int job : trips<ThreadBlock>(lines.pre * lines.post * tiles)) {
        const int line = job / tiles, tile = job % tiles;
        const int64_t first = int64_t(tile) * Lines::tile + lane * Lines::per_thread;
        T items[Lines::per_thread], total = identity;
        for (int k = 0; k < Lines::per_thread; ++k) {
            items[k] = first + k < lines.len ? T(x[lines.offset(line, int(first) + k)]) : identity;
            total = Fold()(total, items[k]);
        }
        int side = 0;
        running[side][lane] = total;
        __syncthreads();
        for (int distance = 1; distance < block_threads; distance *= 2) {
            if (lane >= distance) total = Fold()(running[side][lane - distance], total);
            running[side ^= 1][lane] = total;
            __syncthreads();
        }
        if (totals) {
            if (lane == block_threads - 1) totals[job] = total;
        } else {
            total = Fold()(tile > 0 ? before[job - 1] : identity, lane > 0 ? running[side][lane - 1] : identity);
            for (int k = 0; k < Lines::per_thread && first + k < lines.len; ++k) {
                keep(lines.offset(line, int(first) + k), items[k], total = Fold()(total, items[k]));
            }
        }
        __syncthreads();
    }
}

template <class Fold, class T, class Source, class Keep>
void scan_lines(const Source* x, Lines lines, T identity, Keep keep) {
    const int count = lines.pre * lines.post, tiles = lines.tiles(), grid = blocks(int64_t(count) * tiles * block_threads, 1);
    const auto kernel = scan_tiles<Fold, T, Source, Keep>;
    Array<T> totals, before;
    if (tiles > 1) {
        totals.allocate(count * tiles);
        before.allocate(count * tiles);
        launch_sync(kernel, grid, block_threads, x, lines, identity, totals.device_write(), nullptr, keep);
        scan_lines<Fold>(totals.device(), {1, tiles, count}, identity, KeepTotals<T>{before.device_write()});
    }
    launch_sync(kernel, grid, block_threads, x, lines, identity, nullptr, tiles > 1 ? before.device() : nullptr, keep);
}

template <class Fold, class T>
void scan(Array<T>& y, const Array<T>& x, Lines lines, T identity) {
    y.allocate(x.size());
    if (x.size() > 0) scan_lines<Fold>(x.device(), lines, identity, KeepTotals<T>{y.device_write()});
}

template <class T>
void scan_plus(Array<T>& y, const Array<T>& x, int pre, int len, int post) {
    scan<Plus>(y, x, {pre, len, post}, cast<T>(0.0));
}

template <class T>
void scan_times(Array<T>& y, const Array<T>& x, int pre, int len, int post) {
    scan<Times>(y, x, {pre, len, post}, cast<T>(1.0));
}

template <class T>
void scan_max(Array<T>& y, const Array<T>& x, int pre, int len, int post) {
    scan<Max>(y, x, {pre, len, post}, std::is_integral_v<T> ? (std::is_signed_v<T> ? cast<T>(-inf<double>()) : T()) : cast<T>(nan<double>()));
}

template <class T>
void scan_min(Array<T>& y, const Array<T>& x, int pre, int len, int post) {
    scan<Min>(y, x, {pre, len, post}, cast<T>(std::is_integral_v<T> ? inf<double>() : nan<double>()));
}

// The one-based positions of the `count` elements that are true.
template <class Logical>
void find(Array<double>& positions, const Array<Logical>& mask, int length, int count) {
    positions.allocate(count);
    if (count > 0) scan_lines<Plus>(mask.device(), {1, length, 1}, 0, KeepPositions{positions.device_write()});
}

}  // namespace rt

#endif
