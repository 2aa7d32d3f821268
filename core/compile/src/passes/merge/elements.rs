//! Loops with the same count become one, when they meet only in the element of the trip.

use std::collections::HashSet;

use super::{Rule, are_short};
use crate::analysis::{Effects, own_row};
use crate::ir::{Graph, Ir, Kind, Loc, Loop, contains, statements};

const MAX_FED_TRIPS: f64 = 16_384.0;

pub struct Elements {
    /// Inside one thread, a loop that runs in order holds no other back.
    pub in_one_thread: bool,
}

impl Elements {
    pub const PARALLEL: Elements = Elements { in_one_thread: false };
}

impl Rule for Elements {
    /// A short loop around parallel ones is left alone: its shape decides how threads are assigned.
    fn seeks(&self, graph: &Graph, own: &Loop) -> bool {
        let is_wide = |inner: &Loop| inner.parallel && graph.typical(graph.count(inner.counter)) > 64.0;
        let nested = contains(&own.body, &|kind| matches!(kind, Kind::For(inner) if is_wide(inner)));
        (own.parallel || self.in_one_thread) && !nested && own.source.kernel_name.is_none()
    }

    fn suits(&self, ir: &mut Ir, loops @ [first, second]: [&Loop; 2], effects: [&Effects; 2]) -> Option<bool> {
        let graph = &mut ir.graph;
        let alike = graph.count(first.counter) == graph.count(second.counter);
        (alike && (self.seeks(graph, first) || feeds(graph, loops, effects)) && are_short(loops)).then_some(())?;
        Some(effects[0].conflicts(effects[1]).all(|loc| meet_in_own_rows(graph, loops, loc)))
    }
}

/// A nest may take in a loop that only folds its results, as a test for convergence does.
fn feeds(graph: &Graph, [nest, follower]: [&Loop; 2], effects: [&Effects; 2]) -> bool {
    let only_folds = !contains(&follower.body, &|kind| {
        !matches!(kind, Kind::Load { .. } | Kind::Get { .. } | Kind::Set { .. } | Kind::Comment(_))
    });
    let is_fed = !effects[0].writes.is_disjoint(&effects[1].reads);
    // A loop that ends in a fold runs in one wave, which suits only a nest with few trips.
    let is_short = graph.typical(graph.count(nest.counter)) <= MAX_FED_TRIPS;
    nest.parallel && nest.source.kernel_name.is_none() && only_folds && is_fed && is_short
}

/// Whether each element of `loc` that both loops touch belongs to the same trip of each.
fn meet_in_own_rows(graph: &mut Graph, loops: [&Loop; 2], loc: Loc) -> bool {
    let [first, second] = loops.map(|own| own_row(graph, own, loc).map(|row| row.scale));
    first.is_some() && first == second || meet_in_own_columns(graph, loops, loc)
}

/// The same where every access has the trip as its last subscript, in an array of one size.
fn meet_in_own_columns(graph: &Graph, loops: [&Loop; 2], loc: Loc) -> bool {
    let mut sizes = HashSet::new();
    let is_own = |own: &Loop| {
        let mut touches = statements(&own.body).into_iter().filter(|stmt| stmt.kind.mentions(loc));
        touches.all(|stmt| match stmt.kind.access().map(|access| access.1.as_slice()) {
            Some(&[(row, rows), (col, cols)]) => {
                sizes.insert([rows, cols]);
                col == own.counter && graph.older(row, own.counter) && graph.older(rows, own.counter)
            }
            _ => false,
        })
    };
    loops.into_iter().all(is_own) && sizes.len() == 1
}
