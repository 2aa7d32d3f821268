// The triangular factor of a matrix with few columns and many rows, in one pass over it.
#pragma once

#include "rt/base.h"

namespace rt::dense {

constexpr int widest_tall = 64;

inline bool is_tall(int m, int n) { return m >= 1024 && n > 0 && n <= widest_tall; }

// On device memory. `r` is n x n; `a` stays as it is.
void tall_qr(Kind kind, int m, int n, const void* a, void* r);

}  // namespace rt::dense
