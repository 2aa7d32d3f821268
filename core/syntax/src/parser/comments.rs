//! Hands comments to the statements that they describe.

use super::Parser;
use crate::lexer::starts_line;

impl Parser<'_> {
    /// Takes the comment lines between the previous statement and the current token.
    pub(super) fn leading_comments(&mut self) -> Vec<String> {
        let (text, before) = (self.text, self.ahead(0).range.start);
        let previous = self.tokens[..self.at].iter().rev().find(|token| &text[token.range.clone()] != "\n");
        let after = previous.map_or(0, |token| token.range.end);
        let mut lines = Vec::new();
        while let Some(comment) = self.comments.pop_if(|comment| comment.range.start < before) {
            if comment.range.start >= after && starts_line(text, comment.range.start) {
                lines.extend(comment_lines(&text[comment.range]));
            }
        }
        lines
    }

    /// Takes the comment that ends the current line, if only separators come before it.
    pub(super) fn trailing_comment(&mut self) -> Option<String> {
        let separators = (0..).take_while(|&offset| matches!(self.mark_ahead(offset), ";" | ",")).count();
        if self.mark_ahead(separators) != "\n" {
            return None;
        }
        let (after, before) = (self.tokens[self.at.checked_sub(1)?].range.end, self.ahead(separators).range.start);
        while self.comments.pop_if(|comment| comment.range.start < after).is_some() {}
        let comment = self.comments.pop_if(|comment| comment.range.start < before)?;
        comment_lines(&self.text[comment.range]).pop()
    }

    /// Takes the unbroken run of comment lines below the current line.
    pub(super) fn help_comments(&mut self) -> Vec<String> {
        self.trailing_comment();
        let (text, mut end, mut lines) = (self.text, self.ahead(0).range.start, Vec::new());
        let is_next_line = |gap: Option<&str>| gap.is_some_and(|gap| gap.trim_matches([' ', '\t', '\r', ';']) == "\n");
        while let Some(comment) = self.comments.pop_if(|comment| is_next_line(text.get(end..comment.range.start))) {
            end = comment.range.end;
            lines.extend(comment_lines(&text[comment.range]));
        }
        lines
    }
}

/// The lines of a comment without their markers. Pragmas such as `%#codegen` are not comments for people.
fn comment_lines(comment: &str) -> Vec<String> {
    let comment = comment.trim_end();
    if comment.contains('\n') {
        let lines = comment.lines().filter(|line| !matches!(line.trim(), "%{" | "%}"));
        return lines.map(|line| format!(" {}", line.trim())).collect();
    }
    let line = comment.trim_start_matches('%');
    if line.starts_with('#') { Vec::new() } else { vec![line.to_owned()] }
}
