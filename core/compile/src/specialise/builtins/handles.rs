//! Function handles, and the built-ins that apply one to each item.

use super::containers::fields;
use super::{Invocation, Row, one};
use crate::ir::{Advice, Kind, Ty};
use crate::specialise::access::relisted;
use crate::specialise::value::{Data, FOLDED, Handle, Shape, Value};
use crate::specialise::{Result, Specialiser, Stop};

pub(super) const ROWS: &[Row] = &[
    ("feval", 1, |this, call| this.call_value(&call.args[0], call.args[1..].to_vec(), call.nargout)),
    ("str2func", 1, |this, call| {
        let name = this.known_text(&call.args[0], "the name of a function")?;
        one(this.named_handle(&name))
    }),
    ("func2str", 1, |this, call| match &call.args[0] {
        Value::Compound(Shape::Handle(handle), _) => one(this.text(&match &**handle {
            Handle::Named(name, _) => name.clone(),
            Handle::Lambda { lambda, .. } => lambda.to_string(),
        })),
        _ => Err(this.needs_constant("the handle given to `func2str`")),
    }),
    ("cellfun arrayfun structfun", 2, apply_to_each),
];

fn apply_to_each(this: &mut Specialiser, call: &Invocation) -> Result<Vec<Value>> {
    let (function, mut inputs, mut uniform) = (&call.args[0], call.args[1..].to_vec(), true);
    while let [_, .., name, value] = inputs.as_slice()
        && let Some(name) = this.known(name).and_then(|name| name.as_text()).filter(|name| name.len() > 1)
    {
        match name.to_lowercase() {
            name if "uniformoutput".starts_with(&name) => uniform = this.known_counts(value, "`UniformOutput`")? != [0],
            name if "errorhandler".starts_with(&name) => {
                return Err(this.refusal("`ErrorHandler` cannot be compiled", "test for the fault inside the function"));
            }
            _ => break,
        }
        inputs.truncate(inputs.len() - 2);
    }
    if call.name == "arrayfun" && inputs.len() > 1 && inputs.iter().all(|input| matches!(input, Value::Array(_))) {
        inputs = this.call_library("m2c.stretched", inputs.clone(), inputs.len())?;
    }
    let flat = inputs.iter().all(|input| matches!(input, Value::Array(_) | Value::Compound(Shape::Records(_), _)));
    if uniform && call.name == "arrayfun" && flat && !this.changes_variables(function) {
        let mut outputs = Vec::new();
        match this.tentatively(|this| this.map_function(function, &inputs, call.nargout).map(|own| outputs = own)) {
            Err(Stop::Reported) => {}
            result => return result.map(|()| outputs),
        }
    }
    let sizes: Vec<_> = inputs.iter().flat_map(|input| this.dims_of(input)).collect();
    let first = this.dims_of(&inputs[0]);
    let few = this.fixed_dims(&sizes).is_some() && this.fixed_numel(&first).is_some_and(|count| count <= FOLDED);
    if call.name != "structfun" && (!few || inputs.iter().any(Value::is_collection)) {
        let settings = [function.clone(), this.logical(call.name == "cellfun"), this.logical(uniform)];
        return this.call_library("m2c.eachitem", [&settings[..], &inputs].concat(), call.nargout);
    }
    let mut lists = Vec::new();
    let mut dims = vec![0, 0];
    for input in &inputs {
        let (own, items) = match (call.name, input) {
            ("structfun", Value::Compound(Shape::Struct(_), parts)) => (vec![parts.len(), 1], parts.clone()),
            ("cellfun", Value::Compound(Shape::Cell(own), items)) => (own.clone(), items.clone()),
            _ => {
                let own = this.dims_of(input);
                let own = this
                    .fixed_dims(&own)
                    .ok_or_else(|| this.needs_constant(&format!("the size of what `{}` walks", call.name)))?;
                let item = |k: usize| {
                    let number = this.number(k as f64 + 1.0);
                    this.select(input, &[number], "the input")
                };
                (own.clone(), (0..own.iter().product()).map(item).collect::<Result<_>>()?)
            }
        };
        dims = own;
        lists.push(items);
    }
    if lists.iter().any(|items| items.len() != lists[0].len()) {
        return Err(this.refusal(format!("the inputs of `{}` differ in size", call.name), ""));
    }
    let each = (0..lists[0].len())
        .map(|k| this.call_value(function, lists.iter().map(|items| items[k].clone()).collect(), call.nargout));
    let each = each.collect::<Result<Vec<_>>>()?;
    let outputs = (0..each.first().map_or(call.nargout, Vec::len)).map(|output| {
        let results: Vec<_> = each.iter().map(|results| results[output].clone()).collect();
        match (uniform, call.name) {
            (false, "structfun") => Ok(Value::structure(fields(this, &inputs[0])?.into_iter().zip(results))),
            (false, _) => Ok(relisted(true, dims.clone(), results)),
            (true, _) => {
                let (row, size) = (this.concatenate(1, results)?, dims.iter().map(|&n| this.number(n as f64)));
                let args = [row].into_iter().chain(size).collect();
                this.call_builtin("reshape", args)
            }
        }
    });
    outputs.collect()
}

impl Specialiser<'_> {
    /// `arrayfun` on arrays and records: a loop, whose result takes its class from what the function returns.
    /// It gives up, with [`Stop::Reported`], if that is a struct.
    fn map_function(&mut self, function: &Value, inputs: &[Value], nargout: usize) -> Result<Vec<Value>> {
        let sized = inputs.iter().map(|input| if let Value::Compound(_, fields) = input { &fields[0] } else { input });
        let arrays = sized.map(|input| self.array_of(input)).collect::<Result<Vec<_>>>()?;
        let count = self.numel(&arrays[0]);
        for other in &arrays[1..] {
            let own = self.numel(other);
            let same = self.ir.graph.equal(count, own);
            self.check(same, "MATLAB:arrayfun:InputSizeMismatch", "the inputs of `arrayfun` differ in size", &[])?;
        }
        let (hole, mut outputs) = (self.hole(), Vec::new());
        self.loop_depth += 1;
        let walked = self.each(count, Advice::None, &mut |this, position| {
            let mut args = inputs.to_vec();
            for arg in &mut args {
                arg.each_array(&mut |array| {
                    let element = this.linear(array, position);
                    *array = this.scalar(element);
                });
                if let Value::Compound(Shape::Records(names), fields) = arg {
                    *arg = Value::Compound(Shape::Struct(std::mem::take(names)), std::mem::take(fields));
                }
            }
            for result in this.call_value(function, args, nargout)?.iter().take(nargout.max(1)) {
                if result.field_names().is_some() {
                    return Err(Stop::Reported);
                }
                let result = this.in_one_class(result, "a result of `arrayfun`")?;
                let (element, output) =
                    (this.only_element(&result, "each result of `arrayfun`")?, this.ir.array(result.ty));
                this.store(output, &[(position, count)], element);
                outputs.push(output);
            }
            Ok(())
        });
        self.loop_depth -= 1;
        walked?;
        outputs.resize_with(nargout.max(outputs.len()), || self.ir.array(Ty::DOUBLE));
        self.fills
            .insert(hole, outputs.iter().map(|&array| Kind::Alloc { array, len: count }.at(self.origin)).collect());
        Ok(outputs
            .into_iter()
            .map(|loc| self.array(self.ir[loc].ty, arrays[0].dims.clone(), Data::Stored(loc)).into())
            .collect())
    }
}
