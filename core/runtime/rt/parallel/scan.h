// Running totals along a dimension, and `find`. Lines that are too few to fill the GPU are cut into parts: each part's
// total is found first, then the running total before each part, and last the parts are scanned side by side.
#pragma once

#include "rt/array.h"
#include "rt/parallel/atomic.h"
#include "rt/parallel/host.h"
#include "rt/parallel/trips.h"

#ifdef RT_KERNELS

namespace rt {

// An array seen as [pre len post], scanned along its middle in `parts` parts of `span` elements.
struct Lines {
    // The elements that a thread has in flight, and a warp.
    static constexpr int per_thread = 8, per_warp = per_thread * Warp::size;

    int pre, len, post, span = len, parts = 1;

    // Parts are numbered as the elements of [pre parts post].
    RT_HD int jobs() const { return pre * parts * post; }
    RT_HD int part(int job) const { return job / pre % parts; }
    RT_HD int first(int job) const { return job % pre + pre * (part(job) * span + len * (job / pre / parts)); }
    RT_HD int length(int job) const { return int(lesser(span, len - part(job) * span)); }

    // Into about `wanted` parts in all, each a multiple of `unit` long.
    void cut(int wanted, int unit) {
        const int each = (wanted - 1) / (pre * post) + 1;
        span = int(lesser(((len - 1) / each / unit + int64_t(1)) * unit, len));
        parts = (len - 1) / span + 1;
    }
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

// With `totals`, both kernels leave each part's total there. Otherwise they scan each part, after the running total
// that `before` holds for the previous one.

// A thread takes a part. Neighbouring lines lie side by side, so a warp reads adjacent elements.
template <class Fold, class T, class Source, class Keep>
__global__ void __launch_bounds__(block_threads)
    scan_across(const Source* x, Lines lines, T identity, T* totals, const T* before, Keep keep) {
    for (const int job : trips<Thread>(lines.jobs())) {
        const int first = lines.first(job), length = lines.length(job);
        T total = before && lines.part(job) > 0 ? before[job - lines.pre] : identity;
        for (int done = 0; done < length; done += Lines::per_thread) {
            T items[Lines::per_thread];
            for (int k = 0; k < Lines::per_thread; ++k) {
                items[k] = k < length - done ? T(x[first + (done + k) * lines.pre]) : identity;
            }
            for (int k = 0; k < Lines::per_thread; ++k) {
                if (k >= length - done) break;
                total = Fold()(total, items[k]);
                if (!totals) keep(first + (done + k) * lines.pre, items[k], total);
            }
        }
        if (totals) totals[job] = total;
    }
}

// Scans the elements that a warp has put in `staged`, after `carry`, and returns the total.
template <class Fold, class T>
__device__ T scan_staged(T* staged, T carry) {
    const int lane = threadIdx.x % Warp::size;
    T* const own = staged + lane * (Lines::per_thread + 1);
    T items[Lines::per_thread] = {lane == 0 ? Fold()(carry, own[0]) : own[0]};
    for (int k = 1; k < Lines::per_thread; ++k) items[k] = Fold()(items[k - 1], own[k]);
    T total = items[Lines::per_thread - 1];
    for (int distance = 1; distance < Warp::size; distance *= 2) {
        const T earlier = from_lane(total, -distance);
        if (lane >= distance) total = Fold()(earlier, total);
    }
    const T earlier = from_lane(total, -1);
    for (int k = 0; k < Lines::per_thread; ++k) own[k] = lane == 0 ? items[k] : Fold()(earlier, items[k]);
    Warp::sync();
    return staged[Warp::size * (Lines::per_thread + 1) - 2];
}

// A warp takes a part of a contiguous line. Its lanes read and write adjacent elements, but each scans a run of them,
// so the elements pass through shared memory, with a gap after each run to keep the lanes in different banks.
template <class Fold, class T, class Source, class Keep>
__global__ void __launch_bounds__(block_threads)
    scan_along(const Source* x, Lines lines, T identity, T* totals, const T* before, Keep keep) {
    __shared__ T stages[block_threads / Warp::size][Lines::per_warp + Warp::size];
    T* const staged = stages[threadIdx.x / Warp::size];
    const int lane = threadIdx.x % Warp::size;
    for (const int job : trips<Warp>(lines.jobs())) {
        T total = before && lines.part(job) > 0 ? before[job - 1] : identity;
        const int length = lines.length(job), first = lines.first(job);
        for (int left = length; left > 0; left -= Lines::per_warp) {
            const int start = first + (length - left);
            T items[Lines::per_thread];
            for (int k = 0, at = lane; k < Lines::per_thread; ++k, at += Warp::size) {
                items[k] = at < left ? T(x[start + at]) : identity;
            }
            if (totals) {
                for (const T item : items) total = Fold()(total, item);
                continue;
            }
            for (int k = 0, at = lane; k < Lines::per_thread; ++k, at += Warp::size) {
                staged[at + at / Lines::per_thread] = items[k];
            }
            Warp::sync();
            total = scan_staged<Fold>(staged, total);
            for (int k = 0, at = lane; k < Lines::per_thread; ++k, at += Warp::size) {
                if (at < left) keep(start + at, items[k], staged[at + at / Lines::per_thread]);
            }
            Warp::sync();
        }
        if (totals) {
            Warp::reduce(total, Fold());
            if (lane == 0) totals[job] = total;
        }
    }
}

template <class Fold, class T, class Source, class Keep>
void scan_lines(const Source* x, Lines lines, T identity, Keep keep) {
    const bool along = lines.pre == 1;
    // Cutting costs another pass over the input, so lines that nearly fill the GPU stay whole.
    if (lines.pre * lines.post < (along ? 2048 : 65536) && lines.len > (along ? 4096 : 64)) {
        along ? lines.cut(4096, Lines::per_warp) : lines.cut(262144, 32);
    }
    const int grid = blocks(int64_t(lines.jobs()) * (along ? Warp::size : 1), 1);
    const auto run = [&](T* totals, const T* before) {
        along
            ? launch_sync(scan_along<Fold, T, Source, Keep>, grid, block_threads, x, lines, identity, totals, before,
                          keep)
            : launch(scan_across<Fold, T, Source, Keep>, grid, block_threads, x, lines, identity, totals, before, keep);
    };
    if (lines.parts == 1) return run(nullptr, nullptr);
    Array<T> totals, before;
    totals.allocate(lines.jobs());
    before.allocate(lines.jobs());
    run(totals.device_write(), nullptr);
    scan_lines<Fold>(totals.device(), {lines.pre, lines.parts, lines.post}, identity,
                     KeepTotals<T>{before.device_write()});
    run(nullptr, before.device());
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
    scan<Max>(y, x, {pre, len, post},
              std::is_integral_v<T> ? (std::is_signed_v<T> ? cast<T>(-inf<double>()) : T()) : cast<T>(nan<double>()));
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
