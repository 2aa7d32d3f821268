//! Errors, warnings and exceptions.

use mat2cuda_array::{StructArray, Value};
use mat2cuda_syntax::Diagnostic;

use super::call::{Call, MANY, Native, effect, none, one, one_text, several};
use crate::objects::Exception;
use crate::text::sprintf;
use crate::{Error, Interpreter, Result, Values};

pub const NATIVES: &[Native] = &[
    effect("error", 1..=MANY, |_, call| raise(call)),
    effect("assert", 1..=MANY, |_, call| match call.args[0].is_true()? {
        true => none(),
        false if call.args.len() == 1 => Err(Error::new("MATLAB:assertion:failed", "Assertion failed.")),
        false => raise(call.skip(1)),
    }),
    effect("MException", 2..=MANY, |this, call| {
        one(Exception::value(Error::new(call.text(0)?, sprintf(&call.text(1)?, &call.args[2..])?), &this.resolver))
    }),
    effect("rethrow", 1..=1, |_, call| raise(call)),
    effect("throw", 1..=1, throw),
    effect("throwAsCaller", 1..=1, throw),
    effect("getReport", 1..=MANY, |_, call| one_text(&exception(call)?.error.message)),
    effect("lasterr", 0..=0, |this, _| one_text(&this.session.last_error)),
    effect("warning", 0..=MANY, warning),
    effect("lastwarn", 0..=2, |this, call| {
        if call.args.is_empty() {
            let (message, identifier) = &this.session.last_warning;
            return several([Value::text(message), Value::text(identifier)]);
        }
        this.session.last_warning = (call.text(0)?, call.text_or(1, "")?);
        none()
    }),
];

fn exception(call: Call<'_>) -> Result<&Exception> {
    call.object(0, "an MException")
}

fn throw(_: &mut Interpreter, call: Call) -> Result<Values> {
    let error = &exception(call)?.error;
    Err(Error::new(&error.identifier, &error.message))
}

/// An empty message raises nothing.
fn raise(call: Call) -> Result<Values> {
    let error = match &call.args[0] {
        Value::Object(_) => exception(call)?.error.clone(),
        empty if empty.is_empty() => return none(),
        Value::Struct(record) => {
            let field = |name| record.field(name).and_then(|column| column[0].as_text()).unwrap_or_default();
            Error::new(field("identifier"), field("message"))
        }
        _ => compose(call)?,
    };
    Err(error)
}

/// `message`, `format, args...` or `identifier, format, args...`.
fn compose(call: Call) -> Result<Error> {
    let first = call.text(0)?;
    let is_part = |part: &str| {
        part.starts_with(char::is_alphabetic) && part.chars().all(|c| c.is_alphanumeric() || "_-".contains(c))
    };
    Ok(match call.args.len() {
        1 => Error::new("", first),
        _ if first.contains(':') && first.split(':').all(is_part) => {
            Error::new(first, sprintf(&call.text(1)?, &call.args[2..])?)
        }
        _ => Error::new("", sprintf(&first, &call.args[1..])?),
    })
}

fn warning(this: &mut Interpreter, call: Call) -> Result<Values> {
    if let Some(Value::Struct(states)) = call.args.first() {
        let column = |name| states.field(name).unwrap_or_default().iter().filter_map(Value::as_text);
        this.session.warnings.extend(column("identifier").zip(column("state").map(|state| state != "off")));
        return none();
    }
    let action = call.text_or(0, "query")?;
    if let "on" | "off" | "query" = action.as_str() {
        let identifier = call.text_or(1, "all")?;
        let state = Value::text(if this.warns_of(&identifier) { "on" } else { "off" });
        if action != "query" {
            let switches = &mut this.session.warnings;
            switches.retain(|_, _| identifier != "all");
            switches.insert(identifier.clone(), action == "on");
        }
        return call.if_wanted(StructArray::scalar([("identifier", Value::text(&identifier)), ("state", state)]));
    }
    let warning = compose(call)?;
    this.warn(&warning.identifier, &warning.message);
    none()
}

impl Interpreter<'_> {
    fn warns_of(&self, identifier: &str) -> bool {
        let switches = &self.session.warnings;
        *switches.get(identifier).or(switches.get("all")).unwrap_or(&true)
    }

    pub(crate) fn warn(&mut self, identifier: &str, message: &str) {
        if self.warns_of(identifier) && !message.is_empty() {
            self.host.warn(&Diagnostic::warning(self.site, message.trim_end()));
        }
        self.session.last_warning = (message.to_owned(), identifier.to_owned());
    }
}
