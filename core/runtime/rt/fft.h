// Fourier transforms, by cuFFT.
#pragma once

#include "rt/array.h"

namespace rt {

// On device memory that is not empty; `y` may be `x`.
void transform(Kind kind, void* y, const void* x, int pre, int length, int post, bool inverse);

// The same along both dimensions of each page.
void transform_planes(Kind kind, void* y, const void* x, int rows, int columns, int pages, bool inverse);

// Transforms the middle dimension of x, seen as [pre length post]. The inverse is not scaled.
template <class T>
void fft(Array<Complex<T>>& y, const Array<Complex<T>>& x, int pre, int length, int post, bool inverse) {
    if (length <= 1 || pre == 0 || post == 0) {
        y = x;
    } else if (&y == &x) {
        Complex<T>* const data = y.device_write();
        transform(kind_of<Complex<T>>, data, data, pre, length, post, inverse);
    } else {
        y.allocate(x.size());
        transform(kind_of<Complex<T>>, y.device_write(), x.device(), pre, length, post, inverse);
    }
}

// Transforms the first two dimensions of x, seen as [rows columns pages].
template <class T>
void fft2(Array<Complex<T>>& y, Array<Complex<T>> x, int rows, int columns, int pages, bool inverse) {
    // Rows whose length is a power of two are as quick by themselves.
    if (rows <= 1 || pages == 0 || (columns & (columns - 1)) == 0) {
        fft(y, x, rows, columns, pages, inverse);
        return fft(y, y, 1, rows, columns * pages, inverse);
    }
    y.allocate(x.size());
    transform_planes(kind_of<Complex<T>>, y.device_write(), x.device(), rows, columns, pages, inverse);
}

}  // namespace rt
