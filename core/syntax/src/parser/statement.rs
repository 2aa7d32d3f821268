//! Statements and blocks.

use super::{Parsed, Parser};
use crate::ast::{Accessor, AccessorKind, Expr, ExprKind, Name, Stmt, StmtKind, Target};
use crate::lexer::{TokenKind, command};
use crate::{Diagnostic, Span};

type Branches = Vec<(Expr, Vec<Stmt>)>;

impl Parser<'_> {
    /// Statements up to a keyword that divides or closes a block.
    pub(super) fn block(&mut self) -> Vec<Stmt> {
        let mut block = Vec::new();
        loop {
            self.skip_separators();
            let closes = matches!(self.mark(), "end" | "else" | "elseif" | "case" | "otherwise" | "catch" | "function");
            if closes || self.at_end() {
                return block;
            }
            let start = self.at;
            match self.nested(&mut Self::statement) {
                Ok(statement) => block.push(statement),
                Err(error) => self.recover(error, start),
            }
        }
    }

    fn statement(&mut self) -> Parsed<Stmt> {
        let (leading, start, mut trailing) = (self.leading_comments(), self.span(), None);
        self.operators = 0;
        let kind = match self.mark() {
            keyword @ ("if" | "switch" | "for" | "parfor" | "while" | "try") => {
                let kind = match keyword {
                    "if" => self.if_statement(&mut trailing),
                    "switch" => self.switch_statement(&mut trailing),
                    "try" => self.try_statement(),
                    "while" => self.while_statement(&mut trailing),
                    _ => self.for_statement(&mut trailing),
                };
                self.close(keyword, start);
                kind
            }
            _ => {
                let kind = self.simple_statement()?;
                if !self.at_separator() && self.kind() != TokenKind::Keyword {
                    return Err(self.expected("an operator or the end of the statement"));
                }
                trailing = self.trailing_comment();
                kind
            }
        };
        Ok(Stmt { kind, span: self.since(start), leading, trailing })
    }

    /// Takes the `end` of the block that `keyword` opened at `start`.
    pub(super) fn close(&mut self, keyword: &str, start: Span) {
        while !self.eat("end") {
            if self.at_end() || self.mark() == "function" {
                let error = Diagnostic::error(start, format!("this `{keyword}` has no matching `end`"));
                return self.report(error.hint("add `end` after its last statement"));
            }
            self.stray();
            self.block();
        }
    }

    /// Reports and skips a keyword that belongs to no open block.
    pub(super) fn stray(&mut self) {
        let error = Diagnostic::error(self.span(), format!("this `{}` belongs to no open block", self.spelling()));
        self.recover(error.hint("look for an `end` too many or too few above it"), self.at);
    }

    /// The rest of a block's first line. An error in it leaves the block's structure intact.
    fn header<T>(&mut self, parse: fn(&mut Self) -> Parsed<T>) -> Option<T> {
        let start = self.at;
        self.advance();
        self.operators = 0;
        parse(self).map_err(|error| self.recover(error, start)).ok()
    }

    fn condition(&mut self) -> Expr {
        let span = self.span();
        let condition = self.header(|parser| {
            let condition = parser.expression()?;
            if parser.mark() == "=" { Err(parser.expected("the end of the condition")) } else { Ok(condition) }
        });
        condition.unwrap_or(Expr { kind: ExprKind::Error, span })
    }

    /// Each branch that `keyword` starts, then the block that `last` starts.
    fn branches(&mut self, mut branches: Branches, keyword: &str, last: &str) -> (Branches, Vec<Stmt>) {
        while self.mark() == keyword {
            branches.push((self.condition(), self.block()));
        }
        (branches, if self.eat(last) { self.block() } else { Vec::new() })
    }

    fn if_statement(&mut self, trailing: &mut Option<String>) -> StmtKind {
        let condition = self.condition();
        *trailing = self.trailing_comment();
        let first = vec![(condition, self.block())];
        let (branches, otherwise) = self.branches(first, "elseif", "else");
        StmtKind::If { branches, otherwise }
    }

    fn switch_statement(&mut self, trailing: &mut Option<String>) -> StmtKind {
        let subject = self.condition();
        *trailing = self.trailing_comment();
        if let Some(statement) = self.block().first() {
            self.report(Diagnostic::error(statement.span, "expected `case` after `switch`"));
        }
        let (cases, otherwise) = self.branches(Vec::new(), "case", "otherwise");
        StmtKind::Switch { subject, cases, otherwise }
    }

    fn loop_body(&mut self, trailing: &mut Option<String>) -> Vec<Stmt> {
        *trailing = self.trailing_comment();
        let outer = std::mem::replace(&mut self.in_loop, true);
        let body = self.block();
        self.in_loop = outer;
        body
    }

    fn while_statement(&mut self, trailing: &mut Option<String>) -> StmtKind {
        StmtKind::While { condition: self.condition(), body: self.loop_body(trailing) }
    }

    fn for_statement(&mut self, trailing: &mut Option<String>) -> StmtKind {
        let (parallel, span) = (self.mark() == "parfor", self.span());
        let (variable, range) = self
            .header(Self::for_header)
            .unwrap_or((Name { text: String::new(), span }, Expr { kind: ExprKind::Error, span }));
        StmtKind::For { variable, range, body: self.loop_body(trailing), parallel }
    }

    /// `k = range`, `(k = range)`, or `(k = range, workers)`, whose worker count means nothing here.
    fn for_header(&mut self) -> Parsed<(Name, Expr)> {
        let parenthesised = self.eat("(");
        let variable = self.name()?;
        self.expect("=")?;
        let range = self.expression()?;
        if parenthesised {
            if self.eat(",") {
                self.expression()?;
            }
            self.expect(")")?;
        }
        Ok((variable, range))
    }

    fn try_statement(&mut self) -> StmtKind {
        self.advance();
        let (body, mut exception, mut handler) = (self.block(), None, Vec::new());
        if self.eat("catch") {
            if !matches!(self.mark_ahead(1), "(" | "{" | "." | "=") {
                exception = self.name().ok();
            }
            handler = self.block();
        }
        StmtKind::Try { body, exception, handler }
    }

    fn simple_statement(&mut self) -> Parsed<StmtKind> {
        let (keyword, span) = (self.mark(), self.span());
        let kind = match keyword {
            "break" | "continue" if !self.in_loop => {
                let error = Diagnostic::error(span, format!("`{keyword}` is outside any loop"));
                return Err(error.hint("to leave a function or script, write `return`"));
            }
            "break" => StmtKind::Break,
            "continue" => StmtKind::Continue,
            "return" => StmtKind::Return,
            "global" => return self.declared().map(StmtKind::Global),
            "persistent" => return self.declared().map(StmtKind::Persistent),
            "spmd" => {
                self.advance();
                self.block();
                self.close(keyword, span);
                return Err(Diagnostic::error(span, "`spmd` is not supported").hint("use `parfor` or `for`"));
            }
            "[" if self.at_target_list() => return self.multiple_assignment(),
            _ if self.ahead(1).kind == TokenKind::Word => return self.command(),
            _ => return self.expression_or_assignment(),
        };
        self.advance();
        Ok(kind)
    }

    fn declared(&mut self) -> Parsed<Vec<Name>> {
        self.advance();
        let mut names = vec![self.name()?];
        while self.kind() == TokenKind::Name {
            names.push(self.name()?);
        }
        Ok(names)
    }

    fn displays(&self) -> bool {
        self.mark() != ";"
    }

    fn command(&mut self) -> Parsed<StmtKind> {
        let name = self.name()?;
        let (start, mut words) = (self.span(), Vec::new());
        while self.kind() == TokenKind::Word {
            let word = command::word(self.spelling()).1.unwrap_or_default();
            words.push(Expr { kind: ExprKind::Chars(word), span: self.advance() });
        }
        let base = Box::new(Expr { kind: ExprKind::Name(name.text), span: name.span });
        let accessors = vec![Accessor { kind: AccessorKind::Paren(words), span: self.since(start) }];
        let expr = Expr { kind: ExprKind::Postfix { base, accessors }, span: self.since(name.span) };
        Ok(StmtKind::Expr { expr, display: self.displays() })
    }

    fn expression_or_assignment(&mut self) -> Parsed<StmtKind> {
        let expr = self.expression()?;
        if !self.eat("=") {
            if let ExprKind::Name(name) = &expr.kind
                && matches!(name.as_str(), "endif" | "endfor" | "endwhile" | "endswitch" | "endfunction")
            {
                return Err(Diagnostic::error(expr.span, format!("`{name}` is Octave's")).hint("write `end`"));
            }
            return Ok(StmtKind::Expr { expr, display: self.displays() });
        }
        let (target, value) = (target(expr)?, self.expression()?);
        let is_empty = match &value.kind {
            ExprKind::Matrix(rows) => rows.is_empty(),
            ExprKind::Chars(text) => text.is_empty(),
            _ => false,
        };
        Ok(match target.accessors.last() {
            Some(Accessor { kind: AccessorKind::Paren(_), .. }) if is_empty => {
                StmtKind::Delete { target, display: self.displays() }
            }
            _ => StmtKind::Assign { targets: vec![Some(target)], bracketed: false, value, display: self.displays() },
        })
    }

    /// Whether the bracket here closes on this line, just before an `=`.
    fn at_target_list(&self) -> bool {
        let mut depth = 0;
        for offset in 0.. {
            match self.mark_ahead(offset) {
                "[" => depth += 1,
                "]" if depth == 1 => return self.mark_ahead(offset + 1) == "=",
                "]" => depth -= 1,
                "\n" => break,
                _ => {}
            }
        }
        false
    }

    fn multiple_assignment(&mut self) -> Parsed<StmtKind> {
        self.advance();
        let mut targets = Vec::new();
        while targets.is_empty() || !self.eat("]") {
            targets.push(if self.eat("~") {
                None
            } else {
                let name = self.name()?;
                let accessors = self.bracketed(true, false, &mut Self::accessors)?;
                Some(Target { span: self.since(name.span), name, accessors })
            });
            self.eat(",");
        }
        self.expect("=")?;
        Ok(StmtKind::Assign { targets, bracketed: true, value: self.expression()?, display: self.displays() })
    }
}

fn target(expr: Expr) -> Parsed<Target> {
    let span = expr.span;
    let (base, accessors) = match expr.kind {
        ExprKind::Postfix { base, accessors } => (*base, accessors),
        _ => (expr, Vec::new()),
    };
    match base.kind {
        ExprKind::Name(text) => Ok(Target { name: Name { text, span: base.span }, accessors, span }),
        _ => Err(Diagnostic::error(span, "this cannot be assigned to").hint("to compare, write `==`")),
    }
}
