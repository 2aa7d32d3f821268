//! Text to tokens. Any text has tokens, so an editor can colour code that does not parse.

pub(crate) mod command;
mod token;

use std::collections::HashSet;

pub use token::{KEYWORDS, Token, TokenKind, is_identifier};
use token::{SYMBOLS, is_name_byte};

/// Splits MATLAB text into tokens, comments included. Only blanks lie between them.
pub fn tokenize(text: &str) -> Vec<Token> {
    let mut lexer = Lexer { text, statement_start: true, ..Lexer::default() };
    loop {
        let rest = &text[lexer.at..];
        let trimmed = rest.trim_start_matches([' ', '\t', '\r', '\u{a0}', '\u{c}', '\u{feff}']);
        if trimmed.is_empty() {
            return lexer.tokens;
        }
        lexer.at += rest.len() - trimmed.len();
        lexer.spaced |= trimmed.len() < rest.len();
        lexer.token(trimmed);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Bracket {
    /// Parentheses, or braces that index.
    Subscript,
    /// Brackets or braces that concatenate, where blanks separate.
    Literal,
    LambdaInputs,
}

/// Where the lexer stands relative to `arguments` blocks, in which `x double` is no command.
#[derive(Clone, Copy, Default, PartialEq)]
enum Section {
    #[default]
    Code,
    BeforeArguments,
    Arguments,
}

#[derive(Default)]
struct Lexer<'a> {
    text: &'a str,
    at: usize,
    tokens: Vec<Token>,
    brackets: Vec<Bracket>,
    spaced: bool,
    statement_start: bool,
    after_value: bool,
    in_command: bool,
    continued: bool,
    section: Section,
    /// The text of the last token that was no comment.
    previous: &'a str,
    /// Names that were assigned, so cannot be commands.
    variables: HashSet<&'a str>,
}

impl<'a> Lexer<'a> {
    fn token(&mut self, rest: &'a str) {
        let first = rest.as_bytes()[0];
        match first {
            b'%' => self.comment(rest),
            b'\n' => self.separator(TokenKind::Newline),
            b'.' if rest.starts_with("...") => {
                self.push_trivia(TokenKind::Continuation, rest.find('\n').map_or(rest.len(), |end| end + 1));
                self.continued = true;
            }
            b',' | b';' => self.separator(TokenKind::Symbol),
            _ if self.in_command => {
                let (length, value) = command::word(rest);
                self.push(if value.is_some() { TokenKind::Word } else { TokenKind::Invalid }, length, true);
            }
            b'"' => self.quoted(rest, TokenKind::String),
            b'\'' if !self.attaches() => self.quoted(rest, TokenKind::Chars),
            _ if first.is_ascii_alphabetic() => self.name(rest),
            _ if rest.strip_prefix('.').unwrap_or(rest).starts_with(|c: char| c.is_ascii_digit()) => {
                self.push(TokenKind::Number, number_length(rest), true)
            }
            _ => self.symbol(rest),
        }
    }

    /// Whether a quote or brace here applies to the value before it.
    fn attaches(&self) -> bool {
        self.after_value && !(self.spaced && self.brackets.last() == Some(&Bracket::Literal))
    }

    fn push_trivia(&mut self, kind: TokenKind, length: usize) {
        self.tokens.push(Token { kind, range: self.at..self.at + length, spaced: self.spaced });
        self.at += length;
        self.spaced = true;
    }

    fn push(&mut self, kind: TokenKind, length: usize, ends_value: bool) {
        self.previous = &self.text[self.at..self.at + length];
        self.push_trivia(kind, length);
        (self.spaced, self.continued, self.statement_start, self.after_value) = (false, false, false, ends_value);
    }

    fn separator(&mut self, kind: TokenKind) {
        // No parenthesis outlives its line, which keeps an unclosed one from spoiling the rest of the file.
        while kind == TokenKind::Newline && self.brackets.last().is_some_and(|&open| open != Bracket::Literal) {
            self.brackets.pop();
        }
        self.push(kind, 1, false);
        self.statement_start = self.brackets.is_empty();
        self.in_command = false;
    }

    fn comment(&mut self, rest: &str) {
        let line = rest.lines().next().unwrap_or(rest);
        let mut length = line.len();
        if line.trim_end() == "%{" && starts_line(self.text, self.at) {
            length = block_comment_length(rest);
        }
        // A comment line in the middle of a continued statement does not end it.
        let swallows_newline = self.continued && rest[length..].starts_with('\n');
        self.push_trivia(TokenKind::Comment, length + usize::from(swallows_newline));
    }

    fn quoted(&mut self, rest: &str, kind: TokenKind) {
        let bytes = rest.as_bytes();
        let mut at = 1;
        while !matches!(bytes[at..], [] | [b'\n', ..] | [b'\r', b'\n', ..]) {
            match (bytes[at] == bytes[0], bytes.get(at + 1) == Some(&bytes[0])) {
                (true, true) => at += 2,
                (true, false) => return self.push(kind, at + 1, true),
                _ => at += 1,
            }
        }
        self.push(TokenKind::Invalid, at, true);
    }

    fn name(&mut self, rest: &'a str) {
        let (name, after) = rest.split_at(rest.bytes().take_while(|&byte| is_name_byte(byte)).count());
        let next = after.trim_start_matches([' ', '\t']);
        let assigned = next.starts_with('=') && !next.starts_with("==");
        let starts = self.statement_start;
        if starts && name == "arguments" && self.section == Section::BeforeArguments && !assigned {
            self.section = Section::Arguments;
            return self.push(TokenKind::Keyword, name.len(), false);
        }
        if starts && self.section == Section::BeforeArguments {
            self.section = Section::Code;
        }
        if KEYWORDS.contains(&name) && self.previous != "." {
            return self.keyword(name);
        }
        if assigned && self.brackets.is_empty() && self.previous != "." {
            self.variables.insert(name);
        }
        self.in_command =
            starts && self.section == Section::Code && !self.variables.contains(name) && command::follows(after);
        self.push(TokenKind::Name, name.len(), true);
    }

    fn keyword(&mut self, name: &str) {
        let in_subscript = name == "end" && !self.brackets.is_empty();
        if !in_subscript {
            self.brackets.clear();
        }
        if name == "function" {
            self.variables.clear();
        }
        if name == "function" || (name == "end" && !in_subscript && self.section == Section::Arguments) {
            self.section = Section::BeforeArguments;
        }
        self.push(TokenKind::Keyword, name.len(), in_subscript);
        self.statement_start = matches!(name, "else" | "try" | "otherwise");
    }

    fn symbol(&mut self, rest: &str) {
        let Some(&symbol) = SYMBOLS.iter().find(|&symbol| rest.starts_with(symbol)) else {
            return self.push(TokenKind::Invalid, rest.chars().next().map_or(1, char::len_utf8), false);
        };
        let mut ends_value = matches!(symbol, "'" | ".'");
        match symbol {
            "(" if self.previous == "@" => self.brackets.push(Bracket::LambdaInputs),
            "(" => self.brackets.push(Bracket::Subscript),
            "{" if self.attaches() => self.brackets.push(Bracket::Subscript),
            "[" | "{" => self.brackets.push(Bracket::Literal),
            ")" | "]" | "}" => ends_value = self.brackets.pop() != Some(Bracket::LambdaInputs),
            _ => {}
        }
        self.push(TokenKind::Symbol, symbol.len(), ends_value);
    }
}

/// Whether only blanks come before `at` on its line.
pub(crate) fn starts_line(text: &str, at: usize) -> bool {
    let before = text[..at].trim_end_matches([' ', '\t', '\u{feff}']);
    before.is_empty() || before.ends_with('\n')
}

fn block_comment_length(text: &str) -> usize {
    let (mut depth, mut length) = (0, 0);
    for line in text.split_inclusive('\n') {
        match line.trim() {
            "%{" => depth += 1,
            "%}" if depth == 1 => return length + line.trim_end().len(),
            "%}" => depth -= 1,
            _ => {}
        }
        length += line.len();
    }
    length
}

/// Letters that follow the digits belong to the token, so that `2x` is one bad number.
fn number_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let skip = |from: usize, keep: fn(u8) -> bool| from + bytes[from..].iter().take_while(|&&byte| keep(byte)).count();
    let mut at = skip(0, |byte| byte.is_ascii_digit());
    // In `1./x`, `2.^x` and `3...`, the dot starts the next token.
    let is_continuation = text[at..].starts_with("...") && !text[at..].starts_with("....");
    if text[at..].starts_with('.') && !text[at + 1..].starts_with(['*', '/', '\\', '^', '\'']) && !is_continuation {
        at = skip(at + 1, |byte| byte.is_ascii_digit());
    }
    if matches!(bytes[at..], [b'e' | b'E' | b'd' | b'D', b'+' | b'-', b'0'..=b'9', ..]) {
        at += 2;
    }
    skip(at, is_name_byte)
}
