//! MATLAB values and the operations on them that need no interpreter.
//!
//! This crate knows nothing of source text, files or the GPU. Arrays are column-major and copy-on-write, and every
//! position in this API counts from zero unless it is itself a MATLAB value.

mod concatenation;
mod elementwise;
mod error;
mod indexing;
pub mod memory;
pub mod parallel;
pub mod primitives;
mod range;
pub mod routines;
pub mod scalar;
mod shape;
mod value;

pub use concatenation::concatenate;
pub use error::{Error, Result};
pub use indexing::{Subscript, assign, delete, element, end_value, grow, index, positions, set_element};
pub use num_complex::{Complex, Complex32, Complex64};
pub use range::{Range, colon};
pub use shape::{permute, reshape, transpose};
pub use value::{
    Array, CellArray, Class, Data, Dims, Element, Handle, MAX_ELEMENTS, Number, Object, StructArray, Value, drop_nested,
};
