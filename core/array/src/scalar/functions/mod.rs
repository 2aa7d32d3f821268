//! The mathematics of single elements, where Rust's own differs from MATLAB's or is missing.

pub mod complex;
pub mod exact;
pub mod real;
pub mod special;
