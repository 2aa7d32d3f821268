//! Values to and from the flat lists of arrays that generated code takes, in the order of `Type::leaves`.

use mat2cuda_array::{Array, CellArray, Class, Dims, Number, StructArray, Value};
use mat2cuda_compile::{ArrayType, Dim, Type};

use crate::InputType;

#[derive(Clone, Copy, PartialEq)]
pub enum Fit {
    Exact,
    /// A real value may stand for a complex one, and fields may come in any order.
    Loose,
}

/// Appends the arrays of `value`, or says why it is not of this type. `name` is how the message calls the value.
pub fn flatten(name: &str, value: &Value, of: &Type, fit: Fit, leaves: &mut Vec<Array>) -> Result<(), String> {
    let wrong = |wanted: &str| format!("`{name}` is {}, but the code was generated for {wanted}", value.describe());
    let sized = |dims: &[usize]| *value.dims() == Dims::from(dims);
    let records = |names: Vec<&str>| {
        let found = value.as_struct().filter(|found| found.names().len() == names.len());
        let has_all = |found: &&StructArray| match fit {
            Fit::Exact => found.names().eq(names.iter().copied()),
            Fit::Loose => names.iter().all(|name| found.field(name).is_some()),
        };
        found.filter(has_all).ok_or_else(|| wrong(&format!("a struct with the fields {}", names.join(", "))))
    };
    match of {
        Type::Array(array) => {
            let found = value.to_array().ok().and_then(|found| conform(found, array, fit));
            leaves.push(found.ok_or_else(|| wrong(&InputType::Array(array.clone()).to_string()))?);
        }
        Type::String => match value {
            Value::String(text) => leaves.push(text_row(text)),
            _ => return Err(wrong("a string")),
        },
        Type::Constant(constant) if constant == value => {}
        Type::Constant(_) => return Err(format!("`{name}` is not the constant that the code was generated for")),
        Type::Struct(fields) => {
            let found = records(fields.iter().map(|(field, _)| field.as_str()).collect())?;
            for (field, of) in fields {
                let Some([item]) = found.field(field) else { return Err(wrong("a 1x1 struct")) };
                flatten(&format!("{name}.{field}"), item, of, fit, leaves)?;
            }
        }
        Type::StructList { dims, items } => {
            let found = value.as_struct().filter(|_| sized(dims));
            let found = found.ok_or_else(|| wrong(&format!("a {} struct", Dims::from(&dims[..]))))?;
            for (at, of) in items.iter().enumerate() {
                flatten(&format!("{name}({})", at + 1), &found.element(at).into(), of, fit, leaves)?;
            }
        }
        Type::Cell { dims, items } => {
            let found = value.as_cell().filter(|_| sized(dims));
            let found = found.ok_or_else(|| wrong(&format!("a {} cell", Dims::from(&dims[..]))))?;
            for (at, (item, of)) in found.items().iter().zip(items).enumerate() {
                flatten(&format!("{name}{{{}}}", at + 1), item, of, fit, leaves)?;
            }
        }
        Type::Records(fields) => {
            let found = records(fields.iter().map(|(field, _)| field.as_str()).collect())?;
            for (field, of) in fields {
                let column = column(found.field(field).unwrap_or_default(), of, value.dims());
                let wanted = || format!("structs whose `{field}` values make a {}", InputType::Array(of.clone()));
                leaves.push(column.and_then(|column| conform(column, of, fit)).ok_or_else(|| wrong(&wanted()))?);
            }
        }
    }
    Ok(())
}

fn text_row(text: &str) -> Array {
    let codes: Vec<_> = text.encode_utf16().collect();
    Array::from_data([1, codes.len()], mat2cuda_array::Data::Char(codes))
}

/// One field of a struct array, as an array.
fn column(items: &[Value], of: &ArrayType, dims: &Dims) -> Option<Array> {
    let number = |item: &Value| item.as_number().filter(|_| item.class() == Some(of.class));
    let numbers: Option<Vec<_>> = items.iter().map(number).collect();
    Array::from_numbers(of.class, items.iter().any(Value::is_complex), dims, &numbers?).ok()
}

fn conform(array: Array, of: &ArrayType, fit: Fit) -> Option<Array> {
    let fits = |at: usize| match of.dims.get(at).unwrap_or(&Dim::Fixed(1)) {
        Dim::Fixed(size) => array.dims().extent(at) == *size,
        Dim::Bounded { max, .. } => array.dims().extent(at) <= *max,
        Dim::Any { .. } => true,
    };
    if array.class() != of.class || !(0..array.dims().len().max(of.dims.len())).all(fits) {
        return None;
    }
    match (array.is_complex(), of.complex) {
        (false, true) if fit == Fit::Loose => recast(&array, true),
        (found, wanted) => (found == wanted).then_some(array),
    }
}

fn recast(array: &Array, complex: bool) -> Option<Array> {
    Array::from_numbers(array.class(), complex, array.dims(), &array.numbers().collect::<Vec<_>>()).ok()
}

/// As in MATLAB, a result whose imaginary parts are all zero is real.
fn narrowed(array: Array) -> Value {
    let real = array.is_complex() && array.numbers().all(|number| number.to_complex().im == 0.0);
    real.then(|| recast(&array, false)).flatten().unwrap_or(array).into()
}

/// Takes the arrays of one value from the front of `leaves`.
pub fn assemble(of: &Type, leaves: &mut dyn Iterator<Item = Array>) -> Value {
    let mut next = || leaves.next().unwrap_or_else(Array::empty);
    match of {
        Type::Array(_) => narrowed(next()),
        Type::String => Value::string(next().to_text().unwrap_or_default()),
        Type::Constant(value) => value.clone(),
        Type::Struct(fields) => {
            StructArray::scalar(fields.iter().map(|(name, of)| (name, assemble(of, leaves)))).into()
        }
        Type::Cell { dims, items } => {
            CellArray::new(&dims[..], items.iter().map(|of| assemble(of, leaves)).collect()).into()
        }
        Type::StructList { dims, items } => {
            let mut records = StructArray::new(&dims[..]);
            for (at, of) in items.iter().enumerate() {
                for (name, item) in assemble(of, leaves).as_struct().into_iter().flat_map(StructArray::fields) {
                    records.field_mut(name)[at] = item[0].clone();
                }
            }
            records.into()
        }
        Type::Records(fields) => {
            let columns: Vec<_> = fields.iter().map(|(name, _)| (name, next())).collect();
            let mut records =
                StructArray::new(columns.first().map_or(Dims::matrix(0, 0), |(_, first)| first.dims().clone()));
            for (name, column) in columns {
                for (item, number) in records.field_mut(name).iter_mut().zip(column.numbers()) {
                    *item = scalar(column.class(), number);
                }
            }
            records.into()
        }
    }
}

fn scalar(class: Class, number: Number) -> Value {
    match number {
        Number::Complex(z) if z.im == 0.0 => Value::number(class, Number::Real(z.re)),
        other => Value::number(class, other),
    }
}
