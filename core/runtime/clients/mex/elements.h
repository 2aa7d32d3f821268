// How MATLAB and GNU Octave store numbers and characters.
#pragma once

#include <mex.h>
#include <string.h>

#include <new>
#include <string>

#include "rt/types.h"

namespace rt::mex {

struct Failure {
    std::string id, message;
};

// Does the work, and raises its failure as a MATLAB error. That may skip destructors, so it happens where none is due.
template <class Work>
void raising(Work work) {
    static Failure failure;
    try {
        return work();
    } catch (const Failure& thrown) {
        failure = thrown;
    } catch (const std::bad_alloc&) {
        failure = {"MATLAB:nomem", "Out of memory on the host."};
    }
    mexErrMsgIdAndTxt(failure.id.c_str(), "%s", failure.message.c_str());
}

inline mxClassID class_id(Class element) {
    static const mxClassID ids[] = {mxDOUBLE_CLASS, mxSINGLE_CLASS, mxINT8_CLASS,    mxINT16_CLASS,
                                    mxINT32_CLASS,  mxINT64_CLASS,  mxUINT8_CLASS,   mxUINT16_CLASS,
                                    mxUINT32_CLASS, mxUINT64_CLASS, mxLOGICAL_CLASS, mxCHAR_CLASS};
    return ids[int(element)];
}

// Octave's characters are single bytes.
constexpr bool narrow_characters = sizeof(mxChar) == 1;

// Whether MEX stores the type's elements as generated code does.
inline bool is_native(const Type& type) {
#if !MX_HAS_INTERLEAVED_COMPLEX
    if (type.complex) return false;
#endif
    return type.element != Class::Char || !narrow_characters;
}

// Copies one element into generated code's layout. A real one leaves a complex one's second half alone.
inline void read_element(const Type& type, const mxArray* value, size_t index, char* to) {
    const char* const data = static_cast<const char*>(mxGetData(value));
    const size_t part = type.width() >> type.complex;
    if (type.element == Class::Char && narrow_characters) {
        const char16_t unit = static_cast<unsigned char>(data[index]);
        memcpy(to, &unit, sizeof unit);
    } else if (!mxIsComplex(value)) {
        memcpy(to, data + index * part, part);
    } else {
#if MX_HAS_INTERLEAVED_COMPLEX
        memcpy(to, data + index * 2 * part, 2 * part);
#else
        memcpy(to, data + index * part, part);
        memcpy(to + part, static_cast<const char*>(mxGetImagData(value)) + index * part, part);
#endif
    }
}

inline void write_element(const Type& type, mxArray* value, size_t index, const char* from) {
    char* const data = static_cast<char*>(mxGetData(value));
    const size_t width = type.width();
    if (is_native(type)) {
        memcpy(data + index * width, from, width);
    } else if (type.element == Class::Char) {
        char16_t unit;
        memcpy(&unit, from, sizeof unit);
        if (unit > 255) throw Failure{"mat2cuda:char", "In Octave, only a row of text can hold characters above 255."};
        data[index] = char(unit);
    } else {
#if !MX_HAS_INTERLEAVED_COMPLEX
        memcpy(data + index * width / 2, from, width / 2);
        memcpy(static_cast<char*>(mxGetImagData(value)) + index * width / 2, from + width / 2, width / 2);
#endif
    }
}

// The value, through the MATLAB function `conversion` if it is of the class `from`.
inline const mxArray* converted(const mxArray* value, const char* from, const char* conversion) {
    mxArray *argument = const_cast<mxArray*>(value), *result = argument;
    if (mxIsClass(value, from)) mexCallMATLAB(1, &result, 1, &argument, conversion);
    return result;
}

}  // namespace rt::mex
