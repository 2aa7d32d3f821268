// The names that C++ written for MATLAB Coder and GPU Coder uses for element types.
#ifndef RTWTYPES_H
#define RTWTYPES_H

#include <stddef.h>
#include <stdint.h>

typedef double real_T, real64_T, time_T;
typedef float real32_T;
typedef int8_t int8_T;
typedef int16_t int16_T;
typedef int32_t int32_T;
typedef int64_t int64_T;
typedef uint8_t uint8_T;
typedef uint16_t uint16_T;
typedef uint32_t uint32_T;
typedef uint64_t uint64_T;
typedef bool boolean_T;
typedef char char_T, byte_T;
typedef int int_T;
typedef unsigned uint_T;

#define M2C_COMPLEX(name, T) \
    typedef struct { \
        T re, im; \
    } name;

M2C_COMPLEX(creal_T, real_T)
M2C_COMPLEX(creal32_T, real32_T)
M2C_COMPLEX(cint8_T, int8_T)
M2C_COMPLEX(cint16_T, int16_T)
M2C_COMPLEX(cint32_T, int32_T)
M2C_COMPLEX(cint64_T, int64_T)
M2C_COMPLEX(cuint8_T, uint8_T)
M2C_COMPLEX(cuint16_T, uint16_T)
M2C_COMPLEX(cuint32_T, uint32_T)
M2C_COMPLEX(cuint64_T, uint64_T)
typedef creal_T creal64_T;

#define rtInf __builtin_inf()
#define rtMinusInf (-__builtin_inf())
#define rtNaN __builtin_nan("")
#define rtInfF __builtin_inff()
#define rtMinusInfF (-__builtin_inff())
#define rtNaNF __builtin_nanf("")

#endif
