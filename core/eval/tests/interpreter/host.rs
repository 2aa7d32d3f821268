use std::cell::RefCell;

use mat2cuda_array::Value;
use mat2cuda_eval::{Callable, Error, ErrorKind, Host, Interpreter, Options, Result, Stream, fold};

use crate::support::{Recorder, project, run};

#[test]
fn cancelling_ends_any_loop_and_no_try_catches_it() {
    for code in ["while true, try, for k = 1:Inf, end, catch, end, end", "pause(1000)", "arrayfun(@(k) k, 1:1000)"] {
        let host = Recorder { patience: Some(3).into(), ..Recorder::default() };
        assert_eq!(run(&project(&[]), &host, code).unwrap_err().kind, ErrorKind::Cancelled);
    }
}

/// Adds 100 to each result of a user's function, and provides `peek`, which evaluates text.
#[derive(Default)]
struct Meddler(RefCell<String>);

impl Host for Meddler {
    fn print(&self, _: Stream, text: &str) {
        self.0.borrow_mut().push_str(text);
    }

    fn intercept(
        &self,
        this: &mut Interpreter,
        function: &Callable,
        args: &[Value],
        nargout: usize,
    ) -> Option<Result<Vec<Value>>> {
        let own = this.call(function, args.to_vec(), nargout).ok()?[0].as_f64()?;
        Some(if own < 0.0 { Err(Error::stopped()) } else { Ok(vec![(own + 100.0).into()]) })
    }

    fn provides(&self, name: &str) -> bool {
        name == "peek"
    }

    fn call(&self, this: &mut Interpreter, _: &str, args: &[Value], _: usize) -> Result<Vec<Value>> {
        Ok(vec![this.evaluate(&args[0].as_text().unwrap())?])
    }
}

#[test]
fn the_host_answers_calls_however_they_are_made() {
    let (resolver, host) = (project(&[("twice.m", "function y = twice(x)\ny = 2 * x;")]), Meddler::default());
    let code =
        "a = 4; h = @twice; fprintf('%d ', twice(1), h(2), feval('twice', 3), peek('a -1')); try, twice(-1), end";
    assert_eq!(run(&resolver, &host, code).unwrap_err().kind, ErrorKind::Stopped);
    assert_eq!(*host.0.borrow(), "102 104 106 3 ");
}

#[test]
fn perturbing_moves_inexact_sums_by_an_ulp_and_leaves_counts() {
    let (host, options) = (Recorder::default(), Options { perturb: true, ..Options::default() });
    let mut interpreter = Interpreter::new(project(&[]), &host, options);
    let mut number = |code| interpreter.evaluate(code).unwrap().as_f64().unwrap();
    assert_eq!(number("sum([0.25 0.5])").to_bits().abs_diff(0.75f64.to_bits()), 1);
    assert_eq!(number("sum([1 2])"), 3.0);
}

#[test]
fn only_natives_without_effects_fold() {
    assert_eq!(fold("sprintf", &[Value::text("%d"), 3.0.into()], 1), Some(Ok(vec![Value::text("3")])));
    assert_eq!(fold("fprintf", &[Value::text("a")], 0), None);
    assert_eq!(fold("mean", &[1.0.into()], 1), None);
}

#[test]
fn compiled_code_displays_numbers_as_the_interpreter_does() {
    let (resolver, host) = (project(&[]), Recorder::default());
    let compiled = resolver.resolve_library("disp").unwrap().unwrap();
    let mut interpreter = Interpreter::new(resolver, &host, Options::default());
    let samples = "{5, -3, pi, 1e6, 1e-7, [1 -20; 300 4], [0.5 0; NaN 2], [1234.5 2], int8([1 100]), [true false], \
                   single(2.5), 1.5 - 2i, 'ab', ['ab'; 'cd'], [], \"text\"}";
    for sample in interpreter.evaluate(samples).unwrap().as_cell().unwrap().items() {
        interpreter.call(&compiled, vec![sample.clone()], 0).unwrap();
        let expected = host.output.take();
        interpreter.call_named("disp", vec![sample.clone()], 0).unwrap();
        assert_eq!(host.output.take(), expected);
    }
}
