//! Sums over all pairs, and when a pair's work cannot serve both its members.

use crate::{Outcome, check};

const SHARED: &str = "each pair is worked out once";

fn all_pairs(members: usize, step: &str) -> Outcome {
    let source =
        "function y = f(x, w)\ny = x;\nfor i = 1:numel(x)\ns = 0;\nfor j = 1:numel(w)\nSTEP\nend\ny(i) = s;\nend";
    check(&source.replace("STEP", step), &format!("{{{{[{members} 1]}}, {{[{members} 1]}}}}"))
}

#[test]
fn a_symmetric_or_opposite_term_is_worked_out_once() {
    all_pairs(10_000, "s = s + w(j) * exp(-(x(i) - x(j))^2);").says(5, SHARED);
    all_pairs(10_000, "d = x(j) - x(i); if i ~= j, s = s + w(j) * d / sqrt(d * d + 1); end").says(5, SHARED);
}

#[test]
fn a_term_that_differs_by_order_is_left_alone() {
    for step in [
        "s = s + exp(x(i) - x(j));",
        "s = s + exp(-(x(i) - w(j))^2);",
        "if j < i, s = s + exp(-(x(i) - x(j))^2); end",
        "s = s + exp(-(x(i) - x(w(j)))^2);",
        "s = s * 0.5 + exp(-(x(i) - x(j))^2);",
    ] {
        all_pairs(10_000, step).never_says(SHARED);
    }
}

#[test]
fn light_work_or_few_members_are_left_alone() {
    all_pairs(10_000, "s = s + abs(x(i) - x(j));").never_says(SHARED);
    all_pairs(500, "s = s + exp(-(x(i) - x(j))^2);").never_says(SHARED);
}

#[test]
fn a_matrix_of_pairs_is_never_stored_unless_it_is_read_again_and_again() {
    let source = "function y = f(x, w)\nn = numel(x);\nD = exp(-(x - x') .^ 2);\nD(1:n+1:end) = 0;\nUSE";
    let with = |uses: &str| check(&source.replace("USE", uses), "{{[4000 1]}, {[4000 1]}}");
    with("a = D * w; b = sum(D, 2); y = [a, b];").spells("allocate(16000000)", 0).says(5, SHARED);
    with("y = w; for k = 1:50, y = D * y; end").spells("allocate(16000000)", 1);
    with("y = D;").spells("allocate(16000000)", 1);
}
