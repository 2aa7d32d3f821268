//! What is done about a serial loop around parallel work, and when it must be left alone.

use crate::check;

const GRID: &str = "{{[1024 1024]}, 100}";

fn time_loop(step: &str) -> String {
    format!("function u = f(u, n)\nfor t = 1:n\n{step}\nend")
}

#[test]
fn a_stencil_takes_several_steps_a_pass() {
    let step = "u(2:end-1, 2:end-1) = u(1:end-2, 2:end-1) + u(2:end-1, 3:end) * t;";
    check(&time_loop(step), GRID).says(2, "7 trips are taken in each pass");
    check(&time_loop(step), "{{[100 100]}, 100}").never_says("each pass");
}

#[test]
fn the_registers_of_a_stencil_start_with_values() {
    check(&time_loop("u(:, 2:end) = max(u(:, 2:end), u(:, 1:end-1));"), GRID).says(2, "each pass").spells("[3];", 0);
}

#[test]
fn a_step_that_reaches_far_or_reduces_is_not_blocked() {
    check(&time_loop("u = u + u(end:-1:1, :);"), GRID).never_says("each pass");
    check(&time_loop("u = conv2(u, [1 2; 3 4], 'same') / sum(u(:));"), GRID).never_says("each pass");
}

#[test]
fn constant_distances_run_by_diagonals() {
    let nest = "function H = f(H)\nfor i = 2:2000\nfor j = 2:1999\nH(i, j) = H(i, j-1) + H(i-1, OTHER);\nend\nend";
    check(&nest.replace("OTHER", "j+1"), "{{[2000 2000]}}").kernels(1).says(2, "by diagonals");
    check(&nest.replace("OTHER", "2001-j"), "{{[2000 2000]}}").never_says("by diagonals");
}

#[test]
fn sums_by_label_are_one_pass_unless_the_loop_changes_the_labels() {
    let source = "function s = f(x, g)\ns = zeros(20, 1);\nfor j = 1:20\ns(j) = sum(x(g == j));\nCHANGE\nend";
    let atomics =
        |change| check(&source.replace("CHANGE", change), "{{[1e6 1]}, {[1e6 1]}}").compiled.code.contains("Histogram");
    assert!(atomics(""));
    assert!(!atomics("g(j) = 0;"));
}

#[test]
fn a_costly_expression_is_tabulated_unless_the_loop_changes_it() {
    let source = "function v = f(a, v, n)
        for t = 1:n
            w = zeros(1000, 1);
            for i = 1:1000
                best = 0;
                for j = 1:1000
                    best = max(best, exp(a(i) - OTHER(j)) + v(j));
                end
                w(i) = best;
            end
            v = w;
        end";
    check(&source.replace("OTHER", "a"), "{{[1000 1]}, {[1000 1]}, 50}").says(7, "into a table");
    check(&source.replace("OTHER", "v"), "{{[1000 1]}, {[1000 1]}, 50}").never_says("into a table");
}

#[test]
fn an_array_that_a_loop_does_not_change_is_computed_before_it() {
    let source = "function y = f(x, y, n)\nfor t = 1:n\ny = y(end:-1:1) + exp(SOURCE);\nfprintf('.');\nend";
    check(&source.replace("SOURCE", "x"), "{{[1e6 1]}, {[1e6 1]}, 50}").kernels(2);
    check(&source.replace("SOURCE", "x * t"), "{{[1e6 1]}, {[1e6 1]}, 50}").kernels(1);
}

#[test]
fn a_few_terms_are_added_to_a_large_array_without_atomics() {
    let sum = "function y = f(A, w)\ny = zeros(size(A));\nfor k = 1:numel(w)\ny = y + w(k) * A(end:-1:1, :);\nend";
    check(sum, "{{[1000 1000]}, {[1 50]}}").kernels(1).never_says("atomically");
}

#[test]
fn a_loop_that_may_break_fails_at_its_limit_and_not_before() {
    let search = |last: &str| format!("function k = f(n, x)\nfor k = 1:{last}\nif sin(k) > x, break; end\nend");
    check(&search("n"), "{0, 0}").spells("if (k_trip >= 2147483646) rt::raise", 1);
    check(&search("Inf"), "{0, 0}").spells("tooManyTrips", 0);
}
