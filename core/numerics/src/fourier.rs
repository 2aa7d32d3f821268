use num_complex::Complex64;
use rayon::prelude::*;
use rustfft::{Fft, FftDirection, FftPlanner};
use std::cell::RefCell;

/// About this many elements make one task for a thread.
const GRAIN: usize = 1 << 15;

/// Strided lines are gathered this many at a time, so that whole cache lines are used.
const BUNDLE: usize = 8;

/// Transforms `x`, seen as `before` x `length` x anything, along its second dimension. The inverse is not scaled.
pub fn fft(x: &mut [Complex64], before: usize, length: usize, inverse: bool) {
    thread_local!(static PLANNER: RefCell<FftPlanner<f64>> = RefCell::new(FftPlanner::new()));
    if x.is_empty() || length == 1 {
        return;
    }
    let direction = if inverse { FftDirection::Inverse } else { FftDirection::Forward };
    let plan = PLANNER.with_borrow_mut(|planner| planner.plan_fft(length, direction));
    let slab = before * length;
    let work = |slabs: &mut [Complex64]| match before {
        1 => transform_lines(&*plan, slabs),
        _ => slabs.chunks_mut(slab).for_each(|slab| transform_rows(&*plan, slab, before)),
    };
    if x.len() <= GRAIN { work(x) } else { x.par_chunks_mut(GRAIN.next_multiple_of(slab)).for_each(work) }
}

fn transform_rows(plan: &dyn Fft<f64>, slab: &mut [Complex64], rows: usize) {
    let length = plan.len();
    let mut bundle = vec![Complex64::ZERO; BUNDLE.min(rows) * length];
    for first in (0..rows).step_by(BUNDLE) {
        let count = BUNDLE.min(rows - first);
        for k in 0..length {
            (0..count).for_each(|row| bundle[row * length + k] = slab[k * rows + first + row]);
        }
        transform_lines(plan, &mut bundle[..count * length]);
        for k in 0..length {
            (0..count).for_each(|row| slab[k * rows + first + row] = bundle[row * length + k]);
        }
    }
}

/// A real line gets an exactly conjugate-symmetric transform and the other way round, so `ifft(fft(x))` is real.
fn transform_lines(plan: &dyn Fft<f64>, lines: &mut [Complex64]) {
    let length = plan.len();
    let mirror = |k: usize| if k == 0 { 0 } else { length - k };
    let mut scratch = vec![Complex64::ZERO; plan.get_inplace_scratch_len()];
    for line in lines.chunks_mut(length) {
        let real = line.iter().all(|z| z.im == 0.0);
        let symmetric = (0..=length / 2).all(|k| line[k] == line[mirror(k)].conj());
        plan.process_with_scratch(line, &mut scratch);
        if real {
            for k in 0..=length / 2 {
                line[mirror(k)] = if mirror(k) == k { line[k].re.into() } else { line[k].conj() };
            }
        }
        if symmetric {
            line.iter_mut().for_each(|z| z.im = 0.0);
        }
    }
}
