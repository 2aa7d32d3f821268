// The MEX functions that a gateway uses, as MATLAB has them under -R2018a: complex numbers are interleaved, and
// characters have two bytes. With host.cpp, a gateway runs on a machine that has neither MATLAB nor Octave.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#define MX_HAS_INTERLEAVED_COMPLEX 1

using mwSize = size_t;
using mxChar = char16_t;

enum mxComplexity { mxREAL, mxCOMPLEX };
enum mxClassID {
    mxCELL_CLASS,
    mxSTRUCT_CLASS,
    mxLOGICAL_CLASS,
    mxCHAR_CLASS,
    mxDOUBLE_CLASS,
    mxSINGLE_CLASS,
    mxINT8_CLASS,
    mxUINT8_CLASS,
    mxINT16_CLASS,
    mxUINT16_CLASS,
    mxINT32_CLASS,
    mxUINT32_CLASS,
    mxINT64_CLASS,
    mxUINT64_CLASS
};

struct mxArray {
    mxClassID id;
    bool complex;
    std::vector<mwSize> size;
    mutable std::vector<char> bytes;
    std::vector<std::string> fields;
    std::vector<mxArray*> members;
};

mxArray* mxCreateUninitNumericArray(size_t rank, const mwSize* size, mxClassID id, mxComplexity complexity);
mxArray* mxCreateDoubleMatrix(mwSize rows, mwSize columns, mxComplexity complexity);
mxArray* mxCreateCharArray(size_t rank, const mwSize* size);
mxArray* mxCreateLogicalArray(size_t rank, const mwSize* size);
mxArray* mxCreateCellArray(size_t rank, const mwSize* size);
mxArray* mxCreateStructArray(size_t rank, const mwSize* size, int count, const char** names);

size_t mxGetNumberOfElements(const mxArray* array);
const char* mxGetClassName(const mxArray* array);
int mxGetFieldNumber(const mxArray* array, const char* name);
mxArray* mxGetField(const mxArray* array, size_t index, const char* name);
void mxSetField(mxArray* array, size_t index, const char* name, mxArray* value);

inline mxClassID mxGetClassID(const mxArray* array) { return array->id; }
inline void* mxGetData(const mxArray* array) { return array->bytes.data(); }
inline size_t mxGetNumberOfDimensions(const mxArray* array) { return array->size.size(); }
inline const mwSize* mxGetDimensions(const mxArray* array) { return array->size.data(); }
inline int mxGetNumberOfFields(const mxArray* array) { return int(array->fields.size()); }
inline mxArray* mxGetCell(const mxArray* array, size_t index) { return array->members.at(index); }
inline void mxSetCell(mxArray* array, size_t index, mxArray* value) { array->members.at(index) = value; }
inline bool mxIsComplex(const mxArray* array) { return array->complex; }
inline bool mxIsSparse(const mxArray*) { return false; }
inline bool mxIsChar(const mxArray* array) { return array->id == mxCHAR_CLASS; }
inline bool mxIsCell(const mxArray* array) { return array->id == mxCELL_CLASS; }
inline bool mxIsStruct(const mxArray* array) { return array->id == mxSTRUCT_CLASS; }
inline bool mxIsClass(const mxArray* array, const char* name) { return std::string(name) == mxGetClassName(array); }

int mexPrintf(const char* format, ...);
[[noreturn]] void mexErrMsgIdAndTxt(const char* id, const char* format, ...);
int mexCallMATLAB(int nlhs, mxArray** plhs, int nrhs, mxArray** prhs, const char* name);
int mexAtExit(void (*clean_up)());

extern "C" void mexFunction(int nlhs, mxArray* plhs[], int nrhs, const mxArray* prhs[]);

// What a test sees of the gateway's effects.
namespace host {

struct Error {
    std::string id, message;
};

inline std::string printed;
inline void (*at_exit)() = nullptr;

}  // namespace host
