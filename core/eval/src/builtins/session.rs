//! What the built-ins remember between calls.

use std::collections::HashMap;

use super::random::Generator;
use crate::Options;
use crate::text::Style;

#[derive(Default)]
pub struct Session {
    pub random: Generator,
    pub style: Style,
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
        Self { random: if options.philox { Generator::default() } else { Generator::twister() }, ..Self::default() }
    }
}
