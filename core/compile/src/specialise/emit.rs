//! Appending statements to the open block.

use std::rc::Rc;

use super::value::Value;
use super::{Result, Specialiser, Stop};
use crate::ir::{
    Advice, Block, Call, Check, Facts, Fault, Kind, Label, Loc, Loop, LoopSource, Operand, Routine, Ty, Val,
};

/// Tells which values and variables existed at some point, and so are visible after a block that opened there.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub val: Val,
    pub loc: Loc,
}

impl Specialiser<'_> {
    pub(super) fn mark(&self) -> Mark {
        Mark { val: self.ir.graph.now(), loc: self.ir.next_loc() }
    }

    pub(super) fn emit(&mut self, kind: Kind) {
        self.emitted += 1;
        let stmt = kind.at(self.origin);
        self.open_block().push(stmt);
    }

    pub(super) fn open_block(&mut self) -> &mut Block {
        self.blocks.last_mut().expect("a block is open")
    }

    /// Collects what `fill` emits. What it learns about values is forgotten afterwards.
    pub(super) fn nested<T>(&mut self, fill: impl FnOnce(&mut Self) -> T) -> (Block, T) {
        let (checked, memo, origin) = (self.ir.graph.checked_indices.len(), self.memo.len(), self.origin);
        self.blocks.push(Block::new());
        let result = fill(self);
        self.ir.graph.checked_indices.truncate(checked);
        self.memo.truncate(memo);
        self.origin = origin;
        (self.blocks.pop().unwrap_or_default(), result)
    }

    pub(super) fn hole(&mut self) -> Label {
        let hole = self.ir.label();
        self.emit(Kind::Hole(hole));
        hole
    }

    pub(super) fn fill_holes(&mut self, block: Block) -> Block {
        let mut filled = Block::new();
        for mut stmt in block {
            if let Kind::Hole(hole) = stmt.kind {
                let fill = self.fills.remove(&hole).unwrap_or_default();
                filled.extend(self.fill_holes(fill));
                continue;
            }
            stmt.kind.blocks_mut().for_each(|inner| *inner = self.fill_holes(std::mem::take(inner)));
            filled.push(stmt);
        }
        filled
    }

    pub(super) fn named_var(&mut self, ty: Ty, name: &str) -> Loc {
        let var = self.ir.var(ty);
        if !name.is_empty() {
            self.ir.name_loc(var, name);
        }
        var
    }

    pub(super) fn get(&mut self, var: Loc, facts: Facts) -> Val {
        let to = self.ir.graph.pin_with(self.ir[var].ty, facts);
        self.emit(Kind::Get { to, var });
        to
    }

    pub(super) fn set(&mut self, var: Loc, value: Val) {
        self.emit(Kind::Set { var, value });
    }

    /// Stops the program with this message unless `condition` holds.
    pub(super) fn check(&mut self, condition: Val, id: &str, message: &str, args: &[Val]) -> Result<()> {
        self.check_fault(condition, Fault { id: id.to_owned(), message: message.to_owned(), ours: false }, args)
    }

    pub(super) fn check_fault(&mut self, condition: Val, fault: Fault, args: &[Val]) -> Result<()> {
        let known = self.ir.graph.as_bool(condition);
        if known != Some(true) {
            self.emit(Kind::Check(Check { condition, fault: Rc::new(fault), args: args.to_vec() }));
        }
        if known == Some(false) { Err(Stop::Left) } else { Ok(()) }
    }

    /// An error that MATLAB would raise whenever control gets here.
    pub(super) fn fail(&mut self, id: &str, message: &str) -> Stop {
        let never = self.ir.graph.truth(false);
        self.check(never, id, &message.replace('%', "%%"), &[]).err().unwrap_or(Stop::Left)
    }

    pub(super) fn call_routine(&mut self, routine: Routine, outs: Vec<Operand>, args: Vec<Operand>) {
        self.emit(Kind::Call(Call { routine, outs, args }));
    }

    /// A loop of our own making.
    pub(super) fn each(
        &mut self,
        count: Val,
        advice: Advice,
        body: &mut dyn FnMut(&mut Self, Val) -> Result<()>,
    ) -> Result<()> {
        if let Some(count @ 0..=1) = self.ir.graph.as_int(count) {
            let first = self.ir.graph.int(0);
            return if count == 1 { body(self, first) } else { Ok(()) };
        }
        let counter = self.ir.graph.counter(count);
        let (body, result) = self.nested(|this| body(this, counter));
        self.emit(Kind::For(Loop::new(counter, body, LoopSource { advice, ..Default::default() })));
        reached(result).map(drop)
    }

    /// Runs `then` if the condition holds.
    pub(super) fn when(&mut self, condition: Val, then: &mut dyn FnMut(&mut Self) -> Result<()>) -> Result<()> {
        self.fork(condition, &[], &mut |this, taken| {
            if taken { then(this).map(|()| Vec::new()) } else { Ok(Vec::new()) }
        })
        .map(drop)
    }

    /// One of two scalars, computing only the chosen one.
    pub(super) fn either(
        &mut self,
        condition: Val,
        arm: &mut dyn FnMut(&mut Self, bool) -> Result<Val>,
    ) -> Result<Val> {
        let merged =
            self.either_value(condition, &mut |this, taken| arm(this, taken).map(|val| this.scalar(val).into()))?;
        let array = self.array_of(&merged)?;
        Ok(self.first_element(&array))
    }

    /// The same for any two values.
    pub(super) fn either_value(
        &mut self,
        condition: Val,
        arm: &mut dyn FnMut(&mut Self, bool) -> Result<Value>,
    ) -> Result<Value> {
        Ok(self.fork(condition, &[], &mut |this, taken| Ok(vec![arm(this, taken)?]))?.remove(0))
    }
}

/// `None` when control left.
pub(super) fn reached<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(Stop::Left) => Ok(None),
        Err(stop) => Err(stop),
    }
}
