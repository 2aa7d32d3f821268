//! Why interpretation stopped.

use std::fmt;
use std::ops::{Deref, DerefMut};

use mat2cuda_syntax::{Diagnostic, Label, Span};

use crate::SyntaxErrors;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A [`Fault`] behind a pointer, which keeps the results of the interpreter's hot functions small.
#[derive(Clone, Debug, PartialEq)]
pub struct Error(Box<Fault>);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fault {
    pub kind: ErrorKind,
    /// What `catch` sees, such as `MATLAB:badsubscript`. It may be empty.
    pub identifier: String,
    pub message: String,
    pub hint: Option<String>,
    /// The innermost place in the user's code, even when library code failed.
    pub span: Option<Span>,
    /// The user's calls that led there, innermost first.
    pub trace: Vec<Label>,
    /// The innermost place of all, which may be in the library.
    pub origin: Option<Span>,
    /// The user's function that the error has just left, until its call site is in `trace`.
    leaving: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum ErrorKind {
    #[default]
    Runtime,
    /// A file that was needed does not parse. The fault itself describes the first of these.
    Syntax(SyntaxErrors),
    /// The host asked to cancel. No `try` catches this or the kinds below.
    Cancelled,
    /// The host ended the script for a reason of its own.
    Stopped,
    /// The script called `exit` with this status.
    Exit(i32),
}

impl Error {
    pub fn new(identifier: impl Into<String>, message: impl Into<String>) -> Self {
        Self(Box::new(Fault { identifier: identifier.into(), message: message.into(), ..Fault::default() }))
    }

    /// An argument of the wrong class, size or value.
    pub fn argument(message: impl Into<String>) -> Self {
        Self::new("MATLAB:invalidInput", message)
    }

    pub fn cancelled() -> Self {
        Self::of_kind(ErrorKind::Cancelled, "cancelled")
    }

    pub fn stopped() -> Self {
        Self::of_kind(ErrorKind::Stopped, "stopped")
    }

    pub(crate) fn of_kind(kind: ErrorKind, message: &str) -> Self {
        Self(Box::new(Fault { kind, message: message.to_owned(), ..Fault::default() }))
    }

    #[must_use]
    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    /// Gives the error a place in the user's code, unless it has one.
    #[must_use]
    pub fn at(mut self, span: Span) -> Self {
        match (self.leaving.take(), self.span) {
            (_, None) => self.span = Some(span),
            (Some(name), Some(_)) if self.trace.last().is_none_or(|call| call.span != span) => {
                self.trace.push(Label { span, message: format!("`{name}` was called here") });
            }
            _ => {}
        }
        self
    }

    pub(crate) fn leaving(mut self, function: &str) -> Self {
        self.leaving = Some(function.to_owned());
        self
    }

    pub fn is_catchable(&self) -> bool {
        matches!(self.kind, ErrorKind::Runtime | ErrorKind::Syntax(_))
    }

    /// The error as messages for the user. There are none when it has no place.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        if let ErrorKind::Syntax(errors) = &self.kind {
            return errors.clone();
        }
        let describe = |span| Diagnostic {
            hint: self.hint.clone(),
            labels: self.trace.clone(),
            ..Diagnostic::error(span, self.message.clone())
        };
        self.span.map(describe).into_iter().collect()
    }
}

impl Deref for Error {
    type Target = Fault;

    fn deref(&self) -> &Fault {
        &self.0
    }
}

impl DerefMut for Error {
    fn deref_mut(&mut self) -> &mut Fault {
        &mut self.0
    }
}

impl From<mat2cuda_array::Error> for Error {
    fn from(error: mat2cuda_array::Error) -> Self {
        Self::new(error.id, error.message)
    }
}

impl From<SyntaxErrors> for Error {
    fn from(errors: SyntaxErrors) -> Self {
        let mut error = Self::new("MATLAB:m_invalid_syntax", "");
        if let Some(first) = errors.first() {
            (error.message, error.hint, error.span) = (first.message.clone(), first.hint.clone(), Some(first.span));
        }
        error.kind = ErrorKind::Syntax(errors);
        error
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
