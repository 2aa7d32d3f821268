//! Every setting that the dialog offers: its pane, its words, and the field that it edits.

use std::path::PathBuf;

use mat2cuda_core::Settings;

pub const PANES: [(&str, &[Setting]); 5] = [
    ("Speed", SPEED),
    ("GPU Code", GPU_CODE),
    ("Output", OUTPUT),
    ("Code Appearance", APPEARANCE),
    ("Custom Code", CUSTOM),
];

pub struct Setting {
    pub name: &'static str,
    pub help: &'static str,
    pub field: fn(&mut Settings) -> Field<'_>,
}

/// Those with a `&str` use it to say what being empty means.
#[derive(PartialEq)]
pub enum Field<'a> {
    Switch(&'a mut bool),
    /// On for the CPU.
    Device(&'a mut mat2cuda_core::Device),
    Text(&'a mut String, &'static str),
    Code(&'a mut String),
    /// Zero is empty.
    Limit(&'a mut usize, &'static str),
    Index(&'a mut Option<usize>, &'static str),
    Folder(&'a mut Option<PathBuf>, &'static str),
    Paths(&'a mut Vec<PathBuf>),
}

const SPEED: &[Setting] = &[
    Setting {
        name: "Fast arithmetic",
        help: "Fuses multiplies with adds, and regroups sums. Often faster, but the last digits no longer match \
               MATLAB's, and code that magnifies rounding can give visibly different results.",
        field: |s| Field::Switch(&mut s.fast),
    },
    Setting {
        name: "Kernels for small work too",
        help: "Small arrays normally stay on the host, where they are faster. Turn this on so that a small test \
               exercises the GPU code.",
        field: |s| Field::Switch(&mut s.all_kernels),
    },
    Setting { name: "Use cuBLAS", help: "For matrix products.", field: |s| Field::Switch(&mut s.cublas) },
    Setting { name: "Use cuFFT", help: "For Fourier transforms.", field: |s| Field::Switch(&mut s.cufft) },
    Setting { name: "Use cuSOLVER", help: "For solves and factorisations.", field: |s| Field::Switch(&mut s.cusolver) },
];

const GPU_CODE: &[Setting] = &[
    Setting {
        name: "Compiler Flags",
        help: "Passed to nvcc after ours. `--fmad=false`, which keeps results equal to MATLAB's, is ours already.",
        field: |s| Field::Text(&mut s.compiler_flags, "none"),
    },
    Setting {
        name: "Compute capability",
        help: "The architecture to build for, such as `9.0` or `sm_90`.",
        field: |s| Field::Text(&mut s.compute_capability, "this card's, or portable"),
    },
    Setting {
        name: "Maximum blocks per kernel",
        help: "Caps each launch; its threads then stride over the rest.",
        field: |s| Field::Limit(&mut s.max_blocks, "no limit"),
    },
    Setting {
        name: "CUDA device",
        help: "The card to run on, counted from 0.",
        field: |s| Field::Index(&mut s.cuda_device, "the default card"),
    },
    Setting {
        name: "Safe build",
        help: "Waits for every kernel, so that a CUDA failure is reported where it happens. Slower.",
        field: |s| Field::Switch(&mut s.safe_build),
    },
    Setting {
        name: "Annotate for Nsight",
        help: "Adds line numbers, and NVTX ranges named after MATLAB lines, for ncu and nsys.",
        field: |s| Field::Switch(&mut s.nsight),
    },
];

const OUTPUT: &[Setting] = &[
    Setting {
        name: "Output name",
        help: "The name of the MEX, library or executable.",
        field: |s| Field::Text(&mut s.output_name, "the function's"),
    },
    Setting {
        name: "Output folder",
        help: "Relative to the project.",
        field: |s| Field::Folder(&mut s.output_folder, "codegen/BUILD/NAME"),
    },
    Setting {
        name: "Build for the CPU",
        help: "Builds the same generated code with the C++ compiler alone, for machines with no GPU or nvcc.",
        field: |s| Field::Device(&mut s.device),
    },
    Setting {
        name: "Generate code only",
        help: "Writes everything that the build type needs, and compiles nothing.",
        field: |s| Field::Switch(&mut s.source_only),
    },
    Setting {
        name: "Write an example main",
        help: "Adds `examples/main.cu`, which calls the function.",
        field: |s| Field::Switch(&mut s.example_main),
    },
    Setting {
        name: "Write a report",
        help: "Adds `report.html`, with the trace and the remarks.",
        field: |s| Field::Switch(&mut s.report),
    },
];

const APPEARANCE: &[Setting] = &[
    Setting { name: "Comments", help: "Keeps your comments in the CUDA.", field: |s| Field::Switch(&mut s.comments) },
    Setting {
        name: "MATLAB source as comments",
        help: "Quotes each statement above its code.",
        field: |s| Field::Switch(&mut s.source_comments),
    },
    Setting {
        name: "Kernel name prefix",
        help: "Starts the name of every kernel.",
        field: |s| Field::Text(&mut s.kernel_prefix, "the function's name"),
    },
];

const CUSTOM: &[Setting] = &[
    Setting {
        name: "Source files",
        help: "C++ or CUDA files to build with the generated code. Separate paths with `;`.",
        field: |s| Field::Paths(&mut s.custom.sources),
    },
    Setting {
        name: "Include folders",
        help: "Where their headers are, relative to the project.",
        field: |s| Field::Paths(&mut s.custom.include_folders),
    },
    Setting { name: "Libraries", help: "Library files to link.", field: |s| Field::Paths(&mut s.custom.libraries) },
    Setting {
        name: "Source code",
        help: "Goes at the top of the generated `.cu` file.",
        field: |s| Field::Code(&mut s.custom.source_code),
    },
    Setting {
        name: "Header code",
        help: "Goes at the top of the generated header.",
        field: |s| Field::Code(&mut s.custom.header_code),
    },
];

impl Field<'_> {
    pub fn take_from(self, other: Self) {
        match (self, other) {
            (Field::Switch(this), Field::Switch(that)) => *this = *that,
            (Field::Device(this), Field::Device(that)) => *this = *that,
            (Field::Text(this, _), Field::Text(that, _)) | (Field::Code(this), Field::Code(that)) => {
                this.clone_from(that)
            }
            (Field::Limit(this, _), Field::Limit(that, _)) => *this = *that,
            (Field::Index(this, _), Field::Index(that, _)) => *this = *that,
            (Field::Folder(this, _), Field::Folder(that, _)) => this.clone_from(that),
            (Field::Paths(this), Field::Paths(that)) => this.clone_from(that),
            _ => {}
        }
    }
}
