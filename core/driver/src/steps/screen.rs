//! Readiness, and whether a finished step still holds.

use mat2cuda_eval::Disk;

use crate::build::Key;
use crate::session::{Places, Sources};
use crate::{Job, Message, Project, Result, Step};

/// Everything in the entry point and its callees that cannot be compiled, syntax errors included.
pub fn screen(project: &Project, job: &Job) -> Result<Vec<Message>> {
    job.stage("Screening");
    let sources = match Sources::open(project) {
        Err(error) if error.messages.iter().all(|message| message.place.is_some()) => return Ok(error.messages),
        opened => opened?,
    };
    let findings = mat2cuda_compile::screen(&sources.resolver, &sources.name);
    Ok(findings.iter().map(|finding| sources.resolver.message(finding)).collect())
}

impl Project {
    /// A hash of all that a step's result depends on. It reads the sources, and runs nothing.
    pub fn fingerprint(&self, step: Step) -> String {
        let mut key = Key::default().with(self.entry.as_os_str().as_encoded_bytes());
        if let Ok((resolver, name)) = self.resolver(Disk) {
            // Screening is what reads every file that the entry point calls.
            mat2cuda_compile::screen(&resolver, &name);
            if matches!(step, Step::Define | Step::Check) {
                key = key.with(&self.test).with(&self.args);
                self.test_path().and_then(|test| resolver.load(&test).ok());
            }
            key = resolver.user_files().iter().fold(key, |key, source| key.with(&source.text));
        }
        let types = (&self.signatures, self.any_size);
        match step {
            Step::Select | Step::Readiness | Step::Define => key,
            Step::Check => key.with(format!(
                "{types:?} {:?}",
                self.settings.for_running(self.check_on.unwrap_or(crate::Device::Gpu))
            )),
            Step::Generate | Step::Finish => key.with(format!("{types:?} {:?}", self.settings)),
        }
        .text()
    }
}
