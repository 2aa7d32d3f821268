//! Strings, and conversions between the kinds of text.

use mat2cuda_array::scalar::{Op, cast};
use mat2cuda_array::{Array, CellArray, Class, Complex64, Data, Number, Value};
use mat2cuda_syntax::lexer::{KEYWORDS, is_identifier};

use super::call::{Call, MANY, Native, item_dims, items, one, one_text, pure, test_items, text_like, text_values};
use crate::objects::FunctionHandle;
use crate::text::{parse_real, sprintf, unescape};
use crate::{Error, Result, Values};

pub const NATIVES: &[Native] = &[
    pure("ischar", 1..=1, |call| one(call.args[0].class() == Some(Class::Char))),
    pure("isstring", 1..=1, |call| one(matches!(call.args[0], Value::String(_)))),
    pure("isStringScalar", 1..=1, |call| one(matches!(call.args[0], Value::String(_)))),
    pure("string", 1..=1, |call| one(Value::string(spell(&call.args[0])?))),
    pure("char", 1..=MANY, to_char),
    pure("double", 1..=1, |call| match &call.args[0] {
        Value::String(_) => str2double(call),
        other => one(cast(other, Class::Double)?),
    }),
    pure("cellstr", 1..=1, |call| match &call.args[0] {
        Value::Cell(_) | Value::String(_) => one(CellArray::new(item_dims(&call.args[0]), text_values(call.texts(0)?))),
        _ => one(CellArray::column(text_values(rows(call, 0)?.iter().map(|row| row.trim_end())))),
    }),
    pure("convertStringsToChars", 0..=MANY, |call| {
        Ok(call
            .args
            .iter()
            .map(|arg| if let Value::String(text) = arg { Value::text(text) } else { arg.clone() })
            .collect())
    }),
    pure("str2double", 1..=1, str2double),
    pure("isvarname", 1..=1, |call| one(call.args[0].as_text().is_some_and(|text| is_identifier(&text)))),
    pure("iskeyword", 1..=1, |call| one(call.args[0].as_text().is_some_and(|text| KEYWORDS.contains(&text.as_str())))),
    pure("strsplit", 1..=MANY, strsplit),
    pure("split", 1..=2, |call| {
        let (text, delimiters) = (call.text(0)?, if call.args.len() > 1 { call.texts(1)? } else { blanks() });
        one(CellArray::column(
            split(&text, &delimiters, call.args.len() == 1).map(|part| text_like(&call.args[0], part)).collect(),
        ))
    }),
    pure("splitlines", 1..=1, |call| {
        one(CellArray::column(text_values(split(&call.text(0)?, &["\r\n".into(), "\n".into()], false))))
    }),
];

/// `+` joins, and comparisons order by character codes.
pub fn operate(op: Op, left: &Value, right: &Value) -> Result<Value> {
    if let (Op::Eq | Op::Ne, (cell @ Value::Cell(_), text) | (text, cell @ Value::Cell(_))) = (op, (left, right)) {
        return Ok(test_items(cell, &|item| (item.as_text() == text.as_text()) == (op == Op::Eq)));
    }
    let (a, b) = (spell(left)?, spell(right)?);
    Ok(match op {
        Op::Plus => Value::string(a + &b),
        Op::Eq => (a == b).into(),
        Op::Ne => (a != b).into(),
        Op::Lt => (a < b).into(),
        Op::Le => (a <= b).into(),
        Op::Gt => (a > b).into(),
        Op::Ge => (a >= b).into(),
        _ => {
            let error = Error::argument(format!("`{}` does not work on strings", op.name()));
            return Err(error.with_hint("convert with `str2double` or `char`"));
        }
    })
}

/// The text of `string(value)`.
fn spell(value: &Value) -> Result<String> {
    match (value.as_text(), value.as_number(), value) {
        (Some(text), ..) => Ok(text),
        (_, _, Value::Logical(truth)) => Ok(truth.to_string()),
        (_, Some(Number::Int(n)), _) => Ok(n.to_string()),
        (_, Some(Number::Real(x)), _) => {
            let digits = if x.fract() == 0.0 { 15.0 } else { (x.abs().log10().floor() + 5.0).clamp(5.0, 16.0) };
            sprintf("%.*g", &[digits.into(), x.into()])
        }
        (_, Some(Number::Complex(z)), _) => sprintf("%.5g%+.5gi", &[z.re.into(), z.im.into()]),
        (_, _, Value::Cell(cell)) if value.numel() == 1 => spell(&cell.items()[0]),
        _ => Err(Error::argument(format!(
            "a {} makes no single string, and string arrays are not supported",
            value.describe()
        ))
        .with_hint("use `sprintf`, `num2str` or a cell array of char vectors")),
    }
}

/// The rows of a char matrix. An empty one has a single empty row.
fn rows(call: Call, position: usize) -> Result<Vec<String>> {
    let array = call.read(position, "text", |arg| arg.to_array().ok())?;
    let (units, count) = (array.elements::<u16>(), array.dims().rows().max(1));
    let row = |row| String::from_utf16_lossy(&units.iter().skip(row).step_by(count).copied().collect::<Vec<_>>());
    Ok((0..count).map(row).collect())
}

/// A char matrix of these rows, padded with blanks.
fn char_matrix(rows: &[String]) -> Value {
    let rows: Vec<Vec<u16>> = rows.iter().map(|row| row.encode_utf16().collect()).collect();
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let units = (0..width).flat_map(|column| rows.iter().map(move |row| row.get(column).copied().unwrap_or(32)));
    Array::from_data([rows.len(), width], Data::Char(units.collect())).into()
}

fn to_char(call: Call) -> Result<Values> {
    match call.args {
        [Value::String(text)] => return one_text(text),
        [Value::Object(_)] => return one_text(&call.object::<FunctionHandle>(0, "text or numbers")?.to_string()),
        [array] if array.class().is_some() => return one(cast(array, Class::Char)?),
        _ => {}
    }
    let lines = |at: usize| if call.args[at].class().is_some() { rows(call, at) } else { call.texts(at) };
    one(char_matrix(&(0..call.args.len()).map(lines).collect::<Result<Vec<_>>>()?.concat()))
}

fn parse_complex(text: &str) -> Option<Complex64> {
    let text = text.trim().replace(',', "");
    let Some(text) = text.strip_suffix(['i', 'j']) else { return parse_real(&text).map(Complex64::from) };
    let text = text.replace([' ', '*'], "");
    let is_sign = |&at: &usize| b"+-".contains(&text.as_bytes()[at]) && !b"eE".contains(&text.as_bytes()[at - 1]);
    let (real, imaginary) = text.split_at((1..text.len()).rfind(is_sign).unwrap_or(0));
    let imaginary = parse_real(&format!("{imaginary}{}", if matches!(imaginary, "" | "+" | "-") { "1" } else { "" }))?;
    Some(Complex64::new(if real.is_empty() { 0.0 } else { parse_real(real)? }, imaginary))
}

fn str2double(call: Call) -> Result<Values> {
    let parse = |item: &Value| item.as_text().and_then(|text| parse_complex(&text)).unwrap_or(f64::NAN.into());
    let (dims, numbers) = (item_dims(&call.args[0]), items(&call.args[0]).iter().map(parse).collect::<Vec<_>>());
    let is_real = numbers.iter().all(|z| z.im == 0.0);
    one(if is_real { Array::new(dims, numbers.iter().map(|z| z.re).collect()) } else { Array::new(dims, numbers) })
}

fn blanks() -> Vec<String> {
    " \t\n\r\u{b}\u{c}".chars().map(String::from).collect()
}

fn split<'a>(text: &'a str, delimiters: &'a [String], collapse: bool) -> impl Iterator<Item = &'a str> {
    let at =
        |text: &str| delimiters.iter().filter(|d| !d.is_empty() && text.starts_with(d.as_str())).map(String::len).max();
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let found = text.char_indices().find_map(|(start, _)| Some((start, start + at(&text[start..])?)));
        let Some((start, mut end)) = found else { return rest.take() };
        while let Some(length) = at(&text[end..]).filter(|_| collapse) {
            end += length;
        }
        rest = Some(&text[end..]);
        Some(&text[..start])
    })
}

fn strsplit(call: Call) -> Result<Values> {
    let has_delimiter = call.args.len().is_multiple_of(2);
    let delimiters = if has_delimiter { call.texts(1)?.iter().map(|text| unescape(text)).collect() } else { blanks() };
    let [collapse] = call.skip(1 + usize::from(has_delimiter)).options(["CollapseDelimiters"])?;
    one(CellArray::row(text_values(split(&call.text(0)?, &delimiters, collapse.map_or(Ok(true), Value::is_true)?))))
}
