//! Calls of the runtime, of CUDA's libraries and of functions, and what passes to and from them.

use mat2cuda_runtime::Library;

use super::{Loc, Val};

#[derive(Clone, Debug)]
pub struct Call {
    pub routine: Routine,
    pub outs: Vec<Operand>,
    pub args: Vec<Operand>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Routine {
    /// A function of the runtime that computes its outputs on the device, and does nothing else.
    Device(String),
    /// `C = op(A) * op(B)`, with the BLAS letter of each `op`. After the sizes, a batch has its count and two strides.
    Product([char; 2]),
    /// A function of the runtime on the host, which returns its output.
    Pure(&'static str),
    /// The same, with an effect.
    Effect(&'static str),
    /// Throws an error with this identifier and a computed message.
    Raise(String),
    /// A recursive function of the program, and the lasting variables that it may read and change.
    Function { name: String, state: Vec<Loc> },
    /// Another version of the function in hand, which gives its results and ends it.
    Instead(String),
    /// A host function of the user's. Its outputs are the arrays that it writes, then any result.
    Foreign(String, Vec<Passing>),
    /// A `__device__` function of the user's, taken to compute its outputs and do nothing else. They are the elements
    /// that it writes, then any result.
    InThread(String, Vec<ThreadPassing>),
}

/// How the next operands reach a `__device__` function.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ThreadPassing {
    /// A scalar by value, or an array by a pointer to read it through.
    Whole,
    /// This many scalars, by a pointer to the thread's own copy of them.
    Elements { count: usize, written: bool },
}

/// How an argument reaches a foreign function.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Passing {
    Value,
    Read { on_device: bool },
    Write { on_device: bool },
}

impl Routine {
    /// Whether it does more than compute its outputs.
    pub fn acts(&self) -> bool {
        matches!(self, Routine::Effect(_) | Routine::Raise(_) | Routine::Function { .. } | Routine::Foreign(..))
    }

    /// The optional part of the runtime that it needs.
    pub fn library(&self) -> Option<Library> {
        match self {
            Routine::Product(_) => Some(Library::Blas),
            Routine::Device(name) if name.starts_with("fft") => Some(Library::Fft),
            Routine::Device(name) if name == "sort" => Some(Library::Sort),
            Routine::Device(name) if name != "find" && !name.starts_with("scan") => Some(Library::Solver),
            _ => None,
        }
    }

    pub fn provider(&self) -> &'static str {
        match self.library() {
            Some(Library::Blas) => "cuBLAS",
            Some(Library::Fft) => "cuFFT",
            Some(Library::Solver) => "cuSOLVER",
            Some(Library::Sort) => "CUB",
            None => "a parallel scan",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Operand {
    Scalar(Val),
    Array(Loc),
    /// An array with its extents.
    Tensor(Loc, Vec<Val>),
    Text(Vec<u16>),
    /// An output that is not wanted.
    Omitted,
}

impl Operand {
    pub fn vals(&self) -> &[Val] {
        match self {
            Operand::Scalar(val) => std::slice::from_ref(val),
            Operand::Tensor(_, dims) => dims,
            _ => &[],
        }
    }

    pub fn vals_mut(&mut self) -> &mut [Val] {
        match self {
            Operand::Scalar(val) => std::slice::from_mut(val),
            Operand::Tensor(_, dims) => dims,
            _ => &mut [],
        }
    }

    pub fn array(&self) -> Option<Loc> {
        match self {
            Operand::Array(array) | Operand::Tensor(array, _) => Some(*array),
            _ => None,
        }
    }
}
