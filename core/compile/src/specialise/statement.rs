//! Statements, and the variables that they assign.

use mat2cuda_syntax::Span;
use mat2cuda_syntax::ast::{AccessorKind, Expr, ExprKind, Stmt, StmtKind, Target};
use mat2cuda_syntax::visit;

use super::value::{Absence, Array, Data, Lineage, Shape, Value, conflict_stop};
use super::{Result, Specialiser, Stop};
use crate::ir::{Kind, Val};
use crate::{left_out, refusals};

/// Inlining and unrolling may emit this many statements before the function is refused.
pub(super) const MAX_EMITTED: usize = 4_000_000;
/// How many of those one statement of the user's counts as: walking it costs far more than emitting one.
const STATEMENT_COST: usize = 20;

impl Specialiser<'_> {
    /// What follows comes from this place, unless it is in the library.
    pub(super) fn locate(&mut self, span: Span) {
        if !self.in_library() {
            self.origin = span;
        }
    }

    pub(super) fn statements(&mut self, block: &[Stmt]) -> Result<()> {
        for stmt in block {
            let ends = self.ends.len();
            let result = stacker::maybe_grow(1 << 18, 1 << 23, || self.statement(stmt));
            self.ends.truncate(ends);
            match result {
                Ok(()) => {}
                Err(stop @ Stop::Left) => return Err(stop),
                Err(stop) if self.unrollable > 0 && matches!(stop, Stop::NeedsConstant(_)) => return Err(stop),
                Err(stop) if self.in_library() || self.is_spent() => return Err(stop),
                // Carry on, so that one run reports every refusal.
                Err(stop) => {
                    self.report(stop);
                    for name in visit::assigned(std::slice::from_ref(stmt)) {
                        self.frame_mut().vars.insert(name.text.clone(), Value::Conflict(None));
                    }
                }
            }
        }
        Ok(())
    }

    fn is_spent(&self) -> bool {
        self.effort() > MAX_EMITTED || self.control.is_cancelled()
    }

    pub(super) fn effort(&self) -> usize {
        self.emitted + STATEMENT_COST * self.walked
    }

    fn statement(&mut self, stmt: &Stmt) -> Result<()> {
        self.locate(stmt.span);
        self.walked += usize::from(!self.in_library());
        if self.is_spent() {
            let hint = "look for loops that unroll, or for recursion on constants";
            return Err(self.refusal("this function grows too large when its calls and loops are written out", hint));
        }
        if !self.in_library() && self.options.comments {
            let comments = stmt.leading.iter().chain(&stmt.trailing).filter(|text| !text.starts_with('#'));
            comments.for_each(|text| self.emit(Kind::Comment(text.as_str().into())));
        }
        if !matches!(stmt.kind, StmtKind::For { .. } | StmtKind::Expr { .. }) && !self.in_library() {
            (self.advice, self.unroll_next) = Default::default();
        }
        if !self.in_library() && self.leave_out(stmt)? {
            return Ok(());
        }
        match &stmt.kind {
            StmtKind::Expr { expr, display } => {
                if self.parser_statement(expr)? {
                    return Ok(());
                }
                let values = self.statement_values(expr, 0, None)?;
                let name = match &expr.kind {
                    ExprKind::Name(name) if self.frame().vars.contains_key(name) => name,
                    _ => "ans",
                };
                if let Some(answer) = values.first().filter(|_| name == "ans") {
                    self.frame_mut().vars.insert(name.to_owned(), answer.clone());
                }
                values.into_iter().filter(|_| *display).try_for_each(|value| self.display(name, value))
            }
            StmtKind::Assign { targets, bracketed, value, display } => {
                match &targets[..] {
                    [Some(target)] if *bracketed && self.assign_list(target, value)? => {}
                    _ => self.assignment(stmt.span, targets, value)?,
                }
                targets.iter().flatten().filter(|_| *display).try_for_each(|target| {
                    let value = self.variable(&target.name.text)?.unwrap_or(Value::UNDEFINED);
                    self.display(&target.name.text, value)
                })
            }
            StmtKind::Delete { target, .. } => self.update(target, None),
            StmtKind::If { branches, otherwise } => self.choose(stmt, None, branches, otherwise),
            StmtKind::Switch { subject, cases, otherwise } => {
                let subject = self.value(subject)?;
                self.choose(stmt, Some(&subject), cases, otherwise)
            }
            StmtKind::For { variable, range, body, .. } => self.for_loop(stmt, variable, range, body),
            StmtKind::While { condition, body } => self.while_loop(stmt, condition, body),
            StmtKind::Try { .. } => Err(Stop::Refused(vec![refusals::try_statement(stmt.span)])),
            StmtKind::Global(names) => names.iter().try_for_each(|name| self.declare_lasting(name, true)),
            StmtKind::Persistent(names) => names.iter().try_for_each(|name| self.declare_lasting(name, false)),
            StmtKind::Break => Err(self.jump(true)),
            StmtKind::Continue => Err(self.jump(false)),
            StmtKind::Return => Err(self.return_from_call()),
        }
    }

    /// Skips a statement that generated code does without. A handle that it gives is a struct with no fields.
    fn leave_out(&mut self, stmt: &Stmt) -> Result<bool> {
        let frame = self.frame();
        let is_variable = |name: &str| frame.vars.contains_key(name) || frame.lasting.contains_key(name);
        let Some(name) = left_out::callee(stmt, (self.resolver, &frame.scope), &self.extrinsic, is_variable) else {
            return Ok(false);
        };
        self.emit(Kind::Comment(format!("A call of {name} is left out here.").into()));
        self.left_out.insert(stmt.span, name);
        if let StmtKind::Assign { targets, .. } = &stmt.kind {
            for target in targets.iter().flatten() {
                match target.accessors.last().map(|last| &last.kind) {
                    None | Some(AccessorKind::Field(_)) => self.update(target, Some(vec![Value::structure([])]))?,
                    _ => {}
                }
            }
        }
        Ok(true)
    }

    fn display(&mut self, name: &str, value: Value) -> Result<()> {
        let name = self.text(name);
        self.call_library("m2c.display", vec![name, value], 0).map(drop)
    }

    fn assignment(&mut self, span: Span, targets: &[Option<Target>], source: &Expr) -> Result<()> {
        if let Some(name) = assigned_then_used(targets) {
            self.locate(span);
            let message = format!("`{name}` is assigned here, and is also in a subscript of a later output");
            return Err(self.refusal(message, "take the outputs in plain variables, then assign them one by one"));
        }
        let counts = targets.iter().map(|target| target.as_ref().map_or(Ok(1), |target| self.target_count(target)));
        let counts = counts.collect::<Result<Vec<_>>>()?;
        let wanted: usize = counts.iter().sum();
        let mut values = self.statement_values(source, wanted, targets.first().and_then(Option::as_ref))?;
        self.locate(span);
        if values.len() < wanted {
            return Err(self.refusal(format!("the right side gives {} values, not {wanted}", values.len()), ""));
        }
        if !self.in_library()
            && values.iter().any(|value| matches!(value, Value::Array(array) if !self.is_scalar(array)))
        {
            self.array_statements.insert(span);
        }
        for (target, count) in targets.iter().zip(counts) {
            let given: Vec<_> = values.drain(..count).collect();
            match target {
                Some(target) if target.accessors.is_empty() => {
                    given.into_iter().try_for_each(|value| self.bind(&target.name.text, value))?
                }
                Some(target) => self.update(target, Some(given))?,
                None => continue,
            }
            if let Some(name) = target.as_ref().map(|target| &target.name).filter(|_| !self.in_library())
                && let Some(value) = self.frame().vars.get(&name.text).cloned()
            {
                let text = self.describe(&value);
                self.variables.insert(name.span, text);
                // In a loop, a second variable would hide a reduction.
                if let (Value::Array(array), 0) = (value, self.loop_depth) {
                    let array = self.with_short_chains(array, &name.text);
                    self.frame_mut().vars.insert(name.text.clone(), array.into());
                }
            }
        }
        Ok(())
    }

    /// The array, with each extent or element that is [deep](crate::ir::Graph::is_deep) read back from a variable.
    fn with_short_chains(&mut self, mut array: Array, name: &str) -> Array {
        let mut shortened = |val: &Val| {
            if !self.ir.graph.is_deep(*val) {
                return *val;
            }
            let var = self.named_var(self.ir.graph.ty(*val), name);
            self.set(var, *val);
            self.get(var, self.ir.graph.facts(*val))
        };
        if matches!(array.lineage, Lineage::Plain | Lineage::Growing) {
            array.dims = array.dims.iter().map(&mut shortened).collect();
            if let Data::Elements(elements) = &mut array.data {
                *elements = elements.iter().map(&mut shortened).collect();
            }
        }
        array
    }

    pub(super) fn bind(&mut self, name: &str, value: Value) -> Result<()> {
        let value = self.unaliased(value);
        if !self.in_library() {
            self.name_value(name, &value);
        }
        match self.frame().lasting.get(name) {
            Some(&index) => self.write_lasting(index, value),
            None => {
                self.frame_mut().vars.insert(name.to_owned(), value);
                Ok(())
            }
        }
    }

    /// Lets the generated code use the MATLAB name.
    pub(super) fn name_value(&mut self, name: &str, value: &Value) {
        match value {
            Value::Array(array) => match &array.data {
                Data::Elements(elements) => elements.iter().for_each(|&element| self.ir.graph.set_name(element, name)),
                Data::Stored(loc) | Data::Owned(loc) => self.ir.name_loc(*loc, name),
                Data::Known(_) | Data::Formula(_) => {}
            },
            Value::Mixed(mixed) => self.name_value(name, &mixed.main().clone().into()),
            Value::Compound(Shape::Struct(fields) | Shape::Records(fields), parts) => {
                fields.iter().zip(parts).for_each(|(field, part)| self.name_value(&format!("{name}.{field}"), part))
            }
            _ => {}
        }
    }

    /// What the variable holds now, for updating it in place.
    pub(super) fn binding(&mut self, name: &str) -> Option<Value> {
        match self.frame().lasting.get(name) {
            Some(&index) => Some(self.read_lasting(index)),
            None => self.frame().vars.get(name).cloned(),
        }
    }

    /// The value of a variable, if there is one of this name.
    pub(super) fn variable(&mut self, name: &str) -> Result<Option<Value>> {
        let value = match self.frame().lasting.get(name) {
            Some(&index) => Some(self.use_lasting(index)?),
            None => self.binding(name),
        };
        let Some(value) = value else { return Ok(None) };
        let value = self.present(value, &format!("`{name}`"))?;
        Ok(Some(self.snapshot(value)))
    }

    /// Whether a variable or a field exists.
    pub(super) fn presence(&mut self, value: Option<&Value>) -> Val {
        match value {
            Some(Value::Maybe(present, Absence::Undefined, _)) => *present,
            _ => self.ir.graph.truth(value.is_some_and(|value| !matches!(value, Value::Absent(Absence::Undefined)))),
        }
    }

    /// Checks that a variable, field or output has been assigned.
    pub(super) fn present(&mut self, value: Value, what: &str) -> Result<Value> {
        let message = format!("{what} is used, but has not been assigned on the path that ran");
        match value {
            Value::Maybe(present, _, value) => {
                self.check(present, "MATLAB:UndefinedFunction", &message, &[])?;
                self.present(*value, what)
            }
            Value::Absent(Absence::Blank) => Ok(self.empty()),
            Value::Absent(Absence::Undefined) => Err(self.fail("MATLAB:UndefinedFunction", &message)),
            Value::Conflict(conflict) => Err(conflict_stop(&conflict)),
            _ => Ok(value),
        }
    }
}

/// The `i` of `[i, x(i)] = ...`. Targets are assigned in turn, so the subscript would see the new value.
fn assigned_then_used(targets: &[Option<Target>]) -> Option<&str> {
    let (mut assigned, mut found) = (Vec::new(), None);
    for target in targets.iter().flatten() {
        let subscripts = target.accessors.iter().flat_map(|accessor| match &accessor.kind {
            AccessorKind::Paren(exprs) | AccessorKind::Brace(exprs) => exprs.as_slice(),
            AccessorKind::DynamicField(expr) => std::slice::from_ref(&**expr),
            AccessorKind::Field(_) => &[],
        });
        for subscript in subscripts {
            visit::subexpressions(subscript, &mut |expr| match &expr.kind {
                ExprKind::Name(name) if assigned.contains(&name) => found = Some(name.as_str()),
                _ => {}
            });
        }
        assigned.extend(target.accessors.is_empty().then_some(&target.name.text));
    }
    found
}
