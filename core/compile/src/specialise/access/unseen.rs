//! A small array that a loop builds in parts is best kept at its final size. That needs nothing to see the difference.

use std::ops::Range;

use mat2cuda_syntax::ast::{Accessor, AccessorKind, Expr, ExprKind, Stmt, StmtKind, Target};
use mat2cuda_syntax::visit;

use crate::specialise::Specialiser;

impl Specialiser<'_> {
    /// Whether the assignment in hand is the first of those that build `name` on each trip of a loop, and nothing can
    /// tell meanwhile that it has the `size` which the last one gives it.
    pub(super) fn is_built_unseen(&self, name: &str, size: &[usize]) -> bool {
        let (frame, root) = (self.frame(), name.split('.').next().unwrap_or(name));
        let Some(body) = frame.callable.as_ref().map(|own| &own.function.body) else { return false };
        let text = |target: &Target| self.resolver.source(target.span.file).snippet(target.span).to_owned();
        let begins = |whole: &str, part: &str| {
            whole.strip_prefix(part).is_some_and(|rest| !rest.starts_with(|c: char| c.is_alphanumeric() || c == '_'))
        };
        let (is_in_hand, mut other_arms) = (|own: &Assignment| own.target.span == frame.target, Vec::new());
        let mut blocks = Vec::new();
        visit::statements(body, &mut |stmt| match &stmt.kind {
            StmtKind::For { body, .. } | StmtKind::While { body, .. }
                if assignments(body, root).iter().any(is_in_hand) =>
            {
                blocks.push(body);
            }
            StmtKind::If { branches, otherwise } | StmtKind::Switch { cases: branches, otherwise, .. } => {
                let arms = branches.iter().map(|branch| &branch.1).chain([otherwise]).map(|arm| assignments(arm, root));
                let (own, others): (Vec<_>, Vec<_>) = arms.partition(|arm| arm.iter().any(is_in_hand));
                other_arms.extend(others.iter().flatten().filter(|_| !own.is_empty()).map(|other| other.target.span));
            }
            _ => {}
        });
        let Some(trip) = blocks.first().filter(|_| !frame.liveness.shared.contains(root)) else { return false };
        let (mut parts, end) = (assignments(body, root), assignments(trip, root).last().map_or(0, |own| own.end));
        let wholes = Vec::from_iter(parts.iter().filter(|own| begins(name, &text(own.target))).map(|own| own.end));
        let end = wholes.iter().copied().filter(|&own| own > frame.target.start).fold(end + 1, u32::min);
        parts.retain(|own| begins(&text(own.target), name) && !other_arms.contains(&own.target.span) && own.end < end);
        let (Some(first), Some(last)) = (parts.first(), parts.last()) else { return false };
        // Otherwise the size may be that of another value.
        let gives_size =
            wholes.is_empty() || blocks.iter().any(|block| plain_size(block, &parts).as_deref() == Some(size));
        is_in_hand(first) && gives_size && !use_size(&parts) && !shows_size(trip, root, frame.target.start..last.end)
    }
}

struct Assignment<'s> {
    target: &'s Target,
    value: &'s Expr,
    /// Where its statement ends.
    end: u32,
}

fn assignments<'s>(block: &'s [Stmt], variable: &str) -> Vec<Assignment<'s>> {
    let mut found = Vec::new();
    visit::statements(block, &mut |stmt| {
        let StmtKind::Assign { targets, value, .. } = &stmt.kind else { return };
        let own = targets.iter().flatten().filter(|target| target.name.text == variable);
        found.extend(own.map(|target| Assignment { target, value, end: stmt.span.end }));
    });
    found
}

impl Assignment<'_> {
    fn subscripts(&self) -> impl Iterator<Item = &Expr> {
        self.target.accessors.iter().filter_map(subscripts).flatten()
    }
}

/// A colon does not show a size if a list in brackets gives its extent, or if the first assignment did.
fn use_size(parts: &[Assignment]) -> bool {
    let colons = |own: &Assignment| Vec::from_iter(own.subscripts().map(|expr| expr.kind == ExprKind::Colon));
    let are_alike = parts.iter().all(|own| colons(own) == colons(&parts[0]));
    parts.iter().any(|own| {
        let is_list = matches!(&own.value.kind, ExprKind::Matrix(rows) if rows.concat().len() > 1);
        let mut uses = colons(own).contains(&true) && !is_list && !are_alike;
        own.subscripts()
            .for_each(|subscript| visit::subexpressions(subscript, &mut |expr| uses |= expr.kind == ExprKind::End));
        uses
    })
}

/// The size that assignments give a new array, if they follow each other in `block` and have numbers for subscripts.
fn plain_size(block: &[Stmt], parts: &[Assignment]) -> Option<Vec<usize>> {
    let is_there = |own: &Assignment| {
        block.iter().any(|stmt| matches!(stmt.kind, StmtKind::Assign { .. }) && stmt.span.end == own.end)
    };
    let mut size = vec![1; 2];
    for own in parts {
        let all = Vec::from_iter(own.subscripts());
        (is_there(own) && all.len() <= 2 && all.len() == parts[0].subscripts().count()).then_some(())?;
        for (extent, subscript) in size[2 - all.len()..].iter_mut().zip(all) {
            let ExprKind::Number(number) = subscript.kind else { return None };
            *extent = (number as usize).max(*extent);
        }
    }
    Some(size)
}

fn subscripts(accessor: &Accessor) -> Option<&[Expr]> {
    if let AccessorKind::Paren(all) | AccessorKind::Brace(all) = &accessor.kind { Some(all) } else { None }
}

/// Whether a stretch of the code jumps, deletes, or uses more of a variable than single elements.
fn shows_size(block: &[Stmt], variable: &str, stretch: Range<u32>) -> bool {
    let (mut elements, mut shows) = (Vec::new(), false);
    visit::statements(block, &mut |stmt| {
        use StmtKind::*;
        shows |= matches!(stmt.kind, Break | Continue | Return | Delete { .. }) && stretch.contains(&stmt.span.start)
    });
    visit::expressions(block, &mut |expr| match &expr.kind {
        ExprKind::Postfix { base, accessors } => {
            let is_element = |all: &[Expr]| all.iter().all(|subscript| matches!(subscript.kind, ExprKind::Number(_)));
            elements.extend(accessors.iter().find_map(subscripts).is_some_and(is_element).then_some(base.span));
        }
        ExprKind::Name(own) if own == variable && !elements.contains(&expr.span) => {
            shows |= stretch.contains(&expr.span.start)
        }
        _ => {}
    });
    shows
}
