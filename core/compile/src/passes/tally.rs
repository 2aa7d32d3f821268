//! A loop inside a kernel that counts in a double, as in `n = n + (x > 0)`, counts in an integer and adds that at its end.

use mat2cuda_array::scalar::Op;

use super::Context;
use crate::analysis::{Effects, is_folded};
use crate::ir::{Block, Facts, Ir, Kind, Loc, Loop, Node, Stmt, Ty, each_block, each_outer_parallel};

pub fn count_in_integers(context: &mut Context, body: &mut Block) {
    each_outer_parallel(body, &mut |own, _| each_block(&mut own.body, &mut |block| in_block(context.ir, block)));
}

fn in_block(ir: &mut Ir, block: &mut Block) {
    for mut stmt in std::mem::take(block) {
        let mut after = Vec::new();
        if let Kind::For(own @ Loop { parallel: false, .. }) = &mut stmt.kind
            && !Effects::of(&own.body).escapes
        {
            for (var, count) in counted(ir, own) {
                let [old, found] = [Ty::DOUBLE, Ty::Index].map(|ty| ir.graph.pin(ty));
                let more = ir.graph.cast(found, Ty::DOUBLE);
                let total = Kind::Set { var, value: ir.graph.math(Op::Plus, &[old, more]) };
                block.push(Kind::Set { var: count, value: ir.graph.int(0) }.at(stmt.origin));
                after.extend(
                    [Kind::Get { to: old, var }, Kind::Get { to: found, var: count }, total]
                        .map(|kind| kind.at(stmt.origin)),
                );
            }
        }
        block.extend([stmt].into_iter().chain(after));
    }
}

/// Makes the loop count in new variables, and gives each with the one that it stands for.
fn counted(ir: &mut Ir, own: &mut Loop) -> Vec<(Loc, Loc)> {
    let mut found = Vec::new();
    for at in (0..own.body.len()).rev() {
        let Stmt { kind: Kind::Set { var, value }, origin } = own.body[at] else { continue };
        let Node::Math(Op::Plus, parts) = ir.graph.node(value).clone() else { continue };
        let Node::Cast(test) = *ir.graph.node(parts[1]) else { continue };
        let adds_to_old = own.body.iter().any(|stmt| matches!(stmt.kind, Kind::Get { to, .. } if to == parts[0]));
        let is_last =
            !Effects::of(&own.body[at + 1..]).touches(var) && !Effects::of(&own.body[..at]).writes.contains(&var);
        if !adds_to_old
            || !is_last
            || ir[var].ty != Ty::DOUBLE
            || ir.graph.ty(test) != Ty::LOGICAL
            || !is_folded(&mut ir.graph, own, var)
        {
            continue;
        }
        let count = ir.var(Ty::Index);
        ir.name_loc(count, "tally");
        let most = Facts::extent().hi - 1.0;
        let (to, one) = (ir.graph.pin_with(Ty::Index, Facts::between(0.0, most)), ir.graph.cast(test, Ty::Index));
        let step = [Kind::Get { to, var: count }, Kind::Set { var: count, value: ir.graph.add(to, one) }];
        own.body.splice(at..=at, step.map(|kind| kind.at(origin)));
        found.push((var, count));
    }
    found
}
