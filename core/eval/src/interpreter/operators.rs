//! Operators on any values.

use mat2cuda_array::scalar::{self, Op};
use mat2cuda_array::{Value, transpose};
use mat2cuda_syntax::ast::{BinaryOp, UnaryOp};

use super::Interpreter;
use crate::objects::Strings;
use crate::{Result, builtins};

/// The element-wise operation that an operator stands for when both sides are scalars.
#[inline]
pub(super) fn elementwise(op: BinaryOp) -> Op {
    match op {
        BinaryOp::Plus => Op::Plus,
        BinaryOp::Minus => Op::Minus,
        BinaryOp::Times | BinaryOp::Mtimes => Op::Times,
        BinaryOp::Rdivide | BinaryOp::Mrdivide | BinaryOp::Ldivide | BinaryOp::Mldivide => Op::Rdivide,
        BinaryOp::Power | BinaryOp::Mpower => Op::Power,
        BinaryOp::Eq => Op::Eq,
        BinaryOp::Ne => Op::Ne,
        BinaryOp::Lt => Op::Lt,
        BinaryOp::Le => Op::Le,
        BinaryOp::Gt => Op::Gt,
        BinaryOp::Ge => Op::Ge,
        BinaryOp::And | BinaryOp::AndAnd => Op::And,
        BinaryOp::Or | BinaryOp::OrOr => Op::Or,
    }
}

pub(super) fn unary(op: UnaryOp, operand: Value) -> Result<Value> {
    Ok(match op {
        UnaryOp::Minus => scalar::unary(Op::Uminus, operand)?,
        UnaryOp::Plus => scalar::binary(Op::Times, operand, Value::Double(1.0))?,
        UnaryOp::Not => scalar::unary(Op::Not, operand)?,
        UnaryOp::Transpose | UnaryOp::Ctranspose if Strings::is(&operand) => {
            Strings::wrap(transpose(&Strings::cells(&operand)?, false)?)
        }
        UnaryOp::Transpose => transpose(&operand, false)?,
        UnaryOp::Ctranspose => transpose(&operand, true)?,
    })
}

impl Interpreter<'_> {
    pub(super) fn binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Result<Value> {
        let is_matrix_operation = match op {
            BinaryOp::Mtimes => left.numel() != 1 && right.numel() != 1,
            BinaryOp::Mrdivide => right.numel() != 1,
            BinaryOp::Mldivide => left.numel() != 1,
            BinaryOp::Mpower => left.numel() != 1 || right.numel() != 1,
            _ => false,
        };
        match op {
            BinaryOp::Mtimes if is_matrix_operation => {
                let product = builtins::routines::mtimes(left, right)?;
                Ok(if self.options.perturb { builtins::perturbed(product) } else { product })
            }
            _ if is_matrix_operation => self.call_builtin(op.function(), vec![left, right]),
            BinaryOp::Ldivide | BinaryOp::Mldivide => builtins::apply_binary(Op::Rdivide, right, left),
            BinaryOp::Power | BinaryOp::Mpower => {
                let real = !left.is_complex() && !right.is_complex();
                Ok(self.note_domain(Op::Power, real, builtins::apply_binary(Op::Power, left, right)?))
            }
            _ => builtins::apply_binary(elementwise(op), left, right),
        }
    }
}
