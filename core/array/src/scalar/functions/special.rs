use super::real::has_fraction;
use std::f64::consts::FRAC_2_SQRT_PI;

// Rust has no stable form of these. The C library's are quicker than the `libm` crate's, and are what generated code
// calls on the CPU.
unsafe extern "C" {
    pub safe fn erf(x: f64) -> f64;
    pub safe fn erfc(x: f64) -> f64;
    safe fn tgamma(x: f64) -> f64;
}

pub fn gamma(x: f64) -> f64 {
    if x < 0.0 && x.is_finite() && !has_fraction(x) { f64::INFINITY } else { tgamma(x) }
}

/// `exp(x^2) * erfc(x)`
pub fn erfcx(x: f64) -> f64 {
    if x < -27.0 {
        f64::INFINITY
    } else if x < 25.0 {
        // The exponential magnifies the rounding of the square, so that error is carried along.
        let square = x * x;
        square.exp() * erfc(x) * (1.0 + x.mul_add(x, -square))
    } else {
        let ratio = 0.5 / (x * x);
        let asymptotic_series = (0..8).rev().fold(1.0, |tail, k| 1.0 - f64::from(2 * k + 1) * ratio * tail);
        0.5 * FRAC_2_SQRT_PI / x * asymptotic_series
    }
}

pub fn erfinv(y: f64) -> f64 {
    if y.abs() > 0.5 {
        return erfcinv(1.0 - y.abs()).copysign(y);
    }
    let halley_step = |x: f64| {
        let newton = (erf(x) - y) / (FRAC_2_SQRT_PI * (-x * x).exp());
        x - newton / (1.0 + x * newton)
    };
    (0..3).fold(y / FRAC_2_SQRT_PI, |x, _| halley_step(x))
}

pub fn erfcinv(y: f64) -> f64 {
    if y > 1.5 {
        return -erfcinv(2.0 - y);
    }
    if y >= 0.5 {
        return erfinv(1.0 - y);
    }
    if y == 0.0 {
        return f64::INFINITY;
    }
    // Newton's method on the logarithm, which is nearly a parabola and does not underflow.
    let target = y.ln();
    let newton_step = |x: f64| {
        let scaled = erfcx(x);
        x + (scaled.ln() - x * x - target) * scaled / FRAC_2_SQRT_PI
    };
    (0..5).fold((-target).sqrt(), |x, _| newton_step(x))
}
