//! Finds, parses and keeps MATLAB source, for the interpreter and the compiler alike.

mod files;
mod source;

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use mat2cuda_array::{StructArray, Value};
use mat2cuda_syntax::{FileId, MAX_SOURCE_BYTES, Span};

use crate::decode_text;
pub use files::{Disk, Files, MemoryFiles};
pub use source::{Callable, Definition, Scope, Source, SyntaxErrors};

/// Looks functions up in MATLAB's order: nested, local, `private/`, the path, and last the library.
///
/// A clone shares its sources and its path with the original, so spans mean the same in both.
#[derive(Clone)]
pub struct Resolver {
    files: Arc<dyn Files>,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    path: Vec<PathBuf>,
    sources: Vec<Arc<Source>>,
    by_path: HashMap<PathBuf, Arc<Source>>,
    library: HashMap<String, Arc<Source>>,
}

impl State {
    fn add(&mut self, path: PathBuf, text: String, is_library: bool) -> Arc<Source> {
        let source = Arc::new(Source::parse(FileId(self.sources.len() as u32), path, text, is_library));
        self.sources.push(source.clone());
        source
    }
}

impl Resolver {
    /// The first folder of `path` is the current folder.
    pub fn new(files: impl Files + 'static, path: Vec<PathBuf>) -> Self {
        Self { files: Arc::new(files), state: Arc::new(Mutex::new(State { path, ..State::default() })) }
    }

    /// What `name` (such as `f` or `package.f`) means in `scope`, or outside any file when there is none.
    pub fn resolve(&self, name: &str, scope: Option<&Scope>) -> Result<Option<Definition>, SyntaxErrors> {
        match self.resolve_user(name, scope)? {
            Some(definition) => Ok(Some(definition)),
            None => Ok(self.resolve_library(name)?.map(Definition::Function)),
        }
    }

    /// The part of [`Self::resolve`] that outranks built-ins: the scope's own functions, and the user's files.
    /// Library code sees no user's file, so a user's `mean.m` does not change `std`.
    pub fn resolve_user(&self, name: &str, scope: Option<&Scope>) -> Result<Option<Definition>, SyntaxErrors> {
        let mut folders = self.path();
        if let Some(scope) = scope {
            let local = scope.local(name);
            // A library file that wraps a primitive of its own name must reach the primitive.
            if scope.source.is_library {
                return Ok(local.filter(|local| !local.is_main()).map(Definition::Function));
            }
            if let Some(local) = local {
                return Ok(Some(Definition::Function(local)));
            }
            if let Some(folder) = scope.source.path.parent() {
                folders.insert(0, if folder.ends_with("private") { folder.into() } else { folder.join("private") });
            }
        }
        let file = file_of(name);
        folders.iter().find_map(|folder| self.load(&folder.join(&file)).ok()).map(Definition::of).transpose()
    }

    /// The library's function of this name.
    pub fn resolve_library(&self, name: &str) -> Result<Option<Callable>, SyntaxErrors> {
        let Some(text) = mat2cuda_library::source(name) else { return Ok(None) };
        let mut state = self.state();
        if !state.library.contains_key(name) {
            let source = state.add(Path::new("<library>").join(file_of(name)), text.to_owned(), true);
            state.library.insert(name.to_owned(), source);
        }
        Ok(match Definition::of(state.library[name].clone())? {
            Definition::Function(callable) => Some(callable),
            Definition::Script(_) => None,
        })
    }

    /// The variables of a MAT-file on the path that are among `names`, or all if there are none, as a struct.
    pub fn load_data(&self, file: &str, names: &[String]) -> Result<Value, String> {
        let places = self.path().into_iter().flat_map(|folder| [folder.join(file), folder.join(format!("{file}.mat"))]);
        let bytes = places.into_iter().find_map(|path| self.files.read(&path).ok()).ok_or("it is not on the path")?;
        let stored = crate::matfile::read(&bytes).map_err(|error| error.message.clone())?;
        let wanted = stored.into_iter().filter(|(name, _)| crate::builtins::is_selected(names, name));
        let variables = wanted.map(|(name, value)| Ok((name, value.map_err(|error| error.message.clone())?)));
        Ok(StructArray::scalar(variables.collect::<Result<Vec<_>, String>>()?).into())
    }

    /// Reads and parses a file, once. Syntax errors are in the result's `errors`.
    pub fn load(&self, path: &Path) -> io::Result<Arc<Source>> {
        let mut state = self.state();
        if let Some(source) = state.by_path.get(path) {
            return Ok(source.clone());
        }
        let bytes = self.files.read(path)?;
        // Decoding may shorten what was cut off, which must not then pass for the whole file.
        let text = if bytes.len() > MAX_SOURCE_BYTES { "\n".repeat(bytes.len()) } else { decode_text(&bytes) };
        let source = state.add(path.to_owned(), text, false);
        state.by_path.insert(path.to_owned(), source.clone());
        Ok(source)
    }

    /// Parses statements that are in no file. Messages show `name` in place of a path.
    pub fn add_text(&self, name: &str, text: &str) -> Arc<Source> {
        self.state().add(name.into(), text.to_owned(), false)
    }

    /// The source that a span of this resolver lies in.
    pub fn source(&self, file: FileId) -> Arc<Source> {
        self.state().sources[file.0 as usize].clone()
    }

    /// Every file of the user's that was read so far.
    pub fn user_files(&self) -> Vec<Arc<Source>> {
        let mut sources: Vec<_> = self.state().by_path.values().cloned().collect();
        sources.sort_by_key(|source| source.id);
        sources
    }

    /// `FILE:LINE:COLUMN`, with the file relative to the current folder when it is under it.
    pub fn place(&self, span: Span) -> String {
        let source = self.source(span.file);
        let (line, column) = source.line_column(span.start);
        let path = source.path.strip_prefix(self.current_folder()).unwrap_or(&source.path);
        format!("{}:{line}:{column}", path.display())
    }

    /// The current folder, then the other folders that are searched.
    pub fn path(&self) -> Vec<PathBuf> {
        self.state().path.clone()
    }

    pub fn set_path(&self, path: Vec<PathBuf>) {
        self.state().path = path;
    }

    pub fn current_folder(&self) -> PathBuf {
        self.state().path.first().cloned().unwrap_or_default()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// `a.b.f` is in `+a/+b/f.m`.
fn file_of(name: &str) -> PathBuf {
    let (packages, function) = name.rsplit_once('.').unwrap_or(("", name));
    let folders = packages.split_terminator('.').map(|package| format!("+{package}"));
    folders.chain([format!("{function}.m")]).collect()
}
