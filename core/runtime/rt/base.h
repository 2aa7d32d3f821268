// What the other headers build on: CUDA or its stand-in, and the element types.
#pragma once

#include <cuda_runtime.h>

#include "rt/element.h"

#define RT_HD __host__ __device__ inline

#ifdef __CUDA_ARCH__
#define RT_UNROLL _Pragma("unroll")
#define RT_ROLLED _Pragma("unroll 1")
#else
#define RT_UNROLL
#define RT_ROLLED
#endif

// The runtime's .cpp files are plain host code; kernels exist only under nvcc and on the stand-in.
#if defined(__CUDACC__) || defined(RT_CPU)
#define RT_KERNELS
#endif
