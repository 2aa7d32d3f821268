//! Scalars that a loop carries from trip to trip, in ways that survive running the trips in any order.

use mat2cuda_array::scalar::Op;
use rustc_hash::FxHashSet;

use super::{Effects, Locs, exposed};
use crate::ir::{Graph, Helper, Ir, Kind, Loc, Loop, Node, Renaming, Stmt, Ty, Val, statements};

#[derive(Clone, Debug)]
pub enum Reduction {
    /// `var = op(var, ...)`
    Combine { var: Loc, op: Op },
    /// `if value beats key, key = value; payload = ...; end`. `beats` is the strict comparison, of `value` and `key`.
    Best { key: Loc, payload: Vec<Loc>, beats: Beats, last_of_ties: bool },
    /// Only the value from the last trip that sets it is used.
    Last(Loc),
}

#[derive(Clone, Copy, Debug)]
pub enum Beats {
    Math(Op),
    Helper(Helper),
}

impl Beats {
    pub fn apply(self, graph: &mut Graph, value: Val, key: Val) -> Val {
        match self {
            Beats::Math(op) => graph.math(op, &[value, key]),
            Beats::Helper(helper) => graph.helper(helper, &[value, key], Ty::LOGICAL),
        }
    }
}

/// How each scalar that outlives a trip is combined, or one that cannot be.
pub fn reductions(ir: &mut Ir, own: &Loop, live_after: &Locs) -> Result<Vec<Reduction>, Loc> {
    let (written, carried) = (Effects::of(&own.body).writes, exposed(&ir.graph, &own.body));
    let stmts = statements(&own.body);
    let scalars: Vec<_> = written.into_iter().filter(|&var| !ir[var].array).collect();
    let mut found = Vec::new();
    for &var in scalars.iter().filter(|var| carried.contains(var)) {
        found.push(
            combination(&mut ir.graph, &stmts, var, own.counter)
                .or_else(|| best(&ir.graph, &stmts, var, &carried))
                .ok_or(var)?,
        );
    }
    let is_payload =
        |var: &Loc| found.iter().any(|own| matches!(own, Reduction::Best { payload, .. } if payload.contains(var)));
    let last = scalars
        .iter()
        .filter(|&var| !carried.contains(var) && (live_after.contains(var) || ir[*var].lasting) && !is_payload(var));
    let last: Vec<_> = last.map(|&var| Reduction::Last(var)).collect();
    Ok([found, last].concat())
}

/// Makes a change to a parallel nest, unless that hides one of its reductions, and so would leave a loop to one thread.
pub fn keeping_reductions(ir: &mut Ir, own: &mut Loop, change: impl FnOnce(&mut Ir, &mut Loop)) {
    let unrecognised = |ir: &mut Ir, nest: &Loop| {
        let inner = statements(&nest.body).into_iter().filter_map(|stmt| match &stmt.kind {
            Kind::For(inner @ Loop { parallel: true, .. }) => Some(inner),
            _ => None,
        });
        inner.chain([nest]).filter(|own| reductions(ir, own, &Locs::new()).is_err()).count()
    };
    let (before, start) = (own.clone(), ir.next_loc());
    change(ir, own);
    // Only a new variable can come between a reduction's parts.
    if ir.next_loc() > start && unrecognised(ir, own) > unrecognised(ir, &before) {
        *own = before;
    }
}

/// Whether the loop only folds values into the variable, and uses it for nothing else.
pub fn is_folded(graph: &mut Graph, own: &Loop, var: Loc) -> bool {
    combination(graph, &statements(&own.body), var, own.counter).is_some()
}

pub fn reads_of(stmts: &[&Stmt], wanted: Loc) -> Vec<Val> {
    stmts
        .iter()
        .filter_map(|stmt| if let Kind::Get { to, var } = stmt.kind { (var == wanted).then_some(to) } else { None })
        .collect()
}

/// Whether the `olds` are used other than by `updates`, or by one that an inner loop repeats on the same old value.
pub(super) fn used_elsewhere(graph: &Graph, stmts: &[&Stmt], olds: &[Val], updates: &dyn Fn(&Stmt) -> bool) -> bool {
    let repeats = |stmt: &Stmt| {
        let inside = statements(std::slice::from_ref(stmt));
        let fresh: FxHashSet<_> = inside.iter().flat_map(|inner| inner.kind.defines()).collect();
        let stale: Vec<_> = olds.iter().copied().filter(|old| !fresh.contains(old)).collect();
        any_uses(
            graph,
            inside.into_iter().filter(|inner| updates(inner)).flat_map(|inner| inner.kind.uses(graph)),
            &stale,
        )
    };
    any_uses(graph, stmts.iter().filter(|stmt| !updates(stmt)).flat_map(|stmt| stmt.kind.uses(graph)), olds)
        || stmts.iter().any(|stmt| stmt.kind.is_loop() && repeats(stmt))
}

/// Whether any of `roots` depends on any of `vals`.
pub(super) fn any_uses(graph: &Graph, roots: impl Iterator<Item = Val>, vals: &[Val]) -> bool {
    let mut seen = FxHashSet::default();
    roots.for_each(|root| graph.reach(root, &mut seen, &mut |_| {}));
    vals.iter().any(|val| seen.contains(val))
}

fn combination(graph: &mut Graph, stmts: &[&Stmt], wanted: Loc, counter: Val) -> Option<Reduction> {
    let (olds, sets) =
        (reads_of(stmts, wanted), |stmt: &Stmt| matches!(stmt.kind, Kind::Set { var, .. } if var == wanted));
    (!used_elsewhere(graph, stmts, &olds, &sets)).then_some(())?;
    let values: Vec<_> = stmts.iter().filter(|stmt| sets(stmt)).flat_map(|stmt| stmt.kind.uses(graph)).collect();
    let op = FOLDS.into_iter().find(|&op| values.iter().all(|&value| folds(graph, op, value, &olds)))?;
    // Partial sums start from zero, so they must not saturate where the true sum would not.
    let ty = graph.ty(values[0]);
    if op == Op::Plus && ty.class().is_integer() && ty.class().is_signed() {
        let small = |graph: &mut Graph, value| {
            let term = contribution(graph, op, value, &olds);
            graph.facts(term).hi <= 1.0
        };
        (ty.bytes() >= 4 && values.iter().all(|&value| small(graph, value))).then_some(())?;
    }
    // A clock that is stepped by a constant has no data to share out, and its rounding is what the code computes.
    let steps = |value| {
        let term = contribution(graph, op, value, &olds);
        ty.is_float() && graph.older(term, counter) && !(ty == Ty::DOUBLE && graph.facts(term).whole)
    };
    (op != Op::Plus || !values.into_iter().any(steps)).then_some(Reduction::Combine { var: wanted, op })
}

/// The operations that are associative and commutative, rounding aside.
pub(super) const FOLDS: [Op; 8] = [Op::Plus, Op::Times, Op::Max, Op::Min, Op::And, Op::Or, Op::Bitor, Op::Bitxor];

/// Whether `value` is one of `olds` combined by `op` with terms that do not depend on them.
pub(super) fn folds(graph: &Graph, op: Op, value: Val, olds: &[Val]) -> bool {
    let free = |val: Val| olds.iter().all(|&old| !graph.depends(val, old));
    let ty = graph.ty(value);
    // Saturation makes the order matter, unless all terms pull one way.
    let term = |val: Val| {
        let monotonic = !ty.class().is_integer()
            || !matches!(op, Op::Plus | Op::Times)
            || op == Op::Plus && graph.facts(val).lo >= 0.0;
        free(val) && monotonic && graph.ty(val).class() == ty.class()
    };
    match graph.node(value) {
        _ if olds.contains(&value) => true,
        Node::Math(Op::Minus, parts) if op == Op::Plus && ty.is_float() => {
            term(parts[1]) && folds(graph, op, parts[0], olds)
        }
        Node::Math(own, parts) if *own == op => {
            [(0, 1), (1, 0)].into_iter().any(|(old, new)| term(parts[new]) && folds(graph, op, parts[old], olds))
        }
        Node::Select(condition, a, b) => free(*condition) && folds(graph, op, *a, olds) && folds(graph, op, *b, olds),
        _ => false,
    }
}

/// What a value that [`folds`] adds to the old one.
pub(super) fn contribution(graph: &mut Graph, op: Op, value: Val, olds: &[Val]) -> Val {
    if let Node::Math(own, parts) = graph.node(value)
        && *own == op
        && let Some(old) = parts.iter().position(|part| olds.contains(part))
    {
        return graph.cast(parts[1 - old], graph.ty(value));
    }
    let identity = graph.identity_of(op, graph.ty(value));
    Renaming::of(olds.iter().map(|&old| (old, identity))).val(graph, value)
}

fn best(graph: &Graph, stmts: &[&Stmt], key: Loc, carried: &Locs) -> Option<Reduction> {
    let sets =
        |var: Loc| stmts.iter().filter(|stmt| matches!(stmt.kind, Kind::Set { var: own, .. } if own == var)).count();
    let [old] = reads_of(stmts, key)[..] else { return None };
    let (guard, condition, then) = stmts.iter().find_map(|stmt| match &stmt.kind {
        Kind::If { condition, then, otherwise } if otherwise.is_empty() && graph.depends(*condition, old) => {
            Some((*stmt, *condition, then))
        }
        _ => None,
    })?;
    (sets(key) == 1 && !used_elsewhere(graph, stmts, &[old], &|stmt| std::ptr::eq(stmt, guard))).then_some(())?;
    let (mut value, mut payload) = (None, Vec::new());
    for stmt in then {
        match stmt.kind {
            Kind::Set { var, value: new } if var == key => value = Some(new),
            Kind::Set { var, .. } if sets(var) == 1 && !carried.contains(&var) && reads_of(stmts, var).is_empty() => {
                payload.push(var)
            }
            Kind::Load { .. } | Kind::Comment(_) => {}
            _ => return None,
        }
    }
    let tests: Vec<_> = graph.conjuncts(condition).into_iter().filter(|&test| graph.depends(test, old)).collect();
    let ([test], Some(value)) = (tests.as_slice(), value) else { return None };
    let (beats, last_of_ties) = match graph.node(*test) {
        Node::Helper(helper @ (Helper::Above | Helper::Below), parts) if *parts == [value, old] => {
            (Beats::Helper(*helper), false)
        }
        Node::Math(op @ (Op::Gt | Op::Ge | Op::Lt | Op::Le), parts)
            if *parts == [value, old] || *parts == [old, value] =>
        {
            let greater = matches!(op, Op::Gt | Op::Ge) == (parts[0] == value);
            (Beats::Math(if greater { Op::Gt } else { Op::Lt }), matches!(op, Op::Ge | Op::Le))
        }
        _ => return None,
    };
    Some(Reduction::Best { key, payload, beats, last_of_ties })
}
