//! Equality of whole values.

use mat2cuda_array::scalar::{Op, binary};
use mat2cuda_array::{Array, Class, Value};

use super::call::{Call, MANY, Native, one, pure, test_items};
use crate::interpreter::with_stack;
use crate::objects::{FunctionHandle, Strings};
use crate::{Error, Result, Values};

pub const NATIVES: &[Native] = &[
    pure("isequal", 2..=MANY, |call| one(call.args[1..].iter().all(|other| is_equal(&call.args[0], other)))),
    pure("strcmp", 2..=2, strcmp),
];

/// `isequal`: the same size and values, whatever the numeric class or the order of fields.
pub fn is_equal(a: &Value, b: &Value) -> bool {
    let all_equal = |a: &[Value], b: &[Value]| with_stack(|| a.iter().zip(b).all(|(a, b)| is_equal(a, b)));
    match (a, b) {
        (Value::Double(a), Value::Double(b)) => a == b,
        (Value::String(_), _) | (_, Value::String(_)) => a.as_text() == b.as_text(),
        _ if a.dims() != b.dims() => false,
        _ if Strings::is(a) || Strings::is(b) => is_equal(&Strings::unwrap(a.clone()), &Strings::unwrap(b.clone())),
        (Value::Cell(a), Value::Cell(b)) => all_equal(a.items(), b.items()),
        (Value::Struct(a), Value::Struct(b)) => {
            a.names().len() == b.names().len()
                && a.fields().all(|(name, column)| b.field(name).is_some_and(|other| all_equal(column, other)))
        }
        (Value::Object(_), Value::Object(_)) => match (a.as_object(), b.as_object()) {
            (Some(FunctionHandle::Named(a)), Some(FunctionHandle::Named(b))) => a.name == b.name,
            _ => a == b,
        },
        _ => binary(Op::Eq, a.clone(), b.clone()).is_ok_and(|same| same.is_empty() || same.is_true() == Ok(true)),
    }
}

pub fn same_text(a: &Value, b: &Value) -> bool {
    let is_text = |value: &Value| value.class() == Some(Class::Char) || matches!(value, Value::String(_));
    is_text(a) && is_text(b) && is_equal(a, b)
}

fn strcmp(call: Call) -> Result<Values> {
    one(match (&call.args[0], &call.args[1]) {
        (Value::Cell(a), Value::Cell(b)) if a.dims() == b.dims() => {
            Array::new(a.dims(), a.items().iter().zip(b.items()).map(|(a, b)| same_text(a, b)).collect()).into()
        }
        (Value::Cell(a), many @ Value::Cell(_)) | (many @ Value::Cell(_), Value::Cell(a)) if a.items().len() == 1 => {
            test_items(many, &|item| same_text(item, &a.items()[0]))
        }
        (Value::Cell(a), Value::Cell(b)) => {
            return Err(Error::argument(format!(
                "`strcmp` cannot pair a {} cell array with a {} one",
                a.dims(),
                b.dims()
            )));
        }
        (many @ Value::Cell(_), text) | (text, many) => test_items(many, &|item| same_text(item, text)),
    })
}
