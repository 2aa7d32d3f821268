//! What the compiler makes of a program, read from its remarks and kernels. Nothing here builds or runs C++.

mod arithmetic;
mod batches;
mod carried;
mod fusion;
mod invariants;
mod large_loops;
mod lines;
mod loops;
mod pairs;
mod pragmas;
mod programs;
mod refusals;
mod serial_loops;

use mat2cuda_array::{Value, primitives::arguments::extents};
use mat2cuda_compile::{ArrayType, Compiled, Dim, Failure, Observed, RemarkKind, Settings, Signature, Type, compile};
use mat2cuda_eval::{Host, Interpreter, MemoryFiles, Resolver, Stream};

struct Silent;

impl Host for Silent {
    fn print(&self, _: Stream, _: &str) {}
}

fn evaluate(resolver: &Resolver, expression: &str) -> Value {
    let value = Interpreter::new(resolver.clone(), &Silent, Default::default()).evaluate(expression);
    value.unwrap_or_else(|error| panic!("{expression}: {:?}", error.diagnostics()))
}

/// The type of an example argument. `{SIZE}` stands for a double array of that size, and `{SIZE, EXAMPLE}` for one
/// of the example's class.
fn type_of(example: &Value) -> Type {
    let array = |like: &Value, size: &[usize]| {
        let dims = size.iter().copied().map(Dim::Fixed).collect();
        Type::Array(ArrayType { class: like.class().unwrap(), complex: like.is_complex(), dims })
    };
    match example {
        Value::Struct(record) => {
            Type::Struct(record.fields().map(|(name, values)| (name.to_owned(), type_of(&values[0]))).collect())
        }
        Value::Cell(cell) => array(cell.items().get(1).unwrap_or(&0.0.into()), &extents(&cell.items()[0]).unwrap()),
        _ => array(example, example.dims()),
    }
}

/// Compiles `name` with all its outputs, for the examples in the cell array `args`.
fn compile_for(resolver: &Resolver, name: &str, args: &str) -> Result<Compiled, Failure> {
    compile_with(resolver, name, args, |_, _| {})
}

fn compile_with(
    resolver: &Resolver,
    name: &str,
    args: &str,
    change: impl FnOnce(&mut Signature, &mut Settings),
) -> Result<Compiled, Failure> {
    let inputs = evaluate(resolver, args).as_cell().unwrap().items().iter().map(type_of).collect();
    let nargout = evaluate(resolver, &format!("nargout('{name}')")).as_f64().unwrap() as usize;
    let mut signature =
        Signature { function: name.to_owned(), inputs, on_gpu: Default::default(), nargout, seen: Default::default() };
    let mut settings = Settings { source_comments: false, ..Settings::default() };
    change(&mut signature, &mut settings);
    compile(resolver, name, &[signature], &settings, &Observed::default(), &Default::default())
}

fn resolver_of(source: &str) -> Resolver {
    Resolver::new(MemoryFiles::default().with("/f.m", source), vec!["/".into()])
}

/// A compiled function `f`, and assertions on it that show its remarks when they fail.
struct Outcome {
    compiled: Compiled,
    /// `LINE: TEXT` for each remark.
    remarks: Vec<String>,
}

#[track_caller]
fn check(source: &str, args: &str) -> Outcome {
    check_with(source, args, |_, _| {})
}

#[track_caller]
fn check_with(source: &str, args: &str, change: impl FnOnce(&mut Signature, &mut Settings)) -> Outcome {
    let resolver = resolver_of(source);
    let compiled = compile_with(&resolver, "f", args, change).unwrap();
    let line = |span: mat2cuda_syntax::Span| resolver.source(span.file).line_column(span.start).0;
    let remarks = compiled.remarks.iter().map(|remark| format!("{}: {}", line(remark.span), remark.text)).collect();
    Outcome { compiled, remarks }
}

impl Outcome {
    #[track_caller]
    fn kernels(self, count: usize) -> Self {
        assert_eq!(self.compiled.kernels.len(), count, "kernels, with {:#?}", self.remarks);
        self
    }

    /// How many arrays the generated code allocates.
    #[track_caller]
    fn arrays(self, count: usize) -> Self {
        assert_eq!(self.compiled.code.matches(".allocate(").count(), count, "arrays in\n{}", self.compiled.code);
        self
    }

    /// How often the generated code has these words.
    #[track_caller]
    fn spells(self, words: &str, count: usize) -> Self {
        assert_eq!(self.compiled.code.matches(words).count(), count, "\"{words}\" in\n{}", self.compiled.code);
        self
    }

    fn has(&self, line: usize, words: &str) -> bool {
        self.remarks.iter().any(|remark| remark.starts_with(&format!("{line}: ")) && remark.contains(words))
    }

    #[track_caller]
    fn says(self, line: usize, words: &str) -> Self {
        assert!(self.has(line, words), "line {line} lacks \"{words}\" in {:#?}", self.remarks);
        self
    }

    #[track_caller]
    fn never_says(self, words: &str) -> Self {
        assert!(self.remarks.iter().all(|remark| !remark.contains(words)), "\"{words}\" in {:#?}", self.remarks);
        self
    }

    #[track_caller]
    fn kernel_mentions(self, words: &str, expected: bool) -> Self {
        let lines: Vec<&str> = self.compiled.code.lines().collect();
        let mut text = self.compiled.kernels.iter().flat_map(|kernel| &lines[kernel.lines.clone()]);
        assert_eq!(text.any(|line| line.contains(words)), expected, "\"{words}\" in\n{}", self.compiled.code);
        self
    }
}

fn count(compiled: &Compiled, kind: RemarkKind) -> usize {
    compiled.remarks.iter().filter(|remark| remark.kind == kind).count()
}
