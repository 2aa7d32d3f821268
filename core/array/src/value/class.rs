use serde::{Deserialize, Serialize};
use std::fmt;

/// The class of an array's elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Class {
    Double,
    Single,
    Int8,
    Int16,
    Int32,
    Int64,
    Uint8,
    Uint16,
    Uint32,
    Uint64,
    Logical,
    Char,
}

use Class::*;

impl Class {
    pub const ALL: [Class; 12] =
        [Double, Single, Int8, Int16, Int32, Int64, Uint8, Uint16, Uint32, Uint64, Logical, Char];

    pub fn name(self) -> &'static str {
        match self {
            Double => "double",
            Single => "single",
            Int8 => "int8",
            Int16 => "int16",
            Int32 => "int32",
            Int64 => "int64",
            Uint8 => "uint8",
            Uint16 => "uint16",
            Uint32 => "uint32",
            Uint64 => "uint64",
            Logical => "logical",
            Char => "char",
        }
    }

    pub fn from_name(name: &str) -> Option<Class> {
        Self::ALL.into_iter().find(|class| class.name() == name)
    }

    /// The width of one real element.
    pub fn bytes(self) -> usize {
        match self {
            Int8 | Uint8 | Logical => 1,
            Int16 | Uint16 | Char => 2,
            Single | Int32 | Uint32 => 4,
            Double | Int64 | Uint64 => 8,
        }
    }

    pub fn is_float(self) -> bool {
        matches!(self, Double | Single)
    }

    pub fn is_integer(self) -> bool {
        self.is_numeric() && !self.is_float()
    }

    pub fn is_numeric(self) -> bool {
        !matches!(self, Logical | Char)
    }

    /// Whether the class holds negative values.
    pub fn is_signed(self) -> bool {
        matches!(self, Double | Single | Int8 | Int16 | Int32 | Int64)
    }

    /// The least and greatest value of an integer, logical or char class.
    pub fn range(self) -> Option<(i128, i128)> {
        let bits = 8 * self.bytes();
        match self {
            Double | Single => None,
            Logical => Some((0, 1)),
            _ if self.is_signed() => Some((-(1 << (bits - 1)), (1 << (bits - 1)) - 1)),
            _ => Some((0, (1 << bits) - 1)),
        }
    }

    /// The class of `[a b]`: char wins, then the leftmost integer class, then single, then double.
    pub fn concatenated(self, other: Class) -> Class {
        match (self, other) {
            (Char, _) | (_, Char) => Char,
            (class, _) | (_, class) if class.is_integer() => class,
            (Single, _) | (_, Single) => Single,
            (Logical, Logical) => Logical,
            _ => Double,
        }
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
