// Small helpers for the host side of generated functions.
#pragma once

#include <utility>

#include "rt/array.h"
#include "rt/device.h"

namespace rt {

inline int trip_count(int64_t count) {
    if (count > max_elements) {
        fail(M2C_ERROR, "mat2cuda:tooLarge", "An array or a loop has %lld elements; the limit is 2^31 - 1.",
             (long long)count);
    }
    return int(count);
}

template <class T, class... Extents>
Tensor<T> tensor(const Array<T>& data, Extents... extents) {
    Tensor<T> result{data};
    int dim = 0;
    ((result.size[dim++] = int(extents)), ...);
    return result;
}

inline int length(const Storage& array) { return array.size(); }

// Where a kernel leaves the scalars that the host needs.
template <class Results>
Results* results() {
    static_assert(sizeof(Results) <= mailbox_bytes);
    return static_cast<Results*>(mailbox());
}

// Turns endless recursion into an error before it overflows the stack.
class Recursion {
public:
    explicit Recursion(const Site& site) {
        if (depth_ == limit) raise(site, limit);
        ++depth_;
    }
    ~Recursion() { --depth_; }

private:
    static constexpr int limit = 2000;
    static inline thread_local int depth_ = 0;
};

}  // namespace rt
