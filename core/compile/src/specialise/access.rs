//! Chains of `(...)`, `{...}` and `.field`, read and assigned. Containers are resolved here; arrays in `arrays`.

use mat2cuda_array::{self as array, Class, Subscript};
use mat2cuda_syntax::ast::{Accessor, AccessorKind, Expr, ExprKind, Target};

use super::mixed::any_mixed;
use super::value::{Absence, Array, Lineage, SMALL, Shape, Value};
use super::{Result, Specialiser};
use crate::ir::{Ty, Val};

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
            let value = self.single_value(value, &name)?;
            let step = self.step(&value, accessor)?;
            self.locate(whole.span);
            if let Step::Field(field) = &step {
                name = format!("{name}.{field}");
            }
            values = self.apply_step(value, step, &name, if k + 1 == rest.len() { nargout } else { 1 })?;
        }
        Ok(values)
    }

    /// What may be a list of run-time length, or `[]` in place of a container, as the one value that is needed.
    fn single_value(&mut self, value: Value, name: &str) -> Result<Value> {
        let value = self.only_item(value)?;
        self.present(value, &format!("an item of `{name}`"))
    }

    /// The one item of a list of run-time length.
    pub(super) fn only_item(&mut self, value: Value) -> Result<Value> {
        let what = "outside brackets, a list of run-time length such as `c{:}` or `s.field`";
        match value {
            Value::Array(list @ Array { lineage: Lineage::List, .. }) => {
                let only = self.only_element(&list, what)?;
                Ok(self.scalar(only).into())
            }
            Value::Compound(Shape::Spread, cells) => {
                let only = self.rearrange_items(&cells[0], &mut |this, numbers| {
                    this.only_element(numbers, what).map(|number| this.scalar(number))
                })?;
                Ok(listed(&only).2.remove(0))
            }
            _ => Ok(value),
        }
    }

    /// The items of a cell array as a list.
    fn items_of(&mut self, cells: Value) -> Result<Vec<Value>> {
        let dims = self.dims_of(&cells);
        match self.fixed_numel(&dims).filter(|&count| count <= SMALL) {
            _ if !cells.is_collection() => Ok(listed(&cells).2),
            Some(count) => (1..=count)
                .map(|k| {
                    let number = self.number(k as f64);
                    Ok(listed(&self.select(&cells, &[number], "")?).2.remove(0))
                })
                .collect(),
            None => Ok(vec![Value::Compound(Shape::Spread, vec![cells])]),
        }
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
            (value, Step::Brace(subscripts)) if value.class_name() == "cell" => {
                let cells = self.select(&value, &subscripts, name)?;
                self.items_of(cells)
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
            (Value::Compound(Shape::Collection(_), _), Some(_)) => {
                let cells = self.collection(value, false)?.field(field).map(Value::from);
                cells.map_or(Ok(Vec::new()), |cells| self.items_of(cells))
            }
            (Value::Compound(Shape::Collection(_), _), None) if names.is_empty() => Ok(Vec::new()),
            (Value::Compound(_, fields), Some(k)) if matches!(fields[k], Value::Maybe(_, Absence::Blank, _)) => {
                Ok(vec![fields[k].clone()])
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
            Value::Mixed(_) => {
                self.one_by_class(vec![value.clone()], &mut |this, own| this.select(&own[0], subscripts, name))
            }
            Value::Compound(Shape::Records(names), fields) => {
                let fields =
                    fields.iter().map(|field| self.select(field, subscripts, name)).collect::<Result<Vec<_>>>()?;
                Ok(self.records(names.clone(), fields))
            }
            Value::Compound(Shape::Collection(_), _) => {
                self.rearrange_items(value, &mut |this, numbers| this.index(numbers, subscripts, name))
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
                        if matches!(item[0], Value::Conflict(_)) || any_mixed(&item) && self.unrollable > 0 {
                            return Err(self.needs_constant("a subscript into items of different types"));
                        }
                        Ok(relisted(cell, vec![1, 1], item))
                    }
                    None => match self.as_records(value).filter(|(names, _)| !names.is_empty()) {
                        Some((names, fields)) => {
                            self.select(&Value::Compound(Shape::Records(names), fields), subscripts, name)
                        }
                        None => {
                            self.allow_collection("a subscript that takes several cells or structs")?;
                            self.rearrange_items(value, &mut |_, _| Ok(chosen.clone()))
                        }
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
        let mut dims = self.dims_of(columns);
        // What is a row or `[]` gives scalars.
        if self.ir.graph.facts(dims[0]).hi == 1.0 {
            let row = self.ir.graph.equals(dims[0], 1);
            self.check(row, "mat2cuda:noRows", "this loop runs over columns that have no rows", &[])?;
            dims[0] = self.ir.graph.int(1);
        }
        let Value::Array(array) = columns else {
            let number = self.ir.graph.offset(position, 1);
            let rows = if self.ir.graph.as_int(dims[0]) == Some(1) { self.number(1.0) } else { self.text(":") };
            let subscripts = [rows, self.scalar(number).into()];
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
            // Any other number of cells is an error when they are assigned.
            count *= self.fixed_numel(&dims).unwrap_or(1);
        }
        Ok(count)
    }

    /// `[s.field] = ...` and `[s(subscripts).field] = ...` on several structs. False for any other assignment.
    pub(super) fn assign_each_struct(&mut self, target: &Target, source: &Expr) -> Result<bool> {
        let (name, colon) = (&target.name.text, self.text(":"));
        let old = self.binding(name).filter(|old| old.field_names().is_some());
        let (Some(old), Some((last, path))) = (old, target.accessors.split_last()) else { return Ok(false) };
        let exprs = match (path, &last.kind) {
            (_, AccessorKind::Paren(_) | AccessorKind::Brace(_)) => return Ok(false),
            ([], _) if !matches!(old, Value::Compound(Shape::Struct(_), _)) && !self.is_vacant(&old) => None,
            ([Accessor { kind: AccessorKind::Paren(exprs), .. }], _) => Some(exprs),
            _ => return Ok(false),
        };
        let source_text = &self.frame().scope.source.text[..target.span.start as usize];
        if !source_text.trim_end().ends_with('[') {
            return Ok(false);
        }
        let subscripts = exprs.map_or(Ok(vec![colon]), |exprs| self.subscripts(&old, exprs))?;
        let (dims, number) = (self.dims_of(&old), self.ir.graph.offset(self.position, 1));
        let number = self.ir.graph.cast(number, Ty::DOUBLE);
        let numbers = self.filled(number, dims).into();
        let places = match &subscripts[..] {
            [only] if !self.is_colon(only) && only.class_name() != "logical" => only.clone(),
            _ => self.select(&numbers, &subscripts, name)?,
        };
        let dims = self.dims_of(&places);
        let values = match (crate::screen::as_call(source), self.fixed_numel(&dims)) {
            (Some((callee, _, [only])), _) if callee == ["deal"] => {
                let args = vec![Value::cell_row(vec![self.value(only)?]), self.row(&dims).into()];
                self.call_builtin("repmat", args)?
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
            Value::Maybe(present, Absence::Blank, value) if matches!(*value, Value::Compound(..)) => {
                let origin = self.origin;
                let mut arm = |this: &mut Self, present| {
                    this.origin = origin;
                    let old = if present { (*value).clone() } else { Value::UNDEFINED };
                    Ok(vec![this.updated(old, path, values.clone(), name)?])
                };
                return Ok(self.fork(present, &[], &mut arm)?.remove(0));
            }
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
                    Ok(vec![this.updated(only, path, values.clone(), name)?])
                };
                Ok(self.fork(none, &[], &mut arm)?.remove(0))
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
                let several = values.as_ref().filter(|values| values.len() != 1).cloned();
                let fixed = self.replaced_items(&old, cell, &subscripts, &mut |this, k, item| match &several {
                    Some(several) => Ok(several[k].clone()),
                    None => this.updated(item, rest, values.clone(), name),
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
        let new = &mut |this: &mut Self, item| this.updated(item, rest, values.clone(), name);
        Ok(self.update_item(old, (subscripts, field.as_deref()), !rest.is_empty(), name, new)?.into())
    }

    /// Whether `s(subscripts).field = value` is best kept as one array a field.
    fn keeps_records(&mut self, old: &Value, subscripts: &[Value], rest: &[Accessor], value: &Value) -> bool {
        let varying = self.moves(old, subscripts);
        let scalar = matches!(value, Value::Array(array) if self.is_scalar(array));
        let records = matches!(old, Value::Compound(Shape::Records(_), _));
        let [Accessor { kind: AccessorKind::Field(field), .. }] = rest else { return false };
        scalar && (records || varying) && self.fits_records(old, &Value::structure([(field.clone(), value.clone())]))
    }

    /// Whether `old` can be one array a field, and stay so when it takes the fields of `new`.
    fn fits_records(&mut self, old: &Value, new: &Value) -> bool {
        let both = self.nested(|this| this.as_records(old).zip(this.as_records(new))).1;
        let Some(((names, fields), (given, values))) = both else { return false };
        // An array has no `[]` for the structs that lack a field so far.
        let blanks_show = names != given && self.frame().liveness.tests_fields;
        let alike = |(name, value): (&String, &Value)| {
            let own = names.iter().position(|own| own == name).map(|k| &fields[k]);
            own.is_none_or(|own| own.class_name() == value.class_name() || self.is_vacant(own))
        };
        !blanks_show && given.iter().zip(&values).all(alike)
    }

    /// The field names and arrays of a struct array whose fields are all scalars.
    pub(super) fn as_records(&mut self, value: &Value) -> Option<(Vec<String>, Vec<Value>)> {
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

    fn replaced_records(&mut self, old: Value, subscripts: &[Value], new: &Value, name: &str) -> Result<Value> {
        let (mut names, mut fields) = self.as_records(&old).unwrap_or_default();
        let (given, values) = self.as_records(new).unwrap_or_default();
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
        let records = matches!(old, Value::Compound(Shape::Records(_), _));
        let varying = new.field_names().is_some_and(|names| !names.is_empty())
            && (records || self.moves(&old, subscripts))
            && self.fits_records(&old, new);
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
                let (cell, _, items) = listed(new);
                let listable = !matches!(new, Value::Compound(Shape::Collection(_) | Shape::Records(_), _));
                let item = &mut |_: &mut Self, k: usize, _| Ok(items[k.min(items.len() - 1)].clone());
                if listable && let Some(fixed) = self.replaced_items(&old, cell, subscripts, item)? {
                    return Ok(fixed);
                }
                let old = self.collection(&old, new.class_name() == "cell")?;
                Ok(self.replace_items(old, subscripts, new, name)?.into())
            }
            _ => Err(self
                .refusal(format!("a {} cannot be stored in `{name}`, a {}", new.class_name(), old.class_name()), "")),
        }
    }

    /// Replaces cells or structs, unless that takes a collection. Constant subscripts grow the container as needed.
    fn replaced_items(
        &mut self,
        old: &Value,
        cell: bool,
        subscripts: &[Value],
        new: &mut Replacement<'_, Self>,
    ) -> Result<Option<Value>> {
        if matches!(old, Value::Compound(Shape::Collection(_) | Shape::Records(_), _)) {
            return Ok(None);
        }
        let known = subscripts.iter().map(|subscript| self.known(subscript).map(Subscript::Value));
        let Some(subscripts) = known.collect::<Option<Vec<_>>>() else {
            return self.allow_collection("the place of a cell or a struct that is assigned").map(|()| None);
        };
        let (_, dims, mut items) = if self.is_vacant(old) { (cell, vec![0, 0], Vec::new()) } else { listed(old) };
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
        Ok(Some(relisted(cell, grown, items)))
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

    /// `old(subscripts) = []`
    fn without(&mut self, old: &Value, subscripts: &[Value], name: &str) -> Result<Value> {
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
