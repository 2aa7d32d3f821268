//! Convolution and recursive filters. The terms are added in the same order as in the `.m` twins.

use super::{add_scaled, float_kind, stored};
use crate::{
    Array, Dims, Error, Result, Value, by_float_kind, memory, parallel,
    primitives::{arguments::exactly, one},
    scalar::cast_array,
    value::Float,
};

fn alike(values: &[Value]) -> Result<Vec<Array>> {
    let kind = float_kind(values)?;
    values.iter().map(|value| cast_array(value.to_array()?, kind)).collect()
}

/// `m2c.conv2(A, K, firstRow, firstCol, rows, cols)`: that window of the full convolution.
pub fn conv2(args: &[Value], _: usize) -> Result<Vec<Value>> {
    let (operands, window) = exactly::<6>(args)?.split_at(2);
    let whole = |value: &Value| value.as_f64().filter(|x| x.fract() == 0.0).map(|x| x as i32 as isize);
    let Some(&[first_row, first_col, rows, cols]) = window.iter().map(whole).collect::<Option<Vec<_>>>().as_deref()
    else {
        return Err(Error::argument("the window of a convolution is given by four integers"));
    };
    let (operands, dims) = (alike(operands)?, Dims::matrix(rows.max(0) as usize, cols.max(0) as usize));
    one(by_float_kind!(operands[0].kind(), convolve(&operands[0], &operands[1], (first_row - 1, first_col - 1), dims))?
        .narrowed())
}

fn convolve<T: Float>(image: &Array, kernel: &Array, origin: (isize, isize), dims: Dims) -> Result<Array> {
    let mut out = memory::filled(dims.checked_numel()?, T::default())?;
    let (rows, image_rows, kernel_rows) = (dims.rows(), image.dims().rows(), kernel.dims().rows());
    let (pixels, weights) = (stored::<T>(image), stored::<T>(kernel));
    parallel::for_pieces(&mut out, rows, rows.saturating_mul(weights.len()) / 2, &|first, piece| {
        for (col, sums) in (first..).zip(piece.chunks_mut(rows)) {
            for (j, weights) in weights.chunks(kernel_rows.max(1)).enumerate() {
                let source = usize::try_from(origin.1 + col as isize - j as isize).ok();
                if let Some(column) = source.and_then(|source| pixels.chunks(image_rows.max(1)).nth(source)) {
                    add_convolved(sums, column, weights, origin.0);
                }
            }
        }
    });
    Ok(Array::new(dims, out))
}

/// Adds to `sums` the convolution of two columns, from row `first` of the full result on.
fn add_convolved<T: Float>(sums: &mut [T], column: &[T], weights: &[T], first: isize) {
    for (i, &weight) in weights.iter().enumerate() {
        let shift = first - i as isize;
        let sums = sums.get_mut((-shift).max(0) as usize..).unwrap_or_default();
        add_scaled(sums, column.get(shift.max(0) as usize..).unwrap_or_default(), weight);
    }
}

/// `[y, zf] = m2c.filter(b, a, x, zi)`: each column of `x`. `b` and `a` are equally long, and `a(1)` is 1.
pub fn filter(args: &[Value], _: usize) -> Result<Vec<Value>> {
    let operands = alike(exactly::<4>(args)?)?;
    let [b, a, x, initial] = &operands[..] else { unreachable!("there are four arguments") };
    if b.is_empty() || a.numel() != b.numel() || initial.numel() != (b.numel() - 1) * x.dims().cols() {
        return Err(Error::argument(
            "a filter of order n needs n + 1 of each coefficient, and n states for each column",
        ));
    }
    Ok(by_float_kind!(x.kind(), recur(b, a, x, initial))?.map(|output| output.narrowed().into()).into())
}

/// Direct form II, transposed.
fn recur<T: Float>(b: &Array, a: &Array, x: &Array, initial: &Array) -> Result<[Array; 2]> {
    let (b, a, order) = (stored::<T>(b), stored::<T>(a), b.numel() - 1);
    let (mut samples, mut states) = (memory::copied(stored::<T>(x))?, memory::copied(stored::<T>(initial))?);
    // Without feedback, an Inf or a NaN must leave the filter again instead of meeting a zero coefficient.
    let feeds_back = a[1..].iter().any(|&weight| weight != T::default());
    for (col, column) in samples.chunks_mut(x.dims().rows().max(1)).enumerate() {
        let state = &mut states[col * order..][..order];
        for sample in column {
            let input = *sample;
            *sample = b[0] * input + state.first().copied().unwrap_or_default();
            let fed_back = if feeds_back { *sample } else { T::default() };
            for k in 0..order {
                state[k] = (state.get(k + 1).copied().unwrap_or_default() + b[k + 1] * input) - a[k + 1] * fed_back;
            }
        }
    }
    Ok([Array::new(x.dims(), samples), Array::new([order, x.dims().cols()], states)])
}
