//! In a nest that sums over all pairs of one set, as forces and kernel densities do, most of the work on a pair is the
//! same both ways round. So a kernel takes each pair once and adds to the sums of both members. The nest is left with
//! the pairs inside each tile, and with those partial sums. Each term has the value that it had.

mod mirror;
mod recognise;
mod tiles;

use super::Context;
use crate::RemarkKind;
use crate::analysis::Liveness;
use crate::ir::{Block, Kind};

pub fn share_between_pairs(context: &mut Context, body: &mut Block) {
    let liveness = Liveness::of(context.ir, body);
    visit(context, body, &liveness);
}

fn visit(context: &mut Context, block: &mut Block, liveness: &Liveness) {
    for mut stmt in std::mem::take(block) {
        match &mut stmt.kind {
            Kind::For(outer) if outer.parallel => {
                // From the last, since each leaves a second loop behind it.
                for at in (0..outer.body.len()).rev() {
                    let Some(pairs) = recognise::recognise(context.ir, outer, at, liveness) else { continue };
                    let Some(plan) = tiles::plan(context.ir, &pairs, context.options.all_kernels) else { continue };
                    let text = "each pair is worked out once, for the sums of both its members";
                    context.remark(outer.body[at].origin, RemarkKind::Folded, text);
                    block.extend(tiles::tiled(context.ir, &pairs, plan, outer, at));
                }
            }
            kind => kind.blocks_mut().for_each(|inner| visit(context, inner, liveness)),
        }
        block.push(stmt);
    }
}
