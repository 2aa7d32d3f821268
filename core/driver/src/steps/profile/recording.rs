//! What was measured. Verdicts and advice are worked out from it, here or on another machine.

use std::collections::BTreeMap;
use std::path::Path;

use mat2cuda_compile::metrics::{Line, Step, StepKind, Work};
use serde::{Deserialize, Serialize};

use super::ratio;
use crate::worker::{Ceilings, StepTimes, Times, Trace};
use crate::{Error, Gpu, Listing, Result, files};

/// The version of the JSON that we write. Fields may be added without changing it.
pub const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    #[serde(default)]
    pub format: u32,
    pub name: String,
    pub gpu: Gpu,
    #[serde(flatten)]
    pub times: Times,
    /// The same code on the CPU, unless that was not asked for or took too long.
    pub cpu_ms: Option<f64>,
    #[serde(default)]
    pub cpu_gave_up: bool,
    pub ceilings: Ceilings,
    #[serde(default)]
    pub recording: Recording,
}

/// One call, step by step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    /// Whether nvcc was allowed to fuse multiplications and additions.
    pub fused: bool,
    /// The command that makes the call under one of NVIDIA's tools.
    pub command: String,
    pub trace: Trace,
    /// One for each step.
    pub work: Vec<Work>,
    pub listing: Listing,
}

/// The time that a line of MATLAB accounts for in a warm call.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct LineTime {
    #[serde(flatten)]
    pub line: Line,
    pub gpu_ms: f64,
    pub copy_ms: f64,
    pub host_ms: f64,
    /// Of the time of all lines; and the same with all copies left out.
    pub share: f64,
    pub share_without_copies: f64,
}

impl Profile {
    /// Whether a file that the user names is to be read as a profile.
    pub fn is_recording(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension == "json")
    }

    /// Reads what [`Self::to_json`] wrote, on this machine or another.
    pub fn read(path: &Path) -> Result<Profile> {
        let bytes = files::read_at_most(path, 256)?;
        let refuse = |cause: String, hint: &str| Error::file("read the profile", path, cause).hint(hint);
        let damaged = |cause: String| refuse(cause, "record one with `mat2cuda profile --json FILE`");
        let json: serde_json::Value = serde_json::from_slice(&bytes).map_err(|cause| damaged(cause.to_string()))?;
        if json["format"].as_u64() > Some(FORMAT.into()) {
            return Err(refuse("a later version of mat2cuda recorded it".into(), "update mat2cuda here"));
        }
        let profile = Profile::deserialize(json).map_err(|cause| damaged(cause.to_string()))?;
        if profile.recording.is_consistent() { Ok(profile) } else { Err(damaged("its parts do not match".into())) }
    }
}

impl Recording {
    /// Whether every number that stands for a step, an array, a kernel or a file has one.
    fn is_consistent(&self) -> bool {
        let (steps, arrays) = (self.listing.metrics.steps.len(), self.listing.metrics.arrays.len());
        self.listing.is_consistent()
            && [self.trace.steps.len(), self.work.len()] == [steps; 2]
            && self.trace.timeline.iter().all(|interval| interval.step < steps)
            && self.trace.steps.iter().flat_map(|step| &step.arrays).all(|used| used.0 < arrays)
    }

    pub(crate) fn steps(&self) -> impl Iterator<Item = (&Step, &StepTimes, &Work)> {
        let steps = self.listing.metrics.steps.iter().zip(&self.trace.steps).zip(&self.work);
        steps.map(|((step, times), work)| (step, times, work))
    }

    /// The most bytes that an array had when the GPU used it.
    pub(crate) fn bytes_of(&self, array: usize) -> Option<f64> {
        let uses = self.trace.steps.iter().flat_map(|step| &step.arrays);
        uses.filter(|used| used.0 == array).map(|used| used.2).reduce(f64::max)
    }

    /// The time of the loops that never use the GPU.
    pub(crate) fn host_loops_ms(&self) -> f64 {
        self.steps().filter(|(step, ..)| step.kind == StepKind::HostLoop).map(|(_, times, _)| times.host_ms).sum()
    }

    /// In the order of the source. A kernel's time is shared among its lines by their work, which is an estimate.
    pub fn lines(&self) -> Vec<LineTime> {
        let mut times = BTreeMap::<&Line, [f64; 3]>::new();
        for (step, own, work) in self.steps().filter(|(_, own, _)| own.runs > 0) {
            let [gpu, copy, host] = times.entry(&step.line).or_default();
            *gpu += if work.shares.is_empty() { own.device.ms } else { 0.0 };
            *copy += own.uploads.ms + own.downloads.ms + own.device_copies.ms;
            *host += own.host_ms;
            work.shares.iter().for_each(|(line, share)| times.entry(line).or_default()[0] += share * own.device.ms);
        }
        let total = times.values().flatten().sum();
        let computing = times.values().map(|[gpu, _, host]| gpu + host).sum();
        let line_time = |(line, [gpu_ms, copy_ms, host_ms]): (&Line, [f64; 3])| LineTime {
            line: line.clone(),
            gpu_ms,
            copy_ms,
            host_ms,
            share: ratio(gpu_ms + copy_ms + host_ms, total),
            share_without_copies: ratio(gpu_ms + host_ms, computing),
        };
        times.into_iter().map(line_time).collect()
    }
}

impl LineTime {
    /// Lines with less of the time are not worth showing.
    pub const LEAST_SHARE: f64 = 0.005;

    pub fn matters(&self) -> bool {
        self.share.max(self.share_without_copies) >= LineTime::LEAST_SHARE
    }

    pub fn ms(&self) -> f64 {
        self.gpu_ms + self.copy_ms + self.host_ms
    }
}
