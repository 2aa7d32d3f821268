//! How the threads of a large loop are given their work, and when they are not.

use mat2cuda_compile::{Dim, Type};

use crate::{check, check_with};

const SHARED: &str = "trips at a time";

#[test]
fn neighbouring_windows_share_their_loads() {
    let blur = "function y = f(x)\ny = conv2(x, [1 2 1; 2 4 2; 1 2 1], 'same');";
    check(blur, "{{[2000 2000]}}").says(2, SHARED).kernel_mentions("interior", true);
    check(blur, "{{[200 200]}}").never_says(SHARED);
}

#[test]
fn trips_with_nothing_in_common_stay_apart() {
    check("function y = f(x)\ny = sin(x) .* cos(x);", "{{[4000000 1]}}").never_says(SHARED);
}

#[test]
fn a_window_too_large_for_registers_stays_a_loop() {
    let code = check("function y = f(x)\ny = conv2(x, ones(15), 'same');", "{{[2000 2000]}}").compiled.code;
    assert!(code.matches("x[").count() < 100, "{code}");
}

#[test]
fn a_thread_takes_a_whole_row_of_few_columns() {
    let unit = "function y = f(p)\nd = p - 1;\ny = d ./ sqrt(sum(d .^ 2, 2));";
    check(unit, "{{[1000000 3]}}").kernels(1).arrays(1);
    check(unit, "{{[100000 40]}}").kernels(3);
}

#[test]
fn a_few_long_reductions_are_cut_into_parts() {
    let sums = "function y = f(x)\ny = sum(x, 1);";
    check(sums, "{{[250000 61]}}").kernels(2);
    check(sums, "{{[4000 4000]}}").kernels(1);
    check(sums, "{{[2000 61]}}").kernels(1);
}

#[test]
fn a_nest_over_the_interior_copies_only_the_border() {
    let nest = |last: &str| {
        let body = "v(i, j) = sin(u(i - 1, j)) + u(i, j + 1);";
        format!("function v = f(u)\nv = u;\nfor j = 2:{last}\nfor i = 2:999\n{body}\nend\nend")
    };
    check(&nest("999"), "{{[1000 1000]}}").kernels(1).spells("v.allocate(1000000)", 1);
    check(&nest("100"), "{{[1000 1000]}}").kernels(1).spells("v.allocate(", 0);
}

#[test]
fn a_sum_that_only_kernels_use_stays_on_the_gpu() {
    let args = "{{[4000000 1]}}";
    check("function y = f(x)\ny = x / sum(x);", args).spells("rt::results<", 0);
    check("function [y, s] = f(x)\ns = sum(x);\ny = x / s;", args).spells("rt::results<", 2);
}

#[test]
fn counts_are_kept_in_integers_unless_the_loop_reads_them() {
    let counting = |term: &str| {
        let inner = format!("for k = 1:200\nz = z * z - 1;\nn = n + ({term});\nend");
        format!("function y = f(x)\ny = x;\nfor i = 1:numel(x)\nz = x(i); n = 0;\n{inner}\ny(i) = n;\nend")
    };
    check(&counting("z > 0"), "{{[100000 1]}}").kernel_mentions("tally", true);
    check(&counting("z > n"), "{{[100000 1]}}").kernel_mentions("tally", false);
}

#[test]
fn a_result_is_worked_out_again_where_nearly_all_of_it_is_at_hand() {
    let is_loaded = |change: &str| {
        let first = "m = sin(a) .* cos(b);\ns = sum(m);";
        let source = format!("function [y, m] = f(a, b)\n{first}\n{change}\ny = (sin(a) + cos(b) + m) / s;");
        let code = check(&source, "{{[4000000 1]}, {[4000000 1]}}").compiled.code;
        code.matches("m[i]").count() > 1
    };
    assert!(!is_loaded(""));
    assert!(is_loaded("a(7) = s;"));
    assert!(is_loaded("m(7) = s;"));
}

#[test]
fn a_place_is_kept_as_a_trip_unless_the_loop_reads_it() {
    let searching = |test: &str| {
        let inner = format!("for k = 1:200\nv = sin(k * x(i));\nif {test}, best = v; at = k / 2; end\nend");
        format!("function y = f(x)\ny = x;\nfor i = 1:numel(x)\nbest = 0; at = 0;\n{inner}\ny(i) = at;\nend")
    };
    check(&searching("v > best"), "{{[100000 1]}}").kernel_mentions("found", true);
    check(&searching("v > best + at"), "{{[100000 1]}}").kernel_mentions("found", false);
}

#[test]
fn trips_in_step_compute_what_their_guards_allow_together() {
    let pairs = |term: &str| {
        let inner = format!("for j = 1:numel(x)\nif x(j) > x(i), s = s + {term}; end\nend");
        let source = format!("function y = f(x, w)\ny = x;\nfor i = 1:numel(x)\ns = 0;\n{inner}\ny(i) = s;\nend");
        check(&source.replace("x(j) > x(i)", "x(j) * w(j) > x(i)"), "{{[12000 1]}, {[12000 1]}}")
    };
    pairs("log(x(j) * w(j) - x(i))").kernel_mentions("rt::in_all_lanes", true);
    pairs("x(j)").kernel_mentions("rt::in_all_lanes", false);
}

#[test]
fn a_short_length_that_was_seen_gets_a_version_of_its_own() {
    let of_any_size = |args: &str| {
        check_with("function y = f(p)\ny = p ./ sqrt(sum(p .^ 2, 2));", args, |signature, _| {
            let Type::Array(array) = &mut signature.inputs[0] else { unreachable!() };
            for dim in &mut array.dims {
                let Dim::Fixed(hint) = *dim else { unreachable!() };
                *dim = Dim::Any { hint };
            }
        })
    };
    of_any_size("{{[1000000 3]}}").says(1, "compiled twice").says(1, "is 3");
    of_any_size("{{[100 3]}}").never_says("compiled twice");
    of_any_size("{{[1000 1000]}}").never_says("is 1000");
}

#[test]
fn a_stencil_may_wrap_around_but_not_reach_far() {
    let steps = |shift: usize| {
        let step = format!("u = 0.5 * u + 0.25 * (circshift(u, {shift}, 1) + circshift(u, -1, 2));");
        check(&format!("function u = f(u)\nfor t = 1:100\n{step}\nend"), "{{[1024 1024]}}")
    };
    steps(1).says(2, "in each pass over memory");
    steps(100).never_says("in each pass over memory");
}

#[test]
fn a_vector_that_may_be_empty_is_still_reduced_by_the_whole_gpu() {
    check("function [y, p] = f(n)\n[y, p] = max(cumsum(sin(1:n)));", "{0}").says(2, "then a reduction");
}

#[test]
fn a_constant_table_is_not_read_past_its_end() {
    let from_data = "function y = f(k)\nt = [2 3 5 7 11 13 17 19 23 29 31 37 41 43 47 53 59 61];\ny = t(k);";
    check(from_data, "{{[100000 1]}}").kernel_mentions("[rt::lesser(unsigned(", true);
    let in_range = "function y = f(x)\ny = x .* (1:46) .^ 2;";
    check(in_range, "{{[100000 46]}}").kernel_mentions("[rt::lesser(unsigned(", false);
}

#[test]
fn windows_of_whole_numbers_slide() {
    let boxed = |class: &str| {
        let window = "for a = 0:6\nfor b = 0:6\ns = s + abs(double(x(i + b, j + a)) - 3);\nend\nend";
        let source = format!(
            "function y = f(x)\ny = zeros(2000);\nfor j = 1:2000\nfor i = 1:2000\ns = 0;\n{window}\ny(i, j) = s;\nend\nend"
        );
        let code = check(&source, &format!("{{{{[2006 2006], {class}(0)}}}}")).compiled.code;
        code.lines().any(|line| line.contains(" - s"))
    };
    assert!(boxed("uint8"));
    assert!(!boxed("double"));
}

#[test]
fn a_convolution_in_a_time_loop_counts_on_zeros_outside_the_grid() {
    let choices = |weight: &str| {
        let step = format!("u = conv2(u, [1 2 1; 2 {weight} 2; 1 2 {weight}] / 16, 'same');");
        let outcome = check(&format!("function u = f(u)\nfor t = 1:4\n{step}\nend"), "{{[1024 1024]}}");
        outcome.says(2, "in each pass over memory").compiled.code.matches(" ? ").count()
    };
    assert_eq!(choices("4"), 2);
    assert!(choices("Inf") > 2);
}

#[test]
fn only_large_loops_without_a_fold_may_run_backwards() {
    check("function y = f(x)\ny = x + 1;", "{{[4000000 1]}}").kernel_mentions("rt::Sweep", true);
    check("function y = f(x)\ny = x + 1;", "{{[100000 1]}}").kernel_mentions("rt::Sweep", false);
    check("function y = f(x)\ny = sum(x);", "{{[4000000 1]}}").kernel_mentions("rt::Sweep", false);
}
