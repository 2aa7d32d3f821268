//! Stand-ins for Parallel Computing Toolbox, so that scripts written for it run unchanged. All work is done here and
//! in order.

use mat2cuda_array::{CellArray, Value};

use super::call::{Call, MANY, Native, effect, items, one};
use super::system::ignored;
use crate::objects::{self, Instance};
use crate::{Interpreter, Result, Values};

pub const NATIVES: &[Native] = &[
    effect("gpuDevice", 0..=1, |_, call| {
        let texts = [("Name", "the mat2cuda interpreter"), ("ComputeCapability", "0.0")]
            .map(|(name, text)| (name, Value::text(text)));
        let numbers = [
            ("Index", 1.0),
            ("MaxThreadsPerBlock", 1024.0),
            ("SIMDWidth", 32.0),
            ("MultiprocessorCount", 1.0),
            ("TotalMemory", f64::INFINITY),
            ("AvailableMemory", f64::INFINITY),
        ];
        let switches =
            ["SupportsDouble", "DeviceSupported", "DeviceAvailable", "DeviceSelected"].map(|name| (name, true.into()));
        call.if_wanted(Instance::new(
            "parallel.gpu.CUDADevice",
            texts.into_iter().chain(numbers.map(|(name, x)| (name, x.into()))).chain(switches),
        ))
    }),
    effect("gpuDeviceCount", 0..=1, |_, _| one(1.0)),
    effect("canUseGPU", 0..=0, |_, _| one(true)),
    effect("existsOnGPU", 1..=1, |_, _| one(true)),
    effect("gpuArray.zeros", 0..=MANY, on_host),
    effect("gpuArray.ones", 0..=MANY, on_host),
    effect("gpuArray.eye", 0..=MANY, on_host),
    effect("gpuArray.rand", 0..=MANY, on_host),
    effect("gpuArray.randn", 0..=MANY, on_host),
    effect("gpuArray.linspace", 0..=MANY, on_host),
    effect("gpuArray.colon", 0..=MANY, on_host),
    ignored("gpurng"),
    ignored("wait"),
    effect("parpool", 0..=MANY, pool),
    effect("parcluster", 0..=MANY, pool),
    effect("gcp", 0..=1, pool),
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

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

fn on_host(this: &mut Interpreter, call: Call) -> Result<Values> {
    one(this.call_builtin(call.name.trim_start_matches("gpuArray."), call.args.to_vec())?)
}

fn pool(_: &mut Interpreter, call: Call) -> Result<Values> {
    call.if_wanted(Instance::new("parallel.Pool", [("NumWorkers", cores().into()), ("Connected", true.into())]).open())
}
