//! What the items of a collection may be, and how one item goes into its column of each part and comes back.

use crate::ir::{Facts, MAX_EXTENT, Ty, Val};
use crate::specialise::mixed::alternatives;
use crate::specialise::value::{Absence, Array, Shape, Value};
use crate::specialise::{Result, Specialiser};

/// The items at one place of a collection. If there is a choice, the first part says for each item which it is: zero
/// for `[]`, else the number of its form. The parts of every form follow.
#[derive(Clone, Default, PartialEq)]
pub(in crate::specialise) struct Layout {
    pub blank: bool,
    pub forms: Vec<Form>,
}

#[derive(Clone, PartialEq)]
pub(in crate::specialise) enum Form {
    /// One part holds the elements, padded to the longest; unless the size is fixed, a second holds the sizes.
    Array(Ty, Vec<Extent>),
    Compound(Shape, Vec<Layout>),
}

#[derive(Clone, Copy)]
pub(in crate::specialise) struct Extent(pub Facts);

impl PartialEq for Extent {
    fn eq(&self, other: &Extent) -> bool {
        (self.0.lo, self.0.hi) == (other.0.lo, other.0.hi)
    }
}

impl Extent {
    pub const ONE: Extent = Extent(Facts { lo: 1.0, hi: 1.0, whole: true, hint: 1.0 });

    /// Keeps so little that a loop which lengthens its items soon settles.
    fn of(facts: Facts) -> Extent {
        let hi = if facts.hi <= 1.0 { 1.0 } else { MAX_EXTENT as f64 };
        Extent(if facts.lo == facts.hi { facts } else { Facts { lo: 0.0, hi, ..facts } })
    }

    pub fn fixed(&self) -> Option<usize> {
        (self.0.lo == self.0.hi).then_some(self.0.lo as usize)
    }
}

pub(super) fn fixed_size(extents: &[Extent]) -> Option<Vec<usize>> {
    extents.iter().map(Extent::fixed).collect()
}

impl Form {
    /// One form for the items of both, if they are of a kind.
    fn join(&self, other: &Form) -> Option<Form> {
        match (self, other) {
            (Form::Array(a, own), Form::Array(b, theirs)) if a.class() == b.class() => {
                let at = |extents: &[Extent], dim: usize| extents.get(dim).unwrap_or(&Extent::ONE).0;
                let extents =
                    (0..own.len().max(theirs.len())).map(|dim| Extent::of(at(own, dim).join(at(theirs, dim))));
                Some(Form::Array(if a.is_complex() { *a } else { *b }, extents.collect()))
            }
            (Form::Compound(shape, own), Form::Compound(same, theirs)) if shape == same => {
                Some(Form::Compound(shape.clone(), own.iter().zip(theirs).map(|(a, b)| a.join(b)).collect()))
            }
            _ => None,
        }
    }

    fn width(&self) -> usize {
        match self {
            Form::Array(_, extents) => 1 + usize::from(fixed_size(extents).is_none()),
            Form::Compound(_, members) => members.iter().map(Layout::width).sum(),
        }
    }
}

impl Layout {
    pub const BLANK: Layout = Layout { blank: true, forms: Vec::new() };

    pub fn join(&self, other: &Layout) -> Layout {
        let mut forms = self.forms.clone();
        for form in &other.forms {
            match forms.iter().enumerate().find_map(|(k, own)| Some((k, own.join(form)?))) {
                Some((k, joined)) => forms[k] = joined,
                None => forms.push(form.clone()),
            }
        }
        Layout { blank: self.blank || other.blank, forms }
    }

    pub fn is_tagged(&self) -> bool {
        usize::from(self.blank) + self.forms.len() > 1
    }

    /// The number of its parts.
    pub fn width(&self) -> usize {
        usize::from(self.is_tagged()) + self.forms.iter().map(Form::width).sum::<usize>()
    }

    /// The tags, and each form with its parts.
    pub fn split<'p>(&self, mut parts: &'p [Array]) -> (Option<&'p Array>, Vec<(&Form, &'p [Array])>) {
        let tags = take(&mut parts, self.is_tagged().into()).first();
        (tags, self.forms.iter().map(|form| (form, take(&mut parts, form.width()))).collect())
    }
}

pub(super) fn take<'p>(parts: &mut &'p [Array], count: usize) -> &'p [Array] {
    parts.split_off(..count).expect("the layout counts its parts")
}

/// The items at one place of a collection. Each part is a matrix with a column for each item.
#[derive(Clone, Default)]
pub(in crate::specialise) struct Items {
    pub layout: Layout,
    pub parts: Vec<Array>,
}

impl Specialiser<'_> {
    /// A value as the only item.
    pub(super) fn item_of(&mut self, value: &Value) -> Result<Items> {
        let (one, zero) = (self.ir.graph.int(1), self.ir.graph.int(0));
        let (tag, options): (_, Vec<Value>) = match value {
            Value::Absent(_) => return Ok(Items { layout: Layout::BLANK, parts: Vec::new() }),
            Value::Array(array) if array.ty == Ty::DOUBLE && array.dims == [zero, zero] => {
                return self.item_of(&Value::UNDEFINED);
            }
            Value::Maybe(present, _, held) => {
                let held = self.item_of(held)?;
                let layout = held.layout.join(&Layout::BLANK);
                let mut parts = self.relaid(&held, &layout, one)?;
                if layout.is_tagged() {
                    let (tag, none) = (self.first_element(&parts[0]), self.ir.graph.double(0.0));
                    let tag = self.ir.graph.select(*present, tag, none);
                    parts[0] = self.scalar(tag);
                }
                return Ok(Items { layout, parts });
            }
            Value::Mixed(mixed) => (mixed.tag, mixed.options.iter().cloned().map(Value::from).collect()),
            Value::Choice(tag, options) => (*tag, options.clone()),
            _ => (zero, vec![value.clone()]),
        };
        let number = self.ir.graph.offset(tag, 1);
        let (mut forms, mut parts) = (Vec::new(), Vec::from_iter((options.len() > 1).then(|| self.scalar(number))));
        for option in &options {
            forms.push(self.form_of(option, &mut parts)?);
        }
        Ok(Items { layout: Layout { blank: false, forms }, parts })
    }

    /// A part of a container whose type does not say how large that is.
    fn any_size_item(&mut self, part: &Value) -> Result<Items> {
        let (mut parts, one) = (Vec::new(), self.ir.graph.int(1));
        let (form, array) = (self.form_of(part, &mut parts)?, self.array_of(part)?);
        let extent = |&dim: &Val| Extent(Facts { hint: self.ir.graph.facts(dim).hint, ..Facts::extent() });
        let open = Form::Array(array.ty, array.dims.iter().map(extent).collect());
        Ok(Items {
            parts: self.reformed(Some((&form, &parts)), &open, one)?,
            layout: Layout { blank: false, forms: vec![open] },
        })
    }

    fn form_of(&mut self, value: &Value, parts: &mut Vec<Array>) -> Result<Form> {
        if let Value::Compound(shape, members) = value {
            let open = matches!(shape, Shape::String | Shape::Collection(_));
            let members =
                members.iter().map(|member| if open { self.any_size_item(member) } else { self.item_of(member) });
            let members = members.collect::<Result<Vec<_>>>()?;
            parts.extend(members.iter().flat_map(|member| member.parts.clone()));
            return Ok(Form::Compound(shape.clone(), members.into_iter().map(|member| member.layout).collect()));
        }
        let array = self.array_of(value).map(|array| self.settled(array))?;
        let extents: Vec<_> = array.dims.iter().map(|&dim| Extent::of(self.ir.graph.facts(dim))).collect();
        parts.push(self.flattened(&array));
        if fixed_size(&extents).is_none() {
            let size = self.row(&array.dims);
            parts.push(self.flattened(&size));
        }
        Ok(Form::Array(array.ty, extents))
    }

    /// The parts of `count` items in a layout that covers their own.
    pub(super) fn relaid(&mut self, items: &Items, to: &Layout, count: Val) -> Result<Vec<Array>> {
        if items.layout == *to {
            return Ok(items.parts.clone());
        }
        let (tags, own) = items.layout.split(&items.parts);
        let place = |form: &Form| to.forms.iter().position(|wider| wider.join(form).is_some());
        let mut numbers = vec![0.0];
        numbers.extend(own.iter().map(|(form, _)| place(form).map_or(0.0, |k| k as f64 + 1.0)));
        let (mut parts, dims) = (Vec::new(), vec![self.ir.graph.int(1), count]);
        match tags {
            _ if !to.is_tagged() => {}
            Some(tags) if numbers.iter().enumerate().all(|(k, &number)| number == k as f64) => parts.push(tags.clone()),
            Some(tags) => {
                let table = mat2cuda_array::Array::column(numbers);
                parts.push(self.zip(Ty::DOUBLE, std::slice::from_ref(tags), false, &mut |this, vals, _| {
                    let old = this.ir.graph.cast(vals[0], Ty::Index);
                    Ok(this.ir.graph.table(&table, old))
                })?);
            }
            None => {
                let tag = self.ir.graph.double(numbers[numbers.len() - 1]);
                parts.push(self.filled(tag, dims));
            }
        }
        for (k, wider) in to.forms.iter().enumerate() {
            let source = own.iter().find(|(form, _)| place(form) == Some(k));
            parts.extend(self.reformed(source.copied(), wider, count)?);
        }
        Ok(parts)
    }

    /// The parts of a form, from those of a narrower one, or unused.
    fn reformed(&mut self, from: Option<(&Form, &[Array])>, to: &Form, count: Val) -> Result<Vec<Array>> {
        let (ty, extents) = match to {
            Form::Array(ty, extents) => (*ty, extents),
            Form::Compound(_, members) => {
                let (own, mut rest) = match from {
                    Some((Form::Compound(_, own), parts)) => (&own[..], parts),
                    _ => Default::default(),
                };
                let mut parts = Vec::new();
                for (k, member) in members.iter().enumerate() {
                    let layout = own.get(k).cloned().unwrap_or_default();
                    let items = Items { parts: take(&mut rest, layout.width()).to_vec(), layout };
                    parts.extend(self.relaid(&items, member, count)?);
                }
                return Ok(parts);
            }
        };
        let (own, elements, sizes) = match from {
            Some((Form::Array(_, own), parts)) => {
                let dims = vec![self.ir.graph.int(own.len() as i64), count];
                (fixed_size(own), self.converted(&parts[0], ty)?, parts.get(1).map(|sizes| self.reshaped(sizes, dims)))
            }
            _ => {
                let length = fixed_size(extents).map_or(0, |size| size.iter().product());
                let (zero, length) = (self.ir.graph.zero(ty), self.ir.graph.int(length as i64));
                (Some(vec![0, 0]), self.filled(zero, vec![length, count]), None)
            }
        };
        if fixed_size(extents).is_some() {
            return Ok(vec![elements]);
        }
        let (own, one) = (own.unwrap_or_default(), self.ir.graph.double(1.0));
        let mut rows = Vec::from_iter(sizes.clone().map(Value::from));
        let given = sizes.and_then(|sizes| self.ir.graph.as_int(sizes.dims[0])).unwrap_or(0) as usize;
        for dim in given..extents.len() {
            let extent = own.get(dim).map_or(one, |&extent| self.ir.graph.double(extent as f64));
            let dims = vec![self.ir.graph.int(1), count];
            rows.push(self.filled(extent, dims).into());
        }
        let sizes = self.concatenate(0, rows).and_then(|sizes| self.array_of(&sizes))?;
        let dims = vec![self.ir.graph.int(extents.len() as i64), count];
        Ok(vec![elements, self.reshaped(&sizes, dims)])
    }

    /// The item in column `at`.
    pub(super) fn item(&mut self, layout: &Layout, parts: &[Array], at: Val) -> Result<Value> {
        let (tags, forms) = layout.split(parts);
        let (first, zero) = (i64::from(!layout.blank), self.ir.graph.int(0));
        let tag = tags.map_or(zero, |tags| self.element_of(tags, &[zero, at]));
        let tag = self.ir.graph.cast(tag, Ty::Index);
        let numeric = layout.forms.iter().all(|form| matches!(form, Form::Array(..)));
        let count = (forms.len() + usize::from(layout.blank)).max(1);
        let chosen = self.switch_on(tag, first, count, &mut |this, k| {
            Ok(vec![match (k + first as usize).checked_sub(1).and_then(|k| forms.get(k)) {
                Some((form, parts)) => this.formed(form, parts, at)?,
                None if numeric => this.empty(),
                None => Value::Absent(Absence::Blank),
            }])
        });
        Ok(chosen?.remove(0))
    }

    fn formed(&mut self, form: &Form, mut parts: &[Array], at: Val) -> Result<Value> {
        let (ty, extents) = match form {
            Form::Array(ty, extents) => (*ty, extents),
            Form::Compound(shape, members) => {
                let members = members.iter().map(|member| self.item(member, take(&mut parts, member.width()), at));
                return Ok(Value::Compound(shape.clone(), members.collect::<Result<_>>()?));
            }
        };
        let extent = |(dim, extent): (usize, &Extent)| match extent.fixed() {
            Some(fixed) => self.ir.graph.int(fixed as i64),
            None => {
                let (dim, var) = (self.ir.graph.int(dim as i64), self.named_var(Ty::Index, "item_size"));
                let stored = self.element_of(&parts[1], &[dim, at]);
                let stored = self.ir.graph.cast(stored, Ty::Index);
                self.set(var, stored);
                self.get(var, extent.0)
            }
        };
        let dims: Vec<_> = extents.iter().enumerate().map(extent).collect();
        let elements = &parts[0];
        Ok(self
            .build(ty, &dims, &[elements], &mut |this, own| Ok(this.element_of(elements, &[own.position, at])))?
            .into())
    }
}

/// The arrays among the parts of a collection.
pub(super) fn arrays(parts: &[Value]) -> Vec<Array> {
    parts.iter().filter_map(alternatives).flatten().cloned().collect()
}
