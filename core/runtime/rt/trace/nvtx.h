// Ranges named after MATLAB lines, for Nsight Systems and Nsight Compute. Without NVTX's header they do nothing.
#pragma once

#include "rt/queue.h"

#if !defined(RT_CPU) && __has_include(<nvtx3/nvToolsExt.h>)
#include <nvtx3/nvToolsExt.h>
#define RT_NVTX
#endif

namespace rt::nvtx {

inline thread_local bool is_open = false;

inline void end() {
#ifdef RT_NVTX
    // A launch belongs to the range in which it reaches the driver.
    flush_queue();
    if (is_open) nvtxRangePop();
#endif
    is_open = false;
}

// Ends the range before it. The name is ASCII.
template <size_t length>
void range([[maybe_unused]] const char16_t (&name)[length]) {
    end();
#ifdef RT_NVTX
    char narrow[length];
    for (size_t k = 0; k < length; ++k) narrow[k] = char(name[k]);
    nvtxRangePushA(narrow);
#endif
    is_open = true;
}

}  // namespace rt::nvtx
