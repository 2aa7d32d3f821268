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
        Type::Collection { .. } | Type::OneOf(_) => return Err(wrong("an output")),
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
            struct_array(StructArray::new(&dims[..]), items.iter().map(|of| assemble(of, leaves)))
        }
        Type::OneOf(options) if options.is_empty() => Value::empty(),
        Type::OneOf(options) => {
            let number = next().to_f64s()[0] as usize;
            let mut all = vec![Value::empty()];
            all.extend(options.iter().map(|of| assemble(of, leaves)));
            all.into_iter().nth(number).unwrap_or_default()
        }
        Type::Collection { cell, item, .. } => {
            let frame = next();
            let stored = |leaf: &ArrayType| (next(), leaf.fixed_size().ok_or_else(&mut next));
            let stored: Vec<_> = item.leaves().iter().map(stored).collect();
            let items = (0..frame.numel())
                .map(|at| assemble(item, &mut stored.iter().map(|(all, size)| item_leaf(all, size, at))));
            let Type::Struct(fields) = &**item else { return CellArray::new(frame.dims(), items.collect()).into() };
            let mut records = StructArray::new(frame.dims());
            for (name, _) in fields {
                records.field_mut(name);
            }
            if *cell { CellArray::new(frame.dims(), items.collect()).into() } else { struct_array(records, items) }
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

fn struct_array(mut records: StructArray, items: impl Iterator<Item = Value>) -> Value {
    for (at, item) in items.enumerate() {
        for (name, value) in item.as_struct().into_iter().flat_map(StructArray::fields) {
            records.field_mut(name)[at] = value[0].clone();
        }
    }
    records.into()
}

/// The array in column `at` of a collection's matrix. Its size is fixed, or else in the same column of another.
fn item_leaf(all: &Array, size: &Result<Vec<usize>, Array>, at: usize) -> Array {
    let column = |matrix: &Array, count: usize| -> Vec<Number> {
        (0..count).map(|row| matrix.get(at * matrix.dims().extent(0) + row)).collect()
    };
    let size = size.clone().unwrap_or_else(|sizes| {
        column(&sizes, sizes.dims().extent(0)).iter().map(|extent| extent.to_f64() as usize).collect()
    });
    let numbers = column(all, size.iter().product());
    Array::from_numbers(all.class(), all.is_complex(), size, &numbers).unwrap_or_else(|_| Array::empty())
}

fn scalar(class: Class, number: Number) -> Value {
    match number {
        Number::Complex(z) if z.im == 0.0 => Value::number(class, Number::Real(z.re)),
        other => Value::number(class, other),
    }
}
