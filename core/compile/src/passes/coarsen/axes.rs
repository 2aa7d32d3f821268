//! The ways to deal a loop's trips to threads in runs along one dimension.

use crate::analysis::Effects;
use crate::ir::{Graph, IntOp, Kind, Loop, Node, Renaming, Stmt, Val, contains, walk};

pub struct Tiling {
    /// The counter of the loop over threads, and its subscripts.
    pub thread: Val,
    at: Vec<Val>,
    /// The counter of the old loop, and the extents that its subscripts have.
    counter: Val,
    extents: Vec<Val>,
    axis: usize,
    /// The number of a thread's last trip, from zero.
    pub last: Val,
    factor: i64,
    /// The last run is moved back to be a whole one.
    overlaps: bool,
}

/// From the fewest trips a thread to the most, starting with one. `any` includes those that waste many threads.
pub fn tilings(graph: &mut Graph, own: &Loop, factors: &[i64], any: bool) -> Vec<Tiling> {
    let extents = extents(graph, own).unwrap_or_else(|| vec![graph.count(own.counter)]);
    let mut ways = vec![(1, 0)];
    for (axis, &extent) in extents.iter().enumerate() {
        match graph.as_int(extent) {
            Some(whole @ ..=4) => ways.push((whole, axis)),
            _ => ways.extend(factors.iter().filter(|&&k| any || fills(graph, extent, k)).map(|&k| (k, axis))),
        }
    }
    ways.sort();
    // A thread with inner loops that had to take its trips one by one would hold up the whole launch.
    let overlaps = contains(&own.body, &Kind::is_loop) && is_repeatable(own);
    ways.into_iter().map(|(factor, axis)| Tiling::new(graph, own, &extents, (factor, axis), overlaps)).collect()
}

/// The tiling that gives a thread all of a short first or last dimension.
pub fn whole_rows(graph: &mut Graph, own: &Loop, most_columns: i64, least_rows: f64) -> Option<Tiling> {
    let extents = extents(graph, own).filter(|extents| extents.len() > 1)?;
    let columns = |axis: usize| Some((graph.as_int(extents[axis]).filter(|&k| k <= most_columns)?, axis));
    let way = columns(extents.len() - 1).or(columns(0))?;
    (graph.typical(graph.count(own.counter)) >= least_rows * way.0 as f64)
        .then(|| Tiling::new(graph, own, &extents, way, false))
}

/// Whether a trip may run twice, if only one run stores.
fn is_repeatable(own: &Loop) -> bool {
    let (effects, mut arrays) = (Effects::of(&own.body), Vec::new());
    walk(&own.body, &mut |stmt| arrays.extend(stmt.kind.access().map(|access| access.0)));
    arrays.iter().all(|array| !effects.reads.contains(array) || !effects.writes.contains(array))
}

/// Whether few threads would be left with less than a full run.
fn fills(graph: &Graph, extent: Val, factor: i64) -> bool {
    graph.as_int(extent).is_some_and(|extent| extent % factor == 0) || graph.typical(extent) >= 16.0 * factor as f64
}

/// The extents into which the body splits the counter.
fn extents(graph: &mut Graph, own: &Loop) -> Option<Vec<Val>> {
    let mut nodes: Vec<_> = Effects::nodes(graph, &own.body).into_iter().collect();
    nodes.sort();
    let mut ends = Vec::new();
    for val in nodes {
        if let Node::Subscript { position, stride, extent, .. } = *graph.node(val)
            && position == own.counter
        {
            ends.extend([stride, graph.mul(stride, extent)]);
        }
    }
    let (count, mut stride, mut extents) = (graph.count(own.counter), graph.int(1), Vec::new());
    ends.sort_by(|&a, &b| graph.typical(a).total_cmp(&graph.typical(b)));
    for end in ends.into_iter().chain([count]) {
        if let Some(extent) = graph.exact_quotient(end, stride).filter(|&extent| graph.as_int(extent) != Some(1))
            && graph.exact_quotient(count, end).is_some()
        {
            extents.push(extent);
            stride = end;
        }
    }
    (stride == count && !extents.is_empty()).then_some(extents)
}

impl Tiling {
    fn new(graph: &mut Graph, own: &Loop, extents: &[Val], (factor, axis): (i64, usize), overlaps: bool) -> Tiling {
        let mut tiles = extents.to_vec();
        let (rounded, each) = (graph.offset(extents[axis], factor - 1), graph.int(factor));
        tiles[axis] = graph.int_op(IntOp::Div, rounded, each);
        let count = graph.product(&tiles);
        let thread = graph.counter(count);
        let (at, last) = (graph.subscripts(thread, &tiles), graph.int(factor - 1));
        let overlaps = overlaps && axis > 0 && factor > 1;
        Tiling { thread, at, counter: own.counter, extents: extents.to_vec(), axis, last, factor, overlaps }
    }

    /// Trips in step meet their failures in another order, which only a statement on whole arrays leaves open.
    pub fn keeps_faults_in_order(&self, own: &Loop, body: &[Stmt]) -> bool {
        let checked = contains(body, &Kind::is_matlab_check);
        self.factor == 1 || !checked || !own.source.user && self.axis == 0
    }

    /// The share of warps in which some thread meets a border across the lanes.
    pub fn share_at_borders(&self, graph: &mut Graph, tests: &[Val]) -> f64 {
        let lanes = graph.subscripts(self.counter, &self.extents)[0];
        let rows = 32.0 * if self.axis == 0 { self.factor as f64 } else { 1.0 };
        let has_borders = tests.iter().any(|&test| graph.depends(test, lanes));
        if has_borders { (1.5 * rows / graph.typical(self.extents[0])).min(1.0) } else { 0.0 }
    }

    /// The old loop's subscript along the runs.
    pub fn old_subscript(&self, graph: &mut Graph) -> Val {
        graph.subscripts(self.counter, &self.extents)[self.axis]
    }

    /// Whether a trip is not also the previous thread's.
    pub fn owns(&self, graph: &mut Graph, copy: Val) -> Val {
        let (along, first) = (self.along(graph, copy), graph.sum(&[(self.at[self.axis], self.factor)], 0));
        graph.at_most(first, along)
    }

    pub fn copies(&self) -> usize {
        self.factor as usize
    }

    fn along(&self, graph: &mut Graph, copy: Val) -> Val {
        let mut first = graph.sum(&[(self.at[self.axis], self.factor)], 0);
        if self.overlaps {
            let latest = graph.offset(self.extents[self.axis], -self.factor);
            let latest = graph.at_least_zero(latest);
            first = graph.int_op(IntOp::Min, first, latest);
        }
        graph.add(first, copy)
    }

    /// Whether the thread has a trip with this number.
    pub fn exists(&self, graph: &mut Graph, copy: Val) -> Val {
        let along = self.along(graph, copy);
        if self.factor == 1 { graph.truth(true) } else { graph.less(along, self.extents[self.axis]) }
    }

    /// What turns the old loop's body into one of the thread's trips.
    pub fn trip(&self, graph: &mut Graph, copy: Val) -> Renaming {
        let mut at = self.at.clone();
        at[self.axis] = self.along(graph, copy);
        let place: Vec<_> = at.iter().copied().zip(self.extents.iter().copied()).collect();
        let mut renaming = Renaming::of([(self.counter, graph.position(&place))]);
        renaming.vals.extend(graph.subscripts(self.counter, &self.extents).into_iter().zip(at));
        renaming
    }

    pub fn trip_number(&self, graph: &mut Graph, copy: usize) -> Renaming {
        let copy = graph.int(copy as i64);
        self.trip(graph, copy)
    }
}
