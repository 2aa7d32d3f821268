//! Cell and struct arrays whose size, or the item in hand, is known only at run time. They dissolve into matrices
//! with a column for each item, so that indexing, growth and deletion are those of arrays.

mod layout;
mod types;

use std::rc::Rc;

use self::layout::{Form, Items, Layout, arrays, take};
use super::access::listed;
use super::value::{Array, Lineage, Shape, Value};
use super::{Result, Specialiser};
use crate::ir::{IntOp, Ty, Val};

/// The type of a collection. The first of its parts has its size; those of each member follow.
#[derive(Clone, PartialEq)]
pub(super) struct Contents {
    /// Of a struct array; none for a cell array, which has one member.
    pub fields: Option<Vec<String>>,
    members: Vec<Layout>,
}

impl Contents {
    pub fn join(&self, other: &Contents) -> Option<Contents> {
        let (own, theirs) = match (&self.fields, &other.fields) {
            (None, None) => {
                return Some(Contents { fields: None, members: vec![self.members[0].join(&other.members[0])] });
            }
            (own, theirs) => (own.as_ref()?, theirs.as_ref()?),
        };
        let names: Vec<_> = own.iter().chain(theirs.iter().filter(|name| !own.contains(name))).cloned().collect();
        let members = names.iter().map(|name| self.field(name).join(&other.field(name))).collect();
        Some(Contents { fields: Some(names), members })
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.fields.as_ref()?.iter().position(|own| own == name)
    }

    /// A field that is not there is `[]` in every struct, if there are any.
    fn field(&self, name: &str) -> Layout {
        let missing = if self.members.is_empty() { Layout::default() } else { Layout::BLANK };
        self.position(name).map_or(missing, |k| self.members[k].clone())
    }
}

#[derive(Clone)]
pub(super) struct Collection {
    /// Has the size, and remembers whether it has grown.
    frame: Array,
    fields: Option<Vec<String>>,
    members: Vec<Items>,
}

impl Collection {
    pub fn contents(&self) -> Contents {
        Contents { fields: self.fields.clone(), members: self.members.iter().map(|own| own.layout.clone()).collect() }
    }

    pub fn parts(self) -> Vec<Value> {
        [self.frame].into_iter().chain(self.members.into_iter().flat_map(|own| own.parts)).map(Value::from).collect()
    }

    /// The values of a field, as a cell array.
    pub fn field(&self, name: &str) -> Option<Collection> {
        let member = self.members[self.contents().position(name)?].clone();
        Some(Collection { frame: self.frame.clone(), fields: None, members: vec![member] })
    }

    pub fn without_fields(mut self, unwanted: &[String]) -> Collection {
        let both = self.fields.take().into_iter().flatten().zip(std::mem::take(&mut self.members));
        let (names, members) = both.filter(|(name, _)| !unwanted.contains(name)).unzip();
        Collection { fields: Some(names), members, ..self }
    }

    pub fn holds_numbers(&self) -> bool {
        self.members[0].layout.forms.iter().all(|form| matches!(form, Form::Array(ty, _) if *ty != Ty::CHAR))
    }

    /// Whether all its items are arrays of one class.
    fn is_plain(&self) -> bool {
        matches!(self.members[0].layout.forms[..], [Form::Array(..)])
    }
}

impl From<Collection> for Value {
    fn from(collection: Collection) -> Value {
        Value::Compound(Shape::Collection(Rc::new(collection.contents())), collection.parts())
    }
}

impl Specialiser<'_> {
    /// Asks for a constant instead of a collection, where unrolling a loop may give one and far simpler code.
    pub(super) fn allow_collection(&mut self, what: &str) -> Result<()> {
        if self.unrollable > 0 { Err(self.needs_constant(what)) } else { Ok(()) }
    }

    /// `cell(dims)`
    pub(super) fn blank_cells(&mut self, dims: Vec<Val>) -> Collection {
        let layout = if self.fixed_numel(&dims) == Some(0) { Layout::default() } else { Layout::BLANK };
        Collection { frame: self.frame_of(dims), fields: None, members: vec![Items { layout, parts: Vec::new() }] }
    }

    fn frame_of(&mut self, dims: Vec<Val>) -> Array {
        let yes = self.ir.graph.truth(true);
        self.filled(yes, dims)
    }

    /// Any cell or struct array as a collection. `[]` becomes an empty one, of cells if `cell`.
    pub(super) fn collection(&mut self, value: &Value, cell: bool) -> Result<Collection> {
        let dims = if let Value::Absent(_) = value { self.extents(&[0, 0]) } else { self.dims_of(value) };
        let (count, one) = (self.ir.graph.product(&dims), self.ir.graph.int(1));
        let fields = value.field_names().map(<[String]>::to_vec);
        match value {
            Value::Compound(Shape::Collection(contents), parts) => {
                let mut all = arrays(parts);
                let frame = all.remove(0);
                let all: Vec<_> = all.iter().map(|part| self.reshaped(part, vec![part.dims[0], count])).collect();
                let mut rest = &all[..];
                let member =
                    |layout: &Layout| Items { layout: layout.clone(), parts: take(&mut rest, layout.width()).to_vec() };
                return Ok(Collection { frame, fields, members: contents.members.iter().map(member).collect() });
            }
            _ if self.is_vacant(value) && (cell || value.class_name() == "cell") => return Ok(self.blank_cells(dims)),
            _ if self.is_vacant(value) => {
                let names = fields.unwrap_or_default();
                let members = vec![Items::default(); names.len()];
                return Ok(Collection { frame: self.frame_of(dims), fields: Some(names), members });
            }
            Value::Compound(Shape::Records(_), columns) => {
                let columns = arrays(columns);
                let frame = Array { lineage: columns[0].lineage.clone(), ..self.frame_of(dims) };
                let member = |column: &Array| Items {
                    layout: Layout { blank: false, forms: vec![Form::Array(column.ty, vec![layout::Extent::ONE; 2])] },
                    parts: vec![self.reshaped(column, vec![one, count])],
                };
                return Ok(Collection { frame, fields, members: columns.iter().map(member).collect() });
            }
            _ if fields.is_none() && value.class_name() != "cell" => {
                return Err(
                    self.refusal(format!("a {} stands where cells or structs are needed", value.class_name()), "")
                );
            }
            _ => {}
        }
        let mut singles = Vec::new();
        for item in listed(value).2 {
            let members = match (&fields, item) {
                (Some(_), Value::Compound(_, members)) => members,
                (_, item) => vec![item],
            };
            let members = members.iter().map(|member| self.item_of(member)).collect::<Result<_>>()?;
            singles.push(Collection { frame: self.frame_of(vec![one, one]), fields: fields.clone(), members });
        }
        Ok(Collection { frame: self.frame_of(dims), ..self.chained(&singles)? })
    }

    /// The same items, in contents that cover their own.
    pub(super) fn recast(&mut self, collection: &Collection, to: &Contents) -> Result<Collection> {
        let (count, own) = (self.numel(&collection.frame), collection.contents());
        let mut members = Vec::new();
        for (k, layout) in to.members.iter().enumerate() {
            let from = to.fields.as_ref().map_or(Some(0), |names| own.position(&names[k]));
            let items = from.map(|from| collection.members[from].clone()).unwrap_or_default();
            members.push(Items { parts: self.relaid(&items, layout, count)?, layout: layout.clone() });
        }
        Ok(Collection { frame: collection.frame.clone(), fields: to.fields.clone(), members })
    }

    fn common_contents(&mut self, all: &[Collection]) -> Result<Contents> {
        let joined = all.iter().try_fold(all[0].contents(), |so_far, next| so_far.join(&next.contents()));
        joined.ok_or_else(|| self.refusal("cells and structs cannot be in one array", ""))
    }

    /// A collection like `like`, each part of which `part` makes from its member's number and its own.
    fn with_parts(
        &mut self,
        like: &Collection,
        frame: Array,
        part: &mut dyn FnMut(&mut Self, usize, usize) -> Result<Array>,
    ) -> Result<Collection> {
        let mut members = like.members.clone();
        for (m, member) in members.iter_mut().enumerate() {
            member.parts = (0..member.parts.len()).map(|k| part(self, m, k)).collect::<Result<_>>()?;
        }
        Ok(Collection { frame, fields: like.fields.clone(), members })
    }

    /// The items of all the collections in one row.
    fn chained(&mut self, all: &[Collection]) -> Result<Collection> {
        let contents = self.common_contents(all)?;
        let all = all.iter().map(|own| self.recast(own, &contents)).collect::<Result<Vec<_>>>()?;
        let counts: Vec<_> = all.iter().map(|own| (self.numel(&own.frame), 1)).collect();
        let dims = vec![self.ir.graph.int(1), self.ir.graph.sum(&counts, 0)];
        let frame = self.frame_of(dims.clone());
        self.with_parts(&all[0], frame, &mut |this, m, k| {
            let parts: Vec<_> = all.iter().map(|own| &own.members[m].parts[k]).collect();
            let length =
                parts.iter().fold(parts[0].dims[0], |a, part| this.ir.graph.int_op(IntOp::Max, a, part.dims[0]));
            let padded = parts.iter().map(|&part| {
                let padded = this.padded(part, &[length, part.dims[1]])?;
                Ok(this.flattened(&padded).into())
            });
            let padded = padded.collect::<Result<_>>()?;
            let joined = this.concatenate(0, padded).and_then(|joined| this.array_of(&joined))?;
            Ok(this.reshaped(&joined, vec![length, dims[1]]))
        })
    }

    /// The numbers of the items, counted on from `before`, in the collection's shape.
    pub(super) fn numbers(&mut self, collection: &Collection, before: Val) -> Array {
        let number = self.ir.graph.sum(&[(self.position, 1), (before, 1)], 1);
        let number = self.ir.graph.cast(number, Ty::DOUBLE);
        Array { lineage: Lineage::Distinct, ..self.filled(number, collection.frame.dims.clone()) }
    }

    /// The items with these numbers. One is a plain cell or struct.
    pub(super) fn gather(&mut self, collection: &Collection, numbers: &Array) -> Result<Value> {
        if !self.is_scalar(numbers) {
            return Ok(self.gathered(collection, numbers)?.into());
        }
        let at = self.ir.graph.int(0);
        let at = self.column_of(numbers, at);
        let members = collection.members.iter().map(|member| self.item(&member.layout, &member.parts, at));
        let members = members.collect::<Result<_>>()?;
        Ok(Value::Compound(collection.fields.clone().map_or(Shape::Cell(vec![1, 1]), Shape::Struct), members))
    }

    fn column_of(&mut self, numbers: &Array, at: Val) -> Val {
        let number = self.linear(numbers, at);
        let number = self.ir.graph.index_of(number).0;
        self.ir.graph.offset(number, -1)
    }

    fn gathered(&mut self, collection: &Collection, numbers: &Array) -> Result<Collection> {
        let (count, frame) = (self.numel(numbers), self.frame_of(numbers.dims.clone()));
        self.with_parts(collection, frame, &mut |this, m, k| {
            let part = &collection.members[m].parts[k];
            this.build(part.ty, &[part.dims[0], count], &[part, numbers], &mut |this, at| {
                let column = this.column_of(numbers, at.subscripts[1]);
                Ok(this.element_of(part, &[at.subscripts[0], column]))
            })
        })
    }

    /// Does to the items of any cell or struct array what `rearrange` does to an array.
    pub(super) fn rearrange_items(
        &mut self,
        value: &Value,
        rearrange: &mut dyn FnMut(&mut Self, &Array) -> Result<Array>,
    ) -> Result<Value> {
        let (collection, zero) = (self.collection(value, false)?, self.ir.graph.int(0));
        let numbers = self.numbers(&collection, zero);
        let numbers = rearrange(self, &numbers)?;
        self.gather(&collection, &numbers)
    }

    pub(super) fn concatenate_collections(&mut self, dim: usize, values: &[Value], cell: bool) -> Result<Value> {
        let (mut all, mut numbers, mut before) = (Vec::new(), Vec::new(), self.ir.graph.int(0));
        for value in values {
            let wrapped = (cell && value.class_name() != "cell").then(|| Value::cell_row(vec![value.clone()]));
            let collection = self.collection(wrapped.as_ref().unwrap_or(value), cell)?;
            numbers.push(self.numbers(&collection, before).into());
            let count = self.numel(&collection.frame);
            before = self.ir.graph.add(before, count);
            all.push(collection);
        }
        let (chain, numbers) = (self.chained(&all)?, self.concatenate(dim, numbers)?);
        let numbers = self.array_of(&numbers)?;
        Ok(self.gathered(&chain, &numbers)?.into())
    }

    /// `cat(dim, cells{:})`, with `dim` counted from zero.
    pub(super) fn concatenate_items(&mut self, dim: usize, cells: &Value) -> Result<Value> {
        let plain = self.collection(cells, true)?.is_plain();
        let args = vec![self.number(dim as f64 + 1.0), cells.clone(), self.logical(plain)];
        self.call_builtin("m2c.catitems", args)
    }

    /// Grows the collection, as far as an array would, to have the items that `subscripts` name. Gives their numbers.
    /// New items are `[]`, but for the members that `overwritten` names.
    fn make_room(
        &mut self,
        old: Collection,
        subscripts: &[Value],
        new: &Array,
        overwritten: &dyn Fn(usize) -> bool,
        name: &str,
    ) -> Result<(Collection, Array)> {
        let frame = self.assign(old.frame.clone(), subscripts, new, name)?;
        let (before, after, zero) = (self.numel(&old.frame), self.numel(&frame), self.ir.graph.int(0));
        let mut grown = Collection { frame: frame.clone(), ..old.clone() };
        let numbers = self.numbers(&grown, zero);
        let numbers = self.index(&numbers, subscripts, name)?;
        if frame.dims != old.frame.dims {
            let mut contents = old.contents();
            let gaps = !self.leaves_no_gap(subscripts, before);
            contents.members.iter_mut().enumerate().for_each(|(k, layout)| layout.blank |= gaps || !overwritten(k));
            let old = self.recast(&old, &contents)?;
            grown = self.with_parts(&old, frame.clone(), &mut |this, m, k| {
                let part = &old.members[m].parts[k];
                let spread = this.reshaped(part, [&part.dims[..1], &old.frame.dims].concat());
                let spread = this.grown(spread, &[&part.dims[..1], &frame.dims].concat())?;
                Ok(this.reshaped(&spread, vec![part.dims[0], after]))
            })?;
        }
        Ok((grown, numbers))
    }

    /// Whether the one subscript is at most one past the end.
    fn leaves_no_gap(&mut self, subscripts: &[Value], count: Val) -> bool {
        let [Value::Array(only)] = subscripts else { return false };
        self.is_scalar(only) && {
            let number = self.first_element(only);
            let beyond = self.ir.graph.known_index(number).map(|number| self.ir.graph.sub(number, count));
            beyond.is_some_and(|beyond| self.ir.graph.facts(beyond).hi <= 1.0)
        }
    }

    /// `old(subscripts) = new`
    pub(super) fn replace_items(
        &mut self,
        old: Collection,
        subscripts: &[Value],
        new: &Value,
        name: &str,
    ) -> Result<Collection> {
        let new = self.collection(new, old.fields.is_none())?;
        let old = self.recast_for(old, &new)?;
        let (old, numbers) = self.make_room(old, subscripts, &new.frame, &|_| true, name)?;
        self.store_items(old, &numbers, new, name)
    }

    fn recast_for(&mut self, old: Collection, new: &Collection) -> Result<Collection> {
        let contents = self.common_contents(&[old.clone(), new.clone()])?;
        self.recast(&old, &contents)
    }

    fn store_items(&mut self, old: Collection, numbers: &Array, new: Collection, name: &str) -> Result<Collection> {
        let old = self.recast_for(old, &new)?;
        let mut new = self.recast(&new, &old.contents())?;
        if !self.is_scalar(numbers) {
            let (count, zero) = (self.numel(&new.frame), self.ir.graph.int(0));
            let position = self.ir.graph.equals(count, 1);
            let position = self.ir.graph.select(position, zero, self.position);
            let number = self.ir.graph.offset(position, 1);
            let number = self.ir.graph.cast(number, Ty::DOUBLE);
            let repeated = self.filled(number, numbers.dims.clone());
            new = self.gathered(&new, &repeated)?;
        }
        self.with_parts(&old, old.frame.clone(), &mut |this, m, k| {
            let (part, given) = (&old.members[m].parts[k], &new.members[m].parts[k]);
            let length = this.ir.graph.int_op(IntOp::Max, part.dims[0], given.dims[0]);
            let (part, ends) =
                (this.grown(part.clone(), &[length, part.dims[1]])?, [this.ir.graph.int(1), given.dims[0]]);
            let ends = ends.map(|end| this.scalar(end));
            let subscripts = [this.range(&ends)?.into(), numbers.clone().into()];
            this.assign_within(part, &subscripts, given, name)
        })
    }

    /// Replaces one cell, or one field of one struct, by what `new` makes of it. `reads` says whether it looks.
    pub(super) fn update_item(
        &mut self,
        old: Collection,
        (subscripts, field): (&[Value], Option<&str>),
        reads: bool,
        name: &str,
        new: &mut dyn FnMut(&mut Self, Value) -> Result<Value>,
    ) -> Result<Collection> {
        let dims = self.extents(&[1, 1]);
        let (single, mut old) = (self.frame_of(dims), old);
        if let (Some(names), Some(field)) = (&mut old.fields, field)
            && !names.iter().any(|own| own == field)
        {
            names.push(field.to_owned());
            old.members.push(Items { layout: Layout::BLANK, parts: Vec::new() });
        }
        let at = field.and_then(|field| old.contents().position(field)).unwrap_or(0);
        let (mut old, numbers) = self.make_room(old, subscripts, &single, &|member| member == at && !reads, name)?;
        let number = self.only_element(&numbers, "the subscript of an item that is assigned")?;
        let number = self.scalar(number);
        let member = Collection { frame: old.frame.clone(), fields: None, members: vec![old.members[at].clone()] };
        let item = if reads { listed(&self.gather(&member, &number)?).2.remove(0) } else { Value::UNDEFINED };
        let item = Value::cell_row(vec![new(self, item)?]);
        let item = self.collection(&item, true)?;
        old.members[at] = self.store_items(member, &number, item, name)?.members.remove(0);
        Ok(old)
    }
}
