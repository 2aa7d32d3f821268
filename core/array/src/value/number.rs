use crate::{Complex64, scalar::hypot};
use std::cmp::Ordering;

/// One element of any class, held exactly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    /// A double or a single.
    Real(f64),
    /// An integer, a logical or a character code.
    Int(i128),
    Complex(Complex64),
}

impl Number {
    /// The real part, rounded to the nearest double.
    #[inline]
    pub fn to_f64(self) -> f64 {
        match self {
            Number::Real(x) => x,
            Number::Int(n) => i64::try_from(n).map_or_else(|_| n as f64, |n| n as f64),
            Number::Complex(z) => z.re,
        }
    }

    #[inline]
    pub fn to_complex(self) -> Complex64 {
        match self {
            Number::Complex(z) => z,
            real => real.to_f64().into(),
        }
    }

    /// The real part rounded half away from zero; NaN gives 0.
    #[inline]
    pub fn to_int(self) -> i128 {
        match self {
            Number::Int(n) => n,
            other => other.to_f64().round() as i128,
        }
    }

    #[inline]
    pub fn is_nan(self) -> bool {
        self.to_complex().is_nan()
    }

    #[inline]
    pub fn is_zero(self) -> bool {
        self.to_complex() == Complex64::ZERO
    }

    /// The exact order of the real parts; none when one is NaN.
    pub fn compare(self, other: Number) -> Option<Ordering> {
        // Rounding keeps order, so only a tie between the rounded values needs the integers.
        let rounded = self.to_f64().partial_cmp(&other.to_f64())?;
        let exact = matches!(self, Number::Int(_)) || matches!(other, Number::Int(_));
        Some(if exact { rounded.then_with(|| self.to_int().cmp(&other.to_int())) } else { rounded })
    }

    /// The order that `max` and `sort` use: complex values by magnitude, then by angle.
    pub fn rank(self, other: Number) -> Option<Ordering> {
        let (Number::Complex(a), Number::Complex(b)) = (self, other) else { return self.compare(other) };
        match hypot(a.re, a.im).partial_cmp(&hypot(b.re, b.im))? {
            Ordering::Equal => a.arg().partial_cmp(&b.arg()),
            order => Some(order),
        }
    }
}
