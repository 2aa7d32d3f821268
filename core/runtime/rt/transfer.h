// Copies, on the call's stream.
#pragma once

#include "rt/base.h"

namespace rt {

// Returns once `from` may be changed.
void upload(void* to, const void* from, size_t bytes);

// Returns once `to` is complete, or raises a pending fault.
void download(void* to, const void* from, size_t bytes);

void copy_on_device(void* to, const void* from, size_t bytes);
void copy_on_host(void* to, const void* from, size_t bytes);

}  // namespace rt
