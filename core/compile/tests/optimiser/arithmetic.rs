//! The cheaper forms of costly operations, and where they are not used.

use crate::{Outcome, check, check_with};

fn of_term(term: &str, fast: bool) -> Outcome {
    let source = format!("function y = f(x, d)\ny = {term};");
    check_with(&source, "{{[4000000 1]}, {[4000000 1]}}", |_, settings| settings.fast = fast)
}

#[test]
fn quotients_and_roots_that_are_ready_together_share_one_fallback() {
    of_term("x ./ d + (x + 1) ./ d", false).spells("rt::reciprocal(", 1).spells("rt::any_fails(", 1);
    of_term("x ./ sqrt(abs(d))", false).spells("rt::root(", 1).spells("rt::any_fails(", 1);
    of_term("x ./ d", false).kernel_mentions("rt::divide(", false);
}

#[test]
fn a_small_whole_number_over_a_constant_needs_no_test() {
    of_term("double(uint8(x)) / 255", false).kernel_mentions("rt::divide(", true).spells("rt::any_fails(", 0);
    of_term("x / 255", false).kernel_mentions("rt::divide(", true).kernel_mentions("rt::any_fails(", true);
}

#[test]
fn quick_functions_need_fast_arithmetic_and_a_result_that_need_not_be_whole() {
    of_term("sqrt(x)", true).kernel_mentions("rt::quick_", true);
    of_term("sqrt(x)", false).kernel_mentions("rt::quick_", false);
    of_term("floor(sqrt(x))", true).kernel_mentions("rt::quick_", false);
}

#[test]
fn an_inverse_cube_of_a_root_is_one_step_however_it_is_written() {
    for term in ["d ./ (x .* sqrt(x))", "d ./ sqrt(x) .^ 3", "d ./ x .^ 1.5", "d .* x .^ -1.5"] {
        of_term(term, true).kernel_mentions("rt::rsqrt_cubed(", true);
        of_term(term, false).kernel_mentions("rt::rsqrt", false);
    }
    of_term("1 ./ (d .* sqrt(x))", true).kernel_mentions("rt::rsqrt_cubed(", false);
}

#[test]
fn costly_values_in_a_search_leave_it_a_reduction() {
    let find = "if v > best, best = v; at = j; slope = x(i) / x(j) + v / x(j); end";
    let search = format!("for j = 1:numel(x)\nv = x(i) * x(j);\n{find}\nend");
    let whole = format!("function [at, slope] = f(x)\nbest = 0; at = 0; slope = 0; i = 1;\n{search}");
    check(&whole, "{{[4000000 1]}}").says(3, "then a reduction");
    let each = format!(
        "function y = f(x)\ny = x;\nfor i = 1:numel(x)\nbest = 0; at = 0; slope = 0;\n{search}\ny(i) = at + slope;\nend"
    );
    check(&each, "{{[12000 1]}}").kernel_mentions("team.reduce(", true);
}
