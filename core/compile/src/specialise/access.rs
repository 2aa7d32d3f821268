//! Chains of `(...)`, `{...}` and `.field`, read and assigned. Containers are resolved here; arrays in `arrays`.

use mat2cuda_array::{self as array, Subscript};
use mat2cuda_syntax::ast::{Accessor, AccessorKind, Expr, ExprKind, Target};

use super::value::{Absence, Array, Lineage, Shape, Value};
use super::{Result, Specialiser};
use crate::ir::Val;

/// An accessor with its subscripts evaluated.
enum Step {
    Paren(Vec<Value>),
    Brace(Vec<Value>),
    Field(String),
}

/// Gives the new value of the `k`th item that is assigned, from its old one.
type Replacement<'f, S> = dyn FnMut(&mut S, usize, Value) -> Result<Value> + 'f;

impl Specialiser<'_> {
    pub(super) fn postfix(
        &mut self,
        whole: &Expr,
        base: &Expr,
        accessors: &[Accessor],
        nargout: usize,
    ) -> Result<Vec<Value>> {
        let (mut values, rest, mut name) = match &base.kind {
            ExprKind::Name(name) => match self.variable(name)? {
                Some(value) => (vec![value], accessors, name.clone()),
                None => {
                    let (values, rest) = self.call_by_syntax(whole.span, name, accessors, nargout)?;
                    (values, rest, name.clone())
                }
            },
            _ => (vec![self.value(base)?], accessors, "the array".to_owned()),
        };
        for (k, accessor) in rest.iter().enumerate() {
            let [value] = <[Value; 1]>::try_from(values)
                .map_err(|values| self.refusal(format!("{} values cannot be indexed at once", values.len()), ""))?;
            let step = self.step(&value, accessor)?;
            self.locate(whole.span);
            if let Step::Field(field) = &step {
                name = format!("{name}.{field}");
            }
            values = self.apply_step(value, step, &name, if k + 1 == rest.len() { nargout } else { 1 })?;
        }
        Ok(values)
    }

    fn step(&mut self, base: &Value, accessor: &Accessor) -> Result<Step> {
        Ok(match &accessor.kind {
            AccessorKind::Paren(args) if base.class_name() == "function_handle" => Step::Paren(self.list(args)?),
            AccessorKind::Paren(subscripts) => Step::Paren(self.subscripts(base, subscripts)?),
            AccessorKind::Brace(subscripts) => Step::Brace(self.subscripts(base, subscripts)?),
            AccessorKind::Field(name) => Step::Field(name.clone()),
            AccessorKind::DynamicField(name) => {
                let name = self.value(name)?;
                Step::Field(self.known_text(&name, "a field's name")?)
            }
        })
    }

    fn subscripts(&mut self, base: &Value, exprs: &[Expr]) -> Result<Vec<Value>> {
        let dims = if let Value::Absent(_) = base { self.extents(&[0, 0]) } else { self.dims_of(base) };
        let mut subscripts = Vec::new();
        for (k, expr) in exprs.iter().enumerate() {
            let seen = self.folded_dims(&dims, subscripts.len() + exprs.len() - k);
            self.ends.push(seen[subscripts.len()]);
            let values = self.values(expr, 1);
            self.ends.pop();
            subscripts.extend(values?);
        }
        Ok(subscripts)
    }

    fn apply_step(&mut self, value: Value, step: Step, name: &str, nargout: usize) -> Result<Vec<Value>> {
        match (value, step) {
            (handle, Step::Paren(args)) if handle.class_name() == "function_handle" => {
                self.call_value(&handle, args, nargout)
            }
            (value, Step::Paren(subscripts)) => Ok(vec![self.select(&value, &subscripts, name)?]),
            (value @ Value::Compound(Shape::Cell(_), _), Step::Brace(subscripts)) => {
                let Value::Compound(_, items) = self.select(&value, &subscripts, name)? else { return Ok(Vec::new()) };
                Ok(items)
            }
            (value, Step::Field(field)) if value.field_names().is_some() => self.field(&value, &field, name),
            (value, step) => {
                let what = if let Step::Field(_) = step { "has no fields" } else { "cannot be indexed with braces" };
                Err(self.refusal(format!("`{name}` is a {}, which {what}", value.class_name()), ""))
            }
        }
    }

    fn field(&mut self, value: &Value, field: &str, name: &str) -> Result<Vec<Value>> {
        let names = value.field_names().unwrap_or_default();
        match (value, names.iter().position(|own| own == field)) {
            (Value::Compound(Shape::StructList(_), items), _) => {
                Ok(items.iter().map(|item| self.field(item, field, name)).collect::<Result<Vec<_>>>()?.concat())
            }
            (Value::Compound(Shape::Records(_), fields), Some(k)) => {
                let array = self.array_of(&fields[k])?;
                let count = self.numel(&array);
                let Some(count) = self.ir.graph.as_int(count) else {
                    let one = self.ir.graph.int(1);
                    return Ok(vec![
                        Array { lineage: Lineage::List, ..self.reshaped(&array, vec![one, count]) }.into(),
                    ]);
                };
                let element = |k| {
                    let element = self.element_at(&array, k);
                    self.scalar(element).into()
                };
                Ok((0..count as usize).map(element).collect())
            }
            (Value::Compound(_, fields), Some(k)) => Ok(vec![self.present(fields[k].clone(), &format!("`{name}`"))?]),
            _ => Err(self
                .fail("MATLAB:nonExistentField", &format!("`{name}` is not among the fields: {}", names.join(", ")))),
        }
    }

    /// `value(subscripts)`
    pub(super) fn select(&mut self, value: &Value, subscripts: &[Value], name: &str) -> Result<Value> {
        match value {
            _ if subscripts.is_empty() => Ok(value.clone()),
            Value::Array(array) => Ok(self.index(array, subscripts, name)?.into()),
            Value::Compound(Shape::Records(names), fields) => {
                let fields =
                    fields.iter().map(|field| self.select(field, subscripts, name)).collect::<Result<Vec<_>>>()?;
                Ok(self.records(names.clone(), fields))
            }
            _ => {
                let (cell, dims, items) = listed(value);
                let numbers = self.known_array(numbered(&dims));
                let chosen = self.index(&numbers, subscripts, name)?;
                match self.known_elements(&chosen) {
                    Some(chosen) => Ok(gathered(cell, &chosen, &items)),
                    None if self.is_scalar(&chosen) && !items.is_empty() => {
                        let number = self.first_element(&chosen);
                        let (number, _) = self.ir.graph.index_of(number);
                        let item = self.switch_on(number, 1, items.len(), &mut |_, k| Ok(vec![items[k].clone()]))?;
                        if let Value::Conflict(_) = item[0] {
                            return Err(self.needs_constant("a subscript into items of different types"));
                        }
                        Ok(relisted(cell, vec![1, 1], item))
                    }
                    None => match self.as_records(value).filter(|(names, _)| !names.is_empty()) {
                        Some((names, fields)) => {
                            self.select(&Value::Compound(Shape::Records(names), fields), subscripts, name)
                        }
                        None => Err(self.needs_constant("a subscript that takes several cells, or structs of arrays,")),
                    },
                }
            }
        }
    }

    /// Runs `arm` for the one of `count` cases that `tag - first` names.
    pub(super) fn switch_on(
        &mut self,
        tag: Val,
        first: i64,
        count: usize,
        arm: &mut dyn FnMut(&mut Self, usize) -> Result<Vec<Value>>,
    ) -> Result<Vec<Value>> {
        if count == 1 {
            return arm(self, 0);
        }
        let is_last = self.ir.graph.equals(tag, first + count as i64 - 1);
        self.fork(is_last, &[], &mut |this, last| {
            if last { arm(this, count - 1) } else { this.switch_on(tag, first, count - 1, arm) }
        })
    }

    /// What a `for` loop over `columns` sees on a trip.
    pub(super) fn column(&mut self, columns: &Value, position: Val) -> Result<Value> {
        let dims = self.dims_of(columns);
        let Value::Array(array) = columns else {
            let number = self.ir.graph.offset(position, 1);
            let subscripts = [self.text(":"), self.scalar(number).into()];
            return self.select(columns, &subscripts, "the loop's values");
        };
        let count = self.ir.graph.product(&dims[1..]);
        let column = self.build(array.ty, &dims[..1], &[array], &mut |this, at| {
            Ok(this.element(array, &[(at.position, dims[0]), (position, count)]))
        });
        Ok(column?.into())
    }

    /// How many values a target takes: `[c{1:n}]` takes several.
    pub(super) fn target_count(&mut self, target: &Target) -> Result<usize> {
        let [Accessor { kind: AccessorKind::Brace(exprs), .. }] = target.accessors.as_slice() else { return Ok(1) };
        let base = self.binding(&target.name.text).unwrap_or(Value::UNDEFINED);
        let (_, subscripts) = self.nested(|this| this.subscripts(&base, exprs));
        let subscripts = subscripts?;
        let dims = self.dims_of(&base);
        let seen = self.folded_dims(&dims, subscripts.len());
        let mut count = 1;
        for (subscript, extent) in subscripts.iter().zip(seen) {
            let dims = if self.is_colon(subscript) { vec![extent] } else { self.dims_of(subscript) };
            count *= self.fixed_numel(&dims).ok_or_else(|| self.needs_constant("the number of cells assigned"))?;
        }
        Ok(count)
    }

    /// Assigns to a part of a variable, or deletes that part.
    pub(super) fn update(&mut self, target: &Target, values: Option<Vec<Value>>) -> Result<()> {
        let name = &target.name.text;
        let mut old = self.binding(name).unwrap_or(Value::UNDEFINED);
        if self.frame().growable.contains(name) {
            old.each_array(&mut |array| array.lineage = Lineage::Growing);
        }
        let seen = &self.observed.growing;
        self.frame_mut().grows = !seen.is_empty() && seen.contains(&crate::assignment_key(self.resolver, target.span));
        let new = self.updated(old, &target.accessors, values, name);
        self.frame_mut().grows = false;
        self.bind(name, new?)
    }

    fn updated(&mut self, old: Value, path: &[Accessor], values: Option<Vec<Value>>, name: &str) -> Result<Value> {
        let Some((accessor, rest)) = path.split_first() else {
            return Ok(values.and_then(|values| values.into_iter().next()).unwrap_or(Value::UNDEFINED));
        };
        // What was never assigned holds no elements, so updating it creates it. An array of a size that only some
        // other path gave it would not be that.
        let old = match old {
            Value::Maybe(_, _, ref value)
                if self.loop_depth == 0
                    && matches!(&**value, Value::Array(array) if self.fixed_numel(&array.dims).is_some()) =>
            {
                self.present(old, &format!("`{name}`"))?
            }
            Value::Maybe(_, _, value) => *value,
            Value::Absent(_) => Value::Absent(Absence::Undefined),
            _ => self.present(old, name)?,
        };
        let origin = self.origin;
        let step = self.step(&old, accessor)?;
        self.origin = origin;
        let vacant = self.is_vacant(&old);
        match (step, values) {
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
                fields[at] = self.updated(fields[at].clone(), rest, values, &format!("{name}.{field}"))?;
                Ok(Value::Compound(Shape::Struct(names), fields))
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
                let values: Option<Vec<_>> =
                    values.map(|all| all.into_iter().map(|value| self.shareable(value, &subscripts)).collect());
                let several = values.as_ref().filter(|values| values.len() != 1).cloned();
                self.replaced_items(old, cell, &subscripts, name, &mut |this, k, item| match &several {
                    Some(several) => Ok(several[k].clone()),
                    None => this.updated(item, rest, values.clone(), name),
                })
            }
        }
    }

    /// Whether `s(subscripts).field = value` is best kept as one array a field.
    fn keeps_records(&mut self, old: &Value, subscripts: &[Value], rest: &[Accessor], value: &Value) -> bool {
        let varying = self.moves(old, subscripts);
        let scalar = matches!(value, Value::Array(array) if self.is_scalar(array));
        let records = matches!(old, Value::Compound(Shape::Records(_), _));
        rest.len() == 1 && scalar && (records || varying && self.as_records(old).is_some())
    }

    /// The field names and arrays of a struct array whose fields are all scalars.
    pub(super) fn as_records(&mut self, value: &Value) -> Option<(Vec<String>, Vec<Value>)> {
        let names = value.field_names().unwrap_or_default().to_vec();
        match value {
            Value::Compound(Shape::Records(_), fields) => return Some((names, fields.clone())),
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

    fn replaced_records(&mut self, old: Value, subscripts: &[Value], new: &Value, name: &str) -> Result<Value> {
        let (Some((mut names, mut fields)), Some((given, values))) = (self.as_records(&old), self.as_records(new))
        else {
            return Err(self.needs_constant("a subscript into a struct array whose fields are not all scalars"));
        };
        let mut dims = if self.is_vacant(&old) { self.extents(&[0, 0]) } else { self.dims_of(&old) };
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
        for field in &mut fields {
            let array = self.array_of(field)?;
            *field = self.grown(array, &dims)?.into();
        }
        let was_plain = matches!(old, Value::Compound(Shape::Struct(_), _));
        Ok(if was_plain { self.records(names, fields) } else { Value::Compound(Shape::Records(names), fields) })
    }

    /// A struct array from one array a field; a plain struct if those are scalars.
    fn records(&mut self, names: Vec<String>, fields: Vec<Value>) -> Value {
        let dims = self.dims_of(&fields[0]);
        let one = self.fixed_numel(&dims) == Some(1);
        Value::Compound(if one { Shape::Struct(names) } else { Shape::Records(names) }, fields)
    }

    /// Whether the struct that `subscripts` name may differ from trip to trip. In a loop `s(end + 1)` looks constant
    /// while `s` still has its first size.
    fn moves(&mut self, old: &Value, subscripts: &[Value]) -> bool {
        let starting = self.is_vacant(old) || matches!(old, Value::Compound(Shape::Struct(_), _));
        subscripts.iter().any(|subscript| self.known(subscript).is_none())
            || self.loop_depth > 0 && starting && self.as_records(old).is_some()
    }

    /// `old(subscripts) = new`
    fn replaced(&mut self, old: Value, subscripts: &[Value], new: &Value, name: &str) -> Result<Value> {
        let of_scalars = new.field_names().is_some_and(|names| !names.is_empty()) && self.as_records(new).is_some();
        let varying = of_scalars && self.moves(&old, subscripts);
        match (&old, new) {
            (Value::Absent(_), Value::Array(_)) => {
                let empty = self.empty();
                self.replaced(empty, subscripts, new, name)
            }
            (Value::Array(array), Value::Array(value)) => {
                Ok(self.assign(array.clone(), subscripts, value, name)?.into())
            }
            (Value::Compound(Shape::Records(_), _), _) => self.replaced_records(old, subscripts, new, name),
            _ if varying => self.replaced_records(old, subscripts, new, name),
            _ if self.is_vacant(&old) || old.class_name() == new.class_name() => {
                let (cell, _, items) = listed(&self.shareable(new.clone(), subscripts));
                self.replaced_items(old, cell, subscripts, name, &mut |_, k, _| {
                    Ok(items[k.min(items.len() - 1)].clone())
                })
            }
            _ => Err(self
                .refusal(format!("a {} cannot be stored in `{name}`, a {}", new.class_name(), old.class_name()), "")),
        }
    }

    /// With run-time subscripts every item may receive the value, so none may take over its memory.
    fn shareable(&mut self, value: Value, subscripts: &[Value]) -> Value {
        if subscripts.iter().all(|subscript| self.known(subscript).is_some()) { value } else { self.snapshot(value) }
    }

    /// Replaces cells or structs. Constant subscripts grow the container as needed.
    fn replaced_items(
        &mut self,
        old: Value,
        cell: bool,
        subscripts: &[Value],
        name: &str,
        new: &mut Replacement<'_, Self>,
    ) -> Result<Value> {
        let subscripts = match self.constant_subscripts(subscripts) {
            Ok(constant) => constant,
            // Where a loop can be unrolled, that makes the subscript a constant, and the code far simpler.
            Err(stop) if self.unrollable > 0 || self.is_vacant(&old) => return Err(stop),
            Err(stop) => return self.replaced_any_item(&old, subscripts, name, new)?.ok_or(stop),
        };
        let (_, dims, mut items) = if self.is_vacant(&old) { (cell, vec![0, 0], Vec::new()) } else { listed(&old) };
        let mut numbers = array::Value::from(numbered(&dims));
        let chosen = array::assign(&mut numbers, &subscripts, 0.0.into())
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
            self.unify_fields(&mut items);
        }
        Ok(relisted(cell, grown, items))
    }

    /// Replaces the one item that run-time subscripts name, if every item can hold both its old and its new value.
    fn replaced_any_item(
        &mut self,
        old: &Value,
        subscripts: &[Value],
        name: &str,
        new: &mut Replacement<'_, Self>,
    ) -> Result<Option<Value>> {
        let (cell, dims, mut items) = listed(old);
        let numbers = self.known_array(numbered(&dims));
        let chosen = self.index(&numbers, subscripts, name)?;
        if !self.is_scalar(&chosen) || matches!(old, Value::Compound(Shape::Records(_), _)) {
            return Ok(None);
        }
        let number = self.first_element(&chosen);
        let (number, _) = self.ir.graph.index_of(number);
        for (k, item) in items.iter_mut().enumerate() {
            let is_chosen = self.ir.graph.equals(number, k as i64 + 1);
            let mut arm =
                |this: &mut Self, taken| Ok(vec![if taken { new(this, 0, item.clone())? } else { item.clone() }]);
            *item = self.fork(is_chosen, &[], &mut arm)?.remove(0);
        }
        let fits =
            |item: &Value| !matches!(item, Value::Conflict(_)) && (cell || item.field_names() == old.field_names());
        let fits = items.iter().all(fits);
        Ok(fits.then(|| relisted(cell, dims, items)))
    }

    /// Gives every struct the fields that any of them has.
    pub(super) fn unify_fields(&mut self, items: &mut [Value]) {
        let mut names: Vec<String> = Vec::new();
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

    fn constant_subscripts(&mut self, subscripts: &[Value]) -> Result<Vec<Subscript>> {
        let known =
            subscripts.iter().map(|subscript| self.known(subscript).map(Subscript::Value)).collect::<Option<_>>();
        known.ok_or_else(|| self.needs_constant("the place of a cell or a struct that is assigned"))
    }

    /// `old(subscripts) = []`
    fn without(&mut self, old: &Value, subscripts: &[Value], name: &str) -> Result<Value> {
        let dims = self.dims_of(old);
        let seen = self.folded_dims(&dims, subscripts.len());
        let mut partial = (0..subscripts.len()).filter(|&k| !self.is_colon(&subscripts[k])).collect::<Vec<_>>();
        let dim = partial.pop().unwrap_or(0);
        if !partial.is_empty() {
            return Err(self.refusal("a deletion can have only one subscript that is not `:`", ""));
        }
        let (yes, no, one) = (self.ir.graph.truth(true), self.ir.graph.truth(false), self.ir.graph.int(1));
        let (keep, no) = (self.filled(yes, vec![one, seen[dim]]), self.scalar(no));
        let mut kept = subscripts.to_vec();
        let keep = self.assign_within(keep, &subscripts[dim..=dim], &no, name)?;
        kept[dim] = self.snapshot(keep.into());
        let old = self.snapshot(old.clone());
        let left = self.select(&old, &kept, name)?;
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

/// Whether a container is a cell array, its size and its items. Any other value is a list of itself.
pub(super) fn listed(value: &Value) -> (bool, Vec<usize>, Vec<Value>) {
    match value {
        Value::Compound(Shape::Cell(dims), items) => (true, dims.clone(), items.clone()),
        Value::Compound(Shape::StructList(dims), items) => (false, dims.clone(), items.clone()),
        _ => (false, vec![1, 1], vec![value.clone()]),
    }
}

pub(super) fn relisted(cell: bool, dims: Vec<usize>, mut items: Vec<Value>) -> Value {
    match (cell, items.len()) {
        (true, _) => Value::Compound(Shape::Cell(dims), items),
        (false, 1) => items.remove(0),
        (false, _) => Value::Compound(Shape::StructList(dims), items),
    }
}

/// The numbers from 1 up, in this shape. Rearranging them tells how to rearrange a container.
pub(super) fn numbered(dims: &[usize]) -> array::Array {
    array::Array::new(dims, (1..=dims.iter().product::<usize>()).map(|number| number as f64).collect())
}

pub(super) fn gathered(cell: bool, numbers: &array::Array, items: &[Value]) -> Value {
    let chosen = numbers.to_f64s().iter().map(|&number| items[number as usize - 1].clone()).collect();
    relisted(cell, numbers.dims().to_vec(), chosen)
}
