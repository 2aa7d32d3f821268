//! Whether the trips of a loop may run in any order.

use std::collections::HashSet;

use mat2cuda_syntax::Span;

use super::{Locs, accumulations, outliving, reductions};
use crate::ir::{Advice, Graph, Ir, Kind, Loc, Loop, Node, Place, Renaming, Routine, Stmt, Val, statements};

pub enum Verdict {
    /// With the arrays that must be accumulated atomically.
    Parallel(Vec<Loc>),
    /// `coder.gpu.kernel` vouches for accesses to this array that could not be told apart.
    Assumed(Vec<Loc>, Loc),
    Serial(Obstacle),
}

pub enum Obstacle {
    Exit(Span),
    Call(Span, Routine),
    Scalar(Loc),
    /// The array is resized or replaced, and is not private to a trip.
    Replaced(Loc),
    Accesses {
        array: Loc,
        write: Span,
        other: Span,
        other_writes: bool,
    },
}

struct Access<'a> {
    place: &'a Place,
    writes: bool,
    origin: Span,
    /// What cannot be negative when the access runs.
    known: &'a [Val],
}

/// The most pairs of accesses to one array that are compared.
const MAX_PAIRS: usize = 20_000;
const MAX_ELEMENTS_EACH: f64 = 16.0;
const FEW_BINS: f64 = 64.0;

/// `around` are the counters of the enclosing loops.
pub fn judge(ir: &mut Ir, own: &Loop, live_after: &Locs, around: &[Val]) -> Verdict {
    let stmts = statements(&own.body);
    for stmt in &stmts {
        match &stmt.kind {
            kind if crate::ir::calls_in_thread(kind) => {}
            Kind::Call(call) => return Verdict::Serial(Obstacle::Call(stmt.origin, call.routine.clone())),
            Kind::Resize { array, .. } => return Verdict::Serial(Obstacle::Replaced(*array)),
            Kind::Leave(label) if !stmts.iter().any(|s| matches!(s.kind, Kind::Scope(own, _) if own == *label)) => {
                return Verdict::Serial(Obstacle::Exit(stmt.origin));
            }
            _ => {}
        }
    }
    if let Err(var) = reductions(ir, own, live_after) {
        return Verdict::Serial(Obstacle::Scalar(var));
    }
    let mut nested = Vec::new();
    with_known(&mut ir.graph, &own.body, around, &mut nested);
    let mut shared = outliving(ir, &own.body, live_after);
    shared.retain(|&loc| ir[loc].array);
    let (mut atomic, mut assumed) = (Vec::new(), None);
    for array in shared {
        let mut accesses = Vec::new();
        for (stmt, known) in &nested {
            match stmt.kind.access().filter(|access| access.0 == array) {
                Some((_, place)) => accesses.push(Access {
                    place,
                    writes: !matches!(stmt.kind, Kind::Load { .. }),
                    origin: stmt.origin,
                    known,
                }),
                None if stmt.kind.mentions(array) => return Verdict::Serial(Obstacle::Replaced(array)),
                None => {}
            }
        }
        let (graph, mut seen) = (&mut ir.graph, HashSet::new());
        accesses.retain(|access| seen.insert((access.place, access.writes, access.known)));
        let pairs = accesses
            .iter()
            .filter(|access| access.writes)
            .flat_map(|write| accesses.iter().map(move |other| (write, other)));
        let mut collisions = Vec::new();
        for (k, (write, other)) in pairs.enumerate().filter(|_| own.source.advice != Advice::Independent) {
            let known = [write.known, other.known].concat();
            if k >= MAX_PAIRS || !apart(graph, own.counter, write.place, other.place, &known) {
                collisions.push((certain(graph, own.counter, write.place, other.place), write, other));
            }
            if collisions.last().is_some_and(|last| last.0 || own.source.advice != Advice::Kernel && !last.2.writes)
                || k >= MAX_PAIRS
            {
                break;
            }
        }
        let Some(&(proven, write, other)) = collisions.last() else { continue };
        if marks(graph, &stmts, array, own.counter) {
            continue;
        } else if accumulations(graph, &own.body, array).is_some()
            && accesses.iter().any(|access| {
                scattered(graph, own.counter, access.place) || suits_atomics(graph, own.counter, access.place)
            })
            && !accesses.iter().all(|access| sweeps_longer_array(graph, own.counter, access.place))
        {
            atomic.push(array);
        } else if own.source.advice == Advice::Kernel && !proven {
            assumed = Some(array);
        } else {
            return Verdict::Serial(Obstacle::Accesses {
                array,
                write: write.origin,
                other: other.origin,
                other_writes: other.writes,
            });
        }
    }
    assumed.map_or(Verdict::Parallel(atomic.clone()), |array| Verdict::Assumed(atomic, array))
}

/// Lists each statement with `count - 1` of every loop around it. Other loops may have no trips, and tell nothing.
fn with_known<'a>(graph: &mut Graph, block: &'a [Stmt], around: &[Val], found: &mut Vec<(&'a Stmt, Vec<Val>)>) {
    let known: Vec<_> = around.iter().map(|&counter| graph.offset(graph.running(graph.count(counter)), -1)).collect();
    for stmt in block {
        found.push((stmt, known.clone()));
        let counter = stmt.kind.defines().pop().filter(|_| stmt.kind.is_loop());
        stmt.kind.blocks().for_each(|inner| with_known(graph, inner, &[around, counter.as_slice()].concat(), found));
    }
}

/// Whether inner loops alone move the place, over more elements than the loop has trips, as in `C = C + term(k)`.
/// The elements are then the better work to share out, and need no atomics.
fn sweeps_longer_array(graph: &mut Graph, counter: Val, place: &Place) -> bool {
    let position = graph.position(place);
    let swept = !graph.depends(position, counter) && !graph.has_data_since(position, counter);
    swept && elements_each(graph, counter, place) > 1.0
}

/// Whether the trips are better work to share out than the elements: the place moves with the loop through an array of
/// about its length, as where each trip adds to its neighbours too, or an inner loop picks one of a few bins.
fn suits_atomics(graph: &mut Graph, counter: Val, place: &Place) -> bool {
    let position = graph.position(place);
    let (each, len) = (elements_each(graph, counter, place), graph.length(place));
    match graph.depends(position, counter) {
        true => each <= MAX_ELEMENTS_EACH,
        false => !graph.older(position, counter) && graph.typical(len) <= FEW_BINS && each <= 1.0 / FEW_BINS,
    }
}

/// How many elements the array has for each trip.
fn elements_each(graph: &Graph, counter: Val, place: &Place) -> f64 {
    place.iter().map(|dim| graph.typical(dim.1)).product::<f64>() / graph.typical(graph.count(counter))
}

/// Whether the code only ever stores one and the same value here and there in the array, so that any store may win.
fn marks(graph: &Graph, stmts: &[&Stmt], array: Loc, counter: Val) -> bool {
    let accesses = stmts.iter().filter(|stmt| stmt.kind.access().is_some_and(|access| access.0 == array));
    let values = accesses.map(|stmt| match &stmt.kind {
        Kind::Store { place, value, .. } if graph.older(*value, counter) && scattered(graph, counter, place) => {
            Some(*value)
        }
        _ => None,
    });
    values.collect::<Option<HashSet<_>>>().is_some_and(|values| values.len() == 1)
}

/// Whether a place depends on data, or on the counter in no regular way.
pub fn scattered(graph: &Graph, counter: Val, place: &Place) -> bool {
    let irregular = |atom: Val| !graph.older(atom, counter) && !matches!(graph.node(atom), Node::Counter(..));
    place
        .iter()
        .any(|&(at, _)| graph.terms(at).0.iter().any(|&(atom, _)| graph.factors(atom).into_iter().any(irregular)))
}

/// The subscripts of two places, dimension by dimension if they view the array alike.
pub(super) fn comparable(graph: &mut Graph, a: &Place, b: &Place) -> Vec<(Val, Val)> {
    match a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.1 == b.1) {
        true => a.iter().zip(b).map(|(a, b)| (a.0, b.0)).collect(),
        false => vec![(graph.position(a), graph.position(b))],
    }
}

/// `subscript` as `step * counter + rest`, with a step that the loop does not change.
pub fn linear(graph: &mut Graph, counter: Val, subscript: Val) -> Option<(Val, Val)> {
    let [rest, next] = [0, 1].map(|k| {
        let k = graph.int(k);
        Renaming::of([(counter, k)]).val(graph, subscript)
    });
    let step = graph.sub(next, rest);
    let moved = graph.mul(step, counter);
    (graph.older(step, counter) && graph.add(moved, rest) == subscript).then_some((step, rest))
}

/// Whether two places are never the same element on different trips.
fn apart(graph: &mut Graph, counter: Val, a: &Place, b: &Place, known: &[Val]) -> bool {
    let mut dims = comparable(graph, a, b);
    if chequered(graph, counter, &dims) {
        return true;
    }
    if let [rows, cols, ..] = dims[..] {
        // Places on opposite sides of the diagonal can meet only on it, where a row is also the column.
        let sides = [graph.sub(rows.0, cols.0), graph.sub(cols.1, rows.1)];
        let mut least = |sign: i64, side: Val, by: i64| {
            let beyond = graph.sum(&[(side, sign)], -by);
            graph.proves_non_negative(beyond, &[])
        };
        if let Some(sign) = [1, -1].into_iter().find(|&sign| sides.iter().all(|&side| least(sign, side, 0))) {
            if sides.iter().any(|&side| least(sign, side, 1)) {
                return true;
            }
            dims.extend([(rows.0, cols.1), (cols.0, rows.1)]);
        }
    }
    dims.into_iter().any(|(a, b)| {
        // The most by which one may exceed the other, on any two trips.
        let spread = |graph: &mut Graph, a: Val, b: Val| {
            let (high, low) = (graph.bound(a, true, counter)?, graph.bound(b, false, counter)?);
            Some(graph.sub(high, low))
        };
        let below = |graph: &mut Graph, spread: Option<Val>, limit: Val| {
            spread.is_some_and(|spread| {
                let room = graph.sum(&[(limit, 1), (spread, -1)], -1);
                graph.proves_non_negative(room, known)
            })
        };
        if let (Some((step, x)), Some((same, y))) = (linear(graph, counter, a), linear(graph, counter, b))
            && step == same
        {
            let spreads = [spread(graph, x, y), spread(graph, y, x)];
            let (backwards, gap) = (graph.sum(&[(step, -1)], 0), graph.sub(x, y));
            let interleaved = graph
                .as_int(gap)
                .zip(graph.as_int(step))
                .is_some_and(|(gap, step)| graph.older(x, counter) && step != 0 && gap % step != 0);
            if interleaved
                || [step, backwards].into_iter().any(|stride| spreads.iter().all(|&s| below(graph, s, stride)))
            {
                return true;
            }
        }
        let zero = graph.int(0);
        [(a, b), (b, a)].into_iter().any(|(low, high)| {
            let overlap = spread(graph, low, high);
            below(graph, overlap, zero)
        })
    })
}

/// One dimension fixes how many trips apart two accesses must be to meet. Whether another then always differs by
/// something that its inner loop's stride cannot make up, as on a red-black grid.
fn chequered(graph: &mut Graph, counter: Val, dims: &[(Val, Val)]) -> bool {
    let distance = dims.iter().find_map(|&(a, b)| {
        let ((step, x), (same, y)) = (linear(graph, counter, a)?, linear(graph, counter, b)?);
        let gap = graph.sub(x, y);
        let (gap, step) = (graph.as_int(gap)?, graph.as_int(step).filter(|&k| k != 0 && step == same)?);
        (graph.older(x, counter) && gap % step == 0).then_some(gap / step)
    });
    let Some(distance) = distance else { return false };
    let later = graph.offset(counter, distance);
    dims.iter().any(|&(a, b)| {
        let b = Renaming::of([(counter, later)]).val(graph, b);
        let inner = |atom: Val| atom > counter && matches!(graph.node(atom), Node::Counter(..));
        let strides: Vec<_> =
            [a, b].iter().flat_map(|&side| graph.terms(side).0).filter(|term| inner(term.0)).collect();
        let Some(stride) =
            strides.first().map(|term| term.1.abs()).filter(|&k| strides.iter().all(|term| term.1 % k == 0))
        else {
            return false;
        };
        let gap = graph.sub(a, b);
        // Data that a trip loads has one name here, but another value on the other trip.
        let regular = [a, b].iter().all(|&side| !graph.has_data_since(side, counter));
        regular && graph.residue(gap, stride).is_some_and(|rest| rest != 0)
    })
}

/// Whether two places that were not shown apart are a constant number of trips from each other.
fn certain(graph: &mut Graph, counter: Val, a: &Place, b: &Place) -> bool {
    comparable(graph, a, b).into_iter().all(|(a, b)| {
        let gap = graph.sub(a, b);
        let regular = linear(graph, counter, a).is_some_and(|(step, _)| graph.as_int(step).is_some());
        regular && graph.as_int(gap).is_some() && !scattered(graph, counter, &vec![(a, a)])
    })
}
