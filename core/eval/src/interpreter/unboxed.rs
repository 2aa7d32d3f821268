//! Real scalars in registers, for the fast path. Whatever a double cannot compute exactly is left to the general one.

use mat2cuda_array::scalar::{Op, binary_f64, unary_f64};
use mat2cuda_array::{Array, Class, Data, Number, Value};

/// A real scalar of any class but the 64-bit integers.
#[derive(Clone, Copy)]
pub(crate) struct Unboxed {
    x: f64,
    class: Class,
}

impl Unboxed {
    #[inline(always)]
    pub const fn double(x: f64) -> Self {
        Self { x, class: Class::Double }
    }

    #[inline(always)]
    pub const fn logical(truth: bool) -> Self {
        Self { x: truth as u8 as f64, class: Class::Logical }
    }

    #[inline(always)]
    pub fn of(value: &Value) -> Option<Self> {
        match value {
            Value::Double(x) => Some(Self::double(*x)),
            Value::Logical(truth) => Some(Self::logical(*truth)),
            Value::Array(array) if array.numel() == 1 => Self::element(array, 0),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn element(array: &Array, position: usize) -> Option<Self> {
        match array.data() {
            Data::Double(items) => items.get(position).copied().map(Self::double),
            Data::Int64(_) | Data::Uint64(_) | Data::ComplexDouble(_) | Data::ComplexSingle(_) => None,
            data => (position < data.numel()).then(|| Self { x: array.get(position).to_f64(), class: data.class() }),
        }
    }

    #[inline(always)]
    pub fn boxed(self) -> Value {
        match self.class {
            Class::Double => Value::Double(self.x),
            Class::Logical => Value::Logical(self.x != 0.0),
            class => Value::number(class, Number::Real(self.x)),
        }
    }

    /// Replaces a value, reusing its storage when it is a scalar of this class.
    #[inline(always)]
    pub fn overwrite(self, value: &mut Value) {
        match value {
            Value::Double(old) if self.class == Class::Double => *old = self.x,
            Value::Array(old) if old.numel() == 1 && old.kind() == (self.class, false) => {
                old.set(0, Number::Real(self.x))
            }
            _ => *value = self.boxed(),
        }
    }

    /// Stores into an array, if it has this position and is real, and no conversion can fail.
    #[inline(always)]
    pub fn store(self, array: &mut Array, position: usize) -> Option<()> {
        if let Some(items) = array.as_mut_slice::<f64>() {
            return items.get_mut(position).map(|item| *item = self.x);
        }
        let converts = array.class() == self.class || array.class().is_numeric();
        (position < array.numel() && converts && !array.is_complex()).then(|| array.set(position, Number::Real(self.x)))
    }

    #[inline(always)]
    pub fn truth(self) -> Option<bool> {
        (!self.x.is_nan()).then_some(self.x != 0.0)
    }

    /// The zero-based position that this subscript means.
    #[inline(always)]
    pub fn offset(self) -> Option<usize> {
        let whole = self.x as i32;
        (f64::from(whole) == self.x && whole > 0 && self.class.is_numeric()).then(|| whole as usize - 1)
    }

    #[inline]
    pub fn cast(self, class: Class) -> Option<Self> {
        let x = match class {
            Class::Double | Class::Logical => self.x,
            Class::Single => f64::from(self.x as f32),
            Class::Int64 | Class::Uint64 => return None,
            _ => {
                let (low, high) = class.range()?;
                (self.x.round() as i64).clamp(low as i64, high as i64) as f64
            }
        };
        Some(Self { x, class })
    }

    #[inline(always)]
    pub fn unary(self, op: Op) -> Option<Self> {
        let is_exact =
            matches!(op, Op::Uminus | Op::Abs | Op::Sqrt | Op::Floor | Op::Ceil | Op::Round | Op::Fix | Op::Isnan);
        match self.class {
            Class::Double => Self::of(&unary_f64(op, self.x)?),
            class if is_exact && class.is_numeric() => {
                Self::of(&unary_f64(op, self.x)?)?.cast(op.result(&[(class, false)]).ok()?.0)
            }
            _ => None,
        }
    }

    #[inline(always)]
    pub fn binary(self, op: Op, other: Self) -> Option<Self> {
        let (a, b) = (self.x, other.x);
        if (self.class, other.class) != (Class::Double, Class::Double) {
            return self.mixed(op, other);
        }
        Some(match op {
            Op::Plus => Self::double(a + b),
            Op::Minus => Self::double(a - b),
            Op::Times => Self::double(a * b),
            Op::Rdivide => Self::double(a / b),
            _ => Self::of(&binary_f64(op, a, b)?)?,
        })
    }

    /// Computes in double and rounds once, which for these operations is what the narrower class gives.
    fn mixed(self, op: Op, other: Self) -> Option<Self> {
        use Op::{And, Eq, Ge, Gt, Le, Lt, Max, Min, Minus, Ne, Or, Plus, Rdivide, Times};
        if !matches!(op, Plus | Minus | Times | Rdivide | Max | Min | Eq | Ne | Lt | Le | Gt | Ge | And | Or) {
            return None;
        }
        let classes = [self.class, other.class];
        let precision = match classes.contains(&Class::Single) {
            true if classes.iter().any(|class| class.is_integer()) || matches!(op, And | Or) => return None,
            true => Class::Single,
            false => Class::Double,
        };
        let exact = Self::of(&binary_f64(op, self.cast(precision)?.x, other.cast(precision)?.x)?)?;
        exact.cast(op.result(&classes.map(|class| (class, false))).ok()?.0)
    }
}

#[cfg(test)]
mod tests {
    use mat2cuda_array::scalar::{apply, cast};

    use super::*;

    fn samples() -> Vec<Value> {
        let numbers =
            [0.0, 1.0, -2.5, 0.1, 7.0, 0.499_999_999_999_999_94, 1e-60, 16_777_217.0, -3e9, f64::INFINITY, f64::NAN];
        Class::ALL.iter().flat_map(|&class| numbers.map(|x| cast(&x.into(), class).ok())).flatten().collect()
    }

    /// As text, because NaNs may differ in sign.
    #[track_caller]
    fn agree(fast: Option<Unboxed>, general: mat2cuda_array::Result<Value>, what: &dyn std::fmt::Debug) -> usize {
        let Some(fast) = fast else { return 0 };
        assert_eq!(format!("Ok({:?})", fast.boxed()), format!("{general:?}"), "{what:?}");
        1
    }

    #[test]
    fn whatever_is_computed_here_is_what_the_scalar_table_gives() {
        let (samples, mut compared) = (samples(), 0);
        let unboxed: Vec<_> = samples.iter().filter_map(|value| Some((value, Unboxed::of(value)?))).collect();
        for &(a, fast) in &unboxed {
            for class in Class::ALL.into_iter().filter(|class| class.is_numeric()) {
                compared += agree(fast.cast(class), cast(a, class), &(a, class));
            }
            for &op in Op::ALL.iter().filter(|op| op.arity() == 1) {
                compared += agree(fast.unary(op), apply(op, std::slice::from_ref(a)), &(op, a));
            }
            for (&op, &(b, other)) in
                Op::ALL.iter().filter(|op| op.arity() == 2).flat_map(|op| unboxed.iter().map(move |b| (op, b)))
            {
                compared += agree(fast.binary(op, other), apply(op, &[a.clone(), b.clone()]), &(op, a, b));
            }
        }
        assert!(compared > 50_000, "only {compared} cases take the fast path");
    }
}
