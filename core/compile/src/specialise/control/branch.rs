//! Branches and jumps.

use mat2cuda_array::scalar::Op;
use mat2cuda_syntax::ast::{Expr, ExprKind, Stmt, StmtKind};

use crate::ir::{Kind, Label, MAX_CHAIN, Val};
use crate::specialise::emit::{Mark, reached};
use crate::specialise::join::Joining;
use crate::specialise::slot::Slot;
use crate::specialise::value::{Shape, Value};
use crate::specialise::{Result, Specialiser, Stop};

/// The end of a scope, and the jumps to it so far.
pub struct Target {
    pub label: Label,
    pub(in crate::specialise) exits: Vec<Exit>,
}

/// Values on their way to a merge; the code that stores them will go in the hole.
pub(in crate::specialise) struct Exit {
    pub hole: Label,
    pub values: Vec<Value>,
}

/// Specialises one arm of a branch: the first when given `true`.
type Arm<'f, 'a> = &'f mut dyn FnMut(&mut Specialiser<'a>, bool) -> Result<Vec<Value>>;

impl<'a> Specialiser<'a> {
    pub(in crate::specialise) fn target(&mut self) -> Target {
        Target { label: self.ir.label(), exits: Vec::new() }
    }

    pub(in crate::specialise) fn exit(&mut self, values: Vec<Value>) -> Exit {
        Exit { hole: self.hole(), values }
    }

    pub(in crate::specialise) fn leave(&mut self, label: Label) -> Stop {
        self.emit(Kind::Leave(label));
        Stop::Left
    }

    /// Specialises both arms and merges their results, which are the values of `names` if those are given.
    pub(in crate::specialise) fn fork(
        &mut self,
        condition: Val,
        names: &[String],
        arm: Arm<'_, 'a>,
    ) -> Result<Vec<Value>> {
        if let Some(taken) = self.ir.graph.as_bool(condition) {
            return arm(self, taken);
        }
        let mark = self.mark();
        let mut side = |this: &mut Self, taken: bool| {
            let (block, exit) = this.nested(|this| arm(this, taken).map(|values| this.exit(values)));
            reached(exit).map(|exit| (block, exit))
        };
        let ((mut then, first), (mut otherwise, second)) = (side(self, true)?, side(self, false)?);
        // When one arm leaves, the other carries on in the open block, so its values stay in scope.
        let rest = match (&first, &second) {
            (Some(_), None) => std::mem::take(&mut then),
            (None, Some(_)) => std::mem::take(&mut otherwise),
            _ => Vec::new(),
        };
        self.emit(Kind::If { condition, then, otherwise });
        self.open_block().extend(rest);
        match (first, second) {
            (Some(first), Some(second)) => self.merge(&[first, second], names, mark, Some(condition)),
            (Some(only), None) | (None, Some(only)) => Ok(only.values),
            (None, None) => Err(Stop::Left),
        }
    }

    /// Runs `body`, which returns the target with the jumps that it made, and merges the values that arrive.
    pub(in crate::specialise) fn scope(
        &mut self,
        names: &[String],
        body: impl FnOnce(&mut Self) -> (Result<Vec<Value>>, Target),
    ) -> Result<Vec<Value>> {
        let (mark, start) = (self.mark(), self.open_block().len());
        let (checked, memo) = (self.ir.graph.checked_indices.len(), self.memo.len());
        let (result, Target { label, mut exits }) = body(self);
        let result = reached(result)?;
        let jumps_last =
            matches!(self.open_block().last(), Some(last) if matches!(last.kind, Kind::Leave(to) if to == label));
        match (result, exits.len()) {
            (result, 0) => return result.ok_or(Stop::Left),
            (None, 1) if jumps_last => {
                self.open_block().pop();
                return Ok(exits.remove(0).values);
            }
            (result, _) => exits.extend(result.map(|values| self.exit(values))),
        }
        self.ir.graph.checked_indices.truncate(checked);
        self.memo.truncate(memo);
        let block = self.open_block().split_off(start);
        self.emit(Kind::Scope(label, block));
        self.merge(&exits, names, mark, None)
    }

    fn merge(&mut self, exits: &[Exit], names: &[String], mark: Mark, condition: Option<Val>) -> Result<Vec<Value>> {
        let count = exits.iter().map(|exit| exit.values.len()).min().unwrap_or(0);
        let mut slots = Vec::new();
        for k in 0..count {
            let name = names.get(k).map_or("", String::as_str);
            let samples: Vec<_> = exits.iter().map(|exit| &exit.values[k]).collect();
            // A variable that a loop carries merges where the loop keeps it, so that reductions stay recognisable.
            let home = self.home(name).filter(|home| samples.iter().all(|sample| self.holds(home, sample)));
            let home = home.filter(|home| !matches!(home, Slot::Maybe(..) | Slot::Same(_)));
            let how = Joining { name, mark, open: false, loose: false, condition };
            slots.push(home.unwrap_or_else(|| self.join(&samples, how)));
        }
        self.fill_exits(exits, &slots)?;
        Ok(slots.iter().map(|slot| self.read(slot)).collect())
    }

    pub(super) fn fill_exits(&mut self, exits: &[Exit], slots: &[Slot]) -> Result<()> {
        for exit in exits {
            let (fill, written) = self
                .nested(|this| slots.iter().zip(&exit.values).try_for_each(|(slot, value)| this.write(slot, value)));
            written?;
            self.fills.insert(exit.hole, fill);
        }
        Ok(())
    }

    /// The variables that a statement may assign, and those of them that are read later.
    pub(super) fn assigned_in(&self, stmt: &Stmt) -> (Vec<String>, Vec<String>) {
        let frame = self.frame();
        let answer = "ans".to_owned();
        let direct = super::liveness::changed(std::slice::from_ref(stmt)).into_iter().chain([&answer]);
        let mut all: Vec<_> = direct.chain(&frame.liveness.assigned_by_nested).cloned().collect();
        all.sort();
        all.dedup();
        let live = all.iter().filter(|name| frame.liveness.is_live(stmt, name) && !frame.lasting.contains_key(*name));
        (all.clone(), live.cloned().collect())
    }

    pub(in crate::specialise) fn values_of(&self, names: &[String]) -> Vec<Value> {
        names.iter().map(|name| self.frame().vars.get(name).cloned().unwrap_or(Value::UNDEFINED)).collect()
    }

    pub(in crate::specialise) fn rebind(&mut self, names: &[String], values: Vec<Value>) {
        for (name, value) in names.iter().zip(values) {
            match value {
                Value::Absent(crate::specialise::value::Absence::Undefined) => self.frame_mut().vars.remove(name),
                _ => self.frame_mut().vars.insert(name.clone(), value),
            };
        }
    }

    /// Branches around MATLAB statements that are part of `stmt`.
    pub(super) fn fork_statements(
        &mut self,
        stmt: &Stmt,
        condition: Val,
        arm: &mut dyn FnMut(&mut Self, bool) -> Result<()>,
    ) -> Result<()> {
        if let Some(taken) = self.ir.graph.as_bool(condition) {
            return arm(self, taken);
        }
        let (all, live) = self.assigned_in(stmt);
        let before = self.values_of(&all);
        let merged = self.fork(condition, &live, &mut |this, taken| {
            this.rebind(&all, before.clone());
            arm(this, taken).map(|()| this.values_of(&live))
        })?;
        self.rebind(&all, vec![Value::UNDEFINED; all.len()]);
        self.rebind(&live, merged);
        Ok(())
    }

    /// An `if`, or a `switch` on `subject`.
    pub(in crate::specialise) fn choose(
        &mut self,
        stmt: &Stmt,
        subject: Option<&Value>,
        branches: &[(Expr, Vec<Stmt>)],
        otherwise: &[Stmt],
    ) -> Result<()> {
        let Some(((head, body), rest)) = branches.split_first() else { return self.statements(otherwise) };
        if branches.len() > MAX_CHAIN {
            return self.choose_by_jumps(stmt, subject, branches, otherwise);
        }
        let condition = self.takes_branch(subject, head)?;
        self.fork_statements(stmt, condition, &mut |this, taken| match taken {
            true => this.statements(body),
            false => {
                this.note_filled(stmt, head);
                this.choose(stmt, subject, rest, otherwise)
            }
        })
    }

    /// `isempty(x)` has failed, in a statement that assigns `x`. So `x` is not the `[]` that it may have started as.
    fn note_filled(&mut self, stmt: &Stmt, condition: &Expr) {
        if let Some((callee, _, [Expr { kind: ExprKind::Name(name), .. }])) = condition.as_call()
            && callee == ["isempty"]
            && matches!(stmt.kind, StmtKind::If { .. })
            && let Some(Value::Mixed(mixed)) = self.frame().vars.get(name)
            && self.is_main_or_empty(mixed)
            && self.assigned_in(stmt).0.contains(name)
        {
            let filled = mixed.main().clone().into();
            self.frame_mut().vars.insert(name.clone(), filled);
        }
    }

    /// The branches follow each other, and each ends in a jump past the rest.
    fn choose_by_jumps(
        &mut self,
        stmt: &Stmt,
        subject: Option<&Value>,
        branches: &[(Expr, Vec<Stmt>)],
        otherwise: &[Stmt],
    ) -> Result<()> {
        let (all, live) = self.assigned_in(stmt);
        let merged = self.scope(&live, |this| {
            let mut end = this.target();
            let passed = branches.iter().try_for_each(|(head, body)| {
                let condition = this.takes_branch(subject, head)?;
                let before = this.values_of(&all);
                this.when(condition, &mut |this| {
                    this.statements(body)?;
                    end.exits.push(this.exit(this.values_of(&live)));
                    Err(this.leave(end.label))
                })?;
                this.rebind(&all, before);
                Ok(())
            });
            (passed.and_then(|()| this.statements(otherwise)).map(|()| this.values_of(&live)), end)
        })?;
        self.rebind(&all, vec![Value::UNDEFINED; all.len()]);
        self.rebind(&live, merged);
        Ok(())
    }

    fn takes_branch(&mut self, subject: Option<&Value>, head: &Expr) -> Result<Val> {
        let condition = match subject {
            Some(subject) => {
                let label = self.value(head)?;
                self.matches_case(subject, &label)?
            }
            None => self.condition(head)?,
        };
        self.locate(head.span);
        Ok(condition)
    }

    fn matches_case(&mut self, subject: &Value, label: &Value) -> Result<Val> {
        if let Value::Mixed(_) = subject {
            let matched = self.one_by_class(vec![subject.clone()], &mut |this, own| {
                this.matches_case(&own[0], label).map(|matched| this.scalar(matched).into())
            })?;
            return self.truth(&matched);
        }
        let is_text = |value: &Value| matches!(value.class_name(), "char" | "string");
        if let Value::Compound(Shape::Cell(_), labels) = label {
            let each = labels.iter().map(|label| self.matches_case(subject, label)).collect::<Result<Vec<_>>>()?;
            return Ok(self.ir.graph.any(&each));
        }
        let equal = match is_text(subject) || is_text(label) {
            true => self.call_builtin("strcmp", vec![subject.clone(), label.clone()])?,
            false => {
                let operands = [self.array_of(subject)?, self.array_of(label)?];
                self.elementwise(Op::Eq, &operands)?.into()
            }
        };
        self.truth(&equal)
    }
}
