//! Numbers and messages in words.

/// Such as "1 kernel" or "3 kernels".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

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

pub fn duration(seconds: f64) -> String {
    match seconds {
        1.0.. => format!("{seconds:.2} s"),
        0.01.. => format!("{:.0} ms", seconds * 1e3),
        _ => format!("{:.3} ms", seconds * 1e3),
    }
}
