//! Keeps the project's file up to date, and never overwrites what another program put there.

use eframe::egui::Context;
use mat2cuda_core::{Error, Message, Project};

use super::watcher::Watcher;

pub struct Saver {
    /// The file as we last read or wrote it.
    known: Option<Vec<u8>>,
    watcher: Watcher,
    /// Why the project is not saved, if it is not.
    pub error: Option<Error>,
}

impl Saver {
    pub fn new(ctx: &Context, project: &Project) -> Self {
        let error = if project.path.exists() { None } else { project.save().err() };
        let watcher = Watcher::new(ctx, vec![project.path.clone()]);
        Saver { known: std::fs::read(&project.path).ok(), watcher, error }
    }

    /// Saves a project that was `edited`; but if its file has changed, gives what that holds now.
    pub fn sync(&mut self, ctx: &Context, project: &Project, edited: bool) -> Option<(Project, Vec<Message>)> {
        if self.watcher.saw_a_change() {
            self.watcher = Watcher::new(ctx, vec![project.path.clone()]);
        } else if !edited {
            return None;
        }
        let found = std::fs::read(&project.path).ok();
        if found.is_some() && found != self.known {
            let theirs = Project::read(&project.path);
            // A damaged file stays unknown, so that it is not replaced while someone mends it.
            self.known = found.filter(|_| theirs.is_ok());
            self.error = theirs.as_ref().err().cloned();
            return theirs.ok();
        }
        if edited {
            self.error = project.save().err();
            self.known = std::fs::read(&project.path).ok();
        }
        None
    }
}
