//! The kinds of token.

use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    /// Bytes of the text.
    pub range: Range<usize>,
    /// Whether blanks precede it, which separates elements inside brackets.
    pub spaced: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Name,
    Keyword,
    Number,
    /// `'text'`
    Chars,
    /// `"text"`
    String,
    /// An argument in command syntax, such as `on` in `hold on`.
    Word,
    /// An operator, bracket or separator.
    Symbol,
    /// `% text`, or a whole `%{ ... %}` block.
    Comment,
    /// `...` and the rest of its line.
    Continuation,
    Newline,
    /// A character that MATLAB has no use for, or a quotation that its line does not close.
    Invalid,
}

/// MATLAB's reserved words.
pub const KEYWORDS: &[&str] = &[
    "break",
    "case",
    "catch",
    "classdef",
    "continue",
    "else",
    "elseif",
    "end",
    "for",
    "function",
    "global",
    "if",
    "otherwise",
    "parfor",
    "persistent",
    "return",
    "spmd",
    "switch",
    "try",
    "while",
];

/// Longer spellings come before their prefixes.
pub(super) const SYMBOLS: &[&str] = &[
    ".*", "./", ".\\", ".^", ".'", "==", "~=", "<=", ">=", "&&", "||", "+", "-", "*", "/", "\\", "^", "'", "<", ">",
    "&", "|", "~", "=", ":", ".", "@", ",", ";", "(", ")", "[", "]", "{", "}",
];

/// Whether `text` can name a variable, a field or a function.
pub fn is_identifier(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic()) && text.bytes().all(is_name_byte) && !KEYWORDS.contains(&text)
}

pub(super) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}
