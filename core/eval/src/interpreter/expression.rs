//! Expressions.

use std::sync::Arc;

use mat2cuda_array::{Array, CellArray, Range, Subscript, Value, colon, concatenate};
use mat2cuda_syntax::ast::BinaryOp;

use super::Interpreter;
use super::frame::Slot;
use crate::code::{Expr, ExprKind, Lambda};
use crate::objects::{Closure, FunctionHandle, Named, Strings};
use crate::{Error, Result, Values};

impl Interpreter<'_> {
    /// The one value of an expression.
    #[inline]
    pub(super) fn value(&mut self, expr: &Expr) -> Result<Value> {
        match &expr.kind {
            ExprKind::Constant(value) => return Ok(value.clone()),
            ExprKind::Access(name, accessors)
                if accessors.is_empty()
                    && let Slot::Own(value) = &self.frame.slots[name.slot] =>
            {
                return Ok(value.clone());
            }
            _ => {
                if let Some(value) = self.frame.speculate(expr) {
                    return Ok(value.boxed());
                }
            }
        }
        self.compute(expr).map_err(|error| self.locate(error, expr.span))
    }

    /// All the values of an expression: a call's `nargout` outputs, or a list such as `c{:}`.
    #[inline]
    pub(super) fn values(&mut self, expr: &Expr, nargout: usize) -> Result<Values> {
        let ExprKind::Access(name, accessors) = &expr.kind else { return Ok(Values::from([self.value(expr)?])) };
        if nargout <= 1
            && let Some(value) = self.frame.speculate(expr)
        {
            return Ok(Values::from([value.boxed()]));
        }
        self.access(name, accessors, nargout, expr.span).map_err(|error| self.locate(error, expr.span))
    }

    /// The values of several expressions, with their lists spread out.
    pub(super) fn list(&mut self, exprs: &[Expr]) -> Result<Vec<Value>> {
        let mut list = Vec::with_capacity(exprs.len());
        for expr in exprs {
            match &expr.kind {
                ExprKind::Access(_, accessors) if !accessors.is_empty() => list.extend(self.values(expr, 1)?),
                _ => list.push(self.value(expr)?),
            }
        }
        Ok(list)
    }

    fn compute(&mut self, expr: &Expr) -> Result<Value> {
        match &expr.kind {
            ExprKind::Constant(value) => Ok(value.clone()),
            ExprKind::Access(name, accessors) => only(self.access(name, accessors, 1, expr.span)?),
            ExprKind::LastUse(name) => match self.frame.slots[name.slot].take() {
                Some(value) => Ok(value),
                None => only(self.access(name, &[], 1, expr.span)?),
            },
            ExprKind::End => {
                let outside = || {
                    Error::new("MATLAB:m_illegal_reserved_keyword_usage", "`end` is not inside a variable's subscript")
                };
                self.ends.last().map(|&end| end.into()).ok_or_else(outside)
            }
            ExprKind::Colon => Ok(Value::text(":")),
            ExprKind::Unary(op, operand) => super::operators::unary(*op, self.value(operand)?),
            ExprKind::Binary(op @ (BinaryOp::AndAnd | BinaryOp::OrOr), operands) => {
                let left = self.scalar_truth(&operands[0], *op)?;
                Ok(if left == (*op == BinaryOp::OrOr) { left } else { self.scalar_truth(&operands[1], *op)? }.into())
            }
            ExprKind::Binary(op, operands) => {
                let (left, right) = (self.value(&operands[0])?, self.value(&operands[1])?);
                self.enter(expr.span);
                self.binary(*op, left, right)
            }
            ExprKind::Range { start, step, stop } => {
                let (start, step, stop) = self.range_parts(start, step.as_deref(), stop)?;
                Ok(colon(&start, step.as_ref(), &stop)?)
            }
            ExprKind::Matrix(rows) => self.rows(rows, Value::empty(), join),
            ExprKind::Cell(rows) => {
                self.rows(rows, CellArray::new([0, 0], Vec::new()).into(), |items| Ok(CellArray::row(items).into()))
            }
            ExprKind::Handle(name) => {
                let callee = self.lookup(name, &self.frame.scope.clone())?;
                let named = Named { name: name.clone(), callee, environment: self.frame.environment.clone() };
                Ok(Value::object(FunctionHandle::Named(named)))
            }
            ExprKind::Lambda(code) => Ok(self.close_over(code)),
        }
    }

    fn scalar_truth(&mut self, operand: &Expr, op: BinaryOp) -> Result<bool> {
        let value = self.value(operand)?;
        if value.as_number().is_none() {
            let message = format!("`{}` needs a scalar on each side, not a {}", op.symbol(), value.describe());
            let error = Error::new("MATLAB:nonLogicalConditional", message).with_hint("reduce it with `any` or `all`");
            return Err(self.locate(error, operand.span));
        }
        Ok(value.is_true()?)
    }

    fn range_parts(&mut self, start: &Expr, step: Option<&Expr>, stop: &Expr) -> Result<(Value, Option<Value>, Value)> {
        Ok((self.value(start)?, step.map(|step| self.value(step)).transpose()?, self.value(stop)?))
    }

    /// Evaluates an expression without building the array when it is a colon or a range of doubles.
    pub(super) fn lazy_range(&mut self, expr: &Expr) -> Result<Subscript> {
        let (start, step, stop) = match &expr.kind {
            ExprKind::Range { start, step, stop } => (start, step, stop),
            ExprKind::Colon => return Ok(Subscript::All),
            _ => return self.value(expr).map(Subscript::Value),
        };
        let (start, step, stop) = self.range_parts(start, step.as_deref(), stop)?;
        Ok(match (&start, step.as_ref().unwrap_or(&Value::Double(1.0)), &stop) {
            (&Value::Double(start), &Value::Double(step), &Value::Double(stop)) => {
                Subscript::Range(Range::new(start, step, stop))
            }
            _ => Subscript::Value(colon(&start, step.as_ref(), &stop)?),
        })
    }

    fn rows(&mut self, rows: &[Vec<Expr>], empty: Value, join: fn(Vec<Value>) -> Result<Value>) -> Result<Value> {
        match rows {
            [] => Ok(empty),
            [row] => join(self.list(row)?),
            _ => {
                let rows = rows.iter().map(|row| join(self.list(row)?)).collect::<Result<Vec<_>>>()?;
                join_along(0, &rows)
            }
        }
    }

    fn close_over(&self, code: &Arc<Lambda>) -> Value {
        Value::object(FunctionHandle::Anonymous(Closure {
            code: code.clone(),
            captured: code.free.iter().map(|name| self.frame.slots[name.outer].get()).collect(),
            scope: self.frame.scope.clone(),
            environment: self.frame.environment.clone(),
        }))
    }
}

/// `[a, b, c]`
fn join(items: Vec<Value>) -> Result<Value> {
    let double = |item: &Value| if let Value::Double(x) = item { Some(*x) } else { None };
    match items.iter().map(double).collect::<Option<Vec<_>>>() {
        Some(row) if !row.is_empty() => Ok(Array::row(row).into()),
        _ => join_along(1, &items),
    }
}

/// Beside a string, everything but a cell array becomes a string.
fn join_along(dim: usize, parts: &[Value]) -> Result<Value> {
    if !parts.iter().any(Strings::is) || parts.iter().any(|part| part.as_cell().is_some()) {
        return Ok(concatenate(dim, parts)?);
    }
    Ok(Strings::wrap(concatenate(dim, &parts.iter().map(Strings::cells).collect::<Result<Vec<_>>>()?)?))
}

/// The value of a list that must have exactly one.
#[inline]
pub(super) fn only(mut values: Values) -> Result<Value> {
    let count = values.len();
    values.pop().filter(|_| count == 1).ok_or_else(|| {
        Error::new("MATLAB:needOneValue", format!("one value is needed here, but this gives {count}"))
            .with_hint("select one element, or gather them with `[...]` or `{...}`")
    })
}
