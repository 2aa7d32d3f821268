//! Runs a thread's trips in step: statement by statement, inside the loops and branches that they agree on.

use mat2cuda_array::scalar::Op;
use mat2cuda_syntax::Span;

use super::axes::Tiling;
use crate::analysis::Effects;
use crate::ir::{Block, Ir, Kind, Loc, LocInfo, Loop, Renaming, Stmt, Val, each_block, placed};
use crate::passes::hoist::is_harmless;
use crate::passes::speculate::load_if;

/// `sums` are the variables that the loop folds into. Each trip has its own, and they are combined at the end.
pub fn in_step(ir: &mut Ir, tiling: &Tiling, body: &[Stmt], sums: &[(Loc, Op)], origin: Span) -> Block {
    let scalars: Vec<_> = Effects::of(body).writes.into_iter().filter(|&loc| !ir[loc].array).collect();
    let (mut start, mut trips, mut end) = (Vec::new(), Vec::new(), Vec::new());
    for copy in 0..tiling.copies() {
        let mut renaming = tiling.trip_number(&mut ir.graph, copy);
        let number = ir.graph.int(copy as i64);
        let owns = tiling.owns(&mut ir.graph, number);
        for &var in &scalars {
            let own = ir.declare(LocInfo { lasting: false, ..ir[var].clone() });
            renaming.locs.insert(var, own);
            let Some(&(_, op)) = sums.iter().find(|sum| sum.0 == var) else { continue };
            let [old, part] = [(); 2].map(|()| ir.graph.pin(ir[var].ty));
            start.push(Kind::Set { var: own, value: ir.graph.identity_of(op, ir[var].ty) });
            let total = ir.graph.math(op, &[old, part]);
            let value = ir.graph.select(owns, total, old);
            end.extend([Kind::Get { to: old, var }, Kind::Get { to: part, var: own }, Kind::Set { var, value }]);
        }
        let mut trip = renaming.block(ir, body);
        each_block(&mut trip, &mut |block| {
            for stmt in
                block.iter_mut().filter(|stmt| matches!(stmt.kind, Kind::Store { .. } | Kind::Accumulate { .. }))
            {
                stmt.kind = Kind::If { condition: owns, then: vec![stmt.clone()], otherwise: Block::new() };
            }
        });
        trips.push(trip);
    }
    [placed(start, origin), zipped(ir, trips, None), placed(end, origin)].concat()
}

/// `inner` is the counter of the innermost loop around the blocks.
fn zipped(ir: &mut Ir, trips: Vec<Block>, inner: Option<Val>) -> Block {
    let mut rows: Vec<_> = trips.into_iter().map(Vec::into_iter).collect();
    let mut block = Block::new();
    while let Some(mut alike) = rows.iter_mut().map(Iterator::next).collect::<Option<Block>>() {
        let tests: Vec<_> = alike.iter().map(|stmt| stmt.kind.uses(&ir.graph)).collect();
        let agree = tests.iter().all(|test| *test == tests[0]) && !Effects::of_stmt(&alike[0]).escapes;
        match &alike[0].kind {
            Kind::Comment(_) => alike.truncate(1),
            Kind::For(Loop { counter, .. }) if agree => {
                let counter = *counter;
                let bodies = alike.iter().flat_map(|stmt| stmt.kind.blocks().zip(stmt.kind.defines()));
                let bodies = bodies.map(|(body, own)| Renaming::of([(own, counter)]).block(ir, body)).collect();
                let body = zipped(ir, bodies, Some(counter));
                alike.truncate(1);
                alike[0].kind.blocks_mut().zip([body]).for_each(|(old, new)| *old = new);
            }
            Kind::If { .. } if agree => {
                let mut arm = |k: usize| {
                    let arms = alike.iter().filter_map(|stmt| stmt.kind.blocks().nth(k).cloned()).collect();
                    zipped(ir, arms, inner)
                };
                let arms = [arm(0), arm(1)];
                alike.truncate(1);
                alike[0].kind.blocks_mut().zip(arms).for_each(|(old, new)| *old = new);
            }
            Kind::If { .. } if alike.len() > 1 => block.extend(early_loads(ir, &mut alike, inner)),
            _ => {}
        }
        block.extend(alike);
    }
    block
}

/// Moves the loads at the start of each trip's branch before all the branches, so that they are in flight together.
fn early_loads(ir: &mut Ir, branches: &mut [Stmt], inner: Option<Val>) -> Block {
    let mut arms = Vec::new();
    for stmt in branches {
        let Kind::If { condition, then, .. } = &mut stmt.kind else { continue };
        let leading = then.iter().take_while(|stmt| matches!(stmt.kind, Kind::Load { .. } | Kind::Comment(_))).count();
        let loads: Block = then.extract_if(..leading, |stmt| stmt.kind.access().is_some()).collect();
        arms.push((*condition, loads));
    }
    let (mut early, mut loaded) = (Block::new(), Vec::new());
    for k in 0..arms[0].1.len() {
        let places: Vec<_> = arms.iter().map(|arm| arm.1[k].kind.uses(&ir.graph)).collect();
        let uses = |on: Val| places[0].iter().any(|&val| ir.graph.depends(val, on));
        let reused = places.iter().all(|place| *place == places[0]) || inner.is_some_and(|counter| !uses(counter));
        let is_sure = arms[0].1[k].kind.access().is_some_and(|access| !ir.unsure.contains(&access.0));
        let free = reused && is_sure && !loaded.iter().any(|&value| uses(value));
        for (condition, loads) in &arms {
            loaded.extend(loads[k].kind.defines());
            match free && is_harmless(&mut ir.graph, &loads[k..=k]) {
                true => early.push(loads[k].clone()),
                false => early.extend(load_if(ir, *condition, loads[k].clone())),
            }
        }
    }
    early
}
