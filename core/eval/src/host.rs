//! What the interpreter asks of the program that runs it.

use std::path::Path;

use mat2cuda_array::Value;
use mat2cuda_syntax::Diagnostic;

use crate::figure::Figure;
use crate::{Callable, Error, Interpreter, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Output,
    Error,
}

/// The interpreter's surroundings. Methods take `&self` because they may call back into the interpreter.
pub trait Host {
    fn print(&self, stream: Stream, text: &str);

    fn warn(&self, warning: &Diagnostic) {
        self.print(Stream::Error, &format!("Warning: {}\n", warning.message));
    }

    /// Asked on every trip of a loop and every call, so it must be cheap.
    fn cancelled(&self) -> bool {
        false
    }

    /// A figure has changed. Called at `drawnow`, `pause` and `close`, and when a script ends, even by an error.
    fn figure(&self, _figure: &Figure) {}

    /// `saveas`, `print` or `exportgraphics`. The extension of `path` gives the format.
    fn save_figure(&self, _figure: &Figure, _path: &Path) -> Result<()> {
        Err(Error::argument("figures cannot be saved here"))
    }

    /// Sees each call of the main function of a user's file, and answers it, or returns `None` to have it
    /// interpreted. [`Interpreter::call`] runs the function without asking again.
    fn intercept(
        &self,
        _interpreter: &mut Interpreter,
        _function: &Callable,
        _args: &[Value],
        _nargout: usize,
    ) -> Option<Result<Vec<Value>>> {
        None
    }

    /// Whether [`Host::call`] knows this function. The user's files outrank it, and it outranks the built-ins.
    fn provides(&self, _name: &str) -> bool {
        false
    }

    /// Runs a function that the host provides. [`Interpreter::evaluate`] sees the caller's variables.
    fn call(&self, _interpreter: &mut Interpreter, name: &str, _args: &[Value], _nargout: usize) -> Result<Vec<Value>> {
        Err(Error::new("MATLAB:UndefinedFunction", format!("`{name}` is not available here")))
    }
}
