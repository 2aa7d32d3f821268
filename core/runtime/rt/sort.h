// Sorting on the device.
#pragma once

#include "rt/array.h"

namespace rt {

// On device memory that is not empty; `index` may be null.
void sort_columns(Class element, void* y, double* index, const void* x, int rows, int columns, bool descend);

// Sorts each column. Equal elements keep their order, and NaN is the largest. `index`, unless null, is one-based.
template <class T>
void sort(Array<T>& y, Array<double>* index, Array<T> x, int rows, int columns, bool descend) {
    static_assert(!is_complex<T>, "sort complex numbers by a real key");
    y.allocate(x.size());
    if (index) index->allocate(x.size());
    if (rows == 0 || columns == 0) return;
    double* const positions = index ? index->device_write() : nullptr;
    sort_columns(class_of<T>(), y.device_write(), positions, x.device(), rows, columns, descend);
}

}  // namespace rt
