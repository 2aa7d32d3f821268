//! Text that is split into lines and coloured.

use std::ops::Range;
use std::sync::{Arc, RwLock};

use eframe::egui::Context;
use eframe::egui::text::LayoutJob;

use super::highlight::{self, Language, Span};
use crate::gui::theme::Tokens;

pub struct Code {
    text: Arc<str>,
    lines: Vec<Range<usize>>,
    /// In characters.
    pub widest: usize,
    /// In order. For C++ they arrive from another thread, so that a long file shows at once.
    spans: Arc<RwLock<Vec<Span>>>,
}

impl Code {
    pub fn new(ctx: &Context, text: &str, language: Language) -> Self {
        let text: Arc<str> = text.into();
        let mut end = 0;
        let locate = |line: &str| {
            end += line.len();
            end - line.len()..end - line.len() + line.trim_end_matches(['\n', '\r']).len()
        };
        let lines: Vec<_> = text.split_inclusive('\n').map(locate).collect();
        let widest = text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
        let spans = Arc::new(RwLock::new(Vec::new()));
        let (ctx, source, target) = (ctx.clone(), text.clone(), Arc::downgrade(&spans));
        let deliver = move |batch: Vec<Span>| {
            let Some(spans) = target.upgrade() else { return false };
            ctx.request_repaint_after_secs(0.2);
            spans.write().map(|mut spans| spans.extend(batch)).is_ok()
        };
        match language {
            Language::Plain => {}
            Language::Matlab => drop(deliver(highlight::matlab(&source))),
            Language::Grammar(name) => {
                drop(std::thread::spawn(move || highlight::with_grammar(name, &source, deliver)))
            }
        }
        Code { text, lines, widest, spans }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// Lines count from 0.
    pub fn line(&self, index: usize) -> &str {
        self.lines.get(index).map_or("", |range| &self.text[range.clone()])
    }

    /// The lines that hold `needle`, in any case.
    pub fn find(&self, needle: &str) -> Vec<usize> {
        let needle = needle.to_ascii_lowercase();
        let holds = |index: &usize| !needle.is_empty() && self.line(*index).to_ascii_lowercase().contains(&needle);
        (0..self.line_count()).filter(holds).collect()
    }

    pub fn colored_line(&self, index: usize, tokens: &Tokens) -> LayoutJob {
        self.colored_range(self.lines[index].clone(), tokens)
    }

    pub fn colored(&self, tokens: &Tokens) -> LayoutJob {
        self.colored_range(0..self.text.len(), tokens)
    }

    fn colored_range(&self, range: Range<usize>, tokens: &Tokens) -> LayoutJob {
        let spans = self.spans.read();
        highlight::layout(&self.text, range, spans.as_deref().map_or(&[], Vec::as_slice), tokens)
    }
}
