//! Where trips store at subscripts that may repeat, the last store wins. So each element first learns which trip that
//! is, and only that one stores there.

use std::collections::BTreeMap;

use mat2cuda_array::scalar::Op;
use mat2cuda_array::{Class, Number};

use super::dry_run::{pruned, surviving_checks, without_writes};
use super::{Setting, total_work};
use crate::RemarkKind;
use crate::analysis::{Effects, Locs, outliving, scattered};
use crate::ir::{Advice, Block, Ir, Kind, Loc, Loop, Operand, Stmt, Ty, Val, each_block, placed, statements, walk_mut};
use crate::passes::Context;

const TRIP: Ty = Ty::Num(Class::Int32, false);

/// Changes the loop, and gives the code that must come before it.
pub(super) fn claimed(context: &mut Context, own: &mut Loop, setting: &Setting) -> Option<Block> {
    let (ir, origin) = (&mut *context.ir, setting.origin);
    let shared = outliving(ir, &own.body, &setting.live);
    let stored = &shared - &Effects::of(&own.body).reads;
    let lengths: BTreeMap<_, _> =
        stored.into_iter().filter_map(|array| Some((array, scatter_length(ir, own, array)?))).collect();
    // Clearing the claims must not outweigh the loop.
    let cleared: f64 = lengths.values().map(|&len| ir.graph.typical(len)).sum();
    let is_cheap = context.options.all_kernels || cleared <= 16.0 * total_work(&ir.graph, own);
    let arrays: Locs = lengths.keys().copied().collect();
    (is_cheap && !arrays.is_empty() && setting.is_parallel_but_for(ir, own.clone(), &arrays)).then_some(())?;

    let (mut before, mut claims) = (Vec::new(), BTreeMap::new());
    for (&target, &len) in &lengths {
        let (array, at, value) = (ir.array(TRIP), ir.graph.counter(len), ir.graph.constant(TRIP, Number::Int(-1)));
        ir.name_loc(array, &format!("{}_last_trip", ir[target].name.as_deref().unwrap_or("element")));
        let clear = Loop::independent(at, vec![Kind::Store { array, place: vec![(at, len)], value }.at(origin)]);
        before.extend([Kind::Alloc { array, len }, Kind::For(clear)]);
        claims.insert(target, array);
    }
    let claim_of = |stmt: &Stmt| stmt.kind.access().and_then(|own| Some((*claims.get(&own.0)?, own.1.clone())));
    let (trip, mut claiming) = (ir.graph.cast(own.counter, TRIP), own.clone());
    walk_mut(&mut claiming.body, &mut |stmt| {
        if let Some((array, place)) = claim_of(stmt) {
            stmt.kind = Kind::Accumulate { array, place, op: Op::Max, value: trip };
        }
    });
    let counter = ir.graph.counter(ir.graph.count(own.counter));
    let (body, stale) = without_writes(ir, &claiming, counter, &shared);
    before.push(Kind::For(Loop::independent(counter, surviving_checks(ir, body, &[]))));
    let before =
        pruned(context, placed(before, origin), claims.values().copied().map(Operand::Array).collect(), &stale)?;

    let ir = &mut *context.ir;
    each_block(&mut own.body, &mut |block| {
        for stmt in std::mem::take(block) {
            let Some((array, place)) = claim_of(&stmt) else {
                block.push(stmt);
                continue;
            };
            let (to, origin) = (ir.graph.pin(TRIP), stmt.origin);
            let (condition, then) = (ir.graph.math(Op::Eq, &[to, trip]), vec![stmt]);
            block.extend(placed(
                vec![Kind::Load { to, array, place }, Kind::If { condition, then, otherwise: Block::new() }],
                origin,
            ));
        }
    });
    own.source.advice = Advice::Independent;
    let names: Vec<_> = arrays.into_iter().map(|array| ir.describe(array)).collect();
    let text = format!("each element of {} first learns which trip is the last to store there", names.join(" and "));
    context.remark(origin, RemarkKind::Folded, text);
    Some(before)
}

/// The length of an array that the loop only stores to, and in no regular way.
fn scatter_length(ir: &mut Ir, own: &Loop, array: Loc) -> Option<Val> {
    let (mut lengths, mut is_scattered) = (Vec::new(), false);
    for stmt in statements(&own.body) {
        match &stmt.kind {
            kind if !kind.mentions(array) => {}
            Kind::Store { place, .. } => {
                lengths.push(ir.graph.length(place));
                is_scattered |= scattered(&ir.graph, own.counter, place);
            }
            _ => return None,
        }
    }
    let len = *lengths.first()?;
    (is_scattered && ir.graph.older(len, own.counter) && lengths.iter().all(|&own| own == len)).then_some(len)
}
