//! Variables by name, and text as code.

use mat2cuda_array::{Array, CellArray, StructArray, Value};

use super::call::{Call, MANY, Native, effect, none, one, one_text, several, text_values};
use crate::{Interpreter, Result, Values};

pub const NATIVES: &[Native] = &[
    effect("eval", 1..=2, |this, call| match this.evaluate_text(&call.text(0)?, call.nargout) {
        Err(error) if error.is_catchable() && call.args.len() == 2 => this.evaluate_text(&call.text(1)?, call.nargout),
        result => result,
    }),
    effect("evalc", 1..=1, |this, call| {
        let code = call.text(0)?;
        this.session.captures.push(String::new());
        let values = this.evaluate_text(&code, call.nargout.saturating_sub(1));
        let printed = Value::text(&this.session.captures.pop().unwrap_or_default());
        Ok(std::iter::once(printed).chain(values?).collect())
    }),
    effect("evalin", 2..=2, |this, call| {
        in_workspace(this, call, |this| this.evaluate_text(&call.text(1)?, call.nargout))
    }),
    effect("assignin", 3..=3, |this, call| {
        in_workspace(this, call, |this| {
            this.frame.set(&super::field_name(&call.args[1])?, call.args[2].clone());
            none()
        })
    }),
    effect("str2num", 1..=1, |this, call| {
        let code = format!("[{}]", call.text(0)?);
        let value = match this.in_empty_workspace(|this| this.evaluate_text(&code, 1)) {
            Err(error) if !error.is_catchable() => return Err(error),
            result => result.ok().and_then(|mut values| values.pop()),
        };
        let parsed = value.is_some().into();
        several([value.unwrap_or_default(), parsed])
    }),
    effect("exist", 1..=2, exist),
    effect("who", 0..=MANY, who),
    effect("whos", 0..=MANY, whos),
    effect("clear", 0..=MANY, clear),
    effect("clearvars", 0..=MANY, clear),
    effect("mfilename", 0..=1, |this, call| {
        let path = this.resolver.current_folder().join(&this.frame.scope.source.path);
        let path = if path.extension().is_some() { path.with_extension("") } else { Default::default() };
        one_text(
            &if call.args.is_empty() { path.file_name().unwrap_or_default() } else { path.as_os_str() }
                .to_string_lossy(),
        )
    }),
];

/// Runs in the `base` or `caller` workspace, as the first argument says.
fn in_workspace(
    this: &mut Interpreter,
    call: Call,
    run: impl FnOnce(&mut Interpreter) -> Result<Values>,
) -> Result<Values> {
    let depth = match call.text(0)?.as_str() {
        "base" => 0,
        "caller" => this.callers.len().saturating_sub(1),
        other => return Err(call.unknown_option(other, &["base", "caller"])),
    };
    let mut above = this.callers.split_off(depth);
    let mut swap = |this: &mut Interpreter| {
        if let Some(frame) = above.first_mut() {
            std::mem::swap(&mut this.frame, frame);
        }
    };
    swap(this);
    let result = run(this);
    swap(this);
    this.callers.append(&mut above);
    result
}

fn exist(this: &mut Interpreter, call: Call) -> Result<Values> {
    let (name, kind) = (call.text(0)?, call.text_or(1, "")?);
    let asks = |kinds: &[&str]| kind.is_empty() || kinds.contains(&kind.as_str());
    let is_file = |name: &str| this.resolver.path().iter().any(|folder| folder.join(name).is_file());
    one(match () {
        () if name.is_empty() => 0.0,
        () if asks(&["var"]) && this.frame.get(&name).is_some() => 1.0,
        () if asks(&["file", "dir"]) && this.resolver.current_folder().join(&name).is_dir() => 7.0,
        () if asks(&["file"]) && (is_file(&name) || is_file(&format!("{name}.m"))) => 2.0,
        () if asks(&["file"]) && this.host.provides(&name) => {
            if name.ends_with("_mex") {
                3.0
            } else {
                2.0
            }
        }
        () if asks(&["builtin"]) && super::is_builtin(&name) => 5.0,
        () if asks(&["file"]) && super::is_builtin(&name) => 2.0,
        () => 0.0,
    })
}

/// Whether `name` fits a pattern in which `*` stands for anything.
pub fn matches_wildcard(pattern: &str, name: &str) -> bool {
    let Some((before, after)) = pattern.split_once('*') else { return pattern == name };
    let Some(rest) = name.strip_prefix(before) else { return false };
    (0..=rest.len()).filter_map(|skipped| rest.get(skipped..)).any(|tail| matches_wildcard(after, tail))
}

/// Whether `name` is selected by a list of patterns, where an empty list selects all.
pub fn is_selected(patterns: &[String], name: &str) -> bool {
    patterns.is_empty() || patterns.iter().any(|pattern| matches_wildcard(pattern, name))
}

fn who(this: &mut Interpreter, call: Call) -> Result<Values> {
    let patterns = call.words()?;
    let names: Vec<_> =
        this.frame.variables().into_iter().map(|(name, _)| name).filter(|name| is_selected(&patterns, name)).collect();
    if call.nargout == 0 && !names.is_empty() {
        this.print(&format!("\nYour variables are:\n\n{}\n\n", names.join("  ")));
    }
    call.if_wanted(CellArray::column(text_values(names)))
}

fn whos(this: &mut Interpreter, call: Call) -> Result<Values> {
    let (patterns, mut variables) = (call.words()?, this.frame.variables());
    variables.retain(|(name, _)| is_selected(&patterns, name));
    let mut listing = StructArray::new([variables.len(), 1]);
    for (at, (name, value)) in variables.iter().enumerate() {
        let size = Array::row(value.dims().iter().map(|&extent| extent as f64).collect()).into();
        let fields = [
            ("name", Value::text(name)),
            ("size", size),
            ("bytes", bytes(value).into()),
            ("class", Value::text(value.class_name())),
        ];
        fields.into_iter().for_each(|(field, value)| listing.field_mut(field)[at] = value);
        if call.nargout == 0 {
            this.print(&format!(
                "  {name:20} {:>12} {:>12}  {}\n",
                value.dims().to_string(),
                bytes(value),
                value.class_name()
            ));
        }
    }
    call.if_wanted(listing)
}

/// The size of the data alone.
fn bytes(value: &Value) -> usize {
    crate::interpreter::with_stack(|| match value {
        Value::Cell(cell) => cell.items().iter().map(bytes).sum(),
        Value::Struct(record) => record.fields().flat_map(|(_, column)| column).map(bytes).sum(),
        _ => value.to_array().map_or(0, |array| array.bytes().len()),
    })
}

fn clear(this: &mut Interpreter, call: Call) -> Result<Values> {
    let mut patterns = call.words()?;
    let kept = patterns.iter().position(|word| word == "-except").map(|at| patterns.split_off(at)).unwrap_or_default();
    let scope = match patterns.first().map(|word| word.trim_start_matches('-')) {
        Some("all" | "classes" | "functions" | "global" | "variables" | "mex") => patterns.remove(0).replace('-', ""),
        Some("regexp") => return Err(call.unknown_option("-regexp", &["names with `*`", "-except"])),
        _ => String::new(),
    };
    let chosen = |name: &str| is_selected(&patterns, name) && (kept.is_empty() || !is_selected(&kept, name));
    let everything = scope == "all" || scope == "classes";
    let is_cleared = |name: &str| {
        everything || matches!(&*scope, "" | "variables") || (scope == "global" && this.globals.contains_key(name))
    };
    let (cleared, left): (Vec<_>, Vec<_>) =
        this.frame.variables().into_iter().partition(|(name, _)| chosen(name) && is_cleared(name));
    cleared.iter().for_each(|(name, _)| this.frame.clear(name));
    let [cleared, left] =
        [cleared, left].map(|variables| Vec::from_iter(variables.into_iter().map(|variable| variable.1)));
    this.clean_up(cleared, &left);
    if everything || scope == "global" {
        this.globals.retain(|name, _| !chosen(name));
    }
    // Clearing a function by name resets the persistents of its file.
    let resolver = &this.resolver;
    this.persistents.retain(|declared, _| {
        let source = resolver.source(declared.file);
        let named = source.path.file_stem().is_some_and(|stem| patterns.iter().any(|pattern| stem == pattern.as_str()));
        source.is_library || !(everything || scope == "functions" || named)
    });
    none()
}
