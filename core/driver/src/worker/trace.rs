//! What the steps of one call did, and when.

use serde::{Deserialize, Serialize};

/// One warm call, with host arrays in and out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Trace {
    /// One for each of the compiler's steps.
    pub steps: Vec<StepTimes>,
    pub timeline: Vec<Interval>,
    /// The whole call, with the cost of observing it.
    pub traced_ms: f64,
    /// Whether the call went on after the timeline was full.
    pub truncated: bool,
}

/// Totals over a call.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StepTimes {
    pub runs: u64,
    /// The host's own work, launching included, but not its waits or its copies.
    pub host_ms: f64,
    pub waits: u64,
    /// Kernels or library calls, with the operations that the library calls stand for.
    pub device: Traffic,
    /// These three count bytes.
    pub uploads: Traffic,
    pub downloads: Traffic,
    pub device_copies: Traffic,
    /// The launch with the most blocks.
    pub launch: Option<Launch>,
    /// For each array that it uses: its place in the compiler's list, its mean bytes, and its most.
    pub arrays: Vec<(usize, f64, f64)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Traffic {
    pub count: u64,
    pub amount: f64,
    pub ms: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Launch {
    pub blocks: u32,
    pub threads: u32,
    pub registers: u32,
    pub local_bytes: u32,
    pub shared_bytes: u32,
    /// How many blocks fit on one multiprocessor.
    pub resident_blocks: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Interval {
    pub kind: IntervalKind,
    pub step: usize,
    pub start_ms: f64,
    pub ms: f64,
    /// The bytes of a copy, or the operations of a library call.
    pub amount: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum IntervalKind {
    Host,
    Wait,
    Kernel,
    Library,
    Upload,
    Download,
    DeviceCopy,
}
