//! Makes one library call of those that the trips of a loop make one by one. The loop is split at each call, and what
//! passes from one part to the next gets a last dimension with a slice for each trip.

use std::collections::BTreeMap;

use super::Context;
use crate::RemarkKind;
use crate::analysis::{Effects, Liveness, Locs, Verdict, exposed, judge, outliving, shows_its_order};
use crate::ir::{
    Advice, Block, Call, Graph, IntOp, Ir, Kind, Loc, Loop, LoopSource, Operand, Place, Renaming, Routine, Stmt, Touch,
    Ty, Val, contains, each_block, walk,
};

/// Fewer calls than this, or calls with more elements in their result, gain nothing from being joined.
const MIN_TRIPS: f64 = 2.0;
const MAX_RESULT: f64 = 262_144.0;
/// The most elements that the slices may have together. A longer loop is taken in rounds.
const MAX_ELEMENTS: i64 = 1 << 25;

pub fn batch_calls(context: &mut Context, body: &mut Block) {
    let liveness = Liveness::of(context.ir, body);
    visit(context, body, &liveness);
}

fn visit(context: &mut Context, block: &mut Block, liveness: &Liveness) {
    for mut stmt in std::mem::take(block) {
        if !matches!(&stmt.kind, Kind::For(own) if own.source.advice == Advice::NoKernel) {
            stmt.kind.blocks_mut().for_each(|inner| visit(context, inner, liveness));
        }
        let parts = split(context.ir, &stmt, liveness);
        let Some(parts) = parts.filter(|_| !shows_its_order(context.ir, std::slice::from_ref(&stmt))) else {
            block.push(stmt);
            continue;
        };
        if matches!(&stmt.kind, Kind::For(own) if own.source.user) {
            let text = "split at its library calls, so that each is made once for all the trips";
            context.remark(stmt.origin, RemarkKind::Folded, text);
        }
        block.extend(parts);
    }
}

/// Whether the library can take many such calls at once.
pub(super) fn has_batched_form(kind: &Kind) -> bool {
    matches!(kind, Kind::Call(call) if layout(call).is_some())
}

/// Which arguments multiply to the length of each result. The last of them counts lines, which lie one after another.
fn layout(call: &Call) -> Option<&'static [usize]> {
    match &call.routine {
        Routine::Product(_) if call.args.len() == 5 => Some(&[2, 4]),
        Routine::Device(name) if name == "fft" || name.starts_with("scan") => Some(&[1, 2, 3]),
        Routine::Device(name) if name == "sort" => Some(&[1, 2]),
        Routine::Device(name) if name == "trisolve" => Some(&[2, 3]),
        _ => None,
    }
}

fn size(call: &Call, at: usize) -> Option<Val> {
    if let Operand::Scalar(val) = call.args[at] { Some(val) } else { None }
}

fn result_length(graph: &mut Graph, call: &Call) -> Option<Val> {
    let factors: Option<Vec<_>> = layout(call)?.iter().map(|&at| size(call, at)).collect();
    Some(graph.product(&factors?))
}

/// The call for `trips` slices of each operand that `varies`.
fn widened(graph: &mut Graph, call: &Call, varies: &dyn Fn(Loc) -> bool, trips: Val) -> Option<Call> {
    let (mut call, lines) = (call.clone(), *layout(call)?.last()?);
    let varying: Vec<_> = call.args.iter().filter_map(Operand::array).map(varies).collect();
    match (&call.routine, &varying[..]) {
        (Routine::Product([_, 'N']) | Routine::Device(_), [false, true]) | (_, [true]) => {
            call.args[lines] = Operand::Scalar(graph.mul(size(&call, lines)?, trips));
        }
        (Routine::Product(_), &[a, b]) if a || b => {
            let [m, k, n] = [size(&call, 2)?, size(&call, 3)?, size(&call, 4)?];
            let strides = [(a, m), (b, n)].map(|(varies, side)| if varies { graph.mul(side, k) } else { graph.int(0) });
            call.args.extend([trips, strides[0], strides[1]].map(Operand::Scalar));
        }
        _ => return None,
    }
    Some(call)
}

/// The arrays that live within one trip.
fn private_to_trips(ir: &Ir, own: &Loop, live: &Locs) -> Locs {
    &Effects::of(&own.body).writes - &outliving(ir, &own.body, live)
}

/// Whether the trips are independent, and every one makes the same calls, which are worth joining.
pub(super) fn can_batch(ir: &mut Ir, own: &Loop, live: &Locs) -> bool {
    let count = ir.graph.count(own.counter);
    let calls = own.body.iter().any(|stmt| has_batched_form(&stmt.kind));
    if !calls || own.source.advice == Advice::NoKernel || ir.graph.typical(count) < MIN_TRIPS {
        return false;
    }
    let (private, written) = (private_to_trips(ir, own, live), Effects::of(&own.body).writes);
    let mut probe = Loop { body: Block::new(), ..own.clone() };
    for stmt in &own.body {
        let Kind::Call(call) = &stmt.kind else {
            probe.body.push(stmt.clone());
            continue;
        };
        let graph = &mut ir.graph;
        let Some(len) = result_length(graph, call) else { return false };
        let mut arrays = call.args.iter().chain(&call.outs).filter_map(Operand::array);
        let joinable = graph.typical(len) <= MAX_RESULT
            && arrays.all(|array| private.contains(&array) || !written.contains(&array))
            && stmt.kind.uses(graph).into_iter().all(|val| graph.older(val, own.counter))
            && widened(graph, call, &|array| private.contains(&array), count).is_some();
        if !joinable {
            return false;
        }
        let results = call.outs.iter().filter_map(Operand::array);
        probe.body.extend(results.map(|array| Kind::Alloc { array, len }.at(stmt.origin)));
    }
    !matches!(judge(ir, &probe, live, &[]), Verdict::Serial(_))
}

fn split(ir: &mut Ir, stmt: &Stmt, liveness: &Liveness) -> Option<Block> {
    let Kind::For(own) = &stmt.kind else { return None };
    let (live, count) = (liveness.after_loop(own.counter), ir.graph.count(own.counter));
    can_batch(ir, own, &live).then_some(())?;
    let (mut block, mut parts) = (Block::new(), vec![Block::new()]);
    for inner in &own.body {
        match &inner.kind {
            Kind::Call(_) => parts.extend([vec![inner.clone()], Block::new()]),
            // The host must know that the sizes fit before it calls a library.
            Kind::Check(check) if inner.kind.uses(&ir.graph).iter().all(|&val| ir.graph.older(val, own.counter)) => {
                let (mut check, none) = (check.clone(), ir.graph.is_zero(count));
                check.condition = ir.graph.or(none, check.condition);
                block.push(Kind::Check(check).at(inner.origin));
            }
            _ => parts.last_mut()?.push(inner.clone()),
        }
    }
    let private = private_to_trips(ir, own, &live);
    let mut slices = crossing_arrays(ir, &parts, own.counter, &private)?;
    pass_scalars(ir, &mut parts, &mut slices)?;
    let graph = &mut ir.graph;
    let each = graph.sum(&slices.values().map(|&len| (len, 1)).collect::<Vec<_>>(), 1);
    let (most, one) = (graph.int(MAX_ELEMENTS), graph.int(1));
    let fitting = graph.int_op(IntOp::Div, most, each);
    let per_round = graph.int_op(IntOp::Max, fitting, one);
    if graph.facts(count).hi <= graph.facts(per_round).lo {
        let (before, after) = take_whole_copies(ir, &mut parts, own, &slices);
        let zero = ir.graph.int(0);
        let sliced = Round { own, slices: &slices, first: zero, trips: count, ready: &Effects::of(&before).writes };
        block.extend([before.clone(), sliced.code(ir, stmt, parts)?, after].concat());
        return Some(block);
    }
    let rounds = graph.sum(&[(count, 1), (per_round, 1)], -1);
    let rounds = graph.int_op(IntOp::Div, rounds, per_round);
    let counter = graph.counter(rounds);
    graph.set_name(counter, "round");
    let first = graph.mul(counter, per_round);
    let left = graph.sub(count, first);
    let trips = graph.int_op(IntOp::Min, left, per_round);
    let trips = graph.at_least_zero(trips);
    let body = Round { own, slices: &slices, first, trips, ready: &Locs::new() }.code(ir, stmt, parts)?;
    block.push(Kind::For(Loop::new(counter, body, LoopSource::default())).at(stmt.origin));
    Some(block)
}

/// The length of each private array that a call or several parts touch. It must be the same on every trip.
fn crossing_arrays(ir: &mut Ir, parts: &[Block], counter: Val, private: &Locs) -> Option<BTreeMap<Loc, Val>> {
    let (mut seen, mut written, mut crossing) = (Locs::new(), Locs::new(), Locs::new());
    for part in parts {
        let (effects, is_call) = (Effects::of(part), contains(part, &has_batched_form));
        let carries_scalar = exposed(&ir.graph, part).iter().any(|loc| !ir[*loc].array && written.contains(loc));
        let sets_again =
            effects.writes.iter().any(|loc| !ir[*loc].array && !private.contains(loc) && seen.contains(loc));
        (!carries_scalar && !sets_again).then_some(())?;
        crossing.extend(effects.touched().filter(|&loc| !seen.insert(loc) || is_call));
        written.extend(effects.writes);
    }
    crossing.retain(|loc| ir[*loc].array && private.contains(loc));
    let mut lengths = Vec::new();
    walk(&parts.concat(), &mut |stmt| match &stmt.kind {
        &Kind::Alloc { array, len } | &Kind::Copy { to: array, len, .. } => lengths.push((array, Some(len))),
        Kind::Call(call) => {
            let len = result_length(&mut ir.graph, call);
            lengths.extend(call.outs.iter().filter_map(Operand::array).map(|array| (array, len)));
        }
        _ => {}
    });
    let mut slices = BTreeMap::new();
    for (array, len) in lengths.into_iter().filter(|own| crossing.contains(&own.0)) {
        let len = len.filter(|&len| ir.graph.older(len, counter))?;
        (*slices.entry(array).or_insert(len) == len).then_some(())?;
    }
    Some(slices)
}

/// Puts each value that a later part uses into an array of one element.
fn pass_scalars(ir: &mut Ir, parts: &mut [Block], slices: &mut BTreeMap<Loc, Val>) -> Option<()> {
    let used: Vec<_> = parts.iter().map(|part| Effects::nodes(&ir.graph, part)).collect();
    let reads = |stmt: &&Stmt| matches!(stmt.kind, Kind::Get { .. } | Kind::Load { .. } | Kind::Let { .. });
    let pins = |part: &Block| part.iter().filter(reads).map(|stmt| (stmt.kind.defines()[0], stmt.origin)).collect();
    let pinned: Vec<Vec<_>> = parts.iter().map(pins).collect();
    for (at, (value, origin)) in pinned.iter().enumerate().flat_map(|(at, all)| all.iter().map(move |&one| (at, one))) {
        let users: Vec<_> = (at + 1..parts.len()).filter(|&later| used[later].contains(&value)).collect();
        if users.is_empty() {
            continue;
        }
        let array = ir.array(Some(ir.graph.ty(value)).filter(|&ty| ty != Ty::Index)?);
        slices.insert(array, ir.graph.int(1));
        parts[at].push(Kind::Store { array, place: Place::new(), value }.at(origin));
        for user in users {
            parts[user].insert(0, Kind::Load { to: value, array, place: Place::new() }.at(origin));
        }
    }
    Some(())
}

/// Removes the loops that only copy a trip's slice from or to its place in a whole array. Returns the copies of the
/// whole arrays, which share memory and so cost nothing: those before the loop, and those after it.
fn take_whole_copies(ir: &mut Ir, parts: &mut [Block], own: &Loop, slices: &BTreeMap<Loc, Val>) -> (Block, Block) {
    let (count, mut uses) = (ir.graph.count(own.counter), BTreeMap::<Loc, (usize, usize)>::new());
    walk(&own.body, &mut |stmt| {
        stmt.kind.touches(|loc, touch| {
            let (reads, writes) = uses.entry(loc).or_default();
            *if touch == Touch::Read { reads } else { writes } += 1;
        })
    });
    let (mut before, mut after, last) = (Block::new(), Block::new(), parts.len() - 1);
    for (at, part) in parts.iter_mut().enumerate() {
        let later_writes = Effects::of(part).writes;
        part.retain(|stmt| {
            let Some((from, to, len, places)) = plain_copy(&ir.graph, stmt) else { return true };
            let graph = &mut ir.graph;
            let (Kind::For(inner), total) = (&stmt.kind, graph.mul(len, count)) else { return true };
            let within = graph.position(&[(inner.counter, len), (own.counter, count)]);
            let [source, target] = places.map(|place| (graph.position(place), graph.length(place)));
            let (slice, whole) = ((inner.counter, len), (within, total));
            let copy = Kind::Copy { to, from, len: total, last: false }.at(stmt.origin);
            // The slice is written by its allocation and by this loop alone.
            if (source, target) == (whole, slice) && slices.contains_key(&to) && uses[&from].1 == 0 && uses[&to].1 == 2
            {
                before.push(copy);
            } else if (source, target) == (slice, whole)
                && slices.contains_key(&from)
                && at == last
                && !later_writes.contains(&from)
                && uses[&to] == (0, 1)
            {
                after.push(copy);
            } else {
                return true;
            }
            false
        });
    }
    (before, after)
}

/// The source, target and count of a loop that only copies, and its two places.
fn plain_copy<'s>(graph: &Graph, stmt: &'s Stmt) -> Option<(Loc, Loc, Val, [&'s Place; 2])> {
    let Kind::For(inner) = &stmt.kind else { return None };
    let [load, store] = &inner.body[..] else { return None };
    match (&load.kind, &store.kind) {
        (Kind::Load { to, array: from, place: source }, Kind::Store { array, place, value }) if value == to => {
            Some((*from, *array, graph.count(inner.counter), [source, place]))
        }
        _ => None,
    }
}

/// Some trips of the loop, taken together.
struct Round<'a> {
    own: &'a Loop,
    slices: &'a BTreeMap<Loc, Val>,
    first: Val,
    trips: Val,
    /// The arrays that hold their slices already.
    ready: &'a Locs,
}

impl Round<'_> {
    fn code(&self, ir: &mut Ir, stmt: &Stmt, parts: Vec<Block>) -> Option<Block> {
        let (mut block, mut present) = (Block::new(), self.ready.clone());
        for mut part in parts {
            if let [Stmt { kind: Kind::Call(call), origin }] = &part[..] {
                present.extend(call.outs.iter().filter_map(Operand::array));
                let call = widened(&mut ir.graph, call, &|array| self.slices.contains_key(&array), self.trips)?;
                block.push(Kind::Call(call).at(*origin));
                continue;
            }
            for array in Effects::of(&part).writes {
                if let Some(&len) = self.slices.get(&array).filter(|_| present.insert(array)) {
                    block.push(Kind::Alloc { array, len: ir.graph.mul(len, self.trips) }.at(stmt.origin));
                }
            }
            let counter = ir.graph.counter(self.trips);
            each_block(&mut part, &mut |inner| self.slice(ir, inner, counter));
            let trip = ir.graph.add(self.first, counter);
            let body = Renaming::of([(self.own.counter, trip)]).block(ir, &part);
            block.push(Kind::For(Loop::new(counter, body, self.own.source.clone())).at(stmt.origin));
        }
        Some(block)
    }

    /// Makes the statements of one block work on the slices of one trip.
    fn slice(&self, ir: &mut Ir, block: &mut Block, trip: Val) {
        let sliced = |array: &Loc| self.slices.contains_key(array);
        for mut stmt in std::mem::take(block) {
            match &mut stmt.kind {
                Kind::Alloc { array, .. } if sliced(array) => continue,
                &mut Kind::Copy { to, from, len, .. } if sliced(&to) || sliced(&from) => {
                    block.extend((!sliced(&to)).then(|| Kind::Alloc { array: to, len }.at(stmt.origin)));
                    let mut own = ir.copying_loop(to, from, len, stmt.origin);
                    self.slice(ir, &mut own.body, trip);
                    stmt.kind = Kind::For(own);
                }
                Kind::Load { array, place, .. }
                | Kind::Store { array, place, .. }
                | Kind::Accumulate { array, place, .. }
                    if sliced(array) =>
                {
                    place.push((trip, self.trips))
                }
                _ => {}
            }
            block.push(stmt);
        }
    }
}
