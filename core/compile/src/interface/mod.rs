//! From a compiled function to the files of an output folder: the public entry points, the gateways for MATLAB and
//! Python, and the scripts that build them.

mod c_fields;
mod c_functions;
mod c_types;
mod cmake;
mod description;
mod example;
mod mex;
mod python;
pub(crate) mod text;

use std::path::PathBuf;

use mat2cuda_array::Value;
use mat2cuda_runtime::Runtime;

use crate::{BuildType, Compiled, CustomCode, Settings};
use c_types::Interface;

/// How a folder is to be built: the settings, and what they come to on this machine.
#[derive(Clone, Copy, Debug)]
pub struct Recipe<'a> {
    pub settings: &'a Settings,
    /// As CMake writes them: `90` or `75-real`.
    pub architectures: &'a [String],
    /// Options for nvcc.
    pub cuda_flags: &'a [String],
    /// With paths that are absolute, or relative to the folder.
    pub custom: &'a CustomCode,
    /// Whether one of those sources defines `main`.
    pub has_main: bool,
    /// The globals that are constants in the code. A MEX refuses a call when the workspace's differ.
    pub globals: &'a [(String, Value)],
}

/// An output folder. Paths are relative to it.
#[derive(Clone, Debug)]
pub struct Folder {
    /// Every file to write, with its text. `NAME.cu` leads, and starts with [`Compiled::code`].
    pub files: Vec<(String, String)>,
    /// The program's own files to compile.
    pub sources: Vec<String>,
    /// For a MEX, the one source that needs `mex.h`.
    pub gateway: Option<String>,
    pub runtime: Runtime,
    /// The file that a build makes; a MEX's name has no extension.
    pub product: Option<String>,
}

const EXAMPLE_MAIN: &str = "examples/main.cu";

pub fn folder(compiled: &Compiled, recipe: Recipe) -> Folder {
    let (name, settings) = (&compiled.name, recipe.settings);
    let interface = Interface::new(compiled);
    let runtime = Runtime::new(settings.device.into(), &compiled.libraries);
    let source = [&compiled.code, &description::definition(compiled), &c_functions::definitions(&interface)];
    let mut files = vec![(format!("{name}.cu"), source.map(String::as_str).join("\n") + "\n// End of code\n")];
    files.extend(c_functions::headers(&interface, recipe.custom));

    let mut sources = vec![format!("{name}.cu")];
    let runs_example = settings.build == BuildType::Exe && !recipe.has_main;
    if settings.example_main || runs_example {
        files.push((EXAMPLE_MAIN.to_owned(), example::main(&interface)));
    }
    sources.extend(runs_example.then(|| EXAMPLE_MAIN.to_owned()));
    let product = match settings.build {
        BuildType::Source => None,
        BuildType::Mex => Some(format!("{name}_mex")),
        BuildType::Lib => Some(format!("lib{name}.a")),
        BuildType::Dll | BuildType::Python => Some(format!("lib{name}.so")),
        BuildType::Exe => Some(name.clone()),
    };
    let gateway = (settings.build == BuildType::Mex).then(|| format!("{name}_mex.cpp"));
    let mut folder = Folder { files, sources, gateway, runtime, product };

    match settings.build {
        BuildType::Mex => folder.files.extend(mex::files(name, &folder, recipe)),
        BuildType::Python => folder.files.extend(python::files(compiled)),
        _ => {}
    }
    folder.files.push(("CMakeLists.txt".to_owned(), cmake::lists(name, &folder, recipe)));
    folder.files.extend(folder.runtime.files.iter().map(|(path, text)| (path.clone(), (*text).to_owned())));
    folder
}

/// nvcc's option for one of a [`Recipe`]'s architectures.
pub fn architecture_option(architecture: &str) -> String {
    match architecture.strip_suffix("-real") {
        Some(real) => format!("-gencode=arch=compute_{real},code=sm_{real}"),
        None => format!("-gencode=arch=compute_{0},code=[sm_{0},compute_{0}]", architecture),
    }
}

impl Folder {
    /// All that is compiled into the product, apart from a MEX's gateway.
    fn all_sources(&self, custom: &CustomCode) -> Vec<String> {
        self.sources.iter().chain(&self.runtime.sources).cloned().chain(texts(&custom.sources)).collect()
    }

    fn include_folders(&self, custom: &CustomCode) -> Vec<String> {
        self.runtime
            .include_dirs
            .iter()
            .map(|&folder| folder.to_owned())
            .chain(texts(&custom.include_folders))
            .collect()
    }
}

fn texts(paths: &[PathBuf]) -> impl Iterator<Item = String> {
    paths.iter().map(|path| path.to_string_lossy().into_owned())
}
