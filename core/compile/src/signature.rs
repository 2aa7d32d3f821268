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
    /// An output: a cell array, or else a struct array, of run-time size. Its first leaf is a logical array of that size.
    /// Then each leaf of `item` has a matrix with a column for each item, padded to the longest; and unless the
    /// leaf's size is fixed, a second whose columns are the sizes.
    Collection {
        cell: bool,
        rank: usize,
        item: Box<Type>,
    },
    /// Its first leaf is the number of the option that it is, or zero for `[]`. With no options it is `[]`, and has no
    /// leaves. Outside a collection the options are arrays that differ only in class, and C++ gets the last.
    OneOf(Vec<Type>),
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
    pub fn fixed_size(&self) -> Option<Vec<usize>> {
        self.dims.iter().map(|dim| if let Dim::Fixed(extent) = dim { Some(*extent) } else { None }).collect()
    }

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
            Type::Collection { rank, item, .. } => {
                let any = |class, complex, rank| ArrayType { class, complex, dims: vec![Dim::Any { hint: 8 }; rank] };
                let stored = item.leaves().into_iter().flat_map(|leaf| {
                    let sizes = leaf.fixed_size().is_none().then(|| any(Class::Double, false, 2));
                    [any(leaf.class, leaf.complex, 2)].into_iter().chain(sizes)
                });
                [any(Class::Logical, false, *rank)].into_iter().chain(stored).collect()
            }
            Type::OneOf(options) => {
                let number = ArrayType { class: Class::Double, complex: false, dims: vec![Dim::Fixed(1); 2] };
                options.first().map(|_| number).into_iter().chain(options.iter().flat_map(Type::leaves)).collect()
            }
        }
    }
}
