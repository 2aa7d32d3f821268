//! Times generated code on the GPU, beside what the card can do.

use std::fmt;

use mat2cuda_array::Value;
use serde::{Deserialize, Serialize};

use super::doctor::usable_card;
use super::target::Target;
use crate::build::Effort;
use crate::machine::Toolkit;
use crate::session::Sources;
use crate::{Device, Error, Gpu, Job, Project, Result, Times};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub name: String,
    pub gpu: Gpu,
    #[serde(flatten)]
    pub times: Times,
    pub ceilings: Ceilings,
}

/// What this card does at best, measured.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ceilings {
    pub fill_gb_per_s: f64,
    /// Counting the bytes read and the bytes written.
    pub copy_gb_per_s: f64,
    /// A bare `cublasDgemm` of two 1024x1024 matrices, when cuBLAS is installed.
    pub dgemm_1024_ms: Option<f64>,
}

/// Times the test's first call. The test stops there, so the function is never interpreted.
pub fn profile(project: &Project, job: &Job) -> Result<Profile> {
    let sources = Sources::open(project)?;
    usable_card(project.settings.cuda_device, job)?;
    job.stage("Running the test up to its first call");
    let mut first = None;
    let stopped = sources.run_test(&job.muted(), &mut |args, nargout, _| {
        first = Some((args.to_vec(), nargout));
        Err(Error::cancelled())
    });
    match first {
        Some((args, nargout)) => profile_call(&sources, &args, nargout, job),
        None => Err(stopped.err().unwrap_or_else(Error::cancelled)),
    }
}

pub(crate) fn profile_call(sources: &Sources, args: &[Value], nargout: usize, job: &Job) -> Result<Profile> {
    let project = sources.project;
    let gpu = usable_card(project.settings.cuda_device, job)?;
    let mut target = Target::new(project, project.settings.for_running(Device::Gpu), job)?;
    // Debug code would be timed as if it were the real thing.
    target.flags.cuda.retain(|flag| !["-G", "--device-debug", "-DM2C_SAFE_BUILD"].contains(&flag.as_str()));
    let signatures = match (&project.signatures[..], project.args.is_empty()) {
        ([], true) => vec![sources.signature_of(args, nargout)?],
        _ => super::define::define(sources, job)?.signatures,
    };
    let mut runnable = target.start(&sources.compile(&signatures, &target.settings, job)?, Effort::Full, job)?;
    job.stage("Timing");
    let times = runnable.time(args, nargout, &sources.resolver)?;
    job.stage("Measuring the card");
    let ceilings = runnable.worker.measure_ceilings(Toolkit::find()?.library("cublas").ok())?;
    Ok(Profile { name: project.name(), gpu, times, ceilings })
}

impl Profile {
    /// The least traffic that the call can have, over its resident time.
    pub fn resident_gb_per_s(&self) -> f64 {
        (self.times.input_bytes + self.times.output_bytes) as f64 / self.times.resident_ms / 1e6
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).unwrap_or_default() + "\n"
    }

    /// A row for each number in the JSON.
    pub fn to_csv(&self) -> String {
        let parts = [serde_json::to_value(&self.times), serde_json::to_value(&self.ceilings)];
        let fields = parts.iter().flatten().filter_map(serde_json::Value::as_object).flatten();
        let rows = fields.filter(|(_, value)| value.is_number()).map(|(name, value)| format!("{name},{value}\n"));
        std::iter::once("measure,value\n".to_owned()).chain(rows).collect()
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (times, ceilings) = (&self.times, &self.ceilings);
        let megabytes = |bytes: f64| bytes / 1e6;
        writeln!(f, "{} on {}", self.name, self.gpu)?;
        writeln!(f, "  First call      {:>12.4} ms", times.first_call_ms)?;
        let [inputs, outputs] = [times.input_bytes, times.output_bytes].map(|bytes| megabytes(bytes as f64));
        writeln!(
            f,
            "  Warm            {:>12.4} ms    from and to the host: {inputs:.1} MB in, {outputs:.1} MB out",
            times.warm_ms
        )?;
        writeln!(
            f,
            "  Resident        {:>12.4} ms    launches: {}, copies: {}",
            times.resident_ms, times.launches, times.copies
        )?;
        writeln!(
            f,
            "  Data rate       {:>12.1} GB/s  inputs and outputs, over the resident time",
            self.resident_gb_per_s()
        )?;
        writeln!(f, "  Device memory   {:>12.1} MB    at its peak", megabytes(times.peak_device_bytes as f64))?;
        writeln!(f, "This card, measured")?;
        writeln!(f, "  Fill            {:>12.1} GB/s", ceilings.fill_gb_per_s)?;
        writeln!(f, "  Copy            {:>12.1} GB/s  read and written", ceilings.copy_gb_per_s)?;
        ceilings
            .dgemm_1024_ms
            .iter()
            .try_for_each(|ms| writeln!(f, "  cublasDgemm     {ms:>12.4} ms    1024x1024, bare"))
    }
}
