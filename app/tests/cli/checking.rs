//! `run` and `check`: what they print, which types they find, and when results agree.

use crate::shell::{DOUBLE_IT, Folder};

#[test]
fn run_prints_only_the_scripts_output_on_stdout() {
    let folder = Folder::new()
        .with("sub/s.m", "fprintf('%d\\n', f(2)); warning('careful'); plot(1:3);")
        .with("sub/f.m", DOUBLE_IT);
    folder.run("run sub/s.m --figures pictures").exits(0).prints("5\n").says("careful");
    assert!(folder.has("pictures/figure1.png"));
}

#[test]
fn the_redirected_run_prints_once_and_in_order() {
    let folder = Folder::new().with("f.m", "function y = f(x)\nfprintf('in %d\\n', x);\ny = x + 1;\nend");
    let test = r#"--test "fprintf('before\n'); fprintf('after %d\n', f(f(1)))""#;
    folder.run(&format!("check f.m {test}")).exits(0).prints("before\nin 1\nin 2\nafter 3\n").says("2 calls");
}

#[test]
fn sizes_widen_and_classes_add_signatures() {
    let folder = Folder::new().with("f.m", DOUBLE_IT).with("t.m", "f(ones(3, 2)); f(ones(5, 2)); f(int8(7));");
    let script = folder.run("export f.m --test t.m").exits(0);
    script.prints_among("coder.typeof(double(0), [Inf 2], [1 0])").prints_among("coder.typeof(int8(0), [1 1], [0 0])");
    folder.run("check f.m --test t.m").exits(0).says("3 calls");
    folder.run("export f.m --args '{ones(1, 4)}' --any-size").exits(0).prints_among("[1 Inf], [0 1]");
}

#[test]
fn containers_and_text_cross_the_boundary_unchanged() {
    let test = "s = struct('a', {1, 2, 3}, 'b', single(1i)); t = struct('v', {1:2, 1:3});
        x = {s, t, struct('n', int64(2)^60 + 1), 'héllo', \"text\", zeros(0, 3), true(2, 2, 2)};
        disp(isequal(f(x), x))";
    let folder = Folder::new().with("f.m", "function y = f(x)\ny = x;\nend").with("t.m", test);
    folder.run("check f.m --test t.m").exits(0).prints("   1\n");
}

#[test]
fn a_complex_result_with_no_imaginary_part_comes_back_real() {
    let folder = Folder::new().with("f.m", "function y = f(z)\ny = z .* conj(z);\nend");
    folder.run("check f.m --test 'disp(isreal(f([1+2i, 3i])))'").exits(0).prints("   1\n");
}

#[test]
fn both_sides_start_with_fresh_state_and_draw_the_same_numbers() {
    let body = "function y = f()\npersistent n\nif isempty(n), n = 0; end\nn = n + 1;\ny = n + rand(1, 3) / 2;\nend";
    let test = r#"--test "fprintf('%d\n', floor(f()), floor(f()))""#;
    Folder::new().with("f.m", body).run(&format!("check f.m {test}")).exits(0).prints("1\n1\n1\n2\n2\n2\n");
}

#[test]
fn a_test_can_catch_the_generated_codes_error() {
    let folder =
        Folder::new().with("f.m", "function y = f(x)\nif x < 0, error('my:id', 'got %d', x); end\ny = x;\nend");
    folder.write("t.m", "try, f(-2); catch e, fprintf('%s %s\\n', e.identifier, e.message); end, f(1);");
    folder.run("check f.m --test t.m").exits(0).prints("my:id got -2\n");
}

const TWO_FACED: &str =
    "function y = f(x)\ny = x;\nif ~coder.target('MATLAB')\n    y(2, 3) = y(2, 3) + 1e-6;\nend\nend";

#[test]
fn a_difference_names_the_call_output_and_element() {
    let folder = Folder::new().with("f.m", TWO_FACED);
    let outcome = folder.run("check f.m --test 'f(1e6 * ones(3)); f(ones(3));'").exits(4);
    outcome.says("call 2: output `y(2,3)` is 1.0 interpreted, but 1.000001").says("1 of 9 elements");
    folder.run("check f.m --test 'f(ones(3));' --tol 1e-5").exits(0);
}

#[test]
fn a_call_where_one_side_fails_is_a_difference() {
    let folder = Folder::new().with("f.m", "function y = f(x)\ny = sqrt(x - 2 * ~coder.target('MATLAB'));\nend");
    folder
        .run("check f.m --test 'f(1);'")
        .exits(4)
        .says("f.m:2:")
        .says("the generated code fails where the interpreter does not");
}

#[test]
fn a_residual_passes_as_sensitive_to_rounding() {
    let folder = Folder::new().with("f.m", "function y = f(x)\ny = sum(x - mean(x));\nend");
    folder.run("check f.m --all-kernels --test 'f(exp(9 * sin(1:5000)));'").exits(0).says("sensitive to rounding");
}

#[test]
fn a_wrong_kernel_pragma_is_blamed() {
    let body = "function x = f(x, from)\ncoder.gpu.kernel;\nfor k = 1:numel(x)\n    x(k) = x(from(k)) + 1;\nend\nend";
    let outcome =
        Folder::new().with("f.m", body).run("check f.m --all-kernels --test 'f(zeros(1, 9000), [1, 1:8999]);'");
    outcome.exits(4).says("agree without `coder.gpu.kernel`").says("f.m:2:1");
}

#[test]
fn a_loop_that_adds_in_another_order_is_blamed() {
    let body = "function s = f(x)\ns = 0;\nfor k = 1:numel(x)\n    s = s + x(k);\nend\nend";
    let outcome = Folder::new().with("f.m", body).run("check f.m --test 'f(single(0.1) * ones(1, 300000));'");
    outcome.exits(4).says("likely cause is a reordered sum");
}

#[test]
fn an_output_has_the_class_of_the_path_that_ran() {
    let body = "function s = f(x, n)\ns = 0;\nfor k = 1:n\n    s = s + x(k);\nend\nend";
    Folder::new().with("f.m", body).run("check f.m --test 'f(int8(1:3), 0);'").exits(0).says("Results agree");
}

#[test]
fn fields_in_another_order_are_not_put_down_to_rounding() {
    let body = "function s = f(t)\nif t > 0\n    s.a = 1; s.b = 2;\nelse\n    s.b = 2; s.a = 1;\nend\nend";
    Folder::new().with("f.m", body).run("check f.m --test 'f(1); f(0);'").exits(4).says("one order of fields");
}

#[test]
fn code_never_sees_fields_in_the_wrong_order() {
    let makers =
        ["if t, s.a = 1; s.b = 2; else, s.b = 3; s.a = 4; end", "s = struct(); if t, s.a = 1; end; s.b = 2; s.a = 3;"];
    for (maker, reader) in makers.into_iter().zip(["c = struct2cell(s); y = [c{:}];", "y = structfun(@abs, s);"]) {
        let folder = Folder::new().with("f.m", format!("function y = f(t)\n{maker}\n{reader}\nend"));
        folder.run("check f.m --test 'f(1);'").exits(0);
        folder.run("check f.m --test 'f(0);'").exits(4).says("comes in another order");
    }
}

#[test]
fn a_blank_item_takes_the_class_that_is_first_assigned() {
    let body = "function y = f(x)\nc = cell(1, 2);
        for k = 1:2, if x(k) > 2, c{2}(k) = 2.5; end; c{2}(k + 1) = x(k) > 0; end
        y = double(c{2});";
    Folder::new().with("f.m", body).run("check f.m --test 'f([1 3]); f([3 1]);'").exits(0);
}

#[test]
fn one_weight_is_a_flag_unless_there_is_one_value() {
    let test = "assert(f([1 3], [1 1]) == 1 && f([1 3], 0) == 2 && f(5, 2) == 0);";
    let folder = Folder::new().with("f.m", "function y = f(x, w)\ny = var(x, w);").with("t.m", test);
    folder.run("check f.m --test t.m").exits(0);
}

#[test]
fn loaded_data_becomes_constants() {
    let folder = Folder::new().with("f.m", "function y = f(x)\ns = coder.load('w.mat');\ny = s.w * x;\nend");
    folder
        .with("t.m", "w = magic(3); save('w.mat', 'w'); fprintf('%d ', f([1; 0; 0]))")
        .run("check f.m --test t.m")
        .exits(0)
        .prints("8 3 4 ");
}

#[test]
fn an_entry_point_may_be_in_a_package() {
    let folder = Folder::new().with("lib/+tools/f.m", DOUBLE_IT);
    folder.run("check lib/+tools/f.m --test 'disp(tools.f(1))'").exits(0).prints("     3\n");
}

#[test]
fn files_as_windows_saves_them_give_the_same_result() {
    let folder = Folder::new().with("f.m", b"function y = f(x)\r\n% d\xe9j\xe0 vu */ \\\r\ny = x + 1;\r\nend");
    folder.with("t.m", b"\xef\xbb\xbffprintf('%d', f(1))").run("check f.m --test t.m").exits(0).prints("2");
}

#[test]
fn the_examples_agree_on_the_cpu() {
    let folder = Folder::new();
    let examples = mat2cuda_core::examples();
    assert_eq!(examples.len(), 5);
    for example in examples {
        let project = example.copy_to(&folder.path).unwrap();
        crate::shell::finish(folder.tool("check --on cpu").arg(project)).exits(0).says("Results agree");
    }
}
