//! Expressions, from the loosest operator to the tightest.

use std::sync::Arc;

use super::{Parsed, Parser, literal};
use crate::Diagnostic;
use crate::ast::{Accessor, AccessorKind, BinaryOp, Expr, ExprKind, Lambda, UnaryOp};
use crate::lexer::TokenKind;
use crate::precedence::RANGE;

/// `a+b+c` is a tree as deep as it is long, so this bounds recursion as the limit on nesting does.
const MAX_OPERATORS: usize = 2000;

fn binary_operator(symbol: &str) -> Option<(BinaryOp, u8)> {
    BinaryOp::ALL.iter().find(|op| op.symbol() == symbol).map(|&op| (op, op.precedence()))
}

fn binary(op: BinaryOp, left: Expr, right: Expr) -> Expr {
    Expr { span: left.span.to(right.span), kind: ExprKind::Binary(op, Box::new(left), Box::new(right)) }
}

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Parsed<Expr> {
        self.nested(&mut |parser| parser.operators_from(0))
    }

    /// An expression whose operators all have precedence `lowest` or more.
    fn operators_from(&mut self, lowest: u8) -> Parsed<Expr> {
        let mut left = self.prefixed(Self::power)?;
        loop {
            left = match binary_operator(self.mark()) {
                Some((op, level)) if level >= lowest && !self.at_signed_element() => {
                    self.take_operator()?;
                    binary(op, left, self.operators_from(level + 1)?)
                }
                None if self.mark() == ":" && RANGE >= lowest => self.range(left)?,
                _ => return Ok(left),
            }
        }
    }

    fn take_operator(&mut self) -> Parsed<()> {
        self.operators += 1;
        if self.operators > MAX_OPERATORS {
            let message = format!("this expression has more than {MAX_OPERATORS} operators");
            return Err(Diagnostic::error(self.span(), message).hint("split it into several statements"));
        }
        self.advance();
        Ok(())
    }

    /// `[a -b]` has two elements, where `[a - b]` and `[a-b]` have one.
    fn at_signed_element(&self) -> bool {
        self.at_new_element() && matches!(self.mark(), "+" | "-") && !self.ahead(1).spaced
    }

    fn at_new_element(&self) -> bool {
        self.in_literal && self.ahead(0).spaced
    }

    fn range(&mut self, start: Expr) -> Parsed<Expr> {
        self.take_operator()?;
        let (mut step, mut stop) = (None, Box::new(self.operators_from(RANGE + 1)?));
        if self.eat(":") {
            step = Some(std::mem::replace(&mut stop, Box::new(self.operators_from(RANGE + 1)?)));
        }
        Ok(Expr { span: start.span.to(stop.span), kind: ExprKind::Range { start: Box::new(start), step, stop } })
    }

    /// Any signs and negations, then an `operand`.
    fn prefixed(&mut self, operand: fn(&mut Self) -> Parsed<Expr>) -> Parsed<Expr> {
        let op = match self.mark() {
            "-" => UnaryOp::Minus,
            "+" => UnaryOp::Plus,
            "~" => UnaryOp::Not,
            _ => return operand(self),
        };
        let start = self.advance();
        let inner = self.nested(&mut |parser| parser.prefixed(operand))?;
        Ok(Expr { span: start.to(inner.span), kind: ExprKind::Unary(op, Box::new(inner)) })
    }

    /// Powers and transposes, which share a precedence and group to the left.
    fn power(&mut self) -> Parsed<Expr> {
        let mut left = self.postfix()?;
        loop {
            left = match self.mark() {
                symbol @ ("^" | ".^") => {
                    self.take_operator()?;
                    let op = if symbol == "^" { BinaryOp::Mpower } else { BinaryOp::Power };
                    binary(op, left, self.prefixed(Self::postfix)?)
                }
                symbol @ ("'" | ".'") => {
                    self.take_operator()?;
                    let op = if symbol == "'" { UnaryOp::Ctranspose } else { UnaryOp::Transpose };
                    Expr { span: self.since(left.span), kind: ExprKind::Unary(op, Box::new(left)) }
                }
                _ => return Ok(left),
            }
        }
    }

    fn postfix(&mut self) -> Parsed<Expr> {
        let indexable = self.kind() == TokenKind::Name;
        let base = self.primary()?;
        let mut accessors = if indexable { self.accessors()? } else { Vec::new() };
        let (Some(first), ExprKind::Name(name)) = (accessors.first_mut(), &base.kind) else { return Ok(base) };
        if let AccessorKind::Paren(arguments) = &mut first.kind {
            arguments.iter_mut().for_each(|argument| literal::keep_digits(name, argument, self.text));
        }
        Ok(Expr { span: self.since(base.span), kind: ExprKind::Postfix { base: Box::new(base), accessors } })
    }

    pub(super) fn accessors(&mut self) -> Parsed<Vec<Accessor>> {
        let mut accessors = Vec::new();
        while !self.at_new_element() && matches!(self.mark(), "(" | "{" | ".") {
            if accessors.len() == super::MAX_NESTING {
                return Err(Diagnostic::error(self.span(), "this chain of subscripts and fields is too long"));
            }
            let (mark, start) = (self.mark(), self.advance());
            let kind = match mark {
                "(" => AccessorKind::Paren(self.subscripts(")")?),
                "{" => AccessorKind::Brace(self.subscripts("}")?),
                _ if self.eat("(") => AccessorKind::DynamicField(Box::new(self.parenthesised()?)),
                _ => AccessorKind::Field(self.name()?.text),
            };
            accessors.push(Accessor { kind, span: self.since(start) });
        }
        Ok(accessors)
    }

    /// Parses with blanks separating elements or not, and `end` allowed if it already is or `subscript` is set.
    pub(super) fn bracketed<T>(
        &mut self,
        literal: bool,
        subscript: bool,
        parse: &mut dyn FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        let outer = (self.in_literal, self.in_subscript);
        (self.in_literal, self.in_subscript) = (literal, subscript || self.in_subscript);
        let result = parse(self);
        (self.in_literal, self.in_subscript) = outer;
        result
    }

    fn subscripts(&mut self, close: &str) -> Parsed<Vec<Expr>> {
        let lists = self.bracketed(false, true, &mut |parser| parser.list(close, &mut Self::subscript))?;
        Ok(lists.into_iter().flatten().collect())
    }

    /// One subscript, or the two arguments that `Name=value` stands for.
    fn subscript(&mut self) -> Parsed<Vec<Expr>> {
        if self.mark() == ":" && matches!(self.mark_ahead(1), "," | ")" | "}") {
            return Ok(vec![Expr { kind: ExprKind::Colon, span: self.advance() }]);
        }
        if self.kind() == TokenKind::Name && self.mark_ahead(1) == "=" {
            let name = self.name()?;
            self.advance();
            return Ok(vec![Expr { kind: ExprKind::Chars(name.text), span: name.span }, self.expression()?]);
        }
        Ok(vec![self.expression()?])
    }

    /// What follows an opening parenthesis, through its partner.
    fn parenthesised(&mut self) -> Parsed<Expr> {
        let inner = self.bracketed(false, false, &mut Self::expression)?;
        self.expect(")")?;
        Ok(inner)
    }

    fn primary(&mut self) -> Parsed<Expr> {
        let (start, text) = (self.span(), self.spelling());
        let kind = match (self.kind(), text) {
            (TokenKind::Name, _) => ExprKind::Name(text.to_owned()),
            (TokenKind::Chars, _) => ExprKind::Chars(literal::unquote(text)),
            (TokenKind::String, _) => ExprKind::String(literal::unquote(text)),
            (TokenKind::Number, _) => literal::number(text).ok_or_else(|| {
                Diagnostic::error(start, format!("`{text}` is not a number")).hint("to multiply, write `*`")
            })?,
            (TokenKind::Keyword, "end") if self.in_subscript => ExprKind::End,
            (TokenKind::Symbol, "(" | "[" | "{" | "@") => {
                self.advance();
                let kind = match text {
                    "(" => self.parenthesised()?.kind,
                    "[" => ExprKind::Matrix(self.bracketed(true, false, &mut |parser| parser.rows("]"))?),
                    "{" => ExprKind::Cell(self.bracketed(true, false, &mut |parser| parser.rows("}"))?),
                    _ if self.mark() == "(" => {
                        let (inputs, body) = (self.inputs()?, self.expression()?);
                        ExprKind::Lambda(Arc::new(Lambda { inputs, body, span: self.since(start) }))
                    }
                    _ => ExprKind::Handle(self.dotted_name()?.text),
                };
                return Ok(Expr { kind, span: self.since(start) });
            }
            _ => return Err(self.expected("a value")),
        };
        Ok(Expr { kind, span: self.advance() })
    }

    fn rows(&mut self, close: &str) -> Parsed<Vec<Vec<Expr>>> {
        let (open, operators) = (self.tokens[self.at - 1].range.clone(), self.operators);
        let (mut rows, mut row, mut separated) = (Vec::new(), Vec::new(), true);
        loop {
            if self.at_end() || (self.kind() == TokenKind::Keyword && !self.in_subscript) {
                let span = crate::Span::new(self.file, open);
                return Err(Diagnostic::error(span, "this bracket is never closed").hint(format!("add `{close}`")));
            }
            let closed = self.eat(close);
            if closed || self.eat(";") || self.eat("\n") {
                rows.extend((!row.is_empty()).then(|| std::mem::take(&mut row)));
                separated = true;
                if closed {
                    return Ok(rows);
                }
            } else if (!separated || row.is_empty()) && self.eat(",") {
                separated = true;
            } else if separated || self.ahead(0).spaced {
                row.push(self.expression()?);
                // Elements are siblings, so a long table of signed or scaled numbers is no deep tree.
                (self.operators, separated) = (operators, false);
            } else {
                return Err(self.expected(&format!("an operator, `,` or `{close}`")));
            }
        }
    }
}
