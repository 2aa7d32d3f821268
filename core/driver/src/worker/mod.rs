//! Generated code runs in a child process, so that a crash, a GPU fault or an endless loop cannot take us with it.
//! This file is our side; `serve` is the child's.

mod card;
mod ceilings;
mod kernels;
mod program;
mod protocol;
mod recorder;
mod serve;
mod stopwatch;
mod timing;
mod trace;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use mat2cuda_array::{Array, Dims};
use mat2cuda_compile::ArrayType;
use mat2cuda_runtime::abi::MAX_RANK;
use serde::de::DeserializeOwned;

pub use ceilings::Ceilings;
pub use protocol::{Fault, Times};
pub use serve::serve_as_worker;
pub use trace::{Interval, IntervalKind, Launch, StepTimes, Trace};

use crate::machine::linux::{self, Channel};
use crate::machine::process::{POLL, STOPPED_REMEDY};
use crate::{Error, Gpu, Job, Result};
use protocol::{Call, Reply, Request, Slot, end_of};

/// The argument that makes the `mat2cuda` program call `serve_as_worker`.
pub const WORKER_FLAG: &str = "--worker";

static PROGRAM: OnceLock<PathBuf> = OnceLock::new();

/// Names the `mat2cuda` program that runs generated code, for tests, whose own executable is not it.
/// The environment variable `MAT2CUDA` overrides it.
pub fn use_worker(program: &Path) {
    PROGRAM.get_or_init(|| std::env::var_os("MAT2CUDA").map_or_else(|| program.to_owned(), PathBuf::from));
}

/// The `mat2cuda` program.
pub fn program() -> io::Result<PathBuf> {
    PROGRAM.get().cloned().map_or_else(std::env::current_exe, Ok)
}

pub struct Worker {
    child: Child,
    channel: BufReader<Channel>,
    memory: File,
    job: Job,
    /// Whether a request is unanswered, so that the child would not notice us leaving.
    busy: bool,
    deadline: Option<Instant>,
}

/// One call of generated code.
pub struct Arguments<'a> {
    pub signature: usize,
    pub inputs: &'a [Array],
    pub outputs: &'a [ArrayType],
}

/// What a call of generated code gave, or the error that it raised.
pub type Ran<T> = std::result::Result<T, Fault>;

/// Takes what the code prints, with its file: 1 or 2.
pub type Printer<'a> = &'a mut dyn FnMut(i32, &str);

impl Worker {
    pub fn start(job: &Job) -> Result<Worker> {
        let start = || {
            let (child, channel, memory) = linux::spawn_worker(Command::new(program()?).arg(WORKER_FLAG))?;
            channel.set_read_timeout(Some(POLL))?;
            Ok(Worker {
                child,
                channel: BufReader::new(channel),
                memory,
                job: job.clone(),
                busy: false,
                deadline: None,
            })
        };
        start().map_err(|cause: io::Error| Error::bug(format!("cannot start the worker process: {cause}")))
    }

    /// Makes requests act as if cancelled once this much time has passed.
    pub fn give_up_after(&mut self, patience: Duration) {
        self.deadline = Some(Instant::now() + patience);
    }

    /// Where there is no such card, the error says why.
    pub fn describe(&mut self, card: usize) -> Result<Gpu> {
        const REMEDY: &str = "this needs an NVIDIA GPU and its driver; without one you can still generate code, and \
                              check it on the CPU (`--on cpu`)";
        self.ask(&Request::Describe { card }, |reason| Error::missing(reason, REMEDY))
    }

    pub fn use_card(&mut self, card: usize) -> Result<()> {
        self.ask(&Request::UseCard { card }, |reason| {
            Error::missing(reason, "run `mat2cuda doctor`, or check on the CPU")
        })
    }

    pub fn load(&mut self, library: &Path, name: &str) -> Result<()> {
        self.ask(&Request::Load { library: library.to_owned(), name: name.to_owned() }, failure)
    }

    pub fn measure_ceilings(&mut self, cublas: Option<PathBuf>) -> Result<Ceilings> {
        self.ask(&Request::MeasureCeilings { cublas }, failure)
    }

    /// The outputs, and the seconds that the call took in the worker.
    pub fn call(&mut self, call: &Arguments, print: Printer) -> Result<Ran<(Vec<Array>, f64)>> {
        let request = Request::Call(self.share(call)?);
        let (slots, seconds): (Vec<Slot>, f64) = match self.exchange(&request, print, failure)? {
            Ok(outputs) => outputs,
            Err(fault) => return Ok(Err(fault)),
        };
        let arrays = slots.iter().zip(call.outputs).map(|(slot, output)| self.read(slot, output));
        Ok(Ok((arrays.collect::<Result<_>>()?, seconds)))
    }

    pub fn time(&mut self, call: &Arguments) -> Result<Ran<Times>> {
        self.measure(call, Request::Time)
    }

    pub fn time_on_cpu(&mut self, call: &Arguments) -> Result<Ran<f64>> {
        self.measure(call, Request::TimeOnCpu)
    }

    /// For a build with probes between its steps.
    pub fn trace(&mut self, call: &Arguments, steps: usize) -> Result<Ran<Trace>> {
        self.measure(call, |call| Request::Trace { call, steps })
    }

    /// For a build whose kernels count.
    pub fn count(&mut self, call: &Arguments, counters: usize) -> Result<Ran<Vec<u64>>> {
        self.measure(call, |call| Request::Count { call, counters })
    }

    fn measure<T: DeserializeOwned>(&mut self, call: &Arguments, how: impl FnOnce(Call) -> Request) -> Result<Ran<T>> {
        let request = how(self.share(call)?);
        self.exchange(&request, &mut |_, _| (), failure)
    }

    /// For a request that runs no generated code.
    fn ask<T: DeserializeOwned>(&mut self, request: &Request, failed: fn(String) -> Error) -> Result<T> {
        self.exchange(request, &mut |_, _| (), failed)?.map_err(|fault| Error::bug(fault.message))
    }

    fn share(&mut self, call: &Arguments) -> Result<Call> {
        let mut inputs = Vec::new();
        for array in call.inputs {
            if array.dims().iter().any(|&extent| i32::try_from(extent).is_err()) {
                return Err(Error::input(format!("an input is {}, but no dimension may pass 2^31 - 1", array.dims())));
            }
            let size = std::array::from_fn::<_, MAX_RANK, _>(|dim| array.dims().extent(dim) as i32);
            let slot = Slot { offset: end_of(&inputs), bytes: array.bytes().len(), size };
            let written = self.memory.seek(SeekFrom::Start(slot.offset as u64));
            written.and_then(|_| self.memory.write_all(array.bytes())).map_err(short_of_memory)?;
            inputs.push(slot);
        }
        let width = |output: &ArrayType| output.class.bytes() * if output.complex { 2 } else { 1 };
        Ok(Call { signature: call.signature, inputs, output_widths: call.outputs.iter().map(width).collect() })
    }

    fn read(&mut self, slot: &Slot, output: &ArrayType) -> Result<Array> {
        let mut bytes = vec![0; slot.bytes];
        let found = self.memory.seek(SeekFrom::Start(slot.offset as u64));
        found.and_then(|_| self.memory.read_exact(&mut bytes)).map_err(short_of_memory)?;
        let dims: Dims = slot.size.iter().map(|&extent| extent as usize).collect();
        Array::from_bytes(output.class, output.complex, dims, &bytes).map_err(|cause| Error::input(cause.message))
    }

    /// `failed` takes the reason why the worker could not do what it was asked.
    fn exchange<T: DeserializeOwned>(
        &mut self,
        request: &Request,
        print: Printer,
        failed: fn(String) -> Error,
    ) -> Result<Ran<T>> {
        self.busy = true;
        protocol::send(self.channel.get_ref(), request).map_err(|_| self.crash())?;
        let mut line = Vec::new();
        loop {
            if self.job.is_cancelled() || self.deadline.is_some_and(|deadline| Instant::now() > deadline) {
                return Err(Error::cancelled());
            }
            match self.channel.read_until(b'\n', &mut line) {
                Err(cause) if matches!(cause.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut) => continue,
                _ => {}
            }
            let reply = serde_json::from_slice(&line).map_err(|_| self.crash())?;
            self.busy = matches!(reply, Reply::Print { .. });
            match reply {
                Reply::Print { file, text } => print(file, &text),
                Reply::Done(answer) => {
                    return T::deserialize(answer).map(Ok).map_err(|cause| failure(cause.to_string()));
                }
                Reply::Fault(fault) => return Ok(Err(fault)),
                Reply::Failed(reason) => return Err(failed(reason)),
            }
            line.clear();
        }
    }

    fn crash(&mut self) -> Error {
        let ended = |how: &dyn Display| format!("the process running the generated code ended ({how})");
        match self.finish(Duration::from_secs(1)) {
            Some(status) if linux::was_stopped(status) => Error::missing(ended(&status), STOPPED_REMEDY),
            Some(status) => Error::bug(ended(&status)).hint(
                "unless C++ of your own crashed, this is a fault in mat2cuda; please report it with your function",
            ),
            None => Error::bug(ended(&"it stopped answering")),
        }
    }

    /// Lets the child end by itself for a while, then ends it.
    fn finish(&mut self, patience: Duration) -> Option<std::process::ExitStatus> {
        self.channel.get_ref().shutdown(std::net::Shutdown::Both).ok();
        let start = Instant::now();
        loop {
            match self.child.try_wait() {
                Ok(None) if start.elapsed() < patience => std::thread::sleep(Duration::from_millis(1)),
                Ok(None) => break drop(self.child.kill().and_then(|()| self.child.wait())),
                ended => return ended.ok().flatten(),
            }
        }
        None
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // An idle worker frees its memory and leaves, which is what a sanitizer needs to see.
        self.finish(if self.busy { Duration::ZERO } else { Duration::from_secs(20) });
    }
}

fn failure(reason: String) -> Error {
    if reason == card::FULL {
        Error::missing(reason, "free some of its memory, or use smaller inputs")
    } else {
        Error::bug(reason)
    }
}

fn short_of_memory(cause: io::Error) -> Error {
    Error::missing(format!("cannot pass arrays to the generated code: {cause}"), "free some memory")
}
