//! What the built-ins remember between calls.

use std::collections::HashMap;

use super::files::streams::OpenFiles;
use super::graphics::Figures;
use super::random::RandStream;
use crate::Options;
use crate::text::Style;

#[derive(Default)]
pub struct Session {
    pub random: RandStream,
    pub style: Style,
    pub figures: Figures,
    pub files: OpenFiles,
    /// What `setenv` set. The process's own environment stays as it is.
    pub environment: HashMap<String, String>,
    /// Whether `onCleanup` was ever called, so that returning functions must look for its objects.
    pub has_cleanups: bool,
    /// What each running `evalc` has collected.
    pub captures: Vec<String>,
    pub last_error: String,
    /// Its message and its identifier.
    pub last_warning: (String, String),
    /// Whether warnings are on, by identifier or under `all`.
    pub warnings: HashMap<String, bool>,
}

impl Session {
    pub fn new(options: Options) -> Self {
        Self { random: if options.philox { RandStream::default() } else { RandStream::twister() }, ..Self::default() }
    }
}
