//! `inputParser`: a handle to the struct that the library's `m2c.parser` works on.

use mat2cuda_array::{StructArray, Value};

use super::call::{Call, MANY, Native, effect, none, one};
use crate::objects::Instance;
use crate::{Interpreter, Result, Values};

pub const NATIVES: &[Native] = &[
    effect("inputParser", 0..=0, |this, call| {
        let blank = this.call_builtin("m2c.parser", vec![Value::text(call.name)])?;
        one(Instance::new("inputParser", properties(&blank)))
    }),
    effect("addRequired", 2..=3, method),
    effect("addOptional", 3..=4, method),
    effect("addParameter", 3..=4, method),
    effect("addParamValue", 3..=4, method),
    effect("parse", 1..=MANY, method),
];

fn properties(state: &Value) -> impl Iterator<Item = (&str, Value)> {
    state.as_struct().into_iter().flat_map(StructArray::fields).map(|(name, values)| (name, values[0].clone()))
}

fn method(this: &mut Interpreter, call: Call) -> Result<Values> {
    let (parser, blank) = (call.object::<Instance>(0, "an inputParser")?, vec![Value::text("inputParser")]);
    let blank = this.call_builtin("m2c.parser", blank)?;
    let state = StructArray::scalar(properties(&blank).map(|(name, first)| (name, parser.get(name).unwrap_or(first))));
    let state = this.call_builtin("m2c.parser", [&[Value::text(call.name), state.into()], &call.args[1..]].concat())?;
    properties(&state).try_for_each(|(name, value)| parser.set(name, value)).and_then(|()| none())
}
