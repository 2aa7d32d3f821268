//! The function of each operation, as a loop over a lane type.
//!
//! Singles and integers of up to 32 bits compute in doubles. For `+ - * /` and `sqrt`, rounding that result gives
//! exactly what their own arithmetic would. A complex product has several roundings, so singles have their own.

use super::{
    Op,
    functions::{complex, real, special},
};
use crate::{
    Complex32, Complex64,
    elementwise::{Kernel, Truth, kernel},
};
use std::cmp::Ordering;

pub(super) fn real(op: Op, single: bool) -> Kernel<'static, f64, f64> {
    match op {
        Op::Plus => kernel!(|x, y| x + y),
        Op::Minus => kernel!(|x, y| x - y),
        Op::Times => kernel!(|x, y| x * y),
        Op::Rdivide => kernel!(|x, y| x / y),
        Op::Power => kernel!(|x, y| real::power(x, y)),
        Op::Uminus => kernel!(|x| -x),
        Op::Abs => kernel!(|x| x.abs()),
        Op::Sign => kernel!(|x| real::sign(x)),
        Op::Sqrt => kernel!(|x| x.sqrt()),
        Op::Exp => kernel!(|x| x.exp()),
        Op::Expm1 => kernel!(|x| x.exp_m1()),
        Op::Log => kernel!(|x| x.ln()),
        Op::Log2 => kernel!(|x| x.log2()),
        Op::Log10 => kernel!(|x| x.log10()),
        Op::Log1p => kernel!(|x| x.ln_1p()),
        Op::Sin => kernel!(|x| x.sin()),
        Op::Cos => kernel!(|x| x.cos()),
        Op::Tan => kernel!(|x| x.tan()),
        Op::Asin => kernel!(|x| x.asin()),
        Op::Acos => kernel!(|x| x.acos()),
        Op::Atan => kernel!(|x| x.atan()),
        Op::Sinh => kernel!(|x| x.sinh()),
        Op::Cosh => kernel!(|x| x.cosh()),
        Op::Tanh => kernel!(|x| x.tanh()),
        Op::Asinh => kernel!(|x| libm::asinh(x)),
        Op::Acosh => kernel!(|x| libm::acosh(x)),
        Op::Atanh => kernel!(|x| libm::atanh(x)),
        Op::Erf => kernel!(|x| special::erf(x)),
        Op::Erfc => kernel!(|x| special::erfc(x)),
        Op::Erfcx => kernel!(|x| special::erfcx(x)),
        Op::Erfinv => kernel!(|x| special::erfinv(x)),
        Op::Erfcinv => kernel!(|x| special::erfcinv(x)),
        Op::Gamma => kernel!(|x| special::gamma(x)),
        Op::Gammaln => kernel!(|x| libm::lgamma(x)),
        Op::Floor => kernel!(|x| real::floor(x)),
        Op::Ceil => kernel!(|x| real::ceil(x)),
        Op::Round => kernel!(|x| real::round(x)),
        Op::Fix => kernel!(|x| real::fix(x)),
        Op::Real | Op::Conj => kernel!(|x| x),
        Op::Imag => kernel!(|_x| 0.0),
        Op::Atan2 => kernel!(|y, x| y.atan2(x)),
        Op::Hypot => kernel!(|x, y| real::hypot(x, y)),
        Op::Mod if single => kernel!(|x, y| real::modulo(x, y, f32::EPSILON.into())),
        Op::Rem if single => kernel!(|x, y| real::remainder(x, y, f32::EPSILON.into())),
        Op::Mod => kernel!(|x, y| real::modulo(x, y, f64::EPSILON)),
        Op::Rem => kernel!(|x, y| real::remainder(x, y, f64::EPSILON)),
        Op::Bitand => kernel!(|x, y| (x as i64 & y as i64) as f64),
        Op::Bitor => kernel!(|x, y| (x as i64 | y as i64) as f64),
        Op::Bitxor => kernel!(|x, y| (x as i64 ^ y as i64) as f64),
        Op::Max => kernel!(|x, y| real::max(x, y)),
        Op::Min => kernel!(|x, y| real::min(x, y)),
        Op::Cbrt => kernel!(|x| x.cbrt()),
        Op::Ldexp => kernel!(|x, y| real::ldexp(x, y)),
        Op::Exponent => kernel!(|x| real::exponent(x)),
        _ => unreachable!("`{}` has no kernel on doubles", op.name()),
    }
}

pub(super) fn real_test(op: Op) -> Kernel<'static, f64, Truth> {
    match op {
        Op::Eq => kernel!(|x, y| (x == y).into()),
        Op::Ne => kernel!(|x, y| (x != y).into()),
        Op::Lt => kernel!(|x, y| (x < y).into()),
        Op::Le => kernel!(|x, y| (x <= y).into()),
        Op::Gt => kernel!(|x, y| (x > y).into()),
        Op::Ge => kernel!(|x, y| (x >= y).into()),
        Op::Isnan => kernel!(|x| x.is_nan().into()),
        Op::Isinf => kernel!(|x| x.is_infinite().into()),
        Op::Isfinite => kernel!(|x| x.is_finite().into()),
        _ => unreachable!("`{}` is not a test", op.name()),
    }
}

/// None for the operations that do not work on truths.
pub(super) fn logic(op: Op) -> Option<Kernel<'static, Truth, Truth>> {
    Some(match op {
        Op::And | Op::Bitand | Op::Min => kernel!(|x, y| x & y),
        Op::Or | Op::Bitor | Op::Max => kernel!(|x, y| x | y),
        Op::Xor | Op::Bitxor => kernel!(|x, y| x ^ y),
        Op::Not => kernel!(|x| x ^ 1),
        _ => return None,
    })
}

/// None for the orderings, which look at the real parts alone.
pub(super) fn complex_test(op: Op) -> Option<Kernel<'static, Complex64, Truth>> {
    Some(match op {
        Op::Eq => kernel!(|z, w| (z == w).into()),
        Op::Ne => kernel!(|z, w| (z != w).into()),
        Op::Isnan => kernel!(|z| z.is_nan().into()),
        Op::Isinf => kernel!(|z| (z.re.is_infinite() || z.im.is_infinite()).into()),
        Op::Isfinite => kernel!(|z| z.is_finite().into()),
        _ => return None,
    })
}

pub(super) fn complex_to_real(op: Op) -> Kernel<'static, Complex64, f64> {
    match op {
        Op::Abs => kernel!(|z| complex::abs(z)),
        Op::Real => kernel!(|z| z.re),
        Op::Imag => kernel!(|z| z.im),
        Op::Hypot => kernel!(|z, w| real::hypot(complex::abs(z), complex::abs(w))),
        _ => unreachable!("`{}` keeps complex values complex", op.name()),
    }
}

/// For two complex singles, or a complex single divisor.
pub(super) fn complex_single(op: Op) -> Kernel<'static, Complex32, Complex32> {
    if op == Op::Times { kernel!(|z, w| z * w) } else { kernel!(|z, w| complex::divide_single(z, w)) }
}

/// `real_operands` tells which operands are real: their missing imaginary part must not meet an Inf or a NaN.
pub(super) fn complex(op: Op, real_operands: [bool; 2]) -> Kernel<'static, Complex64, Complex64> {
    fn parts(z: Complex64, f: fn(f64) -> f64) -> Complex64 {
        Complex64::new(f(z.re), f(z.im))
    }
    match op {
        Op::Plus => kernel!(|z, w| z + w),
        Op::Minus => kernel!(|z, w| z - w),
        Op::Times if real_operands[0] => kernel!(|z, w| w * z.re),
        Op::Times if real_operands[1] => kernel!(|z, w| z * w.re),
        Op::Times => kernel!(|z, w| z * w),
        Op::Rdivide => kernel!(|z, w| complex::divide(z, w)),
        Op::Power => kernel!(|z, w| complex::power(z, w)),
        Op::Uminus => kernel!(|z| -z),
        Op::Conj => kernel!(|z| z.conj()),
        Op::Sign => kernel!(|z| complex::sign(z)),
        Op::Sqrt => kernel!(|z| complex::sqrt(z)),
        Op::Exp => kernel!(|z| complex::exp(z)),
        Op::Expm1 => kernel!(|z| complex::expm1(z)),
        Op::Log => kernel!(|z| complex::log(z, f64::ln)),
        Op::Log2 => kernel!(|z| complex::log(z, f64::log2)),
        Op::Log10 => kernel!(|z| complex::log(z, f64::log10)),
        Op::Log1p => kernel!(|z| complex::log1p(z)),
        Op::Sin => kernel!(|z| z.sin()),
        Op::Cos => kernel!(|z| z.cos()),
        Op::Tan => kernel!(|z| complex::rotated(z, complex::tanh)),
        Op::Asin => kernel!(|z| complex::asin(z)),
        Op::Acos => kernel!(|z| complex::acos(z)),
        Op::Atan => kernel!(|z| complex::rotated(z, complex::atanh)),
        Op::Sinh => kernel!(|z| z.sinh()),
        Op::Cosh => kernel!(|z| z.cosh()),
        Op::Tanh => kernel!(|z| complex::tanh(z)),
        Op::Asinh => kernel!(|z| complex::rotated(z, complex::asin)),
        Op::Acosh => kernel!(|z| complex::acosh(z)),
        Op::Atanh => kernel!(|z| complex::atanh(z)),
        Op::Floor => kernel!(|z| parts(z, real::floor)),
        Op::Ceil => kernel!(|z| parts(z, real::ceil)),
        Op::Round => kernel!(|z| parts(z, real::round)),
        Op::Fix => kernel!(|z| parts(z, real::fix)),
        Op::Complex => kernel!(|z, w| Complex64::new(z.re, w.re)),
        Op::Max => kernel!(|z, w| complex::choose(z, w, Ordering::Greater)),
        Op::Min => kernel!(|z, w| complex::choose(z, w, Ordering::Less)),
        _ => unreachable!("the class rule of `{}` gives no complex result", op.name()),
    }
}

/// The interval outside which a function of one real argument is complex.
#[inline]
pub(super) fn real_domain(op: Op) -> Option<(f64, f64)> {
    match op {
        Op::Sqrt | Op::Log | Op::Log2 | Op::Log10 => Some((0.0, f64::INFINITY)),
        Op::Log1p => Some((-1.0, f64::INFINITY)),
        Op::Asin | Op::Acos | Op::Atanh => Some((-1.0, 1.0)),
        Op::Acosh => Some((1.0, f64::INFINITY)),
        _ => None,
    }
}
