//! Expressions.

use std::rc::Rc;

use mat2cuda_array::{self as array, Class, Complex64, Number};
use mat2cuda_syntax::ast::{BinaryOp, Expr, ExprKind};
use mat2cuda_syntax::visit;

use super::arrays::Reduction;
use super::value::{Array, Handle, Lineage, Shape, Value};
use super::{Result, Specialiser};
use crate::ir::{Ty, Val};

impl Specialiser<'_> {
    pub(super) fn value(&mut self, expr: &Expr) -> Result<Value> {
        let values = self.values(expr, 1)?;
        self.locate(expr.span);
        values.into_iter().next().ok_or_else(|| self.refusal("this expression gives no value", ""))
    }

    /// A list such as arguments, in which `c{:}` counts as several.
    pub(super) fn list(&mut self, exprs: &[Expr]) -> Result<Vec<Value>> {
        Ok(exprs.iter().map(|expr| self.values(expr, 1)).collect::<Result<Vec<_>>>()?.concat())
    }

    /// A list that will be concatenated along `dim`, so that one array can stand for any number of its items.
    pub(super) fn pieces(&mut self, exprs: &[Expr], dim: usize) -> Result<Vec<Value>> {
        let pieces = self.lists(exprs)?.into_iter().map(|piece| match piece {
            Value::Array(list @ Array { lineage: Lineage::List, .. }) => {
                let mut dims = vec![self.ir.graph.int(1); dim];
                dims.push(self.numel(&list));
                Ok(Array { lineage: Lineage::Plain, ..self.reshaped(&list, dims) }.into())
            }
            Value::Compound(Shape::Spread, cells) => self.concatenate_items(dim, &cells[0]),
            _ => Ok(piece),
        });
        pieces.collect()
    }

    /// [`Self::list`], in which one value may stand for a run-time number of them.
    pub(super) fn lists(&mut self, exprs: &[Expr]) -> Result<Vec<Value>> {
        Ok(exprs.iter().map(|expr| self.values_or_list(expr, 1)).collect::<Result<Vec<_>>>()?.concat())
    }

    /// `{values}`, from [`Self::lists`].
    pub(super) fn cell_of(&mut self, values: Vec<Value>) -> Result<Value> {
        if !values.iter().any(Value::is_list) {
            return Ok(Value::cell_row(values));
        }
        let cells = values.into_iter().map(|value| match value {
            Value::Compound(Shape::Spread, cells) => self.rearrange_items(&cells[0], &mut |this, numbers| {
                let dims = vec![this.ir.graph.int(1), this.numel(numbers)];
                Ok(this.reshaped(numbers, dims))
            }),
            Value::Array(list @ Array { lineage: Lineage::List, .. }) => {
                self.call_builtin("num2cell", vec![Array { lineage: Lineage::Plain, ..list }.into()])
            }
            _ => Ok(Value::cell_row(vec![value])),
        });
        let cells = cells.collect::<Result<_>>()?;
        self.concatenate(1, cells)
    }

    pub(super) fn values(&mut self, expr: &Expr, nargout: usize) -> Result<Vec<Value>> {
        match self.values_or_list(expr, nargout)? {
            values if nargout > 1 && matches!(&values[..], [only] if only.is_list()) => {
                self.first_items(&values[0], nargout, false)
            }
            values => values.into_iter().map(|value| self.only_item(value)).collect(),
        }
    }

    pub(super) fn values_or_list(&mut self, expr: &Expr, nargout: usize) -> Result<Vec<Value>> {
        stacker::maybe_grow(1 << 18, 1 << 23, || {
            self.locate(expr.span);
            match &expr.kind {
                ExprKind::Name(_) => self.postfix(expr, expr, &[], nargout),
                ExprKind::Postfix { base, accessors } => self.postfix(expr, base, accessors, nargout),
                _ => Ok(vec![self.single(expr)?]),
            }
        })
    }

    fn single(&mut self, expr: &Expr) -> Result<Value> {
        let (name, operands) = match &expr.kind {
            ExprKind::Binary(op @ (BinaryOp::AndAnd | BinaryOp::OrOr), left, right) => {
                let decided = self.short_circuit(*op == BinaryOp::AndAnd, left, right)?;
                return Ok(self.scalar(decided).into());
            }
            ExprKind::Unary(op, operand) => (op.function(), vec![self.value(operand)?]),
            ExprKind::Binary(op, left, right) => (op.function(), vec![self.value(left)?, self.value(right)?]),
            ExprKind::Range { start, step, stop } => {
                let parts = [Some(start), step.as_ref(), Some(stop)].into_iter().flatten();
                ("colon", parts.map(|part| self.value(part)).collect::<Result<_>>()?)
            }
            ExprKind::Matrix(rows) | ExprKind::Cell(rows) => {
                let braces = matches!(expr.kind, ExprKind::Cell(_));
                let mut joined = Vec::new();
                for row in rows {
                    let items = if braces { self.lists(row)? } else { self.pieces(row, 1)? };
                    self.locate(expr.span);
                    joined.push(if braces { self.cell_of(items)? } else { self.concatenate(1, items)? });
                }
                let nothing = braces && joined.is_empty();
                return if nothing { Ok(Value::cell_row(joined)) } else { self.concatenate(0, joined) };
            }
            _ => return self.leaf(expr),
        };
        self.locate(expr.span);
        self.call_builtin(name, operands)
    }

    fn leaf(&mut self, expr: &Expr) -> Result<Value> {
        let constant = match &expr.kind {
            ExprKind::Number(x) => (*x).into(),
            ExprKind::Imaginary(x) => array::Array::scalar(Complex64::new(0.0, *x)).into(),
            ExprKind::Integer { value, class } => {
                array::Value::number(Class::from_name(class).unwrap_or(Class::Double), Number::Int(*value))
            }
            ExprKind::Chars(text) => array::Value::text(text),
            ExprKind::Colon => array::Value::text(":"),
            ExprKind::String(text) => array::Value::string(text),
            ExprKind::End => {
                let end = self.ends.last().copied().ok_or_else(|| self.refusal("`end` indexes no array here", ""))?;
                return Ok(self.scalar(end).into());
            }
            ExprKind::Handle(name) => return Ok(self.named_handle(name)),
            ExprKind::Lambda(lambda) => {
                let (mut captures, mut values) = (Vec::new(), Vec::new());
                for name in visit::free_names(lambda) {
                    if let Some(value) = self.variable(name)? {
                        captures.push(name.to_owned());
                        values.push(value);
                    }
                }
                let handle = Handle::Lambda { lambda: lambda.clone(), scope: self.frame().scope.clone(), captures };
                return Ok(Value::Compound(Shape::Handle(Rc::new(handle)), values));
            }
            _ => return Err(self.refusal("this expression has a syntax error", "")),
        };
        Ok(self.constant(&constant))
    }

    pub(super) fn named_handle(&self, name: &str) -> Value {
        Value::Compound(Shape::Handle(Rc::new(Handle::Named(name.to_owned(), self.frame().scope.clone()))), Vec::new())
    }

    fn short_circuit(&mut self, both: bool, left: &Expr, right: &Expr) -> Result<Val> {
        let first = self.operand_truth(left)?;
        self.either(first, &mut |this, holds| match holds == both {
            true => this.operand_truth(right),
            false => Ok(this.ir.graph.truth(holds)),
        })
    }

    fn operand_truth(&mut self, expr: &Expr) -> Result<Val> {
        let value = self.value(expr)?;
        let array = self.array_of(&value)?;
        let array = self.truth_values(&array)?;
        let only = self.only_element(&array, "each side of `&&` and `||`")?;
        Ok(self.ir.graph.cast(only, Ty::LOGICAL))
    }

    /// The condition of an `if` or a `while`.
    pub(super) fn condition(&mut self, expr: &Expr) -> Result<Val> {
        let value = self.condition_value(expr, true)?;
        self.truth(&value)
    }

    /// In a condition, `&` and `|` on a scalar skip their right side too. Of the `outermost` only the truth counts.
    fn condition_value(&mut self, expr: &Expr, outermost: bool) -> Result<Value> {
        let ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), left, right) = &expr.kind else {
            return self.value(expr);
        };
        let (first, deciding) =
            (stacker::maybe_grow(1 << 18, 1 << 23, || self.condition_value(left, false))?, *op == BinaryOp::Or);
        let dims = self.dims_of(&first);
        if self.fixed_numel(&dims) != Some(1) {
            let operands = vec![first, self.value(right)?];
            return self.call_builtin(op.function(), operands);
        }
        let first = self.truth(&first)?;
        self.either_value(first, &mut |this, holds| {
            if holds == deciding {
                return Ok(this.logical(holds));
            }
            if outermost {
                return this.condition(right).map(|second| this.scalar(second).into());
            }
            let second = this.condition_value(right, false)?;
            this.call_builtin("logical", vec![second])
        })
    }

    /// Whether the value has elements, and none is zero.
    pub(super) fn truth(&mut self, value: &Value) -> Result<Val> {
        let array = self.array_of(value)?;
        let array = self.truth_values(&array)?;
        let column = self.flattened(&array);
        let all = self.reduce(Reduction::All, &column, 0)?;
        let (all, none) = (self.first_element(&all), self.ir.graph.is_zero(column.dims[0]));
        let some = self.ir.graph.not(none);
        Ok(self.ir.graph.and(all, some))
    }
}
