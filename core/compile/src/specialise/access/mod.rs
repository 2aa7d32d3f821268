//! Chains of `(...)`, `{...}` and `.field`. Containers are resolved here; arrays in `arrays`.

mod companions;
mod created;
mod records;
mod unseen;
mod update;

use mat2cuda_array as array;
use mat2cuda_syntax::ast::{Accessor, AccessorKind, Expr, ExprKind};

use super::emptied::oriented;
use super::mixed::any_mixed;
use super::value::{Absence, Array, Lineage, SMALL, Shape, Value};
use super::{Result, Specialiser};
use crate::ir::{IntOp, Ty, Val};

/// An accessor with its subscripts evaluated.
enum Step {
    Paren(Vec<Value>),
    Brace(Vec<Value>),
    Field(String),
}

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

    /// The first `count` items of a list of run-time length. If they are `dealt`, it has that many or one for all.
    pub(super) fn first_items(&mut self, list: &Value, count: usize, dealt: bool) -> Result<Vec<Value>> {
        let items = if let Value::Compound(_, cells) = list { &cells[0] } else { list };
        let dims = self.dims_of(items);
        let graph = &mut self.ir.graph;
        let (given, wanted) = (graph.product(&dims), graph.int(count as i64));
        let ways = if dealt {
            vec![graph.equal(given, wanted), graph.equals(given, 1)]
        } else {
            vec![graph.at_most(wanted, given)]
        };
        let enough = graph.any(&ways);
        self.check(
            enough,
            "MATLAB:needMoreRhsOutputs",
            &format!("the right side gives %g values, not {count}"),
            &[given],
        )?;
        let item = |k: i64| {
            let number = self.ir.graph.int(k);
            let number = self.ir.graph.int_op(IntOp::Min, number, given);
            let number = self.scalar(number).into();
            Ok(listed(&self.select(items, &[number], "the list")?).2.remove(0))
        };
        (1..=count as i64).map(item).collect()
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
        let dims = match base {
            Value::Absent(_) => self.extents(&[0, 0]),
            Value::Array(array) if exprs.len() > 1 => self.settled(array.clone()).dims,
            _ => self.dims_of(base),
        };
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
            (value, Step::Paren(subscripts)) => Ok(vec![self.part(value, subscripts, name)?]),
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
            (Value::Compound(Shape::StructList(dims), _), _) if dims.contains(&0) => Ok(Vec::new()),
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

    /// `value(subscripts)`, with the size that it has when `value` or a mask turns out to be 1-by-1.
    fn part(&mut self, value: Value, subscripts: Vec<Value>, name: &str) -> Result<Value> {
        let run = &mut |this: &mut Self, args: Vec<Value>| {
            let part = this.select(&args[0], &args[1..], name)?;
            let [whole, Value::Array(only)] = &args[..] else { return Ok(vec![part]) };
            let (dims, count, one) = (this.dims_of(whole), this.numel(only), this.ir.graph.int(1));
            let (single, size) = match only.dims[..] {
                _ if this.in_library() || count == one => return Ok(vec![part]),
                _ if only.ty == Ty::LOGICAL => {
                    let null = this.extents(&[0, 0]);
                    let tests = [this.ir.graph.equal(count, one), this.same_dims(&only.dims, &null)];
                    (this.ir.graph.any(&tests), [0, 0])
                }
                [rows, _] if rows == one => (this.is_single(&dims), [1, 0]),
                [_, cols] if cols == one => (this.is_single(&dims), [0, 1]),
                _ => return Ok(vec![part]),
            };
            Ok(vec![this.sized_if_empty(part, single, size)])
        };
        let args = [vec![value], subscripts].concat();
        // Among several subscripts only the number of elements counts.
        let is_shapeless = |k: usize| k > 0 && args.len() > 2;
        let args =
            args.iter().enumerate().map(|(k, arg)| if is_shapeless(k) { oriented(arg.clone()) } else { arg.clone() });
        Ok(self.keeping_orientation(args.collect(), run)?.remove(0))
    }

    /// Whether a vector has one element. Any other array has no orientation to keep.
    fn is_single(&mut self, dims: &[Val]) -> Val {
        match dims.iter().filter(|&&dim| self.ir.graph.as_int(dim) != Some(1)).collect::<Vec<_>>()[..] {
            [&length] => self.ir.graph.equals(length, 1),
            _ => self.ir.graph.truth(false),
        }
    }

    /// `value(subscripts)`, where vectors keep their orientation.
    pub(super) fn select(&mut self, value: &Value, subscripts: &[Value], name: &str) -> Result<Value> {
        match value {
            _ if subscripts.is_empty() => Ok(value.clone()),
            _ if subscripts.iter().any(|subscript| self.may_be_mask(subscript)) => {
                self.one_by_class(subscripts.to_vec(), &mut |this, own| this.select(value, &own, name))
            }
            Value::Array(array) => Ok(self.index(array, subscripts, name)?.into()),
            Value::Mixed(mixed) if self.is_main_or_empty(mixed) => self.part_of_main(mixed, subscripts, name),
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
                    Some(chosen) if dims.contains(&0) && !chosen.is_empty() => {
                        Err(self.fail("MATLAB:badsubscript", &format!("`{name}` is empty")))
                    }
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
        (false, _) if dims.contains(&0) => {
            Value::no_structs(dims, items.first().and_then(Value::field_names).unwrap_or_default())
        }
        (false, 1) => items.remove(0),
        (false, _) => Value::Compound(Shape::StructList(dims), items),
    }
}

/// The numbers from 1 up, in this shape. Rearranging them tells how to rearrange a container.
pub(super) fn numbered(dims: &[usize]) -> array::Array {
    array::Array::new(dims, (1..=dims.iter().product::<usize>()).map(|number| number as f64).collect())
}

pub(super) fn gathered(cell: bool, numbers: &array::Array, items: &[Value]) -> Value {
    if !cell && numbers.is_empty() {
        return relisted(cell, numbers.dims().to_vec(), items.to_vec());
    }
    let chosen = numbers.to_f64s().iter().map(|&number| items[number as usize - 1].clone()).collect();
    relisted(cell, numbers.dims().to_vec(), chosen)
}
