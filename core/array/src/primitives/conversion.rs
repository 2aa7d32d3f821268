use super::{
    arguments::{choice, exactly},
    one,
};
use crate::{Array, Class, Dims, Error, Result, Value, scalar};

fn class_named(name: &Value) -> Result<Class> {
    choice(name, &Class::ALL.map(|class| (class.name(), class)))
}

pub(super) fn cast(args: &[Value], _: usize) -> Result<Vec<Value>> {
    let [value, class] = exactly(args)?;
    one(scalar::cast(value, class_named(class)?)?)
}

pub(super) fn typecast(args: &[Value], _: usize) -> Result<Vec<Value>> {
    let [value, class] = exactly(args)?;
    let (array, class) = (value.to_array()?, class_named(class)?);
    let bytes = array.bytes();
    if array.is_complex() || !(array.dims().is_vector() || array.is_empty()) {
        return Err(Error::argument(format!("`typecast` needs a real vector, not a {}", value.describe())));
    }
    if !bytes.len().is_multiple_of(class.bytes()) {
        return Err(Error::argument(format!("{} bytes are not a whole number of {class} elements", bytes.len())));
    }
    let count = bytes.len() / class.bytes();
    let dims = match array.dims()[..] {
        [1, _] => Dims::matrix(1, count),
        [_, 1] => Dims::matrix(count, 1),
        _ => Dims::matrix(0, 0),
    };
    one(Array::from_bytes(class, false, dims, bytes)?)
}
