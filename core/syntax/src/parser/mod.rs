//! Tokens to a tree, by recursive descent. After an error, parsing resumes at the next statement.

mod comments;
mod expression;
mod function;
mod literal;
mod statement;
#[cfg(test)]
mod tests;

use crate::ast::{File, Name};
use crate::lexer::{Token, TokenKind, tokenize};
use crate::{Diagnostic, FileId, Span};

/// How deep brackets and blocks may nest. It bounds the recursion of everything that walks the tree.
const MAX_NESTING: usize = 100;

/// The longest text that is parsed. Its tokens and tree take up to a hundred times as much memory.
pub const MAX_SOURCE_BYTES: usize = 32 << 20;

type Parsed<T> = Result<T, Diagnostic>;

/// Parses a script or function file. The tree holds whatever was understood, even when there are errors.
pub fn parse(text: &str, file: FileId) -> (File, Vec<Diagnostic>) {
    if text.len() > MAX_SOURCE_BYTES {
        let message = format!("this file is longer than {} MB", MAX_SOURCE_BYTES >> 20);
        let error = Diagnostic::error(Span::new(file, 0..0), message).hint("keep data in a MAT-file, and `load` it");
        return (parse("", file).0, vec![error]);
    }
    let mut parser = Parser::new(text, file);
    let tree = parser.file();
    parser.errors.sort_by_key(|error| error.span.start);
    parser.errors.dedup_by_key(|error| error.span.start);
    (tree, parser.errors)
}

#[derive(Default)]
struct Parser<'a> {
    text: &'a str,
    file: FileId,
    /// Without comments. The last is a newline that stands for the end of the text.
    tokens: Vec<Token>,
    at: usize,
    /// The comments not yet given to a statement, last first.
    comments: Vec<Token>,
    errors: Vec<Diagnostic>,
    nesting: usize,
    /// The operators of the current statement so far.
    operators: usize,
    /// Whether blanks separate elements here.
    in_literal: bool,
    in_subscript: bool,
    in_loop: bool,
    /// Set past the limit on nesting, after which every open block would be an error of its own.
    gave_up: bool,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, file: FileId) -> Self {
        let (mut comments, mut tokens): (Vec<_>, Vec<_>) = tokenize(text)
            .into_iter()
            .filter(|token| token.kind != TokenKind::Continuation)
            .partition(|token| token.kind == TokenKind::Comment);
        comments.reverse();
        tokens.push(Token { kind: TokenKind::Newline, range: text.len()..text.len(), spaced: false });
        Self { text, file, tokens, comments, ..Self::default() }
    }

    fn ahead(&self, offset: usize) -> &Token {
        &self.tokens[(self.at + offset).min(self.tokens.len() - 1)]
    }

    fn kind(&self) -> TokenKind {
        self.ahead(0).kind
    }

    fn spelling(&self) -> &'a str {
        &self.text[self.ahead(0).range.clone()]
    }

    /// The spelling of a symbol, keyword or newline; nothing for other tokens.
    fn mark_ahead(&self, offset: usize) -> &'a str {
        let token = self.ahead(offset);
        match token.kind {
            TokenKind::Symbol | TokenKind::Keyword => &self.text[token.range.clone()],
            TokenKind::Newline => "\n",
            _ => "",
        }
    }

    fn mark(&self) -> &'a str {
        self.mark_ahead(0)
    }

    fn at_end(&self) -> bool {
        self.at + 1 == self.tokens.len()
    }

    fn at_separator(&self) -> bool {
        matches!(self.mark(), "\n" | ";" | ",")
    }

    fn span(&self) -> Span {
        Span::new(self.file, self.ahead(0).range.clone())
    }

    /// From `start` to the last token taken.
    fn since(&self, start: Span) -> Span {
        start.to(Span::new(self.file, self.tokens[self.at.saturating_sub(1)].range.clone()))
    }

    fn advance(&mut self) -> Span {
        let span = self.span();
        self.at += usize::from(!self.at_end());
        span
    }

    fn eat(&mut self, mark: &str) -> bool {
        let found = self.mark() == mark && !self.at_end();
        if found {
            self.advance();
        }
        found
    }

    fn expect(&mut self, mark: &str) -> Parsed<()> {
        if self.eat(mark) { Ok(()) } else { Err(self.expected(&format!("`{mark}`"))) }
    }

    fn skip_separators(&mut self) {
        while self.at_separator() && !self.at_end() {
            self.advance();
        }
    }

    fn name(&mut self) -> Parsed<Name> {
        if self.kind() != TokenKind::Name {
            return Err(self.expected("a name"));
        }
        Ok(Name { text: self.spelling().to_owned(), span: self.advance() })
    }

    /// `a` or `a.b.c`
    fn dotted_name(&mut self) -> Parsed<Name> {
        let mut name = self.name()?;
        while self.eat(".") {
            name = Name { text: format!("{}.{}", name.text, self.name()?.text), span: self.since(name.span) };
        }
        Ok(name)
    }

    /// Items between commas, up to and including `close`.
    fn list<T>(&mut self, close: &str, item: &mut dyn FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            if !items.is_empty() && !self.eat(",") {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn nested<T>(&mut self, parse: &mut dyn FnMut(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting == MAX_NESTING {
            let error = Diagnostic::error(self.span(), format!("this is nested more than {MAX_NESTING} levels deep"));
            self.report(error.clone().hint("move the inner part to a variable or a function"));
            (self.at, self.gave_up) = (self.tokens.len() - 1, true);
            return Err(error);
        }
        self.nesting += 1;
        let result = parse(self);
        self.nesting -= 1;
        result
    }

    /// The error for finding the current token in place of `what`.
    fn expected(&self, what: &str) -> Diagnostic {
        let found = self.spelling();
        let message = match self.kind() {
            TokenKind::Invalid if found.contains(['\'', '"']) => "this text has no closing quote".to_owned(),
            TokenKind::Newline if self.at_end() => format!("expected {what}, but the text ends here"),
            TokenKind::Newline => format!("expected {what}, but the line ends here"),
            _ => format!("expected {what}, found `{found}`"),
        };
        let after_arithmetic = self.at > 0 && "+-*/".contains(&self.text[self.tokens[self.at - 1].range.clone()]);
        let hint = match found {
            "!" => Some("MATLAB writes `~` for not, and `~=` for not equal"),
            "#" => Some("MATLAB comments start with `%`"),
            "=" if after_arithmetic => Some("MATLAB has no `+=`: write `x = x + ...`"),
            "=" => Some("to compare, write `==`"),
            "\n" => Some("to go on in the next line, end this one with `...`"),
            "‘" | "’" | "“" | "”" | "−" | "–" => {
                Some("retype this character: a word processor has changed it")
            }
            _ => None,
        };
        Diagnostic { hint: hint.map(str::to_owned), ..Diagnostic::error(self.span(), message) }
    }

    fn report(&mut self, error: Diagnostic) {
        if !self.gave_up {
            self.errors.push(error);
        }
    }

    /// Records an error and skips to the end of the statement that began at token `start`.
    fn recover(&mut self, error: Diagnostic, start: usize) {
        self.report(error);
        (self.in_literal, self.in_subscript) = (false, false);
        let failed_at = std::mem::replace(&mut self.at, start);
        let mut open = Vec::new();
        while !self.at_end() {
            let ends = match self.mark() {
                "\n" => {
                    open.retain(|&bracket| bracket != "(");
                    open.is_empty()
                }
                ";" | "," | "end" => open.is_empty(),
                _ => self.kind() == TokenKind::Keyword,
            };
            if ends && self.at >= failed_at && self.at > start {
                return;
            }
            match self.mark() {
                bracket @ ("(" | "[" | "{") => open.push(bracket),
                ")" | "]" | "}" => drop(open.pop()),
                _ => {}
            }
            self.advance();
        }
    }
}
