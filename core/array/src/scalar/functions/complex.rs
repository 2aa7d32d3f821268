//! Complex functions. On the real axis, inside the real function's domain, each gives that function's result.

use super::real::{self, hypot};
use crate::{Complex32, Complex64 as Z, Number};
use std::{cmp::Ordering, f64::consts::FRAC_PI_2};

/// Smith's division, which squares neither part of the divisor.
macro_rules! division {
    ($name:ident, $type:ident) => {
        #[inline]
        pub fn $name(a: $type, b: $type) -> $type {
            if b.im == 0.0 {
                // A quotient of real numbers is real, even if the divisor is zero or NaN.
                let stays_real = a.im == 0.0 && (b.re == 0.0 || b.re.is_nan());
                $type::new(a.re / b.re, if stays_real { a.im } else { a.im / b.re })
            } else if b.re.abs() >= b.im.abs() {
                let ratio = b.im / b.re;
                $type::new(a.re + a.im * ratio, a.im - a.re * ratio) / (b.re + b.im * ratio)
            } else {
                let ratio = b.re / b.im;
                $type::new(a.re * ratio + a.im, a.im * ratio - a.re) / (b.re * ratio + b.im)
            }
        }
    };
}

division!(divide, Z);
division!(divide_single, Complex32);

#[inline]
pub fn abs(z: Z) -> f64 {
    hypot(z.re, z.im)
}

pub fn sign(z: Z) -> Z {
    if z == Z::ZERO { z } else { z / abs(z) }
}

/// `b` if it is `wanted` in the order of magnitudes, or `a` is NaN; else `a`.
pub fn choose(a: Z, b: Z, wanted: Ordering) -> Z {
    if a.is_nan() || Number::Complex(b).rank(Number::Complex(a)) == Some(wanted) { b } else { a }
}

/// The principal root; the sign of a zero imaginary part picks the side of the cut.
fn signed_sqrt(z: Z) -> Z {
    if z.im.is_infinite() {
        return Z::new(f64::INFINITY, z.im);
    }
    if z.im == 0.0 {
        let root = z.re.abs().sqrt();
        return if z.re < 0.0 { Z::new(0.0, root.copysign(z.im)) } else { Z::new(root, z.im) };
    }
    let large = (0.5 * z.re.abs() + 0.5 * abs(z)).sqrt();
    let small = z.im.abs() / (2.0 * large);
    if z.re < 0.0 { Z::new(small, large.copysign(z.im)) } else { Z::new(large, small.copysign(z.im)) }
}

/// MATLAB takes a value with a zero imaginary part as real, whatever the sign of that zero.
fn without_negative_zero(z: Z) -> Z {
    Z::new(z.re, z.im + 0.0)
}

pub fn sqrt(z: Z) -> Z {
    signed_sqrt(without_negative_zero(z))
}

pub fn exp(z: Z) -> Z {
    if z.im == 0.0 { z.re.exp().into() } else { Z::from_polar(z.re.exp(), z.im) }
}

pub fn expm1(z: Z) -> Z {
    if z.im == 0.0 {
        return z.re.exp_m1().into();
    }
    Z::new(z.re.exp_m1() * z.im.cos() - 2.0 * (0.5 * z.im).sin().powi(2), z.re.exp() * z.im.sin())
}

/// The logarithm to the base of the real logarithm `log`.
pub fn log(z: Z, log: fn(f64) -> f64) -> Z {
    let angle = if z.im == 0.0 && z.re.is_nan() { 0.0 } else { without_negative_zero(z + 0.0).arg() };
    Z::new(log(abs(z)), angle * log(std::f64::consts::E))
}

pub fn log1p(z: Z) -> Z {
    if z.im == 0.0 && z.re >= -1.0 {
        z.re.ln_1p().into()
    } else if abs(z) < 0.5 {
        Z::new(0.5 * (z.re * (2.0 + z.re) + z.im * z.im).ln_1p(), (z + 1.0).arg())
    } else {
        log(z + 1.0, f64::ln)
    }
}

pub fn power(z: Z, w: Z) -> Z {
    if w.im == 0.0 {
        let fractional = real::has_fraction(w.re);
        if z.im == 0.0 && !(z.re < 0.0 && fractional) {
            return real::power(z.re, w.re).into();
        }
        if !fractional && w.re.abs() <= 1024.0 {
            let product = z.powu(w.re.abs() as u32);
            return if w.re < 0.0 { divide(Z::ONE, product) } else { product };
        }
        return Z::from_polar(abs(z).powf(w.re), without_negative_zero(z).arg() * w.re);
    }
    if z == Z::ZERO && w.re > 0.0 { z } else { exp(w * log(z, f64::ln)) }
}

/// `f(i*z) / i`, which turns a hyperbolic function into its circular twin and back.
pub fn rotated(z: Z, f: fn(Z) -> Z) -> Z {
    let w = f(Z::new(-z.im, z.re));
    Z::new(w.im, -w.re)
}

pub fn tanh(z: Z) -> Z {
    if z.re.abs() > 20.0 {
        return Z::new(z.re.signum(), 2.0 * (2.0 * z.im).sin() * (-2.0 * z.re.abs()).exp());
    }
    let (tangent, sine) = (z.im.tan(), z.re.sinh());
    let secant_squared = 1.0 + tangent * tangent;
    Z::new(secant_squared * z.re.cosh() * sine, tangent) / (1.0 + secant_squared * sine * sine)
}

/// The roots of `1 - z` and `1 + z`. MATLAB approaches the cut beyond 1 from below, and that before -1 from above.
fn roots_about_one(z: Z) -> (Z, Z) {
    let im = if z.im == 0.0 { 0.0f64.copysign(-z.re) } else { z.im };
    (signed_sqrt(Z::new(1.0 - z.re, -im)), signed_sqrt(Z::new(1.0 + z.re, im)))
}

pub fn asin(z: Z) -> Z {
    let (a, b) = roots_about_one(z);
    Z::new(z.re.atan2((a * b).re), libm::asinh((a.conj() * b).im))
}

pub fn acos(z: Z) -> Z {
    let (a, b) = roots_about_one(z);
    Z::new(2.0 * a.re.atan2(b.re), libm::asinh((b.conj() * a).im))
}

pub fn acosh(z: Z) -> Z {
    let (a, b) = (sqrt(z - 1.0), sqrt(z + 1.0));
    Z::new(libm::asinh((a.conj() * b).re), 2.0 * a.im.atan2(b.re))
}

pub fn atanh(z: Z) -> Z {
    match z {
        Z { re, im: 0.0 } if re.abs() > 1.0 => Z::new(libm::atanh(1.0 / re), FRAC_PI_2.copysign(re)),
        Z { re, im: 0.0 } => libm::atanh(re).into(),
        _ => (log1p(z) - log1p(-z)) * 0.5,
    }
}
