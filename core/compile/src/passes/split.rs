//! A few long reductions cannot fill the GPU, and threads that share one along a row do not read neighbouring
//! elements. So each is cut into parts. One loop folds every part, and a second folds the parts' results.

use mat2cuda_syntax::Span;

use super::Context;
use super::schedule::walks_memory;
use crate::analysis::{Effects, Liveness, Reduction, exposed, reductions};
use crate::ir::{Block, Graph, IntOp, Kind, Loc, LocInfo, Loop, Renaming, Stmt, Val, contains, placed};

/// About how many threads keep a large GPU's memory busy.
const THREADS: f64 = 262_144.0;
/// The fewest terms worth a thread, and the fewest in all.
const MIN_TERMS: f64 = 16.0;
const MIN_TOTAL: f64 = 1e6;

pub fn split_reductions(context: &mut Context, body: &mut Block) {
    let liveness = Liveness::of(context.ir, body);
    visit(context, body, &liveness);
}

fn visit(context: &mut Context, block: &mut Block, liveness: &Liveness) {
    for mut stmt in std::mem::take(block) {
        match &mut stmt.kind {
            Kind::For(own) if own.parallel => {
                block.extend(split(context, own, stmt.origin, liveness).into_iter().flatten())
            }
            kind => kind.blocks_mut().for_each(|inner| visit(context, inner, liveness)),
        }
        block.push(stmt);
    }
}

/// How many parts to cut into, and whether each gets one thread rather than a warp.
fn plan(graph: &Graph, outer: &Loop, inner: &Loop, all_kernels: bool) -> Option<(i64, bool)> {
    let [count, terms] = [outer, inner].map(|own| graph.facts(graph.count(own.counter)).hint);
    let by_threads = count > 16.0 && walks_memory(graph, outer, inner) && !walks_memory(graph, inner, outer);
    let team = if by_threads { 1.0 } else { 32.0 };
    let parts = (THREADS / team / count).min(terms / team / MIN_TERMS).floor();
    if all_kernels && count * terms < MIN_TOTAL {
        return (terms >= 4.0 * count.max(MIN_TERMS)).then_some((3, by_threads));
    }
    // A block for each does as well as a few warps.
    (count * terms >= MIN_TOTAL && parts >= if by_threads { 2.0 } else { 16.0 }).then_some((parts as i64, by_threads))
}

/// Makes `outer` fold the parts, and gives the code that computes them.
fn split(context: &mut Context, outer: &mut Loop, origin: Span, liveness: &Liveness) -> Option<Block> {
    let ir = &mut *context.ir;
    let at = outer.body.iter().position(|stmt| contains(std::slice::from_ref(stmt), &Kind::is_loop))?;
    let Kind::For(inner @ Loop { parallel: true, .. }) = outer.body[at].kind.clone() else { return None };
    let (parts, by_threads) = plan(&ir.graph, outer, &inner, context.options.all_kernels)?;
    let repeated = &outer.body[..=at];
    let (effects, carried) = (Effects::of(repeated), exposed(&ir.graph, repeated));
    let [count, terms] = [&*outer, &inner].map(|own| ir.graph.count(own.counter));
    let alone = effects.writes.iter().all(|loc| !ir[*loc].array && !carried.contains(loc));
    let pure = !effects.escapes && !contains(repeated, &|kind| matches!(kind, Kind::Check(_) | Kind::Call(_)));
    (alone && pure && ir.graph.older(terms, outer.counter)).then_some(())?;
    let found = reductions(ir, &inner, &liveness.after_loop(inner.counter)).ok()?;
    let vars = found.iter().map(|reduction| match reduction {
        Reduction::Combine { var, .. } => Some(vec![*var]),
        Reduction::Best { key, payload, last_of_ties: false, .. } => Some([&[*key], &payload[..]].concat()),
        _ => None,
    });
    let vars: Vec<Vec<Loc>> = vars.collect::<Option<_>>()?;

    let graph = &mut ir.graph;
    // A warp's part starts where a line of memory does.
    let unit = if by_threads { 1 } else { 32 };
    let (round, rounded) = (graph.int(parts * unit), graph.offset(terms, parts * unit - 1));
    let (rounds, parts) = (graph.int_op(IntOp::Div, rounded, round), graph.int(parts));
    let (each, total) = (graph.sum(&[(rounds, unit)], 0), graph.mul(count, parts));
    let (job, other) = (graph.counter(total), graph.counter(parts));
    let [trip, part] = graph.subscripts(job, &[count, parts])[..] else { return None };
    let first = graph.mul(part, each);
    let left = graph.sub(terms, first);
    let left = if graph.exact_quotient(terms, round).is_some() { each } else { graph.int_op(IntOp::Min, left, each) };
    let left = graph.at_least_zero(left);
    let term = graph.counter(left);
    let mut renaming = Renaming::of([(outer.counter, trip), (inner.counter, graph.add(first, term))]);
    for &var in &effects.writes {
        renaming.locs.insert(var, ir.declare(LocInfo { lasting: false, ..ir[var].clone() }));
    }
    let mut stage = renaming.block(ir, &outer.body[..at]);
    let (mut block, mut keep, mut fold) = (Block::new(), Vec::new(), Vec::new());
    for (reduction, vars) in found.iter().zip(vars) {
        let mut results = Vec::new();
        for &var in &vars {
            let array = ir.declare(LocInfo { array: true, lasting: false, ..ir[var].clone() });
            let [value, to] = [(); 2].map(|()| ir.graph.pin(ir[var].ty));
            block.push(Kind::Alloc { array, len: total }.at(origin));
            keep.push(Kind::Get { to: value, var: renaming.locs[&var] });
            keep.push(Kind::Store { array, place: vec![(part, parts), (trip, count)], value });
            fold.push(Kind::Load { to, array, place: vec![(other, parts), (outer.counter, count)] });
            results.push(to);
        }
        let (var, old) = (vars[0], ir.graph.pin(ir[vars[0]].ty));
        fold.push(Kind::Get { to: old, var });
        fold.push(match *reduction {
            Reduction::Best { beats, .. } => {
                let then =
                    vars.iter().zip(&results).map(|(&var, &value)| Kind::Set { var, value }.at(origin)).collect();
                Kind::If { condition: beats.apply(&mut ir.graph, results[0], old), then, otherwise: Block::new() }
            }
            Reduction::Combine { op, .. } => {
                let value = ir.graph.identity_of(op, ir[var].ty);
                stage.push(Kind::Set { var: renaming.locs[&var], value }.at(origin));
                Kind::Set { var, value: ir.graph.math(op, &[old, results[0]]) }
            }
            Reduction::Last(_) => return None,
        });
    }
    let body = renaming.block(ir, &inner.body);
    stage.push(Kind::For(parallel(term, body, !by_threads)).at(outer.body[at].origin));
    stage.extend(placed(keep, origin));
    let second = parallel(other, placed(fold, origin), true);
    reductions(ir, &second, &liveness.after_loop(inner.counter)).ok()?;
    outer.body[at].kind = Kind::For(second);
    block.push(Kind::For(parallel(job, stage, true)).at(origin));
    Some(block)
}

fn parallel(counter: Val, body: Vec<Stmt>, parallel: bool) -> Loop {
    Loop { parallel, ..Loop::independent(counter, body) }
}
