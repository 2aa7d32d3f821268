//! Each way to go wrong gives its status, names the cause, and loses nothing.

use crate::shell::{DOUBLE_IT, Folder, TOOL, finish};

fn function(body: &str) -> Folder {
    Folder::new().with("f.m", format!("function y = f(x)\n{body}\nend\n"))
}

#[test]
fn a_syntax_error_is_quoted_at_its_place() {
    let folder = function("y = (x + ) * 2;");
    for command in ["screen f.m", "check f.m --test 'f(1)'", "codegen f.m --args {1}", "run -e 'f(1)'"] {
        folder.run(command).exits(1).says("f.m:2:10").says("y = (x + ) * 2;").prints("");
    }
}

#[test]
fn an_unknown_function_is_named() {
    let folder = function("y = blurr(x);");
    for command in ["screen f.m", "check f.m --test 'f(1)'", "codegen f.m --args {1}"] {
        folder.run(command).exits(1).says("f.m:2:5").says("`blurr`");
    }
    assert!(!folder.has("codegen"));
}

#[test]
fn screen_lists_every_finding() {
    function("try\n  y = sparse(x);\nend\neval('y');")
        .run("screen f.m")
        .exits(1)
        .says("f.m:2:1")
        .says("f.m:3:7")
        .says("f.m:5:1");
    function("y = x;").run("screen f.m").exits(0).says("ready");
}

#[test]
fn a_missing_file_is_named() {
    let folder = function("y = x;");
    for command in ["run gone.m", "screen gone.m", "check gone.m --args {1}", "check f.m --test gone.m"] {
        folder.run(command).exits(1).says("cannot read gone.m");
    }
    folder.run("codegen gone.prj").exits(1).says("cannot read gone.prj");
}

#[test]
fn a_test_must_call_the_function() {
    function("y = x;").with("t.m", "x = 1;").run("check f.m --test t.m").exits(1).says("`t.m` never calls f");
}

#[test]
fn a_script_or_a_hidden_function_is_no_entry_point() {
    Folder::new().with("f.m", "y = 1;").run("codegen f.m --args {}").exits(1).says("is a script");
    function("y = x;").with("sub/f.m", DOUBLE_IT).run("codegen sub/f.m --args {1}").exits(1).says("f.m hides sub/f.m");
}

#[test]
fn an_index_out_of_range_in_a_kernel_names_its_line() {
    let folder = function("y = zeros(size(x));\nfor k = 1:numel(x)\n    y(k) = x(x(k));\nend");
    let outcome = folder.run("check f.m --all-kernels --test 'disp(sum(f([2 1]))); f([1 3]); disp(0)'");
    outcome.exits(1).prints("     3\n").says("f.m:4:").says("y(k) = x(x(k));");
}

#[test]
fn a_shared_global_is_a_constant_that_neither_side_may_change() {
    let folder = function("global gain\ny = x * gain(2);");
    let test = "global gain; gain = [1 2]; disp(f(3)); gain(2) = 4; f(3)";
    folder.run(&format!("check f.m --test '{test}'")).exits(1).prints("     6\n").says("`gain` has changed");
    let script = "global gain; gain = [1 2]; codegen -silent f -args {0}; disp(f_mex(3)); gain = 0; f_mex(3)";
    folder.interpret(script).exits(1).prints("     6\n").says("`gain` has changed");
    folder
        .interpret("codegen -silent f -args {0} -globals {'gain', [1 5]}; disp(f_mex(1))")
        .exits(0)
        .prints("     5\n");
    let counts = function("global n\nn = n + x;\ny = n;").run("check f.m --test 'global n; n = 0; f(1)'");
    counts.exits(1).says("f.m:3:1").says("pass it as an input");
}

#[test]
fn wrong_usage_is_status_two() {
    let folder = function("y = x;");
    for command in
        ["frobnicate", "run", "check f.m", "check f.m --args {1} --test t.m", "codegen f.m --args {1} --build jar"]
    {
        folder.run(command).exits(2).prints("");
    }
}

#[test]
fn without_nvcc_the_source_is_still_written() {
    let folder = function("y = x;");
    let without = |arguments| finish(folder.tool(arguments).env("MAT2CUDA_TOOLKIT", &folder.path));
    without("codegen f.m --args {1}").exits(0);
    without("codegen f.m --args {1} --build dll").exits(3).says("nvcc was not found").says("doctor --install-toolkit");
    assert!(folder.has("codegen/dll/f/f.cu"));
    without("doctor").exits(3).prints_among("CUDA Environment      : FAILED").prints_among("--install-toolkit");
}

#[test]
fn without_a_compiler_the_remedy_is_given() {
    finish(function("y = x;").tool("check f.m --args {1}").env("CXX", "no-such-c++")).exits(3).says("install g++");
}

#[test]
fn without_a_gpu_only_the_cpu_is_offered() {
    let folder = Folder::new().with("f.m", DOUBLE_IT);
    folder.run("check f.m --args {1} --on gpu").exits(3).says("NVIDIA").says("--on cpu");
    folder.run("profile f.m --args {1}").exits(3).says("NVIDIA");
    folder.run("check f.m --args {1}").exits(0).says("agree on the CPU");
}

#[test]
fn without_a_display_the_commands_are_offered() {
    let folder = Folder::new();
    let mut wizard = folder.tool("");
    finish(wizard.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET"))
        .exits(3)
        .says("--help");
}

#[test]
fn a_compiler_that_rejects_our_code_leaves_it_to_look_at() {
    let outcome = function("y = x;").run("check f.m --args {1} --flags=-Ddouble=nonsense").exits(101).says("error");
    let kept = outcome.stderr.rsplit_once("kept in ").expect(&outcome.stderr).1.trim();
    assert!(std::path::Path::new(kept).join("f.cu").exists());
    std::fs::remove_dir_all(kept).unwrap();
}

#[test]
fn a_file_of_the_users_is_never_overwritten_or_removed() {
    let folder = function("y = x;").with("out/f.h", "mine").with("out/notes.txt", "mine too");
    folder.run("codegen f.m --args {1} -d out").exits(1).says("out/f.h is in the way");
    assert_eq!((folder.read("out/f.h").as_str(), folder.has("out/f.cu")), ("mine", false));

    std::fs::remove_file(folder.path.join("out/f.h")).unwrap();
    folder.run("codegen f.m --args {1} -d out --report").exits(0);
    assert!(folder.has("out/report.html"));
    folder.run("codegen f.m --args {1} -d out").exits(0);
    assert!(folder.has("out/notes.txt") && !folder.has("out/report.html"));
}

#[test]
fn edits_to_generated_files_are_kept() {
    let folder = function("y = x;");
    for (number, text) in [(1, "mine"), (2, "mine again")] {
        folder.run("codegen f.m --args {1} -d out").exits(0);
        folder.write("out/f.cu", text);
        folder.run("codegen f.m --args {1} -d out").exits(0).says(&format!("kept as out/f.cu.edited{number}"));
        assert_eq!(folder.read(&format!("out/f.cu.edited{number}")), text);
    }
    folder.run("codegen f.m --args {1:3} -d out").exits(0);
    folder.shell("ls out | grep -c edited").prints("2\n");
}

#[test]
fn output_that_is_lost_is_an_error() {
    function("y = x;").shell(&format!("'{TOOL}' export f.m --args {{1}} >/dev/full")).exits(3).says("disk space");
}

#[test]
fn running_out_of_memory_is_an_error() {
    let capped = |code: &str| Folder::new().shell(&format!("ulimit -v 4000000; '{TOOL}' run -e '{code}'"));
    capped("try, zeros(1e9, 1); catch e, disp(e.identifier); end").exits(0).prints("MATLAB:nomem\n");
    capped("s(1e9).a = 1;").exits(3).says("out of memory");
}

#[test]
fn sizes_past_32_bits_are_refused_not_wrapped() {
    let long_range = function("y = x;\nif ~coder.target('MATLAB'), y = numel(0:0.5:x); end");
    long_range.run("check f.m --args {3e9}").exits(4).says("this range has more than");
    let outcome = function("y = size(x);").run("check f.m --any-size --test 'f(zeros(0, 2^32 + 5));'");
    outcome.exits(1).says("no dimension may pass");
}

#[test]
fn a_source_past_the_limit_is_refused_unread() {
    let folder = function("y = x;");
    std::fs::File::options().write(true).open(folder.path.join("f.m")).unwrap().set_len(1 << 36).unwrap();
    folder.run("screen f.m").exits(1).says("longer than 32 MB");
    folder.shell("ln f.m f.prj; ln f.m f.json").exits(0);
    folder.run("screen f.prj").exits(1).says("longer than 32 MB");
    folder.run("profile f.json").exits(1).says("longer than 256 MB");
}
