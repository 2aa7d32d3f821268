//! Triangular factors and solves.
//!
//! LU and substitution recurse on faer's products instead of calling its own, which multiply by the reciprocal of each
//! pivot: that turns a singular matrix into NaN, and makes `49 \ 49` differ from 1.

use crate::{Field, Triangle, product};
use faer::{Accum, MatMut, MatRef, Side, linalg::solvers::LltError, prelude::*};

/// Blocks this narrow are eliminated by plain loops.
const NARROW: usize = 8;

pub fn lu<T: Field>(mut a: MatMut<T>) -> Vec<usize> {
    let mut rows: Vec<usize> = (0..a.nrows()).collect();
    let mut pivots = vec![0; a.nrows().min(a.ncols())];
    let (mut left, mut right) = a.rb_mut().split_at_col_mut(pivots.len());
    lu_tall(left.rb_mut(), &mut pivots);
    swap_rows(right.rb_mut(), &pivots);
    if right.ncols() > 0 {
        trisolve(left.rb(), Triangle { upper: false, unit: true }, right);
    }
    pivots.iter().enumerate().for_each(|(k, distance)| rows.swap(k, k + distance));
    rows
}

/// Factors a matrix with no more columns than rows. Each pivot is the distance from the diagonal down to its row.
fn lu_tall<T: Field>(mut a: MatMut<T>, pivots: &mut [usize]) {
    if a.ncols() == 0 {
        return;
    }
    if let [pivot] = pivots {
        let weight = |row: usize| a[(row, 0)].l1_norm();
        *pivot = (1..a.nrows()).fold(0, |best, row| if weight(row) > weight(best) { row } else { best });
        swap_rows(a.rb_mut(), pivots);
        let head = a[(0, 0)];
        if !head.is_zero() {
            a.col_mut(0).iter_mut().skip(1).for_each(|item| *item = divide(*item, head));
        }
        return;
    }
    let half = a.ncols() / 2;
    let (early, late) = pivots.split_at_mut(half);
    let (mut left, mut right) = a.split_at_col_mut(half);
    lu_tall(left.rb_mut(), early);
    swap_rows(right.rb_mut(), early);
    let (l11, l21) = left.split_at_row_mut(half);
    let (mut u12, mut rest) = right.split_at_row_mut(half);
    trisolve(l11.rb(), Triangle { upper: false, unit: true }, u12.rb_mut());
    product(rest.rb_mut(), Accum::Add, l21.rb(), u12.rb(), -T::one());
    lu_tall(rest, late);
    swap_rows(l21, late);
}

fn swap_rows<T: Field>(a: MatMut<T>, pivots: &[usize]) {
    for mut column in a.col_iter_mut() {
        for (k, distance) in pivots.iter().enumerate() {
            (column[k], column[k + distance]) = (column[k + distance], column[k]);
        }
    }
}

/// Scales first, because complex division squares the parts of the divisor.
fn divide<T: Field>(x: T, y: T) -> T {
    if y.im() == 0.0 && x.im() == 0.0 {
        return (x.re() / y.re()).into();
    }
    let scale: T = y.l1_norm().recip().into();
    (x * scale) / (y * scale)
}

pub fn trisolve<T: Field>(t: MatRef<T>, triangle: Triangle, b: MatMut<T>) {
    let n = t.nrows();
    if n <= NARROW {
        for mut x in b.col_iter_mut() {
            for k in (0..n).map(|step| if triangle.upper { n - 1 - step } else { step }) {
                let solved = if triangle.upper { k + 1..n } else { 0..k };
                let rest = solved.fold(x[k], |rest, j| rest - t[(k, j)] * x[j]);
                x[k] = if triangle.unit { rest } else { divide(rest, t[(k, k)]) };
            }
        }
        return;
    }
    let (t11, t12, t21, t22) = t.split_at(n / 2, n / 2);
    let (top, bottom) = b.split_at_row_mut(n / 2);
    let (first, coupling, second, mut early, mut late) =
        if triangle.upper { (t22, t12, t11, bottom, top) } else { (t11, t21, t22, top, bottom) };
    trisolve(first, triangle, early.rb_mut());
    product(late.rb_mut(), Accum::Add, coupling, early.rb(), -T::one());
    trisolve(second, triangle, late);
}

pub fn chol<T: Field>(mut a: MatMut<T>) -> Result<(), usize> {
    let factor = a.llt(Side::Upper).map_err(|LltError::NonPositivePivot { index }| index + 1)?;
    a.copy_from(factor.L().adjoint());
    Ok(())
}
