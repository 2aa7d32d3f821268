//! The MATLAB interpreter, and the function lookup that it shares with the compiler.
//!
//! A function is lowered once to a tree with numbered variables (`code`), which `interpreter` walks. `builtins` holds
//! what cannot be written in MATLAB; the rest comes from the library. Printing, figures and cancelling go through a
//! [`Host`], so this crate knows nothing of terminals, windows or the GPU.

mod builtins;
mod code;
pub mod declarations;
pub mod disk;
mod error;
pub mod figure;
mod host;
mod interpreter;
mod matfile;
mod objects;
mod resolve;
mod text;

pub use builtins::{builtin_names, fold, fold_library, is_builtin, is_for_show, refusal};
pub use disk::decode_text;
pub use error::{Error, ErrorKind, Fault, Result};
pub use host::{Host, Stream};
pub use interpreter::{Interpreter, Options};
pub use objects::{FunctionHandle, Instance};
pub use resolve::{Callable, Definition, Disk, Files, MemoryFiles, Resolver, Scope, Source, SyntaxErrors};

/// What a call or a comma-separated list gives: nearly always one value.
type Values = smallvec::SmallVec<[mat2cuda_array::Value; 1]>;
