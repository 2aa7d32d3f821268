//! Finds time loops whose step computes each element of some grids from its near neighbours.

use std::collections::{BTreeMap, HashSet};

use super::padding::pad_with_zeros;
use crate::analysis::{Effects, Liveness, exposed, work};
use crate::ir::{Block, Graph, IntOp, Ir, Kind, Loc, Loop, Node, Place, Stmt, Val, contains, walk};

/// Heavier steps are limited by arithmetic.
const MAX_WORK: f64 = 64.0;

/// What a field holds after a step.
#[derive(Clone, Copy)]
pub enum Next {
    Computed(Val),
    /// What this field held before the step.
    Old(Loc),
}

pub struct Stencil<'s> {
    pub time: &'s Loop,
    /// The loop over the elements, less its stores.
    pub step: Loop,
    pub checks: Block,
    pub dims: [Val; 2],
    pub fields: BTreeMap<Loc, Next>,
    /// For each load of a field, its offset in rows and columns.
    pub taps: BTreeMap<Val, (Loc, [i64; 2])>,
    pub radius: i64,
    /// Whether rows, and columns, wrap around.
    pub periodic: [bool; 2],
    /// The step counts on the fields being zero outside the grid.
    pub padded: bool,
}

pub fn recognise<'s>(ir: &mut Ir, stmt: &'s Stmt, liveness: &Liveness, least: f64) -> Option<Stencil<'s>> {
    let Kind::For(time @ Loop { parallel: false, .. }) = &stmt.kind else { return None };
    let (mut step, mut checks, mut dims, mut content) = (None::<Loop>, Block::new(), None, BTreeMap::new());
    let graph = &mut ir.graph;
    for inner in &time.body {
        match (&inner.kind, &step) {
            (Kind::Comment(_), _) | (Kind::Alloc { .. }, None) => {}
            (Kind::Check(_), None) if inner.kind.uses(graph).iter().all(|&val| graph.older(val, time.counter)) => {
                checks.push(inner.clone())
            }
            (Kind::For(own @ Loop { parallel: true, .. }), None) => {
                let mut own = own.clone();
                for store in own.body.extract_if(.., |stmt| matches!(stmt.kind, Kind::Store { .. })).collect::<Block>()
                {
                    let Kind::Store { array, place, value } = store.kind else { continue };
                    let [(_, rows), (_, cols)] = place[..] else { return None };
                    (graph.is_each_element(&place, own.counter) && *dims.get_or_insert([rows, cols]) == [rows, cols])
                        .then_some(())?;
                    content.insert(array, Next::Computed(value));
                }
                step = Some(own);
            }
            (&Kind::Copy { to, from, .. }, Some(_)) => {
                _ = content.insert(to, content.get(&from).copied().unwrap_or(Next::Old(from)))
            }
            _ => return None,
        }
    }
    let (mut step, dims, carried, live) = (step?, dims?, exposed(graph, &time.body), liveness.after_loop(time.counter));
    let (effects, size) = (Effects::of(&step.body), graph.typical(graph.count(step.counter)));
    let plain = |kind: &Kind| {
        matches!(kind, Kind::Load { .. } | Kind::Get { .. } | Kind::Set { .. } | Kind::If { .. } | Kind::Comment(_))
    };
    let light = work(graph, &step.body, step.counter, &|_| 1.0, &mut HashSet::new()) <= MAX_WORK;
    let reduces = exposed(graph, &step.body).iter().any(|loc| effects.writes.contains(loc))
        || effects.writes.iter().any(|loc| live.contains(loc));
    let invariant = dims.iter().all(|&dim| graph.older(dim, time.counter));
    (light && !reduces && invariant && size >= least && !contains(&step.body, &|kind| !plain(kind))).then_some(())?;
    let temporary = |array: &Loc| !carried.contains(array);
    content
        .keys()
        .all(|array| {
            !temporary(array) || !live.contains(array) && !effects.reads.contains(array) && !ir[*array].lasting
        })
        .then_some(())?;
    content.retain(|array, _| !temporary(array));
    content.values().all(|next| !matches!(next, Next::Old(field) if !content.contains_key(field))).then_some(())?;

    let (mut loads, mut periodic) = (BTreeMap::<Loc, Vec<_>>::new(), [false; 2]);
    walk(&step.body, &mut |stmt| {
        let Kind::Load { to, array, place } = &stmt.kind else { return };
        loads.entry(*array).or_default().push((*to, offsets(&mut ir.graph, place, step.counter, dims)));
    });
    let mut taps = BTreeMap::new();
    for (array, loads) in loads {
        // A grid that no step changes, such as a coefficient, rides along.
        if !ir.unsure.contains(&array)
            && loads.iter().all(|load| load.1.is_some_and(|offsets| offsets == [(0, false); 2]))
        {
            content.entry(array).or_insert(Next::Old(array));
        }
        for (to, offsets) in loads.into_iter().filter(|_| content.contains_key(&array)) {
            let offsets = offsets?;
            periodic = [0, 1].map(|dim| periodic[dim] || offsets[dim].1);
            taps.insert(to, (array, offsets.map(|offset| offset.0)));
        }
    }
    let radius = taps.values().flat_map(|tap| tap.1).map(i64::abs).max().filter(|&radius| radius > 0)?;
    let here: Place = ir.graph.subscripts(step.counter, &dims).into_iter().zip(dims).collect();
    let padded = periodic == [false; 2] && pad_with_zeros(&mut ir.graph, &mut step.body, &here, &taps);
    Some(Stencil { time, step, checks, dims, fields: content, taps, radius, periodic, padded })
}

/// How far a place is from the element that a trip computes, down and across, and whether that wraps around.
fn offsets(graph: &mut Graph, place: &Place, counter: Val, dims: [Val; 2]) -> Option<[(i64, bool); 2]> {
    if graph.is_each_element(place, counter) {
        return Some([(0, false); 2]);
    }
    place.iter().map(|dim| dim.1).eq(dims).then_some(())?;
    let here = graph.subscripts(counter, &dims);
    let [down, across] = [0, 1].map(|dim| {
        let (at, wraps) = match *graph.node(place[dim].0) {
            Node::Int(IntOp::Mod, at, by) if by == dims[dim] => (at, true),
            _ => (place[dim].0, false),
        };
        let distance = graph.sub(at, here[dim]);
        Some((graph.as_int(distance)?, wraps))
    });
    Some([down?, across?])
}
