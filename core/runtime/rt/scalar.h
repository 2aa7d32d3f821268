// MATLAB's element-wise operations, for host and device. Each has the name of its MATLAB function.
//
// Floating operands have the result's precision, and either may be complex. An operation with an integer result is
// called as rt::NAME<R>(a, b), each operand being R or double; it rounds and saturates.
#pragma once

#include "rt/scalar/arithmetic.h"
#include "rt/scalar/bits.h"
#include "rt/scalar/compare.h"
#include "rt/scalar/complex_functions.h"
#include "rt/scalar/special.h"
