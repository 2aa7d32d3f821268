//! Takes several steps of a time loop over a stencil in one pass over memory.
//!
//! A warp holds a tile of rows, a few in each thread, and marches along the columns. For each step it keeps the last
//! few columns in registers, and gets the rows above and below from its neighbours. Values near the tile's edge go
//! stale with every step, so tiles overlap by that much. Each element is computed by the same operations as before.

mod borders;
mod march;
mod padding;
mod recognise;

use self::march::blocked;
use self::recognise::recognise;
use super::Context;
use crate::RemarkKind;
use crate::analysis::Liveness;
use crate::ir::{Block, Kind};

/// Smaller grids stay in the cache.
const MIN_ELEMENTS: f64 = 1e5;

pub fn block_time_steps(context: &mut Context, body: &mut Block) {
    let liveness = Liveness::of(context.ir, body);
    visit(context, body, &liveness);
}

fn visit(context: &mut Context, block: &mut Block, liveness: &Liveness) {
    let least = if context.options.all_kernels { 0.0 } else { MIN_ELEMENTS };
    for mut stmt in std::mem::take(block) {
        let stencil = recognise(context.ir, &stmt, liveness, least);
        if let Some((loops, steps)) = stencil.and_then(|stencil| blocked(context.ir, &stencil, stmt.origin)) {
            context.remarks.retain(|remark| remark.span != stmt.origin);
            let text = format!("{steps} trips are taken in each pass over memory");
            context.remark(stmt.origin, RemarkKind::Folded, text);
            block.extend(loops.map(|kind| kind.at(stmt.origin)));
            continue;
        }
        if !matches!(&stmt.kind, Kind::For(own) if own.parallel) {
            stmt.kind.blocks_mut().for_each(|inner| visit(context, inner, liveness));
        }
        block.push(stmt);
    }
}
