// Where the stand-in keeps the functions of numerics.h.
#pragma once

#include "numerics.h"
#include "rt/error.h"

namespace rt::cpu {

inline const m2c_numerics* numerics_table = nullptr;

inline void set_numerics(const m2c_numerics* table) { numerics_table = table; }

inline const m2c_numerics& numerics() {
    if (!numerics_table) {
        fail(M2C_DEVICE_ERROR, "mat2cuda:standIn",
             "On the CPU, code that uses cuBLAS, cuFFT or cuSOLVER runs only inside mat2cuda. "
             "Generate it with `codegen --on cpu`, which switches them off.");
    }
    return *numerics_table;
}

inline void require_success(int32_t status, const char* routine) {
    if (status != 0) fail(M2C_ERROR, "mat2cuda:noConvergence", "%s failed. Check its input for NaN and Inf.", routine);
}

}  // namespace rt::cpu
