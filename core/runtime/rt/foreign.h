// Arrays as other libraries lay them out and pass them around.
#pragma once

#include "rt/abi.h"
#include "rt/array.h"

namespace rt {

// Makes `data` a column-major copy, on the device, of an input that has strides.
void read_strided(const m2c_array& input, Storage& data, size_t width);

// See `m2c_program::to_dlpack`.
void* to_dlpack(const m2c_array* output, int32_t rank, int32_t type_code);

}  // namespace rt
