//! Structs and cell arrays.

use mat2cuda_array::{CellArray, Class, Dims, StructArray, Value};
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
    pure("orderfields", 1..=2, orderfields),
    pure("struct2cell", 1..=1, struct2cell),
    pure("cell2struct", 2..=3, cell2struct),
    pure("isstruct", 1..=1, |call| one(call.args[0].as_struct().is_some())),
    pure("iscell", 1..=1, |call| one(call.args[0].as_cell().is_some())),
    pure("isobject", 1..=1, |call| one(!objects::properties(&call.args[0]).is_empty())),
    pure("iscellstr", 1..=1, |call| {
        one(call.args[0]
            .as_cell()
            .is_some_and(|cell| cell.items().iter().all(|item| item.class() == Some(Class::Char))))
    }),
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

fn orderfields(call: Call) -> Result<Values> {
    let record = call.record(0)?;
    let names_of = |record: &StructArray| record.names().map(str::to_owned).collect::<Vec<_>>();
    let mut names = match call.args.get(1) {
        None => names_of(record),
        Some(Value::Struct(model)) => names_of(model),
        Some(_) => call.texts(1)?,
    };
    if call.args.len() == 1 {
        names.sort();
    }
    let mut ordered = StructArray::new(record.dims());
    for name in &names {
        ordered.field_mut(name).clone_from_slice(record.field(name).ok_or_else(|| missing_field(name))?);
    }
    if ordered.names().len() < record.names().len() {
        return Err(Error::argument("the order given to `orderfields` must name every field"));
    }
    one(ordered)
}

fn struct2cell(call: Call) -> Result<Values> {
    let record = call.record(0)?;
    let items = (0..record.dims().numel()).flat_map(|at| record.fields().map(move |(_, column)| column[at].clone()));
    let dims: Dims = std::iter::once(record.names().len()).chain(record.dims().iter().copied()).collect();
    one(CellArray::new(dims, items.collect()))
}

fn cell2struct(call: Call) -> Result<Values> {
    let (cell, names) = (call.cell(0)?, call.texts(1)?);
    let dim = if call.args.len() > 2 { call.count(2)?.saturating_sub(1) } else { 0 };
    let (before, along, _) = cell.dims().around(dim);
    if along != names.len() {
        return Err(Error::argument(format!("`cell2struct` got {} names for {along} values", names.len())));
    }
    let others = cell.dims().iter().enumerate().filter(|&(other, _)| other != dim).map(|(_, &extent)| extent);
    let mut record = StructArray::new(others.collect::<Dims>());
    for (field, name) in names.iter().enumerate() {
        for (at, value) in record.field_mut(&field_name(&Value::text(name))?).iter_mut().enumerate() {
            value.clone_from(&cell.items()[at % before + before * (field + along * (at / before))]);
        }
    }
    one(record)
}
