//! Each native routine agrees with its loop-written twin, which is what a GPU thread runs.

use mat2cuda_eval::{Host, Interpreter, MemoryFiles, Options, Resolver, Stream};

const ROUTINES: [&str; 11] = ["sort", "fft", "conv2", "filter", "lu", "chol", "trisolve", "qr", "svd", "eigh", "eig"];

struct Terminal;

impl Host for Terminal {
    fn print(&self, _: Stream, text: &str) {
        print!("{text}");
    }
}

/// Runs one function of `twins.m`, in which `loops.NAME` is the library's text of `m2c.NAME`.
fn compare(name: &str) {
    let files = ROUTINES.iter().fold(MemoryFiles::default(), |files, routine| {
        files.with(format!("/+loops/{routine}.m"), mat2cuda_library::source(&format!("m2c.{routine}")).unwrap())
    });
    let resolver = Resolver::new(files.with("/twins.m", include_str!("twins.m")), vec!["/".into()]);
    let script = resolver.add_text("<test>", &format!("twins('{name}')"));
    if let Err(error) = Interpreter::new(resolver.clone(), &Terminal, Options::default()).run_script(&script) {
        let diagnostic = &error.diagnostics()[0];
        panic!("{}: {}", resolver.place(diagnostic.span), diagnostic.message);
    }
}

#[test]
fn sorting() {
    compare("sorting");
}

#[test]
fn transforms() {
    compare("transforms");
}

#[test]
fn filters() {
    compare("filters");
}

#[test]
fn elimination() {
    compare("elimination");
}

#[test]
fn rectangular_factors() {
    compare("rectangular");
}

#[test]
fn eigenvalues() {
    compare("eigenvalues");
}
