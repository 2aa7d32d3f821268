use crate::{address, array, complex, counting, row};
use mat2cuda_array::{
    Class, Complex64, Range, Value, colon,
    scalar::{Op, apply, binary, cast, unary},
};
use std::f64::consts::{FRAC_PI_2, PI};

#[track_caller]
fn check(op: Op, operands: &[Value], expected: Value) {
    assert_eq!(apply(op, operands), Ok(expected));
}

#[track_caller]
fn check_near(op: Op, x: Value, re: f64, im: f64) {
    let (found, expected) = (unary(op, x).unwrap().as_number().unwrap().to_complex(), Complex64::new(re, im));
    assert!((found - expected).norm() <= 1e-14 * expected.norm(), "{op:?}: {found} is not {expected}");
}

#[test]
fn integers_round_and_saturate() {
    check(Op::Plus, &[row(&[100i8, -100]), row(&[100i8, -100])], row(&[127i8, -128]));
    check(Op::Rdivide, &[row(&[7i32, -7, 5, 0]), row(&[2.0, 2.0, 0.0, 0.0])], row(&[4, -4, i32::MAX, 0]));
    check(Op::Uminus, &[row(&[i16::MIN])], row(&[i16::MAX]));
    let awkward = row(&[0.5f64.next_down(), 2.5, f64::NAN, -1.0, 300.0]);
    assert_eq!(cast(&awkward, Class::Uint8), Ok(row(&[0u8, 3, 0, 0, 255])));
}

#[test]
fn wide_integers_are_exact() {
    const BIG: i64 = (1 << 60) + 1;
    check(Op::Plus, &[row(&[BIG, -BIG]), 0.5.into()], row(&[BIG + 1, -BIG]));
    check(Op::Times, &[row(&[BIG]), 1.5.into()], row(&[BIG + BIG / 2 + 1]));
    check(Op::Rdivide, &[row(&[BIG]), row(&[0.25, 1e300, 1e-300, 0.0])], row(&[4 * BIG, 0, i64::MAX, i64::MAX]));
    check(Op::Power, &[row(&[3i64, -3]), row(&[39.0, 1001.0])], row(&[3i64.pow(39), i64::MIN]));
    check(Op::Mod, &[row(&[-BIG]), 4.0.into()], row(&[3i64]));
    check(Op::Gt, &[row(&[BIG]), (BIG as f64).into()], true.into());
    check(Op::Lt, &[row(&[i64::MAX]), row(&[1u64 << 63])], true.into());
    assert_eq!(cast(&row(&[BIG, -1]), Class::Uint64), Ok(row(&[BIG as u64, 0])));
}

#[test]
fn shifts_drop_bits() {
    check(Op::Bitshift, &[row(&[129u8]), row(&[1.0, -7.0, 8.0, -99.0])], row(&[2u8, 1, 0, 0]));
    check(Op::Bitshift, &[row(&[-5i8, 65]), row(&[-1.0, 1.0])], row(&[-3i8, -126]));
    check(Op::Bitshift, &[row(&[u64::MAX]), 63.0.into()], row(&[1u64 << 63]));
    assert!(apply(Op::Bitand, &[(-1.0).into(), 1.0.into()]).is_err());
}

#[test]
fn a_double_that_meets_a_single_is_rounded_first() {
    check(Op::Plus, &[row(&[16_777_216f32]), (1.0 + 1e-9).into()], row(&[16_777_216f32]));
    check(Op::Eq, &[row(&[0.1f32, 0.2]), 0.1.into()], row(&[true, false]));
}

#[test]
fn results_turn_complex_and_back() {
    check(Op::Sqrt, &[row(&[4.0, -4.0])], row(&[Complex64::new(2.0, 0.0), Complex64::new(0.0, 2.0)]));
    check(Op::Times, &[complex(1.0, 2.0), complex(1.0, -2.0)], 5.0.into());
    check(Op::Power, &[row(&[-8.0, 4.0]), row(&[2.0, 0.5])], row(&[64.0, 2.0]));
    check(Op::Power, &[complex(0.0, 1.0), 2.0.into()], (-1.0).into());
    check(Op::Times, &[complex(f64::INFINITY, 1.0), 2.0.into()], complex(f64::INFINITY, 2.0));
    check(Op::Complex, &[1.0.into(), 0.0.into()], complex(1.0, 0.0));
    check(Op::Lt, &[complex(1.0, 9.0), 2.0.into()], true.into());
}

#[test]
fn branch_cuts_are_matlabs() {
    let beyond = 2f64.acosh();
    check_near(Op::Log, (-1.0).into(), 0.0, PI);
    check_near(Op::Asin, 2.0.into(), FRAC_PI_2, -beyond);
    check_near(Op::Acos, 2.0.into(), 0.0, beyond);
    check_near(Op::Acos, (-2.0).into(), PI, -beyond);
    check_near(Op::Acosh, (-2.0).into(), beyond, PI);
    check_near(Op::Atanh, 2.0.into(), 0.5f64.atanh(), FRAC_PI_2);
}

#[test]
fn inverse_functions_undo_their_functions() {
    let pairs = [(Op::Sin, Op::Asin), (Op::Cos, Op::Acos), (Op::Tan, Op::Atan), (Op::Sinh, Op::Asinh)];
    let more = [(Op::Cosh, Op::Acosh), (Op::Tanh, Op::Atanh), (Op::Exp, Op::Log), (Op::Expm1, Op::Log1p)];
    for (function, inverse) in pairs.into_iter().chain(more) {
        check_near(inverse, unary(function, complex(0.3, -0.7)).unwrap(), 0.3, -0.7);
    }
    for x in [1e-20, 0.2, 0.47, 0.48, -1.5] {
        check_near(Op::Erfinv, unary(Op::Erf, x.into()).unwrap(), x, 0.0);
    }
    for x in [-1.0, 0.3, 0.5, 3.0, 24.9, 26.0] {
        check_near(Op::Erfcinv, unary(Op::Erfc, x.into()).unwrap(), x, 0.0);
    }
}

#[test]
fn scalars_and_arrays_agree() {
    let samples = [0.0, -0.0, 0.5, -2.5, 3.0, 7.0, 1e300, f64::INFINITY, f64::NAN];
    let same = |a: Complex64, b: Complex64| a == b || (a.is_nan() && b.is_nan());
    for &op in Op::ALL {
        for (x, y) in samples.iter().flat_map(|&x| samples.map(|y| (x, y))) {
            let alone = apply(op, &[x.into(), y.into()][..op.arity()]).map(|value| value.as_number().unwrap());
            let doubled =
                apply(op, &[row(&[x, x]), row(&[y, y])][..op.arity()]).map(|value| value.to_array().unwrap().get(1));
            match (alone, doubled) {
                (Ok(a), Ok(b)) => assert!(same(a.to_complex(), b.to_complex()), "{op:?}({x}, {y}): {a:?}, {b:?}"),
                (a, b) => assert_eq!(a, b),
            }
        }
    }
}

#[test]
fn every_operation_obeys_its_class_rule() {
    let mut operands = Class::ALL.map(|class| cast(&row(&[1.0, 1.0]), class).unwrap()).to_vec();
    operands.extend([Class::Double, Class::Single].map(|class| cast(&complex(0.5, 2.0), class).unwrap()));
    for &op in Op::ALL {
        for pair in operands.iter().flat_map(|a| operands.iter().map(move |b| [a.clone(), b.clone()])) {
            let args = &pair[..op.arity()];
            let kinds: Vec<_> = args.iter().map(|value| value.to_array().unwrap().kind()).collect();
            let promised = op.result(&kinds).map(|(class, _)| class);
            assert_eq!(apply(op, args).map(|value| value.class().unwrap()), promised, "{op:?} of {kinds:?}");
        }
    }
}

#[test]
fn rounding_matches_the_standard_library() {
    let samples = [0.0, 0.3, 0.5, 0.5f64.next_down(), 1.5, 2.5, 4503599627370495.5, 4503599627370497.0, 1e300];
    for x in samples.into_iter().flat_map(|x| [x, -x]) {
        for (op, expected) in
            [(Op::Floor, x.floor()), (Op::Ceil, x.ceil()), (Op::Round, x.round()), (Op::Fix, x.trunc())]
        {
            check(op, &[x.into()], expected.into());
        }
    }
}

#[test]
fn expansion_spans_chunks_and_threads() {
    let (rows, pages) = (701, 601);
    let sums: Vec<f64> = (0..rows * 2 * pages).map(|k| (k % rows + 1 + k / rows + 1) as f64).collect();
    check(Op::Plus, &[counting([rows, 1]), counting([1, 2, pages])], array([rows, 2, pages], &sums));
    check(Op::Plus, &[counting([0, 1]), counting([1, 3])], counting([0, 3]));
    assert!(apply(Op::Plus, &[counting([2, 3]), counting([3, 2])]).unwrap_err().message.contains("2x3 and 3x2"));
}

#[test]
fn only_an_unshared_operand_is_overwritten() {
    let kept = counting([1, 3]);
    let temporary = binary(Op::Plus, kept.clone(), 1.0.into()).unwrap();
    let storage = address(&temporary);
    let result = binary(Op::Minus, kept.clone(), temporary).unwrap();
    assert_eq!((address(&result), result, kept), (storage, row(&[-1.0; 3]), counting([1, 3])));
}

#[test]
fn ranges_tolerate_round_off() {
    assert_eq!([0.3, 0.2999, -1.0].map(|stop| Range::new(0.0, 0.1, stop).count), [4, 3, 0]);
    assert_eq!(Range::new(0.0, 0.1, 0.3).at(3), 0.3);
    assert_eq!(colon(&row(&[5u8]), Some(&(-2.0).into()), &0.0.into()), Ok(row(&[5u8, 3, 1])));
    assert_eq!(colon(&Value::text("a"), None, &Value::text("c")), Ok(Value::text("abc")));
    assert!(colon(&1.0.into(), None, &f64::INFINITY.into()).unwrap_err().message.contains("too large"));
}
