// Finds data races in kernels, in a build with M2C_FIND_RACES. In any other, these calls do nothing.
#pragma once

#include "block.h"

namespace rt::cpu::races {

#ifdef M2C_FIND_RACES
// Blocks then run one after the other, so that the same race is found every time.
constexpr bool sought = true;

// Starts a launch, and gives the kernel to run in place of `kernel`.
Kernel watch(const Kernel& kernel);
void begin_block(long long number);
void pass_barrier();
// Runs what a warp does together. Its lanes' accesses before and after are in order.
void meet(WarpAction action, void* const* slots);
// Ends a launch. Describes its first race; null when there was none.
const char* verdict();
#else
constexpr bool sought = false;

inline Kernel watch(const Kernel& kernel) { return kernel; }
inline void begin_block(long long) {}
inline void pass_barrier() {}
inline void meet(WarpAction action, void* const* slots) { action(slots); }
inline const char* verdict() { return nullptr; }
#endif

}  // namespace rt::cpu::races
