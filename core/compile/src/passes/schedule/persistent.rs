//! Keeps a serial loop around parallel work on the device: one kernel runs all its trips, with barriers in place of
//! launches, and its scalars and its exit test never visit the host.

use std::collections::{BTreeMap, HashSet};

use super::Scheduler;
use super::memory::{lower_arrays, private_arrays};
use super::team::workers;
use crate::analysis::{Effects, Locs, outliving, shows_its_order, work};
use crate::ir::{Block, IntOp, Kernel, Kind, Loc, Loop, Stmt, Team, Ty, Val, contains, each_block, first_defined};

/// When a step is more work than this, launching it costs little, and plain kernels fill the GPU better.
const LONG_STEP: f64 = 4e7;
/// The same where the host would otherwise wait for an exit test on every trip.
const LONG_TESTED_STEP: f64 = 1e9;
/// The most work that every thread may repeat between the parallel steps.
const MAX_SCALAR_WORK: f64 = 2000.0;
/// The cost of a trip, inner loops counted once, up to which it needs few registers, and from which it needs many.
const LIGHT_TRIP: f64 = 80.0;
const HEAVY_TRIP: f64 = 400.0;
/// So many threads are too many for one block, and fit in a block of 512 on each multiprocessor.
const ONE_BLOCK_EACH: std::ops::Range<f64> = 4097.0..67_000.0;
const MULTIPROCESSORS: f64 = 132.0;
/// The results must fit in `rt::mailbox`.
const MAX_RESULTS: usize = 200;

/// What the loop needs from the host.
#[derive(Default)]
struct Survey<'s> {
    steps: Vec<&'s Loop>,
    /// The arrays that it replaces, with their length.
    replaced: BTreeMap<Loc, Val>,
    moves: Vec<(Loc, Loc)>,
    scalar_work: f64,
}

impl Scheduler<'_, '_> {
    pub(super) fn persistent(&mut self, stmt: &Stmt) -> Option<Block> {
        let (inner, live) = match &stmt.kind {
            Kind::For(own @ Loop { parallel: false, .. }) => (stmt, self.liveness.after_loop(own.counter)),
            Kind::Scope(label, body) if matches!(body.as_slice(), [only] if only.kind.is_loop()) => {
                (&body[0], self.liveness.after_scope(*label))
            }
            _ => return None,
        };
        let (whole, effects) = (std::slice::from_ref(stmt), Effects::of_stmt(stmt));
        let graph = &self.context.ir.graph;
        let brief = matches!(&inner.kind, Kind::For(own) if graph.facts(graph.count(own.counter)).hi < 8.0);
        (!brief && !effects.escapes && contains(whole, &|kind| self.is_launched(kind))).then_some(())?;
        (!shows_its_order(self.context.ir, whole)).then_some(())?;
        let (mark, mut survey) = (first_defined(whole)?, Survey::default());
        self.survey(inner.kind.blocks().next()?, mark, 1.0, &mut survey)?;
        let graph = &self.context.ir.graph;
        let step_work = |step: &&Loop| {
            graph.typical(graph.count(step.counter))
                * work(graph, &step.body, step.counter, &|n| graph.typical(n), &mut HashSet::new())
        };
        let longest = survey.steps.iter().map(step_work).fold(0.0, f64::max);
        let ir = &*self.context.ir;
        let results: Vec<_> = effects
            .writes
            .iter()
            .copied()
            .filter(|loc| !ir[*loc].array && (live.contains(loc) || ir[*loc].lasting))
            .collect();
        // The arrays get their length before the launch, so none may come in with another.
        let shared = outliving(ir, whole, &live);
        let resizes = shared.iter().any(|&loc| ir[loc].ty == Ty::Index);
        let kept: Locs = survey.replaced.keys().copied().filter(|array| shared.contains(array)).collect();
        (!resizes || kept.is_empty()).then_some(())?;
        let limit = if matches!(inner.kind, Kind::Repeat(_)) { LONG_TESTED_STEP } else { LONG_STEP };
        (longest <= limit && survey.scalar_work <= MAX_SCALAR_WORK && results.len() <= MAX_RESULTS).then_some(())?;
        let limits = survey.steps.iter().map(|step| {
            private_arrays(self.context.ir, &step.body, mark, &self.liveness.after_loop(step.counter)).ok()
        });
        let limits: Vec<_> = limits.collect::<Option<_>>()?;
        let counts: Vec<_> = survey.steps.iter().map(|step| self.context.ir.graph.count(step.counter)).collect();
        let counts: Vec<_> =
            counts.into_iter().map(|count| self.context.ir.graph.bound(count, true, mark)).collect::<Option<_>>()?;

        let mut kernel = Kernel { results, persistent: true, ..self.new_kernel(None, stmt) };
        let (mut local, mut largest, mut heaviest) = (Locs::new(), Team::Thread, 0.0);
        for ((step, limits), count) in survey.steps.iter().zip(limits).zip(counts) {
            let mut lowered = (*step).clone();
            lower_arrays(self.context.ir, &mut lowered.body);
            let team = workers(&self.context.ir.graph, &lowered);
            let graph = &self.context.ir.graph;
            let width = work(graph, &step.body, step.counter, &|_| 1.0, &mut HashSet::new());
            (largest, heaviest) = (largest.max(team), width.max(heaviest));
            local.extend(self.give_memory(&mut kernel, &lowered, team, limits));
            let threads = self.context.ir.graph.sum(&[(count, team.threads())], 0);
            kernel.threads = self.context.ir.graph.int_op(IntOp::Max, kernel.threads, threads);
        }
        // A barrier costs more with every block. The largest leave a thread only 64 registers.
        let threads = self.context.ir.graph.typical(kernel.threads);
        let light = heaviest <= LIGHT_TRIP && kernel.local.is_empty() && !ONE_BLOCK_EACH.contains(&threads);
        let is_wide = threads > Team::Block.threads() as f64;
        let is_free = is_wide && largest < Team::Block && kernel.private.is_empty() && heaviest <= HEAVY_TRIP;
        let middling = ((threads / MULTIPROCESSORS / 128.0).ceil() * 128.0).clamp(512.0, 768.0) as usize;
        kernel.block_threads = is_free.then_some(if light { 1024 } else { middling });
        kernel.blocks_each = kernel.block_threads.map(|_| 1);
        let prepare = |(&array, &len): (&Loc, &Val)| match kept.contains(&array) {
            true => Kind::Resize { array, len }.at(stmt.origin),
            false => Kind::Alloc { array, len }.at(stmt.origin),
        };
        let mut block: Block = survey.replaced.iter().map(prepare).collect();
        kernel.body = whole.to_vec();
        swap_moves(&mut kernel.body, &survey.moves);
        lower_arrays(self.context.ir, &mut kernel.body);
        self.share(&mut kernel.body, Team::Grid, &local);
        self.add_barriers(&mut kernel.body, &(&local | &self.scratch), &mut Effects::default());
        self.hoist_checks(&mut kernel, mark);
        self.announce(&kernel, &[inner.origin], "all the trips of this loop, without returning to the host");
        block.push(Kind::Kernel(kernel).at(stmt.origin));
        Some(block)
    }

    /// Fails if the code cannot run on the device. It runs `times` for each trip.
    fn survey<'s>(&mut self, block: &'s [Stmt], mark: Val, times: f64, survey: &mut Survey<'s>) -> Option<()> {
        for stmt in block {
            match &stmt.kind {
                Kind::Call(_) | Kind::Resize { .. } => return None,
                // A stencil that takes several steps a pass needs all the registers and warps that it can get.
                Kind::For(own) if contains(&own.body, &|kind| matches!(kind, Kind::Shuffle { .. })) => return None,
                Kind::For(own) if self.is_shared(own) => {
                    survey.steps.push(own);
                    continue;
                }
                &Kind::Alloc { array, len } | &Kind::Copy { to: array, len, .. } => {
                    (self.context.ir.graph.older(len, mark) && *survey.replaced.entry(array).or_insert(len) == len)
                        .then_some(())?;
                    if let Kind::Copy { from, last: true, .. } = stmt.kind {
                        survey.moves.extend((survey.replaced.get(&from) == Some(&len)).then_some((array, from)));
                    }
                }
                // A store by one thread needs a barrier of the whole grid.
                Kind::Store { .. } | Kind::Accumulate { .. } => survey.scalar_work += 100.0 * times,
                _ => survey.scalar_work += times,
            }
            let graph = &self.context.ir.graph;
            let repeats = match &stmt.kind {
                _ if contains(std::slice::from_ref(stmt), &|kind| self.is_launched(kind)) => 1.0,
                Kind::For(own) => graph.facts(graph.count(own.counter)).hi,
                Kind::Repeat(_) => f64::INFINITY,
                _ => 1.0,
            };
            stmt.kind.blocks().try_for_each(|inner| self.survey(inner, mark, times * repeats, survey))?;
        }
        Some(())
    }
}

/// A move between two arrays that take part in no other becomes an exchange of pointers.
fn swap_moves(body: &mut Block, moves: &[(Loc, Loc)]) {
    let alone = |pair: (Loc, Loc)| {
        moves.iter().all(|&other| other == pair || [other.0, other.1].iter().all(|&loc| loc != pair.0 && loc != pair.1))
    };
    each_block(body, &mut |block| {
        for stmt in block {
            if let Kind::Copy { to, from, last: true, .. } = stmt.kind
                && moves.contains(&(to, from))
                && alone((to, from))
            {
                stmt.kind = Kind::Swap(to, from);
            }
        }
    });
}
