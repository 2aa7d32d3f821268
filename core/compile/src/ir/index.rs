//! From MATLAB's subscripts and sizes, which are doubles, to integers that keep their affine form.

use std::collections::BTreeMap;

use mat2cuda_array::scalar::Op;

use super::{Graph, Helper, IntOp, Node, Ty, Val};

/// A number as an integer part, plus multiples of doubles that nothing is known about.
#[derive(Default)]
struct Split {
    integers: Vec<(Val, i64)>,
    doubles: BTreeMap<Val, i64>,
}

impl Graph {
    /// The integer that `val` is, and the condition under which it is one.
    pub fn index_of(&mut self, val: Val) -> (Val, Val) {
        let (index, rest) = self.integer_and_rest(val);
        let Some(rest) = rest else { return (index, self.truth(true)) };
        let converted = self.cast(rest, Ty::Index);
        // The sum may round to an integer although its part is none.
        let tests = [rest, val].map(|part| match self.facts(part).whole {
            true => self.truth(true),
            false => {
                let part = self.cast(part, Ty::DOUBLE);
                self.helper(Helper::IsIndex, &[part], Ty::LOGICAL)
            }
        });
        (self.add(index, converted), self.any(&tests))
    }

    /// The integer that `val` is, when nothing about it is left to find out at run time.
    pub fn known_index(&mut self, val: Val) -> Option<Val> {
        let (index, rest) = self.integer_and_rest(val);
        rest.is_none().then_some(index)
    }

    fn integer_and_rest(&mut self, val: Val) -> (Val, Option<Val>) {
        let mut split = Split::default();
        self.split(val, 1, &mut split, 0);
        self.convert_whole(&mut split);
        let mut rest = None;
        for (atom, coefficient) in split.doubles.into_iter().filter(|term| term.1 != 0) {
            let (atom, scale) = (self.cast(atom, Ty::DOUBLE), self.double(coefficient as f64));
            let term = self.math(Op::Times, &[atom, scale]);
            rest = Some(rest.map_or(term, |rest| self.math(Op::Plus, &[rest, term])));
        }
        (self.sum(&split.integers, 0), rest)
    }

    /// One whole double converts by itself: if that saturates, the sum is out of every range either way. Two might
    /// cancel, so they are added as doubles first.
    fn convert_whole(&mut self, split: &mut Split) {
        split.doubles.retain(|_, coefficient| *coefficient != 0);
        if let [(&atom, &coefficient)] = split.doubles.iter().collect::<Vec<_>>()[..]
            && self.facts(atom).whole
            && self.as_number(atom).is_none()
        {
            split.integers.push((self.cast(atom, Ty::Index), coefficient));
            split.doubles.clear();
        }
    }

    /// Integers that cannot be negative where `condition` has this outcome.
    pub fn implied(&mut self, condition: Val, holds: bool) -> Vec<Val> {
        match (self.node(condition).clone(), holds) {
            (Node::Math(Op::And, parts), true) | (Node::Math(Op::Or, parts), false) => {
                parts.into_iter().flat_map(|part| self.implied(part, holds)).collect()
            }
            (Node::Math(Op::Not, parts), _) => self.implied(parts[0], !holds),
            (Node::NonNegative(val), true) => vec![val],
            (Node::NonNegative(val), false) => vec![self.sum(&[(val, -1)], -1)],
            (Node::Zero(val), true) => vec![val, self.sum(&[(val, -1)], 0)],
            (Node::Zero(val), false) if self.facts(val).lo >= 0.0 => vec![self.offset(val, -1)],
            // Rounding keeps the order of two numbers, if not its strictness.
            (Node::Math(op @ (Op::Lt | Op::Le | Op::Gt | Op::Ge), parts), true)
                if parts.iter().all(|&part| self.ty(part) == Ty::DOUBLE)
                    && parts.iter().any(|&part| self.facts(part).whole) =>
            {
                let [a, b] = [parts[0], parts[1]].map(|part| self.index_of(part).0);
                let small = parts.iter().any(|&part| self.facts(part).lo > -1e9 && self.facts(part).hi < 1e9);
                let strict = matches!(op, Op::Lt | Op::Gt) && small && parts.iter().all(|&part| self.facts(part).whole);
                let sign = if matches!(op, Op::Gt | Op::Ge) { 1 } else { -1 };
                let simple = [a, b].iter().all(|&side| self.terms(side).1 == 0 || self.as_int(side).is_some());
                Vec::from_iter((small || simple).then(|| self.sum(&[(a, sign), (b, -sign)], -i64::from(strict))))
            }
            _ => Vec::new(),
        }
    }

    fn split(&mut self, val: Val, scale: i64, into: &mut Split, depth: usize) {
        let small = |graph: &Graph, val: Val| graph.as_f64(val).filter(|x| x.fract() == 0.0 && x.abs() < 1e6);
        let part = match self.node(val).clone() {
            _ if !self.ty(val).is_float() => Some(self.cast(val, Ty::Index)),
            _ if self.exact_index(val).is_some() => self.exact_index(val),
            Node::Const(_) => small(self, val).map(|x| self.int(x as i64)),
            Node::Cast(inner) if self.ty(val) == Ty::DOUBLE && !self.ty(inner).is_float() => {
                Some(self.cast(inner, Ty::Index)).filter(|_| self.ty(inner).bytes() < 4)
            }
            Node::Math(op, parts) if self.ty(val) == Ty::DOUBLE && depth < 12 && scale.abs() < 1 << 30 => {
                let (a, b) = (parts[0], parts[parts.len() - 1]);
                let weights = match (op, small(self, a), small(self, b)) {
                    // Beside so large a term the others are rounded.
                    _ if [a, b].iter().any(|&part| self.as_f64(part).is_some_and(|x| x.abs() >= 1e15)) => Vec::new(),
                    (Op::Plus, ..) => vec![(a, 1), (b, 1)],
                    (Op::Minus, ..) => vec![(a, 1), (b, -1)],
                    (Op::Uminus, ..) => vec![(a, -1)],
                    (Op::Times, Some(k), _) => vec![(b, k as i64)],
                    (Op::Times, _, Some(k)) => vec![(a, k as i64)],
                    _ => Vec::new(),
                };
                if !weights.is_empty() {
                    return weights.into_iter().for_each(|(part, k)| self.split(part, scale * k, into, depth + 1));
                }
                self.integer_operation(op, a, b, depth + 1)
            }
            _ => None,
        };
        match part {
            Some(index) => into.integers.push((index, scale)),
            None => *into.doubles.entry(val).or_default() += scale,
        }
    }

    fn integer_operation(&mut self, op: Op, a: Val, b: Val, depth: usize) -> Option<Val> {
        let op = match op {
            Op::Times => IntOp::Mul,
            Op::Min => IntOp::Min,
            Op::Max => IntOp::Max,
            Op::Mod => IntOp::Mod,
            _ => return None,
        };
        let [left, right] = [a, b].map(|operand| {
            let mut split = Split::default();
            self.split(operand, 1, &mut split, depth);
            split.doubles.retain(|_, coefficient| *coefficient != 0);
            if op != IntOp::Mod {
                self.convert_whole(&mut split);
            }
            split
        });
        let unknown: Vec<_> = left.doubles.keys().chain(right.doubles.keys()).copied().collect();
        if unknown.is_empty() {
            let (a, b) = (self.sum(&left.integers, 0), self.sum(&right.integers, 0));
            let fits = [a, b].into_iter().all(|operand| self.facts(operand).hi < 1e15);
            return fits.then(|| self.int_op(op, a, b));
        }
        if op == IntOp::Mul && (left.doubles.is_empty() || right.doubles.is_empty()) {
            self.wanted_indices.extend(unknown);
        }
        None
    }

    /// The number of elements of `start:step:stop`.
    pub fn colon_count(&mut self, start: Val, step: Val, stop: Val) -> Val {
        let distance = self.math(Op::Minus, &[stop, start]);
        let exact = self.known_index(distance).zip(self.known_index(step));
        let Some((distance, by)) = exact.and_then(|(distance, step)| Some((distance, self.as_int(step)?))) else {
            return self.helper(Helper::ColonCount, &[start, step, stop], Ty::Index);
        };
        if by == 0 {
            return self.int(0);
        }
        let (distance, by) = (self.sum(&[(distance, by.signum())], by.abs()), self.int(by.abs()));
        let count = self.int_op(IntOp::Div, distance, by);
        self.at_least_zero(count)
    }
}
