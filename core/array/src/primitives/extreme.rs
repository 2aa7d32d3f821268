//! The largest or smallest element along one dimension. NaN is skipped, and the first of equals wins.

use super::arguments::{choice, dimension, exactly};
use crate::{
    Array, Class, Dims, Result, Value,
    indexing::{Region, Selection},
    memory,
    parallel::{self, widely},
};
use std::cmp::Ordering;

pub(super) fn extreme(args: &[Value], outputs: usize) -> Result<Vec<Value>> {
    let [op, value, dim] = exactly(args)?;
    let wanted = choice(op, &[("max", Ordering::Greater), ("min", Ordering::Less)])?;
    let (array, dim) = (value.to_array()?, dimension(dim)?);
    let (before, length, _) = array.dims().around(dim);
    let dims = array.dims().with(dim, length.min(1));
    let mut winners = memory::filled(dims.numel(), 0u32)?;
    let order = Order::new(&array, wanted);
    parallel::for_rows(&mut winners, before, length, &|start, winners| order.search(start, before, length, winners));
    let indices = (outputs > 1).then(|| {
        let along = |&position: &u32| f64::from(position / before as u32 % length as u32 + 1);
        Array::new(&dims, winners.iter().map(along).collect())
    });
    Ok(std::iter::once(gather(&array, winners, dims)?.narrowed()).chain(indices).map(Value::from).collect())
}

/// The extreme so far, at every position of an array that is not empty.
pub(super) fn running(array: &Array, dim: usize, wanted: Ordering) -> Result<Array> {
    let (before, length, _) = array.dims().around(dim);
    let order = Order::new(array, wanted);
    let mut winners: Vec<u32> = memory::reserve(array.numel())?;
    for position in 0..array.numel() {
        let holder = (position % (before * length) >= before).then(|| winners[position - before]);
        winners.push(holder.filter(|&holder| !order.beats(position, holder as usize)).unwrap_or(position as u32));
    }
    gather(array, winners, array.dims().clone())
}

fn gather(array: &Array, positions: Vec<u32>, dims: Dims) -> Result<Array> {
    Region::strided([(Selection::list(positions), 1)]).read_array(array, dims)
}

struct Order<'a> {
    array: &'a Array,
    wanted: Ordering,
    /// The elements as doubles, where those order them exactly.
    keys: Option<std::borrow::Cow<'a, [f64]>>,
}

impl<'a> Order<'a> {
    fn new(array: &'a Array, wanted: Ordering) -> Order<'a> {
        let plain = !array.is_complex() && !matches!(array.class(), Class::Int64 | Class::Uint64);
        Order { array, wanted, keys: plain.then(|| array.to_f64s()) }
    }

    fn beats(&self, challenger: usize, holder: usize) -> bool {
        let (a, b) = (self.array.get(challenger), self.array.get(holder));
        !a.is_nan() && (b.is_nan() || a.rank(b) == Some(self.wanted))
    }

    /// Finds the winners of the rows from `start` on, among `length` columns that lie `height` apart.
    fn search(&self, start: usize, height: usize, length: usize, winners: &mut [u32]) {
        let Some(keys) = &self.keys else {
            for (row, winner) in winners.iter_mut().enumerate() {
                let positions = (0..length).map(|k| start + k * height + row);
                *winner =
                    positions.fold(start + row, |holder, k| if self.beats(k, holder) { k } else { holder }) as u32;
            }
            return;
        };
        let sign = f64::from(self.wanted as i8);
        if height == 1 {
            let line = keys[start..start + length].iter().map(|key| key * sign).enumerate();
            let (k, _) = line.fold((0, f64::NAN), |best, next| if exceeds(next.1, best.1) { next } else { best });
            winners[0] = (start + k) as u32;
            return;
        }
        // Rows go in blocks, so that the best keys so far stay in the cache while the columns stream past.
        const BLOCK: usize = 512;
        for (corner, winners) in (start..).step_by(BLOCK).zip(winners.chunks_mut(BLOCK)) {
            let (best_keys, best_columns) = (&mut [f64::NAN; BLOCK], &mut [0.0; BLOCK]);
            for k in 0..length {
                let column = &keys[corner + k * height..][..winners.len()];
                widely!(for ((best, at), key) in best_keys.iter_mut().zip(&mut *best_columns).zip(column) {
                    let wins = exceeds(key * sign, *best);
                    (*best, *at) = (if wins { key * sign } else { *best }, if wins { k as f64 } else { *at });
                });
            }
            for (row, (winner, &k)) in winners.iter_mut().zip(&*best_columns).enumerate() {
                *winner = (corner + k as usize * height + row) as u32;
            }
        }
    }
}

#[inline(always)]
fn exceeds(key: f64, best: f64) -> bool {
    (key > best) | (best.is_nan() & !key.is_nan())
}
