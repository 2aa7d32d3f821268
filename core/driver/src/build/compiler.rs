//! The command that compiles one source file, for either machine.

use std::path::{Path, PathBuf};
use std::process::Command;

use mat2cuda_runtime::{Library, Runtime};

use super::Flags;
use crate::machine::{Toolkit, host_compiler, identity};
use crate::{Device, Error, Message, Result, Severity};

/// The flag with which the stand-in looks for data races in kernels.
pub const FIND_RACES: &str = "-DM2C_FIND_RACES";

#[derive(Clone, Debug)]
pub struct Compiler {
    /// nvcc, or the host compiler.
    pub program: PathBuf,
    pub device: Device,
    pub toolkit: Option<Toolkit>,
    pub flags: Flags,
    pub effort: Effort,
    /// Whether each access to memory calls the stand-in's race finder.
    instruments: bool,
    host: PathBuf,
}

/// How hard the host compiler optimises.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effort {
    /// For a run so short that optimising would take longer than it saves.
    Quick,
    Full,
}

impl Compiler {
    pub fn find(device: Device, flags: Flags) -> Result<Compiler> {
        let toolkit = (device == Device::Gpu).then(Toolkit::find).transpose()?;
        let host = host_compiler()?;
        let program = toolkit.as_ref().map_or(&host, |toolkit| &toolkit.nvcc).clone();
        Ok(Compiler { program, toolkit, host, ..Compiler::by_name(device, flags) })
    }

    /// The compiler as a command would name it, whether or not it is installed.
    pub fn by_name(device: Device, flags: Flags) -> Compiler {
        let program = if device == Device::Gpu { "nvcc" } else { "c++" };
        let instruments = flags.cuda.iter().any(|flag| flag == FIND_RACES);
        Compiler {
            program: program.into(),
            device,
            toolkit: None,
            flags,
            effort: Effort::Full,
            instruments,
            host: "c++".into(),
        }
    }

    /// Keeps a lone architecture within those that nvcc knows, with a warning. It was `asked_for`, or is the card's.
    pub fn fit_architecture(&mut self, asked_for: bool) -> Result<Option<Message>> {
        /// Every nvcc that we support knows these.
        const ALWAYS_KNOWN: [u32; 5] = [75, 80, 86, 89, 90];
        let (Some(toolkit), [named]) = (&self.toolkit, &mut self.flags.architectures[..]) else { return Ok(None) };
        let Some(wanted) = named.parse().ok().filter(|wanted| !ALWAYS_KNOWN.contains(wanted)) else { return Ok(None) };
        let known = toolkit.architectures();
        let (Some(&oldest), false) = (known.first(), known.contains(&wanted)) else { return Ok(None) };
        let (nearest, text) = match known.range(..wanted).last() {
            Some(&below) if !asked_for => (below, format!("this nvcc does not know sm_{wanted}")),
            Some(_) => return Ok(None),
            // In GPU Coder the setting is a minimum, and old scripts name one that nvcc has since dropped.
            None if asked_for => (oldest, format!("this nvcc no longer builds for sm_{wanted}")),
            None => {
                let text = format!("this nvcc no longer builds for this GPU, which is sm_{wanted}");
                return Err(Error::missing(text, "install CUDA 12, and name it in MAT2CUDA_TOOLKIT"));
            }
        };
        *named = nearest.to_string();
        Ok(Some(Message::new(Severity::Warning, format!("{text}, so the code is for sm_{nearest} and newer"))))
    }

    pub fn name(&self) -> String {
        self.program.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Text that changes with the compilers, and with the variables that they heed.
    pub(super) fn identity(&self) -> String {
        const HEEDED: [&str; 6] =
            ["NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS", "NVCC_CCBIN", "CPATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"];
        format!("{} {} {:?}", identity(&self.program), identity(&self.host), HEEDED.map(std::env::var_os))
    }

    pub fn whole_runtime(&self) -> Runtime {
        let libraries = [Library::Blas, Library::Fft, Library::Solver, Library::Sort];
        Runtime::new(self.device.into(), &libraries.into())
    }

    /// The runtime is always optimised and exact, so that one set of objects serves all builds.
    pub(super) fn for_runtime(&self) -> Compiler {
        Compiler { flags: self.flags.exact(), effort: Effort::Full, instruments: false, ..self.clone() }
    }

    /// Compiles `source`, given `-o` and an object.
    pub fn command(&self, runtime: &Runtime, source: &str, include_folders: &[PathBuf]) -> Command {
        let level = if self.effort == Effort::Quick { "-O0" } else { "-O2" };
        let is_c = Path::new(source).extension().is_some_and(|extension| extension == "c");
        let mut command = Command::new(&self.program);
        command.args((!is_c).then_some("-std=c++17")).arg(level);
        // Only quoted includes see the folder itself, or the header of a function `features` would hide the system's.
        let host_flags = [&runtime.host_flags[..], &["-iquote."]].concat();
        command.args(runtime.include_dirs.iter().filter(|folder| **folder != ".").map(|folder| format!("-I{folder}")));
        command.args(include_folders.iter().map(|folder| format!("-I{}", folder.display())));
        match self.device {
            Device::Gpu => {
                command.arg(format!("-Xcompiler={}", host_flags.join(",")));
                if source.ends_with(".cu") {
                    command.args(self.flags.architecture_options());
                }
                command.args(&self.flags.cuda)
            }
            Device::Cpu => {
                command.args(&host_flags).args(self.flags.for_host());
                command.args(self.instruments.then_some("-fsanitize=thread"));
                command.args(["-x", if is_c { "c" } else { "c++" }])
            }
        };
        command.args(["-c", source]);
        command
    }
}
