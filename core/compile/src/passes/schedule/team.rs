//! Shares parallel loops among threads, warps or blocks, and puts barriers between steps that depend on each other.

use mat2cuda_syntax::Span;

use super::Scheduler;
use super::fold::{Folding, folding, last_value};
use super::straighten::straighten;
use crate::analysis::{Effects, Locs, reductions};
use crate::ir::{Block, Graph, Kind, Loop, Spread, Stmt, Team, walk};

/// This many threads keep a large GPU busy.
pub(in crate::passes) const ENOUGH_THREADS: f64 = 60_000.0;
/// A shorter inner loop is not worth sharing, unless a hint says so.
pub(in crate::passes) const SHAREABLE: f64 = 24.0;

/// Who runs one trip of a loop that the grid shares.
pub(in crate::passes) fn workers(graph: &Graph, own: &Loop) -> Team {
    if let Some(team) = own.source.team {
        return team;
    }
    let count = graph.count(own.counter);
    let (mut widest, mut contiguous): (f64, bool) = (0.0, false);
    let suits_threads = |inner: &Loop| graph.typical(count) >= ENOUGH_THREADS && walks_memory(graph, own, inner);
    walk(&own.body, &mut |stmt| {
        let Kind::For(inner @ Loop { parallel: true, .. }) = &stmt.kind else { return };
        let trips = graph.typical(graph.count(inner.counter));
        // A loop whose length nobody knows may well be a window of three.
        if trips > widest
            && (!graph.facts(graph.count(inner.counter)).hint.is_nan()
                || graph.facts(count).hint < ENOUGH_THREADS / 8.0)
        {
            (widest, contiguous) = (trips, walks_memory(graph, inner, own) && !suits_threads(inner));
        }
    });
    if let Some(hint) = own.source.trips.filter(|_| graph.as_int(count).is_none()) {
        return if hint as f64 > widest { Team::Thread } else { Team::Warp };
    }
    match graph.typical(count) {
        _ if widest < SHAREABLE => Team::Thread,
        trips if trips <= 1024.0 && widest >= 1024.0 => Team::Block,
        trips if trips < ENOUGH_THREADS / 4.0 || contiguous || trips < ENOUGH_THREADS && widest >= 1024.0 => Team::Warp,
        _ => Team::Thread,
    }
}

/// Whether one loop of a nest reads along columns that the other moves across.
pub(in crate::passes) fn walks_memory(graph: &Graph, inner: &Loop, outer: &Loop) -> bool {
    let mut found = false;
    walk(&inner.body, &mut |stmt| {
        if let Some((_, [first, rest @ ..])) = stmt.kind.access().map(|(array, place)| (array, place.as_slice())) {
            let along = graph.depends(first.0, inner.counter) && !graph.depends(first.0, outer.counter);
            found |= along && rest.iter().any(|dim| graph.depends(dim.0, outer.counter));
        }
    });
    found
}

impl Scheduler<'_, '_> {
    /// The loop shared among `workers`, and the statements around it. `local` arrays need no barriers.
    pub(super) fn spread(
        &mut self,
        mut own: Loop,
        workers: Team,
        local: &Locs,
        origin: Span,
        before: &[Stmt],
    ) -> (Stmt, Folding) {
        let live = self.liveness.after_loop(own.counter);
        let found = reductions(self.context.ir, &own, &live).unwrap_or_default();
        let mut folding = folding(self.context.ir, &mut own, &found, origin, before);
        if workers > Team::Thread {
            self.share(&mut own.body, workers, local);
            // The team's scratch arrays are used again on its next trip.
            let mut pending = Effects::of(&own.body);
            pending.writes.retain(|loc| self.scratch.contains(loc));
            pending.reads.retain(|loc| self.scratch.contains(loc));
            self.add_barriers(&mut own.body, local, &mut pending);
        }
        let spread = Spread {
            counter: own.counter,
            workers,
            body: own.body,
            order: own.order,
            fold: folding.fold.take(),
            unroll: false,
        };
        (Kind::Spread(spread).at(origin), folding)
    }

    /// Whether a team's threads share this loop, or each run all of it.
    pub(super) fn is_shared(&mut self, own: &Loop) -> bool {
        let few = self.context.ir.graph.facts(self.context.ir.graph.count(own.counter)).hi <= 4.0;
        own.parallel && !few && reductions(self.context.ir, own, &self.liveness.after_loop(own.counter)).is_ok()
    }

    /// Shares the parallel loops in code that a whole team runs.
    pub(super) fn share(&mut self, block: &mut Block, team: Team, local: &Locs) {
        for mut stmt in std::mem::take(block) {
            match stmt.kind {
                Kind::For(own) if self.is_shared(&own) => {
                    let workers = if team == Team::Grid { workers(&self.context.ir.graph, &own) } else { Team::Thread };
                    let (mut spread, Folding { before, mut start, after, .. }) =
                        self.spread(own, workers, local, stmt.origin, block);
                    start.retain(|set| !matches!(set.kind, Kind::Set { var, value } if last_value(block, var) == Some(value) && before.is_empty()));
                    if let (Kind::Spread(own), true) = (&mut spread.kind, team < Team::Grid) {
                        straighten(self.context, own);
                    }
                    block.extend([before, start, vec![spread], after].concat());
                }
                _ => {
                    stmt.kind.blocks_mut().for_each(|inner| self.share(inner, team, local));
                    block.push(stmt);
                }
            }
        }
    }

    /// `pending` is what has been touched since the last barrier.
    pub(super) fn add_barriers(&self, block: &mut Block, local: &Locs, pending: &mut Effects) {
        let ir = &*self.context.ir;
        for mut stmt in std::mem::take(block) {
            let mut effects = Effects::of_stmt(&stmt);
            [&mut effects.reads, &mut effects.writes]
                .into_iter()
                .for_each(|locs| locs.retain(|&loc| ir[loc].array && !local.contains(&loc)));
            match &mut stmt.kind {
                Kind::Swap(a, b) => {
                    for locs in [&mut pending.reads, &mut pending.writes] {
                        let (had_a, had_b) = (locs.remove(a), locs.remove(b));
                        locs.extend(had_a.then_some(*b).into_iter().chain(had_b.then_some(*a)));
                    }
                }
                Kind::If { then, otherwise, .. } => {
                    let mut other = pending.clone();
                    self.add_barriers(then, local, pending);
                    self.add_barriers(otherwise, local, &mut other);
                    pending.extend(&other);
                }
                // A trip follows the end of the one before.
                Kind::For(Loop { body, .. }) | Kind::Repeat(body) => {
                    *body = loop {
                        let (mut trial, mut end) = (body.clone(), pending.clone());
                        self.add_barriers(&mut trial, local, &mut end);
                        if end.reads.is_subset(&pending.reads) && end.writes.is_subset(&pending.writes) {
                            break trial;
                        }
                        pending.extend(&end);
                    };
                    pending.extend(&effects);
                }
                // It may be left from any part.
                Kind::Scope(_, body) => {
                    self.add_barriers(body, local, &mut pending.clone());
                    pending.extend(&effects);
                }
                kind => {
                    // The leader's own stores are in order already.
                    let follows_store = |before: &Stmt| matches!(before.kind, Kind::Store { .. });
                    let last = block
                        .iter()
                        .rfind(|before| !matches!(before.kind, Kind::Comment(_) | Kind::Set { .. } | Kind::Get { .. }));
                    let again = matches!(kind, Kind::Store { .. })
                        && last
                            .is_some_and(|last| follows_store(last) && Effects::of_stmt(last).writes == effects.writes);
                    if !again && effects.conflicts(pending).next().is_some() {
                        block.push(Kind::Sync.at(stmt.origin));
                        *pending = Effects::default();
                    }
                    pending.extend(&effects);
                    if matches!(kind, Kind::Spread(Spread { fold: Some(_), .. })) {
                        *pending = Effects::default();
                    }
                }
            }
            block.push(stmt);
        }
    }
}
