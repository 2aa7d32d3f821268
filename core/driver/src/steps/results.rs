//! What the last run of the test drew, printed and compared, kept for when the project is opened again.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use mat2cuda_eval::figure::Figure;
use serde::{Deserialize, Serialize};

use crate::{Event, Job, OutputView, Project, Result, files};

/// Larger results are quicker to make again than to keep.
const MOST_ELEMENTS: usize = 1 << 22;
const MOST_BYTES: usize = 128 << 20;
const MOST_PRINTED: usize = 1 << 18;

#[derive(Default, Serialize, Deserialize)]
struct Results {
    figures: BTreeMap<u32, Figure>,
    compared: Vec<Vec<OutputView>>,
    printed: String,
}

/// Runs a step, and keeps what it shows. They are a convenience, so failing to write them is no failure of the step.
pub fn keeping_results<T>(project: &Project, job: &Job, step: impl FnOnce(&Job) -> Result<T>) -> Result<T> {
    let results = Arc::new(Mutex::new(Results::default()));
    let growing = results.clone();
    let outcome = step(&job.filtered(move |event| {
        if let Ok(mut results) = growing.lock() {
            results.note(&event);
        }
        Some(event)
    }));
    let shows =
        |results: &Results| !(results.figures.is_empty() && results.compared.is_empty() && results.printed.is_empty());
    let bytes = results.lock().ok().filter(|results| shows(results)).and_then(|all| postcard::to_stdvec(&*all).ok());
    match bytes.filter(|bytes| bytes.len() <= MOST_BYTES) {
        Some(bytes) => drop(files::write_atomically(&file(project), &[seal(&bytes).as_bytes(), &bytes[..]].concat())),
        None => drop(std::fs::remove_file(file(project))),
    }
    outcome
}

/// The events that show the kept results again; none if the file is damaged or another version wrote it.
pub fn last_results(project: &Project) -> Vec<Event> {
    let bytes = std::fs::read(file(project)).unwrap_or_default();
    let sealed = bytes.split_at_checked(blake3::OUT_LEN).filter(|(hash, rest)| seal(rest) == **hash);
    let results: Results = sealed.and_then(|(_, rest)| postcard::from_bytes(rest).ok()).unwrap_or_default();
    let printed = (!results.printed.is_empty()).then_some(Event::Output(results.printed));
    let figures = results.figures.into_values().map(Event::Figure);
    figures.chain(results.compared.into_iter().map(Event::Compared)).chain(printed).collect()
}

impl Results {
    fn note(&mut self, event: &Event) {
        match event {
            Event::Figure(figure) => drop(self.figures.insert(figure.number, figure.clone())),
            Event::Compared(outputs) => {
                let small = outputs.iter().filter(|output| output.interpreted.len() <= MOST_ELEMENTS);
                self.compared.push(small.cloned().collect());
            }
            Event::Output(text) | Event::ErrorOutput(text) => {
                self.printed += text;
                if self.printed.len() > 2 * MOST_PRINTED {
                    self.printed.drain(..self.printed.floor_char_boundary(self.printed.len() - MOST_PRINTED));
                }
            }
            _ => {}
        }
    }
}

fn file(project: &Project) -> PathBuf {
    project.locate(format!("codegen/.mat2cuda-{}.results", project.path.file_stem().unwrap_or_default().display()))
}

fn seal(bytes: &[u8]) -> blake3::Hash {
    blake3::Hasher::new().update(env!("CARGO_PKG_VERSION").as_bytes()).update(bytes).finalize()
}
