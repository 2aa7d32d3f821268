//! Structs and cells, which dissolve while the code is generated.

use super::{Invocation, Row, one, unstringed};
use crate::ir::Val;
use crate::specialise::access::{listed, relisted};
use crate::specialise::value::{FOLDED, Shape, Value};
use crate::specialise::{Result, Specialiser};

pub(super) const ROWS: &[Row] = &[
    ("struct", 0, structure),
    ("cell", 0, cell),
    ("fieldnames", 1, |this, call| {
        if let Value::Compound(Shape::Struct(_), parts) = &call.args[0] {
            let each: Vec<_> = parts.iter().map(|part| this.presence(Some(part))).collect();
            let all = this.ir.graph.all(&each);
            let message = "`fieldnames` needs every field to be assigned, whichever path runs";
            this.check(all, "mat2cuda:missingField", message, &[])?;
        }
        this.see_field_order(&call.args[0]);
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
    ("isequal", 2, |this, call| {
        let each = call.args[1..].iter().map(|other| equal(this, &call.args[0], other)).collect::<Result<Vec<_>>>()?;
        let all = this.ir.graph.all(&each);
        one(this.scalar(all))
    }),
];

pub(super) fn fields(this: &mut Specialiser, value: &Value) -> Result<Vec<String>> {
    let names = value.field_names().map(<[String]>::to_vec);
    names.ok_or_else(|| this.refusal(format!("a {} has no fields", value.class_name()), ""))
}

fn structure(this: &mut Specialiser, call: &Invocation) -> Result<Vec<Value>> {
    if let [only] = call.args.as_slice() {
        return one(if this.is_vacant(only) && only.field_names().is_none() {
            relisted(false, vec![0, 0], Vec::new())
        } else {
            only.clone()
        });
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
    if count == 0 {
        return one(Value::no_structs(dims, &columns.into_iter().map(|column| column.0).collect::<Vec<_>>()));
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
            (Value::Compound(Shape::Struct(_), fields), Some(at)) => this.presence(Some(&fields[at])),
            _ => this.ir.graph.truth(at.is_some()),
        });
    }
    let (row, dims) = (this.row(&found), this.extents(&dims));
    one(this.reshaped(&row, dims))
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
    if call.args[0].is_collection()
        || matches!(call.args[0], Value::Compound(Shape::Records(_), _))
            && names.iter().all(|name| unwanted.contains(name))
    {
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

fn equal(this: &mut Specialiser, a: &Value, b: &Value) -> Result<Val> {
    let pairs: Option<Vec<_>> = match (unstringed(a), unstringed(b)) {
        (a @ (Value::Array(_) | Value::Mixed(_)), b @ (Value::Array(_) | Value::Mixed(_))) => {
            let same = this.call_builtin("m2c.isequal", vec![a.clone(), b.clone()])?;
            return this.truth(&same);
        }
        (Value::Absent(_), Value::Absent(_)) => Some(Vec::new()),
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
