//! Statements that work along the columns or the rows of a matrix, and when they cannot be one nest.

use crate::{Outcome, check};

fn on_matrix(size: &str, body: &str) -> Outcome {
    check(&format!("function [y, z] = f(x)\nz = 0;\n{body}"), &format!("{{{{[{size}]}}}}"))
}

const SOFTMAX: &str = "e = exp(x - max(x, [], DIM)); y = e ./ sum(e, DIM);";

#[test]
fn steps_along_many_columns_are_one_kernel() {
    on_matrix("500 20000", &SOFTMAX.replace("DIM", "1")).kernels(1);
    on_matrix("8000 1000", &SOFTMAX.replace("DIM", "1")).kernels(1).says(3, "a block for each");
}

#[test]
fn few_columns_or_another_columns_result_keep_them_apart() {
    assert!(on_matrix("1e6 20", &SOFTMAX.replace("DIM", "1")).compiled.kernels.len() > 1);
    on_matrix("500 20000", "s = sum(x); y = x ./ s(end:-1:1);").kernels(2);
    on_matrix("500 20000", "z = x ./ sum(x); y = sum(z .* z(end:-1:1, :));").kernels(2);
}

#[test]
fn steps_along_rows_are_joined_only_into_one_loop() {
    on_matrix("2e5 100", "s = exp(cumsum(x, 2)); y = mean(s, 2); z = max(s, [], 2);").kernels(1).arrays(2);
    on_matrix("2e5 100", "y = x ./ sum(x, 2);").kernels(2);
    on_matrix("1e5 40", "y = x + reshape(x, 40, [])'; z = sum(y, 2);").kernels(1);
}

#[test]
fn independent_folds_share_one_pass_if_they_go_the_same_way() {
    on_matrix("4000 4000", "y = sum(x); z = max(x);").kernels(1);
    assert!(on_matrix("4000 4000", "y = sum(x); z = max(x, [], 2);").compiled.kernels.len() > 1);
}
