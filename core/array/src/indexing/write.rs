use super::{
    Region, Selection, Subscript, end_value, index,
    selection::{Selections, select},
};
use crate::{Class, Dims, Error, Result, Value, memory, scalar::cast_array, with_data};
use std::sync::Arc;

/// `target(subscripts) = source`. The target grows as needed and keeps its class, unless it is `[]`. After an error
/// it has its old contents.
pub fn assign(target: &mut Value, subscripts: &[Subscript], source: Value) -> Result<()> {
    let (dims, selections) = plan(target.dims(), subscripts, source.dims())?;
    check_fit(&selections, source.dims())?;
    if matches!(source, Value::String(_) | Value::Object(_)) && dims.is_scalar() && replaces(target, &source) {
        *target = source;
        return Ok(());
    }
    let may_turn_real = target.is_complex()
        && !source.is_complex()
        && index(target, subscripts).is_ok_and(|overwritten| overwritten.is_complex());
    let source = unify(target, source)?;
    let outcome = resize(target, &dims).and_then(|()| Region::new(&dims, selections).write(target, &source));
    if let Value::Array(array) = target {
        *target = if may_turn_real { array.clone().narrowed() } else { array.clone() }.into();
    }
    outcome
}

/// Grows a cell or struct array until it holds the subscripts, and gives their linear positions.
pub fn grow(target: &mut Value, subscripts: &[Subscript]) -> Result<Vec<usize>> {
    let (dims, selections) = plan(target.dims(), subscripts, &Dims::matrix(1, 1))?;
    resize(target, &dims)?;
    Region::new(&dims, selections).positions()
}

fn replaces(target: &Value, source: &Value) -> bool {
    target.is_null() || target.class_name() == source.class_name()
}

/// The size of the target after the assignment, and the positions written.
fn plan(old: &Dims, subscripts: &[Subscript], source: &Dims) -> Result<(Dims, Selections)> {
    let mut selections = select(old, subscripts)?;
    let count = selections.len();
    if count == 0 {
        return Err(Error::argument("an indexed assignment needs at least one subscript"));
    }
    if count > 1 && old.iter().all(|&extent| extent == 0) {
        size_colons(&mut selections, subscripts, source);
    }
    selections.iter().map(Selection::count).collect::<Dims>().checked_numel()?;
    let outside = selections.iter().enumerate().find(|&(k, selection)| selection.end() > end_value(old, k, count));
    let dims = match (outside, &old[..]) {
        (None, _) => old.clone(),
        _ if count >= old.len() => (0..count).map(|k| selections[k].end().max(old.extent(k))).collect(),
        (Some((_, only)), [0 | 1, _]) => Dims::matrix(1, only.end()),
        (Some((_, only)), [_, 1]) => Dims::matrix(only.end(), 1),
        (Some((_, only)), _) if count == 1 && old.iter().filter(|&&extent| extent != 1).count() == 1 => {
            old.with(old.first_non_singleton(), only.end())
        }
        (Some((_, selection)), _) => {
            let message = format!(
                "index {} is out of bounds, and a {old} array grows only with a subscript for each dimension",
                selection.end()
            );
            return Err(Error::new("MATLAB:indexed_matrix_cannot_be_resized", message));
        }
    };
    dims.checked_numel()?;
    Ok((dims, selections))
}

/// In an assignment to `[]`, each colon takes its length from the source.
fn size_colons(selections: &mut [Selection], subscripts: &[Subscript], source: &Dims) {
    let open: Vec<usize> =
        (0..selections.len()).filter(|&k| subscripts[k].is_colon() || selections[k].count() != 1).collect();
    let mut extents = source.iter().copied().filter(|&extent| extent != 1 || open.len() >= source.len());
    for &k in &open {
        let extent = extents.next().unwrap_or(1);
        if subscripts[k].is_colon() {
            selections[k] = Selection::span(0, extent);
        }
    }
}

fn check_fit(selections: &[Selection], source: &Dims) -> Result<()> {
    let counts = || selections.iter().map(Selection::count);
    let fits = match selections {
        _ if source.is_scalar() => true,
        [only] => only.count() == source.numel(),
        _ if source.numel() == 0 && counts().any(|count| count == 0) => true,
        _ => counts().filter(|&count| count != 1).eq(source.iter().copied().filter(|&extent| extent != 1)),
    };
    if fits {
        return Ok(());
    }
    let left = if let [only] = selections { Dims::matrix(1, only.count()) } else { counts().collect() };
    let message = format!("cannot assign: the left side is {left} and the right side is {source}");
    Err(Error::new("MATLAB:subsassigndimmismatch", message))
}

/// Makes the target and the source stored in the same way, and gives the source.
fn unify(target: &mut Value, source: Value) -> Result<Value> {
    if target.is_null() {
        *target = source.blank_like(Dims::matrix(0, 0))?;
    }
    match (&mut *target, &source) {
        (Value::Cell(_), Value::Cell(_)) => {}
        (Value::Struct(record), Value::Struct(_)) if record.names().len() == 0 => {
            *target = source.blank_like(record.dims().clone())?;
        }
        (Value::Struct(record), Value::Struct(other)) => record.check_same_fields(other)?,
        (Value::String(_), Value::String(_)) | (Value::Object(_), Value::Object(_)) => {
            return Err(Error::no_arrays_of(&source));
        }
        _ => {
            let (Some(class), Some(_)) = (target.class(), source.class()) else {
                let hint = if target.as_cell().is_some() { "; use braces to set the contents of a cell" } else { "" };
                let message = format!("cannot store a {} in a {} array{hint}", source.describe(), target.class_name());
                return Err(Error::new("MATLAB:invalidConversion", message));
            };
            return unify_arrays(target, class, source);
        }
    }
    Ok(source)
}

fn unify_arrays(target: &mut Value, class: Class, source: Value) -> Result<Value> {
    let kind = (class, target.is_complex() || source.is_complex());
    let source = cast_array(source.into_array()?, kind)?;
    *target = Value::Array(cast_array(target.to_array()?, kind)?);
    Ok(Value::Array(source))
}

/// Enlarges a value, filling with zeros or `[]`.
fn resize(target: &mut Value, dims: &Dims) -> Result<()> {
    let old = target.dims();
    if old == dims {
        return Ok(());
    }
    let count = dims.numel();
    let slowest = old.iter().rposition(|&extent| extent != 1).unwrap_or(0);
    let appends = old.numel() == 0 || (0..slowest).all(|dim| old.extent(dim) == dims.extent(dim));
    match target {
        Value::Array(array) if appends => {
            array.unshare()?;
            let (old, data) = array.parts_mut();
            with_data!(data, items => memory::lengthen(items, count))?;
            *old = dims.clone();
        }
        Value::Cell(cell) if appends => {
            let cell = Arc::make_mut(cell);
            memory::lengthen(&mut cell.items, count)?;
            cell.dims = dims.clone();
        }
        Value::Struct(record) if appends => {
            let record = Arc::make_mut(record);
            record.fields.iter_mut().try_for_each(|(_, values)| memory::make_room(values, count))?;
            record.fields.iter_mut().for_each(|(_, values)| values.resize(count, Value::empty()));
            record.dims = dims.clone();
        }
        _ => {
            let mut larger = target.blank_like(dims.clone())?;
            Region::block(dims, target.dims(), 0, 0).write(&mut larger, target)?;
            *target = larger;
        }
    }
    Ok(())
}
