#include "rt/blas.h"

namespace rt {
namespace {

cublasHandle_t handle = nullptr;
cudaStream_t handle_stream = nullptr;

}  // namespace

cublasHandle_t blas() {
    if (!handle) {
        check(cudaFree(nullptr));  // reports a missing GPU in CUDA's clearer terms
        check(cublasCreate(&handle));
        handle_stream = nullptr;
        at_release([] {
            cublasDestroy(handle);
            handle = nullptr;
        });
    }
    if (handle_stream != stream()) check(cublasSetStream(handle, stream()));
    handle_stream = stream();
    note_work();
    return handle;
}

}  // namespace rt
