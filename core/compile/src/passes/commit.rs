//! Settles open choices between a CUDA library and scalar loops, in favour of loops where that frees the loop around
//! them to run in parallel. Elsewhere the choice is made at run time, by size.

use super::Context;
use crate::analysis::{Effects, Liveness, Verdict, judge};
use crate::ir::{Advice, Block, Helper, Ir, Kind, Node, Renaming, Stmt, each_block};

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
        if let Kind::For(own) = &stmt.kind
            && own.source.advice != Advice::NoKernel
            && ir.graph.typical(ir.graph.count(own.counter)) >= min_trips
            && let Some(committed) = with_loops(ir, stmt, ir.graph.typical(ir.graph.count(own.counter)))
            && let Kind::For(new) = &committed.kind
            && !matches!(judge(ir, new, &liveness.after_loop(own.counter), &[]), Verdict::Serial(_))
        {
            *stmt = committed;
            continue;
        }
        stmt.kind.blocks_mut().for_each(|inner| visit(ir, inner, liveness, min_trips));
    }
}

/// The statement with every open choice made for loops, if there are any and all are typically small.
fn with_loops(ir: &mut Ir, stmt: &Stmt, trips: f64) -> Option<Stmt> {
    let factor = if trips >= BATCH_TRIPS { BATCH_FACTOR } else { 1.0 };
    let (block, yes) = (std::slice::from_ref(stmt), ir.graph.truth(true));
    let mut renaming = Renaming::default();
    for val in Effects::nodes(&ir.graph, block) {
        if let Node::Helper(Helper::IsSmall, parts) = ir.graph.node(val) {
            let unknown = ir.graph.facts(parts[0]).hint.is_nan();
            (unknown || ir.graph.typical(parts[0]) <= factor * ir.graph.typical(parts[1])).then_some(())?;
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
