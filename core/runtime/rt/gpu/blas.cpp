#include "rt/blas.h"

#include "rt/pool.h"

namespace rt {
namespace {

// What cuBLAS recommends for the newest cards. Without its own, a call in a graph would allocate on every replay.
constexpr size_t workspace_bytes = size_t(32) << 20;

cublasHandle_t handle = nullptr;
Block* own_workspace = nullptr;

}  // namespace

void prepare_blas() {
    if (!handle) {
        at_release([] {
            if (handle) cublasDestroy(handle);
            release(own_workspace);
            handle = nullptr;
            own_workspace = nullptr;
        });
        // This comes first, to report a missing GPU in CUDA's clearer terms.
        if (!own_workspace) own_workspace = acquire(Memory::Device, workspace_bytes);
        check(cublasCreate(&handle));
    }
    note_work();
}

cublasHandle_t blas(cudaStream_t on) {
    prepare_blas();
    check(cublasSetStream(handle, on));
    // Setting the stream forgets the workspace.
    check(cublasSetWorkspace(handle, own_workspace->data, workspace_bytes));
    return handle;
}

}  // namespace rt
