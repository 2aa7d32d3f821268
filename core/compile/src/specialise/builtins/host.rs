//! Printing, errors and the clock.

use mat2cuda_array::Class;

use super::{Invocation, Row, one, unstringed};
use crate::ir::{Facts, Operand, Routine, Ty, Val};
use crate::specialise::value::{Data, Shape, Value};
use crate::specialise::{Result, Specialiser, Stop};

pub(super) const ROWS: &[Row] = &[
    ("fprintf", 1, print),
    ("sprintf", 1, |this, call| {
        let text = this.interpreted(call).unwrap_or_else(|| formatted(this, &call.args).and_then(one))?;
        match call.args[0].class_name() == "string" && text[0].class_name() == "char" {
            true => this.builtin("string", text, 1),
            false => Ok(text),
        }
    }),
    ("error throw rethrow throwAsCaller", 1, error),
    ("MException", 2, |this, call| {
        let fields =
            [("identifier", call.args[0].clone()), ("message", this.call_builtin("sprintf", call.args[1..].to_vec())?)];
        one(Value::structure(fields.map(|(name, value)| (name.to_owned(), value))))
    }),
    ("assert", 1, assert),
    ("warning", 0, warn),
    ("m2c.now", 0, |this, _| {
        let now = this.ir.graph.pin(Ty::DOUBLE);
        this.call_routine(Routine::Effect("now"), vec![Operand::Scalar(now)], Vec::new());
        one(this.scalar(now))
    }),
];

/// The most numbers that a message raised inside a kernel can show.
const MAX_SHOWN: usize = 4;

fn operands(this: &mut Specialiser, args: &[Value]) -> Result<Vec<Operand>> {
    if let [format, Value::Compound(Shape::Spread, cells)] = args
        && let Some(text) = this.known(format).and_then(|known| known.as_text())
        && text.replace("%%", "").matches(['%', '*']).count() == 1
    {
        let args = [this.text("%s"), this.call_builtin("m2c.formatitems", vec![format.clone(), cells[0].clone()])?];
        return operands(this, &args);
    }
    let operand = |(k, arg): (usize, &Value)| {
        let array = match arg {
            Value::Compound(Shape::Spread, cells) => match this.collection(&cells[0], true)?.holds_numbers() {
                true => this.call_builtin("m2c.printable", cells.clone()).and_then(|joined| this.array_of(&joined))?,
                false => this.only_item(arg.clone()).and_then(|only| this.array_of(unstringed(&only)))?,
            },
            _ => this.array_of(unstringed(arg))?,
        };
        Ok(match this.known_elements(&array).and_then(|known| known.to_text()) {
            Some(text) => Operand::Text(text.encode_utf16().collect()),
            None if this.is_scalar(&array) && k > 0 => Operand::Scalar(this.first_element(&array)),
            None => Operand::Array(this.stored(&array)?),
        })
    };
    args.iter().enumerate().map(operand).collect()
}

fn print(this: &mut Specialiser, call: &Invocation) -> Result<Vec<Value>> {
    let to_file = call.args.len() > 1 && unstringed(&call.args[0]).class_name() != "char";
    let file = match to_file {
        true => call.array(this, 0).and_then(|file| this.only_element(&file, "a file identifier"))?,
        false => this.ir.graph.double(1.0),
    };
    let file = Operand::Scalar(this.ir.graph.cast(file, Ty::Index));
    let args = [vec![file], operands(this, &call.args[usize::from(to_file)..])?].concat();
    this.call_routine(Routine::Effect("print"), Vec::new(), args);
    if call.nargout == 0 {
        return Ok(Vec::new());
    }
    let text = formatted(this, &call.args[usize::from(to_file)..])?;
    this.builtin("numel", vec![text], 1)
}

fn formatted(this: &mut Specialiser, args: &[Value]) -> Result<Value> {
    let (args, text) = (operands(this, args)?, this.ir.array(Ty::CHAR));
    let length = this.ir.graph.pin_with(Ty::Index, Facts { hint: 16.0, ..Facts::extent() });
    this.call_routine(Routine::Pure("format"), vec![Operand::Array(text)], args);
    this.call_routine(Routine::Pure("length"), vec![Operand::Scalar(length)], vec![Operand::Array(text)]);
    let dims = vec![this.ir.graph.int(1), length];
    Ok(this.array(Ty::CHAR, dims, Data::Stored(text)).into())
}

/// The identifier that a message may start with, and the rest.
fn identified<'v>(this: &mut Specialiser, args: &'v [Value]) -> (String, &'v [Value]) {
    let first = this.known(&args[0]).and_then(|first| first.as_text());
    match first.filter(|id| args.len() > 1 && id.contains(':') && !id.contains([' ', '%'])) {
        Some(id) => (id, &args[1..]),
        None => (String::new(), args),
    }
}

/// An empty message raises nothing.
fn error(this: &mut Specialiser, call: &Invocation) -> Result<Vec<Value>> {
    let mut args = call.args.clone();
    if let [Value::Compound(Shape::Struct(names), fields)] = &call.args[..] {
        let field = |name: &str| names.iter().position(|own| own == name).map(|k| fields[k].clone());
        let message = field("message").ok_or_else(|| this.refusal("an error needs the field `message`", ""))?;
        let id = field("identifier").filter(|id| !this.is_vacant(id));
        args = id.into_iter().chain([this.text("%s"), message]).collect();
    }
    let dims = this.dims_of(&args[0]);
    let count = this.ir.graph.product(&dims);
    let none = this.ir.graph.is_zero(count);
    let some = this.ir.graph.not(none);
    this.when(some, &mut |this| Err(raise(this, &args)?)).map(|()| Vec::new())
}

fn raise(this: &mut Specialiser, args: &[Value]) -> Result<Stop> {
    let (id, args) = identified(this, args);
    if let Some((message, shown)) = as_check(this, args) {
        let never = this.ir.graph.truth(false);
        return Ok(this.check(never, &id, &message, &shown).err().unwrap_or(Stop::Left));
    }
    // A message by itself is no format.
    let text =
        if let ([only], true) = (args, id.is_empty()) { unstringed(only).clone() } else { formatted(this, args)? };
    let text = this.array_of(&text).and_then(|text| this.stored(&text))?;
    this.call_routine(Routine::Raise(id), Vec::new(), vec![Operand::Array(text)]);
    Ok(Stop::Left)
}

/// A message whose only run-time parts are a few numbers, which a kernel can raise too.
fn as_check(this: &mut Specialiser, args: &[Value]) -> Option<(String, Vec<Val>)> {
    let format = this.known(&args[0])?.as_text()?;
    if args.len() == 1 {
        return Some((format.replace('%', "%%"), Vec::new()));
    }
    let (mut message, mut shown, mut rest, mut values) = (String::new(), Vec::new(), format.as_str(), args[1..].iter());
    while let Some((before, after)) = rest.split_once('%') {
        let end = after.find(|c: char| c.is_ascii_alphabetic() || c == '%')? + 1;
        message += &before.replace("\\n", "\n");
        rest = &after[end..];
        if after.starts_with('%') {
            message += "%%";
            continue;
        }
        let value = values.next()?;
        match (this.known(value).and_then(|known| known.as_text()), value) {
            (Some(text), _) => message += &text.replace('%', "%%"),
            (None, Value::Array(array))
                if this.is_scalar(array) && array.ty.class() != Class::Char && shown.len() < MAX_SHOWN =>
            {
                shown.push(this.first_element(array));
                message += "%g";
            }
            _ => return None,
        }
    }
    Some((message + &rest.replace("\\n", "\n"), shown))
}

fn assert(this: &mut Specialiser, call: &Invocation) -> Result<Vec<Value>> {
    let holds = this.truth(&call.args[0])?;
    let fails = this.ir.graph.not(holds);
    this.when(fails, &mut |this| match &call.args[1..] {
        [] => Err(this.fail("MATLAB:assertion:failed", "Assertion failed.")),
        message => Err(raise(this, message)?),
    })?;
    Ok(Vec::new())
}

fn warn(this: &mut Specialiser, call: &Invocation) -> Result<Vec<Value>> {
    let first = call.args.first().and_then(|first| this.known(first)).and_then(|first| first.as_text());
    // Generated code keeps no switches for its warnings.
    if call.args.first().is_none_or(|first| first.field_names().is_some())
        || matches!(first.as_deref(), Some("on" | "off" | "query"))
    {
        return Ok(vec![Value::structure([]); call.nargout]);
    }
    let (_, args) = identified(this, &call.args);
    let args = vec![this.number(2.0), this.text("Warning: %s\\n"), formatted(this, args)?];
    this.builtin("fprintf", args, 0)
}
