//! Rough costs, in units of one addition.

use std::collections::HashSet;

use mat2cuda_array::scalar::Op;

use crate::ir::{Graph, Helper, Kind, Node, Stmt, Ty, Val};

/// The trips assumed for a `while` loop.
const WHILE_TRIPS: f64 = 32.0;
const ACCESS: f64 = 2.0;
/// One thread's share of a Fourier transform.
const TRANSFORM: f64 = 800.0;

/// The arithmetic of one node, leaving out index arithmetic.
pub fn operation(graph: &Graph, val: Val) -> f64 {
    let cost = match graph.node(val) {
        _ if graph.ty(val) == Ty::Index => 0.0,
        Node::Math(Op::Rdivide, parts) if graph.as_number(parts[1]).is_some() => 4.0,
        Node::Helper(Helper::QuickExp | Helper::QuickLog | Helper::OrdinaryLog | Helper::QuickErfc, _) => 30.0,
        Node::Math(Op::Rdivide | Op::Sqrt | Op::Mod | Op::Rem, _) => 10.0,
        Node::Helper(Helper::Rsqrt | Helper::RsqrtCubed | Helper::QuickReciprocal | Helper::QuickSqrt, _) => 5.0,
        Node::Helper(Helper::Reciprocal | Helper::Divide | Helper::Root | Helper::QuickHypot, _) => 5.0,
        Node::Math(Op::Power | Op::Atan2 | Op::Hypot, _) | Node::Helper(Helper::Random, _) => 40.0,
        Node::Math(op, _) if op.is_transcendental() => 30.0,
        Node::Math(Op::Abs, parts) if graph.ty(parts[0]).is_complex() => 8.0,
        Node::Math(Op::And | Op::Or | Op::Not | Op::Real | Op::Imag | Op::Complex, _) => 0.0,
        Node::Cast(from) if graph.ty(*from) == Ty::Index => 0.0,
        Node::Math(..) | Node::Cast(_) | Node::Select(..) | Node::Helper(..) => 1.0,
        _ => 0.0,
    };
    cost * if graph.ty(val).is_complex() { 3.0 } else { 1.0 }
}

/// The arithmetic in the expressions that are neither in `seen` yet nor older than `mark`.
pub fn operations(graph: &Graph, root: Val, mark: Val, seen: &mut HashSet<Val>) -> f64 {
    let mut total = 0.0;
    graph.reach(root, seen, &mut |val| total += if graph.older(val, mark) { 0.0 } else { operation(graph, val) });
    total
}

/// The cost of running code once, given how to estimate a loop's count. Values older than `mark` are free.
pub fn work(graph: &Graph, block: &[Stmt], mark: Val, trips: &dyn Fn(Val) -> f64, seen: &mut HashSet<Val>) -> f64 {
    let mut total = 0.0;
    // What runs only for rare values, or only at a border, counts for nothing.
    let is_rare = |kind: &Kind| kind.is_fallback(graph) || matches!(kind, Kind::For(own) if own.source.ranks_faults);
    for stmt in block.iter().filter(|stmt| !is_rare(&stmt.kind)) {
        let own: f64 = stmt.kind.uses(graph).into_iter().map(|val| operations(graph, val, mark, seen)).sum();
        let is_choice = matches!(stmt.kind, Kind::If { condition, .. } if matches!(graph.node(condition), Node::Helper(Helper::InAllLanes, _)));
        let inner: f64 = stmt
            .kind
            .blocks()
            .take(if is_choice { 1 } else { 2 })
            .map(|inner| work(graph, inner, mark, trips, seen))
            .sum();
        total += match &stmt.kind {
            Kind::Repeat(_) => WHILE_TRIPS * inner,
            Kind::Transform(_) => TRANSFORM,
            Kind::Copy { len, .. } => ACCESS * trips(*len),
            kind if kind.is_loop() => trips(graph.count(kind.defines()[0])) * (own + inner).max(1.0),
            kind if kind.access().is_some() => own + ACCESS,
            _ => own + inner,
        };
    }
    total
}
