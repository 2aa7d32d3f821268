//! Settles open choices between a CUDA library and scalar loops, in favour of loops where that frees the loop around
//! them to run in parallel, unless the library can take all the trips at once. Elsewhere the choice is made at run time, by size.

use super::Context;
use super::batch::{can_batch, has_batched_form};
use super::schedule::private_arrays;
use crate::analysis::{Effects, Liveness, Verdict, judge};
use crate::ir::{Advice, Block, Graph, Helper, Ir, Kind, Node, Renaming, Stmt, Val, contains, each_block};

/// With fewer trips than this, a library call on each does better than a thread for each.
const MIN_TRIPS: f64 = 16.0;
/// With this many, one kernel for the whole batch does better even on operations this many times the usual limit.
pub const BATCH_TRIPS: f64 = 256.0;
pub const BATCH_FACTOR: f64 = 32.0;

pub fn commit_to_loops(context: &mut Context, body: &mut Block) {
    let liveness = Liveness::of(context.ir, body);
    visit(context.ir, body, &liveness, if context.options.all_kernels { 2.0 } else { MIN_TRIPS });
    // A choice on a fixed size was open only for the sake of a batch.
    let graph = &mut context.ir.graph;
    let (no, nodes) = (graph.truth(false), Effects::nodes(graph, body));
    let fixed = |val: &_| matches!(graph.node(*val), Node::Helper(Helper::IsSmall, parts) if graph.facts(parts[0]).lo > graph.facts(parts[1]).hi);
    let mut renaming = Renaming::of(nodes.into_iter().filter(fixed).map(|val| (val, no)));
    if !renaming.vals.is_empty() {
        *body = renaming.block(context.ir, body);
    }
}

fn visit(ir: &mut Ir, block: &mut Block, liveness: &Liveness, min_trips: f64) {
    for stmt in block {
        match committed(ir, stmt, liveness, min_trips) {
            Some(committed) => *stmt = committed,
            None => stmt.kind.blocks_mut().for_each(|inner| visit(ir, inner, liveness, min_trips)),
        }
    }
}

/// A loop with its choices made so that its calls can be batched, or else so that it has no calls.
fn committed(ir: &mut Ir, stmt: &Stmt, liveness: &Liveness, min_trips: f64) -> Option<Stmt> {
    let Kind::For(own) = &stmt.kind else { return None };
    let (trips, live) = (ir.graph.typical(ir.graph.count(own.counter)), liveness.after_loop(own.counter));
    (own.source.advice != Advice::NoKernel).then_some(())?;
    let large = |inner: &Stmt| match &inner.kind {
        Kind::If { condition, otherwise, .. } if contains(otherwise, &has_batched_form) => {
            excess(&ir.graph, *condition).is_some_and(|excess| excess > 1.0).then_some(*condition)
        }
        _ => None,
    };
    let large: Vec<_> = own.body.iter().filter_map(large).collect();
    let factor = if trips >= BATCH_TRIPS { BATCH_FACTOR } else { 1.0 };
    if (!large.is_empty() || own.body.iter().any(|inner| has_batched_form(&inner.kind)))
        && let Some(batched) = with_loops(ir, stmt, factor, &large)
        && matches!(&batched.kind, Kind::For(new) if can_batch(ir, new, &live))
    {
        return Some(batched);
    }
    (trips >= min_trips).then_some(())?;
    let plain = with_loops(ir, stmt, factor, &[])?;
    let Kind::For(new) = &plain.kind else { return None };
    // A kernel needs room for each trip's arrays. Without a kernel, the library is still the better way.
    let fits = private_arrays(ir, &new.body, new.counter, &live).is_ok();
    (fits && !matches!(judge(ir, new, &live, &[]), Verdict::Serial(_))).then_some(plain)
}

/// For an open choice, how many times its limit the work typically is. Work of unknown size counts as none.
fn excess(graph: &Graph, val: Val) -> Option<f64> {
    let Node::Helper(Helper::IsSmall, parts) = graph.node(val) else { return None };
    Some(if graph.facts(parts[0]).hint.is_nan() { 0.0 } else { graph.typical(parts[0]) / graph.typical(parts[1]) })
}

/// The statement with every open choice but the `large` ones made for loops, if there are any and none is typically
/// more than `factor` times its limit.
fn with_loops(ir: &mut Ir, stmt: &Stmt, factor: f64, large: &[Val]) -> Option<Stmt> {
    let (block, yes, no) = (std::slice::from_ref(stmt), ir.graph.truth(true), ir.graph.truth(false));
    let mut renaming = Renaming::of(large.iter().map(|&choice| (choice, no)));
    for val in Effects::nodes(&ir.graph, block).into_iter().filter(|val| !large.contains(val)) {
        if let Some(excess) = excess(&ir.graph, val) {
            (excess <= factor).then_some(())?;
            renaming.vals.insert(val, yes);
        }
    }
    (!renaming.vals.is_empty()).then_some(())?;
    let mut copy = renaming.block(ir, block);
    each_block(&mut copy, &mut |block| {
        let taken = |stmt: Stmt| match stmt.kind {
            Kind::If { condition, then, .. } if condition == yes => then,
            Kind::If { condition, otherwise, .. } if ir.graph.as_bool(condition).is_some() => otherwise,
            _ => vec![stmt],
        };
        *block = std::mem::take(block).into_iter().flat_map(taken).collect();
    });
    copy.pop()
}
