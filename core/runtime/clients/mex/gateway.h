// A MEX gateway for any generated program, in MATLAB and in GNU Octave.
#pragma once

#include <memory>

#include "inputs.h"
#include "outputs.h"

namespace rt::mex {

// A program of several entry points takes the name of one as its first argument, which this removes.
inline std::string take_function(const Program& program, int& given, const mxArray* const*& values) {
    const std::string first = program.signatures[0].function;
    std::string names = "'" + first + "'";
    for (int i = 1; i < program.signature_count; ++i) {
        const char* const name = program.signatures[i].function;
        if (strcmp(name, program.signatures[i - 1].function) != 0) names += std::string(", '") + name + "'";
    }
    if (first == program.signatures[program.signature_count - 1].function) return first;
    const mxArray* const text = given > 0 ? converted(*values, "string", "char") : nullptr;
    std::string name;
    for (size_t i = 0; text && mxIsChar(text) && i < mxGetNumberOfElements(text); ++i)
        name += char(static_cast<const mxChar*>(mxGetData(text))[i]);
    for (int i = 0; i < program.signature_count; ++i) {
        if (name == program.signatures[i].function) return --given, ++values, name;
    }
    throw Failure{"mat2cuda:entryPoint", "The first input must name an entry point: " + names + "."};
}

// Of the signatures that fit, the one with the fewest spare outputs, and then one that widens nothing. When none
// fits, the refusal is the nearest one's.
inline std::unique_ptr<Inputs> choose(const Program& program, int wanted, int given, const mxArray* const* values,
                                      int& chosen) {
    const std::string function = take_function(program, given, values);
    std::unique_ptr<Inputs> best;
    int best_cost = 0, nearest = 0;
    Failure refusal = {"mat2cuda:count", function + " was not generated for " + std::to_string(given) + " inputs and " +
                                             std::to_string(wanted) + " outputs."};
    for (int i = program.signature_count - 1; i >= 0; --i) {
        const Signature& signature = program.signatures[i];
        if (function != signature.function || signature.inputs != given || signature.outputs < wanted) continue;
        int passed = 0;
        try {
            auto inputs = std::make_unique<Inputs>(signature, values, passed);
            const int cost = 2 * signature.outputs + inputs->widened;
            if (!best || cost <= best_cost) best = std::move(inputs), best_cost = cost, chosen = i;
        } catch (const Failure& failure) {
            if (passed >= nearest) refusal = failure, nearest = passed;
        }
    }
    if (!best) throw refusal;
    return best;
}

inline void call(const Program& program, const m2c_program& library, int nlhs, mxArray** plhs, int nrhs,
                 const mxArray* const* prhs) {
    m2c_call call = {};
    const std::unique_ptr<Inputs> inputs = choose(program, nlhs, nrhs, prhs, call.signature);
    const Signature& signature = program.signatures[call.signature];
    Outputs outputs(library, signature);
    call.inputs = inputs->leaves.data();
    call.outputs = outputs.leaves.data();
    call.print = [](void*, int32_t, const char* text, size_t length) {
        mexPrintf("%s", std::string(text, length).c_str());
    };
    if (library.call(&call) != M2C_OK) throw_error(call.error);
    const Type* type = signature.output_types();
    for (int i = 0; i < signature.outputs && (i == 0 || i < nlhs); ++i, type = type->next())
        plhs[i] = outputs.make(*type);
}

inline void gateway(const Program& program, const m2c_program& library, int nlhs, mxArray** plhs, int nrhs,
                    const mxArray* const* prhs) {
    mexAtExit(library.terminate);
    raising([&] { call(program, library, nlhs, plhs, nrhs, prhs); });
}

}  // namespace rt::mex
