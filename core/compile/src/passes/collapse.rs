//! Chooses which level of each nest is launched. Perfectly nested parallel loops become one, with the dimension that
//! is contiguous in memory running fastest. A loop too short to fill the GPU leaves that to the loops inside it.

use mat2cuda_syntax::Span;

use super::Context;
use super::schedule::private_arrays;
use crate::RemarkKind;
use crate::analysis::{Effects, Liveness, Reduction, reductions};
use crate::ir::{Block, Graph, Ir, Kind, Loop, MAX_EXTENT, Renaming, Stmt, Val, contains, walk};

/// A loop with fewer trips gives its place to inner loops with at least `WIDE`.
const NARROW: f64 = 48.0;
const WIDE: f64 = 8192.0;
/// Nor do a few hundred trips fill it, and with vast arrays of their own they crowd its memory.
const FEW: f64 = 512.0;
const VAST: f64 = 262_144.0;

pub fn choose_levels(context: &mut Context, body: &mut Block) {
    let liveness = Liveness::of(context.ir, body);
    visit(context, body, &liveness);
}

fn visit(context: &mut Context, block: &mut Block, liveness: &Liveness) {
    for mut stmt in std::mem::take(block) {
        if let Kind::For(own @ Loop { parallel: true, .. }) = &mut stmt.kind {
            let live = liveness.after_loop(own.counter);
            let ordered = !reductions(context.ir, own, &live)
                .is_ok_and(|all| all.iter().all(|r| matches!(r, Reduction::Combine { .. })));
            let (flat, absorbed) = flattened(context.ir, own, ordered).unwrap_or_else(|| (own.clone(), Vec::new()));
            let graph = &context.ir.graph;
            let mut widest: f64 = 0.0;
            walk(&flat.body, &mut |inner| match &inner.kind {
                Kind::For(inner) if inner.parallel => widest = widest.max(graph.typical(graph.count(inner.counter))),
                _ => {}
            });
            let trips = graph.typical(graph.count(flat.counter));
            let allocates = |kind: &Kind| matches!(kind, Kind::Alloc { .. });
            let reason = match private_arrays(context.ir, &flat.body, flat.counter, &live) {
                Err(array) => format!(
                    "no limit is known for the size of {}, which each trip would need",
                    context.ir.describe(array)
                ),
                Ok(_)
                    if trips < NARROW && widest >= WIDE
                        || trips < FEW && widest >= VAST && contains(&flat.body, &allocates) =>
                {
                    "it has few trips, and the work inside each fills the GPU".to_owned()
                }
                Ok(_) => {
                    block.extend(checks_without_work(context.ir, own, absorbed.len()).map(|kind| kind.at(stmt.origin)));
                    *own = flat;
                    own.source.absorbed.extend(absorbed.into_iter().flatten());
                    block.push(stmt);
                    continue;
                }
            };
            own.parallel = false;
            if own.source.user {
                context.remark(stmt.origin, RemarkKind::Serial, format!("in order: {reason}"));
            }
        }
        stmt.kind.blocks_mut().for_each(|inner| visit(context, inner, liveness));
        block.push(stmt);
    }
}

/// A nest that has become one loop makes the checks before its `inner` loops only if those have trips. This makes
/// them if not.
pub(super) fn checks_without_work(ir: &mut Ir, nest: &Loop, inner: usize) -> Option<Kind> {
    let (mut nest, mut counts) = (Loop::independent(nest.counter, nest.body.clone()), Vec::new());
    let mut level = &mut nest;
    for _ in 0..inner {
        level.parallel = true;
        let Kind::For(next) = &mut level.body.last_mut()?.kind else { return None };
        counts.push(ir.graph.count(next.counter));
        level = next;
    }
    level.body.clear();
    contains(&nest.body, &Kind::is_matlab_check).then_some(())?;
    let (total, origin) = (ir.graph.product(&counts), nest.body[0].origin);
    let then = Renaming::default().block(ir, &[Kind::For(nest).at(origin)]);
    Some(Kind::If { condition: ir.graph.is_zero(total), then, otherwise: Block::new() })
}

/// One loop for a whole nest, and the loops that it absorbs, with the places of the user's. An `ordered` nest keeps its order.
fn flattened(ir: &mut Ir, outer: &Loop, ordered: bool) -> Option<(Loop, Vec<Option<Span>>)> {
    let (mut counters, mut prologue, mut body, mut absorbed) =
        (vec![outer.counter], Block::new(), &outer.body, Vec::new());
    // Whatever stands before the inner loop is repeated for each of its trips, so it must be cheap and repeatable.
    while let Some((Stmt { kind: Kind::For(inner), origin }, before)) = body.split_last()
        && inner.parallel
        && ir.graph.older(ir.graph.count(inner.counter), outer.counter)
        && before
            .iter()
            .all(|stmt| matches!(stmt.kind, Kind::Load { .. } | Kind::Check(_) | Kind::Comment(_) | Kind::Get { .. }))
        && Effects::of(before).reads.is_disjoint(&Effects::of(&inner.body).writes)
        && fits(&mut ir.graph, &counters, inner)
    {
        counters.push(inner.counter);
        prologue.extend(before.iter().cloned());
        absorbed.push(inner.source.user.then_some(*origin));
        body = &inner.body;
    }
    (counters.len() > 1).then_some(())?;
    prologue.extend(body.iter().cloned());
    counters.reverse();
    let graph = &mut ir.graph;
    let written: Vec<_> = counters.iter().map(|&counter| (counter, graph.count(counter))).collect();
    if !ordered {
        counters.sort_by_cached_key(|&counter| stride_rank(graph, &prologue, counter));
    }
    let counts: Vec<_> = counters.iter().map(|&counter| graph.count(counter)).collect();
    let total = graph.product(&counts);
    let counter = graph.counter(total);
    let mut renaming = Renaming::default();
    for (&old, new) in counters.iter().zip(graph.subscripts(counter, &counts)) {
        renaming.define(graph, old, new);
    }
    let order = renaming.place(graph, &written);
    let order = graph.position(&order);
    Some((
        Loop { counter, body: renaming.block(ir, &prologue), parallel: true, order, source: outer.source.clone() },
        absorbed,
    ))
}

/// A launch has fewer than 2^31 trips. A nest that stores an element on each has; a long one needs no flattening.
fn fits(graph: &mut Graph, counters: &[Val], inner: &Loop) -> bool {
    let counts: Vec<_> = counters.iter().map(|&counter| graph.count(counter)).collect();
    let outer = graph.product(&counts);
    let total = graph.mul(outer, graph.count(inner.counter));
    let mut stores = false;
    walk(&inner.body, &mut |stmt| stores |= matches!(stmt.kind, Kind::Store { .. }));
    graph.facts(total).hi <= MAX_EXTENT as f64
        || graph.typical(total) < 1e9 && (stores || graph.typical(outer) < 2048.0)
}

/// The mean dimension that a counter moves along, in thousandths; stores count more than loads.
fn stride_rank(graph: &Graph, body: &[Stmt], counter: Val) -> usize {
    let (mut total, mut weights) = (0, 0);
    walk(body, &mut |stmt| {
        let Some((_, place)) = stmt.kind.access() else { return };
        let Some(dim) = place.iter().position(|dim| graph.depends(dim.0, counter)) else { return };
        let unit = graph.terms(place[dim].0).0.iter().any(|&(atom, scale)| atom == counter && scale.abs() <= 2);
        let weight = if matches!(stmt.kind, Kind::Load { .. }) { place.len() } else { 4 * place.len() };
        total += weight * (1000 * dim + if unit { 0 } else { 500 });
        weights += weight;
    });
    total.checked_div(weights).unwrap_or(usize::MAX)
}
