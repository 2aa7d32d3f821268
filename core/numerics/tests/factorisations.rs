//! Factors multiply back to their matrix, at sizes where the recursion and the blocked algorithms start.

use mat2cuda_numerics::{Factorise, Multiply, Triangle, c_table::TABLE, fft};
use num_complex::{Complex32, Complex64 as Z};

/// Irregular values, the same on every run.
fn noise(count: usize) -> Vec<Z> {
    (0..count).map(|k| Z::new(((k * k + 1) as f64).sin(), ((k * k * k) as f64).cos())).collect()
}

fn tabulate(m: usize, n: usize, item: impl Fn(usize, usize) -> Z) -> Vec<Z> {
    (0..m * n).map(|k| item(k % m, k / m)).collect()
}

fn product(m: usize, n: usize, a: &[Z], b: &[Z]) -> Vec<Z> {
    let mut c = vec![Z::ZERO; m * n];
    Z::multiply(m, n, a.len() / m, a, b, &mut c);
    c
}

#[track_caller]
fn assert_near(found: &[Z], expected: &[Z]) {
    assert_eq!(found.len(), expected.len());
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).norm() < 1e-10));
}

const SHAPES: [(usize, usize); 4] = [(1, 1), (37, 37), (41, 19), (19, 41)];

#[test]
fn lu_factors_any_shape_and_survives_singularity() {
    for (m, n) in SHAPES {
        let (k, mut a) = (m.min(n), noise(m * n));
        a[n / 3 * m..][..m].fill(Z::ZERO);
        let mut packed = a.clone();
        let rows = Z::lu(m, n, &mut packed);
        let l = tabulate(m, k, |i, j| if i > j { packed[i + j * m] } else { f64::from(i == j).into() });
        let u = tabulate(k, n, |i, j| if i <= j { packed[i + j * m] } else { Z::ZERO });
        assert_near(&product(m, n, &l, &u), &tabulate(m, n, |i, j| a[rows[i] + j * m]));
    }
}

#[test]
fn substitution_divides_exactly_and_reads_one_triangle() {
    let mut one = [49.0];
    f64::trisolve(1, Triangle { upper: true, unit: false }, &[49.0], &mut one);
    assert_eq!(one, [1.0]);
    let (n, full, x) = (21, noise(21 * 21), noise(21 * 2));
    let stored = tabulate(n, n, |i, j| full[i + j * n] + if i == j { 9.0 } else { 0.0 });
    for upper in [false, true] {
        let t = tabulate(n, n, |i, j| if i == j || (i < j) == upper { stored[i + j * n] } else { Z::ZERO });
        let mut b = product(n, 2, &t, &x);
        Z::trisolve(n, Triangle { upper, unit: false }, &stored, &mut b);
        assert_near(&b, &x);
    }
}

#[test]
fn orthogonal_factors_multiply_back() {
    for ((m, n), economy) in SHAPES.into_iter().flat_map(|shape| [(shape, false), (shape, true)]) {
        let a = noise(m * n);
        let qr = Z::qr(m, n, economy, &a);
        assert_near(&product(m, n, &qr.q, &qr.r), &a);
        let (svd, k) = (Z::svd(m, n, economy, &a), m.min(n));
        assert_near(&product(m, n, &svd.u[..m * k], &tabulate(k, n, |i, j| svd.s[i] * svd.v[j + i * n].conj())), &a);
    }
}

#[test]
fn eigenvectors_are_scaled_by_their_values() {
    let (n, a) = (37, noise(37 * 37));
    let found = Z::eig(n, &a);
    assert_near(&product(n, n, &a, &found.vectors), &tabulate(n, n, |i, j| found.vectors[i + j * n] * found.values[j]));
    assert!(f64::eig(2, &[1.0, f64::NAN, 0.0, 1.0]).values.iter().all(|value| value.is_nan()));
    assert_eq!(f64::eigh(2, &[2e300, 0.0, 0.0, -1e300]).values, [-1e300, 2e300]);
}

#[test]
fn strided_transforms_match_the_definition() {
    let (rows, length) = (11, 13);
    let mut x = noise(rows * length);
    let roots = tabulate(length, length, |j, k| Z::cis(-std::f64::consts::TAU * (j * k) as f64 / length as f64));
    let expected = product(rows, length, &x, &roots);
    fft(&mut x, rows, length, false);
    assert_near(&x, &expected);
}

#[test]
fn the_c_table_converts_singles_and_reports_failure() {
    let (mut definite, mut indefinite) = ([4f32, 2.0, 2.0, 10.0], [1f64, 2.0, 2.0, 1.0]);
    let (rotation, mut vectors, mut values) = ([0f32, 2.0, -2.0, 0.0], [Complex32::ZERO; 4], [Complex32::ZERO; 2]);
    // SAFETY: every buffer has the type and size that its kind and order call for.
    unsafe {
        assert_eq!((TABLE.chol)(1, 2, definite.as_mut_ptr().cast()), 0);
        assert_eq!((TABLE.chol)(0, 2, indefinite.as_mut_ptr().cast()), 2);
        assert_eq!(
            (TABLE.eig)(1, 2, rotation.as_ptr().cast(), vectors.as_mut_ptr().cast(), values.as_mut_ptr().cast()),
            0
        );
    }
    assert_eq!(definite, [2.0, 0.0, 1.0, 3.0]);
    assert_eq!(values.map(|value| value.im.abs()), [2.0, 2.0]);
}
