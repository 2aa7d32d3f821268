//! Arithmetic on 64-bit integers and on bits, which must never pass through a double.

use super::real;
use crate::{Class, Number, scalar::Op};
use std::cmp::Ordering::{self, Equal, Greater, Less};

/// Past every 64-bit integer, with room left to add another.
const HUGE: i128 = 1 << 100;

/// One element of a result of class `class`, before saturation. A unary operation ignores `b`.
pub fn evaluate(op: Op, class: Class, a: Number, b: Number) -> Number {
    let is = |orders: &[Ordering]| i128::from(a.compare(b).is_some_and(|order| orders.contains(&order)));
    let real_pair = a.to_complex().im == b.to_complex().im;
    Number::Int(match op {
        Op::Eq => is(&[Equal]) & i128::from(real_pair),
        Op::Ne => 1 - (is(&[Equal]) & i128::from(real_pair)),
        Op::Lt => is(&[Less]),
        Op::Le => is(&[Less, Equal]),
        Op::Gt => is(&[Greater]),
        Op::Ge => is(&[Greater, Equal]),
        Op::Max => return if a.is_nan() || is(&[Less]) == 1 { b } else { a },
        Op::Min => return if a.is_nan() || is(&[Greater]) == 1 { b } else { a },
        Op::Uminus => -a.to_int(),
        Op::Abs => a.to_int().abs(),
        Op::Sign => a.to_int().signum(),
        Op::Imag => 0,
        Op::Floor | Op::Ceil | Op::Round | Op::Fix | Op::Real | Op::Conj => return a,
        Op::Bitand => a.to_int() & b.to_int(),
        Op::Bitor => a.to_int() | b.to_int(),
        Op::Bitxor => a.to_int() ^ b.to_int(),
        Op::Bitshift => shift(class, a.to_int(), b.to_f64()),
        _ => return arithmetic(op, a, b),
    })
}

/// Shifts left, or right for a negative count. Bits that leave the class are dropped; a float counts as a uint64.
pub fn shift(class: Class, bits: i128, count: f64) -> i128 {
    let class = if class.is_integer() { class } else { Class::Uint64 };
    let distance = count.abs().min(64.0) as u32;
    if count < 0.0 {
        return bits >> distance;
    }
    let unused = 128 - 8 * class.bytes() as u32;
    let top = bits << distance << unused;
    if class.is_signed() { top >> unused } else { (top as u128 >> unused) as i128 }
}

fn arithmetic(op: Op, a: Number, b: Number) -> Number {
    let (x, y) = (a.to_f64(), b.to_f64());
    let finite = x.is_finite() && y.is_finite();
    let whole = finite && !real::has_fraction(x) && !real::has_fraction(y);
    match op {
        Op::Plus if finite => Number::Int(sum(split(a), split(b), 1)),
        Op::Minus if finite => Number::Int(sum(split(a), split(b), -1)),
        Op::Times if finite => {
            let ((m, e), (n, f)) = (dyadic(a), dyadic(b));
            Number::Int(quotient(m.saturating_mul(n), 1, e + f))
        }
        Op::Rdivide if finite && y != 0.0 => {
            let ((m, e), (n, f)) = (dyadic(a), dyadic(b));
            Number::Int(quotient(m, n, e - f))
        }
        // Past 128 the result has saturated, and only the parity of the exponent still matters.
        Op::Power if whole && y >= 0.0 => {
            let exponent = b.to_int().min(128 + b.to_int() % 2);
            Number::Int(a.to_int().saturating_pow(exponent as u32))
        }
        Op::Mod if y == 0.0 => a,
        Op::Mod | Op::Rem if whole && y != 0.0 => {
            let (rest, divisor) = (a.to_int().wrapping_rem(b.to_int()), b.to_int());
            let wraps = op == Op::Mod && rest != 0 && (rest < 0) != (divisor < 0);
            Number::Int(if wraps { rest + divisor } else { rest })
        }
        Op::Plus => Number::Real(x + y),
        Op::Minus => Number::Real(x - y),
        Op::Times => Number::Real(x * y),
        Op::Rdivide => Number::Real(x / y),
        Op::Power => Number::Real(x.powf(y)),
        Op::Mod => Number::Real(real::modulo(x, y, f64::EPSILON)),
        Op::Rem => Number::Real(real::remainder(x, y, f64::EPSILON)),
        _ => unreachable!("the class rule of `{}` refuses integers", op.name()),
    }
}

/// The whole part and the fraction.
fn split(number: Number) -> (i128, f64) {
    match number {
        Number::Int(n) => (n, 0.0),
        other => ((other.to_f64() as i128).clamp(-HUGE, HUGE), other.to_f64().fract()),
    }
}

/// `a + sign * b`, rounded. At most one of them has a fraction.
fn sum(a: (i128, f64), b: (i128, f64), sign: i8) -> i128 {
    let (whole, fraction) = (a.0 + i128::from(sign) * b.0, a.1 + f64::from(sign) * b.1);
    let half_towards_zero = fraction.abs() == 0.5 && whole != 0 && (whole < 0) != (fraction < 0.0);
    if half_towards_zero { whole } else { whole + real::round(fraction) as i128 }
}

/// `(m, e)` for which the number is `m * 2^e`.
fn dyadic(number: Number) -> (i128, i32) {
    match number {
        Number::Int(n) => (n, 0),
        other => {
            let (fraction, exponent) = libm::frexp(other.to_f64());
            (libm::ldexp(fraction, 53) as i128, exponent - 53)
        }
    }
}

/// `numerator / denominator * 2^exponent`, rounded half away from zero.
fn quotient(numerator: i128, denominator: i128, exponent: i32) -> i128 {
    let sign = numerator.signum() * denominator.signum();
    let scaled = |n: i128, by: i32| {
        let (n, by) = (n.unsigned_abs(), by.max(0).unsigned_abs());
        (by <= n.leading_zeros()).then(|| n.unbounded_shl(by))
    };
    match (scaled(numerator, exponent), scaled(denominator, -exponent)) {
        (None, _) => sign * HUGE,
        (_, None) => 0,
        (Some(n), Some(d)) => sign * (n / d + u128::from(n % d >= d - n % d)).min(HUGE as u128) as i128,
    }
}
