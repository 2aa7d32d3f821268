//! The C++ runtime, built on the CPU stand-in by the host compiler.

mod scalar_table;

use std::ffi::c_void;
use std::path::{Path, PathBuf};
use std::process::Command;

use libloading::Library as Loaded;
use mat2cuda_runtime::{Library, Runtime, Target};

/// Builds `sources` into a library in `folder`, beside a copy of the runtime, and loads it.
fn build(folder: &Path, runtime: &Runtime, sources: impl IntoIterator<Item = PathBuf>) -> Loaded {
    for (path, text) in &runtime.files {
        let path = folder.join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let mut command = Command::new("c++");
    command.current_dir(folder).args(["-std=c++17", "-Wall", "-Wextra", "-shared", "-pthread", "-o", "tests.so"]);
    command.args(runtime.include_dirs.iter().map(|dir| format!("-I{dir}"))).args(&runtime.host_flags);
    assert!(command.arg("-xc++").args(sources).status().unwrap().success());
    // SAFETY: the library was built just now, from this repository.
    unsafe { Loaded::new(folder.join("tests.so")) }.unwrap()
}

/// tests/gpu/stages/runtime runs the same sources on a GPU.
#[test]
fn the_runtimes_own_tests_pass() {
    let folder = tempfile::tempdir().unwrap();
    let runtime = Runtime::new(Target::Cpu, &[Library::Fft, Library::Solver, Library::Sort].into());
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/runtime").read_dir().unwrap();
    let tests = tests.map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_some_and(|end| end == "cu"));
    let library = build(folder.path(), &runtime, tests.chain(runtime.sources.iter().map(PathBuf::from)));
    // SAFETY: tests/runtime/main.cu defines the function with this type.
    let failures = unsafe {
        let run = library.get::<unsafe extern "C" fn(*const c_void) -> i32>(b"run_tests").unwrap();
        run((&raw const mat2cuda_numerics::c_table::TABLE).cast())
    };
    assert_eq!(failures, 0);
}

#[test]
fn a_program_gets_only_the_libraries_that_it_uses() {
    let runtime = Runtime::new(Target::Gpu, &[Library::Solver].into());
    assert_eq!(runtime.cuda_libraries, ["cusolver", "cublas"]);
    assert!(runtime.files.iter().all(|(path, _)| !["fft", "sort", "cpu/"].iter().any(|part| path.contains(part))));
}
