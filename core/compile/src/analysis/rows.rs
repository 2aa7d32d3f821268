//! Whether each trip of a loop keeps to elements of its own.

use crate::ir::{Graph, Loc, Loop, Place, Val, walk};

/// Trip `i` touches only elements `scale * i + offset`, which no other trip does.
pub struct Row {
    pub scale: i64,
    pub offsets: Vec<Val>,
    /// The length of the array, if all accesses agree on it.
    pub len: Option<Val>,
    /// The same, if the trips touch all of it.
    pub covered: Option<Val>,
}

/// How the loop touches `loc`: at the element whose position is its counter, or along one row or column.
pub fn own_row(graph: &mut Graph, own: &Loop, loc: Loc) -> Option<Row> {
    let (mut places, mut only) = (Vec::new(), true);
    walk(&own.body, &mut |stmt| {
        places.extend(stmt.kind.access().filter(|access| access.0 == loc).map(|access| access.1));
        only &= !stmt.kind.mentions(loc) || stmt.kind.access().is_some();
    });
    let found: Vec<_> = places.iter().map(|place| offset_in_row(graph, place, own.counter)).collect::<Option<_>>()?;
    let lengths: Vec<_> = places.iter().map(|place| graph.length(place)).collect();
    let scale = found.first().map(|first| first.0).filter(|&scale| only && found.iter().all(|own| own.0 == scale))?;
    let mut offsets: Vec<_> = found.into_iter().map(|own| own.1).collect();
    offsets.sort();
    offsets.dedup();
    let count = graph.count(own.counter);
    let total = graph.sum(&[(count, offsets.len() as i64)], 0);
    let len = Some(lengths[0]).filter(|len| lengths.iter().all(|own| own == len));
    let columns: Vec<_> = (0..offsets.len() as i64)
        .map(|k| if scale == 1 { graph.sum(&[(count, k)], 0) } else { graph.int(k) })
        .collect();
    let is_whole = columns.iter().all(|column| offsets.contains(column));
    Some(Row { scale, offsets, len, covered: len.filter(|&len| is_whole && len == total) })
}

/// A place as a scale and an offset, if it is another element for each trip and offset.
pub fn offset_in_row(graph: &mut Graph, place: &Place, counter: Val) -> Option<(i64, Val)> {
    let position = graph.position(place);
    let scale = graph.terms(position).0.into_iter().find(|term| term.0 == counter)?.1;
    let offset = graph.sum(&[(position, 1), (counter, -scale)], 0);
    let (column, facts) = (graph.exact_quotient(offset, graph.count(counter)), graph.facts(offset));
    let apart = scale == 1 && column.is_some() || facts.lo >= 0.0 && facts.hi < scale as f64;
    (apart && graph.older(offset, counter)).then_some((scale, offset))
}
