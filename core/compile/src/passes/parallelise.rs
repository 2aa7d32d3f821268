//! Marks the loops whose trips may run in any order, and says why the user's other loops may not.

use mat2cuda_syntax::Span;

use super::Context;
use crate::RemarkKind;
use crate::analysis::{Accumulations, Liveness, Obstacle, Verdict, accumulations, judge};
use crate::ir::{Advice, Block, Kind, Loc, Loop, Routine, Val, each_block};

pub fn parallelise(context: &mut Context, body: &mut Block) {
    let liveness = Liveness::of(context.ir, body);
    visit(context, body, &liveness, &mut Vec::new());
}

fn visit(context: &mut Context, block: &mut Block, liveness: &Liveness, around: &mut Vec<Val>) {
    for stmt in block {
        let depth = around.len();
        match &mut stmt.kind {
            Kind::For(own) if own.source.advice == Advice::NoKernel => {
                if own.source.user {
                    context.remark(stmt.origin, RemarkKind::Host, "on the host, as `coder.gpu.nokernel` asks");
                }
                continue;
            }
            Kind::For(own) => {
                decide(context, own, stmt.origin, liveness, around);
                around.push(own.counter);
            }
            Kind::Repeat(_) => context.remark(
                stmt.origin,
                RemarkKind::Serial,
                "in order: each trip of a `while` decides whether there is another",
            ),
            _ => {}
        }
        stmt.kind.blocks_mut().for_each(|inner| visit(context, inner, liveness, around));
        around.truncate(depth);
    }
}

fn decide(context: &mut Context, own: &mut Loop, origin: Span, liveness: &Liveness, around: &[Val]) {
    let atomic = match judge(context.ir, own, &liveness.after_loop(own.counter), around) {
        Verdict::Parallel(atomic) => atomic,
        Verdict::Assumed(atomic, array) => {
            let text = format!(
                "`coder.gpu.kernel` is trusted: trips are assumed not to share elements of {}",
                context.ir.describe(array)
            );
            context.remark(origin, RemarkKind::Warning, text);
            atomic
        }
        Verdict::Serial(obstacle) => {
            let reason = explain(context, &obstacle);
            match own.source.advice {
                Advice::Kernel => {
                    context.remark(origin, RemarkKind::Warning, format!("`coder.gpu.kernel` is not obeyed: {reason}"))
                }
                _ if own.source.user => context.remark(origin, RemarkKind::Serial, format!("in order: {reason}")),
                _ => {}
            }
            return;
        }
    };
    own.parallel = true;
    for array in atomic {
        make_atomic(context, own, array);
        if context.ir[array].ty.is_float() {
            let text = format!(
                "{} is accumulated atomically, so sums of fractions may round differently from run to run",
                context.ir.describe(array)
            );
            context.remark(origin, RemarkKind::Host, text);
        }
    }
}

fn make_atomic(context: &mut Context, own: &mut Loop, target: Loc) {
    let Some(Accumulations { op, terms, .. }) = accumulations(&mut context.ir.graph, &own.body, target) else { return };
    let graph = &context.ir.graph;
    each_block(&mut own.body, &mut |block| {
        block.retain(|stmt| !matches!(stmt.kind, Kind::Load { array, .. } if array == target));
        for stmt in block {
            if let Kind::Store { array, place, value } = &stmt.kind
                && let Some(&(_, value)) =
                    terms.iter().find(|&&(old, _)| *array == target && graph.depends(*value, old))
            {
                stmt.kind = Kind::Accumulate { array: target, place: place.clone(), op, value };
            }
        }
    });
}

fn explain(context: &Context, obstacle: &Obstacle) -> String {
    match obstacle {
        Obstacle::Exit(span) => format!("{} may end the loop early", context.quote(*span)),
        Obstacle::Call(span, routine) => {
            let what = match routine {
                Routine::Device(_) | Routine::Product(_) => "is large enough to run on the whole GPU by itself",
                Routine::Function { .. } => "is recursive, and runs on the host",
                Routine::Effect("random_reserve") => {
                    "draws random numbers, and not the same amount on every trip; draw them before any test"
                }
                _ => "runs on the host",
            };
            format!("{} {what}", context.quote(*span))
        }
        Obstacle::Scalar(var) => {
            format!(
                "each trip uses the value of {} from the trip before, and not as a sum or an extreme",
                context.ir.describe(*var)
            )
        }
        Obstacle::Replaced(array) => {
            format!("{} changes as a whole, and later code uses that", context.ir.describe(*array))
        }
        Obstacle::Accesses { array, write, other, other_writes } => format!(
            "{} writes an element of {} that {} may {} on another trip",
            context.quote(*write),
            context.ir.describe(*array),
            context.quote(*other),
            if *other_writes { "write" } else { "read" }
        ),
    }
}
