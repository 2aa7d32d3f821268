//! File names, folders and the search path.

use std::path::{MAIN_SEPARATOR, MAIN_SEPARATOR_STR, Path, PathBuf, is_separator};
use std::{env, fs, io};

use mat2cuda_array::{CellArray, StructArray, Value};

use super::{failure, path_value};
use crate::builtins::call::{
    Call, MANY, Native, effect, none, one, one_text, pure, several, test_items, text_like, text_values,
};
use crate::builtins::dates;
use crate::builtins::workspace::matches_wildcard;
use crate::objects::Strings;
use crate::{Error, Interpreter, Result, Values, decode_text};

const PATH_SEPARATOR: &str = if cfg!(windows) { ";" } else { ":" };

pub const NATIVES: &[Native] = &[
    pure("filesep", 0..=0, |_| one_text(MAIN_SEPARATOR_STR)),
    pure("pathsep", 0..=0, |_| one_text(PATH_SEPARATOR)),
    pure("fullfile", 1..=MANY, fullfile),
    pure("fileparts", 1..=1, fileparts),
    effect("pwd", 0..=0, |this, _| one(path_value(&this.resolver.current_folder()))),
    effect("cd", 0..=1, |this, call| {
        let before = path_value(&this.resolver.current_folder());
        change_folder(this, &call.text_or(0, ".")?)?;
        if call.args.is_empty() { one(before) } else { call.if_wanted(before) }
    }),
    effect("addpath", 1..=MANY, edit_path),
    effect("rmpath", 1..=MANY, edit_path),
    effect("path", 0..=2, |this, call| match call.args {
        [] => one(joined(this.resolver.path().get(1..).unwrap_or_default())),
        _ => edit_path(this, call),
    }),
    effect("genpath", 1..=1, |this, call| one(joined(&subfolders(this.absolute(&call.text(0)?))))),
    effect("run", 1..=1, run),
    effect("which", 1..=2, which),
    effect("isfile", 1..=1, |this, call| test_paths(this, call, Path::is_file)),
    effect("isfolder", 1..=1, |this, call| test_paths(this, call, Path::is_dir)),
    effect("isdir", 1..=1, |this, call| test_paths(this, call, Path::is_dir)),
    effect("tempdir", 0..=0, |_, _| one(path_value(&env::temp_dir().join("")))),
    effect("tempname", 0..=1, |this, call| {
        let folder = if call.args.is_empty() { env::temp_dir() } else { this.absolute(&call.text(0)?) };
        one(path_value(&folder.join(super::unique_name())))
    }),
    effect("mkdir", 1..=2, |this, call| {
        status(call, fs::create_dir_all(this.absolute(&call.text(0)?).join(call.text_or(1, "")?)))
    }),
    effect("rmdir", 1..=2, |this, call| {
        let folder = this.absolute(&call.text(0)?);
        let result = match call.text_or(1, "")?.as_str() {
            _ if this.resolver.current_folder().starts_with(&folder) => {
                Err(io::Error::other("it holds the current folder"))
            }
            "s" => fs::remove_dir_all(folder),
            _ => fs::remove_dir(folder),
        };
        status(call, result)
    }),
    effect("copyfile", 2..=3, |this, call| {
        transfer(this, call, |from, to| crate::disk::replace(to, &fs::read(from)?, false))
    }),
    effect("movefile", 2..=3, |this, call| transfer(this, call, |from, to| fs::rename(from, to))),
    effect("delete", 1..=MANY, delete),
    effect("dir", 0..=1, dir),
    effect("ls", 0..=1, |this, call| dir(this, Call { nargout: 0, ..call })),
    effect("readlines", 1..=1, |this, call| {
        let text = decode_text(&this.read_file(&call.text(0)?)?);
        one(Strings::wrap(CellArray::column(text_values(text.split('\n'))).into()))
    }),
    effect("fileread", 1..=1, |this, call| one_text(&decode_text(&this.read_file(&call.text(0)?)?))),
];

fn fullfile(call: Call) -> Result<Values> {
    let parts: Vec<_> = call.words()?.into_iter().filter(|part| !part.is_empty()).collect();
    let mut characters: Vec<_> =
        parts.join("/").chars().map(|c| if is_separator(c) { MAIN_SEPARATOR } else { c }).collect();
    characters.dedup_by(|a, b| *a == MAIN_SEPARATOR && a == b);
    let model = call.args.iter().find(|arg| matches!(arg, Value::String(_))).unwrap_or(&call.args[0]);
    one(text_like(model, &String::from_iter(characters)))
}

fn fileparts(call: Call) -> Result<Values> {
    let path = call.text(0)?;
    let (folder, file) = match path.rfind(is_separator) {
        Some(at) => (&path[..at.max(1)], &path[at + 1..]),
        None => ("", path.as_str()),
    };
    let (stem, extension) = file.split_at(file.rfind('.').unwrap_or(file.len()));
    several([folder, stem, extension].map(|part| text_like(&call.args[0], part)))
}

fn test_paths(this: &Interpreter, call: Call, test: fn(&Path) -> bool) -> Result<Values> {
    let passes = |name: &Value| name.as_text().is_some_and(|name| !name.is_empty() && test(&this.absolute(&name)));
    one(test_items(&call.args[0], &passes))
}

fn set_path(this: &mut Interpreter, path: Vec<PathBuf>) {
    this.resolver.set_path(path);
    this.forget_lookups();
}

impl Interpreter<'_> {
    /// The folder that is left stays on the path, so the function under test is still found.
    pub(crate) fn enter_folder(&mut self, folder: PathBuf) {
        let mut path = self.resolver.path();
        if self.resolver.current_folder() != folder {
            path.retain(|known| *known != folder);
            set_path(self, [vec![folder], path].concat());
        }
    }
}

fn change_folder(this: &mut Interpreter, name: &str) -> Result<()> {
    let folder = this.absolute(name);
    if !folder.is_dir() {
        return Err(Error::new("MATLAB:cd:NonExistentFolder", format!("there is no folder `{}`", folder.display())));
    }
    this.enter_folder(folder);
    Ok(())
}

fn joined(folders: &[PathBuf]) -> Value {
    Value::text(&folders.iter().map(|folder| folder.to_string_lossy()).collect::<Vec<_>>().join(PATH_SEPARATOR))
}

fn edit_path(this: &mut Interpreter, call: Call) -> Result<Values> {
    let words = call.words()?;
    let names =
        words.iter().filter(|word| !word.starts_with('-')).flat_map(|word| word.split_terminator(PATH_SEPARATOR));
    let named: Vec<_> = names.map(|name| this.absolute(&name.replace('\\', "/"))).collect();
    let mut current = this.resolver.path();
    let mut others = current.split_off(current.len().min(1));
    let before = joined(&others);
    others.retain(|folder| !named.contains(folder));
    if call.name != "rmpath" {
        for missing in named.iter().filter(|folder| !folder.is_dir()) {
            this.warn(
                "MATLAB:mpath:nameNonexistentOrNotADirectory",
                &format!("there is no folder `{}`", missing.display()),
            );
        }
        others = if words.iter().any(|word| word == "-end") { [others, named] } else { [named, others] }.concat();
    }
    set_path(this, [current, others].concat());
    call.if_wanted(before)
}

/// The entries of a folder, in order of name.
fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut entries: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    entries.sort();
    entries
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// A folder and all below it that may be on the path. Links are left out, since they may lead in a circle.
fn subfolders(folder: PathBuf) -> Vec<PathBuf> {
    let is_plain = |path: &PathBuf| {
        path.is_dir()
            && !path.is_symlink()
            && !file_name(path).starts_with(['+', '@', '.'])
            && file_name(path) != "private"
    };
    let below: Vec<_> = entries(&folder).into_iter().filter(is_plain).flat_map(subfolders).collect();
    folder.is_dir().then_some(folder).into_iter().chain(below).collect()
}

/// What a name with `*` in its last part matches.
fn matching(pattern: &Path) -> Vec<PathBuf> {
    let mut found = entries(pattern.parent().unwrap_or(pattern));
    found.retain(|path| matches_wildcard(&file_name(pattern), &file_name(path)));
    found
}

fn run(this: &mut Interpreter, call: Call) -> Result<Values> {
    let name = format!("{}.m", call.text(0)?.trim_end_matches(".m"));
    let path = this
        .find_file(&name)
        .ok_or_else(|| Error::new("MATLAB:run:FileNotFound", format!("there is no script `{name}`")))?;
    let script = this.resolver.load(&path).map_err(|error| failure("read", &name, &error))?;
    let before = this.resolver.current_folder();
    this.enter_folder(path.parent().unwrap_or(&before).to_owned());
    let result = this.run_script(&script).map_err(|error| error.leaving(&name));
    this.enter_folder(before);
    result.and_then(|()| none())
}

fn which(this: &mut Interpreter, call: Call) -> Result<Values> {
    let name = call.text(0)?;
    one(match this.find_file(&format!("{name}.m")).or_else(|| this.find_file(&name)) {
        Some(path) => path_value(&path),
        None if this.host.provides(&name) || crate::is_builtin(&name) => Value::text(&format!("built-in ({name})")),
        None => Value::text(""),
    })
}

/// With outputs, whether it worked and why not; without, an error on failure.
fn status(call: Call, result: io::Result<()>) -> Result<Values> {
    match (call.nargout, result) {
        (0, Ok(())) => none(),
        (0, Err(error)) => Err(failure(call.name, &call.text(0)?, &error)),
        (_, result) => {
            let message = result.as_ref().err().map(io::Error::to_string).unwrap_or_default();
            several([result.is_ok().into(), Value::text(&message), Value::text("")])
        }
    }
}

fn transfer(this: &Interpreter, call: Call, act: fn(&Path, &Path) -> io::Result<()>) -> Result<Values> {
    let (sources, target) = (matching(&this.absolute(&call.text(0)?)), this.absolute(&call.text(1)?));
    let place = |source: &Path| if target.is_dir() { target.join(file_name(source)) } else { target.clone() };
    status(
        call,
        match sources.len() {
            0 => Err(io::ErrorKind::NotFound.into()),
            2.. if !target.is_dir() => Err(io::ErrorKind::NotADirectory.into()),
            _ => sources.iter().try_for_each(|source| act(source, &place(source))),
        },
    )
}

/// Pools and graphics handles need no deleting.
fn delete(this: &mut Interpreter, call: Call) -> Result<Values> {
    for name in call.args.iter().filter_map(Value::as_text).filter(|name| !name.is_empty()) {
        let files: Vec<_> = matching(&this.absolute(&name)).into_iter().filter(|path| path.is_file()).collect();
        if files.is_empty() && !name.contains('*') {
            this.warn("MATLAB:DELETE:FileNotFound", &format!("there is no file `{name}` to delete"));
        }
        files.iter().try_for_each(fs::remove_file).map_err(|error| failure("delete", &name, &error))?;
    }
    none()
}

fn dir(this: &mut Interpreter, call: Call) -> Result<Values> {
    let path = this.absolute(&call.text_or(0, ".")?);
    let (folder, names): (_, Vec<_>) = match path.is_dir() {
        true => {
            (&*path, [".".into(), "..".into()].into_iter().chain(entries(&path).iter().map(|p| file_name(p))).collect())
        }
        false => (path.parent().unwrap_or(&path), matching(&path).iter().map(|path| file_name(path)).collect()),
    };
    if call.nargout == 0 {
        this.print(&(names.join("\n") + "\n"));
    }
    const FIELDS: [&str; 6] = ["name", "folder", "date", "bytes", "isdir", "datenum"];
    let mut listing = StructArray::new([names.len(), 1]);
    FIELDS.into_iter().for_each(|field| _ = listing.field_mut(field));
    for (at, name) in names.iter().enumerate() {
        let Ok(about) = folder.join(name).metadata() else { continue };
        let (day, bytes) =
            (about.modified().map_or(0.0, dates::day_number), if about.is_dir() { 0 } else { about.len() });
        let date = Value::text(&dates::spell(day, dates::DEFAULT_FORMAT)?);
        let values =
            [Value::text(name), path_value(folder), date, (bytes as f64).into(), about.is_dir().into(), day.into()];
        FIELDS.into_iter().zip(values).for_each(|(field, value)| listing.field_mut(field)[at] = value);
    }
    call.if_wanted(listing)
}
