//! Files, functions and `arguments` blocks.

use std::sync::Arc;

use super::{Parsed, Parser};
use crate::Diagnostic;
use crate::ast::{Accessor, AccessorKind, Argument, ArgumentBlock, Expr, ExprKind, File, Function, Name};

impl Parser<'_> {
    pub(super) fn file(&mut self) -> File {
        let mut file = File::default();
        self.skip_separators();
        if self.mark() == "classdef" {
            let error = Diagnostic::error(self.span(), "`classdef` is not supported");
            self.errors.push(error.hint("hold the data in a struct and pass it to functions"));
            return file;
        }
        let (is_script, ends) = (self.mark() != "function", self.functions_have_ends());
        loop {
            file.body.extend(self.block());
            match self.mark() {
                _ if self.at_end() => break,
                "function" => self.add_function(&mut file.functions, ends),
                _ => self.stray(),
            }
        }
        if !is_script && let Some(statement) = std::mem::take(&mut file.body).first() {
            let error = Diagnostic::error(statement.span, "this statement is outside any function");
            self.errors.push(error.hint("look for an `end` too many above it, or move it to a script"));
        }
        file
    }

    /// Either all functions of a file close with `end` or none does; the `end`s that blocks leave over tell which.
    fn functions_have_ends(&self) -> bool {
        let (mut brackets, mut surplus) = (0usize, 0);
        for offset in 0..self.tokens.len() - self.at {
            match self.mark_ahead(offset) {
                "(" | "{" => brackets += 1,
                ")" | "}" => brackets = brackets.saturating_sub(1),
                "\n" => brackets = 0,
                "if" | "for" | "parfor" | "while" | "switch" | "try" | "spmd" | "arguments" => surplus -= 1,
                "end" if brackets == 0 => surplus += 1,
                _ => {}
            }
        }
        surplus > 0
    }

    fn add_function(&mut self, siblings: &mut Vec<Arc<Function>>, ends: bool) {
        let start = self.at;
        match self.nested(&mut |parser| Ok(parser.function(ends))) {
            Ok(function) => {
                let Name { text, span } = &function.name;
                if let Some(first) = siblings.iter().find(|sibling| sibling.name.text == *text) {
                    let error = Diagnostic::error(*span, format!("`{text}` is defined twice"));
                    self.errors.push(error.label(first.name.span, "first here").hint("rename or remove one"));
                }
                siblings.push(Arc::new(function));
            }
            Err(error) => self.recover(error, start),
        }
    }

    fn function(&mut self, ends: bool) -> Function {
        let (above, first, start) = (self.leading_comments(), self.at, self.advance());
        let (outputs, name, inputs) = self.signature().unwrap_or_else(|error| {
            self.recover(error, first);
            (Vec::new(), Name { text: String::new(), span: start }, Vec::new())
        });
        let (header, below) = (self.since(start), self.help_comments());
        let help = if below.is_empty() { above } else { below };
        let (arguments, mut body, mut nested) = (self.argument_blocks(&inputs, &outputs), self.block(), Vec::new());
        if ends {
            while self.mark() == "function" {
                self.add_function(&mut nested, ends);
                body.extend(self.block());
            }
            self.close("function", start);
        }
        Function { name, inputs, outputs, arguments, body, nested, help, header, span: self.since(start) }
    }

    /// Outputs, name and inputs.
    fn signature(&mut self) -> Parsed<(Vec<Name>, Name, Vec<Name>)> {
        let mut outputs = Vec::new();
        if self.eat("[") {
            while !self.eat("]") {
                outputs.push(self.name()?);
                self.eat(",");
            }
            self.expect("=")?;
        } else if self.mark_ahead(1) == "=" {
            outputs.push(self.name()?);
            self.advance();
        }
        let name = self.name()?;
        Ok((outputs, name, if self.mark() == "(" { self.inputs()? } else { Vec::new() }))
    }

    /// `(a, ~, b)`
    pub(super) fn inputs(&mut self) -> Parsed<Vec<Name>> {
        self.advance();
        let inputs = self.list(")", &mut |parser| match parser.mark() {
            "~" => Ok(Name { text: "~".to_owned(), span: parser.advance() }),
            _ => parser.name(),
        })?;
        for (index, Name { text, span }) in inputs.iter().enumerate() {
            if text != "~" && inputs[..index].iter().any(|earlier| earlier.text == *text) {
                return Err(Diagnostic::error(*span, format!("two inputs are named `{text}`")).hint("rename one"));
            }
        }
        Ok(inputs)
    }

    fn argument_blocks(&mut self, inputs: &[Name], outputs: &[Name]) -> Vec<Argument> {
        let mut arguments = Vec::new();
        self.skip_separators();
        while self.mark() == "arguments" {
            let (start, mut block) = (self.advance(), ArgumentBlock::Input);
            while !self.at_separator() {
                match self.spelling() {
                    "Output" => block = ArgumentBlock::Output,
                    "Repeating" if block == ArgumentBlock::Input => block = ArgumentBlock::Repeating,
                    _ => {}
                }
                self.advance();
            }
            self.skip_separators();
            while !matches!(self.mark(), "end" | "function") && !self.at_end() {
                let first = self.at;
                match self.argument(block, if block == ArgumentBlock::Output { outputs } else { inputs }) {
                    Ok(argument) => arguments.push(argument),
                    Err(error) => self.recover(error, first),
                }
                self.skip_separators();
            }
            self.close("arguments", start);
            self.skip_separators();
        }
        arguments
    }

    fn argument(&mut self, block: ArgumentBlock, declared: &[Name]) -> Parsed<Argument> {
        self.operators = 0;
        let name = match self.mark() {
            "~" => Name { text: "~".to_owned(), span: self.advance() },
            _ => self.name()?,
        };
        if declared.iter().all(|candidate| candidate.text != name.text) {
            let error = Diagnostic::error(name.span, format!("`{}` is not an argument of this function", name.text));
            return Err(error.hint("add it to the `function` line"));
        }
        let field = if self.eat(".") { Some(self.name()?) } else { None };
        let size = if self.eat("(") { Some(self.list(")", &mut Self::dimension)?) } else { None };
        let class = self.dotted_name().ok();
        let mut validators = Vec::new();
        if self.eat("{") {
            while !self.eat("}") {
                let validator = self.bracketed(true, false, &mut Self::expression)?;
                validators.push(with_subject(validator, &name, field.as_ref()));
                self.eat(",");
            }
        }
        let default = if self.eat("=") { Some(self.expression()?) } else { None };
        if !self.at_separator() {
            return Err(self.expected("`(size) class {validators} = default`, in that order"));
        }
        Ok(Argument { block, span: self.since(name.span), name, field, size, class, validators, default })
    }

    fn dimension(&mut self) -> Parsed<Option<usize>> {
        let extent = self.spelling().parse().ok();
        if extent.is_none() && self.mark() != ":" {
            return Err(self.expected("a whole number or `:`"));
        }
        self.advance();
        Ok(extent)
    }
}

/// Turns a bare `mustBePositive` into `mustBePositive(name.field)`.
fn with_subject(validator: Expr, name: &Name, field: Option<&Name>) -> Expr {
    if !matches!(validator.kind, ExprKind::Name(_)) {
        return validator;
    }
    let span = validator.span;
    let access = |base, kind| Expr {
        kind: ExprKind::Postfix { base: Box::new(base), accessors: vec![Accessor { kind, span }] },
        span,
    };
    let mut subject = Expr { kind: ExprKind::Name(name.text.clone()), span: name.span };
    if let Some(field) = field {
        subject = access(subject, AccessorKind::Field(field.text.clone()));
    }
    access(validator, AccessorKind::Paren(vec![subject]))
}
