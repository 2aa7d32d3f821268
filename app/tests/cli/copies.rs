//! The remarks that explain copies between host and device.

use crate::shell::Folder;

fn copies(body: &str) -> Vec<String> {
    let folder = Folder::new().with("f.m", format!("function x = f(x)\n{body}\nend"));
    let said = folder.run("codegen f.m --args '{ones(1e5, 1)}'").exits(0).stderr;
    let mut found: Vec<_> =
        said.lines().filter_map(|line| line.trim().strip_prefix("copy: ")).map(str::to_owned).collect();
    found.sort();
    found
}

#[test]
fn an_array_that_stays_on_the_gpu_crosses_once_each_way() {
    let found = copies("for k = 1:5\nx = sort(sin(x));\nend");
    assert_eq!(found.len(), 2, "{found:?}");
    assert!(found[0].starts_with("`x` goes to the GPU") && found[1].starts_with("`x` goes to the host"), "{found:?}");
    assert!(found.iter().all(|text| !text.contains("each trip")), "{found:?}");
}

#[test]
fn a_copy_on_every_trip_says_so() {
    let found = copies("for k = 1:50\nx = sin(x);\nfprintf('%g', x);\nend");
    assert!(found.iter().any(|text| text.contains("prints it") && text.contains("each trip")), "{found:?}");
}

#[test]
fn a_scalar_that_the_host_needs_is_a_wait() {
    let found = copies("total = sum(x);\nfprintf('%g', total);");
    assert!(found.iter().any(|text| text.starts_with("the host waits for")), "{found:?}");
}
