//! Skews a nest in which neither loop is parallel, but every dependence is a constant distance in rows and columns.
//! The trips on one diagonal are then independent, and the diagonals run in order. That is done twice over: to
//! square tiles, which blocks take, and to the trips in a tile, so that most barriers are only a block's.

use mat2cuda_syntax::Span;

use super::Context;
use super::collapse::checks_without_work;
use crate::RemarkKind;
use crate::analysis::{Effects, Liveness, linear, outliving, shows_its_order};
use crate::ir::{
    Advice, Block, Graph, IntOp, Ir, Kind, Loop, LoopSource, Place, Renaming, Stmt, Team, Val, contains, walk,
};

/// A shorter diagonal does not pay for the barrier after it.
const MIN_WIDTH: f64 = 800.0;
const TILE: i64 = 32;
const MAX_LEAN: i64 = 3;

pub fn skew_nests(context: &mut Context, body: &mut Block) {
    let liveness = Liveness::of(context.ir, body);
    visit(context, body, &liveness);
}

fn visit(context: &mut Context, block: &mut Block, liveness: &Liveness) {
    for mut stmt in std::mem::take(block) {
        let least = if context.options.all_kernels { 0.0 } else { MIN_WIDTH };
        match &stmt.kind {
            Kind::For(own) if own.parallel || own.source.advice == Advice::NoKernel => {}
            _ => match skewed(context.ir, &stmt, liveness, least) {
                Some((kind, inner)) => {
                    if let Kind::For(nest) = std::mem::replace(&mut stmt.kind, kind) {
                        block.extend(checks_without_work(context.ir, &nest, 1).map(|kind| kind.at(stmt.origin)));
                    }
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
        block.push(stmt);
    }
}

fn skewed(ir: &mut Ir, stmt: &Stmt, liveness: &Liveness, least: f64) -> Option<(Kind, Span)> {
    let Kind::For(outer) = &stmt.kind else { return None };
    let (Stmt { kind: Kind::For(inner), origin }, before) = outer.body.split_last()? else { return None };
    let (rows, cols) = (ir.graph.count(outer.counter), ir.graph.count(inner.counter));
    let body = [before, &inner.body].concat();
    let (effects, shared) = (Effects::of(&body), outliving(ir, &body, &liveness.after_loop(outer.counter)));
    let repeatable = before.iter().all(|stmt| match stmt.kind {
        Kind::Load { array, .. } => !effects.writes.contains(&array),
        _ => matches!(stmt.kind, Kind::Check(_) | Kind::Comment(_)),
    });
    let whole =
        |kind: &Kind| matches!(kind, Kind::Call(_) | Kind::Alloc { .. } | Kind::Copy { .. } | Kind::Resize { .. });
    let simple = repeatable && !effects.escapes && !contains(&body, &whole) && shared.iter().all(|&loc| ir[loc].array);
    let wide = ir.graph.typical(rows).min(ir.graph.typical(cols)) >= least;
    (simple && wide && !shows_its_order(ir, &body) && !inner.parallel && ir.graph.older(cols, outer.counter))
        .then_some(())?;

    let mut accesses = Vec::new();
    walk(&body, &mut |stmt| {
        let own = stmt.kind.access().filter(|access| effects.writes.contains(&access.0));
        accesses.extend(own.map(|(array, place)| (array, place, !matches!(stmt.kind, Kind::Load { .. }))));
    });
    // With each row moved `lean` columns further than the last, no trip needs one to its right.
    let (graph, mut lean) = (&mut ir.graph, 0);
    for (array, write, _) in accesses.iter().filter(|access| access.2) {
        for (_, other, _) in accesses.iter().filter(|access| access.0 == *array) {
            let [down, across] = distance(graph, [outer.counter, inner.counter], write, other)?;
            lean = if down == 0 { lean } else { lean.max(-(across * down.signum()).div_euclid(down.abs())) };
        }
    }
    (lean <= MAX_LEAN).then_some(())?;
    let (side, width) = (graph.int(TILE), graph.sum(&[(cols, 1), (rows, lean)], -lean));
    let [high, wide] = [rows, width].map(|extent| {
        let covered = graph.offset(extent, TILE - 1);
        graph.int_op(IntOp::Div, covered, side)
    });
    let tiles = Diagonals::of(graph, high, wide);
    let trips = Diagonals::of(graph, side, side);
    let row = graph.sum(&[(tiles.row, TILE), (trips.row, 1)], 0);
    let col = graph.sum(&[(tiles.col, TILE), (trips.col, 1), (row, -lean)], 0);
    let inside = [graph.less(row, rows), graph.within(col, cols)];
    let condition = graph.all(&inside);
    let then = Renaming::of([(outer.counter, row), (inner.counter, col)]).block(ir, &body);
    let trip = Kind::If { condition, then, otherwise: Block::new() };
    // A tile's accesses are scattered, so each goes to a multiprocessor of its own.
    Some((tiles.around(trips.around(trip, None, *origin), Some(Team::Block), *origin), *origin))
}

/// A rectangle's diagonals in order, and the places on each.
struct Diagonals {
    diagonal: Val,
    place: Val,
    row: Val,
    col: Val,
}

impl Diagonals {
    fn of(graph: &mut Graph, rows: Val, cols: Val) -> Diagonals {
        let (count, last_row) = (graph.sum(&[(rows, 1), (cols, 1)], -1), graph.offset(rows, -1));
        let count = graph.at_least_zero(count);
        let diagonal = graph.counter(count);
        graph.set_name(diagonal, "diagonal");
        let overhang = graph.sum(&[(diagonal, 1), (cols, -1)], 1);
        let (first, last) = (graph.at_least_zero(overhang), graph.int_op(IntOp::Min, diagonal, last_row));
        let length = graph.sum(&[(last, 1), (first, -1)], 1);
        let length = graph.at_least_zero(length);
        let place = graph.counter(length);
        let row = graph.add(first, place);
        Diagonals { diagonal, place, row, col: graph.sub(diagonal, row) }
    }

    fn around(&self, body: Kind, team: Option<Team>, origin: Span) -> Kind {
        let source = LoopSource { advice: Advice::Independent, team, ..LoopSource::default() };
        let places = Kind::For(Loop { parallel: true, ..Loop::new(self.place, vec![body.at(origin)], source) });
        Kind::For(Loop::new(self.diagonal, vec![places.at(origin)], LoopSource::default()))
    }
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
