// cuBLAS, which generated code calls itself.
#pragma once

#include <cublas_v2.h>

#include "rt/array.h"
#include "rt/device.h"
#include "rt/queue.h"

namespace rt {

// Makes the lasting handle, and notes that it will be used.
void prepare_blas();
// The handle, set to a stream.
cublasHandle_t blas(cudaStream_t on = stream());

inline void check(cublasStatus_t status) {
    if (status != CUBLAS_STATUS_SUCCESS) {
        fail_in("cuBLAS", "mat2cuda:cublas", status, status == CUBLAS_STATUS_ALLOC_FAILED);
    }
}

// Gives c room for `count` m-by-n products, and queues `gemm(handle, a, b, c)`, which may capture only integers.
template <class Element, class T, class Gemm>
void multiply(Array<T>& c, const Array<T>& a, const Array<T>& b, int m, int k, int n, int count, Gemm gemm) {
    static_assert(sizeof(Element) == sizeof(T) && std::is_trivially_copyable_v<Gemm>);
    if (k == 0) {
        c.release();
        return c.resize(int64_t(m) * n * count);
    }
    c.allocate(int64_t(m) * n * count);
    if (c.size() == 0) return;
    const struct Operands {
        const void *a, *b;
        void* c;
    } operands = {a.device(), b.device(), c.device_write()};
    const LibraryCall call = [](cudaStream_t on, void** arguments) {
        const Operands& own = *static_cast<Operands*>(arguments[0]);
        check((*static_cast<Gemm*>(arguments[1]))(blas(on), static_cast<const Element*>(own.a),
                                                  static_cast<const Element*>(own.b), static_cast<Element*>(own.c)));
    };
    prepare_blas();
    enqueue(call, {{&operands, sizeof operands}, {&gemm, std::is_empty_v<Gemm> ? 0 : sizeof gemm}});
}

}  // namespace rt
