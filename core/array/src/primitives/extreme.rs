//! The largest or smallest element along one dimension. NaN is skipped, and the first of equals wins.

use super::arguments::{choice, dimension, exactly};
use crate::{
    Array, Class, Dims, Result, Value,
    indexing::{Region, Selection},
    memory, parallel,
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
    parallel::for_pieces(&mut winners, before, before * length, &|first, piece| {
        for (slab, winners) in piece.chunks_mut(before).enumerate() {
            order.search((first + slab) * before * length, length, winners);
        }
    });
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

    /// Finds the winner in each row of the slab at `start`, which has `length` columns as long as `winners`.
    fn search(&self, start: usize, length: usize, winners: &mut [u32]) {
        let height = winners.len();
        let Some(keys) = &self.keys else {
            for (row, winner) in winners.iter_mut().enumerate() {
                let positions = (0..length).map(|k| start + k * height + row);
                *winner =
                    positions.fold(start + row, |holder, k| if self.beats(k, holder) { k } else { holder }) as u32;
            }
            return;
        };
        // Rows go in blocks, so that the best keys so far stay in the cache while the columns stream past.
        const BLOCK: usize = 256;
        let sign = f64::from(self.wanted as i8);
        let beats = |key: f64, best: f64| key > best || (best.is_nan() && !key.is_nan());
        if let [winner] = winners {
            let line = keys[start..start + length].iter().map(|key| key * sign).enumerate();
            let (k, _) = line.fold((0, f64::NAN), |best, next| if beats(next.1, best.1) { next } else { best });
            *winner = (start + k) as u32;
            return;
        }
        for (block, winners) in winners.chunks_mut(BLOCK).enumerate() {
            let mut best = [f64::NAN; BLOCK];
            for k in 0..length {
                let first = start + k * height + block * BLOCK;
                for (row, ((winner, best), key)) in winners.iter_mut().zip(&mut best).zip(&keys[first..]).enumerate() {
                    let wins = beats(key * sign, *best) | (k == 0);
                    *best = if wins { key * sign } else { *best };
                    *winner = if wins { (first + row) as u32 } else { *winner };
                }
            }
        }
    }
}
