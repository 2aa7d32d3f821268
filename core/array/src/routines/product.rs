use super::{add_scaled, stored};
use crate::{Array, Dims, Result, by_float_kind, memory, parallel, value::Float};

/// Products of fewer multiplications than this are over before a blocked algorithm has made its plan.
const SMALL: usize = 1 << 9;

/// The product of two matrices of one floating-point kind whose sizes agree, when plain loops are the best way: one
/// side is a vector, so no element is used twice, or both are small.
pub fn unblocked_product(a: &Array, b: &Array) -> Option<Result<Array>> {
    let (rows, cols) = (a.dims().rows(), b.dims().cols());
    let suits = rows == 1 || cols == 1 || a.numel().saturating_mul(cols) <= SMALL;
    suits.then(|| by_float_kind!(a.kind(), multiply(a, b, Dims::matrix(rows, cols))))
}

fn multiply<T: Float>(a: &Array, b: &Array, dims: Dims) -> Result<Array> {
    let (rows, inner) = (dims.rows(), a.dims().cols());
    let (a, b) = (stored::<T>(a), stored::<T>(b));
    let mut product = memory::filled(dims.checked_numel()?, T::default())?;
    if dims.cols() == 1 && rows > 1 {
        parallel::for_pieces(&mut product, 1, inner.min(64), &|first, sums| add_columns(sums, a, first, rows, b));
    } else if rows == 1 {
        parallel::for_pieces(&mut product, 1, inner, &|first, sums| {
            (first..).zip(sums).for_each(|(col, sum)| *sum = dot(a, &b[col * inner..][..inner]));
        });
    } else if inner > 0 && rows > 0 {
        product
            .chunks_mut(rows)
            .zip(b.chunks(inner))
            .for_each(|(sums, weights)| add_columns(sums, a, 0, rows, weights));
    }
    Ok(Array::new(dims, product))
}

/// Adds the weighted columns of `matrix`, from row `first` on, to `sums`.
fn add_columns<T: Float>(sums: &mut [T], matrix: &[T], first: usize, rows: usize, weights: &[T]) {
    for (column, &weight) in matrix.chunks(rows).zip(weights) {
        add_scaled(sums, &column[first..], weight);
    }
}

/// A long product goes by halves, for accuracy, and in independent lanes, for speed. A short one goes in order.
fn dot<T: Float>(a: &[T], b: &[T]) -> T {
    const LANES: usize = 8;
    if a.len() > 256 * LANES {
        let half = a.len() / 2;
        return dot(&a[..half], &b[..half]) + dot(&a[half..], &b[half..]);
    }
    let ((a_blocks, a_rest), (b_blocks, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut lanes = [T::default(); LANES];
    for (a, b) in a_blocks.iter().zip(b_blocks) {
        (0..LANES).for_each(|lane| lanes[lane] = lanes[lane] + a[lane] * b[lane]);
    }
    lanes.into_iter().chain(a_rest.iter().zip(b_rest).map(|(&a, &b)| a * b)).fold(T::default(), |sum, term| sum + term)
}
