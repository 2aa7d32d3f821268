//! A trip as it runs away from the borders, where guards hold, clamps and wrap-arounds do nothing, and checks pass.

use std::collections::BTreeMap;

use crate::analysis::Effects;
use crate::ir::{Block, Graph, IntOp, Loop, Node, Renaming, Val, first_defined};
use crate::passes::Context;
use crate::passes::schedule::guard_checks;
use crate::passes::simplify::simplify;

/// A test may fail this far from a border, if the trips that pass it are this many times more.
const MAX_BORDER: f64 = 1024.0;
const CONTRAST: f64 = 8.0;

/// The loop's body for the trips that pass the tests. With `any`, those may be few.
pub fn without_tests(context: &mut Context, own: &Loop, any: bool) -> (Block, Vec<Val>) {
    let graph = &mut context.ir.graph;
    let (mark, contrast) = (first_pinned(graph, &own.body), if any { 1.0 } else { CONTRAST });
    let mut finder = Finder { counter: own.counter, mark, contrast, tests: Vec::new() };
    let mut nodes: Vec<_> = Effects::nodes(graph, &own.body).into_iter().collect();
    nodes.sort();
    let (mut so_far, mut renaming) = (Renaming::default(), Renaming::default());
    for val in nodes {
        let rebuilt = so_far.val(graph, val);
        if let Some(simpler) = finder.simpler(graph, rebuilt) {
            so_far.vals.insert(val, simpler);
            renaming.equals.insert(val, simpler);
        }
    }
    let mut body = renaming.block(context.ir, &own.body);
    simplify(context, &mut body);
    let graph = &mut context.ir.graph;
    let (mark, yes) = (first_pinned(graph, &body), graph.truth(true));
    guard_checks(graph, &mut body, mark, yes, &mut finder.tests);
    (body, finder.tests)
}

fn first_pinned(graph: &Graph, body: &Block) -> Val {
    first_defined(body).unwrap_or(graph.now())
}

struct Finder {
    counter: Val,
    /// What is older than this is known before a trip starts.
    mark: Val,
    contrast: f64,
    tests: Vec<Val>,
}

impl Finder {
    fn simpler(&mut self, graph: &mut Graph, val: Val) -> Option<Val> {
        (!graph.older(val, self.counter)).then_some(())?;
        let mut choices = Vec::new();
        match *graph.node(val) {
            Node::NonNegative(x) => {
                choices.push((vec![x], graph.truth(true)));
                choices.push((vec![graph.sum(&[(x, -1)], -1)], graph.truth(false)));
            }
            Node::Zero(x) => {
                let no = graph.truth(false);
                choices.extend([1, -1].map(|sign| (vec![graph.sum(&[(x, sign)], -1)], no)));
            }
            Node::Int(op @ (IntOp::Min | IntOp::Max), a, b) => {
                for (larger, smaller) in [(a, b), (b, a)] {
                    choices.push((vec![graph.sub(larger, smaller)], if op == IntOp::Max { larger } else { smaller }));
                }
            }
            Node::Int(IntOp::Mod, x, by) => {
                for turns in [0, 1, -1] {
                    let rest = graph.sum(&[(x, 1), (by, -turns)], 0);
                    choices.push((vec![rest, graph.sum(&[(by, 1), (rest, -1)], -1)], rest));
                }
            }
            _ => {}
        }
        choices.into_iter().find_map(|(needed, simpler)| {
            let tests: Vec<_> =
                needed.into_iter().map(|x| self.usually_not_negative(graph, x)).collect::<Option<_>>()?;
            self.tests.extend(tests);
            Some(simpler)
        })
    }

    fn usually_not_negative(&self, graph: &mut Graph, x: Val) -> Option<Val> {
        let in_trip = graph.bound(x, false, self.mark)?;
        let anywhere = graph.bound(in_trip, false, self.counter)?;
        let (border, middle) = (-graph.facts(anywhere).hint, graph.facts(in_trip).hint);
        (border <= MAX_BORDER && middle >= self.contrast * border).then(|| graph.non_negative(in_trip))
    }
}

/// All the tests at once. Of those that differ by a constant, only the strictest is kept.
pub fn conjunction(graph: &mut Graph, tests: Vec<Val>) -> Val {
    let (mut strictest, mut others) = (BTreeMap::new(), Vec::new());
    for test in tests.into_iter().flat_map(|test| graph.conjuncts(test)) {
        match *graph.node(test) {
            Node::NonNegative(x) => {
                let (terms, constant) = graph.terms(x);
                let kept = strictest.entry(terms).or_insert((constant, test));
                *kept = (constant, test).min(*kept);
            }
            _ if !others.contains(&test) => others.push(test),
            _ => {}
        }
    }
    others.extend(strictest.into_values().map(|kept| kept.1));
    graph.all(&others)
}
