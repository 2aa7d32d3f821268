//! Feeds damaged files and format strings to each of our readers. Any may be refused, but none may cause a panic,
//! an error of kind `Bug`, a hang, or an allocation past the cap.
//!
//! `FUZZ_SEED` and `FUZZ_ROUNDS` choose other inputs and more of them. The input in hand is always on disk, under
//! `target/tmp/fuzz/`, so it is there after a crash.

mod mutate;

use std::alloc::System;
use std::fs;
use std::path::{Path, PathBuf};

use cap::Cap;
use fastrand::Rng;
use mat2cuda_core::{ErrorKind, Job, Project, Result, Script, run, screen};

#[global_allocator]
static MEMORY: Cap<System> = Cap::new(System, 1 << 30);

/// Writes `count` mutants of the samples, for each round, to a file of this name, and has `read` read it.
fn fuzz(file: &str, samples: &[Vec<u8>], count: u64, read: impl Fn(&Path) -> Result<()>) {
    let number = |name, usual| std::env::var(name).map_or(usual, |text| text.parse().expect(name));
    let (seed, count) = (number("FUZZ_SEED", 1), count * number("FUZZ_ROUNDS", 1));
    let (mut random, path) = (Rng::with_seed(seed), folder_for(file).join(file));
    let mut accepted = 0;
    for _ in 0..count {
        // Some file systems wait for the disk when a file is overwritten.
        fs::remove_file(&path).ok();
        fs::write(&path, mutate::mutant(samples, &mut random)).unwrap();
        match read(&path) {
            Ok(()) => accepted += 1,
            Err(error) => assert!(error.kind != ErrorKind::Bug, "{}: {error}", path.display()),
        }
    }
    assert!(accepted > 0, "no input got past the first checks");
    println!("{file}: {count} inputs from seed {seed}, {accepted} accepted");
}

fn folder_for(file: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("fuzz").join(file.replace('.', "_"));
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// The repository's files under `folder` whose names end like this, in a fixed order.
fn samples(folder: &str, ending: &str) -> Vec<Vec<u8>> {
    let pattern = format!("{}/../{folder}/**/*{ending}", glob::Pattern::escape(env!("CARGO_MANIFEST_DIR")));
    glob::glob(&pattern).unwrap().map(|path| fs::read(path.unwrap()).unwrap()).collect()
}

fn interpret(code: &str, beside: &Path) -> Result<()> {
    run(&Script::Statements(code.to_owned()), beside.parent().unwrap(), &Job::silent()).map(drop)
}

fn project_of(file: &Path) -> Project {
    Project::new(file.parent().unwrap(), file)
}

#[test]
fn matlab_source() {
    let sources = [samples("tests/cases", ".m"), samples("core/eval/tests", ".m")].concat();
    fuzz("parsed.m", &sources, 1000, |path| screen(&project_of(path), &Job::silent()).map(drop));
}

#[test]
fn mat_files() {
    // Without compression, damage reaches the arrays themselves.
    let plain = folder_for("data.mat").join("plain.mat");
    let make = "a = magic(3); b = {1i, 'text', {true}}; c = struct('x', {int8(1), []}, 'y', 'é'); save plain -v6";
    interpret(make, &plain).unwrap();
    let files = [samples("core/eval/tests", ".mat"), vec![fs::read(plain).unwrap(); 4]].concat();
    fuzz("data.mat", &files, 2000, |path| interpret("s = load('data.mat'); isequal(s, s);", path));
}

#[test]
fn project_files() {
    let files = [samples("projects", ".prj"), samples("app/tests", ".prj")].concat();
    for (file, is_xml) in [("ours.prj", false), ("mathworks.prj", true)] {
        let files: Vec<_> = files.iter().filter(|file| file.starts_with(b"<") == is_xml).cloned().collect();
        fuzz(file, &files, 1000, |path| Project::read(path).map(|(project, _)| drop(project.to_script())));
    }
}

#[test]
fn format_strings() {
    let formats = ["%d %5.2f\\n%s", "%-+08.3e|%#x%%\\x41\\101", "%*d%.*g%c", "%f32,%*s %q;%d8", "%[a-z]%[^,]%3u%o"];
    let code = "f = fileread('format.txt');
        try, sscanf('12 abc,-3.5e2 0x1F é', f, [2 Inf]); end
        try, textscan(sprintf('1,2 \"a b\";3\\n4,,x'), f, 'Delimiter', ','); end
        try, regexprep('abc 12', f, f); end
        try, num2str([pi -2], f); end
        sprintf(f, 7, -2.5, 'text', int64(-9), NaN, 1e300);";
    fuzz("format.txt", &formats.map(Vec::from), 300, |path| interpret(code, path));
}

#[test]
fn tables() {
    let tables = ["title\nx,y\n1,2.5\n,\n\"1,200.5\",-3e2\n", "1,5;2\r\n3;#N/A\r\n", "% note\n 1\t2\n3  4"];
    let code = "try, csvread('table.csv', 1, 1); end; try, m = load('table.csv'); end
        try, importdata('table.csv'); end; readmatrix('table.csv');";
    fuzz("table.csv", &tables.map(Vec::from), 1000, |path| interpret(code, path));
}
