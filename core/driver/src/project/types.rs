//! Input types as the user sees, edits and saves them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use mat2cuda_array::{Class, Value};
use mat2cuda_compile::{ArrayType, Dim, Type};
use mat2cuda_runtime::abi::MAX_RANK;
use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// One way to call an entry point.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Signature {
    /// The entry point's name; empty for the project's first.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub function: String,
    pub inputs: Vec<(String, InputType)>,
    /// The inputs that callers keep in device memory.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub on_gpu: BTreeSet<String>,
    pub nargout: usize,
    /// The assignments that grew an array in such calls. Generated code allows that only where it has reason to.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub growing: BTreeSet<String>,
    /// The largest whole number that each scalar input or field held. Code is tuned for it, and takes any other.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub seen: BTreeMap<String, i64>,
    /// The operations, such as `sqrt`, that made real numbers complex in such calls. The same holds for them.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub complex: BTreeSet<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum InputType {
    Array(ArrayType),
    Struct(Vec<(String, InputType)>),
    /// A struct array of fixed size, in column-major order.
    StructList {
        dims: Vec<usize>,
        items: Vec<InputType>,
    },
    /// A struct array whose fields hold scalars; each field's type has the size of the whole array.
    Records(Vec<(String, ArrayType)>),
    /// A cell array of fixed size, in column-major order.
    Cell {
        dims: Vec<usize>,
        items: Vec<InputType>,
    },
    String,
    /// Fixed when the code is generated, to the value of this MATLAB expression.
    Constant(String),
}

/// A size as the type table shows it: `512` is fixed, `:801` at most that, `:Inf` anything.
pub fn size_text(dims: &[Dim]) -> String {
    let text = |dim: &Dim| match dim {
        Dim::Fixed(size) => size.to_string(),
        Dim::Bounded { max, .. } => format!(":{max}"),
        Dim::Any { .. } => ":Inf".to_string(),
    };
    let fixed = dims.iter().all(|dim| matches!(dim, Dim::Fixed(_)));
    dims.iter().map(text).collect::<Vec<_>>().join(if fixed { "x" } else { " x " })
}

/// The size assumed for a dimension that can be anything and was never seen.
pub(crate) const DEFAULT_HINT: usize = 1024;

/// Reads what `size_text` writes.
pub fn parse_size(text: &str) -> Result<Vec<Dim>> {
    let dim = |word: &str| {
        let word = word.trim();
        let bound = word.strip_prefix(':').map(str::trim);
        match bound {
            _ if bound.unwrap_or(word).eq_ignore_ascii_case("inf") => Some(Dim::Any { hint: DEFAULT_HINT }),
            Some(bound) => bound.parse().ok().map(|max| Dim::Bounded { max, hint: max }),
            None => word.parse().ok().map(Dim::Fixed),
        }
    };
    let dims: Option<Vec<_>> = text.split(['x', 'X', '×']).map(dim).collect();
    dims.filter(|dims| dims.len() >= 2).ok_or_else(|| {
        Error::input(format!("`{text}` is not a size"))
            .hint("write sizes such as 3x4, :100 x 3 (at most 100 rows) or :Inf x :Inf (any matrix)")
    })
}

impl InputType {
    /// The compiler's form. `evaluate` gives the value of a constant's expression.
    pub(crate) fn resolve(&self, evaluate: &mut dyn FnMut(&str) -> Result<Value>) -> Result<Type> {
        let mut all = |items: &[InputType]| items.iter().map(|item| item.resolve(evaluate)).collect::<Result<_>>();
        Ok(match self {
            InputType::Array(array) => Type::Array(array.clone()),
            InputType::Records(fields) => Type::Records(fields.clone()),
            InputType::StructList { dims, items } => Type::StructList { dims: dims.clone(), items: all(items)? },
            InputType::Cell { dims, items } => Type::Cell { dims: dims.clone(), items: all(items)? },
            InputType::Struct(fields) => {
                let field = |(name, field): &(String, InputType)| Ok((name.clone(), field.resolve(evaluate)?));
                Type::Struct(fields.iter().map(field).collect::<Result<_>>()?)
            }
            InputType::String => Type::String,
            InputType::Constant(expression) => Type::Constant(evaluate(expression)?),
        })
    }

    /// An array of this size whose elements are of this type's kind.
    pub(crate) fn resized(self, dims: Vec<Dim>) -> std::result::Result<InputType, String> {
        /// Each element of a list is compiled on its own, so a long one is a mistake.
        const LONGEST_LIST: usize = 10_000;
        let fixed: Option<Vec<_>> =
            dims.iter().map(|dim| if let Dim::Fixed(size) = dim { Some(*size) } else { None }).collect();
        let repeated = |item: &InputType| {
            let count = fixed.as_ref()?.iter().try_fold(1usize, |count, &extent| count.checked_mul(extent))?;
            Some((fixed.clone()?, (count <= LONGEST_LIST).then(|| vec![item.clone(); count])?))
        };
        let column = |(name, of): &(String, InputType)| match of {
            InputType::Array(of) if of.is_scalar() => {
                Some((name.clone(), ArrayType { dims: dims.clone(), ..of.clone() }))
            }
            _ => None,
        };
        let is_scalar = dims.iter().all(|dim| *dim == Dim::Fixed(1));
        let resized = match &self {
            InputType::Array(array) => Some(InputType::Array(ArrayType { dims: dims.clone(), ..array.clone() })),
            InputType::Struct(_) | InputType::String if is_scalar => Some(self.clone()),
            InputType::Struct(fields) => (fields.iter().map(column).collect::<Option<_>>().map(InputType::Records))
                .or_else(|| repeated(&self).map(|(dims, items)| InputType::StructList { dims, items })),
            InputType::Records(fields) => {
                let field =
                    |(name, of): &(String, ArrayType)| (name.clone(), ArrayType { dims: dims.clone(), ..of.clone() });
                Some(InputType::Records(fields.iter().map(field).collect()))
            }
            InputType::StructList { items, .. } if !items.is_empty() => return items[0].clone().resized(dims),
            InputType::Cell { items, .. } if items.iter().all(|item| *item == items[0]) => {
                items.first().and_then(repeated).map(|(dims, items)| InputType::Cell { dims, items })
            }
            _ => None,
        };
        resized.ok_or_else(|| {
            format!(
                "a {self} cannot be made {}: cells, and structs that hold arrays, have a small fixed size",
                size_text(&dims)
            )
        })
    }

    /// Whether a caller could keep such an input in device memory.
    pub fn fits_gpu(&self) -> bool {
        matches!(self, InputType::Array(array) if !array.is_scalar() && array.class != Class::Char)
    }

    /// What is wrong with a type that was typed in or read from a file.
    pub(crate) fn flaw(&self) -> Option<String> {
        let array = |array: &ArrayType| match array.dims.len() {
            _ if array.complex && !array.class.is_float() => Some(format!("{} cannot be complex", array.class)),
            2..=MAX_RANK => None,
            _ => Some(format!("a size has from 2 to {MAX_RANK} dimensions")),
        };
        let name = |name: &str| (!is_identifier(name)).then(|| format!("`{name}` is not a field name"));
        match self {
            InputType::Array(one) => array(one),
            InputType::Struct(fields) => fields.iter().find_map(|(field, of)| name(field).or_else(|| of.flaw())),
            InputType::Records(fields) => fields.iter().find_map(|(field, of)| name(field).or_else(|| array(of))),
            InputType::StructList { dims, items } | InputType::Cell { dims, items } => {
                let count = dims.iter().try_fold(1usize, |count, &extent| count.checked_mul(extent));
                let miscounted = dims.len() < 2 || count != Some(items.len());
                let text = || "its size does not match its number of items".to_owned();
                miscounted.then(text).or_else(|| items.iter().find_map(InputType::flaw))
            }
            InputType::String | InputType::Constant(_) => None,
        }
    }

    /// The same type with every dimension that is not 1 unbounded.
    pub fn any_size(&self) -> InputType {
        let free = |dim: &Dim| match *dim {
            Dim::Fixed(1) => Dim::Fixed(1),
            Dim::Fixed(hint) | Dim::Bounded { hint, .. } | Dim::Any { hint } => Dim::Any { hint },
        };
        let array = |array: &ArrayType| ArrayType { dims: array.dims.iter().map(free).collect(), ..array.clone() };
        let all = |items: &[InputType]| items.iter().map(InputType::any_size).collect();
        match self {
            InputType::Array(one) => InputType::Array(array(one)),
            InputType::Struct(fields) => {
                InputType::Struct(fields.iter().map(|(name, field)| (name.clone(), field.any_size())).collect())
            }
            InputType::Records(fields) => {
                InputType::Records(fields.iter().map(|(name, field)| (name.clone(), array(field))).collect())
            }
            InputType::StructList { dims, items } => InputType::StructList { dims: dims.clone(), items: all(items) },
            InputType::Cell { dims, items } => InputType::Cell { dims: dims.clone(), items: all(items) },
            InputType::String | InputType::Constant(_) => self.clone(),
        }
    }
}

/// Such as `double 1000x1000`, `complex single :Inf x 3` or `struct 1x1`.
impl fmt::Display for InputType {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let fixed = |dims: &[usize]| size_text(&dims.iter().copied().map(Dim::Fixed).collect::<Vec<_>>());
        match self {
            InputType::Array(ArrayType { class, complex, dims }) => {
                write!(f, "{}{} {}", if *complex { "complex " } else { "" }, class.name(), size_text(dims))
            }
            InputType::Struct(_) => f.write_str("struct 1x1"),
            InputType::StructList { dims, .. } => write!(f, "struct {}", fixed(dims)),
            InputType::Records(fields) => {
                write!(f, "struct {}", fields.first().map_or_else(String::new, |(_, field)| size_text(&field.dims)))
            }
            InputType::Cell { dims, .. } => write!(f, "cell {}", fixed(dims)),
            InputType::String => f.write_str("string 1x1"),
            InputType::Constant(expression) => write!(f, "constant {expression}"),
        }
    }
}

pub(crate) fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic()) && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}
