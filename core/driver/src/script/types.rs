//! Input types: `coder.typeof`, `coder.newtype` and `coder.Constant`.

use mat2cuda_array::{Class, Value};
use mat2cuda_compile::{ArrayType, Dim};

use super::Call;
use crate::project::DEFAULT_HINT;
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
        ("string", ..) => Ok(declare(InputType::String, None)),
        _ => Err(call.wrong(format_args!("inputs of class '{name}' are not supported"))),
    }
}

pub(super) fn constant(call: &mut Call) -> Result<Vec<Value>> {
    fixed_to(call, call.args.first().ok_or_else(|| call.wrong("give a value"))?)
}

fn fixed_to(call: &Call, value: &Value) -> Result<Vec<Value>> {
    let expression = literal(value)
        .ok_or_else(|| call.wrong(format_args!("a {} cannot be a constant input", value.class_name())))?;
    Ok(declare(InputType::Constant(expression), Some(value.clone())))
}

fn declare(of: InputType, constant: Option<Value>) -> Vec<Value> {
    vec![Value::object(CoderType { of, constant, on_gpu: false })]
}

/// Applies the arguments from `first` on: the size, and then the options.
fn sized(call: &Call, of: InputType, first: usize) -> Result<Vec<Value>> {
    let inherited = call.args[0].as_object::<CoderType>().is_some_and(|example| example.on_gpu);
    let (of, on_gpu) = (resized(call, of, first)?, call.flag("Gpu").unwrap_or(inherited));
    if on_gpu && !matches!(of, InputType::Array(_)) {
        return Err(call.wrong(format_args!("a {of} cannot be on the GPU")).hint("pass its arrays as separate inputs"));
    }
    Ok(vec![Value::object(CoderType { of, constant: None, on_gpu })])
}

/// Applies the size and the variable-size flags that start at argument `first`.
fn resized(call: &Call, of: InputType, first: usize) -> Result<InputType> {
    let numbers = |value: &Value| {
        value.to_array().ok().filter(|array| array.class() != Class::Char).map(|array| array.to_f64s().to_vec())
    };
    let mut given = call.args.iter().skip(first).map_while(numbers);
    let (Some(mut extents), varies) = (given.next(), given.next().unwrap_or_default()) else {
        return Ok(of);
    };
    let own: Vec<_> = match &of {
        InputType::Array(array) => array.dims.clone(),
        _ => Vec::new(),
    };
    if extents.len() < 2 {
        let own = |at: usize| {
            own.get(at).map_or(1.0, |dim| match *dim {
                Dim::Fixed(size) | Dim::Bounded { max: size, .. } => size as f64,
                Dim::Any { .. } => f64::INFINITY,
            })
        };
        extents = (0..call.args[0].dims().len().max(2))
            .map(|at| extents.first().copied().unwrap_or_else(|| own(at)))
            .collect();
    }
    if varies.len() > 1 && varies.len() != extents.len() {
        return Err(call.wrong("give one variable-size flag, or one for each dimension"));
    }
    let dim = |(at, &extent): (usize, &f64)| {
        // A single flag leaves dimensions of 1 fixed.
        let varies = if let [all] = varies[..] {
            all != 0.0 && extent != 1.0
        } else {
            varies.get(at).is_some_and(|flag| *flag != 0.0)
        };
        let seen = if let Some(&Dim::Fixed(seen @ 2..)) = own.get(at) { Some(seen) } else { None };
        match extent {
            f64::INFINITY => Ok(Dim::Any { hint: seen.unwrap_or(DEFAULT_HINT) }),
            _ if !(0.0..=f64::from(i32::MAX)).contains(&extent) || extent.fract() != 0.0 => {
                Err(call.wrong(format_args!("{extent} is not a size")))
            }
            _ if varies => Ok(Dim::Bounded { max: extent as usize, hint: extent as usize }),
            _ => Ok(Dim::Fixed(extent as usize)),
        }
    };
    let dims = extents.iter().enumerate().map(dim).collect::<Result<_>>()?;
    of.resized(dims).map_err(|why| call.wrong(why))
}
