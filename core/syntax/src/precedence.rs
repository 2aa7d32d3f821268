//! How tightly operators bind.

use crate::ast::BinaryOp;

pub(crate) const RANGE: u8 = 6;
pub(crate) const PREFIX: u8 = 9;
pub(crate) const POWER: u8 = 10;

impl BinaryOp {
    /// Higher binds tighter.
    pub(crate) fn precedence(self) -> u8 {
        match self {
            Self::OrOr => 1,
            Self::AndAnd => 2,
            Self::Or => 3,
            Self::And => 4,
            Self::Eq | Self::Ne | Self::Lt | Self::Le | Self::Gt | Self::Ge => 5,
            Self::Plus | Self::Minus => 7,
            Self::Times | Self::Rdivide | Self::Ldivide | Self::Mtimes | Self::Mrdivide | Self::Mldivide => 8,
            Self::Power | Self::Mpower => POWER,
        }
    }
}
