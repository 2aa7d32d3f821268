//! What this machine offers: processes, compilers and the CUDA toolkit.

mod install;
pub mod linux;
mod memory;
pub mod process;
mod toolkit;
mod tools;

pub use install::install_toolkit;
pub use memory::Allocator;
pub use toolkit::{OLDEST_ARCHITECTURE, Toolkit};
pub use tools::{MexTool, archiver, host_compiler, identity};
