//! Which loops become kernels, and what is said of those that do not.

use crate::check;

const VECTOR: &str = "{{[1e6 1]}}";
const MATRIX: &str = "{{[2000 2000]}}";

#[test]
fn a_recurrence_names_both_accesses() {
    check("function x = f(x)\nfor i = 2:numel(x)\nx(i) = sin(x(i-1));\nend", VECTOR)
        .kernels(0)
        .says(2, "`x(i)")
        .says(2, "`x(i-1)` (line 3) may read");
}

#[test]
fn a_carried_scalar_is_named() {
    check("function s = f(x)\ns = 0;\nfor i = 1:numel(x)\ns = 0.5 * s + x(i);\nend", VECTOR).kernels(0).says(3, "`s`");
}

#[test]
fn an_early_exit_and_printing_keep_a_loop_in_order() {
    let source = "function x = f(x)\nfor i = 1:numel(x)\nif x(i) < 0, ACTION; end\nx(i) = 1;\nend";
    check(&source.replace("ACTION", "break"), VECTOR).kernels(0).says(2, "may end the loop early");
    check(&source.replace("ACTION", "fprintf('%d', i)"), VECTOR).kernels(0).says(2, "runs on the host");
}

#[test]
fn a_perfect_nest_is_one_kernel() {
    let source = "function B = f(A)\nB = zeros(size(A));\nfor i = 1:2000\nfor j = 1:2000\nB(i, j) = A(j, i);\nend\nend";
    check(source, MATRIX).kernels(1).never_says("in order");
}

#[test]
fn sums_counters_and_arg_max_are_reductions() {
    let source = "function [total, count, at] = f(x)
        total = 0; count = 0; best = -Inf; at = 0;
        for i = 1:numel(x)
            total = total + x(i);
            if x(i) > 0, count = count + 1; end
            if x(i) > best, best = x(i); at = i; end
        end";
    check(source, VECTOR).kernels(1).never_says("in order");
}

#[test]
fn a_histogram_is_atomic_unless_it_is_read() {
    let source = "function h = f(k)\nh = zeros(256, 1);\nfor i = 1:numel(k)\nh(k(i)) = h(k(i)) + TERM;\nend";
    check(&source.replace("TERM", "0.5"), VECTOR).says(4, "part of kernel").says(3, "atomically");
    check(&source.replace("TERM", "h(1)"), VECTOR).kernels(0).says(3, "in order");
}

#[test]
fn red_black_sweeps_are_parallel_and_plain_ones_run_by_diagonals() {
    let source = "function u = f(u)
        for j = 2:1999
            for i = RANGE:1999
                u(i, j) = u(i - 1, j) + u(i + 1, j) + u(i, j - 1) + u(i, j + 1);
            end
        end";
    check(&source.replace("RANGE", "2 + mod(j, 2):2"), MATRIX).kernels(1).never_says("in order");
    check(&source.replace("RANGE", "2"), MATRIX).says(2, "runs by diagonals");
}

#[test]
fn scratch_arrays_and_small_solves_are_private_to_a_thread() {
    let source = "function y = f(A, b)
        y = zeros(1, size(A, 3));
        for k = 1:size(A, 3)
            x = A(:, :, k) \\ b;
            y(k) = norm(x) * det(A(:, :, k));
        end";
    check(source, "{{[3 3 1e5]}, {[3 1]}}").kernels(1).never_says("cuSOLVER");
}

#[test]
fn a_convergence_loop_stays_on_the_device_unless_it_prints() {
    let source = "function x = f(x)
        change = 1;
        while change > 1e-9
            next = (x + x([2:end, 1])) / 2;
            change = max(abs(next - x));
            x = next; EXTRA
        end";
    check(&source.replace("EXTRA", ""), "{{[1e5 1]}}").kernels(1).says(3, "without returning to the host");
    check(&source.replace("EXTRA", "fprintf('%g', change);"), "{{[1e5 1]}}").says(4, "happens on each trip");
}

#[test]
fn index_checks_leave_a_kernel_when_they_do_not_depend_on_data() {
    let source = "function y = f(x, n)\ny = zeros(1e6, 1);\nfor i = 1:1e6\ny(i) = x(INDEX);\nend";
    check(&source.replace("INDEX", "i"), "{{[1e6 1]}, 1}").kernel_mentions("fault", false);
    check(&source.replace("INDEX", "x(i)"), "{{[1e6 1]}, 1}").kernel_mentions("fault", true);
    let bounded = "function x = f(x, n)\nfor i = 1:n\nx(i) = sin(x(i));\nend";
    // One test on the host picks the version of the kernel that has no check.
    check(bounded, "{{[1e6 1]}, 1}").kernels(1).kernel_mentions("|| safe", true);
}

#[test]
fn trips_that_draw_equally_many_random_numbers_are_independent() {
    let source = "function s = f(n)\ns = zeros(1e5, 1);\nfor i = 1:1e5\nx = 1;\nfor t = 1:n\nSTEP\nend\ns(i) = x;\nend";
    check(&source.replace("STEP", "x = x * exp(randn) + rand;"), "{50}").kernels(1);
    check(&source.replace("STEP", "if x < 2, x = x + rand; end"), "{50}").says(3, "not the same amount");
}

#[test]
fn many_products_under_a_test_are_one_kernel_and_a_few_go_to_cublas() {
    let source = "function C = f(A)\nC = zeros(size(A));\nfor k = 1:size(A, 3)\nif A(k) > 0, C(:, :, k) = A(:, :, k) * A(:, :, k); end\nend";
    assert!(check(source, "{{[64 64 1000]}}").never_says("in order").compiled.libraries.is_empty());
    check(source, "{{[64 64 20]}}").says(4, "cuBLAS");
}
