//! Decides what runs on the GPU, and turns it into kernels.

mod fold;
mod kernel;
mod memory;
mod persistent;
mod team;

use std::collections::HashSet;

pub(super) use memory::private_arrays;

use super::Context;
use crate::RemarkKind;
use crate::analysis::{Effects, Liveness, Locs, work};
use crate::ir::{Block, Graph, Kind, Loop, Routine, Stmt, Val, contains, walk};

/// Less work than this, in additions, takes the host no longer than a launch and a copy would.
const WORTH_A_LAUNCH: f64 = 30_000.0;

struct Scheduler<'c, 'a> {
    context: &'c mut Context<'a>,
    liveness: Liveness,
    /// The counters of the parallel loops that go to the GPU.
    launched: HashSet<Val>,
    /// The arrays that the teams of the kernel in hand keep to themselves.
    scratch: Locs,
}

pub fn schedule(context: &mut Context, body: &mut Block) {
    let mut scheduler =
        Scheduler { liveness: Liveness::of(context.ir, body), context, launched: HashSet::new(), scratch: Locs::new() };
    // Small work follows its data, so that nothing is copied for its sake. Each round spreads that further.
    let mut resident = Locs::new();
    for _ in 0..3 {
        scheduler.place(body, &mut resident, true);
    }
    scheduler.host(body);
}

fn is_device_call(kind: &Kind) -> bool {
    matches!(kind, Kind::Call(call) if matches!(call.routine, Routine::Device(_) | Routine::Product(_)))
}

/// The work of a statement with every count at its upper bound, so that a hint never keeps large work on the host.
fn most_work(graph: &Graph, stmt: &Stmt, mark: Val) -> f64 {
    work(graph, std::slice::from_ref(stmt), mark, &|count| graph.facts(count).hi, &mut HashSet::new())
}

impl Scheduler<'_, '_> {
    fn is_launched(&self, kind: &Kind) -> bool {
        matches!(kind, Kind::For(own) if self.launched.contains(&own.counter))
    }

    /// `busy` tells whether the GPU is used between any two runs of this block.
    fn place(&mut self, block: &[Stmt], resident: &mut Locs, busy: bool) {
        for stmt in block {
            let ir = &*self.context.ir;
            match &stmt.kind {
                Kind::For(own @ Loop { parallel: true, .. }) => {
                    let effects = Effects::of_stmt(stmt);
                    let follows = busy && effects.reads.iter().chain(&effects.writes).any(|loc| resident.contains(loc));
                    let count = ir.graph.count(own.counter);
                    let large = most_work(&ir.graph, stmt, own.counter) >= WORTH_A_LAUNCH;
                    // In a scalar loop a launch on every trip must be paid for by its typical size.
                    let typical = work(
                        &ir.graph,
                        std::slice::from_ref(stmt),
                        own.counter,
                        &|n| ir.graph.typical(n),
                        &mut HashSet::new(),
                    );
                    let wide = ir.graph.facts(count).hi >= 16.0
                        || contains(&own.body, &|kind| matches!(kind, Kind::For(inner) if inner.parallel));
                    if self.context.options.all_kernels
                        || follows
                        || large && wide && (busy || typical >= WORTH_A_LAUNCH)
                    {
                        self.launched.insert(own.counter);
                        resident.extend(effects.writes.iter().filter(|&&loc| ir[loc].array));
                    }
                }
                Kind::Copy { to, from, .. } if resident.contains(from) => drop(resident.insert(*to)),
                kind if is_device_call(kind) => resident.extend(Effects::of_stmt(stmt).writes),
                kind => {
                    let launches =
                        contains(std::slice::from_ref(stmt), &|inner| self.is_launched(inner) || is_device_call(inner));
                    let busy = if kind.is_loop() { launches || !has_scalar_stores(stmt) } else { busy };
                    kind.blocks().for_each(|inner| self.place(inner, resident, busy));
                }
            }
        }
    }

    fn host(&mut self, block: &mut Block) {
        for mut stmt in std::mem::take(block) {
            if self.is_launched(&stmt.kind) {
                block.extend(self.launch(stmt));
            } else if let Some(kernel) = self.persistent(&stmt) {
                block.extend(kernel);
            } else {
                match &stmt.kind {
                    Kind::For(Loop { parallel: true, .. }) => {
                        self.context.remark(
                            stmt.origin,
                            RemarkKind::Host,
                            "on the host: too little work to pay for a launch",
                        );
                    }
                    Kind::Call(call) if is_device_call(&stmt.kind) => {
                        let text = format!("on the GPU, by {}", call.routine.provider());
                        self.context.remark(stmt.origin, RemarkKind::Library, text);
                    }
                    _ => stmt.kind.blocks_mut().for_each(|inner| self.host(inner)),
                }
                block.push(stmt);
            }
        }
    }
}

/// Whether a loop stores single elements outside its parallel loops, as host code does.
fn has_scalar_stores(stmt: &Stmt) -> bool {
    let mut found = false;
    walk(std::slice::from_ref(stmt), &mut |inner| {
        if let Kind::For(Loop { parallel: false, body, .. }) | Kind::Repeat(body) = &inner.kind {
            found |= body.iter().any(|own| matches!(own.kind, Kind::Store { .. }));
        }
    });
    found
}
