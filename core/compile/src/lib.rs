//! From MATLAB functions and the types of their inputs to CUDA text. Nothing here touches a file, a process or a GPU.
//!
//! `specialise` turns MATLAB into `ir`; `passes` rewrite that, asking `analysis`; `metrics` takes stock; `print` writes the CUDA; and
//! `interface` adds what callers need around it.

mod analysis;
pub mod interface;
mod ir;
mod left_out;
pub mod metrics;
mod passes;
mod print;
mod refusals;
mod screen;
mod settings;
pub mod signature;
mod specialise;

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use mat2cuda_eval::{Definition, Resolver};
pub use mat2cuda_runtime::Library;
use mat2cuda_syntax::{Diagnostic, Span};
use serde::{Deserialize, Serialize};

pub use passes::optional_passes;
pub use screen::screen;
pub use settings::{BuildType, CustomCode, Device, Settings};
pub use signature::{ArrayType, Dim, Signature, Type};
use specialise::{Specialised, is_primitive};

/// What running the code has shown.
#[derive(Clone, Debug, Default)]
pub struct Observed {
    /// Globals that the code only reads, with their values.
    pub globals: Vec<(String, mat2cuda_array::Value)>,
    /// The assignments that are known to grow their array, by [`assignment_key`].
    pub growing: BTreeSet<String>,
    /// The operations that are known to make real numbers complex, by [`operation_key`].
    pub complex: BTreeSet<String>,
}

/// How a caller steers one compilation.
#[derive(Clone, Debug, Default)]
pub struct Control {
    /// Setting it ends the compilation soon, with [`Failure::Cancelled`].
    pub cancel: Arc<AtomicBool>,
    /// The [`optional_passes`] to leave out.
    pub skipped: Vec<String>,
}

impl Control {
    fn is_cancelled(&self) -> bool {
        self.cancel.load(Ordering::Relaxed)
    }

    fn proceed(&self) -> Result<(), Failure> {
        if self.is_cancelled() { Err(Failure::Cancelled) } else { Ok(()) }
    }
}

/// Names the assignment to `target` by its file and the text of its line, which edits elsewhere leave alone.
pub fn assignment_key(resolver: &Resolver, target: Span) -> String {
    let source = resolver.source(target.file);
    let statement = source.text[target.start as usize..].lines().next().unwrap_or_default();
    format!("{}: {}", source.path.file_name().unwrap_or_default().display(), statement.trim_end())
}

/// Names the use of `function` at `place` in the same way.
pub fn operation_key(resolver: &Resolver, place: Span, function: &str) -> String {
    let before = &resolver.source(place.file).text[..place.start as usize];
    let line = before.rsplit('\n').next().unwrap_or_default().trim_start();
    format!("{function} in {}", assignment_key(resolver, Span { start: place.start - line.len() as u32, ..place }))
}

#[derive(Debug)]
pub enum Failure {
    Refused(Vec<Diagnostic>),
    /// A fault of the compiler's own.
    Bug(String),
    Cancelled,
}

pub struct Compiled {
    pub name: String,
    /// The start of `NAME.cu`: kernels, and a function for each signature. `interface` appends the entry points.
    pub code: String,
    /// For each line of `code`, the user's MATLAB that it came from.
    pub origins: Vec<Vec<Span>>,
    /// One for each signature, in order.
    pub entries: Vec<Entry>,
    pub remarks: Vec<Remark>,
    pub kernels: Vec<Kernel>,
    /// Where each variable is assigned, and its class and size there.
    pub variables: Vec<(Span, String)>,
    pub metrics: metrics::Metrics,
    pub counters: metrics::Counters,
    pub libraries: BTreeSet<Library>,
    /// There are persistent or global variables.
    pub has_state: bool,
    /// Whether it uses `coder.ceval` or `coder.cinclude`, so that a build may fail through no fault of ours.
    pub calls_foreign_code: bool,
}

/// A C++ function that takes the leaves of its inputs, then references to those of its outputs. A scalar leaf is a
/// plain number, and any other an `rt::Tensor`. Its caller checks classes and sizes.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The MATLAB function's name and help.
    pub name: String,
    pub help: String,
    /// The name, numbered from the function's second signature on.
    pub label: String,
    pub function: String,
    pub inputs: Vec<(String, Type)>,
    /// As [`Signature::on_gpu`].
    pub on_gpu: BTreeSet<usize>,
    pub outputs: Vec<(String, Type)>,
}

/// What became of a piece of the user's code, and why.
#[derive(Clone, Debug, PartialEq)]
pub struct Remark {
    pub span: Span,
    pub kind: RemarkKind,
    pub text: String,
}

/// A number is a place in [`Compiled::kernels`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RemarkKind {
    Kernel(usize),
    Fused(usize),
    Library,
    /// It needs no loop of its own.
    Folded,
    Host,
    Serial,
    Copy,
    Warning,
}

impl RemarkKind {
    pub fn label(self) -> &'static str {
        match self {
            RemarkKind::Kernel(_) => "kernel",
            RemarkKind::Fused(_) => "fused",
            RemarkKind::Library => "library",
            RemarkKind::Folded => "folded",
            RemarkKind::Host => "host",
            RemarkKind::Serial => "serial",
            RemarkKind::Copy => "copy",
            RemarkKind::Warning => "warning",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Kernel {
    pub name: String,
    pub spans: Vec<Span>,
    /// Its lines in [`Compiled::code`], from zero.
    pub lines: Range<usize>,
}

/// One program called `name`, whose entry points share their persistent and global variables. The signatures of one
/// function stand together.
pub fn compile(
    resolver: &Resolver,
    name: &str,
    signatures: &[Signature],
    options: &Settings,
    observed: &Observed,
    control: &Control,
) -> Result<Compiled, Failure> {
    if signatures.is_empty() {
        return Err(Failure::Bug(format!("`{name}` has no signature")));
    }
    let specialised = specialised(resolver, signatures, options, observed, control);
    control.proceed()?;
    let Specialised { mut ir, mut functions, entries, variables, array_statements, left_out } = specialised?;
    let mut context = passes::Context {
        ir: &mut ir,
        resolver,
        options,
        name: String::new(),
        remarks: Vec::new(),
        kernels: Vec::new(),
    };
    let mut entry = 0;
    for function in &mut functions {
        context.name = if function.recursive { name } else { &entries[entry].name }.to_owned();
        entry += usize::from(entries[entry].function == format!("matlab::{}", function.name));
        let said = context.remarks.clone();
        if function.shortcut.is_some() {
            context.name += "_general";
        }
        passes::optimise(&mut context, function, control)?;
        if let Some((shortcut, text)) = function.shortcut.take() {
            let remark = Remark { span: function.origin, kind: RemarkKind::Folded, text };
            context.remarks = [said, vec![remark]].concat();
            function.body.insert(0, shortcut);
        }
    }
    let passes::Context { mut remarks, mut kernels, .. } = context;
    remarks.extend(folded_statements(resolver, &array_statements, &remarks));
    let warnings = left_out::warning(&left_out).into_iter();
    remarks.extend(warnings.map(|found| Remark { span: found.span, kind: RemarkKind::Warning, text: found.message }));
    remarks.sort_by(|a, b| (a.span, &a.text).cmp(&(b.span, &b.text)));
    remarks.dedup();
    let probes = if options.nsight { metrics::Probes::Ranges } else { options.probes };
    let (metrics, counters) = metrics::survey(&mut ir, resolver, &mut functions, probes);
    let print::Printed { code, origins, libraries, has_state } =
        print::print(&mut ir, resolver, options, name, &mut functions, &mut kernels);
    Ok(Compiled {
        name: name.to_owned(),
        code,
        origins,
        entries,
        remarks,
        kernels,
        variables,
        metrics,
        counters,
        libraries,
        has_state,
        calls_foreign_code: ir.calls_foreign_code,
    })
}

impl Compiled {
    /// The entries of each MATLAB function, with the number of the first.
    pub fn functions(&self) -> impl Iterator<Item = (usize, &[Entry])> {
        let groups = self.entries.chunk_by(|a, b| a.name == b.name);
        groups.scan(0, |next, group| Some((std::mem::replace(next, *next + group.len()), group)))
    }

    /// The name of one of the program's own functions, such as `NAME_reset`, which gives way to an entry point's.
    pub fn service(&self, ending: &str) -> String {
        let mut name = format!("{}_{ending}", self.name);
        while self.entries.iter().any(|entry| entry.label == name) {
            name.push('_');
        }
        name
    }
}

/// Whether the code compiles for these signatures. It costs only the first phase.
pub fn accepts(resolver: &Resolver, signatures: &[Signature], options: &Settings, observed: &Observed) -> bool {
    specialised(resolver, signatures, options, observed, &Control::default()).is_ok()
}

fn specialised(
    resolver: &Resolver,
    signatures: &[Signature],
    options: &Settings,
    observed: &Observed,
    control: &Control,
) -> Result<Specialised, Failure> {
    let found = |signature: &Signature| match resolver.resolve(&signature.function, None).map_err(Failure::Refused)? {
        Some(Definition::Function(callable)) => Ok(callable),
        _ => Err(Failure::Bug(format!("`{}` is not a function on the path", signature.function))),
    };
    let wanted: Vec<_> =
        signatures.iter().map(|signature| Ok((found(signature)?, signature))).collect::<Result<_, _>>()?;
    specialise::specialise(resolver, &wanted, options, observed, control).map_err(Failure::Refused)
}

/// A remark for each array statement that left no loop of its own.
fn folded_statements(resolver: &Resolver, statements: &BTreeSet<Span>, remarks: &[Remark]) -> Vec<Remark> {
    let line = |span: Span| (span.file, resolver.source(span.file).line_column(span.start).0);
    let mut explained: BTreeSet<_> = remarks.iter().map(|remark| line(remark.span)).collect();
    let text = "no loop of its own: its elements are computed where they are used, or it only renames or reshapes";
    let silent = statements.iter().filter(|&&span| explained.insert(line(span)));
    silent.map(|&span| Remark { span, kind: RemarkKind::Folded, text: text.to_owned() }).collect()
}
