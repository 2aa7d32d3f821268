// Stands in for cuBLAS's matrix products.
#pragma once

#include "rt/base.h"

using cublasHandle_t = struct cublasContext*;
using cuDoubleComplex = double2;
using cuComplex = float2;
using cuFloatComplex = float2;

enum cublasStatus_t { CUBLAS_STATUS_SUCCESS = 0, CUBLAS_STATUS_ALLOC_FAILED = 3, CUBLAS_STATUS_INVALID_VALUE = 7 };
enum cublasOperation_t { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C };

inline cuDoubleComplex make_cuDoubleComplex(double re, double im) { return {re, im}; }
inline cuComplex make_cuComplex(float re, float im) { return {re, im}; }

namespace rt::cpu {

struct Factor {
    cublasOperation_t operation;
    const void* data;
    int leading;
};

cublasStatus_t gemm(Kind kind, int m, int n, int k, const void* alpha, Factor a, Factor b, const void* beta, void* c,
                    int ldc);

}  // namespace rt::cpu

#define RT_GEMM(letter, T, kind) \
    static inline cublasStatus_t cublas##letter##gemmStridedBatched( \
        cublasHandle_t, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k, const T* alpha, \
        const T* a, int lda, long long stride_a, const T* b, int ldb, long long stride_b, const T* beta, T* c, \
        int ldc, long long stride_c, int count) { \
        cublasStatus_t status = CUBLAS_STATUS_SUCCESS; \
        for (int i = 0; i < count && status == CUBLAS_STATUS_SUCCESS; ++i) { \
            status = rt::cpu::gemm(rt::Kind::kind, m, n, k, alpha, {op_a, a + i * stride_a, lda}, \
                                   {op_b, b + i * stride_b, ldb}, beta, c + i * stride_c, ldc); \
        } \
        return status; \
    } \
    static inline cublasStatus_t cublas##letter##gemm(cublasHandle_t, cublasOperation_t op_a, cublasOperation_t op_b, \
                                                      int m, int n, int k, const T* alpha, const T* a, int lda, \
                                                      const T* b, int ldb, const T* beta, T* c, int ldc) { \
        return rt::cpu::gemm(rt::Kind::kind, m, n, k, alpha, {op_a, a, lda}, {op_b, b, ldb}, beta, c, ldc); \
    }

RT_GEMM(D, double, Double)
RT_GEMM(S, float, Single)
RT_GEMM(Z, cuDoubleComplex, ComplexDouble)
RT_GEMM(C, cuComplex, ComplexSingle)

#undef RT_GEMM
