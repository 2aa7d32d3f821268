//! A collection as the output of an entry point.

use super::Contents;
use super::layout::{Extent, Form, Layout};
use crate::specialise::boundary::container_type;
use crate::specialise::value::Shape;
use crate::specialise::{Result, Specialiser};
use crate::{ArrayType, Dim, Type};

impl Specialiser<'_> {
    pub(in crate::specialise) fn collection_type(&mut self, contents: &Contents, rank: usize) -> Result<Type> {
        let mut members = contents.members.iter().map(|member| self.item_type(member)).collect::<Result<Vec<_>>>()?;
        let item = match &contents.fields {
            Some(names) => Type::Struct(names.iter().cloned().zip(members).collect()),
            None => members.remove(0),
        };
        Ok(Type::Collection { cell: contents.fields.is_none(), rank, item: Box::new(item) })
    }

    fn item_type(&mut self, layout: &Layout) -> Result<Type> {
        let mut options = layout.forms.iter().map(|form| self.form_type(form)).collect::<Result<Vec<_>>>()?;
        Ok(match layout.is_tagged() {
            true => Type::OneOf(options),
            false => options.pop().unwrap_or(Type::OneOf(Vec::new())),
        })
    }

    fn form_type(&mut self, form: &Form) -> Result<Type> {
        match form {
            Form::Array(ty, extents) => {
                let dim =
                    |extent: &Extent| extent.fixed().map_or(Dim::Any { hint: extent.0.hint as usize }, Dim::Fixed);
                Ok(Type::Array(ArrayType {
                    class: ty.class(),
                    complex: ty.is_complex(),
                    dims: extents.iter().map(dim).collect(),
                }))
            }
            Form::Compound(Shape::Collection(contents), parts) => {
                let frame = self.item_type(&parts[0])?.leaves();
                self.collection_type(contents, frame[0].dims.len())
            }
            Form::Compound(shape, members) => {
                let members = members.iter().map(|member| self.item_type(member)).collect::<Result<_>>()?;
                container_type(shape, members).ok_or_else(|| self.handle_at_boundary())
            }
        }
    }
}
