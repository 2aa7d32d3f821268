//! Assigning to a part of a variable that may not exist yet, as on the first trip of a loop. That creates it from
//! nothing, whatever size it has on the other paths.

use mat2cuda_syntax::ast::{Accessor, AccessorKind, ExprKind, StmtKind};
use mat2cuda_syntax::visit;

use crate::ir::{Ty, Val};
use crate::specialise::value::{Absence, Array, Lineage, Shape, Value};
use crate::specialise::{Result, Specialiser};

impl Specialiser<'_> {
    /// A value that can be updated whether or not `value` is `present`; or `None` if the two cases must be taken apart.
    pub(in crate::specialise) fn updatable(
        &mut self,
        present: Val,
        absence: Absence,
        value: Value,
        name: &str,
    ) -> Result<Option<Value>> {
        let unsure = |part: Value, absence| match part {
            Value::Maybe(..) | Value::Absent(_) | Value::Conflict(_) => part,
            _ => Value::Maybe(present, absence, Box::new(part)),
        };
        Ok(Some(match value {
            Value::Compound(..) if absence == Absence::Blank => return Ok(None),
            Value::Compound(shape @ Shape::Struct(_), fields) => {
                Value::Compound(shape, fields.into_iter().map(|field| unsure(field, Absence::Undefined)).collect())
            }
            Value::Compound(..) if self.has_fixed_size(&value) && !self.is_built_unseen(name) => return Ok(None),
            Value::Compound(shape @ Shape::Cell(_), items) => {
                let each = items.into_iter().map(|item| match item {
                    // An item that may be left out holds `[]` then.
                    Value::Array(array)
                        if array.ty == Ty::DOUBLE && self.fixed_numel(&array.dims).unwrap_or(0) == 0 =>
                    {
                        let dims = array.dims.iter().enumerate().map(|(dim, &own)| {
                            let blank = self.ir.graph.int((dim >= 2).into());
                            self.ir.graph.select(present, own, blank)
                        });
                        Array { dims: dims.collect(), ..array }.into()
                    }
                    item => unsure(item, Absence::Blank),
                });
                Value::Compound(shape, each.collect())
            }
            // Its elements are zero where it is absent.
            Value::Array(array) if array.loc().is_none() => match self.loop_depth > 0 && self.is_built_unseen(name) {
                true => array.into(),
                false => return Ok(None),
            },
            Value::Array(mut array) if matches!(array.lineage, Lineage::Growing) || self.is_seen_growing() => {
                let graph = &mut self.ir.graph;
                let [none, one] = [0, 1].map(|extent| graph.int(extent));
                let is_scalar = array.dims.iter().all(|&extent| extent == one);
                for extent in array.dims.iter_mut().filter(|extent| is_scalar || **extent != one) {
                    *extent = graph.select(present, *extent, none);
                }
                Array { lineage: Lineage::Growing, ..array }.into()
            }
            Value::Array(_) => self.present(Value::Maybe(present, absence, Box::new(value)), &format!("`{name}`"))?,
            value => value,
        }))
    }

    fn has_fixed_size(&mut self, value: &Value) -> bool {
        let dims = self.dims_of(value);
        self.fixed_numel(&dims).is_some()
    }

    /// Whether `name` is only ever assigned in parts, and only its elements are read between the assignment in hand and
    /// the last. Then nothing can tell that it has its full size from the start.
    fn is_built_unseen(&self, name: &str) -> bool {
        let (frame, root) = (self.frame(), name.split(['.', '(', '{']).next().unwrap_or(name));
        let Some(body) = frame.callable.as_ref().map(|own| &own.function.body) else { return false };
        let (mut last, mut is_assigned_whole) = (frame.target.start, false);
        visit::statements(body, &mut |stmt| {
            let StmtKind::Assign { targets, .. } = &stmt.kind else { return };
            for target in targets.iter().flatten() {
                let source = self.resolver.source(target.span.file);
                let text = source.snippet(target.span);
                is_assigned_whole |= text == name || text == root;
                last = if text.starts_with(name) && target.name.text == root { last.max(stmt.span.end) } else { last };
            }
        });
        let is_subscript = |own: &&Accessor| matches!(own.kind, AccessorKind::Paren(_) | AccessorKind::Brace(_));
        let (mut elements, mut is_seen) = (Vec::new(), false);
        visit::expressions(body, &mut |expr| match &expr.kind {
            ExprKind::Postfix { base, accessors } => {
                if let Some(Accessor { kind: AccessorKind::Paren(all) | AccessorKind::Brace(all), .. }) =
                    accessors.iter().find(is_subscript)
                    && all.iter().all(|subscript| matches!(subscript.kind, ExprKind::Number(_)))
                {
                    elements.push(base.span);
                }
            }
            ExprKind::Name(own) if own == root && !elements.contains(&expr.span) => {
                is_seen |= (frame.target.start..last).contains(&expr.span.start)
            }
            _ => {}
        });
        !is_assigned_whole && !is_seen
    }
}
