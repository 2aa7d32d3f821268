//! `check --races` finds threads that get in each other's way, whether or not the results show it.

use crate::shell::Folder;

/// Sums into bins. The pragma claims that no two trips share one.
const FORCED: &str = "function y = f(bins)\ny = zeros(size(bins));\ncoder.gpu.kernel;
for k = 1:numel(bins)\n    y(bins(k)) = 2 * y(bins(k)) + 1;\nend\nend";

#[test]
fn a_false_promise_of_independence_is_a_race() {
    let folder = Folder::new().with("f.m", FORCED);
    let check = |bins: &str| folder.run(&format!("check f.m --all-kernels --races --test 'f({bins});'"));
    check("600:-1:1").exits(0);
    check("[1 1 3:600]").exits(1).says("f_kernel").says("data race").says("coder.gpu.kernel");
    check("[1:599 1]").exits(1).says("of block 2");
}

#[test]
fn stores_to_one_element_race_only_if_they_differ() {
    let check = |value: &str| {
        let folder = Folder::new().with("f.m", FORCED.replace("2 * y(bins(k)) + 1", value));
        folder.run("check f.m --all-kernels --races --test 'f([1 1 1 4:600]);'")
    };
    check("7").exits(0);
    check("(k == 2) + 0").exits(1).says("data race");
}

#[test]
fn barriers_atomics_and_reductions_are_no_races() {
    let body = "y = accumarray(mod(x, 7)' + 1, 1, [7 1]); y = sum(y) + cumsum(x);
        for step = 1:3, y = circshift(y, 1) - max(y); end";
    let folder = Folder::new().with("f.m", format!("function y = f(x)\n{body}\nend"));
    folder.run("check f.m --all-kernels --races --test 'f(1:3000);'").exits(0);
}
