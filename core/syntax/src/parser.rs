//! Tokens to a tree.

use crate::{Diagnostic, FileId, Span, ast::File};

/// Parses a script or function file. The tree is whole even when there are errors.
pub fn parse(text: &str, file: FileId) -> (File, Vec<Diagnostic>) {
    (File::default(), vec![Diagnostic::error(Span::new(file, 0..text.len()), "the parser is not written yet")])
}
