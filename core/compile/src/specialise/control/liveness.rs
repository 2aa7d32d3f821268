//! Which MATLAB variables still matter at each merge, so that only those are merged.

use std::collections::{BTreeSet, HashMap};

use mat2cuda_syntax::ast::{AccessorKind, Expr, ExprKind, Function, Stmt, StmtKind};
use mat2cuda_syntax::{Span, visit};

type Names = BTreeSet<String>;

#[derive(Default)]
pub struct Liveness {
    /// For a branch, the names read after it; for a loop, also those that a trip reads before assigning them.
    live: HashMap<Span, Names>,
    /// The names that nested functions use, and those that they assign. Any call may touch them.
    pub shared: Names,
    pub assigned_by_nested: Names,
    /// The function asks whether a field of one of several structs is empty.
    pub tests_fields: bool,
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
        visit::expressions(&function.body, &mut |expr| liveness.tests_fields |= tests_field(expr));
        let outputs = function.outputs.iter().map(|output| output.text.clone()).collect();
        let jumps = Jumps { on_break: &outputs, on_continue: &outputs, on_return: &outputs };
        liveness.block(&function.body, outputs.clone(), jumps, true);
        liveness
    }

    fn note_nested(&mut self, function: &Function) {
        for nested in &function.nested {
            let own = |name: &String| nested.inputs.iter().chain(&nested.outputs).any(|own| own.text == *name);
            let assigned = crate::specialise::foreign::changed(&nested.body).into_iter().cloned();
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

fn tests_field(expr: &Expr) -> bool {
    let Some((callee, _, [argument])) = crate::screen::as_call(expr) else { return false };
    let ExprKind::Postfix { accessors, .. } = &argument.kind else { return false };
    let kinds: Vec<_> = accessors.iter().map(|accessor| &accessor.kind).collect();
    callee == ["isempty"] && matches!(kinds[..], [.., AccessorKind::Paren(_), AccessorKind::Field(_)])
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
    if let ExprKind::Name(name) | ExprKind::Chars(name) = expr {
        names.insert(name.clone());
    }
}
