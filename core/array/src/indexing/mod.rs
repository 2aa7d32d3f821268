//! Reading, writing and deleting with subscripts in parentheses.

mod delete;
mod read;
mod region;
mod selection;
mod single;
mod write;

pub use delete::delete;
pub use read::{index, positions};
pub(crate) use region::Region;
pub(crate) use selection::{Selection, linear_positions, true_positions};
pub use single::{element, set_element};
pub use write::{assign, grow};

use crate::{Dims, Range, Value};

/// One subscript, counting from one.
#[derive(Clone, Debug)]
pub enum Subscript {
    /// `:`
    All,
    Range(Range),
    /// Indices, a logical mask, or the character `':'`.
    Value(Value),
}

/// What `end` means in subscript `position` of `count`. The last subscript spans all remaining dimensions.
#[inline]
pub fn end_value(dims: &Dims, position: usize, count: usize) -> usize {
    if position + 1 < count {
        dims.extent(position)
    } else {
        dims.iter().skip(position).fold(1, |n, &extent| n.saturating_mul(extent))
    }
}
