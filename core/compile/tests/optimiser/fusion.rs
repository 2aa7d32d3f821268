//! Fusing array statements, and the memory that remains.

use crate::check;

const VECTOR: &str = "{{[1e6 1]}}";
const MATRIX: &str = "{{[1000 1000]}}";

#[test]
fn a_chain_of_maps_is_one_kernel() {
    check("function y = f(x)\na = x * 2;\nb = a + 1;\ny = b .* x;", VECTOR).kernels(1);
}

#[test]
fn a_map_fuses_into_its_reduction() {
    check("function s = f(x)\nd = exp(x) - 1;\ns = sum(d .^ 2);", VECTOR).kernels(1).arrays(0);
}

#[test]
fn slices_and_transposes_are_index_arithmetic() {
    check("function y = f(A)\ny = A(2:end, :)' - A(1:end - 1, :)';", MATRIX).kernels(1).arrays(1);
}

#[test]
fn a_costly_map_that_is_read_many_times_is_stored() {
    check("function y = f(x)\na = erf(sin(exp(x)));\ny = a + a';", "{{[40000 1]}}").kernels(2);
}

#[test]
fn a_map_cannot_fuse_across_a_reduction_of_itself() {
    check("function y = f(x)\ny = x / sum(x);", VECTOR).kernels(2);
}

#[test]
fn siblings_of_one_size_share_a_kernel() {
    check("function [a, b, s] = f(x)\na = sin(x);\nb = cos(x);\ns = max(x);", VECTOR).kernels(1);
}

#[test]
fn loops_that_meet_in_other_elements_stay_apart() {
    let source = "function [a, b] = f(x)
        n = numel(x); a = zeros(n, 1); b = zeros(n, 1);
        for i = 1:n, a(i) = sin(x(i)); end
        for i = 1:n, b(i) = a(READ); end";
    check(&source.replace("READ", "i"), VECTOR).kernels(1);
    check(&source.replace("READ", "n + 1 - i"), VECTOR).kernels(2);
}

#[test]
fn a_fill_is_dropped_only_when_all_of_it_is_overwritten() {
    let source = "function y = f(x)\ny = zeros(size(x));\nfor i = FIRST:numel(x), y(i) = x(i) + 1; end";
    check(&source.replace("FIRST", "1"), VECTOR).kernels(1);
    check(&source.replace("FIRST", "2"), VECTOR).kernels(2);
}

#[test]
fn an_update_is_in_place_unless_it_reads_neighbours() {
    check("function x = f(x)\nfor t = 1:100, x = x / sum(x); end", VECTOR).arrays(0);
    check("function x = f(x)\nfor t = 1:100, x = x + x(end:-1:1); end", VECTOR).arrays(1);
}

#[test]
fn a_loop_sinks_into_elements_that_evolve_alone() {
    let source = "function x = f(x, n)\nfor t = 1:n\nx = 0.5 * x + sin(READ);\nend";
    check(&source.replace("READ", "x"), "{{[1e6 1]}, 1}").kernels(1).says(2, "in registers");
    check(&source.replace("READ", "x(end:-1:1)"), "{{[1e6 1]}, 1}").never_says("in registers");
}

#[test]
fn small_work_stays_on_the_host() {
    check("function y = f(x)\ny = sin(x) + 1;", "{{[100 1]}}").kernels(0).says(2, "too little work");
}

#[test]
fn products_and_factorisations_go_to_libraries() {
    check("function C = f(A)\nC = A * A;", MATRIX).kernels(0).says(2, "cuBLAS");
    check("function y = f(A)\ny = fft(A);", MATRIX).says(2, "cuFFT");
    check("function R = f(A)\nR = chol(A);", MATRIX).says(2, "cuSOLVER");
}

#[test]
fn a_map_whose_every_element_fails_keeps_its_check() {
    let source = "function H = f(H)\nfor j = 2:50\nH(1, j) = H(1, null(j, H) - 1);\nend";
    assert!(check(source, "{{[40 50]}}").compiled.code.contains("MATLAB:badsubscript"));
}

#[test]
fn checks_do_not_fuse_past_what_would_be_seen() {
    let source = "function s = f(x)\npersistent n\ny = x(x);\nBETWEEN\ns = sum(y);";
    check(&source.replace("BETWEEN", ""), VECTOR).kernels(1).spells("raise_pending_fault", 0);
    check(&source.replace("BETWEEN", "disp('now');"), VECTOR).kernels(2);
    check(&source.replace("BETWEEN", "n = 1;"), VECTOR).kernels(2).spells("raise_pending_fault", 1);
}

#[test]
fn a_vector_that_may_lose_its_orientation_fuses_like_any_other() {
    let source = "function s = f(x)\nv = x(x > 0);\nd = v(2:end) - v(1:end - 1);\ns = sum(abs(d) + zeros(size(d)));";
    check(source, VECTOR).spells("double& s_out", 1).spells("lostOrientation", 0).kernels(2);
}

#[test]
fn what_may_round_in_two_ways_is_computed_in_one_place() {
    let source = "function [m, y] = f(x, k)\nv = VALUE;\nm = max(v);\ny = v(k);";
    for (value, arrays) in [("exp(x(:))", 1), ("sin(x(:)) / 3", 1), ("sum(x, 1)", 1), ("sqrt(abs(x(:))) / 3", 0)] {
        check(&source.replace("VALUE", value), "{{[500 4000]}, 1}").arrays(arrays);
    }
    // Looking up the winners shows no element twice.
    check("function [y, at] = f(x)\nv = exp(x);\n[y, at] = min(v, [], 1);", "{{[40000 50]}}").spells("(2000000)", 0);
}
