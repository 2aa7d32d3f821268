//! The MATLAB interpreter, and the function lookup that it shares with the compiler.

pub mod figure;
mod resolve;

pub use resolve::{Callable, Definition, Disk, Files, MemoryFiles, Resolver, Scope, Source, SyntaxErrors, decode_text};
