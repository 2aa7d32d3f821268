use super::Kind;
use crate::{Class, Error, Result};

/// How the class of a result follows from those of the operands.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rule {
    /// An integer class wins, then single, then double; complex if an operand is.
    Arithmetic,
    RealArithmetic,
    /// As `Arithmetic`, with a real result.
    RealPart,
    /// As `Arithmetic`, but logicals stay logical.
    Choice,
    /// As `Choice`, for real operands.
    Bitwise,
    /// As `Arithmetic`, with integers refused.
    Float,
    RealFloat,
    /// As `Float`, with a real result.
    Magnitude,
    /// As `RealFloat`, with a complex result.
    MakeComplex,
    Predicate,
    /// As `Predicate`, for real operands.
    Logic,
    /// The class of the first operand.
    Shift,
    /// As `Shift`, for a float.
    Scale,
    /// A double, from a real float.
    Exponent,
}

use Rule::*;

impl Rule {
    pub(super) fn result(self, name: &str, operands: &[Kind]) -> Result<Kind> {
        let complex = operands.iter().any(|&(_, complex)| complex);
        if complex && !matches!(self, Arithmetic | RealPart | Choice | Float | Magnitude | Predicate) {
            return Err(Error::argument(format!("`{name}` needs real arguments; take `real` or `abs` first")));
        }
        let all_logical = operands.iter().all(|&(class, _)| class == Class::Logical);
        if matches!(self, Predicate | Logic) || (matches!(self, Choice | Bitwise) && all_logical) {
            return Ok((Class::Logical, false));
        }
        let deciding = if matches!(self, Shift | Scale) { &operands[..1] } else { operands };
        let class = deciding.iter().try_fold(Class::Double, |class, &(other, _)| combine(name, class, other))?;
        if class.is_integer() && matches!(self, Float | RealFloat | Magnitude | MakeComplex | Scale | Exponent) {
            let message = format!("`{name}` is not defined for {class}; convert the argument with `double`");
            return Err(Error::new("MATLAB:UndefinedFunction", message));
        }
        if class.is_integer() && complex {
            let message = format!("`{name}` cannot combine {class} with a complex value; convert it with `double`");
            return Err(Error::new("MATLAB:complexInteger", message));
        }
        Ok(match self {
            RealPart | Magnitude => (class, false),
            MakeComplex => (class, true),
            Exponent => (Class::Double, false),
            _ => (class, complex),
        })
    }
}

fn combine(name: &str, a: Class, b: Class) -> Result<Class> {
    match (a, b) {
        _ if a.is_integer() && b.is_integer() && a != b => Err(Error::new(
            "MATLAB:mixedClasses",
            format!("`{name}` cannot combine {a} with {b}: integers combine only with their own class or with doubles"),
        )),
        (class, _) | (_, class) if class.is_integer() => Ok(class),
        (Class::Single, _) | (_, Class::Single) => Ok(Class::Single),
        _ => Ok(Class::Double),
    }
}
