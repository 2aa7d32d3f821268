//! Between the spans that the interpreter and the compiler use, and the places that the user reads.

use std::path::Path;

use mat2cuda_eval::{self as eval, Resolver};
use mat2cuda_syntax::{self as syntax, Diagnostic, Span};

use crate::{Error, ErrorKind, Message, Place, Severity};

/// The identifiers under which our own failures pass through a script, keeping their kind.
const KINDS: [(ErrorKind, &str); 2] = [(ErrorKind::Missing, "mat2cuda:missing"), (ErrorKind::Bug, "mat2cuda:internal")];

pub trait Places {
    fn locate(&self, span: Span) -> Place;

    /// The word that starts at a line and column of a file.
    fn span_at(&self, file: &Path, line: usize, column: usize) -> Option<Span>;

    fn message(&self, diagnostic: &Diagnostic) -> Message {
        Message {
            severity: match diagnostic.severity {
                syntax::Severity::Error => Severity::Error,
                syntax::Severity::Warning => Severity::Warning,
                syntax::Severity::Note => Severity::Note,
            },
            text: diagnostic.message.clone(),
            place: Some(self.locate(diagnostic.span)),
            related: (diagnostic.labels.iter().take(RELATED_SHOWN))
                .map(|label| (self.locate(label.span), label.message.clone()))
                .collect(),
            hint: diagnostic.hint.clone(),
        }
    }

    fn refusal(&self, diagnostics: &[Diagnostic]) -> Error {
        Error { kind: ErrorKind::Input, messages: diagnostics.iter().map(|one| self.message(one)).collect() }
    }

    /// Why a script stopped.
    fn failure(&self, error: &eval::Error) -> Error {
        if error.kind == eval::ErrorKind::Cancelled {
            return Error::cancelled();
        }
        let mut messages = self.refusal(&error.diagnostics()).messages;
        if messages.is_empty() {
            messages.push(Message { hint: error.hint.clone(), ..Message::new(Severity::Error, &error.message) });
        }
        let kind = KINDS.iter().find(|(_, identifier)| *identifier == error.identifier);
        Error { kind: kind.map_or(ErrorKind::Input, |(kind, _)| *kind), messages }
    }
}

/// Endless recursion leaves thousands of calls behind it.
const RELATED_SHOWN: usize = 8;

impl Places for Resolver {
    fn locate(&self, span: Span) -> Place {
        let source = self.source(span.file);
        let ((line, column), (end_line, _)) = (source.line_column(span.start), source.line_column(span.end));
        let width = source.snippet(span).lines().next().unwrap_or_default().chars().count();
        Place { file: source.path.clone(), line, column, end_line, width, code: source.line(line).to_owned() }
    }

    fn span_at(&self, file: &Path, line: usize, column: usize) -> Option<Span> {
        let source = self.load(file).ok()?;
        let before: usize = source.text.split_inclusive('\n').take(line.checked_sub(1)?).map(str::len).sum();
        let start = before + source.line(line).char_indices().nth(column.saturating_sub(1)).map_or(0, |(at, _)| at);
        let word = source.text[start..].bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_');
        Some(Span::new(source.id, start..start + word.count()))
    }
}

impl Error {
    /// The last message as an error that a script can catch. The caller shows any others.
    pub(crate) fn thrown(&self) -> eval::Error {
        let (Some(last), false) = (self.messages.last(), self.kind == ErrorKind::Cancelled) else {
            return eval::Error::cancelled();
        };
        let identifier = KINDS.iter().find(|(kind, _)| *kind == self.kind).map_or("mat2cuda:failed", |(_, name)| name);
        last.hint.iter().fold(eval::Error::new(identifier, &last.text), |error, hint| error.with_hint(hint))
    }
}
