//! Commands to MATLAB's desktop, and stand-ins for its devices and pools. None of them computes anything.

use std::time::{Duration, Instant};

use mat2cuda_array::Value;

use super::call::{Call, MANY, Native, effect, none};
use crate::text::Style;
use crate::{Instance, Interpreter, Result, Values};

pub const NATIVES: &[Native] = &[
    effect("format", 0..=2, format),
    effect("pause", 0..=1, pause),
    effect("gpuDevice", 0..=1, device),
    effect("parpool", 0..=MANY, pool),
    effect("parcluster", 0..=MANY, pool),
    effect("gcp", 0..=1, pool),
    ignored("beep"),
    ignored("clc"),
    ignored("dbclear"),
    ignored("dbstop"),
    ignored("diary"),
    ignored("echo"),
    ignored("gpurng"),
    ignored("home"),
    ignored("mlock"),
    ignored("more"),
    ignored("munlock"),
    ignored("profile"),
    ignored("rehash"),
    ignored("wait"),
];

const fn ignored(name: &'static str) -> Native {
    effect(name, 0..=MANY, |_, _| none())
}

fn format(this: &mut Interpreter, call: Call) -> Result<Values> {
    let (style, words) = (&mut this.session.style, call.words()?.concat().to_lowercase());
    match words.as_str() {
        "" | "default" => *style = Style::default(),
        "compact" | "loose" => style.compact = words == "compact",
        _ => (style.long, style.general) = (words.starts_with("long"), words == "longg" || words == "shortg"),
    }
    none()
}

/// Nobody is there to press a key, so only a finite time is waited for.
fn pause(this: &mut Interpreter, call: Call) -> Result<Values> {
    this.session.figures.show(this.host);
    let seconds = call.args.first().filter(|arg| arg.as_text().is_none()).and_then(Value::as_f64);
    let (start, length) =
        (Instant::now(), seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).unwrap_or_default());
    while let Some(left) = length.checked_sub(start.elapsed()) {
        this.poll()?;
        std::thread::sleep(left.min(Duration::from_millis(20)));
    }
    none()
}

fn device(_: &mut Interpreter, call: Call) -> Result<Values> {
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
    let properties = texts.into_iter().chain(numbers.map(|(name, x)| (name, x.into()))).chain(switches);
    call.if_wanted(Instance::new("parallel.gpu.CUDADevice", properties))
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

fn pool(_: &mut Interpreter, call: Call) -> Result<Values> {
    call.if_wanted(Instance::new("parallel.Pool", [("NumWorkers", cores().into()), ("Connected", true.into())]).open())
}
