//! Function handles, and the built-ins that call them or ask about the current call.

use mat2cuda_array::{CellArray, Dims, StructArray, Subscript, Value, concatenate, reshape};

use super::call::{Call, MANY, Native, effect, none, one, one_text, pure, too_few_inputs, too_many_inputs};
use crate::interpreter::{Callee, parentheses};
use crate::objects::{FunctionHandle, Strings};
use crate::{Error, Interpreter, Result, Values};

pub const NATIVES: &[Native] = &[
    effect("feval", 1..=MANY, |this, call| this.call_value(&call.args[0], call.args[1..].to_vec(), call.nargout)),
    effect("builtin", 1..=MANY, |this, call| {
        let name = call.text(0)?;
        let callee = this.built_in(&name)?.ok_or_else(|| this.undefined(&name))?;
        this.invoke(&callee, call.args[1..].to_vec(), call.nargout)
    }),
    pure("func2str", 1..=1, |call| one_text(&call.object::<FunctionHandle>(0, "a function handle")?.to_string())),
    effect("str2func", 1..=1, |this, call| {
        let text = format!("@{}", call.text(0)?.trim_start().trim_start_matches('@'));
        this.in_empty_workspace(|this| this.evaluate_text(&text, 1))
    }),
    effect("cellfun", 2..=MANY, map_elements),
    effect("arrayfun", 2..=MANY, map_elements),
    effect("structfun", 2..=MANY, structfun),
    effect("nargin", 0..=1, |this, call| arity(this, call, true)),
    effect("nargout", 0..=1, |this, call| arity(this, call, false)),
    effect("narginchk", 2..=2, |this, call| {
        let (given, name) = (this.frame.nargin, this.frame.name());
        match (call.number(0)?, call.number(1)?) {
            (least, _) if (given as f64) < least => Err(too_few_inputs(name, least as usize, given)),
            (_, most) if given as f64 > most => Err(too_many_inputs(name, most as usize, given)),
            _ => none(),
        }
    }),
    effect("nargoutchk", 2..=2, |this, call| {
        let (least, most, given) = (call.number(0)?, call.number(1)?, this.frame.nargout);
        if (least..=most).contains(&(given as f64)) {
            return none();
        }
        Err(Error::argument(format!("`{}` gives {least} to {most} outputs, not {given}", this.frame.name())))
    }),
    pure("m2c.isconstant", 1..=1, |_| one(true)),
];

/// The count for the current call, or what a function declares: negative when the last is `varargin` or `varargout`.
fn arity(this: &mut Interpreter, call: Call, inputs: bool) -> Result<Values> {
    let declared = |list: &crate::code::Parameters| match list.rest {
        Some(_) => -1.0 - list.named.len() as f64,
        None => list.named.len() as f64,
    };
    let callee = match call.args.first().map(Value::as_object) {
        None => return one(if inputs { this.frame.nargin } else { this.frame.nargout }),
        Some(Some(FunctionHandle::Anonymous(closure))) => {
            return one(if inputs { declared(&closure.code.inputs) } else { -1.0 });
        }
        Some(Some(FunctionHandle::Named(named))) => named.callee.clone(),
        Some(None) => this.lookup_text(&call.text(0)?)?,
    };
    match callee.ok_or_else(|| Error::argument(format!("`{}` needs a function that exists", call.name)))? {
        Callee::Function(code) | Callee::Shortcut(_, code) => {
            one(declared(if inputs { &code.inputs } else { &code.outputs }))
        }
        _ => one(-1.0),
    }
}

/// `cellfun` and `arrayfun`.
fn map_elements(this: &mut Interpreter, call: Call) -> Result<Values> {
    let is_option = |arg: &Value| {
        arg.as_text().is_some_and(|text| text.len() > 1 && crate::text::match_name(&text, &OPTIONS).is_some())
    };
    let count = (2..call.args.len() - 1).find(|&at| is_option(&call.args[at])).unwrap_or(call.args.len());
    let mut inputs = call.args[1..count].to_vec();
    if inputs.iter().all(|input| input.class().is_some()) && inputs.iter().any(|input| input.dims() != inputs[0].dims())
    {
        let stretch = this.built_in("m2c.stretched")?.expect("it is in the library");
        inputs = this.invoke(&stretch, inputs, count - 1)?.into_vec();
    }
    let dims = inputs[0].dims();
    if let Some(other) = inputs.iter().find(|input| input.dims() != dims) {
        return Err(Error::argument(format!(
            "`{}` got a {dims} and a {} array, which must match",
            call.name,
            other.dims()
        )));
    }
    let pick = |input: usize, at: usize| match call.name {
        "cellfun" => Ok(call.cell(input)?.items()[at].clone()),
        _ if dims.is_scalar() => Ok(inputs[input - 1].clone()),
        _ => parentheses(&inputs[input - 1], &[Subscript::Value((at + 1).into())]),
    };
    let mapping = Mapping::new(call, count)?;
    let columns = mapping.run(this, dims.numel(), &|at| (1..count).map(|input| pick(input, at)).collect())?;
    let finish =
        |column| if mapping.uniform { pack(call, column, dims) } else { Ok(CellArray::new(dims, column).into()) };
    columns.into_iter().map(finish).collect()
}

fn structfun(this: &mut Interpreter, call: Call) -> Result<Values> {
    let record = call.read(1, "a scalar struct", |arg| arg.as_struct().filter(|_| arg.numel() == 1))?;
    let (mapping, values) = (Mapping::new(call, 2)?, record.fields().map(|(_, column)| &column[0]).collect::<Vec<_>>());
    let columns = mapping.run(this, values.len(), &|at| Ok(vec![values[at].clone()]))?;
    let finish = |column: Vec<Value>| match mapping.uniform {
        true => pack(call, column, &Dims::matrix(values.len(), 1)),
        false => Ok(StructArray::scalar(record.names().zip(column)).into()),
    };
    columns.into_iter().map(finish).collect()
}

const OPTIONS: [&str; 2] = ["UniformOutput", "ErrorHandler"];

struct Mapping<'a> {
    call: Call<'a>,
    uniform: bool,
    on_error: Option<&'a Value>,
}

impl<'a> Mapping<'a> {
    fn new(call: Call<'a>, options_start: usize) -> Result<Self> {
        let [uniform, on_error] = call.skip(options_start).options(OPTIONS)?;
        Ok(Self { call, uniform: uniform.map_or(Ok(true), Value::is_true)?, on_error })
    }

    /// Calls the function `count` times, and gives all the values of each output.
    fn run(
        &self,
        this: &mut Interpreter,
        count: usize,
        args: &dyn Fn(usize) -> Result<Vec<Value>>,
    ) -> Result<Vec<Vec<Value>>> {
        let (function, nargout) = (&self.call.args[0], self.call.nargout);
        let mut columns = vec![Vec::new(); nargout.max(1)];
        for at in 0..count {
            let values = match (this.call_value(function, args(at)?, nargout), self.on_error) {
                (Err(error), Some(handler)) if error.is_catchable() => {
                    let (message, identifier) = (Value::text(&error.message), Value::text(&error.identifier));
                    let fault = StructArray::scalar([
                        ("message", message),
                        ("identifier", identifier),
                        ("index", (at + 1).into()),
                    ]);
                    this.call_value(handler, [vec![fault.into()], args(at)?].concat(), nargout)?
                }
                (result, _) => result?,
            };
            columns.iter_mut().zip(values).for_each(|(column, value)| column.push(value));
        }
        columns.retain(|column| column.len() == count);
        Ok(columns)
    }
}

/// Scalars of one class as an array.
fn pack(call: Call, results: Vec<Value>, dims: &Dims) -> Result<Value> {
    if !results.is_empty() && results.iter().all(|result| matches!(result, Value::String(_))) {
        return Ok(Strings::wrap(CellArray::new(dims, results).into()));
    }
    let is_element = |result: &Value| result.numel() == 1 && (result.class().is_some() || result.as_struct().is_some());
    if let Some(odd) = results.iter().find(|result| !is_element(result) || result.class() != results[0].class()) {
        let message = format!("`{}` needs scalar results of one class, but got a {}", call.name, odd.describe());
        let error = Error::new(format!("MATLAB:{}:NotAScalarOutput", call.name), message);
        return Err(error.with_hint("add `'UniformOutput', false`"));
    }
    Ok(reshape(concatenate(0, &results)?, dims.clone())?)
}
