//! Running the compilers of one build.

use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use tempfile::TempDir;

use super::{Build, Cache, Key, Unit};
use crate::machine::process;
use crate::{Error, ErrorKind, Event, Result, files};

/// The folder that the compilers run in, written only when one has to. Every path in it is relative and plain.
pub(super) struct Stage<'a> {
    build: &'a Build<'a>,
    folder: OnceLock<Result<TempDir>>,
    pub cache: Cache,
}

impl<'a> Stage<'a> {
    pub fn new(build: &'a Build<'a>) -> Result<Self> {
        Ok(Stage { build, cache: Cache::open()?, folder: OnceLock::new() })
    }

    pub fn path(&self) -> Result<&Path> {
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
    pub fn link_in(&self, file: &Path, name: &str) -> Result<()> {
        let link = self.path()?.join(name);
        crate::machine::linux::symlink(file, &link).map_err(|cause| Error::unwritable(&link, &cause))
    }

    pub fn compile_all(&self, units: &[Unit], keys: &[Key]) -> Result<()> {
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

    /// Runs a tool in the stage, where its temporary files go too, and gives what it printed. `action` reads like
    /// "compile f.cu".
    pub fn run(&self, mut command: Command, action: &str) -> Result<String> {
        const SHORTAGES: [&str; 7] =
            ["No space left", "Disk quota", "Killed", "Terminated", "signal 9", "out of memory", "memory exhausted"];
        command.current_dir(self.path()?).env("TMPDIR", "objects");
        let tool = Path::new(command.get_program()).file_name().unwrap_or_default().to_string_lossy().into_owned();
        let finished = process::run(command, self.build.job)?;
        if finished.succeeded {
            return Ok(finished.output);
        }
        let text = format!("{tool} could not {action}:\n{}", first_errors(&finished.output));
        let said = |words: &[&str]| words.iter().any(|words| finished.output.contains(words));
        Err(if said(&SHORTAGES) {
            Error::missing(text, "free some disk space or memory")
        } else if said(&["unsupported GNU version", "unsupported clang version", "Failed to preprocess host"]) {
            Error::missing(text, "install a host compiler that this nvcc supports, and name it with the flag -ccbin")
        } else if said(&["nvcc fatal", "unrecognized command"]) || self.build.has_custom_code() {
            Error::input(text).hint("check the compiler flags, the compute capability and any custom code")
        } else {
            Error::bug(text)
        })
    }

    /// Keeps the stage when a compiler rejected our code, and says where.
    pub fn keep_for(self, error: Error) -> Error {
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
