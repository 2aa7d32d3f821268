//! Removes what does not matter, and finds where each array is last used.

use super::Context;
use crate::analysis::{Effects, Liveness};
use crate::ir::{Block, Call, Kind, Operand, Routine, diverges, walk_mut};

/// Also marks the copies that can be moves.
pub fn remove_dead(context: &mut Context, body: &mut Block) {
    Liveness::of(context.ir, body).sweep(body, false, &|mut stmt, last_uses, _| {
        if let Kind::Copy { from, last, .. } = &mut stmt.kind {
            *last = last_uses.contains(from);
        }
        vec![stmt]
    });
}

/// Tells a library routine not to compute an orthogonal factor or a permutation that nothing reads.
pub fn omit_unused_results(_: &mut Context, body: &mut Block) {
    let reads = Effects::of(body).reads;
    walk_mut(body, &mut |stmt| {
        let Kind::Call(Call { routine: Routine::Device(name), outs, .. }) = &mut stmt.kind else { return };
        // Each may go only if those before it do.
        let optional: &[usize] = match name.as_str() {
            "qr" => &[0],
            "svd" => &[0, 2],
            "sort" => &[1],
            _ => return,
        };
        for &at in optional {
            if outs[at].array().is_some_and(|array| reads.contains(&array)) {
                break;
            }
            outs[at] = Operand::Omitted;
        }
    });
}

/// Gives memory back as early as possible. Inside a loop it is kept, for the next trip.
pub fn release_arrays(context: &mut Context, body: &mut Block) {
    Liveness::of(context.ir, body).sweep(body, false, &|stmt, last_uses, in_loop| {
        let consumed =
            matches!(stmt.kind, Kind::Copy { .. }) || diverges(std::slice::from_ref(&stmt), &context.ir.graph);
        let releases =
            last_uses.iter().filter(|_| !in_loop && !consumed).map(|&array| Kind::Release(array).at(stmt.origin));
        let releases: Vec<_> = releases.collect();
        [vec![stmt], releases].concat()
    });
}
