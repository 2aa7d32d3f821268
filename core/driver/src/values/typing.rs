//! The type of a value, and one type for several values.

use mat2cuda_array::{Array, CellArray, Class, Dims, Number, StructArray, Value};
use mat2cuda_compile::{ArrayType, Dim};
use mat2cuda_runtime::abi::MAX_RANK;

use super::CoderType;
use crate::InputType;

/// The type of an example value, or the type that a `coder.typeof` result stands for.
pub fn type_of(value: &Value) -> Result<InputType, String> {
    let all = |items: &[Value]| items.iter().map(type_of).collect::<Result<Vec<_>, _>>();
    if value.dims().len() > MAX_RANK {
        return Err(format!("it has more than {MAX_RANK} dimensions"));
    }
    Ok(match value {
        Value::String(_) => InputType::String,
        Value::Cell(cell) => InputType::Cell { dims: cell.dims().to_vec(), items: all(cell.items())? },
        Value::Struct(records) if records.dims().is_scalar() => {
            let field = |(name, items): (&str, &[Value])| Ok((name.to_owned(), type_of(&items[0])?));
            InputType::Struct(records.fields().map(field).collect::<Result<_, String>>()?)
        }
        Value::Struct(records) => match columns_of(records) {
            Some(columns) => InputType::Records(columns),
            None => {
                let items: Vec<_> = (0..value.numel()).map(|at| records.element(at).into()).collect();
                InputType::StructList { dims: records.dims().to_vec(), items: all(&items)? }
            }
        },
        _ => match (value.as_object::<CoderType>(), value.class()) {
            (Some(declared), _) => declared.of.clone(),
            (_, Some(class)) => InputType::Array(fixed(class, value.is_complex(), value.dims())),
            _ => return Err(format!("a {} cannot be passed to generated code", value.class_name())),
        },
    })
}

fn fixed(class: Class, complex: bool, dims: &Dims) -> ArrayType {
    ArrayType { class, complex, dims: dims.iter().copied().map(Dim::Fixed).collect() }
}

/// One array type for each field, when every field holds scalars of one class.
fn columns_of(records: &StructArray) -> Option<Vec<(String, ArrayType)>> {
    let column = |(name, items): (&str, &[Value])| {
        let class = items.first().map_or(Some(Class::Double), Value::class)?;
        let uniform = items.iter().all(|item| item.class() == Some(class) && item.dims().is_scalar());
        uniform.then(|| (name.to_owned(), fixed(class, items.iter().any(Value::is_complex), records.dims())))
    };
    records.fields().map(column).collect::<Option<Vec<_>>>().filter(|columns| !columns.is_empty())
}

/// One type for both, when they differ only in size.
pub fn widen(left: &InputType, right: &InputType) -> Option<InputType> {
    use InputType::{Array, Cell, Records, Struct, StructList};
    let all = |left: &[InputType], right: &[InputType]| {
        left.iter().zip(right).map(|(l, r)| widen(l, r)).collect::<Option<_>>()
    };
    Some(match (left, right) {
        (Array(left), Array(right)) => Array(widen_array(left, right)?),
        (Struct(left), Struct(right)) => Struct(widen_fields(left, right, widen)?),
        (Records(left), Records(right)) => Records(widen_fields(left, right, widen_array)?),
        (StructList { dims, items }, StructList { dims: theirs, items: others }) if dims == theirs => {
            StructList { dims: dims.clone(), items: all(items, others)? }
        }
        (Cell { dims, items }, Cell { dims: theirs, items: others }) if dims == theirs => {
            Cell { dims: dims.clone(), items: all(items, others)? }
        }
        _ => return (left == right).then(|| left.clone()),
    })
}

fn widen_fields<T>(
    left: &[(String, T)],
    right: &[(String, T)],
    widen: fn(&T, &T) -> Option<T>,
) -> Option<Vec<(String, T)>> {
    let pair = |((name, left), (other, right)): (&(String, T), &(String, T))| {
        Some((name.clone(), widen(left, right).filter(|_| name == other)?))
    };
    left.iter().zip(right).map(pair).collect::<Option<_>>().filter(|_| left.len() == right.len())
}

fn widen_array(left: &ArrayType, right: &ArrayType) -> Option<ArrayType> {
    let dim = |at: usize| {
        let [left, right] = [left, right].map(|array| array.dims.get(at).copied().unwrap_or(Dim::Fixed(1)));
        if left == right { left } else { Dim::Any { hint: typical(left).max(typical(right)) } }
    };
    let dims = (0..left.dims.len().max(right.dims.len())).map(dim).collect();
    ((left.class, left.complex) == (right.class, right.complex)).then(|| ArrayType { dims, ..left.clone() })
}

fn typical(dim: Dim) -> usize {
    let (Dim::Fixed(size) | Dim::Bounded { hint: size, .. } | Dim::Any { hint: size }) = dim;
    size
}

/// An example value with each `coder.typeof` in it replaced by ones of that type, which suit most arguments.
pub fn example_of(value: &Value) -> mat2cuda_array::Result<Value> {
    let all = |items: &[Value]| items.iter().map(example_of).collect::<mat2cuda_array::Result<Vec<_>>>();
    Ok(match (value, value.as_object::<CoderType>()) {
        (_, Some(CoderType { constant: Some(constant), .. })) => constant.clone(),
        (_, Some(declared)) => {
            let of = declared.of.resolve(&mut |_| Ok(Value::empty())).unwrap_or(mat2cuda_compile::Type::String);
            let ones = |leaf: ArrayType| {
                Array::filled(leaf.class, leaf.complex, leaf.dims.into_iter().map(typical).collect(), Number::Real(1.0))
            };
            let leaves: mat2cuda_array::Result<Vec<_>> = of.leaves().into_iter().map(ones).collect();
            super::assemble(&of, &mut leaves?.into_iter())
        }
        (Value::Cell(cell), _) => CellArray::new(cell.dims(), all(cell.items())?).into(),
        (Value::Struct(records), _) => {
            let mut example = StructArray::new(records.dims());
            for (name, items) in records.fields() {
                example.field_mut(name).clone_from_slice(&all(items)?);
            }
            example.into()
        }
        _ => value.clone(),
    })
}
