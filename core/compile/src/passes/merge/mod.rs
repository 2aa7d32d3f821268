//! Fuses siblings: parallel loops with the same count become one, when they meet only in the element of the trip.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::Context;
use crate::analysis::{Effects, own_row};
use crate::ir::{
    Advice, Block, Graph, Ir, Kind, Loc, Loop, Renaming, Stmt, Val, Vals, contains, count, diverges,
    each_outer_parallel,
};

/// How far back a partner is looked for, how many are tried, and how large a merged body may grow before registers run out.
const WINDOW: usize = 200;
const MAX_CANDIDATES: usize = 6;
const MAX_ACCESSES: usize = 96;
const MAX_FED_TRIPS: f64 = 16_384.0;

pub fn merge_siblings(context: &mut Context, body: &mut Block) {
    merge_in(context.ir, body);
}

/// Only inside parallel loops, which may then be flattened with the one loop that remains.
pub fn merge_inner_loops(context: &mut Context, body: &mut Block) {
    each_outer_parallel(body, &mut |own, _| merge_in(context.ir, &mut own.body));
}

/// A statement, with what it touches, the values it uses and those it pins for later statements.
struct Item {
    stmt: Stmt,
    effects: Effects,
    /// Found when first needed, since they may reach back through the whole function.
    uses: OnceCell<FxHashSet<Val>>,
    pins: Vals,
    /// It may raise an error, so later code may rely on its test.
    guards: bool,
    /// A check may fail somewhere in it.
    fails: bool,
    changes_state: bool,
}

impl Item {
    fn new(ir: &Ir, stmt: Stmt) -> Item {
        let (graph, effects) = (&ir.graph, Effects::of_stmt(&stmt));
        let (fails, changes_state) =
            (contains(std::slice::from_ref(&stmt), &Kind::is_matlab_check), effects.changes_state(ir));
        let guards = match &stmt.kind {
            Kind::If { then, otherwise, .. } => diverges(then, graph) || diverges(otherwise, graph),
            kind => matches!(kind, Kind::Check(_)),
        };
        Item { effects, uses: OnceCell::new(), pins: stmt.kind.defines(), guards, fails, changes_state, stmt }
    }

    fn follows(&self, graph: &Graph, earlier: &Behind) -> bool {
        let uses = || self.uses.get_or_init(|| Effects::nodes(graph, std::slice::from_ref(&self.stmt)));
        earlier.guards
            || self.effects.conflicts(&earlier.effects).next().is_some()
            || earlier.pins.iter().any(|pin| uses().contains(pin))
    }
}

/// The statements that would move behind a merged loop.
#[derive(Default)]
struct Behind {
    effects: Effects,
    pins: Vec<Val>,
    /// One guards later code, so that nothing may overtake.
    guards: bool,
}

impl Behind {
    fn add(&mut self, item: &Item) {
        self.effects.extend(&item.effects);
        self.pins.extend(&item.pins);
        self.guards |= item.guards;
    }
}

fn merge_in(ir: &mut Ir, block: &mut Block) {
    let mut done: Vec<Item> = Vec::new();
    for mut stmt in std::mem::take(block) {
        stmt.kind.blocks_mut().for_each(|inner| merge_in(ir, inner));
        let mut item = Item::new(ir, stmt);
        let mut waiting = Vec::new();
        while let Some((at, after)) = partner(&mut ir.graph, &done, &item) {
            // What depends on the partner moves behind the merged loop; the rest stays before it.
            let mut tail = done.split_off(at).into_iter();
            let Some(first) = tail.next() else { break };
            let (later, earlier): (Vec<_>, Vec<_>) = tail.zip(after).partition(|(_, after)| *after);
            done.extend(earlier.into_iter().map(|pair| pair.0));
            waiting.splice(0..0, later.into_iter().map(|pair| pair.0));
            let merged = joined(ir, first.stmt, item.stmt);
            item = Item::new(ir, merged);
        }
        done.push(item);
        done.extend(waiting);
    }
    *block = done.into_iter().map(|item| item.stmt).collect();
}

/// An earlier loop that can move down to this one, and which statements between them must follow it.
fn partner(graph: &mut Graph, done: &[Item], item: &Item) -> Option<(usize, Vec<bool>)> {
    let (second, mut candidates) = (mergeable(graph, &item.stmt)?, MAX_CANDIDATES);
    let (mut fails, mut changes_state) = (item.fails, item.changes_state);
    for at in (done.len().saturating_sub(WINDOW)..done.len()).rev() {
        // An error must find persistent variables as they are in MATLAB at that point.
        let shows_order = done[at].fails && changes_state || done[at].changes_state && fails;
        if done[at].effects.escapes || done[at].effects.acts || shows_order {
            return None;
        }
        (fails, changes_state) = (fails || done[at].fails, changes_state || done[at].changes_state);
        let Some(first) = mergeable(graph, &done[at].stmt).or_else(|| fed_nest(graph, &done[at], item)) else {
            continue;
        };
        let alike = graph.count(first.counter) == graph.count(second.counter);
        if !alike || accesses(first) + accesses(second) > MAX_ACCESSES {
            continue;
        }
        candidates = candidates.checked_sub(1)?;
        let mut shared = done[at].effects.conflicts(&item.effects);
        if !shared.all(|loc| meet_in_own_rows(graph, [first, second], loc)) {
            continue;
        }
        let (mut with_partner, mut behind) = (Behind::default(), Behind::default());
        with_partner.add(&done[at]);
        let after = done[at + 1..].iter().map(|between| {
            let moves = between.follows(graph, &with_partner);
            if moves {
                with_partner.add(between);
                behind.add(between);
            }
            (!moves || !item.follows(graph, &behind)).then_some(moves)
        });
        if let Some(after) = after.collect() {
            return Some((at, after));
        }
    }
    None
}

/// A short loop around parallel ones is left alone: its shape decides how threads are assigned.
fn mergeable<'a>(graph: &Graph, stmt: &'a Stmt) -> Option<&'a Loop> {
    let Kind::For(own) = &stmt.kind else { return None };
    let nested = contains(
        &own.body,
        &|kind| matches!(kind, Kind::For(inner) if inner.parallel && graph.typical(graph.count(inner.counter)) > 64.0),
    );
    (own.parallel && !nested && own.source.kernel_name.is_none()).then_some(own)
}

/// A nest may take in a loop that only folds its results, as a test for convergence does.
fn fed_nest<'a>(graph: &Graph, nest: &'a Item, follower: &Item) -> Option<&'a Loop> {
    let (Kind::For(own), Kind::For(other)) = (&nest.stmt.kind, &follower.stmt.kind) else { return None };
    let only_folds = !contains(&other.body, &|kind| {
        !matches!(kind, Kind::Load { .. } | Kind::Get { .. } | Kind::Set { .. } | Kind::Comment(_))
    });
    let is_fed = !nest.effects.writes.is_disjoint(&follower.effects.reads);
    // A loop that ends in a fold runs in one wave, which suits only a nest with few trips.
    let is_short = graph.typical(graph.count(own.counter)) <= MAX_FED_TRIPS;
    (own.parallel && own.source.kernel_name.is_none() && only_folds && is_fed && is_short).then_some(own)
}

fn accesses(own: &Loop) -> usize {
    count(&own.body, &|kind| kind.access().is_some())
}

/// Whether each element of `loc` that both loops touch belongs to the same trip of each.
fn meet_in_own_rows(graph: &mut Graph, loops: [&Loop; 2], loc: Loc) -> bool {
    let [first, second] = loops.map(|own| own_row(graph, own, loc).map(|row| row.scale));
    first.is_some() && first == second
}

fn joined(ir: &mut Ir, first: Stmt, second: Stmt) -> Stmt {
    let (Kind::For(mut own), Kind::For(other)) = (first.kind, second.kind) else { unreachable!("partners are loops") };
    own.body.extend(Renaming::of([(other.counter, own.counter)]).block(ir, &other.body));
    own.source.absorbed.extend(other.source.absorbed.into_iter().chain([second.origin]));
    own.source.user |= other.source.user;
    own.source.advice = Advice::Independent;
    Kind::For(own).at(first.origin)
}
