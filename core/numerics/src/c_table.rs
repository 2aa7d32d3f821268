//! The functions that the CPU stand-in calls in place of cuBLAS, cuFFT and cuSOLVER.
//!
//! [`Table`] has the layout of `m2c_numerics` in the runtime's `cpu/numerics.h`, which states each function's
//! contract. Calling one is safe when the pointers have the sizes stated there.

use crate::{Factorise, Multiply, Triangle};
use num_complex::{Complex32, Complex64};
use std::{
    ffi::c_void,
    panic::{AssertUnwindSafe, catch_unwind},
    slice,
};

type In = *const c_void;
type Out = *mut c_void;

#[repr(C)]
pub struct Table {
    pub multiply: unsafe extern "C" fn(i32, i32, i32, i32, In, In, Out) -> i32,
    pub fft: unsafe extern "C" fn(i32, i32, i32, i32, i32, Out) -> i32,
    pub lu: unsafe extern "C" fn(i32, i32, i32, Out, *mut i32) -> i32,
    pub chol: unsafe extern "C" fn(i32, i32, Out) -> i32,
    pub trisolve: unsafe extern "C" fn(i32, i32, i32, i32, i32, In, Out) -> i32,
    pub qr: unsafe extern "C" fn(i32, i32, i32, i32, In, Out, Out) -> i32,
    pub svd: unsafe extern "C" fn(i32, i32, i32, i32, In, Out, Out, Out) -> i32,
    pub eigh: unsafe extern "C" fn(i32, i32, In, Out, Out) -> i32,
    pub eig: unsafe extern "C" fn(i32, i32, In, Out, Out) -> i32,
}

pub static TABLE: Table = Table { multiply, fft, lu, chol, trisolve, qr, svd, eigh, eig };

const FAILED: i32 = -1;

/// An element type of the C side.
trait Stored: Copy + Multiply {
    type Wide: Copy + Factorise;
    type Real: Stored<Wide = f64>;
    type Complex: Stored<Wide = Complex64>;

    fn widen(self) -> Self::Wide;
    fn narrow(wide: Self::Wide) -> Self;
}

macro_rules! stored {
    ($type:ty, $wide:ty, $real:ty, $complex:ty, $widen:expr, $narrow:expr) => {
        impl Stored for $type {
            type Wide = $wide;
            type Real = $real;
            type Complex = $complex;

            fn widen(self) -> $wide {
                $widen(self)
            }

            fn narrow(wide: $wide) -> Self {
                $narrow(wide)
            }
        }
    };
}

stored!(f64, f64, f64, Complex64, |x| x, |x| x);
stored!(f32, f64, f32, Complex32, f64::from, |x| x as f32);
stored!(Complex64, Complex64, f64, Complex64, |z| z, |z| z);
stored!(Complex32, Complex64, f32, Complex32, |z: Self| Complex64::new(z.re.into(), z.im.into()), |z: Complex64| {
    Complex32::new(z.re as f32, z.im as f32)
});

unsafe fn read<T: Stored>(source: In, count: usize) -> Vec<T::Wide> {
    unsafe { slice::from_raw_parts(source.cast::<T>(), count) }.iter().map(|item| item.widen()).collect()
}

unsafe fn write<T: Stored>(target: Out, items: &[T::Wide]) {
    for (k, &item) in items.iter().enumerate() {
        unsafe { target.cast::<T>().add(k).write(T::narrow(item)) };
    }
}

/// Defines a C function whose first argument picks the type `$T`. Its integers become `usize`, a body that ends
/// normally gives 0, and a panic stops here.
macro_rules! entry {
    ($name:ident<$T:ident>($($size:ident),*; $($pointer:ident: $type:ty),*) $body:block) => {
        unsafe extern "C" fn $name(kind: i32, $($size: i32,)* $($pointer: $type),*) -> i32 {
            unsafe fn typed<$T: Stored>($($size: usize,)* $($pointer: $type),*) -> i32 {
                unsafe { $body };
                0
            }
            let typed = match kind {
                0 => typed::<f64>,
                1 => typed::<f32>,
                2 => typed::<Complex64>,
                3 => typed::<Complex32>,
                _ => return FAILED,
            };
            catch_unwind(AssertUnwindSafe(|| unsafe { typed($($size as usize,)* $($pointer),*) })).unwrap_or(FAILED)
        }
    };
}

entry!(multiply<T>(m, n, inner; a: In, b: In, c: Out) {
    let (a, b) = (slice::from_raw_parts(a.cast(), m * inner), slice::from_raw_parts(b.cast(), inner * n));
    T::multiply(m, n, inner, a, b, slice::from_raw_parts_mut(c.cast(), m * n));
});

entry!(fft<T>(before, length, after, inverse; x: Out) {
    if size_of::<T>() != size_of::<T::Complex>() {
        return FAILED;
    }
    let mut items = read::<T::Complex>(x, before * length * after);
    crate::fft(&mut items, before, length, inverse != 0);
    write::<T::Complex>(x, &items);
});

entry!(lu<T>(m, n; a: Out, rows: *mut i32) {
    let mut items = read::<T>(a, m * n);
    for (k, row) in T::Wide::lu(m, n, &mut items).into_iter().enumerate() {
        rows.add(k).write(row as i32);
    }
    write::<T>(a, &items);
});

entry!(chol<T>(n; a: Out) {
    let mut items = read::<T>(a, n * n);
    if let Err(order) = T::Wide::chol(n, &mut items) {
        return order as i32;
    }
    write::<T>(a, &items);
});

entry!(trisolve<T>(n, columns, upper, unit; t: In, b: Out) {
    let mut items = read::<T>(b, n * columns);
    T::Wide::trisolve(n, Triangle { upper: upper != 0, unit: unit != 0 }, &read::<T>(t, n * n), &mut items);
    write::<T>(b, &items);
});

entry!(qr<T>(m, n, economy; a: In, q: Out, r: Out) {
    let factors = T::Wide::qr(m, n, economy != 0, &read::<T>(a, m * n));
    write::<T>(q, &factors.q);
    write::<T>(r, &factors.r);
});

entry!(svd<T>(m, n, economy; a: In, u: Out, s: Out, v: Out) {
    let factors = T::Wide::svd(m, n, economy != 0, &read::<T>(a, m * n));
    write::<T>(u, &factors.u);
    write::<T::Real>(s, &factors.s);
    write::<T>(v, &factors.v);
});

entry!(eigh<T>(n; a: In, v: Out, d: Out) {
    let found = T::Wide::eigh(n, &read::<T>(a, n * n));
    write::<T>(v, &found.vectors);
    write::<T::Real>(d, &found.values);
});

entry!(eig<T>(n; a: In, v: Out, d: Out) {
    let found = T::Wide::eig(n, &read::<T>(a, n * n));
    write::<T::Complex>(v, &found.vectors);
    write::<T::Complex>(d, &found.values);
});
