//! Runs lowered code.

mod access;
mod arguments;
mod assign;
mod call;
mod expression;
mod frame;
mod lookup;
mod operators;
mod scalar;
mod statement;
mod unboxed;

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use mat2cuda_array::Value;
use mat2cuda_array::scalar::Op;
use mat2cuda_syntax::{Span, ast};

pub(crate) use access::parentheses;
pub(crate) use frame::{Environment, Frame, Shared};
pub(crate) use lookup::{Callee, Found};
pub(crate) use scalar::Scalar;
pub(crate) use unboxed::Unboxed;

use crate::builtins::Session;
use crate::code::{Function, Lowering};
use crate::{Callable, Definition, Error, ErrorKind, Host, Resolver, Result, Scope, Source, Stream, Values};

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Draw random numbers as generated code does, in place of MATLAB's Mersenne Twister.
    pub philox: bool,
    /// Move the inexact results of sums, products and factorisations by an ulp, to show what rounding can change.
    pub perturb: bool,
}

/// One MATLAB session: a base workspace, globals, persistents, a random stream, open files and figures.
pub struct Interpreter<'host> {
    pub(crate) resolver: Resolver,
    pub(crate) host: &'host dyn Host,
    pub(crate) options: Options,
    pub(crate) session: Session,
    pub(crate) frame: Frame,
    /// The workspaces that wait for a call to return, the base workspace first.
    pub(crate) callers: Vec<Frame>,
    pub(crate) globals: HashMap<String, Shared>,
    /// By the place of their declaration.
    pub(crate) persistents: HashMap<Span, Shared>,
    /// The user's call that began last, which is where a warning comes from.
    pub(crate) site: Span,
    /// The targets of the user's assignments that have made an array larger.
    grown: BTreeSet<Span>,
    turned_complex: BTreeSet<(Span, &'static str)>,
    /// What `end` means in each subscript that is being evaluated.
    ends: Vec<usize>,
    /// How many calls, scripts and `eval`s are running.
    depth: usize,
    functions: HashMap<Callable, Arc<Function>>,
    /// What names were found to mean, by the function or file that they were looked up from.
    callees: HashMap<(Span, String), Callee>,
    path_changes: usize,
    /// The texts that `eval` has parsed.
    texts: HashMap<String, Arc<Source>>,
}

impl<'host> Interpreter<'host> {
    pub fn new(resolver: Resolver, host: &'host dyn Host, options: Options) -> Self {
        let prompt = resolver.add_text("<base>", "");
        Self {
            site: Span::new(prompt.id, 0..0),
            frame: Frame::new(Arc::new(Scope::of(prompt)), Arc::default()),
            session: Session::new(options),
            resolver,
            host,
            options,
            callers: Vec::new(),
            globals: HashMap::new(),
            persistents: HashMap::new(),
            grown: BTreeSet::new(),
            turned_complex: BTreeSet::new(),
            ends: Vec::new(),
            depth: 0,
            functions: HashMap::new(),
            callees: HashMap::new(),
            path_changes: 0,
            texts: HashMap::new(),
        }
    }

    /// Runs a script in the current workspace. A function file is called with no arguments, as MATLAB's Run does.
    ///
    /// What the script adds to the path stays there, but a `cd` is undone, so that it can run again.
    pub fn run_script(&mut self, source: &Arc<Source>) -> Result<()> {
        let folder = self.resolver.current_folder();
        let result = match Definition::of(source.clone())? {
            Definition::Function(function) => self.call(&function, Vec::new(), 0).map(drop),
            Definition::Script(source) => self.run_in_workspace(&source, Arc::new(Scope::of(source.clone()))),
        };
        if self.depth > 0 {
            return result;
        }
        self.enter_folder(folder);
        self.session.figures.show(self.host);
        result.or_else(|error| if error.kind == ErrorKind::Exit(0) { Ok(()) } else { Err(error) })
    }

    /// The value of an expression in the current workspace: the caller's during a host's call, else the base one.
    pub fn evaluate(&mut self, expression: &str) -> Result<Value> {
        let values = self.evaluate_text(expression, 1)?;
        values.into_iter().next().ok_or_else(|| Error::argument(format!("`{expression}` has no value")))
    }

    /// Calls a function without offering the call to the host.
    pub fn call(&mut self, function: &Callable, args: Vec<Value>, nargout: usize) -> Result<Vec<Value>> {
        let function = with_stack(|| self.lowered(function));
        self.run_function(&function, args, nargout, None).map(Values::into_vec)
    }

    /// Calls whatever `name` means in the current workspace.
    pub fn call_named(&mut self, name: &str, args: Vec<Value>, nargout: usize) -> Result<Vec<Value>> {
        with_stack(|| self.call_value(&Value::text(name), args, nargout)).map(Values::into_vec)
    }

    pub fn variable(&self, name: &str) -> Option<Value> {
        self.frame.get(name)
    }

    pub fn global(&self, name: &str) -> Option<Value> {
        self.globals.get(name)?.lock().clone()
    }

    /// Sets a global for the functions that declare it from now on.
    pub fn set_global(&mut self, name: &str, value: Value) {
        self.globals.insert(name.to_owned(), Shared::new(Some(value)));
    }

    pub fn set_variable(&mut self, name: &str, value: Value) {
        self.frame.set(name, value);
    }

    /// The targets of the user's assignments that have made an array larger so far.
    pub fn grown(&self) -> &BTreeSet<Span> {
        &self.grown
    }

    /// The user's operations, with the name of the function at work, that have made real numbers complex so far.
    pub fn turned_complex(&self) -> &BTreeSet<(Span, &'static str)> {
        &self.turned_complex
    }

    /// Notes what `op` gave for operands that were all `real`, or not.
    #[inline]
    pub(crate) fn note_domain(&mut self, op: Op, real: bool, result: Value) -> Value {
        if real && op != Op::Complex && result.is_complex() {
            self.turned_complex.insert((self.site, op.name()));
        }
        result
    }

    pub fn resolver(&self) -> &Resolver {
        &self.resolver
    }

    /// The place of the user's call that began last. During a host's call, that call.
    pub fn call_site(&self) -> Span {
        self.site
    }

    pub(crate) fn print(&mut self, text: &str) {
        match self.session.captures.last_mut() {
            Some(captured) => captured.push_str(text),
            None => self.host.print(Stream::Output, text),
        }
    }

    #[inline]
    pub(crate) fn poll(&self) -> Result<()> {
        if self.host.cancelled() { Err(Error::cancelled()) } else { Ok(()) }
    }

    /// `eval`: runs statements, or with outputs evaluates an expression. Errors are placed at the `eval`.
    pub(crate) fn evaluate_text(&mut self, text: &str, nargout: usize) -> Result<Values> {
        // Parentheses keep `a -1` from being a command.
        let code =
            if nargout == 0 { text.to_owned() } else { format!("({})", text.trim_end_matches([';', ' ', '\n'])) };
        let source = self.texts.entry(code).or_insert_with_key(|code| self.resolver.add_text("<eval>", code)).clone();
        let result = match (source.errors.first(), &source.tree.body[..]) {
            (Some(error), _) => Err(Error::new("MATLAB:m_invalid_syntax", format!("{} in `{text}`", error.message))),
            _ if nargout == 0 => self.run_in_workspace(&source, self.frame.scope.clone()).map(|()| Values::new()),
            (None, [ast::Stmt { kind: ast::StmtKind::Expr { expr, .. }, .. }]) => self.descend(|this| {
                let expr = this.frame.extend(|layout| Lowering::new(layout, true).expr(expr));
                this.values(&expr, nargout)
            }),
            _ => Err(Error::argument(format!("`{text}` is not one expression"))),
        };
        result.map_err(|mut error| {
            error.span.take_if(|span| span.file == source.id);
            error.trace.retain(|call| call.span.file != source.id);
            error
        })
    }

    fn run_in_workspace(&mut self, source: &Source, scope: Arc<Scope>) -> Result<()> {
        let survives_errors = self.depth > 0;
        self.descend(|this| {
            let body = this.frame.extend(|layout| Lowering::new(layout, survives_errors).block(&source.tree.body));
            let outer = std::mem::replace(&mut this.frame.scope, scope);
            let result = this.block(&body);
            this.frame.scope = outer;
            result.map(drop)
        })
    }

    /// Runs one level deeper, with stack to spare.
    fn descend<T>(&mut self, run: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        const MAX_DEPTH: usize = 5000;
        self.poll()?;
        if self.depth == MAX_DEPTH {
            let error = Error::new("MATLAB:recursionLimit", format!("calls are nested more than {MAX_DEPTH} deep"));
            return Err(error.with_hint("check that the recursion has a case that ends it"));
        }
        self.depth += 1;
        let result = with_stack(|| run(self));
        self.depth -= 1;
        result
    }

    /// Notes the call or operation that begins, if it is the user's.
    #[inline]
    fn enter(&mut self, span: Span) {
        if !self.frame.is_library() {
            self.site = span;
        }
    }

    /// Gives an error its place, unless this is library code, whose errors belong to the user's call.
    #[cold]
    fn locate(&self, mut error: Error, span: Span) -> Error {
        error.origin.get_or_insert(span);
        if self.frame.is_library() { error } else { error.at(span) }
    }
}

/// Leaves room for the deepest expression that the parser allows, on whatever thread this is.
pub(crate) fn with_stack<T>(run: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(32 << 20, 128 << 20, run)
}
