//! Turns a folder of generated code into a library, a MEX or an executable.

mod cache;
mod compiler;
mod flags;
mod link;
mod ptxas;
mod stage;

use std::path::{Path, PathBuf};
use std::process::Command;

use mat2cuda_compile::interface::Folder;

pub use cache::{Cache, Key};
pub use compiler::{Compiler, Effort, FIND_RACES};
pub use flags::Flags;
pub use link::Product;
pub use ptxas::Resources;

use crate::machine::process;
use crate::{CustomCode, Error, Job, Result};
use stage::Stage;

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

impl Build<'_> {
    /// Gives the product's path in the cache.
    pub fn make(&self, product: &Product) -> Result<PathBuf> {
        let stage = Stage::new(self)?;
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
