//! Assigning to a part of a variable, and deleting one.

use mat2cuda_array::{self as array, Class, Subscript};
use mat2cuda_syntax::Span;
use mat2cuda_syntax::ast::{Accessor, AccessorKind, Expr, Target};

use super::{Step, listed, numbered, relisted};
use crate::ir::Ty;
use crate::specialise::value::{Absence, Array, FOLDED, Lineage, Shape, Value};
use crate::specialise::{Result, Specialiser, Stop};

/// Gives the new value of the `k`th item that is assigned, from its old one.
type Replacement<'f, S> = dyn FnMut(&mut S, usize, Value) -> Result<Value> + 'f;

impl Specialiser<'_> {
    /// How many values a target takes: `[c{1:n}]` takes several.
    pub(in crate::specialise) fn target_count(&mut self, target: &Target) -> Result<usize> {
        let [Accessor { kind: AccessorKind::Brace(exprs), .. }] = target.accessors.as_slice() else { return Ok(1) };
        let base = self.binding(&target.name.text).unwrap_or(Value::UNDEFINED);
        let (_, subscripts) = self.nested(|this| this.subscripts(&base, exprs));
        let subscripts = subscripts?;
        let dims = self.dims_of(&base);
        let seen = self.folded_dims(&dims, subscripts.len());
        let mut count = 1;
        for (subscript, extent) in subscripts.iter().zip(seen) {
            let dims = if self.is_colon(subscript) { vec![extent] } else { self.dims_of(subscript) };
            // Any other number of cells is an error when they are assigned.
            count = self.fixed_numel(&dims).unwrap_or(1).saturating_mul(count);
        }
        if count > FOLDED {
            return Err(
                self.refusal(format!("one assignment can take at most {FOLDED} values"), "assign the cells in a loop")
            );
        }
        Ok(count)
    }

    /// `[target] = source`, where the target is a list whose length need not be fixed. False for any other target.
    pub(in crate::specialise) fn assign_list(&mut self, target: &Target, source: &Expr) -> Result<bool> {
        let (Some(values), [path @ .., Accessor { kind: AccessorKind::Brace(subscripts), span }]) =
            (dealt(source), &target.accessors[..])
        else {
            return self.assign_each_struct(target, source);
        };
        let accessors = [path, &[Accessor { kind: AccessorKind::Paren(subscripts.clone()), span: *span }]].concat();
        let cell = self.lists(values).and_then(|values| self.cell_of(values))?;
        self.update(&Target { accessors, ..target.clone() }, Some(vec![cell])).map(|()| true)
    }

    /// `[s.field] = ...` and `[s(subscripts).field] = ...` on several structs.
    fn assign_each_struct(&mut self, target: &Target, source: &Expr) -> Result<bool> {
        let (name, colon) = (&target.name.text, self.text(":"));
        let old = self.binding(name).filter(|old| old.field_names().is_some());
        let (Some(old), Some((last, path))) = (old, target.accessors.split_last()) else { return Ok(false) };
        let exprs = match (path, &last.kind) {
            (_, AccessorKind::Paren(_) | AccessorKind::Brace(_)) => return Ok(false),
            ([], _) if !matches!(old, Value::Compound(Shape::Struct(_), _)) && !self.is_vacant(&old) => None,
            ([Accessor { kind: AccessorKind::Paren(exprs), .. }], _) => Some(exprs),
            _ => return Ok(false),
        };
        let subscripts = exprs.map_or(Ok(vec![colon]), |exprs| self.subscripts(&old, exprs))?;
        let (dims, number) = (self.dims_of(&old), self.ir.graph.offset(self.position, 1));
        let number = self.ir.graph.cast(number, Ty::DOUBLE);
        let numbers = self.filled(number, dims).into();
        let places = match &subscripts[..] {
            [only] if !self.is_colon(only) && only.class_name() != "logical" => only.clone(),
            _ => self.select(&numbers, &subscripts, name)?,
        };
        let dims = self.dims_of(&places);
        let values = match (dealt(source), self.fixed_numel(&dims)) {
            (Some(given), _) => {
                let given = self.lists(given)?;
                let (given, count) = (self.cell_of(given)?, self.row(&dims).into());
                let size = self.dims_of(&given);
                if self.fixed_numel(&size) == Some(1) {
                    self.call_builtin("repmat", vec![given, count])?
                } else {
                    given
                }
            }
            (_, count) => {
                let values = self.values_or_list(source, count.unwrap_or(1))?;
                self.cell_of(values)?
            }
        };
        let Step::Field(field) = self.step(&old, last)? else { return Ok(false) };
        let args = vec![self.snapshot(old), places, self.text(&field), values];
        let new = self.call_builtin("m2c.setfields", args)?;
        self.bind(name, new).map(|()| true)
    }

    /// Assigns to a part of a variable, or deletes that part.
    pub(in crate::specialise) fn update(&mut self, target: &Target, values: Option<Vec<Value>>) -> Result<()> {
        let name = &target.name.text;
        let mut old = self.binding(name).unwrap_or(Value::UNDEFINED);
        if self.frame().growable.contains(name) {
            old.each_array(&mut |array| array.lineage = Lineage::Growing);
        }
        self.frame_mut().target = target.span;
        let mut assign = |this: &mut Self, mut old: Vec<Value>| {
            let mut values = values.clone();
            if let Some([value @ (Value::Array(_) | Value::Mixed(_))]) = values.as_deref_mut()
                && !this.in_library()
                && this.indexes_null(&old[0], &target.accessors)
            {
                *value = this.call_builtin("double", vec![value.clone()])?;
            }
            this.updated(old.remove(0), &target.accessors, values, name)
        };
        let new = match &old {
            Value::Mixed(mixed) if values.is_some() && self.is_main_or_empty(mixed) => {
                self.one_by_class(vec![old], &mut assign)
            }
            _ => assign(self, vec![old]),
        };
        self.frame_mut().target = Span::default();
        self.bind(name, new?)
    }

    /// Whether the path indexes a variable or field that holds `[]`. That stays double, where a new array would
    /// take the class of what is assigned.
    fn indexes_null(&self, value: &Value, path: &[Accessor]) -> bool {
        match (value, path) {
            (
                Value::Compound(Shape::Struct(names), fields),
                [Accessor { kind: AccessorKind::Field(name), .. }, rest @ ..],
            ) => names.iter().position(|own| own == name).is_some_and(|k| self.indexes_null(&fields[k], rest)),
            (Value::Array(array), [Accessor { kind: AccessorKind::Paren(_), .. }]) => {
                array.ty == Ty::DOUBLE && self.fixed_numel(&array.dims) == Some(0)
            }
            (Value::Absent(Absence::Blank), [Accessor { kind: AccessorKind::Paren(_), .. }]) => true,
            _ => false,
        }
    }

    pub(super) fn updated(
        &mut self,
        old: Value,
        path: &[Accessor],
        values: Option<Vec<Value>>,
        name: &str,
    ) -> Result<Value> {
        let Some((accessor, rest)) = path.split_first() else {
            return Ok(values.and_then(|values| values.into_iter().next()).unwrap_or(Value::UNDEFINED));
        };
        let old = match old {
            Value::Maybe(present, absence, value) => {
                return self.updated_or_created((present, absence, *value), path, values, name);
            }
            Value::Absent(_) => Value::Absent(Absence::Undefined),
            _ => self.present(old, name)?,
        };
        let origin = self.origin;
        let step = self.step(&old, accessor)?;
        self.origin = origin;
        let vacant = self.is_vacant(&old);
        match (step, values) {
            (Step::Field(_), values)
                if !vacant && old.field_names().is_some() && !matches!(old, Value::Compound(Shape::Struct(_), _)) =>
            {
                let (dims, first) = (self.dims_of(&old), self.number(1.0));
                let count = self.ir.graph.product(&dims);
                let (none, one) = (self.ir.graph.is_zero(count), self.ir.graph.int(1));
                let single = self.ir.graph.at_most(count, one);
                let message = format!("`{name}` has %g structs, so a field cannot be set without a subscript");
                self.check(single, "MATLAB:scalarStrucRequired", &message, &[count])?;
                let mut arm = |this: &mut Self, none| {
                    let only =
                        if none { Value::UNDEFINED } else { this.select(&old, std::slice::from_ref(&first), name)? };
                    this.updated(only, path, values.clone(), name)
                };
                self.either_value(none, &mut arm)
            }
            (Step::Field(field), values) => {
                let (mut names, mut fields) = match old {
                    Value::Compound(Shape::Struct(names), fields) => (names, fields),
                    _ if vacant => Default::default(),
                    _ => {
                        return Err(
                            self.refusal(format!("`{name}` is not a scalar struct, so `.{field}` cannot be set"), "")
                        );
                    }
                };
                let at = names.iter().position(|own| *own == field).unwrap_or_else(|| {
                    names.push(field.clone());
                    fields.push(Value::UNDEFINED);
                    names.len() - 1
                });
                self.check_field_creation(&field, &fields[at..])?;
                fields[at] = self.updated(fields[at].clone(), rest, values, &format!("{name}.{field}"))?;
                Ok(Value::Compound(Shape::Struct(names), fields))
            }
            (Step::Paren(subscripts), values)
                if rest.is_empty() && subscripts.iter().any(|own| self.may_be_mask(own)) =>
            {
                self.one_by_class(subscripts, &mut |this, own| match &values {
                    Some(values) => this.replaced(old.clone(), &own, &values[0], name),
                    None => this.without(&old, &own, name),
                })
            }
            (Step::Paren(subscripts), None) if rest.is_empty() => self.without(&old, &subscripts, name),
            (Step::Paren(subscripts), Some(values)) if rest.is_empty() => {
                self.replaced(old, &subscripts, &values[0], name)
            }
            (Step::Paren(subscripts), Some(values)) if self.keeps_records(&old, &subscripts, rest, &values[0]) => {
                let Step::Field(field) = self.step(&old, &rest[0])? else {
                    return Err(self.refusal("a field is needed", ""));
                };
                self.replaced_records(old, &subscripts, &Value::structure([(field, values[0].clone())]), name)
            }
            (Step::Brace(_), _) if !vacant && old.class_name() != "cell" => {
                Err(self
                    .refusal(format!("`{name}` is a {}, which cannot be indexed with braces", old.class_name()), ""))
            }
            (Step::Brace(subscripts) | Step::Paren(subscripts), values) => {
                let cell = matches!(accessor.kind, AccessorKind::Brace(_));
                let several = values.as_ref().filter(|values| values.len() != 1).cloned();
                let fixed =
                    self.replaced_items(&old, cell, (&subscripts, &[1, 1]), &mut |this, k, item| match &several {
                        Some(several) => several.get(k).cloned().ok_or_else(|| this.sides_differ()),
                        None if k > 0 => Err(this.sides_differ()),
                        None => this.updated_item(item, rest, values.clone(), name),
                    })?;
                match (fixed, several) {
                    (Some(new), _) => Ok(new),
                    (None, Some(several)) => {
                        let old = self.collection(&old, cell)?;
                        Ok(self.replace_items(old, &subscripts, &Value::cell_row(several), name)?.into())
                    }
                    (None, None) => self.updated_collection(&old, cell, (&subscripts, rest), values, name),
                }
            }
        }
    }

    fn updated_collection(
        &mut self,
        old: &Value,
        cell: bool,
        (subscripts, path): (&[Value], &[Accessor]),
        values: Option<Vec<Value>>,
        name: &str,
    ) -> Result<Value> {
        let (field, rest) = match path.split_first().filter(|_| !cell) {
            Some((first, rest)) => match self.step(old, first)? {
                Step::Field(field) if old.class_name() != "cell" => (Some(field), rest),
                _ => return Err(self.refusal(format!("`{name}(...)` can be followed only by a struct's field"), "")),
            },
            None => (None, path),
        };
        let old = self.collection(old, cell)?;
        let new = &mut |this: &mut Self, item| this.updated_item(item, rest, values.clone(), name);
        Ok(self.update_item(old, (subscripts, field.as_deref()), !rest.is_empty(), name, new)?.into())
    }

    /// `old(subscripts) = new`
    fn replaced(&mut self, old: Value, subscripts: &[Value], new: &Value, name: &str) -> Result<Value> {
        let records = matches!(old, Value::Compound(Shape::Records(_), _));
        let varying = new.field_names().is_some_and(|names| !names.is_empty())
            && (records || self.moves(&old, subscripts))
            && self.fits_records(&old, subscripts, new);
        match (&old, new) {
            (_, Value::Maybe(..)) => {
                let new = self.present(new.clone(), "the right side")?;
                self.replaced(old, subscripts, &new, name)
            }
            (Value::Array(array), Value::Mixed(mixed))
                if array.ty.class() == mixed.main().ty.class() && array.ty.class() != Class::Double =>
            {
                Ok(self.assign(array.clone(), subscripts, mixed.main(), name)?.into())
            }
            (Value::Array(_), Value::Mixed(_)) if !self.is_vacant(&old) => {
                let numbers = self.array_of(new)?.into();
                self.replaced(old, subscripts, &numbers, name)
            }
            (Value::Mixed(_), _) | (_, Value::Mixed(_)) => self
                .one_by_class(vec![old, new.clone()], &mut |this, mut own| {
                    this.replaced(own.remove(0), subscripts, &own[0], name)
                }),
            (Value::Absent(_), Value::Array(_)) => {
                let empty = self.empty();
                self.replaced(empty, subscripts, new, name)
            }
            (Value::Array(array), Value::Array(value)) => {
                Ok(self.assign(array.clone(), subscripts, value, name)?.into())
            }
            _ if varying => self.replaced_records(old, subscripts, new, name),
            _ if self.is_vacant(&old) || old.class_name() == new.class_name() => {
                let (cell, size, items) = listed(new);
                let listable = !matches!(new, Value::Compound(Shape::Collection(_) | Shape::Records(_), _));
                let item = &mut |_: &mut Self, k: usize, _| Ok(items[k % items.len()].clone());
                if listable && let Some(fixed) = self.replaced_items(&old, cell, (subscripts, &size), item)? {
                    return Ok(fixed);
                }
                let old = self.collection(&old, new.class_name() == "cell")?;
                Ok(self.replace_items(old, subscripts, new, name)?.into())
            }
            _ => Err(self
                .refusal(format!("a {} cannot be stored in `{name}`, a {}", new.class_name(), old.class_name()), "")),
        }
    }

    fn sides_differ(&mut self) -> Stop {
        self.fail("MATLAB:subsassigndimmismatch", "the left side of this assignment has more items than the right")
    }

    /// Replaces cells or structs by an array of this `size`, unless that takes a collection. Constant subscripts grow
    /// the container as needed.
    fn replaced_items(
        &mut self,
        old: &Value,
        cell: bool,
        (subscripts, size): (&[Value], &[usize]),
        new: &mut Replacement<'_, Self>,
    ) -> Result<Option<Value>> {
        if matches!(old, Value::Compound(Shape::Collection(_) | Shape::Records(_), _)) {
            return Ok(None);
        }
        let highest = |known: array::Array| known.to_f64s().iter().copied().fold(1.0, f64::max);
        let reach: f64 = subscripts
            .iter()
            .filter_map(|own| self.known(own)?.into_array().ok().filter(|own| own.class().is_numeric()))
            .map(highest)
            .product();
        if reach > FOLDED.max(listed(old).2.len()) as f64 {
            return Ok(None);
        }
        let known = subscripts.iter().map(|subscript| self.known(subscript).map(Subscript::Value));
        let Some(subscripts) = known.collect::<Option<Vec<_>>>() else {
            return self.allow_collection("the place of a cell or a struct that is assigned").map(|()| None);
        };
        let (_, dims, mut items) = if self.is_vacant(old) { (cell, vec![0, 0], Vec::new()) } else { listed(old) };
        let mut numbers = array::Value::from(numbered(&dims));
        let chosen = array::assign(&mut numbers, &subscripts, numbered(size).into())
            .and_then(|()| array::positions(numbers.dims(), &subscripts));
        let chosen = chosen.map_err(|error| self.fail(error.id, &error.message))?;
        // Growing moves the items, so number them in the old shape and read the numbers back in the new one.
        let grown = numbers.dims().to_vec();
        let blank = if cell { self.empty() } else { Value::structure([]) };
        let moved = |position: usize| {
            let (mut rest, mut from, mut stride) = (position, 0, 1);
            for (k, extent) in grown.iter().enumerate() {
                let (at, own) = (rest % extent, dims.get(k).copied().unwrap_or(1));
                (at < own).then_some(())?;
                (rest, from, stride) = (rest / extent, from + at * stride, stride * own);
            }
            Some(from)
        };
        items = (0..numbers.numel())
            .map(|position| moved(position).map_or(blank.clone(), |from| items[from].clone()))
            .collect();
        for (k, position) in chosen.into_iter().enumerate() {
            items[position] = new(self, k, items[position].clone())?;
        }
        if !cell {
            self.unify_fields(&mut items, old.field_names().unwrap_or_default());
        }
        Ok(Some(relisted(cell, grown, items)))
    }

    /// Gives every struct the `first` fields, and those that any of them has.
    pub(in crate::specialise) fn unify_fields(&mut self, items: &mut [Value], first: &[String]) {
        let mut names = first.to_vec();
        for name in items.iter().filter_map(Value::field_names).flatten() {
            names.extend((!names.contains(name)).then(|| name.clone()));
        }
        let blank = self.empty();
        for item in items {
            let Value::Compound(Shape::Struct(own), fields) = item else { continue };
            let field = |name: &String| own.iter().position(|n| n == name).map_or(blank.clone(), |k| fields[k].clone());
            *item = Value::structure(names.iter().map(|name| (name.clone(), field(name))));
        }
    }

    /// `old(subscripts) = []`
    fn without(&mut self, old: &Value, subscripts: &[Value], name: &str) -> Result<Value> {
        let run = &mut |this: &mut Self, old: Vec<Value>| {
            let (left, dims) = (this.remaining(&old[0], subscripts, name)?, this.dims_of(&old[0]));
            if this.in_library() || subscripts.len() > 1 || this.is_colon(&subscripts[0]) {
                return Ok(vec![left]);
            }
            let single = this.is_single(&dims);
            Ok(vec![this.sized_if_empty(left, single, [1, 0])])
        };
        Ok(self.keeping_orientation(vec![old.clone()], run)?.remove(0))
    }

    /// The same, where vectors keep their orientation.
    fn remaining(&mut self, old: &Value, subscripts: &[Value], name: &str) -> Result<Value> {
        if let [all] = subscripts
            && self.is_colon(all)
        {
            let none = self.empty();
            return self.select(old, &[none], name);
        }
        let dims = self.dims_of(old);
        let seen = self.folded_dims(&dims, subscripts.len());
        let mut partial = (0..subscripts.len()).filter(|&k| !self.is_colon(&subscripts[k])).collect::<Vec<_>>();
        let dim = partial.pop().unwrap_or(0);
        if !partial.is_empty() {
            let args = [&[self.row(&seen).into()], subscripts].concat();
            let (kept, old) = (self.call_library("m2c.remaining", args, subscripts.len())?, self.snapshot(old.clone()));
            return self.select(&old, &kept, name);
        }
        let (yes, no, one) = (self.ir.graph.truth(true), self.ir.graph.truth(false), self.ir.graph.int(1));
        let (keep, no) = (self.filled(yes, vec![one, seen[dim]]), self.scalar(no));
        let mut kept = subscripts.to_vec();
        let keep = self.assign_within(keep, &subscripts[dim..=dim], &no, name)?;
        kept[dim] = self.snapshot(keep.into());
        let old = self.snapshot(old.clone());
        let mut left = self.select(&old, &kept, name)?;
        if let Value::Array(Array { lineage: lineage @ Lineage::Selected(_), .. }) = &mut left {
            *lineage = Lineage::Plain;
        }
        let (Value::Array(left), [_], false) = (&left, subscripts, dims.len() == 2 && dims.contains(&one)) else {
            return Ok(left);
        };
        // A matrix becomes a row only if something was deleted.
        let count = self.numel(left);
        let intact = self.ir.graph.equal(count, seen[0]);
        let extent = |k: usize| {
            let shrunk = self.extent(&left.dims, k);
            self.ir.graph.select(intact, dims[k], shrunk)
        };
        let dims = (0..dims.len()).map(extent).collect();
        Ok(self.reshaped(left, dims).into())
    }
}

/// The arguments of `deal`.
fn dealt(source: &Expr) -> Option<&[Expr]> {
    source.as_call().filter(|call| call.0 == ["deal"]).map(|call| call.2)
}
