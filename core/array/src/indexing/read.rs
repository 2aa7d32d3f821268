use super::{Region, Selection, Subscript, selection::select_existing};
use crate::{Class, Dims, Result, Value, reshape};

/// `value(subscripts)`
pub fn index(value: &Value, subscripts: &[Subscript]) -> Result<Value> {
    match subscripts {
        [] => return Ok(value.clone()),
        [only] if only.is_colon() => return reshape(value.clone(), Dims::matrix(value.numel(), 1)),
        _ => {}
    }
    let selections = select_existing(value.dims(), subscripts)?;
    let dims = match subscripts {
        [only] => linear_shape(value.dims(), only, selections[0].count()),
        _ => selections.iter().map(Selection::count).collect(),
    };
    dims.checked_numel()?;
    Region::new(value.dims(), selections).read(value, dims)
}

/// The linear positions that the subscripts pick in an array of size `dims`.
pub fn positions(dims: &Dims, subscripts: &[Subscript]) -> Result<Vec<usize>> {
    if subscripts.is_empty() {
        return Ok((0..dims.numel()).collect());
    }
    Region::new(dims, select_existing(dims, subscripts)?).positions()
}

/// A vector indexed by a vector keeps its own orientation; anything else takes the shape of the index.
fn linear_shape(source: &Dims, subscript: &Subscript, count: usize) -> Dims {
    let shape = match subscript {
        Subscript::Value(mask) if mask.class() == Some(Class::Logical) => mask.dims().of_found(count),
        Subscript::Value(indices) => indices.dims().clone(),
        _ => Dims::matrix(1, count),
    };
    let long_dimensions = |dims: &Dims| dims.iter().filter(|&&extent| extent != 1).count();
    if long_dimensions(source) == 1 && long_dimensions(&shape) == 1 {
        source.with(source.first_non_singleton(), count)
    } else {
        shape
    }
}

impl Dims {
    /// The shape of the `count` indices that a mask of this size stands for.
    fn of_found(&self, count: usize) -> Dims {
        match self[..] {
            [0, 0] | [1, 1] => Dims::matrix(count, count),
            [1, _] => Dims::matrix(1, count),
            _ => Dims::matrix(count, 1),
        }
    }
}
