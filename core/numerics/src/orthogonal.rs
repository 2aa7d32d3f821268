//! QR, singular values and eigenvalues.

use crate::Field;
use faer::{Mat, MatRef, Side};
use num_complex::Complex64;

pub struct Qr<T> {
    pub q: Vec<T>,
    pub r: Vec<T>,
}

pub struct Svd<T> {
    pub u: Vec<T>,
    /// Descending.
    pub s: Vec<f64>,
    pub v: Vec<T>,
}

pub struct Eigen<V, D> {
    pub vectors: Vec<V>,
    pub values: Vec<D>,
}

fn packed<T: Copy>(matrix: MatRef<T>) -> Vec<T> {
    matrix.col_iter().flat_map(|column| column.iter().copied()).collect()
}

fn identity<T: Field>(rows: usize, cols: usize) -> Vec<T> {
    packed(Mat::identity(rows, cols).as_ref())
}

fn not_numbers<T: From<f64> + Clone>(count: usize) -> Vec<T> {
    vec![f64::NAN.into(); count]
}

/// A copy of `a` whose largest element is near 1, and the power of two that undoes the scaling. None unless `a` is
/// finite. The iterations square elements, and would overflow or stall on very large or very small ones.
fn normalised<T: Field>(a: MatRef<T>) -> Option<(Mat<T>, f64)> {
    if !a.is_all_finite() {
        return None;
    }
    let scale = a.norm_max().log2().round().clamp(-1000.0, 1000.0).exp2();
    let inverse: T = scale.recip().into();
    Some((Mat::from_fn(a.nrows(), a.ncols(), |row, col| a[(row, col)] * inverse), scale))
}

pub fn qr<T: Field>(a: MatRef<T>, economy: bool) -> Qr<T> {
    let (m, n) = a.shape();
    let inner = if economy { m.min(n) } else { m };
    if m.min(n) == 0 {
        return Qr { q: identity(m, inner), r: Vec::new() };
    }
    if !a.is_all_finite() {
        return Qr { q: not_numbers(m * inner), r: not_numbers(inner * n) };
    }
    let factors = a.qr();
    let q = if economy { factors.compute_thin_Q() } else { factors.compute_Q() };
    let r = Mat::from_fn(inner, n, |row, col| if row <= col { factors.thin_R()[(row, col)] } else { T::zero() });
    Qr { q: packed(q.as_ref()), r: packed(r.as_ref()) }
}

pub fn svd<T: Field>(a: MatRef<T>, economy: bool) -> Svd<T> {
    let (m, n) = a.shape();
    let k = m.min(n);
    let (left, right) = if economy { (k, k) } else { (m, n) };
    if k == 0 {
        return Svd { u: identity(m, left), s: Vec::new(), v: identity(n, right) };
    }
    let factored = normalised(a).and_then(|(a, scale)| {
        let factors = if economy { a.thin_svd() } else { a.svd() }.ok()?;
        let s = factors.S().column_vector().iter().map(|value| value.re() * scale).collect();
        Some(Svd { u: packed(factors.U()), s, v: packed(factors.V()) })
    });
    factored.unwrap_or_else(|| Svd { u: not_numbers(m * left), s: not_numbers(k), v: not_numbers(n * right) })
}

impl<V: From<f64> + Clone, D: From<f64> + Clone> Eigen<V, D> {
    /// What `solve` finds for the normalised matrix and its scale; NaN when there is nothing to find.
    fn solved<T: Field>(a: MatRef<T>, solve: impl FnOnce(Mat<T>, f64) -> Option<Self>) -> Self {
        let n = a.nrows();
        let found = normalised(a).filter(|_| n > 0).and_then(|(a, scale)| solve(a, scale));
        found.unwrap_or_else(|| Eigen { vectors: not_numbers(n * n), values: not_numbers(n) })
    }
}

pub fn eigh<T: Field>(a: MatRef<T>) -> Eigen<T, f64> {
    Eigen::solved(a, |a, scale| {
        let factors = a.self_adjoint_eigen(Side::Lower).ok()?;
        let values = factors.S().column_vector().iter().map(|value| value.re() * scale).collect();
        Some(Eigen { vectors: packed(factors.U()), values })
    })
}

pub fn eig<T: Field>(a: MatRef<T>) -> Eigen<Complex64, Complex64> {
    Eigen::solved(a, |mut a, scale| {
        let weights = balance(&mut a);
        let factors = a.eigen().ok()?;
        let mut vectors = packed(factors.U());
        for vector in vectors.chunks_mut(weights.len()) {
            vector.iter_mut().zip(&weights).for_each(|(item, weight)| *item *= weight);
            let length = vector.iter().fold(0.0, |length, item| item.norm().hypot(length));
            vector.iter_mut().for_each(|item| *item /= length);
        }
        Some(Eigen { vectors, values: factors.S().column_vector().iter().map(|value| value * scale).collect() })
    })
}

/// Replaces `a` with `inv(D) * a * D`, in which each row weighs about as much as its column, and gives D's diagonal.
/// The eigenvalues stay, and those of a badly scaled matrix, such as a companion matrix, become more accurate.
fn balance<T: Field>(a: &mut Mat<T>) -> Vec<f64> {
    let mut weights = vec![1.0; a.nrows()];
    let mut settled = false;
    while !settled {
        settled = true;
        for (k, weight) in weights.iter_mut().enumerate() {
            let (column, row) = (a.col(k).norm_l2(), a.row(k).norm_l2());
            let factor = (0.5 * (row / column).log2()).round().exp2();
            if (*weight * factor).log2().abs() < 400.0 && column * factor + row / factor < 0.95 * (column + row) {
                a.col_mut(k).iter_mut().for_each(|item| *item *= <T as From<f64>>::from(factor));
                a.row_mut(k).iter_mut().for_each(|item| *item *= <T as From<f64>>::from(factor.recip()));
                *weight *= factor;
                settled = false;
            }
        }
    }
    weights
}
