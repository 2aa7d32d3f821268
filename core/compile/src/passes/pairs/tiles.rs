//! Writes the kernel in which a warp takes all the pairs between two tiles.
//!
//! Each thread keeps a few members of the earlier tile, with their sums. It meets those of the later tile one by one,
//! and their sums travel round the warp with them. Every tile is paired with those up to half way round from it. Each
//! distance has a slot for the partial sums of either side, so nothing is added atomically and the order is fixed. With
//! many tiles, several launches use the same slots in turn.

use super::recognise::{Pairs, Sum};
use crate::ir::{
    Advice, Block, Graph, IntOp, Ir, Kind, Lanes, Loc, Loop, LoopSource, Place, Renaming, Stmt, Team, Val,
};
use crate::passes::writer::Writer;

const WARP: i64 = 32;
/// The members that a thread keeps, and how many there must be in all for so few warps to fill a large GPU.
const DEPTHS: [(i64, f64); 3] = [(4, 8000.0), (2, 3500.0), (1, 2000.0)];
/// The most 32-bit words that a thread keeps for them.
const MAX_WORDS: i64 = 64;
/// A launch has as many warps as have this many bytes of partial sums.
const PARTIAL_BYTES: i64 = 64 << 20;

/// So many members' partial sums are side by side, so that a warp writes whole sectors of memory.
const TOGETHER: i64 = 4;

#[derive(Clone, Copy)]
pub struct Plan {
    depth: i64,
    /// The most in a launch.
    warps: i64,
}

pub fn plan(ir: &Ir, pairs: &Pairs, all_kernels: bool) -> Option<Plan> {
    let (graph, typical) = (&ir.graph, ir.graph.typical(pairs.count));
    let own = pairs.reads.iter().filter(|read| belongs_to(graph, read, pairs.members[0]));
    let kept = own.map(|read| read.kind.defines()[0]).chain(pairs.sums.iter().map(|sum| sum.old[0]));
    let words: i64 = kept.map(|val| graph.ty(val).bytes().div_ceil(4) as i64).sum();
    let mut depths = DEPTHS.into_iter().filter(|(depth, _)| depth * words <= MAX_WORDS);
    let bytes: i64 = pairs.sums.iter().map(|sum| ir[sum.var].ty.bytes() as i64).sum();
    if let Some((depth, _)) = depths.clone().find(|(_, least)| typical >= *least) {
        return Some(Plan { depth, warps: PARTIAL_BYTES / (2 * WARP * depth * bytes) });
    }
    // A small test has several tiles and several launches, as large inputs do.
    let (depth, _) = depths.find(|(depth, _)| all_kernels && (*depth == 1 || typical > (3 * WARP * depth) as f64))?;
    Some(Plan { depth, warps: 4 })
}

fn belongs_to(graph: &Graph, read: &Stmt, member: Val) -> bool {
    read.kind.uses(graph).into_iter().any(|val| graph.depends(val, member))
}

/// How the work is cut up, and where its results are.
struct Tiles<'p> {
    pairs: &'p Pairs,
    depth: i64,
    count: Val,
    slots: Val,
    /// For each sum: a few neighbouring members, for each slot of each side, for each such few.
    partial: Vec<Loc>,
    dims: [Val; 3],
}

/// Gives the code that must come before `outer`, whose statement `at` is left to finish the sums.
pub fn tiled(ir: &mut Ir, pairs: &Pairs, Plan { depth, warps }: Plan, outer: &mut Loop, at: usize) -> Block {
    let (graph, origin) = (&mut ir.graph, outer.body[at].origin);
    let [none, one, two, side, warps] = [0, 1, 2, WARP * depth, warps].map(|n| graph.int(n));
    let (applies, count) = (graph.all(&pairs.tests), graph.rounded_up(pairs.count, side));
    let farthest = graph.int_op(IntOp::Div, count, two);
    let farthest = graph.select(applies, farthest, none);
    let most = graph.int_op(IntOp::Max, count, one);
    let most = graph.int_op(IntOp::Div, warps, most);
    let most = graph.int_op(IntOp::Max, most, one);
    let rounds = graph.rounded_up(farthest, most);
    let some = graph.int_op(IntOp::Max, rounds, one);
    let slots = graph.rounded_up(farthest, some);
    let slots = graph.int_op(IntOp::Min, slots, most);
    let dims = [graph.int(TOGETHER), graph.add(slots, slots), graph.sum(&[(count, WARP * depth / TOGETHER)], 0)];
    let (len, round) = (graph.product(&dims), graph.counter(rounds));
    let threads = graph.mul(slots, count);
    let threads = graph.sum(&[(threads, WARP)], 0);
    let thread = graph.counter(threads);
    let named = [(count, "tiles"), (rounds, "rounds"), (slots, "slots"), (round, "round"), (applies, "paired")];
    named.into_iter().for_each(|(val, name)| graph.set_name(val, name));

    let mut writer = Writer { ir, origin, block: Block::new() };
    let partial = pairs.sums.iter().map(|sum| writer.like(sum.var, "_partial", len)).collect();
    let tiles = Tiles { pairs, depth, count, slots, partial, dims };
    let body = writer.nested(|this| tiles.between_two(this, thread, round));
    // Small blocks leave the multiprocessors evenly loaded at the end.
    let (advice, blocks_each) = (Advice::Independent, Some(6));
    let source = LoopSource { advice, blocks_each, is_crowded: true, ..LoopSource::default() };
    let kernel = Kind::For(Loop { parallel: true, ..Loop::new(thread, body, source) }).at(origin);
    writer.push(Kind::For(Loop::new(round, vec![kernel], LoopSource::default())));
    let total = writer.nested(|this| tiles.add_partial_sums(this, outer.counter));
    let block = writer.block;

    let (graph, member) = (&mut ir.graph, outer.counter);
    let within = graph.int_op(IntOp::Mod, member, side);
    let first = graph.sub(member, within);
    let left = graph.sub(pairs.count, first);
    let left =
        if graph.exact_quotient(pairs.count, side).is_some() { side } else { graph.int_op(IntOp::Min, left, side) };
    let (first, left) =
        (graph.select(applies, first, none), graph.select(applies, left, graph.count(pairs.members[1])));
    let left = graph.at_least_zero(left);
    let near = graph.counter(left);
    let mut renaming = Renaming::of([(pairs.members[1], graph.add(first, near))]);
    if let Kind::For(inner) = &mut outer.body[at].kind {
        (inner.counter, inner.order, inner.body) = (near, near, renaming.block(ir, &inner.body));
    }
    outer.body.splice(at + 1..at + 1, total);
    outer.source.team = Some(Team::Warp);
    block
}

impl Tiles<'_> {
    /// A thread's share of the pairs between two tiles.
    fn between_two(&self, writer: &mut Writer, thread: Val, round: Val) {
        let (Pairs { members, reads, sums, .. }, graph) = (self.pairs, &mut writer.ir.graph);
        let [warp, depth] = [WARP, self.depth].map(|n| graph.int(n));
        let [lane, slot, tile] = graph.subscripts(thread, &[warp, self.slots, self.count])[..] else { return };
        let earlier = graph.mul(round, self.slots);
        let distance = graph.sum(&[(earlier, 1), (slot, 1)], 1);
        let other = graph.add(tile, distance);
        let other = graph.int_op(IntOp::Mod, other, self.count);
        // Two opposite tiles are half way round from each other, and must be paired once.
        let (twice, leads) = (graph.add(distance, distance), graph.less(tile, other));
        let (is_near, is_opposite) = (graph.less(twice, self.count), graph.equal(twice, self.count));
        let is_first = graph.and(is_opposite, leads);
        let is_wanted = graph.or(is_near, is_first);
        // Only the later tile can be incomplete.
        let [low, high] = [IntOp::Min, IntOp::Max].map(|pick| graph.int_op(pick, tile, other));
        let far_slot = graph.add(slot, self.slots);
        let (low_slot, high_slot) = (graph.select(leads, slot, far_slot), graph.select(leads, far_slot, slot));
        let named = [(lane, "lane"), (slot, "slot"), (tile, "tile"), (distance, "distance"), (other, "other")];
        named.into_iter().for_each(|(val, name)| graph.set_name(val, name));

        let (theirs, ours): (Block, Block) =
            reads.iter().cloned().partition(|read| belongs_to(graph, read, members[1]));
        let mut kept = Vec::new();
        for k in 0..self.depth {
            let member = writer.ir.graph.sum(&[(low, WARP * self.depth), (lane, 1)], k * WARP);
            let mut renaming = Renaming::of([(members[0], member)]);
            writer.block.extend(renaming.block(writer.ir, &ours));
            kept.push((member, renaming, self.start(writer, "")));
        }
        writer.repeat(depth, "group", |this, group| {
            let visiting = self.start(this, "_other");
            let first = this.ir.graph.sum(&[(high, WARP * self.depth), (group, WARP)], 0);
            this.when(&[is_wanted], |this| {
                this.repeat(warp, "turn", |this, turn| {
                    let graph = &mut this.ir.graph;
                    let turned = graph.add(lane, turn);
                    let turned = graph.int_op(IntOp::Mod, turned, warp);
                    let visitor = graph.add(first, turned);
                    let exists = graph.less(visitor, self.pairs.count);
                    this.when(&[exists], |this| {
                        let mut loaded = Renaming::of([(members[1], visitor)]);
                        this.block.extend(loaded.block(this.ir, &theirs));
                        for (_, renaming, own) in &mut kept {
                            renaming.vals.extend(&loaded.vals);
                            add_pair(this, sums, renaming, [own, &visiting]);
                        }
                    });
                    for &var in &visiting {
                        let value = this.get(var);
                        let value = this.shuffled(value, Lanes::Next);
                        this.push(Kind::Set { var, value });
                    }
                })
            });
            let visitor = this.ir.graph.add(first, lane);
            self.keep(this, &visiting, [high_slot, visitor], round);
        });
        kept.iter().for_each(|(member, _, own)| self.keep(writer, own, [low_slot, *member], round));
    }

    fn place(&self, graph: &mut Graph, [slot, member]: [Val; 2]) -> Place {
        let [within, few] = [IntOp::Mod, IntOp::Div].map(|op| graph.int_op(op, member, self.dims[0]));
        [within, slot, few].into_iter().zip(self.dims).collect()
    }

    /// Variables for the sums of one member.
    fn start(&self, writer: &mut Writer, suffix: &str) -> Vec<Loc> {
        let each = self.pairs.sums.iter().map(|sum| {
            let (ty, name) = (writer.ir[sum.var].ty, writer.ir[sum.var].name.clone());
            let (var, value) = (writer.ir.var(ty), writer.ir.graph.identity_of(sum.op, ty));
            writer.ir.name_loc(var, &format!("{}{suffix}", name.as_deref().unwrap_or("sum")));
            writer.push(Kind::Set { var, value });
            var
        });
        each.collect()
    }

    /// Puts a member's sums in its slot, with those of earlier rounds.
    fn keep(&self, writer: &mut Writer, vars: &[Loc], at: [Val; 2], round: Val) {
        let (place, is_later) = (self.place(&mut writer.ir.graph, at), writer.ir.graph.offset(round, -1));
        let is_later = writer.ir.graph.non_negative(is_later);
        writer.when(&[is_later], |this| self.fold_into(this, vars, &place));
        for (&var, &array) in vars.iter().zip(&self.partial) {
            let value = writer.get(var);
            writer.push(Kind::Store { array, place: place.clone(), value });
        }
    }

    fn fold_into(&self, writer: &mut Writer, vars: &[Loc], place: &Place) {
        for ((&var, &array), sum) in vars.iter().zip(&self.partial).zip(&self.pairs.sums) {
            let parts = [writer.get(var), writer.load(array, place.clone())];
            let value = writer.ir.graph.math(sum.op, &parts);
            writer.push(Kind::Set { var, value });
        }
    }

    fn add_partial_sums(&self, writer: &mut Writer, member: Val) {
        let (slot, vars) = (writer.ir.graph.counter(self.dims[1]), self.pairs.sums.iter().map(|sum| sum.var));
        writer.ir.graph.set_name(slot, "slot");
        let place = self.place(&mut writer.ir.graph, [slot, member]);
        let body = writer.nested(|this| self.fold_into(this, &Vec::from_iter(vars), &place));
        writer.push(Kind::For(Loop { parallel: true, ..Loop::independent(slot, body) }));
    }
}

/// Adds one pair to the variables of both its members.
fn add_pair(writer: &mut Writer, sums: &[Sum], renaming: &mut Renaming, vars: [&[Loc]; 2]) {
    let numbered: Vec<_> = sums.iter().enumerate().collect();
    for alike in numbered.chunk_by(|a, b| a.1.guard == b.1.guard) {
        let guard = renaming.val(&mut writer.ir.graph, alike[0].1.guard);
        writer.when(&[guard], |this| {
            for (order, &(k, sum)) in [0, 1].into_iter().flat_map(|order| alike.iter().map(move |own| (order, own))) {
                let var = vars[order][k];
                renaming.vals.insert(sum.old[order], this.get(var));
                let value = renaming.val(&mut this.ir.graph, sum.new[order]);
                this.push(Kind::Set { var, value });
            }
        });
    }
}
