//! The clock and the machine.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use mat2cuda_array::{StructArray, Value};

use super::call::{Call, Native, effect, none, one, one_text, pure};
use crate::objects::Instance;
use crate::{Error, ErrorKind, Interpreter, Result, Values};

static START: LazyLock<Instant> = LazyLock::new(Instant::now);

pub const NATIVES: &[Native] = &[
    effect("m2c.now", 0..=0, |_, _| one(START.elapsed().as_secs_f64())),
    effect("timeit", 1..=2, timeit),
    effect("gputimeit", 1..=2, timeit),
    effect("exit", 0..=2, exit),
    effect("quit", 0..=2, exit),
    effect("onCleanup", 1..=1, |this, call| {
        this.session.has_cleanups = true;
        one(Instance::new("onCleanup", [("task", call.args[0].clone())]))
    }),
    effect("getenv", 1..=1, |this, call| {
        let name = call.text(0)?;
        one_text(&this.session.environment.get(&name).cloned().or_else(|| std::env::var(name).ok()).unwrap_or_default())
    }),
    effect("setenv", 1..=2, |this, call| {
        this.session.environment.insert(call.text(0)?, call.text_or(1, "")?);
        none()
    }),
    pure("ispc", 0..=0, |_| one(cfg!(windows))),
    pure("ismac", 0..=0, |_| one(cfg!(target_os = "macos"))),
    pure("isunix", 0..=0, |_| one(cfg!(unix))),
    pure("isdeployed", 0..=0, |_| one(false)),
    effect("computer", 0..=1, |_, _| {
        one_text(if cfg!(windows) {
            "PCWIN64"
        } else if cfg!(target_os = "macos") {
            "MACA64"
        } else {
            "GLNXA64"
        })
    }),
    effect("version", 0..=1, |_, _| one_text(concat!("mat2cuda ", env!("CARGO_PKG_VERSION")))),
    effect("ver", 0..=1, |_, call| {
        call.if_wanted(StructArray::scalar([
            ("Name", Value::text("mat2cuda")),
            ("Version", Value::text(env!("CARGO_PKG_VERSION"))),
        ]))
    }),
    effect("verLessThan", 2..=2, |_, _| one(false)),
    effect("isMATLABReleaseOlderThan", 1..=3, |_, _| one(false)),
    effect("license", 0..=3, |_, _| one(1.0)),
    effect("usejava", 1..=1, |_, _| one(false)),
    effect("matlabroot", 0..=0, |_, _| one_text("")),
    effect("mexext", 0..=0, |_, _| one_text("mex")),
    effect("maxNumCompThreads", 0..=1, |_, call| call.if_wanted(super::desktop::cores())),
];

/// The median of a few calls, after one that warms up. A call that takes over a second is timed once.
fn timeit(this: &mut Interpreter, call: Call) -> Result<Values> {
    let nargout = if call.args.len() > 1 { call.count(1)? } else { 0 };
    let mut time = || {
        let start = Instant::now();
        this.call_value(&call.args[0], Vec::new(), nargout).map(|_| start.elapsed())
    };
    let repeats = if time()? > Duration::from_secs(1) { 1 } else { 5 };
    let mut times = (0..repeats).map(|_| time()).collect::<Result<Vec<_>>>()?;
    times.sort();
    one(times[repeats / 2].as_secs_f64())
}

fn exit(_: &mut Interpreter, call: Call) -> Result<Values> {
    let status = call.args.first().and_then(Value::as_f64).unwrap_or(0.0) as i32;
    Err(Error::of_kind(ErrorKind::Exit(status), &format!("the script called `{}` with status {status}", call.name)))
}
