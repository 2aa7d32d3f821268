//! Which MATLAB variables still matter at each merge, so that only those are merged.

use std::collections::{BTreeSet, HashMap};

use crate::specialise::input_parser::parser_of;
use mat2cuda_syntax::ast::{Expr, ExprKind, Function, Stmt, StmtKind};
use mat2cuda_syntax::{Span, visit};

type Names = BTreeSet<String>;

#[derive(Default)]
pub struct Liveness {
    /// For a branch, the names read after it; for a loop, also those that a trip reads before assigning them.
    live: HashMap<Span, Names>,
    /// The names that nested functions use, and those that they assign. Any call may touch them.
    pub shared: Names,
    pub assigned_by_nested: Names,
}

#[derive(Clone, Copy)]
struct Jumps<'a> {
    on_break: &'a Names,
    on_continue: &'a Names,
    on_return: &'a Names,
}

impl Liveness {
    /// `outermost` is the function itself, or the one that it is nested in.
    pub fn of(function: &Function, outermost: &Function) -> Liveness {
        let mut liveness = Liveness::default();
        liveness.note_nested(outermost);
        let outputs = function.outputs.iter().map(|output| output.text.clone()).collect();
        let jumps = Jumps { on_break: &outputs, on_continue: &outputs, on_return: &outputs };
        liveness.block(&function.body, outputs.clone(), jumps, true);
        liveness
    }

    fn note_nested(&mut self, function: &Function) {
        for nested in &function.nested {
            let own = |name: &String| nested.inputs.iter().chain(&nested.outputs).any(|own| own.text == *name);
            let assigned = changed(&nested.body).into_iter().cloned();
            self.assigned_by_nested.extend(assigned.filter(|name| !own(name)));
            self.shared.extend(nested.body.iter().flat_map(all_reads).filter(|name| !own(name)));
            self.shared.extend(self.assigned_by_nested.clone());
            self.note_nested(nested);
        }
    }

    pub fn is_live(&self, stmt: &Stmt, name: &str) -> bool {
        self.shared.contains(name) || self.live.get(&stmt.span).is_none_or(|live| live.contains(name))
    }

    fn block(&mut self, block: &[Stmt], after: Names, jumps: Jumps, record: bool) -> Names {
        block.iter().rev().fold(after, |live, stmt| self.stmt(stmt, live, jumps, record))
    }

    fn stmt(&mut self, stmt: &Stmt, mut live: Names, jumps: Jumps, record: bool) -> Names {
        match &stmt.kind {
            StmtKind::Break => return jumps.on_break.clone(),
            StmtKind::Continue => return jumps.on_continue.clone(),
            StmtKind::Return => return jumps.on_return.clone(),
            StmtKind::Assign { targets, .. } => {
                for target in targets.iter().flatten().filter(|target| target.accessors.is_empty()) {
                    live.remove(&target.name.text);
                }
            }
            StmtKind::If { branches, otherwise } | StmtKind::Switch { cases: branches, otherwise, .. } => {
                if record {
                    self.live.insert(stmt.span, live.clone());
                }
                let bodies = branches.iter().map(|branch| &branch.1).chain([otherwise]);
                live = bodies.flat_map(|body| self.block(body, live.clone(), jumps, record)).collect();
            }
            StmtKind::For { body, .. } | StmtKind::While { body, .. } => {
                let after = live.clone();
                let inner = Jumps { on_break: &after, on_continue: &Names::new(), ..jumps };
                let mut exposed = self.block(body, Names::new(), inner, false);
                match &stmt.kind {
                    StmtKind::For { variable, .. } => drop(exposed.remove(&variable.text)),
                    _ => exposed.extend(own_reads(stmt)),
                }
                live.extend(exposed);
                if record {
                    self.block(body, live.clone(), Jumps { on_continue: &live, ..inner }, true);
                    self.live.insert(stmt.span, live.clone());
                }
            }
            _ => {}
        }
        live.extend(own_reads(stmt));
        live
    }
}

/// The variables that a block assigns or clears, or that a foreign function or a parser's method changes.
pub(super) fn changed(block: &[Stmt]) -> Vec<&String> {
    let mut names: Vec<_> = visit::assigned(block).into_iter().map(|name| &name.text).collect();
    visit::expressions(block, &mut |expr| {
        let Some((callee, _, args)) = expr.as_call() else { return };
        match (&callee[..], args) {
            (["coder", "ref" | "wref"], [Expr { kind: ExprKind::Name(name), .. }, ..]) => names.push(name),
            (["clear" | "clearvars"], _) => names.extend(args.iter().filter_map(Expr::as_text)),
            _ => names.extend(parser_of(expr)),
        }
    });
    names
}

/// The names that a statement reads, leaving out its body.
fn own_reads(stmt: &Stmt) -> Names {
    let heads: Vec<_> = match &stmt.kind {
        StmtKind::If { branches, .. } => branches.iter().map(|branch| &branch.0).collect(),
        StmtKind::Switch { subject, cases, .. } => cases.iter().map(|case| &case.0).chain([subject]).collect(),
        StmtKind::For { range: head, .. } | StmtKind::While { condition: head, .. } => vec![head],
        _ => return all_reads(stmt),
    };
    let mut names = Names::new();
    heads.into_iter().for_each(|head| visit::subexpressions(head, &mut |expr| note(&expr.kind, &mut names)));
    names
}

fn all_reads(stmt: &Stmt) -> Names {
    let (mut names, block) = (Names::new(), std::slice::from_ref(stmt));
    visit::expressions(block, &mut |expr| note(&expr.kind, &mut names));
    visit::statements(block, &mut |stmt| match &stmt.kind {
        StmtKind::Assign { targets, .. } => {
            let updated = targets.iter().flatten().filter(|target| !target.accessors.is_empty());
            names.extend(updated.map(|target| target.name.text.clone()));
        }
        StmtKind::Delete { target, .. } => names.extend([target.name.text.clone()]),
        _ => {}
    });
    names
}

/// Text counts too, for `exist('name', 'var')`.
fn note(expr: &ExprKind, names: &mut Names) {
    if let ExprKind::Name(name) | ExprKind::Chars(name) | ExprKind::String(name) = expr {
        names.insert(name.clone());
    }
}
