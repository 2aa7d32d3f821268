//! An exact quotient, root or logarithm has a branch for operands near the ends of the range, which keeps the GPU from
//! overlapping it with its neighbours. So those that can be computed together go without, and share one test and one
//! fallback. A number that divides many is then also inverted only once.

use std::collections::{HashMap, HashSet};

use mat2cuda_array::scalar::Op;
use mat2cuda_syntax::Span;

use super::Context;
use super::cheapen::each_large_loop;
use crate::analysis::keeping_reductions;
use crate::ir::{Block, Graph, Helper, Ir, Kind, Node, Renaming, Stmt, Ty, Val, placed};

/// How many statements ahead a group may reach, since its results wait in registers.
const REACH: usize = 64;
/// A longer chain has little to overlap, and without branches nvcc can take minutes over it.
const MAX_CHAIN: usize = 4;

/// The costly values to compute before the statement `at`, operands first.
struct Group {
    at: usize,
    members: Vec<Val>,
    /// The other values that are first needed there.
    between: Vec<Val>,
}

pub fn assume_ordinary_operands(context: &mut Context, body: &mut Block) {
    each_large_loop(context, body, &mut |ir, own| {
        keeping_reductions(ir, own, |ir, own| in_block(ir, &mut own.body, own.counter))
    });
}

/// `nearest` is the counter of the innermost loop around the block.
fn in_block(ir: &mut Ir, block: &mut Block, nearest: Val) {
    let groups = groups(&ir.graph, block, nearest);
    if !groups.is_empty() {
        let (mut renaming, mut groups) = (Renaming::default(), groups.into_iter().peekable());
        for (at, stmt) in std::mem::take(block).into_iter().enumerate() {
            if let Some(group) = groups.next_if(|group| group.at == at) {
                block.extend(computed(ir, &group, &mut renaming, stmt.origin));
            }
            block.extend(renaming.block(ir, &[stmt]));
        }
    }
    for stmt in block.iter_mut() {
        if stmt.kind.is_fallback(&ir.graph) {
            continue;
        }
        let nearest = stmt.kind.defines().pop().unwrap_or(nearest);
        stmt.kind.blocks_mut().for_each(|inner| in_block(ir, inner, nearest));
    }
}

fn groups(graph: &Graph, block: &[Stmt], counter: Val) -> Vec<Group> {
    let (mut groups, mut done) = (Vec::new(), HashSet::new());
    let is_costly = |&val: &Val| {
        let is_real = graph.ty(val).is_float() && !graph.ty(val).is_complex();
        is_real
            && matches!(graph.node(val), Node::Math(Op::Rdivide | Op::Sqrt, _) | Node::Helper(Helper::QuickLog, _))
            && !graph.older(val, counter)
    };
    for (at, stmt) in block.iter().enumerate() {
        let mut needed = Vec::new();
        stmt.kind.uses(graph).into_iter().for_each(|val| graph.reach(val, &mut done, &mut |val| needed.push(val)));
        if !needed.iter().any(is_costly) {
            continue;
        }
        let ahead = || block[at..].iter().take(REACH).take_while(|later| later.kind.blocks().next().is_none());
        let mark = ahead().flat_map(|later| later.kind.defines()).next().unwrap_or(graph.now());
        let (mut pending, mut passed) =
            (Vec::from_iter(ahead().flat_map(|later| later.kind.uses(graph))), HashSet::new());
        while let Some(val) = pending.pop() {
            if graph.older(val, mark) {
                graph.reach(val, &mut done, &mut |val| needed.push(val));
            } else if passed.insert(val) {
                pending.extend(graph.node(val).operands());
            }
        }
        needed.retain(|&val| !graph.node(val).is_pinned());
        let mut depths = HashMap::new();
        for val in &needed {
            let below = graph.node(*val).operands().into_iter().filter_map(|part| depths.get(&part).copied()).max();
            depths.insert(*val, below.unwrap_or(0) + usize::from(is_costly(val)));
        }
        if depths.into_values().any(|depth| depth > MAX_CHAIN) {
            continue;
        }
        let (members, between): (Vec<_>, _) = needed.into_iter().partition(is_costly);
        let has_fixed_divisor = matches!(graph.node(members[0]).operands()[..], [_, by] if graph.older(by, counter));
        groups.extend((members.len() > 1 || has_fixed_divisor).then_some(Group { at, members, between }));
    }
    groups
}

/// Code that leaves each of the group in a value, which `renaming` then has in its place.
fn computed(ir: &mut Ir, group: &Group, renaming: &mut Renaming, origin: Span) -> Block {
    let exact: Vec<_> = group.members.iter().map(|&val| renaming.val(&mut ir.graph, val)).collect();
    // What lies between two members must be built anew, from the first one's result.
    for val in &group.between {
        renaming.vals.remove(val);
    }
    let (mut hopeful, mut tests) = (Renaming::default(), Vec::new());
    let (mut code, mut fallback, mut results) = (Vec::new(), Vec::new(), Vec::new());
    for (&old, val) in group.members.iter().zip(exact) {
        let value = without_branch(&mut ir.graph, val, &mut hopeful, &mut tests);
        let unnamed = match ir.graph.node(val) {
            Node::Math(Op::Rdivide, _) => "quotient",
            Node::Math(..) => "root",
            _ => "logarithm",
        };
        let (var, to) = ir.var_for(val, unnamed);
        code.push(Kind::Set { var, value });
        fallback.push(Kind::Set { var, value: val });
        results.push(Kind::Get { to, var });
        renaming.vals.insert(old, to);
    }
    tests.retain(|&test| ir.graph.as_bool(test) != Some(true));
    // The oldest come first, so that the C++ compiler takes those that no trip changes out of the loop, as one.
    tests.sort_by_key(|&test| (ir.graph.newest(test), test));
    tests.dedup();
    if !tests.is_empty() {
        let condition = ir.graph.helper(Helper::AnyFails, &tests, Ty::LOGICAL);
        code.push(Kind::If { condition, then: placed(fallback, origin), otherwise: Block::new() });
    }
    placed([code, results].concat(), origin)
}

/// Adds the tests under which the value that it gives equals `val`.
fn without_branch(graph: &mut Graph, val: Val, hopeful: &mut Renaming, tests: &mut Vec<Val>) -> Val {
    let parts: Vec<_> = graph.node(val).operands().into_iter().map(|part| hopeful.val(graph, part)).collect();
    let ty = graph.ty(val);
    let value = match (graph.node(val), &parts[..]) {
        (Node::Math(Op::Sqrt, _), &[x]) => {
            tests.push(graph.helper(Helper::IsOrdinaryPositive, &[x], Ty::LOGICAL));
            graph.helper(Helper::Root, &[x], ty)
        }
        (Node::Math(Op::Rdivide, _), &[a, b]) => {
            let reciprocal = graph.helper(Helper::Reciprocal, &[b], ty);
            tests.push(graph.helper(Helper::IsOrdinary, &[b], Ty::LOGICAL));
            tests.push(graph.helper(Helper::IsOrdinaryDividend, &[a, b], Ty::LOGICAL));
            graph.helper(Helper::Divide, &[a, b, reciprocal], ty)
        }
        (Node::Helper(Helper::QuickLog, _), &[x]) => {
            tests.push(graph.helper(Helper::IsOrdinaryPositive, &[x], Ty::LOGICAL));
            graph.helper(Helper::OrdinaryLog, &[x], ty)
        }
        _ => val,
    };
    hopeful.define(graph, val, value);
    value
}
