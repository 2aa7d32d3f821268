//! The command line's grammar.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueHint};
use mat2cuda_core::{BuildType, Device};

const STATUS: &str = "Exit status: 0 fine, 1 a fault in your code or input, 2 wrong usage, \
3 something is missing on this machine, 4 results differ, 101 a fault in mat2cuda.";

/// Turns MATLAB functions into readable, fast CUDA. With no command, opens the wizard.
#[derive(Parser)]
#[command(name = "mat2cuda", version, args_conflicts_with_subcommands = true, after_help = STATUS)]
pub struct Arguments {
    /// A project, a function or a recorded profile, to open in the wizard
    #[arg(value_name = "FILE.prj | FILE.m | FILE.json", value_parser = project_or_function, value_hint = ValueHint::FilePath)]
    pub open: Option<PathBuf>,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Interpret a MATLAB script; `codegen`, `coder.*` and calls to NAME_mex work inside it
    Run {
        #[arg(value_name = "SCRIPT.m", required_unless_present = "code", conflicts_with = "code")]
        script: Option<PathBuf>,
        /// Statements to run in place of a script
        #[arg(short = 'e', value_name = "CODE", allow_hyphen_values = true)]
        code: Option<String>,
        /// Save each figure in this folder, as figureN.png
        #[arg(long, value_name = "DIR")]
        figures: Option<PathBuf>,
    },
    /// List everything in a function that cannot be compiled
    Screen {
        #[arg(value_name = "FILE.m")]
        file: PathBuf,
    },
    /// Build a function, run its test with the calls redirected, and compare each call with the interpreter
    Check {
        #[command(flatten)]
        source: Source,
        /// Where to run [default: the GPU when there is one]
        #[arg(long, value_parser = device())]
        on: Option<Device>,
        /// The largest relative difference that agrees [default: 1e-9, and 1e-4 for single]
        #[arg(long, value_name = "X", value_parser = tolerance)]
        tol: Option<f64>,
        /// Run on the CPU, and stop at the first data race in a kernel
        #[arg(long, conflicts_with = "on")]
        races: bool,
    },
    /// Generate CUDA, and build it
    Codegen(Codegen),
    /// Time the test's first call on the GPU, and say what to change; or show a FILE.json that this recorded
    Profile(super::profile::Options),
    /// Check the GPU, the CUDA toolkit and the compilers
    Doctor {
        /// First put NVIDIA's pip wheels in your data folder (1.8 GB)
        #[arg(long)]
        install_toolkit: bool,
    },
    /// List the example projects, or copy one into the current folder
    Example { name: Option<String> },
    /// Print a project as a MATLAB script that calls `codegen`
    Export {
        #[command(flatten)]
        source: Source,
    },
    /// Print the completions for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Codegen {
    #[command(flatten)]
    pub source: Source,
    /// What to build [default: source, or what the project says]
    #[arg(long, value_parser = build_type())]
    pub build: Option<BuildType>,
    /// `cpu` builds the same code on the stand-in for CUDA
    #[arg(long, value_parser = device())]
    pub on: Option<Device>,
    /// The GPU to build for, such as 9.0 or sm_90 [default: this machine's, or a portable set]
    #[arg(long, value_name = "CAPABILITY")]
    pub arch: Option<String>,
    /// Write report.html
    #[arg(long)]
    pub report: bool,
    /// Add line numbers, and NVTX ranges named after MATLAB lines, for ncu and nsys
    #[arg(long)]
    pub nsight: bool,
    /// The output folder [default: codegen/BUILD/NAME]
    #[arg(short = 'd', value_name = "DIR")]
    pub folder: Option<PathBuf>,
    /// The name of the MEX, library or executable
    #[arg(short = 'o', value_name = "NAME")]
    pub output: Option<String>,
    /// Also pack the result as a zip file
    #[arg(long, value_name = "FILE")]
    pub zip: Option<PathBuf>,
    /// Then rerun the test against what was built
    #[arg(long)]
    pub verify: bool,
}

#[derive(Args)]
pub struct Source {
    /// A project; or a function, with --test or --args
    #[arg(value_name = "FILE.prj | FILE.m")]
    pub file: PathBuf,
    /// Further functions to go into the same build
    #[arg(value_name = "MORE.m", value_parser = function, value_hint = ValueHint::FilePath)]
    pub more: Vec<PathBuf>,
    /// A script (ending in .m), or statements, that call the function
    #[arg(long, value_name = "T", conflicts_with = "args", value_hint = ValueHint::FilePath)]
    pub test: Option<String>,
    /// Example inputs, such as '{zeros(3), coder.typeof(0, [Inf Inf])}'; once for each function
    #[arg(long, value_name = "CELL")]
    pub args: Vec<String>,
    /// Accept any size in every dimension that is not 1
    #[arg(long)]
    pub any_size: bool,
    /// Allow fused multiply-add, and rewrites that move a result by a few ulps
    #[arg(long)]
    pub fast: bool,
    /// Options for nvcc
    #[arg(long, value_name = "F", allow_hyphen_values = true)]
    pub flags: Vec<String>,
    /// Make kernels even of small parallel work
    #[arg(long)]
    pub all_kernels: bool,
    /// Show the compilers' commands and output
    #[arg(short, long)]
    pub verbose: bool,
}

fn project_or_function(word: &str) -> Result<PathBuf, String> {
    let known = Path::new(word)
        .extension()
        .is_some_and(|extension| extension == "m" || extension == "prj" || extension == "json");
    known.then(|| word.into()).ok_or_else(|| "it is not a command, a .prj file or a .m file".to_owned())
}

fn function(word: &str) -> Result<PathBuf, String> {
    word.ends_with(".m").then(|| word.into()).ok_or_else(|| "a further entry point is a .m file".to_owned())
}

fn tolerance(word: &str) -> Result<f64, String> {
    word.parse().ok().filter(|x: &f64| x.is_finite() && *x >= 0.0).ok_or_else(|| "give a number from 0 up".to_owned())
}

fn device() -> impl TypedValueParser<Value = Device> {
    PossibleValuesParser::new(["cpu", "gpu"]).map(|word| if word == "cpu" { Device::Cpu } else { Device::Gpu })
}

fn build_type() -> impl TypedValueParser<Value = BuildType> {
    let names = PossibleValuesParser::new(BuildType::ALL.map(BuildType::name));
    names.try_map(|word| BuildType::from_name(&word).ok_or("no such build type"))
}
