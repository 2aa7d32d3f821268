//! A nest that overwrites most of an array which shares its memory with another, as after `next = u`, would first
//! have all of it copied. Instead the nest covers the whole array, and copies only the elements that it leaves.

use std::collections::BTreeMap;

use super::Context;
use crate::analysis::{Effects, Liveness, Reduction, reductions};
use crate::ir::{
    Advice, Block, Ir, Kind, Loc, LocInfo, Loop, Node, Renaming, Stmt, Val, contains, placed, walk, walk_mut,
};

/// Copying a smaller array costs nothing that matters.
const MIN_ELEMENTS: f64 = 4096.0;

/// Arrays with equal numbers hold the same elements.
type Sharing = BTreeMap<Loc, usize>;

pub fn widen_nests(context: &mut Context, body: &mut Block) {
    let liveness = Liveness::of(context.ir, body);
    let least = if context.options.all_kernels { 0.0 } else { MIN_ELEMENTS };
    Widener { ir: context.ir, liveness, least }.block(body, Sharing::new(), &Sharing::new());
}

struct Widener<'i> {
    ir: &'i mut Ir,
    liveness: Liveness,
    least: f64,
}

fn follow(sharing: &mut Sharing, stmt: &Stmt) {
    match stmt.kind {
        Kind::Copy { to, from, last, .. } => {
            let fresh = sharing.values().max().map_or(0, |most| most + 1);
            let number = *sharing.entry(from).or_insert(fresh);
            sharing.retain(|&array, _| !last || array != from);
            sharing.insert(to, number);
        }
        _ => Effects::of_stmt(stmt).writes.iter().for_each(|array| _ = sharing.remove(array)),
    }
}

fn twin(sharing: &Sharing, array: Loc) -> Option<Loc> {
    let number = sharing.get(&array)?;
    sharing.iter().find(|other| *other.0 != array && other.1 == number).map(|other| *other.0)
}

impl Widener<'_> {
    /// `sure` holds whenever the block starts, and `usual` on every trip but the first.
    fn block(&mut self, block: &mut Block, mut sure: Sharing, usual: &Sharing) {
        let mut usual = usual.clone();
        for mut stmt in std::mem::take(block) {
            let source = |array| twin(&sure, array).or(twin(&usual, array).map(|_| array));
            let (original, skips) = (stmt.clone(), Effects::of_stmt(&stmt).writes);
            let mut widened = None;
            match &mut stmt.kind {
                Kind::For(own) if own.parallel => widened = self.widened(own, &original, &source),
                Kind::For(Loop { body, .. }) | Kind::Repeat(body) => {
                    let mut at_end = Sharing::new();
                    body.iter().for_each(|inner| follow(&mut at_end, inner));
                    let mut always = at_end.clone();
                    always.retain(|&array, _| {
                        let mut twins = at_end.iter().filter(|other| *other.1 == at_end[&array]);
                        twins.all(|other| sure.contains_key(&array) && sure.get(other.0) == sure.get(&array))
                    });
                    self.block(body, always, &at_end)
                }
                kind => kind.blocks_mut().for_each(|inner| self.block(inner, sure.clone(), &usual)),
            }
            follow(&mut sure, &original);
            usual.retain(|array, _| !skips.contains(array));
            block.extend(widened.unwrap_or(vec![stmt]));
        }
    }

    /// `source` tells where the old elements of a shared array can be read.
    fn widened(&mut self, own: &Loop, stmt: &Stmt, source: &dyn Fn(Loc) -> Option<Loc>) -> Option<Block> {
        let (ir, origin, effects) = (&mut *self.ir, stmt.origin, Effects::of(&own.body));
        let arrays = effects.writes.iter().copied().filter(|&loc| ir[loc].array);
        let sources: BTreeMap<_, _> = arrays.map(|array| Some((array, source(array)?))).collect::<Option<_>>()?;
        let mut places = Vec::new();
        walk(&own.body, &mut |inner| {
            places.extend(inner.kind.access().filter(|access| sources.contains_key(&access.0)).map(|own| own.1))
        });
        let place = *places.first().filter(|first| places.iter().all(|place| place == *first))?;
        let other = |kind: &Kind| matches!(kind, Kind::Accumulate { .. } | Kind::Alloc { .. } | Kind::Copy { .. });
        let sums = reductions(ir, own, &self.liveness.after_loop(own.counter)).ok()?;
        let simple = !contains(&own.body, &other)
            && sums.iter().all(|reduction| matches!(reduction, Reduction::Combine { .. }))
            && sources.iter().all(|(array, from)| from == array || !sources.contains_key(from));

        let graph = &mut ir.graph;
        let extent_of = |&(at, _): &(Val, Val)| match *graph.node(graph.terms(at).0.last()?.0) {
            Node::Subscript { extent, .. } => Some(extent),
            Node::Counter(_, count) => Some(count),
            _ => None,
        };
        let (counts, dims): (Vec<_>, Vec<_>) =
            (place.iter().map(extent_of).collect::<Option<_>>()?, place.iter().map(|dim| dim.1).collect());
        let (old, len) = (graph.subscripts(own.counter, &counts), graph.product(&dims));
        let starts: Vec<_> = place.iter().zip(&old).map(|(dim, &subscript)| graph.sub(dim.0, subscript)).collect();
        let trips = graph.product(&counts);
        let regular = trips == graph.count(own.counter)
            && trips != len
            && starts.iter().chain(&dims).all(|&val| graph.older(val, own.counter));
        // A subscript that is out of range must still be found.
        let checked = contains(&own.body, &Kind::is_matlab_check);
        let most = graph.typical(trips) >= (0.5 * graph.typical(len)).max(self.least);
        (simple && regular && most && !checked).then_some(())?;

        let counter = graph.counter(len);
        let at = graph.subscripts(counter, &dims);
        let new: Vec<_> = at.iter().zip(&starts).map(|(&at, &start)| graph.sub(at, start)).collect();
        let tests: Vec<_> = new.iter().zip(&counts).map(|(&new, &count)| graph.within(new, count)).collect();
        let trip = graph.position(&new.iter().copied().zip(counts).collect::<Vec<_>>());
        let mut renaming = Renaming::of(old.into_iter().zip(new).chain([(own.counter, trip)]));
        let place: Vec<_> = at.into_iter().zip(dims).collect();
        let (mut before, mut first, mut last, mut after) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let mut then = renaming.block(ir, &own.body);
        for (&array, &from) in &sources {
            let [var, result] =
                [false, true].map(|is| ir.declare(LocInfo { array: is, lasting: false, ..ir[array].clone() }));
            let [old, value] = [(); 2].map(|()| ir.graph.pin(ir[array].ty));
            before.push(Kind::Alloc { array: result, len });
            first.extend([Kind::Load { to: old, array: from, place: place.clone() }, Kind::Set { var, value: old }]);
            last.extend([Kind::Get { to: value, var }, Kind::Store { array: result, place: place.clone(), value }]);
            after.push(Kind::Copy { to: array, from: result, len, last: true });
            walk_mut(&mut then, &mut |inner| match inner.kind {
                Kind::Load { to, array: own, .. } if own == array => inner.kind = Kind::Get { to, var },
                Kind::Store { value, array: own, .. } if own == array => inner.kind = Kind::Set { var, value },
                _ => {}
            });
        }
        let inside = Kind::If { condition: ir.graph.all(&tests), then, otherwise: Block::new() };
        let mut whole = Loop::new(counter, placed([first, vec![inside], last].concat(), origin), own.source.clone());
        (whole.parallel, whole.source.advice) = (true, Advice::Independent);
        Some(placed([before, vec![Kind::For(whole)], after].concat(), origin))
    }
}
