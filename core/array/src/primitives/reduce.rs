//! Sums, products and tests along one dimension, and their running forms.

use super::{
    arguments::{choice, dimension, exactly},
    extreme, one,
    search::nonzero,
};
use crate::{Array, Data, Element, Number, Result, Value, memory, parallel, scalar::Op, value::Float};
use std::cmp::Ordering;

/// Lines up to this long are folded in order; longer ones by halves, which keeps the rounding error small.
const LONGEST_IN_ORDER: usize = 128;

/// Evaluates `$float` with `$items` bound to the elements of a float array, or else `$other`.
macro_rules! with_floats {
    ($array:expr, $items:ident => $float:expr, else $other:expr) => {
        match $array.data() {
            Data::Double($items) => $float,
            Data::Single($items) => $float,
            Data::ComplexDouble($items) => $float,
            Data::ComplexSingle($items) => $float,
            _ => $other,
        }
    };
}

pub(super) fn reduce(args: &[Value], _: usize) -> Result<Vec<Value>> {
    let [op, value, dim] = exactly(args)?;
    let op = choice(op, &[("sum", Op::Plus), ("prod", Op::Times), ("any", Op::Or), ("all", Op::And)])?;
    let (array, dim) = (value.to_array()?, dimension(dim)?);
    let result = match op {
        Op::Or | Op::And => {
            let truths = nonzero(value)?;
            let items = truths.as_slice().expect("a comparison is logical");
            if op == Op::Or {
                fold(&truths, items, dim, false, |a, b| a | b)?
            } else {
                fold(&truths, items, dim, true, |a, b| a & b)?
            }
        }
        _ => {
            with_floats!(array, items => fold_floats(&array, items, dim, op)?, else saturating(&array, dim, op, false)?)
        }
    };
    one(result.narrowed())
}

pub(super) fn scan(args: &[Value], _: usize) -> Result<Vec<Value>> {
    let [op, value, dim] = exactly(args)?;
    let op = choice(op, &[("sum", Op::Plus), ("prod", Op::Times), ("max", Op::Max), ("min", Op::Min)])?;
    let (array, dim) = (value.to_array()?, dimension(dim)?);
    let result = match op {
        _ if array.is_empty() => array,
        Op::Max => extreme::running(&array, dim, Ordering::Greater)?,
        Op::Min => extreme::running(&array, dim, Ordering::Less)?,
        _ => {
            with_floats!(array, items => scan_floats(&array, items, dim, op)?, else saturating(&array, dim, op, true)?)
        }
    };
    one(result.narrowed())
}

fn fold_floats<T: Float>(array: &Array, items: &[T], dim: usize, op: Op) -> Result<Array> {
    match op {
        Op::Plus => fold(array, items, dim, T::default(), |a, b| a + b),
        _ => fold(array, items, dim, T::from_number(Number::Int(1)), |a, b| a * b),
    }
}

fn fold<T: Element>(
    array: &Array,
    items: &[T],
    dim: usize,
    identity: T,
    f: impl Fn(T, T) -> T + Copy + Sync,
) -> Result<Array> {
    let (before, length, _) = array.dims().around(dim);
    let dims = array.dims().with(dim, 1);
    let mut out = memory::filled(dims.checked_numel()?, identity)?;
    if length > 0 {
        parallel::for_rows(&mut out, before, length, &|start, totals| match before {
            1 => totals[0] = fold_line(&items[start..start + length], f),
            _ => fold_rows(totals, &items[start..], before, length, f),
        });
    }
    Ok(Array::new(dims, out))
}

fn fold_line<T: Copy>(line: &[T], f: impl Fn(T, T) -> T + Copy) -> T {
    if line.len() <= LONGEST_IN_ORDER {
        return line[1..].iter().copied().fold(line[0], f);
    }
    let (left, right) = line.split_at(line.len() / 2);
    f(fold_line(left, f), fold_line(right, f))
}

/// Folds into `totals` the first rows of `length` columns that lie `height` apart.
fn fold_rows<T: Copy>(totals: &mut [T], items: &[T], height: usize, length: usize, f: impl Fn(T, T) -> T + Copy) {
    let absorb = |totals: &mut [T], column: &[T]| totals.iter_mut().zip(column).for_each(|(a, &b)| *a = f(*a, b));
    if length <= LONGEST_IN_ORDER {
        totals.copy_from_slice(&items[..totals.len()]);
        return (1..length).for_each(|k| absorb(totals, &items[k * height..]));
    }
    let (half, mut others) = (length / 2, totals.to_vec());
    fold_rows(totals, items, height, half, f);
    fold_rows(&mut others, &items[half * height..], height, length - half, f);
    absorb(totals, &others);
}

fn scan_floats<T: Float>(array: &Array, items: &[T], dim: usize, op: Op) -> Result<Array> {
    let (before, length, _) = array.dims().around(dim);
    let combine = |a: T, b: T| if op == Op::Plus { a + b } else { a * b };
    let mut out = memory::copied(items)?;
    for slab in out.chunks_mut(before * length) {
        if before == 1 {
            let mut total = slab[0];
            for item in &mut slab[1..] {
                total = combine(total, *item);
                *item = total;
            }
        } else {
            (before..slab.len()).for_each(|k| slab[k] = combine(slab[k - before], slab[k]));
        }
    }
    Ok(Array::new(array.dims(), out))
}

/// Integers saturate at every step, so they go strictly in order. `running` keeps every partial result.
fn saturating(array: &Array, dim: usize, op: Op, running: bool) -> Result<Array> {
    let (least, greatest) = array.class().range().expect("floats have their own loops");
    let (before, length, after) = array.dims().around(dim);
    let identity = i128::from(op == Op::Times);
    let dims = if running { array.dims().clone() } else { array.dims().with(dim, 1) };
    let mut result = Array::scratch(array.kind(), dims)?;
    for line in 0..before * after {
        let mut total = identity;
        for position in (0..length).map(|k| (line / before * length + k) * before + line % before) {
            let term = array.get(position).to_int();
            total = if op == Op::Plus { total + term } else { total.saturating_mul(term) }.clamp(least, greatest);
            if running {
                result.set(position, Number::Int(total));
            }
        }
        if !running {
            result.set(line, Number::Int(total));
        }
    }
    Ok(result)
}
