//! Turns a folder of generated code into a library, a MEX or an executable.

mod cache;
mod compiler;
mod flags;
mod link;
mod ptxas;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use mat2cuda_compile::interface::Folder;
use tempfile::TempDir;

pub use cache::{Cache, Key};
pub use compiler::{Compiler, Effort, FIND_RACES};
pub use flags::Flags;
pub use link::Product;
pub use ptxas::Resources;

use crate::machine::process;
use crate::{CustomCode, Error, ErrorKind, Event, Job, Result, files};

/// One build. Each object and the product are cached, so a rebuild does only what changed.
pub struct Build<'a> {
    pub folder: &'a Folder,
    /// With absolute paths.
    pub custom: &'a CustomCode,
    pub calls_foreign_code: bool,
    pub compiler: &'a Compiler,
    pub job: &'a Job,
}

/// A source file to compile.
struct Unit {
    source: String,
    object: String,
    origin: Origin,
}

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Program,
    Runtime,
    Custom,
}

/// The folder that the compilers run in, written only when one has to. Every path in it is relative and plain.
struct Stage<'a> {
    build: &'a Build<'a>,
    folder: OnceLock<Result<TempDir>>,
    cache: Cache,
}

impl Build<'_> {
    /// Gives the product's path in the cache.
    pub fn make(&self, product: &Product) -> Result<PathBuf> {
        let stage = Stage { build: self, cache: Cache::open()?, folder: OnceLock::new() };
        let units = self.units();
        let keys = self.keys(&units)?;
        let link = product.plan(self, &units)?;
        let key = keys.iter().fold(link.key.clone(), |key, unit| key.with(unit.text()));
        let made = stage.cache.get(&key, self.job, || {
            stage.compile_all(&units, &keys)?;
            self.job.stage("Linking");
            link.run(&stage)
        });
        made.map_err(|error| stage.keep_for(error))
    }

    /// The program's sources lead, because they take longest.
    fn units(&self) -> Vec<Unit> {
        let custom: Vec<_> = self.custom.sources.iter().map(|path| path.to_string_lossy().into_owned()).collect();
        let groups = [
            (&self.folder.sources, Origin::Program),
            (&custom, Origin::Custom),
            (&self.folder.runtime.sources, Origin::Runtime),
        ];
        let sources = groups.into_iter().flat_map(|(group, origin)| group.iter().map(move |source| (source, origin)));
        let unit = |(index, (source, origin)): (usize, (&String, Origin))| {
            let stem = Path::new(source).file_stem().unwrap_or_default().to_string_lossy();
            let object = format!("objects/{}_{index}.o", stem.replace(|c: char| !c.is_ascii_alphanumeric(), "_"));
            Unit { source: source.clone(), object, origin }
        };
        sources.enumerate().map(unit).collect()
    }

    fn keys(&self, units: &[Unit]) -> Result<Vec<Key>> {
        let compiler = Key::default().with(self.compiler.identity());
        let everything = self.folder.files.iter().fold(compiler.clone(), |key, (path, text)| key.with(path).with(text));
        let everything = self.with_custom_code(everything)?;
        // All of the runtime, so that an object serves every program, whichever libraries it uses.
        let runtime = self.compiler.whole_runtime().files.iter().fold(compiler, |key, (_, text)| key.with(text));
        let key = |unit: &Unit| {
            let inputs = if unit.origin == Origin::Runtime { &runtime } else { &everything };
            inputs.clone().with(process::command_line(&self.compile_command(unit)))
        };
        Ok(units.iter().map(key).collect())
    }

    /// Whether anything but our own code is compiled: a source, a setting, or a `coder.ceval`.
    fn has_custom_code(&self) -> bool {
        *self.custom != CustomCode::default() || self.calls_foreign_code
    }

    /// We cannot tell which headers the user's code includes, so a build with any is never reused.
    fn with_custom_code(&self, key: Key) -> Result<Key> {
        for path in self.custom.sources.iter().chain(&self.custom.include_folders) {
            path.metadata().map_err(|cause| Error::file("read", path, cause))?;
            // nvcc puts paths in double quotes and hands them to a shell.
            if self.compiler.toolkit.is_some() && path.to_string_lossy().contains(['$', '`', '"', '\\']) {
                return Err(Error::input(format!("nvcc cannot safely be given the path {}", path.display()))
                    .hint("rename it without $, `, \" and \\"));
            }
        }
        let includes = self.compiler.flags.cuda.iter().any(|flag| flag.starts_with("-I") || flag.contains("-include"));
        let unknown = includes || self.has_custom_code();
        Ok(if unknown { key.with(format!("{:?}", std::time::SystemTime::now())) } else { key })
    }

    fn compile_command(&self, unit: &Unit) -> Command {
        let runtime = &self.folder.runtime;
        match unit.origin {
            Origin::Runtime => self.compiler.for_runtime().command(runtime, &unit.source, &[]),
            _ => self.compiler.command(runtime, &unit.source, &self.custom.include_folders),
        }
    }
}

impl Stage<'_> {
    fn path(&self) -> Result<&Path> {
        let write = || {
            let folder = self.cache.scratch()?;
            let texts = self.build.folder.files.iter().map(|(path, text)| (path.as_str(), text.as_str()));
            for (path, text) in texts.chain([("objects/.keep", "")]) {
                files::write_atomically(&folder.path().join(path), text.as_bytes())?;
            }
            Ok(folder)
        };
        self.folder.get_or_init(write).as_ref().map(TempDir::path).map_err(Error::clone)
    }

    /// Makes `file` appear in the stage under a plain name.
    fn link_in(&self, file: &Path, name: &str) -> Result<()> {
        let link = self.path()?.join(name);
        crate::machine::linux::symlink(file, &link).map_err(|cause| Error::unwritable(&link, &cause))
    }

    fn compile_all(&self, units: &[Unit], keys: &[Key]) -> Result<()> {
        let job = self.build.job;
        job.stage(format!("Compiling with {}", self.build.compiler.name()));
        let (next, done, failure) = (AtomicUsize::new(0), AtomicUsize::new(0), Mutex::new(None));
        let failed = || failure.lock().unwrap_or_else(PoisonError::into_inner);
        let work = || {
            while failed().is_none() {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(unit) = units.get(index) else { return };
                match self.compile(unit, &keys[index]) {
                    Ok(()) => {
                        job.send(Event::Progress { done: done.fetch_add(1, Ordering::Relaxed) + 1, total: units.len() })
                    }
                    Err(error) => drop(failed().get_or_insert(error)),
                }
            }
        };
        let threads = std::thread::available_parallelism().map_or(1, usize::from).min(units.len());
        std::thread::scope(|scope| (0..threads).for_each(|_| drop(scope.spawn(work))));
        failed().take().map_or(Ok(()), Err)
    }

    fn compile(&self, unit: &Unit, key: &Key) -> Result<()> {
        let object = self.cache.get(key, self.build.job, || {
            let mut command = self.build.compile_command(unit);
            command.args(["-o", &unit.object]);
            self.run(command, &format!("compile {}", unit.source))?;
            Ok(self.path()?.join(&unit.object))
        })?;
        self.link_in(&object, &unit.object)
    }

    /// Runs a tool in the stage, where its temporary files go too. `action` reads like "compile f.cu".
    fn run(&self, mut command: Command, action: &str) -> Result<()> {
        command.current_dir(self.path()?).env("TMPDIR", "objects");
        let tool = Path::new(command.get_program()).file_name().unwrap_or_default().to_string_lossy().into_owned();
        let finished = process::run(command, self.build.job)?;
        if finished.succeeded {
            return Ok(());
        }
        let text = format!("{tool} could not {action}:\n{}", first_errors(&finished.output));
        let said = |words: &[&str]| words.iter().any(|words| finished.output.contains(words));
        Err(
            if said(&[
                "No space left",
                "Disk quota",
                "Killed",
                "Terminated",
                "signal 9",
                "out of memory",
                "memory exhausted",
            ]) {
                Error::missing(text, "free some disk space or memory")
            } else if said(&["unsupported GNU version", "unsupported clang version", "Failed to preprocess host"]) {
                Error::missing(
                    text,
                    "install a host compiler that this nvcc supports, and name it with the flag -ccbin",
                )
            } else if said(&["nvcc fatal", "unrecognized command"]) || self.build.has_custom_code() {
                Error::input(text).hint("check the compiler flags, the compute capability and any custom code")
            } else {
                Error::bug(text)
            },
        )
    }

    /// Keeps the stage when a compiler rejected our code, and says where.
    fn keep_for(self, error: Error) -> Error {
        let folder = self.folder.get().and_then(|folder| folder.as_ref().ok()).filter(|_| error.kind == ErrorKind::Bug);
        match folder.and_then(|folder| self.cache.keep(folder).ok()) {
            Some(kept) => error.hint(format!("this is a fault in mat2cuda; the code is kept in {}", kept.display())),
            None => error,
        }
    }
}

/// A compiler's output from just before its first error, cut short.
fn first_errors(output: &str) -> String {
    const SHOWN: usize = 24;
    let lines: Vec<_> = output.lines().collect();
    let first = lines.iter().position(|line| line.contains("error")).unwrap_or(0).saturating_sub(3);
    let clipped = |line: &&str| format!("    {}", line.chars().take(300).collect::<String>());
    let mut shown: Vec<_> = lines[first..].iter().take(SHOWN).map(clipped).collect();
    if lines.len() > first + SHOWN {
        shown.push(format!("    ... and {} more lines", lines.len() - first - SHOWN));
    }
    shown.join("\n")
}
