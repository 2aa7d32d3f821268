//! Symbolic bounds on integers: proofs that remove checks, and limits that hold throughout a loop.

use mat2cuda_array::scalar::Op;

use super::{Graph, IntOp, Node, Val};

/// What an atom may be replaced with when a bound is wanted.
enum Bound {
    /// Each of these is a bound.
    Each(Vec<Val>),
    /// The most extreme of these is a bound.
    Worst(Val, Val),
}

/// How many replacements one question may try.
const EFFORT: u32 = 150;

impl Graph {
    /// The count of a loop, as seen from inside it, where it cannot be zero.
    pub fn running(&self, count: Val) -> Val {
        match *self.node(count) {
            Node::Int(IntOp::Max, a, b) if self.as_int(a) == Some(0) => b,
            Node::Int(IntOp::Max, a, b) if self.as_int(b) == Some(0) => a,
            _ => count,
        }
    }

    fn replacements(&mut self, atom: Val, upper: bool) -> Bound {
        let numeric = if upper { self.facts(atom).hi } else { self.facts(atom).lo };
        let mut each = match *self.node(atom) {
            Node::Counter(_, count) | Node::Subscript { extent: count, .. } if upper => {
                vec![self.offset(self.running(count), -1)]
            }
            Node::Int(op @ (IntOp::Min | IntOp::Max), a, b) if (op == IntOp::Min) == upper => vec![a, b],
            Node::Int(IntOp::Min | IntOp::Max, a, b) | Node::Select(_, a, b) => return Bound::Worst(a, b),
            Node::Broadcast(ref all) if upper => {
                let (first, rest) = (all[0], all[1..].to_vec());
                return Bound::Worst(first, self.broadcast(&rest));
            }
            Node::Int(IntOp::Mod, _, by) if upper && self.facts(by).lo > 0.0 => vec![self.offset(by, -1)],
            Node::Int(IntOp::Mul, ..) => self.product_replacements(atom, upper),
            Node::Pinned(_) if upper => self.limits.get(&atom).copied().into_iter().collect(),
            _ => Vec::new(),
        };
        if each.is_empty() && numeric.abs() < 1e9 {
            each.push(self.int(numeric as i64));
        }
        Bound::Each(each)
    }

    /// Bounds a product through its youngest factor, when the others cannot be negative.
    fn product_replacements(&mut self, atom: Val, upper: bool) -> Vec<Val> {
        let mut factors = self.factors(atom);
        let youngest =
            factors.iter().rposition(|&f| matches!(self.node(f), Node::Counter(..) | Node::Subscript { .. }));
        let Some(factor) = youngest.map(|at| factors.remove(at)) else { return Vec::new() };
        let others = self.product(&factors);
        let (Bound::Each(high), Bound::Each(low)) = (self.replacements(factor, true), self.replacements(factor, false))
        else {
            return Vec::new();
        };
        let ends = [high[0], low[0]].map(|end| self.mul(end, others));
        vec![match self.facts(others).lo >= 0.0 {
            true => ends[usize::from(!upper)],
            false => self.int_op(if upper { IntOp::Max } else { IntOp::Min }, ends[0], ends[1]),
        }]
    }

    fn replace(&mut self, val: Val, (atom, coefficient): (Val, i64), with: Val) -> Val {
        self.sum(&[(val, 1), (atom, -coefficient), (with, coefficient)], 0)
    }

    /// A bound on `val` in terms of values that are older than `mark`.
    pub fn bound(&mut self, val: Val, upper: bool, mark: Val) -> Option<Val> {
        self.search_bound(val, upper, mark, &[], &mut { EFFORT })
    }

    /// An upper bound on a length, given that none of `known` is negative.
    pub fn limit(&mut self, len: Val, mark: Val, known: &[Val]) -> Option<Val> {
        let known = [known, &[len]].concat();
        self.search_bound(len, true, mark, &known, &mut { EFFORT })
    }

    fn search_bound(&mut self, val: Val, upper: bool, mark: Val, known: &[Val], effort: &mut u32) -> Option<Val> {
        let Some(term) = self.terms(val).0.into_iter().rfind(|&(atom, _)| !self.older(atom, mark)) else {
            return Some(val);
        };
        *effort = effort.checked_sub(1)?;
        let (tighter, looser) = if upper { (IntOp::Min, IntOp::Max) } else { (IntOp::Max, IntOp::Min) };
        let direction = upper == (term.1 > 0);
        let replacements = match *self.node(term.0) {
            Node::Int(IntOp::Div, a, by) if self.as_int(by).is_some_and(|by| by > 0) => {
                let end = self.search_bound(a, direction, mark, known, effort)?;
                Bound::Each(vec![self.int_op(IntOp::Div, end, by)])
            }
            Node::Int(IntOp::Mul, a, b)
                if direction && !known.is_empty() && [a, b].iter().all(|&x| self.facts(x).lo >= 0.0) =>
            {
                let ends = [
                    self.search_bound(a, true, mark, known, effort)?,
                    self.search_bound(b, true, mark, known, effort)?,
                ];
                Bound::Each(vec![self.product(&ends)])
            }
            _ => match self.replacements(term.0, direction) {
                Bound::Each(mut each) => {
                    let sign = if direction { -1 } else { 1 };
                    for &fact in known
                        .iter()
                        .filter(|&&fact| self.terms(fact).0.last() == Some(&(term.0, sign)))
                        .collect::<Vec<_>>()
                    {
                        each.push(self.sum(&[(term.0, 1), (fact, -sign)], 0));
                    }
                    Bound::Each(each)
                }
                worst => worst,
            },
        };
        let mut with = |graph: &mut Graph, replacement: Val| {
            let replaced = graph.replace(val, term, replacement);
            graph.search_bound(replaced, upper, mark, known, effort)
        };
        match replacements {
            Bound::Each(each) => {
                let found: Vec<_> = each.into_iter().filter_map(|replacement| with(self, replacement)).collect();
                found.into_iter().reduce(|a, b| self.int_op(tighter, a, b))
            }
            Bound::Worst(a, b) => {
                let (a, b) = (with(self, a)?, with(self, b)?);
                Some(self.int_op(looser, a, b))
            }
        }
    }

    /// Whether `val` is never negative, given that none of `known` is.
    pub fn proves_non_negative(&mut self, val: Val, known: &[Val]) -> bool {
        self.search_proof(val, known, &mut { EFFORT }, 0)
    }

    fn search_proof(&mut self, val: Val, known: &[Val], effort: &mut u32, depth: u32) -> bool {
        let facts = self.facts(val);
        if facts.lo >= 0.0 || facts.hi < 0.0 || *effort == 0 || depth > 8 {
            return facts.lo >= 0.0;
        }
        *effort -= 1;
        let Some(&term) = self.terms(val).0.last() else { return false };
        for (k, &fact) in known.iter().enumerate().rev() {
            let (terms, _) = self.terms(fact);
            let shared = terms.last().filter(|&&(atom, scale)| atom == term.0 && term.1 % scale == 0);
            if let Some(times) = shared.map(|&(_, scale)| term.1 / scale).filter(|&times| times > 0) {
                let rest = self.sum(&[(val, 1), (fact, -times)], 0);
                if self.search_proof(rest, &known[..k], effort, depth + 1) {
                    return true;
                }
            }
        }
        if let Node::Int(IntOp::Div, a, by) = *self.node(term.0)
            && let Some(by) = self.as_int(by).filter(|&by| by > 0)
        {
            // by * (a / by) lies between a - by + 1 and a.
            let slack = if term.1 > 0 { term.1 * (1 - by) } else { 0 };
            let scaled = self.sum(&[(val, by), (term.0, -term.1 * by), (a, term.1)], slack + by - 1);
            return self.search_proof(scaled, known, effort, depth + 1);
        }
        if let Node::Select(condition, a, b) = *self.node(term.0) {
            return [(a, true), (b, false)].into_iter().all(|(arm, holds)| {
                let (replaced, known) =
                    (self.replace(val, term, arm), [known, &self.implied(condition, holds)].concat());
                self.search_proof(replaced, &known, effort, depth + 1)
            });
        }
        let replacements = self.replacements(term.0, term.1 < 0);
        let mut with = |graph: &mut Graph, replacement: Val| {
            let replaced = graph.replace(val, term, replacement);
            graph.search_proof(replaced, known, effort, depth + 1)
        };
        match replacements {
            Bound::Each(each) => each.into_iter().any(|replacement| with(self, replacement)),
            Bound::Worst(a, b) => with(self, a) && with(self, b),
        }
    }

    /// A condition on values older than `mark` that implies `condition`.
    pub fn sufficient(&mut self, condition: Val, mark: Val) -> Option<Val> {
        match self.node(condition).clone() {
            _ if self.older(condition, mark) => Some(condition),
            Node::NonNegative(val) => self.bound(val, false, mark).map(|lowest| self.non_negative(lowest)),
            Node::Math(Op::And, parts) => {
                let (a, b) = (self.sufficient(parts[0], mark)?, self.sufficient(parts[1], mark)?);
                Some(self.and(a, b))
            }
            Node::Math(Op::Or, parts) => parts.into_iter().find_map(|part| self.sufficient(part, mark)),
            _ => None,
        }
    }
}
