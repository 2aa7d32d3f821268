//! Generated code loaded in a worker, called with MATLAB values.

use std::path::{Path, PathBuf};

use mat2cuda_array::{Array, Value};
use mat2cuda_compile::{ArrayType, Entry, Signature};
use mat2cuda_eval::{self as eval, Resolver};

use super::{Answer, Call, Code, Places};
use crate::values::{Fit, assemble, flatten};
use crate::worker::{Arguments, Fault, Ran, Worker};
use crate::{Device, Error, ErrorKind, Job, Result, Settings};

pub struct Runnable {
    pub worker: Worker,
    pub device: Device,
    /// Each signature, with its place among the project's entry points.
    entries: Vec<(Entry, (usize, Signature))>,
    files: Vec<PathBuf>,
}

impl Runnable {
    /// Loads the library that `build` gives. The card wakes up in the meantime.
    pub fn start(code: &Code, settings: &Settings, job: &Job, build: impl FnOnce() -> Result<PathBuf>) -> Result<Self> {
        let mut worker = Worker::start(job)?;
        let card = (settings.device == Device::Gpu).then(|| settings.cuda_device.unwrap_or(0));
        let library = std::thread::scope(|scope| {
            let waking = scope.spawn(|| card.map_or(Ok(()), |card| worker.use_card(card)));
            let library = build()?;
            waking.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).map(|()| library)
        })?;
        worker.load(&library, &code.compiled.name)?;
        Ok(Runnable {
            worker,
            device: settings.device,
            entries: code.compiled.entries.iter().cloned().zip(code.signatures.iter().cloned()).collect(),
            files: code.files.clone(),
        })
    }

    /// The answer, with any error placed among the sources of `resolver`, and the seconds that the call took.
    /// Arguments of no known signature are an error of kind `Input`.
    pub fn call(&mut self, call: &Call, resolver: &Resolver, job: &Job) -> Result<(Answer, f64)> {
        let (signature, inputs, outputs) = self.choose(call)?;
        let arguments = Arguments { signature, inputs: &inputs, outputs: &outputs };
        match self.worker.call(&arguments, &mut |file, text| job.print(file == 2, text))? {
            Ok((arrays, seconds)) => {
                let mut arrays = arrays.into_iter();
                let values = self.entries[signature].0.outputs.iter().map(|(_, of)| assemble(of, &mut arrays));
                Ok((Ok(values.take(call.nargout.max(1)).collect()), seconds))
            }
            Err(fault) => Ok((Err(self.raised(fault, resolver)?), 0.0)),
        }
    }

    /// Has the worker measure the call in some way. An error that the call raises is then a failure.
    pub fn measure<T>(
        &mut self,
        call: &Call,
        resolver: &Resolver,
        how: impl FnOnce(&mut Worker, &Arguments) -> Result<Ran<T>>,
    ) -> Result<T> {
        let (signature, inputs, outputs) = self.choose(call)?;
        match how(&mut self.worker, &Arguments { signature, inputs: &inputs, outputs: &outputs })? {
            Ok(measured) => Ok(measured),
            Err(fault) => Err(resolver.failure(&self.raised(fault, resolver)?)),
        }
    }

    /// The signature that takes these arguments, with the arrays that go in and the types of those that come out.
    fn choose(&self, call: &Call) -> Result<(usize, Vec<Array>, Vec<ArrayType>)> {
        let own: Vec<_> = self.entries.iter().enumerate().filter(|(_, (_, (entry, _)))| *entry == call.entry).collect();
        let Some((_, (first, _))) = own.first() else {
            return Err(Error::input("the function that is called here has no input types").hint("define them again"));
        };
        let mut reasons = Vec::new();
        for fit in [Fit::Exact, Fit::Loose] {
            reasons.clear();
            for &(index, (entry, (_, signature))) in &own {
                match flatten_call(entry, signature, &call.args, call.nargout, fit) {
                    Ok(inputs) => {
                        return Ok((index, inputs, entry.outputs.iter().flat_map(|(_, of)| of.leaves()).collect()));
                    }
                    Err(reason) => reasons.push(reason),
                }
            }
        }
        reasons.dedup();
        Err(Error::input(format!("this call of {} does not fit: {}", first.name, reasons.join("; or ")))
            .hint("define the input types again, or allow any size"))
    }

    /// A failure of CUDA itself is nothing that a script could catch.
    fn raised(&self, fault: Fault, resolver: &Resolver) -> Result<eval::Error> {
        if fault.of_device {
            let text = format!("on the {}: {}", self.device.label(), fault.message);
            return Err(match fault.identifier.as_str() {
                "mat2cuda:race" => Error::input(fault.message)
                    .hint("remove any `coder.gpu.kernel` from that loop; if it has none, this is a fault in mat2cuda"),
                "mat2cuda:tooLarge" => Error::input(text),
                "mat2cuda:noDevice" => Error::new(ErrorKind::Missing, text),
                _ if fault.message.to_lowercase().contains("out of memory") => Error::new(ErrorKind::Missing, text),
                _ => Error::bug(text),
            });
        }
        let named = |file: &&PathBuf| !fault.file.is_empty() && file.ends_with(Path::new(&fault.file));
        let span = self.files.iter().find(named).and_then(|file| resolver.span_at(file, fault.line, fault.column));
        let mut error = span.into_iter().fold(eval::Error::new(fault.identifier, fault.message), eval::Error::at);
        error.origin = span;
        Ok(error)
    }
}

fn flatten_call(
    entry: &Entry,
    of: &Signature,
    args: &[Value],
    nargout: usize,
    fit: Fit,
) -> std::result::Result<Vec<Array>, String> {
    if args.len() != of.inputs.len() {
        return Err(format!("it has {} inputs, but the code was generated for {}", args.len(), of.inputs.len()));
    }
    if nargout > of.nargout || (fit == Fit::Exact && nargout != of.nargout) {
        return Err(format!("it asks for {nargout} outputs, but the code was generated for {}", of.nargout));
    }
    let mut leaves = Vec::new();
    for ((name, of), value) in entry.inputs.iter().zip(args) {
        flatten(name, value, of, fit, &mut leaves)?;
    }
    Ok(leaves)
}
