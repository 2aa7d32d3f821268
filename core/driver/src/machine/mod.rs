//! What this machine offers: processes, compilers and the CUDA toolkit.

pub mod linux;
pub mod process;
mod toolkit;
mod tools;

pub use toolkit::{OLDEST_ARCHITECTURE, Toolkit, install_toolkit};
pub use tools::{MexTool, archiver, host_compiler, identity};
