//! Keeps persistent and global variables as MATLAB leaves them after an error. The host learns of a failed check in a
//! kernel only when it waits, so it waits before it changes one.

use super::Context;
use crate::analysis::Effects;
use crate::ir::{Block, Call, Ir, Kind, Routine, Stmt, contains};

pub fn wait_before_changes(context: &mut Context, body: &mut Block) {
    visit(context.ir, body, false);
}

fn may_fail_unseen(kind: &Kind) -> bool {
    match kind {
        Kind::Kernel(kernel) => contains(&kernel.body, &|inner| matches!(inner, Kind::Check(_))),
        Kind::Call(call) => matches!(call.routine, Routine::Function { .. }),
        _ => false,
    }
}

/// `pending` tells whether a kernel may have failed before the block.
fn visit(ir: &Ir, block: &mut Block, mut pending: bool) {
    for mut stmt in std::mem::take(block) {
        let fails = contains(std::slice::from_ref(&stmt), &may_fail_unseen);
        if (pending || fails) && Effects::of_stmt(&stmt).changes_state(ir) {
            if fails && !may_fail_unseen(&stmt.kind) {
                let before = pending || stmt.kind.is_loop();
                stmt.kind.blocks_mut().for_each(|inner| visit(ir, inner, before));
            } else if std::mem::take(&mut pending) {
                block.push(wait(&stmt));
            }
        }
        pending |= fails;
        block.push(stmt);
    }
}

fn wait(before: &Stmt) -> Stmt {
    let routine = Routine::Effect("raise_pending_fault");
    Kind::Call(Call { routine, outs: Vec::new(), args: Vec::new() }).at(before.origin)
}
