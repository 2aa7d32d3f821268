//! The `mat2cuda` program: the command line and the wizard. Both only call the facade, `mat2cuda-core`.

pub mod cli;
pub mod figures;
#[cfg(feature = "gui")]
pub mod gui;
