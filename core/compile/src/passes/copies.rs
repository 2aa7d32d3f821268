//! Explains every copy between host and device. It changes nothing: `rt::Array` copies when the other side asks, and
//! this pass follows the same rule ahead of time.

use std::collections::{BTreeMap, HashMap};

use mat2cuda_syntax::Span;

use super::Context;
use crate::RemarkKind;
use crate::analysis::{Effects, exposed};
use crate::ir::{Block, Call, Ir, Kernel, Kind, Label, Loc, Operand, Routine, Stmt};

/// The sides on which an array is sure to be valid.
type Sides = u8;
const HOST: Sides = 1;
const DEVICE: Sides = 2;

/// Each level of loops is followed twice, to tell the first trip from the others; deeper ones only once.
const DEEPEST_REPEATED: usize = 5;

/// An array that is not listed is an input on the host.
type State = BTreeMap<Loc, Sides>;

struct Tracker<'a> {
    ir: &'a Ir,
    state: State,
    at_labels: HashMap<Label, State>,
    /// Control cannot get here.
    diverged: bool,
    depth: usize,
    /// On a trip after the first of the innermost loop.
    repeating: bool,
    /// Each copy, and whether it happens again on later trips.
    copies: BTreeMap<Crossing, bool>,
}

/// A copy, or a wait for a result.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Crossing {
    pub span: Span,
    pub text: String,
    /// The array that moves, and whether it goes to the GPU.
    pub moved: Option<(Loc, bool)>,
}

pub fn explain_copies(context: &mut Context, body: &mut Block) {
    for (Crossing { span, text, .. }, repeated) in crossings(context.ir, body) {
        let when = if repeated { "; this is inside a loop, and happens on each trip" } else { "" };
        context.remark(span, RemarkKind::Copy, text + when);
    }
}

/// Each crossing, and whether it happens again on later trips of a loop.
pub fn crossings(ir: &Ir, body: &[Stmt]) -> BTreeMap<Crossing, bool> {
    let (at_labels, copies) = Default::default();
    let state = ir.on_gpu.iter().map(|&input| (input, DEVICE)).collect();
    let mut tracker = Tracker { ir, state, at_labels, diverged: false, depth: 0, repeating: false, copies };
    tracker.block(body);
    tracker.copies
}

impl Tracker<'_> {
    fn sides(&self, state: &State, array: Loc) -> Sides {
        // What lasts between calls stays where it is used.
        state.get(&array).copied().unwrap_or(if self.ir[array].lasting { HOST | DEVICE } else { HOST })
    }

    fn note(&mut self, span: Span, text: String, moved: Option<(Loc, bool)>) {
        *self.copies.entry(Crossing { span, text, moved }).or_default() |= self.repeating;
    }

    /// `reason` completes "because".
    fn read(&mut self, array: Loc, side: Sides, span: Span, reason: &str) {
        let sides = self.sides(&self.state, array);
        if sides & side == 0 {
            let name = self.ir.describe(array);
            let verb = if sides == 0 { "may go" } else { "goes" };
            let place = if side == HOST { "the host" } else { "the GPU" };
            self.note(span, format!("{name} {verb} to {place}, because {reason}"), Some((array, side == DEVICE)));
        }
        self.state.insert(array, sides | side);
    }

    fn update(&mut self, array: Loc, side: Sides, span: Span, reason: &str) {
        self.read(array, side, span, reason);
        self.state.insert(array, side);
    }

    /// Joins another path that leads here.
    fn join(&mut self, other: State) {
        if std::mem::take(&mut self.diverged) {
            self.state = other;
            return;
        }
        for (array, sides) in other {
            *self.state.entry(array).or_insert(sides) &= sides;
        }
    }

    fn block(&mut self, block: &[Stmt]) {
        block.iter().for_each(|stmt| self.stmt(stmt));
    }

    fn stmt(&mut self, stmt: &Stmt) {
        let span = stmt.origin;
        match &stmt.kind {
            Kind::Load { array, .. } => self.read(*array, HOST, span, "host code reads its elements"),
            Kind::Store { array, .. } | Kind::Accumulate { array, .. } => {
                self.update(*array, HOST, span, "host code changes its elements")
            }
            Kind::Alloc { array, .. } | Kind::Release(array) => drop(self.state.insert(*array, HOST | DEVICE)),
            Kind::Copy { to, from, .. } => drop(self.state.insert(*to, self.sides(&self.state, *from))),
            Kind::Kernel(kernel) => self.kernel(kernel, span),
            Kind::Call(call) => self.call(call, span),
            Kind::Return(results) => {
                for array in results.iter().filter_map(Operand::array) {
                    self.read(array, HOST, span, "it is a result, unless the caller takes it on the GPU");
                }
                self.diverged = true;
            }
            Kind::Leave(label) => {
                if let Some(earlier) = self.at_labels.remove(label).filter(|_| !self.repeating) {
                    self.join(earlier);
                }
                self.at_labels.insert(*label, self.state.clone());
                self.diverged = true;
            }
            Kind::Scope(label, body) => {
                self.block(body);
                if let Some(state) = self.at_labels.remove(label) {
                    self.join(state);
                }
            }
            Kind::If { then, otherwise, .. } => {
                let before = self.state.clone();
                self.block(then);
                let (after_then, left) =
                    (std::mem::replace(&mut self.state, before), std::mem::take(&mut self.diverged));
                self.block(otherwise);
                if !left {
                    self.join(after_then);
                }
            }
            kind if kind.is_loop() => self.repeated(kind),
            _ => {}
        }
    }

    fn repeated(&mut self, kind: &Kind) {
        let outer = self.repeating;
        self.depth += 1;
        for trip in 0..if self.depth <= DEEPEST_REPEATED { 2 } else { 1 } {
            (self.repeating, self.diverged) = (outer || trip > 0, false);
            kind.blocks().for_each(|body| self.block(body));
        }
        self.depth -= 1;
        (self.repeating, self.diverged) = (outer, matches!(kind, Kind::Repeat(_)));
    }

    fn kernel(&mut self, kernel: &Kernel, span: Span) {
        let writes = Effects::of(&kernel.body).writes;
        let reason = format!("kernel `{}` uses it", kernel.name);
        for array in exposed(&self.ir.graph, &kernel.body) {
            match (self.ir[array].array && !kernel.owns(array), writes.contains(&array)) {
                (true, true) => self.update(array, DEVICE, span, &reason),
                (true, false) => self.read(array, DEVICE, span, &reason),
                _ => {}
            }
        }
        if !kernel.results.is_empty() {
            let mut names: Vec<_> = kernel.results.iter().map(|&var| self.ir.describe(var)).collect();
            names.dedup();
            self.note(span, format!("the host waits for {} from kernel `{}`", names.join(", "), kernel.name), None);
        }
    }

    fn call(&mut self, call: &Call, span: Span) {
        let (side, reason) = match &call.routine {
            Routine::Device(_) | Routine::Product(_) => (DEVICE, format!("{} uses it", call.routine.provider())),
            Routine::Pure("length") | Routine::Function(_) => (HOST | DEVICE, String::new()),
            _ => (HOST, "the host formats or prints it".to_owned()),
        };
        for array in call.args.iter().filter_map(Operand::array).filter(|_| side != HOST | DEVICE) {
            self.read(array, side, span, &reason);
        }
        self.state.extend(call.outs.iter().filter_map(Operand::array).map(|array| (array, side)));
        if side == DEVICE && call.outs.iter().any(|out| matches!(out, Operand::Scalar(_))) {
            self.note(span, format!("the host waits for a size or a status from {}", call.routine.provider()), None);
        }
    }
}
