//! Calls: arguments in, a new workspace, outputs back.

use std::sync::Arc;

use mat2cuda_array::{CellArray, Value};

use super::frame::{Environment, Frame, Shared, Slot};
use super::{Callee, Interpreter};
use crate::builtins::{Builtin, RandStream};
use crate::code::{Function, Parameters};
use crate::objects::{Closure, FunctionHandle, Strings};
use crate::{Error, Result, Scope, Values};

impl Interpreter<'_> {
    /// Gives exactly `nargout` values, or at most one when `nargout` is 0.
    pub(crate) fn invoke(&mut self, callee: &Callee, args: Vec<Value>, nargout: usize) -> Result<Values> {
        if args.iter().any(|arg| arg.as_object::<Strings>().is_some())
            && let Some(name) = callee.built_in_name()
        {
            return self.invoke_on_strings(callee, name, args, nargout);
        }
        // `rand(stream, ...)` and its kin draw from that stream.
        if let Some(stream) = args.first().and_then(Value::as_object::<RandStream>)
            && matches!(callee.built_in_name(), Some("rand" | "randn" | "randi" | "randperm"))
        {
            let usual = std::mem::replace(&mut self.session.random, stream.clone());
            let values = self.dispatch(callee, args[1..].to_vec(), nargout);
            self.session.random = usual;
            return values;
        }
        self.dispatch(callee, args, nargout)
    }

    /// Most built-ins know cell arrays of text and no string arrays, so they get and give those instead.
    #[cold]
    fn invoke_on_strings(&mut self, callee: &Callee, name: &str, args: Vec<Value>, nargout: usize) -> Result<Values> {
        const TAKE_STRINGS: &str = "addOptional addParameter append arrayfun assignin cellfun class deal disp display double feval fprintf \
            isa iscell iscellstr isequal isstring parse setfield sprintf struct validateattributes";
        if matches!(callee, Callee::Builtin(Builtin::Op(_))) || TAKE_STRINGS.split(' ').any(|taker| taker == name) {
            return self.dispatch(callee, args, nargout);
        }
        let values = self.dispatch(callee, args.into_iter().map(Strings::unwrap).collect(), nargout)?;
        Ok(if name == "cellstr" { values } else { values.into_iter().map(Strings::wrap).collect() })
    }

    fn dispatch(&mut self, callee: &Callee, args: Vec<Value>, nargout: usize) -> Result<Values> {
        match callee {
            Callee::Function(function) => self.call_function(function, args, nargout, self.frame.environment.clone()),
            Callee::Shortcut(shortcut, general) => match shortcut.run(self, &args, nargout) {
                Some(values) => Ok(values),
                None => self.run_function(general, args, nargout, None),
            },
            Callee::Builtin(builtin) => exactly(builtin.run(self, args, nargout)?, nargout, builtin.name()),
            Callee::Host(name) => {
                let host = self.host;
                exactly(host.call(self, name, &args, nargout)?.into(), nargout, name)
            }
            Callee::Script(source) => {
                let name = source.path.file_stem().unwrap_or_default().to_string_lossy();
                if !args.is_empty() || nargout > 0 {
                    let message = format!("`{name}` is a script, so it takes no arguments and returns nothing");
                    return Err(Error::new("MATLAB:scriptNotAFunction", message));
                }
                let result = self.run_in_workspace(source, Arc::new(Scope::of(source.clone())));
                result.map(|()| Values::new()).map_err(|error| error.leaving(&name))
            }
        }
    }

    /// Calls a function handle, or the function that a text names.
    pub(crate) fn call_value(&mut self, function: &Value, args: Vec<Value>, nargout: usize) -> Result<Values> {
        let name = match function.as_object() {
            Some(FunctionHandle::Anonymous(closure)) => return self.call_closure(closure, args, nargout),
            Some(FunctionHandle::Named(named)) => match &named.callee {
                Some(Callee::Function(code)) if !code.callable.source.is_library => {
                    return self.call_function(code, args, nargout, named.environment.clone());
                }
                Some(callee) => return self.invoke(callee, args, nargout),
                None => named.name.clone(),
            },
            None => function.as_text().ok_or_else(|| {
                Error::argument(format!("expected a function handle or name, not a {}", function.describe()))
            })?,
        };
        let callee = self.lookup_text(&name)?.ok_or_else(|| self.undefined(&name))?;
        self.invoke(&callee, args, nargout)
    }

    /// The one result of a built-in that a native function or an operator relies on.
    pub(crate) fn call_builtin(&mut self, name: &str, args: Vec<Value>) -> Result<Value> {
        let callee = self.built_in(name)?.ok_or_else(|| self.undefined(name))?;
        Ok(self.invoke(&callee, args, 1)?.swap_remove(0))
    }

    fn call_function(
        &mut self,
        function: &Function,
        args: Vec<Value>,
        nargout: usize,
        environment: Option<Arc<Environment>>,
    ) -> Result<Values> {
        let (host, name) = (self.host, &function.callable.function.name.text);
        match function.interceptable.then(|| host.intercept(self, &function.callable, &args, nargout)).flatten() {
            Some(answer) => exactly(answer.map_err(|error| error.leaving(name))?.into(), nargout, name),
            None => self.run_function(function, args, nargout, environment),
        }
    }

    pub(super) fn run_function(
        &mut self,
        function: &Function,
        args: Vec<Value>,
        nargout: usize,
        environment: Option<Arc<Environment>>,
    ) -> Result<Values> {
        let name = &function.callable.function.name.text;
        if nargout > function.outputs.named.len() && function.outputs.rest.is_none() {
            return Err(too_many_outputs(name, function.outputs.named.len(), nargout));
        }
        let mut frame = Frame::new(function.scope.clone(), function.layout.clone());
        frame.nargout = nargout;
        let (args, options) = super::arguments::split_options(function, args)?;
        bind(&mut frame, &function.inputs, args, name)?;
        if !function.callable.parents.is_empty() || !function.callable.function.nested.is_empty() {
            share_variables(&mut frame, function, environment);
        }
        let result = self.in_frame(frame, |this| {
            this.check_inputs(function, options)?;
            this.block(&function.body)?;
            this.check_outputs(function)?;
            this.outputs(function)
        });
        result.map_err(|error| if function.callable.source.is_library { error } else { error.leaving(name) })
    }

    fn call_closure(&mut self, closure: &Closure, args: Vec<Value>, nargout: usize) -> Result<Values> {
        const NAME: &str = "@(...)";
        let code = &closure.code;
        let mut frame = Frame::new(closure.scope.clone(), code.layout.clone());
        (frame.nargout, frame.environment) = (nargout, closure.environment.clone());
        for (name, value) in code.free.iter().zip(&closure.captured) {
            frame.slots[name.inner] = value.clone().map_or(Slot::Empty, Slot::Own);
        }
        bind(&mut frame, &code.inputs, args, NAME)?;
        let values = self.in_frame(frame, |this| this.values(&code.body, nargout));
        exactly(values.map_err(|error| error.leaving(NAME))?, nargout, NAME)
    }

    /// Runs where no variable is visible, but the same functions are.
    pub(crate) fn in_empty_workspace(&mut self, run: impl FnOnce(&mut Self) -> Result<Values>) -> Result<Values> {
        self.in_frame(Frame::new(self.user_frame().scope.clone(), Arc::default()), run)
    }

    fn in_frame(&mut self, frame: Frame, run: impl FnOnce(&mut Self) -> Result<Values>) -> Result<Values> {
        self.callers.push(std::mem::replace(&mut self.frame, frame));
        let result = self.descend(run);
        if self.session.has_cleanups {
            let own = self.frame.slots.iter().filter_map(Slot::get).collect();
            self.clean_up(own, result.as_deref().unwrap_or_default());
        }
        self.frame = self.callers.pop().expect("the caller was pushed above");
        result
    }

    /// Runs the task of each `onCleanup` object among the `dropped` values, unless a caller has it or it is `kept`.
    pub(crate) fn clean_up(&mut self, dropped: Vec<Value>, kept: &[Value]) {
        let is_shared = |value: &Value| {
            let held = self.callers.iter().flat_map(|frame| &frame.slots).filter_map(Slot::get);
            held.chain(kept.iter().cloned()).any(|other| matches!(other, Value::Object(_)) && other == *value)
        };
        let own = dropped.into_iter().filter(|value| value.class_name() == "onCleanup" && !is_shared(value));
        for task in own.filter_map(|cleanup| crate::objects::property(&cleanup, "task")).collect::<Vec<_>>() {
            if let Err(error) = self.call_value(&task, Vec::new(), 0) {
                self.warn(&error.identifier, &format!("a cleanup task failed: {error}"));
            }
        }
    }

    fn outputs(&mut self, function: &Function) -> Result<Values> {
        let (syntax, nargout) = (&function.callable.function, self.frame.nargout);
        let (wanted, mut values) = (nargout.max(1), Values::new());
        let unassigned = |output: &str| {
            let message = format!("`{}` returned without assigning its output `{output}`", syntax.name.text);
            Error::new("MATLAB:unassignedOutputs", message).with_hint(format!("give `{output}` a value on every path"))
        };
        for (&slot, output) in function.outputs.named.iter().zip(&syntax.outputs).take(wanted) {
            match self.frame.slots[slot].get() {
                Some(value) => values.push(value),
                None if nargout == 0 => return Ok(values),
                None => return Err(unassigned(&output.text)),
            }
        }
        if let Some(rest) = function.outputs.rest.and_then(|slot| self.frame.slots[slot].get()) {
            let rest = rest.as_cell().ok_or_else(|| Error::argument("`varargout` must be a cell array"))?;
            values.extend(rest.items().iter().take(wanted - values.len()).cloned());
        }
        if values.len() < nargout {
            return Err(unassigned(&format!("varargout{{{}}}", values.len() - function.outputs.named.len() + 1)));
        }
        Ok(values)
    }
}

fn bind(frame: &mut Frame, inputs: &Parameters, args: Vec<Value>, name: &str) -> Result<()> {
    frame.nargin = args.len();
    if args.len() > inputs.named.len() && inputs.rest.is_none() {
        return Err(crate::builtins::too_many_inputs(name, inputs.named.len(), args.len()));
    }
    let mut args = args.into_iter();
    for (&slot, value) in inputs.named.iter().zip(&mut args) {
        frame.slots[slot] = Slot::Own(value);
    }
    if let Some(slot) = inputs.rest {
        frame.slots[slot] = Slot::Own(CellArray::new([usize::from(args.len() > 0), args.len()], args.collect()).into());
    }
    Ok(())
}

/// Links a nested function to its parents' variables, and opens a parent's variables to its nested functions.
fn share_variables(frame: &mut Frame, function: &Function, environment: Option<Arc<Environment>>) {
    let depth = function.callable.parents.len();
    let parent = environment.and_then(|environment| environment.at_depth(depth));
    let is_parameter = |slot| {
        [&function.inputs, &function.outputs].iter().any(|list| list.named.contains(&slot) || list.rest == Some(slot))
    };
    for (name, slot) in function.layout.names().filter(|&(name, slot)| !is_parameter(slot) && name != "ans") {
        if let Some(shared) = parent.as_ref().and_then(|parent| parent.find(name)) {
            frame.slots[slot] = Slot::Shared(shared.clone());
        }
    }
    let variables = function.shared.iter().filter_map(|name| {
        let slot = &mut frame.slots[function.layout.find(name)?];
        let shared = if let Slot::Shared(shared) = slot { shared.clone() } else { Shared::new(slot.take()) };
        *slot = Slot::Shared(shared.clone());
        Some((name.clone(), shared))
    });
    frame.environment = Some(Arc::new(Environment { depth: depth + 1, variables: variables.collect(), parent }));
}

fn exactly(mut values: Values, nargout: usize, name: &str) -> Result<Values> {
    if values.len() < nargout {
        return Err(too_many_outputs(name, values.len(), nargout));
    }
    values.truncate(nargout.max(1));
    Ok(values)
}

#[cold]
fn too_many_outputs(name: &str, available: usize, wanted: usize) -> Error {
    Error::new("MATLAB:TooManyOutputs", format!("too many output arguments: `{name}` gives {available}, not {wanted}"))
}
