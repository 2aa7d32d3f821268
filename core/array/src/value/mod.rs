mod array;
mod class;
mod containers;
mod data;
mod dims;
mod number;
mod object;

pub use array::Array;
pub use class::Class;
pub use containers::{CellArray, StructArray, drop_nested};
pub use data::{Data, Element};
pub(crate) use data::{Float, truncate_within};
pub use dims::{Dims, MAX_ELEMENTS};
pub use number::Number;
pub use object::{Handle, Object};

use crate::{Error, Result, memory, with_data};
use std::sync::{Arc, LazyLock};

/// Any MATLAB value. Cloning is cheap.
///
/// Make one from an [`Array`] with `into()`, which unboxes real double and logical scalars; read any array, unboxed
/// or not, with [`Value::to_array`].
#[derive(Clone, Debug)]
pub enum Value {
    Double(f64),
    Logical(bool),
    Array(Array),
    Cell(Arc<CellArray>),
    Struct(Arc<StructArray>),
    /// A string scalar, `"text"`.
    String(Arc<String>),
    Object(Handle),
}

impl Value {
    /// `[]`
    pub fn empty() -> Value {
        static EMPTY: LazyLock<Array> = LazyLock::new(Array::empty);
        Value::Array(EMPTY.clone())
    }

    /// A char row, or the 0x0 `''`.
    pub fn text(text: &str) -> Value {
        Value::Array(Array::text(text))
    }

    pub fn string(text: impl Into<String>) -> Value {
        Value::String(Arc::new(text.into()))
    }

    pub fn object(object: impl Object) -> Value {
        Value::Object(Handle::new(object))
    }

    /// A scalar of any class, converted with rounding and saturation. Only a float keeps an imaginary part.
    pub fn number(class: Class, number: Number) -> Value {
        let complex = class.is_float() && matches!(number, Number::Complex(_));
        match class {
            Class::Double if !complex => Value::Double(number.to_f64()),
            Class::Logical => Value::Logical(!number.is_zero()),
            _ => {
                let storage = Data::empty(class, complex).expect("only floats are complex");
                let data = with_data!(storage, _, wrap => wrap(vec![Element::from_number(number)]));
                Value::Array(Array::one_element(data))
            }
        }
    }

    /// A value stored as this one is, of size `dims`, that holds zeros or `[]`. An array stays boxed.
    pub(crate) fn blank_like(&self, dims: Dims) -> Result<Value> {
        Ok(match self {
            Value::Cell(_) => CellArray::blank(dims)?.into(),
            Value::Struct(record) => {
                let count = dims.checked_numel()?;
                let fields = record.names().map(|name| Ok((name.to_owned(), memory::filled(count, Value::empty())?)));
                StructArray { dims, fields: fields.collect::<Result<_>>()? }.into()
            }
            Value::String(_) | Value::Object(_) => return Err(Error::no_arrays_of(self)),
            _ => Value::Array(Array::zeros(self.to_array()?.class(), self.is_complex(), dims)?),
        })
    }

    /// Whether this is `[]`: a 0x0 double.
    pub fn is_null(&self) -> bool {
        self.dims().is_null() && self.class() == Some(Class::Double)
    }

    #[inline]
    pub fn dims(&self) -> &Dims {
        static SCALAR: LazyLock<Dims> = LazyLock::new(|| Dims::matrix(1, 1));
        match self {
            Value::Array(array) => array.dims(),
            Value::Cell(cell) => cell.dims(),
            Value::Struct(record) => record.dims(),
            Value::Object(handle) => handle.dims().unwrap_or(&SCALAR),
            _ => &SCALAR,
        }
    }

    #[inline]
    pub fn numel(&self) -> usize {
        self.dims().numel()
    }

    pub fn is_empty(&self) -> bool {
        self.numel() == 0
    }

    /// The class of a numeric, logical or char value.
    #[inline]
    pub fn class(&self) -> Option<Class> {
        match self {
            Value::Double(_) => Some(Class::Double),
            Value::Logical(_) => Some(Class::Logical),
            Value::Array(array) => Some(array.class()),
            _ => None,
        }
    }

    /// What `class` returns.
    pub fn class_name(&self) -> &str {
        match self {
            Value::Cell(_) => "cell",
            Value::Struct(_) => "struct",
            Value::String(_) => "string",
            Value::Object(handle) => handle.class_name(),
            Value::Double(_) => Class::Double.name(),
            Value::Logical(_) => Class::Logical.name(),
            Value::Array(array) => array.class().name(),
        }
    }

    pub fn is_complex(&self) -> bool {
        matches!(self, Value::Array(array) if array.is_complex())
    }

    /// The size and class, for messages: `2x3 double`.
    pub fn describe(&self) -> String {
        format!("{} {}{}", self.dims(), if self.is_complex() { "complex " } else { "" }, self.class_name())
    }

    /// A numeric, logical or char value as an array that shares its storage.
    pub fn to_array(&self) -> Result<Array> {
        self.clone().into_array()
    }

    pub fn into_array(self) -> Result<Array> {
        match self {
            Value::Double(x) => Ok(Array::scalar(x)),
            Value::Logical(x) => Ok(Array::scalar(x)),
            Value::Array(array) => Ok(array),
            other => Err(Error::argument(format!("expected a numeric array, not a {}", other.describe()))),
        }
    }

    /// The element of a numeric, logical or char scalar.
    #[inline]
    pub fn as_number(&self) -> Option<Number> {
        match self {
            Value::Double(x) => Some(Number::Real(*x)),
            Value::Logical(x) => Some(x.to_number()),
            Value::Array(array) if array.numel() == 1 => Some(array.get(0)),
            _ => None,
        }
    }

    /// A real scalar of any class, as a double.
    #[inline]
    pub fn as_f64(&self) -> Option<f64> {
        self.as_number().filter(|number| !matches!(number, Number::Complex(_))).map(Number::to_f64)
    }

    /// The text of a char row, an empty char array or a string.
    pub fn as_text(&self) -> Option<String> {
        match self {
            Value::String(text) => Some(text.to_string()),
            Value::Array(array) if matches!(array.dims()[..], [1, _]) || array.is_empty() => array.to_text(),
            _ => None,
        }
    }

    pub fn as_cell(&self) -> Option<&CellArray> {
        if let Value::Cell(cell) = self { Some(cell) } else { None }
    }

    pub fn as_struct(&self) -> Option<&StructArray> {
        if let Value::Struct(record) = self { Some(record) } else { None }
    }

    pub fn as_object<T: Object>(&self) -> Option<&T> {
        if let Value::Object(handle) = self { handle.downcast() } else { None }
    }

    /// Whether `if` takes this value as true: it has elements, and none is zero.
    #[inline]
    pub fn is_true(&self) -> Result<bool> {
        if let Value::Logical(x) = self {
            return Ok(*x);
        }
        if let Some(number) = self.as_number().filter(|number| !number.is_nan()) {
            return Ok(!number.is_zero());
        }
        let array = self.to_array()?;
        if array.class().is_float() && array.numbers().any(Number::is_nan) {
            return Err(Error::nan_to_logical());
        }
        Ok(!array.is_empty() && !array.numbers().any(Number::is_zero))
    }
}

impl Default for Value {
    fn default() -> Value {
        Value::empty()
    }
}

/// Identity, as for [`Array`]; not MATLAB's `==` or `isequal`.
impl PartialEq for Value {
    fn eq(&self, other: &Value) -> bool {
        match (self, other) {
            (Value::Cell(a), Value::Cell(b)) => a == b,
            (Value::Struct(a), Value::Struct(b)) => a == b,
            (Value::String(a), Value::String(b)) => a == b,
            (Value::Object(a), Value::Object(b)) => a == b,
            _ => matches!((self.to_array(), other.to_array()), (Ok(a), Ok(b)) if a == b),
        }
    }
}

impl From<f64> for Value {
    fn from(x: f64) -> Value {
        Value::Double(x)
    }
}

/// A count or a size, as a double.
impl From<usize> for Value {
    fn from(count: usize) -> Value {
        Value::Double(count as f64)
    }
}

impl From<bool> for Value {
    fn from(x: bool) -> Value {
        Value::Logical(x)
    }
}

impl From<Array> for Value {
    #[inline]
    fn from(array: Array) -> Value {
        match array.data() {
            Data::Double(items) if items.len() == 1 => Value::Double(items[0]),
            Data::Logical(items) if items.len() == 1 => Value::Logical(items[0]),
            _ => Value::Array(array),
        }
    }
}

impl From<CellArray> for Value {
    fn from(cell: CellArray) -> Value {
        Value::Cell(Arc::new(cell))
    }
}

impl From<StructArray> for Value {
    fn from(record: StructArray) -> Value {
        Value::Struct(Arc::new(record))
    }
}
