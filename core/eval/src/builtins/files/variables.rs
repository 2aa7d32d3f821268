//! `load`, `save` and `importdata`.

use std::path::Path;

use mat2cuda_array::{CellArray, StructArray, Value};

use super::{delimited, extension};
use crate::builtins::call::{Call, MANY, Native, effect, none, one, text_values};
use crate::builtins::workspace::is_selected;
use crate::text::Table;
use crate::{Error, Interpreter, Result, Values, decode_text, matfile};

pub const NATIVES: &[Native] = &[
    effect("load", 0..=MANY, load),
    effect("m2c.load", 1..=MANY, load),
    effect("save", 0..=MANY, save),
    effect("importdata", 1..=3, importdata),
];

/// The flags, the file, and the patterns for names.
fn parse(call: Call, known: &[&str]) -> Result<(Vec<String>, String, Vec<String>)> {
    let (flags, mut names): (Vec<_>, Vec<_>) = call.words()?.into_iter().partition(|word| word.starts_with('-'));
    if let Some(unknown) = flags.iter().find(|flag| !known.contains(&flag.to_lowercase().as_str())) {
        return Err(call.unknown_option(unknown, known));
    }
    let file = if names.is_empty() { "matlab.mat".to_owned() } else { names.remove(0) };
    Ok((flags.iter().map(|flag| flag.to_lowercase()).collect(), file, names))
}

fn about(what: &str, mut error: Error) -> Error {
    error.message = format!("cannot load {what}: {}", error.message);
    error
}

/// A variable that cannot be read is an error when it was asked for by name, and else a warning.
fn read_variables(
    this: &mut Interpreter,
    file: &str,
    bytes: &[u8],
    patterns: &[String],
) -> Result<Vec<(String, Value)>> {
    let (stored, mut variables) =
        (matfile::read(bytes).map_err(|error| about(&format!("`{file}`"), error))?, Vec::new());
    for missing in patterns
        .iter()
        .filter(|pattern| !stored.iter().any(|(name, _)| is_selected(std::slice::from_ref(pattern), name)))
    {
        this.warn("MATLAB:load:variableNotFound", &format!("`{file}` has no variable `{missing}`"));
    }
    for (name, value) in stored.into_iter().filter(|(name, _)| is_selected(patterns, name)) {
        match value.map_err(|error| about(&format!("`{name}` from `{file}`"), error)) {
            Ok(value) => variables.push((name, value)),
            Err(error) if patterns.contains(&name) => return Err(error),
            Err(error) => this.warn(&error.identifier, &error.message),
        }
    }
    Ok(variables)
}

fn load(this: &mut Interpreter, call: Call) -> Result<Values> {
    let (flags, mut file, patterns) = parse(call, &["-mat", "-ascii"])?;
    if this.find_file(&file).is_none() && extension(&file) != "mat" && this.find_file(&format!("{file}.mat")).is_some()
    {
        file += ".mat";
    }
    let bytes = this.read_file(&file)?;
    let is_text =
        !matfile::is_mat_file(&bytes) && (extension(&file) != "mat" || flags.iter().any(|flag| flag == "-ascii"));
    let variables = if is_text {
        let matrix = Table::parse(&decode_text(&bytes), None, 0)
            .strict(None)
            .map_err(|error| about(&format!("`{file}`"), error))?;
        if call.nargout > 0 {
            return one(matrix);
        }
        let stem = Path::new(&file)
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        vec![(if stem.starts_with(char::is_alphabetic) { stem } else { format!("X{stem}") }, matrix)]
    } else {
        read_variables(this, &file, &bytes, &patterns)?
    };
    if call.nargout > 0 {
        return one(StructArray::scalar(variables));
    }
    variables.into_iter().for_each(|(name, value)| this.frame.set(&name, value));
    none()
}

fn save(this: &mut Interpreter, call: Call) -> Result<Values> {
    const FLAGS: &[&str] =
        &["-append", "-struct", "-ascii", "-double", "-tabs", "-mat", "-v6", "-v7", "-v7.3", "-nocompression"];
    let (flags, mut file, mut patterns) = parse(call, FLAGS)?;
    let has = |flag: &str| flags.iter().any(|given| given == flag);
    let mut variables = this.frame.variables();
    if has("-struct") {
        let value = (!patterns.is_empty()).then(|| patterns.remove(0)).and_then(|name| this.frame.get(&name));
        let record = value.as_ref().filter(|value| value.numel() == 1).and_then(Value::as_struct);
        let record = record.ok_or_else(|| Error::argument("`-struct` needs the name of a scalar struct after it"))?;
        variables = record.fields().map(|(name, column)| (name.to_owned(), column[0].clone())).collect();
    }
    if let Some(missing) =
        patterns.iter().find(|pattern| !pattern.contains('*') && variables.iter().all(|(name, _)| name != *pattern))
    {
        return Err(Error::new("MATLAB:save:variableNotFound", format!("there is no variable `{missing}` to save")));
    }
    variables.retain(|(name, _)| is_selected(&patterns, name));
    // An object that was asked for by name stays, and is an error below.
    let is_left_out =
        |(name, value): &mut (String, Value)| matches!(value, Value::Object(_)) && !patterns.contains(name);
    for (name, value) in variables.extract_if(.., is_left_out) {
        this.warn(
            "MATLAB:save:objectNotSaved",
            &format!("`{name}` is not saved, because it is a {}", value.class_name()),
        );
    }
    if extension(&file).is_empty() && !has("-ascii") {
        file += ".mat";
    }
    let earlier = if has("-append") && this.absolute(&file).exists() { this.read_file(&file)? } else { Vec::new() };
    if has("-ascii") {
        let (format, delimiter) =
            (if has("-double") { "%25.16e" } else { "%16.7e" }, if has("-tabs") { "\t" } else { "" });
        let text = variables
            .iter()
            .map(|(_, value)| delimited::write(value, format, delimiter))
            .collect::<Result<String>>()?;
        return this.write_file(&file, &[earlier, text.into_bytes()].concat()).and_then(|()| none());
    }
    for (name, value) in if earlier.is_empty() { Vec::new() } else { matfile::read(&earlier)? } {
        if variables.iter().all(|(newer, _)| *newer != name) {
            variables.push((name.clone(), value.map_err(|error| about(&format!("`{name}` from `{file}`"), error))?));
        }
    }
    this.write_file(&file, &matfile::write(&variables, !has("-v6") && !has("-nocompression"))?).and_then(|()| none())
}

fn importdata(this: &mut Interpreter, call: Call) -> Result<Values> {
    let file = call.text(0)?;
    let bytes = this.read_file(&file)?;
    if extension(&file) == "mat" {
        let mut variables = read_variables(this, &file, &bytes, &[])?;
        return one(if variables.len() == 1 { variables.remove(0).1 } else { StructArray::scalar(variables).into() });
    }
    if image::ImageFormat::from_extension(extension(&file)).is_some() {
        return super::images::decode(&file, &bytes);
    }
    let (text, delimiter) = (decode_text(&bytes), delimited::delimiter(call.args.get(1)));
    let mut table = Table::parse(&text, delimiter.as_deref(), 0);
    let header = table.take_header(if call.args.len() > 2 { Some(call.count(2)?) } else { None });
    let data = delimited::lenient(this, &file, &table)?;
    let Some(names) = header.last() else { return one(data) };
    let lines = CellArray::column(text_values(text.lines().take(names.line))).into();
    let fields =
        [("data", data), ("textdata", lines), ("colheaders", CellArray::row(text_values(&names.fields)).into())];
    one(if fields[0].1.is_empty() { fields[1].1.clone() } else { StructArray::scalar(fields).into() })
}
