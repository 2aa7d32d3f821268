//! The fast path: expressions over real scalars, evaluated with no allocation and no error handling.
//!
//! Nothing here has an effect, so on meeting anything else it gives up and the general path starts over.

use std::sync::atomic::Ordering::Relaxed;

use mat2cuda_array::scalar::Op;
use mat2cuda_array::{Class, Dims, Value};
use mat2cuda_syntax::ast::{BinaryOp, UnaryOp};

use super::Callee;
use super::frame::{Frame, Slot};
use super::operators::elementwise;
use super::unboxed::Unboxed;
use crate::builtins::Builtin;
use crate::code::{Accessor, Expr, ExprKind, Name};

/// What a built-in does on the fast path.
#[derive(Clone, Copy)]
pub(crate) enum Scalar {
    Constant(Unboxed),
    Op(Op),
    Cast(Class),
    Numel,
    Size,
}

impl Scalar {
    pub fn of(callee: &Callee) -> Option<Self> {
        match callee {
            Callee::Builtin(Builtin::Op(op)) => Some(Self::Op(*op)),
            Callee::Builtin(builtin) => match builtin.name() {
                "numel" => Some(Self::Numel),
                "size" => Some(Self::Size),
                name => Class::from_name(name).filter(|class| class.is_numeric()).map(Self::Cast),
            },
            Callee::Shortcut(shortcut, _) => shortcut.scalar,
            _ => None,
        }
    }
}

impl Frame {
    /// The expression's value, if it is a scalar that the fast path can reach.
    #[inline(always)]
    pub(super) fn speculate(&self, expr: &Expr) -> Option<Unboxed> {
        let tries = expr.scalar_tries.load(Relaxed);
        if tries == 0 {
            return None;
        }
        let value = self.scalar(expr);
        if value.is_none() {
            expr.scalar_tries.store(tries - 1, Relaxed);
        }
        value
    }

    #[inline(always)]
    fn scalar(&self, expr: &Expr) -> Option<Unboxed> {
        match &expr.kind {
            ExprKind::Constant(Value::Double(x)) => Some(Unboxed::double(*x)),
            ExprKind::Access(name, accessors) => match (&self.slots[name.slot], accessors.len()) {
                (Slot::Own(Value::Double(x)), 0) => Some(Unboxed::double(*x)),
                _ => self.access(name, accessors),
            },
            _ => self.compound(expr),
        }
    }

    fn compound(&self, expr: &Expr) -> Option<Unboxed> {
        match &expr.kind {
            ExprKind::Binary(op @ (BinaryOp::AndAnd | BinaryOp::OrOr), sides) => {
                let left = self.scalar(&sides[0])?.truth()?;
                Some(Unboxed::logical(if left == (*op == BinaryOp::OrOr) {
                    left
                } else {
                    self.scalar(&sides[1])?.truth()?
                }))
            }
            ExprKind::Binary(BinaryOp::Ldivide | BinaryOp::Mldivide, _) => None,
            ExprKind::Binary(op, sides) => self.scalar(&sides[0])?.binary(elementwise(*op), self.scalar(&sides[1])?),
            ExprKind::LastUse(name) => self.access(name, &[]),
            ExprKind::Unary(UnaryOp::Minus, operand) => self.scalar(operand)?.unary(Op::Uminus),
            ExprKind::Unary(UnaryOp::Not, operand) => Some(Unboxed::logical(!self.scalar(operand)?.truth()?)),
            ExprKind::Constant(value) => Unboxed::of(value),
            _ => None,
        }
    }

    fn access(&self, name: &Name, accessors: &[Accessor]) -> Option<Unboxed> {
        match &self.slots[name.slot] {
            Slot::Own(value) => self.element(value, accessors),
            Slot::Empty => self.call(name, accessors),
            shared => self.element(&shared.get()?, accessors),
        }
    }

    /// Follows fields and scalar subscripts down to a number.
    #[inline(always)]
    fn element(&self, mut value: &Value, mut accessors: &[Accessor]) -> Option<Unboxed> {
        loop {
            (value, accessors) = match (value, accessors) {
                (Value::Array(array), [Accessor::Paren(subscripts)]) => {
                    return Unboxed::element(array, self.position(array.dims(), &subscripts.list)?);
                }
                (_, []) => return Unboxed::of(value),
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
            return self.scalar(only)?.offset();
        }
        if subscripts.len() != dims.len() {
            return None;
        }
        let (mut position, mut stride) = (0, 1);
        for (subscript, &extent) in subscripts.iter().zip(dims.iter()) {
            position += stride * self.scalar(subscript)?.offset().filter(|&offset| offset < extent)?;
            stride *= extent;
        }
        Some(position)
    }

    #[inline(never)]
    fn call(&self, name: &Name, accessors: &[Accessor]) -> Option<Unboxed> {
        let found = name.callee.get()?;
        let args = match &accessors[found.fields..] {
            [] => &[][..],
            [Accessor::Paren(args)] => &args.list,
            _ => return None,
        };
        match (found.scalar?, args) {
            (Scalar::Constant(x), []) => Some(x),
            (Scalar::Op(op), [x]) if op.arity() == 1 => self.scalar(x)?.unary(op),
            (Scalar::Op(op), [a, b]) if op.arity() == 2 => self.scalar(a)?.binary(op, self.scalar(b)?),
            (Scalar::Cast(class), [x]) => self.scalar(x)?.cast(class),
            (Scalar::Numel, [x]) => Some(Unboxed::double(self.dims(x)?.numel() as f64)),
            (Scalar::Size, [x, dim]) => Some(Unboxed::double(self.dims(x)?.extent(self.scalar(dim)?.offset()?) as f64)),
            _ => None,
        }
    }

    /// The size of a variable that holds an array.
    fn dims(&self, expr: &Expr) -> Option<&Dims> {
        let ExprKind::Access(name, accessors) = &expr.kind else { return None };
        match &self.slots[name.slot] {
            Slot::Own(Value::Array(array)) if accessors.is_empty() => Some(array.dims()),
            _ => None,
        }
    }
}
