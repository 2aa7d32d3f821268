//! What a piece of code reads, writes and does.

use std::collections::{BTreeSet, HashSet};

use crate::ir::{Graph, Kind, Label, Loc, Stmt, Touch, Val, diverges, walk};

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
    pub fn nodes(graph: &Graph, block: &[Stmt]) -> HashSet<Val> {
        let mut seen = HashSet::new();
        walk(block, &mut |stmt| {
            stmt.kind.uses(graph).into_iter().for_each(|val| graph.reach(val, &mut seen, &mut |_| {}))
        });
        seen
    }
}

/// The variables whose value on entry the code may use.
pub fn exposed(graph: &Graph, block: &[Stmt]) -> Locs {
    let mut exposure = Exposure { graph, exposed: Locs::new(), at_exits: Vec::new() };
    exposure.block(block, &mut Locs::new());
    exposure.exposed
}

struct Exposure<'a> {
    graph: &'a Graph,
    exposed: Locs,
    /// What is defined at each jump seen so far.
    at_exits: Vec<(Label, Locs)>,
}

impl Exposure<'_> {
    fn block(&mut self, block: &[Stmt], defined: &mut Locs) {
        for stmt in block {
            let mut ends = Vec::new();
            for inner in stmt.kind.blocks() {
                let mut own = defined.clone();
                self.block(inner, &mut own);
                ends.extend((!diverges(inner, self.graph)).then_some(own));
            }
            match &stmt.kind {
                Kind::Leave(label) => self.at_exits.push((*label, defined.clone())),
                Kind::Scope(label, _) => {
                    ends.extend(self.at_exits.extract_if(.., |exit| exit.0 == *label).map(|exit| exit.1))
                }
                Kind::For(own) if self.graph.facts(self.graph.count(own.counter)).lo >= 1.0 => {}
                Kind::If { .. } => {}
                _ => ends.clear(),
            }
            if let Some(common) = ends.into_iter().reduce(|a, b| &a & &b) {
                *defined = common;
            }
            stmt.kind.touches(|loc, touch| match touch {
                Touch::Define => drop(defined.insert(loc)),
                _ => self.exposed.extend((!defined.contains(&loc)).then_some(loc)),
            });
        }
    }
}

/// Whether a branch rests on a flag that was set before `mark`. An array that only it reads may not exist without it.
pub fn has_flag(graph: &Graph, condition: Val, mark: Val) -> bool {
    graph.conjuncts(condition).into_iter().any(|test| graph.older(test, mark))
}
