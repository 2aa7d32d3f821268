//! A loop inside a kernel that remembers where it found something, as in `if v > best, where = k; end`, notes the
//! trip in an integer, and works out the rest once, at its end.

use super::Context;
use crate::analysis::{Effects, keeping_reductions};
use crate::ir::{
    Block, Ir, Kind, Loc, Loop, Renaming, Ty, Val, each_block, each_outer_parallel, placed, walk, walk_mut,
};

pub fn note_trips(context: &mut Context, body: &mut Block) {
    each_outer_parallel(body, &mut |own, _| {
        keeping_reductions(context.ir, own, |ir, own| each_block(&mut own.body, &mut |block| in_block(ir, block)))
    });
}

fn in_block(ir: &mut Ir, block: &mut Block) {
    for mut stmt in std::mem::take(block) {
        let (origin, mut after) = (stmt.origin, Block::new());
        if let Kind::For(own) = &mut stmt.kind {
            for (var, value) in places(ir, own) {
                let (trip, to) = (ir.var(Ty::Index), ir.graph.pin(Ty::Index));
                ir.name_loc(trip, "found");
                block.push(Kind::Set { var: trip, value: ir.graph.int(-1) }.at(origin));
                walk_mut(&mut own.body, &mut |inner| {
                    if matches!(inner.kind, Kind::Set { var: set, .. } if set == var) {
                        inner.kind = Kind::Set { var: trip, value: own.counter };
                    }
                });
                let value = Renaming::of([(own.counter, to)]).val(&mut ir.graph, value);
                let (condition, then) = (ir.graph.non_negative(to), vec![Kind::Set { var, value }.at(origin)]);
                let chosen = Kind::If { condition, then, otherwise: Block::new() };
                after.extend(placed(vec![Kind::Get { to, var: trip }, chosen], origin));
            }
        }
        block.extend([stmt].into_iter().chain(after));
    }
}

/// The doubles that the loop never reads, and sets in one place to a value that follows from its counter.
fn places(ir: &Ir, own: &Loop) -> Vec<(Loc, Val)> {
    let (effects, mut sets) = (Effects::of(&own.body), Vec::new());
    walk(&own.body, &mut |stmt| {
        sets.extend(if let Kind::Set { var, value } = stmt.kind { Some((var, value)) } else { None })
    });
    let is_place = |&(var, value): &(Loc, Val)| {
        let is_alone = sets.iter().filter(|other| other.0 == var).count() == 1 && !effects.reads.contains(&var);
        let follows = ir.graph.newest(value) == Some(own.counter);
        ir[var].ty == Ty::DOUBLE && !ir[var].lasting && follows && is_alone
    };
    sets.iter().copied().filter(|_| !effects.escapes).filter(is_place).collect()
}
