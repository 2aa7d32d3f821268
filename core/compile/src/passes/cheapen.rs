//! Replaces costly operations in large loops. Where one number divides many, its reciprocal is taken once; a
//! multiplication and a correction then give the same quotient. Fast arithmetic goes further, to forms that move a
//! result by a few ulps, unless it may have to be a whole number.

use std::collections::{HashMap, HashSet};

use mat2cuda_array::scalar::Op;

use super::Context;
use crate::analysis::{Effects, work};
use crate::ir::{Block, Graph, Helper, Kind, Loop, Node, Renaming, Stmt, Ty, Val, walk};

const MIN_WORK: f64 = 1e6;

pub fn cheapen(context: &mut Context, body: &mut Block) {
    for stmt in body {
        let graph = &mut context.ir.graph;
        let Kind::For(own @ Loop { parallel: true, .. }) = &stmt.kind else {
            stmt.kind.blocks_mut().for_each(|inner| cheapen(context, inner));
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
    let (mut divisors, mut truncated, mut uses) = (Vec::new(), HashSet::<Val>::new(), HashMap::<Val, usize>::new());
    for &val in &nodes {
        graph.node(val).operands().into_iter().for_each(|operand| *uses.entry(operand).or_default() += 1);
        match graph.node(val) {
            Node::Math(Op::Rdivide, parts) => divisors.push(parts[1]),
            Node::Math(Op::Floor | Op::Ceil | Op::Fix | Op::Mod | Op::Rem | Op::Eq | Op::Ne, parts)
            | Node::Helper(Helper::IsIndex, parts) => truncated.extend(parts),
            _ => {}
        }
    }
    for val in nodes {
        let (ty, Node::Math(op, parts)) = (graph.ty(val), graph.node(val).clone()) else {
            continue;
        };
        let (a, b) = (parts[0], parts[parts.len() - 1]);
        let may_be_whole = truncated.contains(&val) || parts.iter().all(|&part| graph.facts(part).whole);
        let quick = graph.fast && !may_be_whole;
        let is_repeated = || {
            divisors.iter().filter(|&&other| other == b).count() > 1
                || counters.iter().any(|&counter| graph.older(b, counter) && !graph.older(a, counter))
        };
        let same = match op {
            _ if !ty.is_float() || ty.is_complex() => continue,
            Op::Sqrt if quick => graph.helper(Helper::QuickSqrt, &[a], ty),
            Op::Exp if quick && ty == Ty::DOUBLE => graph.helper(Helper::QuickExp, &[a], ty),
            Op::Log if quick && ty == Ty::DOUBLE => graph.helper(Helper::QuickLog, &[a], ty),
            Op::Erfc if quick && ty == Ty::DOUBLE => graph.helper(Helper::QuickErfc, &[a], ty),
            // Each product then fuses with an addition.
            Op::Plus if quick && graph.older(b, counters[0]) && uses[&a] == 1 && is_sum_of_products(graph, a) => {
                added_first(graph, a, b)
            }
            Op::Rdivide if quick => {
                let reciprocal = graph.helper(Helper::QuickReciprocal, &[b], ty);
                graph.math(Op::Times, &[a, reciprocal])
            }
            Op::Rdivide if ty == Ty::DOUBLE && is_repeated() => {
                let reciprocal = graph.helper(Helper::Reciprocal, &[b], ty);
                graph.helper(Helper::Divide, &[a, b, reciprocal], ty)
            }
            _ => continue,
        };
        renaming.equals.insert(val, same);
    }
    renaming
}

fn is_sum_of_products(graph: &Graph, val: Val) -> bool {
    let is_product = |val: Val| matches!(graph.node(val), Node::Math(Op::Times, _));
    matches!(graph.node(val), Node::Math(Op::Plus, parts)
        if is_product(parts[1]) && (is_product(parts[0]) || is_sum_of_products(graph, parts[0])))
}

/// `first + a + b + ...`, where `sum` is `a + b + ...`.
fn added_first(graph: &mut Graph, sum: Val, first: Val) -> Val {
    let (start, last) = match graph.node(sum).clone() {
        Node::Math(Op::Plus, parts) => (added_first(graph, parts[0], first), parts[1]),
        _ => (first, sum),
    };
    graph.math(Op::Plus, &[start, last])
}
