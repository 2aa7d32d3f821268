//! Fuses sibling loops. This file brings two together past the statements between them; a [`Rule`] says which.

mod elements;
mod lines;

use std::cell::OnceCell;

use mat2cuda_syntax::Span;
use rustc_hash::FxHashSet;

use self::elements::Elements;
pub use self::lines::merge_along_lines;
use super::Context;
use crate::analysis::Effects;
use crate::ir::{
    Advice, Block, Graph, Ir, Kind, Loop, Renaming, Stmt, Val, Vals, contains, count, diverges, each_outer_parallel,
};

/// How far back a partner is looked for, how many are tried, and how large a merged body may grow before registers run out.
const WINDOW: usize = 200;
const MAX_CANDIDATES: usize = 6;
const MAX_ACCESSES: usize = 96;

pub fn merge_siblings(context: &mut Context, body: &mut Block) {
    merge_in(context.ir, body, &Elements::PARALLEL);
}

/// Only inside parallel loops, which may then be flattened with the one loop that remains.
pub fn merge_inner_loops(context: &mut Context, body: &mut Block) {
    each_outer_parallel(body, &mut |own, _| merge_in(context.ir, &mut own.body, &Elements::PARALLEL));
}

trait Rule {
    /// Whether to look inside a statement.
    fn enters(&self, _: &Kind) -> bool {
        true
    }
    /// Whether a loop may look for an earlier partner.
    fn seeks(&self, graph: &Graph, own: &Loop) -> bool;
    /// Whether two loops may become one; or `None` if a glance shows that they are not of a kind.
    fn suits(&self, ir: &mut Ir, loops: [&Loop; 2], effects: [&Effects; 2]) -> Option<bool>;
    /// `origin` is that of the second.
    fn join(&self, ir: &mut Ir, first: Loop, second: &Loop, origin: Span) -> Loop {
        joined(ir, first, second, origin)
    }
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

fn merge_in(ir: &mut Ir, block: &mut Block, rule: &dyn Rule) {
    let mut done: Vec<Item> = Vec::new();
    for mut stmt in std::mem::take(block) {
        if rule.enters(&stmt.kind) {
            stmt.kind.blocks_mut().for_each(|inner| merge_in(ir, inner, rule));
        }
        let mut item = Item::new(ir, stmt);
        let mut waiting = Vec::new();
        while let Some((at, after)) = partner(ir, &done, &item, rule) {
            // What depends on the partner moves behind the merged loop; the rest stays before it.
            let mut tail = done.split_off(at).into_iter();
            let Some(first) = tail.next() else { break };
            let (later, earlier): (Vec<_>, Vec<_>) = tail.zip(after).partition(|(_, after)| *after);
            done.extend(earlier.into_iter().map(|pair| pair.0));
            waiting.splice(0..0, later.into_iter().map(|pair| pair.0));
            let (Kind::For(own), Kind::For(other)) = (first.stmt.kind, &item.stmt.kind) else {
                unreachable!("partners are loops")
            };
            let merged = Kind::For(rule.join(ir, own, other, item.stmt.origin)).at(first.stmt.origin);
            item = Item::new(ir, merged);
        }
        done.push(item);
        done.extend(waiting);
    }
    *block = done.into_iter().map(|item| item.stmt).collect();
}

/// An earlier loop that can move down to this one, and which statements between them must follow it.
fn partner(ir: &mut Ir, done: &[Item], item: &Item, rule: &dyn Rule) -> Option<(usize, Vec<bool>)> {
    let Kind::For(second) = &item.stmt.kind else { return None };
    (rule.seeks(&ir.graph, second) && !item.effects.escapes && !item.effects.acts).then_some(())?;
    let (mut fails, mut changes_state, mut candidates) = (item.fails, item.changes_state, MAX_CANDIDATES);
    for at in (done.len().saturating_sub(WINDOW)..done.len()).rev() {
        // An error must find persistent variables as they are in MATLAB at that point.
        let shows_order = done[at].fails && changes_state || done[at].changes_state && fails;
        if done[at].effects.escapes || done[at].effects.acts || shows_order {
            return None;
        }
        (fails, changes_state) = (fails || done[at].fails, changes_state || done[at].changes_state);
        let Kind::For(first) = &done[at].stmt.kind else { continue };
        let Some(suits) = rule.suits(ir, [first, second], [&done[at].effects, &item.effects]) else { continue };
        candidates = candidates.checked_sub(1)?;
        if !suits {
            continue;
        }
        let graph = &ir.graph;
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

fn are_short(loops: [&Loop; 2]) -> bool {
    loops.iter().map(|own| count(&own.body, &|kind| kind.access().is_some())).sum::<usize>() <= MAX_ACCESSES
}

/// One loop that does the work of both, for the same trips.
fn joined(ir: &mut Ir, mut own: Loop, other: &Loop, origin: Span) -> Loop {
    own.body.extend(Renaming::of([(other.counter, own.counter)]).block(ir, &other.body));
    own.source.absorbed.extend(other.source.absorbed.iter().copied().chain([origin]));
    own.source.user |= other.source.user;
    own.parallel &= other.parallel;
    own.source.advice = if own.parallel { Advice::Independent } else { Advice::None };
    own
}
