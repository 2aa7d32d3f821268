//! Memory inside kernels: arrays private to a trip, copies, and histograms. Nothing is allocated on the device.

use std::collections::BTreeMap;

use mat2cuda_array::scalar::Op;

use crate::analysis::{Effects, Locs, outliving};
use crate::ir::{Block, Graph, Histogram, IntOp, Ir, Kind, Loc, Loop, Stmt, Val, contains, diverges, each_block, walk};

/// The most bins that a block keeps in shared memory.
const MAX_BINS: f64 = 4352.0;
/// Adding a float there is retried when threads collide, so each this many additions earn the bins another copy.
const MANY_ADDITIONS: f64 = 1e5;

/// With the bins, this stays within the 48 KB that every card gives a block.
const MAX_STAGED_BYTES: usize = 12_288;
const MIN_STAGED_READS: f64 = 128.0;

/// The arrays that live within one run of `body`, each with a limit on its length in values older than `mark`; or
/// one that has no such limit.
pub(in crate::passes) fn private_arrays(
    ir: &mut Ir,
    body: &[Stmt],
    mark: Val,
    live_after: &Locs,
) -> Result<BTreeMap<Loc, Val>, Loc> {
    let (shared, mut lengths) = (outliving(ir, body, live_after), Vec::new());
    bound_lengths(&mut ir.graph, body, mark, Vec::new(), &mut lengths);
    let mut limits = BTreeMap::new();
    for (array, limit) in lengths {
        let limit = limit.filter(|&limit| !shared.contains(&array) && ir.graph.typical(limit) < 1e7).ok_or(array)?;
        let limit = limits.get(&array).map_or(limit, |&other| ir.graph.int_op(IntOp::Max, limit, other));
        limits.insert(array, limit);
    }
    Ok(limits)
}

/// `known` cannot be negative where the block runs.
fn bound_lengths(
    graph: &mut Graph,
    block: &[Stmt],
    mark: Val,
    mut known: Vec<Val>,
    found: &mut Vec<(Loc, Option<Val>)>,
) {
    for stmt in block {
        match &stmt.kind {
            &Kind::Alloc { array, len } | &Kind::Copy { to: array, len, .. } => {
                found.push((array, graph.limit(len, mark, &known)))
            }
            Kind::If { condition, then, otherwise } => {
                for (arm, taken) in [(then, true), (otherwise, false)] {
                    let here = [known.clone(), graph.implied(*condition, taken)].concat();
                    bound_lengths(graph, arm, mark, here, found);
                    if diverges(arm, graph) {
                        known.extend(graph.implied(*condition, !taken));
                    }
                }
            }
            kind => kind.blocks().for_each(|inner| bound_lengths(graph, inner, mark, known.clone(), found)),
        }
    }
}

/// Replaces whole-array statements by what a kernel can do: a copy becomes a loop, and allocations go.
pub(super) fn lower_arrays(ir: &mut Ir, body: &mut Block) {
    each_block(body, &mut |block| {
        block.retain(|stmt| !matches!(stmt.kind, Kind::Alloc { .. } | Kind::Release(_)));
        for stmt in block {
            if let Kind::Copy { to, from, len, .. } = stmt.kind {
                stmt.kind = Kind::For(Loop { parallel: true, ..ir.copying_loop(to, from, len, stmt.origin) });
            }
        }
    });
}

/// The short arrays that many trips add to.
pub(super) fn histograms(ir: &mut Ir, own: &Loop, trips: f64) -> Vec<Histogram> {
    let (reads, mut found, mut additions) =
        (Effects::of(&own.body).reads, BTreeMap::new(), BTreeMap::<Loc, f64>::new());
    walk(&own.body, &mut |stmt| {
        let Some((array, place)) = stmt.kind.access().filter(|access| !reads.contains(&access.0)) else { return };
        let (ty, bins) = (ir[array].ty, ir.graph.length(place));
        let adds = matches!(stmt.kind, Kind::Accumulate { op: Op::Plus, .. }) && ty.is_float() && !ty.is_complex();
        let (typical, trips) = (ir.graph.typical(bins), trips * own.source.copies.max(1) as f64);
        let short = ir.graph.older(bins, own.counter) && typical <= MAX_BINS && trips >= 16.0 * typical;
        let known = found.entry(array).or_insert(Some(bins));
        *known = known.filter(|_| adds && short);
        *additions.entry(array).or_default() += trips;
    });
    let mut found: Vec<_> = found.into_iter().filter_map(|(array, bins)| Some((array, bins?))).collect();
    found.sort_by(|a, b| ir.graph.facts(a.1).hi.total_cmp(&ir.graph.facts(b.1).hi));
    // The short ones take what they need, and leave the rest. The longest may get more, where the card has it.
    let (mut left, count) = (MAX_BINS, found.len());
    let each = found.into_iter().enumerate().map(|(k, (array, bins))| {
        let counts = only_counts(&ir.graph, &own.body, array);
        let copies = if counts { 1.0 } else { (additions[&array] / MANY_ADDITIONS).clamp(1.0, 16.0).floor() };
        let room = (ir.graph.facts(bins).hi * copies).min(left / (count - k) as f64).floor().max(1.0);
        let wanted = if k + 1 == count { (ir.graph.typical(bins) * copies).max(room) } else { room };
        left -= room;
        Histogram { array, bins, room: room as usize, wanted: wanted as usize }
    });
    each.collect()
}

/// The short arrays whose elements all threads read alike, many times over.
pub(super) fn staged(ir: &mut Ir, own: &Loop) -> Vec<(Loc, usize)> {
    let (written, mut reads) = (Effects::of(&own.body).writes, BTreeMap::new());
    count_uniform_reads(&mut ir.graph, &own.body, &[own.counter], 1.0, &mut reads);
    reads.retain(|array, _| !ir.unsure.contains(array));
    let mut room = MAX_STAGED_BYTES;
    let worthwhile =
        reads.into_iter().filter(|(array, (_, times))| !written.contains(array) && *times >= MIN_STAGED_READS);
    let fitting = worthwhile.filter_map(|(array, (len, _))| {
        room = room.checked_sub(len * ir[array].ty.bytes())?;
        Some((array, len))
    });
    fitting.collect()
}

/// `counters` are those of the loops around the block, the threads' first. Notes each array's length and reads.
fn count_uniform_reads(
    graph: &mut Graph,
    block: &[Stmt],
    counters: &[Val],
    times: f64,
    reads: &mut BTreeMap<Loc, (usize, f64)>,
) {
    for stmt in block {
        match &stmt.kind {
            Kind::Load { array, place, .. } if counters.len() > 1 => {
                let (position, len) = (graph.position(place), graph.length(place));
                let uniform = graph
                    .terms(position)
                    .0
                    .iter()
                    .all(|term| counters[1..].contains(&term.0) || graph.older(term.0, counters[0]));
                if let Some(len) = graph.as_int(len).filter(|_| uniform && !graph.older(position, counters[0])) {
                    reads.entry(*array).or_insert((len as usize, 0.0)).1 += times;
                }
            }
            Kind::For(own) => {
                let times = times * graph.typical(graph.count(own.counter));
                count_uniform_reads(graph, &own.body, &[counters, &[own.counter]].concat(), times, reads)
            }
            kind => kind.blocks().for_each(|inner| count_uniform_reads(graph, inner, counters, times, reads)),
        }
    }
}

/// Whether all that is added to the array is ones.
pub fn only_counts(graph: &Graph, body: &[Stmt], array: Loc) -> bool {
    !contains(
        body,
        &|kind| matches!(kind, Kind::Accumulate { array: own, value, .. } if *own == array && graph.as_f64(*value) != Some(1.0)),
    )
}
