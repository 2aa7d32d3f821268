//! Input types: `coder.typeof`, `coder.newtype` and `coder.Constant`.

use mat2cuda_array::{Class, Value};
use mat2cuda_compile::{ArrayType, Dim};

use super::Call;
use crate::values::{CoderType, literal, type_of};
use crate::{InputType, Result};

/// `coder.typeof(example, size, varies, 'Gpu', true)`
pub(super) fn type_like(call: &mut Call) -> Result<Vec<Value>> {
    let example = call.args.first().ok_or_else(|| call.wrong("give an example value"))?;
    sized(call, type_of(example).map_err(|why| call.wrong(why))?, 1)
}

/// `coder.newtype(class, size, varies, 'complex', true)`, or with a struct or cell of types after the class.
pub(super) fn new_type(call: &mut Call) -> Result<Vec<Value>> {
    let name = call.text(0, "a class name")?;
    let complex = call.flag("complex").unwrap_or(false);
    match (name.as_str(), Class::from_name(&name), call.args.get(1)) {
        (_, Some(class), _) => {
            sized(call, InputType::Array(ArrayType { class, complex, dims: vec![Dim::Fixed(1); 2] }), 1)
        }
        ("struct" | "cell", _, Some(members)) => sized(call, type_of(members).map_err(|why| call.wrong(why))?, 2),
        ("constant", _, Some(value)) => fixed_to(call, value),
        ("string", ..) => Ok(vec![CoderType::value(InputType::String)]),
        _ => Err(call.wrong(format_args!("inputs of class '{name}' are not supported"))),
    }
}

pub(super) fn constant(call: &mut Call) -> Result<Vec<Value>> {
    fixed_to(call, call.args.first().ok_or_else(|| call.wrong("give a value"))?)
}

fn fixed_to(call: &Call, value: &Value) -> Result<Vec<Value>> {
    let expression = literal(value)
        .ok_or_else(|| call.wrong(format_args!("a {} cannot be a constant input", value.class_name())))?;
    Ok(vec![Value::object(CoderType {
        of: InputType::Constant(expression),
        constant: Some(value.clone()),
        on_gpu: false,
    })])
}

/// `makeHeterogeneous` and `makeHomogeneous`. Each cell keeps its own type here, which serves for both.
pub(super) fn same_type(call: &mut Call) -> Result<Vec<Value>> {
    let example = call.args.first().ok_or_else(|| call.wrong("give a type"))?;
    sized(call, type_of(example).map_err(|why| call.wrong(why))?, call.args.len())
}

/// `coder.cstructname(type, name)`
pub(super) fn named_struct(call: &mut Call) -> Result<Vec<Value>> {
    let name = call.text(1, "a name")?;
    call.tools.job.note(format!("structs are named struct0_T and so on in C++, so add a typedef for `{name}`"));
    same_type(call)
}

/// Applies the arguments from `first` on: the size, the variable-size flags, and the options.
fn sized(call: &Call, of: InputType, first: usize) -> Result<Vec<Value>> {
    let numbers = |value: &Value| {
        value.to_array().ok().filter(|array| array.class() != Class::Char).map(|array| array.to_f64s().to_vec())
    };
    let mut given = call.args.iter().skip(first).map_while(numbers);
    let mut declared = Ok(CoderType { of, constant: None, on_gpu: false });
    if let Some(extents) = given.next() {
        declared = declared.and_then(|of| of.resized(&extents, &given.next().unwrap_or_default()));
    }
    let inherited = call.args[0].as_object::<CoderType>().is_some_and(|example| example.on_gpu);
    let declared = declared.and_then(|of| of.placed(call.flag("Gpu").unwrap_or(inherited)));
    Ok(vec![Value::object(declared.map_err(|why| call.wrong(why))?)])
}
