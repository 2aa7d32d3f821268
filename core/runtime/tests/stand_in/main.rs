//! The C++ runtime, built on the CPU stand-in by the host compiler.

mod scalar_table;

use std::ffi::c_void;
use std::path::{Path, PathBuf};
use std::process::Command;

use libloading::Library as Loaded;
use mat2cuda_runtime::{Library, Runtime, Target};

/// Builds `sources` into a library in `folder`, beside a copy of the runtime, and loads it.
fn build(folder: &Path, runtime: &Runtime, sources: impl IntoIterator<Item = PathBuf>) -> Loaded {
    assert!(compiler(folder, runtime).args(["-shared", "-o", "tests.so"]).args(sources).status().unwrap().success());
    // SAFETY: the library was built just now, from this repository.
    unsafe { Loaded::new(folder.join("tests.so")) }.unwrap()
}

/// Copies the runtime into `folder`, and gives the start of a command that compiles there.
fn compiler(folder: &Path, runtime: &Runtime) -> Command {
    for (path, text) in &runtime.files {
        let path = folder.join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let mut command = Command::new("c++");
    command.current_dir(folder).args(["-std=c++17", "-Wall", "-Wextra", "-pthread"]);
    command.args(runtime.include_dirs.iter().map(|dir| format!("-I{dir}"))).args(&runtime.host_flags).arg("-xc++");
    command
}

#[test]
fn a_missing_barrier_or_atomic_is_a_race() {
    let (folder, mut runtime) = (tempfile::tempdir().unwrap(), Runtime::new(Target::Cpu, &[].into()));
    runtime.host_flags.push("-DM2C_FIND_RACES");
    let kernels = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stand_in/racing.cu");
    assert!(compiler(folder.path(), &runtime).args(["-fsanitize=thread", "-c", kernels]).status().unwrap().success());
    let sources = runtime.sources.iter().map(String::as_str).chain(["-xnone", "racing.o"]);
    let library = build(folder.path(), &runtime, sources.map(PathBuf::from));
    // SAFETY: racing.cu defines the function with this type.
    let races =
        |kernel, right| unsafe { library.get::<extern "C" fn(i32, bool) -> bool>(b"races").unwrap()(kernel, right) };
    for kernel in 0..3 {
        assert_eq!([races(kernel, true), races(kernel, false)], [false, true], "kernel {kernel}");
    }
    // The stand-in's threads still run its code.
    std::mem::forget(library);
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
