// Running totals along a dimension, and `find`. Lines that are too few to fill the GPU are cut into parts: each part's
// total is found first, then those are added up in groups, and last the parts are scanned side by side.
//
// Every level of this works alike: a piece is scanned from nothing, and the last total of the pieces before it is then
// added to each of its totals. So however they round, a total never falls on a positive term, nor moves on a zero.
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
    // Parts form groups of `fan`, which form groups in turn.
    static constexpr int fan = 64, tiers = 3;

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

// One thread scans `length` elements that lie `step` apart, and returns their total.
template <class Fold, class T, class Source, class Keep>
__device__ T scan_strided(const Source* x, int first, int step, int length, T identity, Keep keep) {
    T total = identity;
    for (int done = 0; done < length; done += Lines::per_thread) {
        T items[Lines::per_thread];
        for (int k = 0; k < Lines::per_thread; ++k) {
            items[k] = k < length - done ? T(x[first + (done + k) * step]) : identity;
        }
        for (int k = 0; k < Lines::per_thread; ++k) {
            if (k >= length - done) break;
            total = Fold()(total, items[k]);
            keep(first + (done + k) * step, items[k], total);
        }
    }
    return total;
}

// Scans, in place and within each group, the totals of pieces of `size` parts. A piece's total is at its last part.
template <class Fold, class T>
__global__ void __launch_bounds__(block_threads) scan_groups(T* totals, Lines lines, int size, int groups, T identity) {
    for (const int job : trips<Thread>(lines.pre * groups * lines.post)) {
        const int piece = job / lines.pre % groups * Lines::fan, slab = job / lines.pre / groups;
        const int first = job % lines.pre + lines.pre * ((piece + 1) * size - 1 + lines.parts * slab);
        const int length = int(lesser(Lines::fan, lines.parts / size - piece));
        scan_strided<Fold>(totals, first, lines.pre * size, length, identity, KeepTotals<T>{totals});
    }
}

// What comes before a part in its group, before that group in its own, and so on.
template <class Fold, class T>
struct Before {
    int part;
    T totals[Lines::tiers] = {};

    __device__ Before(const T* grouped, Lines lines, int job) : part(grouped ? lines.part(job) : 0) {
        for (int tier = 0, size = 1; tier < Lines::tiers; ++tier, size *= Lines::fan) {
            if (part / size % Lines::fan) totals[tier] = grouped[job - (part % size + 1) * lines.pre];
        }
    }

    __device__ T added_to(T total) const {
        for (int tier = 0, size = 1; tier < Lines::tiers; ++tier, size *= Lines::fan) {
            if (part / size % Lines::fan) total = Fold()(totals[tier], total);
        }
        return total;
    }
};

// With `totals`, both kernels leave each part's total there. Otherwise they scan each part, after what `grouped` holds.

// A thread takes a part. Neighbouring lines lie side by side, so a warp reads adjacent elements.
template <class Fold, class T, class Source, class Keep>
__global__ void __launch_bounds__(block_threads)
    scan_across(const Source* x, Lines lines, T identity, T* totals, const T* grouped, Keep keep) {
    for (const int job : trips<Thread>(lines.jobs())) {
        const Before<Fold, T> before(grouped, lines, job);
        const auto finish = [&](int offset, T item, T total) {
            if (!totals) keep(offset, item, before.added_to(total));
        };
        const T total = scan_strided<Fold>(x, lines.first(job), lines.pre, lines.length(job), identity, finish);
        if (totals) totals[job] = total;
    }
}

// Scans the elements that a warp has put in `staged`, after `carry`, and returns the total. Runs join in pairs.
template <class Fold, class T>
__device__ T scan_staged(T* staged, T carry) {
    const int lane = threadIdx.x % Warp::size;
    T* const own = staged + lane * (Lines::per_thread + 1);
    T items[Lines::per_thread] = {own[0]};
    for (int k = 1; k < Lines::per_thread; ++k) items[k] = Fold()(items[k - 1], own[k]);
    for (int half = 1; half < Warp::size; half *= 2) {
        const T earlier = of_lane(items[Lines::per_thread - 1], (lane & -2 * half) + half - 1);
        if (lane & half) {
            for (T& item : items) item = Fold()(earlier, item);
        }
    }
    for (int k = 0; k < Lines::per_thread; ++k) own[k] = Fold()(carry, items[k]);
    Warp::sync();
    return staged[Warp::size * (Lines::per_thread + 1) - 2];
}

// A warp takes a part of a contiguous line. Its lanes read and write adjacent elements, but each scans a run of them,
// so the elements pass through shared memory, with a gap after each run to keep the lanes in different banks.
template <class Fold, class T, class Source, class Keep>
__global__ void __launch_bounds__(block_threads)
    scan_along(const Source* x, Lines lines, T identity, T* totals, const T* grouped, Keep keep) {
    __shared__ T stages[block_threads / Warp::size][Lines::per_warp + Warp::size];
    T* const staged = stages[threadIdx.x / Warp::size];
    const int lane = threadIdx.x % Warp::size;
    const bool any_order = totals && std::is_integral_v<T>;
    for (const int job : trips<Warp>(lines.jobs())) {
        const Before<Fold, T> before(grouped, lines, job);
        T total = identity;
        const int length = lines.length(job), first = lines.first(job);
        for (int left = length; left > 0; left -= Lines::per_warp) {
            const int start = first + (length - left);
            T items[Lines::per_thread];
            for (int k = 0, at = lane; k < Lines::per_thread; ++k, at += Warp::size) {
                items[k] = at < left ? T(x[start + at]) : identity;
            }
            if (any_order) {
                for (const T item : items) total = Fold()(total, item);
                continue;
            }
            for (int k = 0, at = lane; k < Lines::per_thread; ++k, at += Warp::size) {
                staged[at + at / Lines::per_thread] = items[k];
            }
            Warp::sync();
            total = scan_staged<Fold>(staged, total);
            for (int k = 0, at = lane; k < Lines::per_thread; ++k, at += Warp::size) {
                if (totals || at >= left) break;
                keep(start + at, items[k], before.added_to(staged[at + at / Lines::per_thread]));
            }
            Warp::sync();
        }
        if (any_order) Warp::reduce(total, Fold());
        if (totals && lane == 0) totals[job] = total;
    }
}

template <class Fold, class T, class Source, class Keep>
void scan_lines(const Source* x, Lines lines, T identity, Keep keep) {
    const bool along = lines.pre == 1;
    // Cutting costs another pass over the input, so lines that nearly fill the GPU stay whole.
    if (lines.pre * lines.post < (along ? 2048 : 65536) && lines.len > (along ? 4096 : 64)) {
        along ? lines.cut(4096, Lines::per_warp) : lines.cut(Lines::fan * Lines::fan * Lines::fan, 32);
    }
    const int grid = blocks(int64_t(lines.jobs()) * (along ? Warp::size : 1), 1);
    const auto run = [&](T* totals, const T* grouped) {
        along ? launch_sync(scan_along<Fold, T, Source, Keep>, grid, block_threads, x, lines, identity, totals, grouped,
                            keep)
              : launch(scan_across<Fold, T, Source, Keep>, grid, block_threads, x, lines, identity, totals, grouped,
                       keep);
    };
    if (lines.parts == 1) return run(nullptr, nullptr);
    Array<T> totals;
    totals.allocate(lines.jobs());
    T* const grouped = totals.device_write();
    run(grouped, nullptr);
    for (int size = 1; 2 * size < lines.parts; size *= Lines::fan) {
        const int groups = (lines.parts / size - 1) / Lines::fan + 1;
        launch(scan_groups<Fold, T>, blocks(lines.pre * groups * lines.post, 1), block_threads, grouped, lines, size,
               groups, identity);
    }
    run(nullptr, grouped);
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
