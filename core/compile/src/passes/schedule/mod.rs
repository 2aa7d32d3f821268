//! Decides what runs on the GPU, and turns it into kernels.

mod fold;
mod foreign;
mod kernel;
mod memory;
mod persistent;
mod results;
mod straighten;
mod team;

use std::collections::{HashMap, HashSet};

use mat2cuda_syntax::Span;

pub(super) use fold::last_value;
pub(super) use kernel::guard_checks;
pub use memory::only_counts;
pub(super) use memory::private_arrays;
pub(super) use team::{ENOUGH_THREADS, SHAREABLE, walks_memory, workers};

use super::Context;
use crate::RemarkKind;
use crate::analysis::{Effects, Liveness, Locs, work};
use crate::ir::{
    Block, Graph, Helper, Kind, Loop, Node, Routine, Stmt, Val, calls_in_thread, contains, each_block,
    exchanges_values, walk,
};

/// Less work than this, in additions, takes the host no longer than a launch and a copy would.
const WORTH_A_LAUNCH: f64 = 30_000.0;
/// In a loop the data stays on the device, and a step costs little more than a barrier.
const WORTH_A_BARRIER: f64 = 8_000.0;

struct Scheduler<'c, 'a> {
    context: &'c mut Context<'a>,
    liveness: Liveness,
    /// The counters of the parallel loops that go to the GPU.
    launched: HashSet<Val>,
    /// The arrays that the teams of the kernel in hand keep to themselves.
    scratch: Locs,
    /// The loops that are inside a kernel, with its number.
    in_kernels: HashMap<Span, usize>,
}

pub fn schedule(context: &mut Context, body: &mut Block) {
    let (launched, scratch, in_kernels) = Default::default();
    let mut scheduler = Scheduler { liveness: Liveness::of(context.ir, body), context, launched, scratch, in_kernels };
    // Small work follows its data, so that nothing is copied for its sake. Each round spreads that further.
    let mut resident: Locs = scheduler.context.ir.on_gpu.iter().copied().collect();
    for _ in 0..3 {
        scheduler.place(body, &mut resident, Around { in_loop: false, launches: true, scalar: false });
    }
    scheduler.host(body);
    // A loop that runs in order inside a kernel holds nothing up.
    for remark in scheduler.context.remarks.iter_mut().filter(|remark| remark.kind == RemarkKind::Serial) {
        remark.kind = scheduler.in_kernels.get(&remark.span).map_or(remark.kind, |&kernel| RemarkKind::Fused(kernel));
    }
    results::keep_on_device(scheduler.context.ir, body);
    let mut private = Locs::new();
    walk(body, &mut |stmt| {
        let Kind::Kernel(kernel) = &stmt.kind else { return };
        private.extend(kernel.local.iter().map(|own| own.0).chain(kernel.private.iter().map(|own| own.0)));
    });
    each_block(body, &mut |block| {
        block.retain(|stmt| !matches!(stmt.kind, Kind::Release(array) if private.contains(&array)))
    });
}

fn is_device_call(kind: &Kind) -> bool {
    matches!(kind, Kind::Call(call) if matches!(call.routine, Routine::Device(_) | Routine::Product(_)))
}

/// Whether a branch chooses scalar loops over a sort, a transform or a factorisation. The loops stay on the host.
fn is_small_routine(graph: &Graph, condition: Val, otherwise: &[Stmt]) -> bool {
    matches!(graph.node(condition), Node::Helper(Helper::IsSmall, _))
        && contains(otherwise, &|kind| matches!(kind, Kind::Call(call) if matches!(call.routine, Routine::Device(_))))
}

/// The serial loop that a block is in.
#[derive(Clone, Copy)]
struct Around {
    in_loop: bool,
    /// The GPU is used on each of its trips.
    launches: bool,
    /// It is the inner loop of a nest that works element by element, so it runs very often.
    scalar: bool,
}

/// Counts are taken at their upper bound, so that a hint never keeps large work on the host; except in a scalar
/// nest, where a launch on every trip would be ruinous.
fn is_worth_launching(graph: &Graph, stmt: &Stmt, own: &Loop, around: Around) -> bool {
    let trips = |count| if around.scalar && !around.launches { graph.typical(count) } else { graph.facts(count).hi };
    let nested = contains(&own.body, &|kind| matches!(kind, Kind::For(inner) if inner.parallel));
    let least = if around.in_loop && !around.scalar { WORTH_A_BARRIER } else { WORTH_A_LAUNCH };
    let wide = nested || graph.facts(graph.count(own.counter)).hi >= 16.0;
    wide && work(graph, std::slice::from_ref(stmt), own.counter, &trips, &mut HashSet::new()) >= least
}

impl Scheduler<'_, '_> {
    fn is_launched(&self, kind: &Kind) -> bool {
        matches!(kind, Kind::For(own) if self.launched.contains(&own.counter))
    }

    fn place(&mut self, block: &[Stmt], resident: &mut Locs, around: Around) {
        for stmt in block {
            let ir = &*self.context.ir;
            let written = || Effects::of_stmt(stmt).writes.into_iter().filter(|&loc| ir[loc].array);
            match &stmt.kind {
                Kind::For(own @ Loop { parallel: true, .. }) => {
                    let effects = Effects::of_stmt(stmt);
                    let follows = around.launches && effects.touched().any(|loc| resident.contains(&loc));
                    let must = self.context.options.all_kernels
                        || exchanges_values(&own.body)
                        || contains(&own.body, &calls_in_thread);
                    if must || follows || is_worth_launching(&ir.graph, stmt, own, around) {
                        self.launched.insert(own.counter);
                        resident.extend(written());
                    }
                }
                Kind::If { condition, otherwise, .. } if is_small_routine(&ir.graph, *condition, otherwise) => {
                    self.place(otherwise, resident, around)
                }
                Kind::Copy { to, from, .. } if resident.contains(from) => _ = resident.insert(*to),
                kind if is_device_call(kind) => resident.extend(written()),
                kind if kind.is_loop() => {
                    let launches =
                        contains(std::slice::from_ref(stmt), &|inner| self.is_launched(inner) || is_device_call(inner));
                    resident.extend(written().filter(|_| launches));
                    let stores = kind.blocks().flatten().any(|inner| matches!(inner.kind, Kind::Store { .. }));
                    let inner = Around { launches, scalar: stores && around.in_loop, in_loop: true };
                    kind.blocks().for_each(|body| self.place(body, resident, inner));
                }
                kind => kind.blocks().for_each(|inner| self.place(inner, resident, around)),
            }
        }
    }

    fn host(&mut self, block: &mut Block) {
        for mut stmt in std::mem::take(block) {
            if self.is_launched(&stmt.kind) {
                let mut launched = self.launch(stmt, block);
                // A loop that could not be launched after all still has to reach its device functions.
                for own in launched.iter_mut().filter(|own| matches!(own.kind, Kind::For(_))) {
                    let calling = own.kind.blocks_mut().filter(|inner| contains(inner, &calls_in_thread));
                    calling.for_each(|inner| self.host(inner));
                }
                block.extend(launched);
            } else if calls_in_thread(&stmt.kind) {
                block.extend(self.launch_alone(stmt));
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
