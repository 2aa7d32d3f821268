/// Every double of this magnitude or more is an integer.
const FIRST_WITHOUT_FRACTION: f64 = (1u64 << 52) as f64;

const fn power_of_two(exponent: i64) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

/// The square root of the sum of squares, scaled so that they neither overflow nor underflow.
///
/// Unlike the C library's, this vectorises, and generated code gets the same bits from the same steps.
#[inline]
pub fn hypot(x: f64, y: f64) -> f64 {
    let (x, y) = (x.abs(), y.abs());
    let largest = if x > y { x } else { y };
    let (scale, inverse) = if largest > power_of_two(500) {
        (power_of_two(-600), power_of_two(600))
    } else if largest < power_of_two(-500) {
        (power_of_two(600), power_of_two(-600))
    } else {
        (1.0, 1.0)
    };
    let (a, b) = (x * scale, y * scale);
    let length = (a * a + b * b).sqrt() * inverse;
    if (x == f64::INFINITY) | (y == f64::INFINITY) { f64::INFINITY } else { length }
}

/// Rounds down. Baseline x86-64 has no instruction for it, and `f64::floor` is a call that does not vectorise.
#[inline]
pub fn floor(x: f64) -> f64 {
    let shift = FIRST_WITHOUT_FRACTION.copysign(x);
    let nearest = ((x + shift) - shift).copysign(x);
    let below = nearest - if nearest > x { 1.0 } else { 0.0 };
    if x.abs() < FIRST_WITHOUT_FRACTION { below } else { x }
}

#[inline]
pub fn ceil(x: f64) -> f64 {
    -floor(-x)
}

#[inline]
pub fn fix(x: f64) -> f64 {
    floor(x.abs()).copysign(x)
}

/// Rounds halves away from zero.
#[inline]
pub fn round(x: f64) -> f64 {
    floor(x.abs() + 0.5f64.next_down()).copysign(x)
}

/// Whether `x` is finite and not an integer.
#[inline]
pub fn has_fraction(x: f64) -> bool {
    floor(x) < x
}

#[inline]
pub fn sign(x: f64) -> f64 {
    if x == 0.0 { 0.0 } else { x.signum() }
}

#[inline]
pub fn max(x: f64, y: f64) -> f64 {
    if y > x || x.is_nan() { y } else { x }
}

#[inline]
pub fn min(x: f64, y: f64) -> f64 {
    if y < x || x.is_nan() { y } else { x }
}

#[inline]
pub fn power(x: f64, y: f64) -> f64 {
    if y == 2.0 { x * x } else { x.powf(y) }
}

/// `rem`. With a fractional divisor, a quotient within `epsilon` of an integer leaves nothing: `rem(0.3, 0.1)` is 0.
#[inline]
pub fn remainder(x: f64, y: f64, epsilon: f64) -> f64 {
    let (whole_x, whole_y) = (x as i64, y as i64);
    let rest = if whole_y > 0 && whole_x as f64 == x && whole_y as f64 == y && whole_x.max(whole_y) < i64::MAX {
        // Far quicker than fmod.
        (whole_x % whole_y) as f64
    } else if has_fraction(y) && (x / y - round(x / y)).abs() <= epsilon * (x / y).abs() {
        0.0
    } else {
        x % y
    };
    if x == y { rest.abs() } else { rest.copysign(x) }
}

/// `mod`: as [`remainder`], with the sign of the divisor.
#[inline]
pub fn modulo(x: f64, y: f64, epsilon: f64) -> f64 {
    if y == 0.0 {
        return x;
    }
    let rest = remainder(x, y, epsilon);
    let rest = if rest != 0.0 && (rest < 0.0) != (y < 0.0) { rest + y } else { rest };
    if x == y { rest } else { rest.copysign(y) }
}

pub fn ldexp(x: f64, exponent: f64) -> f64 {
    if exponent.is_nan() { exponent } else { libm::ldexp(x, exponent as i32) }
}

/// The `e` for which `x` is `f * 2^e` with `abs(f)` in [0.5, 1); 0 for zero, Inf and NaN.
pub fn exponent(x: f64) -> f64 {
    libm::frexp(x).1.into()
}
