//! The built-ins that are written in Rust, one table for each family.

pub(crate) mod call;
mod compare;
mod containers;
mod dates;
mod desktop;
mod errors;
mod files;
mod functions;
mod graphics;
mod input_parser;
mod maps;
mod patterns;
mod printing;
mod random;
pub(crate) mod routines;
mod session;
mod shortcuts;
mod strings;
mod system;
mod unsupported;
mod workers;
mod workspace;

pub(crate) use self::workspace::is_selected;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use mat2cuda_array::primitives::{self, Primitive};
use mat2cuda_array::scalar::{self, Op};
use mat2cuda_array::{Class, Complex64, Number, Value};

pub(crate) use call::too_many_inputs;
use call::{Body, Native};
pub(crate) use compare::{is_equal, same_text};
pub(crate) use containers::field_name;
pub(crate) use graphics::Handle as GraphicsHandle;
pub(crate) use random::RandStream;
pub(crate) use session::Session;
pub(crate) use shortcuts::{Shortcut, shortcut};
pub use unsupported::refusal;

use crate::objects::Strings;
use crate::{Host, Interpreter, Resolver, Result, Stream, Values};

const FAMILIES: &[&[Native]] = &[
    compare::NATIVES,
    containers::NATIVES,
    dates::NATIVES,
    desktop::NATIVES,
    workers::NATIVES,
    errors::NATIVES,
    files::delimited::NATIVES,
    files::folders::NATIVES,
    files::images::NATIVES,
    files::streams::NATIVES,
    files::variables::NATIVES,
    functions::NATIVES,
    graphics::axes::NATIVES,
    graphics::plots::NATIVES,
    graphics::windows::NATIVES,
    input_parser::NATIVES,
    maps::NATIVES,
    patterns::NATIVES,
    printing::NATIVES,
    random::NATIVES,
    strings::NATIVES,
    system::NATIVES,
    workspace::NATIVES,
];

#[derive(Clone, Copy)]
pub(crate) enum Builtin {
    Native(&'static Native),
    Primitive(&'static str, Primitive),
    Op(Op),
}

/// Later entries win: a native may extend a primitive to strings or objects.
static BUILTINS: LazyLock<BTreeMap<String, Builtin>> = LazyLock::new(|| {
    let spellings = Op::ALL.iter().flat_map(|op| [op.name().to_owned(), format!("m2c.{}", op.name())]);
    let ops = spellings
        .filter(|name| mat2cuda_library::source(name).is_none())
        .filter_map(|name| Op::from_name(&name).map(|op| (name, Builtin::Op(op))));
    let primitives = primitives::names().chain(routines::names()).filter_map(|name| {
        Some((name.to_owned(), Builtin::Primitive(name, primitives::find(name).or_else(|| routines::find(name))?)))
    });
    let natives = FAMILIES.iter().copied().flatten().map(|native| (native.name.to_owned(), Builtin::Native(native)));
    let decoration =
        graphics::axes::DECORATION.split(' ').map(|name| (name.to_owned(), Builtin::Native(&graphics::axes::DECORATE)));
    let mut all = BTreeMap::new();
    all.extend(ops.chain(primitives).chain(natives).chain(decoration));
    all
});

pub(crate) fn find(name: &str) -> Option<Builtin> {
    BUILTINS.get(name).copied()
}

/// Whether the interpreter knows this function, natively or from the library.
pub fn is_builtin(name: &str) -> bool {
    find(name).is_some() || mat2cuda_library::source(name).is_some()
}

/// Whether the function only draws, or speaks to the desktop, a device or a pool: it computes nothing.
pub fn is_for_show(name: &str) -> bool {
    static NAMES: LazyLock<BTreeSet<&str>> = LazyLock::new(|| {
        let families =
            [graphics::axes::NATIVES, graphics::plots::NATIVES, graphics::windows::NATIVES, desktop::NATIVES];
        families.into_iter().flatten().map(|native| native.name).chain(graphics::axes::DECORATION.split(' ')).collect()
    });
    NAMES.contains(name)
}

/// Every built-in that users may call, natives and library alike.
pub fn builtin_names() -> BTreeSet<&'static str> {
    let library = mat2cuda_library::names().map(|function| function.name.as_str());
    BUILTINS.keys().map(String::as_str).chain(library).filter(|name| !name.starts_with("m2c.")).collect()
}

/// Runs a native built-in that has no effect, for constant folding. `None` when `name` is no such function.
pub fn fold(name: &str, args: &[Value], nargout: usize) -> Option<Result<Vec<Value>>> {
    Some(find(name)?.run_pure(args, nargout)?.map(Values::into_vec))
}

/// The same for the library's functions on sets and text, which have no effects either.
pub fn fold_library(resolver: &Resolver, name: &str, args: &[Value], nargout: usize) -> Option<Result<Vec<Value>>> {
    struct Silent;
    impl Host for Silent {
        fn print(&self, _: Stream, _: &str) {}
    }
    mat2cuda_library::find(name).filter(|found| nargout > 0 && matches!(found.family, "sorting" | "text"))?;
    let mut interpreter = Interpreter::new(resolver.clone(), &Silent, Default::default());
    Some(
        interpreter
            .built_in(name)
            .transpose()?
            .and_then(|callee| interpreter.invoke(&callee, args.to_vec(), nargout))
            .map(Values::into_vec),
    )
}

impl Builtin {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Native(native) => native.name,
            Self::Primitive(name, _) => name,
            Self::Op(op) => op.name(),
        }
    }

    pub(crate) fn run(self, interpreter: &mut Interpreter, mut args: Vec<Value>, nargout: usize) -> Result<Values> {
        match (self, args.len()) {
            (Self::Native(native @ Native { body: Body::Effect(body), .. }), _) => {
                body(interpreter, native.call(&args, nargout)?)
            }
            // Passed by value, a temporary lends its storage to the result.
            (Self::Op(op), 1) if op.arity() == 1 => {
                let real = !args[0].is_complex();
                call::one(interpreter.note_domain(op, real, scalar::unary(op, args.swap_remove(0))?))
            }
            (Self::Op(op), 2) if op.arity() == 2 => {
                let (real, right) = (!args.iter().any(Value::is_complex), args.swap_remove(1));
                call::one(interpreter.note_domain(op, real, apply_binary(op, args.swap_remove(0), right)?))
            }
            _ => {
                let values = self.run_pure(&args, nargout).expect("effects are handled above")?;
                let perturb = interpreter.options.perturb && self.rounds();
                Ok(if perturb { values.into_iter().map(perturbed).collect() } else { values })
            }
        }
    }

    fn run_pure(self, args: &[Value], nargout: usize) -> Option<Result<Values>> {
        Some(match (self, args) {
            (Self::Native(native), _) => {
                let Body::Pure(body) = native.body else { return None };
                native.call(args, nargout).and_then(body)
            }
            (Self::Primitive(_, primitive), _) => primitive(args, nargout).map(Values::from_vec).map_err(Into::into),
            (Self::Op(op), [left, right]) if op.arity() == 2 => {
                apply_binary(op, left.clone(), right.clone()).and_then(call::one)
            }
            (Self::Op(op), _) => scalar::apply(op, args).map_err(Into::into).and_then(call::one),
        })
    }

    /// Whether the result depends on the order of floating-point operations, which generated code may change.
    fn rounds(self) -> bool {
        let name = self.name();
        matches!(name, "m2c.reduce" | "m2c.scan" | "m2c.accumulate")
            || (name != "m2c.sort" && routines::find(name).is_some())
    }
}

/// An element-wise operation, or its meaning for strings.
#[inline]
pub(crate) fn apply_binary(op: Op, left: Value, right: Value) -> Result<Value> {
    if Strings::is(&left) || Strings::is(&right) {
        return strings::operate(op, &left, &right);
    }
    Ok(scalar::binary(op, left, right)?)
}

/// Moves each float up or down by an ulp. Whole numbers stay: they are exact, and may be sizes or indices.
pub(crate) fn perturbed(value: Value) -> Value {
    let Some(mut array) = value.to_array().ok().filter(|array| array.class().is_float()) else { return value };
    let is_single = array.class() == Class::Single;
    for position in 0..array.numel() {
        let up = position.wrapping_mul(0x9e37_79b9).count_ones().is_multiple_of(2);
        let nudge = |x: f64| match (is_single, up) {
            _ if x.fract() == 0.0 || !x.is_finite() => x,
            (true, true) => (x as f32).next_up().into(),
            (true, false) => (x as f32).next_down().into(),
            (false, true) => x.next_up(),
            (false, false) => x.next_down(),
        };
        let z = array.get(position).to_complex();
        array.set(position, Number::Complex(Complex64::new(nudge(z.re), nudge(z.im))));
    }
    array.into()
}
