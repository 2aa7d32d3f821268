//! Statements that work along each column of a matrix, as those of a softmax do, become one nest, so that a column comes
//! from main memory once. Those along rows do if they make one loop, since threads have no room for a row each.

use mat2cuda_syntax::Span;

use super::elements::Elements;
use super::{Rule, are_short, joined, merge_in};
use crate::analysis::{Effects, Liveness, Locs, reductions};
use crate::ir::{Block, Graph, Ir, Kind, Loc, Loop, Renaming, Team, Val, contains, count, statements, walk_mut};
use crate::passes::Context;
use crate::passes::schedule::{ENOUGH_THREADS, SHAREABLE, walks_memory};

/// A block takes a column of this length, so that all those in hand stay in the caches.
const LONG: f64 = 512.0;

pub fn merge_along_lines(context: &mut Context, body: &mut Block) {
    let rule = Lines { liveness: Liveness::of(context.ir, body), all_kernels: context.options.all_kernels };
    merge_in(context.ir, body, &rule);
}

struct Lines {
    liveness: Liveness,
    all_kernels: bool,
}

/// A parallel loop with `count` trips, around loops with `len`.
#[derive(Clone, Copy, PartialEq)]
struct Shape {
    count: Val,
    len: Val,
    /// Whether it reads or writes a matrix by columns, and by rows.
    walks: [bool; 2],
}

const BY_COLUMNS: [bool; 2] = [true, false];
const BY_ROWS: [bool; 2] = [false, true];

impl Rule for Lines {
    fn enters(&self, kind: &Kind) -> bool {
        !matches!(kind, Kind::For(own) if own.parallel)
    }

    fn seeks(&self, _: &Graph, own: &Loop) -> bool {
        let is_plain = |kind: &Kind| {
            use Kind::*;
            matches!(
                kind,
                Load { .. } | Store { .. } | Get { .. } | Set { .. } | If { .. } | Check(_) | Comment(_) | For(_)
            )
        };
        own.parallel && own.source.kernel_name.is_none() && !contains(&own.body, &|kind| !is_plain(kind))
    }

    fn suits(&self, ir: &mut Ir, loops @ [first, second]: [&Loop; 2], effects: [&Effects; 2]) -> Option<bool> {
        (self.seeks(&ir.graph, first) && are_short(loops)).then_some(())?;
        let shapes = loops.map(|own| shape_of(&ir.graph, own));
        let (shape, shared) = (shapes[0].or(shapes[1])?, Vec::from_iter(effects[0].conflicts(effects[1])));
        // Independent folds, such as the sums and the maxima of rows, load and compute what they share once.
        if shared.is_empty() {
            let [one, other] = loops.map(folded_arrays);
            return (shapes[0] == shapes[1] && !one.is_disjoint(&other)).then_some(true);
        }
        self.fills_the_gpu(&ir.graph, shape).then_some(())?;
        let nests = [self.as_nest(ir, first, shape)?, self.as_nest(ir, second, shape)?];
        let is_apart = shared.iter().all(|&loc| keep_to_their_lines(&mut ir.graph, nests.each_ref(), loc, shape));
        let origin = second.body.first()?.origin;
        Some(
            is_apart
                && (shape.walks == BY_COLUMNS
                    || inner_loops(&self.join(ir, first.clone(), second, origin)).count() == 1),
        )
    }

    fn join(&self, ir: &mut Ir, first: Loop, second: &Loop, origin: Span) -> Loop {
        let shape = shape_of(&ir.graph, &first).or(shape_of(&ir.graph, second)).expect("one partner is a nest");
        let [first, second] = [&first, second].map(|own| self.as_nest(ir, own, shape).expect("partners fit one shape"));
        let (mut nest, is_full) = (joined(ir, first, &second, origin), self.fills_the_gpu(&ir.graph, shape));
        merge_in(ir, &mut nest.body, &Elements { in_one_thread: is_full && shape.walks == BY_ROWS });
        if is_full && shape.walks == BY_COLUMNS && inner_loops(&nest).count() > 1 {
            nest.source.team = Some(team_for(ir.graph.typical(shape.len)));
        }
        nest
    }
}

impl Lines {
    fn fills_the_gpu(&self, graph: &Graph, Shape { count, len, walks }: Shape) -> bool {
        let [count, len] = [count, len].map(|own| graph.typical(own));
        match walks {
            BY_COLUMNS => {
                self.all_kernels || len >= SHAREABLE && count * team_for(len).threads() as f64 >= 2.0 * ENOUGH_THREADS
            }
            BY_ROWS => self.all_kernels || count >= ENOUGH_THREADS,
            _ => false,
        }
    }

    /// The loop with a trip for each line. One over all the elements gets an inner loop.
    fn as_nest(&self, ir: &mut Ir, own: &Loop, shape @ Shape { count, len, walks }: Shape) -> Option<Loop> {
        if contains(&own.body, &Kind::is_loop) {
            // A team's threads would each run all of a loop that is not parallel.
            let is_shared = walks != BY_COLUMNS || inner_loops(own).all(|inner| inner.parallel);
            return (shape_of(&ir.graph, own) == Some(shape) && is_shared).then(|| own.clone());
        }
        reductions(ir, own, &self.liveness.after_loop(own.counter)).ok()?.is_empty().then_some(())?;
        if ir.graph.count(own.counter) == count {
            return Some(own.clone());
        }
        // The first error must stay the first.
        let keeps_order = walks == BY_COLUMNS && own.order == own.counter;
        let may_fail = contains(&own.body, &|kind| matches!(kind, Kind::Check(_)));
        (ir.graph.count(own.counter) == ir.graph.mul(count, len) && (keeps_order || !may_fail)).then_some(())?;
        let (graph, origin) = (&mut ir.graph, own.body.first()?.origin);
        let [line, along] = [count, len].map(|trips| graph.counter(trips));
        let place = element(shape, line, along);
        let position = graph.position(&place);
        let mut renaming = Renaming::of([(own.counter, position)]);
        let subscripts = graph.subscripts(own.counter, &place.map(|dim| dim.1));
        renaming.vals.extend(subscripts.into_iter().zip(place.map(|dim| dim.0)));
        let mut body = renaming.block(ir, &own.body);
        walk_mut(&mut body, &mut |stmt| {
            if let Kind::Load { place: own, .. } | Kind::Store { place: own, .. } = &mut stmt.kind
                && own[..] == [(position, ir.graph.mul(count, len))]
            {
                *own = place.to_vec();
            }
        });
        let inner = Kind::For(Loop { parallel: true, ..Loop::independent(along, body) }).at(origin);
        Some(Loop { counter: line, order: line, body: vec![inner], ..own.clone() })
    }
}

fn team_for(len: f64) -> Team {
    if len >= LONG { Team::Block } else { Team::Warp }
}

fn element(Shape { count, len, walks }: Shape, line: Val, along: Val) -> [(Val, Val); 2] {
    if walks == BY_COLUMNS { [(along, len), (line, count)] } else { [(line, count), (along, len)] }
}

fn inner_loops(nest: &Loop) -> impl Iterator<Item = &Loop> {
    nest.body.iter().filter_map(|stmt| if let Kind::For(own) = &stmt.kind { Some(own) } else { None })
}

fn shape_of(graph: &Graph, nest: &Loop) -> Option<Shape> {
    let len = graph.count(inner_loops(nest).next()?.counter);
    let alike = inner_loops(nest).filter(|inner| graph.count(inner.counter) == len).count();
    let walks = [
        inner_loops(nest).any(|inner| walks_memory(graph, inner, nest)),
        inner_loops(nest).any(|inner| walks_memory(graph, nest, inner)),
    ];
    let is_regular = alike == count(&nest.body, &Kind::is_loop) && graph.older(len, nest.counter);
    is_regular.then_some(Shape { count: graph.count(nest.counter), len, walks })
}

/// The arrays that a nest's only inner loop reads, if that is parallel and stores nothing.
fn folded_arrays(nest: &Loop) -> Locs {
    let [inner @ Loop { parallel: true, .. }] = Vec::from_iter(inner_loops(nest))[..] else { return Locs::new() };
    let accesses = statements(&inner.body).into_iter().filter_map(|stmt| Some((&stmt.kind, stmt.kind.access()?.0)));
    let loaded = accesses.map(|(kind, array)| matches!(kind, Kind::Load { .. }).then_some(array));
    loaded.collect::<Option<_>>().unwrap_or_default()
}

/// Whether all trips of both touch `loc` only in their own line, or all only at the element with its number.
fn keep_to_their_lines(graph: &mut Graph, nests: [&Loop; 2], loc: Loc, shape: Shape) -> bool {
    let (mut in_lines, mut at_numbers) = (true, true);
    for nest in nests {
        let each = inner_loops(nest).map(|inner| graph.position(&element(shape, nest.counter, inner.counter)));
        let own: Vec<_> = each.collect();
        for stmt in statements(&nest.body).into_iter().filter(|stmt| stmt.kind.mentions(loc)) {
            let position = stmt.kind.access().map(|access| graph.position(access.1));
            in_lines &= position.is_some_and(|position| own.contains(&position));
            at_numbers &= position == Some(nest.counter);
        }
    }
    in_lines || at_numbers
}
