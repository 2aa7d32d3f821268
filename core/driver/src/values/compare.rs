//! Whether generated code's result agrees with the interpreter's.

use mat2cuda_array::{Array, Class, Dims, Number, Value};

/// How one array, somewhere in an output, compares.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    /// Such as `s.total` or `c{2}`.
    pub name: String,
    /// The largest difference, relative to the interpreted array's largest magnitude.
    /// It is infinite when class or size differ, or where NaN and Inf lie.
    pub difference: f64,
    pub is_float: bool,
    /// `None` when they agree.
    pub mismatch: Option<Mismatch>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Mismatch {
    /// Each side, described.
    Type(String, String),
    /// The element that differs most, and how many are past the bound.
    Element { subscript: String, interpreted: String, generated: String, count: usize, of: usize },
}

/// The first page of a numeric output, from both sides, column-major. Complex numbers give their magnitude.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct OutputView {
    pub name: String,
    pub rows: usize,
    pub columns: usize,
    pub interpreted: Vec<f64>,
    pub generated: Vec<f64>,
}

impl Comparison {
    pub fn agrees(&self) -> bool {
        self.mismatch.is_none()
    }

    /// Compares every array in a value. `tolerance` replaces the bound for floating-point classes.
    pub fn all(name: &str, interpreted: &Value, generated: &Value, tolerance: Option<f64>) -> Vec<Comparison> {
        let mut found = Vec::new();
        pair_up(name, interpreted, generated, &mut |name, pair| {
            found.push(match pair {
                Ok((interpreted, generated)) => arrays(name, interpreted, generated, tolerance),
                Err(mismatch) => {
                    Comparison { name, difference: f64::INFINITY, is_float: false, mismatch: Some(mismatch) }
                }
            })
        });
        found
    }
}

impl OutputView {
    pub fn all(name: &str, interpreted: &Value, generated: &Value) -> Vec<OutputView> {
        let mut views = Vec::new();
        pair_up(name, interpreted, generated, &mut |name, pair| {
            let Some((interpreted, generated)) = pair.ok().filter(|(array, _)| !array.is_empty()) else { return };
            let (rows, columns) = (interpreted.dims().rows(), interpreted.dims().cols());
            let complex = interpreted.is_complex() || generated.is_complex();
            let shown = |number: Number| if complex { number.to_complex().norm() } else { number.to_f64() };
            let page = |array: &Array| array.numbers().take(rows * columns).map(shown).collect();
            views.push(OutputView { name, rows, columns, interpreted: page(interpreted), generated: page(generated) });
        });
        views
    }
}

type Pair<'a> = Result<(&'a Array, &'a Array), Mismatch>;

/// Visits the corresponding arrays of two values, or the place where their types part.
fn pair_up(name: &str, left: &Value, right: &Value, visit: &mut dyn FnMut(String, Pair)) {
    if (left.class_name(), left.dims()) != (right.class_name(), right.dims()) {
        return visit(name.to_owned(), Err(Mismatch::Type(left.describe(), right.describe())));
    }
    match (left, right) {
        (Value::Cell(left), Value::Cell(right)) => {
            for (at, (left, right)) in left.items().iter().zip(right.items()).enumerate() {
                pair_up(&format!("{name}{{{}}}", at + 1), left, right, visit);
            }
        }
        (Value::Struct(left), Value::Struct(right)) if left.names().eq(right.names()) => {
            for ((field, items), (_, others)) in left.fields().zip(right.fields()) {
                for (at, (item, other)) in items.iter().zip(others).enumerate() {
                    let index = if items.len() == 1 { String::new() } else { format!("({})", at + 1) };
                    pair_up(&format!("{name}{index}.{field}"), item, other, visit);
                }
            }
        }
        (Value::Struct(left), Value::Struct(right)) => {
            let [left, right] =
                [left, right].map(|side| format!("a struct of {}", side.names().collect::<Vec<_>>().join(", ")));
            visit(name.to_owned(), Err(Mismatch::Type(left, right)));
        }
        _ => match (left.to_array(), right.to_array()) {
            (Ok(left), Ok(right)) => visit(name.to_owned(), Ok((&left, &right))),
            _ if left == right => {}
            _ => {
                let [left, right] = [left, right].map(|side| super::literal(side).unwrap_or_else(|| side.describe()));
                visit(name.to_owned(), Err(Mismatch::Type(left, right)));
            }
        },
    }
}

fn arrays(name: String, interpreted: &Array, generated: &Array, tolerance: Option<f64>) -> Comparison {
    let bound = match interpreted.class() {
        Class::Double => tolerance.unwrap_or(1e-9),
        Class::Single => tolerance.unwrap_or(1e-4),
        _ => 0.0,
    };
    let mut comparison = Comparison { name, difference: 0.0, is_float: interpreted.class().is_float(), mismatch: None };
    if interpreted == generated {
        return comparison;
    }
    let parts = interpreted.numbers().map(Number::to_complex).flat_map(|z| [z.re.abs(), z.im.abs()]);
    let largest = parts.filter(|part| part.is_finite()).fold(0.0, f64::max);
    let (mut worst, mut count) = (0, 0);
    for (at, (left, right)) in interpreted.numbers().zip(generated.numbers()).enumerate() {
        let gap = gap(left, right);
        // Against an array of zeros, any difference is total.
        let difference =
            if largest > 0.0 || gap == 0.0 || gap.is_infinite() { gap / largest.max(f64::MIN_POSITIVE) } else { 1.0 };
        count += usize::from(difference > bound);
        if difference > comparison.difference {
            (comparison.difference, worst) = (difference, at);
        }
    }
    comparison.mismatch = (count > 0).then(|| Mismatch::Element {
        subscript: subscript(interpreted.dims(), worst),
        interpreted: shown(interpreted, worst),
        generated: shown(generated, worst),
        count,
        of: interpreted.numel(),
    });
    comparison
}

fn gap(left: Number, right: Number) -> f64 {
    if let (Number::Int(left), Number::Int(right)) = (left, right) {
        return left.abs_diff(right) as f64;
    }
    let part = |left: f64, right: f64| match (left - right).abs() {
        _ if left == right || (left.is_nan() && right.is_nan()) => 0.0,
        gap if gap.is_nan() => f64::INFINITY,
        gap => gap,
    };
    let (left, right) = (left.to_complex(), right.to_complex());
    part(left.re, right.re).hypot(part(left.im, right.im))
}

fn subscript(dims: &Dims, mut position: usize) -> String {
    if dims.is_vector() {
        return if dims.is_scalar() { String::new() } else { format!("({})", position + 1) };
    }
    let mut index = |extent: &usize| {
        let index = position % extent + 1;
        position /= extent;
        index.to_string()
    };
    format!("({})", dims.iter().map(&mut index).collect::<Vec<_>>().join(","))
}

fn shown(array: &Array, position: usize) -> String {
    let float = |x: f64| if array.class() == Class::Single { format!("{:?}", x as f32) } else { format!("{x:?}") };
    match array.get(position) {
        Number::Int(whole) => whole.to_string(),
        Number::Real(x) => float(x),
        Number::Complex(z) => format!("{} {} {}i", float(z.re), if z.im < 0.0 { '-' } else { '+' }, float(z.im.abs())),
    }
}

#[cfg(test)]
mod tests {
    use mat2cuda_array::{Complex64, Element, StructArray};

    use super::*;

    fn row<T: Element>(items: &[T]) -> Value {
        Array::row(items.to_vec()).into()
    }

    fn agree(left: &Value, right: &Value) -> bool {
        Comparison::all("y", left, right, None).iter().all(Comparison::agrees)
    }

    #[test]
    fn floats_agree_relative_to_the_largest_magnitude() {
        assert!(agree(&row(&[1000.0, 0.0]), &row(&[1000.0, 5e-7])));
        assert!(!agree(&row(&[1000.0, 0.0]), &row(&[1000.0, 2e-6])));
        assert!(agree(&row(&[1.0f32]), &row(&[1.00005f32])));
        assert!(!agree(&row(&[0.0]), &row(&[1e-300])));
        assert!(agree(&row(&[1.0]), &row(&[Complex64::new(1.0, 1e-17)])));
    }

    #[test]
    fn nan_and_inf_must_lie_in_the_same_places() {
        assert!(agree(&row(&[f64::NAN, f64::INFINITY, 0.0]), &row(&[-f64::NAN, f64::INFINITY, -0.0])));
        assert!(!agree(&row(&[f64::NAN, 1.0]), &row(&[1.0, 1.0])));
        assert!(!agree(&row(&[f64::INFINITY, 1.0]), &row(&[f64::INFINITY, 2.0])));
        assert!(!agree(&row(&[f64::INFINITY]), &row(&[f64::NEG_INFINITY])));
    }

    #[test]
    fn integers_classes_and_sizes_must_be_equal() {
        assert!(!agree(&row(&[u64::MAX]), &row(&[u64::MAX - 1])));
        assert!(!agree(&row(&[1.0]), &row(&[1.0f32])));
        assert!(!agree(&row(&[1.0, 2.0]), &Array::column(vec![1.0, 2.0]).into()));
    }

    #[test]
    fn a_mismatch_names_the_field_and_element() {
        let holding = |last| Value::from(StructArray::scalar([("m", Array::new([2, 2], vec![1, 2, last, 4]).into())]));
        let [found] = &Comparison::all("s", &holding(3), &holding(7), None)[..] else { panic!("one array") };
        let Some(Mismatch::Element { subscript, generated, count, .. }) = &found.mismatch else { panic!("{found:?}") };
        assert_eq!((found.name.as_str(), subscript.as_str(), generated.as_str(), *count), ("s.m", "(1,2)", "7", 1));
    }
}
