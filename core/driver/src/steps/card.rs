//! Which GPU there is, and whether generated code can run on it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::build::{Cache, Key};
use crate::machine::{Toolkit, linux};
use crate::worker::Worker;
use crate::{ErrorKind, Job, Result};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gpu {
    pub name: String,
    pub compute_capability: (u32, u32),
    pub memory_bytes: u64,
    pub multiprocessors: u32,
}

/// The card with this number, or the default one. The driver is slow to wake, so its answer is cached.
pub(super) fn card(number: Option<usize>, job: &Job) -> Result<Gpu> {
    let number = number.unwrap_or(0);
    let (Some(fingerprint), Ok(cache)) = (linux::gpu_fingerprint(), Cache::open()) else {
        return ask_driver(number, job);
    };
    cache.remember(&Key::default().with(fingerprint).with(number.to_string()), job, || ask_driver(number, job))
}

pub(super) fn ask_driver(number: usize, job: &Job) -> Result<Gpu> {
    Worker::start(job)?.describe(number)
}

pub(super) fn usable_card(number: Option<usize>, job: &Job) -> Result<Gpu> {
    card(number, job).and_then(|gpu| Toolkit::find().map(|_| gpu))
}

/// The card that generated code can run on, or why there is none: no driver, no card, no nvcc.
pub fn usable_gpu(job: &Job) -> Result<Gpu> {
    usable_card(None, job)
}

/// Why generated code has to run on the CPU, if it has.
pub(super) fn lacking(number: Option<usize>, job: &Job) -> Result<Option<String>> {
    match usable_card(number, job) {
        Err(mut error) if error.kind == ErrorKind::Missing => Ok(Some(error.messages.swap_remove(0).text)),
        found => found.map(|_| None),
    }
}

impl fmt::Display for Gpu {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (major, minor) = self.compute_capability;
        write!(f, "{}, compute capability {major}.{minor}, {} MiB", self.name, self.memory_bytes >> 20)
    }
}
