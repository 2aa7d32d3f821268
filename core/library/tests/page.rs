//! `docs/functions.md` lists the library as it is. `UPDATE_DOCS=1 cargo test -p mat2cuda-library` rewrites it.

use mat2cuda_library::{Function, names};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::{env, fs};

/// The page is written by hand down to this line.
const MARKER: &str = "<!-- Generated from core/library by its tests. -->\n";

/// The functions that `tests/library/update` saw run inside a kernel.
const IN_KERNELS: &str = include_str!("../kernels.txt");

#[test]
fn the_page_is_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/functions.md");
    let page = fs::read_to_string(&path).expect("the page is in the repository").replace("\r\n", "\n");
    let (introduction, _) = page.split_once(MARKER).expect("the page has its marker");
    let current = format!("{introduction}{MARKER}{}", listing());
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, current).expect("the page is writable");
    } else {
        assert!(page == current, "docs/functions.md is out of date: run this test with UPDATE_DOCS=1");
    }
}

fn listing() -> String {
    let public: Vec<_> = names().filter(|function| !function.is_internal()).collect();
    let in_kernels: BTreeSet<_> = IN_KERNELS.lines().collect();
    let mut families = BTreeMap::<_, Vec<&Function>>::new();
    for function in &public {
        families.entry(function.family).or_default().push(function);
    }
    let links: Vec<_> = families.keys().map(|family| format!("[{family}](#{family})")).collect();
    let mut text = format!("\nThe library has {} functions: {}.\n", public.len(), links.join(", "));
    for (family, functions) in families {
        text += &format!("\n### {family}\n\n| Function | In a kernel | Purpose |\n|---|---|---|\n");
        for Function { name, help, .. } in functions {
            let mark = if in_kernels.contains(name.as_str()) { "yes" } else { "" };
            text += &format!("| `{name}` | {mark} | {} |\n", escaped(help));
        }
    }
    text
}

fn escaped(help: &str) -> String {
    help.replace('\\', "\\\\").replace('|', "\\|").replace('*', "\\*")
}
