//! Every function of the library is described, tested and used.

use mat2cuda_library::{Function, names};
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

#[test]
fn every_function_has_a_help_line_under_its_header() {
    let described = |function: &Function| {
        function.source.lines().nth(1).is_some_and(|line| line.starts_with("% ")) && function.help.len() > 5
    };
    assert_none("no help line", |function| !described(function));
}

#[test]
fn every_public_function_is_called_by_a_case() {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/library");
    let mut called = BTreeSet::new();
    for entry in fs::read_dir(cases).expect("the cases are in the repository") {
        let folder = entry.expect("the folder is readable").path();
        if let (true, Some(name)) = (folder.join("expected.txt").exists(), folder.file_name()) {
            let entry_point = fs::read_to_string(folder.join(name).with_extension("m")).expect("an entry point");
            called.extend(mentions(&entry_point).map(str::to_owned));
        }
    }
    assert_none("in no entry point under tests/library", |function| {
        !function.is_internal() && !called.contains(&function.name)
    });
}

#[test]
fn every_helper_is_called() {
    // The interpreter and the compiler call some themselves.
    let core = glob::Pattern::escape(env!("CARGO_MANIFEST_DIR"));
    let rust = glob::glob(&format!("{core}/../*/src/**/*.rs")).expect("the pattern is valid");
    let rust: String = rust.flatten().flat_map(fs::read_to_string).collect();
    let mut called: BTreeSet<_> = mentions(&rust).collect();
    for function in names() {
        called.extend(mentions(function.source).filter(|&name| name != function.name));
    }
    assert_none("never called", |function| function.is_internal() && !called.contains(function.name.as_str()));
}

fn assert_none(fault: &str, is_faulty: impl Fn(&Function) -> bool) {
    let faulty: Vec<_> = names().filter(|function| is_faulty(function)).map(|function| &function.name).collect();
    assert!(faulty.is_empty(), "{fault}: {faulty:?}");
}

/// The dotted names in `source`, outside its comments.
fn mentions(source: &str) -> impl Iterator<Item = &str> {
    source
        .lines()
        .filter(|line| !line.trim_start().starts_with('%'))
        .flat_map(|line| line.split("  % ").take(1))
        .flat_map(|code| code.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '.'))
        .map(|name| name.trim_end_matches('.'))
}
