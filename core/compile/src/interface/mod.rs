//! From a compiled function to the files of an output folder: the public entry points, the gateways for MATLAB and
//! Python, and the scripts that build them.

mod c_functions;
mod c_types;
mod cmake;
mod description;
mod example;
mod mex;
mod python;
pub(crate) mod text;

use mat2cuda_runtime::{Runtime, Target};
use serde::{Deserialize, Serialize};

use crate::Compiled;
use c_types::Interface;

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

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub build: BuildType,
    pub target: Target,
    /// As CMake writes them: `90`, `75-real`, `90-virtual`.
    pub architectures: Vec<String>,
    /// Options for nvcc.
    pub cuda_flags: Vec<String>,
    /// An executable runs the example in any case, unless one of the custom sources is its `main`.
    pub example_main: bool,
    pub custom: Custom,
}

/// The user's own code.
#[derive(Clone, Debug, Default)]
pub struct Custom {
    pub sources: Vec<String>,
    pub include_dirs: Vec<String>,
    pub libraries: Vec<String>,
    pub source_code: String,
    pub header_code: String,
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

pub fn folder(compiled: &Compiled, settings: &Settings) -> Folder {
    let name = &compiled.name;
    let interface = Interface::new(compiled);
    let runtime = Runtime::new(settings.target, &compiled.libraries);
    let source = [&compiled.code, &description::definition(compiled), &c_functions::definitions(&interface)];
    let mut files = vec![(format!("{name}.cu"), source.map(String::as_str).join("\n") + "\n// End of code\n")];
    files.extend(c_functions::headers(&interface, &compiled.help, &settings.custom));

    let mut sources = vec![format!("{name}.cu")];
    let runs_example = settings.build == BuildType::Exe && settings.custom.sources.iter().all(|path| !is_main(path));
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
        BuildType::Mex => folder.files.extend(mex::files(name, &folder, settings)),
        BuildType::Python => folder.files.extend(python::files(compiled)),
        _ => {}
    }
    folder.files.push(("CMakeLists.txt".to_owned(), cmake::lists(name, &folder, settings)));
    folder.files.extend(folder.runtime.files.iter().map(|(path, text)| (path.clone(), (*text).to_owned())));
    folder
}

/// GPU Coder's users give an executable its `main` as a custom source with that word in its name.
fn is_main(path: &str) -> bool {
    std::path::Path::new(path).file_stem().is_some_and(|stem| stem.to_string_lossy().to_lowercase().contains("main"))
}

impl Folder {
    /// All that is compiled into the product, apart from a MEX's gateway.
    fn all_sources<'a>(&'a self, custom: &'a Custom) -> impl Iterator<Item = &'a String> {
        self.sources.iter().chain(&self.runtime.sources).chain(&custom.sources)
    }
}
