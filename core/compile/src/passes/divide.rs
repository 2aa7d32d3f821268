//! Division is the slowest of the basic operations. Where a large loop divides by one number many times, its
//! reciprocal is taken once; a multiplication and a correction then give the same quotient. Fast arithmetic leaves
//! out the correction, and estimates reciprocals and roots, unless the result may have to be a whole number.

use std::collections::HashSet;

use mat2cuda_array::scalar::Op;

use super::Context;
use crate::analysis::{Effects, work};
use crate::ir::{Block, Graph, Helper, Kind, Loop, Node, Renaming, Stmt, Ty, Val, walk};

const MIN_WORK: f64 = 1e6;

pub fn cheapen_divisions(context: &mut Context, body: &mut Block) {
    for stmt in body {
        let graph = &mut context.ir.graph;
        let Kind::For(own @ Loop { parallel: true, .. }) = &stmt.kind else {
            stmt.kind.blocks_mut().for_each(|inner| cheapen_divisions(context, inner));
            continue;
        };
        let whole = std::slice::from_ref(&*stmt);
        let work = work(graph, whole, own.counter, &|count| graph.typical(count), &mut HashSet::new());
        if work >= MIN_WORK || context.options.all_kernels {
            let mut renaming = cheaper_forms(graph, whole);
            if !renaming.equals.is_empty() {
                *stmt = renaming.block(context.ir, whole).remove(0);
            }
        }
    }
}

fn cheaper_forms(graph: &mut Graph, code: &[Stmt]) -> Renaming {
    let (mut counters, mut renaming) = (Vec::new(), Renaming::default());
    walk(code, &mut |stmt| counters.extend(stmt.kind.defines().pop().filter(|_| stmt.kind.is_loop())));
    let mut nodes: Vec<_> = Effects::nodes(graph, code).into_iter().collect();
    nodes.retain(|&val| !graph.older(val, counters[0]));
    nodes.sort();
    let (mut divisors, mut truncated) = (Vec::new(), HashSet::<Val>::new());
    for &val in &nodes {
        match graph.node(val) {
            Node::Math(Op::Rdivide, parts) => divisors.push(parts[1]),
            Node::Math(Op::Floor | Op::Ceil | Op::Fix | Op::Mod | Op::Rem | Op::Eq | Op::Ne, parts)
            | Node::Helper(Helper::IsIndex, parts) => truncated.extend(parts),
            _ => {}
        }
    }
    for val in nodes {
        let (ty, Node::Math(op @ (Op::Rdivide | Op::Sqrt), parts)) = (graph.ty(val), graph.node(val).clone()) else {
            continue;
        };
        let (a, b) = (parts[0], parts[parts.len() - 1]);
        let may_be_whole = truncated.contains(&val) || parts.iter().all(|&part| graph.facts(part).whole);
        let is_repeated = divisors.iter().filter(|&&other| other == b).count() > 1
            || counters.iter().any(|&counter| graph.older(b, counter) && !graph.older(a, counter));
        let same = match op {
            _ if !ty.is_float() || ty.is_complex() => continue,
            Op::Sqrt if graph.fast && !may_be_whole => graph.helper(Helper::QuickSqrt, &[a], ty),
            Op::Rdivide if graph.fast && !may_be_whole => {
                let reciprocal = graph.helper(Helper::QuickReciprocal, &[b], ty);
                graph.math(Op::Times, &[a, reciprocal])
            }
            Op::Rdivide if ty == Ty::DOUBLE && is_repeated => {
                let reciprocal = graph.helper(Helper::Reciprocal, &[b], ty);
                graph.helper(Helper::Divide, &[a, b, reciprocal], ty)
            }
            _ => continue,
        };
        renaming.equals.insert(val, same);
    }
    renaming
}
