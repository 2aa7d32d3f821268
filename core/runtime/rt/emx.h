// emxArray, the variable-size array of MATLAB Coder's C interface. Data is column-major.
#ifndef M2C_EMX_H
#define M2C_EMX_H

#include <stdlib.h>

#include <new>

#include "rtwtypes.h"

namespace rt {
namespace emx {

inline void* zeroed(size_t count, size_t width) {
    void* const memory = calloc(count > 0 ? count : 1, width);
    if (!memory) throw std::bad_alloc();
    return memory;
}

// Gives the array these sizes, and returns how many elements that is. It keeps any further dimensions, as 1.
template <class Emx>
int set_sizes(Emx* array, int rank, const int* size) {
    if (array->numDimensions < rank) {
        int* const longer = static_cast<int*>(zeroed(size_t(rank), sizeof(int)));
        free(array->size);
        array->size = longer;
        array->numDimensions = rank;
    }
    int64_t count = 1;
    for (int i = 0; i < array->numDimensions; ++i) {
        array->size[i] = i >= rank ? 1 : size ? size[i] : 0;
        count *= array->size[i];
        if (count < 0 || count > INT32_MAX) throw std::bad_array_new_length();
    }
    return int(count);
}

// The contents are kept only when they fit in the memory that the array already has.
template <class Emx>
void resize(Emx* array, int rank, const int* size) {
    const int count = set_sizes(array, rank, size);
    if (array->data && count <= array->allocatedSize) return;
    void* const data = zeroed(size_t(count), sizeof *array->data);
    if (array->canFreeData) free(array->data);
    array->data = static_cast<decltype(array->data)>(data);
    array->allocatedSize = count;
    array->canFreeData = true;
}

// Borrows `data`, or with null has zeros of its own.
template <class Emx>
Emx* create(decltype(Emx::data) data, int rank, const int* size) {
    Emx* const array = static_cast<Emx*>(zeroed(1, sizeof(Emx)));
    array->data = data;
    array->allocatedSize = set_sizes(array, rank, size);
    resize(array, rank, size);
    return array;
}

template <class Emx>
void destroy(Emx* array) {
    if (!array) return;
    if (array->canFreeData) free(array->data);
    free(array->size);
    free(array);
}

}  // namespace emx
}  // namespace rt

// Defines emxArray_T and its functions.
#define M2C_EMX_ARRAY(T) \
    struct emxArray_##T { \
        T* data; \
        int* size; \
        int allocatedSize; \
        int numDimensions; \
        boolean_T canFreeData; \
    }; \
    M2C_EMX_FUNCTIONS(T)

#define M2C_EMX_FUNCTIONS(T) \
    inline emxArray_##T* emxCreateWrapperND_##T(T* data, int rank, const int* size) { \
        return rt::emx::create<emxArray_##T>(data, rank, size); \
    } \
    inline emxArray_##T* emxCreateWrapper_##T(T* data, int rows, int columns) { \
        const int size[] = {rows, columns}; \
        return emxCreateWrapperND_##T(data, 2, size); \
    } \
    inline emxArray_##T* emxCreateND_##T(int rank, const int* size) { return emxCreateWrapperND_##T(0, rank, size); } \
    inline emxArray_##T* emxCreate_##T(int rows, int columns) { return emxCreateWrapper_##T(0, rows, columns); } \
    inline void emxInitArray_##T(emxArray_##T** array, int rank) { *array = emxCreateND_##T(rank, 0); } \
    inline void emxInit_##T(emxArray_##T** array, int rank) { emxInitArray_##T(array, rank); } \
    inline void emxDestroyArray_##T(emxArray_##T* array) { rt::emx::destroy(array); } \
    inline void emxFree_##T(emxArray_##T** array) { \
        rt::emx::destroy(*array); \
        *array = 0; \
    }

M2C_EMX_ARRAY(real_T)
M2C_EMX_ARRAY(real32_T)
M2C_EMX_ARRAY(creal_T)
M2C_EMX_ARRAY(creal32_T)
M2C_EMX_ARRAY(int8_T)
M2C_EMX_ARRAY(int16_T)
M2C_EMX_ARRAY(int32_T)
M2C_EMX_ARRAY(int64_T)
M2C_EMX_ARRAY(uint8_T)
M2C_EMX_ARRAY(uint16_T)
M2C_EMX_ARRAY(uint32_T)
M2C_EMX_ARRAY(uint64_T)
M2C_EMX_ARRAY(boolean_T)
M2C_EMX_ARRAY(char_T)

#endif
