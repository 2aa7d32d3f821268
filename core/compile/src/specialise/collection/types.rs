//! The type of a collection at the boundary of a function, and back.

use super::Contents;
use super::layout::{Extent, Form, Layout};
use crate::ir::{Facts, Ty};
use crate::specialise::boundary::{container_type, names, parts};
use crate::specialise::value::Shape;
use crate::{ArrayType, Dim, Type};

impl Contents {
    /// `None` if it holds what cannot cross a boundary.
    pub fn to_type(&self, rank: usize) -> Option<Type> {
        let mut members = self.members.iter().map(item_type).collect::<Option<Vec<_>>>()?;
        let item = match &self.fields {
            Some(names) => Type::Struct(names.iter().cloned().zip(members).collect()),
            None => members.remove(0),
        };
        Some(Type::Collection { cell: self.fields.is_none(), rank, item: Box::new(item) })
    }

    /// What holds the items of a cell or struct array of this type, and its rank. Collections of them have none.
    pub fn of_type(ty: &Type) -> Option<(Contents, usize)> {
        let (cell, items, rank) = match ty {
            Type::Collection { cell, rank, item } => (*cell, vec![(**item).clone()], *rank),
            Type::Cell { dims, items } => (true, items.clone(), dims.len()),
            Type::StructList { dims, items } => (false, items.clone(), dims.len()),
            Type::Struct(_) => (false, vec![ty.clone()], 2),
            Type::Records(fields) => {
                let scalar = |array: &ArrayType| Type::Array(ArrayType { dims: vec![Dim::Fixed(1); 2], ..*array });
                let item = fields.iter().map(|(name, array)| (name.clone(), scalar(array))).collect();
                (false, vec![Type::Struct(item)], fields[0].1.dims.len())
            }
            _ => return None,
        };
        let none = Contents { fields: (!cell).then(Vec::new), members: Vec::from_iter(cell.then(Layout::default)) };
        let contents = items.iter().try_fold(none, |so_far, item| {
            let (fields, members) = match item {
                Type::Struct(fields) if !cell => (Some(names(fields)), parts(item)),
                _ => (None, vec![item.clone()]),
            };
            so_far.join(&Contents { fields, members: members.iter().map(layout_of).collect::<Option<_>>()? })
        });
        Some((contents?, rank))
    }
}

fn item_type(layout: &Layout) -> Option<Type> {
    let mut options = layout.forms.iter().map(form_type).collect::<Option<Vec<_>>>()?;
    Some(if layout.is_tagged() || options.is_empty() { Type::OneOf(options) } else { options.remove(0) })
}

fn form_type(form: &Form) -> Option<Type> {
    match form {
        Form::Array(ty, extents) => {
            let dim = |extent: &Extent| extent.fixed().map_or(Dim::Any { hint: extent.0.hint as usize }, Dim::Fixed);
            let (class, complex) = ty.kind();
            Some(Type::Array(ArrayType { class, complex, dims: extents.iter().map(dim).collect() }))
        }
        Form::Compound(Shape::Collection(contents), parts) => {
            contents.to_type(item_type(&parts[0])?.leaves()[0].dims.len())
        }
        Form::Compound(shape, members) => container_type(shape, members.iter().map(item_type).collect::<Option<_>>()?),
    }
}

fn layout_of(ty: &Type) -> Option<Layout> {
    let shape = match ty {
        Type::OneOf(options) => {
            return options.iter().try_fold(Layout::BLANK, |all, one| Some(all.join(&layout_of(one)?)));
        }
        Type::Array(array)
            if array.fixed_size() == Some(vec![0, 0]) && Ty::Num(array.class, array.complex) == Ty::DOUBLE =>
        {
            return Some(Layout::BLANK);
        }
        Type::Array(array) => {
            let extent = |dim: &Dim| match *dim {
                Dim::Fixed(n) => Extent(Facts { hint: n as f64, ..Facts::between(n as f64, n as f64) }),
                Dim::Bounded { hint, .. } | Dim::Any { hint } => Extent(Facts { hint: hint as f64, ..Facts::extent() }),
            };
            let form = Form::Array(Ty::Num(array.class, array.complex), array.dims.iter().map(extent).collect());
            return Some(Layout { blank: false, forms: vec![form] });
        }
        Type::Struct(fields) => Shape::Struct(names(fields)),
        Type::Cell { dims, .. } => Shape::Cell(dims.clone()),
        Type::String => Shape::String,
        _ => return None,
    };
    let members = parts(ty).iter().map(layout_of).collect::<Option<_>>()?;
    Some(Layout { blank: false, forms: vec![Form::Compound(shape, members)] })
}
