// Kernel launches, on the call's stream. A grid with no blocks is skipped.
#pragma once

#include "rt/device.h"

namespace rt {

enum class Launch { Independent, Synchronized, Cooperative };

#ifdef RT_CPU
void start(Launch kind, dim3 grid, dim3 block, void (*thread)(const void*), const void* context);
#else
void start(Launch kind, dim3 grid, dim3 block, const void* kernel, void** arguments);
#endif

int resident_blocks(const void* kernel, dim3 block);

template <class... Parameters>
void launch_as(Launch kind, void (*kernel)(Parameters...), dim3 grid, dim3 block, Exactly<Parameters>&... arguments) {
    if (grid.x == 0 || grid.y == 0 || grid.z == 0) return;
    ++usage().launches;
    note_work();
    if ((std::is_same_v<Parameters, Fault> || ...)) note_checks();
#ifdef RT_CPU
    (cpu::check_argument(arguments), ...);
    const auto thread = [&] { kernel(arguments...); };
    start(kind, grid, block, [](const void* context) { (*static_cast<decltype(&thread)>(context))(); }, &thread);
#else
    void* addresses[] = {&arguments..., nullptr};
    start(kind, grid, block, reinterpret_cast<const void*>(kernel), addresses);
#endif
#ifdef M2C_SAFE_BUILD
    synchronize();
#endif
}

// For a kernel without barriers or shuffles.
template <class... Parameters>
void launch(void (*kernel)(Parameters...), dim3 grid, dim3 block, Exactly<Parameters>... arguments) {
    launch_as(Launch::Independent, kernel, grid, block, arguments...);
}

// For a kernel whose threads wait for others in their block.
template <class... Parameters>
void launch_sync(void (*kernel)(Parameters...), dim3 grid, dim3 block, Exactly<Parameters>... arguments) {
    launch_as(Launch::Synchronized, kernel, grid, block, arguments...);
}

// For a kernel whose blocks wait for each other. There may be at most `resident_blocks` of them.
template <class... Parameters>
void launch_grid(void (*kernel)(Parameters...), dim3 grid, dim3 block, Exactly<Parameters>... arguments) {
    launch_as(Launch::Cooperative, kernel, grid, block, arguments...);
}

// Notes the kernel's name, for the report of a race.
#if defined(RT_CPU) && defined(M2C_FIND_RACES)
template <Launch kind, class... Parameters>
void launch_named(const char* text, void (*kernel)(Parameters...), dim3 grid, dim3 block,
                  Exactly<Parameters>... arguments) {
    cpu::launched = text;
    launch_as(kind, kernel, grid, block, arguments...);
}

#define launch(...) launch_named<rt::Launch::Independent>(#__VA_ARGS__, __VA_ARGS__)
#define launch_sync(...) launch_named<rt::Launch::Synchronized>(#__VA_ARGS__, __VA_ARGS__)
#define launch_grid(...) launch_named<rt::Launch::Cooperative>(#__VA_ARGS__, __VA_ARGS__)
#endif

// How many blocks of a kernel the device runs at once.
template <class... Parameters>
int resident_blocks(void (*kernel)(Parameters...), dim3 block) {
    return resident_blocks(reinterpret_cast<const void*>(kernel), block);
}

// Belongs in the body of every loop that waits for another block.
#ifdef RT_CPU
void spin_pause();
#elif defined(RT_KERNELS)
__device__ inline void spin_pause() {}
#endif

}  // namespace rt
