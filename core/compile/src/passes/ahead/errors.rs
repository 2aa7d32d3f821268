//! After an error, persistent and global variables hold what the trips before it did, and nothing of those after it. So
//! a parallel loop that changes one makes its checks first, and runs in order if any would fail.

use mat2cuda_syntax::Span;

use super::dry_run::{pruned, surviving_checks, without_writes};
use crate::RemarkKind;
use crate::analysis::{Liveness, outliving, shows_its_order};
use crate::ir::{Advice, Block, Ir, Kind, Loop, LoopSource, Operand, Renaming, Stmt, Ty, Val, placed, walk_mut};
use crate::passes::Context;
use crate::passes::schedule::guard_checks;

pub fn foresee_errors(context: &mut Context, body: &mut Block) {
    let liveness = Liveness::of(context.ir, body);
    visit(context, body, &liveness);
}

fn visit(context: &mut Context, block: &mut Block, liveness: &Liveness) {
    for mut stmt in std::mem::take(block) {
        let origin = stmt.origin;
        if let Kind::For(own @ Loop { parallel: true, .. }) = &mut stmt.kind {
            if !own.source.user || !shows_its_order(context.ir, &own.body) {
                block.push(stmt);
                continue;
            }
            if let Some((trial, fails)) = trial(context, own, origin, liveness) {
                block.extend(trial);
                let then = in_order(context.ir, &stmt);
                block.push(Kind::If { condition: fails, then, otherwise: vec![stmt] }.at(origin));
                continue;
            }
            own.parallel = false;
            let text = "in order: it changes a persistent or global variable, and whether it fails depends on that";
            context.remark(origin, RemarkKind::Serial, text);
        }
        stmt.kind.blocks_mut().for_each(|inner| visit(context, inner, liveness));
        block.push(stmt);
    }
}

/// Code after which a value tells whether the loop may fail. Checks that follow from sizes need no loop.
fn trial(context: &mut Context, own: &Loop, origin: Span, liveness: &Liveness) -> Option<(Block, Val)> {
    let ir = &mut *context.ir;
    let shared = outliving(ir, &own.body, &liveness.after_loop(own.counter));
    let (counter, var) = (ir.graph.counter(ir.graph.count(own.counter)), ir.var(Ty::LOGICAL));
    ir.name_loc(var, "fails");
    let ([no, yes], mut tests) = ([false, true].map(|truth| ir.graph.truth(truth)), Vec::new());
    let (mut body, stale) = without_writes(ir, own, counter, &shared);
    guard_checks(&mut ir.graph, &mut body, counter, yes, &mut tests);
    let body = surviving_checks(ir, body, &[Kind::Set { var, value: yes }]);
    let (found, fits) = (ir.graph.pin(Ty::LOGICAL), ir.graph.all(&tests));
    let trips = Kind::For(Loop { parallel: true, ..Loop::independent(counter, body) });
    // Nothing may be read until the sizes are known to fit.
    let when_fitting = Kind::If { condition: fits, then: vec![trips.at(origin)], otherwise: Block::new() };
    let trial = placed(vec![Kind::Set { var, value: no }, when_fitting, Kind::Get { to: found, var }], origin);
    let misfits = ir.graph.not(fits);
    let fails = ir.graph.or(misfits, found);
    Some((pruned(context, trial, vec![Operand::Scalar(found)], &stale)?, fails))
}

fn in_order(ir: &mut Ir, nest: &Stmt) -> Block {
    let mut copy = Renaming::default().block(ir, std::slice::from_ref(nest));
    walk_mut(&mut copy, &mut |stmt| {
        if let Kind::For(own) = &mut stmt.kind {
            (own.parallel, own.source) = (false, LoopSource { advice: Advice::NoKernel, ..LoopSource::default() });
        }
    });
    copy
}
