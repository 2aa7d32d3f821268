//! A project's list of entry points, and which signatures are whose.

use std::path::{Path, PathBuf};

use super::{Project, Signature};
use crate::{Error, Result};

pub fn function_name(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

impl Project {
    /// The file of each entry point, as the project keeps it.
    pub fn entries(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.entry].into_iter().chain(&self.more_entries)
    }

    pub fn entry_paths(&self) -> Vec<PathBuf> {
        self.entries().map(|entry| self.locate(entry)).collect()
    }

    /// The place among `entries` of the function that a signature is for.
    pub fn entry_of(&self, signature: &Signature) -> Option<usize> {
        self.entries().position(|entry| signature.function.is_empty() || function_name(entry) == signature.function)
    }

    /// What the signatures of this entry point have as their `function`.
    pub(crate) fn tag(&self, entry: usize) -> String {
        self.entries().nth(entry).filter(|_| entry > 0).map(|file| function_name(file)).unwrap_or_default()
    }

    /// Adds a function, or puts it in the place of entry point `entry`, whose signatures it takes over.
    pub fn set_entry(&mut self, entry: usize, file: &Path) -> Result<()> {
        let name = function_name(file);
        if self.entries().enumerate().any(|(at, other)| at != entry && function_name(other) == name) {
            return Err(Error::input(format!("`{name}` is an entry point already")));
        }
        let mut files: Vec<_> = self.entries().cloned().collect();
        files.splice(entry.min(files.len())..(entry + 1).min(files.len()), [self.relative(file)]);
        self.replace_entries(files, Some);
        Ok(())
    }

    /// Removes an entry point with its signatures, unless it is the only one.
    pub fn remove_entry(&mut self, entry: usize) {
        let mut files: Vec<_> = self.entries().cloned().collect();
        if files.len() > 1 && entry < files.len() {
            files.remove(entry);
            self.replace_entries(files, |old| (old != entry).then(|| old - usize::from(old > entry)));
        }
    }

    /// `moved` gives each entry point's new place.
    fn replace_entries(&mut self, mut files: Vec<PathBuf>, moved: impl Fn(usize) -> Option<usize>) {
        let owned = |signature: &Signature| Some((moved(self.entry_of(signature)?)?, signature.clone()));
        let kept: Vec<_> = self.signatures.iter().filter_map(owned).collect();
        (self.entry, self.more_entries) = (files.remove(0), files);
        self.signatures = kept.into_iter().map(|(at, kept)| Signature { function: self.tag(at), ..kept }).collect();
    }
}
