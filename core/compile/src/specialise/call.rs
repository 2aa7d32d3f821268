//! Calls: finding the function, and inlining it.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

use mat2cuda_eval::{Callable, Definition, Scope};
use mat2cuda_syntax::ast::{Accessor, AccessorKind, Expr, ExprKind};
use mat2cuda_syntax::{Span, visit};

use super::control::Liveness;
use super::value::{Absence, Data, Handle, Shape, Value};
use super::{Frame, Result, Specialiser, Stop};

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
        let (mut name, scope) = (first.to_owned(), self.frame().scope.clone());
        while let Some((Accessor { kind: AccessorKind::Field(part), .. }, later)) = rest.split_first()
            && !self.is_function(&name, &scope)
        {
            (name, rest) = (format!("{name}.{part}"), later);
        }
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
            ("cat", Some(&ExprKind::Number(dim @ 1.0..=8.0)), _) => self.pieces(exprs, dim as usize - 1)?,
            ("fprintf" | "sprintf", ..) => self.lists(exprs)?,
            _ => self.list(exprs)?,
        };
        self.locate(span);
        Ok((self.call_named(&name, &scope, args, if rest.is_empty() { nargout } else { 1 })?, rest))
    }

    fn is_function(&self, name: &str, scope: &Scope) -> bool {
        crate::is_primitive(name) || !matches!(self.resolver.resolve(name, Some(scope)), Ok(None))
    }

    /// Whether this calls a function that `coder.extrinsic` leaves to MATLAB, and that has no code to compile.
    pub(super) fn is_extrinsic(&self, expr: &Expr) -> bool {
        crate::screen::as_call(expr).map(|(name, ..)| name.join(".")).is_some_and(|name| {
            self.extrinsic.contains(&name)
                && !self.frame().vars.contains_key(&name)
                && !self.is_function(&name, &self.frame().scope)
        })
    }

    pub(super) fn call_named(
        &mut self,
        name: &str,
        scope: &Scope,
        args: Vec<Value>,
        nargout: usize,
    ) -> Result<Vec<Value>> {
        match self.resolver.resolve_user(name, Some(scope)).map_err(Stop::Refused)? {
            Some(Definition::Function(callable)) => self.call_function(&callable, args, nargout),
            Some(Definition::Script(_)) => {
                Err(self.refusal(format!("`{name}` is a script, which cannot be compiled"), "make it a function"))
            }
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
        let hint =
            "check the spelling, or put its `.m` file beside the function; docs/functions.md lists the built-ins";
        self.refusal(format!("`{name}` is neither a variable nor a function that can be compiled"), hint)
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
            grows: false,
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

    /// The variables that a nested function shares with those around it.
    fn shared_names(&self, callable: &Callable) -> Vec<String> {
        let own =
            |name: &&str| callable.function.inputs.iter().chain(&callable.function.outputs).any(|n| n.text == *name);
        let outer: std::collections::BTreeSet<_> =
            callable.parents.iter().flat_map(|parent| visit::variables(parent)).collect();
        outer.into_iter().filter(|name| !own(name)).map(str::to_owned).collect()
    }

    fn assigns_shared(&self, callable: &Callable) -> bool {
        let names = self.shared_names(callable);
        visit::assigned(&callable.function.body).iter().any(|name| names.contains(&name.text))
    }

    /// Whether this is a handle to a nested function that assigns variables of those around it.
    pub(super) fn changes_variables(&self, function: &Value) -> bool {
        let Value::Compound(Shape::Handle(handle), _) = function else { return false };
        matches!(&**handle, Handle::Named(name, scope) if scope.local(name).is_some_and(|own| self.assigns_shared(&own)))
    }

    /// The frame that holds the variables which a nested function shares.
    fn holder(&self, callable: &Callable) -> Option<usize> {
        let outermost = callable.parents.first()?;
        let related = |other: &Callable| other.parents.first().unwrap_or(&other.function).span == outermost.span;
        self.frames.iter().rposition(|frame| frame.callable.as_ref().is_some_and(related))
    }

    /// The globals and persistents that a nested function shares.
    pub(super) fn lasting_around(&self, callable: &Callable) -> HashMap<String, usize> {
        let Some(holder) = self.holder(callable) else { return HashMap::new() };
        let (shared, mut lasting) = (self.shared_names(callable), self.frames[holder].lasting.clone());
        lasting.retain(|name, _| shared.contains(name));
        lasting
    }

    /// A nested function takes the shared variables when it is called, and gives them back when it returns.
    pub(super) fn shared_with(&mut self, callable: &Callable) -> Result<(Vec<String>, Vec<Value>)> {
        let names = self.shared_names(callable);
        if callable.parents.is_empty() {
            return Ok((names, Vec::new()));
        }
        let assigns = self.assigns_shared(callable);
        match self.holder(callable) {
            Some(holder) if holder + 1 == self.frames.len() || !assigns => {
                let value = |name: &String| self.frames[holder].vars.get(name).cloned().unwrap_or(Value::UNDEFINED);
                Ok((names.clone(), names.iter().map(value).collect()))
            }
            _ => Err(self.refusal(
                format!(
                    "the nested function `{}` cannot share variables through a handle",
                    callable.function.name.text
                ),
                "call it directly, or pass what it shares as arguments and results",
            )),
        }
    }

    pub(super) fn give_back(&mut self, callable: &Callable, names: &[String], values: Vec<Value>) {
        if self.holder(callable).is_some_and(|holder| holder + 1 == self.frames.len()) {
            let changed = self.frame().liveness.assigned_by_nested.clone();
            let (names, values): (Vec<_>, _) =
                names.iter().cloned().zip(values).filter(|(name, _)| changed.contains(name)).unzip();
            self.rebind(&names, values);
        }
    }

    /// The outputs that the caller asked for, then the shared variables.
    fn results(&mut self) -> Result<Vec<Value>> {
        let Some(callable) = self.frame().callable.clone() else { return Ok(Vec::new()) };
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
