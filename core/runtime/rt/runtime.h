// Everything that generated code uses, apart from the CUDA libraries.
#pragma once

#include "rt/array.h"
#include "rt/caller.h"
#include "rt/launch.h"
#include "rt/parallel.h"
#include "rt/program.h"
#include "rt/random.h"
#include "rt/scalar.h"
#include "rt/text.h"

// What the settings CustomHeaderCode and CustomSourceCode hold, for coder.ceval.
#if __has_include("custom_source_code.h")
#include "custom_source_code.h"
#endif
