//! Messages as sentences.

/// The facade's messages start in lower case, to follow a place on a terminal.
pub fn sentence(text: &str) -> String {
    let mut characters = text.chars();
    let first_word = text.split(' ').next().unwrap_or_default();
    let is_name =
        ["nvcc", "mex", "mkoctfile", "pip"].contains(&first_word) || !first_word.chars().all(char::is_lowercase);
    match characters.next() {
        Some(first) if !is_name => first.to_uppercase().chain(characters).collect(),
        _ => text.into(),
    }
}
