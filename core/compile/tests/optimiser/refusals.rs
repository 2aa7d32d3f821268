//! What cannot be compiled is refused at the user's line, with a remedy.

use crate::{compile_for, resolver_of};
use mat2cuda_compile::{Control, Failure, Signature, compile};

/// Expects one refusal for each line and piece of its message, in order.
#[track_caller]
fn check_refused(source: &str, args: &str, expected: &[(usize, &str)]) {
    let resolver = resolver_of(source);
    let Err(Failure::Refused(found)) = compile_for(&resolver, "f", args) else { panic!("it was not refused") };
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    for (refusal, (line, words)) in found.iter().zip(expected) {
        assert!(resolver.place(refusal.span).contains(&format!("f.m:{line}:")), "{refusal:#?}");
        assert!(refusal.message.contains(words), "{refusal:#?}");
    }
}

#[test]
fn one_pass_reports_every_refusal() {
    let source =
        "function y = f(x)\na = no_such_function(x);\nb = regexprep(char(x), 'a', 'b');\ntry, y = x; catch, end";
    check_refused(source, "{1}", &[(2, "no_such_function"), (3, "regexprep"), (4, "`try`")]);
}

#[test]
fn a_refusal_inside_the_library_points_at_the_call() {
    check_refused("function y = f(x, option)\ny = cast(x, option);", "{{[3 3]}, 'single'}", &[(2, "must be known")]);
}

#[test]
fn a_refusal_in_a_loop_survives_the_next_attempt_at_its_body() {
    let source = "function y = f(n)\nfor k = 1:n, q.(char(k)) = k; end\ny = q;";
    check_refused(source, "{3}", &[(2, "must be known")]);
}

#[test]
fn a_function_that_cannot_return_is_blamed_where_it_stops() {
    let source = "function y = f(x)\nif x < 0, error('negative'); end\nwhile true, x = x + 1; end\ny = x;";
    check_refused(source, "{1}", &[(3, "never ends")]);
    let source = "function y = f(x, s)\nif x < 0, error('negative'); end\nerror('bad: %s', s);\ny = x;";
    check_refused(source, "{1, 'text'}", &[(3, "always lead to an error")]);
}

#[test]
fn integer_classes_do_not_mix() {
    check_refused("function y = f(a, b)\ny = a + b;", "{int8(1), int16(1)}", &[(2, "int8 with int16")]);
}

#[test]
fn plots_are_left_out_with_one_warning() {
    let source = "function y = f(x)\ny = 2 * x;\nh = plot(y);\nh.LineWidth = 2;\ntitle(datestr(now)); hold on";
    crate::check(source, "{{[1 8]}}").says(3, "leaves out each call of `hold`, `plot`, `title`");
}

#[test]
fn an_extrinsic_call_is_dropped_unless_its_result_is_used() {
    let source = "function y = f(x)\ncoder.extrinsic('which');\nwhich(x);\ny = which(x);";
    check_refused(source, "{{[1 8]}}", &[(4, "`which`")]);
}

#[test]
fn a_dead_branch_is_not_looked_at() {
    let source = "function y = f(x)\ny = x;\nif coder.target('MATLAB'), y = no_such_function(x); end";
    assert!(compile_for(&resolver_of(source), "f", "{1}").is_ok());
}

#[test]
fn an_output_may_not_be_a_later_outputs_subscript() {
    let source = "function x = f(x)\nk = 1;\n[k, x(k)] = max(x);\nend";
    check_refused(source, "{{[1 9]}}", &[(3, "`k` is assigned here")]);
}

#[test]
fn long_recursion_on_constants_happens_at_run_time() {
    for step in ["g(x, n - 1) + g(2 * x, n - 1)", "g(x, n - 0.0625) + 1"] {
        let source =
            format!("function y = f(x)\ny = g(x, 30);\nfunction y = g(x, n)\nif n == 0, y = x; else, y = {step}; end");
        assert!(compile_for(&resolver_of(&source), "f", "{1}").unwrap().code.contains("g_recursive"));
    }
}

#[test]
fn a_cancelled_compilation_stops() {
    let signature = Signature {
        function: "f".to_owned(),
        inputs: Vec::new(),
        on_gpu: Default::default(),
        nargout: 0,
        seen: Default::default(),
    };
    let control = Control { cancel: std::sync::Arc::new(true.into()), ..Control::default() };
    let resolver = resolver_of("function f\ndisp(1)");
    let outcome = compile(&resolver, "f", &[signature], &Default::default(), &Default::default(), &control);
    assert!(matches!(outcome, Err(Failure::Cancelled)));
}

#[test]
fn huge_constants_are_refused_or_left_to_run_time() {
    check_refused("function y = f(x)\ny = cat(1e9, x, x);", "{1}", &[(2, "at most dimension")]);
    let unrolled =
        "for a = coder.unroll(1:200), for b = coder.unroll(1:200), for c = coder.unroll(1:9), x = x; end, end, end";
    check_refused(&format!("function x = f(x)\n{unrolled}"), "{1}", &[(2, "grows too large")]);
    check_refused("function y = f(x)\ny = 1:1e12;", "{1}", &[(2, "2^31 - 1 elements")]);
    check_refused("function c = f(x)\n[c{1:1e8}] = size(x);", "{1}", &[(2, "at most 1024 values")]);
    for statement in ["y{1e8} = x", "y(3e7).a = x", "y = arrayfun(@(k) k * x, 1:1e6, 'UniformOutput', false)"] {
        assert!(compile_for(&resolver_of(&format!("function y = f(x)\n{statement};")), "f", "{1}").is_ok());
    }
}
