//! Several entry points in one build.

use mat2cuda_core::Project;

use crate::shell::{DOUBLE_IT, Folder};

const COUNT: &str =
    "function n = count\npersistent calls\nif isempty(calls), calls = 0; end\ncalls = calls + 1; n = calls;\nend";

fn two_functions() -> Folder {
    let first = "function y = first(x)\ny = x + count;\nend";
    let second = "function y = second(x)\ny = x * count;\nend";
    Folder::new().with("first.m", first).with("other/second.m", second).with("count.m", COUNT)
}

#[test]
fn a_check_redirects_each_and_they_share_their_state() {
    let test = "--test \"fprintf('%d ', first(10), second(int8(10)), second(1:2), first(10))\"";
    let folder = two_functions();
    folder.run(&format!("check first.m other/second.m {test}")).exits(0).prints("11 20 3 6 14 ").says("4 calls");
    folder.run("codegen first.m other/second.m --test first(1)").exits(1).says("never calls second");
    folder.run("codegen first.m other/second.m --args {1}").exits(2).says("once for each");
    folder.run("codegen first.m first.m --args {1} --args {1}").exits(1).says("an entry point already");
}

#[test]
fn a_difference_names_its_function() {
    let folder = two_functions().with("second.m", "function y = second(x)\ny = x + coder.target('MATLAB');\nend");
    folder.run("check first.m second.m --args {1} --args {1}").exits(4).says("call 2: output `second: y");
}

#[test]
fn a_scripts_mex_takes_the_name_of_the_entry_point() {
    let script = "codegen -silent -o both -I other first -args {0} second -args {0} -args {single(0)} count
        fprintf('%d ', both('first', 10), both('second', single(10)), both('count'));
        try, both(1); catch e, disp(e.message); end";
    let refusal = "11 20 3 the first input of both must name an entry point: 'first', 'second', 'count'\n";
    two_functions().interpret(script).exits(0).prints(refusal);
}

#[test]
fn they_survive_a_project_and_its_export() {
    let folder = two_functions();
    let types = "first -args {coder.typeof(0, [3 3], 'Gpu', true)} other/second.m -args {0}";
    folder.interpret(&format!("codegen -config coder.gpuConfig('lib') -c {types} -toproject both")).exits(0);
    folder.run("codegen both.prj -d direct").exits(0);
    folder.write("build.m", folder.run("export both.prj").exits(0).stdout);
    folder.run("run build.m").exits(0);
    assert_eq!(folder.read("codegen/lib/first/first.cu"), folder.read("direct/first.cu"));
    assert!(folder.read("direct/first.h").contains("In device memory: x") && folder.has("direct/second.h"));

    let mut project = Project::read(&folder.path.join("both.prj")).unwrap().0;
    project.remove_entry(0);
    assert_eq!((project.name().as_str(), project.signatures.len()), ("second", 1));
    assert_eq!(project.entry_of(&project.signatures[0]), Some(0));
}

#[test]
fn names_that_ours_would_take_stay_the_users() {
    let constant = |name: &str| format!("function y = {name}\ny = 7;\nend");
    let folder =
        Folder::new().with("f.m", DOUBLE_IT).with("f_reset.m", constant("f_reset")).with("f_2.m", constant("f_2"));
    let test = "--test 'f(1); f(single(1));'";
    folder.run(&format!("codegen f.m f_reset.m f_2.m {test} --on cpu --build exe")).exits(0);
    folder.shell("codegen/exe/f/f").exits(0).prints_among("f_reset ran.\ny = 7\nf_2 ran.\ny = 7\n");
}
