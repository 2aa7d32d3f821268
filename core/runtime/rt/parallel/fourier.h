// Fourier transforms inside a kernel, so that the element-wise work around them never leaves the registers.
//
// A column of N elements belongs to N / 16 adjacent threads, and the t-th of them holds elements t, t + N / 16, and
// so on, before and after. The algorithm is Stockham's: one step of radix 2 to 16, then steps of radix 16.
#pragma once

#include "rt/parallel/team.h"

#ifdef RT_KERNELS
namespace rt {
namespace fourier {

constexpr int held = 16;
constexpr int block_elements = held * block_threads;

template <class T>
__device__ __forceinline__ Complex<T> product(Complex<T> a, Complex<T> b) {
#ifdef __CUDA_ARCH__
    return {::fma(a.re, b.re, -(a.im * b.im)), ::fma(a.re, b.im, a.im * b.re)};
#else
    return a * b;
#endif
}

// exp(-2 pi i turns)
template <class T>
__device__ __forceinline__ Complex<T> root(T turns) {
#ifdef __CUDA_ARCH__
    Complex<T> w;
    if constexpr (sizeof(T) == 4) ::sincospif(-2 * turns, &w.im, &w.re);
    else ::sincospi(-2 * turns, &w.im, &w.re);
    return w;
#else
    return {T(::cos(2 * M_PI * turns)), T(-::sin(2 * M_PI * turns))};
#endif
}

// Turns z clockwise by fewer than eight sixteenths, a number that is known once the loops are unrolled.
template <class T>
__device__ __forceinline__ Complex<T> turned(Complex<T> z, int sixteenths) {
    constexpr T near = T(0.92387953251128675613), middle = T(0.70710678118654752440), far = T(0.38268343236508977173);
    if (sixteenths >= 4) z = {z.im, -z.re};
    switch (sixteenths % 4) {
        case 0: return z;
        case 1: return product(z, {near, -far});
        case 2: return {(z.re + z.im) * middle, (z.im - z.re) * middle};
        default: return product(z, {far, -near});
    }
}

// The transform of x[0], x[Stride], ..., in place.
template <int Radix, int Stride, class T>
__device__ __forceinline__ void butterfly(Complex<T>* x) {
    if constexpr (Radix > 1) {
        butterfly<Radix / 2, 2 * Stride>(x);
        butterfly<Radix / 2, 2 * Stride>(x + Stride);
        Complex<T> y[Radix];
        RT_UNROLL
        for (int k = 0; k < Radix / 2; ++k) {
            const Complex<T> even = x[2 * k * Stride], odd = turned(x[(2 * k + 1) * Stride], k * held / Radix);
            y[k] = even + odd;
            y[k + Radix / 2] = even - odd;
        }
        RT_UNROLL
        for (int k = 0; k < Radix; ++k) x[k * Stride] = y[k];
    }
}

// Multiplies x[k] by root(turns)^k. Two roots keep every factor within three products of an exact one.
template <class T>
__device__ __forceinline__ void twiddle(Complex<T> (&x)[held], T turns) {
    Complex<T> fine[4] = {{1, 0}, root(turns)}, coarse[4] = {{1, 0}, root(4 * turns)};
    RT_UNROLL
    for (int k = 2; k < 4; ++k) fine[k] = product(fine[k - 1], fine[1]), coarse[k] = product(coarse[k - 1], coarse[1]);
    RT_UNROLL
    for (int k = 1; k < held; ++k) {
        x[k] = product(x[k], k < 4 ? fine[k] : k % 4 == 0 ? coarse[k / 4] : product(fine[k % 4], coarse[k / 4]));
    }
}

// One buffer for all the transforms of a kernel. A word of padding after every sixteen avoids bank conflicts.
__device__ inline double* shared_words() {
    __shared__ double words[block_elements + block_elements / held];
    return words;
}

// Moves the results of a step, whose inputs were transforms of length Done, to the threads that need them next.
template <int N, int Radix, int Done, class T>
__device__ __forceinline__ void exchange(Complex<T> (&x)[held]) {
    constexpr unsigned threads = N / held, butterflies = held / Radix;
    const unsigned t = threadIdx.x % threads, column = threadIdx.x / threads * N;
    double* const words = shared_words();
    const auto word = [=](unsigned index) -> double& { return words[column + index + (column + index) / held]; };
    // A double's two parts take turns, so that the buffer fits in static shared memory.
    RT_UNROLL
    for (unsigned part = 0; part < sizeof(T) / 4; ++part) {
        __syncthreads();
        RT_UNROLL
        for (unsigned k = 0; k < held; ++k) {
            const unsigned j = t + k % butterflies * threads;
            double& to = word(j / Done * Done * Radix + j % Done + k / butterflies * Done);
            if constexpr (sizeof(T) == 4) to = typecast<double>(x[k]);
            else to = part == 0 ? x[k].re : x[k].im;
        }
        __syncthreads();
        RT_UNROLL
        for (unsigned k = 0; k < held; ++k) {
            if constexpr (sizeof(T) == 4) x[k] = typecast<Complex<T>>(word(t + k * threads));
            else (part == 0 ? x[k].re : x[k].im) = word(t + k * threads);
        }
    }
}

template <int N, int Radix, int Done, class T>
__device__ __forceinline__ void steps(Complex<T> (&x)[held]) {
    if constexpr (Done > 1) twiddle(x, T(threadIdx.x % Done) * (T(1) / (Done * Radix)));
    RT_UNROLL
    for (int first = 0; first < held / Radix; ++first) butterfly<Radix, held / Radix>(x + first);
    if constexpr (Done * Radix < N) {
        exchange<N, Radix, Done>(x);
        steps<N, held, Done * Radix>(x);
    }
}

template <class T>
__device__ __forceinline__ void swap_parts(Complex<T> (&x)[held]) {
    RT_UNROLL
    for (int k = 0; k < held; ++k) x[k] = {x[k].im, x[k].re};
}

}  // namespace fourier

// Every thread of the block must call it. The inverse is not scaled.
template <int N, bool Inverse, class T>
__device__ __forceinline__ void fft_in_block(Complex<T> (&x)[fourier::held]) {
    static_assert(N > fourier::held && N <= fourier::block_elements && (N & (N - 1)) == 0);
    if (Inverse) fourier::swap_parts(x);
    fourier::steps<N, (N > 256 ? N / 256 : N / 16), 1>(x);
    if (Inverse) fourier::swap_parts(x);
}

}  // namespace rt
#endif
