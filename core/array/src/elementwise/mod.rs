//! Runs a kernel over the elements of one or two arrays, with implicit expansion.
//!
//! Kernels see plain slices of a few lane types, in chunks that stay in the first-level cache. So each is one tight
//! loop, compiled once, and expansion and conversion between classes cost little beside the memory traffic.

mod expansion;
mod lane;

pub(crate) use expansion::Expansion;
pub(crate) use lane::{Lane, Truth};

use crate::{Array, Dims, Result, parallel, scalar::Kind};
use bytemuck::{cast_slice, cast_slice_mut};

const CHUNK: usize = 512;

/// Computes results from equally long slices of the operands. With one operand, the second slice is empty.
pub(crate) type Kernel<'a, L, R> = &'a (dyn Fn(&mut [R], &[L], &[L]) + Sync);

/// The operands of an element-wise operation, and what it gives.
pub(crate) struct Map {
    pub first: Array,
    pub second: Option<Array>,
    pub result: Kind,
    /// Roughly the number of simple operations for one element.
    pub cost: usize,
}

impl Map {
    pub fn dims(&self) -> Result<Dims> {
        self.first.dims().expanded(self.second.as_ref().unwrap_or(&self.first).dims())
    }

    /// Runs the kernel. An operand that nothing else refers to lends its storage to the result.
    pub fn run<L: Lane, R: Lane>(self, kernel: Kernel<L, R>) -> Result<Array> {
        let dims = self.dims()?;
        let kind = self.result;
        let mut reused = None;
        let mut prepare = |operand: Array| {
            if reused.is_none() && !operand.is_shared() && operand.kind() == kind && *operand.dims() == dims {
                reused = Some(operand);
                return Source::Result;
            }
            Source::new(operand, &dims)
        };
        let sources = [prepare(self.first), self.second.map_or(Source::Absent, prepare)];
        let mut result = reused.map_or_else(|| Array::scratch(kind, dims), Ok)?;
        // SAFETY: only kernels on truths give a logical result, and they write 0 or 1.
        let bytes = unsafe { result.bytes_mut() };
        parallel::for_pieces(bytes, width(kind), self.cost, &|start, piece| {
            run_piece(&sources, kernel, kind, start, piece);
        });
        Ok(result)
    }
}

fn width((class, complex): Kind) -> usize {
    class.bytes() << usize::from(complex)
}

enum Source<L> {
    Absent,
    /// The operand is what the result's storage holds until it is overwritten.
    Result,
    Scalar(L),
    Whole(Array),
    Expanded(Vec<L>, Expansion),
}

impl<L: Lane> Source<L> {
    fn new(operand: Array, dims: &Dims) -> Source<L> {
        match Expansion::new(operand.dims(), dims) {
            Expansion::Same => Source::Whole(operand),
            Expansion::Scalar => Source::Scalar(L::from_number(operand.get(0))),
            axes => {
                let mut items = vec![L::default(); operand.numel()];
                L::load(operand.kind(), operand.bytes(), &mut items);
                Source::Expanded(items, axes)
            }
        }
    }

    /// The operand's elements for the chunk of the result that starts at `start` and now holds `current`.
    fn read<'a>(&'a self, kind: Kind, start: usize, current: &[u8], buffer: &'a mut Vec<L>) -> &'a [L] {
        let count = current.len() / width(kind);
        match self {
            Source::Absent => {}
            Source::Scalar(item) if count == 1 => return std::slice::from_ref(item),
            Source::Scalar(item) => buffer.resize(count, *item),
            Source::Result => L::load(kind, current, sized(buffer, count)),
            Source::Expanded(items, expansion) => expansion.read(items, start, sized(buffer, count)),
            Source::Whole(array) => {
                let width = width(array.kind());
                let bytes = &array.bytes()[start * width..][..count * width];
                if array.kind() == L::KIND {
                    return cast_slice(bytes);
                }
                L::load(array.kind(), bytes, sized(buffer, count));
            }
        }
        buffer
    }
}

fn sized<T: Lane>(buffer: &mut Vec<T>, count: usize) -> &mut [T] {
    buffer.resize(count, T::default());
    buffer
}

fn run_piece<L: Lane, R: Lane>(
    sources: &[Source<L>; 2],
    kernel: Kernel<L, R>,
    kind: Kind,
    start: usize,
    piece: &mut [u8],
) {
    let (mut first, mut second, mut results) = (Vec::new(), Vec::new(), Vec::new());
    for (number, chunk) in piece.chunks_mut(CHUNK * width(kind)).enumerate() {
        let start = start + number * CHUNK;
        let a = sources[0].read(kind, start, chunk, &mut first);
        let b = sources[1].read(kind, start, chunk, &mut second);
        if kind == R::KIND {
            kernel(cast_slice_mut(chunk), a, b);
        } else {
            kernel(sized(&mut results, a.len()), a, b);
            R::store(&results, kind, chunk);
        }
    }
}

/// A kernel from a closure of one or two elements.
macro_rules! kernel {
    (|$x:ident| $body:expr) => {
        &|out, a, _| {
            $crate::parallel::widely!(for (out, &$x) in out.iter_mut().zip(a) {
                *out = $body;
            })
        }
    };
    (|$x:ident, $y:ident| $body:expr) => {
        &|out, a, b| {
            $crate::parallel::widely!(for ((out, &$x), &$y) in out.iter_mut().zip(a).zip(b) {
                *out = $body;
            })
        }
    };
}
pub(crate) use kernel;
