//! Allocation that fails with an error instead of aborting.

use crate::{Error, Result};

/// An empty vector with room for `count` items.
pub fn reserve<T>(count: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(count).map_err(|_| exhausted::<T>(count))?;
    Ok(items)
}

pub fn filled<T: Clone>(count: usize, item: T) -> Result<Vec<T>> {
    let mut items = reserve(count)?;
    items.resize(count, item);
    Ok(items)
}

fn exhausted<T>(count: usize) -> Error {
    let megabytes = count.saturating_mul(size_of::<T>()) >> 20;
    Error::new("MATLAB:nomem", format!("out of memory: an array of {count} elements needs {megabytes} MB"))
}
