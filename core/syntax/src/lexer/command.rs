//! Command syntax: `hold on` means `hold('on')`.

use super::token::SYMBOLS;

/// Whether a statement is a command, given the text after its first name.
pub(super) fn follows(rest: &str) -> bool {
    let argument = rest.trim_start_matches([' ', '\t']);
    let assigns = argument.starts_with('=') && !argument.starts_with("==");
    if argument.len() == rest.len() || argument.is_empty() || assigns {
        return false;
    }
    if argument.starts_with(['\n', '\r', '(', ',', ';', '%']) || argument.starts_with("...") {
        return false;
    }
    if argument.starts_with(['\'', '[', '{', '.']) && !argument.starts_with(".^") && !argument.starts_with(".*") {
        return !argument.starts_with("./ ");
    }
    // `a - b` subtracts, and `a -b` passes the text `-b`.
    let after_operator = SYMBOLS.iter().find_map(|symbol| argument.strip_prefix(symbol));
    !after_operator.is_some_and(|after| after.starts_with([' ', '\t']) || after.starts_with("..."))
}

/// Reads the argument that `text` starts with: its length in bytes, and its value unless a quote is left open.
///
/// Brackets keep their contents whole, so `codegen f -args {zeros(3, 'single')}` has three arguments.
pub(crate) fn word(text: &str) -> (usize, Option<String>) {
    let (mut value, mut depth, mut quoted, mut at) = (String::new(), 0usize, false, 0);
    while let Some(c) = text[at..].chars().next() {
        let rest = &text[at..];
        match c {
            '\n' | '\r' => break,
            '\'' if depth == 0 && quoted && rest.starts_with("''") => {
                value.push(c);
                at += 1;
            }
            '\'' if depth == 0 => quoted = !quoted,
            _ if quoted => value.push(c),
            '.' if rest.starts_with("...") && depth == 0 => break,
            '.' if rest.starts_with("...") => at += rest.find('\n').unwrap_or(rest.len() - 1),
            ' ' | '\t' | ',' | ';' | '%' if depth == 0 => break,
            _ => {
                depth = match c {
                    '(' | '[' | '{' => depth + 1,
                    ')' | ']' | '}' => depth.saturating_sub(1),
                    _ => depth,
                };
                value.push(c);
            }
        }
        at += c.len_utf8();
    }
    (at, (!quoted).then_some(value))
}
