//! Finds the host compiler, the archiver and the MEX builder.

use std::path::{Path, PathBuf};

use super::linux;
use super::process::{ask, on_path};
use crate::{Error, Result};

const INSTALL_COMPILER: &str = "install g++ or clang++ (Debian and Ubuntu: `sudo apt install g++`), or name one in CXX";

/// The C++ compiler that `CXX` names, else the system's.
pub fn host_compiler() -> Result<PathBuf> {
    if let Some(named) = std::env::var("CXX").ok().filter(|named| !named.is_empty()) {
        let found = std::path::absolute(&named).ok().filter(|path| linux::is_program(path)).or_else(|| on_path(&named));
        return found
            .ok_or_else(|| Error::missing(format!("CXX names `{named}`, which is no program"), INSTALL_COMPILER));
    }
    let found = ["c++", "g++", "clang++"].into_iter().find_map(on_path);
    found.ok_or_else(|| Error::missing("no C++ compiler was found", INSTALL_COMPILER))
}

pub fn archiver() -> Result<PathBuf> {
    on_path("ar").ok_or_else(|| Error::missing("`ar` was not found", "install binutils"))
}

/// Text that changes when the program is replaced, found without running it.
pub fn identity(program: &Path) -> String {
    let stamp = program.metadata().ok().map(|found| (found.len(), found.modified().ok()));
    format!("{:?} {stamp:?}", program.canonicalize().ok())
}

pub enum MexTool {
    Matlab { mex: PathBuf, extension: String },
    Octave { mkoctfile: PathBuf },
}

impl MexTool {
    pub fn find() -> Option<MexTool> {
        // TeX has a `mex` too. MATLAB's stands beside `mexext`, and often only `matlab` is on the path.
        let matlab = ["mex", "matlab"].into_iter().find_map(|name| {
            let program = on_path(name)?.canonicalize().ok()?;
            let extension = ask(program.with_file_name("mexext"), &[])?.trim().to_owned();
            Some(MexTool::Matlab { mex: program.with_file_name("mex"), extension })
        });
        matlab.or_else(|| on_path("mkoctfile").map(|mkoctfile| MexTool::Octave { mkoctfile }))
    }

    pub fn program(&self) -> &Path {
        match self {
            MexTool::Matlab { mex, .. } => mex,
            MexTool::Octave { mkoctfile } => mkoctfile,
        }
    }

    pub fn extension(&self) -> &str {
        match self {
            MexTool::Matlab { extension, .. } => extension,
            MexTool::Octave { .. } => "mex",
        }
    }
}
