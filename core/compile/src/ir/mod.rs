//! The intermediate representation.
//!
//! Pure scalar expressions float in one shared graph ([`Graph`]), where equal expressions are one node. Everything
//! that has an order (memory, control, checks) is a [`Stmt`] in a structured [`Block`]. An array is a flat buffer
//! with value semantics; its size travels with each access, so reshaping is free.

mod arithmetic;
mod block;
mod bounds;
mod call;
mod graph;
mod index;
mod math;
mod rewrite;
mod stmt;
mod verify;

pub use block::*;
pub use call::*;
pub use graph::{Facts, Graph, Helper, IntOp, MAX_EXTENT, Node, Ty, Val, Vals};
pub use rewrite::Renaming;
pub use stmt::*;
pub use verify::verify;

/// A variable: a scalar that is set more than once, or an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Loc(pub u32);

#[derive(Clone, Debug)]
pub struct LocInfo {
    /// The MATLAB variable that it stands for, if any.
    pub name: Option<String>,
    pub ty: Ty,
    pub array: bool,
    /// Keeps its value between calls.
    pub lasting: bool,
    /// A thread's array whose elements may be read before they are written, for values that nobody will use. C++ gives
    /// no meaning to such code, and nvcc does miscompile it, unless they start with some value.
    pub is_read_early: bool,
}

pub struct Function {
    pub name: String,
    pub origin: mat2cuda_syntax::Span,
    pub recursive: bool,
    pub params: Vec<Operand>,
    /// The name, type and shape (scalar or not) of each operand of the function's `Return`.
    pub results: Vec<(String, Ty, bool)>,
    /// What hands some calls to a faster version before the body starts, and the remark that says which.
    pub shortcut: Option<(Stmt, String)>,
    pub body: Block,
}

/// What all the functions of a program share.
#[derive(Default)]
pub struct Ir {
    pub graph: Graph,
    /// The user's headers, as `#include` spells them.
    pub headers: Vec<String>,
    pub calls_foreign_code: bool,
    /// The inputs that callers keep in device memory.
    pub on_gpu: Vec<Loc>,
    /// The arrays that only a test makes safe to read, as of the last simplification.
    pub unsure: std::collections::BTreeSet<Loc>,
    locs: Vec<LocInfo>,
    labels: u32,
}

impl Ir {
    pub fn var(&mut self, ty: Ty) -> Loc {
        self.declare(LocInfo { name: None, ty, array: false, lasting: false, is_read_early: false })
    }

    /// A variable to keep a value in, named after it, and a pinned value to read it back into.
    pub fn var_for(&mut self, val: Val, unnamed: &str) -> (Loc, Val) {
        let (ty, name) = (self.graph.ty(val), Some(self.graph.name(val).unwrap_or(unnamed).to_owned()));
        (
            self.declare(LocInfo { name, ty, array: false, lasting: false, is_read_early: false }),
            self.graph.pin_with(ty, self.graph.facts(val)),
        )
    }

    pub fn array(&mut self, ty: Ty) -> Loc {
        self.declare(LocInfo { name: None, ty, array: true, lasting: false, is_read_early: false })
    }

    pub fn declare(&mut self, info: LocInfo) -> Loc {
        self.locs.push(info);
        Loc(self.locs.len() as u32 - 1)
    }

    /// Every variable declared from now on compares at least equal to this.
    pub fn next_loc(&self) -> Loc {
        Loc(self.locs.len() as u32)
    }

    pub fn label(&mut self) -> Label {
        self.labels += 1;
        Label(self.labels)
    }

    pub fn name_loc(&mut self, loc: Loc, name: &str) {
        self[loc].name.get_or_insert_with(|| name.to_owned());
    }

    /// A loop that copies an array, element by element.
    pub fn copying_loop(&mut self, to: Loc, from: Loc, len: Val, origin: mat2cuda_syntax::Span) -> Loop {
        let counter = self.graph.counter(len);
        let (value, place) = (self.graph.pin(self[to].ty), vec![(counter, len)]);
        let body =
            [Kind::Load { to: value, array: from, place: place.clone() }, Kind::Store { array: to, place, value }];
        Loop::independent(counter, placed(body.to_vec(), origin))
    }

    /// How messages call a variable.
    pub fn describe(&self, loc: Loc) -> String {
        self[loc].name.as_ref().map_or("an intermediate result".to_owned(), |name| format!("`{name}`"))
    }
}

impl std::ops::Index<Loc> for Ir {
    type Output = LocInfo;

    fn index(&self, loc: Loc) -> &LocInfo {
        &self.locs[loc.0 as usize]
    }
}

impl std::ops::IndexMut<Loc> for Ir {
    fn index_mut(&mut self, loc: Loc) -> &mut LocInfo {
        &mut self.locs[loc.0 as usize]
    }
}
