//! Applies an operation to whole values: checks the operands, then picks the lane type and the kernel.

use super::{
    Op, binary_f64,
    cast::{any_real, cast_array, is_wide},
    functions::{exact, real},
    kernels,
    rule::Rule,
    unary_f64,
};
use crate::{
    Array, Class, Error, Number, Result, Value,
    elementwise::{Expansion, Map, kernel},
};

pub fn apply(op: Op, operands: &[Value]) -> Result<Value> {
    match operands {
        [x] => unary(op, x.clone()),
        [x, y] => binary(op, x.clone(), y.clone()),
        _ => Err(op.wrong_count(operands.len())),
    }
}

/// Takes the operand by value, so that the result can reuse the storage of a temporary.
#[inline]
pub fn unary(op: Op, x: Value) -> Result<Value> {
    let unboxed = match x {
        Value::Double(x) => unary_f64(op, x),
        Value::Logical(x) => unary_f64(op, x.into()),
        _ => None,
    };
    unboxed.map_or_else(|| general(op, x, None), Ok)
}

/// Takes the operands by value, so that the result can reuse the storage of a temporary.
#[inline]
pub fn binary(op: Op, x: Value, y: Value) -> Result<Value> {
    let unboxed = match (&x, &y) {
        (&Value::Double(x), &Value::Double(y)) => binary_f64(op, x, y),
        _ => None,
    };
    unboxed.map_or_else(|| general(op, x, Some(y)), Ok)
}

fn general(op: Op, x: Value, y: Option<Value>) -> Result<Value> {
    if let Some((class, number)) = small_scalars(op, &x, y.as_ref()) {
        return Ok(reusing([Some(x), y], class, number));
    }
    let operand = |value: Value| match value.class() {
        Some(_) => value.into_array(),
        None => Err(Error::new(
            "MATLAB:UndefinedFunction",
            format!("`{}` is not defined for a {}", op.name(), value.describe()),
        )),
    };
    let (first, second) = (operand(x)?, y.map(operand).transpose()?);
    let result = match &second {
        Some(second) => op.result(&[first.kind(), second.kind()])?,
        None => op.result(&[first.kind()])?,
    };
    let array = evaluate(op, Map { first, second, result, cost: cost(op) })?;
    Ok(if op == Op::Complex { array } else { array.narrowed() }.into())
}

/// Real scalars that a double holds exactly and that need no checks, without the machinery for arrays.
fn small_scalars(op: Op, x: &Value, y: Option<&Value>) -> Option<(Class, Number)> {
    let other = y.unwrap_or(x);
    let (a, b, classes) = (x.as_f64()?, other.as_f64()?, [x.class()?, other.class()?]);
    let plain = match op.rule() {
        Rule::Logic => !a.is_nan() && !b.is_nan(),
        Rule::Bitwise => classes[0] == classes[1],
        Rule::RealArithmetic => !classes.contains(&Class::Single),
        rule => !matches!(rule, Rule::Shift | Rule::Scale),
    };
    if !plain || classes.into_iter().any(is_wide) {
        return None;
    }
    let (class, _) = op.result(&classes.map(|class| (class, false))[..1 + usize::from(y.is_some())]).ok()?;
    let narrow = |x: f64| if rounds_to_single(&classes) { f64::from(x as f32) } else { x };
    let result = match op {
        Op::And => Value::Logical(a != 0.0 && b != 0.0),
        Op::Or => Value::Logical(a != 0.0 || b != 0.0),
        _ if y.is_some() => binary_f64(op, narrow(a), narrow(b))?,
        _ => unary_f64(op, a)?,
    };
    Some((class, result.as_number()?))
}

/// A real scalar, in the storage of one of the real scalar operands if it can be had.
fn reusing(operands: [Option<Value>; 2], class: Class, number: Number) -> Value {
    for operand in operands {
        if let Some(Value::Array(mut array)) = operand
            && array.class() == class
            && !array.is_shared()
        {
            array.set(0, number);
            return array.into();
        }
    }
    Value::number(class, number)
}

/// A double that meets a single is rounded to single first.
fn rounds_to_single(classes: &[Class]) -> bool {
    classes.contains(&Class::Single) && classes.contains(&Class::Double)
}

fn cost(op: Op) -> usize {
    match op.rule() {
        Rule::Float | Rule::RealFloat | Rule::RealArithmetic => 8,
        _ => 1,
    }
}

impl Map {
    fn operands(&self) -> [&Array; 2] {
        [&self.first, self.second.as_ref().unwrap_or(&self.first)]
    }

    /// Converts the operands for which `to` gives a kind.
    fn convert(self, to: impl Fn(&Array) -> Option<(Class, bool)>) -> Result<Map> {
        let convert = |operand: Array| match to(&operand) {
            Some(kind) => cast_array(operand, kind),
            None => Ok(operand),
        };
        Ok(Map { first: convert(self.first)?, second: self.second.map(convert).transpose()?, ..self })
    }
}

fn evaluate(op: Op, mut map: Map) -> Result<Array> {
    let (class, _) = map.result;
    let classes = map.operands().map(Array::class);
    let real_operands = map.operands().map(|operand| !operand.is_complex());
    let any_complex = real_operands != [true; 2];
    if let (Class::Logical, Some(kernel)) = (class, kernels::logic(op)) {
        return map.convert(|_| Some((Class::Logical, false)))?.run(kernel);
    }
    if rounds_to_single(&classes) && !matches!(op.rule(), Rule::Shift | Rule::Scale) {
        map = map.convert(|operand| Some((Class::Single, operand.is_complex())))?;
    }
    check_domain(op, &map)?;
    if needs_exact(op, &map) {
        return exactly(op, &map);
    }
    map.result.1 |= class.is_float() && !any_complex && leaves_real_domain(op, &map);
    match map.result {
        (Class::Logical, _) => match kernels::complex_test(op) {
            Some(kernel) if any_complex => map.run(kernel),
            _ => map.run(kernels::real_test(op)),
        },
        (Class::Single, true)
            if matches!((op, real_operands), (Op::Times, [false, false]) | (Op::Rdivide, [_, false])) =>
        {
            map.convert(|_| Some((Class::Single, true)))?.run(kernels::complex_single(op))
        }
        (_, true) => map.run(kernels::complex(op, real_operands)),
        _ if any_complex => map.run(kernels::complex_to_real(op)),
        _ if op == Op::Bitshift => {
            map.run::<f64, f64>(kernel!(|x, count| exact::shift(class, (x as i64).into(), count) as i64 as f64))
        }
        _ if op == Op::Power && map.operands()[1].as_slice() == Some(&[2.0]) => {
            Map { second: None, ..map }.run::<f64, f64>(kernel!(|x| x * x))
        }
        _ => map.run(kernels::real(op, class == Class::Single)),
    }
}

fn check_domain(op: Op, map: &Map) -> Result<()> {
    let [first, second] = map.operands();
    let not_bits = |operand: &Array| {
        let (least, greatest) = map.result.0.range().unwrap_or((0, u64::MAX.into()));
        let allowed = least as f64..(greatest + 1) as f64;
        operand.class().is_float() && any_real(operand, |x| real::has_fraction(x) || !allowed.contains(&x))
    };
    let needed = match op.rule() {
        Rule::Bitwise | Rule::Shift if not_bits(first) => "integers that its class can hold, and no negative doubles",
        Rule::Bitwise if not_bits(second) => "integers that its class can hold, and no negative doubles",
        Rule::Shift if any_real(second, |x| real::has_fraction(x) || x.is_nan()) => "a whole number of places",
        _ if op == Op::Gammaln && any_real(first, |x| x < 0.0) => "arguments that are not negative",
        _ => return Ok(()),
    };
    Err(Error::argument(format!("`{}` needs {needed}", op.name())))
}

fn needs_exact(op: Op, map: &Map) -> bool {
    let (class, operands) = (map.result.0, map.operands());
    match op.rule() {
        Rule::Predicate => op.arity() == 2 && operands.iter().any(|operand| is_wide(operand.class())),
        Rule::Shift if class.is_float() => true,
        Rule::Bitwise if class.is_float() => operands.iter().any(|operand| any_real(operand, |x| x >= i64::MAX as f64)),
        _ => is_wide(class),
    }
}

fn exactly(op: Op, map: &Map) -> Result<Array> {
    let dims = map.dims()?;
    let [a, b] = map.operands();
    let [in_a, in_b] = [a, b].map(|operand| Expansion::new(operand.dims(), &dims));
    let mut result = Array::scratch(map.result, dims)?;
    for k in 0..result.numel() {
        result.set(k, exact::evaluate(op, map.result.0, a.get(in_a.source(k)), b.get(in_b.source(k))));
    }
    Ok(result)
}

/// Whether real operands may give a complex result. If they do not after all, narrowing undoes it.
fn leaves_real_domain(op: Op, map: &Map) -> bool {
    let [first, second] = map.operands();
    match kernels::real_domain(op) {
        Some((low, high)) => any_real(first, |x| (x < low) | (x > high)),
        None => op == Op::Power && any_real(second, real::has_fraction) && any_real(first, |x| x < 0.0),
    }
}
