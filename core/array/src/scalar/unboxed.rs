//! Operations on real double scalars, for an interpreter's inner loops. `None` means: take the general path.

use super::{Op, functions::real, kernels, rule::Rule};
use crate::Value::{self, Double, Logical};

#[inline(always)]
pub fn binary_f64(op: Op, x: f64, y: f64) -> Option<Value> {
    Some(match op {
        Op::Plus => Double(x + y),
        Op::Minus => Double(x - y),
        Op::Times => Double(x * y),
        Op::Rdivide => Double(x / y),
        Op::Eq => Logical(x == y),
        Op::Ne => Logical(x != y),
        Op::Lt => Logical(x < y),
        Op::Le => Logical(x <= y),
        Op::Gt => Logical(x > y),
        Op::Ge => Logical(x >= y),
        _ => Double(rarer_binary(op, x, y)?),
    })
}

fn rarer_binary(op: Op, x: f64, y: f64) -> Option<f64> {
    let is_bits = |x: f64| x == f64::from(x as u32);
    match op {
        Op::Power if x >= 0.0 || !real::has_fraction(y) => Some(real::power(x, y)),
        Op::Mod => Some(real::modulo(x, y, f64::EPSILON)),
        Op::Max => Some(real::max(x, y)),
        Op::Min => Some(real::min(x, y)),
        Op::Rem | Op::Atan2 | Op::Hypot | Op::Ldexp => Some(through_kernel(op, x, y)),
        Op::Bitand | Op::Bitor | Op::Bitxor if is_bits(x) && is_bits(y) => Some(through_kernel(op, x, y)),
        _ => None,
    }
}

pub fn unary_f64(op: Op, x: f64) -> Option<Value> {
    Some(match op {
        Op::Uminus => Double(-x),
        Op::Abs => Double(x.abs()),
        Op::Floor => Double(real::floor(x)),
        Op::Sqrt if x >= 0.0 => Double(x.sqrt()),
        Op::Not if !x.is_nan() => Logical(x == 0.0),
        Op::Isnan => Logical(x.is_nan()),
        Op::Isinf => Logical(x.is_infinite()),
        Op::Isfinite => Logical(x.is_finite()),
        Op::Gammaln if x < 0.0 => return None,
        _ if op.arity() != 1 || op.rule() == Rule::Logic => return None,
        _ if kernels::real_domain(op).is_some_and(|(low, high)| x < low || x > high) => return None,
        _ => Double(through_kernel(op, x, x)),
    })
}

fn through_kernel(op: Op, x: f64, y: f64) -> f64 {
    let mut result = [0.0];
    kernels::real(op, false)(&mut result, &[x], &[y]);
    result[0]
}
