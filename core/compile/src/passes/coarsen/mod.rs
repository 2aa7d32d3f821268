//! Gives each thread several trips of a large loop, run in step. What they have in common is then loaded and computed
//! once, neighbouring elements move in one instruction, and more loads are in flight. Away from the borders, the
//! trips also run without their tests. Each way of doing so is written out and priced, and the cheapest is kept.

mod axes;
mod guards;
mod interior;
mod jam;
mod price;
mod rows;
mod unroll;
mod windows;

use mat2cuda_array::scalar::Op;
use mat2cuda_syntax::Span;

use self::axes::Tiling;
use self::price::Price;
pub use self::rows::take_whole_rows;
use super::Context;
use super::schedule::workers;
use super::simplify::simplify;
use crate::RemarkKind;
use crate::analysis::{Liveness, Reduction, keeping_reductions, reductions};
use crate::ir::{
    Advice, Block, Kind, Loc, Loop, LoopSource, Stmt, Team, Val, contains, each_outer_parallel, exchanges_values,
};

/// So many threads must remain, to keep a large GPU busy.
const MIN_THREADS: f64 = 65_000.0;
const FACTORS: [i64; 3] = [2, 4, 8];
/// The longer code must cost at most this much of the plain code.
const WORTHWHILE: f64 = 0.85;

pub fn coarsen(context: &mut Context, body: &mut Block) {
    let liveness = Liveness::of(context.ir, body);
    each_outer_parallel(body, &mut |own, origin| {
        let Some(better) = best_form(context, own, origin, &liveness) else { return };
        *own = better;
        if own.source.copies > 1 {
            let text = format!("each thread takes {} trips at a time, and shares their loads", own.source.copies);
            context.remark(origin, RemarkKind::Folded, text);
        }
    });
}

/// The variables that the loop folds into, if its trips can run in step.
fn foldable_sums(context: &mut Context, own: &Loop, liveness: &Liveness) -> Option<Vec<(Loc, Op)>> {
    let has_arrays =
        contains(&own.body, &|kind| matches!(kind, Kind::Alloc { .. } | Kind::Copy { .. } | Kind::Call(_)));
    (!has_arrays && !exchanges_values(&own.body)).then_some(())?;
    let found = reductions(context.ir, own, &liveness.after_loop(own.counter)).ok()?;
    let sums =
        found.into_iter().map(|own| if let Reduction::Combine { var, op } = own { Some((var, op)) } else { None });
    sums.collect()
}

fn best_form(context: &mut Context, own: &Loop, origin: Span, liveness: &Liveness) -> Option<Loop> {
    let graph = &context.ir.graph;
    let team = workers(graph, own);
    let threads = graph.typical(graph.count(own.counter)) * team.threads() as f64;
    // A small test then runs the kind of code that large inputs get.
    let is_rehearsal = context.options.all_kernels && threads < 2.0 * MIN_THREADS;
    let threads = if is_rehearsal { 4.0 * MIN_THREADS } else { threads };
    (threads >= 2.0 * MIN_THREADS).then_some(())?;
    let (sums, live) = (foldable_sums(context, own, liveness)?, liveness.after_loop(own.counter));

    let plain = unroll::variants(context, &own.body, team).into_iter();
    let plain = plain.map(|body| price::of_trip(context.ir, own.counter, &body, team, 1).each).reduce(f64::min)?;
    let (inside, tests) = interior::without_tests(context, own, is_rehearsal);
    let bodies = unroll::variants(context, &inside, team);
    let mut tilings = axes::tilings(&mut context.ir.graph, own, &FACTORS, is_rehearsal);
    // Warps that share long loops gain more from sharing their loads than from their number.
    let least = if team == Team::Thread { MIN_THREADS } else { 0.75 * MIN_THREADS };
    tilings.retain(|tiling| tiling.keeps_faults_in_order(own, &inside) && threads / tiling.copies() as f64 >= least);
    // A loop of one trip would be no kernel at all.
    tilings.retain(|tiling| context.ir.graph.as_int(context.ir.graph.count(tiling.thread)) != Some(1));
    let mut best: Option<(f64, Loop)> = None;
    for (tiling, body) in tilings.iter().flat_map(|tiling| bodies.iter().map(move |body| (tiling, body))) {
        // With one trip a thread, the C++ compiler unrolls as well as we do.
        let is_needless = tiling.copies() == 1 && !std::ptr::eq(body, &bodies[0]);
        if is_needless || price::size(&context.ir.graph, body) * tiling.copies() > price::MAX_WRITTEN {
            continue;
        }
        let mut together = jam::in_step(context.ir, tiling, body, &sums, origin);
        simplify(context, &mut together);
        let Price { each: price, fits, blocks_each, is_crowded } =
            price::of_trip(context.ir, tiling.thread, &together, team, tiling.copies());
        let price =
            price + if is_rehearsal { 0.0 } else { plain * tiling.share_at_borders(&mut context.ir.graph, &tests) };
        // Of two that cost nearly the same, the earlier is shorter.
        if fits && price < best.as_ref().map_or(WORTHWHILE * plain, |best| 0.93 * best.0) {
            windows::slide_sums(context.ir, &mut together);
            unroll::mark_sliding(&mut context.ir.graph, &mut together);
            let mut new = assembled(context, own, tiling, together, &tests, origin);
            keeping_reductions(context.ir, &mut new, |ir, new| guards::share_guards(ir, &mut new.body));
            (new.source.blocks_each, new.source.is_crowded) = (blocks_each, is_crowded);
            let sound = workers(&context.ir.graph, &new) == team && reductions(context.ir, &new, &live).is_ok();
            best = sound.then_some((price, new)).or(best);
        }
    }
    best.map(|best| best.1)
}

/// The loop over threads. One whose trips do not all pass `tests` runs them one by one, as they were written.
fn assembled(context: &mut Context, own: &Loop, tiling: &Tiling, together: Block, tests: &[Val], origin: Span) -> Loop {
    let ir = &mut *context.ir;
    let mut all = vec![tiling.exists(&mut ir.graph, tiling.last)];
    for copy in 0..tiling.copies() {
        let mut renaming = tiling.trip_number(&mut ir.graph, copy);
        all.extend(tests.iter().map(|&test| renaming.val(&mut ir.graph, test)));
    }
    let condition = interior::conjunction(&mut ir.graph, all);
    let order = tiling.trip_number(&mut ir.graph, 0).val(&mut ir.graph, own.order);
    let body = match ir.graph.as_bool(condition) {
        Some(true) => together,
        _ => {
            let count = ir.graph.offset(tiling.last, 1);
            let copy = ir.graph.counter(count);
            let mut renaming = tiling.trip(&mut ir.graph, copy);
            let tests = [tiling.exists(&mut ir.graph, copy), tiling.owns(&mut ir.graph, copy)];
            let (exists, then) = (ir.graph.all(&tests), renaming.block(ir, &own.body));
            let body: Vec<Stmt> = vec![Kind::If { condition: exists, then, otherwise: Block::new() }.at(origin)];
            let source = LoopSource { ranks_faults: true, unroll: Some(1), ..LoopSource::default() };
            let apart = Loop { order: renaming.val(&mut ir.graph, own.order), ..Loop::new(copy, body, source) };
            ir.graph.set_name(condition, "interior");
            vec![Kind::If { condition, then: together, otherwise: vec![Kind::For(apart).at(origin)] }.at(origin)]
        }
    };
    let source = LoopSource { advice: Advice::Independent, copies: tiling.copies(), ..own.source.clone() };
    Loop { counter: tiling.thread, body, parallel: true, order, source }
}
