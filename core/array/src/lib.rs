//! MATLAB values and the operations on them that need no interpreter.
//!
//! This crate knows nothing of source text, files or the GPU. Arrays are column-major and copy-on-write, and every
//! position in this API counts from zero unless it is itself a MATLAB value.

mod error;
mod memory;
pub mod scalar;
mod value;

pub use error::{Error, Result};
pub use num_complex::{Complex, Complex32, Complex64};
pub use value::{
    Array, CellArray, Class, Data, Dims, Element, Handle, MAX_ELEMENTS, Number, Object, StructArray, Value,
};
