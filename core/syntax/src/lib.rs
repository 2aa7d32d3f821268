//! MATLAB text to a tree with spans, plus errors.
//!
//! This crate touches no file and knows no value: whether `a(1)` indexes or calls is left to its users.

pub mod ast;
mod diagnostic;
pub mod lexer;
mod parser;
mod precedence;
mod print;
mod span;
pub mod visit;

pub use diagnostic::{Diagnostic, Label, Severity};
pub use parser::{MAX_SOURCE_BYTES, parse};
pub use span::{FileId, Span};
