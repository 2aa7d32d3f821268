//! Loops whose trips hand something on to the next, and when that keeps them in order.

use crate::{Outcome, check};

const LONG: &str = "{{[1e6 1]}, {[1e6 1]}}";
const SCANNED: &str = "combined beforehand";
const CLAIMED: &str = "the last to store";

/// A loop on line 3, with `s` and `y` to work on.
fn over_elements(body: &str) -> Outcome {
    check(&format!("function [y, s] = f(x, g)\ny = x; s = 0;\nfor i = 1:numel(x)\n{body}\nend"), LONG)
}

#[test]
fn a_running_total_or_extreme_is_a_scan() {
    over_elements("s = s + x(i); y(i) = s;").says(3, SCANNED).never_says("in order");
    over_elements("y(i) = s; s = max(s, x(i));").says(3, SCANNED).never_says("in order");
}

#[test]
fn an_amount_that_depends_on_the_total_stays_in_order() {
    for body in [
        "s = 0.5 * s + x(i); y(i) = s;",
        "if s < 9, s = s + x(i); end; y(i) = s;",
        "s = s + y(max(i - 1, 1)); y(i) = s;",
        "s = s + x(i); y(i) = s; if s > 9, break; end",
    ] {
        over_elements(body).says(3, "in order").never_says(SCANNED);
    }
}

#[test]
fn a_fractional_total_stays_in_order_where_its_rounding_would_show() {
    for body in [
        "s = s + x(i); y(i) = floor(s);",
        "s = s + x(i); y(i) = s >= g(i);",
        "s = s + x(i); y(i) = int32(s);",
        "s = s + x(i); t = s; s = s + g(i); y(i) = s - t;",
        "for j = 1:g(i), s = s + x(j); y(i) = s; end",
    ] {
        over_elements(body).says(3, "in order").never_says(SCANNED);
    }
    for body in [
        "s = s + (x(i) > 0); y(i) = mod(s, 3);",
        "if g(i) > 0, s = s + x(i); end; y(i) = s;",
        "if g(i) > 0, continue; end; s = s + x(i); y(i) = sin(s);",
    ] {
        over_elements(body).says(3, SCANNED);
    }
}

#[test]
fn kept_items_are_packed_only_if_each_raises_the_count() {
    over_elements("if x(i) > 0, s = s + 1; y(s) = x(i); end").says(3, SCANNED);
    over_elements("if x(i) > 0, s = s + 1; end; y(s + 1) = x(i);").never_says(SCANNED);
    over_elements("if x(i) > 0, s = s + 1; y(s) = x(i); y(s + 1) = 0; end").never_says(SCANNED);
    over_elements("if x(i) > 0, s = s + 1; y(s) = y(i) + 1; end").never_says(SCANNED);
}

#[test]
fn a_steady_count_follows_from_the_counter() {
    over_elements("s = s + 1; y(s) = x(i);").kernels(1).never_says(SCANNED);
    // The rounding errors of a fraction add up, and a product would not have them.
    over_elements("s = s + 0.1; y(i) = s;").says(3, "in order");
}

#[test]
fn a_while_that_only_counts_is_a_for() {
    let source = "function y = f(x, g)\ny = x; i = 1;\nwhile i <= numel(x)\ny(i) = x(i) * g(i);\nSTEP\nend";
    check(&source.replace("STEP", "i = i + 2;"), LONG).kernels(1);
    check(&source.replace("STEP", "i = i + g(i);"), LONG).kernels(0);
    check(&source.replace("STEP", "if x(i) > 0, i = i + 1; end"), LONG).kernels(0);
}

#[test]
fn the_last_store_wins_unless_the_array_is_read() {
    over_elements("y(g(i)) = x(i);").says(3, CLAIMED);
    over_elements("y(g(i)) = 2 * y(g(i)) + x(i);").says(3, "in order").never_says(CLAIMED);
    over_elements("y(g(i)) = 7;").never_says("in order").never_says(CLAIMED);
}

#[test]
fn updates_of_neighbours_are_atomic_unless_a_trip_reads_them() {
    let flux = "if i > 1, y(i - 1) = y(i - 1) - FLOW; y(i) = y(i) + FLOW; end";
    over_elements(&flux.replace("FLOW", "x(i)")).never_says("in order").kernel_mentions("rt::atomic", true);
    over_elements(&flux.replace("FLOW", "y(i)")).says(3, "in order");
}

#[test]
fn a_sum_kept_in_an_element_is_shared_out_unless_it_is_read() {
    let source = "function y = f(x, g)\ny = zeros(50, 1);\nfor i = 1:numel(x)\ny(2) = y(2) + x(i) * TERM;\nend";
    check(&source.replace("TERM", "g(i)"), LONG).never_says("in order").kernel_mentions("rt::atomic", false);
    check(&source.replace("TERM", "y(2)"), LONG).says(3, "in order");
    check(&source.replace("TERM", "y(g(i))"), LONG).says(3, "in order");
}

#[test]
fn both_triangles_are_stored_at_once_unless_trips_overlap() {
    let source = "function D = f(x)\nD = zeros(2000);\nfor i = 1:2000\nfor j = FIRST:2000\nD(i, j) = x(i); D(j, i) = x(j) + i;\nend\nend";
    check(&source.replace("FIRST", "i"), "{{[2000 1]}}").never_says("in order");
    check(&source.replace("FIRST", "1"), "{{[2000 1]}}").says(3, "in order");
}

#[test]
fn an_array_that_is_only_filled_gets_its_size_first() {
    let source = "function y = f(x, g)\nfor i = 1:numel(x)\nBODY\nend";
    check(&source.replace("BODY", "y(i) = x(i);"), LONG).kernels(1).never_says("in order");
    for body in ["if x(i) > 0, y(i) = x(i); end", "y(i) = x(i); y(i) = numel(y);", "y(i) = 1; if x(i), break; end"] {
        check(&source.replace("BODY", body), LONG).says(2, "in order");
    }
}

#[test]
fn a_loop_that_changes_a_persistent_array_tries_its_checks_first() {
    let source = "function y = f(x, g)
        persistent p; if isempty(p), p = zeros(1e6, 1); end
        for i = 1:1e6
            p(i) = p(i) + 1; p(i) = p(i) + x(AT);
        end
        y = p;";
    check(&source.replace("AT", "i"), LONG).never_says("in order").spells("fails", 0);
    check(&source.replace("AT", "g(i)"), LONG).never_says("in order").kernel_mentions("fails", true);
}

#[test]
fn a_small_array_that_each_trip_builds_is_its_own_unless_its_size_shows() {
    over_elements("d(1) = x(i); d(2) = g(i); d = d / norm(d); y(i) = d(1);").kernels(1).never_says("in order");
    over_elements("d(1) = x(i); y(i) = numel(d); d(2) = g(i);").says(3, "in order");
}
