// Kernel launches, on the call's stream. A grid with no blocks is skipped.
#pragma once

#include "rt/device.h"
#include "rt/queue.h"

namespace rt {

enum class Launch { Independent, Synchronized, Cooperative };

#ifdef RT_CPU
void start(Launch kind, dim3 grid, dim3 block, void (*thread)(const void*), const void* context);
#else
void start_cooperative(const void* kernel, dim3 grid, Threads block, void** arguments);
#endif

int resident_blocks(const void* kernel, Threads block);

// Fewer blocks leave the cache much as it was.
constexpr unsigned sweeping_blocks = 128;

template <class T>
int is_backwards(const T& argument) {
    if constexpr (std::is_same_v<T, Sweep>) return argument.backwards;
    else return false;
}

template <class... Parameters>
void launch_as(Launch kind, void (*kernel)(Parameters...), dim3 grid, Threads block, Exactly<Parameters>&... arguments) {
    if (grid.x == 0 || grid.y == 0 || grid.z == 0) return;
    ++usage().launches;
    note_work();
    if ((std::is_same_v<Parameters, Fault> || ...)) note_checks();
    if (grid.x >= sweeping_blocks) note_sweep({(0 | ... | is_backwards(arguments))});
#ifdef RT_CPU
    (cpu::check_argument(arguments), ...);
    const auto thread = [&] { kernel(arguments...); };
    start(kind, grid, block.size, [](const void* context) { (*static_cast<decltype(&thread)>(context))(); }, &thread);
#else
    if (kind == Launch::Cooperative) {
        void* addresses[] = {&arguments..., nullptr};
        start_cooperative(reinterpret_cast<const void*>(kernel), grid, block, addresses);
    } else {
        enqueue(reinterpret_cast<const void*>(kernel), grid, block, {{&arguments, sizeof arguments}...});
    }
#endif
#ifdef M2C_SAFE_BUILD
    synchronize();
#endif
}

// For a kernel without barriers or shuffles.
template <class... Parameters>
void launch(void (*kernel)(Parameters...), dim3 grid, Threads block, Exactly<Parameters>... arguments) {
    launch_as(Launch::Independent, kernel, grid, block, arguments...);
}

// For a kernel whose threads wait for others in their block.
template <class... Parameters>
void launch_sync(void (*kernel)(Parameters...), dim3 grid, Threads block, Exactly<Parameters>... arguments) {
    launch_as(Launch::Synchronized, kernel, grid, block, arguments...);
}

// For a kernel whose blocks wait for each other. There may be at most `resident_blocks` of them.
template <class... Parameters>
void launch_grid(void (*kernel)(Parameters...), dim3 grid, Threads block, Exactly<Parameters>... arguments) {
    launch_as(Launch::Cooperative, kernel, grid, block, arguments...);
}

// Notes the kernel's name, for the report of a race.
#if defined(RT_CPU) && defined(M2C_FIND_RACES)
template <Launch kind, class... Parameters>
void launch_named(const char* text, void (*kernel)(Parameters...), dim3 grid, Threads block,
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
int resident_blocks(void (*kernel)(Parameters...), Threads block) {
    return resident_blocks(reinterpret_cast<const void*>(kernel), block);
}

// A block with as much of `wanted` spare shared memory as leaves room for 1024 threads, and at least `least`.
Threads with_spare_shared(const void* kernel, int threads, size_t least, size_t wanted);

template <class... Parameters>
Threads with_spare_shared(void (*kernel)(Parameters...), int threads, size_t least, size_t wanted) {
    return with_spare_shared(reinterpret_cast<const void*>(kernel), threads, least, wanted);
}

// Belongs in the body of every loop that waits for another block.
#ifdef RT_CPU
void spin_pause();
#elif defined(RT_KERNELS)
__device__ inline void spin_pause() {}
#endif

}  // namespace rt
