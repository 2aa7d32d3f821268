//! Library calls that a loop makes on each trip, and when they cannot be joined.

use crate::check;

const SPLIT: &str = "split at its library calls";

fn over_columns(step: &str) -> String {
    format!("function y = f(x, n)\ny = complex(zeros(size(x)));\nfor k = 2:size(x, 2)\n{step}\nend")
}

const COLUMNS: &str = "{{[1000 500]}, {[1 500]}}";

#[test]
fn pages_are_multiplied_by_one_call_and_no_copy() {
    let pages = "function y = f(a, b)\ny = pagemtimes(a, b);";
    check(pages, "{{[64 64 200]}, {[64 64 200]}}").kernels(0).spells("cublasDgemmStridedBatched", 1);
    check(pages, "{{[64 64]}, {[64 64 200]}}").kernels(0).spells("cublasDgemm(", 1);
    check(pages, "{{[4 4 20000]}, {[4 4 20000]}}").spells("cublas", 0);
}

#[test]
fn transforms_sorts_and_scans_are_joined() {
    for step in
        ["y(:, k) = ifft(fft(x(:, k)) / max(x(:, k)));", "y(:, k) = sort(x(:, k));", "y(:, k) = cumsum(x(:, k));"]
    {
        check(&over_columns(step), COLUMNS).says(3, SPLIT).never_says("in order");
    }
}

#[test]
fn a_batch_too_large_for_memory_is_taken_in_rounds() {
    check(&over_columns("y(:, k) = fft(x(:, k));"), "{{[1000 100000]}, 0}").says(3, SPLIT).spells("for (int round", 1);
}

#[test]
fn calls_that_depend_on_each_other_or_differ_stay_apart() {
    for step in [
        "y(:, k) = fft(y(:, k - 1) + x(:, k));",
        "z = fft(x(1:n(k), k)); y(1, k) = z(end);",
        "if n(k) > 0, y(:, k) = fft(x(:, k)); end",
        "y(:, k) = fft(x(:, k)); if abs(y(1, k)) > 1, break; end",
        "y(:, k) = fft(x(:, k)); fprintf('%d', k);",
    ] {
        check(&over_columns(step), COLUMNS).never_says(SPLIT);
    }
}

#[test]
fn sorts_of_unbounded_length_stay_with_the_library() {
    check("function y = f(g, x)\ny = accumarray(g, x, [], @median);", "{{[1e6 1]}, {[1e6 1]}}").spells("rt::sort(", 2);
}

#[test]
fn rows_and_columns_are_transformed_together_unless_the_first_result_is_used() {
    let plane = "{{[1080 1920], 1i}}";
    check("function y = f(x)\ny = ifft2(x);", plane).spells("rt::fft2(", 1);
    check("function [y, z] = f(x)\nz = fft(x, [], 2);\ny = fft(z);", plane).spells("rt::fft2(", 0);
    check("function y = f(x)\ny = ifft(fft(x, [], 2));", plane).spells("rt::fft2(", 0);
}

#[test]
fn a_factor_that_nothing_reads_is_not_formed() {
    check("function x = f(A, b)\nx = A \\ b;", "{{[100000 5]}, {[100000 1]}}").spells("rt::qr(nullptr", 1);
    check("function s = f(A)\ns = svd(A);", "{{[100000 5]}}").spells("rt::svd(nullptr", 1);
    check("function [Q, R] = f(A)\n[Q, R] = qr(A, 0);", "{{[100000 5]}}").spells("nullptr", 0);
}
