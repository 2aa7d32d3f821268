//! The projects that ship inside the program.

use std::path::{Path, PathBuf};

use include_dir::{Dir, File, include_dir};

use crate::{Error, Result, files};

static PROJECTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../projects");

#[derive(Clone, Debug, PartialEq)]
pub struct Example {
    /// Its folder, such as `mandelbrot`.
    pub name: String,
    /// The first help line of its function.
    pub summary: String,
}

pub fn examples() -> Vec<Example> {
    let example = |folder: &Dir| {
        let function = folder.get_file(with_extension(folder, "prj").next()?.path().with_extension("m"))?;
        let help = function.contents_utf8()?.lines().find_map(|line| line.strip_prefix('%'))?;
        Some(Example { name: folder.path().to_str()?.to_owned(), summary: help.split_once(' ')?.1.to_owned() })
    };
    PROJECTS.dirs().filter_map(example).collect()
}

impl Example {
    /// Copies the example to `parent/NAME`, keeping any file that is there already, and gives its project file.
    pub fn copy_to(&self, parent: &Path) -> Result<PathBuf> {
        let unknown = || Error::input(format!("there is no example named {}", self.name));
        let folder = PROJECTS.get_dir(&self.name).ok_or_else(unknown)?;
        for file in with_extension(folder, "m").chain(with_extension(folder, "prj")) {
            let copy = parent.join(file.path());
            if !copy.exists() {
                files::write_atomically(&copy, file.contents())?;
            }
        }
        let project = with_extension(folder, "prj").next().ok_or_else(unknown)?;
        Ok(parent.join(project.path()))
    }
}

fn with_extension<'a>(folder: &'a Dir<'a>, extension: &'a str) -> impl Iterator<Item = &'a File<'a>> {
    folder.files().filter(move |file| file.path().extension().is_some_and(|found| found == extension))
}
