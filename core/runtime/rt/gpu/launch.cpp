#include "rt/launch.h"

#include <algorithm>
#include <map>

#include "rt/trace.h"

namespace rt {

void start_cooperative(const void* kernel, dim3 grid, Threads block, void** arguments) {
    const trace::Span span(kernel, grid, block.size);
    check(cudaLaunchCooperativeKernel(kernel, grid, block.size, arguments, block.spare_bytes, stream()));
}

// These two ask the driver once for each kernel, because asking takes as long as a launch.

int resident_blocks(const void* kernel, Threads block) {
    static std::map<const void*, int> known;
    int& each = known[kernel];
    if (each == 0) {
        at_release([] { known.clear(); });
        const int threads = int(block.size.x * block.size.y * block.size.z);
        check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, kernel, threads, block.spare_bytes));
    }
    if (each == 0) fail(cudaErrorLaunchOutOfResources);
    return each * multiprocessors();
}

Threads with_spare_shared(const void* kernel, int threads, size_t least, size_t wanted) {
    static std::map<const void*, unsigned> known;
    unsigned& bytes = known[kernel];
    if (bytes == 0) {
        at_release([] { known.clear(); });
        int whole = 0, reserved = 0;
        cudaFuncAttributes own;
        check(cudaDeviceGetAttribute(&whole, cudaDevAttrMaxSharedMemoryPerMultiprocessor, chosen_device()));
        check(cudaDeviceGetAttribute(&reserved, cudaDevAttrReservedSharedMemoryPerBlock, chosen_device()));
        check(cudaFuncGetAttributes(&own, kernel));
        const int spare = whole / (1024 / threads) - reserved - int(own.sharedSizeBytes);
        const int chosen = std::clamp(spare, int(least), int(wanted));
        check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, chosen));
        bytes = chosen;
    }
    Threads block(threads);
    block.spare_bytes = bytes;
    return block;
}

}  // namespace rt
