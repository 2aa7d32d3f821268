//! What we and the worker say to each other, a line of JSON at a time. Arrays travel in the shared memory.

use std::io::{self, Write};
use std::path::PathBuf;

use mat2cuda_runtime::abi::MAX_RANK;
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    /// Describes a card without making a context on it.
    Describe {
        card: usize,
    },
    /// Makes this card the one that later requests use.
    UseCard {
        card: usize,
    },
    Load {
        library: PathBuf,
        name: String,
    },
    Call(Call),
    Time(Call),
    TimeOnCpu(Call),
    Trace {
        call: Call,
        steps: usize,
    },
    Count {
        call: Call,
        counters: usize,
    },
    MeasureCeilings {
        cublas: Option<PathBuf>,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Call {
    pub signature: usize,
    pub inputs: Vec<Slot>,
    /// The bytes in one element of each output.
    pub output_widths: Vec<usize>,
}

/// An array in the shared memory.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Slot {
    pub offset: usize,
    pub bytes: usize,
    pub size: [i32; MAX_RANK],
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    /// Any number of these come before the answer.
    Print { file: i32, text: String },
    /// What the request asked for.
    Done(serde_json::Value),
    /// The generated code raised an error.
    Fault(Fault),
    /// The worker could not do what it was asked.
    Failed(String),
}

impl Reply {
    pub fn of(answer: impl Serialize) -> Reply {
        serde_json::to_value(answer).map_or_else(|cause| Reply::Failed(cause.to_string()), Reply::Done)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fault {
    /// Whether CUDA failed, rather than the MATLAB code.
    pub of_device: bool,
    pub message: String,
    pub identifier: String,
    pub file: String,
    pub line: usize,
    pub column: usize,
}

/// One call, timed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Times {
    pub first_call_ms: f64,
    /// Host arrays in and out.
    pub warm_ms: f64,
    /// Inputs and outputs stay on the device.
    pub resident_ms: f64,
    pub input_bytes: usize,
    pub output_bytes: usize,
    /// Kernel launches, and copies between host and device, in a resident call.
    pub launches: u64,
    pub copies: u64,
    pub peak_device_bytes: u64,
}

/// Where the next array goes after these.
pub fn end_of(slots: &[Slot]) -> usize {
    slots.last().map_or(0, |slot| (slot.offset + slot.bytes).next_multiple_of(256))
}

pub fn send(mut channel: impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    channel.write_all(&line)
}
