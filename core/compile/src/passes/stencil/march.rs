//! Writes the kernel in which warps march along a stencil's columns.

use std::collections::BTreeMap;

use mat2cuda_syntax::Span;

use super::borders::without_branches;
use super::recognise::{Next, Stencil};
use crate::ir::{
    Advice, Call, Facts, Graph, IntOp, Ir, Kind, Lanes, Loc, Loop, LoopSource, Operand, Place, Renaming, Routine, Ty,
    Val, contains, walk_mut,
};
use crate::passes::writer::Writer;

const WARP: i64 = 32;
/// The name of the counter of the steps in a pass.
const STEP: &str = "step";
/// The warps that a multiprocessor holds at once. The columns are shared out so that all run in one wave.
const WARPS_EACH: i64 = 16;
/// The most rows lost at each edge of a tile, which is steps times radius.
const MAX_HALO: i64 = 8;
/// With more, the tests at the borders push values out of the registers.
const MAX_STEPS: i64 = 7;
/// Columns are fetched this many at a time, to hide the latency of memory. A window of three is then back in the
/// registers that it started in.
const BATCH: i64 = 3;
/// The most 32-bit words that a thread keeps between columns.
const MAX_WORDS: i64 = 72;

/// On a longer side, a place in the margins might not fit in 32 bits. Such a grid takes its steps one by one.
const MAX_SIDE: i64 = 1 << 28;

/// A field, and a row counted from a thread's first.
type Line = (Loc, i64);

/// How a thread's registers are used.
struct Plan {
    /// The rows that it computes.
    depth: i64,
    steps: i64,
    /// The lines of which it keeps the last columns, with how many of those it reads later.
    kept: BTreeMap<Line, i64>,
}

/// Where a thread is, and what it keeps.
struct March<'s> {
    stencil: &'s Stencil<'s>,
    depth: i64,
    row: Val,
    /// For each of its own lines: the columns on their way, and those in hand, which each step replaces by its results.
    ahead: BTreeMap<Line, Loc>,
    fetched: BTreeMap<Line, Loc>,
    /// The last columns of each step.
    windows: BTreeMap<Line, Loc>,
    steps: Val,
    /// The trips of the time loop that earlier passes have taken.
    done: Val,
}

/// More rows in a thread need fewer shuffles and less overlap, but leave registers for fewer steps.
fn plan(ir: &Ir, stencil: &Stencil) -> Option<Plan> {
    let (radius, trips) = (stencil.radius, ir.graph.facts(ir.graph.count(stencil.time.counter)).hi as i64);
    let with = |depth: i64| {
        let mut kept: BTreeMap<_, _> =
            stencil.fields.keys().flat_map(|&field| (0..depth).map(move |row| ((field, row), radius))).collect();
        let mut columns = BTreeMap::<Line, Vec<i64>>::new();
        for (&(field, [down, across]), row) in
            stencil.taps.values().flat_map(|tap| (0..depth).map(move |row| (tap, row)))
        {
            columns.entry((field, row + down)).or_default().push(across);
        }
        // A neighbour's row that is read at several offsets is fetched from its lane once, and kept.
        for (line, columns) in columns {
            if kept.contains_key(&line) || columns.iter().any(|&across| across != columns[0]) {
                kept.insert(line, radius - columns.into_iter().fold(0, i64::min));
            }
        }
        let words: i64 = kept.iter().map(|(line, columns)| columns * ir[line.0].ty.bytes().div_ceil(4) as i64).sum();
        let steps = (MAX_HALO.min(6 * depth) / radius).min(MAX_WORDS / words).min(trips).min(MAX_STEPS);
        Plan { depth, steps, kept }
    };
    let widest = stencil.fields.keys().map(|&field| ir[field].ty.bytes() as i64).max()?;
    let plans = [1, 2, 4].into_iter().filter(|&depth| depth == 1 || depth * widest <= 16).map(with);
    // What a pass achieves: its steps, on the rows that are not overlap.
    plans
        .filter(|plan| plan.steps >= 2)
        .max_by_key(|plan| plan.steps * (WARP * plan.depth - 2 * plan.steps * radius) * 4 / plan.depth)
}

/// An array for a few of a field's elements. Those beyond the grid are never fetched.
fn registers(writer: &mut Writer, field: Loc, suffix: &str, len: Val) -> Loc {
    let array = writer.like(field, suffix, len);
    writer.ir[array].is_read_early = true;
    array
}

/// The loop over passes, one over the trips that are left, and the steps in a pass.
pub fn blocked(ir: &mut Ir, stencil: &Stencil, origin: Span) -> Option<([Kind; 2], i64)> {
    let (Stencil { time, dims: [rows, cols], radius, .. }, Plan { depth, steps, kept }) = (stencil, plan(ir, stencil)?);
    let (rows, cols, graph) = (*rows, *cols, &mut ir.graph);
    // Whole threads are lost at the top and the bottom, so that each one's rows stay aligned.
    let (halo, margin) = (steps * radius, (steps * radius + depth - 1) / depth);
    let height = (WARP - 2 * margin) * depth;
    let [one, warp, batch, steps_val, height_val, window] =
        [1, WARP, BATCH, steps, height, steps * (2 * radius + 1)].map(|n| graph.int(n));
    let total = graph.mul(rows, cols);
    let (trips, longest, none) = (graph.count(time.counter), graph.int(MAX_SIDE), graph.int(0));
    let tests = [rows, cols].map(|side| graph.at_most(side, longest));
    let (fits, passes) = (graph.all(&tests), graph.int_op(IntOp::Div, trips, steps_val));
    let (passes, left) = (graph.select(fits, passes, none), graph.int_op(IntOp::Mod, trips, steps_val));
    let left = graph.select(fits, left, trips);
    let mut bounded = Renaming::of([rows, cols].map(|side| (side, graph.int_op(IntOp::Min, side, longest))));
    let pass = graph.counter(passes);
    let processors = graph.pin_with(Ty::Index, Facts { hint: 132.0, ..Facts::between(1.0, 4096.0) });
    let (tiles, warps) = (graph.rounded_up(rows, height_val), graph.sum(&[(processors, WARPS_EACH)], 0));
    let some = graph.int_op(IntOp::Max, tiles, one);
    let wanted = graph.int_op(IntOp::Div, warps, some);
    let wanted = graph.int_op(IntOp::Max, wanted, one);
    let (least, even) = (graph.int(2 * halo), graph.rounded_up(cols, wanted));
    let even = graph.int_op(IntOp::Max, even, least);
    let marched = graph.add(even, least);
    let batches = graph.rounded_up(marched, batch);
    let width = graph.sum(&[(batches, BATCH)], -2 * halo);
    let width = graph.int_op(IntOp::Max, width, one);
    let strips = graph.rounded_up(cols, width);
    let threads = graph.product(&[warp, tiles, strips]);
    let thread = graph.counter(threads);
    let [lane, tile, strip] = graph.subscripts(thread, &[warp, tiles, strips])[..] else { return None };
    let (row, first) = (graph.sum(&[(tile, height), (lane, depth)], -margin * depth), graph.mul(strip, width));
    // No strip starts beyond the grid. Saying so keeps this one number, not a product to be multiplied out.
    let first = graph.int_op(IntOp::Min, first, cols);
    let names = ["pass", "multiprocessors", "batches", "width", "strips", "lane", "tile", "strip", "row", "first"];
    let named = [pass, processors, batches, width, strips, lane, tile, strip, row, first];
    named.into_iter().zip(names).for_each(|(val, name)| graph.set_name(val, name));
    let done = graph.mul(pass, steps_val);

    let mut writer = Writer { ir, origin, block: stencil.checks.clone() };
    let outs = vec![Operand::Scalar(processors)];
    writer.push(Kind::Call(Call { routine: Routine::Pure("multiprocessors"), outs, args: Vec::new() }));
    let changing = stencil.fields.iter().filter(|(field, next)| !matches!(next, Next::Old(same) if same == *field));
    let results: BTreeMap<_, _> = changing.map(|(&field, _)| (field, writer.like(field, "_next", total))).collect();
    let body = writer.nested(|this| {
        let [ahead, fetched] = ["_ahead", "_columns"].map(|suffix| {
            let own = kept.keys().filter(|line| (0..depth).contains(&line.1));
            own.map(|&line| (line, registers(this, line.0, suffix, batch))).collect()
        });
        let suffix = |row: i64| {
            if row < 0 {
                "_above"
            } else if row < depth {
                "_level"
            } else {
                "_below"
            }
        };
        let windows = kept.keys().map(|&line| (line, registers(this, line.0, suffix(line.1), window))).collect();
        let march = March { stencil, depth, row, ahead, fetched, windows, steps: steps_val, done };
        let start = this.ir.graph.offset(first, -halo);
        this.unrolled(batch, "k", |this, k| march.fetch(this, start, (k, batch), &[]));
        this.repeat(batches, "batch", |this, round| {
            let graph = &mut this.ir.graph;
            let (start, following) = (graph.sum(&[(start, 1), (round, BATCH)], 0), graph.offset(round, 1));
            let (next, is_wanted) = (graph.offset(start, BATCH), graph.less(following, batches));
            this.unrolled(batch, "k", |this, k| {
                for (line, &array) in &march.fetched {
                    let value = this.load(march.ahead[line], vec![(k, batch)]);
                    this.push(Kind::Store { array, place: vec![(k, batch)], value });
                }
                march.fetch(this, next, (k, batch), &[is_wanted]);
            });
            this.unrolled(batch, "k", |this, k| {
                let newest = this.ir.graph.add(start, k);
                this.unrolled(steps_val, STEP, |this, level| march.advance(this, (k, batch), newest, level));
                let graph = &mut this.ir.graph;
                let (col, lanes) = (graph.offset(newest, -halo), graph.int(WARP - 2 * margin));
                let (down, across) = (graph.offset(lane, -margin), graph.sub(col, first));
                let tests = [graph.within(down, lanes), graph.within(across, width)];
                march.each_row(this, col, [false; 2], &tests, &|this, line, place| {
                    let Some(&array) = results.get(&line.0) else { return };
                    let value = this.load(march.fetched[&line], vec![(k, batch)]);
                    this.push(Kind::Store { array, place, value });
                });
            })
        })
    });
    let source = LoopSource {
        advice: Advice::Independent,
        blocks_each: Some(WARPS_EACH as usize / 8),
        ..stencil.step.source.clone()
    };
    let march = Kind::For(Loop { parallel: true, ..Loop::new(thread, body, source) }).at(origin);
    let mut march = bounded.block(writer.ir, &[march]);
    walk_mut(&mut march, &mut |stmt| match &mut stmt.kind {
        Kind::For(own) if writer.ir.graph.name(own.counter) == Some(STEP) => {
            own.body = without_branches(writer.ir, std::mem::take(&mut own.body))
        }
        _ => {}
    });
    writer.block.extend(march);
    results.iter().for_each(|(&to, &from)| writer.push(Kind::Copy { to, from, len: total, last: true }));
    let whole = Loop::new(pass, writer.block, LoopSource::default());
    let odd = ir.graph.counter(left);
    let trip = ir.graph.sum(&[(passes, steps), (odd, 1)], 0);
    let rest = Loop::new(odd, Renaming::of([(time.counter, trip)]).block(ir, &time.body), LoopSource::default());
    Some(([whole, rest].map(Kind::For), steps))
}

impl March<'_> {
    /// Where one of the thread's rows meets a column, and the tests that this is in the grid.
    fn element(&self, graph: &mut Graph, row: i64, col: Val, wraps: [bool; 2]) -> (Place, Vec<Val>) {
        let (dims, mut tests) = (self.stencil.dims, Vec::new());
        let at = [graph.offset(self.row, row), col];
        // Where the rows come in whole threads, the first stands for all.
        let whole = graph.as_int(dims[0]).is_some_and(|rows| rows % self.depth == 0);
        let (leading, rest) = ([if whole { self.row } else { at[0] }, col], [if whole { row } else { 0 }, 0]);
        let place = [0, 1].map(|dim| match wraps[dim] {
            true => {
                let wrapped = graph.int_op(IntOp::Mod, leading[dim], dims[dim]);
                (graph.offset(wrapped, rest[dim]), dims[dim])
            }
            false => {
                tests.push(graph.within(leading[dim], dims[dim]));
                (at[dim], dims[dim])
            }
        });
        (place.to_vec(), tests)
    }

    /// Writes an access to each of the thread's lines in a column, where that is in the grid and `tests` hold.
    fn each_row(
        &self,
        writer: &mut Writer,
        col: Val,
        wraps: [bool; 2],
        tests: &[Val],
        access: &dyn Fn(&mut Writer, Line, Place),
    ) {
        let rows: Vec<_> =
            (0..self.depth).map(|row| (row, self.element(&mut writer.ir.graph, row, col, wraps))).collect();
        for alike in rows.chunk_by(|a, b| a.1.1 == b.1.1) {
            writer.when(&[tests, &alike[0].1.1].concat(), |this| {
                for (&field, (row, (place, _))) in
                    self.stencil.fields.keys().flat_map(|field| alike.iter().map(move |row| (field, row)))
                {
                    access(this, (field, *row), place.clone());
                }
            });
        }
    }

    /// Starts loading the column that is `slot` beyond `start`.
    fn fetch(&self, writer: &mut Writer, start: Val, slot: (Val, Val), tests: &[Val]) {
        let col = writer.ir.graph.add(start, slot.0);
        for &array in self.ahead.values().filter(|_| self.stencil.padded) {
            let value = writer.ir.graph.zero(writer.ir[array].ty);
            writer.push(Kind::Store { array, place: vec![slot], value });
        }
        self.each_row(writer, col, self.stencil.periodic, tests, &|this, line, place| {
            let value = this.load(line.0, place);
            this.push(Kind::Store { array: self.ahead[&line], place: vec![slot], value });
        });
    }

    /// Reads a line, through `read` of the thread that has it as its own.
    fn line(&self, writer: &mut Writer, (field, row): Line, read: impl FnOnce(&mut Writer, Line) -> Val) -> Val {
        let value = read(writer, (field, row.rem_euclid(self.depth)));
        if (0..self.depth).contains(&row) {
            value
        } else {
            writer.shuffled(value, Lanes::Further(row.div_euclid(self.depth)))
        }
    }

    /// Feeds the column in `slot` to one step, and replaces it by that step's result for the column `radius` before.
    fn advance(&self, writer: &mut Writer, slot: (Val, Val), newest: Val, level: Val) {
        let (stencil, radius) = (self.stencil, self.stencil.radius);
        let span = writer.ir.graph.int(2 * radius + 1);
        let at =
            |writer: &mut Writer, across: i64| vec![(writer.ir.graph.int(across + radius), span), (level, self.steps)];
        for (&line, &array) in &self.windows {
            for across in -radius..radius {
                let (from, place) = (at(writer, across + 1), at(writer, across));
                let value = writer.load(array, from);
                writer.push(Kind::Store { array, place, value });
            }
            let value = self.line(writer, line, |writer, own| writer.load(self.fetched[&own], vec![slot]));
            let place = at(writer, radius);
            writer.push(Kind::Store { array, place, value });
        }
        let mut old = BTreeMap::new();
        for (&line, &array) in &self.fetched {
            let centre = at(writer, 0);
            let value = *old.entry(line).or_insert(writer.load(self.windows[&line], centre));
            writer.push(Kind::Store { array, place: vec![slot], value });
        }
        let graph = &mut writer.ir.graph;
        let (col, trip) = (graph.sum(&[(newest, 1), (level, -radius)], -radius), graph.add(self.done, level));
        for row in 0..self.depth {
            let graph = &mut writer.ir.graph;
            let (place, mut tests) = self.element(graph, row, col, stencil.periodic);
            // What is computed outside the grid must not load from there, and is read only as padding.
            tests.retain(|_| {
                stencil.padded
                    || contains(
                        &stencil.step.body,
                        &|kind| matches!(kind, Kind::Load { to, .. } if !stencil.taps.contains_key(to)),
                    )
            });
            let mut renaming =
                Renaming::of([(stencil.time.counter, trip), (stencil.step.counter, graph.position(&place))]);
            renaming.vals.extend(
                graph.subscripts(stencil.step.counter, &stencil.dims).into_iter().zip([place[0].0, place[1].0]),
            );
            let mut body = stencil.step.body.clone();
            walk_mut(&mut body, &mut |stmt| {
                let Kind::Load { to, .. } = stmt.kind else { return };
                let Some(&(field, [down, across])) = stencil.taps.get(&to) else { return };
                let (line, place) = ((field, row + down), at(writer, across));
                let read = |writer: &mut Writer, line: Line| writer.load(self.windows[&line], place);
                let value =
                    if self.windows.contains_key(&line) { read(writer, line) } else { self.line(writer, line, read) };
                stmt.kind = Kind::Let { to, value };
            });
            let mut then = renaming.block(writer.ir, &body);
            for (&field, next) in &stencil.fields {
                let value = match *next {
                    Next::Computed(value) => renaming.val(&mut writer.ir.graph, value),
                    Next::Old(other) => old[&(other, row)],
                };
                let kind = Kind::Store { array: self.fetched[&(field, row)], place: vec![slot], value };
                then.push(kind.at(writer.origin));
            }
            writer.when(&tests, |this| this.block.extend(then));
        }
    }
}
