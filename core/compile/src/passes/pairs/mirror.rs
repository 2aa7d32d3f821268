//! Rebuilds expressions so that those that differ only in sign, or in the order of a sum's or a product's two operands,
//! are one node. Rounding treats both signs alike, so this changes no value.
//!
//! The exception is that `a - b` and `b - a` are both +0 when `a == b`. So a sign is taken out only where the sign of a
//! zero cannot matter.

use std::collections::HashMap;

use mat2cuda_array::scalar::Op;

use crate::ir::{Graph, Node, Renaming, Val};

/// A value, and whether to negate it. A zero may have either sign.
type Signed = (Val, bool);

#[derive(Default)]
pub struct Mirror {
    exact: Renaming,
    signed: HashMap<Val, Signed>,
    /// The first node that was built for an operation on two operands, which are listed in order of age.
    first: HashMap<(Op, Val, Val), Val>,
}

fn is_real(graph: &Graph, val: Val) -> bool {
    graph.ty(val).is_float() && !graph.ty(val).is_complex()
}

/// The operation and its operands, if those are all real floating-point numbers.
fn on_reals(graph: &Graph, val: Val) -> Option<(Op, Vec<Val>)> {
    let Node::Math(op, parts) = graph.node(val) else { return None };
    parts.iter().all(|&part| is_real(graph, part)).then(|| (*op, parts.clone()))
}

fn with_sign(graph: &mut Graph, (val, negated): Signed) -> Val {
    if negated { graph.math(Op::Uminus, &[val]) } else { val }
}

impl Mirror {
    /// The same bits.
    pub fn exact(&mut self, graph: &mut Graph, val: Val) -> Val {
        if let Some(&known) = self.exact.vals.get(&val) {
            return known;
        }
        let same = match on_reals(graph, val) {
            Some((Op::Times, parts)) if parts[0] == parts[1] => self.signed(graph, val).0,
            Some((op @ (Op::Abs | Op::Cos | Op::Cosh | Op::Hypot), parts)) => {
                let parts: Vec<_> = parts.into_iter().map(|part| self.signed(graph, part).0).collect();
                graph.math(op, &parts)
            }
            Some((op @ (Op::Exp | Op::Erfc | Op::Eq | Op::Ne | Op::Lt | Op::Le | Op::Gt | Op::Ge), parts)) => {
                let parts: Vec<_> = parts.into_iter().map(|part| self.but_for_zero(graph, part)).collect();
                graph.math(op, &parts)
            }
            Some((op @ (Op::Plus | Op::Times), parts)) => {
                let [a, b] = [parts[0], parts[1]].map(|part| self.exact(graph, part));
                self.either_way(graph, op, a, b)
            }
            _ => {
                graph.node(val).operands().into_iter().for_each(|part| _ = self.exact(graph, part));
                self.exact.val(graph, val)
            }
        };
        self.exact.define(graph, val, same);
        same
    }

    /// The same number.
    pub fn but_for_zero(&mut self, graph: &mut Graph, val: Val) -> Val {
        let signed = self.signed(graph, val);
        with_sign(graph, signed)
    }

    fn signed(&mut self, graph: &mut Graph, val: Val) -> Signed {
        if let Some(&known) = self.signed.get(&val) {
            return known;
        }
        let signed = match (on_reals(graph, val), graph.node(val).clone()) {
            (Some((Op::Uminus, parts)), _) => {
                let (part, negated) = self.signed(graph, parts[0]);
                (part, !negated)
            }
            (Some((op @ (Op::Plus | Op::Minus), parts)), _) => {
                let [a, b] = [parts[0], parts[1]].map(|part| self.signed(graph, part));
                self.sum(graph, a, (b.0, b.1 != (op == Op::Minus)))
            }
            (Some((Op::Times, parts)), _) => {
                let [a, b] = [parts[0], parts[1]].map(|part| self.signed(graph, part));
                (self.either_way(graph, Op::Times, a.0, b.0), a.1 != b.1)
            }
            (Some((Op::Rdivide, parts)), _) => {
                let ((above, negated), below) = (self.signed(graph, parts[0]), self.exact(graph, parts[1]));
                (graph.math(Op::Rdivide, &[above, below]), negated)
            }
            (Some((op @ (Op::Round | Op::Fix | Op::Sign | Op::Sin | Op::Tanh | Op::Atan | Op::Erf), parts)), _) => {
                let (part, negated) = self.signed(graph, parts[0]);
                (graph.math(op, &[part]), negated)
            }
            (_, Node::Select(condition, a, b)) if is_real(graph, val) => {
                let (condition, [a, b]) = (self.exact(graph, condition), [a, b].map(|arm| self.signed(graph, arm)));
                let negated = if graph.as_f64(a.0) == Some(0.0) { b.1 } else { a.1 };
                let [a, b] = [a, b].map(|(arm, own)| {
                    let is_zero = graph.as_f64(arm) == Some(0.0);
                    with_sign(graph, (arm, own != negated && !is_zero))
                });
                (graph.select(condition, a, b), negated)
            }
            _ => (self.exact(graph, val), false),
        };
        if !signed.1 {
            graph.inherit(signed.0, val);
        }
        self.signed.insert(val, signed);
        signed
    }

    fn sum(&mut self, graph: &mut Graph, a: Signed, b: Signed) -> Signed {
        if a.1 == b.1 {
            return (self.either_way(graph, Op::Plus, a.0, b.0), a.1);
        }
        let (added, taken) = if a.1 { (b.0, a.0) } else { (a.0, b.0) };
        let wanted = graph.math(Op::Minus, &[added, taken]);
        let built = self.either_way(graph, Op::Minus, added, taken);
        (built, built != wanted)
    }

    fn either_way(&mut self, graph: &mut Graph, op: Op, a: Val, b: Val) -> Val {
        *self.first.entry((op, a.min(b), a.max(b))).or_insert_with(|| graph.math(op, &[a, b]))
    }
}
