//! The built-ins on arrays that both the interpreter and the compiler implement natively, by name.

pub mod arguments;
mod conversion;
mod extreme;
mod reduce;
mod search;
mod structure;

use crate::{Class, Result, Value, scalar::cast, transpose};
use arguments::exactly;

/// Takes the arguments and the number of outputs asked for.
pub type Primitive = fn(&[Value], usize) -> Result<Vec<Value>>;

macro_rules! casts {
    ($($name:literal $class:ident),*) => {
        &[$(($name, |args, _| one(cast(&exactly::<1>(args)?[0], Class::$class)?))),*]
    };
}

const CASTS: &[(&str, Primitive)] = casts!(
    "double" Double, "single" Single, "int8" Int8, "int16" Int16, "int32" Int32, "int64" Int64, "uint8" Uint8,
    "uint16" Uint16, "uint32" Uint32, "uint64" Uint64, "logical" Logical, "char" Char
);

const OTHERS: &[(&str, Primitive)] = &[
    ("m2c.cast", conversion::cast),
    ("typecast", conversion::typecast),
    ("class", |args, _| one(Value::text(exactly::<1>(args)?[0].class_name()))),
    ("isreal", |args, _| exactly(args).and_then(|[x]| one(x.class().is_some() && !x.is_complex()))),
    ("size", structure::size),
    ("numel", |args, _| one(exactly::<1>(args)?[0].numel())),
    ("ndims", |args, _| one(exactly::<1>(args)?[0].dims().len())),
    ("isempty", |args, _| one(exactly::<1>(args)?[0].is_empty())),
    ("m2c.firstdim", |args, _| one(exactly::<1>(args)?[0].dims().first_non_singleton() + 1)),
    ("m2c.fill", structure::fill),
    ("colon", structure::colon),
    ("transpose", |args, _| one(transpose(&exactly::<1>(args)?[0], false)?)),
    ("ctranspose", |args, _| one(transpose(&exactly::<1>(args)?[0], true)?)),
    ("vertcat", |args, _| one(crate::concatenate(0, args)?)),
    ("horzcat", |args, _| one(crate::concatenate(1, args)?)),
    ("cat", structure::cat),
    ("reshape", structure::reshape),
    ("permute", structure::permute),
    ("m2c.reduce", reduce::reduce),
    ("m2c.scan", reduce::scan),
    ("m2c.extreme", extreme::extreme),
    ("m2c.select", search::select),
    ("m2c.find", search::find),
    ("m2c.accumulate", search::accumulate),
];

pub fn find(name: &str) -> Option<Primitive> {
    CASTS.iter().chain(OTHERS).find(|(known, _)| *known == name).map(|&(_, primitive)| primitive)
}

pub fn names() -> impl Iterator<Item = &'static str> {
    CASTS.iter().chain(OTHERS).map(|&(name, _)| name)
}

/// The outputs of a primitive that has one.
pub fn one(output: impl Into<Value>) -> Result<Vec<Value>> {
    Ok(vec![output.into()])
}
