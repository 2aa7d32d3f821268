//! Parsed texts and the functions in them.

use std::hash::{Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;

use mat2cuda_syntax::ast::{File, Function};
use mat2cuda_syntax::{Diagnostic, FileId, Span, parse};

/// A parsed text: a user's file, a library file, or statements given as text.
#[derive(Debug)]
pub struct Source {
    pub id: FileId,
    /// For a library file or statements, a name to show that is on no disk.
    pub path: PathBuf,
    pub text: String,
    pub is_library: bool,
    pub tree: File,
    pub errors: Vec<Diagnostic>,
    line_starts: Vec<u32>,
}

impl Source {
    pub(super) fn parse(id: FileId, path: PathBuf, text: String, is_library: bool) -> Self {
        let (tree, errors) = parse(&text, id);
        let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at as u32 + 1)).collect();
        Self { id, path, text, is_library, tree, errors, line_starts }
    }

    /// The one-based line and column of a byte offset. Columns count characters.
    pub fn line_column(&self, offset: u32) -> (usize, usize) {
        let line = self.line_starts.partition_point(|&start| start <= offset);
        let before = self.text.get(self.line_starts[line - 1] as usize..offset as usize).unwrap_or_default();
        (line, before.chars().count() + 1)
    }

    /// The text of a one-based line, without its end.
    pub fn line(&self, line: usize) -> &str {
        let start = self.line_starts.get(line.wrapping_sub(1));
        start.and_then(|&start| self.text[start as usize..].lines().next()).unwrap_or_default()
    }

    pub fn snippet(&self, span: Span) -> &str {
        self.text.get(span.range()).unwrap_or_default()
    }
}

/// The place that a name is looked up from.
#[derive(Clone, Debug)]
pub struct Scope {
    pub source: Arc<Source>,
    /// The enclosing functions, outermost first; none in a script.
    pub functions: Vec<Arc<Function>>,
}

impl Scope {
    /// The top level of a file.
    pub fn of(source: Arc<Source>) -> Self {
        Self { source, functions: Vec::new() }
    }

    /// The nested or local function of this name that is visible here.
    pub fn local(&self, name: &str) -> Option<Callable> {
        (0..=self.functions.len()).rev().find_map(|depth| {
            let parents = &self.functions[..depth];
            let siblings = parents.last().map_or(&self.source.tree.functions, |parent| &parent.nested);
            let function = siblings.iter().find(|function| function.name.text == name)?.clone();
            Some(Callable { source: self.source.clone(), parents: parents.to_vec(), function })
        })
    }
}

/// A function written in MATLAB. Two are equal when they are the same definition.
#[derive(Clone, Debug)]
pub struct Callable {
    pub source: Arc<Source>,
    /// The functions that this one is nested in, outermost first.
    pub parents: Vec<Arc<Function>>,
    pub function: Arc<Function>,
}

impl Callable {
    /// The scope of the function's body.
    pub fn scope(&self) -> Scope {
        let functions = self.parents.iter().chain([&self.function]).cloned().collect();
        Scope { source: self.source.clone(), functions }
    }

    /// Whether this is the function that its file's name calls.
    pub fn is_main(&self) -> bool {
        self.source.tree.main_function().is_some_and(|main| Arc::ptr_eq(main, &self.function))
    }
}

impl PartialEq for Callable {
    fn eq(&self, other: &Self) -> bool {
        self.function.span == other.function.span
    }
}

impl Eq for Callable {}

impl Hash for Callable {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.function.span.hash(state);
    }
}

/// What a name stands for.
#[derive(Clone, Debug)]
pub enum Definition {
    Function(Callable),
    Script(Arc<Source>),
}

/// Why a file that was found cannot be used. Never empty.
pub type SyntaxErrors = Vec<Diagnostic>;

impl Definition {
    /// What a file defines.
    pub fn of(source: Arc<Source>) -> Result<Self, SyntaxErrors> {
        if !source.errors.is_empty() {
            return Err(source.errors.clone());
        }
        Ok(match source.tree.main_function().cloned() {
            Some(function) => Self::Function(Callable { source, parents: Vec::new(), function }),
            None => Self::Script(source),
        })
    }
}
