//! Gives a thread a whole row of a tall matrix with few columns, such as a particle's coordinates or a pixel's colours.
//! Statements on such matrices then fuse with those on their columns and row sums, and what is between stays in registers.

use super::axes::{Tiling, whole_rows};
use super::{foldable_sums, jam, price};
use crate::analysis::Liveness;
use crate::ir::{Advice, Block, Graph, Kind, Loop, LoopSource, Team, Val, contains};
use crate::passes::Context;
use crate::passes::schedule::workers;

const MAX_COLUMNS: i64 = 16;
const MIN_ROWS: f64 = 32768.0;

pub fn take_whole_rows(context: &mut Context, body: &mut Block) {
    let liveness = Liveness::of(context.ir, body);
    visit(context, body, &liveness);
}

fn visit(context: &mut Context, block: &mut Block, liveness: &Liveness) {
    let least = if context.options.all_kernels { MAX_COLUMNS as f64 } else { MIN_ROWS };
    let (mut tilings, mut wanted) = (Vec::new(), Vec::<Val>::new());
    for (at, stmt) in block.iter_mut().enumerate() {
        let graph = &mut context.ir.graph;
        let Kind::For(own @ Loop { parallel: true, .. }) = &stmt.kind else {
            stmt.kind.blocks_mut().for_each(|inner| visit(context, inner, liveness));
            continue;
        };
        let tiling = whole_rows(graph, own, MAX_COLUMNS, least).filter(|_| workers(graph, own) == Team::Thread);
        wanted.push(graph.count(own.counter));
        wanted.extend(
            tiling.as_ref().filter(|tiling| differs_by_column(graph, own, tiling)).map(|own| graph.count(own.thread)),
        );
        tilings.extend(tiling.map(|tiling| (at, tiling)));
    }
    for (at, tiling) in tilings {
        let (origin, Kind::For(own)) = (block[at].origin, &mut block[at].kind) else { continue };
        let graph = &context.ir.graph;
        let fits = price::size(graph, &own.body) * tiling.copies() <= price::MAX_WRITTEN;
        if wanted.contains(&graph.count(tiling.thread))
            && fits
            && tiling.keeps_faults_in_order(own, &own.body)
            && let Some(sums) = foldable_sums(context, own, liveness)
        {
            let body = jam::in_step(context.ir, &tiling, &own.body, &sums, origin);
            let order = tiling.trip_number(&mut context.ir.graph, 0).val(&mut context.ir.graph, own.order);
            let source = LoopSource { advice: Advice::Independent, ..own.source.clone() };
            *own = Loop { counter: tiling.thread, body, parallel: true, order, source };
        }
    }
}

/// Whether the loop branches on the column, as it does to build a matrix from separate columns.
fn differs_by_column(graph: &mut Graph, own: &Loop, tiling: &Tiling) -> bool {
    let column = tiling.old_subscript(graph);
    contains(&own.body, &|kind| matches!(kind, Kind::If { condition, .. } if graph.depends(*condition, column)))
}
