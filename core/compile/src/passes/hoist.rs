//! Moves work that a loop would do alike on every trip to before the loop: maps, reductions, inner loops and library
//! calls. Fusion then weighs, as for any other map, whether to compute the elements where they are used after all.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Context;
use crate::analysis::{Effects, Locs, exposed};
use crate::ir::{Advice, Block, Check, Graph, Ir, Kind, Loc, Operand, Renaming, Routine, Stmt, Val, contains, walk};

/// A shorter inner loop costs less than bringing its data to where it would run.
const MIN_TRIPS: f64 = 32.0;

/// How many statements touch each variable.
type Touches = FxHashMap<Loc, usize>;

pub fn hoist_invariants(context: &mut Context, body: &mut Block) {
    hoist_in(context.ir, &mut touches(body), body);
}

fn touches(block: &[Stmt]) -> Touches {
    let mut found = Touches::default();
    walk(block, &mut |stmt| stmt.kind.touches(|loc, _| *found.entry(loc).or_default() += 1));
    found
}

fn hoist_in(ir: &mut Ir, everywhere: &mut Touches, block: &mut Block) {
    for mut stmt in std::mem::take(block) {
        let pinned_down = matches!(&stmt.kind, Kind::For(own) if own.source.advice == Advice::NoKernel);
        match &mut stmt.kind {
            _ if pinned_down => {}
            // A scope that only wraps its loop must stay so.
            Kind::Scope(_, body) if body.len() == 1 && body[0].kind.is_loop() => {
                hoist_in(ir, everywhere, body);
                block.extend(body.drain(..body.len() - 1));
            }
            kind => kind.blocks_mut().for_each(|inner| hoist_in(ir, everywhere, inner)),
        }
        if !pinned_down && matches!(stmt.kind, Kind::For(_) | Kind::Repeat(_)) {
            block.extend(invariants(ir, everywhere, &mut stmt));
        }
        block.push(stmt);
    }
}

/// Takes out of a loop what depends on nothing in it.
fn invariants(ir: &mut Ir, everywhere: &mut Touches, stmt: &mut Stmt) -> Block {
    let counter = stmt.kind.defines();
    let Some(body) = stmt.kind.blocks_mut().next() else { return Block::new() };
    let (here, carried) = (touches(body), exposed(&ir.graph, body));
    let outlives = |loc: &Loc| carried.contains(loc) || ir[*loc].lasting || everywhere.get(loc) != here.get(loc);
    let varying: Locs = Effects::of(body).writes.into_iter().filter(outlives).collect();
    // What is set under a test looks carried to the loops around. That is no loss where a call keeps them serial anyway.
    let guarded = contains(body, &cannot_fail).then(|| Split::of(ir, body, &counter, varying.clone(), true));
    let guarded = guarded.filter(|split| split.has_call);
    let split = guarded.unwrap_or_else(|| Split::of(ir, body, &counter, varying, false));
    let mut gets = Vec::new();
    let taken = split.take(body, &mut gets);
    let mut renaming = Renaming::default();
    let mut hoisted = renaming.block(ir, &taken);
    hoisted.iter_mut().filter(|_| split.guarded).for_each(|inner| export_maps(ir, everywhere, inner));
    gets.into_iter().for_each(|var| *everywhere.entry(var).or_default() += 1);
    for inner in body.iter_mut().filter(|_| !split.guarded) {
        if let Kind::Get { to, var } = inner.kind
            && let Some(&value) = renaming.vals.get(&to)
        {
            inner.kind = Kind::Let { to, value };
            everywhere.entry(var).and_modify(|count| *count -= 1);
        }
    }
    hoisted
}

/// A map's own array may be read only in its block, so one under a guard is copied for the loop to read.
fn export_maps(ir: &mut Ir, everywhere: &mut Touches, guard: &mut Stmt) {
    let Kind::If { then, otherwise, .. } = &mut guard.kind else { return };
    for arm in [then, otherwise] {
        for mut stmt in std::mem::take(arm) {
            export_maps(ir, everywhere, &mut stmt);
            let copy = if let Kind::Map(map) = &mut stmt.kind {
                let (to, from) = (map.array, ir.declare(ir[map.array].clone()));
                map.array = from;
                everywhere.insert(from, 2);
                Some(Kind::Copy { to, from, len: ir.graph.count(map.counter), last: false }.at(stmt.origin))
            } else {
                None
            };
            arm.extend([stmt].into_iter().chain(copy));
        }
    }
}

/// A library call that raises no error on any data, and so may run although no trip would have reached it.
fn cannot_fail(kind: &Kind) -> bool {
    let Kind::Call(call) = kind else { return false };
    let total = match &call.routine {
        Routine::Device(name) => !["svd", "eig", "eigh"].contains(&name.as_str()),
        routine => matches!(routine, Routine::Product(_)),
    };
    total && call.outs.iter().all(|out| !matches!(out, Operand::Scalar(_)))
}

/// What becomes of a statement that does not simply stay.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Moves,
    /// A read of a variable is needed on both sides.
    Repeated,
    /// An unchanging branch or check, under which hoisted code still runs.
    Guards,
}

/// The division of a loop's body.
#[derive(Default)]
struct Split {
    /// Calls move too, and with them the tests that they depend on.
    guarded: bool,
    has_call: bool,
    fates: FxHashMap<*const Stmt, Fate>,
    varying: Locs,
    varying_vals: FxHashSet<Val>,
    /// The variables that the loop has read so far, which no hoisted statement may write any more.
    read: Locs,
    /// The maps that the loop copies and then updates. Hoisted, they would only have to be copied on each trip.
    copied: Locs,
    /// The loop may have ended on an unchanging test, which later code may rely on.
    stopped: bool,
    /// A check or an exit stays in the loop, and may be what shows later code that an array is defined.
    tested: bool,
}

impl Split {
    fn of(ir: &mut Ir, body: &[Stmt], counter: &[Val], varying: Locs, guarded: bool) -> Split {
        let mut split = Split { varying, ..Split::default() };
        loop {
            let (Split { varying, copied, .. }, varying_vals) = (split, counter.iter().copied().collect());
            let before = varying.len() + copied.len();
            split = Split { guarded, varying, copied, varying_vals, ..Split::default() };
            split.survey(&mut ir.graph, &ir.unsure, body);
            if split.varying.len() + split.copied.len() == before {
                return split;
            }
        }
    }

    fn is_fixed(&self, graph: &Graph, val: Val) -> bool {
        !graph.any_part(val, |part| self.varying_vals.contains(&part))
    }

    fn survey(&mut self, graph: &mut Graph, unsure: &Locs, block: &[Stmt]) {
        for stmt in block {
            let (whole, effects) = (std::slice::from_ref(stmt), Effects::of_stmt(stmt));
            let fate = match &stmt.kind {
                Kind::Get { var, .. } if !self.varying.contains(var) => Some(Fate::Repeated),
                _ if !self.stopped
                    && self.may_move(graph, stmt)
                    && !effects.escapes
                    && !effects.touched().any(|loc| self.varying.contains(&loc))
                    && effects.writes.is_disjoint(&self.read)
                    && (!self.tested || effects.reads.is_disjoint(unsure))
                    && Effects::nodes(graph, whole).is_disjoint(&self.varying_vals)
                    && is_harmless(graph, whole) =>
                {
                    Some(Fate::Moves)
                }
                &Kind::If { condition, .. } if effects.escapes => {
                    self.stopped |= self.is_fixed(graph, condition);
                    None
                }
                &Kind::If { condition, .. } | &Kind::Check(Check { condition, .. }) => {
                    (self.guarded && self.is_fixed(graph, condition)).then_some(Fate::Guards)
                }
                _ => None,
            };
            self.fates.extend(fate.map(|fate| (&raw const *stmt, fate)));
            match fate {
                Some(Fate::Moves) => self.has_call |= contains(whole, &cannot_fail),
                Some(Fate::Guards) => stmt.kind.blocks().for_each(|arm| self.survey(graph, unsure, arm)),
                Some(Fate::Repeated) => self.read.extend(effects.reads),
                None => {
                    walk(whole, &mut |inner| {
                        self.copied.extend(if let Kind::Copy { from, .. } = inner.kind { Some(from) } else { None })
                    });
                    self.tested |= effects.escapes || contains(whole, &|kind| matches!(kind, Kind::Check(_)));
                    self.varying_vals.extend(stmt.kind.defines());
                    self.varying.extend(effects.writes);
                    self.read.extend(effects.reads);
                }
            }
        }
    }

    /// Single elements stay, because the host would have to fetch them.
    fn may_move(&self, graph: &Graph, stmt: &Stmt) -> bool {
        match &stmt.kind {
            Kind::Map(map) => !self.copied.contains(&map.array),
            Kind::Set { .. } | Kind::Alloc { .. } | Kind::Copy { .. } => true,
            Kind::Call(_) => self.guarded && cannot_fail(&stmt.kind),
            Kind::For(own) => {
                graph.typical(graph.count(own.counter)) >= MIN_TRIPS
                    && !contains(&own.body, &|kind| matches!(kind, Kind::Call(_) | Kind::Repeat(_)))
            }
            Kind::If { .. } => {
                stmt.kind.blocks().flatten().all(|inner| {
                    matches!(inner.kind, Kind::Get { .. } | Kind::Comment(_)) || self.may_move(graph, inner)
                })
            }
            _ => false,
        }
    }

    /// Removes what moves, and returns it under its guards. `gets` lists the variables that are now read twice.
    fn take(&self, block: &mut Block, gets: &mut Vec<Loc>) -> Block {
        let fates: Vec<_> = block.iter().map(|stmt| self.fates.get(&(&raw const *stmt)).copied()).collect();
        let mut taken = Block::new();
        for (mut stmt, fate) in std::mem::take(block).into_iter().zip(fates).rev() {
            match (fate, &mut stmt.kind) {
                (Some(Fate::Moves), _) => {
                    taken.push(stmt);
                    continue;
                }
                (Some(Fate::Repeated), &mut Kind::Get { var, .. }) => {
                    gets.push(var);
                    taken.push(stmt.clone());
                }
                (Some(Fate::Guards), Kind::If { condition, then, otherwise }) => {
                    let (then, otherwise) = (self.take(then, gets), self.take(otherwise, gets));
                    taken.push(Kind::If { condition: *condition, then, otherwise }.at(stmt.origin));
                }
                // Where the check fails, the loop raises its error before it uses any of this.
                (Some(Fate::Guards), Kind::Check(check)) => {
                    let then = taken.drain(..).rev().collect();
                    taken.push(Kind::If { condition: check.condition, then, otherwise: Block::new() }.at(stmt.origin));
                }
                _ => {}
            }
            block.push(stmt);
        }
        block.reverse();
        taken.reverse();
        taken
    }
}

/// The loop may have no trips, so the code must be safe to run whatever the loop's own tests would have found.
pub(super) fn is_harmless(graph: &mut Graph, block: &[Stmt]) -> bool {
    let mut harmless = !contains(block, &|kind| matches!(kind, Kind::Check(_)));
    walk(block, &mut |stmt| {
        for &(at, extent) in stmt.kind.access().iter().flat_map(|access| access.1) {
            let room = graph.sum(&[(extent, 1), (at, -1)], -1);
            harmless &= graph.proves_non_negative(at, &[]) && graph.proves_non_negative(room, &[]);
        }
    });
    harmless
}
