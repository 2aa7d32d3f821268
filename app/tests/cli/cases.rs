//! The programs under `tests/`, against their stored results.

use std::path::PathBuf;

use crate::shell::{Folder, TOOL, finish, have_program, repository};

fn pass(on: &str, folders: &[PathBuf]) {
    if have_program("python3") {
        let folder = Folder::new();
        let mut runner = folder.command("python3");
        runner.arg(repository().join("tests/cases/run")).args(["--tool", TOOL, "--seconds", "600", "--on", on]);
        finish(runner.args(folders)).exits(0);
    }
}

fn all() -> [PathBuf; 2] {
    ["tests/cases", "tests/library"].map(|folder| repository().join(folder))
}

#[test]
fn interpreted() {
    pass("interpreter", &all());
}

#[test]
fn compiled_for_the_cpu() {
    pass("cpu", &all());
}

/// Each MEX takes its function's name and place, so the program's own test script calls it.
#[test]
fn as_mex_files_in_octave() {
    if !have_program("mkoctfile") || !have_program("octave-cli") {
        return;
    }
    let folder = Folder::new();
    let programs = repository().join("tests/cases/programs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut programs: Vec<_> = programs.filter(|path| path.is_dir()).collect();
    programs.sort();
    for program in programs.iter().step_by(2) {
        let name = program.file_name().unwrap().to_str().unwrap();
        finish(folder.command("cp").arg("-r").arg(program).arg(".")).exits(0);
        let mut build = folder.tool(&format!("codegen {name}.m --test {name}_test.m --on cpu --build mex -o {name}"));
        finish(build.current_dir(folder.path.join(name))).exits(0);
        std::fs::remove_file(folder.path.join(format!("{name}/{name}.m"))).unwrap();
    }
    pass("octave", std::slice::from_ref(&folder.path));
}
