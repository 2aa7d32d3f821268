//! Writes statements with one origin.

use mat2cuda_syntax::Span;

use crate::ir::{Block, Ir, Kind, Lanes, Loc, Loop, LoopSource, Place, Val};

pub struct Writer<'i> {
    pub ir: &'i mut Ir,
    pub origin: Span,
    pub block: Block,
}

impl Writer<'_> {
    pub fn push(&mut self, kind: Kind) {
        self.block.push(kind.at(self.origin));
    }

    pub fn nested(&mut self, fill: impl FnOnce(&mut Self)) -> Block {
        let outer = std::mem::take(&mut self.block);
        fill(self);
        std::mem::replace(&mut self.block, outer)
    }

    /// A loop that the C++ compiler leaves as it is.
    pub fn repeat(&mut self, count: Val, name: &str, fill: impl FnOnce(&mut Self, Val)) {
        self.counted(count, name, 1, fill)
    }

    /// A loop that it writes out, which keeps arrays in registers.
    pub fn unrolled(&mut self, count: Val, name: &str, fill: impl FnOnce(&mut Self, Val)) {
        self.counted(count, name, 0, fill)
    }

    fn counted(&mut self, count: Val, name: &str, unroll: usize, fill: impl FnOnce(&mut Self, Val)) {
        let counter = self.ir.graph.counter(count);
        self.ir.graph.set_name(counter, name);
        let body = self.nested(|this| fill(this, counter));
        let source = LoopSource { unroll: Some(unroll), ..LoopSource::default() };
        self.push(Kind::For(Loop::new(counter, body, source)));
    }

    pub fn when(&mut self, tests: &[Val], fill: impl FnOnce(&mut Self)) {
        let (condition, then) = (self.ir.graph.all(tests), self.nested(fill));
        self.push(Kind::If { condition, then, otherwise: Block::new() });
    }

    pub fn load(&mut self, array: Loc, place: Place) -> Val {
        let to = self.ir.graph.pin(self.ir[array].ty);
        self.push(Kind::Load { to, array, place });
        to
    }

    pub fn get(&mut self, var: Loc) -> Val {
        let to = self.ir.graph.pin(self.ir[var].ty);
        self.push(Kind::Get { to, var });
        to
    }

    pub fn shuffled(&mut self, value: Val, from: Lanes) -> Val {
        let to = self.ir.graph.pin(self.ir.graph.ty(value));
        self.push(Kind::Shuffle { to, value, from });
        to
    }

    /// A new array with the type of a variable, and named after it.
    pub fn like(&mut self, field: Loc, suffix: &str, len: Val) -> Loc {
        let array = self.ir.array(self.ir[field].ty);
        self.ir.name_loc(array, &format!("{}{suffix}", self.ir[field].name.as_deref().unwrap_or("value")));
        self.push(Kind::Alloc { array, len });
        array
    }
}
