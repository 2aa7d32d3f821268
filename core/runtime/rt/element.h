// The element types of arrays.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include <type_traits>

namespace rt {

constexpr int max_rank = 8;
constexpr int64_t max_elements = 2147483647;

template <class T>
struct alignas(2 * sizeof(T)) Complex {
    T re, im;
};

template <class T>
struct Parts {
    using Real = T;
};
template <class T>
struct Parts<Complex<T>> {
    using Real = T;
};

// The type of an element's real part.
template <class T>
using Real = typename Parts<T>::Real;

template <class T>
constexpr bool is_complex = !std::is_same_v<T, Real<T>>;

enum class Class { Double, Single, Int8, Int16, Int32, Int64, Uint8, Uint16, Uint32, Uint64, Logical, Char };

template <class T>
constexpr Class class_of() {
    using R = Real<T>;
    if (std::is_same_v<R, bool>) return Class::Logical;
    if (std::is_same_v<R, char16_t>) return Class::Char;
    if (std::is_floating_point_v<R>) return sizeof(R) == 8 ? Class::Double : Class::Single;
    const int width = sizeof(R) == 1 ? 0 : sizeof(R) == 2 ? 1 : sizeof(R) == 4 ? 2 : 3;
    return Class(int(std::is_signed_v<R> ? Class::Int8 : Class::Uint8) + width);
}

// Calls `visit` with a zero of the class's element type.
template <class Visit>
auto with_class(Class element, Visit visit) {
    switch (element) {
        case Class::Double: return visit(double());
        case Class::Single: return visit(float());
        case Class::Int8: return visit(int8_t());
        case Class::Int16: return visit(int16_t());
        case Class::Int32: return visit(int32_t());
        case Class::Int64: return visit(int64_t());
        case Class::Uint8: return visit(uint8_t());
        case Class::Uint16: return visit(uint16_t());
        case Class::Uint32: return visit(uint32_t());
        case Class::Uint64: return visit(uint64_t());
        case Class::Logical: return visit(bool());
        default: return visit(char16_t());
    }
}

// The element types of the dense-algebra libraries.
enum class Kind { Double, Single, ComplexDouble, ComplexSingle };

template <class T>
constexpr Kind kind_of = Kind((is_complex<T> ? 2 : 0) + (sizeof(Real<T>) == 4 ? 1 : 0));

template <class Visit>
auto with_kind(Kind kind, Visit visit) {
    switch (kind) {
        case Kind::Double: return visit(double());
        case Kind::Single: return visit(float());
        case Kind::ComplexDouble: return visit(Complex<double>());
        default: return visit(Complex<float>());
    }
}

// Keeps a parameter out of template deduction, so that its argument converts as in a plain call.
template <class T>
using Exactly = typename std::enable_if<true, T>::type;

}  // namespace rt
