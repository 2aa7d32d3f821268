//! The graph of pure scalar expressions. Every operation in it is total, so a node may be computed anywhere.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::rc::Rc;

use indexmap::IndexMap;
use mat2cuda_array::scalar::Op;
use mat2cuda_array::{Array, Class, Complex64, Number, Value};
use mat2cuda_syntax::Span;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

/// The largest extent, and the largest number of elements, of an array.
pub const MAX_EXTENT: i64 = i32::MAX as i64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Val(u32);

/// The few values that a node or a statement has.
pub type Vals = SmallVec<[Val; 6]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ty {
    /// A mathematical integer: a size, a count, or a position counted from zero.
    Index,
    /// A MATLAB class, and whether it is complex.
    Num(Class, bool),
}

impl Ty {
    pub const DOUBLE: Ty = Ty::Num(Class::Double, false);
    pub const LOGICAL: Ty = Ty::Num(Class::Logical, false);
    pub const CHAR: Ty = Ty::Num(Class::Char, false);

    /// The type of a class that is given numbers which may be complex. Only floats can keep an imaginary part.
    pub fn taking(class: Class, complex: bool) -> Ty {
        Ty::Num(class, complex && class.is_float())
    }

    /// The class and complexity that MATLAB code sees.
    pub fn kind(self) -> (Class, bool) {
        match self {
            Ty::Index => (Class::Double, false),
            Ty::Num(class, complex) => (class, complex),
        }
    }

    pub fn class(self) -> Class {
        self.kind().0
    }

    pub fn is_complex(self) -> bool {
        self.kind().1
    }

    pub fn is_float(self) -> bool {
        matches!(self, Ty::Num(class, _) if class.is_float())
    }

    pub fn real(self) -> Ty {
        Ty::Num(self.class(), false)
    }

    pub fn bytes(self) -> usize {
        self.class().bytes() * if self.is_complex() { 2 } else { 1 }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    /// The bits of a number that is not an `Index`: both parts of a float as doubles, or an integer.
    Const(u128),
    /// Defined by a statement, or a parameter.
    Pinned(u32),
    /// The counter of a loop, from zero to below this count.
    Counter(u32, Val),
    /// Terms with their coefficients, in order, plus a constant. An `Index` constant has no terms.
    Sum(Vec<(Val, i64)>, i64),
    Int(IntOp, Val, Val),
    /// One subscript of a linear position: `position / stride % extent`. The last one needs no remainder.
    Subscript {
        position: Val,
        stride: Val,
        extent: Val,
        last: bool,
    },
    /// The extent that implicit expansion gives: the first that is not 1.
    Broadcast(Vec<Val>),
    NonNegative(Val),
    Zero(Val),
    Cast(Val),
    Math(Op, Vec<Val>),
    Select(Val, Val, Val),
    /// An element of a constant array.
    Table(usize, Val),
    Helper(Helper, Vec<Val>),
}

/// `Div` and `Mod` round towards minus infinity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IntOp {
    Mul,
    Div,
    Mod,
    Min,
    Max,
}

/// Operations that MATLAB has no name for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Helper {
    /// Whether a double is an integer that converts to an `Index` exactly.
    IsIndex,
    /// The number of elements of `start:step:stop`.
    ColonCount,
    /// Element `k` of `start:step:stop`.
    ColonAt,
    /// Whether `max` would prefer the first operand to the second, which came earlier.
    Above,
    /// The same for `min`.
    Below,
    /// `abs(z) <= limit`, and `abs(z) < limit`.
    AbsAtMost,
    AbsBelow,
    /// `real(z)^2 + imag(z)^2 <= limit`, in double precision.
    SquaresAtMost,
    /// Whether two values have the same bits.
    Identical,
    /// The random number at a position of the stream.
    Random,
    Typecast,
    /// Whether this much work is better done by scalar loops than by a CUDA library.
    IsSmall,
    /// `1 / sqrt(x)`, `1 / x` and `sqrt(x)`, within a few ulps.
    Rsqrt,
    QuickReciprocal,
    QuickSqrt,
    /// `x ^ -1.5`, and `hypot` of singles, likewise.
    RsqrtCubed,
    QuickHypot,
    /// The same for functions of a double.
    QuickExp,
    QuickLog,
    QuickErfc,
    /// `a / b`, given the `Reciprocal` of `b`, where `b` passes `IsOrdinary` and both pass `IsOrdinaryDividend`.
    Divide,
    Reciprocal,
    IsOrdinary,
    IsOrdinaryDividend,
    /// The exact square root, and `QuickLog`, of a number that passes `IsOrdinaryPositive`.
    Root,
    OrdinaryLog,
    IsOrdinaryPositive,
    /// Whether any of some tests fails, which is rare.
    AnyFails,
    /// Whether an index is from zero to below a count, which is not negative.
    Within,
    /// Whether a condition holds in all the threads of a warp that get here. It may only choose between equal results.
    InAllLanes,
}

/// What is known of a value that is not NaN.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Facts {
    pub lo: f64,
    pub hi: f64,
    /// It has no fractional part.
    pub whole: bool,
    /// A typical value, or NaN.
    pub hint: f64,
}

impl Facts {
    pub const UNKNOWN: Facts = Facts { lo: f64::NEG_INFINITY, hi: f64::INFINITY, whole: false, hint: f64::NAN };

    pub fn between(lo: f64, hi: f64) -> Facts {
        Facts { lo, hi, whole: true, hint: f64::NAN }
    }

    pub fn extent() -> Facts {
        Facts::between(0.0, MAX_EXTENT as f64)
    }

    pub fn of(ty: Ty) -> Facts {
        match (ty, ty.class().range()) {
            (Ty::Index, _) => Facts::between(-(MAX_EXTENT as f64), MAX_EXTENT as f64),
            (_, Some((lo, hi))) => Facts::between(lo as f64, hi as f64),
            _ => Facts::UNKNOWN,
        }
    }

    pub fn join(self, other: Facts) -> Facts {
        let hint = if self.hint.is_nan() || other.hint.is_nan() { f64::NAN } else { self.hint.max(other.hint) };
        Facts { lo: self.lo.min(other.lo), hi: self.hi.max(other.hi), whole: self.whole && other.whole, hint }
    }
}

struct Entry {
    facts: Facts,
    /// The youngest pinned value or counter that the node depends on.
    newest: Option<Val>,
    /// The length of the longest chain of operations that leads to it.
    depth: u32,
    name: Option<Rc<str>>,
    origin: Option<Span>,
}

#[derive(Default)]
pub struct Graph {
    /// A value is a place in this list.
    entries: IndexMap<(Node, Ty), Entry, FxBuildHasher>,
    /// Upper bounds of pinned values.
    pub(super) limits: FxHashMap<Val, Val>,
    /// Constant arrays, each with the range of its elements.
    pub tables: Vec<(Array, Facts)>,
    /// Doubles that an earlier check has shown to be indices, at the point being specialised.
    pub checked_indices: Vec<Val>,
    /// Doubles that would have made a subscript affine, had they been in `checked_indices`.
    pub wanted_indices: Vec<Val>,
    /// Results may move by a few ulps.
    pub fast: bool,
}

impl Node {
    pub fn operands(&self) -> Vals {
        match self {
            Node::Const(_) | Node::Pinned(_) | Node::Counter(..) => Vals::new(),
            Node::Sum(terms, _) => terms.iter().map(|term| term.0).collect(),
            Node::Int(_, a, b) => smallvec![*a, *b],
            Node::Subscript { position, stride, extent, .. } => smallvec![*position, *stride, *extent],
            Node::NonNegative(a) | Node::Zero(a) | Node::Cast(a) | Node::Table(_, a) => smallvec![*a],
            Node::Broadcast(all) | Node::Math(_, all) | Node::Helper(_, all) => Vals::from_slice(all),
            Node::Select(condition, a, b) => smallvec![*condition, *a, *b],
        }
    }

    pub fn is_pinned(&self) -> bool {
        matches!(self, Node::Pinned(_) | Node::Counter(..))
    }
}

impl Graph {
    fn key(&self, val: Val) -> &(Node, Ty) {
        self.entries.get_index(val.0 as usize).expect("the value is of this graph").0
    }

    pub fn node(&self, val: Val) -> &Node {
        &self.key(val).0
    }

    pub fn ty(&self, val: Val) -> Ty {
        self.key(val).1
    }

    pub fn facts(&self, val: Val) -> Facts {
        self.entries[val.0 as usize].facts
    }

    pub fn name(&self, val: Val) -> Option<&str> {
        self.entries[val.0 as usize].name.as_deref()
    }

    pub fn set_name(&mut self, val: Val, name: &str) {
        if let Some(entry) = self.varying(val) {
            entry.name.get_or_insert_with(|| name.into());
        }
    }

    /// A constant is shared by all the code, so it has no name and no origin.
    fn varying(&mut self, val: Val) -> Option<&mut Entry> {
        Some(&mut self.entries[val.0 as usize]).filter(|entry| entry.newest.is_some())
    }

    /// Gives `new` the name and the origin of `old`, where it has none.
    pub fn inherit(&mut self, new: Val, old: Val) {
        let Entry { ref name, origin, .. } = self.entries[old.0 as usize];
        let name = name.clone();
        if let Some(entry) = self.varying(new) {
            (entry.name, entry.origin) = (entry.name.take().or(name), entry.origin.or(origin));
        }
    }

    /// The user's operation that the value is the result of.
    pub fn origin(&self, val: Val) -> Option<Span> {
        self.entries[val.0 as usize].origin
    }

    pub fn set_origin(&mut self, val: Val, origin: Span) {
        if let Some(entry) = self.varying(val) {
            entry.origin.get_or_insert(origin);
        }
    }

    /// A mark in time: values pinned from now on are not [`Self::older`] than it.
    pub fn now(&self) -> Val {
        Val(self.entries.len() as u32)
    }

    /// Whether everything that `val` depends on was pinned before `mark`. Freshly simplified code pins in program
    /// order, so there a loop's counter is the mark that tells what is invariant in the loop.
    pub fn older(&self, val: Val, mark: Val) -> bool {
        self.entries[val.0 as usize].newest.is_none_or(|newest| newest < mark)
    }

    /// The youngest pinned value or counter that `val` depends on.
    pub fn newest(&self, val: Val) -> Option<Val> {
        self.entries[val.0 as usize].newest
    }

    /// Whether the value is better kept in a variable. Analyses follow each use back to its pinned values, so a chain
    /// through a whole function would make them quadratic.
    pub fn is_deep(&self, val: Val) -> bool {
        self.entries[val.0 as usize].depth > MAX_DEPTH
    }

    /// Adds `root` and all that it depends on to `seen`, calling `found` for each new one, operands first.
    pub fn reach(&self, root: Val, seen: &mut HashSet<Val, impl BuildHasher>, found: &mut dyn FnMut(Val)) {
        self.reach_where(root, &|_| true, seen, found);
    }

    /// The same, but passes over the values that are not `wanted`, with all that is reached only through them.
    pub fn reach_where(
        &self,
        root: Val,
        wanted: &impl Fn(Val) -> bool,
        seen: &mut HashSet<Val, impl BuildHasher>,
        found: &mut dyn FnMut(Val),
    ) {
        if wanted(root) && seen.insert(root) {
            self.node(root).operands().into_iter().for_each(|operand| self.reach_where(operand, wanted, seen, found));
            found(root);
        }
    }

    /// Whether `val`, or anything that it depends on, passes the test.
    pub fn any_part(&self, val: Val, test: impl Fn(Val) -> bool) -> bool {
        let mut found = false;
        self.reach(val, &mut FxHashSet::default(), &mut |part| found |= test(part));
        found
    }

    /// Whether `val` depends on what a statement has read or computed since `mark`, and not on counters alone.
    pub fn has_data_since(&self, val: Val, mark: Val) -> bool {
        self.any_part(val, |part| part >= mark && matches!(self.node(part), Node::Pinned(_)))
    }

    pub fn depends(&self, val: Val, on: Val) -> bool {
        let mut pending = vec![val];
        let mut seen = FxHashSet::default();
        while let Some(next) = pending.pop() {
            if next == on {
                return true;
            }
            if next > on && seen.insert(next) {
                pending.extend(self.node(next).operands());
            }
        }
        false
    }

    pub(super) fn intern(&mut self, node: Node, ty: Ty, facts: Facts) -> Val {
        let key = (node, ty);
        if let Some(known) = self.entries.get_index_of(&key) {
            return Val(known as u32);
        }
        let val = self.now();
        let newest = match key.0.is_pinned() {
            true => Some(val),
            false => key.0.operands().iter().filter_map(|operand| self.entries[operand.0 as usize].newest).max(),
        };
        let depth = key.0.operands().iter().map(|operand| self.entries[operand.0 as usize].depth + 1).max();
        self.entries.insert(key, Entry { facts, newest, depth: depth.unwrap_or(0), name: None, origin: None });
        val
    }

    pub fn pin(&mut self, ty: Ty) -> Val {
        self.pin_with(ty, Facts::of(ty))
    }

    pub fn pin_with(&mut self, ty: Ty, facts: Facts) -> Val {
        self.intern(Node::Pinned(self.now().0), ty, facts)
    }

    /// A new count that is at most `limit`.
    pub fn pin_count(&mut self, limit: Val) -> Val {
        let val = self.pin_with(Ty::Index, Facts { lo: 0.0, ..self.facts(limit) });
        self.limits.insert(val, limit);
        val
    }

    pub fn is_count(&self, val: Val) -> bool {
        self.limits.contains_key(&val)
    }

    /// Generated code refuses a count that is computed at run time and exceeds [`MAX_EXTENT`].
    pub fn counter(&mut self, count: Val) -> Val {
        let Facts { lo, hi, hint, .. } = self.facts(count);
        let hi = hi.min(lo.max(MAX_EXTENT as f64));
        let facts = Facts { hint: hint / 2.0, ..Facts::between(0.0, (hi - 1.0).max(0.0)) };
        self.intern(Node::Counter(self.now().0, count), Ty::Index, facts)
    }

    pub fn count(&self, counter: Val) -> Val {
        match self.node(counter) {
            Node::Counter(_, count) => *count,
            other => unreachable!("{other:?} is no counter"),
        }
    }

    /// A constant, converted to `ty` as MATLAB would.
    pub fn constant(&mut self, ty: Ty, number: Number) -> Val {
        let Ty::Num(class, complex) = ty else {
            return self.int(if number.is_nan() { i128::MIN } else { number.to_int() }.clamp(-LIMIT, LIMIT) as i64);
        };
        let number = Value::number(class, number).as_number().unwrap_or(number);
        let z = number.to_complex();
        let bits = match class.is_float() {
            true => u128::from(z.re.to_bits()) | u128::from(if complex { z.im.to_bits() } else { 0 }) << 64,
            false => number.to_int() as u128,
        };
        let facts = match complex || z.re.is_nan() {
            true => Facts::UNKNOWN,
            false => Facts { lo: z.re, hi: z.re, whole: z.re.floor() == z.re, hint: z.re },
        };
        self.intern(Node::Const(bits), ty, facts)
    }

    pub fn double(&mut self, value: f64) -> Val {
        self.constant(Ty::DOUBLE, Number::Real(value))
    }

    pub fn truth(&mut self, value: bool) -> Val {
        self.constant(Ty::LOGICAL, Number::Int(value.into()))
    }

    pub fn zero(&mut self, ty: Ty) -> Val {
        self.constant(ty, Number::Int(0))
    }

    pub fn as_number(&self, val: Val) -> Option<Number> {
        match (self.node(val), self.ty(val)) {
            (Node::Sum(terms, constant), _) if terms.is_empty() => Some(Number::Int((*constant).into())),
            (&Node::Const(bits), ty) if ty.is_float() => {
                let (re, im) = (f64::from_bits(bits as u64), f64::from_bits((bits >> 64) as u64));
                Some(if ty.is_complex() { Number::Complex(Complex64::new(re, im)) } else { Number::Real(re) })
            }
            (&Node::Const(bits), _) => Some(Number::Int(bits as i128)),
            _ => None,
        }
    }

    pub fn as_f64(&self, val: Val) -> Option<f64> {
        self.as_number(val).filter(|_| !self.ty(val).is_complex()).map(Number::to_f64)
    }

    /// A sum that starts from this is never -0.
    pub fn is_positive_zero(&self, val: Val) -> bool {
        self.as_f64(val).is_some_and(|zero| zero.to_bits() == 0)
    }

    pub fn as_bool(&self, val: Val) -> Option<bool> {
        self.as_number(val).map(|number| !number.is_zero())
    }

    pub fn as_int(&self, val: Val) -> Option<i64> {
        match self.node(val) {
            Node::Sum(terms, constant) if terms.is_empty() => Some(*constant),
            _ => None,
        }
    }

    /// The typical value of a count. One that nothing is known about is taken to be large.
    pub fn typical(&self, count: Val) -> f64 {
        let facts = self.facts(count);
        let guess = match self.node(count) {
            _ if !facts.hint.is_nan() => facts.hint,
            Node::Int(IntOp::Mul, a, b) => self.typical(*a) * self.typical(*b),
            Node::Sum(terms, _) if terms.iter().all(|term| term.1 > 0) => {
                terms.iter().map(|&(atom, times)| self.typical(atom) * times as f64).sum()
            }
            _ => 1024.0,
        };
        guess.min(facts.hi).max(facts.lo)
    }

    /// An element of a constant array.
    pub fn table(&mut self, array: &Array, position: Val) -> Val {
        if let Some(known) = self.known_element(array, position) {
            return known;
        }
        let same = |(table, _): &(Array, _)| table.kind() == array.kind() && table.bytes() == array.bytes();
        let id = self.tables.iter().position(same).unwrap_or_else(|| {
            let of = |x: f64| Facts { lo: x, hi: x, whole: x.floor() == x, hint: x };
            let range = array.to_f64s().iter().copied().map(of).reduce(Facts::join).filter(|_| !array.is_complex());
            self.tables.push((array.clone(), range.unwrap_or(Facts::UNKNOWN)));
            self.tables.len() - 1
        });
        self.table_element(id, position)
    }

    pub(super) fn table_element(&mut self, id: usize, position: Val) -> Val {
        let (array, facts) = self.tables[id].clone();
        let ty = Ty::Num(array.class(), array.is_complex());
        self.known_element(&array, position).unwrap_or_else(|| self.intern(Node::Table(id, position), ty, facts))
    }

    /// The element, if no table is needed for it. One that is out of range is zero.
    fn known_element(&mut self, array: &Array, position: Val) -> Option<Val> {
        let ty = Ty::Num(array.class(), array.is_complex());
        match self.as_int(position) {
            Some(at) if (0..array.numel() as i64).contains(&at) => Some(self.constant(ty, array.get(at as usize))),
            at => (at.is_some() || array.is_empty()).then(|| self.zero(ty)),
        }
    }
}

const LIMIT: i128 = MAX_EXTENT as i128;
const MAX_DEPTH: u32 = 200;
