use mat2cuda_eval::ErrorKind;

use crate::support::{Recorder, project, run};

/// Each place of the error, innermost first, then its message and hint.
fn report(files: &[(&str, &str)], code: &str) -> String {
    let resolver = project(files);
    let diagnostic = run(&resolver, &Recorder::default(), code).unwrap_err().diagnostics().remove(0);
    let spans = std::iter::once(diagnostic.span).chain(diagnostic.labels.iter().map(|label| label.span));
    let places: Vec<_> = spans.map(|span| resolver.place(span)).collect();
    format!("{}: {} ({})", places.join(" < "), diagnostic.message, diagnostic.hint.unwrap_or_default())
}

#[track_caller]
fn check(files: &[(&str, &str)], code: &str, start: &str) {
    let report = report(files, code);
    assert!(report.starts_with(start), "{report}");
}

#[test]
fn an_error_lists_the_calls_that_led_to_it() {
    let outer = ("outer.m", "function y = outer(x)\ny = 1 + inner(x);\nfunction y = inner(x)\ny = x(0);");
    check(&[outer], "a = 1;\nb = outer(a);", "outer.m:4:5 < outer.m:2:9 < script:2:5: in `x`:");
}

#[test]
fn library_errors_point_at_the_users_call() {
    check(&[], "x = 1;\ny = 2 * sum(x, 'nonsense');", "script:2:9: sum does not support");
    check(&[], "f = @(a, b) a(5);\nbsxfun(f, 1, 2)", "script:1:13 < script:2:1: in `a`:");
}

#[test]
fn eval_errors_point_at_the_eval() {
    check(&[], "\neval('1 +')", "script:2:1: expected a value");
    check(&[], "\neval('[1 2] + [1 2 3]')", "script:2:1: ");
}

#[test]
fn undefined_names_get_a_remedy() {
    check(&[], "total = 1; totl", "script:1:12: undefined function or variable `totl` (did you mean `total`?)");
    check(&[], "if false, x = 1; end, x", "script:1:23: undefined function or variable `x` (no assignment");
    check(&[], "sparse(3)", "script:1:1: `sparse`: sparse matrices are not supported (use a full");
    check(&[("f.m", "function f(a, b)\ndisp(b)")], "f(1)", "f.m:2:6 < script:1:1: not enough input arguments: `b`");
}

#[test]
fn a_file_that_does_not_parse_reports_all_its_errors() {
    let resolver = project(&[("f.m", "function f\nx = (;\ny = 1 2;")]);
    let error = run(&resolver, &Recorder::default(), "f").unwrap_err();
    assert!(matches!(&error.kind, ErrorKind::Syntax(errors) if errors.len() == 2));
}

#[test]
fn endless_recursion_is_an_error_and_deep_expressions_are_not() {
    check(&[("f.m", "function f\nf")], "f", "f.m:2:1 < f.m:2:1 < script:1:1: calls are nested more than");
    check(&[], "code = 'eval(code)'; eval(code)", "script:1:22: calls are nested more than");
    check(&[], &format!("x = [1 2]; error('%d ', x{})", "+x".repeat(1999)), "script:1:12: 2000 4000");
}
