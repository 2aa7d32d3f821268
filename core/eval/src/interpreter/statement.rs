//! Statements.

use mat2cuda_array::{Range, Subscript, Value};
use mat2cuda_syntax::ast::BinaryOp;

use super::frame::Shared;
use super::{Interpreter, Unboxed};
use crate::code::{Branches, Expr, ExprKind, Flow, Stmt, StmtKind, Target};
use crate::objects::Exception;
use crate::{Error, Result};

impl Interpreter<'_> {
    pub(super) fn block(&mut self, block: &[Stmt]) -> Result<Flow> {
        for statement in block {
            let result = match &statement.kind {
                StmtKind::Assign { target, value, display: false } => self.assign(target, value).map(|()| Flow::Next),
                StmtKind::If(branches) => self.choose(branches),
                other => self.statement(other),
            };
            match result {
                Ok(Flow::Next) => {}
                Ok(jump) => return Ok(jump),
                Err(error) => return Err(self.locate(error, statement.span)),
            }
        }
        Ok(Flow::Next)
    }

    #[inline(never)]
    fn statement(&mut self, statement: &StmtKind) -> Result<Flow> {
        match statement {
            StmtKind::Expr { expr, ans, display } => self.expression_statement(expr, *ans, *display)?,
            StmtKind::Assign { target, value, display } => {
                self.assign(target, value)?;
                self.display(target, *display);
            }
            StmtKind::AssignMany { targets, value, display } => {
                self.assign_many(targets, value)?;
                targets.iter().flatten().for_each(|target| self.display(target, *display));
            }
            StmtKind::Delete { target, display } => {
                self.delete(target)?;
                self.display(target, *display);
            }
            StmtKind::If(branches) => return self.choose(branches),
            StmtKind::Switch(subject, cases) => return self.switch(subject, cases),
            StmtKind::For { slot, range, body } => return self.for_loop(*slot, range, body),
            StmtKind::While { condition, body } => {
                while self.condition(condition)? {
                    if let Some(exit) = self.trip(body)? {
                        return Ok(exit);
                    }
                }
            }
            StmtKind::Try { body, exception, handler } => return self.attempt(body, *exception, handler),
            StmtKind::Global(names) => {
                for name in names {
                    let slot = &self.frame.slots[name.slot];
                    let first = || Shared::new(Some(slot.get().unwrap_or_default()));
                    let shared = self.globals.entry(name.text.clone()).or_insert_with(first);
                    self.frame.link(name.slot, shared.clone());
                }
            }
            StmtKind::Persistent(declared) => {
                for &(slot, span) in declared {
                    let shared = self.persistents.entry(span).or_insert_with(|| Shared::new(Some(Value::empty())));
                    self.frame.link(slot, shared.clone());
                }
            }
            StmtKind::Jump(flow) => return Ok(*flow),
        }
        Ok(Flow::Next)
    }

    fn expression_statement(&mut self, expr: &Expr, ans: usize, display: bool) -> Result<()> {
        let variable = match &expr.kind {
            ExprKind::Access(name, accessors) if accessors.is_empty() => {
                self.frame.slots[name.slot].get().and(Some(name))
            }
            _ => None,
        };
        for value in self.values(expr, 0)? {
            if display {
                self.show(variable.map_or("ans", |name| &name.text), &value);
            }
            if variable.is_none() {
                self.frame.slots[ans].set(value);
            }
        }
        Ok(())
    }

    fn display(&mut self, target: &Target, display: bool) {
        if display && let Some(value) = self.frame.slots[target.name.slot].get() {
            self.show(&target.name.text, &value);
        }
    }

    pub(crate) fn show(&mut self, name: &str, value: &Value) {
        self.print(&self.session.style.named(name, value));
    }

    #[inline]
    fn choose(&mut self, Branches { guarded, otherwise }: &Branches) -> Result<Flow> {
        for (condition, body) in guarded {
            if self.condition(condition)? {
                return self.block(body);
            }
        }
        if otherwise.is_empty() { Ok(Flow::Next) } else { self.block(otherwise) }
    }

    #[inline]
    fn condition(&mut self, condition: &Expr) -> Result<bool> {
        if let Some(truth) = self.frame.speculate(condition).and_then(Unboxed::truth) {
            return Ok(truth);
        }
        self.condition_value(condition)?.is_true().map_err(|error| self.locate(error.into(), condition.span))
    }

    /// At the top of a condition, `|` and `&` skip their right side when a scalar on the left decides.
    fn condition_value(&mut self, condition: &Expr) -> Result<Value> {
        let ExprKind::Binary(op @ (BinaryOp::Or | BinaryOp::And), operands) = &condition.kind else {
            return self.value(condition);
        };
        let left = self.condition_value(&operands[0])?;
        if left.numel() == 1 && left.is_true() == Ok(*op == BinaryOp::Or) {
            return Ok(left);
        }
        let right = self.condition_value(&operands[1])?;
        self.binary(*op, left, right).map_err(|error| self.locate(error, condition.span))
    }

    fn switch(&mut self, subject: &Expr, Branches { guarded, otherwise }: &Branches) -> Result<Flow> {
        let value = self.value(subject)?;
        if value.as_number().is_none() && value.as_text().is_none() && !(value.class().is_some() && value.is_empty()) {
            let message = format!("`switch` needs a scalar or text, not a {}", value.describe());
            return Err(self.locate(Error::new("MATLAB:badSwitchExpression", message), subject.span));
        }
        for (label, body) in guarded {
            if selects(&self.value(label)?, &value) {
                return self.block(body);
            }
        }
        self.block(otherwise)
    }

    /// Runs a loop's body once. `Some` ends the loop, with the flow that follows it.
    #[inline]
    fn trip(&mut self, body: &[Stmt]) -> Result<Option<Flow>> {
        self.poll()?;
        Ok(match self.block(body)? {
            Flow::Next | Flow::Continue => None,
            Flow::Break => Some(Flow::Next),
            Flow::Return => Some(Flow::Return),
        })
    }

    fn for_loop(&mut self, slot: usize, range: &Expr, body: &[Stmt]) -> Result<Flow> {
        match self.lazy_range(range)? {
            Subscript::Range(range) => self.count_through(slot, &range, body),
            Subscript::Value(values) => self.walk_columns(slot, &values, body),
            Subscript::All => unreachable!("a lone colon parses only as a subscript"),
        }
    }

    fn count_through(&mut self, slot: usize, range: &Range, body: &[Stmt]) -> Result<Flow> {
        if range.count == 0 {
            self.frame.slots[slot].set(Value::empty());
        }
        for trip in 0..range.count {
            self.frame.slots[slot].set_unboxed(Unboxed::double(range.at(trip)));
            if let Some(exit) = self.trip(body)? {
                return Ok(exit);
            }
        }
        Ok(Flow::Next)
    }

    fn walk_columns(&mut self, slot: usize, values: &Value, body: &[Stmt]) -> Result<Flow> {
        let columns = values.dims().around(0).2;
        if columns == 0 {
            self.frame.slots[slot].set(Value::empty());
        }
        for column in 1..=columns {
            let subscripts = [Subscript::All, Subscript::Value(column.into())];
            self.frame.slots[slot].set(if values.numel() == 1 {
                values.clone()
            } else {
                super::parentheses(values, &subscripts)?
            });
            if let Some(exit) = self.trip(body)? {
                return Ok(exit);
            }
        }
        Ok(Flow::Next)
    }

    fn attempt(&mut self, body: &[Stmt], exception: Option<usize>, handler: &[Stmt]) -> Result<Flow> {
        match self.block(body) {
            Err(error) if error.is_catchable() => {
                self.session.last_error.clone_from(&error.message);
                if let Some(slot) = exception {
                    self.frame.slots[slot].set(Exception::value(error, &self.resolver));
                }
                self.block(handler)
            }
            other => other,
        }
    }
}

/// Whether a `case` label matches the subject of its `switch`.
fn selects(label: &Value, subject: &Value) -> bool {
    match (label.as_cell(), label.as_text(), subject.as_text()) {
        (Some(labels), ..) => labels.items().iter().any(|label| selects(label, subject)),
        (None, None, None) => label.as_number().is_some() && crate::builtins::is_equal(label, subject),
        (None, ..) => crate::builtins::same_text(label, subject),
    }
}
