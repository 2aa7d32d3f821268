//! MATLAB's scalar operations as nodes, folded and moved to integers wherever the result stays exact.

use mat2cuda_array::scalar::{self, Op};
use mat2cuda_array::{Array, Class, Number, Value};

use super::{Facts, Graph, Helper, IntOp, Node, Ty, Val};

/// Doubles hold every integer up to this.
const EXACT: f64 = 9_007_199_254_740_992.0;

impl Graph {
    /// `op` on operands that its class rule accepts.
    pub fn math(&mut self, op: Op, operands: &[Val]) -> Val {
        let kinds: Vec<_> = operands.iter().map(|&operand| self.ty(operand).kind()).collect();
        let (class, complex) = op.result(&kinds).expect("the specialiser applies the class rule first");
        let ty = Ty::Num(class, complex);
        if let Some(folded) = self.fold(op, operands, ty) {
            return folded;
        }
        let mut operands = self.convert_operands(op, operands, ty);
        if matches!(op, Op::And | Op::Or) || matches!(op, Op::Eq | Op::Ne) && self.as_number(operands[0]).is_some() {
            operands.sort_by_key(|&operand| (self.as_number(operand).is_some(), operand));
        }
        let simpler = self.on_integers(op, &operands, ty).or_else(|| self.identity(op, &operands, ty));
        simpler.unwrap_or_else(|| {
            let facts = self.derive(op, &operands, ty);
            self.intern(Node::Math(op, operands), ty, facts)
        })
    }

    fn fold(&mut self, op: Op, operands: &[Val], ty: Ty) -> Option<Val> {
        let value = |&operand: &Val| {
            let (class, complex) = self.ty(operand).kind();
            Some(Value::from(Array::from_numbers(class, complex, [1, 1], &[self.as_number(operand)?]).ok()?))
        };
        let result = scalar::apply(op, &operands.iter().map(value).collect::<Option<Vec<_>>>()?).ok()?;
        (ty.is_complex() || !result.is_complex()).then_some(())?;
        Some(self.constant(ty, result.as_number()?))
    }

    /// Brings operands to the types that the runtime's functions take.
    fn convert_operands(&mut self, op: Op, operands: &[Val], result: Ty) -> Vec<Val> {
        let classes: Vec<_> = operands.iter().map(|&operand| self.ty(operand).class()).collect();
        let compares = matches!(op, Op::Eq | Op::Ne | Op::Lt | Op::Le | Op::Gt | Op::Ge);
        let mut converted = Vec::new();
        for (k, &operand) in operands.iter().enumerate() {
            let (class, complex) = self.ty(operand).kind();
            let other = classes[classes.len() - 1 - k];
            let to = match op {
                Op::And | Op::Or | Op::Xor | Op::Not => Class::Logical,
                Op::Isnan | Op::Isinf | Op::Isfinite | Op::Exponent => class,
                Op::Bitshift | Op::Ldexp if k == 1 => Class::Double,
                _ if compares && (class == other || matches!(class, Class::Int64 | Class::Uint64)) => class,
                _ if compares && classes.contains(&Class::Single) && class.is_float() && other.is_float() => {
                    Class::Single
                }
                _ if compares || result.class().is_integer() && class != result.class() => Class::Double,
                _ => result.class(),
            };
            let operand = match complex && matches!(op, Op::Lt | Op::Le | Op::Gt | Op::Ge) {
                true => self.math(Op::Real, &[operand]),
                false => operand,
            };
            let stays_complex = to.is_float() && self.ty(operand).is_complex();
            let widened = result.is_complex() && matches!(op, Op::Max | Op::Min);
            converted.push(self.cast(operand, Ty::Num(to, stays_complex || widened)));
        }
        // An integer class works with its own kind far faster than with a double.
        if let [a, b] = converted[..]
            && (compares || matches!(op, Op::Plus | Op::Minus | Op::Times | Op::Max | Op::Min | Op::Mod | Op::Rem))
            && let Some(class) = classes.iter().copied().find(|class| class.is_integer())
            && let [Some(a), Some(b)] = [a, b].map(|operand| self.held_by(operand, class))
        {
            return vec![a, b];
        }
        converted
    }

    /// The same number in an integer class, if it surely fits.
    fn held_by(&mut self, val: Val, class: Class) -> Option<Val> {
        let ty = Ty::Num(class, false);
        let (facts, range) = (self.facts(val), Facts::of(ty));
        let never_nan = match *self.node(val) {
            Node::Const(_) => true,
            Node::Cast(inner) => !self.ty(inner).is_float(),
            _ => self.ty(val) == ty,
        };
        (never_nan && facts.whole && facts.lo >= range.lo && facts.hi <= range.hi).then(|| self.cast(val, ty))
    }

    /// The `Index` that equals a double exactly.
    pub fn exact_index(&mut self, val: Val) -> Option<Val> {
        match *self.node(val) {
            Node::Cast(inner) if self.ty(inner) == Ty::Index && self.ty(val) == Ty::DOUBLE => Some(inner),
            Node::Const(_) if self.ty(val) == Ty::DOUBLE => {
                let x = self.as_f64(val)?;
                (x.fract() == 0.0 && x.abs() < EXACT && x.to_bits() != (-0f64).to_bits()).then(|| self.int(x as i64))
            }
            _ => self.checked_indices.contains(&val).then(|| self.cast(val, Ty::Index)),
        }
    }

    /// Does double arithmetic in integers, unless that could overflow a double or lose the sign of a zero.
    fn on_integers(&mut self, op: Op, operands: &[Val], ty: Ty) -> Option<Val> {
        if let (Op::Floor | Op::Ceil | Op::Fix, Node::Math(Op::Rdivide, parts)) = (op, self.node(operands[0]).clone()) {
            let (a, b) = (self.exact_index(parts[0])?, self.exact_index(parts[1])?);
            let (dividend, divisor) = (self.facts(a), self.facts(b));
            (divisor.lo > 0.0 && (dividend.lo >= 0.0 || op == Op::Floor)).then_some(())?;
            let a = if op == Op::Ceil { self.sum(&[(a, 1), (b, 1)], -1) } else { a };
            let quotient = self.int_op(IntOp::Div, a, b);
            return Some(self.cast(quotient, ty));
        }
        let whole: Vec<_> = operands.iter().map(|&operand| self.exact_index(operand)).collect::<Option<_>>()?;
        let (a, b) = (whole[0], whole[whole.len() - 1]);
        let (x, y) = (self.facts(a), self.facts(b));
        let result = match op {
            Op::Eq => return Some(self.equal(a, b)),
            Op::Ne => {
                let equal = self.equal(a, b);
                return Some(self.not(equal));
            }
            Op::Le => return Some(self.at_most(a, b)),
            Op::Ge => return Some(self.at_most(b, a)),
            Op::Lt => return Some(self.less(a, b)),
            Op::Gt => return Some(self.less(b, a)),
            Op::Isnan | Op::Isinf | Op::Isfinite => return Some(self.truth(op == Op::Isfinite)),
            Op::Plus => self.add(a, b),
            Op::Minus => self.sub(a, b),
            Op::Times if x.lo > 0.0 || y.lo > 0.0 || x.lo >= 0.0 && y.lo >= 0.0 => self.mul(a, b),
            Op::Uminus if x.lo > 0.0 || x.hi < 0.0 => self.sum(&[(a, -1)], 0),
            Op::Rdivide if self.as_int(b).is_some_and(|b| b > 0) => self.exact_quotient(a, b)?,
            Op::Mod if y.lo >= 0.0 => self.int_op(IntOp::Mod, a, b),
            Op::Rem if y.lo > 0.0 && x.lo >= 0.0 => self.int_op(IntOp::Mod, a, b),
            Op::Min => self.int_op(IntOp::Min, a, b),
            Op::Max => self.int_op(IntOp::Max, a, b),
            _ => return None,
        };
        let facts = self.facts(result);
        (facts.lo >= -EXACT && facts.hi <= EXACT).then(|| self.cast(result, ty))
    }

    fn identity(&mut self, op: Op, operands: &[Val], ty: Ty) -> Option<Val> {
        let (a, b) = (operands[0], operands[operands.len() - 1]);
        let (first, constant, facts) = (self.node(a).clone(), self.as_f64(b), self.facts(a));
        let (real, same) = (!self.ty(a).is_complex(), self.ty(a) == ty);
        Some(match (op, first) {
            (Op::And | Op::Or, _) if a == b || constant == Some(if op == Op::And { 1.0 } else { 0.0 }) => a,
            (Op::And | Op::Or, _) if constant.is_some() => b,
            (Op::Not, Node::Math(Op::Not, inner)) => inner[0],
            (Op::Not, Node::NonNegative(inner)) => {
                let negated = self.sum(&[(inner, -1)], -1);
                self.non_negative(negated)
            }
            (Op::Times | Op::Rdivide | Op::Power, _) if constant == Some(1.0) && same => a,
            (Op::Times, _) if self.as_f64(a) == Some(1.0) && self.ty(b) == ty => b,
            (Op::Power, _) if constant == Some(2.0) => self.math(Op::Times, &[a, a]),
            (Op::Rdivide, _) if ty.is_float() && constant.is_some_and(is_power_of_two) => {
                let reciprocal = self.constant(ty.real(), Number::Real(1.0 / constant?));
                self.math(Op::Times, &[a, reciprocal])
            }
            (Op::Real | Op::Conj, _) if real && same => a,
            (Op::Imag, _) if real => self.zero(ty),
            (Op::Real, Node::Math(Op::Complex, parts)) => parts[0],
            (Op::Imag, Node::Math(Op::Complex, parts)) => parts[1],
            (Op::Floor | Op::Ceil | Op::Round | Op::Fix, _) if facts.whole && same => a,
            (Op::Isnan | Op::Isinf | Op::Isfinite, _) if !self.ty(a).is_float() => self.truth(op == Op::Isfinite),
            (Op::Lt, _) if constant.is_some_and(|limit| facts.lo >= limit) => self.truth(false),
            (Op::Gt, _) if constant.is_some_and(|limit| facts.hi <= limit) => self.truth(false),
            (Op::Le | Op::Lt, Node::Math(Op::Abs, z)) if self.ty(z[0]).is_complex() && self.ty(a) == self.ty(b) => {
                let (helper, limit) =
                    match constant.filter(|limit| self.ty(a) == Ty::DOUBLE && (1e-99..1e99).contains(limit)) {
                        Some(limit) => (Helper::SquaresAtMost, self.double(largest_square(limit, op == Op::Le))),
                        None => (if op == Op::Le { Helper::AbsAtMost } else { Helper::AbsBelow }, b),
                    };
                self.helper(helper, &[z[0], limit], ty)
            }
            _ if self.fast && ty.is_float() => self.approximation(op, a, b, ty)?,
            _ => return None,
        })
    }

    /// Cheaper forms that move the result by a few ulps.
    fn approximation(&mut self, op: Op, a: Val, b: Val, ty: Ty) -> Option<Val> {
        let constant = self.as_f64(b);
        let factor = match op {
            Op::Power if constant.is_some_and(|n| n.fract() == 0.0 && (3.0..=8.0).contains(&n)) => {
                let lower = self.constant(ty.real(), Number::Real(constant? - 1.0));
                self.math(Op::Power, &[a, lower])
            }
            Op::Rdivide if constant.is_some_and(|c| (1e-30..1e30).contains(&c.abs())) => {
                self.constant(ty.real(), Number::Real(1.0 / constant?))
            }
            Op::Power if !ty.is_complex() => {
                let halves = constant.filter(|&n| n == -0.5 || n == -1.5)? * -2.0;
                return Some(self.helper(if halves == 1.0 { Helper::Rsqrt } else { Helper::RsqrtCubed }, &[a], ty));
            }
            Op::Rdivide => match self.as_power_of_root(b, 2)? {
                (x, 1) => self.helper(Helper::Rsqrt, &[x], ty.real()),
                (x, 3) => self.helper(Helper::RsqrtCubed, &[x], ty.real()),
                _ => return None,
            },
            _ => return None,
        };
        Some(self.math(Op::Times, &[a, factor]))
    }

    /// A real value as `sqrt(x) ^ n`, looking through this many products.
    fn as_power_of_root(&self, val: Val, depth: u32) -> Option<(Val, u32)> {
        match self.node(val) {
            _ if self.ty(val).is_complex() => None,
            Node::Math(Op::Sqrt, x) => Some((x[0], 1)),
            Node::Math(Op::Power, parts) if self.as_f64(parts[1]) == Some(1.5) => Some((parts[0], 3)),
            Node::Math(Op::Times, parts) if depth > 0 => [(0, 1), (1, 0)].into_iter().find_map(|(one, other)| {
                let (x, n) = self.as_power_of_root(parts[one], depth - 1)?;
                let (y, m) = if parts[other] == x { (x, 2) } else { self.as_power_of_root(parts[other], depth - 1)? };
                (x == y).then_some((x, n + m))
            }),
            _ => None,
        }
    }

    fn derive(&self, op: Op, operands: &[Val], ty: Ty) -> Facts {
        let (a, b) = (self.facts(operands[0]), self.facts(operands[operands.len() - 1]));
        let positive = Facts { lo: 0.0, ..Facts::UNKNOWN };
        let whole = a.whole && b.whole;
        let signed = |non_negative: bool| Facts { whole, ..if non_negative { positive } else { Facts::UNKNOWN } };
        let bounded = match op {
            _ if !whole || operands.iter().any(|&operand| self.ty(operand).is_complex()) => None,
            Op::Plus => Some(Facts { hint: a.hint + b.hint, ..Facts::between(a.lo + b.lo, a.hi + b.hi) }),
            Op::Minus => Some(Facts { hint: a.hint - b.hint, ..Facts::between(a.lo - b.hi, a.hi - b.lo) }),
            Op::Times if operands[0] == operands[1] => Some(Facts { lo: 0.0, ..Facts::product(a, b) }),
            Op::Times if [a.lo, a.hi, b.lo, b.hi].iter().all(|end| end.is_finite()) => Some(Facts::product(a, b)),
            Op::Abs => Some(Facts::between(0.0, a.hi.max(-a.lo))),
            _ => None,
        };
        match op {
            _ if !ty.is_float() || ty.is_complex() => Facts::of(ty),
            _ if bounded.is_some_and(|facts| facts.is_exact_in(ty)) => bounded.unwrap_or(Facts::UNKNOWN),
            Op::Abs | Op::Hypot | Op::Sqrt | Op::Exp => Facts { whole: whole && op == Op::Abs, ..positive },
            _ if operands.iter().any(|&operand| self.ty(operand).is_complex()) => Facts::UNKNOWN,
            Op::Plus => Facts { hint: a.hint + b.hint, ..signed(a.lo >= 0.0 && b.lo >= 0.0) },
            Op::Minus => Facts { hint: a.hint - b.hint, ..signed(false) },
            Op::Times if operands[0] == operands[1] => Facts { hint: a.hint * b.hint, ..signed(true) },
            Op::Times => Facts { hint: a.hint * b.hint, ..signed(a.lo >= 0.0 && b.lo >= 0.0) },
            Op::Rdivide if b.lo > 0.0 => Facts { whole: false, hint: a.hint / b.hint, ..signed(a.lo >= 0.0) },
            Op::Floor | Op::Ceil | Op::Round | Op::Fix => Facts { whole: true, hint: a.hint, ..signed(a.lo >= 0.0) },
            Op::Sign | Op::Exponent | Op::Bitand | Op::Bitor | Op::Bitxor | Op::Bitshift => {
                Facts { whole: true, ..Facts::UNKNOWN }
            }
            Op::Max if self.as_f64(operands[1]).is_some_and(|floor| floor >= 0.0) => signed(true),
            Op::Uminus | Op::Min | Op::Max | Op::Mod | Op::Rem => signed(false),
            _ => Facts::UNKNOWN,
        }
    }

    /// Whether a sum is a whole number so small that no order of adding its terms could round.
    pub fn is_exact_with_room(&self, val: Val) -> bool {
        let facts = self.facts(val);
        Facts { lo: 2.0 * facts.lo, hi: 2.0 * facts.hi, ..facts }.is_exact_in(self.ty(val))
    }

    /// Converts with MATLAB's rounding and saturation. NaN becomes the lowest `Index`.
    pub fn cast(&mut self, val: Val, to: Ty) -> Val {
        let (from, facts, range) = (self.ty(val), self.facts(val), Facts::of(to));
        if from == to {
            return val;
        }
        if let Some(number) = self.as_number(val) {
            return self.constant(to, number);
        }
        if let Node::Cast(inner) = *self.node(val) {
            let source = self.ty(inner);
            let lossless = match from.class() {
                Class::Double => !matches!(source.class(), Class::Int64 | Class::Uint64) && from != Ty::Index,
                _ => false,
            };
            if lossless && (from.is_complex() || !source.is_complex()) {
                return self.cast(inner, to);
            }
        }
        if from.is_complex() && !to.is_complex() && to != Ty::LOGICAL {
            let real = self.math(Op::Real, &[val]);
            return self.cast(real, to);
        }
        if let (Ty::Index, Ty::LOGICAL) = (from, to) {
            let zero = self.is_zero(val);
            return self.not(zero);
        }
        let facts = match to {
            Ty::Num(_, true) => Facts::UNKNOWN,
            Ty::Num(Class::Double, _) => facts,
            Ty::Num(Class::Single, _) if facts.is_exact_in(to) => facts,
            Ty::Num(Class::Single, _) => Facts { lo: facts.lo.min(0.0).floor() * 2.0, hi: f64::INFINITY, ..facts },
            _ if from.is_float() || to == Ty::LOGICAL => Facts { hint: facts.hint, ..range },
            _ => Facts { lo: facts.lo.clamp(range.lo, range.hi), hi: facts.hi.clamp(range.lo, range.hi), ..facts },
        };
        self.intern(Node::Cast(val), to, facts)
    }

    pub fn select(&mut self, condition: Val, a: Val, b: Val) -> Val {
        let ty = self.ty(a);
        match (self.as_bool(condition), self.node(condition).clone()) {
            (Some(true), _) => return a,
            (Some(false), _) => return b,
            _ if a == b => return a,
            _ if matches!(*self.node(a), Node::Select(_, _, same) if same == b) => {
                let parts = self.node(a).operands();
                let both = self.and(condition, parts[0]);
                return self.select(both, parts[1], b);
            }
            (_, Node::Math(Op::Not, inner)) => return self.select(inner[0], b, a),
            _ if ty == Ty::LOGICAL && (self.as_bool(b) == Some(false) || b == condition) => {
                return self.and(condition, a);
            }
            _ if ty == Ty::LOGICAL && (self.as_bool(a) == Some(true) || a == condition) => {
                return self.or(condition, b);
            }
            _ => {}
        }
        if let (Some(a), Some(b)) = (self.exact_index(a), self.exact_index(b)) {
            let chosen = self.select(condition, a, b);
            return self.cast(chosen, ty);
        }
        let mut facts = self.facts(a).join(self.facts(b));
        if let Some(holds) = self.usually(condition) {
            facts.hint = self.facts(if holds { a } else { b }).hint;
        }
        self.intern(Node::Select(condition, a, b), ty, facts)
    }

    /// The outcome of a test on sizes, at their typical values.
    fn usually(&self, condition: Val) -> Option<bool> {
        let typical = |val: Val| Some(self.facts(val).hint).filter(|hint| !hint.is_nan());
        match self.node(condition) {
            &Node::Zero(val) => Some(typical(val)? == 0.0),
            &Node::NonNegative(val) => Some(typical(val)? >= 0.0),
            Node::Math(Op::Not, parts) => self.usually(parts[0]).map(|holds| !holds),
            Node::Math(Op::And, parts) => Some(self.usually(parts[0])? && self.usually(parts[1])?),
            Node::Math(Op::Or, parts) => Some(self.usually(parts[0])? || self.usually(parts[1])?),
            _ => None,
        }
    }

    /// The value that a fold by `op` starts from.
    pub fn identity_of(&mut self, op: Op, ty: Ty) -> Val {
        let number = match op {
            Op::Max | Op::Min if ty.is_float() => Number::Real(f64::NAN),
            Op::Max => Number::Real(f64::NEG_INFINITY),
            Op::Min => Number::Real(f64::INFINITY),
            _ => Number::Int(matches!(op, Op::Times | Op::And).into()),
        };
        match ty {
            Ty::LOGICAL => self.truth(matches!(op, Op::Times | Op::And | Op::Min)),
            _ => self.constant(ty, number),
        }
    }

    pub fn and(&mut self, a: Val, b: Val) -> Val {
        self.math(Op::And, &[a, b])
    }

    pub fn or(&mut self, a: Val, b: Val) -> Val {
        self.math(Op::Or, &[a, b])
    }

    pub fn not(&mut self, a: Val) -> Val {
        self.math(Op::Not, &[a])
    }

    pub fn all(&mut self, conditions: &[Val]) -> Val {
        let yes = self.truth(true);
        conditions.iter().fold(yes, |all, &condition| self.and(all, condition))
    }

    pub fn any(&mut self, conditions: &[Val]) -> Val {
        let no = self.truth(false);
        conditions.iter().fold(no, |any, &condition| self.or(any, condition))
    }

    /// The conditions that `condition` is the conjunction of.
    pub fn conjuncts(&self, condition: Val) -> Vec<Val> {
        match self.node(condition) {
            Node::Math(Op::And, parts) => parts.iter().flat_map(|&part| self.conjuncts(part)).collect(),
            _ => vec![condition],
        }
    }

    fn is_modest(&self, val: Val) -> bool {
        self.facts(val).lo > 1e-6 && self.facts(val).hi < 1e9
    }

    pub fn helper(&mut self, helper: Helper, operands: &[Val], ty: Ty) -> Val {
        let (first, last) = (self.facts(operands[0]), self.facts(operands[operands.len() - 1]));
        let facts = match helper {
            Helper::IsIndex if self.exact_index(operands[0]).is_some() => return self.truth(true),
            Helper::IsIndex if self.as_f64(operands[0]).is_some() => return self.truth(false),
            Helper::IsOrdinary | Helper::IsOrdinaryPositive if self.is_modest(operands[0]) => return self.truth(true),
            Helper::IsOrdinaryDividend if operands.len() == 2 && last.lo >= 0.0 => {
                return self.helper(helper, &operands[..1], ty);
            }
            Helper::IsOrdinaryDividend
                if self.is_modest(operands[0])
                    || operands.len() == 1 && first.whole && first.lo > -1e9 && first.hi < 1e9 =>
            {
                return self.truth(true);
            }
            Helper::InAllLanes if self.as_bool(operands[0]).is_some() => return operands[0],
            Helper::Reciprocal if self.as_f64(operands[0]).is_some() => {
                let one = self.constant(ty, Number::Int(1));
                return self.math(Op::Rdivide, &[one, operands[0]]);
            }
            Helper::ColonCount => {
                Facts { hint: (last.hint - first.hint) / self.facts(operands[1]).hint + 1.0, ..Facts::extent() }
            }
            Helper::Root => Facts { lo: 0.0, ..Facts::UNKNOWN },
            Helper::Random => Facts { lo: 0.0, hi: 1.0, ..Facts::UNKNOWN },
            _ => Facts::of(ty),
        };
        self.intern(Node::Helper(helper, operands.to_vec()), ty, facts)
    }
}

impl Facts {
    /// Whether a float of this type holds every such value exactly.
    fn is_exact_in(self, ty: Ty) -> bool {
        let limit = if ty.class() == Class::Single { 16_777_216.0 } else { EXACT };
        self.whole && self.lo > -limit && self.hi < limit
    }
}

fn is_power_of_two(x: f64) -> bool {
    (1e-30..1e30).contains(&x.abs()) && x.to_bits() << 12 == 0
}

/// The largest number whose rounded root is below `limit`, or equal to it if `inclusive`.
fn largest_square(limit: f64, inclusive: bool) -> f64 {
    let mut square = limit.next_up().powi(2);
    while square.sqrt() > limit || (!inclusive && square.sqrt() == limit) {
        square = square.next_down();
    }
    square
}
