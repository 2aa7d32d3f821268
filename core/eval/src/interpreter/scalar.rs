//! The fast path: expressions over real double scalars, evaluated with no allocation and no error handling.
//!
//! Nothing here has an effect, so on meeting anything else it gives up and the general path starts over.

use std::sync::atomic::Ordering::Relaxed;

use mat2cuda_array::scalar::{Op, binary_f64, unary_f64};
use mat2cuda_array::{Data, Dims, Value};
use mat2cuda_syntax::ast::{BinaryOp, UnaryOp};

use super::Callee;
use super::frame::{Frame, Slot};
use super::operators::elementwise;
use crate::builtins::{Builtin, Scalar};
use crate::code::{Accessor, Expr, ExprKind, Name};

impl Frame {
    /// The expression's value, if it is a double or logical scalar that the fast path can reach.
    #[inline(always)]
    pub(super) fn speculate(&self, expr: &Expr) -> Option<Value> {
        let tries = expr.scalar_tries.load(Relaxed);
        if tries == 0 {
            return None;
        }
        let value = match &expr.kind {
            ExprKind::Unary(UnaryOp::Not, _) => self.truth(expr).map(Value::Logical),
            ExprKind::Binary(op, _) if is_predicate(*op) => self.truth(expr).map(Value::Logical),
            _ => self.compound(expr).map(Value::Double),
        };
        if value.is_none() {
            expr.scalar_tries.store(tries - 1, Relaxed);
        }
        value
    }

    #[inline(always)]
    fn double(&self, expr: &Expr) -> Option<f64> {
        match &expr.kind {
            ExprKind::Constant(Value::Double(x)) => Some(*x),
            ExprKind::Access(name, accessors) if accessors.is_empty() => match &self.slots[name.slot] {
                Slot::Own(Value::Double(x)) => Some(*x),
                _ => self.compound(expr),
            },
            _ => self.compound(expr),
        }
    }

    fn compound(&self, expr: &Expr) -> Option<f64> {
        match &expr.kind {
            ExprKind::Binary(op, operands) => {
                let (a, b) = (self.double(&operands[0])?, self.double(&operands[1])?);
                match op {
                    BinaryOp::Plus => Some(a + b),
                    BinaryOp::Minus => Some(a - b),
                    BinaryOp::Times | BinaryOp::Mtimes => Some(a * b),
                    BinaryOp::Rdivide | BinaryOp::Mrdivide => Some(a / b),
                    BinaryOp::Power | BinaryOp::Mpower => real(binary_f64(elementwise(*op), a, b)?),
                    _ => None,
                }
            }
            ExprKind::Access(name, accessors) => self.access(name, accessors),
            ExprKind::LastUse(name) => self.access(name, &[]),
            ExprKind::Unary(UnaryOp::Minus, operand) => Some(-self.double(operand)?),
            _ => None,
        }
    }

    fn truth(&self, expr: &Expr) -> Option<bool> {
        match &expr.kind {
            ExprKind::Binary(BinaryOp::AndAnd, sides) => Some(self.truth(&sides[0])? && self.truth(&sides[1])?),
            ExprKind::Binary(BinaryOp::OrOr, sides) => Some(self.truth(&sides[0])? || self.truth(&sides[1])?),
            ExprKind::Binary(BinaryOp::And, sides) => Some(self.truth(&sides[0])? & self.truth(&sides[1])?),
            ExprKind::Binary(BinaryOp::Or, sides) => Some(self.truth(&sides[0])? | self.truth(&sides[1])?),
            ExprKind::Binary(op, sides) if is_predicate(*op) => {
                let (a, b) = (self.double(&sides[0])?, self.double(&sides[1])?);
                Some(match op {
                    BinaryOp::Eq => a == b,
                    BinaryOp::Ne => a != b,
                    BinaryOp::Lt => a < b,
                    BinaryOp::Le => a <= b,
                    BinaryOp::Gt => a > b,
                    _ => a >= b,
                })
            }
            ExprKind::Unary(UnaryOp::Not, operand) => Some(!self.truth(operand)?),
            ExprKind::Access(name, accessors) => match (&self.slots[name.slot], &accessors[..]) {
                (Slot::Own(Value::Logical(truth)), []) => Some(*truth),
                (Slot::Own(Value::Array(array)), [Accessor::Paren(subscripts)]) => {
                    array.as_slice::<bool>()?.get(self.position(array.dims(), &subscripts.list)?).copied()
                }
                _ => None,
            },
            _ => None,
        }
    }

    #[inline(always)]
    fn access(&self, name: &Name, accessors: &[Accessor]) -> Option<f64> {
        match &self.slots[name.slot] {
            Slot::Own(value) => self.element(value, accessors),
            Slot::Empty => self.call(name, accessors),
            Slot::Shared(_) => None,
        }
    }

    /// Follows fields and scalar subscripts down to a double.
    #[inline(always)]
    fn element<'v>(&self, mut value: &'v Value, mut accessors: &[Accessor]) -> Option<f64> {
        loop {
            (value, accessors) = match (value, accessors) {
                (Value::Array(array), [Accessor::Paren(subscripts)]) => {
                    let Data::Double(items) = array.data() else { return None };
                    return items.get(self.position(array.dims(), &subscripts.list)?).copied();
                }
                (Value::Double(x), []) => return Some(*x),
                (Value::Struct(record), [Accessor::Field(field), rest @ ..]) => match record.field(field)? {
                    [value] => (value, rest),
                    _ => return None,
                },
                (Value::Struct(record), [Accessor::Paren(subscripts), Accessor::Field(field), rest @ ..]) => {
                    (record.field(field)?.get(self.position(record.dims(), &subscripts.list)?)?, rest)
                }
                (Value::Cell(cell), [Accessor::Brace(subscripts), rest @ ..]) => {
                    (cell.items().get(self.position(cell.dims(), &subscripts.list)?)?, rest)
                }
                _ => return None,
            }
        }
    }

    /// The linear position of scalar subscripts. With only one, the caller checks it against the length.
    #[inline(always)]
    pub(super) fn position(&self, dims: &Dims, subscripts: &[Expr]) -> Option<usize> {
        if let [only] = subscripts {
            return self.offset(only);
        }
        if subscripts.len() != dims.len() {
            return None;
        }
        let (mut position, mut stride) = (0, 1);
        for (subscript, &extent) in subscripts.iter().zip(dims.iter()) {
            position += stride * self.offset(subscript).filter(|&offset| offset < extent)?;
            stride *= extent;
        }
        Some(position)
    }

    #[inline(always)]
    fn offset(&self, subscript: &Expr) -> Option<usize> {
        let index = self.double(subscript)?;
        let whole = index as i32;
        (f64::from(whole) == index && whole > 0).then(|| whole as usize - 1)
    }

    #[inline(never)]
    fn call(&self, name: &Name, accessors: &[Accessor]) -> Option<f64> {
        let (callee, fields) = name.callee.get()?;
        let args = match &accessors[*fields..] {
            [] => &[][..],
            [Accessor::Paren(args)] => &args.list,
            _ => return None,
        };
        let scalar = match callee {
            Callee::Builtin(Builtin::Op(op)) => Scalar::Op(*op),
            Callee::Shortcut(shortcut, _) => shortcut.scalar?,
            _ => return None,
        };
        let arity = |op: Op| op.arity() == args.len();
        match (scalar, args) {
            (Scalar::Constant(x), []) => Some(x),
            (Scalar::Op(op), [x]) if arity(op) => real(unary_f64(op, self.double(x)?)?),
            (Scalar::Op(op), [a, b]) if arity(op) => real(binary_f64(op, self.double(a)?, self.double(b)?)?),
            _ => None,
        }
    }
}

#[inline(always)]
fn real(value: Value) -> Option<f64> {
    if let Value::Double(x) = value { Some(x) } else { None }
}

#[inline(always)]
fn is_predicate(op: BinaryOp) -> bool {
    use BinaryOp::{And, AndAnd, Eq, Ge, Gt, Le, Lt, Ne, Or, OrOr};
    matches!(op, Eq | Ne | Lt | Le | Gt | Ge | And | Or | AndAnd | OrOr)
}
