//! What a native function is, and how it reads its arguments.

use std::ops::RangeInclusive;

use mat2cuda_array::{Array, CellArray, Class, Dims, Object, StructArray, Value};

use crate::{Error, Interpreter, Result, Values};

/// No limit on the number of arguments.
pub const MANY: usize = usize::MAX;

pub struct Native {
    pub name: &'static str,
    /// The body may index `args` up to the low end of this.
    pub inputs: RangeInclusive<usize>,
    pub body: Body,
}

pub enum Body {
    /// Depends on its arguments alone and changes nothing, so the compiler may run it on constants.
    Pure(fn(Call) -> Result<Values>),
    Effect(fn(&mut Interpreter, Call) -> Result<Values>),
}

pub const fn pure(name: &'static str, inputs: RangeInclusive<usize>, body: fn(Call) -> Result<Values>) -> Native {
    Native { name, inputs, body: Body::Pure(body) }
}

pub const fn effect(
    name: &'static str,
    inputs: RangeInclusive<usize>,
    body: fn(&mut Interpreter, Call) -> Result<Values>,
) -> Native {
    Native { name, inputs, body: Body::Effect(body) }
}

impl Native {
    pub fn call<'a>(&self, args: &'a [Value], nargout: usize) -> Result<Call<'a>> {
        let (name, least, most) = (self.name, *self.inputs.start(), *self.inputs.end());
        match args.len() {
            given if given < least => Err(too_few_inputs(name, least, given)),
            given if given > most => Err(too_many_inputs(name, most, given)),
            _ => Ok(Call { name, args, nargout }),
        }
    }
}

#[cold]
pub fn too_few_inputs(name: &str, least: usize, given: usize) -> Error {
    Error::new("MATLAB:minrhs", format!("not enough input arguments: `{name}` needs at least {least}, not {given}"))
}

#[cold]
pub fn too_many_inputs(name: &str, most: usize, given: usize) -> Error {
    Error::new("MATLAB:TooManyInputs", format!("too many input arguments: `{name}` takes at most {most}, not {given}"))
}

#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub name: &'static str,
    pub args: &'a [Value],
    pub nargout: usize,
}

impl<'a> Call<'a> {
    /// The same call without its first `count` arguments.
    pub fn skip(self, count: usize) -> Self {
        Self { args: self.args.get(count..).unwrap_or_default(), ..self }
    }

    /// Reads an argument with `read`, or explains that it must be `wanted`.
    pub fn read<T>(self, position: usize, wanted: &str, read: impl FnOnce(&'a Value) -> Option<T>) -> Result<T> {
        self.args.get(position).and_then(read).ok_or_else(|| self.needs(position, wanted))
    }

    pub fn needs(self, position: usize, wanted: &str) -> Error {
        match self.args.get(position) {
            Some(arg) => Error::argument(format!("`{}` needs {wanted}, not a {}", self.name, arg.describe())),
            None => Error::new("MATLAB:minrhs", format!("`{}` needs {wanted} as one more argument", self.name)),
        }
    }

    pub fn text(self, position: usize) -> Result<String> {
        self.read(position, "text", Value::as_text)
    }

    pub fn text_or(self, position: usize, default: &str) -> Result<String> {
        if position < self.args.len() { self.text(position) } else { Ok(default.to_owned()) }
    }

    /// One text, or each in a cell array.
    pub fn texts(self, position: usize) -> Result<Vec<String>> {
        self.read(position, "text or a cell array of text", texts)
    }

    /// Every argument as text.
    pub fn words(self) -> Result<Vec<String>> {
        (0..self.args.len()).map(|position| self.text(position)).collect()
    }

    pub fn number(self, position: usize) -> Result<f64> {
        self.read(position, "a real scalar", Value::as_f64)
    }

    pub fn count(self, position: usize) -> Result<usize> {
        let whole = |x: &f64| *x >= 0.0 && x.fract() == 0.0;
        self.read(position, "a whole number that is not negative", |arg| Some(arg.as_f64().filter(whole)? as usize))
    }

    pub fn array(self, position: usize) -> Result<Array> {
        self.read(position, "a numeric array", |arg| arg.to_array().ok())
    }

    pub fn numbers(self, position: usize) -> Result<Vec<f64>> {
        Ok(self.array(position)?.to_f64s().into_owned())
    }

    pub fn cell(self, position: usize) -> Result<&'a CellArray> {
        self.read(position, "a cell array", Value::as_cell)
    }

    pub fn record(self, position: usize) -> Result<&'a StructArray> {
        self.read(position, "a struct", Value::as_struct)
    }

    pub fn object<T: Object>(self, position: usize, wanted: &str) -> Result<&'a T> {
        self.read(position, wanted, Value::as_object)
    }

    /// All arguments as a size: `n` for a square, `m, n, ...`, or a size vector.
    pub fn size(self) -> Result<Dims> {
        let mut extents = Vec::<f64>::new();
        for position in 0..self.args.len() {
            let array =
                self.read(position, "sizes", |arg| arg.to_array().ok().filter(|array| array.class() != Class::Char))?;
            extents.extend(array.to_f64s().iter().copied());
        }
        if extents.iter().any(|extent| extent.fract() != 0.0) {
            return Err(Error::argument(format!("the sizes given to `{}` must be whole numbers", self.name)));
        }
        let dims: Dims = extents.repeat(if extents.len() == 1 { 2 } else { 1 }).iter().map(|&n| n as usize).collect();
        dims.checked_numel()?;
        Ok(dims)
    }

    /// All arguments as name-value pairs: the value given for each of `names`.
    pub fn options<const N: usize>(self, names: [&str; N]) -> Result<[Option<&'a Value>; N]> {
        let mut values = [None; N];
        for position in (0..self.args.len()).step_by(2) {
            let name = self.text(position)?;
            let known = crate::text::match_name(&name, &names).ok_or_else(|| self.unknown_option(&name, &names))?;
            values[known] = Some(self.read(position + 1, &format!("a value for `{name}`"), Some)?);
        }
        Ok(values)
    }

    pub fn unknown_option(self, given: &str, known: &[&str]) -> Error {
        Error::argument(format!("`{}` does not support the option `{given}`", self.name))
            .with_hint(format!("the options are: {}", known.join(", ")))
    }

    /// `value` if the caller asked for an output, else nothing.
    pub fn if_wanted(self, value: impl Into<Value>) -> Result<Values> {
        if self.nargout > 0 { one(value) } else { none() }
    }
}

pub fn one(value: impl Into<Value>) -> Result<Values> {
    Ok(Values::from([value.into()]))
}

pub fn one_text(text: &str) -> Result<Values> {
    one(Value::text(text))
}

pub fn none() -> Result<Values> {
    Ok(Values::new())
}

pub fn several<const N: usize>(values: [Value; N]) -> Result<Values> {
    Ok(values.into_iter().collect())
}

/// The items of a cell array, or else the value alone.
pub fn items(value: &Value) -> &[Value] {
    value.as_cell().map_or(std::slice::from_ref(value), CellArray::items)
}

/// The size of an array with one element for each of [`items`].
pub fn item_dims(value: &Value) -> Dims {
    value.as_cell().map_or(Dims::matrix(1, 1), |cell| cell.dims().clone())
}

/// One text, or each in a cell array.
pub fn texts(value: &Value) -> Option<Vec<String>> {
    items(value).iter().map(Value::as_text).collect()
}

pub fn text_values<S: AsRef<str>>(texts: impl IntoIterator<Item = S>) -> Vec<Value> {
    texts.into_iter().map(|text| Value::text(text.as_ref())).collect()
}

/// `text` as a string when `model` is one, else as char.
pub fn text_like(model: &Value, text: &str) -> Value {
    if matches!(model, Value::String(_)) { Value::string(text) } else { Value::text(text) }
}

/// Applies `change` to a value, or to each item when it is a cell array.
pub fn each_item(value: &Value, change: &dyn Fn(&Value) -> Result<Value>) -> Result<Value> {
    let Some(cell) = value.as_cell() else { return change(value) };
    Ok(CellArray::new(cell.dims(), cell.items().iter().map(change).collect::<Result<_>>()?).into())
}

/// A logical for a value, or an array of them for the items of a cell array.
pub fn test_items(value: &Value, test: &dyn Fn(&Value) -> bool) -> Value {
    Array::new(item_dims(value), items(value).iter().map(test).collect()).into()
}
