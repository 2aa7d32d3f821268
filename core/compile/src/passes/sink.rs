//! Sinks a serial loop into the parallel loop that it surrounds, when each element evolves by itself. The elements
//! then stay in registers for all its trips, and an element whose state has stopped changing leaves early.

use mat2cuda_syntax::Span;

use super::Context;
use super::hoist::is_harmless;
use crate::analysis::{Effects, Liveness, offset_in_row, outliving, own_row};
use crate::ir::{
    Advice, Block, Helper, IntOp, Ir, Kind, Loc, LocInfo, Loop, LoopSource, Renaming, Stmt, Ty, Val, contains, walk_mut,
};
use crate::{Remark, RemarkKind};

/// The state is compared once in this many trips.
const STRIDE: i64 = 16;

pub fn sink_loops(context: &mut Context, body: &mut Block) {
    let liveness = Liveness::of(context.ir, body);
    visit(context, body, &liveness);
}

fn visit(context: &mut Context, body: &mut Block, liveness: &Liveness) {
    for mut stmt in std::mem::take(body) {
        if !matches!(&stmt.kind, Kind::For(own) if own.parallel) {
            stmt.kind.blocks_mut().for_each(|inner| visit(context, inner, liveness));
        }
        match sunk(context.ir, &stmt, liveness) {
            Some(block) => {
                let serial = |remark: &&mut Remark| remark.span == stmt.origin && remark.kind == RemarkKind::Serial;
                for remark in context.remarks.iter_mut().filter(serial) {
                    remark.text =
                        "in order within each thread: every element runs all the trips by itself, in registers".into();
                }
                body.extend(block);
            }
            None => body.push(stmt),
        }
    }
}

fn sunk(ir: &mut Ir, stmt: &Stmt, liveness: &Liveness) -> Option<Block> {
    let Kind::For(outer @ Loop { parallel: false, .. }) = &stmt.kind else { return None };
    let mut stmts = outer.body.iter().filter(|stmt| !matches!(stmt.kind, Kind::Comment(_)));
    let Some(Stmt { kind: Kind::For(inner), .. }) = stmts.next_back() else { return None };
    let before: Block = stmts.cloned().collect();
    let (effects, count) = (Effects::of(&inner.body), ir.graph.count(inner.counter));
    let arrays: Vec<_> = effects.writes.iter().copied().filter(|&loc| ir[loc].array).collect();
    let simple = before.iter().all(|stmt| matches!(stmt.kind, Kind::Load { array, .. } if !arrays.contains(&array)));
    let checked = contains(&inner.body, &Kind::is_matlab_check);
    let reduces = outliving(ir, &inner.body, &liveness.after_loop(outer.counter)).iter().any(|&loc| !ir[loc].array);
    let legal = inner.parallel
        && simple
        && !contains(&inner.body, &|kind| matches!(kind, Kind::Accumulate { .. }))
        && !checked
        && !reduces
        && !arrays.is_empty()
        && ir.graph.older(count, outer.counter);
    legal.then_some(())?;
    let mut whole_row = |&array: &Loc| {
        let row = own_row(&mut ir.graph, inner, array)?;
        Some((array, row.covered?, row))
    };
    let rows: Vec<_> = arrays.iter().map(&mut whole_row).collect::<Option<_>>()?;

    let (origin, counter) = (stmt.origin, ir.graph.counter(count));
    let (mut block, mut body, mut stores, mut moves, mut state) =
        (Block::new(), Block::new(), Block::new(), Block::new(), Vec::new());
    for (array, len, row) in rows {
        let result = ir.declare(LocInfo { lasting: false, ..ir[array].clone() });
        block.push(Kind::Alloc { array: result, len }.at(origin));
        moves.push(Kind::Copy { to: array, from: result, len, last: true }.at(origin));
        for offset in row.offsets {
            let var = ir.declare(LocInfo { array: false, lasting: false, ..ir[array].clone() });
            let [first, last] = [(); 2].map(|()| ir.graph.pin(ir[array].ty));
            let position = ir.graph.sum(&[(counter, row.scale), (offset, 1)], 0);
            let (load, store) = (
                Kind::Load { to: first, array, place: vec![(position, len)] },
                Kind::Store { array: result, place: vec![(position, len)], value: last },
            );
            body.extend([load, Kind::Set { var, value: first }].map(|kind| kind.at(origin)));
            stores.extend([Kind::Get { to: last, var }, store].map(|kind| kind.at(origin)));
            state.push(((array, position), var));
        }
    }
    let mut trip = Renaming::of([(inner.counter, counter)]).block(ir, &[before, inner.body.clone()].concat());
    walk_mut(&mut trip, &mut |stmt| {
        let element = stmt.kind.access().map(|(array, place)| (array, ir.graph.position(place)));
        let Some(&(_, var)) = state.iter().find(|own| Some(own.0) == element) else { return };
        stmt.kind = match stmt.kind {
            Kind::Load { to, .. } => Kind::Get { to, var },
            Kind::Store { value, .. } => Kind::Set { var, value },
            _ => return,
        };
    });
    body.extend(hoisted_loads(ir, &mut trip, counter, outer.counter));
    let vars: Vec<_> = state.iter().map(|own| own.1).collect();
    body.extend(trips(ir, outer, trip, &vars, origin));
    body.extend(stores);
    let source = LoopSource { advice: Advice::Independent, ..inner.source.clone() };
    block.push(Kind::For(Loop { parallel: true, ..Loop::new(counter, body, source) }).at(origin));
    block.extend(moves);
    Some(block)
}

/// Takes out the loads of this element that are the same on each trip of `serial`, which may have none.
fn hoisted_loads(ir: &mut Ir, trip: &mut Block, element: Val, serial: Val) -> Block {
    let runs = ir.graph.facts(ir.graph.count(serial)).lo >= 1.0;
    let own = |stmt: &mut Stmt| {
        let Kind::Load { place, .. } = &stmt.kind else { return false };
        offset_in_row(&mut ir.graph, place, element).is_some_and(|(_, offset)| ir.graph.older(offset, serial))
            && (runs || is_harmless(&mut ir.graph, std::slice::from_ref(stmt)))
    };
    trip.extract_if(.., own).collect()
}

/// The serial loop. If its trips are all alike, a state that recurs after `STRIDE` of them will do so to the end.
fn trips(ir: &mut Ir, outer: &Loop, trip: Block, vars: &[Loc], origin: Span) -> Block {
    let count = ir.graph.count(outer.counter);
    let alike = !Effects::nodes(&ir.graph, &trip).contains(&outer.counter);
    if !alike || ir.graph.typical(count) < 4.0 * STRIDE as f64 {
        return vec![Kind::For(Loop { body: trip, ..outer.clone() }).at(origin)];
    }
    let stride = ir.graph.int(STRIDE);
    let [odd, rounds] = [IntOp::Mod, IntOp::Div].map(|op| ir.graph.int_op(op, count, stride));
    let repeated = |ir: &mut Ir, count: Val| {
        let (counter, body) = (ir.graph.counter(count), Renaming::default().block(ir, &trip));
        Kind::For(Loop::new(counter, body, LoopSource::default())).at(origin)
    };
    let read = |ir: &mut Ir, into: &mut Block| -> Vec<Val> {
        let vals: Vec<_> = vars.iter().map(|&var| ir.graph.pin(ir[var].ty)).collect();
        into.extend(vars.iter().zip(&vals).map(|(&var, &to)| Kind::Get { to, var }.at(origin)));
        vals
    };
    let (first, round, mut body, label) = (repeated(ir, odd), ir.graph.counter(rounds), Block::new(), ir.label());
    let old = read(ir, &mut body);
    body.push(repeated(ir, stride));
    let new = read(ir, &mut body);
    let same: Vec<_> =
        old.into_iter().zip(new).map(|(a, b)| ir.graph.helper(Helper::Identical, &[a, b], Ty::LOGICAL)).collect();
    body.push(
        Kind::If { condition: ir.graph.all(&same), then: vec![Kind::Leave(label).at(origin)], otherwise: Block::new() }
            .at(origin),
    );
    vec![
        first,
        Kind::Scope(label, vec![Kind::For(Loop::new(round, body, LoopSource::default())).at(origin)]).at(origin),
    ]
}
