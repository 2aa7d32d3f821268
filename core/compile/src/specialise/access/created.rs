//! Assigning to a part of a variable that may not exist yet, as on the first trip of a loop. That creates it from
//! nothing, whatever size it has on the other paths. The two cases are taken apart unless one value stands for both.

use mat2cuda_array::Class;
use mat2cuda_syntax::ast::{Accessor, AccessorKind};

use crate::ir::{Ty, Val};
use crate::specialise::arrays::At;
use crate::specialise::value::{Absence, Array, Lineage, Shape, Value};
use crate::specialise::{Result, Specialiser};

impl Specialiser<'_> {
    /// [`Self::updated`], for a value that is there only if `present`.
    pub(super) fn updated_or_created(
        &mut self,
        (present, absence, mut value): (Val, Absence, Value),
        path: &[Accessor],
        values: Option<Vec<Value>>,
        name: &str,
    ) -> Result<Value> {
        let new = values.iter().flatten().next().filter(|_| path.len() == 1);
        // A new array takes the class of what is assigned.
        let keeps_class = match (&value, new) {
            (Value::Array(old), Some(Value::Array(new))) => {
                absence == Absence::Blank || old.ty.class() == new.ty.class()
            }
            _ => absence == Absence::Blank || new.is_none(),
        };
        let is_unseen = self.is_built_unseen(&value, path, new);
        let is_linear = matches!(&path[0].kind, AccessorKind::Paren(all) if all.len() == 1);
        let either = match &mut value {
            Value::Compound(Shape::Struct(_), _) if absence == Absence::Undefined && is_field(&path[0]) => {
                Some(self.with_unsure_parts(present, value.clone()))
            }
            Value::Compound(Shape::Cell(_), _) if absence == Absence::Undefined && is_unseen => {
                Some(self.with_unsure_parts(present, value.clone()))
            }
            Value::Compound(Shape::Collection(_), parts) => {
                if let Some(Value::Array(frame)) = parts.first_mut() {
                    frame.lineage = Lineage::Growing;
                }
                None
            }
            Value::Compound(shape @ Shape::Records(_), fields) if absence == Absence::Undefined => {
                let each = fields.iter().map(|field| match field {
                    Value::Array(array) if array.loc().is_some() => {
                        Some(self.or_empty(present, array.clone(), is_linear).into())
                    }
                    _ => None,
                });
                each.collect::<Option<_>>().map(|fields| Value::Compound(shape.clone(), fields))
            }
            Value::Array(array) if keeps_class && array.loc().is_none() => {
                is_unseen.then(|| self.or_zeros(present, array)).transpose()?.map(Value::from)
            }
            Value::Array(array) if keeps_class => {
                // One that has its size from elsewhere is no longer expected to grow.
                Some(match matches!(array.lineage, Lineage::Growing) || self.is_seen_growing() {
                    true => self.or_empty(present, array.clone(), is_linear).into(),
                    false => {
                        self.present(Value::Maybe(present, absence, Box::new(value.clone())), &format!("`{name}`"))?
                    }
                })
            }
            _ => None,
        };
        match either {
            Some(old) => self.updated(old, path, values, name),
            None => self.taken_apart(present, &value, path, values, name),
        }
    }

    /// [`Self::updated`], for an item of a cell or a struct array. If that is `[]`, it takes the class of what is assigned.
    pub(super) fn updated_item(
        &mut self,
        item: Value,
        path: &[Accessor],
        values: Option<Vec<Value>>,
        name: &str,
    ) -> Result<Value> {
        let is_double = |new: &Value| matches!(new, Value::Array(array) if array.ty.class() == Class::Double);
        let may_differ = values.iter().flatten().any(|new| !is_double(new));
        let doubles = match (&item, path) {
            (Value::Array(_) | Value::Mixed(_), [_]) if may_differ => self.in_class(&item, Class::Double),
            _ => None,
        };
        let Some((taken, array)) = doubles else { return self.updated(item, path, values, name) };
        let null = self.extents(&[0, 0]);
        let is_null = self.same_dims(&array.dims, &null);
        let is_null = self.ir.graph.and(taken, is_null);
        let present = self.ir.graph.not(is_null);
        self.taken_apart(present, &item, path, values, name)
    }

    fn taken_apart(
        &mut self,
        present: Val,
        value: &Value,
        path: &[Accessor],
        values: Option<Vec<Value>>,
        name: &str,
    ) -> Result<Value> {
        let origin = self.origin;
        self.either_value(present, &mut |this, present| {
            this.origin = origin;
            this.updated(if present { value.clone() } else { Value::UNDEFINED }, path, values.clone(), name)
        })
    }

    fn with_unsure_parts(&mut self, present: Val, value: Value) -> Value {
        let Value::Compound(shape, parts) = value else { return value };
        let absence = if matches!(shape, Shape::Cell(_)) { Absence::Blank } else { Absence::Undefined };
        let each = parts.into_iter().map(|part| match part {
            Value::Absent(_) | Value::Conflict(_) => part,
            Value::Maybe(own, absence, held) => Value::Maybe(self.ir.graph.and(present, own), absence, held),
            // An item that may be left out holds `[]` then.
            Value::Array(array)
                if absence == Absence::Blank
                    && array.ty == Ty::DOUBLE
                    && self.fixed_numel(&array.dims).unwrap_or(0) == 0 =>
            {
                self.or_empty(present, array, false).into()
            }
            _ => Value::Maybe(present, absence, Box::new(part)),
        });
        let parts = each.collect();
        Value::Compound(shape, parts)
    }

    fn or_zeros(&mut self, present: Val, array: &Array) -> Result<Array> {
        let zero = self.ir.graph.zero(array.ty);
        self.build(array.ty, &array.dims, &[array], &mut |this: &mut Self, at: &At| {
            let old = this.linear(array, at.position);
            Ok(this.ir.graph.select(present, old, zero))
        })
    }

    /// The array, or `[]` unless `present`. A row can stay one if it is to grow by one subscript.
    pub(in crate::specialise) fn or_empty(&mut self, present: Val, array: Array, is_linear: bool) -> Array {
        let graph = &mut self.ir.graph;
        let stays_row = is_linear && graph.as_int(array.dims[0]) == Some(1);
        let dims = array.dims.iter().enumerate().map(|(dim, &own)| {
            let blank = graph.int((dim >= 2 || dim == 0 && stays_row).into());
            graph.select(present, own, blank)
        });
        Array { dims: dims.collect(), lineage: Lineage::Growing, ..array }
    }
}

fn is_field(accessor: &Accessor) -> bool {
    matches!(accessor.kind, AccessorKind::Field(_) | AccessorKind::DynamicField(_))
}
