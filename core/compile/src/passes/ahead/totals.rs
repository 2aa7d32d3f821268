//! A running total or extreme, or a count of the items kept so far, ties each trip to the one before. When what a trip adds does not
//! depend on it, one loop works out those amounts and a scan adds them up. Each trip then knows where it starts.

use mat2cuda_array::scalar::Op;

use super::Setting;
use super::dry_run::{pruned, surviving_checks, without_writes};
use crate::RemarkKind;
use crate::analysis::{Effects, Locs, Reduction, outliving, reads_of, reductions};
use crate::ir::{
    Advice, Block, Call, Graph, Ir, Kind, Loc, Loop, Node, Operand, Renaming, Routine, Stmt, Ty, Val, each_block,
    statements,
};
use crate::passes::Context;
use crate::passes::writer::Writer;

/// Changes the loop, and gives the code that must come before it.
pub(super) fn scanned(context: &mut Context, own: &mut Loop, var: Loc, setting: &Setting) -> Option<Block> {
    let (count, ir, origin) = (context.ir.graph.count(own.counter), &mut *context.ir, setting.origin);
    let (ty, olds) = (ir[var].ty, reads_of(&statements(&own.body), var));
    (ty.is_float() && !ty.is_complex()).then_some(())?;
    let (len, start) = (ir.graph.offset(count, 1), ir.graph.pin_with(ty, ir.graph.facts(*olds.first()?)));
    let sums = ir.array(ty);
    let head =
        [Kind::Load { to: start, array: sums, place: vec![(own.counter, len)] }, Kind::Set { var, value: start }];
    let mut body = [head.map(|kind| kind.at(origin)).to_vec(), own.body.clone()].concat();
    // Stores at a count that rises with each of them cannot collide, so the rest decides.
    let packed = packed_arrays(ir, own, var);
    setting.is_parallel_but_for(ir, Loop { body: body.clone(), ..own.clone() }, &packed).then_some(())?;

    let mut writer = Writer { ir, origin, block: Block::new() };
    let terms = writer.like(var, "_steps", len);
    let (first, block) = (writer.get(var), writer.block);
    let (op, amounts) = amounts(context, own, var, first, terms, &setting.live)?;
    let mut before = [block, vec![amounts]].concat();
    let ir = &mut *context.ir;
    if op == Op::Plus && !olds.iter().all(|&old| ir.graph.facts(old).whole) {
        (!magnifies_rounding(&ir.graph, &own.body, var, &olds)).then_some(())?;
        // Adding the trip's amount to its start may round otherwise than the scan did.
        let (end, next) = (ir.graph.pin(ty), ir.graph.offset(own.counter, 1));
        let mut trip = body.split_off(body.len() - own.body.len());
        end_at(ir, &mut trip, var, &olds, end)?;
        body.push(Kind::Load { to: end, array: sums, place: vec![(next, len)] }.at(origin));
        body.extend(trip);
    }
    ir.name_loc(sums, &format!("{}_so_far", ir[var].name.as_deref().unwrap_or("total")));
    let one = ir.graph.int(1);
    let args = vec![Operand::Array(terms), Operand::Scalar(one), Operand::Scalar(len), Operand::Scalar(one)];
    let scan = Call { routine: Routine::Device(format!("scan_{}", op.name())), outs: vec![Operand::Array(sums)], args };
    before.extend([Kind::Call(scan), Kind::Set { var, value: first }].map(|kind| kind.at(origin)));
    (own.body, own.source.advice) = (body, Advice::Independent);
    let text = format!("what each trip adds to {} is worked out and combined beforehand", ir.describe(var));
    context.remark(origin, RemarkKind::Folded, text);
    Some(before)
}

/// A loop that leaves in `terms` the `first` value of `var`, and then what each trip adds to it.
fn amounts(context: &mut Context, own: &Loop, var: Loc, first: Val, terms: Loc, live: &Locs) -> Option<(Op, Stmt)> {
    let (ir, origin) = (&mut *context.ir, own.body[0].origin);
    let (mut shared, count) = (outliving(ir, &own.body, live), ir.graph.count(own.counter));
    shared.remove(&var);
    let (counter, len) = (ir.graph.counter(count), ir.graph.offset(count, 1));
    let (mut body, mut stale) = without_writes(ir, own, counter, &shared);
    stale.extend(without_checks_of(&ir.graph, &mut body, var));
    let (body, total) = (surviving_checks(ir, body, &[]), ir.graph.pin(ir[var].ty));
    let sum = [Kind::For(Loop::independent(counter, body)), Kind::Get { to: total, var }].map(|kind| kind.at(origin));
    let Kind::For(mut sum) = pruned(context, sum.to_vec(), vec![Operand::Scalar(total)], &stale)?.remove(0).kind else {
        return None;
    };
    let ir = &mut *context.ir;
    let [Reduction::Combine { op: op @ (Op::Plus | Op::Max | Op::Min), .. }] =
        reductions(ir, &sum, &Locs::new()).ok()?[..]
    else {
        return None;
    };

    let mut writer = Writer { ir, origin, block: Block::new() };
    let graph = &mut writer.ir.graph;
    let (nothing, is_first, next) =
        (graph.identity_of(op, graph.ty(first)), graph.is_zero(counter), graph.offset(counter, 1));
    writer.when(&[is_first], |this| this.push(Kind::Store { array: terms, place: vec![(counter, len)], value: first }));
    writer.push(Kind::Set { var, value: nothing });
    writer.block.append(&mut sum.body);
    let value = writer.get(var);
    writer.push(Kind::Store { array: terms, place: vec![(next, len)], value });
    Some((op, Kind::For(Loop { body: writer.block, ..sum }).at(origin)))
}

/// Whether the trips round or compare the total, which would show that it was added in another order.
fn magnifies_rounding(graph: &Graph, body: &Block, var: Loc, olds: &[Val]) -> bool {
    use Op::*;
    let mut body = body.clone();
    without_checks_of(graph, &mut body, var);
    Effects::nodes(graph, &body).into_iter().any(|val| {
        let jumps = match graph.node(val) {
            Node::Math(Floor | Ceil | Fix | Round | Mod | Rem | Sign | Eq | Ne | Lt | Le | Gt | Ge, _) => true,
            Node::Cast(_) => graph.ty(val) != Ty::Index && !graph.ty(val).is_float(),
            _ => false,
        };
        jumps && olds.iter().any(|&old| graph.depends(val, old))
    })
}

/// Puts `end` in the place of the new total. Fails unless a trip adds to `var` at most once.
fn end_at(ir: &mut Ir, block: &mut Block, var: Loc, olds: &[Val], end: Val) -> Option<()> {
    let mut changes = (0..block.len()).filter(|&at| Effects::of_stmt(&block[at]).writes.contains(&var));
    let Some(at) = changes.next() else { return Some(()) };
    (changes.next().is_none() && !block[at].kind.is_loop()).then_some(())?;
    let Kind::Set { value, .. } = block[at].kind else {
        return block[at].kind.blocks_mut().try_for_each(|inner| end_at(ir, inner, var, olds, end));
    };
    let Node::Math(Op::Plus | Op::Minus, parts) = ir.graph.node(value) else { return None };
    parts.iter().any(|part| olds.contains(part)).then_some(())?;
    // Before a jump the same sum may be one that is never kept.
    let from = block[..at].iter().rposition(|stmt| Effects::of_stmt(stmt).escapes).map_or(0, |jump| jump + 1);
    let rest = Renaming::of([(value, end)]).block(ir, &block.split_off(from));
    block.extend(rest);
    Some(())
}

/// Drops the checks that need the total. Gives what the code after them reads and counts, which they may have made safe.
fn without_checks_of(graph: &Graph, body: &mut Block, var: Loc) -> Vec<Val> {
    let olds = reads_of(&statements(body), var);
    let needs_total = |stmt: &Stmt| matches!(&stmt.kind, Kind::Check(own) if olds.iter().any(|&old| graph.depends(own.condition, old)));
    let later = statements(body).into_iter().skip_while(|stmt| !needs_total(stmt));
    let unsafe_values = later.flat_map(|stmt| stmt.kind.defines()).filter(|val| !olds.contains(val)).collect();
    each_block(body, &mut |block| block.retain(|stmt| !needs_total(stmt)));
    unsafe_values
}

/// The arrays that the loop only stores to, with the count `var` as one subscript, where it also adds one to that.
fn packed_arrays(ir: &mut Ir, own: &Loop, var: Loc) -> Locs {
    let (olds, mut body) = (reads_of(&statements(&own.body), var), own.body.clone());
    let (graph, effects) = (&mut ir.graph, Effects::of(&own.body));
    let (mut latest, mut rises, mut places) = (None, are_whole(graph, &olds), Vec::new());
    for stmt in statements(&own.body) {
        match stmt.kind {
            Kind::Get { to, var: own } if own == var => latest = Some(to),
            Kind::Set { var: own, value } if own == var => {
                rises &= latest.take().is_some_and(|old| raised_count(graph, value, &[old]).is_some())
            }
            _ => {}
        }
    }
    each_block(&mut body, &mut |block| {
        let sets = block.iter().filter(|stmt| matches!(stmt.kind, Kind::Set { var: own, .. } if own == var));
        let raised: Vec<_> = sets.map(|set| raised_count(graph, set.kind.uses(graph)[0], &olds)).collect();
        rises &= raised.is_empty() || raised.len() == 1 && !Effects::of(block).escapes;
        let count = raised.first().copied().flatten().map(|old| graph.cast(old, Ty::Index));
        for (array, place) in block.iter().filter_map(|stmt| stmt.kind.access()) {
            let offset = |(dim, &(at, _)): (usize, &(Val, Val))| {
                let gap = graph.sub(at, count?);
                Some((dim, graph.as_int(gap)?, Vec::from_iter(place.iter().map(|own| own.1))))
            };
            places.push((array, place.iter().enumerate().find_map(offset)));
        }
    });
    let is_packed = |array: &Loc| {
        let mut own = places.iter().filter(|place| place.0 == *array).map(|place| &place.1);
        own.next().is_some_and(|first| first.is_some() && own.all(|other| other == first))
    };
    effects.writes.difference(&effects.reads).copied().filter(|array| rises && is_packed(array)).collect()
}

fn are_whole(graph: &Graph, olds: &[Val]) -> bool {
    olds.iter().all(|&old| graph.ty(old) == Ty::DOUBLE && graph.facts(old).whole)
}

/// The one of `olds` that `value` is one more than.
fn raised_count(graph: &Graph, value: Val, olds: &[Val]) -> Option<Val> {
    let Node::Math(Op::Plus, parts) = graph.node(value) else { return None };
    (olds.contains(&parts[0]) && graph.as_f64(parts[1]) == Some(1.0)).then_some(parts[0])
}
