// Globals that are constants in the generated code must not have other values in the workspace.
#pragma once

#include "inputs.h"

namespace rt::mex {

inline void check_global(const Type& constant) {
    const mxArray* const value = mexGetVariablePtr("global", constant.name);
    if (!value || mxIsEmpty(value)) return;
    try {
        int passed = 0;
        Inputs({nullptr, &constant, 1, 0}, &value, passed);
    } catch (const Failure&) {
        throw Failure{"mat2cuda:global", "The global '" + std::string(constant.name) +
                                             "' is a constant in the generated code, and has another value now. "
                                             "Generate the code with this value, or pass it as an input."};
    }
}

inline void check_globals(const Type* constant, int count) {
    raising([&] {
        for (int i = 0; i < count; ++i, constant = constant->next()) check_global(*constant);
    });
}

}  // namespace rt::mex
