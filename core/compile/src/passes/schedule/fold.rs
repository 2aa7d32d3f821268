//! Reductions across workers. Each runs the loop's body as it is, on its own copies; then the copies are combined.

use mat2cuda_array::scalar::Op;
use mat2cuda_syntax::Span;

use crate::analysis::{Effects, Reduction};
use crate::ir::{Block, Fold, Ir, Kind, Loc, Loop, Stmt, Ty, Val, contains, each_block};

/// A fold, with the statements that go around its loop.
#[derive(Default)]
pub(super) struct Folding {
    /// Runs once, before the work is shared.
    pub before: Block,
    /// Runs in every worker.
    pub start: Block,
    pub after: Block,
    pub fold: Option<Fold>,
}

/// What the statements leave in a variable, if that is plain to see.
pub(in crate::passes) fn last_value(block: &[Stmt], wanted: Loc) -> Option<Val> {
    let last = block.iter().rev().take(64).find(|stmt| Effects::of_stmt(stmt).writes.contains(&wanted))?;
    if let Kind::Set { value, .. } = last.kind { Some(value) } else { None }
}

/// `earlier` are the statements before the loop.
pub(super) fn folding(
    ir: &mut Ir,
    own: &mut Loop,
    reductions: &[Reduction],
    origin: Span,
    earlier: &[Stmt],
) -> Folding {
    let mut folding = Folding::default();
    let mut fold = Fold { vars: Vec::new(), left: Vec::new(), right: Vec::new(), combined: Vec::new() };
    for reduction in reductions {
        let (marker, mut vars) = match reduction {
            &Reduction::Combine { var, op } => {
                let ty = ir[var].ty;
                let [old, total, left, right] = [(); 4].map(|()| ir.graph.pin(ty));
                let nothing = ir.graph.identity_of(op, ty);
                folding.start.push(Kind::Set { var, value: nothing }.at(origin));
                if last_value(earlier, var) != Some(nothing) {
                    folding.before.push(Kind::Get { to: old, var }.at(origin));
                    let after =
                        [Kind::Get { to: total, var }, Kind::Set { var, value: ir.graph.math(op, &[old, total]) }];
                    folding.after.extend(after.map(|kind| kind.at(origin)));
                }
                fold.add(var, left, right, ir.graph.math(op, &[left, right]));
                continue;
            }
            Reduction::Best { key, payload, .. } => (*key, [&[*key], &payload[..]].concat()),
            &Reduction::Last(var) => (var, vec![var]),
        };
        // Each worker notes the trip on which it last set the variables; that settles ties.
        let none = ir.graph.int(-1);
        let notes_trip = |&var: &Loc| {
            let is_set =
                |kind: &Kind| matches!(*kind, Kind::Set { var: set, value } if set == var && value == own.counter);
            var != marker && last_value(earlier, var) == Some(none) && contains(&own.body, &is_set)
        };
        let trip = vars.iter().position(notes_trip).map(|at| vars.remove(at)).unwrap_or_else(|| {
            let trip = ir.var(Ty::Index);
            ir.name_loc(trip, "trip");
            folding.start.push(Kind::Set { var: trip, value: none }.at(origin));
            note_trips(&mut own.body, marker, trip, own.counter);
            trip
        });
        vars.push(trip);
        let [left, right] = [(); 2].map(|()| vars.iter().map(|&var| ir.graph.pin(ir[var].ty)).collect::<Vec<_>>());
        let graph = &mut ir.graph;
        let (first, second) = (left[left.len() - 1], right[right.len() - 1]);
        let take_right = match reduction {
            Reduction::Best { beats, last_of_ties, .. } => {
                let tie = if *last_of_ties { graph.less(first, second) } else { graph.less(second, first) };
                let (wins, loses) = (beats.apply(graph, right[0], left[0]), beats.apply(graph, left[0], right[0]));
                let level = graph.math(Op::Not, &[loses]);
                let on_ties = graph.and(level, tie);
                graph.or(wins, on_ties)
            }
            _ => graph.less(first, second),
        };
        for ((var, left), right) in vars.into_iter().zip(left).zip(right) {
            fold.add(var, left, right, graph.select(take_right, right, left));
        }
    }
    folding.fold = (!fold.vars.is_empty()).then_some(fold);
    folding
}

fn note_trips(body: &mut Block, marker: Loc, trip: Loc, counter: Val) {
    each_block(body, &mut |block| {
        if let Some(at) = block.iter().position(|stmt| matches!(stmt.kind, Kind::Set { var, .. } if var == marker)) {
            block.insert(at, Kind::Set { var: trip, value: counter }.at(block[at].origin));
        }
    });
}

impl Fold {
    fn add(&mut self, var: Loc, left: Val, right: Val, combined: Val) {
        self.vars.push(var);
        self.left.push(left);
        self.right.push(right);
        self.combined.push(combined);
    }
}
