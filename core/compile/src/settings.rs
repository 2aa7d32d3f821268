//! What to build, and how. Projects save this as it is, so a field keeps its name and meaning.

use std::path::PathBuf;

use mat2cuda_runtime::Target;
use serde::{Deserialize, Serialize};

use crate::metrics::Probes;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub build: BuildType,
    /// `Cpu` builds the same code on the stand-in for CUDA.
    pub device: Device,
    /// The name of the MEX, library or executable; empty means the usual one.
    pub output_name: String,
    /// Relative to the project; `None` means `codegen/<build>/NAME`.
    pub output_folder: Option<PathBuf>,
    pub report: bool,
    /// Write everything that the build type needs, but compile nothing.
    pub source_only: bool,
    /// Allow fused multiply-add, and rewrites that move a result by a few ulps.
    pub fast: bool,
    /// Make kernels even of small parallel work.
    pub all_kernels: bool,
    /// Passed to nvcc after our own flags, split as a shell would.
    pub compiler_flags: String,
    /// Such as `9.0` or `sm_90`; empty means the card's, or with no card a portable set.
    pub compute_capability: String,
    pub cublas: bool,
    pub cufft: bool,
    pub cusolver: bool,
    pub kernel_prefix: String,
    pub comments: bool,
    /// Quote each MATLAB statement above its code.
    pub source_comments: bool,
    /// A cap on the blocks of a kernel; 0 means none.
    pub max_blocks: usize,
    /// Which card to run on; `None` means the default one.
    pub cuda_device: Option<usize>,
    /// Wait for every launch, so that a CUDA failure is reported where it happens.
    pub safe_build: bool,
    /// Line numbers, and NVTX ranges named after MATLAB lines, for NVIDIA's profilers.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub nsight: bool,
    /// Only the profiler sets these two. With no kernels, the code is what a CPU would be given.
    #[serde(skip)]
    pub probes: Probes,
    #[serde(skip)]
    pub no_kernels: bool,
    /// Write `examples/main.cu`. An executable is built from it unless a custom source has the `main`.
    pub example_main: bool,
    pub custom: CustomCode,
    /// Globals that the function reads, each with a MATLAB expression for its value. Others come from the test.
    pub globals: Vec<(String, String)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum BuildType {
    #[default]
    Source,
    Mex,
    Lib,
    Dll,
    Exe,
    Python,
}

impl BuildType {
    pub const ALL: [BuildType; 6] =
        [BuildType::Source, BuildType::Mex, BuildType::Lib, BuildType::Dll, BuildType::Exe, BuildType::Python];

    /// Its word on the command line, and its folder under `codegen/`.
    pub fn name(self) -> &'static str {
        match self {
            BuildType::Source => "source",
            BuildType::Mex => "mex",
            BuildType::Lib => "lib",
            BuildType::Dll => "dll",
            BuildType::Exe => "exe",
            BuildType::Python => "python",
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        BuildType::ALL.into_iter().find(|build| build.name().eq_ignore_ascii_case(name))
    }

    pub fn label(self) -> &'static str {
        match self {
            BuildType::Source => "Source code",
            BuildType::Mex => "MEX",
            BuildType::Lib => "Static library",
            BuildType::Dll => "Dynamic library",
            BuildType::Exe => "Executable",
            BuildType::Python => "Python package",
        }
    }
}

/// The user's own C++ or CUDA, built with the generated code. Paths are relative to the project.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CustomCode {
    pub sources: Vec<PathBuf>,
    pub include_folders: Vec<PathBuf>,
    pub libraries: Vec<PathBuf>,
    /// Put at the top of `NAME.cu`.
    pub source_code: String,
    /// Put at the top of `NAME.h`.
    pub header_code: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Device {
    Cpu,
    Gpu,
}

impl Default for Settings {
    fn default() -> Self {
        Settings {
            build: BuildType::Source,
            device: Device::Gpu,
            output_name: String::new(),
            output_folder: None,
            report: false,
            source_only: false,
            fast: false,
            all_kernels: false,
            compiler_flags: String::new(),
            compute_capability: String::new(),
            cublas: true,
            cufft: true,
            cusolver: true,
            kernel_prefix: String::new(),
            comments: true,
            source_comments: true,
            max_blocks: 0,
            cuda_device: None,
            safe_build: false,
            nsight: false,
            probes: Probes::None,
            no_kernels: false,
            example_main: true,
            custom: CustomCode::default(),
            globals: Vec::new(),
        }
    }
}

impl Settings {
    /// The settings of a library to be run here, whatever is built in the end.
    pub fn for_running(&self, device: Device) -> Settings {
        let Settings { output_name, output_folder, report, source_only, compute_capability, .. } = Settings::default();
        let build = BuildType::Dll;
        Settings { build, device, output_name, output_folder, report, source_only, compute_capability, ..self.clone() }
    }
}

impl Device {
    pub fn label(self) -> &'static str {
        match self {
            Device::Cpu => "CPU",
            Device::Gpu => "GPU",
        }
    }
}

impl From<Device> for Target {
    fn from(device: Device) -> Target {
        match device {
            Device::Cpu => Target::Cpu,
            Device::Gpu => Target::Gpu,
        }
    }
}
