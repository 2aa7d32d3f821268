use crate::{Array, CellArray, Class, Dims, Error, Result, Value, indexing::Region, scalar::cast_array};

/// Joins values along `dim`: 0 for `[a; b]`, 1 for `[a, b]`.
pub fn concatenate(dim: usize, values: &[Value]) -> Result<Value> {
    match values {
        [] => return Ok(Value::empty()),
        [only] => return Ok(only.clone()),
        _ => {}
    }
    let doubles = values.iter().map(|value| if let Value::Double(x) = value { Some(*x) } else { None });
    if let Some(items) = doubles.collect::<Option<Vec<f64>>>() {
        return Ok(Array::new(Dims::matrix(1, 1).with(dim, items.len()), items).into());
    }
    if let Some(opaque) = values.iter().find(|value| matches!(value, Value::String(_) | Value::Object(_)))
        && values.iter().filter(|value| !value.is_null()).count() == 1
    {
        return Ok(opaque.clone());
    }
    let pieces = stored_alike(values)?;
    let dims = joined_size(dim, &pieces)?;
    let mut result = pieces[0].blank_like(dims.clone())?;
    let mut shift = 0;
    for piece in pieces.iter().filter(|piece| !piece.is_empty()) {
        Region::block(&dims, piece.dims(), dim, shift).write(&mut result, piece)?;
        shift += piece.dims().extent(dim);
    }
    Ok(if let Value::Array(array) = result { array.narrowed().into() } else { result })
}

/// The values as cells, as structs, or as arrays of one kind.
fn stored_alike(values: &[Value]) -> Result<Vec<Value>> {
    if values.iter().any(|value| value.as_cell().is_some()) {
        let as_cell = |value: &Value| match value {
            Value::Cell(_) => Some(value.clone()),
            _ if value.is_empty() => None,
            _ => Some(CellArray::row(vec![value.clone()]).into()),
        };
        return Ok(values.iter().filter_map(as_cell).collect());
    }
    if let Some(opaque) = values.iter().find(|value| matches!(value, Value::String(_) | Value::Object(_))) {
        return Err(Error::no_arrays_of(opaque));
    }
    if values.iter().any(|value| value.as_struct().is_some()) {
        return structs(values);
    }
    let class = values.iter().filter_map(Value::class).fold(Class::Logical, Class::concatenated);
    let kind = (class, values.iter().any(Value::is_complex));
    values.iter().map(|value| Ok(Value::Array(cast_array(value.to_array()?, kind)?))).collect()
}

fn structs(values: &[Value]) -> Result<Vec<Value>> {
    let any_filled = values.iter().any(|value| !value.is_empty());
    let counts = |value: &&Value| if any_filled { !value.is_empty() } else { value.as_struct().is_some() };
    let pieces: Vec<Value> = values.iter().filter(counts).cloned().collect();
    for piece in &pieces {
        match (pieces[0].as_struct(), piece.as_struct()) {
            (Some(first), Some(record)) => first.check_same_fields(record)?,
            _ => return Err(Error::argument(format!("cannot concatenate a struct with a {}", piece.describe()))),
        }
    }
    Ok(pieces)
}

/// `[]` is left out, and so is a 1x0 or 0x1 piece that does not fit the others.
fn joined_size(dim: usize, pieces: &[Value]) -> Result<Dims> {
    let negligible = |dims: &Dims| dim < 2 && matches!(dims[..], [1, 0] | [0, 1]);
    let mut joined = Dims::matrix(0, 0).with(dim, if dim < 2 { 0 } else { pieces.len() });
    let mut started = false;
    for dims in pieces.iter().map(Value::dims).filter(|dims| !dims.is_null()) {
        let fits = (0..dims.len().max(joined.len())).all(|k| k == dim || dims.extent(k) == joined.extent(k));
        if started && fits {
            joined = joined.with(dim, joined.extent(dim).saturating_add(dims.extent(dim)));
        } else if !started || negligible(&joined) {
            joined = dims.clone();
        } else if !negligible(dims) {
            let message = format!(
                "cannot concatenate {joined} and {dims} arrays along dimension {}: their other sizes must agree",
                dim + 1
            );
            return Err(Error::new("MATLAB:catenate:dimensionMismatch", message));
        }
        started = true;
    }
    Ok(joined)
}
