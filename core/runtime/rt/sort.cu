// Elements become unsigned keys that order as MATLAB orders them. The keys are sorted with their positions, and the
// result is gathered from the input, so it keeps signed zeros and NaN as they were.
#include "rt/sort.h"

#include <string.h>

#include "rt/launch.h"
#include "rt/radix_sort.h"

namespace rt {
namespace {

constexpr int threads = 256;
constexpr int longest_ranked = 64;
constexpr int longest_tile = 2048;

template <class T>
using KeyOf = std::conditional_t<sizeof(T) == 8, uint64_t, uint32_t>;

template <class T>
__device__ KeyOf<T> key_of(T value, bool descend) {
    using Key = KeyOf<T>;
    const Key sign = Key(1) << (8 * sizeof(T) - 1), all = sign | (sign - 1);
    Key key;
    if constexpr (std::is_floating_point_v<T>) {
        memcpy(&key, &value, sizeof key);
        key = value != value ? all : value == 0 ? sign : key & sign ? ~key : key | sign;
    } else {
        key = (Key(value) ^ (std::is_signed_v<T> ? sign : 0)) & all;
    }
    return descend ? key ^ all : key;
}

// The element that has this key, unless several do, as zeros and NaN.
template <class T>
__device__ bool from_key(KeyOf<T> key, bool descend, T& value) {
    using Key = KeyOf<T>;
    const Key sign = Key(1) << (8 * sizeof(T) - 1), all = sign | (sign - 1);
    key ^= descend ? all : 0;
    const Key bits = std::is_floating_point_v<T> && !(key & sign) ? ~key : key ^ (std::is_signed_v<T> ? sign : 0);
    memcpy(&value, &bits, sizeof value);
    return !std::is_floating_point_v<T> || (key != all && key != sign);
}

__device__ int64_t thread_number() { return int64_t(blockIdx.x) * threads + threadIdx.x; }

// Short columns: each element counts those that go before it.
template <class T>
__global__ void sort_by_rank(T* y, double* index, const T* x, int rows, int count, bool descend) {
    if (thread_number() >= count) return;
    const int at = int(thread_number()), row = at % rows, first = at - row;
    const KeyOf<T> own = key_of(x[at], descend);
    int to = first;
    for (int i = 0; i < rows; ++i) {
        const KeyOf<T> other = key_of(x[first + i], descend);
        to += other < own || (other == own && i < row);
    }
    y[to] = x[at];
    if (index) index[to] = row + 1;
}

// Middling columns: a block sorts one in shared memory, padded to `length`, with a bitonic network.
template <class T>
__global__ void sort_in_block(T* y, double* index, const T* x, int rows, int length, bool descend) {
    __shared__ KeyOf<T> keys[longest_tile];
    __shared__ int positions[longest_tile];
    const int first = blockIdx.x * rows;
    for (int i = threadIdx.x; i < length; i += blockDim.x) {
        keys[i] = i < rows ? key_of(x[first + i], descend) : ~KeyOf<T>(0);
        positions[i] = i;
    }
    __syncthreads();
    for (int run = 2; run <= length; run *= 2) {
        for (int gap = run / 2; gap > 0; gap /= 2) {
            for (int pair = threadIdx.x; pair < length / 2; pair += blockDim.x) {
                const int low = 2 * pair - (pair & (gap - 1)), high = low + gap;
                const KeyOf<T> a = keys[low], b = keys[high];
                const int p = positions[low], q = positions[high];
                if ((a > b || (a == b && p > q)) == ((low & run) == 0)) {
                    keys[low] = b, keys[high] = a;
                    positions[low] = q, positions[high] = p;
                }
            }
            __syncthreads();
        }
    }
    for (int i = threadIdx.x; i < rows; i += blockDim.x) {
        y[first + i] = x[first + positions[i]];
        if (index) index[first + i] = positions[i] + 1;
    }
}

template <class T>
__global__ void make_keys(KeyOf<T>* keys, int* positions, const T* x, int count, bool descend) {
    const int64_t at = thread_number();
    if (at >= count) return;
    keys[at] = key_of(x[at], descend);
    positions[at] = int(at);
}

__global__ void make_column_keys(uint32_t* keys, const int* positions, int rows, int count) {
    const int64_t at = thread_number();
    if (at < count) keys[at] = positions[at] / rows;
}

// The sorted `keys`, unless null, spare most of the scattered reads.
template <class T>
__global__ void gather_sorted(T* y, double* index, const T* x, const KeyOf<T>* keys, const int* positions, int rows,
                              int count, bool descend) {
    const int64_t at = thread_number();
    if (at >= count) return;
    T value;
    y[at] = keys && from_key(keys[at], descend, value) ? value : x[positions[at]];
    if (index) index[at] = positions[at] % rows + 1;
}

int blocks_for(int count) { return (count - 1) / threads + 1; }

template <class T>
Bounce<T> allocate_both(Array<T> (&arrays)[2], int count) {
    for (Array<T>& array : arrays) array.allocate(count);
    return {arrays[0].device_write(), arrays[1].device_write()};
}

// Long columns: one sort of everything, then a stable one by column number.
template <class T>
void sort_by_radix(T* y, double* index, const T* x, int rows, int columns, bool descend) {
    const int count = rows * columns;
    Array<KeyOf<T>> key_arrays[2];
    Array<int> position_arrays[2];
    Bounce<KeyOf<T>> keys = allocate_both(key_arrays, count);
    Bounce<int> positions = allocate_both(position_arrays, count);
    launch(make_keys<T>, blocks_for(count), threads, keys.current, positions.current, x, count, descend);
    radix_sort(keys, positions, count, 8 * sizeof(T));
    if (columns > 1) {
        Bounce<uint32_t> numbers = {reinterpret_cast<uint32_t*>(keys.current), reinterpret_cast<uint32_t*>(keys.spare)};
        launch(make_column_keys, blocks_for(count), threads, numbers.current, positions.current, rows, count);
        radix_sort(numbers, positions, count, 32 - __builtin_clz(columns - 1));
    }
    launch(gather_sorted<T>, blocks_for(count), threads, y, index, x, columns == 1 ? keys.current : nullptr,
           positions.current, rows, count, descend);
}

template <class T>
void sort_typed(T* y, double* index, const T* x, int rows, int columns, bool descend) {
    if (rows <= longest_ranked) {
        launch(sort_by_rank<T>, blocks_for(rows * columns), threads, y, index, x, rows, rows * columns, descend);
    } else if (rows <= longest_tile) {
        const int length = 2 << (31 - __builtin_clz(rows - 1));
        launch_sync(sort_in_block<T>, columns, length / 4, y, index, x, rows, length, descend);
    } else {
        sort_by_radix(y, index, x, rows, columns, descend);
    }
}

}  // namespace

void sort_columns(Class element, void* y, double* index, const void* x, int rows, int columns, bool descend) {
    const Class stored = element == Class::Logical ? Class::Uint8 : element == Class::Char ? Class::Uint16 : element;
    with_class(stored, [&](auto zero) {
        using T = decltype(zero);
        if constexpr (!std::is_same_v<T, bool> && !std::is_same_v<T, char16_t>) {
            sort_typed(static_cast<T*>(y), index, static_cast<const T*>(x), rows, columns, descend);
        }
    });
}

}  // namespace rt
