// Kernels that are right or wrong by one barrier or one atomic, for the race finder.
#include <string.h>

#include "rt/parallel.h"

namespace {

__global__ void rotate(int* x, bool barrier) {
    __shared__ int tile[rt::block_threads];
    tile[threadIdx.x] = threadIdx.x;
    if (barrier) __syncthreads();
    x[blockIdx.x * rt::block_threads + threadIdx.x] = tile[(threadIdx.x + 1) % rt::block_threads];
}

__global__ void count(int* x, bool atomic) {
    if (atomic) atomicAdd(x, 1);
    else ++*x;
}

__global__ void swap_between_blocks(int* x, rt::Grid grid, bool whole_grid) {
    if (threadIdx.x == 0) x[blockIdx.x] = 1;
    if (whole_grid) grid.sync();
    else __syncthreads();
    if (threadIdx.x == 0) x[2 + blockIdx.x] = x[1 - blockIdx.x];
}

}  // namespace

// Whether a race is reported in the kernel of this number, written rightly or not.
extern "C" __attribute__((visibility("default"))) bool races(int kernel, bool right) {
    rt::Array<int> array;
    array.allocate(2 * rt::block_threads);
    int* const x = array.device_write();
    try {
        if (kernel == 0) rt::launch_sync(rotate, 2, rt::block_threads, x, right);
        if (kernel == 1) rt::launch(count, 1, rt::block_threads, x, right);
        if (kernel == 2) rt::launch_grid(swap_between_blocks, 2, rt::block_threads, x, rt::Grid::persistent(2, 0), right);
    } catch (const rt::Error& error) {
        return strcmp(error.detail.identifier, "mat2cuda:race") == 0;
    }
    return false;
}
