// Runs the threads of one block, which `position` names, on the calling thread.
#pragma once

#include "kernel_language.h"

namespace rt::cpu {

struct Kernel {
    void (*thread)(const void* context);
    const void* context;
};

// One after the other.
void run_threads(Kernel kernel);

// As fibres, which switch at barriers and shuffles.
void run_fibres(Kernel kernel);

// Lets another fibre of the block run, if one can.
void yield_fibre();

// Returns and forgets what a kernel did that a GPU would not allow; null when there is nothing.
const char* take_complaint();

}  // namespace rt::cpu
