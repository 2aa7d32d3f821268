//! Values to text and back.

mod display;
mod printf;
mod scan;
mod table;
mod textscan;

pub use display::Style;
pub use printf::{sprintf, unescape};
pub use scan::{Extent, scan};
pub use table::Table;
use textscan::split_fields;
pub use textscan::textscan;

/// A real number as MATLAB writes it, with `d` for an exponent allowed.
pub fn parse_real(text: &str) -> Option<f64> {
    text.parse().or_else(|_| text.replace(['d', 'D'], "e").parse()).ok()
}

/// The position of the name that `given` stands for: itself in any case, or else the only one that it begins.
pub fn match_name(given: &str, names: &[&str]) -> Option<usize> {
    let given = given.to_lowercase();
    let exact = names.iter().position(|name| name.to_lowercase() == given);
    let mut prefixed = (0..names.len()).filter(|&at| names[at].to_lowercase().starts_with(&given));
    exact.or(prefixed.next().filter(|_| prefixed.next().is_none())).filter(|_| !given.is_empty())
}
