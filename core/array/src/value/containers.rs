use super::{Dims, Value};
use crate::{Error, Result, memory};

#[derive(Clone, Debug, PartialEq)]
pub struct CellArray {
    pub(crate) dims: Dims,
    pub(crate) items: Vec<Value>,
}

impl CellArray {
    /// # Panics
    /// When `items` does not have one value for each position of `dims`.
    pub fn new(dims: impl Into<Dims>, items: Vec<Value>) -> CellArray {
        let dims = dims.into();
        assert_eq!(dims.numel(), items.len(), "items of a {dims} cell array");
        CellArray { dims, items }
    }

    pub fn row(items: Vec<Value>) -> CellArray {
        CellArray::new([1, items.len()], items)
    }

    pub fn column(items: Vec<Value>) -> CellArray {
        CellArray::new([items.len(), 1], items)
    }

    /// A cell array with `[]` in every cell.
    pub fn blank(dims: impl Into<Dims>) -> Result<CellArray> {
        let dims = dims.into();
        Ok(CellArray { items: memory::filled(dims.checked_numel()?, Value::empty())?, dims })
    }

    pub fn dims(&self) -> &Dims {
        &self.dims
    }

    pub fn items(&self) -> &[Value] {
        &self.items
    }

    pub fn items_mut(&mut self) -> &mut [Value] {
        &mut self.items
    }
}

/// An array of structs, stored as one column of values for each field, in the order the fields were made.
#[derive(Clone, Debug, PartialEq)]
pub struct StructArray {
    pub(crate) dims: Dims,
    pub(crate) fields: Vec<(String, Vec<Value>)>,
}

impl StructArray {
    /// A struct array with no fields.
    pub fn new(dims: impl Into<Dims>) -> StructArray {
        StructArray { dims: dims.into(), fields: Vec::new() }
    }

    /// A 1x1 struct.
    pub fn scalar<S: AsRef<str>>(fields: impl IntoIterator<Item = (S, Value)>) -> StructArray {
        let mut record = StructArray::new([1, 1]);
        for (name, value) in fields {
            record.field_mut(name.as_ref())[0] = value;
        }
        record
    }

    pub fn dims(&self) -> &Dims {
        &self.dims
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.fields().map(|(name, _)| name)
    }

    /// Each field's name, and its value in every element.
    pub fn fields(&self) -> impl ExactSizeIterator<Item = (&str, &[Value])> {
        self.fields.iter().map(|(name, values)| (name.as_str(), values.as_slice()))
    }

    /// The field's value in every element.
    pub fn field(&self, name: &str) -> Option<&[Value]> {
        self.position(name).map(|k| self.fields[k].1.as_slice())
    }

    /// The field's value in every element, for writing. A missing field is added, holding `[]`.
    pub fn field_mut(&mut self, name: &str) -> &mut [Value] {
        let k = self.position(name).unwrap_or_else(|| {
            self.fields.push((name.to_owned(), vec![Value::empty(); self.dims.numel()]));
            self.fields.len() - 1
        });
        &mut self.fields[k].1
    }

    pub fn remove_field(&mut self, name: &str) -> Option<Vec<Value>> {
        self.position(name).map(|k| self.fields.remove(k).1)
    }

    /// The 1x1 struct at a linear position, which must exist.
    pub fn element(&self, position: usize) -> StructArray {
        let fields = self.fields.iter().map(|(name, values)| (name.clone(), vec![values[position].clone()]));
        StructArray { dims: Dims::matrix(1, 1), fields: fields.collect() }
    }

    /// Fails unless both have the same fields, in any order.
    pub(crate) fn check_same_fields(&self, other: &StructArray) -> Result<()> {
        let missing = |from: &StructArray, name: &str| from.position(name).is_none();
        match self.names().chain(other.names()).find(|name| missing(self, name) || missing(other, name)) {
            Some(name) => Err(Error::new(
                "MATLAB:heterogeneousStrucAssignment",
                format!("the structs of one array must have the same fields, but only some have `{name}`"),
            )),
            None => Ok(()),
        }
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.names().position(|field| field == name)
    }
}

impl Drop for CellArray {
    fn drop(&mut self) {
        drop_nested(std::mem::take(&mut self.items));
    }
}

impl Drop for StructArray {
    fn drop(&mut self) {
        drop_nested(std::mem::take(&mut self.fields));
    }
}

/// Drops what may hold values nested deeper than the stack has room for, as a linked list does.
pub fn drop_nested<T>(values: T) {
    stacker::maybe_grow(64 << 10, 4 << 20, || drop(values));
}
