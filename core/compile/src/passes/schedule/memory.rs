//! Memory inside kernels: arrays private to a trip, copies, and histograms. Nothing is allocated on the device.

use std::collections::BTreeMap;

use mat2cuda_array::scalar::Op;

use crate::analysis::{Effects, Locs, exposed};
use crate::ir::{Block, Graph, IntOp, Ir, Kind, Loc, Loop, Stmt, Val, diverges, each_block, walk};

/// The most bins that a block keeps in shared memory.
const MAX_BINS: i64 = 4096;

/// The arrays that live within one run of `body`, each with a limit on its length in values older than `mark`; or
/// one that has no such limit.
pub(in crate::passes) fn private_arrays(
    ir: &mut Ir,
    body: &[Stmt],
    mark: Val,
    live_after: &Locs,
) -> Result<BTreeMap<Loc, Val>, Loc> {
    let (carried, mut lengths) = (exposed(&ir.graph, body), Vec::new());
    bound_lengths(&mut ir.graph, body, mark, Vec::new(), &mut lengths);
    let mut limits = BTreeMap::new();
    for (array, limit) in lengths {
        let private = !carried.contains(&array) && !live_after.contains(&array) && !ir[array].lasting;
        let limit = limit.filter(|&limit| private && ir.graph.typical(limit) < 1e7).ok_or(array)?;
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
pub(super) fn histograms(ir: &mut Ir, body: &[Stmt], trips: f64) -> Vec<(Loc, usize)> {
    let (reads, mut found) = (Effects::of(body).reads, BTreeMap::new());
    walk(body, &mut |stmt| {
        let Some((array, place)) = stmt.kind.access().filter(|access| !reads.contains(&access.0)) else { return };
        let bins = ir.graph.product(&place.iter().map(|dim| dim.1).collect::<Vec<_>>());
        let adds = matches!(stmt.kind, Kind::Accumulate { op: Op::Plus, .. })
            && ir[array].ty.is_float()
            && !ir[array].ty.is_complex();
        let bins =
            ir.graph.as_int(bins).filter(|&bins| adds && (1..=MAX_BINS).contains(&bins) && trips >= 16.0 * bins as f64);
        let known = found.entry(array).or_insert(bins);
        *known = known.and(bins);
    });
    let mut room = MAX_BINS;
    let fitting = found.into_iter().filter_map(|(array, bins)| {
        room -= bins.filter(|&bins| bins <= room)?;
        Some((array, bins? as usize))
    });
    fitting.collect()
}
