//! Calls: finding the function, and inlining it.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

use mat2cuda_eval::{Callable, Definition, Scope};
use mat2cuda_syntax::ast::{Accessor, AccessorKind, Expr, ExprKind};
use mat2cuda_syntax::{Span, visit};

use super::control::Liveness;
use super::value::{Absence, Data, Handle, Shape, Value};
use super::{Frame, Result, Specialiser, Stop};
use crate::refusals;

/// Calls may nest this deep. Recursion that a run-time test ends is not inlined, and has no such limit.
const MAX_DEPTH: usize = 200;
/// Recursion on constants is inlined to this depth, and this often in all. After that it happens at run time.
const MAX_UNFOLDED: (usize, usize) = (64, 2048);

impl Specialiser<'_> {
    /// Calls the function that a chain of accessors starts with. Returns its results and the rest of the chain.
    pub(super) fn call_by_syntax<'s>(
        &mut self,
        span: Span,
        first: &str,
        mut rest: &'s [Accessor],
        nargout: usize,
    ) -> Result<(Vec<Value>, &'s [Accessor])> {
        let (mut parts, scope) = (vec![first], self.frame().scope.clone());
        parts.extend(rest.iter().map_while(|accessor| match &accessor.kind {
            AccessorKind::Field(part) => Some(part.as_str()),
            _ => None,
        }));
        // The longest dotted name that means something is the function; the rest are fields of its result.
        let count =
            (1..=parts.len()).rfind(|&count| parts.len() == 1 || self.is_function(&parts[..count].join("."), &scope));
        parts.truncate(count.unwrap_or(parts.len()));
        let name = parts.join(".");
        rest = &rest[parts.len() - 1..];
        let exprs: &[Expr] = match rest.split_first() {
            Some((Accessor { kind: AccessorKind::Paren(exprs), .. }, later)) => {
                rest = later;
                exprs
            }
            _ => &[],
        };
        let blank = match exprs.first().map(|first| &first.kind) {
            Some(ExprKind::Name(variable)) if name == "isempty" => self.binding(variable),
            _ => None,
        };
        let args = match (name.as_str(), exprs.first().map(|first| &first.kind), blank) {
            (_, _, Some(blank @ (Value::Maybe(_, Absence::Blank, _) | Value::Absent(Absence::Blank)))) => vec![blank],
            ("vertcat", ..) => self.pieces(exprs, 0)?,
            ("horzcat", ..) => self.pieces(exprs, 1)?,
            ("cat", Some(_), _) => {
                let first = self.list(&exprs[..1])?;
                let rest = match first.first().and_then(|dim| self.known(dim)?.as_f64()) {
                    Some(dim @ 1.0..=8.0) => self.pieces(&exprs[1..], dim as usize - 1)?,
                    _ => self.list(&exprs[1..])?,
                };
                [first, rest].concat()
            }
            ("fprintf" | "sprintf", ..) => self.lists(exprs)?,
            ("deal", ..) if nargout > 1 => match self.lists(exprs)? {
                values if matches!(&values[..], [only] if only.is_list()) => {
                    self.first_items(&values[0], nargout, true)?
                }
                values => values.into_iter().map(|value| self.only_item(value)).collect::<Result<_>>()?,
            },
            _ => self.list(exprs)?,
        };
        self.locate(span);
        Ok((self.call_named(&name, &scope, args, if rest.is_empty() { nargout } else { 1 })?, rest))
    }

    fn is_function(&self, name: &str, scope: &Scope) -> bool {
        crate::is_primitive(name) || !matches!(self.resolver.resolve(name, Some(scope)), Ok(None))
    }

    pub(super) fn call_named(
        &mut self,
        name: &str,
        scope: &Scope,
        args: Vec<Value>,
        nargout: usize,
    ) -> Result<Vec<Value>> {
        let definition =
            match self.definitions.entry((scope.functions.last().map(|function| function.span), name.to_owned())) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(self.resolver.resolve_user(name, Some(scope)).map_err(Stop::Refused)?),
            };
        match definition.clone() {
            Some(Definition::Function(callable)) => self.call_function(&callable, args, nargout),
            Some(Definition::Script(_)) => Err(Stop::Refused(vec![refusals::script(self.origin, name)])),
            None => self.builtin(name, args, nargout),
        }
    }

    /// One result of a built-in, whatever the user has defined under its name.
    pub(super) fn call_builtin(&mut self, name: &str, args: Vec<Value>) -> Result<Value> {
        let results = self.builtin(name, args, 1)?;
        results.into_iter().next().ok_or_else(|| self.refusal(format!("`{name}` gives no value"), ""))
    }

    pub(super) fn call_library(&mut self, name: &str, args: Vec<Value>, nargout: usize) -> Result<Vec<Value>> {
        match self.resolver.resolve_library(name).map_err(Stop::Refused)? {
            Some(callable) => self.call_function(&callable, args, nargout),
            None => Err(self.unknown_function(name)),
        }
    }

    pub(super) fn unknown_function(&mut self, name: &str) -> Stop {
        let functions = self.frames.last().map_or(&[][..], |frame| &frame.scope.functions);
        if functions.iter().any(|function| visit::variables(function).contains(name)) {
            return self.fail("MATLAB:UndefinedFunction", &format!("`{name}` is used before it is assigned"));
        }
        Stop::Refused(vec![refusals::unknown_function(self.origin, name)])
    }

    pub(super) fn call_value(&mut self, function: &Value, args: Vec<Value>, nargout: usize) -> Result<Vec<Value>> {
        match function {
            Value::Choice(tag, options) => self
                .switch_on(*tag, 0, options.len(), &mut |this, k| this.call_value(&options[k], args.clone(), nargout)),
            Value::Compound(Shape::Handle(handle), captured) => match &**handle {
                Handle::Named(name, scope) => self.call_named(name, scope, args, nargout),
                Handle::Lambda { lambda, scope, captures } => {
                    self.open_frame(scope.clone(), None, args.len(), nargout)?;
                    let origin = self.origin;
                    self.rebind(captures, captured.clone());
                    let bound = self.bind_inputs("this anonymous function", &lambda.inputs, args);
                    let results = bound.and_then(|()| self.values(&lambda.body, nargout));
                    self.frames.pop();
                    self.origin = origin;
                    results
                }
            },
            _ => {
                let (name, scope) = (self.known_text(function, "the name of a function")?, self.frame().scope.clone());
                self.call_named(&name, &scope, args, nargout)
            }
        }
    }

    pub(super) fn open_frame(
        &mut self,
        scope: Scope,
        callable: Option<&Callable>,
        nargin: usize,
        nargout: usize,
    ) -> Result<()> {
        if self.frames.len() > MAX_DEPTH {
            return Err(self.refusal(format!("calls nest more than {MAX_DEPTH} deep"), "look for endless recursion"));
        }
        let liveness = callable.map_or_else(Rc::default, |callable| self.liveness_of(callable));
        let frame = Frame {
            scope,
            callable: callable.cloned(),
            vars: BTreeMap::new(),
            liveness,
            nargin,
            nargout,
            lasting: HashMap::new(),
            growable: HashSet::new(),
            target: Span::default(),
            loops: Vec::new(),
            returns: self.target(),
            depth: self.blocks.len(),
        };
        self.frames.push(frame);
        Ok(())
    }

    pub(super) fn liveness_of(&mut self, callable: &Callable) -> Rc<Liveness> {
        let outermost = callable.parents.first().unwrap_or(&callable.function);
        let known = self.livenesses.entry(callable.clone());
        known.or_insert_with(|| Rc::new(Liveness::of(&callable.function, outermost))).clone()
    }

    fn call_function(&mut self, callable: &Callable, args: Vec<Value>, nargout: usize) -> Result<Vec<Value>> {
        let active: Vec<_> = self.frames.iter().filter(|frame| frame.callable.as_ref() == Some(callable)).collect();
        let undecided = active.iter().any(|frame| frame.depth < self.blocks.len() || !frame.returns.exits.is_empty());
        let recursive = !active.is_empty() && !callable.source.is_library;
        self.unfolded += usize::from(recursive);
        let too_long = recursive && (active.len() > MAX_UNFOLDED.0 || self.unfolded > MAX_UNFOLDED.1);
        if !callable.source.is_library && (undecided || too_long || self.is_outlined(callable)) {
            return self.call_outlined(callable, args, nargout);
        }
        self.inline(callable, args, nargout)
    }

    pub(super) fn inline(&mut self, callable: &Callable, args: Vec<Value>, nargout: usize) -> Result<Vec<Value>> {
        let (function, origin) = (&callable.function, self.origin);
        let name = &function.name.text;
        let open_ended = function.outputs.last().is_some_and(|output| output.text == "varargout");
        if nargout > function.outputs.len() && !open_ended {
            return Err(self.refusal(format!("`{name}` has {} outputs, not {nargout}", function.outputs.len()), ""));
        }
        if !callable.source.errors.is_empty() {
            return Err(Stop::Refused(callable.source.errors.clone()));
        }
        let (shared, inherited) = self.shared_with(callable)?;
        let ends = std::mem::take(&mut self.ends);
        let lasting = self.lasting_around(callable);
        self.open_frame(callable.scope(), Some(callable), args.len(), nargout)?;
        self.frame_mut().lasting = lasting;
        self.rebind(&shared, inherited);
        let names: Vec<_> = function.outputs.iter().map(|output| output.text.clone()).collect();
        let names = if callable.source.is_library { Vec::new() } else { names };
        let results = self.scope(&names, |this| {
            let bound = this.bind_arguments(function, args);
            let result = bound.and_then(|()| this.statements(&function.body)).and_then(|()| this.results());
            (result, this.frames.pop().expect("the call's frame is open").returns)
        });
        (self.origin, self.ends) = (origin, ends);
        let mut results = results?;
        let changed = results.split_off(results.len() - shared.len());
        self.give_back(callable, &shared, changed);
        if nargout == 0 && matches!(results.first(), Some(Value::Absent(_) | Value::Maybe(..))) {
            results.clear();
        }
        let mut outputs = Vec::new();
        for (k, mut value) in results.into_iter().enumerate() {
            // The call is over, so nothing updates its arrays any more.
            value.each_array(&mut |array| array.data = array.loc().map_or(array.data.clone(), Data::Stored));
            let output = &function.outputs[k.min(function.outputs.len() - 1)].text;
            outputs.push(self.present(value, &format!("the output `{output}` of `{name}`"))?);
        }
        Ok(outputs)
    }

    /// The outputs that the caller asked for, then the shared variables.
    fn results(&mut self) -> Result<Vec<Value>> {
        let Some(callable) = self.frame().callable.clone() else { return Ok(Vec::new()) };
        self.conform_outputs(&callable.function)?;
        let wanted = self.frame().nargout.max(1);
        let mut results = Vec::new();
        for output in &callable.function.outputs {
            let value = self.binding(&output.text).unwrap_or(Value::UNDEFINED);
            match value {
                Value::Compound(Shape::Cell(_), items) if output.text == "varargout" => results.extend(items),
                _ if output.text == "varargout" && value.is_collection() => {
                    for k in 0..wanted.saturating_sub(results.len()) {
                        let number = self.number(k as f64 + 1.0);
                        results.extend(super::access::listed(&self.select(&value, &[number], "varargout")?).2);
                    }
                }
                _ if self.frame().lasting.contains_key(&output.text) => results.push(self.snapshot(value)),
                _ => results.push(value),
            }
        }
        results.resize(wanted.min(if callable.function.outputs.is_empty() { 0 } else { wanted }), Value::UNDEFINED);
        results.extend(self.values_of(&self.shared_names(&callable)));
        Ok(results)
    }

    pub(super) fn return_from_call(&mut self) -> Stop {
        match self.results() {
            Ok(results) => {
                let exit = self.exit(results);
                self.frame_mut().returns.exits.push(exit);
                self.leave(self.frame().returns.label)
            }
            Err(stop) => stop,
        }
    }
}
