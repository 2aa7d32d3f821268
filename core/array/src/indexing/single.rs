//! One element of a numeric array by scalar subscripts, for an interpreter's inner loops.

use crate::{Array, Class, Data, Dims, Number, Value};

/// `value(indices)`, or `None` when the general [`super::index`] must decide.
#[inline]
pub fn element(value: &Value, indices: &[f64]) -> Option<Value> {
    let Value::Array(array) = value else { return None };
    let position = locate(array.dims(), array.numel(), indices)?;
    Some(match array.data() {
        Data::Double(items) => Value::Double(items[position]),
        Data::Logical(items) => Value::Logical(items[position]),
        _ => match array.get(position) {
            Number::Complex(z) if z.im == 0.0 => Value::number(array.class(), Number::Real(z.re)),
            number => Value::number(array.class(), number),
        },
    })
}

/// `target(indices) = value` within the bounds. Returns false, having done nothing, when the general
/// [`super::assign`] must decide.
#[inline]
pub fn set_element(target: &mut Value, indices: &[f64], value: &Value) -> bool {
    let Value::Array(array) = target else { return false };
    let Some(position) = locate(array.dims(), array.numel(), indices) else { return false };
    if array.is_shared() {
        return false;
    }
    match (array.data_mut(), value) {
        (Data::Double(items), &Value::Double(x)) => items[position] = x,
        (Data::Logical(items), &Value::Logical(x)) => items[position] = x,
        _ => return value.as_number().is_some_and(|number| set_converted(array, position, number)),
    }
    true
}

fn set_converted(array: &mut Array, position: usize, number: Number) -> bool {
    let keeps_kind = match number {
        Number::Complex(_) => array.is_complex(),
        _ if array.class() == Class::Logical => !number.is_nan(),
        // Overwriting the last imaginary part makes the array real.
        _ => array.get(position).to_complex().im == 0.0,
    };
    if keeps_kind {
        array.set(position, number);
    }
    keeps_kind
}

#[inline]
fn locate(dims: &Dims, count: usize, indices: &[f64]) -> Option<usize> {
    let offset = |index: f64, extent: usize| {
        let whole = index as i32;
        let offset = (whole as usize).wrapping_sub(1);
        (f64::from(whole) == index && offset < extent).then_some(offset)
    };
    match (indices, &dims[..]) {
        (&[i], _) => offset(i, count),
        (&[i, j], &[rows, cols]) => Some(offset(i, rows)? + rows * offset(j, cols)?),
        _ if indices.len() < dims.len() => None,
        _ => indices.iter().enumerate().rev().try_fold(0, |position, (dim, &index)| {
            Some(position * dims.extent(dim) + offset(index, dims.extent(dim))?)
        }),
    }
}
