//! Readiness: what can be seen not to compile before any input type is known.

use std::collections::{BTreeSet, HashSet};

use mat2cuda_eval::{Callable, Definition, Resolver, Scope};
use mat2cuda_syntax::ast::{BinaryOp, Expr, ExprKind, Stmt, StmtKind, UnaryOp};
use mat2cuda_syntax::{Diagnostic, Span, visit};

use crate::left_out::{self, LeftOut};
use crate::{is_primitive, refusals};

/// Every unsupported construct in the function `name` and in the user's functions that it calls, in source order.
pub fn screen(resolver: &Resolver, name: &str) -> Vec<Diagnostic> {
    let mut screen = Screen {
        resolver,
        seen: HashSet::new(),
        waiting: Vec::new(),
        findings: Vec::new(),
        extrinsic: HashSet::new(),
        left_out: LeftOut::new(),
    };
    screen.user_code(name, None, Span::default());
    while let Some(function) = screen.waiting.pop() {
        let scope = function.scope();
        let variables = scope.functions.iter().flat_map(|function| visit::variables(function)).chain(["ans"]).collect();
        let context = Context { scope: &scope, variables };
        let arguments = &function.function.arguments;
        arguments
            .iter()
            .flat_map(|argument| &argument.default)
            .for_each(|default| screen.expression(default, &context));
        screen.block(&function.function.body, &context);
    }
    screen.findings.extend(left_out::warning(&screen.left_out));
    screen.findings.sort_by_key(|finding| finding.span);
    screen.findings.dedup();
    screen.findings
}

struct Screen<'a> {
    resolver: &'a Resolver,
    seen: HashSet<Callable>,
    waiting: Vec<Callable>,
    findings: Vec<Diagnostic>,
    /// The functions that `coder.extrinsic` has named.
    extrinsic: HashSet<String>,
    left_out: LeftOut,
}

struct Context<'a> {
    scope: &'a Scope,
    variables: BTreeSet<&'a str>,
}

impl Screen<'_> {
    fn block(&mut self, block: &[Stmt], context: &Context) {
        let mut skipped = Vec::new();
        visit::statements(block, &mut |statement| {
            skipped.extend(interpreted_only(statement));
            let is_compiled = !skipped.iter().any(|dead: &Span| dead.contains(statement.span));
            skipped.extend((is_compiled && self.leaves_out(statement, context)).then_some(statement.span));
        });
        let compiled = |span: Span| !skipped.iter().any(|dead: &Span| dead.contains(span));
        visit::statements(block, &mut |statement| {
            if matches!(statement.kind, StmtKind::Try { .. }) && compiled(statement.span) {
                self.findings.push(refusals::try_statement(statement.span));
            }
        });
        let mut names = Names::default();
        visit::expressions(block, &mut |expr| names.visit(expr));
        names.found.iter().filter(|used| compiled(used.span)).for_each(|used| self.name(used, context));
    }

    fn leaves_out(&mut self, statement: &Stmt, context: &Context) -> bool {
        if let StmtKind::Expr { expr, .. } = &statement.kind
            && let Some((_, _, names)) = expr.as_call().filter(|call| call.0 == ["coder", "extrinsic"])
        {
            self.extrinsic.extend(names.iter().filter_map(Expr::as_text).cloned());
        }
        let is_variable = |name: &str| context.variables.contains(name);
        let Some(name) = left_out::callee(statement, (self.resolver, context.scope), &self.extrinsic, is_variable)
        else {
            return false;
        };
        self.left_out.insert(statement.span, name);
        true
    }

    fn expression(&mut self, expr: &Expr, context: &Context) {
        let mut names = Names::default();
        visit::subexpressions(expr, &mut |expr| names.visit(expr));
        names.found.iter().for_each(|used| self.name(used, context));
    }

    fn name(&mut self, used: &Use, context: &Context) {
        if !used.is_handle && context.variables.contains(used.parts[0]) {
            return;
        }
        // The longest dotted name that means something is the function; the rest are fields of its result.
        for name in (1..=used.parts.len()).rev().map(|count| used.parts[..count].join(".")) {
            if self.user_code(&name, Some(context.scope), used.span) {
                return;
            }
            if is_primitive(&name) || self.resolver.resolve_library(&name).is_ok_and(|found| found.is_some()) {
                return;
            }
            if mat2cuda_eval::is_builtin(&name) {
                return self.findings.extend(interpreters_own(&name, used));
            }
        }
        self.findings.push(refusals::unknown_function(used.span, &used.parts.join(".")));
    }

    /// Whether the name is the user's own. Its function is screened later.
    fn user_code(&mut self, name: &str, scope: Option<&Scope>, span: Span) -> bool {
        match self.resolver.resolve_user(name, scope) {
            Ok(None) => return false,
            Ok(Some(Definition::Function(function))) => {
                self.waiting.extend(self.seen.insert(function.clone()).then_some(function));
            }
            Ok(Some(Definition::Script(_))) => self.findings.push(refusals::script(span, name)),
            Err(errors) => self.findings.extend(errors),
        }
        true
    }
}

/// The finding on a built-in that only the interpreter has. One with no effects still folds on constants.
fn interpreters_own(name: &str, used: &Use) -> Option<Diagnostic> {
    let hint = refusals::SCRIPTS_ONLY_HINT;
    match mat2cuda_eval::fold(name, &[], 1) {
        None => Some(Diagnostic::error(used.span, format!("`{name}` runs only in scripts")).hint(hint)),
        Some(_) if used.on_literals => None,
        Some(_) => {
            Some(Diagnostic::warning(used.span, format!("`{name}` compiles only on constant arguments")).hint(hint))
        }
    }
}

/// A name in an expression, with the fields that follow it.
struct Use<'a> {
    parts: Vec<&'a str>,
    span: Span,
    is_handle: bool,
    on_literals: bool,
}

/// Collects uses from a walk that meets parents before their children.
#[derive(Default)]
struct Names<'a> {
    found: Vec<Use<'a>>,
    /// The inputs of anonymous functions, each with the stretch where it is a variable.
    bound: Vec<(&'a str, Span)>,
}

impl<'a> Names<'a> {
    fn visit(&mut self, expr: &'a Expr) {
        let used = match &expr.kind {
            ExprKind::Lambda(lambda) => {
                return self.bound.extend(lambda.inputs.iter().map(|input| (input.text.as_str(), lambda.span)));
            }
            ExprKind::Handle(name) => {
                Use { parts: name.split('.').collect(), span: expr.span, is_handle: true, on_literals: false }
            }
            _ => {
                let Some((parts, span, args)) = expr.as_call() else { return };
                let is_literal =
                    |arg: &Expr| matches!(arg.kind, ExprKind::Number(_) | ExprKind::Chars(_) | ExprKind::String(_));
                Use { parts, span, is_handle: false, on_literals: args.iter().all(is_literal) }
            }
        };
        let is_bound = self.bound.iter().any(|(name, within)| *name == used.parts[0] && within.contains(used.span));
        let is_base_of_last = self.found.last().is_some_and(|last| last.span.start == used.span.start);
        self.found.extend((!is_bound && !is_base_of_last).then_some(used));
    }
}

/// The statements of an `if` that `coder.target` keeps from the compiler.
fn interpreted_only(statement: &Stmt) -> Vec<Span> {
    let StmtKind::If { branches, otherwise } = &statement.kind else { return Vec::new() };
    let (mut dead, mut settled) = (Vec::new(), false);
    for (truth, body) in
        branches.iter().map(|(condition, body)| (when_compiled(condition), body)).chain([(None, otherwise)])
    {
        if settled || truth == Some(false) {
            dead.extend(body.iter().map(|statement| statement.span));
        }
        settled |= truth == Some(true);
    }
    dead
}

/// The value of a condition in generated code, where `coder.target` decides it.
fn when_compiled(condition: &Expr) -> Option<bool> {
    match &condition.kind {
        ExprKind::Unary(UnaryOp::Not, operand) => when_compiled(operand).map(|truth| !truth),
        ExprKind::Binary(op @ (BinaryOp::AndAnd | BinaryOp::OrOr), left, right) => {
            let (deciding, sides) = (*op == BinaryOp::OrOr, [when_compiled(left), when_compiled(right)]);
            if sides.contains(&Some(deciding)) { Some(deciding) } else { sides[0].and(sides[1]) }
        }
        _ => match condition.as_call().map(|(parts, _, args)| (parts.join("."), args))? {
            (name, [argument]) if name == "isempty" => (argument.as_call()?.0 == ["coder", "target"]).then_some(false),
            (name, [target]) if name == "coder.target" => Some(target.as_text()?.eq_ignore_ascii_case("rtw")),
            _ => None,
        },
    }
}

#[cfg(test)]
mod tests {
    use mat2cuda_eval::MemoryFiles;

    use super::*;

    /// The text that each finding points at.
    fn blamed(body: &str) -> Vec<String> {
        let files = MemoryFiles::default().with("/f.m", format!("function y = f(x)\n{body}\nend"));
        let resolver =
            Resolver::new(files.with("/helper.m", "function y = helper(x)\ny = eval(x);\nend"), vec!["/".into()]);
        screen(&resolver, "f")
            .iter()
            .map(|found| resolver.source(found.span.file).snippet(found.span).to_owned())
            .collect()
    }

    #[test]
    fn every_fault_is_listed_in_callees_too() {
        assert_eq!(
            blamed("try\ny = sparse(x);\nend\ny = missing.thing(helper(y));"),
            ["try", "sparse", "missing.thing", "eval"]
        );
    }

    #[test]
    fn variables_fields_and_pragmas_are_not_faults() {
        assert!(
            blamed("coder.gpu.kernelfun;\ns.eval = mean(x);\ng = @(v) v.a + s.eval;\ny = arrayfun(@sin, g(x));")
                .is_empty()
        );
    }

    #[test]
    fn code_for_the_interpreter_alone_is_not_screened() {
        assert!(
            blamed("if isempty(coder.target)\neval(x);\nelseif ~coder.target('MATLAB')\ny = x;\nelse\nnope;\nend")
                .is_empty()
        );
        assert_eq!(blamed("if coder.target('MATLAB') || x\neval(x);\nend"), ["eval"]);
    }
}
