//! A loop that a team shares waits for memory on every trip, unless the loads of several are in flight together. They
//! can be once its light branches are gone.

use std::collections::HashSet;

use crate::analysis::{Effects, work};
use crate::ir::{Block, Kind, Spread, contains};
use crate::passes::Context;
use crate::passes::simplify::simplify;
use crate::passes::speculate::{Values, speculate};

/// The most work that a trip may have, since it will do all of it.
const MAX_WORK: f64 = 48.0;

pub(super) fn straighten(context: &mut Context, spread: &mut Spread) {
    let (ir, body) = (&mut *context.ir, &mut spread.body);
    let plain = |kind: &Kind| {
        matches!(kind, Kind::Load { .. } | Kind::Get { .. } | Kind::Set { .. } | Kind::If { .. } | Kind::Comment(_))
    };
    let light = work(&ir.graph, body, spread.counter, &|_| 1.0, &mut HashSet::new()) <= MAX_WORK;
    let (Some(fold), Some(first)) = (&spread.fold, body.first()) else { return };
    if !light || contains(body, &|kind| !plain(kind)) || !contains(body, &|kind| matches!(kind, Kind::If { .. })) {
        return;
    }
    let (origin, written, always) = (first.origin, Effects::of(body).writes, ir.graph.truth(true));
    let carried: Vec<_> = fold.vars.iter().copied().filter(|var| written.contains(var)).collect();
    let mut values: Values = carried.iter().map(|&var| (var, ir.graph.pin(ir[var].ty))).collect();
    let mut out: Block = values.iter().map(|(&var, &to)| Kind::Get { to, var }.at(origin)).collect();
    speculate(ir, std::mem::take(body), always, &mut values, &mut out);
    out.extend(carried.into_iter().map(|var| Kind::Set { var, value: values[&var] }.at(origin)));
    simplify(context, &mut out);
    (spread.body, spread.unroll) = (out, true);
}
