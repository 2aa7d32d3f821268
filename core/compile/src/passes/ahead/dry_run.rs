//! A copy of a loop that changes nothing that outlives it, to learn beforehand what its trips will do.

use std::collections::HashSet;

use crate::analysis::{Effects, Locs};
use crate::ir::{Block, Ir, Kind, Label, Loop, Operand, Renaming, Stmt, Val, contains, each_block};
use crate::passes::Context;
use crate::passes::dead::remove_dead;

/// The loop's body with its own values, under `counter`, and without its writes to `shared`; and the reads that
/// those writes would have changed.
pub fn without_writes(ir: &mut Ir, own: &Loop, counter: Val, shared: &Locs) -> (Block, HashSet<Val>) {
    let (mut body, mut stale) = (Renaming::of([(own.counter, counter)]).block(ir, &own.body), HashSet::new());
    note_stale_reads(&body, shared, &mut Locs::new(), &mut stale);
    each_block(&mut body, &mut |block| {
        block.retain(|stmt| stmt.kind.blocks().next().is_some() || Effects::of_stmt(stmt).writes.is_disjoint(shared))
    });
    (body, stale)
}

/// Finds the reads that may follow a write in the same trip.
fn note_stale_reads(block: &[Stmt], shared: &Locs, written: &mut Locs, stale: &mut HashSet<Val>) {
    for stmt in block {
        let effects = Effects::of_stmt(stmt);
        match &stmt.kind {
            Kind::For(Loop { parallel: true, .. }) => {}
            kind if kind.is_loop() => written.extend(effects.writes.intersection(shared)),
            Kind::Load { to, .. } | Kind::Get { to, .. } if !effects.reads.is_disjoint(written) => {
                _ = stale.insert(*to)
            }
            _ => {}
        }
        stmt.kind.blocks().for_each(|inner| note_stale_reads(inner, shared, written, stale));
        written.extend(effects.writes.intersection(shared));
    }
}

/// A failed check runs `instead`, and ends the trip of the nearest parallel loop.
pub fn surviving_checks(ir: &mut Ir, body: Block, instead: &[Kind]) -> Block {
    let Some(origin) = body.first().map(|first| first.origin) else { return body };
    let (end, mut body) = (ir.label(), body);
    leave_on_failure(ir, &mut body, instead, end);
    vec![Kind::Scope(end, body).at(origin)]
}

fn leave_on_failure(ir: &mut Ir, block: &mut Block, instead: &[Kind], end: Label) {
    for stmt in block {
        match &mut stmt.kind {
            Kind::Check(check) => {
                let then = instead.iter().cloned().chain([Kind::Leave(end)]).map(|kind| kind.at(stmt.origin)).collect();
                stmt.kind = Kind::If { condition: ir.graph.not(check.condition), then, otherwise: Block::new() };
            }
            Kind::For(inner @ Loop { parallel: true, .. }) => {
                inner.body = surviving_checks(ir, std::mem::take(&mut inner.body), instead)
            }
            kind => kind.blocks_mut().for_each(|inner| leave_on_failure(ir, inner, instead, end)),
        }
    }
}

/// Drops what `results` do not need. Fails if they need one of the `stale` reads.
pub fn pruned(context: &mut Context, mut block: Block, results: Vec<Operand>, stale: &HashSet<Val>) -> Option<Block> {
    block.push(Kind::Return(results).at(block[0].origin));
    remove_dead(context, &mut block);
    block.pop();
    (!contains(&block, &|kind| kind.defines().iter().any(|val| stale.contains(val)))).then_some(block)
}
