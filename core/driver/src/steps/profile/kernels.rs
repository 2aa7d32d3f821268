//! Each kernel and library call, set against what the card can do.

use mat2cuda_compile::metrics::{Line, Operations, Step, StepKind, Work};
use serde::Serialize;

use super::Profile;
use crate::Resources;
use crate::report::units::{count, percent, time};
use crate::worker::{Launch, StepTimes};

/// The share of a ceiling from which tuning a kernel no longer pays.
pub(super) const AT_THE_LIMIT: f64 = 0.85;
/// Below this share of both ceilings, something else holds a kernel back.
const FAR_FROM_THE_LIMIT: f64 = 0.3;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct KernelFigures {
    /// Its place among the compiler's steps.
    pub step: usize,
    pub name: String,
    #[serde(flatten)]
    pub line: Line,
    pub launches: u64,
    /// All its launches in one call.
    pub ms: f64,
    pub launch: Option<Launch>,
    /// How many of its threads have work.
    pub threads: f64,
    pub resources: Option<Resources>,
    /// The share of the card's threads that it can keep resident.
    pub occupancy: Option<f64>,
    pub read_bytes: f64,
    pub written_bytes: f64,
    pub operations: Operations,
    /// The time that its bytes, and its operations, would take at the measured ceilings, as shares of `ms`.
    pub memory_share: f64,
    pub compute_share: f64,
    /// The share of its arithmetic's issue slots that diverging threads leave empty.
    pub idle_share: f64,
    pub fits_in_l2: bool,
    pub bound: Bound,
    pub verdict: String,
}

/// What limits a kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Bound {
    Memory,
    Compute,
    /// It is over almost as soon as it has started.
    Launch,
    Threads,
    Latency,
    /// A library call, of whose inside we know nothing.
    Library,
}

impl KernelFigures {
    pub fn bytes(&self) -> f64 {
        self.read_bytes + self.written_bytes
    }

    /// How near it is to the nearer ceiling.
    pub fn share(&self) -> f64 {
        self.memory_share.max(self.compute_share)
    }

    fn explain(&self) -> String {
        let share = percent(self.share());
        match self.bound {
            Bound::Launch => {
                let each = time(self.ms / self.launches as f64);
                format!("too little work: it is over in {each}, about what a launch costs")
            }
            Bound::Threads => format!("too few threads: {} cannot fill this card", count(self.threads)),
            Bound::Latency => {
                format!("near neither limit ({share} of the nearer): it waits on latency, barriers or atomics")
            }
            Bound::Library => "inside a library, which is tuned already".to_owned(),
            Bound::Memory if self.fits_in_l2 => {
                format!("memory-bound, at {share} of what this card reaches; its arrays fit in L2, which flatters that")
            }
            Bound::Memory if self.share() >= AT_THE_LIMIT => {
                format!("memory-bound, at {share} of what this card reaches: nothing left to gain")
            }
            Bound::Memory => format!("memory-bound, at {share} of what this card reaches"),
            // Products have units of their own on some cards.
            Bound::Compute if self.launch.is_none() && self.share() > 1.0 => {
                "compute-bound, in a library that outruns the card's plain arithmetic: nothing left to gain".to_owned()
            }
            Bound::Compute if self.share() >= AT_THE_LIMIT => {
                format!("compute-bound, at about {share} of what this card reaches: only less arithmetic would gain")
            }
            Bound::Compute if self.idle_share >= 0.1 => format!(
                "compute-bound, at about {share} of what this card reaches; threads idle for {} while their neighbours go on",
                percent(self.idle_share)
            ),
            Bound::Compute => format!("compute-bound, at about {share} of what this card reaches"),
        }
    }
}

/// Zero where there is nothing to divide by.
pub(crate) fn ratio(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

impl Profile {
    /// Those that ran, in the program's order.
    pub fn kernels(&self) -> Vec<KernelFigures> {
        let ran = self.recording.steps().enumerate().filter(|(_, (_, times, _))| times.device.count > 0);
        ran.map(|(index, (step, times, work))| self.figures(index, step, times, work)).collect()
    }

    /// The most that this build's kernels can do in FP32 and in FP64. Unfused, an instruction is one operation.
    pub(crate) fn reachable_gflops(&self) -> [f64; 2] {
        [self.ceilings.fp32_gflops, self.ceilings.fp64_gflops]
            .map(|rate| rate / if self.recording.fused { 1.0 } else { 2.0 })
    }

    /// How many threads the card runs at once.
    pub(super) fn capacity(&self) -> f64 {
        f64::from(self.gpu.multiprocessors) * f64::from(self.ceilings.threads_per_multiprocessor)
    }

    fn figures(&self, index: usize, step: &Step, times: &StepTimes, work: &Work) -> KernelFigures {
        let (card, ms, is_library) = (&self.ceilings, times.device.ms, step.kind == StepKind::Library);
        let Work { read_bytes, written_bytes, operations, .. } = *work;
        // Memory is fastest in one direction.
        let one_way = read_bytes.min(written_bytes) < (read_bytes + written_bytes) / 16.0;
        let gb_per_s = if one_way { card.fill_gb_per_s } else { card.copy_gb_per_s };
        let [fp32, fp64] = if is_library { [card.fp32_gflops, card.fp64_gflops] } else { self.reachable_gflops() };
        let compute_ns = ratio(operations.fp64, fp64) + ratio(operations.fp32 + operations.integer, fp32);
        let launch = times.launch.filter(|_| !is_library);
        let resident = |launch: Launch| {
            f64::from(launch.blocks.min(launch.resident_blocks.saturating_mul(self.gpu.multiprocessors)))
        };
        let mut figures = KernelFigures {
            step: index,
            name: step.name.clone(),
            line: step.line.clone(),
            launches: times.device.count,
            ms,
            launch,
            threads: launch
                .map_or(0.0, |own| f64::from(own.blocks) * f64::from(own.threads))
                .min(step.threads.value().unwrap_or(f64::INFINITY)),
            resources: self.recording.listing.resources.get(&step.name).copied(),
            occupancy: launch.map(|launch| ratio(resident(launch) * f64::from(launch.threads), self.capacity())),
            read_bytes,
            written_bytes,
            operations,
            memory_share: ratio(ratio(read_bytes + written_bytes, gb_per_s), ms * 1e6),
            compute_share: ratio(compute_ns, ms * 1e6),
            idle_share: ratio(work.idle_operations, work.idle_operations + operations.total()),
            fits_in_l2: times.arrays.iter().map(|used| used.1).sum::<f64>() <= card.l2_cache_bytes as f64,
            bound: Bound::Latency,
            verdict: String::new(),
        };
        let (share, is_brief) = (figures.share(), ms / (times.device.count as f64) < card.launch_ms);
        figures.bound = match () {
            () if is_brief && share < AT_THE_LIMIT => Bound::Launch,
            () if is_library && share < FAR_FROM_THE_LIMIT => Bound::Library,
            () if !is_library && share < 0.5 && figures.threads < self.capacity() / 8.0 => Bound::Threads,
            () if share.max(ratio(figures.compute_share, 1.0 - figures.idle_share)) < FAR_FROM_THE_LIMIT => {
                Bound::Latency
            }
            () if figures.memory_share * (1.0 - figures.idle_share) > figures.compute_share => Bound::Memory,
            () => Bound::Compute,
        };
        KernelFigures { verdict: figures.explain(), ..figures }
    }
}
