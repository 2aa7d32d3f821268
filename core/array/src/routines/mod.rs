//! The native routines that are plain loops and need no linear algebra library.

mod filter;
mod product;
mod sort;

pub use filter::{conv2, filter};
pub use product::unblocked_product;
pub use sort::sort;

use crate::{Array, Class, Error, Result, Value, parallel::widely, scalar::Kind, value::Float};

/// The kind of floating-point work on these matrices: single if any is, complex if any is.
pub fn float_kind(matrices: &[Value]) -> Result<Kind> {
    let unfit = |value: &&Value| value.class().is_none_or(Class::is_integer) || value.dims().len() > 2;
    if let Some(value) = matrices.iter().find(unfit) {
        return Err(Error::argument(format!("expected a matrix of doubles or singles, not a {}", value.describe())));
    }
    let single = matrices.iter().any(|value| value.class() == Some(Class::Single));
    Ok((if single { Class::Single } else { Class::Double }, matrices.iter().any(Value::is_complex)))
}

/// The elements of an array that was cast to the kind that `T` stores.
pub fn stored<T: crate::Element>(array: &Array) -> &[T] {
    array.as_slice().expect("the array was cast to this kind")
}

/// Adds `weight` times each item to its sum, as far as both go.
fn add_scaled<T: Float>(sums: &mut [T], items: &[T], weight: T) {
    widely!(for (sum, &item) in sums.iter_mut().zip(items) {
        *sum = *sum + item * weight;
    })
}

/// Calls `$function::<T>` with `T` the storage of a floating-point kind.
#[macro_export]
macro_rules! by_float_kind {
    ($kind:expr, $function:ident($($argument:expr),*)) => {
        match $kind {
            ($crate::Class::Single, false) => $function::<f32>($($argument),*),
            ($crate::Class::Single, true) => $function::<$crate::Complex32>($($argument),*),
            (_, false) => $function::<f64>($($argument),*),
            (_, true) => $function::<$crate::Complex64>($($argument),*),
        }
    };
}
