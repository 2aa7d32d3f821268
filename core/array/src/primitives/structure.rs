//! Primitives that ask for, or change, the shape of a value.

use super::{
    arguments::{dimension, dimensions, exactly, extents, first_and_rest, wrong_count},
    one,
};
use crate::{Array, Dims, Error, Result, Value, end_value};

pub(super) fn size(args: &[Value], outputs: usize) -> Result<Vec<Value>> {
    let (value, asked) = first_and_rest(args)?;
    let dims = value.dims();
    let sizes: Vec<f64> = match asked {
        [] if outputs > 1 => (0..outputs).map(|k| end_value(dims, k, outputs) as f64).collect(),
        [] => dims.iter().map(|&extent| extent as f64).collect(),
        [dim @ Value::Double(_)] if outputs <= 1 => return one(dims.extent(dimension(dim)?)),
        _ => {
            let lists = asked.iter().map(dimensions).collect::<Result<Vec<_>>>()?;
            lists.into_iter().flatten().map(|dim| dims.extent(dim) as f64).collect()
        }
    };
    match outputs {
        0 | 1 => one(Array::row(sizes)),
        _ if outputs == sizes.len() => Ok(sizes.into_iter().map(Value::Double).collect()),
        _ => Err(Error::argument("`size` needs one output for each dimension asked for, or a single output")),
    }
}

pub(super) fn fill(args: &[Value], _: usize) -> Result<Vec<Value>> {
    let [value, size] = exactly(args)?;
    let (Some(class), Some(number)) = (value.class(), value.as_number()) else {
        return Err(Error::argument(format!("an array is filled with a scalar, not a {}", value.describe())));
    };
    one(Array::filled(class, value.is_complex(), extents(size)?.into(), number)?)
}

pub(super) fn colon(args: &[Value], _: usize) -> Result<Vec<Value>> {
    match args {
        [start, stop] => one(crate::colon(start, None, stop)?),
        [start, step, stop] => one(crate::colon(start, Some(step), stop)?),
        _ => Err(wrong_count(args.len(), args.len().clamp(2, 3))),
    }
}

pub(super) fn cat(args: &[Value], _: usize) -> Result<Vec<Value>> {
    let (dim, pieces) = first_and_rest(args)?;
    one(crate::concatenate(dimension(dim)?, pieces)?)
}

pub(super) fn permute(args: &[Value], _: usize) -> Result<Vec<Value>> {
    let [value, order] = exactly(args)?;
    one(crate::permute(value, &dimensions(order)?)?)
}

pub(super) fn reshape(args: &[Value], _: usize) -> Result<Vec<Value>> {
    let (value, sizes) = first_and_rest(args)?;
    let well_formed = match sizes {
        [] => false,
        [vector] => vector.numel() >= 2,
        _ => sizes.iter().all(|size| size.numel() <= 1) && sizes.iter().filter(|size| size.is_empty()).count() <= 1,
    };
    if !well_formed {
        return Err(Error::argument("`reshape` needs a vector of two or more sizes, or scalars with at most one `[]`"));
    }
    let mut known = Vec::new();
    for size in sizes {
        if size.to_array()?.to_f64s().iter().any(|&extent| extent < 0.0) {
            return Err(Error::argument("`reshape` needs sizes that are not negative"));
        }
        known.extend(extents(size)?);
    }
    if let Some(open) = sizes.iter().position(Value::is_empty) {
        let (count, product) = (value.numel(), Dims::from(&known[..]).numel());
        if !count.is_multiple_of(product) {
            let message = format!(
                "cannot reshape {count} elements: the sizes given multiply to {product}, which does not divide that"
            );
            return Err(Error::new("MATLAB:getReshapeDims:notDivisible", message));
        }
        known.insert(open, count / product.max(1));
    }
    one(crate::reshape(value.clone(), known)?)
}
