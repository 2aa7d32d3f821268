//! Allocation that fails with an error instead of aborting, and that reuses large buffers.
//!
//! Vectorised code frees and allocates temporaries of the same size at every step. Fresh pages cost more than the
//! arithmetic done on them, so the last few large buffers wait in a pool.

use crate::{Error, Result};
use std::{any::Any, cell::Cell, collections::TryReserveError, sync::Mutex};

const SMALLEST_POOLED_BYTES: usize = 64 << 10;
const POOL_BYTES: usize = 256 << 20;
const POOL_BUFFERS: usize = 8;

/// Each buffer's size in bytes, and the `Vec` itself; oldest first.
static POOL: Mutex<Vec<(usize, Box<dyn Any + Send>)>> = Mutex::new(Vec::new());

thread_local!(static TRYING: Cell<bool> = const { Cell::new(false) });

/// Whether a refusal of the allocation that this thread is making will become an error.
pub fn failure_is_handled() -> bool {
    TRYING.get()
}

/// Makes room for `count` items by a call that can fail.
fn attempt<T>(count: usize, reserve: impl FnOnce() -> std::result::Result<(), TryReserveError>) -> Result<()> {
    TRYING.set(true);
    let reserved = reserve();
    TRYING.set(false);
    reserved.map_err(|_| exhausted::<T>(count))
}

/// An empty vector with room for `count` items.
pub fn reserve<T: 'static>(count: usize) -> Result<Vec<T>> {
    let mut items = obtain(count)?;
    items.clear();
    Ok(items)
}

pub fn filled<T: Clone + 'static>(count: usize, item: T) -> Result<Vec<T>> {
    let mut items = reserve(count)?;
    items.resize(count, item);
    Ok(items)
}

/// A vector of `count` items with leftover values, for a caller that overwrites them all.
pub fn scratch<T: Clone + Default + 'static>(count: usize) -> Result<Vec<T>> {
    let mut items = obtain(count)?;
    items.resize(count, T::default());
    Ok(items)
}

pub fn copied<T: Clone + 'static>(source: &[T]) -> Result<Vec<T>> {
    let mut items = reserve(source.len())?;
    items.extend_from_slice(source);
    Ok(items)
}

/// Lengthens `items` with default values, in amortised constant time for each.
pub(crate) fn lengthen<T: Clone + Default>(items: &mut Vec<T>, count: usize) -> Result<()> {
    make_room(items, count)?;
    items.resize(count, T::default());
    Ok(())
}

pub(crate) fn make_room<T>(items: &mut Vec<T>, count: usize) -> Result<()> {
    attempt::<T>(count, || items.try_reserve(count - items.len()))
}

/// Offers a buffer that is no longer needed to the pool.
#[inline]
pub(crate) fn recycle<T: Copy + Send + 'static>(items: &mut Vec<T>) {
    let bytes = items.capacity() * size_of::<T>();
    if (SMALLEST_POOLED_BYTES..=POOL_BYTES).contains(&bytes) {
        keep(bytes, Box::new(std::mem::take(items)));
    }
}

fn keep(bytes: usize, buffer: Box<dyn Any + Send>) {
    let Ok(mut pool) = POOL.lock() else { return };
    pool.push((bytes, buffer));
    while pool.len() > POOL_BUFFERS || pool.iter().map(|(bytes, _)| bytes).sum::<usize>() > POOL_BYTES {
        pool.remove(0);
    }
}

fn take(bytes: usize, has_type: fn(&dyn Any) -> bool) -> Option<Box<dyn Any + Send>> {
    let mut pool = POOL.lock().ok()?;
    let fitting = bytes..=bytes.saturating_add(bytes / 4);
    let newest = pool.iter().rposition(|(size, buffer)| fitting.contains(size) && has_type(&**buffer))?;
    Some(pool.remove(newest).1)
}

fn obtain<T: 'static>(count: usize) -> Result<Vec<T>> {
    let bytes = count.saturating_mul(size_of::<T>());
    if bytes < SMALLEST_POOLED_BYTES {
        return Ok(Vec::with_capacity(count));
    }
    if let Some(Ok(items)) = take(bytes, |buffer| buffer.is::<Vec<T>>()).map(|buffer| buffer.downcast()) {
        return Ok(*items);
    }
    let mut items: Vec<T> = Vec::new();
    attempt::<T>(count, || items.try_reserve_exact(count))?;
    #[cfg(target_os = "linux")]
    prefer_huge_pages(items.as_mut_ptr().cast(), bytes);
    Ok(items)
}

/// One fault then maps 2 MB instead of 4 kB.
#[cfg(target_os = "linux")]
fn prefer_huge_pages(start: *mut u8, bytes: usize) {
    const HUGE_PAGE: usize = 2 << 20;
    let skipped = start.align_offset(HUGE_PAGE);
    if bytes >= 2 * HUGE_PAGE {
        // SAFETY: the range lies inside the allocation, and the advice changes none of its contents.
        unsafe { libc::madvise(start.add(skipped).cast(), bytes - skipped, libc::MADV_HUGEPAGE) };
    }
}

fn exhausted<T>(count: usize) -> Error {
    let megabytes = count.saturating_mul(size_of::<T>()) >> 20;
    Error::new("MATLAB:nomem", format!("out of memory: an array of {count} elements needs {megabytes} MB"))
}
