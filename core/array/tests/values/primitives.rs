use crate::{array, complex, counting, row};
use mat2cuda_array::{Value, primitives};

const NAN: f64 = f64::NAN;

fn along(name: &str, op: &str, x: Value, dim: f64) -> Vec<Value> {
    primitives::find(name).unwrap()(&[Value::text(op), x, dim.into()], 2).unwrap()
}

#[test]
fn integer_sums_saturate_in_order() {
    assert_eq!(along("m2c.reduce", "sum", row(&[100i8, 100, -100]), 2.0), [row(&[27i8])]);
    assert_eq!(along("m2c.scan", "sum", row(&[100i8, 100, -100]), 2.0), [row(&[100i8, 127, 27])]);
}

#[test]
fn long_single_sums_stay_accurate() {
    let count = (1 << 24) + 1024;
    assert_eq!(along("m2c.reduce", "sum", row(&vec![1f32; count]), 2.0), [row(&[count as f32])]);
    assert_eq!(along("m2c.reduce", "sum", counting([2, 1000]), 2.0), [array([2, 1], &[1e6, 1e6 + 1e3])]);
}

#[test]
fn extremes_skip_nan_and_take_the_first() {
    let x = array([2, 3], &[NAN, NAN, 5.0, NAN, 5.0, NAN]);
    assert_eq!(along("m2c.extreme", "max", x.clone(), 2.0), [array([2, 1], &[5.0, NAN]), array([2, 1], &[2.0, 1.0])]);
    assert_eq!(along("m2c.extreme", "min", x, 1.0), [row(&[NAN, 5.0, 5.0]), row(&[1.0; 3])]);
    assert_eq!(along("m2c.extreme", "max", counting([0, 3]), 1.0)[0], counting([0, 3]));
    assert_eq!(along("m2c.scan", "max", row(&[NAN, 2.0, NAN, 1.0]), 2.0), [row(&[NAN, 2.0, 2.0, 2.0])]);
}

#[test]
fn no_argument_makes_a_primitive_panic() {
    let mut samples = ["sum", "max", "int8"].map(Value::text).to_vec();
    samples.extend([0.0, 2.0, -1.0, 1e18, NAN].map(Value::from));
    samples.extend([
        Value::empty(),
        counting([0, 3]),
        counting([2, 2]),
        row(&[1i64, 2]),
        complex(1.0, 1.0),
        Value::string("s"),
    ]);
    for name in primitives::names() {
        let mut succeeded = false;
        for count in 0..=4 {
            for number in 0..samples.len().pow(count) {
                let args: Vec<Value> =
                    (0..count).map(|k| samples[number / samples.len().pow(k) % samples.len()].clone()).collect();
                succeeded |= primitives::find(name).unwrap()(&args, 1).is_ok();
            }
        }
        assert!(succeeded, "`{name}` accepted nothing");
    }
}
