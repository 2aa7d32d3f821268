//! Runs the test on generated code, and compares every call with the interpreter.

use serde::{Deserialize, Serialize};

use super::card::{lacking, usable_card};
use super::define::{Recorded, define};
use super::judge::Judge;
use super::target::{Loaded, Target, load_generated};
use crate::build::Effort;
use crate::session::{Console, Sources};
use crate::{Device, ErrorKind, Generated, Job, Message, Project, Result, Severity, Signature};

/// A test that the interpreter gets through this fast is not worth optimising for, nor is one that takes this long
/// for each line to be compiled.
const QUICK_SECONDS: f64 = 0.05;
const QUICK_SECONDS_A_LINE: f64 = 2e-4;

/// How generated code compared with the interpreter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Check {
    pub device: Device,
    pub calls: usize,
    /// The largest difference in any output, relative to that output's largest magnitude.
    pub largest_difference: f64,
    /// Time inside the entry point, over all calls.
    pub interpreted_seconds: f64,
    pub generated_seconds: f64,
    /// Each names the call, output and element; the first has the likely cause as its hint. Empty when results agree.
    pub differences: Vec<Message>,
    pub notes: Vec<Message>,
}

impl Check {
    pub fn agrees(&self) -> bool {
        self.differences.is_empty()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CheckOptions {
    /// `None` means the GPU when there is one.
    pub on: Option<Device>,
    /// Replaces the bound on relative differences.
    pub tolerance: Option<f64>,
}

/// Builds the entry point, runs the test with its calls redirected, and compares each with the interpreter.
pub fn check(project: &Project, options: CheckOptions, job: &Job) -> Result<Check> {
    let sources = Sources::open(project)?;
    let (device, reason) = match options.on {
        Some(Device::Cpu) => (Device::Cpu, None),
        Some(Device::Gpu) => usable_card(project.settings.cuda_device, job).map(|_| (Device::Gpu, None))?,
        None => lacking(project.settings.cuda_device, job)?.map_or((Device::Gpu, None), |why| (Device::Cpu, Some(why))),
    };
    let note = reason.map(|reason| Message::new(Severity::Note, format!("checked on the CPU: {reason}")));
    let target = Target::new(project, project.settings.for_running(device), job)?;
    // A test that fails here runs again below, where the generated code reports the error itself.
    let definition = define(&sources, job)?;
    let code = sources.compile(&definition.signatures, &target.settings, job)?;
    let limit = QUICK_SECONDS.max(QUICK_SECONDS_A_LINE * code.compiled.code.lines().count() as f64);
    let quick = definition.seconds.is_some_and(|seconds| seconds < limit);
    let runnable = target.start(&code, if quick { Effort::Quick } else { Effort::Full }, job)?;
    let loaded = Loaded { code, runnable, note, target };
    compare_test(&sources, &definition.signatures, loaded, definition.calls, options.tolerance, job)
}

/// Reruns the test against the code in the output folder.
pub fn verify(project: &Project, generated: &Generated, job: &Job) -> Result<Check> {
    let sources = Sources::open(project)?;
    let loaded = load_generated(&sources, generated, job)?;
    compare_test(&sources, &generated.signatures, loaded, Vec::new(), None, job)
}

fn compare_test(
    sources: &Sources,
    signatures: &[Signature],
    mut loaded: Loaded,
    recorded: Vec<Recorded>,
    tolerance: Option<f64>,
    job: &Job,
) -> Result<Check> {
    let device = loaded.runnable.device;
    job.stage(format!("Running the test on the {}", device.label()));
    let console = Console::new(&sources.resolver, &job.muted());
    let mut judge = Judge::new(sources, &console, &loaded, recorded, tolerance, job);
    let outcome = sources.run_test(job, &mut |call, site| {
        let generated = loaded.runnable.call(&call, &sources.resolver, job)?;
        judge.judge(call, generated, site)
    });
    drop(loaded.runnable);

    let Judge { mut check, first_difference, more_differences, .. } = judge;
    match outcome {
        Err(error) if check.agrees() || error.kind != ErrorKind::Input => return Err(error),
        // A test may well fail on wrong results, and the difference is then the news.
        Err(error) => {
            check.notes.push(Message::new(Severity::Note, format!("the test stopped: {}", error.messages[0].text)))
        }
        Ok(()) => {}
    }
    if let Some(suspects) = first_difference {
        suspects.explain(sources, signatures, &loaded.target, &mut check.differences[0], job)?;
    }
    if more_differences > 0 {
        check.notes.push(Message::new(Severity::Note, format!("{more_differences} more differences are not shown")));
    }
    Ok(check)
}
