//! Storage for values where control flow merges: after a branch, at the head of a loop, between calls.

use std::rc::Rc;

use mat2cuda_array::Class;
use mat2cuda_syntax::Diagnostic;

use super::emptied::Size;
use super::mixed::{Mixed, alternatives};
use super::value::{Absence, Array, Data, Lineage, Shape, Value};
use super::{Result, Specialiser};
use crate::ir::{Facts, Kind, Loc, Ty, Val};

/// Holds any of several values, keeping what they have in common.
#[derive(Clone)]
pub(super) enum Slot {
    Same(Value),
    Elements { ty: Ty, dims: Vec<Val>, elements: Vec<Scalar> },
    Array { array: Loc, dims: Vec<Scalar>, growing: bool, emptied: Vec<(Scalar, Size)> },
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

impl Specialiser<'_> {
    /// [`Self::parts_as`], only to look at: any code that builds the parts is dropped.
    pub(super) fn sample_parts(&mut self, shape: &Shape, value: &Value) -> Option<Vec<Value>> {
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
                // An array has no `[]` for the structs that lack a field.
                let complete = matches!(shape, Shape::Struct(_)) || own.len() == names.len();
                (complete && own.iter().all(|name| names.contains(name))).then(|| names.iter().map(field).collect())
            }
            (Shape::Records(names), _) if self.is_vacant(value) => {
                let complete = value.field_names().unwrap_or_default().iter().all(|name| names.contains(name));
                let (zero, dims) = (self.ir.graph.double(0.0), self.dims_of(value));
                let none = Array { lineage: Lineage::Classless, ..self.filled(zero, dims) };
                complete.then(|| vec![none.into(); names.len()])
            }
            (Shape::Records(_), Value::Compound(Shape::StructList(_) | Shape::Struct(_), _)) => {
                let (names, fields) = self.as_records(value)?;
                self.parts_as(shape, &Value::Compound(Shape::Records(names), fields))
            }
            (_, Value::Compound(own, parts)) if own == shape => Some(parts.clone()),
            _ => None,
        }
    }

    /// Whether an array can be held as `ty` with no change to what it computes.
    pub(super) fn converts(&mut self, array: &Array, ty: Ty) -> bool {
        let class = match (array.ty.class(), ty.class()) {
            (from, to) if from == to => true,
            _ if matches!(array.lineage, Lineage::Classless) => true,
            // The library starts from `[]`, masks and constants that it means to take the class of the data.
            _ if !self.in_library() => false,
            (Class::Double, _) if self.fixed_dims(&array.dims).is_some_and(|dims| dims == [0, 0]) => true,
            (Class::Logical, Class::Double) => true,
            (Class::Double, Class::Single) => self.is_scalar(array) && self.known_elements(array).is_some(),
            _ => false,
        };
        class && (ty.is_complex() || !array.ty.is_complex())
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
                let fits = array.dims == *dims && array.emptied.is_empty();
                let fits = fits && array.loc().is_none() && self.converts(array, *ty);
                fits && elements.iter().enumerate().all(|(k, slot)| {
                    let element = self.element_at(array, k);
                    let element = self.ir.graph.cast(element, *ty);
                    scalar(self, slot, element)
                })
            }
            (Slot::Array { array: own, dims, growing, emptied }, Value::Array(array)) => {
                let fits = array.dims.len() <= dims.len() && self.converts(array, self.ir[*own].ty);
                let grows = matches!(array.lineage, Lineage::Growing) && !growing;
                fits && !grows
                    && dims.iter().enumerate().all(|(dim, slot)| {
                        let extent = self.extent(&array.dims, dim);
                        scalar(self, slot, extent)
                    })
                    && array.emptied.iter().all(|own| emptied.iter().any(|slot| slot.1 == own.1))
                    && emptied.iter().all(|(slot, size)| {
                        let condition = self.is_emptied_to(array, *size);
                        scalar(self, slot, condition)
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
            (Slot::Array { array: to, dims, emptied, .. }, Value::Array(array)) => {
                let converted = self.converted(array, self.ir[*to].ty)?;
                let (from, len) = (self.stored(&converted)?, self.numel(array));
                if from != *to {
                    self.emit(Kind::Copy { to: *to, from, len, last: false });
                }
                for (dim, slot) in dims.iter().enumerate() {
                    let extent = self.extent(&array.dims, dim);
                    self.write_scalar(*slot, extent);
                }
                for &(slot, size) in emptied {
                    let condition = self.is_emptied_to(array, size);
                    self.write_scalar(slot, condition);
                }
            }
            (Slot::Compound(shape, slots), _) => {
                self.check_field_order(shape, value)?;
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
            Slot::Array { array, dims, growing, emptied } => {
                let dims = scalars(self, dims);
                let emptied = emptied.iter().map(|&(slot, size)| (scalars(self, &[slot])[0], size)).collect();
                let lineage = if *growing { Lineage::Growing } else { Lineage::Plain };
                let array = Array { lineage, ..self.array(self.ir[*array].ty, dims, Data::Owned(*array)) };
                self.with_emptied(array, emptied).into()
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
                    ends_logical: false,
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
        let all: Vec<_>;
        let (own, scalars, slots): (_, &[Scalar], &[Slot]) = match self {
            Slot::Same(_) => (None, &[], &[]),
            Slot::Elements { elements, .. } => (None, elements, &[]),
            Slot::Array { array, dims, emptied, .. } => {
                all = dims.iter().copied().chain(emptied.iter().map(|own| own.0)).collect();
                (Some(*array), &all, &[])
            }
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

    /// Whether it has numbers in variables of their own, and nothing whose size or class may vary.
    pub fn keeps_numbers(&self) -> bool {
        let is_fixed = |slot: &Slot| match slot {
            Slot::Array { dims, .. } => dims.iter().all(|dim| matches!(dim, Scalar::Same(_))),
            slot => matches!(slot, Slot::Same(_)) || slot.keeps_numbers(),
        };
        match self {
            Slot::Compound(_, slots) => slots.iter().any(Slot::keeps_numbers) && slots.iter().all(is_fixed),
            slot => matches!(slot, Slot::Elements { .. }),
        }
    }

    /// Whether it holds whole arrays of several classes, which no one of them can stand for.
    pub fn mixes_arrays(&self) -> bool {
        match self {
            Slot::Mixed(_, slots) => {
                let is_exact = |(class, slot): &(Class, Slot)| {
                    *class == Class::Logical
                        || matches!(slot, Slot::Same(Value::Array(own)) if matches!(&own.data, Data::Elements(none) if none.is_empty()))
                };
                slots.iter().any(|slot| matches!(slot.1, Slot::Array { .. }))
                    && !slots[..slots.len() - 1].iter().all(is_exact)
            }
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

pub(super) fn same(a: &Array, b: &Array) -> bool {
    a.ty == b.ty && a.dims == b.dims && a.data == b.data && a.emptied == b.emptied
}

pub(super) fn options(handle: &Value) -> &[Value] {
    if let Value::Choice(_, options) = handle { options } else { std::slice::from_ref(handle) }
}
