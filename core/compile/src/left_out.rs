//! Statements that generated code does without: plots and other commands to MATLAB's desktop, and calls of what
//! `coder.extrinsic` has named.

use std::collections::{BTreeMap, HashSet};

use mat2cuda_eval::{Resolver, Scope};
use mat2cuda_syntax::ast::{Stmt, StmtKind};
use mat2cuda_syntax::{Diagnostic, Span};

/// The statements that were left out unasked, each with the function that it calls.
pub type LeftOut = BTreeMap<Span, String>;

/// The function that a statement calls, if the statement is left out. `is_variable` tells which names are no calls.
pub fn callee(
    statement: &Stmt,
    (resolver, scope): (&Resolver, &Scope),
    extrinsic: &HashSet<String>,
    is_variable: impl Fn(&str) -> bool,
) -> Option<String> {
    let (call, assigns) = match &statement.kind {
        StmtKind::Expr { expr, .. } => (expr, false),
        StmtKind::Assign { value, .. } => (value, true),
        _ => return None,
    };
    let name = call.as_call().filter(|call| !is_variable(call.0[0]))?.0.join(".");
    let needless = mat2cuda_eval::is_for_show(&name) || !assigns && extrinsic.contains(&name);
    (needless && !crate::is_primitive(&name) && matches!(resolver.resolve(&name, Some(scope)), Ok(None)))
        .then_some(name)
}

/// One warning for all of them, at the first.
pub fn warning(statements: &LeftOut) -> Option<Diagnostic> {
    let (&span, name) = statements.first_key_value()?;
    let others = match statements.len() - 1 {
        0 => String::new(),
        1 => ", with one more such statement".to_owned(),
        more => format!(", with {more} more such statements"),
    };
    Some(Diagnostic::warning(
        span,
        format!("generated code has no figures or desktop, so `{name}` is left out{others}"),
    ))
}
