//! What the wizard remembers between runs, apart from projects.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

const RECENT_COUNT: usize = 6;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// `None` follows the desktop.
    pub dark: Option<bool>,
    /// Project files, the latest first.
    pub recent: Vec<PathBuf>,
}

impl Preferences {
    pub fn load(file: &Path) -> Self {
        let text = std::fs::read_to_string(file).unwrap_or_default();
        let mut preferences: Preferences = ron::from_str(&text).unwrap_or_default();
        preferences.recent.retain(|project| project.exists());
        preferences
    }

    /// They are a convenience, so a home folder that cannot be written is no reason to interrupt.
    pub fn save(&self, file: &Path) {
        if let Ok(text) = ron::ser::to_string_pretty(self, ron::ser::PrettyConfig::default()) {
            mat2cuda_core::write_atomically(file, text.as_bytes()).ok();
        }
    }

    pub fn remember(&mut self, project: &Path) {
        self.recent.retain(|known| known != project);
        self.recent.insert(0, project.to_owned());
        self.recent.truncate(RECENT_COUNT);
    }
}
