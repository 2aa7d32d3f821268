#include "rt/blas.h"

#include "rt/pool.h"

namespace rt {
namespace {

// What cuBLAS recommends for the largest cards. With its own pool, a call takes longer.
constexpr size_t workspace_bytes = 32 << 20;

cublasHandle_t handle = nullptr;
Block* own_workspace = nullptr;
cudaStream_t handle_stream = nullptr;

}  // namespace

cublasHandle_t blas() {
    if (!handle) {
        check(cudaFree(nullptr));  // reports a missing GPU in CUDA's clearer terms
        check(cublasCreate(&handle));
        at_release([] {
            cublasDestroy(handle);
            release(own_workspace);
            handle = nullptr;
            own_workspace = nullptr;
        });
    }
    if (!own_workspace || handle_stream != stream()) {
        if (!own_workspace) own_workspace = acquire(Memory::Device, workspace_bytes);
        // Setting the stream forgets the workspace.
        check(cublasSetStream(handle, stream()));
        check(cublasSetWorkspace(handle, own_workspace->data, workspace_bytes));
        handle_stream = stream();
    }
    note_work();
    return handle;
}

}  // namespace rt
