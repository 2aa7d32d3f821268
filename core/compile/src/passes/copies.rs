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

/// An array that is not listed, or is `None`, is an input on the host.
type State = BTreeMap<Loc, Option<Sides>>;

struct Tracker<'a> {
    ir: &'a Ir,
    state: State,
    /// For each open scope, the variables that it touches, and their state at the jumps to its end.
    at_labels: HashMap<Label, (Effects, Option<State>)>,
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
    let state = ir.on_gpu.iter().map(|&input| (input, Some(DEVICE))).collect();
    let mut tracker = Tracker { ir, state, at_labels, diverged: false, depth: 0, repeating: false, copies };
    tracker.block(body);
    tracker.copies
}

/// Keeps what holds on both of two paths.
fn meet(state: &mut State, other: State) {
    for (array, theirs) in other {
        let ours = state.entry(array).or_default();
        *ours = ours.iter().copied().chain(theirs).reduce(|a, b| a & b);
    }
}

impl Tracker<'_> {
    fn sides(&self, array: Loc) -> Sides {
        // What lasts between calls stays where it is used.
        self.state.get(&array).copied().flatten().unwrap_or(if self.ir[array].lasting { HOST | DEVICE } else { HOST })
    }

    fn note(&mut self, span: Span, text: String, moved: Option<(Loc, bool)>) {
        *self.copies.entry(Crossing { span, text, moved }).or_default() |= self.repeating;
    }

    /// `reason` completes "because".
    fn read(&mut self, array: Loc, side: Sides, span: Span, reason: &str) {
        let sides = self.sides(array);
        if sides & side == 0 {
            let name = self.ir.describe(array);
            let verb = if sides == 0 { "may go" } else { "goes" };
            let place = if side == HOST { "the host" } else { "the GPU" };
            self.note(span, format!("{name} {verb} to {place}, because {reason}"), Some((array, side == DEVICE)));
        }
        self.state.insert(array, Some(sides | side));
    }

    fn update(&mut self, array: Loc, side: Sides, span: Span, reason: &str) {
        self.read(array, side, span, reason);
        self.state.insert(array, Some(side));
    }

    /// The part of the state that some code may change.
    fn part(&self, code: &Effects) -> State {
        code.touched().map(|array| (array, self.state.get(&array).copied().flatten())).collect()
    }

    /// Joins another path that leads here, given the part of its state that may differ.
    fn join(&mut self, other: State) {
        if std::mem::take(&mut self.diverged) { self.state.extend(other) } else { meet(&mut self.state, other) }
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
            Kind::Alloc { array, .. } | Kind::Release(array) => drop(self.state.insert(*array, Some(HOST | DEVICE))),
            Kind::Copy { to, from, .. } => drop(self.state.insert(*to, Some(self.sides(*from)))),
            Kind::Kernel(kernel) => self.kernel(kernel, span),
            Kind::Call(call) => self.call(call, span),
            Kind::Return(results) => {
                for array in results.iter().filter_map(Operand::array) {
                    self.read(array, HOST, span, "it is a result, unless the caller takes it on the GPU");
                }
                self.diverged = true;
            }
            Kind::Leave(label) => {
                if let Some((scope, earlier)) = self.at_labels.remove(label) {
                    let mut here = self.part(&scope);
                    meet(&mut here, earlier.filter(|_| !self.repeating).unwrap_or_default());
                    self.at_labels.insert(*label, (scope, Some(here)));
                }
                self.diverged = true;
            }
            Kind::Scope(label, body) => {
                self.at_labels.insert(*label, (Effects::of(body), None));
                self.block(body);
                if let Some((_, Some(state))) = self.at_labels.remove(label) {
                    self.join(state);
                }
            }
            Kind::If { then, otherwise, .. } => {
                let effects = Effects::of_stmt(stmt);
                let before = self.part(&effects);
                self.block(then);
                let (after_then, left) = (self.part(&effects), std::mem::take(&mut self.diverged));
                self.state.extend(before);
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
            Routine::Pure("length") | Routine::Function { .. } => (HOST | DEVICE, String::new()),
            _ => (HOST, "the host formats or prints it".to_owned()),
        };
        for array in call.args.iter().filter_map(Operand::array).filter(|_| side != HOST | DEVICE) {
            self.read(array, side, span, &reason);
        }
        self.state.extend(call.outs.iter().filter_map(Operand::array).map(|array| (array, Some(side))));
        if side == DEVICE && call.outs.iter().any(|out| matches!(out, Operand::Scalar(_))) {
            self.note(span, format!("the host waits for a size or a status from {}", call.routine.provider()), None);
        }
    }
}
