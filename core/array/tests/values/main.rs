//! Behaviour that the cases run against GNU Octave cannot show: where MATLAB differs, errors, and sharing.

mod arithmetic;
mod indexing;
mod primitives;

use mat2cuda_array::{Array, Complex64, Element, Value};

fn array<T: Element, const N: usize>(dims: [usize; N], items: &[T]) -> Value {
    Array::new(dims, items.to_vec()).into()
}

fn row<T: Element>(items: &[T]) -> Value {
    array([1, items.len()], items)
}

fn complex(re: f64, im: f64) -> Value {
    row(&[Complex64::new(re, im)])
}

/// 1, 2, 3 and so on, in the given size.
fn counting<const N: usize>(dims: [usize; N]) -> Value {
    array(dims, &(1..=dims.iter().product::<usize>()).map(|k| k as f64).collect::<Vec<_>>())
}

fn address(value: &Value) -> *const u8 {
    value.to_array().unwrap().bytes().as_ptr()
}
