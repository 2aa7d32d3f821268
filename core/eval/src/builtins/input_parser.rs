//! `inputParser`. Its `Scheme` property lists what was added: a cell of kind, name, default and validator for each.

use mat2cuda_array::{CellArray, StructArray, Value};

use super::call::{Call, MANY, Native, effect, items, none, one, text_values};
use crate::objects::Instance;
use crate::text::match_name;
use crate::{Error, Interpreter, Result, Values};

pub const NATIVES: &[Native] = &[
    effect("inputParser", 0..=0, |_, _| {
        let (list, record) = (Value::from(CellArray::row(Vec::new())), Value::from(StructArray::new([1, 1])));
        let switches =
            [("CaseSensitive", false), ("KeepUnmatched", false), ("PartialMatching", true), ("StructExpand", true)];
        let lists = ["Parameters", "UsingDefaults", "Scheme"].map(|name| (name, list.clone()));
        let others = [("FunctionName", Value::text("")), ("Results", record.clone()), ("Unmatched", record)];
        one(Instance::new(
            "inputParser",
            switches.map(|(name, on)| (name, on.into())).into_iter().chain(lists).chain(others),
        ))
    }),
    effect("addRequired", 2..=3, add),
    effect("addOptional", 3..=4, add),
    effect("addParameter", 3..=4, add),
    effect("addParamValue", 3..=4, add),
    effect("parse", 1..=MANY, parse),
];

fn append(parser: &Instance, list: &str, item: Value) -> Result<()> {
    parser.set(list, CellArray::row([items(&parser.get(list).unwrap_or_default()), &[item]].concat()).into())
}

fn add(_: &mut Interpreter, call: Call) -> Result<Values> {
    let (parser, name) =
        (call.object::<Instance>(0, "an inputParser")?, Value::text(&super::field_name(&call.args[1])?));
    let mut entry = vec![Value::text(call.name), name.clone()];
    entry.extend((call.name == "addRequired").then(Value::empty).into_iter().chain(call.args[2..].iter().cloned()));
    append(parser, "Parameters", name)?;
    append(parser, "Scheme", CellArray::row(entry).into()).and_then(|()| none())
}

struct Entry<'a> {
    kind: String,
    name: String,
    default: &'a Value,
    validator: Option<&'a Value>,
    given: Option<Value>,
}

impl Entry<'_> {
    /// A validator either returns false or raises an error.
    fn check(&self, this: &mut Interpreter, value: &Value) -> Result<()> {
        let Some(validator) = self.validator else { return Ok(()) };
        let cause = match this.call_value(validator, vec![value.clone()], 0) {
            Ok(answer) if answer.first().is_none_or(|answer| answer.is_true() == Ok(true)) => return Ok(()),
            Ok(_) => format!("it must satisfy {}", this.session.style.body(validator).trim()),
            Err(error) if error.is_catchable() => error.message.clone(),
            Err(error) => return Err(error),
        };
        Err(Error::new(
            "MATLAB:InputParser:ArgumentFailedValidation",
            format!("the value of `{}` is invalid: {cause}", self.name),
        ))
    }
}

fn parse(this: &mut Interpreter, call: Call) -> Result<Values> {
    let parser = call.object::<Instance>(0, "an inputParser")?;
    let (scheme, is_on) =
        (parser.get("Scheme").unwrap_or_default(), |name| parser.get(name).is_some_and(|on| on.is_true() == Ok(true)));
    let entries = items(&scheme).iter().map(items).filter_map(|parts| {
        Some(Entry {
            kind: parts.first()?.as_text()?,
            name: parts.get(1)?.as_text()?,
            default: parts.get(2)?,
            validator: parts.get(3),
            given: None,
        })
    });
    let mut entries: Vec<_> = entries.collect();
    let names: Vec<_> = entries
        .iter()
        .map(|entry| if entry.kind == "addRequired" { String::new() } else { entry.name.clone() })
        .collect();
    let find = |name: &str| match_name(name, &names.iter().map(String::as_str).collect::<Vec<_>>());
    let mut args = call.args[1..].iter().peekable();
    for entry in entries.iter_mut().filter(|entry| !entry.kind.starts_with("addParam")) {
        let is_positional = |arg: &&Value| {
            entry.kind == "addRequired"
                || arg.as_text().is_none_or(|text| entry.validator.is_some() && find(&text).is_none())
        };
        entry.given = args.next_if(is_positional).cloned();
        if entry.given.is_none() && entry.kind == "addRequired" {
            return Err(Error::new(
                "MATLAB:minrhs",
                format!("not enough input arguments: `{}` is required", entry.name),
            ));
        }
    }
    let mut pairs = Vec::new();
    while let Some(arg) = args.next() {
        match (arg.as_struct().filter(|_| arg.numel() == 1 && is_on("StructExpand")), arg.as_text()) {
            (Some(record), _) => {
                pairs.extend(record.fields().map(|(name, column)| (name.to_owned(), column[0].clone())))
            }
            (_, Some(name)) if args.peek().is_some() => pairs.extend(args.next().map(|value| (name, value.clone()))),
            _ => {
                return Err(Error::new(
                    "MATLAB:InputParser:ParamMissingValue",
                    format!("expected a name and then its value, found a {}", arg.describe()),
                ));
            }
        }
    }
    let mut unmatched = Vec::new();
    for (name, value) in pairs {
        match find(&name) {
            Some(position) => entries[position].given = Some(value),
            None if is_on("KeepUnmatched") => unmatched.push((name, value)),
            None => {
                return Err(Error::new(
                    "MATLAB:InputParser:UnmatchedParameter",
                    format!("`{name}` is not a known parameter"),
                ));
            }
        }
    }
    entries.iter().try_for_each(|entry| entry.given.as_ref().map_or(Ok(()), |value| entry.check(this, value)))?;
    entries.sort_by(|a, b| a.name.cmp(&b.name));
    let results = entries.iter().map(|entry| (&entry.name, entry.given.as_ref().unwrap_or(entry.default).clone()));
    parser.set("Results", StructArray::scalar(results).into())?;
    parser.set("Unmatched", StructArray::scalar(unmatched).into())?;
    let defaults = entries.iter().filter(|entry| entry.given.is_none()).map(|entry| &entry.name);
    parser.set("UsingDefaults", CellArray::row(text_values(defaults)).into()).and_then(|()| none())
}
