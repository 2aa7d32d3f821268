//! Trips in step each have their own branch around guarded work, which keeps its long chains from overlapping. So where
//! a whole warp passes all the guards, as it mostly does for `if i ~= j`, the costly values are computed together.

use std::collections::HashSet;

use crate::analysis::operation;
use crate::ir::{Block, Graph, Helper, Ir, Kind, Renaming, Stmt, Ty, Val, each_block, first_defined, placed};

const COSTLY: f64 = 5.0;

pub fn share_guards(ir: &mut Ir, body: &mut Block) {
    each_block(body, &mut |block| {
        let old = std::mem::take(block);
        for run in old.chunk_by(|a, b| a.origin == b.origin && guard(a).is_some() && guard(b).is_some()) {
            block.extend(shared(ir, run).unwrap_or_else(|| run.to_vec()));
        }
    });
}

fn guard(stmt: &Stmt) -> Option<(Val, &Block)> {
    match &stmt.kind {
        Kind::If { condition, then, otherwise } if otherwise.is_empty() => Some((*condition, then)),
        _ => None,
    }
}

fn shared(ir: &mut Ir, run: &[Stmt]) -> Option<Block> {
    (run.len() > 1).then_some(())?;
    let (origin, mark) = (run[0].origin, first_defined(run).unwrap_or(ir.graph.now()));
    let guards: Vec<_> = run.iter().map(guard).collect::<Option<_>>()?;
    // What the conditions need is computed anyway.
    let mut known = HashSet::new();
    guards.iter().for_each(|guard| ir.graph.reach(guard.0, &mut known, &mut |_| {}));
    let costly: Vec<_> = guards.iter().map(|guard| costly_values(&ir.graph, guard.1, mark, &mut known)).collect();
    costly.iter().all(|values| !values.is_empty()).then_some(())?;
    let (mut start, mut together, mut apart, mut rest) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (&(condition, then), values) in guards.iter().zip(costly) {
        let (mut sets, mut gets, mut renaming) = (Vec::new(), Vec::new(), Renaming::default());
        for value in values {
            let (var, to) = ir.var_for(value, "guarded");
            start.push(Kind::Set { var, value: ir.graph.zero(ir[var].ty) });
            sets.push(Kind::Set { var, value });
            gets.push(Kind::Get { to, var });
            renaming.vals.insert(value, to);
        }
        together.extend(sets.clone());
        apart.push(Kind::If { condition, then: placed(sets, origin), otherwise: Block::new() });
        let then = [placed(gets, origin), renaming.block(ir, then)].concat();
        rest.push(Kind::If { condition, then, otherwise: Block::new() });
    }
    let all = ir.graph.all(&guards.iter().map(|guard| guard.0).collect::<Vec<_>>());
    let condition = ir.graph.helper(Helper::InAllLanes, &[all], Ty::LOGICAL);
    start.push(Kind::If { condition, then: placed(together, origin), otherwise: placed(apart, origin) });
    Some(placed([start, rest].concat(), origin))
}

/// The costly values that the block's own statements use, as far as they follow from what is older than `mark`.
fn costly_values(graph: &Graph, block: &[Stmt], mark: Val, seen: &mut HashSet<Val>) -> Vec<Val> {
    let mut found = Vec::new();
    for root in block.iter().flat_map(|stmt| stmt.kind.uses(graph)) {
        graph.reach(root, seen, &mut |val| {
            let is_data = graph.newest(val).is_some() && graph.older(val, mark);
            found.extend((is_data && operation(graph, val) >= COSTLY).then_some(val))
        });
    }
    found
}
