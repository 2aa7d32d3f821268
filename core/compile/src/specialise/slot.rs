//! Storage for values where control flow merges: after a branch, at the head of a loop, between calls.

use std::rc::Rc;

use mat2cuda_array::Class;
use mat2cuda_syntax::Diagnostic;

use super::emit::Mark;
use super::mixed::{Mixed, alternatives};
use super::value::{Absence, Array, Data, Lineage, SMALL, Shape, Value};
use super::{Result, Specialiser};
use crate::ir::{Facts, Kind, Loc, Ty, Val};

/// Holds any of several values, keeping what they have in common.
#[derive(Clone)]
pub(super) enum Slot {
    Same(Value),
    Elements { ty: Ty, dims: Vec<Val>, elements: Vec<Scalar> },
    Array { array: Loc, dims: Vec<Scalar>, growing: bool, blended: bool },
    Compound(Shape, Vec<Slot>),
    Choice(Loc, Vec<Slot>),
    Mixed(Loc, Vec<(Class, Slot)>),
    Maybe(Loc, Absence, Box<Slot>),
}

#[derive(Clone, Copy)]
pub(super) enum Scalar {
    Same(Val),
    Var(Loc, Facts),
}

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
        Some(self.join_parts(shape, &parts, how))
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

    /// [`Self::parts_as`], only to look at: any code that builds the parts is dropped.
    fn sample_parts(&mut self, shape: &Shape, value: &Value) -> Option<Vec<Value>> {
        self.nested(|this| this.parts_as(shape, value)).1
    }

    /// The parts of a value seen as having this shape.
    fn parts_as(&mut self, shape: &Shape, value: &Value) -> Option<Vec<Value>> {
        match (shape, value) {
            (Shape::Collection(contents), _) => {
                let own = self.collection(value, contents.fields.is_none()).ok()?;
                (contents.join(&own.contents())? == **contents).then_some(())?;
                Some(self.recast(&own, contents).ok()?.parts())
            }
            (Shape::Struct(names), Value::Compound(Shape::Struct(own), parts))
            | (Shape::Records(names), Value::Compound(Shape::Records(own), parts)) => {
                let field = |name| own.iter().position(|n| n == name).map_or(Value::UNDEFINED, |k| parts[k].clone());
                own.iter().all(|name| names.contains(name)).then(|| names.iter().map(field).collect())
            }
            (Shape::Records(names), _) if self.is_vacant(value) => Some(vec![self.empty(); names.len()]),
            (Shape::Records(_), Value::Compound(Shape::StructList(_) | Shape::Struct(_), _)) => {
                let (names, fields) = self.as_records(value)?;
                self.parts_as(shape, &Value::Compound(Shape::Records(names), fields))
            }
            (_, Value::Compound(own, parts)) if own == shape => Some(parts.clone()),
            _ => None,
        }
    }

    /// Whether this is `[]`, or a container with nothing in it.
    pub(super) fn is_vacant(&mut self, value: &Value) -> bool {
        let dims = self.dims_of(value);
        matches!(value, Value::Absent(_)) || self.fixed_numel(&dims) == Some(0)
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

    /// Whether an array can be held as `ty` with no change to what it computes.
    fn converts(&mut self, array: &Array, ty: Ty) -> bool {
        let class = match (array.ty.class(), ty.class()) {
            (from, to) if from == to => true,
            (Class::Double, _) if self.fixed_dims(&array.dims).is_some_and(|dims| dims == [0, 0]) => true,
            (Class::Logical, Class::Double) => self.in_library() || !self.is_scalar(array),
            // The library starts from constants that it means to take the class of the data.
            (Class::Double, Class::Single) => {
                self.in_library() && self.is_scalar(array) && self.known_elements(array).is_some()
            }
            _ => false,
        };
        class && (ty.is_complex() || !array.ty.is_complex())
    }

    /// Whether holding the array as `ty` hides that it may be a mask.
    fn blends(&self, array: &Array, ty: Ty) -> bool {
        let widened = array.ty == Ty::LOGICAL && ty != Ty::LOGICAL && !self.is_scalar(array);
        matches!(array.lineage, Lineage::Blended) || widened && !self.in_library()
    }

    /// `None` if no one class holds them all.
    pub(super) fn join_arrays(&mut self, samples: &[&Array], how: Joining) -> Option<Slot> {
        let complex = samples.iter().any(|sample| sample.ty.is_complex());
        let mut candidates = samples.iter().map(|sample| Ty::Num(sample.ty.class(), complex));
        let ty = candidates.rfind(|&ty| samples.iter().all(|sample| self.converts(sample, ty)))?;
        let (first, blended) = (samples[0], samples.iter().any(|sample| self.blends(sample, ty)));
        let same_dims = samples.iter().all(|sample| sample.dims == first.dims);
        if !how.loose && samples.iter().all(|sample| same(sample, first)) && self.visible(first, how.mark) {
            return Some(Slot::Same(first.clone().into()));
        }
        if let Some(count) = self.fixed_numel(&first.dims).filter(|&count| same_dims && count <= SMALL && !blended)
            && self.fixed_dims(&first.dims).is_some()
            && samples.iter().all(|sample| sample.loc().is_none())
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
        Some(Slot::Array { array, dims, growing, blended })
    }

    pub(super) fn visible(&self, array: &Array, mark: Mark) -> bool {
        let older = |vals: &[Val]| vals.iter().all(|&val| self.ir.graph.older(val, mark.val));
        older(&array.dims)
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

    pub(super) fn named_var(&mut self, ty: Ty, name: &str) -> Loc {
        let var = self.ir.var(ty);
        if !name.is_empty() {
            self.ir.name_loc(var, name);
        }
        var
    }

    pub(super) fn holds(&mut self, slot: &Slot, value: &Value) -> bool {
        let scalar = |this: &Self, slot: &Scalar, val: Val| match slot {
            Scalar::Same(same) => *same == val,
            Scalar::Var(var, facts) if this.ir[*var].ty == Ty::Index => {
                facts.hi > 1.0 || this.ir.graph.facts(val).hi <= 1.0
            }
            Scalar::Var(_, facts) => !facts.whole || this.ir.graph.facts(val).whole,
        };
        match (slot, value) {
            (Slot::Same(Value::Conflict(_)), _)
            | (Slot::Maybe(..) | Slot::Same(Value::Absent(_)), Value::Absent(_)) => true,
            (Slot::Same(Value::Array(a)), Value::Array(b)) => same(a, b),
            (Slot::Maybe(_, _, slot), Value::Maybe(_, _, value)) => self.holds(slot, value),
            (Slot::Maybe(_, _, slot), _) => self.holds(slot, value),
            (Slot::Elements { ty, dims, elements }, Value::Array(array)) => {
                let fits = array.dims == *dims
                    && array.loc().is_none()
                    && self.converts(array, *ty)
                    && !self.blends(array, *ty);
                fits && elements.iter().enumerate().all(|(k, slot)| {
                    let element = self.element_at(array, k);
                    let element = self.ir.graph.cast(element, *ty);
                    scalar(self, slot, element)
                })
            }
            (Slot::Array { array: own, dims, growing, blended }, Value::Array(array)) => {
                let fits = array.dims.len() <= dims.len() && self.converts(array, self.ir[*own].ty);
                let grows = matches!(array.lineage, Lineage::Growing) && !growing;
                fits && !grows
                    && (*blended || !self.blends(array, self.ir[*own].ty))
                    && dims.iter().enumerate().all(|(dim, slot)| {
                        let extent = self.extent(&array.dims, dim);
                        scalar(self, slot, extent)
                    })
            }
            (Slot::Compound(shape, slots), _) => (self.sample_parts(shape, value))
                .is_some_and(|parts| slots.iter().zip(&parts).all(|(slot, part)| self.holds(slot, part))),
            (Slot::Mixed(_, slots), _) => self.classes_hold(slots, value),
            (Slot::Choice(_, slots), _) => options(value).iter().all(|v| slots.iter().any(|slot| self.holds(slot, v))),
            _ => false,
        }
    }

    /// Stores a value that the slot holds.
    pub(super) fn write(&mut self, slot: &Slot, value: &Value) -> Result<()> {
        match (slot, value) {
            (Slot::Maybe(flag, _, slot), _) => {
                let (present, value) = match value {
                    Value::Maybe(present, _, value) => (*present, &**value),
                    _ => (self.ir.graph.truth(!matches!(value, Value::Absent(_))), value),
                };
                self.set(*flag, present);
                self.write(slot, value)?;
            }
            // Every variable gets a value on every path, so that the generated code reads nothing undefined.
            (_, Value::Absent(_)) => slot.each_loc(&mut |loc| match self.ir[loc].array {
                true => {
                    let len = self.ir.graph.int(0);
                    self.emit(Kind::Alloc { array: loc, len });
                }
                false => {
                    let zero = self.ir.graph.zero(self.ir[loc].ty);
                    self.set(loc, zero);
                }
            }),
            (Slot::Elements { ty, elements, .. }, Value::Array(array)) => {
                for (k, slot) in elements.iter().enumerate() {
                    let element = self.element_at(array, k);
                    let element = self.ir.graph.cast(element, *ty);
                    self.write_scalar(*slot, element);
                }
            }
            (Slot::Array { array: to, dims, .. }, Value::Array(array)) => {
                let converted = self.converted(array, self.ir[*to].ty)?;
                let (from, len) = (self.stored(&converted)?, self.numel(array));
                if from != *to {
                    self.emit(Kind::Copy { to: *to, from, len, last: false });
                }
                for (dim, slot) in dims.iter().enumerate() {
                    let extent = self.extent(&array.dims, dim);
                    self.write_scalar(*slot, extent);
                }
            }
            (Slot::Compound(shape, slots), _) => {
                let parts = self.parts_as(shape, value).unwrap_or_default();
                slots.iter().zip(&parts).try_for_each(|(slot, part)| self.write(slot, part))?;
            }
            (Slot::Mixed(tag, slots), _) => self.write_classes(*tag, slots, value)?,
            (Slot::Choice(tag, slots), _) => {
                let mut chosen = self.ir.graph.int(0);
                slots.iter().try_for_each(|slot| self.write(slot, &Value::UNDEFINED))?;
                for (k, option) in options(value).iter().enumerate() {
                    let own = slots.iter().position(|slot| self.holds(slot, option)).unwrap_or(0);
                    self.write(&slots[own], option)?;
                    let taken = match value {
                        Value::Choice(old, _) => self.ir.graph.equals(*old, k as i64),
                        _ => self.ir.graph.truth(true),
                    };
                    let own = self.ir.graph.int(own as i64);
                    chosen = self.ir.graph.select(taken, own, chosen);
                }
                self.set(*tag, chosen);
            }
            _ => {}
        }
        Ok(())
    }

    fn write_scalar(&mut self, slot: Scalar, value: Val) {
        if let Scalar::Var(var, _) = slot {
            self.set(var, value);
        }
    }

    pub(super) fn read(&mut self, slot: &Slot) -> Value {
        let scalars = |this: &mut Self, slots: &[Scalar]| -> Vec<Val> {
            let read = |slot: &Scalar| match *slot {
                Scalar::Same(val) => val,
                Scalar::Var(var, facts) => this.get(var, facts),
            };
            slots.iter().map(read).collect()
        };
        match slot {
            Slot::Same(value) => {
                let mut value = value.clone();
                value.each_array(&mut |array| {
                    if matches!(array.lineage, Lineage::Transposed(..) | Lineage::Selected(_)) {
                        array.lineage = Lineage::Plain;
                    }
                });
                value
            }
            Slot::Elements { ty, dims, elements } => {
                let elements = scalars(self, elements);
                self.array(*ty, dims.clone(), Data::Elements(elements.into())).into()
            }
            Slot::Array { array, dims, growing, blended } => {
                let dims = scalars(self, dims);
                let lineage = match (growing, blended) {
                    (true, _) => Lineage::Growing,
                    (_, true) => Lineage::Blended,
                    _ => Lineage::Plain,
                };
                Array { lineage, ..self.array(self.ir[*array].ty, dims, Data::Owned(*array)) }.into()
            }
            Slot::Compound(shape, slots) => {
                Value::Compound(shape.clone(), slots.iter().map(|s| self.read(s)).collect())
            }
            Slot::Choice(tag, slots) => {
                Value::Choice(self.get(*tag, Facts::extent()), slots.iter().map(|slot| self.read(slot)).collect())
            }
            Slot::Mixed(tag, slots) => {
                let tag = self.get(*tag, Facts::between(0.0, slots.len() as f64 - 1.0));
                let options: Vec<_> = slots.iter().map(|(_, slot)| self.read(slot)).collect();
                Value::Mixed(Mixed {
                    tag,
                    options: options.iter().filter_map(alternatives).flatten().cloned().collect(),
                })
            }
            Slot::Maybe(flag, absence, slot) => {
                Value::Maybe(self.get(*flag, Facts::of(Ty::LOGICAL)), *absence, Box::new(self.read(slot)))
            }
        }
    }
}

impl Slot {
    pub fn each_loc(&self, visit: &mut dyn FnMut(Loc)) {
        let (own, scalars, slots): (_, &[Scalar], &[Slot]) = match self {
            Slot::Same(_) => (None, &[], &[]),
            Slot::Elements { elements, .. } => (None, elements, &[]),
            Slot::Array { array, dims, .. } => (Some(*array), dims, &[]),
            Slot::Compound(_, slots) => (None, &[], slots),
            Slot::Choice(tag, slots) => (Some(*tag), &[], slots),
            Slot::Mixed(tag, slots) => {
                slots.iter().for_each(|(_, slot)| slot.each_loc(visit));
                (Some(*tag), &[], &[])
            }
            Slot::Maybe(flag, _, slot) => (Some(*flag), &[], std::slice::from_ref(slot)),
        };
        let vars = scalars.iter().filter_map(|scalar| if let Scalar::Var(var, _) = scalar { Some(*var) } else { None });
        own.into_iter().chain(vars).for_each(&mut *visit);
        slots.iter().for_each(|slot| slot.each_loc(visit));
    }

    /// Whether it holds whole arrays of several classes.
    pub fn mixes_arrays(&self) -> bool {
        match self {
            Slot::Mixed(_, slots) => slots.iter().any(|slot| matches!(slot.1, Slot::Array { .. })),
            Slot::Maybe(_, _, slot) => slot.mixes_arrays(),
            _ => false,
        }
    }

    pub fn conflict(&self) -> Option<&Option<Rc<Diagnostic>>> {
        match self {
            Slot::Same(Value::Conflict(conflict)) => Some(conflict),
            Slot::Maybe(_, _, slot) => slot.conflict(),
            _ => None,
        }
    }
}

fn same(a: &Array, b: &Array) -> bool {
    a.ty == b.ty && a.dims == b.dims && a.data == b.data
}

fn options(handle: &Value) -> &[Value] {
    if let Value::Choice(_, options) = handle { options } else { std::slice::from_ref(handle) }
}
