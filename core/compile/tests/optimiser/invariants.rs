//! Work that leaves a loop because every trip would repeat it, and work that must stay.

use crate::check;

/// Whether the host's code has `words` before its loop over `t`.
fn comes_first(step: &str, words: &str) -> bool {
    let source = format!("function y = f(A, y, n)\nfor t = 1:n\n{step}\nfprintf('.');\nend");
    let code = check(&source, "{{[2000 2000]}, {[2000 1]}, 10}").compiled.code;
    let host = &code[code.find("static void f(").unwrap()..];
    host.find(words).unwrap() < host.find("for (int t_trip").unwrap()
}

#[test]
fn one_matrix_is_factorised_once() {
    assert!(comes_first("y = A \\ y;", "rt::lu("));
    assert!(!comes_first("y = A \\ y; A(1) = y(1);", "rt::lu("));
}

#[test]
fn a_reduction_of_unchanging_data_runs_once() {
    assert!(comes_first("y = y / sum(A(:));", "rt::Grid::reducing"));
    assert!(!comes_first("y = y / sum(A(:) - t);", "rt::Grid::reducing"));
}

#[test]
fn a_call_that_may_fail_or_may_not_run_stays() {
    assert!(!comes_first("y = y + svd(A);", "rt::svd("));
    assert!(!comes_first("if y(1) > 0, y = y + real(fft(A(:, 1))); end", "rt::fft("));
}

#[test]
fn selections_by_one_mask_need_no_list_of_positions() {
    let sum = |terms: &str| format!("function y = f(d, w)\nnear = w > 0;\nfar = w < 1;\ny = sum({terms}, 2);");
    let args = "{{[3 100000]}, {[1 100000]}}";
    check(&sum("d(:, near) .* w(near)"), args).spells("rt::find", 0);
    check(&sum("sum((d(:, near) - d(:, 1)) .^ 2, 1)"), args).spells("rt::find", 0);
    check("function d = f(d, w)\nd(:, w > 0) = 2 * d(:, w > 0);", args).kernels(1);
    check(&sum("d(:, near) .* w(far)"), args).spells("rt::find", 2);
}
