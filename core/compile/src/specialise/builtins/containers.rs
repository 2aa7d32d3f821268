//! Structs, cells, strings and function handles, all of which dissolve while the code is generated.

use mat2cuda_array::scalar::Op;
use mat2cuda_syntax::visit;

use super::{Invocation, Row, one, unstringed};
use crate::ir::{Advice, Kind, Ty, Val};
use crate::specialise::access::{listed, relisted};
use crate::specialise::value::{Absence, FOLDED, Handle, Shape, Value};
use crate::specialise::{Result, Specialiser};

pub(super) const ROWS: &[Row] = &[
    ("struct", 0, structure),
    ("cell", 0, cell),
    ("fieldnames", 1, |this, call| {
        if let Value::Compound(Shape::Struct(_), parts) = &call.args[0] {
            let each: Vec<_> = parts.iter().map(|part| presence(this, Some(part))).collect();
            let all = this.ir.graph.all(&each);
            let message = "`fieldnames` needs every field to be assigned, whichever path runs";
            this.check(all, "mat2cuda:missingField", message, &[])?;
        }
        let names: Vec<_> = fields(this, &call.args[0])?.iter().map(|name| this.text(name)).collect();
        one(relisted(true, vec![names.len(), 1], names))
    }),
    ("isfield", 2, has_field),
    ("rmfield", 2, remove_fields),
    (
        "isstruct iscell ischar isstring",
        1,
        |this, call| one(this.logical(call.args[0].class_name() == &call.name[2..])),
    ),
    ("string", 1, |this, call| match &call.args[0] {
        string if string.class_name() == "string" => one(string.clone()),
        cells if cells.class_name() == "cell" => {
            Err(this.refusal("`string` of a cell array cannot be compiled", "keep the cell array"))
        }
        other => one(Value::Compound(Shape::String, vec![as_characters(this, other)?])),
    }),
    ("isequal", 2, |this, call| {
        let each = call.args[1..].iter().map(|other| equal(this, &call.args[0], other)).collect::<Result<Vec<_>>>()?;
        let all = this.ir.graph.all(&each);
        one(this.scalar(all))
    }),
    ("strcmp", 2, |this, call| {
        this.interpreted(call).unwrap_or_else(|| same_text(this, &call.args[0], &call.args[1]).and_then(one))
    }),
    ("feval", 1, |this, call| this.call_value(&call.args[0], call.args[1..].to_vec(), call.nargout)),
    ("str2func", 1, |this, call| {
        let name = this.known_text(&call.args[0], "the name of a function")?;
        one(this.named_handle(&name))
    }),
    ("func2str", 1, |this, call| match &call.args[0] {
        Value::Compound(Shape::Handle(handle), _) => one(this.text(&match &**handle {
            Handle::Named(name, _) => name.clone(),
            Handle::Lambda { lambda, scope, .. } => scope.source.snippet(lambda.span).to_owned(),
        })),
        _ => Err(this.needs_constant("the handle given to `func2str`")),
    }),
    ("cellfun arrayfun structfun", 2, apply_to_each),
    ("nargin", 0, |this, _| one(this.number(this.frame().nargin as f64))),
    ("nargout", 0, |this, _| one(this.number(this.frame().nargout as f64))),
    ("narginchk nargoutchk", 2, check_count),
    ("exist", 1, exists),
    ("clear", 1, clear),
    ("inputParser", 0, |this, call| {
        let name = this.text(call.name);
        this.call_library("m2c.parser", vec![name], 1)
    }),
    ("addRequired addOptional addParameter addParamValue parse", 0, |this, call| {
        Err(this.refusal(format!("`{}` needs a variable that holds an `inputParser`", call.name), ""))
    }),
];

fn clear(this: &mut Specialiser, call: &Invocation) -> Result<Vec<Value>> {
    for name in &call.args {
        let name = this.known_text(name, "the name of a variable")?;
        let frame = this.frame();
        let own = frame.scope.functions.last().is_some_and(|function| visit::variables(function).contains(&*name));
        if !own || frame.lasting.contains_key(&name) {
            let hint = "list the function's own variables by name; memory is freed after its last use anyway";
            return Err(this.refusal(format!("`clear {name}` cannot be compiled"), hint));
        }
        this.frame_mut().vars.remove(&name);
    }
    Ok(Vec::new())
}

fn fields(this: &mut Specialiser, value: &Value) -> Result<Vec<String>> {
    let names = value.field_names().map(<[String]>::to_vec);
    names.ok_or_else(|| this.refusal(format!("a {} has no fields", value.class_name()), ""))
}

fn structure(this: &mut Specialiser, call: &Invocation) -> Result<Vec<Value>> {
    if let [only] = call.args.as_slice() {
        return one(if this.is_vacant(only) { relisted(false, vec![0, 0], Vec::new()) } else { only.clone() });
    }
    let (mut dims, mut columns) = (vec![1, 1], Vec::new());
    for pair in call.args.chunks(2) {
        let [name, value] = pair else { return Err(this.refusal("`struct` takes names and values in pairs", "")) };
        if value.is_collection() && value.class_name() == "cell" {
            return this.call_library("m2c.structs", call.args.clone(), 1);
        }
        let (_, own, items) =
            if value.class_name() == "cell" { listed(value) } else { (false, vec![1, 1], vec![value.clone()]) };
        dims = if items.len() == 1 { dims } else { own };
        columns.push((this.known_text(name, "a field's name")?, items));
    }
    let count = dims.iter().product();
    if columns.iter().any(|(_, items)| items.len() != 1 && items.len() != count) {
        return Err(this.refusal("the cell arrays given to `struct` differ in size", ""));
    }
    let element =
        |k: usize| Value::structure(columns.iter().map(|(name, items)| (name.clone(), items[k % items.len()].clone())));
    one(relisted(false, dims, (0..count).map(element).collect()))
}

fn cell(this: &mut Specialiser, call: &Invocation) -> Result<Vec<Value>> {
    if call.args.iter().any(|arg| this.known(arg).is_none()) {
        this.allow_collection("the size of a cell array")?;
        let size = this.call_builtin("m2c.shape", call.args.clone())?;
        let dims = this.requested_dims(&size)?;
        return one(this.blank_cells(dims));
    }
    let mut dims = call
        .args
        .iter()
        .map(|arg| this.known_counts(arg, "the size of a cell array"))
        .collect::<Result<Vec<_>>>()?
        .concat();
    dims.resize(dims.len().max(2), dims.first().copied().unwrap_or(0));
    let count = dims.iter().try_fold(1usize, |count, &extent| count.checked_mul(extent));
    match count.filter(|&count| count <= FOLDED) {
        Some(count) => one(relisted(true, dims, vec![this.empty(); count])),
        None => {
            let dims = this.extents(&dims);
            one(this.blank_cells(dims))
        }
    }
}

fn has_field(this: &mut Specialiser, call: &Invocation) -> Result<Vec<Value>> {
    let (_, dims, wanted) = if call.args[1].class_name() == "cell" {
        listed(&call.args[1])
    } else {
        (false, vec![1, 1], call.args[1..2].to_vec())
    };
    let mut found = Vec::new();
    for name in &wanted {
        let name = this.known_text(name, "a field's name")?;
        let at = call.args[0].field_names().and_then(|names| names.iter().position(|own| *own == name));
        found.push(match (&call.args[0], at) {
            (Value::Compound(Shape::Struct(_), fields), Some(at)) => presence(this, Some(&fields[at])),
            _ => this.ir.graph.truth(at.is_some()),
        });
    }
    let (row, dims) = (this.row(&found), this.extents(&dims));
    one(this.reshaped(&row, dims))
}

fn presence(this: &mut Specialiser, value: Option<&Value>) -> Val {
    match value {
        Some(Value::Maybe(present, Absence::Undefined, _)) => *present,
        _ => this.ir.graph.truth(value.is_some_and(|value| !matches!(value, Value::Absent(Absence::Undefined)))),
    }
}

fn remove_fields(this: &mut Specialiser, call: &Invocation) -> Result<Vec<Value>> {
    let unwanted = listed(&call.args[1])
        .2
        .iter()
        .map(|name| this.known_text(name, "a field's name"))
        .collect::<Result<Vec<_>>>()?;
    let names = fields(this, &call.args[0])?;
    if let Some(missing) = unwanted.iter().find(|name| !names.contains(name)) {
        return Err(this.fail("MATLAB:rmfield:InvalidFieldname", &format!("there is no field `{missing}` to remove")));
    }
    if call.args[0].is_collection() {
        return one(this.collection(&call.args[0], false)?.without_fields(&unwanted));
    }
    let (_, dims, items) = listed(&call.args[0]);
    let kept = items.into_iter().map(|item| {
        let Value::Compound(shape, parts) = item else { return item };
        let (names, parts) = names.iter().cloned().zip(parts).filter(|(name, _)| !unwanted.contains(name)).unzip();
        Value::Compound(if let Shape::Records(_) = shape { Shape::Records(names) } else { Shape::Struct(names) }, parts)
    });
    one(relisted(false, dims, kept.collect()))
}

/// The library knows several texts as a cell array.
pub(super) fn strings_as_cells(value: &mut Value) {
    if let ("string", Value::Compound(Shape::StructList(dims), items)) = (value.class_name(), &*value) {
        *value = relisted(true, dims.clone(), items.iter().map(|item| unstringed(item).clone()).collect());
    }
}

fn as_characters(this: &mut Specialiser, value: &Value) -> Result<Value> {
    match unstringed(value) {
        text if matches!(text.class_name(), "char" | "cell") => Ok(text.clone()),
        number => this.call_builtin("num2str", vec![number.clone()]),
    }
}

pub(super) fn string_operator(this: &mut Specialiser, call: &Invocation) -> Result<Vec<Value>> {
    let texts = call.args.iter().map(|arg| as_characters(this, arg)).collect::<Result<Vec<_>>>()?;
    if call.name == "plus" {
        texts.iter().try_for_each(|text| this.array_of(text).map(drop))?;
        return one(Value::Compound(Shape::String, vec![this.concatenate(1, texts)?]));
    }
    let same = this.call_builtin("strcmp", texts)?;
    one(if call.name == "eq" { same } else { this.call_builtin("not", vec![same])? })
}

fn same_text(this: &mut Specialiser, a: &Value, b: &Value) -> Result<Value> {
    match (unstringed(a), unstringed(b)) {
        (cells, other) | (other, cells) if cells.is_collection() && cells.class_name() == "cell" => {
            this.call_builtin("m2c.sametexts", vec![cells.clone(), other.clone()])
        }
        (Value::Compound(Shape::Cell(dims), items), other) | (other, Value::Compound(Shape::Cell(dims), items)) => {
            let (_, _, others) = listed(other);
            let each = items.iter().enumerate().map(|(k, item)| same_text(this, item, &others[k % others.len()]));
            let each = each.collect::<Result<Vec<_>>>()?;
            let (row, dims) = (this.concatenate(1, each)?, this.extents(dims));
            let row = this.array_of(&row)?;
            let row = this.converted(&row, Ty::LOGICAL)?;
            Ok(this.reshaped(&row, dims).into())
        }
        (a, b) if a.class_name() == "char" && b.class_name() == "char" => {
            this.call_builtin("m2c.strcmp", vec![a.clone(), b.clone()])
        }
        _ => Ok(this.logical(false)),
    }
}

fn equal(this: &mut Specialiser, a: &Value, b: &Value) -> Result<Val> {
    let pairs: Option<Vec<_>> = match (unstringed(a), unstringed(b)) {
        (a @ (Value::Array(_) | Value::Mixed(_)), b @ (Value::Array(_) | Value::Mixed(_))) => {
            let same = this.call_builtin("m2c.isequal", vec![a.clone(), b.clone()])?;
            return this.truth(&same);
        }
        (Value::Maybe(present, _, held), other) | (other, Value::Maybe(present, _, held)) => {
            return this.either(*present, &mut |this, present| {
                let own = if present { (**held).clone() } else { this.empty() };
                equal(this, &own, other)
            });
        }
        (own @ Value::Compound(Shape::Collection(_) | Shape::Records(_), _), other)
        | (other, own @ Value::Compound(Shape::Collection(_) | Shape::Records(_), _))
            if own.class_name() == other.class_name() =>
        {
            let same = this.call_builtin("m2c.sameitems", vec![own.clone(), other.clone()])?;
            return this.truth(&same);
        }
        (Value::Compound(Shape::Struct(x), left), Value::Compound(Shape::Struct(y), right)) if x.len() == y.len() => x
            .iter()
            .zip(left)
            .map(|(name, own)| Some((own, &right[y.iter().position(|other| other == name)?])))
            .collect(),
        (Value::Compound(x, left), Value::Compound(y, right)) if x == y => Some(left.iter().zip(right).collect()),
        _ => None,
    };
    let Some(pairs) = pairs else { return Ok(this.ir.graph.truth(false)) };
    let each = pairs.into_iter().map(|(a, b)| equal(this, a, b)).collect::<Result<Vec<_>>>()?;
    Ok(this.ir.graph.all(&each))
}

fn apply_to_each(this: &mut Specialiser, call: &Invocation) -> Result<Vec<Value>> {
    let (function, mut inputs, mut uniform) = (&call.args[0], call.args[1..].to_vec(), true);
    if let [.., name, value] = inputs.as_slice()
        && inputs.len() > 2
        && this
            .known(name)
            .and_then(|name| name.as_text())
            .is_some_and(|name| name.len() > 1 && "uniformoutput".starts_with(&name.to_lowercase()))
    {
        uniform = this.known_counts(value, "`UniformOutput`")? != [0];
        inputs.truncate(inputs.len() - 2);
    }
    let flat = inputs.iter().all(|input| matches!(input, Value::Array(_) | Value::Compound(Shape::Records(_), _)));
    if uniform && call.name == "arrayfun" && flat && !this.changes_variables(function) {
        let wanted = call.nargout.max(1);
        return this.map_function(function, &inputs, wanted);
    }
    let sizes: Vec<_> = inputs.iter().flat_map(|input| this.dims_of(input)).collect();
    if call.name != "structfun" && (this.fixed_dims(&sizes).is_none() || inputs.iter().any(Value::is_collection)) {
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
    fn map_function(&mut self, function: &Value, inputs: &[Value], nargout: usize) -> Result<Vec<Value>> {
        let sized = inputs.iter().map(|input| if let Value::Compound(_, fields) = input { &fields[0] } else { input });
        let arrays = sized.map(|input| self.array_of(input)).collect::<Result<Vec<_>>>()?;
        let count = self.numel(&arrays[0]);
        for other in &arrays[1..] {
            let same = self.elementwise_size_matches(&arrays[0], other);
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
            for result in this.call_value(function, args, nargout)?.iter().take(nargout) {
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
        outputs.resize_with(nargout, || self.ir.array(Ty::DOUBLE));
        self.fills
            .insert(hole, outputs.iter().map(|&array| Kind::Alloc { array, len: count }.at(self.origin)).collect());
        let stored = crate::specialise::value::Data::Stored;
        Ok(outputs
            .into_iter()
            .map(|loc| self.array(self.ir[loc].ty, arrays[0].dims.clone(), stored(loc)).into())
            .collect())
    }

    fn elementwise_size_matches(
        &mut self,
        a: &crate::specialise::value::Array,
        b: &crate::specialise::value::Array,
    ) -> Val {
        let (a, b) = (self.numel(a), self.numel(b));
        self.ir.graph.equal(a, b)
    }
}

fn check_count(this: &mut Specialiser, call: &Invocation) -> Result<Vec<Value>> {
    let (count, what) =
        if call.name == "narginchk" { (this.frame().nargin, "inputs") } else { (this.frame().nargout, "outputs") };
    let given = this.number(count as f64);
    for (op, limit) in [Op::Ge, Op::Le].into_iter().zip(&call.args) {
        let holds = this.call_builtin(op.name(), vec![given.clone(), limit.clone()])?;
        let holds = this.truth(&holds)?;
        this.check(holds, "MATLAB:narginchk", &format!("this function cannot be called with {count} {what}"), &[])?;
    }
    Ok(Vec::new())
}

fn exists(this: &mut Specialiser, call: &Invocation) -> Result<Vec<Value>> {
    let name = this.known_text(&call.args[0], "the name given to `exist`")?;
    let kind = call.args.get(1).map(|kind| this.known_text(kind, "the kind given to `exist`")).transpose()?;
    let value = this.binding(&name);
    if kind.as_deref().map_or(value.is_none(), |kind| kind != "var") {
        return Err(this.refusal("generated code can ask `exist` only about variables", "write `exist(name, 'var')`"));
    }
    let present = presence(this, value.as_ref());
    let number = this.ir.graph.cast(present, Ty::DOUBLE);
    one(this.scalar(number))
}
