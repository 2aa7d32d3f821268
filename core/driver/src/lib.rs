//! The facade: projects, and the steps that the wizard, the command line and `codegen` scripts all call.

mod error;
mod job;
mod project;
mod steps;

pub use error::*;
pub use job::*;
pub use mat2cuda_array::Class;
pub use mat2cuda_compile::{ArrayType, Dim};
pub use mat2cuda_syntax as syntax;
pub use project::*;
pub use steps::*;
