//! Reshaping, transposing and permuting values of any kind.

use crate::{
    Array, Dims, Error, Result, Value,
    indexing::{Region, Selection},
    memory,
    scalar::{self, Op},
    with_data,
};
use std::sync::Arc;

pub fn reshape(mut value: Value, dims: impl Into<Dims>) -> Result<Value> {
    let dims = dims.into();
    dims.check_reshape_of(value.dims())?;
    match &mut value {
        Value::Cell(cell) => Arc::make_mut(cell).dims = dims,
        Value::Struct(record) => Arc::make_mut(record).dims = dims,
        Value::Array(_) => return Ok(value.into_array()?.reshape(dims)?.into()),
        _ => {}
    }
    Ok(value)
}

/// `value.'`, or `value'` with `conjugate`.
pub fn transpose(value: &Value, conjugate: bool) -> Result<Value> {
    let &[rows, cols] = &value.dims()[..] else {
        let message = format!("cannot transpose a {} array; use `permute` or `pagetranspose`", value.dims());
        return Err(Error::new("MATLAB:transpose:NDArray", message));
    };
    let transposed = match value {
        Value::Array(array) if rows > 1 && cols > 1 => {
            let data = with_data!(array.data(), items, wrap => wrap(transposed(items, rows, cols)?));
            Array::from_data(Dims::matrix(cols, rows), data).into()
        }
        _ => permute(value, &[1, 0])?,
    };
    if conjugate && value.is_complex() { scalar::unary(Op::Conj, transposed) } else { Ok(transposed) }
}

/// Works in strips of columns, so that the cache lines being read last until they are used up.
fn transposed<T: Copy + Default + 'static>(items: &[T], rows: usize, cols: usize) -> Result<Vec<T>> {
    const STRIP: usize = 16;
    let mut out = memory::scratch(items.len())?;
    for (number, strip) in items.chunks(STRIP * rows).enumerate() {
        let width = strip.len() / rows;
        for row in 0..rows {
            for (k, item) in out[row * cols + number * STRIP..][..width].iter_mut().enumerate() {
                *item = strip[k * rows + row];
            }
        }
    }
    Ok(out)
}

/// Dimension `k` of the result is dimension `order[k]` of the value.
pub fn permute(value: &Value, order: &[usize]) -> Result<Value> {
    let old = value.dims();
    if order.len() < old.len() || !(0..order.len()).all(|dim| order.contains(&dim)) {
        let count = order.len().max(old.len());
        let message = format!("the order for permuting a {old} array must name each of 1 to {count} once");
        return Err(Error::new("MATLAB:permute:badIndex", message));
    }
    let dims: Dims = order.iter().map(|&dim| old.extent(dim)).collect();
    if value.is_empty() || order.iter().filter(|&&dim| old.extent(dim) != 1).is_sorted() {
        return reshape(value.clone(), dims);
    }
    Region::strided(order.iter().map(|&dim| (Selection::span(0, old.extent(dim)), old.around(dim).0))).read(value, dims)
}
