//! Keeps the result of a reduction on the GPU when only later kernels use it, so that the host need not wait.

use std::collections::{HashMap, HashSet};

use crate::analysis::{Effects, Locs, exposed};
use crate::ir::{Block, Graph, Ir, Kind, Loc, LocInfo, Stmt, Val, each_block, placed, walk_mut};

struct Keeper<'a> {
    ir: &'a mut Ir,
    reads: HashMap<Loc, usize>,
    needed_by_host: HashSet<Val>,
    /// The values that are now in an array, and the statement that loads each.
    loads: HashMap<Val, Stmt>,
    /// The variables that the host no longer has.
    gone: Locs,
}

pub(super) fn keep_on_device(ir: &mut Ir, body: &mut Block) {
    let (mut reads, mut needed_by_host, loads, gone) = Default::default();
    count_reads(&ir.graph, body, &mut reads);
    body.iter().for_each(|stmt| host_needs(&ir.graph, stmt, &mut needed_by_host));
    let mut keeper = Keeper { ir, reads, needed_by_host, loads, gone };
    each_block(body, &mut |block| keeper.block(block));
    walk_mut(body, &mut |stmt| {
        let Kind::Kernel(user) = &mut stmt.kind else { return };
        let used = Effects::nodes(&keeper.ir.graph, &user.body);
        let mut loads: Block = used.iter().filter_map(|val| keeper.loads.get(val)).cloned().collect();
        loads.sort_by_key(|load| load.kind.access().map(|(array, _)| std::cmp::Reverse(array)));
        user.body.splice(0..0, loads);
    });
}

impl Keeper<'_> {
    fn block(&mut self, block: &mut Block) {
        let mut rest = std::mem::take(block).into_iter();
        while let Some(mut stmt) = rest.next() {
            block.extend(self.keep(&mut stmt, rest.as_slice()).unwrap_or_default());
            block.push(stmt);
        }
        let gone = std::mem::take(&mut self.gone);
        block.retain(|stmt| match stmt.kind {
            Kind::Get { to, .. } => !self.loads.contains_key(&to),
            Kind::Set { var, .. } => !gone.contains(&var),
            _ => true,
        });
    }

    /// Has a kernel store its results, and gives the statements that make room for them.
    fn keep(&mut self, stmt: &mut Stmt, later: &[Stmt]) -> Option<Block> {
        let (Stmt { kind: Kind::Kernel(kernel), origin }, ir) = (stmt, &mut *self.ir) else { return None };
        let is_brief = |stmt: &&Stmt| {
            matches!(stmt.kind, Kind::Get { .. } | Kind::Comment(_) | Kind::Release(_) | Kind::Alloc { .. })
        };
        let gets = later.iter().take_while(is_brief).filter_map(|stmt| match stmt.kind {
            Kind::Get { to, var } if kernel.results.contains(&var) => Some((to, var)),
            _ => None,
        });
        let (gets, inputs): (Vec<(Val, Loc)>, _) = (gets.collect(), exposed(&ir.graph, &kernel.body));
        let is_only_read = |var: &Loc| {
            let here = gets.iter().filter(|get| get.1 == *var).count() + usize::from(inputs.contains(var));
            !ir[*var].lasting && self.reads.get(var).copied().unwrap_or(0) == here
        };
        let unneeded = gets.iter().all(|get| !self.needed_by_host.contains(&get.0));
        (!kernel.persistent && !gets.is_empty() && unneeded && kernel.results.iter().all(is_only_read)).then_some(())?;

        self.gone.extend(kernel.results.drain(..).filter(|var| !inputs.contains(var)));
        let (one, mut before) = (ir.graph.int(1), Block::new());
        let place = vec![(ir.graph.int(0), one)];
        for (to, var) in gets {
            let (array, value) = (ir.declare(LocInfo { array: true, ..ir[var].clone() }), ir.graph.pin(ir[var].ty));
            before.push(Kind::Alloc { array, len: one }.at(*origin));
            let store = vec![Kind::Get { to: value, var }, Kind::Store { array, place: place.clone(), value }];
            kernel.body.extend(placed(store, *origin));
            self.loads.insert(to, Kind::Load { to, array, place: place.clone() }.at(*origin));
        }
        Some(before)
    }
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

/// Adds the values that the host needs for a statement. It needs none that a kernel only computes with.
fn host_needs(graph: &Graph, stmt: &Stmt, needed: &mut HashSet<Val>) {
    stmt.kind.uses(graph).into_iter().for_each(|val| graph.reach(val, needed, &mut |_| {}));
    if !matches!(stmt.kind, Kind::Kernel(_)) {
        stmt.kind.blocks().flatten().for_each(|inner| host_needs(graph, inner, needed));
    }
}
