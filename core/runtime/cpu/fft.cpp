#include "rt/fft.h"

#include "numerics_table.h"

namespace rt {

void transform(Kind kind, void* y, const void* x, int pre, int length, int post, bool inverse) {
    const size_t width = kind == Kind::ComplexDouble ? sizeof(Complex<double>) : sizeof(Complex<float>);
    if (y != x) memcpy(y, x, width * pre * length * post);
    cpu::require_success(cpu::numerics().fft(int(kind), pre, length, post, inverse, y), "The Fourier transform");
}

void transform_planes(Kind kind, void* y, const void* x, int rows, int columns, int pages, bool inverse) {
    transform(kind, y, x, rows, columns, pages, inverse);
    transform(kind, y, y, 1, rows, columns * pages, inverse);
}

}  // namespace rt
