// Neighbouring elements that move in one instruction. The first must be at a multiple of their total size.
#pragma once

#include "rt/base.h"

namespace rt {

template <class T, int count>
struct alignas(sizeof(T) * count) Run {
    T elements[count];

    RT_HD T operator[](int k) const { return elements[k]; }
};

template <int count, class T>
RT_HD Run<T, count> load(const T* first) {
    return *reinterpret_cast<const Run<T, count>*>(first);
}

template <class T, class... Values>
RT_HD void store(T* first, Values... values) {
    *reinterpret_cast<Run<T, sizeof...(Values)>*>(first) = {{T(values)...}};
}

}  // namespace rt
