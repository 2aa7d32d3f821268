//! Reports and profiles as files.

mod csv;
mod html;
mod json;
mod pdf;
mod svg;
mod text;

use crate::{Generated, Profile, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Pdf,
    Html,
    Csv,
    /// The recording itself, which can be opened again.
    Json,
    /// The timeline, for Perfetto and `chrome://tracing`.
    ChromeTrace,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Format::Pdf => "pdf",
            Format::Html => "html",
            Format::Csv => "csv",
            Format::Json | Format::ChromeTrace => "json",
        }
    }
}

impl Profile {
    /// With an earlier profile, the reports begin with a comparison.
    pub fn export(&self, format: Format, before: Option<&Profile>) -> Result<Vec<u8>> {
        let report = self.report_against(before);
        Ok(match format {
            Format::Pdf => pdf::write(&report)?,
            Format::Html => html::write(&report, &self.recording.listing, &self.recording.lines(), None).into(),
            Format::Csv => csv::write(self, &report).into(),
            Format::Json => self.to_json().into(),
            Format::ChromeTrace => json::chrome_trace(self).into(),
        })
    }
}

impl Generated {
    /// The code generation report, as one file that needs nothing else.
    pub fn to_html(&self) -> String {
        html::write(&self.report(), &self.listing, &[], Some(&self.log))
    }
}

/// For HTML and SVG, in text and in attributes. XML has no way to write most control characters.
fn escape(text: &str) -> String {
    let text = text.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
