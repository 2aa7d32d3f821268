// fprintf and sprintf, with MATLAB's rules.
#pragma once

#include "rt/array.h"
#include "rt/error.h"

namespace rt {

// Seconds on a monotonic clock.
double now();

// A view of a format or a value: a scalar, an array or a u"literal".
struct Printable {
    const void* data;
    int count;
    Class element;
    bool complex;

    template <class T>
    Printable(const T* data, int count) : data(data), count(count), element(class_of<T>()), complex(is_complex<T>) {}
    template <class T, class = std::enable_if_t<std::is_arithmetic_v<Real<T>>>>
    Printable(const T& scalar) : Printable(&scalar, 1) {}
    template <class T>
    Printable(const Array<T>& array) : Printable(array.host(), array.size()) {}
    template <int Length>
    Printable(const char16_t (&literal)[Length]) : Printable(literal, Length - 1) {}
};

// The first item is the format.
void print_items(int file, const Printable* items, int count);
Array<char16_t> format_items(const Printable* items, int count);

template <class... Items>
void print(int file, const Items&... format_and_values) {
    const Printable items[] = {format_and_values...};
    print_items(file, items, sizeof...(Items));
}

template <class... Items>
Array<char16_t> format(const Items&... format_and_values) {
    const Printable items[] = {format_and_values...};
    return format_items(items, sizeof...(Items));
}

[[noreturn]] void raise_text(const Site& site, const Array<char16_t>& message);

}  // namespace rt
