//! Built-in functions written in MATLAB, embedded in the binary.
//!
//! Each is a file `m/FAMILY/[+PACKAGE/]NAME.m`. The interpreter and the compiler read the same text, so a built-in
//! means the same in both and fuses with the code that calls it. This crate only hands out text: it parses nothing.

use include_dir::{Dir, DirEntry, File, include_dir};
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// One function of the library.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Function {
    /// The name as MATLAB code calls it, such as `mean` or `coder.gpu.kernel`.
    pub name: String,
    /// The folder that holds it, such as `statistics`.
    pub family: &'static str,
    /// The first comment line of the file.
    pub help: &'static str,
    pub source: &'static str,
}

/// The text of the function called `name`.
pub fn source(name: &str) -> Option<&'static str> {
    find(name).map(|function| function.source)
}

/// The function called `name`.
pub fn find(name: &str) -> Option<&'static Function> {
    FUNCTIONS.get(name)
}

/// Every function, in order of name.
pub fn names() -> impl Iterator<Item = &'static Function> {
    FUNCTIONS.values()
}

impl Function {
    /// Whether this is a helper of the library, which users are not meant to call.
    pub fn is_internal(&self) -> bool {
        self.name.starts_with("m2c.")
    }

    fn from_file(file: &'static File<'static>) -> Option<Self> {
        let path = file.path().to_str()?.strip_suffix(".m")?;
        let (family, rest) = path.split_once(['/', '\\'])?;
        let name = rest.replace('+', "").replace(['/', '\\'], ".");
        let source = file.contents_utf8()?;
        let help = source.lines().find_map(|line| line.strip_prefix('%')).unwrap_or_default().trim();
        Some(Self { name, family, help, source })
    }
}

static ROOT: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/m");

static FUNCTIONS: LazyLock<BTreeMap<String, Function>> = LazyLock::new(|| {
    files(&ROOT).into_iter().filter_map(Function::from_file).map(|function| (function.name.clone(), function)).collect()
});

fn files(folder: &'static Dir<'static>) -> Vec<&'static File<'static>> {
    let contents = |entry: &'static DirEntry<'static>| match entry {
        DirEntry::Dir(inner) => files(inner),
        DirEntry::File(file) => vec![file],
    };
    folder.entries().iter().flat_map(contents).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packages_become_dotted_names() {
        let kernel = find("coder.gpu.kernel").expect("the pragma is in the library");
        assert_eq!(kernel.family, "pragmas");
        assert!(source("kernel").is_none());
    }

    #[test]
    fn every_file_has_a_name_of_its_own() {
        assert_eq!(files(&ROOT).len(), names().count(), "two files share a name, or one is not UTF-8 `.m` text");
    }
}
