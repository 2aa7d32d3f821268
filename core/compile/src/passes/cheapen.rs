//! Replaces costly operations in large loops by forms without branches. Under fast arithmetic these may move a result
//! by a few ulps, unless it may have to be a whole number.

use std::collections::{HashMap, HashSet};

use mat2cuda_array::Class;
use mat2cuda_array::scalar::Op;

use super::Context;
use crate::analysis::{Effects, work};
use crate::ir::{Block, Graph, Helper, Ir, Loop, Node, Renaming, Ty, Val, each_outer_parallel};

const MIN_WORK: f64 = 1e6;

pub fn cheapen(context: &mut Context, body: &mut Block) {
    each_large_loop(context, body, &mut |ir, own| {
        let mut renaming = cheaper_forms(&mut ir.graph, own);
        if !renaming.equals.is_empty() {
            own.body = renaming.block(ir, &own.body);
        }
    });
}

pub(super) fn each_large_loop(context: &mut Context, body: &mut Block, visit: &mut dyn FnMut(&mut Ir, &mut Loop)) {
    each_outer_parallel(body, &mut |own, _| {
        let graph = &context.ir.graph;
        let each = work(graph, &own.body, own.counter, &|count| graph.typical(count), &mut HashSet::new());
        if graph.typical(graph.count(own.counter)) * each >= MIN_WORK || context.options.all_kernels {
            visit(context.ir, own);
        }
    });
}

fn cheaper_forms(graph: &mut Graph, own: &Loop) -> Renaming {
    let mut nodes: Vec<_> = Effects::nodes(graph, &own.body).into_iter().collect();
    nodes.retain(|&val| !graph.older(val, own.counter));
    nodes.sort();
    let (mut renaming, mut truncated, mut uses) =
        (Renaming::default(), HashSet::<Val>::new(), HashMap::<Val, usize>::new());
    for &val in &nodes {
        graph.node(val).operands().into_iter().for_each(|operand| *uses.entry(operand).or_default() += 1);
        if let Node::Math(Op::Floor | Op::Ceil | Op::Fix | Op::Mod | Op::Rem | Op::Eq | Op::Ne, parts)
        | Node::Helper(Helper::IsIndex, parts) = graph.node(val)
        {
            truncated.extend(parts);
        }
    }
    for val in nodes {
        let (ty, Node::Math(op, parts)) = (graph.ty(val), graph.node(val).clone()) else {
            continue;
        };
        let (a, b) = (parts[0], parts[parts.len() - 1]);
        let may_be_whole = truncated.contains(&val) || parts.iter().all(|&part| graph.facts(part).whole);
        let quick = graph.fast && !may_be_whole;
        let same = match op {
            _ if !ty.is_float() || ty.is_complex() => continue,
            Op::Sqrt if quick => graph.helper(Helper::QuickSqrt, &[a], ty),
            Op::Hypot if quick && ty.class() == Class::Single => graph.helper(Helper::QuickHypot, &[a, b], ty),
            Op::Abs if quick && graph.ty(a) == Ty::Num(Class::Single, true) => {
                let parts = [Op::Real, Op::Imag].map(|part| graph.math(part, &[a]));
                graph.helper(Helper::QuickHypot, &parts, ty)
            }
            // These three are as accurate as CUDA's own.
            Op::Exp if ty == Ty::DOUBLE => graph.helper(Helper::QuickExp, &[a], ty),
            Op::Log if ty == Ty::DOUBLE => graph.helper(Helper::QuickLog, &[a], ty),
            Op::Erfc if ty == Ty::DOUBLE => graph.helper(Helper::QuickErfc, &[a], ty),
            // Each product then fuses with an addition.
            Op::Plus if quick && graph.older(b, own.counter) && uses[&a] == 1 && is_sum_of_products(graph, a) => {
                added_first(graph, a, b)
            }
            Op::Rdivide if quick => {
                let reciprocal = graph.helper(Helper::QuickReciprocal, &[b], ty);
                graph.math(Op::Times, &[a, reciprocal])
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
