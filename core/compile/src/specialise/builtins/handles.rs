//! Function handles, and the built-ins that apply one to each item.

use mat2cuda_array::Class;

use super::containers::fields;
use super::{Invocation, Row, one};
use crate::ir::{Advice, Kind, Loc, Ty, Val};
use crate::specialise::access::relisted;
use crate::specialise::arrays::Reduction;
use crate::specialise::mixed::Mixed;
use crate::specialise::value::{Array, Data, FOLDED, Handle, Shape, Value};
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
            ("structfun", Value::Compound(Shape::Struct(_), parts)) => {
                this.see_field_order(input);
                (vec![parts.len(), 1], parts.clone())
            }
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
                let each = this.numbers_of_result(result)?.into_iter().map(|element| {
                    let output = this.ir.array(this.ir.graph.ty(element));
                    this.store(output, &[(position, count)], element);
                    output
                });
                outputs.push((each.collect::<Vec<_>>(), matches!(result, Value::Mixed(mixed) if mixed.ends_logical)));
            }
            Ok(())
        });
        self.loop_depth -= 1;
        walked?;
        outputs.resize_with(nargout.max(outputs.len()), || (vec![self.ir.array(Ty::DOUBLE)], false));
        let all = outputs.iter().flat_map(|output| &output.0);
        self.fills.insert(hole, all.map(|&array| Kind::Alloc { array, len: count }.at(self.origin)).collect());
        let output = |(locs, ends_logical): (Vec<Loc>, bool)| {
            let stored = |&loc: &Loc| self.array(self.ir[loc].ty, arrays[0].dims.clone(), Data::Stored(loc));
            let mut options: Vec<_> = locs.iter().map(stored).collect();
            let last = options.remove(options.len() - 1);
            if options.is_empty() {
                return Ok(last.into());
            }
            Ok(Value::Mixed(Mixed { tag: self.common_tag(&last, &options)?, options, ends_logical }))
        };
        outputs.into_iter().map(output).collect()
    }

    /// What to keep of one result. If its class depends on what ran, that is its value in each, and then its tag.
    fn numbers_of_result(&mut self, result: &Value) -> Result<Vec<Val>> {
        let what = "each result of `arrayfun`";
        let Value::Mixed(mixed) = result else {
            return self.array_of(result).and_then(|array| Ok(vec![self.only_element(&array, what)?]));
        };
        let (main, mut numbers) = (self.only_element(mixed.main(), what)?, Vec::new());
        for (k, option) in mixed.options[..mixed.options.len() - 1].iter().enumerate() {
            let (taken, zero) = (self.ir.graph.equals(mixed.tag, k as i64), self.ir.graph.zero(option.ty));
            numbers.push(
                self.either(taken, &mut |this, taken| Ok(if taken { this.first_element(option) } else { zero }))?,
            );
        }
        numbers.extend([main, self.ir.graph.cast(mixed.tag, Ty::Num(Class::Int32, false))]);
        Ok(numbers)
    }

    /// The option that all the results have; double if there are no results.
    fn common_tag(&mut self, tags: &Array, options: &[Array]) -> Result<Val> {
        let default = options.iter().position(|option| option.ty == Ty::DOUBLE).unwrap_or(0);
        let (tags, default) = (self.flattened(tags), self.ir.graph.int(default as i64));
        let mut extreme = |reduction| {
            let extreme = self.reduce(reduction, &tags, 0).map(|extreme| self.first_element(&extreme))?;
            Ok(self.ir.graph.cast(extreme, Ty::Index))
        };
        let (least, most) = (extreme(Reduction::Min)?, extreme(Reduction::Max)?);
        let alike = self.ir.graph.at_most(most, least);
        self.check(alike, "MATLAB:arrayfun:MismatchInOutputTypes", "the results of `arrayfun` differ in class", &[])?;
        let none = self.ir.graph.is_zero(tags.dims[0]);
        Ok(self.ir.graph.select(none, default, least))
    }
}
