// cuBLAS, which generated code calls itself.
#pragma once

#include <cublas_v2.h>

#include "rt/device.h"

namespace rt {

// The lasting handle, set to the call's stream.
cublasHandle_t blas();

inline void check(cublasStatus_t status) {
    if (status != CUBLAS_STATUS_SUCCESS) {
        fail_in("cuBLAS", "mat2cuda:cublas", status, status == CUBLAS_STATUS_ALLOC_FAILED);
    }
}

}  // namespace rt
