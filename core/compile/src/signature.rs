//! The types of an entry point's arguments and results.

use std::collections::{BTreeMap, BTreeSet};

use mat2cuda_array::{Class, Value};
use serde::{Deserialize, Serialize};

/// One way to call an entry point.
#[derive(Clone, Debug, PartialEq)]
pub struct Signature {
    /// What calls the function: its name, after any packages.
    pub function: String,
    pub inputs: Vec<Type>,
    /// The positions of the inputs that callers keep in device memory.
    pub on_gpu: BTreeSet<usize>,
    pub nargout: usize,
    /// The whole numbers that scalar inputs were seen to hold, by the names of [`Type::named_leaves`]. They guide
    /// choices and limit nothing.
    pub seen: BTreeMap<String, i64>,
}

impl Signature {
    /// The function's name in C++ and in file names, which have no packages.
    pub fn name(&self) -> &str {
        self.function.rsplit('.').next().unwrap_or_default()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Array(ArrayType),
    /// A scalar struct.
    Struct(Vec<(String, Type)>),
    /// A struct array of fixed size, in column-major order; each item is a `Struct` with the same field names.
    StructList {
        dims: Vec<usize>,
        items: Vec<Type>,
    },
    /// A struct array whose fields hold scalars, stored as one array per field, each of the struct array's size.
    Records(Vec<(String, ArrayType)>),
    /// A cell array of fixed size, in column-major order.
    Cell {
        dims: Vec<usize>,
        items: Vec<Type>,
    },
    /// A string scalar, stored as a row of characters of any length.
    String,
    /// An input fixed when the code is generated.
    Constant(Value),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ArrayType {
    pub class: Class,
    pub complex: bool,
    /// At least two.
    pub dims: Vec<Dim>,
}

/// The extent of one dimension. A `hint` is a size that was seen; it guides choices and limits nothing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Dim {
    Fixed(usize),
    Bounded { max: usize, hint: usize },
    Any { hint: usize },
}

impl ArrayType {
    pub fn is_scalar(&self) -> bool {
        self.dims.iter().all(|dim| *dim == Dim::Fixed(1))
    }
}

impl Type {
    /// The leaves of a value called `name`. Those in a struct are named after their field too, as `name.field`.
    pub fn named_leaves(&self, name: &str) -> Vec<(String, ArrayType)> {
        match self {
            Type::Struct(fields) => {
                fields.iter().flat_map(|(field, ty)| ty.named_leaves(&format!("{name}.{field}"))).collect()
            }
            _ => self.leaves().into_iter().map(|leaf| (name.to_owned(), leaf)).collect(),
        }
    }

    /// The arrays that a value of this type dissolves into, in the order in which generated code passes them.
    pub fn leaves(&self) -> Vec<ArrayType> {
        match self {
            Type::Array(array) => vec![array.clone()],
            Type::Struct(fields) => fields.iter().flat_map(|(_, field)| field.leaves()).collect(),
            Type::StructList { items, .. } | Type::Cell { items, .. } => items.iter().flat_map(Type::leaves).collect(),
            Type::Records(fields) => fields.iter().map(|(_, field)| field.clone()).collect(),
            Type::String => {
                vec![ArrayType { class: Class::Char, complex: false, dims: vec![Dim::Fixed(1), Dim::Any { hint: 8 }] }]
            }
            Type::Constant(_) => Vec::new(),
        }
    }
}
