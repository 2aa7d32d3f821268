//! The steps. Each blocks until it is done, so call it off the UI thread; none changes or saves the project.

use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::{BuildType, Device, Error, Job, Message, Place, Project, Result, Signature};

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
    /// Each names the call, output and element, with the likely cause as its hint. Empty when the results agree.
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

/// What `generate` made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Generated {
    pub name: String,
    pub build: BuildType,
    pub folder: PathBuf,
    /// Relative to `folder`, `NAME.cu` first.
    pub files: Vec<PathBuf>,
    /// The MEX, library or executable, when one was built.
    pub product: Option<PathBuf>,
    pub log: String,
    pub notes: Vec<Message>,
    pub listing: Listing,
}

/// The CUDA beside the MATLAB that it came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    /// The text of `NAME.cu`.
    pub cuda: String,
    /// The user's files that went into it, the entry point first.
    pub sources: Vec<(PathBuf, String)>,
    /// For each line of `cuda`, where it came from: an index into `sources` and a line, counted from 1.
    pub origins: Vec<Vec<(usize, usize)>>,
    pub remarks: Vec<Remark>,
    pub kernels: Vec<Kernel>,
    /// Where a variable is assigned, and its type.
    pub variables: Vec<(Place, String)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remark {
    pub place: Place,
    pub kind: RemarkKind,
    pub text: String,
}

/// What became of a loop or statement. The numbers index `Listing::kernels`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RemarkKind {
    Kernel(usize),
    Fused(usize),
    Library,
    Host,
    Serial,
    Copy,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Kernel {
    pub name: String,
    pub places: Vec<Place>,
    /// Its lines in `Listing::cuda`, counted from 0.
    pub lines: Range<usize>,
}

/// One line of the environment check.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub label: &'static str,
    /// Listed under the finding before it.
    pub nested: bool,
    /// What was found, or what is wrong with its remedy as the hint.
    pub outcome: std::result::Result<String, Message>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gpu {
    pub name: String,
    pub compute_capability: (u32, u32),
    pub memory_bytes: u64,
    pub multiprocessors: u32,
}

/// Times of the test's first call, in milliseconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub name: String,
    pub gpu: Gpu,
    pub first_call_ms: f64,
    /// Host arrays in and out.
    pub warm_ms: f64,
    /// Inputs and outputs stay on the device.
    pub resident_ms: f64,
    pub input_bytes: u64,
    pub output_bytes: u64,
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

/// Everything in the entry point and its callees that cannot be compiled.
pub fn screen(_project: &Project, _job: &Job) -> Result<Vec<Message>> {
    Err(Error::bug("not built yet"))
}

/// Interprets the test, and gives the types of its calls to the entry point.
pub fn autodefine(_project: &Project, _job: &Job) -> Result<Vec<Signature>> {
    Err(Error::bug("not built yet"))
}

/// Builds the entry point, runs the test with its calls redirected, and compares each with the interpreter.
pub fn check(_project: &Project, _options: CheckOptions, _job: &Job) -> Result<Check> {
    Err(Error::bug("not built yet"))
}

pub fn generate(_project: &Project, _job: &Job) -> Result<Generated> {
    Err(Error::bug("not built yet"))
}

/// What the last `generate` with these settings left on disk.
pub fn last_generated(_project: &Project) -> Option<Generated> {
    None
}

/// Reruns the test against the code in the output folder.
pub fn verify(_project: &Project, _generated: &Generated, _job: &Job) -> Result<Check> {
    Err(Error::bug("not built yet"))
}

/// Packs the output folder and the product as a zip file.
pub fn package(_generated: &Generated, _zip: &Path) -> Result<()> {
    Err(Error::bug("not built yet"))
}

/// The command that compiles `NAME.cu` under the project's settings. It may look for the card, once.
pub fn compile_command(_project: &Project) -> Result<String> {
    Err(Error::bug("not built yet"))
}

pub fn profile(_project: &Project, _job: &Job) -> Result<Profile> {
    Err(Error::bug("not built yet"))
}

pub fn doctor(_job: &Job) -> Result<Vec<Finding>> {
    Err(Error::bug("not built yet"))
}

/// Puts NVIDIA's pip wheels in the user's data folder.
pub fn install_toolkit(_job: &Job) -> Result<PathBuf> {
    Err(Error::bug("not built yet"))
}

/// The card that generated code can run on, or why there is none: no driver, no card, no nvcc.
pub fn usable_gpu(_job: &Job) -> Result<Gpu> {
    Err(Error::missing("no NVIDIA driver is installed", "check on the CPU instead"))
}

/// Names the `mat2cuda` program that runs generated code, for tests, whose own executable is not it.
/// The environment variable `MAT2CUDA` overrides it.
pub fn use_worker(_program: &Path) {}
