//! Skews a nest in which neither loop is parallel, but every dependence is a constant distance in rows and columns.
//! The trips on one diagonal are then independent, and the diagonals run in order.

use mat2cuda_syntax::Span;

use super::Context;
use crate::RemarkKind;
use crate::analysis::{Effects, Liveness, exposed, linear};
use crate::ir::{Advice, Block, Graph, IntOp, Ir, Kind, Loop, LoopSource, Place, Renaming, Stmt, Val, contains, walk};

/// A shorter diagonal does not pay for the barrier after it.
const MIN_WIDTH: f64 = 1200.0;

pub fn skew_nests(context: &mut Context, body: &mut Block) {
    let liveness = Liveness::of(context.ir, body);
    visit(context, body, &liveness);
}

fn visit(context: &mut Context, block: &mut Block, liveness: &Liveness) {
    for stmt in block {
        let least = if context.options.all_kernels { 0.0 } else { MIN_WIDTH };
        match &stmt.kind {
            Kind::For(own) if own.parallel || own.source.advice == Advice::NoKernel => {}
            _ => match skewed(context.ir, stmt, liveness, least) {
                Some((kind, inner)) => {
                    stmt.kind = kind;
                    for remark in
                        context.remarks.iter_mut().filter(|remark| [stmt.origin, inner].contains(&remark.span))
                    {
                        remark.kind = RemarkKind::Folded;
                        remark.text =
                            "runs by diagonals: each trip needs its neighbours, but none on its own diagonal".into();
                    }
                }
                None => stmt.kind.blocks_mut().for_each(|inner| visit(context, inner, liveness)),
            },
        }
    }
}

fn skewed(ir: &mut Ir, stmt: &Stmt, liveness: &Liveness, least: f64) -> Option<(Kind, Span)> {
    let Kind::For(outer) = &stmt.kind else { return None };
    let (Stmt { kind: Kind::For(inner), origin }, before) = outer.body.split_last()? else { return None };
    let (rows, cols) = (ir.graph.count(outer.counter), ir.graph.count(inner.counter));
    let body = [before, &inner.body].concat();
    let (effects, carried, live) = (Effects::of(&body), exposed(&ir.graph, &body), liveness.after_loop(outer.counter));
    let outlives = |loc| carried.contains(loc) || live.contains(loc) || ir[*loc].lasting;
    let repeatable = before.iter().all(|stmt| match stmt.kind {
        Kind::Load { array, .. } => !effects.writes.contains(&array),
        _ => matches!(stmt.kind, Kind::Check(_) | Kind::Comment(_)),
    });
    let whole =
        |kind: &Kind| matches!(kind, Kind::Call(_) | Kind::Alloc { .. } | Kind::Copy { .. } | Kind::Resize { .. });
    let simple = repeatable
        && !effects.escapes
        && !contains(&body, &whole)
        && !effects.writes.iter().any(|loc| !ir[*loc].array && outlives(loc));
    let wide = ir.graph.typical(rows).min(ir.graph.typical(cols)) >= least;
    (simple && wide && !inner.parallel && ir.graph.older(cols, outer.counter)).then_some(())?;

    let mut accesses = Vec::new();
    walk(&body, &mut |stmt| {
        let own = stmt.kind.access().filter(|access| effects.writes.contains(&access.0));
        accesses.extend(own.map(|(array, place)| (array, place, !matches!(stmt.kind, Kind::Load { .. }))));
    });
    // Diagonal `skew * row + col` must come later for every later trip that meets an earlier one.
    let (graph, mut skew) = (&mut ir.graph, 1);
    for (array, write, _) in accesses.iter().filter(|access| access.2) {
        for (_, other, _) in accesses.iter().filter(|access| access.0 == *array) {
            let [down, across] = distance(graph, [outer.counter, inner.counter], write, other)?;
            skew = if down == 0 { skew } else { skew.max((-across * down.signum()).div_euclid(down.abs()) + 1) };
        }
    }
    (skew <= 4).then_some(())?;
    let (by, last_row) = (graph.int(skew), graph.offset(rows, -1));
    let waves = graph.sum(&[(last_row, skew), (cols, 1)], 0);
    let waves = graph.at_least_zero(waves);
    let wave = graph.counter(waves);
    let overhang = graph.sum(&[(wave, 1), (cols, -1)], skew);
    let first = graph.int_op(IntOp::Div, overhang, by);
    let (first, last) = (graph.at_least_zero(first), graph.int_op(IntOp::Div, wave, by));
    let last = graph.int_op(IntOp::Min, last, last_row);
    let count = graph.sum(&[(last, 1), (first, -1)], 1);
    let count = graph.at_least_zero(count);
    let counter = graph.counter(count);
    let row = graph.add(first, counter);
    let col = graph.sum(&[(wave, 1), (row, -skew)], 0);
    graph.set_name(wave, "diagonal");
    let body = Renaming::of([(outer.counter, row), (inner.counter, col)]).block(ir, &body);
    let source = LoopSource { advice: Advice::Independent, ..LoopSource::default() };
    let diagonal = Kind::For(Loop { parallel: true, ..Loop::new(counter, body, source) }).at(*origin);
    Some((Kind::For(Loop::new(wave, vec![diagonal], LoopSource::default())), *origin))
}

/// How many trips of each loop lie between two accesses to one element, if each loop moves one dimension of its own.
fn distance(graph: &mut Graph, counters: [Val; 2], a: &Place, b: &Place) -> Option<[i64; 2]> {
    (a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.1 == b.1)).then_some(())?;
    let [down, across] = counters.map(|counter| {
        a.iter().zip(b).find_map(|(a, b)| {
            let ((step, rest), gap) = (linear(graph, counter, a.0)?, graph.sub(a.0, b.0));
            let step = graph.as_int(step).filter(|step| step.abs() == 1 && graph.older(rest, counters[0]))?;
            Some(graph.as_int(gap)? * step)
        })
    });
    Some([down?, across?])
}
