//! A project: the entry point, its test, its input types and its settings.

mod settings;
mod types;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

pub use settings::{BuildType, CustomCode, Device, Settings};
pub use types::{InputType, Signature, parse_size, size_text};

use crate::{Check, Error, Message, Result};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Project {
    /// The project file. Its folder anchors every other path, and tests run in it.
    #[serde(skip)]
    pub path: PathBuf,
    /// The entry point's file.
    pub entry: PathBuf,
    /// A file if it ends in `.m`, else statements; empty when there is none.
    pub test: String,
    /// Empty until they are defined; the steps then take them from the test.
    pub signatures: Vec<Signature>,
    /// Build for `InputType::any_size` of each input.
    pub any_size: bool,
    pub settings: Settings,
    /// Where the wizard was.
    pub step: Step,
    /// Where Check runs; `None` means the GPU when there is one.
    pub check_on: Option<Device>,
    pub last_check: Option<Check>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Step {
    Select,
    Readiness,
    #[default]
    Define,
    Check,
    Generate,
    Finish,
}

/// A project that ships inside the program.
#[derive(Clone, Debug, PartialEq)]
pub struct Example {
    /// Its folder, such as `mandelbrot`.
    pub name: String,
    /// The first help line of its function.
    pub summary: String,
}

impl Project {
    /// Opens one of our projects, imports one of MathWorks', or for a `.m` file opens or creates the project beside
    /// it. The messages say what an import left behind. Nothing is run.
    pub fn open(_path: &Path) -> Result<(Project, Vec<Message>)> {
        Err(Error::bug("not built yet"))
    }

    /// Writes the project file, atomically.
    pub fn save(&self) -> Result<()> {
        Err(Error::bug("not built yet"))
    }

    /// The entry point's name.
    pub fn name(&self) -> String {
        self.entry.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new("."))
    }

    pub fn entry_path(&self) -> PathBuf {
        self.folder().join(&self.entry)
    }

    /// A signature with the entry point's parameter names, each a double scalar, to edit by hand.
    pub fn blank_signature(&self) -> Result<Signature> {
        Err(Error::bug("not built yet"))
    }

    /// The project as a MATLAB script that calls `codegen`.
    pub fn to_script(&self) -> String {
        String::new()
    }
}

pub fn examples() -> Vec<Example> {
    Vec::new()
}

impl Example {
    /// Copies the example to `parent/NAME`, keeping any file that is there already, and opens it.
    pub fn open_in(&self, _parent: &Path) -> Result<Project> {
        Err(Error::bug("not built yet"))
    }
}
