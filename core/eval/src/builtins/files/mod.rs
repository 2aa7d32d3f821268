//! Files and folders. Relative names start from the script's current folder, never from the process's.

pub mod delimited;
pub mod folders;
pub mod images;
pub mod streams;
pub mod variables;

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::{Component, Path, PathBuf};

use mat2cuda_array::Value;

use crate::{Error, Interpreter, Result, disk};

impl Interpreter<'_> {
    /// The full path of a name, without `.` and `..`.
    pub(super) fn absolute(&self, name: &str) -> PathBuf {
        let home = name.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        let mut path = PathBuf::new();
        for part in home.unwrap_or_else(|| self.resolver.current_folder().join(name)).components() {
            match part {
                Component::CurDir => {}
                Component::ParentDir if path.pop() => {}
                _ => path.push(part),
            }
        }
        path
    }

    /// A file to read: in the current folder or on the path, also when its name has Windows separators.
    pub(super) fn find_file(&self, name: &str) -> Option<PathBuf> {
        let portable = name.replace('\\', "/");
        let on_path = self.resolver.path().into_iter().map(|folder| folder.join(&portable));
        std::iter::once(self.absolute(name)).chain(on_path).find(|path| path.is_file())
    }

    pub(super) fn read_file(&self, name: &str) -> Result<Vec<u8>> {
        let path = self.find_file(name).ok_or_else(|| {
            Error::new("MATLAB:load:couldNotReadFile", format!("there is no file `{name}`"))
                .with_hint(format!("it was looked for in {} and on the path", self.resolver.current_folder().display()))
        })?;
        fs::read(path).map_err(|error| failure("read", name, &error))
    }

    /// Replaces a file in one step, so that a failure leaves the old one whole.
    pub(super) fn write_file(&self, name: &str, bytes: &[u8]) -> Result<()> {
        disk::replace(&self.absolute(name), bytes, false).map_err(|error| failure("write", name, &error))
    }
}

fn unique_name() -> String {
    format!("tp{:016x}", RandomState::new().hash_one(()))
}

fn failure(verb: &str, name: &str, cause: &dyn std::fmt::Display) -> Error {
    Error::new("MATLAB:FileIO:Failure", format!("cannot {verb} `{name}`: {cause}"))
}

/// The extension of a name in lower case, without its dot.
fn extension(name: &str) -> String {
    Path::new(name).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn path_value(path: &Path) -> Value {
    Value::text(&path.to_string_lossy())
}
