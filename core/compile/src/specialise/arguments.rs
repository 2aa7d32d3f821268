//! Binding a call's arguments to the function's inputs, `arguments` blocks included.

use std::collections::HashMap;

use super::access::listed;
use mat2cuda_syntax::ast::{Argument, ArgumentBlock, Function, Name};

use super::value::{Shape, Value};
use super::{Result, Specialiser, Stop};
use mat2cuda_eval::declarations;

impl Specialiser<'_> {
    pub(super) fn bind_inputs(&mut self, function: &str, inputs: &[Name], mut args: Vec<Value>) -> Result<()> {
        let named = inputs.iter().take_while(|input| input.text != "varargin").count();
        if named < inputs.len() {
            let rest = args.split_off(named.min(args.len()));
            self.bind("varargin", Value::cell_row(rest))?;
        } else if args.len() > named {
            let message = format!("{function} takes {named} inputs, but is given {}", args.len());
            return Err(Stop::Refused(vec![mat2cuda_syntax::Diagnostic::error(self.origin, message)]));
        }
        inputs
            .iter()
            .zip(args)
            .filter(|(input, _)| input.text != "~")
            .try_for_each(|(input, arg)| self.bind(&input.text, arg))
    }

    pub(super) fn bind_arguments(&mut self, function: &Function, mut args: Vec<Value>) -> Result<()> {
        let count = declarations::first_option(function, args.len(), |at| self.known(&args[at])?.as_text());
        let mut options = HashMap::new();
        for pair in args.split_off(count).chunks(2) {
            let name = self.known(&pair[0]).and_then(|name| name.as_text());
            let (Some(line), [_, value]) = (name.and_then(|name| declarations::option_named(function, &name)), pair)
            else {
                let names = declarations::option_names(function).join(", ");
                let hint = format!("give each as a constant name and a value; the names are {names}");
                return Err(self.refusal(format!("`{}` has no such option", function.name.text), &hint));
            };
            options.insert(line, value.clone());
        }
        self.frame_mut().nargin = count;
        self.bind_inputs(&format!("`{}`", function.name.text), &declarations::positional_inputs(function), args)?;
        let repeating: Vec<_> = declarations::repeating(function).collect();
        let rest = self.binding("varargin").map(|rest| listed(&rest).2).unwrap_or_default();
        for (k, line) in repeating.iter().enumerate() {
            self.bind(
                &line.name.text,
                Value::cell_row(rest.iter().skip(k).step_by(repeating.len()).cloned().collect()),
            )?;
        }
        for (k, line) in function.arguments.iter().enumerate().filter(|(_, line)| line.block == ArgumentBlock::Input) {
            let value = if line.field.is_some() { options.remove(&k) } else { self.binding(&line.name.text) };
            self.bind_declared(line, value)?;
        }
        Ok(())
    }

    /// Converts and validates the outputs that an `arguments (Output)` block declares.
    pub(super) fn conform_outputs(&mut self, function: &Function) -> Result<()> {
        for line in function.arguments.iter().filter(|line| line.block == ArgumentBlock::Output) {
            if let Some(value @ (Value::Array(_) | Value::Mixed(_) | Value::Compound(..))) =
                self.binding(&line.name.text)
            {
                self.bind_declared(line, Some(value))?;
            }
        }
        Ok(())
    }

    fn bind_declared(&mut self, line: &Argument, given: Option<Value>) -> Result<()> {
        self.locate(line.span);
        let value = match (given, &line.default) {
            (Some(value), _) => Some(value),
            (None, Some(default)) => Some(self.value(default)?),
            (None, None) => None,
        };
        let value = value.map(|value| self.conformed(line, value)).transpose()?;
        let present = value.is_some();
        match (&line.field, value) {
            (Some(field), value) => {
                let (mut names, mut fields) = match self.binding(&line.name.text) {
                    Some(Value::Compound(Shape::Struct(names), fields)) => (names, fields),
                    _ => Default::default(),
                };
                names.extend(present.then(|| field.text.clone()));
                fields.extend(value);
                self.bind(&line.name.text, Value::Compound(Shape::Struct(names), fields))?;
            }
            (None, Some(value)) => self.bind(&line.name.text, value)?,
            (None, None) => {
                return Err(self.fail("MATLAB:minrhs", &format!("the input `{}` is required", line.name.text)));
            }
        }
        line.validators.iter().filter(|_| present).try_for_each(|validator| self.values(validator, 0).map(drop))
    }

    /// Converts a value to its declared class and size.
    fn conformed(&mut self, line: &Argument, value: Value) -> Result<Value> {
        let Some(demands) = declarations::demands(line) else { return Ok(value) };
        let args = [self.snapshot(value)].into_iter().chain(demands.map(|demand| self.constant(&demand))).collect();
        self.call_builtin("m2c.conform", args)
    }
}
