//! Interprets a script.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use mat2cuda_eval::figure::Figure;
use mat2cuda_eval::{Disk, Resolver};

use crate::session::Console;
use crate::{Error, Event, Job, Result};

pub enum Script {
    File(PathBuf),
    Statements(String),
}

/// Runs a script in `folder`, which leads the path, and gives its figures as it left them.
pub fn run(script: &Script, folder: &Path, job: &Job) -> Result<Vec<Figure>> {
    let resolver = Resolver::new(Disk, vec![folder.to_owned()]);
    let source = match script {
        Script::Statements(code) => resolver.add_text("<command>", code),
        Script::File(file) => {
            let file: PathBuf = folder.join(file).components().collect();
            resolver.set_path([folder].into_iter().chain(file.parent()).map(Path::to_owned).collect());
            resolver.load(&file).map_err(|cause| Error::file("read", &file, cause))?
        }
    };
    let figures = Arc::new(Mutex::new(BTreeMap::new()));
    let drawn = figures.clone();
    let job = job.filtered(move |event| {
        if let (Event::Figure(figure), Ok(mut drawn)) = (&event, drawn.lock()) {
            drawn.insert(figure.number, figure.clone());
        }
        Some(event)
    });
    Console::new(&resolver, &job).interpret(|interpreter| interpreter.run_script(&source))?;
    Ok(figures.lock().map(|mut figures| std::mem::take(&mut *figures).into_values().collect()).unwrap_or_default())
}
