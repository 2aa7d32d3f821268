//! Dense linear algebra and Fourier transforms on the CPU, for the interpreter and for the stand-in of the CUDA
//! libraries.
//!
//! Matrices are packed and column-major. Only products run in single precision; callers widen singles for the rest.
//! The entry points are methods of concrete types, so faer's generic code is compiled here and nowhere else.

pub mod c_table;
mod elimination;
mod fourier;
mod orthogonal;

pub use fourier::fft;
pub use orthogonal::{Eigen, Qr, Svd};

use faer::{Accum, MatMut, MatRef, Par, linalg::matmul::matmul, traits::ComplexField};
use num_complex::{Complex32, Complex64};

pub trait Multiply: Sized {
    /// `c` (m x n) = `a` (m x inner) * `b` (inner x n)
    fn multiply(m: usize, n: usize, inner: usize, a: &[Self], b: &[Self], c: &mut [Self]);
}

/// Factorisations of an m x n or n x n matrix; k is the smaller of m and n. The iterative ones give NaN for a matrix
/// that is not finite.
pub trait Factorise: Sized {
    /// Overwrites `a` with L and U, and gives the order of its rows. A singular matrix leaves zeros on U's diagonal.
    fn lu(m: usize, n: usize, a: &mut [Self]) -> Vec<usize>;

    /// Overwrites `a`, of which only the upper triangle is read, with its upper factor. The error is the order of the
    /// first leading minor that is not positive definite.
    fn chol(n: usize, a: &mut [Self]) -> Result<(), usize>;

    /// Overwrites the columns of `b` with `t \ b`, reading only the given triangle of `t`.
    fn trisolve(n: usize, triangle: Triangle, t: &[Self], b: &mut [Self]);

    /// Q is m x m and R is m x n; in economy size, m x k and k x n.
    fn qr(m: usize, n: usize, economy: bool, a: &[Self]) -> Qr<Self>;

    /// U is m x m and V is n x n; in economy size, m x k and n x k.
    fn svd(m: usize, n: usize, economy: bool, a: &[Self]) -> Svd<Self>;

    /// For a Hermitian matrix. The values ascend.
    fn eigh(n: usize, a: &[Self]) -> Eigen<Self, f64>;

    /// The vectors have unit length.
    fn eig(n: usize, a: &[Self]) -> Eigen<Complex64, Complex64>;
}

#[derive(Clone, Copy)]
pub struct Triangle {
    pub upper: bool,
    /// Whether the diagonal counts as ones.
    pub unit: bool,
}

macro_rules! multiply {
    ($($type:ty),*) => {$(
        impl Multiply for $type {
            fn multiply(m: usize, n: usize, inner: usize, a: &[Self], b: &[Self], c: &mut [Self]) {
                product(view_mut(c, m, n), Accum::Replace, view(a, m, inner), view(b, inner, n), 1.0.into());
            }
        }
    )*};
}

multiply!(f64, f32, Complex64, Complex32);

macro_rules! factorise {
    ($($type:ty),*) => {$(
        impl Factorise for $type {
            fn lu(m: usize, n: usize, a: &mut [Self]) -> Vec<usize> {
                elimination::lu(view_mut(a, m, n))
            }

            fn chol(n: usize, a: &mut [Self]) -> Result<(), usize> {
                elimination::chol(view_mut(a, n, n))
            }

            fn trisolve(n: usize, triangle: Triangle, t: &[Self], b: &mut [Self]) {
                elimination::trisolve(view(t, n, n), triangle, view_mut(b, n, b.len() / n.max(1)));
            }

            fn qr(m: usize, n: usize, economy: bool, a: &[Self]) -> Qr<Self> {
                orthogonal::qr(view(a, m, n), economy)
            }

            fn svd(m: usize, n: usize, economy: bool, a: &[Self]) -> Svd<Self> {
                orthogonal::svd(view(a, m, n), economy)
            }

            fn eigh(n: usize, a: &[Self]) -> Eigen<Self, f64> {
                orthogonal::eigh(view(a, n, n))
            }

            fn eig(n: usize, a: &[Self]) -> Eigen<Complex64, Complex64> {
                orthogonal::eig(view(a, n, n))
            }
        }
    )*};
}

factorise!(f64, Complex64);

/// A double, real or complex.
trait Field: ComplexField<Real = f64> + num_complex::ComplexFloat<Real = f64> + From<f64> {}
impl Field for f64 {}
impl Field for Complex64 {}

fn view<T>(items: &[T], rows: usize, cols: usize) -> MatRef<'_, T> {
    MatRef::from_column_major_slice(items, rows, cols)
}

fn view_mut<T>(items: &mut [T], rows: usize, cols: usize) -> MatMut<'_, T> {
    MatMut::from_column_major_slice_mut(items, rows, cols)
}

/// Replaces `c` with `factor * a * b`, or adds that to it.
fn product<T: ComplexField>(c: MatMut<T>, accumulate: Accum, a: MatRef<T>, b: MatRef<T>, factor: T) {
    let worth_threads = c.nrows() * c.ncols() * a.ncols() >= 1 << 20;
    matmul(c, accumulate, a, b, factor, if worth_threads { Par::rayon(0) } else { Par::Seq });
}
