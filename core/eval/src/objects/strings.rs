//! String arrays, for scripts. One is a cell array of char vectors in a wrapper: an operation takes the wrapper off,
//! works on the cells, and puts it back.

use mat2cuda_array::{CellArray, Class, Dims, Number, Object, Value};

use crate::text::sprintf;
use crate::{Error, Result};

/// Never 1x1, which is a [`Value::String`].
#[derive(Debug)]
pub struct Strings(Value);

impl Object for Strings {
    fn class_name(&self) -> &str {
        "string"
    }

    fn dims(&self) -> Option<&Dims> {
        Some(self.0.dims())
    }
}

impl Strings {
    /// Whether the value is a string or an array of them.
    #[inline]
    pub fn is(value: &Value) -> bool {
        matches!(value, Value::String(_)) || value.as_object::<Self>().is_some()
    }

    /// The cells of a string array; any other value as it is.
    pub fn unwrap(value: Value) -> Value {
        value.as_object::<Self>().map(|strings| strings.0.clone()).unwrap_or(value)
    }

    /// A cell array of text as strings, with `[]` as `""`; any other value as it is.
    pub fn wrap(value: Value) -> Value {
        let text = |item: &Value| item.as_text().or(item.dims().is_null().then(String::new));
        match value.as_cell().and_then(|cell| cell.items().iter().map(text).collect::<Option<Vec<_>>>()) {
            Some(texts) => Self::from_texts(value.dims(), texts),
            None => value,
        }
    }

    pub fn from_texts(dims: &Dims, mut texts: Vec<String>) -> Value {
        match texts.pop_if(|_| dims.is_scalar()) {
            Some(only) => Value::string(only),
            None => Value::object(Self(cells(dims, &texts))),
        }
    }

    /// The size and the texts of `string(value)`.
    pub fn spell(value: &Value) -> Result<(Dims, Vec<String>)> {
        let value = Self::unwrap(value.clone());
        let texts = match (value.as_text(), &value, value.to_array()) {
            (Some(text), ..) => return Ok((Dims::matrix(1, 1), vec![text])),
            (_, Value::Cell(cell), _) if cell.items().iter().all(|item| item.as_cell().is_none()) => {
                cell.items().iter().map(|item| Ok(Self::spell(item)?.1.concat())).collect()
            }
            (.., Ok(array)) if array.class() != Class::Char => {
                array.numbers().map(|number| spell_number(number, array.class())).collect()
            }
            _ => Err(Error::argument(format!("a {} cannot be converted to strings", value.describe()))),
        };
        Ok((value.dims().clone(), texts?))
    }

    /// `string(value)` without its wrapper, even when it is a scalar.
    pub fn cells(value: &Value) -> Result<Value> {
        Self::spell(value).map(|(dims, texts)| cells(&dims, &texts))
    }
}

fn cells(dims: &Dims, texts: &[String]) -> Value {
    CellArray::new(dims, texts.iter().map(|text| Value::text(text)).collect()).into()
}

fn spell_number(number: Number, class: Class) -> Result<String> {
    match number {
        Number::Int(n) if class == Class::Logical => Ok((n != 0).to_string()),
        Number::Int(n) => Ok(n.to_string()),
        Number::Real(x) => {
            let digits = if x.fract() == 0.0 { 15.0 } else { (x.abs().log10().floor() + 5.0).clamp(5.0, 16.0) };
            sprintf("%.*g", &[digits.into(), x.into()])
        }
        Number::Complex(z) => sprintf("%.5g%+.5gi", &[z.re.into(), z.im.into()]),
    }
}
