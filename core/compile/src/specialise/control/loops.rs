//! Loops. The body is specialised again until the types at its head stop changing.

use mat2cuda_syntax::ast::{Expr, ExprKind, Name, Stmt, StmtKind};
use mat2cuda_syntax::visit;

use super::Target;
use super::branch::Exit;
use crate::ir::{Block, Kind, Loop, LoopSource, MAX_EXTENT, Node, Ty, Val};
use crate::specialise::arrays::Prelude;
use crate::specialise::emit::{Mark, reached};
use crate::specialise::join::Joining;
use crate::specialise::slot::Slot;
use crate::specialise::statement::MAX_EMITTED;
use crate::specialise::value::{Absence, Array, Shape, Value, conflict_stop};
use crate::specialise::{Result, Specialiser, Stop};

/// The most trips that are written out when a loop needs its variable to be a constant.
const MAX_UNROLLED: i64 = 256;
/// Library loops over dimensions and arguments are this short, and always written out.
const SHORT: i64 = 8;
const TOO_MANY_TRIPS: &str = "this loop has more than 2^31 - 2 trips; split it in two loops";
/// Past this many statements, a collection is better than unrolling.
const MAX_WRITTEN_OUT: usize = 50_000;
const MAX_ATTEMPTS: usize = 16;

pub struct LoopContext {
    /// The variables that survive a trip.
    names: Vec<String>,
    /// Where the loop keeps them; none while it is being unrolled.
    slots: Vec<Slot>,
    breaks: Target,
    continues: Target,
}

/// One loop statement.
#[derive(Clone, Copy)]
pub(super) struct Trips<'s> {
    pub stmt: &'s Stmt,
    pub body: &'s [Stmt],
    pub head: Head<'s>,
    pub source: &'s LoopSource,
    /// The first trip has been written out.
    pub peeled: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Head<'s> {
    For {
        variable: &'s Name,
        columns: &'s Value,
        count: Val,
    },
    While(&'s Expr),
    /// A `while` whose condition has just held.
    Entered,
}

/// What one pass over the body gave.
struct Attempt {
    prelude: Block,
    body: Block,
    counter: Option<Val>,
    context: LoopContext,
}

impl Specialiser<'_> {
    pub(in crate::specialise) fn home(&self, name: &str) -> Option<Slot> {
        let context = self.frames.last()?.loops.last()?;
        context.slots.get(context.names.iter().position(|own| own == name)?).cloned()
    }

    /// `break`, or else `continue`.
    pub(in crate::specialise) fn jump(&mut self, breaks: bool) -> Stop {
        let Some(mut context) = self.frame_mut().loops.pop() else {
            return self.refusal("`break` and `continue` belong inside a loop", "use `return` to leave the function");
        };
        let exit = self.exit(self.values_of(&context.names));
        let target = if breaks { &mut context.breaks } else { &mut context.continues };
        target.exits.push(exit);
        let label = target.label;
        self.frame_mut().loops.push(context);
        self.leave(label)
    }

    pub(in crate::specialise) fn while_loop(&mut self, stmt: &Stmt, condition: &Expr, body: &[Stmt]) -> Result<()> {
        let source = LoopSource { user: !self.in_library(), ..std::mem::take(&mut self.advice) };
        self.locate(condition.span);
        self.rolled_or_unrolled(
            Trips { stmt, body, head: Head::While(condition), source: &source, peeled: false },
            true,
        )
    }

    pub(in crate::specialise) fn for_loop(
        &mut self,
        stmt: &Stmt,
        variable: &Name,
        range: &Expr,
        body: &[Stmt],
    ) -> Result<()> {
        let source = LoopSource { user: !self.in_library(), ..std::mem::take(&mut self.advice) };
        let columns = match &range.kind {
            // It may be longer than an array.
            ExprKind::Range { start, step, stop } => {
                let parts = [Some(start), step.as_ref(), Some(stop)].into_iter().flatten();
                let operands = parts.map(|part| self.value(part).and_then(|value| self.array_of(&value)));
                let operands = operands.collect::<Result<Vec<_>>>()?;
                self.range(&operands)?.into()
            }
            _ => match self.value(range)? {
                Value::Array(mut columns) => {
                    // A row has no trips whether it is 1-by-0 or 0-by-0.
                    let is_row = self.ir.graph.as_int(columns.dims[0]) == Some(1);
                    columns.emptied.retain(|own| !is_row || own.1 != [0, 0]);
                    self.settled(columns).into()
                }
                container => container,
            },
        };
        let asked = std::mem::take(&mut self.unroll_next);
        self.locate(variable.span.to(range.span));
        let dims = self.dims_of(&columns);
        let count = self.ir.graph.product(&dims[1..]);
        if matches!(range.kind, ExprKind::Range { .. }) && !can_stop_early(body) {
            self.check_count(count, count, TOO_MANY_TRIPS)?;
        }
        let count = self.assuming_trips(stmt, count);
        let trips = Trips {
            stmt,
            body,
            head: Head::For { variable, columns: &columns, count },
            source: &source,
            peeled: false,
        };
        let fixed = self.ir.graph.as_int(count);
        let over_cell = matches!(columns, Value::Compound(Shape::Cell(_), _));
        if fixed.is_none() {
            self.rebind(std::slice::from_ref(&variable.text), vec![Value::Absent(Absence::Blank)]);
        }
        match fixed {
            Some(0) => {
                let blank = self.empty();
                self.bind(&variable.text, blank)
            }
            Some(n) if n == 1 || over_cell || n <= MAX_UNROLLED && asked.unwrap_or(!source.user && n <= SHORT) => {
                self.unrolled(trips, false)
            }
            _ => self.with_final_sizes(trips, |this, trips| {
                this.rolled_or_unrolled(trips, fixed.is_some_and(|n| n <= MAX_UNROLLED))
            }),
        }
    }

    /// The count of a range saturates, which is an error once that many of its elements are `used`.
    pub(in crate::specialise) fn check_count(&mut self, count: Val, used: Val, message: &str) -> Result<()> {
        if !matches!(self.ir.graph.node(count), Node::Helper(..)) {
            return Ok(());
        }
        let limit = self.ir.graph.int(MAX_EXTENT);
        let fits = self.ir.graph.less(used, limit);
        self.check(fits, "mat2cuda:tooManyTrips", message, &[])
    }

    fn rolled_or_unrolled(&mut self, trips: Trips, may_unroll: bool) -> Result<()> {
        if !may_unroll {
            return self.versioned(trips);
        }
        self.unrollable += 1;
        let rolled = self.tentatively(|this| this.versioned(trips));
        self.unrollable -= 1;
        let Err(Stop::NeedsConstant(reason)) = rolled else { return rolled };
        // Costlier forms, which need no constants, are allowed only where nothing is being tried for unrolling.
        let last_resort = self.unrollable == 0;
        match self.tentatively(|this| this.unrolled(trips, last_resort)) {
            Err(Stop::Reported) if matches!(trips.head, Head::While(_)) => match last_resort {
                true => self.versioned(trips),
                false => Err(Stop::NeedsConstant(reason)),
            },
            Err(Stop::Reported) if last_resort => {
                let errors = self.errors.len();
                let rolled = self.tentatively(|this| match this.versioned(trips) {
                    _ if this.errors.len() > errors => Err(Stop::Reported),
                    rolled => rolled,
                });
                self.errors.truncate(errors);
                if matches!(rolled, Ok(()) | Err(Stop::Left)) { rolled } else { self.unrolled(trips, false) }
            }
            unrolled => unrolled,
        }
    }

    /// Runs `action`, and undoes it if it is refused.
    pub(in crate::specialise) fn tentatively(&mut self, action: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let (vars, returns) = (self.frame().vars.clone(), self.frame().returns.exits.len());
        let (checked, memo, start) = (self.ir.graph.checked_indices.len(), self.memo.len(), self.open_block().len());
        let result = action(self);
        if !matches!(result, Ok(()) | Err(Stop::Left)) {
            self.frame_mut().vars = vars;
            self.frame_mut().returns.exits.truncate(returns);
            self.ir.graph.checked_indices.truncate(checked);
            self.memo.truncate(memo);
            self.open_block().truncate(start);
        }
        result
    }

    pub(super) fn rolled(&mut self, trips: Trips) -> Result<()> {
        let (all, names) = self.assigned_in(trips.stmt);
        let (before, mark, origin) = (self.frame().vars.clone(), self.mark(), self.origin);
        let (returns, errors) = (self.frame().returns.exits.len(), self.errors.len());
        let mut entry = self.values_of(&names);
        let mut samples: Vec<Vec<Value>> = entry.iter().map(|value| vec![value.clone()]).collect();
        for _ in 0..MAX_ATTEMPTS {
            let slots: Vec<_> = (names.iter().zip(&samples))
                .map(|(name, seen)| {
                    // A sum over a whole nest can be shared out only if all its loops keep it in one variable.
                    let outer = self.home(name).filter(Slot::keeps_numbers);
                    if let Some(home) = outer.filter(|home| seen.iter().all(|sample| self.holds(home, sample))) {
                        return home;
                    }
                    let loose = !self.frame().liveness.assigned_by_nested.contains(name);
                    self.join(
                        &seen.iter().collect::<Vec<_>>(),
                        Joining { name, mark, open: true, loose, condition: None },
                    )
                })
                .collect();
            self.frame_mut().vars = before.clone();
            self.frame_mut().returns.exits.truncate(returns);
            let mut conflicts = slots.iter().zip(&entry).filter(|(_, value)| !matches!(value, Value::Conflict(_)));
            if let Some(Some(conflict)) = conflicts.find_map(|(slot, _)| slot.conflict().filter(|c| c.is_some())) {
                return if trips.peeled { Err(conflict_stop(&Some(conflict.clone()))) } else { self.peeled(trips) };
            }
            let mut pairs = slots.iter().zip(&entry);
            if !trips.peeled
                && pairs.any(|(slot, value)| slot.mixes_arrays() && is_plain(value) && !self.is_vacant(value))
            {
                return self.peeled(trips);
            }
            // A refusal spoils its variable, so the next attempt stops there without a word: the first report must stay.
            if !slots.iter().any(|slot| matches!(slot.conflict(), Some(None))) {
                self.errors.truncate(errors);
            }
            let Attempt { prelude, body, counter, context } = self.attempt(trips, &names, &slots, mark)?;
            self.origin = origin;
            let exits: Vec<&Exit> = context.continues.exits.iter().chain(&context.breaks.exits).collect();
            let mut settled = true;
            for (k, value) in exits.iter().flat_map(|exit| exit.values.iter().enumerate()) {
                if !self.holds(&slots[k], value) {
                    self.wish_same_size(&samples[k][0], value);
                    samples[k].push(value.clone());
                    settled = false;
                }
            }
            if !settled {
                continue;
            }
            slots.iter().zip(std::mem::take(&mut entry)).try_for_each(|(slot, value)| self.write(slot, &value))?;
            self.open_block().extend(prelude);
            self.fill_exits(&context.continues.exits, &slots)?;
            self.fill_exits(&context.breaks.exits, &slots)?;
            let body = vec![Kind::Scope(context.continues.label, body).at(origin)];
            let kind = match counter {
                Some(counter) => Kind::For(Loop::new(counter, body, trips.source.clone())),
                None => Kind::Repeat(body),
            };
            self.emit(Kind::Scope(context.breaks.label, vec![kind.at(origin)]));
            if counter.is_none() && context.breaks.exits.is_empty() {
                return Err(Stop::Left);
            }
            self.rebind(&all, vec![Value::UNDEFINED; all.len()]);
            let after = slots.iter().map(|slot| self.read(slot)).collect();
            self.rebind(&names, after);
            self.assume_ran(trips, &names, &context);
            return Ok(());
        }
        Err(self.needs_constant("the number of dimensions, fields or cells of what this loop builds"))
    }

    /// After a loop that surely ran, a variable that every trip assigns is defined, and has the class that they give.
    /// After any other, that class is the likely one.
    fn assume_ran(&mut self, trips: Trips, names: &[String], context: &LoopContext) {
        let surely = !matches!(trips.head, Head::For { count, .. } if self.ir.graph.facts(count).lo < 1.0);
        let continues = if matches!(trips.head, Head::For { .. }) { &context.continues.exits[..] } else { &[] };
        for (k, name) in names.iter().enumerate() {
            let values = || continues.iter().chain(&context.breaks.exits).map(|exit| &exit.values[k]);
            let Some(value) = self.frame_mut().vars.get_mut(name) else { continue };
            if let Value::Maybe(_, _, held) = value
                && surely
                && values().all(|value| !matches!(value, Value::Maybe(..) | Value::Absent(_)))
            {
                *value = (**held).clone();
            }
            let Value::Mixed(mixed) = value else { continue };
            let all_give = |exits: &[Exit], option: &Array| {
                exits.iter().all(|exit| matches!(&exit.values[k], Value::Array(own) if own.ty == option.ty))
            };
            match mixed.options.iter().find(|option| all_give(&context.continues.exits, option)) {
                Some(option) if surely && all_give(&context.breaks.exits, option) => *value = option.clone().into(),
                Some(option) => mixed.ends_logical = option.ty == Ty::LOGICAL && !context.continues.exits.is_empty(),
                None => {}
            }
        }
    }

    fn attempt(&mut self, trips: Trips, names: &[String], slots: &[Slot], mark: Mark) -> Result<Attempt> {
        let counter = if let Head::For { count, .. } = trips.head { Some(self.ir.graph.counter(count)) } else { None };
        self.open_loop(names, slots);
        self.preludes.extend(counter.map(|counter| Prelude { counter, mark, block: Block::new() }));
        self.loop_depth += 1;
        let (body, result) = self.nested(|this| {
            let values = slots.iter().map(|slot| this.read(slot)).collect();
            this.rebind(names, values);
            this.trip(trips, counter)?;
            Err::<(), _>(this.jump(false))
        });
        self.loop_depth -= 1;
        let context = self.close_loop();
        let prelude = counter.and_then(|_| self.preludes.pop()).map(|prelude| prelude.block).unwrap_or_default();
        reached(result).map(|_| Attempt { prelude, body, counter, context })
    }

    fn open_loop(&mut self, names: &[String], slots: &[Slot]) {
        let (breaks, continues) = (self.target(), self.target());
        self.frame_mut().loops.push(LoopContext { names: names.to_vec(), slots: slots.to_vec(), breaks, continues });
    }

    fn close_loop(&mut self) -> LoopContext {
        self.frame_mut().loops.pop().expect("a loop is open")
    }

    fn trip(&mut self, trips: Trips, counter: Option<Val>) -> Result<()> {
        match (trips.head, counter) {
            (Head::For { variable, columns, .. }, Some(counter)) => {
                let position = self.ir.graph.offset(counter, trips.peeled.into());
                if can_stop_early(trips.body) {
                    let dims = self.dims_of(columns);
                    let (count, used) = (self.ir.graph.product(&dims[1..]), self.ir.graph.offset(position, 1));
                    self.check_count(count, used, TOO_MANY_TRIPS)?;
                }
                let column = self.column(columns, position)?;
                if !self.in_library() {
                    self.ir.graph.set_name(counter, &format!("{}_trip", variable.text));
                }
                self.bind(&variable.text, column)?;
            }
            (Head::While(condition), _) => {
                let goes_on = self.condition(condition)?;
                if counter.is_some() && self.ir.graph.as_bool(goes_on).is_none() {
                    return Err(Stop::Reported);
                }
                let stops = self.ir.graph.not(goes_on);
                self.when(stops, &mut |this| Err(this.jump(true)))?;
            }
            _ => {}
        }
        self.statements(trips.body)
    }

    /// Writes out the first `count` trips; for a `while`, as many as its constant condition allows.
    fn write_out(
        &mut self,
        trips: Trips,
        count: i64,
        frugal: bool,
        rest: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let (all, names) = self.assigned_in(trips.stmt);
        let (start, effort) = (self.emitted, self.effort());
        let after = self.scope(&names, |this| {
            this.open_loop(&names, &[]);
            let result = (0..count).try_for_each(|k| {
                let values = this.scope(&names, |this| {
                    let counter = this.ir.graph.int(k);
                    let result = this.trip(trips, Some(counter)).map(|()| this.values_of(&names));
                    let (mut context, fresh) = (this.close_loop(), this.target());
                    let continues = std::mem::replace(&mut context.continues, fresh);
                    this.frame_mut().loops.push(context);
                    (result, continues)
                })?;
                let projected = (this.emitted - start) * count as usize / (k as usize + 1);
                let wasteful = frugal && (projected > MAX_WRITTEN_OUT || values.iter().any(Value::is_collection));
                // What cannot fit is refused now, at its next statement, and not once the work has been done.
                let needed = (this.effort() - effort) / (k as usize + 1) * count as usize;
                if needed > MAX_EMITTED && !wasteful && matches!(trips.head, Head::For { .. }) {
                    this.emitted += needed;
                }
                this.rebind(&names, values);
                if wasteful { Err(Stop::Reported) } else { Ok(()) }
            });
            let breaks = this.close_loop().breaks;
            (result.and_then(|()| rest(this)).map(|()| this.values_of(&names)), breaks)
        })?;
        self.rebind(&all, vec![Value::UNDEFINED; all.len()]);
        self.rebind(&names, after);
        Ok(())
    }

    /// If `frugal`, gives up once that turns out to make much code, or not to keep containers fixed.
    fn unrolled(&mut self, trips: Trips, frugal: bool) -> Result<()> {
        match trips.head {
            Head::For { count, .. } => {
                let count = self.ir.graph.as_int(count).unwrap_or(0);
                self.write_out(trips, count, frugal && count > SHORT, &mut |_| Ok(()))
            }
            _ => self.write_out(trips, MAX_UNROLLED, false, &mut |_| Err(Stop::Reported)),
        }
    }

    /// The first trip changes a variable's class, so it runs apart from the rest.
    fn peeled(&mut self, trips: Trips) -> Result<()> {
        let (runs, rest) = match trips.head {
            Head::For { variable, columns, count } => {
                let some = self.ir.graph.offset(count, -1);
                let count = self.ir.graph.at_least_zero(some);
                (self.ir.graph.non_negative(some), Head::For { variable, columns, count })
            }
            Head::While(condition) => (self.condition(condition)?, trips.head),
            Head::Entered => return Err(Stop::Reported),
        };
        let message = "this loop has no trips, so a variable keeps a class that the code after it was not generated \
                       for; give the variable its final class before the loop";
        self.check(runs, "mat2cuda:classAfterLoop", message, &[])?;
        let first = if let Head::While(_) = trips.head { Head::Entered } else { trips.head };
        self.write_out(Trips { head: first, ..trips }, 1, false, &mut |this| {
            this.rolled(Trips { head: rest, peeled: true, ..trips })
        })
    }
}

fn is_plain(value: &Value) -> bool {
    matches!(value, Value::Array(_))
}

fn can_stop_early(body: &[Stmt]) -> bool {
    let mut found = false;
    visit::statements(body, &mut |stmt| found |= matches!(stmt.kind, StmtKind::Break | StmtKind::Return));
    found
}
