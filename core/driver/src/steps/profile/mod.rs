//! Times generated code on the GPU, beside what the card can do.

mod export;
mod verdict;

use std::time::Duration;

use mat2cuda_compile::RemarkKind;
use serde::{Deserialize, Serialize};

use super::doctor::usable_card;
use super::target::Target;
use crate::build::Effort;
use crate::machine::Toolkit;
use crate::session::{Call, Code, Places, Sources};
use crate::{Device, Gpu, Job, Message, Project, Result, Severity, Times};

/// How long the same code may take on the CPU before we stop waiting for it.
const CPU_PATIENCE: Duration = Duration::from_secs(3);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub name: String,
    pub gpu: Gpu,
    #[serde(flatten)]
    pub times: Times,
    /// The same code on the CPU stand-in, unless that took too long.
    pub cpu_ms: Option<f64>,
    pub ceilings: Ceilings,
    /// What limits the speed, and then each loop that stayed serial.
    pub advice: Vec<Message>,
}

/// What this card does at best, measured.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ceilings {
    pub fill_gb_per_s: f64,
    /// Counting the bytes read and the bytes written.
    pub copy_gb_per_s: f64,
    /// A bare `cublasDgemm` of two 1024x1024 matrices, when cuBLAS is installed.
    pub dgemm_1024_ms: Option<f64>,
    pub l2_cache_bytes: usize,
}

/// Times the test's first call. The test stops there, so the function is never interpreted.
pub fn profile(project: &Project, job: &Job) -> Result<Profile> {
    let sources = Sources::open(project)?;
    usable_card(project.settings.cuda_device, job)?;
    job.stage("Running the test up to its first call");
    profile_call(&sources, &sources.first_call(job)?, job)
}

pub(crate) fn profile_call(sources: &Sources, call: &Call, job: &Job) -> Result<Profile> {
    let project = sources.project;
    let gpu = usable_card(project.settings.cuda_device, job)?;
    let mut target = Target::new(project, project.settings.for_running(Device::Gpu), job)?;
    // Debug code would be timed as if it were the real thing.
    target.flags.cuda.retain(|flag| !["-G", "--device-debug", "-DM2C_SAFE_BUILD"].contains(&flag.as_str()));
    let signatures = match (&project.signatures[..], project.args.is_empty()) {
        ([], true) => vec![sources.signature_of(call)?],
        _ => super::define::define(sources, job)?.signatures,
    };
    let code = sources.compile(&signatures, &target.settings, job)?;
    let mut runnable = target.start(&code, Effort::Full, job)?;
    job.stage("Timing");
    let times = runnable.time(call, &sources.resolver)?;
    job.stage("Measuring the card");
    let ceilings = runnable.worker.measure_ceilings(Toolkit::find()?.library("cublas").ok())?;
    drop(runnable);
    let cpu_ms = time_on_cpu(sources, &code, call, job).ok();
    job.proceed()?;

    let serial = code.compiled.remarks.iter().filter(|remark| remark.kind == RemarkKind::Serial);
    let serial = serial.map(|remark| {
        Message::new(Severity::Note, format!("serial: {}", remark.text)).at(Some(sources.resolver.locate(remark.span)))
    });
    let advice = verdict::on(&times, cpu_ms, &ceilings).into_iter().chain(serial).collect();
    Ok(Profile { name: sources.entries[call.entry].name.clone(), gpu, times, cpu_ms, ceilings, advice })
}

/// The second of two calls, because the first also fills the memory pools.
fn time_on_cpu(sources: &Sources, code: &Code, call: &Call, job: &Job) -> Result<f64> {
    let target = Target::new(sources.project, sources.project.settings.for_running(Device::Cpu), job)?;
    let mut runnable = target.start(code, Effort::Full, job)?;
    job.stage("Timing the same code on the CPU");
    runnable.worker.give_up_after(CPU_PATIENCE);
    let mut run = || runnable.call(call, &sources.resolver, &job.muted());
    let (answer, seconds) = run().and_then(|_| run())?;
    answer.map(|_| seconds * 1e3).map_err(|error| sources.resolver.failure(&error))
}
