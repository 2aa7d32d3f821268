//! Syntax colours. MATLAB goes through our own lexer, which is exact and keeps up with typing; the rest through syntect.

use std::ops::Range;
use std::sync::LazyLock;

use eframe::egui::Color32;
use eframe::egui::text::{LayoutJob, TextFormat};
use mat2cuda_core::syntax::lexer::{TokenKind, tokenize};
use syntect::easy::ScopeRangeIterator;
use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxSet};

use crate::gui::theme::{self, CODE_ROW, Tokens};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    Plain,
    Matlab,
    /// The name of one of syntect's grammars.
    Grammar(&'static str),
}

impl Language {
    pub const CUDA: Language = Language::Grammar("C++");
    pub const PYTHON: Language = Language::Grammar("Python");

    pub fn of_extension(extension: &str) -> Self {
        match extension {
            "m" => Language::Matlab,
            "cu" | "cuh" | "cpp" | "c" | "h" => Language::CUDA,
            "py" | "pyi" => Language::PYTHON,
            _ => Language::Plain,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Keyword,
    Type,
    Function,
    Number,
    String,
    Comment,
}

/// Bytes of the text that are not plain.
pub type Span = (Range<usize>, Kind);

pub fn matlab(text: &str) -> Vec<Span> {
    let kind = |kind| match kind {
        TokenKind::Keyword => Some(Kind::Keyword),
        TokenKind::Number => Some(Kind::Number),
        TokenKind::Chars | TokenKind::String | TokenKind::Word => Some(Kind::String),
        TokenKind::Comment | TokenKind::Continuation => Some(Kind::Comment),
        _ => None,
    };
    tokenize(text).into_iter().filter_map(|token| Some((token.range, kind(token.kind)?))).collect()
}

/// Hands over each line's spans, until `deliver` declines.
pub fn with_grammar(name: &str, text: &str, deliver: impl Fn(Vec<Span>) -> bool) {
    static GRAMMARS: LazyLock<SyntaxSet> = LazyLock::new(SyntaxSet::load_defaults_newlines);
    let Some(grammar) = GRAMMARS.find_syntax_by_name(name) else { return };
    let (mut parser, mut scopes, mut start) = (ParseState::new(grammar), ScopeStack::new(), 0);
    for line in text.split_inclusive('\n') {
        let Ok(changes) = parser.parse_line(line, &GRAMMARS) else { return };
        let classify = |(range, change): (Range<usize>, _)| {
            scopes.apply(change).ok()?;
            let kind = kind_of(&scopes, &line[range.clone()]).filter(|_| !range.is_empty())?;
            Some((start + range.start..start + range.end, kind))
        };
        if !deliver(ScopeRangeIterator::new(&changes, line).filter_map(classify).collect()) {
            return;
        }
        start += line.len();
    }
}

fn kind_of(scopes: &ScopeStack, text: &str) -> Option<Kind> {
    static RULES: LazyLock<Vec<(Scope, Option<Kind>)>> = LazyLock::new(|| {
        let rules = [
            ("comment", Some(Kind::Comment)),
            ("string", Some(Kind::String)),
            ("constant", Some(Kind::Number)),
            ("keyword.operator", None),
            ("keyword", Some(Kind::Keyword)),
            ("storage.type", Some(Kind::Type)),
            ("support.type", Some(Kind::Type)),
            ("storage", Some(Kind::Keyword)),
            ("entity.name", Some(Kind::Function)),
            ("variable.function", Some(Kind::Function)),
            ("support.function", Some(Kind::Function)),
        ];
        rules.into_iter().filter_map(|(scope, kind)| Some((Scope::new(scope).ok()?, kind))).collect()
    });
    let rule = |scope: &Scope| RULES.iter().find(|(prefix, _)| prefix.is_prefix_of(*scope));
    match scopes.as_slice().iter().rev().find_map(rule) {
        Some((_, kind)) => *kind,
        // The C++ grammar does not know CUDA's `__global__` and its kin.
        None => text.trim().starts_with("__").then_some(Kind::Keyword),
    }
}

pub fn layout(text: &str, range: Range<usize>, spans: &[Span], tokens: &Tokens) -> LayoutJob {
    let mut job = LayoutJob::default();
    let mut at = range.start;
    let mut add_up_to = |end: usize, color: Color32| {
        let end = end.clamp(at, range.end);
        if end > at || job.sections.is_empty() {
            let format = TextFormat::simple(theme::code(), color);
            job.append(&text[at..end], 0.0, TextFormat { line_height: Some(CODE_ROW - 2.0), ..format });
        }
        at = end;
    };
    let first = spans.partition_point(|(span, _)| span.end <= range.start);
    for (span, kind) in spans[first..].iter().take_while(|(span, _)| span.start < range.end) {
        add_up_to(span.start, tokens.text);
        add_up_to(span.end, color(*kind, tokens));
    }
    add_up_to(range.end, tokens.text);
    job
}

fn color(kind: Kind, tokens: &Tokens) -> Color32 {
    match kind {
        Kind::Keyword => tokens.keyword,
        Kind::Type => tokens.type_name,
        Kind::Function => tokens.function,
        Kind::Number => tokens.number,
        Kind::String => tokens.string,
        Kind::Comment => tokens.comment,
    }
}
