//! Choosing a slot that holds all of several values, and keeps what they have in common.

use std::rc::Rc;

use mat2cuda_syntax::Diagnostic;

use super::Specialiser;
use super::emit::Mark;
use super::emptied::EMPTY_SIZES;
use super::mixed::alternatives;
use super::slot::{Scalar, Slot, options, same};
use super::value::{Absence, Array, Data, Lineage, SMALL, Shape, Value};
use crate::ir::{Facts, Ty, Val};

#[derive(Clone, Copy)]
pub(super) struct Joining<'a> {
    /// The variable, for names in the generated code and in messages.
    pub name: &'a str,
    /// Values younger than this will be out of scope.
    pub mark: Mark,
    /// The slot will also hold values that are not among the samples.
    pub open: bool,
    /// Even what all samples agree on may change.
    pub loose: bool,
    /// The first of exactly two samples is taken if this holds.
    pub condition: Option<Val>,
}

impl Specialiser<'_> {
    pub(super) fn join(&mut self, samples: &[&Value], how: Joining) -> Slot {
        let mut absence = None;
        let mut present = Vec::new();
        for &sample in samples {
            match sample {
                Value::Conflict(_) => return Slot::Same(sample.clone()),
                Value::Absent(kind) => absence = Some(*kind),
                Value::Maybe(_, kind, value) => {
                    absence = Some(*kind);
                    present.push(&**value);
                }
                _ => present.push(sample),
            }
        }
        let how = Joining { condition: how.condition.filter(|_| present.len() == samples.len()), ..how };
        match (absence, present.is_empty()) {
            (_, true) => Slot::Same(Value::Absent(absence.unwrap_or(Absence::Undefined))),
            (None, _) => self.join_present(&present, how),
            (Some(absence), _) => {
                let flag = self.named_var(Ty::LOGICAL, &format!("has_{}", how.name));
                Slot::Maybe(flag, absence, Box::new(self.join_present(&present, how)))
            }
        }
    }

    fn join_present(&mut self, samples: &[&Value], how: Joining) -> Slot {
        let arrays: Vec<_> =
            samples.iter().filter_map(|v| if let Value::Array(a) = v { Some(a) } else { None }).collect();
        if samples.iter().all(|sample| alternatives(sample).is_some()) {
            let plain = if arrays.len() == samples.len() { self.join_arrays(&arrays, how) } else { None };
            return plain.or_else(|| self.join_classes(samples, how)).unwrap_or_else(|| self.conflict(samples, how));
        }
        if samples.iter().all(|sample| sample.class_name() == "function_handle") {
            return self.join_handles(samples, how);
        }
        // `[]` and a struct that lacks some fields both stand for the fuller value.
        let mut names: Vec<String> = Vec::new();
        let mut lists: Vec<_> = samples.iter().filter_map(|sample| sample.field_names()).collect();
        lists.sort_by_key(|list| std::cmp::Reverse(list.len()));
        for name in lists.into_iter().flatten() {
            names.extend((!names.contains(name)).then(|| name.clone()));
        }
        let records = samples.iter().any(|sample| matches!(sample, Value::Compound(Shape::Records(_), _)));
        let shape = match samples.iter().find(|sample| matches!(sample, Value::Compound(..))) {
            _ if samples.iter().any(|sample| sample.is_collection()) => None,
            _ if records => Some(Shape::Records(names)),
            Some(Value::Compound(Shape::Struct(_), _)) => Some(Shape::Struct(names)),
            Some(Value::Compound(shape, _)) => Some(shape.clone()),
            _ => None,
        };
        let joined = shape.and_then(|shape| self.join_as(shape, samples, how));
        joined.or_else(|| self.join_collections(samples, how)).unwrap_or_else(|| self.conflict(samples, how))
    }

    fn join_as(&mut self, shape: Shape, samples: &[&Value], how: Joining) -> Option<Slot> {
        let parts = samples.iter().map(|sample| self.sample_parts(&shape, sample)).collect::<Option<Vec<_>>>()?;
        match self.join_parts(shape, &parts, how) {
            // One array for a field has one class; a collection's items each have their own.
            Slot::Compound(Shape::Records(_), fields) if fields.iter().any(|own| matches!(own, Slot::Mixed(..))) => {
                None
            }
            slot => Some(slot),
        }
    }

    /// Cell or struct arrays that differ in size.
    fn join_collections(&mut self, samples: &[&Value], how: Joining) -> Option<Slot> {
        (self.unrollable == 0 || samples.iter().any(|sample| sample.is_collection())).then_some(())?;
        let cell = samples.iter().any(|sample| sample.class_name() == "cell");
        let each = samples.iter().map(|sample| self.nested(|this| this.collection(sample, cell)).1.ok());
        let each = each.map(|collection| Some(collection?.contents())).collect::<Option<Vec<_>>>()?;
        let contents = each.iter().try_fold(each[0].clone(), |so_far, next| so_far.join(next))?;
        self.join_as(Shape::Collection(Rc::new(contents)), samples, how)
    }

    fn join_parts(&mut self, shape: Shape, parts: &[Vec<Value>], how: Joining) -> Slot {
        let slots = (0..parts[0].len()).map(|k| {
            let name = match &shape {
                Shape::Struct(names) | Shape::Records(names) => format!("{}.{}", how.name, names[k]),
                _ => how.name.to_owned(),
            };
            let samples: Vec<_> = parts.iter().map(|all| &all[k]).collect();
            self.join(&samples, Joining { name: &name, loose: false, ..how })
        });
        let slots = slots.collect();
        Slot::Compound(shape, slots)
    }

    fn join_handles(&mut self, samples: &[&Value], how: Joining) -> Slot {
        let mut groups: Vec<(Shape, Vec<Vec<Value>>)> = Vec::new();
        for option in samples.iter().flat_map(|sample| options(sample)) {
            let Value::Compound(shape, parts) = option else { continue };
            match groups.iter_mut().find(|group| group.0 == *shape) {
                Some(group) => group.1.push(parts.clone()),
                None => groups.push((shape.clone(), vec![parts.clone()])),
            }
        }
        let how = Joining { condition: None, ..how };
        let mut slots: Vec<_> = groups.into_iter().map(|(shape, parts)| self.join_parts(shape, &parts, how)).collect();
        if slots.len() == 1 { slots.remove(0) } else { Slot::Choice(self.named_var(Ty::Index, how.name), slots) }
    }

    fn conflict(&mut self, samples: &[&Value], how: Joining) -> Slot {
        let mut kinds: Vec<_> = samples.iter().map(|sample| self.describe(sample)).collect();
        kinds.dedup();
        let subject = if how.name.is_empty() { "this value".to_owned() } else { format!("`{}`", how.name) };
        let message = format!("{subject} is {}, depending on what runs", kinds.join(" or "));
        let hint = "give it one class from the start, for example with `zeros(..., 'like', x)`, or use two variables";
        Slot::Same(Value::Conflict(Some(Rc::new(Diagnostic::error(self.origin, message).hint(hint)))))
    }

    /// `None` if no one class holds them all.
    pub(super) fn join_arrays(&mut self, samples: &[&Array], how: Joining) -> Option<Slot> {
        let complex = samples.iter().any(|sample| sample.ty.is_complex());
        let mut candidates = samples.iter().map(|sample| Ty::taking(sample.ty.class(), complex));
        let ty = candidates.rfind(|&ty| samples.iter().all(|sample| self.converts(sample, ty)))?;
        let first = samples[0];
        let same_dims = samples.iter().all(|sample| sample.dims == first.dims);
        if !how.loose && samples.iter().all(|sample| same(sample, first)) && self.visible(first, how.mark) {
            return Some(Slot::Same(first.clone().into()));
        }
        if let Some(count) = self.fixed_numel(&first.dims).filter(|&count| same_dims && count <= SMALL)
            && self.fixed_dims(&first.dims).is_some()
            && samples.iter().all(|sample| sample.loc().is_none() && sample.emptied.is_empty())
        {
            let elements = (0..count).map(|k| {
                let element = |sample: &&Array| {
                    let element = self.element_at(sample, k);
                    self.ir.graph.cast(element, ty)
                };
                let vals: Vec<_> = samples.iter().map(element).collect();
                self.join_scalars(&vals, how)
            });
            return Some(Slot::Elements { ty, dims: first.dims.clone(), elements: elements.collect() });
        }
        let rank = samples.iter().map(|sample| sample.dims.len()).max().unwrap_or(2);
        let dims = (0..rank).map(|dim| {
            let extents: Vec<_> = samples.iter().map(|sample| self.extent(&sample.dims, dim)).collect();
            self.join_scalars(&extents, Joining { name: &format!("{}_size", how.name), loose: false, ..how })
        });
        let dims = dims.collect();
        let owned = samples.iter().find_map(|sample| match sample.data {
            Data::Owned(array) if sample.ty == ty => Some(array),
            _ => None,
        });
        let array = owned.unwrap_or_else(|| self.ir.array(ty));
        if !how.name.is_empty() {
            self.ir.name_loc(array, how.name);
        }
        let growing = samples.iter().any(|sample| matches!(sample.lineage, Lineage::Growing));
        let (name, mut emptied) = (&format!("{}_emptied", how.name), Vec::new());
        for size in EMPTY_SIZES {
            let conditions: Vec<_> = samples.iter().map(|sample| self.is_emptied_to(sample, size)).collect();
            if conditions.iter().any(|&condition| self.ir.graph.as_bool(condition) != Some(false)) {
                emptied.push((self.join_scalars(&conditions, Joining { name, loose: false, ..how }), size));
            }
        }
        Some(Slot::Array { array, dims, growing, emptied })
    }

    pub(super) fn visible(&self, array: &Array, mark: Mark) -> bool {
        let older = |vals: &[Val]| vals.iter().all(|&val| self.ir.graph.older(val, mark.val));
        older(&array.dims)
            && array.emptied.iter().all(|own| older(&[own.0]))
            && match &array.data {
                Data::Known(_) | Data::Owned(_) => true,
                Data::Elements(elements) => older(elements),
                Data::Formula(formula) => older(&[*formula]),
                Data::Stored(array) => *array < mark.loc,
            }
    }

    fn join_scalars(&mut self, vals: &[Val], how: Joining) -> Scalar {
        let graph = &mut self.ir.graph;
        let visible = vals.iter().all(|&val| graph.older(val, how.mark.val));
        match (how.condition, vals) {
            _ if visible && !how.loose && vals.iter().all(|&val| val == vals[0]) => return Scalar::Same(vals[0]),
            (Some(condition), &[a, b]) if visible => return Scalar::Same(graph.select(condition, a, b)),
            _ => {}
        }
        let ty = graph.ty(vals[0]);
        let seen = vals.iter().map(|&val| graph.facts(val)).reduce(Facts::join).unwrap_or(Facts::UNKNOWN);
        let facts = match ty {
            _ if !how.open => seen,
            // An extent that is 0 or 1 keeps a vector that starts as `[]` a vector.
            Ty::Index if seen.hi <= 1.0 => Facts { hint: seen.hint, ..Facts::between(0.0, 1.0) },
            Ty::Index => Facts { hint: seen.hint, ..Facts::extent() },
            _ if ty.is_float() => Facts { whole: seen.whole, ..Facts::UNKNOWN },
            _ => Facts::of(ty),
        };
        Scalar::Var(self.named_var(ty, how.name), facts)
    }
}
