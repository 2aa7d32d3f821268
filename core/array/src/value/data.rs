use super::{Class, Number};
use crate::{Complex32, Complex64, Error, Result};
use std::ops::{Add, Mul, Sub};

/// The elements of an array in column-major order, each class in its own storage.
#[derive(Clone, Debug)]
pub enum Data {
    Double(Vec<f64>),
    Single(Vec<f32>),
    Int8(Vec<i8>),
    Int16(Vec<i16>),
    Int32(Vec<i32>),
    Int64(Vec<i64>),
    Uint8(Vec<u8>),
    Uint16(Vec<u16>),
    Uint32(Vec<u32>),
    Uint64(Vec<u64>),
    Logical(Vec<bool>),
    /// UTF-16 code units.
    Char(Vec<u16>),
    ComplexDouble(Vec<Complex64>),
    ComplexSingle(Vec<Complex32>),
}

/// Evaluates `$body` with `$items` bound to the vector inside a [`Data`], whatever its class. The second form also
/// binds `$wrap` to the constructor of that variant.
#[macro_export]
macro_rules! with_data {
    ($data:expr, $items:pat => $body:expr) => {
        $crate::with_data!($data, $items, _wrap => $body)
    };
    ($data:expr, $items:pat, $wrap:ident => $body:expr) => {
        $crate::with_data!(@each $data, $items, $wrap, $body, Double Single Int8 Int16 Int32 Int64 Uint8 Uint16 Uint32
            Uint64 Logical Char ComplexDouble ComplexSingle)
    };
    (@each $data:expr, $items:pat, $wrap:ident, $body:expr, $($variant:ident)*) => {
        match $data {
            $($crate::Data::$variant($items) => {
                let $wrap = $crate::Data::$variant;
                $body
            })*
        }
    };
}

impl Data {
    /// Storage with no elements.
    pub fn empty(class: Class, complex: bool) -> Result<Data> {
        Ok(match (class, complex) {
            (Class::Double, true) => Data::ComplexDouble(Vec::new()),
            (Class::Single, true) => Data::ComplexSingle(Vec::new()),
            (_, true) => {
                let message = format!("complex {class} values are not supported; use single or double");
                return Err(Error::new("MATLAB:complexInteger", message));
            }
            (Class::Double, _) => Data::Double(Vec::new()),
            (Class::Single, _) => Data::Single(Vec::new()),
            (Class::Int8, _) => Data::Int8(Vec::new()),
            (Class::Int16, _) => Data::Int16(Vec::new()),
            (Class::Int32, _) => Data::Int32(Vec::new()),
            (Class::Int64, _) => Data::Int64(Vec::new()),
            (Class::Uint8, _) => Data::Uint8(Vec::new()),
            (Class::Uint16, _) => Data::Uint16(Vec::new()),
            (Class::Uint32, _) => Data::Uint32(Vec::new()),
            (Class::Uint64, _) => Data::Uint64(Vec::new()),
            (Class::Logical, _) => Data::Logical(Vec::new()),
            (Class::Char, _) => Data::Char(Vec::new()),
        })
    }

    #[inline]
    pub fn class(&self) -> Class {
        match self {
            Data::Double(_) | Data::ComplexDouble(_) => Class::Double,
            Data::Single(_) | Data::ComplexSingle(_) => Class::Single,
            Data::Int8(_) => Class::Int8,
            Data::Int16(_) => Class::Int16,
            Data::Int32(_) => Class::Int32,
            Data::Int64(_) => Class::Int64,
            Data::Uint8(_) => Class::Uint8,
            Data::Uint16(_) => Class::Uint16,
            Data::Uint32(_) => Class::Uint32,
            Data::Uint64(_) => Class::Uint64,
            Data::Logical(_) => Class::Logical,
            Data::Char(_) => Class::Char,
        }
    }

    #[inline]
    pub fn is_complex(&self) -> bool {
        matches!(self, Data::ComplexDouble(_) | Data::ComplexSingle(_))
    }

    #[inline]
    pub fn numel(&self) -> usize {
        with_data!(self, items => items.len())
    }
}

/// A Rust type that stores elements. `u16` serves both uint16 and char, and wraps as uint16.
pub trait Element: Copy + Default + PartialEq + Send + Sync + bytemuck::NoUninit + 'static {
    fn wrap(items: Vec<Self>) -> Data;
    fn vec(data: &Data) -> Option<&Vec<Self>>;
    fn vec_mut(data: &mut Data) -> Option<&mut Vec<Self>>;
    fn to_number(self) -> Number;
    /// Converts as MATLAB does, rounding and saturating. A real type takes the real part.
    fn from_number(number: Number) -> Self;
}

/// An element with floating-point arithmetic, real or complex.
pub(crate) trait Float: Element + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {}

impl Float for f64 {}
impl Float for f32 {}
impl Float for Complex64 {}
impl Float for Complex32 {}

macro_rules! element {
    ($type:ty, $variant:ident $(| $alias:ident)?, |$x:ident| $to:expr, |$n:ident| $from:expr) => {
        impl Element for $type {
            fn wrap(items: Vec<Self>) -> Data {
                Data::$variant(items)
            }

            #[inline]
            fn vec(data: &Data) -> Option<&Vec<Self>> {
                if let Data::$variant(items) $(| Data::$alias(items))? = data { Some(items) } else { None }
            }

            #[inline]
            fn vec_mut(data: &mut Data) -> Option<&mut Vec<Self>> {
                if let Data::$variant(items) $(| Data::$alias(items))? = data { Some(items) } else { None }
            }

            #[inline]
            fn to_number(self) -> Number {
                let $x = self;
                $to
            }

            #[inline]
            fn from_number($n: Number) -> Self {
                $from
            }
        }
    };
}

/// Clamps and truncates; NaN gives 0. Unlike `as`, this vectorises.
#[inline(always)]
pub(crate) fn truncate_within(x: f64, least: i32, greatest: i32) -> i32 {
    let (least, greatest) = (f64::from(least), f64::from(greatest));
    let x = if x.is_nan() { 0.0 } else { x };
    let x = if x > least { x } else { least };
    let x = if x < greatest { x } else { greatest };
    // SAFETY: `x` is finite and within the bounds.
    unsafe { x.to_int_unchecked() }
}

macro_rules! integer_elements {
    ($($type:ty: $variant:ident $(| $alias:ident)?),*) => {$(
        element!($type, $variant $(| $alias)?, |x| Number::Int(x.into()), |number| match number {
            Number::Int(n) => n.clamp(<$type>::MIN.into(), <$type>::MAX.into()) as $type,
            other => {
                // Adding just under a half and truncating rounds halves away from zero.
                let x = other.to_f64();
                let nudged = x + 0.5f64.next_down().copysign(x);
                if <$type>::BITS < 32 { truncate_within(nudged, <$type>::MIN as i32, <$type>::MAX as i32) as $type } else { nudged as $type }
            }
        });
    )*};
}

integer_elements!(i8: Int8, i16: Int16, i32: Int32, i64: Int64, u8: Uint8, u16: Uint16 | Char, u32: Uint32, u64: Uint64);
element!(f64, Double, |x| Number::Real(x), |number| number.to_f64());
element!(f32, Single, |x| Number::Real(x.into()), |number| match number {
    Number::Int(n) if n.unsigned_abs() >= 1 << f64::MANTISSA_DIGITS => n as f32,
    other => other.to_f64() as f32,
});
element!(bool, Logical, |x| Number::Int(x.into()), |number| !number.is_zero());
element!(Complex64, ComplexDouble, |z| Number::Complex(z), |number| number.to_complex());
element!(Complex32, ComplexSingle, |z| Number::Complex(Complex64::new(z.re.into(), z.im.into())), |number| {
    Complex32::new(f32::from_number(number), number.to_complex().im as f32)
});
