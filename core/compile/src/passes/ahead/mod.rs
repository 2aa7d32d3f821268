//! Loops whose trips may run in any order once a dry run has found out what the others will do.

mod dry_run;
mod errors;
mod totals;
mod winners;

pub use self::errors::foresee_errors;
use super::Context;
use crate::analysis::{Liveness, Locs, Obstacle, Verdict, judge, shows_its_order, work};
use crate::ir::{Advice, Block, Graph, Ir, Kind, Loop, Stmt, Val, each_block};

/// Fewer trips, or less work in all, do not pay for the launches.
const MIN_TRIPS: f64 = 512.0;
const MIN_WORK: f64 = 3e5;

/// Where a loop stands.
struct Setting<'a> {
    live: Locs,
    around: &'a [Val],
    origin: mat2cuda_syntax::Span,
}

pub fn look_ahead(context: &mut Context, body: &mut Block) {
    let liveness = Liveness::of(context.ir, body);
    visit(context, body, &liveness, &[]);
}

fn visit(context: &mut Context, block: &mut Block, liveness: &Liveness, around: &[Val]) {
    for mut stmt in std::mem::take(block) {
        match &mut stmt.kind {
            Kind::For(own) if own.source.advice == Advice::NoKernel || !own.source.user => {}
            Kind::For(own) => {
                let setting = Setting { live: liveness.after_loop(own.counter), around, origin: stmt.origin };
                // Inside a parallel loop there is nothing to gain.
                if let Verdict::Serial(obstacle) = judge(context.ir, own, &setting.live, around) {
                    let is_worthwhile = context.options.all_kernels || is_long(&context.ir.graph, own);
                    let before = match obstacle {
                        _ if !is_worthwhile || shows_its_order(context.ir, &own.body) => None,
                        Obstacle::Scalar(var) => totals::scanned(context, own, var, &setting),
                        Obstacle::Accesses { .. } => winners::claimed(context, own, &setting),
                        _ => None,
                    };
                    match before {
                        Some(before) => block.extend(before),
                        None => visit(context, &mut own.body, liveness, &[around, &[own.counter]].concat()),
                    }
                }
            }
            kind => kind.blocks_mut().for_each(|inner| visit(context, inner, liveness, around)),
        }
        block.push(stmt);
    }
}

fn total_work(graph: &Graph, own: &Loop) -> f64 {
    let each = work(graph, &own.body, own.counter, &|count| graph.typical(count), &mut Default::default());
    graph.typical(graph.count(own.counter)) * each
}

fn is_long(graph: &Graph, own: &Loop) -> bool {
    graph.typical(graph.count(own.counter)) >= MIN_TRIPS && total_work(graph, own) >= MIN_WORK
}

impl Setting<'_> {
    /// Whether the trips are independent, apart from their stores to these arrays.
    fn is_parallel_but_for(&self, ir: &mut Ir, mut own: Loop, arrays: &Locs) -> bool {
        let is_left_out = |stmt: &Stmt| stmt.kind.access().is_some_and(|access| arrays.contains(&access.0));
        each_block(&mut own.body, &mut |block| block.retain(|stmt| !is_left_out(stmt)));
        matches!(judge(ir, &own, &self.live, self.around), Verdict::Parallel(atomic) if atomic.is_empty())
    }
}
