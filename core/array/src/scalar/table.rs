use super::{Kind, rule::Rule};
use crate::{Error, Result};

macro_rules! table {
    ($($variant:ident $name:literal $arity:literal $rule:ident;)*) => {
        /// An element-wise operation.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Op { $($variant),* }

        const ROWS: &[(&str, usize, Rule)] = &[$(($name, $arity, Rule::$rule)),*];

        impl Op {
            pub const ALL: &[Op] = &[$(Op::$variant),*];
        }
    };
}

table! {
    Plus "plus" 2 Arithmetic;
    Minus "minus" 2 Arithmetic;
    Times "times" 2 Arithmetic;
    Rdivide "rdivide" 2 Arithmetic;
    Power "power" 2 Arithmetic;
    Uminus "uminus" 1 Arithmetic;
    Eq "eq" 2 Predicate;
    Ne "ne" 2 Predicate;
    Lt "lt" 2 Predicate;
    Le "le" 2 Predicate;
    Gt "gt" 2 Predicate;
    Ge "ge" 2 Predicate;
    And "and" 2 Logic;
    Or "or" 2 Logic;
    Xor "xor" 2 Logic;
    Not "not" 1 Logic;
    Abs "abs" 1 RealPart;
    Sign "sign" 1 Arithmetic;
    Sqrt "sqrt" 1 Float;
    Exp "exp" 1 Float;
    Expm1 "expm1" 1 Float;
    Log "log" 1 Float;
    Log2 "log2" 1 Float;
    Log10 "log10" 1 Float;
    Log1p "log1p" 1 Float;
    Sin "sin" 1 Float;
    Cos "cos" 1 Float;
    Tan "tan" 1 Float;
    Asin "asin" 1 Float;
    Acos "acos" 1 Float;
    Atan "atan" 1 Float;
    Sinh "sinh" 1 Float;
    Cosh "cosh" 1 Float;
    Tanh "tanh" 1 Float;
    Asinh "asinh" 1 Float;
    Acosh "acosh" 1 Float;
    Atanh "atanh" 1 Float;
    Erf "erf" 1 RealFloat;
    Erfc "erfc" 1 RealFloat;
    Erfcx "erfcx" 1 RealFloat;
    Erfinv "erfinv" 1 RealFloat;
    Erfcinv "erfcinv" 1 RealFloat;
    Gamma "gamma" 1 RealFloat;
    Gammaln "gammaln" 1 RealFloat;
    Floor "floor" 1 Arithmetic;
    Ceil "ceil" 1 Arithmetic;
    Round "round" 1 Arithmetic;
    Fix "fix" 1 Arithmetic;
    Conj "conj" 1 Arithmetic;
    Real "real" 1 RealPart;
    Imag "imag" 1 RealPart;
    Complex "complex" 2 MakeComplex;
    Atan2 "atan2" 2 RealFloat;
    Hypot "hypot" 2 Magnitude;
    Mod "mod" 2 RealArithmetic;
    Rem "rem" 2 RealArithmetic;
    Isnan "isnan" 1 Predicate;
    Isinf "isinf" 1 Predicate;
    Isfinite "isfinite" 1 Predicate;
    Bitand "bitand" 2 Bitwise;
    Bitor "bitor" 2 Bitwise;
    Bitxor "bitxor" 2 Bitwise;
    Bitshift "bitshift" 2 Shift;
    Max "m2c.max" 2 Choice;
    Min "m2c.min" 2 Choice;
    Cbrt "m2c.cbrt" 1 RealFloat;
    Ldexp "m2c.ldexp" 2 Scale;
    Exponent "m2c.exponent" 1 Exponent;
}

impl Op {
    /// The MATLAB name, without `m2c.`.
    pub fn name(self) -> &'static str {
        let name = ROWS[self as usize].0;
        name.strip_prefix("m2c.").unwrap_or(name)
    }

    /// The function in the C++ namespace `rt`.
    pub fn cpp_name(self) -> &'static str {
        match self {
            Op::And => "and_",
            Op::Or => "or_",
            Op::Not => "not_",
            Op::Xor => "xor_",
            Op::Bitand => "bitand_",
            Op::Bitor => "bitor_",
            _ => self.name(),
        }
    }

    /// Every operation answers to `m2c.NAME`, and those that are MATLAB functions as they stand to `NAME` too.
    pub fn from_name(name: &str) -> Option<Op> {
        let internal = name.strip_prefix("m2c.");
        Op::ALL.iter().copied().find(|&op| ROWS[op as usize].0 == name || internal == Some(op.name()))
    }

    pub fn arity(self) -> usize {
        ROWS[self as usize].1
    }

    /// Whether libraries may differ in the last bit of its result.
    pub fn is_transcendental(self) -> bool {
        (Op::Exp..=Op::Gammaln).contains(&self) || matches!(self, Op::Power | Op::Atan2 | Op::Cbrt)
    }

    pub(super) fn rule(self) -> Rule {
        ROWS[self as usize].2
    }

    /// The class of the result, and whether it is complex, before the data can change that.
    pub fn result(self, operands: &[Kind]) -> Result<Kind> {
        if operands.len() != self.arity() {
            return Err(self.wrong_count(operands.len()));
        }
        self.rule().result(self.name(), operands)
    }

    pub(super) fn wrong_count(self, count: usize) -> Error {
        let takes = if self.arity() == 1 { "1 argument" } else { "2 arguments" };
        Error::argument(format!("`{}` takes {takes}, not {count}", self.name()))
    }
}
