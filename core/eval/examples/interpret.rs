//! Runs scripts with the interpreter alone, which builds far sooner than the whole program:
//! `cargo run -p mat2cuda-eval --example interpret -- run SCRIPT.m`, or `run -e CODE`.

use std::process::ExitCode;

use mat2cuda_eval::{Disk, Host, Interpreter, Options, Resolver, Stream};

struct Terminal;

impl Host for Terminal {
    fn print(&self, stream: Stream, text: &str) {
        match stream {
            Stream::Output => print!("{text}"),
            Stream::Error => eprint!("{text}"),
        }
    }
}

fn main() -> std::io::Result<ExitCode> {
    let folder = std::env::current_dir()?;
    let resolver = Resolver::new(Disk, vec![folder.clone()]);
    let args: Vec<_> = std::env::args().skip(1).collect();
    let script = match &args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["run", "-e", code] => resolver.add_text("<code>", code),
        ["run", file] => resolver.load(&folder.join(file))?,
        _ => return Err(std::io::Error::other("usage: interpret run SCRIPT.m | interpret run -e CODE")),
    };
    let Err(error) = Interpreter::new(resolver.clone(), &Terminal, Options::default()).run_script(&script) else {
        return Ok(ExitCode::SUCCESS);
    };
    for diagnostic in error.diagnostics() {
        eprintln!("{}: {}", resolver.place(diagnostic.span), diagnostic.message);
        diagnostic.hint.iter().for_each(|hint| eprintln!("  hint: {hint}"));
        diagnostic.labels.iter().for_each(|label| eprintln!("  {}: {}", resolver.place(label.span), label.message));
    }
    if let Some(origin) = error.origin.filter(|origin| resolver.source(origin.file).is_library) {
        eprintln!("  raised at {}", resolver.place(origin));
    }
    Ok(ExitCode::FAILURE)
}
