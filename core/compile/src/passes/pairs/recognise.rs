//! Finds what one trip of a nest over all pairs adds to its sums, as expressions, for both orders of the pair.

use std::collections::{HashMap, HashSet};

use mat2cuda_array::scalar::Op;

use super::mirror::Mirror;
use crate::analysis::{Effects, Liveness, Reduction, operation, operations, reductions};
use crate::ir::{Block, Graph, Ir, Kind, Loc, Loop, Node, Renaming, Stmt, Val, contains, each_block, statements};
use crate::passes::speculate::{Values, speculate};

/// A lighter pair gains less than passing its sums between threads costs.
const MIN_WORK: f64 = 16.0;
/// Both orders together may cost at most this much of one.
const WORTHWHILE: f64 = 1.6;
/// The share of a quotient's cost that is the reciprocal of its divisor.
const RECIPROCAL: f64 = 0.6;

/// What is given twice is for the outer loop's member of the pair, then for the inner loop's.
pub struct Pairs {
    pub members: [Val; 2],
    pub count: Val,
    /// Each reads what belongs to one member, or to neither.
    pub reads: Block,
    pub sums: Vec<Sum>,
    /// Tests of sizes, under which no check in the inner loop fails and all the reads are in range.
    pub tests: Vec<Val>,
}

pub struct Sum {
    pub var: Loc,
    pub op: Op,
    /// Whether the pair counts.
    pub guard: Val,
    pub old: [Val; 2],
    pub new: [Val; 2],
}

/// `at` is the place of the inner loop in the body of `outer`.
pub fn recognise(ir: &mut Ir, outer: &Loop, at: usize, liveness: &Liveness) -> Option<Pairs> {
    let Kind::For(inner @ Loop { parallel: true, .. }) = &outer.body[at].kind else { return None };
    let members = [outer.counter, inner.counter];
    let [count, other] = members.map(|member| ir.graph.count(member));
    let is_plain = |kind: &Kind| {
        use Kind::*;
        matches!(kind, Load { .. } | Get { .. } | Set { .. } | If { .. } | Check(_) | Comment(_))
    };
    let is_square = ir.graph.older(other, outer.counter) && ir.graph.typical(count) == ir.graph.typical(other);
    (is_square && !contains(&inner.body, &|kind| !is_plain(kind))).then_some(())?;
    let folds = reductions(ir, inner, &liveness.after_loop(inner.counter)).ok()?.into_iter();
    let folds = folds.map(|own| if let Reduction::Combine { var, op } = own { Some((var, op)) } else { None });
    let folds: Vec<_> = folds.collect::<Option<_>>()?;

    let mut pairs = Pairs { members, count, reads: Block::new(), sums: Vec::new(), tests: Vec::new() };
    pairs.tests.push(ir.graph.equal(count, other));
    for stmt in statements(&inner.body) {
        let Kind::Check(check) = &stmt.kind else { continue };
        pairs.tests.push(ir.graph.sufficient(check.condition, outer.counter)?);
    }
    let olds: Values = folds.iter().map(|&(var, _)| (var, ir.graph.pin(ir[var].ty))).collect();
    let news = after_a_trip(ir, inner, members, &olds);
    let mut orders = pairs.orders(ir, outer, &news, &olds)?;
    let mut mirror = Mirror::default();
    for (var, op) in folds {
        let (graph, old) = (&mut ir.graph, olds[&var]);
        let both = [old, graph.pin(graph.ty(old))];
        orders[1].vals.insert(old, both[1]);
        let (guard, new) = match *graph.node(news[&var]) {
            Node::Select(condition, new, same) if same == old => (condition, new),
            Node::Select(condition, same, new) if same == old => (graph.not(condition), new),
            _ => (graph.truth(true), news[&var]),
        };
        let [first, second] = orders.each_mut().map(|order| {
            let [guard, new] = [guard, new].map(|val| order.val(graph, val));
            let new = if op == Op::Plus { mirror.but_for_zero(graph, new) } else { mirror.exact(graph, new) };
            (mirror.exact(graph, guard), new)
        });
        (first.0 == second.0).then_some(())?;
        pairs.sums.push(Sum { var, op, guard: first.0, old: both, new: [first.1, second.1] });
    }
    let is_hopeless = pairs.tests.iter().any(|&test| ir.graph.as_bool(test) == Some(false));
    (!is_hopeless && pairs.shares_enough(&ir.graph)).then_some(pairs)
}

/// The variables that had `olds` before a trip on two different members, as expressions.
fn after_a_trip(ir: &mut Ir, inner: &Loop, members: [Val; 2], olds: &Values) -> Values {
    let (mut body, mut values, mut lets) = (inner.body.clone(), olds.clone(), Block::new());
    each_block(&mut body, &mut |block| block.retain(|stmt| !matches!(stmt.kind, Kind::Load { .. } | Kind::Check(_))));
    let [yes, no] = [true, false].map(|truth| ir.graph.truth(truth));
    speculate(ir, body, yes, &mut values, &mut lets);
    let mut renaming = Renaming::of([(ir.graph.equal(members[0], members[1]), no)]);
    for stmt in lets {
        renaming.equals.extend(if let Kind::Let { to, value } = stmt.kind { Some((to, value)) } else { None });
    }
    olds.keys().map(|var| (*var, renaming.val(&mut ir.graph, values[var]))).collect()
}

impl Pairs {
    /// Lists the reads that `news` need in either order of the pair, and gives what puts those of each in place.
    fn orders(&mut self, ir: &mut Ir, outer: &Loop, news: &Values, olds: &Values) -> Option<[Renaming; 2]> {
        let ([first, second], written) = (self.members, Effects::of(&outer.body).writes);
        let graph = &mut ir.graph;
        let (mut parts, mut seen) = (Vec::new(), HashSet::new());
        news.values().for_each(|&new| graph.reach(new, &mut seen, &mut |part| parts.push(part)));
        // A constant array may be read only where the program reads it.
        parts.iter().all(|&part| !matches!(graph.node(part), Node::Table(..))).then_some(())?;
        parts.retain(|&part| graph.node(part).is_pinned() && part > first && part != second);
        parts.retain(|part| olds.values().all(|old| old != part));
        let (sources, mut known) = (statements(&outer.body), HashMap::new());
        let mut orders = [Renaming::default(), Renaming::of([(first, second), (second, first)])];
        for part in parts {
            let source = sources.iter().find(|stmt| stmt.kind.defines().contains(&part))?;
            let (loc, place) = match &source.kind {
                Kind::Get { var, .. } => (*var, Vec::new()),
                Kind::Load { array, place, .. } => (*array, place.clone()),
                _ => return None,
            };
            let uses = source.kind.uses(graph);
            let is_of_both = self.members.iter().all(|&member| uses.iter().any(|&val| graph.depends(val, member)));
            let is_indirect = uses.iter().any(|&val| graph.has_data_since(val, first));
            (!is_of_both && !is_indirect && !written.contains(&loc) && !ir.unsure.contains(&loc)).then_some(())?;
            for &(subscript, extent) in &place {
                let within = graph.within(subscript, extent);
                self.tests.push(graph.sufficient(within, first)?);
            }
            for order in &mut orders {
                let mut kind = source.kind.clone();
                order.simple(graph, &mut kind);
                let position = kind.access().map(|access| graph.position(access.1));
                let read = *known.entry((loc, position)).or_insert(kind.defines()[0]);
                self.reads.extend((read == kind.defines()[0]).then_some(Stmt { kind, origin: source.origin }));
                order.vals.insert(part, read);
            }
        }
        Some(orders)
    }

    fn shares_enough(&self, graph: &Graph) -> bool {
        let mut seen = HashSet::new();
        let [one, more] = [0, 1].map(|order| {
            let roots = self.sums.iter().flat_map(|sum| [sum.guard, sum.new[order]]);
            roots.map(|root| operations(graph, root, self.members[0], &mut seen)).sum::<f64>()
        });
        let mut divisors = HashSet::new();
        let spared = seen.into_iter().filter(|&val| match graph.node(val) {
            Node::Math(Op::Rdivide, parts) => !graph.older(parts[1], self.members[0]) && !divisors.insert(parts[1]),
            _ => false,
        });
        let spared: f64 = spared.map(|val| RECIPROCAL * operation(graph, val)).sum();
        one >= MIN_WORK && one + more - spared <= WORTHWHILE * one
    }
}
