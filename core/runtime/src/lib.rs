//! The C++ that generated code is built with, embedded: `rt/` for both machines, and `cpu/`, which stands in for CUDA.
//!
//! This crate only says which files a program needs and how they are compiled. It writes and runs nothing.

pub mod abi;
pub mod trace;

use std::collections::BTreeSet;

use include_dir::{Dir, include_dir};

static RT: Dir = include_dir!("$CARGO_MANIFEST_DIR/rt");
static CPU: Dir = include_dir!("$CARGO_MANIFEST_DIR/cpu");
static MEX: Dir = include_dir!("$CARGO_MANIFEST_DIR/clients/mex");
static BINDING: Dir = include_dir!("$CARGO_MANIFEST_DIR/clients/binding");

/// The part of a MEX gateway that is the same for every program.
pub fn mex_gateway() -> Vec<(String, &'static str)> {
    let mut files = Vec::new();
    collect(&MEX, "mex", &mut files);
    files
}

/// The part of a Python module that is the same for every program: a package named `_binding`.
pub fn python_binding() -> Vec<(String, &'static str)> {
    let mut files = Vec::new();
    collect(&BINDING, "_binding", &mut files);
    files.retain(|(path, _)| path.ends_with(".py"));
    files
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Target {
    #[default]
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
const OPTIONAL: [(&str, Library); 8] = [
    ("blas", Library::Blas),
    ("cublas_v2", Library::Blas),
    ("fft", Library::Fft),
    ("solver", Library::Solver),
    ("not_finite", Library::Solver),
    ("tall_qr", Library::Solver),
    ("sort", Library::Sort),
    ("radix_sort", Library::Sort),
];

impl Runtime {
    pub fn new(target: Target, libraries: &BTreeSet<Library>) -> Self {
        let mut libraries = libraries.clone();
        if libraries.contains(&Library::Solver) {
            libraries.insert(Library::Blas);
        }
        let mut files = Vec::new();
        collect(&RT, "rt", &mut files);
        if target == Target::Cpu {
            files.retain(|(path, _)| !path.starts_with("rt/gpu/"));
            collect(&CPU, "cpu", &mut files);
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

fn collect(dir: &Dir<'static>, root: &str, files: &mut Vec<(String, &'static str)>) {
    for file in dir.files() {
        files.extend(file.contents_utf8().map(|text| (format!("{root}/{}", file.path().display()), text)));
    }
    for inner in dir.dirs() {
        collect(inner, root, files);
    }
}

fn has_stem(path: &str, stem: &str) -> bool {
    std::path::Path::new(path).file_stem().is_some_and(|found| found == stem)
}
