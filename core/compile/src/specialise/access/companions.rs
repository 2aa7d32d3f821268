//! Which fields of one struct in an array are assigned together, as in `s(k).a = 1; s(k).b = 2;`.

use std::collections::BTreeSet;

use mat2cuda_syntax::ast::{Accessor, AccessorKind, Stmt, StmtKind, Target};
use mat2cuda_syntax::{Span, visit};

/// The text of a struct such as `s(k)`, and one of its fields.
type Fields<'s> = BTreeSet<(String, &'s String)>;

/// The fields that a struct surely gets in the same trip as the one that `target` assigns, that one included.
pub(super) fn companions(body: &[Stmt], target: Span) -> BTreeSet<String> {
    let (mut block, mut found) = (body, Fields::new());
    while let Some(at) = block.iter().position(|stmt| stmt.span.contains(target)) {
        let end = (at..block.len()).find(|&k| jumps(&block[k])).unwrap_or(block.len());
        found.extend(surely_assigned(&block[..end]));
        block = match &block[at].kind {
            StmtKind::Assign { targets, .. } => {
                let own = targets.iter().flatten().find(|own| own.span == target).and_then(field_of);
                let same = found.into_iter().filter(|(item, _)| own.as_ref().is_some_and(|own| own.0 == *item));
                return same.map(|(_, field)| field.clone()).collect();
            }
            StmtKind::For { body, .. } | StmtKind::While { body, .. } => {
                found.clear();
                body
            }
            _ => arms(&block[at]).find(|arm| arm.iter().any(|stmt| stmt.span.contains(target))).unwrap_or_default(),
        };
    }
    BTreeSet::new()
}

fn surely_assigned(block: &[Stmt]) -> Fields<'_> {
    let each = block.iter().map(|stmt| match &stmt.kind {
        StmtKind::Assign { targets, .. } => targets.iter().flatten().filter_map(field_of).collect(),
        _ => arms(stmt).map(surely_assigned).reduce(|a, b| &a & &b).unwrap_or_default(),
    });
    each.flatten().collect()
}

/// The blocks of an `if` or a `switch`.
fn arms(stmt: &Stmt) -> impl Iterator<Item = &[Stmt]> {
    let parts = match &stmt.kind {
        StmtKind::If { branches, otherwise } | StmtKind::Switch { cases: branches, otherwise, .. } => {
            Some((branches, otherwise))
        }
        _ => None,
    };
    parts
        .into_iter()
        .flat_map(|(branches, otherwise)| branches.iter().map(|branch| &branch.1[..]).chain([&otherwise[..]]))
}

fn jumps(stmt: &Stmt) -> bool {
    let mut found = false;
    let is_jump = |stmt: &Stmt| matches!(stmt.kind, StmtKind::Break | StmtKind::Continue | StmtKind::Return);
    arms(stmt).for_each(|arm| visit::statements(arm, &mut |inner| found |= is_jump(inner)));
    found || is_jump(stmt)
}

/// `s(end + 1)` is `s(end)` from then on.
fn field_of(target: &Target) -> Option<(String, &String)> {
    let (Accessor { kind: AccessorKind::Field(field), .. }, path) = target.accessors.split_last()? else { return None };
    let path: String = path.iter().map(Accessor::to_string).collect();
    Some((target.name.text.clone() + &path.replace("end+1", "end"), field))
}
