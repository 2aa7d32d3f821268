//! The `coder.gpu.*` pragmas.

use crate::check;

#[test]
fn kernel_is_trusted_where_independence_is_unknown() {
    let source = "function x = f(x, k)\nPRAGMA\nfor i = 1:numel(k)\nx(k(i)) = sin(x(k(i)));\nend";
    let args = "{{[1e6 1]}, {[1e6 1]}}";
    check(&source.replace("PRAGMA", ""), args).kernels(0).says(3, "in order");
    check(&source.replace("PRAGMA", "coder.gpu.kernel();"), args).kernels(1).says(3, "is trusted");
}

#[test]
fn kernel_is_not_obeyed_against_a_proven_dependence() {
    let source = "function x = f(x)\ncoder.gpu.kernel();\nfor i = 2:numel(x)\nx(i) = x(i - 1) / 2;\nend";
    check(source, "{{[1e6 1]}}").kernels(0).says(3, "is not obeyed");
}

#[test]
fn nokernel_keeps_a_loop_on_the_host() {
    let source = "function x = f(x)\ncoder.gpu.nokernel();\nfor i = 1:numel(x)\nx(i) = sin(x(i));\nend";
    check(source, "{{[1e6 1]}}").kernels(0).says(3, "as `coder.gpu.nokernel` asks");
}

fn hinted(trips: usize, bound: &str) -> String {
    let source = format!(
        "function [a, c] = f(b, n)
        a = zeros(1, 100); c = zeros(100, 20);
        coder.gpu.iterations({trips});
        for i = 1:{bound}
            a(i) = i;
            for j = 1:20
                c(i, j) = 2 * b(i, j);
            end
        end"
    );
    let code = check(&source, "{{[100 20]}, 1}").compiled.code;
    code.lines().filter(|line| !line.contains("coder.gpu.iterations")).collect()
}

#[test]
fn iterations_picks_the_level_that_gets_the_threads() {
    assert_ne!(hinted(5, "n"), hinted(25, "n"));
}

#[test]
fn iterations_does_nothing_on_a_fixed_bound() {
    assert_eq!(hinted(5, "100"), hinted(25, "100"));
}
