//! A project's entry point and test, found and parsed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use mat2cuda_array::Value;
use mat2cuda_compile::{self as compile, Compiled, Failure, RemarkKind};
use mat2cuda_eval::{self as eval, Callable, Definition, Disk, Files, Interpreter, Resolver, Source};
use mat2cuda_syntax::ast::{ExprKind, Name, Stmt};
use mat2cuda_syntax::{Span, visit};

use super::console::Redirect;
use super::{Console, Globals, Places};
use crate::project::is_identifier;
use crate::values::{example_of, type_of};
use crate::{Error, Event, InputType, Job, Message, Project, Result, Settings, Severity, Signature, shown};

pub struct Sources<'a> {
    pub project: &'a Project,
    pub resolver: Resolver,
    pub entry: Callable,
    /// What calls the entry point: its name, after any packages.
    pub name: String,
    pub globals: Globals,
}

/// The compiler's result, with what it was asked for.
pub struct Code {
    pub compiled: Compiled,
    pub signatures: Vec<compile::Signature>,
    /// The user's files that were read.
    pub files: Vec<PathBuf>,
}

impl Project {
    /// The lookup for this project's code, and the name under which it finds the entry point.
    pub(crate) fn resolver(&self, files: impl Files + 'static) -> Result<(Resolver, String)> {
        let entry = self.entry_path();
        let mut name = self.name();
        if !is_identifier(&name) {
            return Err(Error::input(format!("`{name}` cannot be the name of a MATLAB function"))
                .hint("rename the file: start with a letter, and use only letters, digits and underscores"));
        }
        let mut home = entry.parent().unwrap_or(&entry);
        while let Some(package) = home.file_name().and_then(|folder| folder.to_str()?.strip_prefix('+')) {
            (name, home) = (format!("{package}.{name}"), home.parent().unwrap_or(home));
        }
        let mut path = vec![self.folder().to_owned()];
        path.extend(self.test_path().as_deref().and_then(Path::parent).map(Path::to_owned));
        path.push(home.to_owned());
        path.extend(self.search_path.iter().map(|folder| self.locate(folder)));
        Ok((Resolver::new(files, path), name))
    }

    /// A signature with the entry point's parameter names, each a double scalar, to edit by hand.
    pub fn blank_signature(&self) -> Result<Signature> {
        let sources = Sources::open(self)?;
        let count = sources.entry.function.inputs.iter().filter(|input| input.text != "varargin").count();
        sources.signature_of(&vec![Value::from(0.0); count], sources.all_outputs())
    }
}

impl<'a> Sources<'a> {
    pub fn open(project: &'a Project) -> Result<Self> {
        Sources::open_in(project, Disk)
    }

    pub fn open_in(project: &'a Project, files: impl Files + 'static) -> Result<Self> {
        let (resolver, name) = project.resolver(files)?;
        let path = project.entry_path();
        path.metadata().map_err(|cause| Error::file("read", &path, cause))?;
        let entry = match resolver.resolve_user(&name, None).map_err(|errors| resolver.refusal(&errors))? {
            Some(Definition::Function(entry)) => entry,
            Some(Definition::Script(script)) => {
                return Err(Error::input(format!("{} is a script, not a function", shown(&script.path).display()))
                    .hint("put the code to compile in a function file, and use the script as its test"));
            }
            None => return Err(Error::input(format!("cannot read {}", shown(&path).display()))),
        };
        if entry.source.path.canonicalize().ok() != path.canonicalize().ok() {
            let (found, wanted) = (shown(&entry.source.path).display(), shown(&path).display());
            return Err(Error::input(format!("{found} hides {wanted}, because its folder leads the path"))
                .hint("rename one of them, or work in the function's own folder"));
        }
        Ok(Sources { project, resolver, entry, name, globals: Globals::default() })
    }

    /// How many outputs a caller gets who asks for all of them.
    pub fn all_outputs(&self) -> usize {
        let outputs = &self.entry.function.outputs;
        outputs.iter().filter(|output| output.text != "varargout").count().max(outputs.len().min(1))
    }

    /// A call for no output still gets `ans`, so unless the function can tell, it is a call for one.
    pub fn outputs_for(&self, nargout: usize) -> usize {
        let function = &self.entry.function;
        let mut asks = false;
        visit::expressions(&function.body, &mut |expr| {
            asks |= matches!(&expr.kind, ExprKind::Name(name) if name == "nargout")
        });
        let has_ans = function.outputs.first().is_some_and(|first| first.text != "varargout");
        nargout.max(usize::from(has_ans && !asks))
    }

    pub fn input_name(&self, position: usize) -> String {
        argument_name(&self.entry.function.inputs, position, "varargin")
    }

    pub fn output_name(&self, position: usize) -> String {
        argument_name(&self.entry.function.outputs, position, "varargout")
    }

    pub fn signature_of(&self, args: &[Value], nargout: usize) -> Result<Signature> {
        let input = |(position, value)| {
            let name = self.input_name(position);
            let refused = |why| Error::input(format!("the input `{name}` of {} has no type: {why}", self.name));
            type_of(value).map_err(refused).map(|of| (name.clone(), of))
        };
        let inputs = args.iter().enumerate().map(input).collect::<Result<_>>()?;
        Ok(Signature { inputs, nargout, growing: Default::default() })
    }

    /// The items of the project's `args`.
    pub fn example_arguments(&self, job: &Job) -> Result<Vec<Value>> {
        let given = self.evaluate(&self.project.args, job)?;
        let not_a_cell = || Error::input(format!("the example inputs are {}, not a cell", given.describe()));
        Ok(given.as_cell().ok_or_else(|| not_a_cell().hint("put them in braces: {x, y}"))?.items().to_vec())
    }

    pub(super) fn evaluate(&self, expression: &str, job: &Job) -> Result<Value> {
        let mut value = Value::empty();
        let evaluate = |interpreter: &mut Interpreter| interpreter.evaluate(expression).map(|found| value = found);
        Console::new(&self.resolver, job).interpret(evaluate).map(|()| value)
    }

    /// Runs the test, with `redirect` answering its calls to the entry point. With no test, makes one call on `args`.
    pub fn run_test(&self, job: &Job, redirect: Redirect) -> Result<()> {
        self.find_shared_globals(job)?;
        if self.project.test.trim().is_empty() && !self.project.args.is_empty() {
            let examples: mat2cuda_array::Result<Vec<_>> =
                self.example_arguments(job)?.iter().map(example_of).collect();
            let examples = examples.map_err(|cause| Error::input(cause.message))?;
            let answer = redirect(&examples, self.all_outputs(), self.entry.function.header)?;
            return answer.map(drop).map_err(|error| self.resolver.failure(&error));
        }
        let test = self.test()?;
        let mut called = false;
        let mut counted = |args: &[Value], nargout, site: Span| {
            called = true;
            redirect(args, self.outputs_for(nargout), site)
        };
        Console::new(&self.resolver, job)
            .redirecting(&self.entry, &self.globals, &mut counted)
            .interpret(|run| run.run_script(&test))?;
        let never = || Error::input(format!("the test `{}` never calls {}", self.test_name(), self.name));
        if called { Ok(()) } else { Err(never().hint(format!("add a call such as `y = {}(...)`", self.name))) }
    }

    /// The arguments and `nargout` of the test's first call. The test stops there.
    pub fn first_call(&self, job: &Job) -> Result<(Vec<Value>, usize)> {
        let mut first = None;
        let stopped = self.run_test(&job.muted(), &mut |args, nargout, _| {
            first = Some((args.to_vec(), nargout));
            Err(Error::cancelled())
        });
        first.ok_or_else(|| stopped.err().unwrap_or_else(Error::cancelled))
    }

    fn test_name(&self) -> String {
        self.project.test_path().map_or(self.project.test.clone(), |path| shown(&path).display().to_string())
    }

    pub(super) fn test(&self) -> Result<Arc<Source>> {
        match self.project.test_path() {
            Some(path) => self.resolver.load(&path).map_err(|cause| Error::file("read", &path, cause)),
            None if self.project.test.trim().is_empty() => {
                Err(Error::input("the project has no test")
                    .hint("name a script, or statements, that call the function"))
            }
            None => Ok(self.resolver.add_text("<test>", &self.project.test)),
        }
    }

    /// Compiles the entry point, and sends its warnings to the job.
    pub fn compile(&self, signatures: &[Signature], settings: &Settings, job: &Job) -> Result<Code> {
        job.stage("Generating code");
        self.find_shared_globals(job)?;
        if !self.globals.all_known() {
            self.first_call(job)?;
        }
        let resolve = |signature: &Signature| {
            let inputs = signature.inputs.iter().map(|(name, of)| self.resolve(name, of, job));
            Ok(compile::Signature { inputs: inputs.collect::<Result<_>>()?, nargout: signature.nargout })
        };
        let growing = signatures.iter().flat_map(|signature| signature.growing.clone()).collect();
        let signatures: Vec<_> = signatures.iter().map(resolve).collect::<Result<_>>()?;
        let options = compile::Options {
            fast: settings.fast,
            all_kernels: settings.all_kernels,
            cublas: settings.cublas,
            cufft: settings.cufft,
            cusolver: settings.cusolver,
            kernel_prefix: settings.kernel_prefix.clone(),
            comments: settings.comments,
            source_comments: settings.source_comments,
            max_blocks: settings.max_blocks,
            globals: self.globals.values(),
            growing,
        };
        let compiled =
            compile::compile(&self.resolver, &self.name, &signatures, &options).map_err(|failure| match failure {
                Failure::Refused(diagnostics) => self.resolver.refusal(&diagnostics),
                Failure::Bug(text) => Error::bug(text),
            })?;
        for warning in compiled.remarks.iter().filter(|remark| remark.kind == RemarkKind::Warning) {
            let place = self.resolver.locate(warning.span);
            job.send(Event::Message(Message::new(Severity::Warning, &warning.text).at(Some(place))));
        }
        let files = self.resolver.user_files().iter().map(|source| source.path.clone()).collect();
        job.proceed().map(|()| Code { compiled, signatures, files })
    }

    fn resolve(&self, name: &str, of: &InputType, job: &Job) -> Result<compile::Type> {
        if let Some(flaw) = of.flaw() {
            return Err(Error::input(format!("the type of `{name}` is not valid: {flaw}")));
        }
        let of = if self.project.any_size { of.any_size() } else { of.clone() };
        of.resolve(&mut |expression| self.evaluate(expression, job))
    }

    /// An error of the interpreter's as a message.
    pub fn explain(&self, error: &eval::Error) -> Message {
        self.resolver.failure(error).messages.swap_remove(0)
    }
}

/// The statements at the top of a file, and those of each function in it.
pub fn blocks(source: &Source) -> Vec<&[Stmt]> {
    let mut blocks = vec![&source.tree.body[..]];
    let mut functions: Vec<_> = source.tree.functions.iter().collect();
    while let Some(function) = functions.pop() {
        functions.extend(&function.nested);
        blocks.push(&function.body);
    }
    blocks
}

fn argument_name(declared: &[Name], position: usize, rest: &str) -> String {
    let named = declared.iter().take_while(|name| name.text != rest).count();
    if position < named { declared[position].text.clone() } else { format!("{rest}{{{}}}", position - named + 1) }
}
