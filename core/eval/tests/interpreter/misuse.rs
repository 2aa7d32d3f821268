//! Wrong arguments and wrong subscripts give errors, never a panic.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use mat2cuda_array::Value;
use mat2cuda_eval::{Disk, Interpreter, Options, Resolver, builtin_names};

use crate::support::{Recorder, empty_folder};

const SAMPLES: &str = r#"{0, 3, NaN, 1e30, [], zeros(0, 3), [1 2; 3 4], 1i, '', '%', ['a'; 'b'], "é", ["a" "b"], {}, {1, 'a'}, ...
    struct('a', 1), struct('a', {}), @(varargin) 1, containers.Map}"#;

/// Tries `attempt` on lists of up to three samples, and returns a list that makes it panic.
fn panicking(resolver: &Resolver, attempt: &dyn Fn(&mut Interpreter, Vec<Value>)) -> Option<String> {
    let host = Recorder::default();
    let mut interpreter = Interpreter::new(resolver.clone(), &host, Options::default());
    let samples = interpreter.evaluate(SAMPLES).unwrap().as_cell().unwrap().items().to_vec();
    let count = samples.len();
    let pairs = (0..count * count).map(|at| vec![at / count, at % count]);
    let triples = pairs.clone().map(|pair| vec![pair[0], pair[1], (pair[0] * 7 + pair[1] * 3) % count]);
    let lists = std::iter::once(Vec::new()).chain((0..count).map(|at| vec![at])).chain(pairs).chain(triples);
    let mut lists = lists.map(|list| list.iter().map(|&at| samples[at].clone()).collect::<Vec<_>>());
    let mut panics =
        |args: &Vec<Value>| catch_unwind(AssertUnwindSafe(|| attempt(&mut interpreter, args.clone()))).is_err();
    // With this much stack, the interpreter does not map its own for every call.
    let culprit = stacker::grow(64 << 20, || lists.find(&mut panics))?;
    Some(culprit.iter().map(Value::describe).collect::<Vec<_>>().join(", "))
}

#[test]
fn no_native_function_panics() {
    let resolver = Resolver::new(Disk, vec![empty_folder("misuse")]);
    let natives =
        builtin_names().into_iter().filter(|&name| mat2cuda_library::source(name).is_none() && name != "pause");
    let failures = natives.filter_map(|name| {
        let nargout = |args: &[Value]| args.len() % 2;
        let call = |this: &mut Interpreter, args: Vec<Value>| drop(this.call_named(name, args.clone(), nargout(&args)));
        panicking(&resolver, &call).map(|args| format!("{name}({args})"))
    });
    assert_eq!(failures.collect::<BTreeSet<_>>(), BTreeSet::new());
}

#[test]
fn no_statement_panics() {
    let resolver = Resolver::new(Disk, vec![empty_folder("statements")]);
    let statements = "a | a(b) | a{b, c} | a(b).a | a.(b) | a(b) = c | a{b} = c | a(b).a = c | a.a(b, end + 1) = c | a(b) = [] | \
        [a{:}] = deal(b) | [a.a] = b{:} | [a, b; c] | a + b | a * b | a ^ b | a' | -a | a:b:c | a && b | \
        for k = a, end | switch a, case b, end | if a, end";
    let failures = statements.split(" | ").filter_map(|statement| {
        let script = resolver.add_text("statement", statement);
        let run = |this: &mut Interpreter, args: Vec<Value>| {
            ["a", "b", "c"].into_iter().zip(args).for_each(|(name, value)| this.set_variable(name, value));
            this.run_script(&script).ok();
        };
        panicking(&resolver, &run).map(|args| format!("{statement} with {args}"))
    });
    assert_eq!(failures.collect::<BTreeSet<_>>(), BTreeSet::new());
}
