//! From a MATLAB function and the types of its inputs to CUDA text. Nothing here touches a file, a process or a GPU.

pub mod interface;
pub mod signature;

use std::collections::BTreeSet;

pub use mat2cuda_runtime::Library;

use signature::Type;

pub struct Compiled {
    pub name: String,
    /// The start of `NAME.cu`.
    pub code: String,
    /// One for each signature, in order.
    pub entries: Vec<Entry>,
    pub libraries: BTreeSet<Library>,
    pub help: String,
}

pub struct Entry {
    pub function: String,
    pub inputs: Vec<(String, Type)>,
    pub outputs: Vec<(String, Type)>,
}
