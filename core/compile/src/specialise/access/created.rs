//! Assigning to a part of a variable that may not exist yet, as on the first trip of a loop. That creates it from
//! nothing, whatever size it has on the other paths.

use crate::ir::{Ty, Val};
use crate::specialise::arrays::At;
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
        let dims = self.dims_of(&value);
        let size = self.fixed_dims(&dims);
        let is_unseen = |this: &Self| size.as_ref().is_some_and(|size| this.is_built_unseen(name, size));
        Ok(Some(match value {
            Value::Compound(..) if absence == Absence::Blank => return Ok(None),
            Value::Compound(shape @ Shape::Struct(_), fields) => {
                Value::Compound(shape, fields.into_iter().map(|field| unsure(field, Absence::Undefined)).collect())
            }
            Value::Compound(..) if size.is_some() && !is_unseen(self) => return Ok(None),
            Value::Compound(shape @ Shape::Collection(_), mut parts) => {
                if let Some(Value::Array(frame)) = parts.first_mut() {
                    frame.lineage = Lineage::Growing;
                }
                Value::Compound(shape, parts)
            }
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
            Value::Array(array) if array.loc().is_none() => {
                if !is_unseen(self) {
                    return Ok(None);
                }
                let zero = self.ir.graph.zero(array.ty);
                let mut each = |this: &mut Self, at: &At| {
                    let old = this.linear(&array, at.position);
                    Ok(this.ir.graph.select(present, old, zero))
                };
                self.build(array.ty, &array.dims, &[&array], &mut each)?.into()
            }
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
}
