//! Failures and messages, with their places resolved so that they outlive the sources.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use serde::{Deserialize, Serialize};

pub type Result<T> = std::result::Result<T, Error>;

/// Why a step did not finish. There is always at least one message.
#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    pub kind: ErrorKind,
    pub messages: Vec<Message>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// A fault in the user's code or input.
    Input,
    /// Options that do not go together.
    Usage,
    /// Something that this machine lacks.
    Missing,
    /// A fault of our own.
    Bug,
    Cancelled,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Message {
    pub severity: Severity,
    pub text: String,
    pub place: Option<Place>,
    /// Other places that explain it, such as the calls that led there.
    pub related: Vec<(Place, String)>,
    /// What to do about it.
    pub hint: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Severity {
    Error,
    Warning,
    Note,
}

/// A stretch of MATLAB source. Lines and columns count from 1, columns in characters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub file: PathBuf,
    pub line: usize,
    pub column: usize,
    pub end_line: usize,
    /// How many characters of the first line it covers.
    pub width: usize,
    /// The whole of the first line.
    pub code: String,
}

impl Error {
    pub fn new(kind: ErrorKind, text: impl Into<String>) -> Self {
        Error { kind, messages: vec![Message::new(Severity::Error, text)] }
    }

    pub fn input(text: impl Into<String>) -> Self {
        Error::new(ErrorKind::Input, text)
    }

    pub fn missing(text: impl Into<String>, remedy: impl Into<String>) -> Self {
        Error::new(ErrorKind::Missing, text).hint(remedy)
    }

    pub fn bug(text: impl Into<String>) -> Self {
        Error::new(ErrorKind::Bug, text).hint("this is a fault in mat2cuda; please report it with your function")
    }

    pub fn cancelled() -> Self {
        Error::new(ErrorKind::Cancelled, "cancelled")
    }

    /// A failed file operation; `action` reads like "read" or "write".
    pub fn file(action: &str, path: &Path, cause: impl fmt::Display) -> Self {
        Error::input(format!("cannot {action} {}: {cause}", shown(path).display()))
    }

    /// A failed write, with what to do about it.
    pub fn unwritable(path: &Path, cause: &io::Error) -> Self {
        let error = Error::file("write", path, cause);
        match cause.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
                Error { kind: ErrorKind::Missing, ..error }.hint("free some disk space")
            }
            io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => {
                error.hint("make it writable, or work in another folder")
            }
            _ => error,
        }
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.messages[0].hint = Some(hint.into());
        self
    }
}

impl Message {
    pub fn new(severity: Severity, text: impl Into<String>) -> Self {
        Message { severity, text: text.into(), place: None, related: Vec::new(), hint: None }
    }

    pub fn at(self, place: Option<Place>) -> Self {
        Message { place, ..self }
    }
}

/// A path as short as the current folder allows.
pub fn shown(path: &Path) -> &Path {
    let relative = std::env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok());
    relative.filter(|rest| !rest.as_os_str().is_empty()).unwrap_or(path)
}

impl std::error::Error for Error {}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let messages: Vec<_> = self.messages.iter().map(Message::to_string).collect();
        f.write_str(&messages.join("\n"))
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "note",
        })
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.place {
            Some(place) => write!(f, "{place}: {}: {}{}", self.severity, self.text, place.quoted())?,
            None => write!(f, "{}: {}", self.severity, self.text)?,
        }
        for (place, text) in &self.related {
            write!(f, "\n{place}: note: {text}{}", place.quoted())?;
        }
        self.hint.iter().try_for_each(|hint| write!(f, "\n  hint: {hint}"))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}:{}", shown(&self.file).display(), self.line, self.column)
    }
}

impl Place {
    /// The code that it covers in its first line.
    pub fn covered(&self) -> String {
        self.code.chars().skip(self.column.saturating_sub(1)).take(self.width).collect()
    }

    /// The line of code with the place underlined, each row after a newline.
    fn quoted(&self) -> String {
        if self.code.trim().is_empty() {
            return String::new();
        }
        let lead = self.code.chars().take(self.column.saturating_sub(1));
        let indent: String = lead.map(|c| if c == '\t' { c } else { ' ' }).collect();
        format!("\n{:>5} | {}\n      | {indent}{}", self.line, self.code, "^".repeat(self.width.max(1)))
    }
}
