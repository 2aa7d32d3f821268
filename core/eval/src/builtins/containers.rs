//! Structs and cell arrays.

use mat2cuda_array::{CellArray, Dims, StructArray, Value};
use mat2cuda_syntax::lexer::{KEYWORDS, is_identifier};

use super::call::{Call, MANY, Native, items, one, pure, test_items, text_values};
use crate::objects::{self, Map};
use crate::{Error, Result, Values};

pub const NATIVES: &[Native] = &[
    pure("struct", 0..=MANY, make_struct),
    pure("cell", 0..=MANY, |call| {
        one(CellArray::blank(if call.args.is_empty() { [0, 0].into() } else { call.size()? })?)
    }),
    pure("fieldnames", 1..=1, |call| one(CellArray::column(text_values(as_record(call)?.names())))),
    pure("isfield", 2..=2, |call| {
        let column = |name: &Value| call.args[0].as_struct()?.field(&name.as_text()?);
        one(test_items(&call.args[1], &|name| column(name).is_some()))
    }),
    pure("isprop", 2..=2, |call| one(objects::property(&call.args[0], &call.text(1)?).is_some())),
    pure("rmfield", 2..=2, rmfield),
    pure("isstruct", 1..=1, |call| one(call.args[0].as_struct().is_some())),
    pure("iscell", 1..=1, |call| one(call.args[0].as_cell().is_some())),
    pure("isobject", 1..=1, |call| one(!objects::properties(&call.args[0]).is_empty())),
    pure("numel", 1..=1, |call| one(count(&call.args[0]))),
    pure("isempty", 1..=1, |call| one(count(&call.args[0]) == 0)),
];

/// The number of elements, or of a map's entries.
fn count(value: &Value) -> usize {
    value.as_object().map_or_else(|| value.numel(), Map::count)
}

pub fn field_name(value: &Value) -> Result<String> {
    let name =
        value.as_text().ok_or_else(|| Error::argument(format!("a field name is text, not a {}", value.describe())))?;
    if !is_identifier(&name) && !KEYWORDS.contains(&name.as_str()) {
        let error = Error::new("MATLAB:AddField:InvalidFieldName", format!("`{name}` is not a valid name"));
        return Err(error.with_hint("start with a letter, and go on with letters, digits and `_`"));
    }
    Ok(name)
}

/// A struct, or the properties of an object as one.
fn as_record(call: Call) -> Result<StructArray> {
    match &call.args[0] {
        object @ Value::Object(_) => Ok(StructArray::scalar(objects::properties(object))),
        _ => call.record(0).cloned(),
    }
}

fn make_struct(call: Call) -> Result<Values> {
    match call.args {
        [only] if only.is_empty() && only.class().is_some() => return one(StructArray::new([0, 0])),
        [_] => return one(as_record(call)?),
        args if args.len() % 2 == 1 => return Err(Error::argument("`struct` takes names and values in pairs")),
        _ => {}
    }
    let cells = call.args.iter().skip(1).step_by(2).filter_map(Value::as_cell);
    let mut shapes = cells.map(CellArray::dims).filter(|dims| !dims.is_scalar());
    let dims = shapes.next().cloned().unwrap_or(Dims::matrix(1, 1));
    if let Some(other) = shapes.find(|other| **other != dims) {
        let error = Error::argument(format!("`struct` got a {dims} and a {other} cell array, which must match"));
        return Err(error.with_hint("to store a whole cell array in one field, wrap it in braces"));
    }
    let mut record = StructArray::new(dims);
    for pair in call.args.chunks(2) {
        let column = record.field_mut(&field_name(&pair[0])?);
        column.iter_mut().zip(items(&pair[1]).iter().cycle()).for_each(|(to, from)| to.clone_from(from));
    }
    one(record)
}

fn missing_field(name: &str) -> Error {
    Error::new("MATLAB:nonExistentField", format!("there is no field `{name}`"))
}

fn rmfield(call: Call) -> Result<Values> {
    let mut record = call.record(0)?.clone();
    for name in call.texts(1)? {
        record.remove_field(&name).ok_or_else(|| missing_field(&name))?;
    }
    one(record)
}
