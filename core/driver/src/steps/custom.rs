//! The user's own C++: where its headers are, and the copies that let a generated folder build elsewhere.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use mat2cuda_eval::decode_text;

use crate::CustomCode;
use crate::session::Code;

const FOLDER: &str = "custom_copies";

pub(super) struct Copies {
    /// Paths in the generated folder, with their text.
    pub files: BTreeMap<String, String>,
    /// The settings as the folder's own build files need them.
    pub custom: CustomCode,
}

/// The settings, with the folders of the MATLAB files searched last for the headers that those name.
pub(super) fn beside_sources(custom: &CustomCode, code: &Code) -> CustomCode {
    let mut custom = custom.clone();
    let named: Vec<_> = top_texts(&custom, code).into_iter().flat_map(includes).map(str::to_owned).collect();
    for folder in code.files.iter().filter_map(|file| file.parent()) {
        if named.iter().any(|header| folder.join(header).is_file())
            && !custom.include_folders.iter().any(|known| known == folder)
        {
            custom.include_folders.push(folder.to_owned());
        }
    }
    custom
}

/// Copies the sources, and the headers that are reached from them or from the generated code. What cannot be copied
/// is still found where it is.
pub(super) fn copies(custom: &CustomCode, code: &Code) -> Copies {
    let mut copies = Copies { files: BTreeMap::new(), custom: custom.clone() };
    for (index, source) in custom.sources.iter().enumerate() {
        if let Some(copy) = copies.add(source, source.file_name().unwrap_or_default().as_ref(), custom) {
            copies.custom.sources[index] = copy.into();
        }
    }
    top_texts(custom, code).into_iter().for_each(|text| copies.add_headers(text, None, custom));
    if !copies.files.is_empty() {
        copies.custom.include_folders.insert(0, FOLDER.into());
    }
    copies
}

impl Copies {
    /// Gives the copy's path, unless the name is taken or leads out of the folder, or the file is not UTF-8.
    fn add(&mut self, file: &Path, name: &Path, custom: &CustomCode) -> Option<String> {
        let inside = name.components().all(|part| matches!(part, Component::Normal(_)));
        let copy =
            Some(format!("{FOLDER}/{}", name.to_str()?)).filter(|copy| inside && !self.files.contains_key(copy))?;
        let text = std::fs::read_to_string(file).ok()?;
        self.files.insert(copy.clone(), text.clone());
        self.add_headers(&text, file.parent().zip(name.parent()), custom);
        Some(copy)
    }

    /// `beside` is the folder of the including file, and that of its copy.
    fn add_headers(&mut self, text: &str, beside: Option<(&Path, &Path)>, custom: &CustomCode) {
        for header in includes(text) {
            let searched = custom.include_folders.iter().map(|folder| (folder.as_path(), Path::new("")));
            let mut places = beside.into_iter().chain(searched).map(|(from, to)| (from.join(header), to.join(header)));
            if let Some((file, name)) = places.find(|(file, _): &(PathBuf, _)| file.is_file()) {
                self.add(&file, &name, custom);
            }
        }
    }
}

fn top_texts<'a>(custom: &'a CustomCode, code: &'a Code) -> [&'a str; 3] {
    let generated = if code.compiled.calls_foreign_code { &code.compiled.code } else { "" };
    [generated, &custom.header_code, &custom.source_code]
}

/// The headers that a text names in quotes, apart from the runtime's.
fn includes(text: &str) -> impl Iterator<Item = &str> {
    let named = text.lines().filter_map(|line| {
        line.trim_start()
            .strip_prefix('#')?
            .trim_start()
            .strip_prefix("include")?
            .trim_start()
            .strip_prefix('"')?
            .split('"')
            .next()
    });
    named.filter(|header| !header.starts_with("rt/"))
}

/// Whether a line of the file starts the definition of `main`.
pub(super) fn defines_main(source: &Path) -> bool {
    let starts_main = |line: &str| {
        let words: Vec<_> = line.split_once('(').map_or("", |(head, _)| head).split_whitespace().collect();
        matches!(words[..], ["main"] | [.., "int" | "int32_T" | "auto", "main"]) && !words[0].starts_with(['/', '*'])
    };
    std::fs::read(source).is_ok_and(|bytes| decode_text(&bytes).lines().any(starts_main))
}
