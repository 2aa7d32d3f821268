//! Fast paths for the commonest uses of library functions that loops call. Any other use runs the `.m` file, so
//! options are written once.

use mat2cuda_array::scalar::{self, Op};
use mat2cuda_array::{Array, Class, Dims, Number, Value, primitives};

use crate::interpreter::{Scalar, Unboxed};
use crate::objects::Map;
use crate::{Interpreter, Values};

pub struct Shortcut {
    name: &'static str,
    /// What the function is on real scalars.
    pub scalar: Option<Scalar>,
    path: Path,
}

enum Path {
    Pure(fn(&[Value]) -> Option<Value>),
    /// A test of the size or class of one argument.
    Test(fn(&Value) -> bool),
    /// `rand()`
    Random,
}

const fn pure(name: &'static str, scalar: Option<Scalar>, path: fn(&[Value]) -> Option<Value>) -> Shortcut {
    Shortcut { name, scalar, path: Path::Pure(path) }
}

const fn constant(name: &'static str, value: f64) -> Shortcut {
    pure(name, Some(Scalar::Constant(Unboxed::double(value))), |_| None)
}

const fn test(name: &'static str, path: fn(&Value) -> bool) -> Shortcut {
    Shortcut { name, scalar: None, path: Path::Test(path) }
}

const SHORTCUTS: &[Shortcut] = &[
    constant("pi", std::f64::consts::PI),
    constant("eps", f64::EPSILON),
    constant("Inf", f64::INFINITY),
    constant("inf", f64::INFINITY),
    constant("NaN", f64::NAN),
    constant("nan", f64::NAN),
    pure("round", Some(Scalar::Op(Op::Round)), |_| None),
    pure("log2", Some(Scalar::Op(Op::Log2)), |_| None),
    pure("max", Some(Scalar::Op(Op::Max)), |args| over_vector("m2c.extreme", "max", args, Class::is_numeric)),
    pure("min", Some(Scalar::Op(Op::Min)), |args| over_vector("m2c.extreme", "min", args, Class::is_numeric)),
    pure("sum", None, |args| over_vector("m2c.reduce", "sum", args, Class::is_float)),
    pure("any", None, |args| over_vector("m2c.reduce", "any", args, |class| class == Class::Logical)),
    pure("all", None, |args| over_vector("m2c.reduce", "all", args, |class| class == Class::Logical)),
    pure("zeros", None, |args| filled(Class::Double, 0, args)),
    pure("ones", None, |args| filled(Class::Double, 1, args)),
    pure("false", Some(Scalar::Constant(Unboxed::logical(false))), |args| filled(Class::Logical, 0, args)),
    pure("true", Some(Scalar::Constant(Unboxed::logical(true))), |args| filled(Class::Logical, 1, args)),
    pure("length", None, |args| {
        let [x] = args else { return None };
        let longest = || if x.is_empty() { 0 } else { x.dims().iter().copied().max().unwrap_or(1) };
        Some(x.as_object().map_or_else(longest, Map::count).into())
    }),
    test("isscalar", |x| x.dims().is_scalar()),
    test("isvector", |x| x.dims().is_vector()),
    test("isrow", |x| matches!(x.dims()[..], [1, _])),
    test("iscolumn", |x| matches!(x.dims()[..], [_, 1])),
    test("ismatrix", |x| x.dims().len() == 2),
    test("isnumeric", |x| x.class().is_some_and(Class::is_numeric)),
    test("isfloat", |x| x.class().is_some_and(Class::is_float)),
    test("isinteger", |x| x.class().is_some_and(Class::is_integer)),
    test("islogical", |x| x.class() == Some(Class::Logical)),
    Shortcut { name: "rand", scalar: None, path: Path::Random },
];

pub fn shortcut(name: &str) -> Option<&'static Shortcut> {
    SHORTCUTS.iter().find(|shortcut| shortcut.name == name)
}

impl Shortcut {
    /// The outputs, or `None` when this use needs the library's function.
    pub fn run(&self, interpreter: &mut Interpreter, args: &[Value], nargout: usize) -> Option<Values> {
        let is_real = |arg: &Value| arg.class().is_some_and(Class::is_numeric) && !arg.is_complex();
        let value = match (self.scalar, &self.path, args) {
            _ if nargout > 1 => None,
            (Some(Scalar::Constant(x)), _, []) => Some(x.boxed()),
            (Some(Scalar::Op(op)), ..) if op.arity() == args.len() && args.iter().all(is_real) => {
                scalar::apply(op, args).ok()
            }
            // Perturbation happens in the primitives that the library calls.
            (_, Path::Pure(path), _) if !interpreter.options.perturb => path(args),
            (_, Path::Test(test), [x]) => Some(test(x).into()),
            (_, Path::Random, []) => Some(interpreter.session.random.generator().next().into()),
            _ => None,
        };
        value.map(|value| Values::from([value]))
    }
}

/// A reduction of one vector that is not empty.
fn over_vector(primitive: &str, operation: &str, args: &[Value], accepts: fn(Class) -> bool) -> Option<Value> {
    let [x] = args else { return None };
    if !x.dims().is_vector() || x.is_empty() || !accepts(x.class()?) {
        return None;
    }
    let args = [Value::text(operation), x.clone(), (x.dims().first_non_singleton() + 1).into()];
    primitives::find(primitive)?(&args, 1).ok()?.into_iter().next()
}

/// An array of a size given as two or more whole doubles, or a scalar.
fn filled(class: Class, fill: i128, args: &[Value]) -> Option<Value> {
    let extent = |arg: &Value| match arg {
        Value::Double(extent) if extent.fract() == 0.0 => Some(*extent as usize),
        _ => None,
    };
    match args.len() {
        0 => Some(Value::number(class, Number::Int(fill))),
        1 => None,
        _ => Array::filled(class, false, args.iter().map(extent).collect::<Option<Dims>>()?, Number::Int(fill))
            .ok()
            .map(Value::from),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Host, MemoryFiles, Options, Resolver, Stream};

    struct Silent;

    impl Host for Silent {
        fn print(&self, _: Stream, _: &str) {}
    }

    #[test]
    fn every_shortcut_agrees_with_its_library_function() {
        let resolver = Resolver::new(MemoryFiles::default(), Vec::new());
        let mut interpreter = Interpreter::new(resolver.clone(), &Silent, Options::default());
        let samples = "{2, -1, 2.5, 0/0, [], zeros(1, 0), [3 0/0 -1], [1; 2] > 1, single([1 2]), int8([100; 100]), 'ab', \
                       [1 2; 3 4], [1i 2], {1}, struct('a', 1), ones(1, 1, 2)}";
        let samples = interpreter.evaluate(samples).unwrap().as_cell().unwrap().items().to_vec();
        let pairs = samples.iter().flat_map(|a| samples.iter().map(move |b| vec![a.clone(), b.clone()]));
        let calls: Vec<_> = pairs.chain(samples.iter().map(|a| vec![a.clone()])).chain([Vec::new()]).collect();
        for shortcut in SHORTCUTS.iter().filter(|shortcut| !matches!(shortcut.path, Path::Random)) {
            let function = resolver.resolve_library(shortcut.name).unwrap().unwrap();
            let mut taken = 0;
            for args in &calls {
                let Some(fast) = shortcut.run(&mut interpreter, args, 1) else { continue };
                let general = interpreter.call(&function, args.clone(), 1);
                // As text, because the two may give NaNs of different signs.
                assert_eq!(format!("{general:?}"), format!("Ok({fast:?})"), "{}({args:?})", shortcut.name);
                taken += 1;
            }
            assert!(taken > 0, "no sample takes the shortcut of {}", shortcut.name);
        }
    }
}
