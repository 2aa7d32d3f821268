//! Struct arrays whose fields are all scalars, kept as one array a field. Kernels work on those as on any arrays.

use mat2cuda_syntax::ast::{Accessor, AccessorKind};

use super::companions::companions;
use super::listed;
use crate::specialise::value::{Array, Lineage, Shape, Value};
use crate::specialise::{Result, Specialiser};

impl Specialiser<'_> {
    /// Whether `s(subscripts).field = value` is best kept as one array a field.
    pub(super) fn keeps_records(
        &mut self,
        old: &Value,
        subscripts: &[Value],
        rest: &[Accessor],
        value: &Value,
    ) -> bool {
        let varying = self.moves(old, subscripts);
        let scalar = matches!(value, Value::Array(array) if self.is_scalar(array));
        let records = matches!(old, Value::Compound(Shape::Records(_), _));
        let [Accessor { kind: AccessorKind::Field(field), .. }] = rest else { return false };
        scalar
            && (records || varying)
            && self.fits_records(old, subscripts, &Value::structure([(field.clone(), value.clone())]))
    }

    /// Whether `old` can be one array a field, and stay so when it takes the fields of `new`.
    pub(super) fn fits_records(&mut self, old: &Value, subscripts: &[Value], new: &Value) -> bool {
        let both = self.nested(|this| this.as_records(old).zip(this.as_records(new))).1;
        let Some(((names, fields), (given, values))) = both else { return false };
        // An array has no `[]` for the structs that lack a field. A loop's head sees to those from before it.
        let starts =
            self.is_vacant(old) || !matches!(old, Value::Compound(Shape::Records(_) | Shape::StructList(_), _));
        let grows = starts || self.is_seen_growing();
        let may_grow = grows || matches!(fields.first(), Some(Value::Array(Array { lineage: Lineage::Growing, .. })));
        let adds = given.iter().any(|name| !names.contains(name)) && !self.is_vacant(old);
        let blanks_show = adds && self.loop_depth == 0
            || (adds || grows || self.is_past_end(old, subscripts)) && !self.completes(&names, &given)
            || may_grow && !self.counts_up(old, subscripts);
        let alike = |(name, value): (&String, &Value)| {
            let own = names.iter().position(|own| own == name).map(|k| &fields[k]);
            own.is_none_or(|own| own.class_name() == value.class_name() || self.is_vacant(own))
        };
        !blanks_show && given.iter().zip(&values).all(alike)
    }

    /// Whether a struct that gets the fields `given` by the assignment in hand surely gets the other `names` too.
    fn completes(&self, names: &[String], given: &[String]) -> bool {
        let body = self.frame().callable.as_ref().map_or(&[][..], |callable| &callable.function.body);
        let together = companions(body, self.frame().target);
        names.iter().all(|name| given.contains(name) || together.contains(name))
    }

    fn is_past_end(&mut self, old: &Value, subscripts: &[Value]) -> bool {
        let [Value::Array(only)] = subscripts else { return false };
        let (number, dims) = (self.nested(|this| this.first_element(only)).1, self.dims_of(old));
        let graph = &mut self.ir.graph;
        let (index, count) = (graph.index_of(number).0, graph.product(&dims));
        let beyond = graph.sub(index, count);
        graph.facts(beyond).lo >= 1.0
    }

    /// Whether the subscripts look like those that fill a vector one item after another.
    fn counts_up(&mut self, old: &Value, subscripts: &[Value]) -> bool {
        let (dims, counter) = (self.dims_of(old), self.preludes.last().map(|around| around.counter));
        let moving: Vec<_> =
            subscripts.iter().filter(|&own| self.known(own).and_then(|known| known.as_f64()) != Some(1.0)).collect();
        let [Value::Array(only)] = moving[..] else { return moving.is_empty() };
        let (number, count) = (self.nested(|this| this.first_element(only)).1, self.ir.graph.product(&dims));
        let (scalar, graph) = (self.is_scalar(only), &mut self.ir.graph);
        let index = graph.index_of(number).0;
        let beyond = graph.sub(index, count);
        let steady = counter.is_none_or(|counter| {
            let start = graph.sub(index, counter);
            !graph.depends(index, counter) || !graph.depends(start, counter)
        });
        scalar && (graph.facts(beyond).hi <= 1.0 || self.loop_depth > 0 && graph.facts(number).whole && steady)
    }

    /// The field names and arrays of a struct array whose fields are all scalars.
    pub(in crate::specialise) fn as_records(&mut self, value: &Value) -> Option<(Vec<String>, Vec<Value>)> {
        let names = value.field_names().unwrap_or_default().to_vec();
        match value {
            Value::Compound(Shape::Records(_), fields) => return Some((names, fields.clone())),
            Value::Compound(Shape::Collection(_) | Shape::Cell(_), _) => return None,
            _ if self.is_vacant(value) => return Some((names.clone(), vec![self.empty(); names.len()])),
            _ => value.field_names()?,
        };
        let (_, dims, items) = listed(value);
        let mut fields = Vec::new();
        for name in &names {
            let each: Vec<_> =
                items.iter().map(|item| self.field(item, name, name).ok()?.pop()).collect::<Option<_>>()?;
            let alike = |value: &Value| matches!(value, Value::Array(a) if self.is_scalar(a) && a.ty.class().name() == each[0].class_name());
            each.iter().all(alike).then_some(())?;
            let row = self.concatenate(1, each).and_then(|row| self.array_of(&row)).ok()?;
            let dims = self.extents(&dims);
            fields.push(self.reshaped(&row, dims).into());
        }
        Some((names, fields))
    }

    pub(super) fn replaced_records(
        &mut self,
        old: Value,
        subscripts: &[Value],
        new: &Value,
        name: &str,
    ) -> Result<Value> {
        let (mut names, mut fields) = self.as_records(&old).filter(|_| !self.is_vacant(&old)).unwrap_or_default();
        let (given, values) = self.as_records(new).unwrap_or_default();
        let mut dims = if self.is_vacant(&old) { self.extents(&[0, 0]) } else { self.dims_of(&old) };
        let before = self.ir.graph.product(&dims);
        for (field, value) in given.iter().zip(values) {
            let value = self.array_of(&value)?;
            let at = names.iter().position(|own| own == field).unwrap_or(names.len());
            if at == names.len() {
                let zero = self.ir.graph.zero(value.ty);
                names.push(field.clone());
                fields.push(self.filled(zero, dims.clone()).into());
            }
            let mut target = self.array_of(&fields[at])?;
            if matches!(fields[0], Value::Array(ref first) if matches!(first.lineage, Lineage::Growing)) {
                target.lineage = Lineage::Growing;
            }
            let target = self.assign(target, subscripts, &value, &format!("{name}.{field}"))?;
            dims = target.dims.clone();
            fields[at] = target.into();
        }
        let after = self.ir.graph.product(&dims);
        let (added, most) =
            (self.ir.graph.sub(after, before), self.ir.graph.int(self.completes(&names, &given).into()));
        let (gapless, hint) = (self.ir.graph.at_most(added, most), "preallocate it with `repmat`");
        let message = format!("`{name}` grows from %g structs to %g, and some would lack values; {hint}");
        self.check(gapless, "mat2cuda:structGap", &message, &[before, after])?;
        for field in &mut fields {
            let array = self.array_of(field)?;
            *field = self.grown(array, &dims)?.into();
        }
        let was_plain = matches!(old, Value::Compound(Shape::Struct(_), _));
        Ok(if was_plain { self.records(names, fields) } else { Value::Compound(Shape::Records(names), fields) })
    }

    /// A struct array from one array a field; a plain struct if those are scalars.
    pub(super) fn records(&mut self, names: Vec<String>, fields: Vec<Value>) -> Value {
        let dims = self.dims_of(&fields[0]);
        let one = self.fixed_numel(&dims) == Some(1);
        Value::Compound(if one { Shape::Struct(names) } else { Shape::Records(names) }, fields)
    }

    /// Whether the struct that `subscripts` name may differ from trip to trip. In a loop `s(end + 1)` looks constant
    /// while `s` still has its first size.
    pub(super) fn moves(&mut self, old: &Value, subscripts: &[Value]) -> bool {
        let starting = self.is_vacant(old) || matches!(old, Value::Compound(Shape::Struct(_), _));
        subscripts.iter().any(|subscript| self.known(subscript).is_none())
            || self.loop_depth > 0 && starting && self.as_records(old).is_some()
    }
}
