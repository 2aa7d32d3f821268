//! A project's entry points and test, found and parsed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use mat2cuda_array::Value;
use mat2cuda_eval::{self as eval, Disk, Files, Interpreter, Resolver, Source};
use mat2cuda_syntax::Span;
use mat2cuda_syntax::ast::Stmt;

use super::console::Redirect;
use super::entry::lookup_of;
use super::{Call, Console, EntryPoint, Globals, Places};
use crate::project::function_name;
use crate::values::example_of;
use crate::{Error, Job, Message, Project, Result, Signature, shown};

pub struct Sources<'a> {
    pub project: &'a Project,
    pub resolver: Resolver,
    /// In the project's order.
    pub entries: Vec<EntryPoint>,
    pub globals: Globals,
}

impl Project {
    /// The lookup for this project's code, and the names under which it finds the entry points.
    pub(crate) fn resolver(&self, files: impl Files + 'static) -> Result<(Resolver, Vec<String>)> {
        let mut path = vec![self.folder().to_owned()];
        path.extend(self.test_path().as_deref().and_then(Path::parent).map(Path::to_owned));
        let (entries, mut names) = (self.entry_paths(), Vec::new());
        for (at, entry) in entries.iter().enumerate() {
            let (name, home) = lookup_of(entry)?;
            if entries[..at].iter().any(|other| function_name(other) == function_name(entry)) {
                return Err(Error::input(format!("two entry points are called `{}`", function_name(entry)))
                    .hint("name each function once; it can have several signatures"));
            }
            names.push(name);
            path.push(home.to_owned());
        }
        path.extend(self.search_path.iter().map(|folder| self.locate(folder)));
        Ok((Resolver::new(files, path), names))
    }

    /// A signature with an entry point's parameter names, each a double scalar, to edit by hand.
    pub fn blank_signature(&self, entry: usize) -> Result<Signature> {
        Sources::open(self)?.entries[entry].blank_signature()
    }
}

impl<'a> Sources<'a> {
    pub fn open(project: &'a Project) -> Result<Self> {
        Sources::open_in(project, Disk)
    }

    pub fn open_in(project: &'a Project, files: impl Files + 'static) -> Result<Self> {
        let (resolver, _) = project.resolver(files)?;
        let find = |(at, file): (usize, &PathBuf)| EntryPoint::find(&resolver, file, project.tag(at));
        let entries = project.entry_paths().iter().enumerate().map(find).collect::<Result<_>>()?;
        Ok(Sources { project, resolver, entries, globals: Globals::default() })
    }

    /// A call of each entry point on its part of the project's `args`, which may hold types in place of values.
    pub fn example_calls(&self, job: &Job) -> Result<Vec<Call>> {
        let items = |given: &Value| {
            let not_a_cell = || Error::input(format!("the example inputs are {}, not a cell", given.describe()));
            Ok(given.as_cell().ok_or_else(|| not_a_cell().hint("put them in braces: {x, y}"))?.items().to_vec())
        };
        let given = self.evaluate(&self.project.args, job)?;
        let lists = if self.entries.len() == 1 { vec![given] } else { items(&given)? };
        if lists.len() != self.entries.len() {
            return Err(Error::input(format!("each of the {} entry points needs its own inputs", self.entries.len()))
                .hint("give --args once for each, in their order"));
        }
        let call = |(entry, list)| Ok(Call { entry, args: items(list)?, nargout: self.entries[entry].all_outputs() });
        lists.iter().enumerate().map(call).collect()
    }

    pub fn signature_of(&self, call: &Call) -> Result<Signature> {
        self.entries[call.entry].signature_of(&call.args, call.nargout)
    }

    /// An output as messages name it: with its function, when there are several.
    pub fn output_name(&self, entry: usize, position: usize) -> String {
        let (entry, several) = (&self.entries[entry], self.entries.len() > 1);
        if several { format!("{}: {}", entry.name, entry.output_name(position)) } else { entry.output_name(position) }
    }

    pub(super) fn evaluate(&self, expression: &str, job: &Job) -> Result<Value> {
        let mut value = Value::empty();
        let evaluate = |interpreter: &mut Interpreter| interpreter.evaluate(expression).map(|found| value = found);
        Console::new(&self.resolver, job).interpret(evaluate).map(|()| value)
    }

    /// Runs the test, with `redirect` answering its calls to the entry points. With no test, calls each on `args`.
    pub fn run_test(&self, job: &Job, redirect: Redirect) -> Result<()> {
        self.find_shared_globals(job)?;
        if self.project.test.trim().is_empty() && !self.project.args.is_empty() {
            return self.example_calls(job)?.into_iter().try_for_each(|call| {
                let args: mat2cuda_array::Result<Vec<_>> = call.args.iter().map(example_of).collect();
                let args = args.map_err(|cause| Error::input(cause.message))?;
                let answer = redirect(Call { args, ..call }, self.entries[call.entry].callable.function.header)?;
                answer.map(drop).map_err(|error| self.resolver.failure(&error))
            });
        }
        let test = self.test()?;
        let mut called = false;
        let mut counted = |call: Call, site: Span| {
            called = true;
            redirect(Call { nargout: self.entries[call.entry].outputs_for(call.nargout), ..call }, site)
        };
        Console::new(&self.resolver, job).redirecting(self, &mut counted).interpret(|run| run.run_script(&test))?;
        if called { Ok(()) } else { Err(self.never_called(&self.entries[0])) }
    }

    pub fn never_called(&self, entry: &EntryPoint) -> Error {
        Error::input(format!("the test `{}` never calls {}", self.test_name(), entry.name))
            .hint(format!("add a call such as `y = {}(...)`", entry.name))
    }

    /// The test's first call. The test stops there.
    pub fn first_call(&self, job: &Job) -> Result<Call> {
        let mut first = None;
        let stopped = self.run_test(&job.muted(), &mut |call, _| {
            first = Some(call);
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
