//! Statements that generated code does without: plots and other commands to MATLAB's desktop, and calls of what
//! `coder.extrinsic` has named.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use mat2cuda_eval::{Resolver, Scope};
use mat2cuda_syntax::ast::{Stmt, StmtKind};
use mat2cuda_syntax::{Diagnostic, Span};

/// The statements that were left out, each with the function that it calls.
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
    let (&span, _) = statements.first_key_value()?;
    let names = BTreeSet::from_iter(statements.values().map(|name| format!("`{name}`")));
    let names = Vec::from_iter(names).join(", ");
    Some(Diagnostic::warning(span, format!("generated code cannot call MATLAB, so it leaves out each call of {names}")))
}
