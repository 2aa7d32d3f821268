//! Writes out short inner loops, so that trips can be seen to share what their windows have in common.

use mat2cuda_array::Number;
use mat2cuda_array::scalar::Op;

use super::price;
use crate::analysis::{Effects, Locs, Reduction, reductions};
use crate::ir::{Block, Graph, Ir, Kind, Loop, Node, Renaming, Stmt, Team, Val, contains, walk, walk_mut};
use crate::passes::Context;
use crate::passes::simplify::simplify;

/// The longest loop that is written out, and how many trips of a longer one are.
const MAX_TRIPS: i64 = 17;
const STRIP: i64 = 8;
const SLIDING_TRIPS: usize = 4;

/// The body as it is, and with one and two levels of loops written out.
pub fn variants(context: &mut Context, body: &Block, team: Team) -> Vec<Block> {
    let mut variants = vec![body.clone()];
    let mut unrolled = |from: &Block, strips: bool, regroup: bool| {
        let mut unroller = Unroller { ir: context.ir, strips, regroup, changed: false };
        let mut block = unroller.innermost(from);
        (unroller.changed && price::size(&context.ir.graph, &block) <= price::MAX_WRITTEN).then_some(())?;
        simplify(context, &mut block);
        Some(block)
    };
    let (one, regrouped) = (unrolled(body, false, false), unrolled(body, false, true));
    let [two, regrouped] = [&one, &regrouped].map(|one| one.as_ref().and_then(|one| unrolled(one, false, false)));
    let strips = (one.is_none() && team == Team::Thread).then(|| unrolled(body, true, false)).flatten();
    let graph = &context.ir.graph;
    let is_exact = |two: &Block| {
        let mut loaded = Vec::new();
        walk(two, &mut |stmt| loaded.extend(stmt.kind.access().map(|_| stmt.kind.defines()).unwrap_or_default()));
        let is_data = |val: Val| loaded.first().is_some_and(|&first| !graph.older(val, first));
        Effects::nodes(graph, two).into_iter().all(|val| match graph.node(val) {
            Node::Math(Op::Plus | Op::Minus, _) if graph.ty(val).is_float() && is_data(val) => {
                graph.is_exact_with_room(val)
            }
            _ => true,
        })
    };
    let may_regroup = two.as_ref().is_some_and(|two| graph.fast || is_exact(two));
    variants.extend([one, strips, if may_regroup { regrouped } else { two }].into_iter().flatten());
    variants
}

struct Unroller<'i> {
    ir: &'i mut Ir,
    /// Longer loops are written out in part.
    strips: bool,
    /// A loop's terms are summed by themselves before they join the total.
    regroup: bool,
    changed: bool,
}

impl Unroller<'_> {
    fn innermost(&mut self, block: &[Stmt]) -> Block {
        let mut out = Block::new();
        for stmt in block {
            let count = stmt.kind.defines().pop().filter(|_| stmt.kind.is_loop());
            match (&stmt.kind, count.and_then(|counter| self.ir.graph.as_int(self.ir.graph.count(counter)))) {
                (Kind::For(own), Some(count))
                    if !contains(&own.body, &Kind::is_loop) && (count <= MAX_TRIPS || self.strips) =>
                {
                    self.changed = true;
                    out.extend(self.in_strips(own, count).into_iter().map(|kind| kind.at(stmt.origin)));
                    let left = if count <= MAX_TRIPS { count } else { count % STRIP };
                    let first = self.ir.graph.int(count - left);
                    let trips = self.trips(own, first, left);
                    out.extend(if self.regroup { self.summed_apart(own, trips, stmt) } else { trips });
                }
                _ => {
                    let mut stmt = stmt.clone();
                    stmt.kind.blocks_mut().for_each(|inner| *inner = self.innermost(inner));
                    out.push(stmt);
                }
            }
        }
        out
    }

    /// The loop over the whole strips of a long loop.
    fn in_strips(&mut self, own: &Loop, count: i64) -> Option<Kind> {
        (count > MAX_TRIPS).then_some(())?;
        let strips = self.ir.graph.int(count / STRIP);
        let counter = self.ir.graph.counter(strips);
        let first = self.ir.graph.sum(&[(counter, STRIP)], 0);
        Some(Kind::For(Loop::new(counter, self.trips(own, first, STRIP), own.source.clone())))
    }

    fn trips(&mut self, own: &Loop, first: Val, count: i64) -> Block {
        let trip = |k| Renaming::of([(own.counter, self.ir.graph.offset(first, k))]).block(self.ir, &own.body);
        (0..count).flat_map(trip).collect()
    }

    fn summed_apart(&mut self, own: &Loop, trips: Block, stmt: &Stmt) -> Block {
        let (mut before, mut after) = (Block::new(), Block::new());
        for reduction in reductions(self.ir, own, &Locs::new()).unwrap_or_default() {
            let Reduction::Combine { var, op: Op::Plus } = reduction else { continue };
            let (ty, graph) = (self.ir[var].ty, &mut self.ir.graph);
            if ty.is_float() {
                let [old, part] = [(); 2].map(|()| graph.pin(ty));
                let (nothing, value) = (graph.constant(ty, Number::Real(-0.0)), graph.math(Op::Plus, &[old, part]));
                before
                    .extend([Kind::Get { to: old, var }, Kind::Set { var, value: nothing }].map(|k| k.at(stmt.origin)));
                after.extend([Kind::Get { to: part, var }, Kind::Set { var, value }].map(|k| k.at(stmt.origin)));
            }
        }
        [before, trips, after].concat()
    }
}

/// Has the C++ compiler write out a few trips of each loop whose next trip loads mostly the same elements.
pub fn mark_sliding(graph: &mut Graph, body: &mut Block) {
    walk_mut(body, &mut |stmt| {
        let Kind::For(own) = &mut stmt.kind else { return };
        let loads = own.body.iter().filter_map(|inner| inner.kind.access());
        let mut loads: Vec<_> = loads.map(|(array, place)| (array, graph.position(place))).collect();
        loads.retain(|load| graph.depends(load.1, own.counter));
        let mut next = Renaming::of([(own.counter, graph.offset(own.counter, 1))]);
        let again = loads.iter().filter(|load| loads.contains(&(load.0, next.val(graph, load.1)))).count();
        if 2 * again > loads.len() {
            own.source.unroll = Some(SLIDING_TRIPS);
        }
    });
}
