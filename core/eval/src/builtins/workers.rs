//! Stand-ins for the workers of Parallel Computing Toolbox. All work is done here and in order.

use mat2cuda_array::{CellArray, Value};

use super::call::{MANY, Native, effect, items, one};
use crate::objects::{self, Instance};

pub const NATIVES: &[Native] = &[
    effect("labindex", 0..=0, |_, _| one(1.0)),
    effect("numlabs", 0..=0, |_, _| one(1.0)),
    effect("parfeval", 2..=MANY, |this, call| {
        let call = call.skip(usize::from(call.args[0].as_object::<Instance>().is_some()));
        let count = call.count(1)?;
        let outputs = this.call_value(&call.args[0], call.args[2..].to_vec(), count)?;
        one(Instance::new(
            "parallel.FevalFuture",
            [("State", Value::text("finished")), ("OutputArguments", CellArray::row(outputs.into_vec()).into())],
        ))
    }),
    effect("fetchOutputs", 1..=1, |_, call| {
        Ok(items(&call.read(0, "what `parfeval` returned", |future| objects::property(future, "OutputArguments"))?)
            .into())
    }),
];
