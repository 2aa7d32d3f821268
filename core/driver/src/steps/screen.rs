//! Readiness, and the files that it covers.

use std::path::PathBuf;

use mat2cuda_eval::Disk;

use crate::session::{Places, Sources};
use crate::{Job, Message, Project, Result};

/// Everything in the entry points and their callees that cannot be compiled, syntax errors included.
pub fn screen(project: &Project, job: &Job) -> Result<Vec<Message>> {
    job.stage("Screening");
    let sources = match Sources::open(project) {
        Err(error) if error.messages.iter().all(|message| message.place.is_some()) => return Ok(error.messages),
        opened => opened?,
    };
    let each = sources.entries.iter().map(|entry| mat2cuda_compile::screen(&sources.resolver, &entry.name));
    let mut findings: Vec<_> = each.flatten().collect();
    findings.sort_by_key(|finding| finding.span);
    findings.dedup();
    Ok(findings.iter().map(|finding| sources.resolver.message(finding)).collect())
}

impl Project {
    /// The `compiled_files`, and then the test's file.
    pub fn with_test_file(&self, compiled: &[PathBuf]) -> Vec<PathBuf> {
        compiled.iter().cloned().chain(self.test_path().filter(|test| !compiled.contains(test))).collect()
    }

    /// The entry points, and the user's files that they call. It parses them all, and works on broken code too.
    pub fn compiled_files(&self) -> Vec<PathBuf> {
        let mut files = self.entry_paths();
        if let Ok((resolver, names)) = self.resolver(Disk) {
            // Screening is what reads every file that an entry point calls.
            names.iter().for_each(|name| drop(mat2cuda_compile::screen(&resolver, name)));
            let read = resolver.user_files().into_iter().map(|source| source.path.clone());
            files.extend(read.filter(|file| !files.contains(file)).collect::<Vec<_>>());
        }
        files
    }
}
