//! Input types as the user sees, edits and saves them.

use std::fmt;

use mat2cuda_compile::{ArrayType, Dim};
use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// One way to call the entry point.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Signature {
    pub inputs: Vec<(String, InputType)>,
    pub nargout: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum InputType {
    Array(ArrayType),
    Struct(Vec<(String, InputType)>),
    /// A struct array of fixed size, in column-major order.
    StructList { dims: Vec<usize>, items: Vec<InputType> },
    /// A struct array whose fields hold scalars; each field's type has the size of the whole array.
    Records(Vec<(String, ArrayType)>),
    /// A cell array of fixed size, in column-major order.
    Cell { dims: Vec<usize>, items: Vec<InputType> },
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
