//! What a piece of code reads, writes and does.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::ir::{Graph, Ir, Kind, Label, Loc, Stmt, Touch, Val, contains, diverges, walk};

pub type Locs = BTreeSet<Loc>;

#[derive(Clone, Default)]
pub struct Effects {
    pub reads: Locs,
    pub writes: Locs,
    /// Control may leave the code other than through its end or by an error.
    pub escapes: bool,
    /// It prints, reads the clock, draws random numbers, or calls a function that might.
    pub acts: bool,
}

impl Effects {
    pub fn of(block: &[Stmt]) -> Effects {
        let (mut effects, mut labels) = (Effects::default(), Vec::<Label>::new());
        walk(block, &mut |stmt| {
            stmt.kind.touches(|loc, touch| {
                effects.reads.extend((touch == Touch::Read).then_some(loc));
                effects.writes.extend((touch != Touch::Read).then_some(loc));
            });
            match &stmt.kind {
                Kind::Scope(label, _) => labels.push(*label),
                Kind::Leave(label) => effects.escapes |= !labels.contains(label),
                Kind::Return(_) => effects.escapes = true,
                Kind::Call(call) => effects.acts |= call.routine.acts(),
                _ => {}
            }
        });
        effects
    }

    pub fn of_stmt(stmt: &Stmt) -> Effects {
        Effects::of(std::slice::from_ref(stmt))
    }

    pub fn touches(&self, loc: Loc) -> bool {
        self.reads.contains(&loc) || self.writes.contains(&loc)
    }

    /// Whether it writes a persistent or global variable, which a later call would show even after an error.
    pub fn changes_state(&self, ir: &Ir) -> bool {
        self.writes.iter().any(|&loc| ir[loc].lasting)
    }

    pub fn touched(&self) -> impl Iterator<Item = Loc> {
        self.reads.union(&self.writes).copied()
    }

    /// The variables that make the order of two pieces of code matter.
    pub fn conflicts<'a>(&'a self, other: &'a Effects) -> impl Iterator<Item = Loc> + 'a {
        let ours = self.writes.iter().filter(|&&loc| other.touches(loc));
        ours.chain(other.writes.intersection(&self.reads)).copied()
    }

    pub fn extend(&mut self, other: &Effects) {
        self.reads.extend(&other.reads);
        self.writes.extend(&other.writes);
        self.escapes |= other.escapes;
        self.acts |= other.acts;
    }

    /// Every node that the code uses.
    pub fn nodes(graph: &Graph, block: &[Stmt]) -> FxHashSet<Val> {
        let mut seen = FxHashSet::default();
        walk(block, &mut |stmt| {
            stmt.kind.uses(graph).into_iter().for_each(|val| graph.reach(val, &mut seen, &mut |_| {}))
        });
        seen
    }
}

/// The variables whose value on entry the code may use.
pub fn exposed(graph: &Graph, block: &[Stmt]) -> Locs {
    let (exposed, defined, scopes) = Default::default();
    let mut exposure = Exposure { graph, exposed, defined, scopes };
    exposure.block(block);
    exposure.exposed
}

/// The variables that one run of the code writes, and shares with other runs or with the code after it.
pub fn outliving(ir: &Ir, block: &[Stmt], live_after: &Locs) -> Locs {
    let (carried, mut written) = (exposed(&ir.graph, block), Effects::of(block).writes);
    written.retain(|loc| carried.contains(loc) || live_after.contains(loc) || ir[*loc].lasting);
    written
}

/// Whether an error could show, through a persistent or global variable, in what order the code ran.
pub fn shows_its_order(ir: &Ir, block: &[Stmt]) -> bool {
    contains(block, &Kind::can_fail) && Effects::of(block).changes_state(ir)
}

/// The arrays that may stand for an undefined variable, and so lack the elements that their size promises. Only a
/// test makes it safe to read one.
pub fn unsure_arrays(ir: &Ir, body: &[Stmt]) -> Locs {
    let mut unsure: Locs = Effects::of(body).touched().filter(|&loc| ir[loc].array && ir[loc].lasting).collect();
    walk(body, &mut |stmt| match stmt.kind {
        Kind::Alloc { array, len } if ir.graph.as_int(len) == Some(0) => _ = unsure.insert(array),
        Kind::Copy { to, from, .. } if unsure.contains(&from) => _ = unsure.insert(to),
        _ => {}
    });
    unsure
}

struct Exposure<'a> {
    graph: &'a Graph,
    exposed: Locs,
    /// What is sure to be defined here, in the order that it became so.
    defined: IndexSet<Loc, FxBuildHasher>,
    /// Each open scope, how much was defined before it, and what more is at all the jumps to its end so far.
    scopes: Vec<(Label, usize, Option<Vec<Loc>>)>,
}

impl Exposure<'_> {
    /// Narrows `common` to what has been defined here since `start`.
    fn meet(defined: &IndexSet<Loc, FxBuildHasher>, start: usize, common: &mut Option<Vec<Loc>>) {
        common.get_or_insert_with(|| defined[start..].iter().copied().collect()).retain(|loc| defined.contains(loc));
    }

    fn block(&mut self, block: &[Stmt]) {
        for stmt in block {
            let (start, mut common) = (self.defined.len(), None);
            if let Kind::Scope(label, _) = stmt.kind {
                self.scopes.push((label, start, None));
            }
            for inner in stmt.kind.blocks() {
                self.block(inner);
                if matches!(stmt.kind, Kind::Scope(..)) {
                    common = self.scopes.pop().and_then(|scope| scope.2);
                }
                if !diverges(inner, self.graph) {
                    Self::meet(&self.defined, start, &mut common);
                }
                self.defined.truncate(start);
            }
            match &stmt.kind {
                Kind::Leave(label) => {
                    if let Some((_, start, common)) = self.scopes.iter_mut().rfind(|scope| scope.0 == *label) {
                        Self::meet(&self.defined, *start, common);
                    }
                }
                Kind::For(own) if self.graph.facts(self.graph.count(own.counter)).lo >= 1.0 => {}
                Kind::Scope(..) | Kind::If { .. } => {}
                _ => common = None,
            }
            self.defined.extend(common.into_iter().flatten());
            stmt.kind.touches(|loc, touch| match touch {
                Touch::Define => drop(self.defined.insert(loc)),
                _ => self.exposed.extend((!self.defined.contains(&loc)).then_some(loc)),
            });
        }
    }
}
