//! A project: the entry points, their test, their input types and its settings.

mod entries;
mod examples;
mod export;
mod file;
mod import;
mod types;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

pub use entries::function_name;
pub use examples::{Example, examples};
pub use file::Format;
pub use mat2cuda_compile::{BuildType, CustomCode, Device, Settings};
pub(crate) use types::{DEFAULT_HINT, is_identifier};
pub use types::{InputType, Signature, parse_size, size_text};

use crate::Check;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Project {
    /// The project file. Its folder anchors every other path, and tests run in it.
    #[serde(skip)]
    pub path: PathBuf,
    pub format: Format,
    /// The first entry point's file. The build is named after it.
    pub entry: PathBuf,
    /// The files of further entry points, which go into the same build.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub more_entries: Vec<PathBuf>,
    /// More folders to look for functions in.
    pub search_path: Vec<PathBuf>,
    /// A file if it ends in `.m`, else statements; empty when there is none.
    pub test: String,
    /// In place of a test: an expression for a cell of example inputs or types; with several entry points, a cell
    /// of those.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub args: String,
    /// Empty until they are defined; the steps then take them from the test.
    pub signatures: Vec<Signature>,
    /// Build for `InputType::any_size` of each input.
    pub any_size: bool,
    pub settings: Settings,
    /// Where the wizard was.
    pub step: Step,
    /// The steps that were done, each with its `fingerprint` at the time.
    pub finished: BTreeMap<Step, String>,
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
    /// Beside the others: no step needs it.
    Profile,
}

impl Project {
    /// A project that is not on disk yet. `folder` is absolute, and `entry` absolute or relative to it.
    pub fn new(folder: &Path, entry: &Path) -> Project {
        let mut project = Project { entry: entry.to_owned(), ..Project::default() };
        project.path = folder.join(format!("{}.prj", project.name()));
        project
    }

    /// The first entry point's name.
    pub fn name(&self) -> String {
        function_name(&self.entry)
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new("."))
    }

    pub fn entry_path(&self) -> PathBuf {
        self.locate(&self.entry)
    }

    /// The test's file, unless the test is statements.
    pub fn test_path(&self) -> Option<PathBuf> {
        let test = self.test.trim();
        test.ends_with(".m").then(|| self.locate(test))
    }

    /// Where generated code goes.
    pub fn output_folder(&self) -> PathBuf {
        let usual = || Path::new("codegen").join(self.settings.build.name()).join(self.name());
        self.locate(self.settings.output_folder.clone().unwrap_or_else(usual))
    }

    /// One of the project's paths, made absolute.
    pub(crate) fn locate(&self, path: impl AsRef<Path>) -> PathBuf {
        self.folder().join(path).components().collect()
    }

    /// A path as the project keeps it: relative, so that the folder can move.
    pub fn relative(&self, path: &Path) -> PathBuf {
        let path = self.locate(path);
        let mut ancestors = self.folder().ancestors().enumerate();
        let shared = ancestors.find_map(|(up, ancestor)| Some((up, path.strip_prefix(ancestor).ok()?)));
        shared.map_or(path.clone(), |(up, rest)| std::iter::repeat_n(Path::new(".."), up).chain([rest]).collect())
    }
}
