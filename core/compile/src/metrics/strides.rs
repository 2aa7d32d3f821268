//! How far apart in memory the threads of a warp are.

use std::collections::HashMap;

use crate::ir::{Graph, IntOp, Node, Place, Val};

/// A subscript with a shorter extent wraps round within a warp, whose threads then share a few runs of memory.
const SHORTEST_RUN: f64 = 8.0;

/// The elements by which a place usually moves when `lane` grows by one. What depends on data counts as not moving.
pub(super) fn stride(graph: &Graph, place: &Place, lane: Val) -> f64 {
    let (mut known, mut span, mut total) = (HashMap::from([(lane, 1.0)]), 1.0, 0.0);
    for &(subscript, extent) in place {
        total += span * slope(graph, subscript, &mut known);
        span *= graph.typical(extent);
    }
    total.abs()
}

fn slope(graph: &Graph, val: Val, known: &mut HashMap<Val, f64>) -> f64 {
    if let Some(&slope) = known.get(&val) {
        return slope;
    }
    let mut of = |val| slope(graph, val, known);
    let found = match *graph.node(val) {
        Node::Sum(ref terms, _) => terms.iter().map(|&(term, times)| of(term) * times as f64).sum(),
        Node::Int(IntOp::Mul, a, b) => of(a) * graph.typical(b) + of(b) * graph.typical(a),
        Node::Int(IntOp::Mod, a, by) if graph.typical(by) >= SHORTEST_RUN => of(a),
        Node::Int(IntOp::Min | IntOp::Max, a, b) => of(a) + of(b),
        Node::Subscript { position, stride, extent, .. }
            if graph.typical(stride) == 1.0 && graph.typical(extent) >= SHORTEST_RUN =>
        {
            of(position)
        }
        _ => 0.0,
    };
    known.insert(val, found);
    found
}
