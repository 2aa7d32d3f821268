//! A convolution skips each term that lies outside the grid. If the field counts as zero there, the terms need no tests.

use std::collections::{BTreeMap, HashSet};

use mat2cuda_array::scalar::Op;

use crate::analysis::Effects;
use crate::ir::{Block, Graph, Kind, Loc, Node, Stmt, Val};

/// Takes the branches off such terms, and tells whether there were any.
pub fn pad_with_zeros(
    graph: &mut Graph,
    body: &mut Block,
    here: &[(Val, Val)],
    taps: &BTreeMap<Val, (Loc, [i64; 2])>,
) -> bool {
    let (mut sums, mut padded) = (Sums::default(), false);
    for stmt in std::mem::take(body) {
        match stmt.kind {
            Kind::If { condition, then, otherwise }
                if sums.is_skipped_term(graph, &then, &otherwise) && {
                    let Kind::Load { to, place, .. } = &then[0].kind else {
                        unreachable!("a term starts with its load")
                    };
                    taps.contains_key(to) && holds_inside(graph, condition, &[here, place].concat())
                } =>
            {
                padded = true;
                then.iter().for_each(|stmt| sums.note(graph, stmt));
                body.extend(then);
            }
            kind => {
                body.push(kind.at(stmt.origin));
                sums.note(graph, &body[body.len() - 1]);
            }
        }
    }
    padded
}

/// Whether the condition follows from each of these subscripts being in range.
fn holds_inside(graph: &mut Graph, condition: Val, place: &[(Val, Val)]) -> bool {
    let known: Vec<_> = place.iter().flat_map(|&(at, extent)| [at, graph.sum(&[(extent, 1), (at, -1)], -1)]).collect();
    graph.conjuncts(condition).into_iter().all(|test| match *graph.node(test) {
        Node::NonNegative(val) => graph.proves_non_negative(val, &known),
        _ => false,
    })
}

/// The variables and values that hold a sum begun at zero. That is never -0, so adding a zero leaves it as it is.
#[derive(Default)]
struct Sums {
    vars: HashSet<Loc>,
    vals: HashSet<Val>,
}

impl Sums {
    fn has(&self, graph: &Graph, val: Val) -> bool {
        match graph.node(val) {
            Node::Math(Op::Plus, parts) => self.has(graph, parts[0]),
            _ => self.vals.contains(&val) || graph.is_positive_zero(val),
        }
    }

    fn note(&mut self, graph: &Graph, stmt: &Stmt) {
        match stmt.kind {
            Kind::Get { to, var } if self.vars.contains(&var) => _ = self.vals.insert(to),
            Kind::Set { var, value } if self.has(graph, value) => _ = self.vars.insert(var),
            _ => Effects::of_stmt(stmt).writes.iter().for_each(|var| _ = self.vars.remove(var)),
        }
    }

    /// Whether the arms differ only in that the first adds an element, times a finite constant, to a sum.
    fn is_skipped_term(&self, graph: &Graph, then: &[Stmt], otherwise: &[Stmt]) -> bool {
        let ([load, with], [without]) = (then, otherwise) else { return false };
        let (&Kind::Load { to, .. }, &Kind::Set { var, value }, &Kind::Set { var: same, value: sum }) =
            (&load.kind, &with.kind, &without.kind)
        else {
            return false;
        };
        let is_term = |term: Val| match graph.node(term) {
            Node::Math(Op::Times, parts) => parts[0] == to && graph.as_f64(parts[1]).is_some_and(f64::is_finite),
            _ => term == to,
        };
        let adds = matches!(graph.node(value), Node::Math(Op::Plus, parts) if parts[0] == sum && is_term(parts[1]));
        var == same && adds && self.has(graph, sum)
    }
}
