#include <algorithm>
#include <cstdarg>
#include <cstdio>
#include <deque>

#include "mex.h"

namespace {

const struct {
    const char* name;
    size_t width;
} classes[] = {{"cell", 0},  {"struct", 0}, {"logical", 1}, {"char", 2},  {"double", 8}, {"single", 4}, {"int8", 1},
               {"uint8", 1}, {"int16", 2},  {"uint16", 2},  {"int32", 4}, {"uint32", 4}, {"int64", 8},  {"uint64", 8}};

std::deque<mxArray> arrays;

std::string formatted(const char* format, va_list values) {
    char text[4096];
    std::vsnprintf(text, sizeof text, format, values);
    return text;
}

}  // namespace

mxArray* mxCreateUninitNumericArray(size_t rank, const mwSize* size, mxClassID id, mxComplexity complexity) {
    arrays.push_back({id, complexity == mxCOMPLEX, {size, size + rank}, {}, {}, {}});
    mxArray* const array = &arrays.back();
    array->bytes.resize(mxGetNumberOfElements(array) * classes[id].width << array->complex, -1);
    return array;
}

mxArray* mxCreateDoubleMatrix(mwSize rows, mwSize columns, mxComplexity complexity) {
    const mwSize size[] = {rows, columns};
    return mxCreateUninitNumericArray(2, size, mxDOUBLE_CLASS, complexity);
}

mxArray* mxCreateCharArray(size_t rank, const mwSize* size) {
    return mxCreateUninitNumericArray(rank, size, mxCHAR_CLASS, mxREAL);
}

mxArray* mxCreateLogicalArray(size_t rank, const mwSize* size) {
    return mxCreateUninitNumericArray(rank, size, mxLOGICAL_CLASS, mxREAL);
}

mxArray* mxCreateCellArray(size_t rank, const mwSize* size) {
    mxArray* const array = mxCreateUninitNumericArray(rank, size, mxCELL_CLASS, mxREAL);
    array->members.resize(mxGetNumberOfElements(array));
    return array;
}

mxArray* mxCreateStructArray(size_t rank, const mwSize* size, int count, const char** names) {
    mxArray* const array = mxCreateUninitNumericArray(rank, size, mxSTRUCT_CLASS, mxREAL);
    array->fields.assign(names, names + count);
    array->members.resize(mxGetNumberOfElements(array) * count);
    return array;
}

size_t mxGetNumberOfElements(const mxArray* array) {
    size_t count = 1;
    for (const mwSize extent : array->size) count *= extent;
    return count;
}

const char* mxGetClassName(const mxArray* array) { return classes[array->id].name; }

int mxGetFieldNumber(const mxArray* array, const char* name) {
    const auto found = std::find(array->fields.begin(), array->fields.end(), name);
    return found == array->fields.end() ? -1 : int(found - array->fields.begin());
}

mxArray* mxGetField(const mxArray* array, size_t index, const char* name) {
    return array->members.at(index * array->fields.size() + mxGetFieldNumber(array, name));
}

void mxSetField(mxArray* array, size_t index, const char* name, mxArray* value) {
    array->members.at(index * array->fields.size() + mxGetFieldNumber(array, name)) = value;
}

int mexPrintf(const char* format, ...) {
    va_list values;
    va_start(values, format);
    const std::string text = formatted(format, values);
    va_end(values);
    host::printed += text;
    return int(text.size());
}

void mexErrMsgIdAndTxt(const char* id, const char* format, ...) {
    va_list values;
    va_start(values, format);
    const std::string message = formatted(format, values);
    va_end(values);
    throw host::Error{id, message};
}

int mexCallMATLAB(int, mxArray**, int, mxArray**, const char* name) {
    mexErrMsgIdAndTxt("host:undefined", "This host has no function '%s'.", name);
}

int mexAtExit(void (*clean_up)()) {
    host::at_exit = clean_up;
    return 0;
}
