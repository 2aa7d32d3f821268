//! `inputParser`. Compiled, a parser is a struct, and a statement that calls one of its methods assigns it anew.

use mat2cuda_syntax::ast::{Expr, ExprKind};

use super::{Result, Specialiser};

const METHODS: [&str; 5] = ["addRequired", "addOptional", "addParameter", "addParamValue", "parse"];

impl Specialiser<'_> {
    /// Runs `method(p, ...)` or `p.method(...)`. False for any other statement.
    pub(super) fn parser_statement(&mut self, expr: &Expr) -> Result<bool> {
        let Some((variable, (callee, _, args))) = parser_of(expr).zip(expr.as_call()) else { return Ok(false) };
        let (method, args) = (callee[callee.len() - 1], &args[usize::from(callee.len() == 1)..]);
        let parser = self.frame().vars.get(variable).cloned();
        let Some(parser) = parser.filter(|own| own.field_names().is_some_and(|own| own.contains(&"Scheme".into())))
        else {
            return Ok(false);
        };
        let args = [vec![self.text(method), parser], self.list(args)?].concat();
        self.locate(expr.span);
        let parser = self.call_builtin("m2c.parser", args)?;
        self.bind(variable, parser).map(|()| true)
    }
}

/// The variable that an expression changes, if it calls a parser's method.
pub(super) fn parser_of(expr: &Expr) -> Option<&String> {
    let (callee, _, args) = expr.as_call().filter(|call| call.0.last().is_some_and(|last| METHODS.contains(last)))?;
    let holder = match &expr.kind {
        ExprKind::Postfix { base, .. } if callee.len() == 2 => base,
        _ => args.first()?,
    };
    if let ExprKind::Name(name) = &holder.kind { Some(name) } else { None }
}
