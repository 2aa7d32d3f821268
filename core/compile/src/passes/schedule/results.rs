//! Keeps the result of a reduction on the GPU when only later kernels use it, so that the host need not wait.

use std::collections::{HashMap, HashSet};

use crate::analysis::{Effects, exposed};
use crate::ir::{Block, Graph, Ir, Kind, Loc, LocInfo, Stmt, Val, each_block};

pub(super) fn keep_on_device(ir: &mut Ir, body: &mut Block) {
    let mut reads = HashMap::new();
    count_reads(&ir.graph, body, &mut reads);
    each_block(body, &mut |block| {
        let mut at = 0;
        while at < block.len() {
            at += 1 + kept(ir, block, at, &reads).unwrap_or(0);
        }
    });
}

/// How often the host reads each variable, or passes it to a kernel.
fn count_reads(graph: &Graph, block: &[Stmt], reads: &mut HashMap<Loc, usize>) {
    for stmt in block {
        match &stmt.kind {
            Kind::Get { var, .. } => *reads.entry(*var).or_default() += 1,
            Kind::Kernel(kernel) => {
                exposed(graph, &kernel.body).into_iter().for_each(|loc| *reads.entry(loc).or_default() += 1)
            }
            kind => kind.blocks().for_each(|inner| count_reads(graph, inner, reads)),
        }
    }
}

/// Gives the number of statements that it put before the kernel.
fn kept(ir: &mut Ir, block: &mut Block, at: usize, reads: &HashMap<Loc, usize>) -> Option<usize> {
    let Kind::Kernel(kernel) = &block[at].kind else { return None };
    let is_brief =
        |stmt: &&Stmt| matches!(stmt.kind, Kind::Get { .. } | Kind::Comment(_) | Kind::Release(_) | Kind::Alloc { .. });
    let gets = block[at + 1..].iter().take_while(is_brief).filter_map(|stmt| match stmt.kind {
        Kind::Get { to, var } if kernel.results.contains(&var) => Some((to, var)),
        _ => None,
    });
    let (gets, inputs): (Vec<(Val, Loc)>, _) = (gets.collect(), exposed(&ir.graph, &kernel.body));
    let is_only_read = |var: &Loc| {
        let here = gets.iter().filter(|get| get.1 == *var).count() + usize::from(inputs.contains(var));
        !ir[*var].lasting && reads.get(var).copied().unwrap_or(0) == here
    };
    let mut needed = HashSet::new();
    block[at + 1..].iter().for_each(|stmt| host_needs(&ir.graph, stmt, &mut needed));
    let unneeded = gets.iter().all(|get| !needed.contains(&get.0));
    (!kernel.persistent && !gets.is_empty() && unneeded && kernel.results.iter().all(is_only_read)).then_some(())?;

    let (origin, results, one) = (block[at].origin, kernel.results.clone(), ir.graph.int(1));
    let place = vec![(ir.graph.int(0), one)];
    let (mut before, mut stores) = (Block::new(), Block::new());
    let mut later = block.split_off(at + 1);
    later.retain(|stmt| !matches!(stmt.kind, Kind::Get { to, .. } if gets.iter().any(|get| get.0 == to)));
    for (to, var) in gets {
        let (array, value) = (ir.declare(LocInfo { array: true, ..ir[var].clone() }), ir.graph.pin(ir[var].ty));
        before.push(Kind::Alloc { array, len: one }.at(origin));
        stores.extend(
            [Kind::Get { to: value, var }, Kind::Store { array, place: place.clone(), value }]
                .map(|kind| kind.at(origin)),
        );
        each_block(&mut later, &mut |inner| {
            for stmt in inner {
                if let Kind::Kernel(user) = &mut stmt.kind
                    && Effects::nodes(&ir.graph, &user.body).contains(&to)
                {
                    user.body.insert(0, Kind::Load { to, array, place: place.clone() }.at(origin));
                }
            }
        });
    }
    let mut launch = block.pop()?;
    if let Kind::Kernel(kernel) = &mut launch.kind {
        kernel.results.clear();
        kernel.body.extend(stores);
    }
    block
        .retain(|stmt| !matches!(stmt.kind, Kind::Set { var, .. } if results.contains(&var) && !inputs.contains(&var)));
    block.extend(before);
    let position = block.len();
    block.push(launch);
    block.extend(later);
    Some(position.saturating_sub(at))
}

/// Adds the values that the host needs for a statement. It needs none that a kernel only computes with.
fn host_needs(graph: &Graph, stmt: &Stmt, needed: &mut HashSet<Val>) {
    stmt.kind.uses(graph).into_iter().for_each(|val| graph.reach(val, needed, &mut |_| {}));
    if !matches!(stmt.kind, Kind::Kernel(_)) {
        stmt.kind.blocks().flatten().for_each(|inner| host_needs(graph, inner, needed));
    }
}
