//! A count that every trip advances by the same whole number ties each trip to the one before. So it is worked out from
//! the loop's counter. A `while` that only waits for such a count to pass a limit becomes a counted loop.

use std::collections::{BTreeMap, HashMap};

use mat2cuda_array::scalar::Op;

use super::Context;
use super::schedule::last_value;
use super::writer::Writer;
use crate::analysis::Effects;
use crate::ir::{
    Block, Facts, Graph, Ir, Kind, Loc, Loop, LoopSource, MAX_EXTENT, Node, Renaming, Stmt, Ty, Val, each_block,
    first_defined,
};

pub fn count_from_counters(context: &mut Context, body: &mut Block) {
    each_block(body, &mut |block| {
        for mut stmt in std::mem::take(block) {
            if let Some(counted) = as_counted(context.ir, &stmt, block) {
                stmt.kind = Kind::For(counted);
            }
            let mut writer = Writer { ir: context.ir, origin: stmt.origin, block: std::mem::take(block) };
            let after = match &mut stmt.kind {
                Kind::For(own) if own.source.user => in_closed_form(&mut writer, own),
                _ => Block::new(),
            };
            *block = writer.block;
            block.push(stmt);
            block.extend(after);
        }
    });
}

/// Writes what must come before the loop, and gives what must follow it.
fn in_closed_form(writer: &mut Writer, own: &mut Loop) -> Block {
    let mut after = Block::new();
    for (var, step) in steps(writer.ir, &own.body, own.counter).0 {
        let (start, graph) = (writer.ir.graph.pin_with(Ty::DOUBLE, step.start), &mut writer.ir.graph);
        let [now, last] = [own.counter, graph.count(own.counter)].map(|trips| {
            let moved = graph.mul(trips, step.by);
            let moved = graph.cast(moved, Ty::DOUBLE);
            Kind::Set { var, value: graph.math(Op::Plus, &[start, moved]) }.at(writer.origin)
        });
        writer.push(Kind::Get { to: start, var });
        own.body.insert(0, now);
        after.push(last);
    }
    after
}

struct Step {
    by: Val,
    /// What is known of the variable at the start of a trip.
    start: Facts,
}

/// The variables that a trip advances by an integer older than `mark`; and for each value that is read from a
/// variable, how far that has moved since the trip began.
fn steps(ir: &mut Ir, body: &[Stmt], mark: Val) -> (BTreeMap<Loc, Step>, HashMap<Val, (Loc, Val)>) {
    let (mut moved, mut starts, mut reads) = (BTreeMap::<Loc, Option<Val>>::new(), HashMap::new(), HashMap::new());
    if Effects::of(body).escapes {
        return Default::default();
    }
    for stmt in body {
        match stmt.kind {
            Kind::Get { to, var } if ir[var].ty == Ty::DOUBLE && !ir[var].lasting && ir.graph.facts(to).whole => {
                reads.extend(moved.get(&var).copied().unwrap_or(Some(ir.graph.int(0))).map(|by| (to, (var, by))));
                starts.entry(var).or_insert(ir.graph.facts(to));
            }
            Kind::Set { var, value } => {
                let by = advance(&mut ir.graph, value, &reads, mark).filter(|own| own.0 == var);
                moved.insert(var, by.map(|own| own.1));
            }
            _ => moved.extend(Effects::of_stmt(stmt).writes.into_iter().map(|loc| (loc, None))),
        }
    }
    let found = moved.into_iter().filter_map(|(var, by)| Some((var, Step { by: by?, start: starts[&var] })));
    // Near 2^53, each step of a count is rounded.
    let found = found.filter(|(_, step)| step.start.lo.max(-step.start.hi) < 2f64.powi(52));
    (found.collect(), reads)
}

/// A value as a variable at the start of the trip, plus an integer.
fn advance(graph: &mut Graph, val: Val, reads: &HashMap<Val, (Loc, Val)>, mark: Val) -> Option<(Loc, Val)> {
    let Node::Math(op @ (Op::Plus | Op::Minus), parts) = graph.node(val).clone() else {
        return reads.get(&val).copied();
    };
    let [old, term] =
        if op == Op::Plus && graph.older(parts[0], mark) { [parts[1], parts[0]] } else { [parts[0], parts[1]] };
    // Its product with the number of trips must fit in 64 bits.
    let is_modest = |facts: Facts| facts.lo.abs().max(facts.hi.abs()) <= 2.0 * MAX_EXTENT as f64;
    let term = graph.exact_index(term).filter(|&term| graph.older(term, mark) && is_modest(graph.facts(term)))?;
    let (var, by) = advance(graph, old, reads, mark)?;
    Some((var, graph.sum(&[(by, 1), (term, if op == Op::Plus { 1 } else { -1 })], 0)))
}

/// `while i <= n, ...; i = i + step; end`, where `earlier` give `i` an integer.
fn as_counted(ir: &mut Ir, stmt: &Stmt, earlier: &[Stmt]) -> Option<Loop> {
    let Kind::Scope(end, inner) = &stmt.kind else { return None };
    let [Stmt { kind: Kind::Repeat(body), .. }] = &inner[..] else { return None };
    let at = body.iter().position(|own| !matches!(own.kind, Kind::Get { .. } | Kind::Comment(_)))?;
    let Kind::If { condition, then, otherwise } = &body[at].kind else { return None };
    matches!(&then[..], [Stmt { kind: Kind::Leave(to), .. }] if to == end).then_some(())?;
    let (rest, mark) = ([&body[..at], otherwise, &body[at + 1..]].concat(), first_defined(body)?);
    let ((steps, reads), graph) = (steps(ir, &rest, mark), &mut ir.graph);
    let goes_on = graph.not(*condition);
    let Node::Math(op @ (Op::Lt | Op::Le | Op::Gt | Op::Ge), sides) = graph.node(goes_on).clone() else { return None };
    let is_swapped = graph.older(sides[0], mark);
    let [moving, limit] = if is_swapped { [sides[1], sides[0]] } else { [sides[0], sides[1]] };
    let (var, ahead) = advance(graph, moving, &reads, mark)?;
    let sign = if matches!(op, Op::Lt | Op::Le) != is_swapped { 1 } else { -1 };
    let step = graph.as_int(steps.get(&var)?.by).map(|by| sign * by).filter(|&step| step > 0)?;
    let limit = graph.exact_index(limit).filter(|&limit| graph.older(limit, mark))?;
    let first = graph.exact_index(last_value(earlier, var)?)?;
    let room = graph.sum(&[(limit, sign), (first, -sign), (ahead, -sign)], matches!(op, Op::Le | Op::Ge).into());
    let step = graph.int(step);
    let count = graph.rounded_up(room, step);
    let count = graph.at_least_zero(count);
    (graph.facts(count).hi <= MAX_EXTENT as f64).then_some(())?;
    // Analyses take a loop's counter to be older than all that its body defines.
    let counter = graph.counter(count);
    let body = Renaming::default().block(ir, &rest);
    Some(Loop::new(counter, body, LoopSource { user: true, ..LoopSource::default() }))
}
