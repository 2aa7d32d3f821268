//! Walks over the tree, parents before children, in source order.

use std::collections::BTreeSet;

use crate::ast::{Accessor, AccessorKind, Expr, ExprKind, Function, Lambda, Name, Stmt, StmtKind};

/// Visits every statement of a block, at any depth.
pub fn statements<'a>(block: &'a [Stmt], visit: &mut dyn FnMut(&'a Stmt)) {
    for statement in block {
        visit(statement);
        match &statement.kind {
            StmtKind::If { branches, otherwise } | StmtKind::Switch { cases: branches, otherwise, .. } => {
                branches.iter().for_each(|(_, body)| statements(body, visit));
                statements(otherwise, visit);
            }
            StmtKind::For { body, .. } | StmtKind::While { body, .. } => statements(body, visit),
            StmtKind::Try { body, handler, .. } => {
                statements(body, visit);
                statements(handler, visit);
            }
            _ => {}
        }
    }
}

/// Visits every expression of a block, at any depth, the bodies of anonymous functions included.
pub fn expressions<'a>(block: &'a [Stmt], visit: &mut dyn FnMut(&'a Expr)) {
    statements(block, &mut |statement| match &statement.kind {
        StmtKind::Expr { expr, .. } | StmtKind::For { range: expr, .. } | StmtKind::While { condition: expr, .. } => {
            subexpressions(expr, visit)
        }
        StmtKind::Assign { targets, value, .. } => {
            targets.iter().flatten().for_each(|target| subscripts(&target.accessors, visit));
            subexpressions(value, visit);
        }
        StmtKind::Delete { target, .. } => subscripts(&target.accessors, visit),
        StmtKind::If { branches, .. } => branches.iter().for_each(|(condition, _)| subexpressions(condition, visit)),
        StmtKind::Switch { subject, cases, .. } => {
            subexpressions(subject, visit);
            cases.iter().for_each(|(label, _)| subexpressions(label, visit));
        }
        _ => {}
    });
}

/// Visits an expression and everything in it.
pub fn subexpressions<'a>(expr: &'a Expr, visit: &mut dyn FnMut(&'a Expr)) {
    visit(expr);
    match &expr.kind {
        ExprKind::Unary(_, operand) => subexpressions(operand, visit),
        ExprKind::Binary(_, left, right) => [left, right].into_iter().for_each(|side| subexpressions(side, visit)),
        ExprKind::Range { start, step, stop } => {
            [Some(start), step.as_ref(), Some(stop)].into_iter().flatten().for_each(|part| subexpressions(part, visit))
        }
        ExprKind::Matrix(rows) | ExprKind::Cell(rows) => {
            rows.iter().flatten().for_each(|element| subexpressions(element, visit))
        }
        ExprKind::Postfix { base, accessors } => {
            subexpressions(base, visit);
            subscripts(accessors, visit);
        }
        ExprKind::Lambda(lambda) => subexpressions(&lambda.body, visit),
        _ => {}
    }
}

fn subscripts<'a>(accessors: &'a [Accessor], visit: &mut dyn FnMut(&'a Expr)) {
    for accessor in accessors {
        match &accessor.kind {
            AccessorKind::Paren(list) | AccessorKind::Brace(list) => {
                list.iter().for_each(|subscript| subexpressions(subscript, visit))
            }
            AccessorKind::DynamicField(name) => subexpressions(name, visit),
            AccessorKind::Field(_) => {}
        }
    }
}

/// Every place where a block assigns or declares a variable.
pub fn assigned(block: &[Stmt]) -> Vec<&Name> {
    let mut names = Vec::new();
    statements(block, &mut |statement| match &statement.kind {
        StmtKind::Assign { targets, .. } => names.extend(targets.iter().flatten().map(|target| &target.name)),
        StmtKind::Delete { target, .. } => names.push(&target.name),
        StmtKind::For { variable, .. } => names.push(variable),
        StmtKind::Try { exception, .. } => names.extend(exception),
        StmtKind::Global(declared) | StmtKind::Persistent(declared) => names.extend(declared),
        _ => {}
    });
    names
}

/// The variables of a function: its inputs, its outputs and all that it assigns.
pub fn variables(function: &Function) -> BTreeSet<&str> {
    let names = function.inputs.iter().chain(&function.outputs).chain(assigned(&function.body));
    names.map(|name| name.text.as_str()).collect()
}

/// The names that an anonymous function mentions and does not take as inputs: its captures and its callees.
pub fn free_names(lambda: &Lambda) -> BTreeSet<&str> {
    let mut names = BTreeSet::new();
    subexpressions(&lambda.body, &mut |expr| {
        if let ExprKind::Name(name) = &expr.kind {
            names.insert(name.as_str());
        }
    });
    names.retain(|name| lambda.inputs.iter().all(|input| input.text != *name));
    names
}
