//! The table of element-wise operations: for each its name, its class rule and its function.

mod apply;
mod cast;
mod functions;
mod kernels;
mod rule;
mod table;
mod unboxed;

pub use apply::{apply, binary, unary};
pub use cast::{cast, cast_array};
pub use functions::real::hypot;
pub use table::Op;
pub use unboxed::{binary_f64, unary_f64};

/// A class, and whether the value is complex.
pub type Kind = (crate::Class, bool);
