//! MATLAB values at the boundary of generated code: their types, their flat form, and how two of them compare.

mod coder_type;
mod compare;
mod leaves;
mod literal;
mod typing;

pub use coder_type::CoderType;
pub use compare::{Comparison, Mismatch, OutputView};
pub use leaves::{Fit, assemble, flatten};
pub use literal::{literal, quoted};
pub use typing::{example_of, type_of, widen};
