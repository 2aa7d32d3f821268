//! The table of element-wise operations: for each its name, its class rule and its function.

mod rule;
mod table;

pub use table::Op;

/// A class, and whether the value is complex.
pub type Kind = (crate::Class, bool);
