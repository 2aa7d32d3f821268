//! Division is the slowest of the basic operations. Where a large loop divides by one number many times, its
//! reciprocal is taken once; a multiplication and a correction then give the same quotient.

use std::collections::BTreeMap;

use mat2cuda_array::scalar::Op;

use super::Context;
use crate::analysis::{Effects, work};
use crate::ir::{Block, Graph, Helper, Kind, Loop, Node, Renaming, Stmt, Ty, Val, walk};

const MIN_WORK: f64 = 1e6;

pub fn share_reciprocals(context: &mut Context, body: &mut Block) {
    for stmt in body {
        let graph = &mut context.ir.graph;
        let Kind::For(own @ Loop { parallel: true, .. }) = &stmt.kind else {
            stmt.kind.blocks_mut().for_each(|inner| share_reciprocals(context, inner));
            continue;
        };
        let whole = std::slice::from_ref(&*stmt);
        let work = work(graph, whole, own.counter, &|count| graph.typical(count), &mut Default::default());
        if work < MIN_WORK && !context.options.all_kernels {
            continue;
        }
        let mut renaming = Renaming::default();
        for (quotient, a, b) in repeated_divisions(graph, whole) {
            let ty = graph.ty(b);
            let one = graph.constant(ty, mat2cuda_array::Number::Real(1.0));
            let same = match graph.fast {
                true => {
                    let reciprocal = graph.math(Op::Rdivide, &[one, b]);
                    graph.math(Op::Times, &[a, reciprocal])
                }
                false => {
                    let divisor = graph.helper(Helper::Reciprocal, &[b], ty);
                    graph.helper(Helper::Divide, &[a, b, divisor], ty)
                }
            };
            renaming.equals.insert(quotient, same);
        }
        if !renaming.equals.is_empty() {
            *stmt = renaming.block(context.ir, whole).remove(0);
        }
    }
}

/// Each quotient whose divisor has others too, or does not change in a loop where the dividend does.
fn repeated_divisions(graph: &Graph, code: &[Stmt]) -> Vec<(Val, Val, Val)> {
    let (mut counters, mut by_divisor) = (Vec::new(), BTreeMap::<Val, Vec<(Val, Val, Val)>>::new());
    walk(code, &mut |stmt| counters.extend(stmt.kind.defines().pop().filter(|_| stmt.kind.is_loop())));
    let mut nodes: Vec<_> = Effects::nodes(graph, code).into_iter().collect();
    nodes.sort();
    for val in nodes.into_iter().filter(|&val| !graph.older(val, counters[0])) {
        let ty = graph.ty(val);
        if let Node::Math(Op::Rdivide, parts) = graph.node(val)
            && (ty == Ty::DOUBLE || graph.fast && ty.is_float() && !ty.is_complex())
            && graph.as_f64(parts[0]) != Some(1.0)
        {
            by_divisor.entry(parts[1]).or_default().push((val, parts[0], parts[1]));
        }
    }
    let invariant = |&(_, a, b): &(Val, Val, Val)| counters.iter().any(|&c| graph.older(b, c) && !graph.older(a, c));
    by_divisor.into_values().filter(|all| all.len() > 1 || invariant(&all[0])).flatten().collect()
}
