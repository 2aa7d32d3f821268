//! Times generated code on the GPU, step by step, beside what the card can do; and says what follows from that.

mod advice;
mod baseline;
mod kernels;
mod nsight;
mod recording;
mod topic;
mod verdict;

use std::fs::File;

use mat2cuda_compile::metrics::{Operations, Probes, StepKind, Work};

pub use advice::Advice;
pub(crate) use kernels::ratio;
pub use kernels::{Bound, KernelFigures};
pub use nsight::call_for_nsight;
pub use recording::{LineTime, Profile, Recording};
pub use topic::Topic;

use self::baseline::OnCpu;
use super::card::usable_card;
use super::target::Target;
use crate::build::{Cache, Effort, Key};
use crate::machine::{Toolkit, linux};
use crate::session::{Call, Code, Runnable, Sources};
use crate::worker::{Ceilings, StepTimes, Worker};
use crate::{Device, Gpu, Job, Listing, Project, Result, Settings, Signature};

#[derive(Clone, Copy, Debug, Default)]
pub struct ProfileOptions {
    /// Measure the card's ceilings afresh, though they are in the cache.
    pub remeasure: bool,
    /// Leave out the comparison with the CPU.
    pub skip_cpu: bool,
}

/// Times the test's first call. The test stops there, so the function is never interpreted.
pub fn profile(project: &Project, options: ProfileOptions, job: &Job) -> Result<Profile> {
    let sources = Sources::open(project)?;
    usable_card(project.settings.cuda_device, job)?;
    profile_call(&sources, &first_call(&sources, job)?, options, job)
}

/// The steps of the test's first call on the CPU stand-in. The counts are those of a GPU; the times are not.
pub fn record_on_cpu(project: &Project, job: &Job) -> Result<Recording> {
    let sources = Sources::open(project)?;
    let call = first_call(&sources, job)?;
    let subject = Subject::new(&sources, &call, Device::Cpu, job)?;
    subject.record(subject.target.start(&subject.traced, Effort::Quick, job)?, Effort::Quick)
}

pub(crate) fn profile_call(sources: &Sources, call: &Call, options: ProfileOptions, job: &Job) -> Result<Profile> {
    let gpu = usable_card(sources.project.settings.cuda_device, job)?;
    let subject = Subject::new(sources, call, Device::Gpu, job)?;
    let on_cpu = if options.skip_cpu { None } else { Some(OnCpu::new(&subject)?) };
    let Subject { target, shipped, traced, counting, .. } = &subject;
    // Everything is built first, so that no compiler competes with the timing. What fails here fails again later.
    let mut runnable = std::thread::scope(|scope| {
        let quiet = || job.filtered(|_| None);
        let builds = on_cpu.iter().flat_map(|own| own.forms.iter().map(|code| (&own.target, code)));
        for (target, code) in builds.chain([(target, counting)]) {
            scope.spawn(move || target.library(code, &target.folder(code), Effort::Full, &quiet()).is_ok());
        }
        scope.spawn(move || target.resources(shipped, &quiet()).is_ok());
        target.start(traced, Effort::Full, job)
    })?;
    let _turn = take_turn(job)?;
    job.stage("Timing");
    let times = runnable.measure(call, &sources.resolver, Worker::time)?;
    let ceilings = ceilings(&gpu, &mut runnable.worker, options, job)?;
    let mut recording = subject.record(runnable, Effort::Full)?;
    recording.listing.resources = target.resources(shipped, job)?;
    let (cpu_ms, cpu_gave_up) = on_cpu.map_or((None, false), |on_cpu| on_cpu.time(&subject));
    job.proceed()?;
    let name = sources.entries[call.entry].name.clone();
    Ok(Profile { format: recording::FORMAT, name, gpu, times, cpu_ms, cpu_gave_up, ceilings, recording })
}

/// Two profiles at once would time each other.
fn take_turn(job: &Job) -> Result<File> {
    job.stage("Waiting for another profile to end");
    Cache::open()?.lock(&Key::default().with("profiling"), job)
}

fn first_call(sources: &Sources, job: &Job) -> Result<Call> {
    job.stage("Running the test up to its first call");
    sources.first_call(job)
}

fn signatures(sources: &Sources, call: &Call, job: &Job) -> Result<Vec<Signature>> {
    match (&sources.project.signatures[..], sources.project.args.is_empty()) {
        ([], true) => Ok(vec![sources.signature_of(call)?]),
        _ => Ok(super::define::define(sources, job)?.signatures),
    }
}

/// A call, and its code in three forms.
struct Subject<'a> {
    sources: &'a Sources<'a>,
    call: &'a Call,
    job: &'a Job,
    target: Target,
    signatures: Vec<Signature>,
    shipped: Code,
    /// With the same kernels, and a host function that reports its steps.
    traced: Code,
    counting: Code,
}

impl<'a> Subject<'a> {
    fn new(sources: &'a Sources<'a>, call: &'a Call, device: Device, job: &'a Job) -> Result<Self> {
        let settings = Settings { nsight: false, ..sources.project.settings.for_running(device) };
        let (target, dropped) = Target::new(sources.project, settings, job)?.optimised();
        if !dropped.is_empty() {
            let text = format!("a debug build is never timed, so the profile leaves out {}", dropped.join(" "));
            job.note(text);
        }
        let signatures = signatures(sources, call, job)?;
        let shipped = sources.compile(&signatures, &target.settings, job)?;
        let with = |probes| {
            sources.compile(&signatures, &Settings { probes, ..target.settings.clone() }, &job.without_messages())
        };
        let (traced, counting) = (with(Probes::Steps)?, with(Probes::Counts)?);
        Ok(Subject { sources, call, job, target, signatures, shipped, traced, counting })
    }

    /// `traced` is dropped before the counting build starts, so that the two never share the card's memory.
    fn record(&self, mut traced: Runnable, effort: Effort) -> Result<Recording> {
        let Subject { sources, call, job, target, shipped, counting, .. } = self;
        let (steps, counters) = (&shipped.compiled.metrics.steps, &counting.compiled.counters);
        job.stage("Timing each step");
        let trace = traced.measure(call, &sources.resolver, |worker, call| worker.trace(call, steps.len()))?;
        drop(traced);
        let mut counts = vec![0; counters.count()];
        if trace.steps.iter().zip(steps).any(|(times, step)| step.kind == StepKind::Kernel && times.runs > 0) {
            let mut runnable = target.start(counting, effort, job)?;
            job.stage("Counting bytes and operations");
            counts = runnable.measure(call, &sources.resolver, |worker, call| worker.count(call, counters.count()))?;
        }
        let work = |(index, times): (usize, &StepTimes)| {
            let bytes_of = |array: usize| times.arrays.iter().find(|used| used.0 == array).map_or(0.0, |used| used.1);
            let step = &steps[index];
            if step.kind != StepKind::Library {
                return counters.work(index, &counts, bytes_of);
            }
            let [read_bytes, written_bytes] = [&step.reads, &step.writes]
                .map(|all| all.iter().fold(0.0, |sum, &array| sum + bytes_of(array)) * times.runs as f64);
            let in_single = step.reads.iter().any(|&array| shipped.compiled.metrics.arrays[array].class == "single");
            let [fp32, fp64] = [in_single, !in_single].map(|chosen| times.device.amount * f64::from(chosen));
            Work { read_bytes, written_bytes, operations: Operations { fp32, fp64, integer: 0.0 }, ..Work::default() }
        };
        let work = trace.steps.iter().enumerate().map(work).collect();
        let listing = Listing::new(sources, &shipped.compiled, shipped.compiled.code.clone()).portable();
        Ok(Recording { fused: target.flags.fuses(), command: nsight::command(sources.project), trace, work, listing })
    }
}

/// Kept until the machine restarts.
fn ceilings(gpu: &Gpu, worker: &mut Worker, options: ProfileOptions, job: &Job) -> Result<Ceilings> {
    let cublas = Toolkit::find()?.library("cublas").ok();
    let mut measure = || {
        job.stage("Measuring the card");
        worker.measure_ceilings(cublas.clone())
    };
    let (Some(machine), cache) = (linux::gpu_fingerprint(), Cache::open()?) else { return measure() };
    let key = Key::default().with(machine).with(format!("{gpu:?} {cublas:?} {:?}", Ceilings::default()));
    if options.remeasure {
        cache.forget(&key);
    }
    cache.remember(&key, job, measure)
}
