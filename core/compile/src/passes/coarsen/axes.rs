//! The ways to deal a loop's trips to threads in runs along one dimension.

use crate::analysis::Effects;
use crate::ir::{Graph, IntOp, Loop, Node, Renaming, Val};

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
    /// A thread's trips follow each other in the old loop.
    pub is_consecutive: bool,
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
    let tiling = |(factor, axis): (i64, usize)| {
        let mut tiles = extents.clone();
        let (rounded, each) = (graph.offset(extents[axis], factor - 1), graph.int(factor));
        tiles[axis] = graph.int_op(IntOp::Div, rounded, each);
        let count = graph.product(&tiles);
        let thread = graph.counter(count);
        let (at, last) = (graph.subscripts(thread, &tiles), graph.int(factor - 1));
        Tiling {
            thread,
            at,
            counter: own.counter,
            extents: extents.clone(),
            axis,
            last,
            factor,
            is_consecutive: axis == 0,
        }
    };
    ways.into_iter().map(tiling).collect()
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
    pub fn copies(&self) -> usize {
        self.factor as usize
    }

    fn along(&self, graph: &mut Graph, copy: Val) -> Val {
        graph.sum(&[(self.at[self.axis], self.factor), (copy, 1)], 0)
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
