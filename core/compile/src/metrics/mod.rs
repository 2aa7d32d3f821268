//! What the final IR will do, for reports and profiles: its steps, arrays and copies, and the work in its kernels.
//!
//! `survey` lists the steps and, when asked, puts probes between them; `tally` does the same inside a kernel.

mod counters;
mod memory;
mod operations;
mod strides;
mod survey;
mod tally;

use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};

pub use counters::{Counters, Work};
pub use operations::Operations;
pub(crate) use survey::survey;

/// What is added to the code so that it can be observed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Probes {
    #[default]
    None,
    /// An NVTX range for each step.
    Ranges,
    /// The host reports each step. Kernels are as they ship.
    Steps,
    /// Kernels also count how often each of their parts runs, which makes them slow.
    Counts,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Metrics {
    pub steps: Vec<Step>,
    /// The arrays that the GPU uses.
    pub arrays: Vec<ArrayUse>,
    pub transfers: Vec<Transfer>,
    pub peak_device_bytes: Amount,
}

/// A line of the user's code. The file is relative to the entry point's folder, or else a bare name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Line {
    pub file: String,
    pub line: usize,
}

/// A quantity, as far as the compiler knows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Amount {
    Exactly(f64),
    /// At the sizes that the test used.
    About(f64),
    #[default]
    Unknown,
}

/// A piece of a host function that is timed as one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub kind: StepKind,
    /// Of a kernel or a library call.
    pub name: String,
    pub line: Line,
    /// The host's loops around it, outermost first.
    pub loops_around: Vec<Line>,
    /// The loops in it that run in order.
    pub loops_within: Vec<Line>,
    /// Guesses: how often it runs in a call, and the additions that one run is worth.
    pub runs: f64,
    pub cost: f64,
    /// Places in [`Metrics::arrays`].
    pub reads: Vec<usize>,
    pub writes: Vec<usize>,
    /// How many threads a kernel has work for.
    pub threads: Amount,
    pub strided: Vec<Strided>,
    /// Where a kernel that uses single arrays first works in double.
    pub stray_double: Option<Line>,
    /// It is in the general version of a function, which calls like the test's never reach.
    #[serde(default)]
    pub fallback: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StepKind {
    Host,
    /// A loop that never uses the GPU.
    HostLoop,
    Kernel,
    Library,
    /// Handing the outputs over.
    Return,
}

/// An access whose neighbouring threads are far apart in memory.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Strided {
    pub line: Line,
    pub array: usize,
    /// In elements.
    pub stride: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ArrayUse {
    /// Empty for an intermediate result.
    pub name: String,
    pub class: String,
    pub line: Line,
    pub role: Role,
    pub bytes: Amount,
    /// As for a [`Step`].
    #[serde(default)]
    pub fallback: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Input,
    Output,
    Persistent,
    Temporary,
}

/// A copy between host and GPU that the compiler foresees.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Transfer {
    pub line: Line,
    pub array: usize,
    pub to_device: bool,
    pub in_loop: bool,
    pub reason: String,
}

/// How a [`Line`] names a file, given the entry point's folder.
pub fn file_name(path: &Path, folder: &Path) -> String {
    let bare = || Path::new(path.file_name().unwrap_or_default());
    path.strip_prefix(folder).unwrap_or_else(|_| bare()).to_string_lossy().into_owned()
}

impl Amount {
    pub fn value(self) -> Option<f64> {
        match self {
            Amount::Exactly(value) | Amount::About(value) => Some(value),
            Amount::Unknown => None,
        }
    }

    fn combine(self, other: Amount, with: fn(f64, f64) -> f64) -> Amount {
        match (self, other) {
            (Amount::Exactly(a), Amount::Exactly(b)) => Amount::Exactly(with(a, b)),
            _ => self.value().zip(other.value()).map_or(Amount::Unknown, |(a, b)| Amount::About(with(a, b))),
        }
    }

    fn times(self, other: Amount) -> Amount {
        self.combine(other, |a, b| a * b)
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}
