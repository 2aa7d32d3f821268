//! The C++ that generated code is built with, embedded: `rt/` for both machines, and `cpu/`, which stands in for CUDA.
//!
//! This crate only says which files a program needs and how they are compiled. It writes and runs nothing.

pub mod abi;

use std::collections::BTreeSet;

use include_dir::{Dir, include_dir};

static RT: Dir = include_dir!("$CARGO_MANIFEST_DIR/rt");
static CPU: Dir = include_dir!("$CARGO_MANIFEST_DIR/cpu");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Gpu,
    /// The stand-in: the same `NAME.cu`, built by the host compiler.
    Cpu,
}

/// An optional part of the runtime.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Library {
    Blas,
    Fft,
    Solver,
    Sort,
}

/// The part of the runtime that one program needs. Paths are relative to the output folder.
#[derive(Clone, Debug)]
pub struct Runtime {
    /// Every file to copy, with its text.
    pub files: Vec<(String, &'static str)>,
    /// The files to compile. Their objects do not depend on the program, so they can be cached.
    pub sources: Vec<String>,
    /// The include path of every source, the program's too.
    pub include_dirs: Vec<&'static str>,
    /// Options for the host compiler, for every source; nvcc takes each after `-Xcompiler`.
    pub host_flags: Vec<&'static str>,
    /// The CUDA libraries to link, such as `cublas`.
    pub cuda_libraries: Vec<&'static str>,
    /// The system libraries to link.
    pub system_libraries: Vec<&'static str>,
}

/// Files that only some programs need, by the stem of their name.
const OPTIONAL: [(&str, Library); 4] =
    [("blas", Library::Blas), ("fft", Library::Fft), ("solver", Library::Solver), ("sort", Library::Sort)];

impl Runtime {
    pub fn new(target: Target, libraries: &BTreeSet<Library>) -> Self {
        let mut libraries = libraries.clone();
        if libraries.contains(&Library::Solver) {
            libraries.insert(Library::Blas);
        }
        let mut files = files_in(&RT, "rt");
        match target {
            Target::Gpu => files.extend(RT.get_dir("gpu").map(|dir| files_in(dir, "rt")).unwrap_or_default()),
            Target::Cpu => files.extend(files_in(&CPU, "cpu")),
        }
        files.retain(|(path, _)| OPTIONAL.iter().all(|(stem, part)| libraries.contains(part) || !has_stem(path, stem)));
        let sources = files.iter().map(|(path, _)| path.clone()).filter(|path| !path.ends_with(".h")).collect();
        let cuda_libraries = [(Library::Solver, "cusolver"), (Library::Blas, "cublas"), (Library::Fft, "cufft")]
            .into_iter()
            .filter(|(library, _)| target == Target::Gpu && libraries.contains(library))
            .map(|(_, name)| name)
            .collect();
        Runtime {
            files,
            sources,
            include_dirs: if target == Target::Cpu { vec![".", "cpu"] } else { vec!["."] },
            host_flags: vec!["-fPIC", "-fvisibility=hidden", "-ffp-contract=off", "-fno-math-errno"],
            cuda_libraries,
            system_libraries: vec!["pthread", "dl"],
        }
    }
}

fn files_in(dir: &Dir<'static>, prefix: &str) -> Vec<(String, &'static str)> {
    dir.files()
        .filter_map(|file| Some((format!("{prefix}/{}", file.path().to_str()?), file.contents_utf8()?)))
        .collect()
}

fn has_stem(path: &str, stem: &str) -> bool {
    std::path::Path::new(path).file_stem().is_some_and(|found| found == stem)
}
