//! What surrounds the interpreter: where its output goes, and who answers its calls to the entry point.

use std::cell::RefCell;
use std::path::Path;
use std::sync::OnceLock;
use std::time::Instant;

use mat2cuda_array::Value;
use mat2cuda_eval::figure::Figure;
use mat2cuda_eval::{self as eval, Callable, Host, Interpreter, Options, Resolver, Stream};
use mat2cuda_syntax::{Diagnostic, Span};

use super::{Call, Places, Sources};
use crate::script::Tools;
use crate::{Error, ErrorKind, Event, Job, Result};

type FigureSaver = fn(&Figure, &Path) -> Result<()>;

static FIGURE_SAVER: OnceLock<FigureSaver> = OnceLock::new();

/// Gives `saveas` and `print` their renderer, which lives in the app.
pub fn use_figure_saver(save: FigureSaver) {
    FIGURE_SAVER.get_or_init(|| save);
}

/// The outcome of a call as a script sees it: values, or an error that it may catch.
pub type Answer = eval::Result<Vec<Value>>;

/// Answers a call that is made at some place. Its own failure ends the script.
pub type Redirect<'a> = &'a mut dyn FnMut(Call, Span) -> Result<Answer>;

pub struct Console<'a> {
    job: Job,
    resolver: Resolver,
    tools: Tools,
    redirect: Option<(&'a Sources<'a>, RefCell<Redirect<'a>>)>,
    /// Why the redirection ended the script.
    stop: RefCell<Option<Error>>,
}

impl<'a> Console<'a> {
    pub fn new(resolver: &Resolver, job: &Job) -> Self {
        let tools = Tools::new(resolver, job);
        Console { job: job.clone(), resolver: resolver.clone(), tools, redirect: None, stop: RefCell::default() }
    }

    pub fn redirecting(self, sources: &'a Sources<'a>, to: Redirect<'a>) -> Self {
        Console { redirect: Some((sources, RefCell::new(to))), ..self }
    }

    /// Does something with a new interpreter. `exit(0)` is a normal end.
    pub fn interpret(&self, work: impl FnOnce(&mut Interpreter) -> eval::Result<()>) -> Result<()> {
        match work(&mut Interpreter::new(self.resolver.clone(), self, Options::default())) {
            Ok(()) => Ok(()),
            Err(error) => match error.kind {
                eval::ErrorKind::Exit(0) => Ok(()),
                eval::ErrorKind::Exit(status) => Err(Error::input(format!("the script exited with status {status}"))),
                _ => Err(self.stop.take().unwrap_or_else(|| self.resolver.failure(&error))),
            },
        }
    }
}

impl Host for Console<'_> {
    fn print(&self, stream: Stream, text: &str) {
        self.job.print(stream == Stream::Error, text);
    }

    fn warn(&self, warning: &Diagnostic) {
        self.job.print(true, &format!("{}\n", self.resolver.message(warning)));
    }

    fn cancelled(&self) -> bool {
        self.job.is_cancelled()
    }

    fn figure(&self, figure: &Figure) {
        self.job.send(Event::Figure(figure.clone()));
    }

    fn save_figure(&self, figure: &Figure, path: &Path) -> eval::Result<()> {
        let save = FIGURE_SAVER.get().ok_or_else(|| eval::Error::argument("figures cannot be saved here"))?;
        save(figure, path).map_err(|error| error.thrown())
    }

    fn intercept(
        &self,
        interpreter: &mut Interpreter,
        function: &Callable,
        args: &[Value],
        nargout: usize,
    ) -> Option<Answer> {
        let (sources, redirect) = self.redirect.as_ref()?;
        let entry = sources.entries.iter().position(|entry| entry.callable == *function)?;
        let (call, site) = (Call { entry, args: args.to_vec(), nargout }, interpreter.call_site());
        Some(sources.globals.observe(interpreter).and_then(|()| redirect.borrow_mut()(call, site)).unwrap_or_else(
            |mut error| {
                if error.kind == ErrorKind::Input {
                    error.messages[0].place.get_or_insert_with(|| self.resolver.locate(site));
                }
                self.stop.replace(Some(error));
                Err(eval::Error::stopped())
            },
        ))
    }

    fn provides(&self, name: &str) -> bool {
        self.tools.provides(name)
    }

    fn call(&self, interpreter: &mut Interpreter, name: &str, args: &[Value], nargout: usize) -> Answer {
        self.tools.call(interpreter, name, args, nargout)
    }
}

/// The entry points, interpreted as generated code would run them: with persistents and a random stream of their own.
pub struct Reference<'a> {
    interpreter: Interpreter<'a>,
    sources: &'a Sources<'a>,
}

impl<'a> Reference<'a> {
    /// `perturb` moves the results of sums and library calls by an ulp.
    pub fn new(sources: &'a Sources, console: &'a Console, perturb: bool) -> Self {
        let interpreter = Interpreter::new(sources.resolver.clone(), console, Options { philox: true, perturb });
        Reference { interpreter, sources }
    }

    /// Gives a signature what the calls so far have shown: the arrays that grew, and the results that turned complex.
    pub fn annotate(&self, signature: &mut crate::Signature) {
        let resolver = &self.sources.resolver;
        let (grown, complex) = (self.interpreter.grown().iter(), self.interpreter.turned_complex().iter());
        signature.growing = grown.map(|&target| mat2cuda_compile::assignment_key(resolver, target)).collect();
        signature.complex =
            complex.map(|&(place, name)| mat2cuda_compile::operation_key(resolver, place, name)).collect();
    }

    /// The answer, and the seconds that it took.
    pub fn call(&mut self, call: &Call) -> Result<(Answer, f64)> {
        self.sources.globals.values().into_iter().for_each(|(name, value)| self.interpreter.set_global(&name, value));
        let start = Instant::now();
        match self.interpreter.call(&self.sources.entries[call.entry].callable, call.args.clone(), call.nargout) {
            Err(error) if error.kind == eval::ErrorKind::Cancelled => Err(Error::cancelled()),
            answer => Ok((answer, start.elapsed().as_secs_f64())),
        }
    }
}
