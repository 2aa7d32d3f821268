//! Strings, and the comparison of texts.

use super::{Invocation, Row, one, unstringed};
use crate::ir::Ty;
use crate::specialise::access::{listed, relisted};
use crate::specialise::value::{Shape, Value};
use crate::specialise::{Result, Specialiser};

pub(super) const ROWS: &[Row] = &[
    ("string", 1, |this, call| match &call.args[0] {
        string if string.class_name() == "string" => one(string.clone()),
        cells if cells.class_name() == "cell" => {
            Err(this.refusal("`string` of a cell array cannot be compiled", "keep the cell array"))
        }
        other => one(Value::Compound(Shape::String, vec![as_characters(this, other)?])),
    }),
    ("strcmp", 2, |this, call| {
        this.interpreted(call).unwrap_or_else(|| same_text(this, &call.args[0], &call.args[1]).and_then(one))
    }),
];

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
    let strings = [a, b].iter().any(|side| side.class_name() == "string");
    match (unstringed(a), unstringed(b)) {
        (cells, other) | (other, cells) if cells.is_collection() && cells.class_name() == "cell" => {
            this.call_builtin("m2c.sametexts", vec![cells.clone(), other.clone()])
        }
        (Value::Compound(Shape::Cell(_), only), many @ Value::Compound(Shape::Cell(_), _)) if only.len() == 1 => {
            same_text(this, many, &only[0])
        }
        (Value::Compound(Shape::Cell(dims), items), other) | (other, Value::Compound(Shape::Cell(dims), items)) => {
            let (_, size, others) =
                if other.class_name() == "cell" { listed(other) } else { (true, vec![1, 1], vec![other.clone()]) };
            if others.len() != 1 && size != *dims {
                return Err(
                    this.fail("MATLAB:strcmp:InputsSizeMismatch", "the cell arrays given to `strcmp` differ in size")
                );
            }
            let each = items.iter().enumerate().map(|(k, item)| same_text(this, item, &others[k % others.len()]));
            let each = each.collect::<Result<Vec<_>>>()?;
            let (row, dims) = (this.concatenate(1, each)?, this.extents(dims));
            let row = this.array_of(&row)?;
            let row = this.converted(&row, Ty::LOGICAL)?;
            Ok(this.reshaped(&row, dims).into())
        }
        (a, b) if a.class_name() == "char" && b.class_name() == "char" => {
            // An empty string has no size of its own.
            let [a, b] = [a, b]
                .map(|side| if strings { this.call_builtin("m2c.row", vec![side.clone()]) } else { Ok(side.clone()) });
            this.call_builtin("m2c.isequal", vec![a?, b?])
        }
        _ => Ok(this.logical(false)),
    }
}
