//! `rt/scalar.h` against the interpreter's table, for every operation and combination of classes.

use std::collections::BTreeSet;
use std::fmt::Write;

use mat2cuda_array::scalar::{Kind, Op, apply};
use mat2cuda_array::{Array, Class, Complex64, Number, Value};
use mat2cuda_runtime::{Runtime, Target};

/// Those that IEEE arithmetic decides, for real operands.
const EXACT: &str = "plus minus times rdivide uminus abs sign sqrt floor ceil round fix hypot mod rem max min ldexp";

struct Case {
    op: Op,
    operands: Vec<Kind>,
    result: Kind,
}

#[test]
fn every_operation_agrees_with_the_interpreter() {
    let cases = cases();
    let mut source =
        "#include \"rt/scalar.h\"\n#define EXPORT extern \"C\" [[gnu::visibility(\"default\")]]\n".to_owned();
    for (number, case) in cases.iter().enumerate() {
        let operand = |(index, kind): (usize, &Kind)| format!("*({}*)in[{index}]", cpp_type(*kind));
        let operands: Vec<_> = case.operands.iter().enumerate().map(operand).collect();
        let (name, result) = (case.op.cpp_name(), cpp_type(case.result));
        let wanted = if case.result.0.is_integer() { format!("<{result}>") } else { String::new() };
        let body = format!("*out = rt::{name}{wanted}({});", operands.join(", "));
        writeln!(source, "EXPORT void case{number}(void** in, {result}* out) {{ {body} }}").unwrap();
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("cases.cpp"), source).unwrap();
    let library = super::build(folder.path(), &Runtime::new(Target::Cpu, &BTreeSet::new()), ["cases.cpp".into()]);

    let mut differences = Vec::new();
    for (number, case) in cases.iter().enumerate() {
        // SAFETY: the source above defines the function with this type.
        let function = *unsafe { library.get::<Function>(format!("case{number}").as_bytes()) }.unwrap();
        differences.extend(first_difference(case, function));
    }
    assert!(
        differences.is_empty(),
        "{} of {} cases differ:\n{}",
        differences.len(),
        cases.len(),
        differences.join("\n")
    );
}

type Function = unsafe extern "C" fn(*const *const u128, *mut u128);

/// The combinations that generated code uses: one precision, or an integer with itself or a double.
fn cases() -> Vec<Case> {
    let double = (Class::Double, false);
    let mut singles = vec![(Class::Logical, false)];
    let mut pairs = vec![[(Class::Logical, false); 2], [(Class::Int64, false), (Class::Uint64, false)]];
    for class in Class::ALL.into_iter().filter(|class| class.is_numeric()) {
        let (real, complex) = ((class, false), (class, true));
        singles.extend([real].into_iter().chain(class.is_float().then_some(complex)));
        let other = if class.is_float() { complex } else { double };
        pairs.extend(
            [[real, real], [real, other], [other, real]].into_iter().chain(class.is_float().then_some([complex; 2])),
        );
    }
    let lists: Vec<Vec<Kind>> = singles.iter().map(|kind| vec![*kind]).chain(pairs.iter().map(Vec::from)).collect();
    let case = |op: Op, operands: &Vec<Kind>| {
        let result = op.result(operands).ok()?;
        let converted_first = result.0.is_float() && operands.iter().any(|kind| !kind.0.is_float());
        let integer_power = op == Op::Ldexp && operands[1].0.is_integer();
        (!converted_first && !integer_power).then(|| Case { op, operands: operands.clone(), result })
    };
    Op::ALL.iter().flat_map(|&op| lists.iter().filter_map(move |operands| case(op, operands))).collect()
}

fn cpp_type((class, complex): Kind) -> String {
    let real = match class {
        Class::Double => "double".to_owned(),
        Class::Single => "float".to_owned(),
        Class::Logical => "bool".to_owned(),
        integer => format!("{}_t", integer.name()),
    };
    if complex { format!("rt::Complex<{real}>") } else { real }
}

fn samples((class, complex): Kind) -> Vec<Array> {
    let magnitudes =
        [0.0, 1e-20, 0.1, 0.3, 0.5, 1.0, 1.5, 2.0, 3.0, 7.0, 25.5, 64.0, 255.0, 1e6, 3e9, 1e19, f64::INFINITY];
    let signed = |magnitudes: &[f64]| magnitudes.iter().flat_map(|x| [*x, -x]).collect::<Vec<_>>();
    let numbers: Vec<_> = if complex {
        let parts = signed(&[0.0, 0.3, 1.0, 2.0, 7.5]);
        parts.iter().flat_map(|re| parts.iter().map(|im| Number::Complex(Complex64::new(*re, *im)))).collect()
    } else {
        let odd = [(1 << 53) + 1, -(1 << 62) - 1].map(Number::Int);
        signed(&magnitudes)
            .into_iter()
            .chain((class != Class::Logical).then_some(f64::NAN))
            .map(Number::Real)
            .chain(odd)
            .collect()
    };
    numbers.into_iter().map(|number| Array::from_numbers(class, complex, [1, 1], &[number]).unwrap()).collect()
}

fn first_difference(case: &Case, function: Function) -> Option<String> {
    let firsts = samples(case.operands[0]);
    let lists: Vec<Vec<Array>> = match case.operands.get(1) {
        None => firsts.into_iter().map(|x| vec![x]).collect(),
        Some(&kind) => firsts.iter().flat_map(|x| samples(kind).into_iter().map(|y| vec![x.clone(), y])).collect(),
    };
    lists.into_iter().find_map(|operands| {
        let values: Vec<Value> = operands.iter().cloned().map(Value::from).collect();
        let expected = apply(case.op, &values).ok()?.to_array().unwrap();
        // Generated code raises an error where a real function has a complex result.
        let negative_base = case.op == Op::Power && operands[0].get(0).to_f64() < 0.0;
        let fractional = negative_base && operands[1].get(0).to_f64().fract() != 0.0;
        if (expected.is_complex() || fractional) && !case.result.1 {
            return None;
        }
        let (found, expected) = (evaluate(function, &operands, case.result), expected.get(0));
        let shown: Vec<_> = operands.iter().map(|operand| (operand.class(), operand.get(0))).collect();
        (!agree(case, found, expected)).then(|| format!("{}{shown:?}: {found:?}, not {expected:?}", case.op.name()))
    })
}

fn evaluate(function: Function, operands: &[Array], (class, complex): Kind) -> Number {
    let word =
        |array: &Array| u128::from_ne_bytes(std::array::from_fn(|at| array.bytes().get(at).copied().unwrap_or(0)));
    let words: Vec<_> = operands.iter().map(word).collect();
    let pointers: Vec<_> = words.iter().map(std::ptr::from_ref).collect();
    let mut result = 0;
    // SAFETY: there is a pointer for each operand, and no element is larger or more aligned than a u128.
    unsafe { function(pointers.as_ptr(), &raw mut result) };
    let bytes = class.bytes() << usize::from(complex);
    Array::from_bytes(class, complex, [1, 1], &result.to_ne_bytes()[..bytes]).unwrap().get(0)
}

fn agree(case: &Case, found: Number, expected: Number) -> bool {
    if !case.result.0.is_float() {
        return found.to_int() == expected.to_int();
    }
    let (a, b) = (found.to_complex(), expected.to_complex());
    let complex = case.operands.iter().any(|kind| kind.1);
    let exact = !complex && EXACT.split(' ').any(|name| name == case.op.name());
    let epsilon = if case.result.0 == Class::Single { f32::EPSILON.into() } else { f64::EPSILON };
    let close =
        (a - b).norm() <= if complex { 200.0 } else { 8.0 } * epsilon * b.norm().max(if complex { 1e-3 } else { 0.0 });
    a == b || (a.is_nan() && b.is_nan()) || (!exact && close) || (complex && !a.is_finite() && !b.is_finite())
}
