//! Notices when another program changes a source.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use eframe::egui::Context;

const INTERVAL: Duration = Duration::from_millis(700);

/// Looks at the files' times on a thread of its own, so that the window sleeps until one changes.
#[derive(Default)]
pub struct Watcher {
    changed: Arc<AtomicBool>,
}

impl Watcher {
    pub fn new(ctx: &Context, files: Vec<PathBuf>) -> Self {
        let stamp = |file: &PathBuf| file.metadata().ok().map(|facts| (facts.modified().ok(), facts.len()));
        let stamps = move || files.iter().map(stamp).collect::<Vec<_>>();
        let watcher = Watcher::default();
        let (ctx, changed, first) = (ctx.clone(), Arc::downgrade(&watcher.changed), stamps());
        std::thread::spawn(move || {
            while changed.strong_count() > 0 && stamps() == first {
                std::thread::sleep(INTERVAL);
            }
            if let Some(changed) = changed.upgrade() {
                changed.store(true, Ordering::Relaxed);
                ctx.request_repaint();
            }
        });
        watcher
    }

    pub fn saw_a_change(&self) -> bool {
        self.changed.load(Ordering::Relaxed)
    }
}
