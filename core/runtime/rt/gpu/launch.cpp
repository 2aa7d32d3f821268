#include "rt/launch.h"

#include <map>

#include "rt/trace.h"

namespace rt {

void start(Launch kind, dim3 grid, dim3 block, const void* kernel, void** arguments) {
    const trace::Span span(kernel, grid, block);
    if (kind == Launch::Cooperative) {
        check(cudaLaunchCooperativeKernel(kernel, grid, block, arguments, 0, stream()));
    } else {
        check(cudaLaunchKernel(kernel, grid, block, arguments, 0, stream()));
    }
}

int resident_blocks(const void* kernel, dim3 block) {
    // Asking takes as long as a launch.
    static std::map<const void*, int> known;
    int& each = known[kernel];
    if (each == 0) check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, kernel, int(block.x * block.y * block.z), 0));
    if (each == 0) fail(cudaErrorLaunchOutOfResources);
    return each * multiprocessors();
}

}  // namespace rt
