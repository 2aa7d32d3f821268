//! A small array or cell that each trip builds in parts, as in `v(1) = a; v(2) = b`, is best kept at its final size.
//! That needs a run of assignments which gives a new one that very size before anything can see it.

use mat2cuda_syntax::ast::{Accessor, AccessorKind, Expr, ExprKind, Stmt, StmtKind, Target};
use mat2cuda_syntax::{Span, visit};

use crate::specialise::Specialiser;
use crate::specialise::value::Value;

/// Rows and columns.
type Size = [usize; 2];

/// What is being built: a variable, or a field of one.
struct Subject<'s> {
    variable: &'s str,
    fields: &'s [Accessor],
    /// Those of the first assignment. The others have as many, and their colons in the same places.
    subscripts: &'s [Expr],
}

impl Specialiser<'_> {
    /// Whether the assignment in hand, whose target ends in `path` and gets `new`, starts such a run for `old`.
    pub(super) fn is_built_unseen(&mut self, old: &Value, path: &[Accessor], new: Option<&Value>) -> bool {
        let dims = [Some(old), new].map(|value| value.map(|value| self.dims_of(value)).unwrap_or_default());
        let (size, given) = (self.fixed_dims(&dims[0]), self.fixed_numel(&dims[1]));
        let frame = self.frame();
        let found = frame.callable.as_ref().and_then(|own| from_assignment(&own.function.body, frame.target));
        let (Some(&[rows, cols]), Some((target, run))) = (size.as_deref(), found) else { return false };
        let fields = &target.accessors[..target.accessors.len() - path.len()];
        let (variable, Some(subscripts)) = (&target.name.text, subscripts(&path[0])) else { return false };
        // A colon takes its extent from the first value.
        let start = match (subscripts, given) {
            ([row, col], Some(given)) => [row, col].map(|own| if own.kind == ExprKind::Colon { given } else { 1 }),
            _ => [1, 1],
        };
        let is_plain = fields.iter().all(|own| matches!(own.kind, AccessorKind::Field(_)));
        let subject = Subject { variable, fields, subscripts };
        let is_plain = is_plain && !frame.liveness.shared.contains(variable) && !subject.is_seen_in(&run[0]);
        is_plain && subject.size_after(run, start) == [rows, cols]
    }
}

/// The target with this span, and its block from its statement on.
fn from_assignment(block: &[Stmt], span: Span) -> Option<(&Target, &[Stmt])> {
    block.iter().enumerate().find_map(|(at, stmt)| match &stmt.kind {
        StmtKind::Assign { targets, .. } => {
            Some((targets.iter().flatten().find(|own| own.span == span)?, &block[at..]))
        }
        StmtKind::For { body, .. } | StmtKind::While { body, .. } => from_assignment(body, span),
        _ => arms(stmt).into_iter().find_map(|arm| from_assignment(arm, span)),
    })
}

fn arms(stmt: &Stmt) -> Vec<&[Stmt]> {
    let (StmtKind::If { branches, otherwise } | StmtKind::Switch { cases: branches, otherwise, .. }) = &stmt.kind
    else {
        return Vec::new();
    };
    branches.iter().map(|branch| &branch.1[..]).chain([&otherwise[..]]).collect()
}

fn subscripts(accessor: &Accessor) -> Option<&[Expr]> {
    if let AccessorKind::Paren(all) | AccessorKind::Brace(all) = &accessor.kind { Some(all) } else { None }
}

impl Subject<'_> {
    /// The size that is sure to be reached before anything can see it.
    fn size_after(&self, block: &[Stmt], mut size: Size) -> Size {
        for stmt in block.iter().take_while(|stmt| !self.is_seen_in(stmt)) {
            if let StmtKind::Assign { targets, .. } = &stmt.kind {
                let reaches = targets.iter().flatten().filter_map(|own| self.reach(&own.name.text, &own.accessors));
                size = reaches.fold(size, |size, reach| [0, 1].map(|dim| size[dim].max(reach[dim])));
            }
            let sizes = arms(stmt).into_iter().map(|arm| self.size_after(arm, size));
            size = sizes.reduce(|a, b| [0, 1].map(|dim| a[dim].min(b[dim]))).unwrap_or(size);
        }
        size
    }

    /// Whether a statement may jump, or does more with the subject than to read and assign parts of a fixed place.
    fn is_seen_in(&self, stmt: &Stmt) -> bool {
        let (block, mut parts, mut is_seen) = (std::slice::from_ref(stmt), Vec::new(), false);
        visit::statements(block, &mut |stmt| match &stmt.kind {
            StmtKind::Assign { targets, display, .. } => {
                is_seen |=
                    *display || targets.iter().flatten().any(|own| self.reach(&own.name.text, &own.accessors).is_none())
            }
            StmtKind::For { variable, .. } => is_seen |= variable.text == self.variable,
            StmtKind::Expr { .. } | StmtKind::If { .. } | StmtKind::Switch { .. } | StmtKind::While { .. } => {}
            _ => is_seen = true,
        });
        visit::expressions(block, &mut |expr| match &expr.kind {
            ExprKind::Postfix { base, accessors } if self.reach(self.variable, accessors).is_some() => {
                parts.push(base.span)
            }
            ExprKind::Name(name) => is_seen |= name == self.variable && !parts.contains(&expr.span),
            _ => {}
        });
        is_seen
    }

    /// How far a use reaches into the subject, which is nowhere for another variable or field; or `None` if it is no
    /// part of a fixed place.
    fn reach(&self, variable: &str, accessors: &[Accessor]) -> Option<Size> {
        let differs = |(a, b): (&Accessor, &Accessor)| matches!((&a.kind, &b.kind), (AccessorKind::Field(a), AccessorKind::Field(b)) if a != b);
        if variable != self.variable || self.fields.iter().zip(accessors).any(differs) {
            return Some([0, 0]);
        }
        let (fields, rest) = accessors.split_at_checked(self.fields.len())?;
        fields.iter().all(|own| matches!(own.kind, AccessorKind::Field(_))).then_some(())?;
        let extent = |own: &Expr, first: &Expr| match (&own.kind, first.kind == ExprKind::Colon) {
            (ExprKind::Number(number), false) => Some(*number as usize),
            (ExprKind::Colon, true) => Some(0),
            _ => None,
        };
        match (subscripts(rest.first()?)?, self.subscripts) {
            ([own], [first]) => Some([1, extent(own, first).filter(|&extent| extent > 0)?]),
            ([row, col], [first_row, first_col]) => Some([extent(row, first_row)?, extent(col, first_col)?]),
            _ => None,
        }
    }
}
