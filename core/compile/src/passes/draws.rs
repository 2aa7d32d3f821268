//! Reserves before a loop the random numbers of all its trips, when each trip draws the same amount. A trip then
//! knows where its own numbers are in the stream, so the trips may run in any order and still get the same ones.

use super::Context;
use crate::analysis::Effects;
use crate::ir::{Block, Call, Ir, Kind, Loop, Operand, Routine, Stmt, Val, contains, each_block};

const RESERVE: Routine = Routine::Effect("random_reserve");

pub fn reserve_before_loops(context: &mut Context, body: &mut Block) {
    each_block(body, &mut |block| {
        for mut stmt in std::mem::take(block) {
            if let Kind::For(own) = &mut stmt.kind {
                block.extend(reservation(context.ir, own).map(|kind| kind.at(stmt.origin)));
            }
            block.push(stmt);
        }
    });
}

/// Where a reservation starts, and how long it is.
fn draw(kind: &Kind) -> Option<(Val, Val)> {
    let Kind::Call(Call { routine, outs, args }) = kind else { return None };
    let (&[Operand::Scalar(start)], &[Operand::Scalar(count)]) = (&outs[..], &args[..]) else { return None };
    (*routine == RESERVE).then_some((start, count))
}

fn reservation(ir: &mut Ir, own: &mut Loop) -> Option<Kind> {
    let graph = &mut ir.graph;
    let regular = |stmt: &Stmt| draw(&stmt.kind).is_some_and(|(_, count)| graph.older(count, own.counter));
    let may_draw = |kind: &Kind| {
        draw(kind).is_some()
            || matches!(
                kind,
                Kind::Call(Call { routine: Routine::Function { .. } | Routine::Effect("random_seed"), .. })
            )
    };
    let irregular = own.body.iter().any(|stmt| !regular(stmt) && contains(std::slice::from_ref(stmt), &may_draw));
    let draws: Vec<_> = own.body.iter().filter_map(|stmt| draw(&stmt.kind)).collect();
    (!draws.is_empty() && !irregular && !Effects::of(&own.body).escapes).then_some(())?;
    let each = graph.sum(&draws.iter().map(|draw| (draw.1, 1)).collect::<Vec<_>>(), 0);
    let (first, earlier) =
        (graph.pin_with(graph.ty(draws[0].0), graph.facts(draws[0].0)), graph.mul(own.counter, each));
    let mut next = graph.add(first, earlier);
    for stmt in &mut own.body {
        if let Some((to, count)) = draw(&stmt.kind) {
            stmt.kind = Kind::Let { to, value: next };
            next = graph.add(next, count);
        }
    }
    let total = graph.mul(each, graph.count(own.counter));
    Some(Kind::Call(Call { routine: RESERVE, outs: vec![Operand::Scalar(first)], args: vec![Operand::Scalar(total)] }))
}
