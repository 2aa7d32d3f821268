//! The callers in tests/clients, on the CPU stand-in: structs, variable sizes, errors, state and threads.

use crate::shell::{Folder, TOOL, finish, have, have_program, repository};

fn passes(client: &str) {
    let folder = Folder::new();
    let mut command = folder.command(repository().join("tests/clients/run"));
    finish(command.args([client, "cpu", "."]).env("MAT2CUDA", TOOL)).exits(0).prints_among(" passed");
}

#[test]
fn a_cpp_program_calls_two_libraries() {
    passes("cpp");
}

#[test]
fn a_cpp_program_calls_two_entry_points_with_data_on_the_device() {
    passes("entries");
}

#[test]
fn cmake_builds_two_folders_into_one_program() {
    if have_program("cmake") {
        passes("cmake");
    }
}

#[test]
fn python_passes_arrays_dicts_and_text() {
    if have("Python with NumPy", Folder::new().shell("python3 -c 'import numpy'").status == Some(0)) {
        passes("python");
    }
}

#[test]
fn octave_gets_from_the_mex_what_it_gets_from_the_source() {
    if have_program("mkoctfile") && have_program("octave-cli") {
        passes("octave");
    }
}

#[test]
fn the_gateway_works_with_matlabs_layouts() {
    passes("mex_host");
}
