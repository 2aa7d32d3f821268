//! Checks on the arguments of native built-ins.

use crate::{Error, Result, Value};

/// More dimensions than this are a mistake, and would make a size vector of absurd length.
const MAX_DIMENSIONS: usize = 1 << 16;

pub fn exactly<const N: usize>(args: &[Value]) -> Result<&[Value; N]> {
    args.try_into().map_err(|_| wrong_count(args.len(), N))
}

/// The first argument and the rest.
pub fn first_and_rest(args: &[Value]) -> Result<(&Value, &[Value])> {
    args.split_first().ok_or_else(|| wrong_count(0, 1))
}

pub fn wrong_count(given: usize, expected: usize) -> Error {
    if given < expected {
        Error::new("MATLAB:minrhs", format!("not enough input arguments: {given} given, {expected} needed"))
    } else {
        Error::new("MATLAB:TooManyInputs", format!("too many input arguments: {given} given, {expected} allowed"))
    }
}

/// A one-based dimension argument, as a zero-based number.
pub fn dimension(value: &Value) -> Result<usize> {
    dimension_of(value.as_f64().unwrap_or(f64::NAN))
}

pub fn dimensions(value: &Value) -> Result<Vec<usize>> {
    value.to_array()?.to_f64s().iter().map(|&x| dimension_of(x)).collect()
}

fn dimension_of(x: f64) -> Result<usize> {
    let whole = x as usize;
    if whole as f64 == x && (1..=MAX_DIMENSIONS).contains(&whole) {
        return Ok(whole - 1);
    }
    let message = format!("a dimension must be a positive integer scalar, at most {MAX_DIMENSIONS}");
    Err(Error::new("MATLAB:getdimarg:dimensionMustBePositiveInteger", message))
}

/// The elements of a size argument. A negative size counts as 0.
pub fn extents(value: &Value) -> Result<Vec<usize>> {
    let extent = |&x: &f64| match x.fract() == 0.0 {
        true => Ok(x as usize),
        false => Err(Error::new("MATLAB:NonIntegerInput", format!("a size must be an integer, not {x}"))),
    };
    value.to_array()?.to_f64s().iter().map(extent).collect()
}

/// What a text argument stands for, among the given choices.
pub fn choice<T: Copy>(value: &Value, choices: &[(&str, T)]) -> Result<T> {
    let text = value.as_text().unwrap_or_default();
    choices.iter().find(|(name, _)| *name == text).map(|&(_, meaning)| meaning).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
        Error::argument(format!("expected one of: {}", names.join(", ")))
    })
}
