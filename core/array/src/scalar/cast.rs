use super::Kind;
use crate::{
    Array, Class, Complex64, Data, Error, Number, Result, Value,
    elementwise::{Map, Truth, kernel},
    parallel::widely,
};

/// Converts as `double(x)`, `int8(x)`, `logical(x)` and `char(x)` do, rounding and saturating.
pub fn cast(value: &Value, class: Class) -> Result<Value> {
    if value.class() == Some(class) {
        return Ok(value.clone());
    }
    if let Some(number @ (Number::Real(_) | Number::Int(_))) = value.as_number()
        && !number.is_nan()
    {
        return Ok(Value::number(class, number));
    }
    if value.class().is_none() {
        let message = format!("a {} cannot be converted to {class}", value.describe());
        return Err(Error::new("MATLAB:invalidConversion", message));
    }
    let array = if class.is_float() { value.to_array()? } else { value.to_array()?.narrowed() };
    let complex = array.is_complex();
    Ok(cast_array(array, (class, complex))?.into())
}

/// Converts to a class and a complexity. A real kind takes the real parts.
pub fn cast_array(array: Array, kind: Kind) -> Result<Array> {
    let (from, (to, complex)) = (array.class(), kind);
    if array.kind() == kind {
        return Ok(array);
    }
    Data::empty(to, complex)?;
    if to == Class::Logical && from.is_float() && any_real(&array, f64::is_nan) {
        return Err(Error::nan_to_logical());
    }
    if is_wide(from) && !matches!(to, Class::Double | Class::Logical) {
        let mut result = Array::scratch(kind, array.dims().clone())?;
        array.numbers().enumerate().for_each(|(position, number)| result.set(position, number));
        return Ok(result);
    }
    let map = Map { first: array, second: None, result: kind, cost: 1 };
    match kind {
        (Class::Logical, _) => map.run::<f64, Truth>(kernel!(|x| (x != 0.0).into())),
        (_, true) => map.run::<Complex64, Complex64>(kernel!(|z| z)),
        (_, false) => map.run::<f64, f64>(kernel!(|x| x)),
    }
}

/// Whether the class has values that no double holds.
pub(super) fn is_wide(class: Class) -> bool {
    matches!(class, Class::Int64 | Class::Uint64)
}

/// Whether the real part of some element passes the test.
pub(super) fn any_real(array: &Array, test: impl Fn(f64) -> bool) -> bool {
    // Without an exit inside it, the loop over a block vectorises.
    array.to_f64s().chunks(256).any(|block| widely!(block.iter().fold(false, |found, &x| found | test(x))))
}
