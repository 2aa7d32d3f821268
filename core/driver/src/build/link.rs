//! The last command of a build, which joins the objects.

use std::path::PathBuf;
use std::process::Command;

use super::{Build, Key, Stage, Unit};
use crate::machine::{MexTool, archiver, identity, process};
use crate::{Device, Error, Result};

/// What to make, with its file name.
pub enum Product {
    Shared(String),
    Static(String),
    Executable(String),
    /// The name has no extension.
    Mex(String, MexTool),
}

pub(super) struct Link {
    pub key: Key,
    command: Command,
    output: String,
    /// Library files, and the names that they get in the stage.
    libraries: Vec<(PathBuf, String)>,
}

impl Product {
    pub fn file_name(&self) -> String {
        match self {
            Product::Shared(name) | Product::Static(name) | Product::Executable(name) => name.clone(),
            Product::Mex(name, tool) => format!("{name}.{}", tool.extension()),
        }
    }

    pub(super) fn plan(&self, build: &Build, units: &[Unit]) -> Result<Link> {
        let output = format!("objects/{}", self.file_name());
        let mut command = self.tool(build, &output)?;
        command.args(units.iter().map(|unit| &unit.object));
        let libraries =
            if matches!(self, Product::Static(_)) { Vec::new() } else { add_libraries(&mut command, build)? };
        let key = Key::default().with(process::command_line(&command)).with(identity(command.get_program().as_ref()));
        let key = libraries.iter().fold(key, |key, (file, _)| key.with(identity(file)));
        Ok(Link { key, command, output, libraries })
    }

    /// The command, up to its objects.
    fn tool(&self, build: &Build, output: &str) -> Result<Command> {
        let compiler = build.compiler;
        let mut command = Command::new(match self {
            Product::Static(_) => archiver()?,
            Product::Mex(_, tool) => tool.program().to_owned(),
            _ => compiler.program.clone(),
        });
        match self {
            Product::Static(_) => command.args(["rcs", output]),
            Product::Mex(name, tool) => {
                match tool {
                    MexTool::Matlab { .. } => command.args([
                        "-R2018a",
                        "CXXFLAGS=$CXXFLAGS -std=c++17",
                        "-outdir",
                        "objects",
                        "-output",
                        name,
                    ]),
                    MexTool::Octave { .. } => command.args(["--mex", "-o", output]),
                };
                command.args(build.folder.runtime.include_dirs.iter().map(|folder| format!("-I{folder}")));
                command.args(&build.folder.gateway)
            }
            Product::Shared(_) | Product::Executable(_) => {
                if compiler.device == Device::Gpu {
                    command.args(compiler.flags.architecture_options()).args(&compiler.flags.cuda);
                    command.args((!compiler.flags.relocatable()).then_some("--no-device-link"));
                }
                if let Product::Shared(name) = self {
                    command.args(["-shared", "-Xlinker", &format!("-soname={name}")]);
                }
                command.args(["-Xlinker", "--no-undefined", "-o", output])
            }
        };
        Ok(command)
    }
}

/// Libraries are linked through plain names in the stage, because wheels lack those names, and because
/// nvcc and the MEX builders each quote odd paths differently.
fn add_libraries(command: &mut Command, build: &Build) -> Result<Vec<(PathBuf, String)>> {
    let runtime = &build.folder.runtime;
    let mut files = Vec::new();
    for (index, file) in build.custom.libraries.iter().enumerate() {
        file.metadata().map_err(|cause| Error::file("read", file, cause))?;
        files.push((file.clone(), format!("custom{index}")));
    }
    if let Some(toolkit) = &build.compiler.toolkit {
        for name in runtime.cuda_libraries.iter().chain(&["cudadevrt", "cudart_static"]) {
            files.push((toolkit.library(name)?, name.to_string()));
        }
    }
    command.arg("-Lobjects").args(files.iter().map(|(_, name)| format!("-l{name}")));
    command.args(runtime.system_libraries.iter().chain(&["rt"]).map(|name| format!("-l{name}")));

    let is_shared = |file: &PathBuf| file.file_name().is_some_and(|name| name.to_string_lossy().contains(".so"));
    let mut folders: Vec<_> =
        files.iter().filter(|(file, _)| is_shared(file)).filter_map(|(file, _)| file.parent()).collect();
    folders.dedup();
    if let Some(folders) = std::env::join_paths(folders).ok().filter(|folders| !folders.is_empty()) {
        command.env("LD_RUN_PATH", folders);
    }
    let staged = |(file, name): (PathBuf, String)| {
        let extension = if is_shared(&file) { "so" } else { "a" };
        (file, format!("objects/lib{name}.{extension}"))
    };
    Ok(files.into_iter().map(staged).collect())
}

impl Link {
    pub fn run(self, stage: &Stage) -> Result<PathBuf> {
        self.libraries.iter().try_for_each(|(file, name)| stage.link_in(file, name))?;
        stage.run(self.command, "link the objects")?;
        Ok(stage.path()?.join(self.output))
    }
}
