//! Keeps the tests at a grid's borders from slowing the steps.

use crate::ir::{Block, Graph, Helper, Ir, Kind, MAX_EXTENT, Node, Stmt, Ty, Val, contains, walk_mut};
use crate::passes::speculate::{Values, speculate};

/// Turns the branches that load nothing into choices of values, so that the steps can overlap. All their stores are
/// to the thread's own arrays.
pub fn without_branches(ir: &mut Ir, block: Block) -> Block {
    let mut out = Block::new();
    for mut stmt in block {
        walk_mut(std::slice::from_mut(&mut stmt), &mut |Stmt { kind, .. }| {
            if let Kind::If { condition, .. } = kind {
                *condition = with_ranges(&mut ir.graph, *condition);
            }
        });
        let loads = contains(std::slice::from_ref(&stmt), &|kind| matches!(kind, Kind::Load { .. }));
        match stmt.kind {
            Kind::If { .. } if !loads => {
                let always = ir.graph.truth(true);
                speculate(ir, vec![stmt], always, &mut Values::new(), &mut out)
            }
            _ => out.push(stmt),
        }
    }
    out
}

/// Joins the tests of both ends of a range into one, which the C++ compiler does not always do.
fn with_ranges(graph: &mut Graph, condition: Val) -> Val {
    let (mut tests, mut joined) = (graph.conjuncts(condition), Vec::new());
    while let Some(test) = tests.pop() {
        let found = tests.iter().enumerate().find_map(|(at, &other)| Some((at, range(graph, [test, other])?)));
        joined.push(found.map_or(test, |(at, both)| {
            tests.remove(at);
            both
        }));
    }
    graph.all(&joined)
}

fn range(graph: &mut Graph, tests: [Val; 2]) -> Option<Val> {
    let [&Node::NonNegative(a), &Node::NonNegative(b)] = tests.map(|test| graph.node(test)) else { return None };
    let (count, index) = (graph.sum(&[(a, 1), (b, 1)], 1), if graph.terms(a).0.last()?.1 > 0 { a } else { b });
    let fits = |val: Val| graph.facts(val).lo >= -MAX_EXTENT as f64 && graph.facts(val).hi <= MAX_EXTENT as f64;
    let is_steady = graph.newest(count) < graph.newest(index);
    (is_steady && graph.facts(count).lo >= 0.0 && fits(count) && fits(index))
        .then(|| graph.helper(Helper::Within, &[index, count], Ty::LOGICAL))
}
