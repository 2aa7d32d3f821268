// Conversions between element types.
#pragma once

#include <string.h>

#include "rt/complex.h"

namespace rt {

template <class To, class From>
RT_HD To typecast(From from) {
    static_assert(sizeof(To) == sizeof(From), "typecast keeps the width");
    To to;
    memcpy(&to, &from, sizeof to);
    return to;
}

template <class T>
RT_HD T inf() {
    return T(INFINITY);
}
template <class T>
RT_HD T nan() {
    return T(NAN);
}

template <class T>
constexpr T largest = T(~uint64_t(0) >> (64 - 8 * sizeof(T) + std::is_signed_v<T>));
template <class T>
constexpr T smallest = std::is_signed_v<T> ? T(~largest<T>) : T(0);

template <class T>
constexpr T epsilon = sizeof(T) == 8 ? T(0x1p-52) : T(0x1p-23);

// As MATLAB converts: to an integer by rounding halves away from zero and saturating, with NaN as zero.
template <class To, class From>
RT_HD To cast(From x) {
    if constexpr (std::is_same_v<To, From>) {
        return x;
    } else if constexpr (is_complex<To>) {
        return {cast<Real<To>>(real(x)), cast<Real<To>>(imag(x))};
    } else if constexpr (std::is_same_v<To, bool>) {
        return real(x) != 0 || imag(x) != 0;
    } else if constexpr (is_complex<From>) {
        return cast<To>(x.re);
    } else if constexpr (std::is_floating_point_v<To> || std::is_same_v<From, bool>) {
        return To(x);
    } else if constexpr (std::is_floating_point_v<From>) {
        // Adding a half would carry the largest number below it up to one.
        constexpr From half = From(0.5) - epsilon<From> / 4;
#ifdef __CUDA_ARCH__
        // The GPU's conversion saturates, and makes NaN zero or the lowest integer.
        if constexpr (std::is_unsigned_v<To> && sizeof(To) < 4) {
            const int whole = sizeof(From) == 8 ? __double2int_rz(x + half) : __float2int_rz(x + half);
            return To(::min(::max(whole, 0), int(largest<To>)));
        }
#endif
        if (x >= From(largest<To>)) return largest<To>;
        if (!(x > From(smallest<To>))) return x != x ? To(0) : smallest<To>;
        return To(x + ::copysign(half, x));
    } else {
        if constexpr (std::is_signed_v<From>) {
            if (x < 0) return int64_t(x) < int64_t(smallest<To>) ? smallest<To> : To(x);
        }
        return uint64_t(x) > uint64_t(largest<To>) ? largest<To> : To(x);
    }
}

}  // namespace rt
