//! The arithmetic in one node, in the instructions that the GPU needs for it.

use mat2cuda_array::Class;
use mat2cuda_array::scalar::Op;
use serde::{Deserialize, Serialize};

use crate::ir::{Graph, Helper, Node, Ty, Val};

/// Additions, multiplications and comparisons are one each. Anything else is an estimate of its usual path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Operations {
    pub fp64: f64,
    pub fp32: f64,
    /// On MATLAB's integers and logicals; subscripts are left out.
    pub integer: f64,
}

impl Operations {
    pub fn total(self) -> f64 {
        self.fp64 + self.fp32 + self.integer
    }

    pub(super) fn add(&mut self, other: Operations, times: f64) {
        self.fp64 += other.fp64 * times;
        self.fp32 += other.fp32 * times;
        self.integer += other.integer * times;
    }

    pub(super) fn on(ty: Ty, count: f64) -> Operations {
        let none = Operations::default();
        match ty {
            Ty::Index => none,
            Ty::Num(Class::Double, _) => Operations { fp64: count, ..none },
            Ty::Num(Class::Single, _) => Operations { fp32: count, ..none },
            Ty::Num(..) => Operations { integer: count, ..none },
        }
    }

    pub(super) fn of(graph: &Graph, val: Val) -> Operations {
        let operands = graph.node(val).operands();
        // A comparison works in its operands' class, and so does the magnitude of a complex number.
        let first = operands.first().map_or(Ty::Index, |&first| graph.ty(first));
        let ty = if graph.ty(val) == Ty::LOGICAL { first } else { graph.ty(val) };
        let complex = operands.iter().filter(|&&operand| graph.ty(operand).is_complex()).count();
        let count = match graph.node(val) {
            Node::Math(op, _) if complex > 0 => complex_instructions(*op, complex == 2, ty.class()),
            Node::Math(op, _) => instructions(*op, ty.class()),
            Node::Helper(Helper::Random, _) => return Operations::on(Ty::LOGICAL, 60.0),
            Node::Helper(Helper::AbsAtMost | Helper::AbsBelow, _) => 5.0,
            Node::Helper(Helper::Divide | Helper::SquaresAtMost, _) => 3.0,
            Node::Helper(Helper::Reciprocal | Helper::Rsqrt | Helper::RsqrtCubed | Helper::QuickSqrt, _)
                if ty.class() == Class::Double =>
            {
                5.0
            }
            Node::Helper(Helper::Root, _) => instructions(Op::Sqrt, ty.class()),
            Node::Helper(Helper::QuickExp | Helper::QuickLog | Helper::OrdinaryLog, _) => {
                instructions(Op::Exp, ty.class())
            }
            Node::Helper(Helper::QuickErfc, _) => 23.0,
            Node::Helper(Helper::Typecast | Helper::Identical | Helper::AnyFails, _) => 0.0,
            Node::Helper(Helper::IsOrdinary | Helper::IsOrdinaryDividend | Helper::IsOrdinaryPositive, _) => 0.0,
            Node::Helper(..) => 1.0,
            Node::Cast(_) if first != Ty::Index && first != Ty::LOGICAL && first.class() != ty.class() => 1.0,
            _ => 0.0,
        };
        Operations::on(ty, count)
    }
}

fn instructions(op: Op, class: Class) -> f64 {
    let (in_single, in_double) = match op {
        Op::Real | Op::Imag | Op::Complex | Op::Conj | Op::Uminus | Op::Abs | Op::Not => (0.0, 0.0),
        Op::Rdivide | Op::Sqrt => (8.0, 9.0),
        Op::Mod | Op::Rem | Op::Hypot => (14.0, 18.0),
        Op::Exp | Op::Expm1 => (8.0, 16.0),
        Op::Power => (50.0, 80.0),
        op if (Op::Log..=Op::Cos).contains(&op) => (20.0, 25.0),
        op if (Op::Tan..=Op::Gammaln).contains(&op) || matches!(op, Op::Atan2 | Op::Cbrt) => (30.0, 50.0),
        _ => (1.0, 1.0),
    };
    if class == Class::Double { in_double } else { in_single }
}

fn complex_instructions(op: Op, both: bool, class: Class) -> f64 {
    match op {
        Op::Times if both => 6.0,
        Op::Rdivide if both => 6.0 + 3.0 * instructions(op, class),
        Op::Abs => instructions(Op::Hypot, class),
        Op::Plus | Op::Minus | Op::Times | Op::Rdivide | Op::Eq | Op::Ne => 2.0 * instructions(op, class),
        _ => 3.0 * instructions(op, class),
    }
}
