// Bit operations. A floating operand counts as a uint64.
#pragma once

#include "rt/scalar/arithmetic.h"

namespace rt {

template <class R>
using Bits = std::conditional_t<std::is_integral_v<R>, R, uint64_t>;

RT_BINARY bitand_(A a, B b) { return R(cast<Bits<R>>(a) & cast<Bits<R>>(b)); }
RT_BINARY bitor_(A a, B b) { return R(cast<Bits<R>>(a) | cast<Bits<R>>(b)); }
RT_BINARY bitxor(A a, B b) { return R(cast<Bits<R>>(a) ^ cast<Bits<R>>(b)); }

// To the left when `count` is positive, losing the bits that leave. To the right a signed number keeps its sign.
template <class Wanted = void, class A, class B, class R = Result<Wanted, A, A>>
RT_HD R bitshift(A a, B count) {
    constexpr int width = 8 * sizeof(Bits<R>);
    const Bits<R> bits = cast<Bits<R>>(a);
    const int shift = cast<int>(count);
    if (shift >= 0) return shift >= width ? R(0) : R(Bits<R>(uint64_t(bits) << shift));
    return shift <= -width ? R(bits >> (width - 1) >> 1) : R(bits >> -shift);
}

}  // namespace rt
