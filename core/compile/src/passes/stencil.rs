//! Takes several steps of a time loop over a stencil in one pass over memory.
//!
//! A warp holds 32 rows, one a thread, and marches along the columns. For each step it keeps the last few columns in
//! registers, and gets the rows above and below from its neighbours. Values near the warp's edge go stale with every
//! step, so warps overlap by that much. Each element is computed by the same operations as before.

use std::collections::{BTreeMap, HashSet};

use mat2cuda_syntax::Span;

use super::Context;
use crate::RemarkKind;
use crate::analysis::{Effects, Liveness, exposed, work};
use crate::ir::{
    Advice, Block, IntOp, Ir, Kind, Loc, Loop, LoopSource, Node, Place, Renaming, Stmt, Val, contains, walk, walk_mut,
};

const WARP: i64 = 32;
/// The rows lost at each edge of the warp, which is steps times radius.
const HALO: i64 = 6;
/// Columns are fetched this many at a time, to hide the latency of memory.
const BATCH: i64 = 6;
/// Heavier steps are limited by arithmetic, and smaller grids stay in the cache.
const MAX_WORK: f64 = 64.0;
const MIN_ELEMENTS: f64 = 1e5;
/// The most values that a thread keeps between columns.
const MAX_REGISTERS: i64 = 36;

/// What a field holds after a step.
#[derive(Clone, Copy)]
enum Next {
    Computed(Val),
    /// What this field held before the step.
    Old(Loc),
}

struct Stencil<'s> {
    time: &'s Loop,
    /// The loop over the elements, less its stores.
    step: Loop,
    checks: Block,
    dims: [Val; 2],
    fields: BTreeMap<Loc, Next>,
    /// For each load of a field, its offset in rows and columns.
    taps: BTreeMap<Val, (Loc, [i64; 2])>,
    radius: i64,
}

pub fn block_time_steps(context: &mut Context, body: &mut Block) {
    let liveness = Liveness::of(context.ir, body);
    visit(context, body, &liveness);
}

fn visit(context: &mut Context, block: &mut Block, liveness: &Liveness) {
    for stmt in block {
        let least = if context.options.all_kernels { 0.0 } else { MIN_ELEMENTS };
        match recognise(context.ir, stmt, liveness, least)
            .and_then(|stencil| blocked(context.ir, &stencil, stmt.origin))
        {
            Some((kind, steps)) => {
                stmt.kind = kind;
                context.remarks.retain(|remark| remark.span != stmt.origin);
                context.remark(
                    stmt.origin,
                    RemarkKind::Folded,
                    format!("{steps} trips are taken in each pass over memory"),
                );
            }
            None if matches!(&stmt.kind, Kind::For(own) if own.parallel) => {}
            None => stmt.kind.blocks_mut().for_each(|inner| visit(context, inner, liveness)),
        }
    }
}

fn recognise<'s>(ir: &mut Ir, stmt: &'s Stmt, liveness: &Liveness, least: f64) -> Option<Stencil<'s>> {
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
    let (step, dims, carried, live) = (step?, dims?, exposed(graph, &time.body), liveness.after_loop(time.counter));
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

    let (here, mut taps, mut regular) = (ir.graph.subscripts(step.counter, &dims), BTreeMap::new(), true);
    walk(&step.body, &mut |stmt| match &stmt.kind {
        Kind::Load { to, array, place } if content.contains_key(array) => {
            let offsets = match place[..] {
                _ if ir.graph.position(place) == step.counter => Some([0, 0]),
                [(row, rows), (col, cols)] if [rows, cols] == dims => {
                    let [down, across] = [ir.graph.sub(row, here[0]), ir.graph.sub(col, here[1])];
                    ir.graph.as_int(down).zip(ir.graph.as_int(across)).map(Into::into)
                }
                _ => None,
            };
            regular &= offsets.is_some();
            taps.extend(offsets.map(|offsets| (*to, (*array, offsets))));
        }
        _ => {}
    });
    let radius = taps.values().flat_map(|tap| tap.1).map(i64::abs).max().filter(|&radius| regular && radius > 0)?;
    Some(Stencil { time, step, checks, dims, fields: content, taps, radius })
}

/// Writes statements with one origin.
struct Writer<'i> {
    ir: &'i mut Ir,
    origin: Span,
    block: Block,
}

impl Writer<'_> {
    fn push(&mut self, kind: Kind) {
        self.block.push(kind.at(self.origin));
    }

    fn nested(&mut self, fill: impl FnOnce(&mut Self)) -> Block {
        let outer = std::mem::take(&mut self.block);
        fill(self);
        std::mem::replace(&mut self.block, outer)
    }

    /// A loop with a constant count is unrolled by the C++ compiler, which keeps the arrays in registers.
    fn repeat(&mut self, count: Val, name: &str, fill: impl FnOnce(&mut Self, Val)) {
        let counter = self.ir.graph.counter(count);
        self.ir.graph.set_name(counter, name);
        let body = self.nested(|this| fill(this, counter));
        let source = LoopSource { unroll: name != "batch", ..LoopSource::default() };
        self.push(Kind::For(Loop::new(counter, body, source)));
    }

    fn when(&mut self, tests: &[Val], fill: impl FnOnce(&mut Self)) {
        let (condition, then) = (self.ir.graph.all(tests), self.nested(fill));
        self.push(Kind::If { condition, then, otherwise: Block::new() });
    }

    fn load(&mut self, array: Loc, place: Place) -> Val {
        let to = self.ir.graph.pin(self.ir[array].ty);
        self.push(Kind::Load { to, array, place });
        to
    }

    fn shuffled(&mut self, value: Val, offset: i64) -> Val {
        let to = self.ir.graph.pin(self.ir.graph.ty(value));
        self.push(Kind::Shuffle { to, value, offset });
        to
    }

    fn like(&mut self, field: Loc, suffix: &str, len: Val) -> Loc {
        let array = self.ir.array(self.ir[field].ty);
        self.ir.name_loc(array, &format!("{}{suffix}", self.ir[field].name.as_deref().unwrap_or("field")));
        self.push(Kind::Alloc { array, len });
        array
    }
}

/// Where a thread is, and what it keeps.
struct March {
    row: Val,
    /// For each field: the columns just fetched, which each step replaces by its results.
    fetched: BTreeMap<Loc, Loc>,
    /// For each field and offset in rows: the last columns of each step.
    windows: BTreeMap<(Loc, i64), Loc>,
    steps: Val,
    /// The trips of the time loop that earlier passes have taken.
    done: Val,
}

fn blocked(ir: &mut Ir, stencil: &Stencil, origin: Span) -> Option<(Kind, i64)> {
    let Stencil { time, dims: [rows, cols], radius, .. } = *stencil;
    // A row that is read at several offsets is fetched from its lane once, and kept.
    let mut kept: Vec<_> = stencil.fields.keys().map(|&field| (field, 0)).collect();
    for &(field, [down, across]) in stencil.taps.values() {
        let again = stencil.taps.values().any(|other| (other.0, other.1[0]) == (field, down) && other.1[1] != across);
        kept.extend((again && !kept.contains(&(field, down))).then_some((field, down)));
    }
    let (graph, span) = (&mut ir.graph, 2 * radius + 1);
    let count = graph.count(time.counter);
    let steps = (HALO / radius).min(MAX_REGISTERS / (kept.len() as i64 * span)).min(graph.facts(count).hi as i64);
    (steps >= 2).then_some(())?;
    let (halo, total) = (steps * radius, graph.mul(rows, cols));
    let batches = if graph.typical(total) >= 3e6 { 12 } else { 7 };
    let (height, width) = (WARP - 2 * halo, batches * BATCH - 2 * halo);
    let [passes, tiles, strips] = [(count, steps), (rows, height), (cols, width)].map(|(n, each)| {
        let (rounded, each) = (graph.offset(n, each - 1), graph.int(each));
        graph.int_op(IntOp::Div, rounded, each)
    });
    let [warp, batch, batches, steps_val, window] = [WARP, BATCH, batches, steps, steps * span].map(|n| graph.int(n));
    let pass = graph.counter(passes);
    graph.set_name(pass, "pass");
    let threads = graph.product(&[warp, tiles, strips]);
    let thread = graph.counter(threads);
    let [lane, tile, strip] = graph.subscripts(thread, &[warp, tiles, strips])[..] else { return None };
    let (row, first) = (graph.sum(&[(tile, height), (lane, 1)], -halo), graph.sum(&[(strip, width)], 0));
    [(lane, "lane"), (tile, "tile"), (strip, "strip"), (row, "row")]
        .into_iter()
        .for_each(|(val, name)| graph.set_name(val, name));
    let (done, inside) = (graph.mul(pass, steps_val), graph.within(row, rows));

    let mut writer = Writer { ir, origin, block: stencil.checks.clone() };
    let results: BTreeMap<_, _> =
        stencil.fields.keys().map(|&field| (field, writer.like(field, "_next", total))).collect();
    let body = writer.nested(|this| {
        let fetched = stencil.fields.keys().map(|&field| (field, this.like(field, "_columns", batch))).collect();
        let windows = kept
            .iter()
            .map(|&key| (key, this.like(key.0, ["_above", "_level", "_below"][(key.1.signum() + 1) as usize], window)))
            .collect();
        let march = March { row, fetched, windows, steps: steps_val, done };
        this.repeat(batches, "batch", |this, round| {
            let start = this.ir.graph.sum(&[(first, 1), (round, BATCH)], -halo);
            this.repeat(batch, "k", |this, k| {
                let col = this.ir.graph.add(start, k);
                let tests = [inside, this.ir.graph.within(col, cols)];
                this.when(&tests, |this| {
                    for (&field, &array) in &march.fetched {
                        let value = this.load(field, vec![(row, rows), (col, cols)]);
                        this.push(Kind::Store { array, place: vec![(k, batch)], value });
                    }
                });
            });
            let mark = this.ir.graph.now();
            let general = this.nested(|this| {
                this.repeat(batch, "k", |this, k| {
                    let newest = this.ir.graph.add(start, k);
                    this.repeat(steps_val, "step", |this, level| {
                        advance(this, stencil, &march, (k, batch), newest, level)
                    });
                    let graph = &mut this.ir.graph;
                    let (col, [height, width]) = (graph.offset(newest, -halo), [height, width].map(|n| graph.int(n)));
                    let (down, across) = (graph.offset(lane, -halo), graph.sub(col, first));
                    let tests =
                        [inside, graph.within(down, height), graph.within(across, width), graph.less(col, cols)];
                    this.when(&tests, |this| {
                        for (field, &array) in &results {
                            let value = this.load(march.fetched[field], vec![(k, batch)]);
                            this.push(Kind::Store { array, place: vec![(row, rows), (col, cols)], value });
                        }
                    });
                })
            });
            let kind = with_interior(this.ir, general, lane, mark);
            this.push(kind);
        });
    });
    let source = LoopSource { advice: Advice::Independent, ..stencil.step.source.clone() };
    writer.push(Kind::For(Loop { parallel: true, ..Loop::new(thread, body, source) }));
    results.iter().for_each(|(&to, &from)| writer.push(Kind::Copy { to, from, len: total, last: true }));
    Some((Kind::For(Loop::new(pass, writer.block, LoopSource::default())), steps))
}

/// Away from the borders no test in the steps can fail, in any lane, so there the warp runs a copy without them.
fn with_interior(ir: &mut Ir, general: Block, lane: Val, mark: Val) -> Kind {
    let (graph, mut tests) = (&mut ir.graph, Vec::new());
    let mut interior = general.clone();
    let steps =
        interior.iter_mut().flat_map(|columns| columns.kind.blocks_mut()).flatten().filter(|stmt| stmt.kind.is_loop());
    for stmt in steps {
        walk_mut(std::slice::from_mut(stmt), &mut |stmt| {
            let Kind::If { condition, .. } = &mut stmt.kind else { return };
            let mut parts = graph.conjuncts(*condition);
            parts.retain(|&part| {
                let affine = matches!(*graph.node(part), Node::NonNegative(sum) if graph.terms(sum).0.iter().all(|term| term.0 == lane || !graph.depends(term.0, lane)));
                let Some(test) = graph.sufficient(part, mark).filter(|_| affine) else { return true };
                tests.extend([0, WARP - 1].map(|end| Renaming::of([(lane, graph.int(end))]).val(graph, test)));
                false
            });
            *condition = graph.all(&parts);
        });
    }
    tests.sort();
    tests.dedup();
    let condition = graph.all(&tests);
    graph.set_name(condition, "interior");
    Kind::If { condition, then: Renaming::default().block(ir, &interior), otherwise: general }
}

/// Feeds the column in `slot` to one step, and replaces it by that step's result for the column `radius` before.
fn advance(writer: &mut Writer, stencil: &Stencil, march: &March, slot: (Val, Val), newest: Val, level: Val) {
    let (radius, [rows, cols]) = (stencil.radius, stencil.dims);
    let span = writer.ir.graph.int(2 * radius + 1);
    let at =
        |writer: &mut Writer, across: i64| vec![(writer.ir.graph.int(across + radius), span), (level, march.steps)];
    for (&(field, down), &array) in &march.windows {
        for across in -radius..radius {
            let (from, place) = (at(writer, across + 1), at(writer, across));
            let value = writer.load(array, from);
            writer.push(Kind::Store { array, place, value });
        }
        let (value, place) = (writer.load(march.fetched[&field], vec![slot]), at(writer, radius));
        let value = if down == 0 { value } else { writer.shuffled(value, down) };
        writer.push(Kind::Store { array, place, value });
    }
    let mut old = BTreeMap::new();
    for (&field, &array) in &march.fetched {
        let centre = at(writer, 0);
        let value = *old.entry(field).or_insert(writer.load(march.windows[&(field, 0)], centre));
        writer.push(Kind::Store { array, place: vec![slot], value });
    }
    let graph = &mut writer.ir.graph;
    let (col, trip) = (graph.sum(&[(newest, 1), (level, -radius)], -radius), graph.add(march.done, level));
    let tests =
        [graph.within(march.row, rows), graph.within(col, cols), graph.less(trip, graph.count(stencil.time.counter))];
    let mut renaming = Renaming::of([
        (stencil.time.counter, trip),
        (stencil.step.counter, graph.position(&[(march.row, rows), (col, cols)])),
    ]);
    renaming.vals.extend(graph.subscripts(stencil.step.counter, &stencil.dims).into_iter().zip([march.row, col]));
    let mut body = stencil.step.body.clone();
    walk_mut(&mut body, &mut |stmt| {
        let Kind::Load { to, .. } = stmt.kind else { return };
        let Some(&(field, [down, across])) = stencil.taps.get(&to) else { return };
        let (kept, place) = (march.windows.get(&(field, down)), at(writer, across));
        let value = writer.load(*kept.unwrap_or(&march.windows[&(field, 0)]), place);
        stmt.kind = Kind::Let { to, value: if kept.is_some() { value } else { writer.shuffled(value, down) } };
    });
    let body = renaming.block(writer.ir, &body);
    writer.when(&tests, |this| {
        this.block.extend(body);
        for (field, next) in &stencil.fields {
            let value = match *next {
                Next::Computed(value) => renaming.val(&mut this.ir.graph, value),
                Next::Old(other) => old[&other],
            };
            this.push(Kind::Store { array: march.fetched[field], place: vec![slot], value });
        }
    });
}
