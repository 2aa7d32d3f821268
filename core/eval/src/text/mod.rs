//! Values to text and back.

mod display;
mod printf;

pub use display::Style;
pub use printf::{sprintf, unescape};

/// The position of the name that `given` stands for: itself in any case, or else the only one that it begins.
pub fn match_name(given: &str, names: &[&str]) -> Option<usize> {
    let given = given.to_lowercase();
    let exact = names.iter().position(|name| name.to_lowercase() == given);
    let mut prefixed = (0..names.len()).filter(|&at| names[at].to_lowercase().starts_with(&given));
    exact.or(prefixed.next().filter(|_| prefixed.next().is_none())).filter(|_| !given.is_empty())
}
