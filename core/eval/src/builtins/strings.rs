//! Strings, and conversions between the kinds of text.

use std::cmp::Ordering;

use mat2cuda_array::scalar::{Op, binary, cast};
use mat2cuda_array::{Array, CellArray, Class, Complex64, Dims, Number, Subscript, Value, index};
use mat2cuda_syntax::lexer::{KEYWORDS, is_identifier};

use super::call::{Call, MANY, Native, effect, item_dims, items, one, one_text, pure, text_values};
use crate::objects::{FunctionHandle, Strings};
use crate::text::{parse_real, sprintf, unescape};
use crate::{Error, Result, Values};

pub const NATIVES: &[Native] = &[
    pure("ischar", 1..=1, |call| one(call.args[0].class() == Some(Class::Char))),
    pure("isstring", 1..=1, |call| one(Strings::is(&call.args[0]))),
    pure("isStringScalar", 1..=1, |call| one(matches!(call.args[0], Value::String(_)))),
    pure("string", 1..=1, |call| match &call.args[0] {
        matrix if matrix.class() == Some(Class::Char) && matrix.as_text().is_none() => {
            one(Strings::wrap(CellArray::column(text_values(rows(call, 0)?)).into()))
        }
        other => one(Strings::wrap(Strings::cells(other)?)),
    }),
    pure("strings", 0..=MANY, |call| one(Strings::wrap(CellArray::blank(call.size()?)?.into()))),
    pure("join", 1..=2, join),
    pure("compose", 1..=MANY, compose),
    pure("append", 1..=MANY, |call| {
        let joined = call.args.iter().try_fold(Value::string(""), |joined, next| operate(Op::Plus, &joined, next))?;
        one(if call.args.iter().any(Strings::is) {
            joined
        } else {
            joined.as_text().map_or(Strings::unwrap(joined), |text| Value::text(&text))
        })
    }),
    effect("char", 1..=MANY, |this, call| match call.args {
        [Value::String(text)] => one_text(text),
        [Value::Object(_)] => one_text(&call.object::<FunctionHandle>(0, "text or numbers")?.to_string()),
        [array] if array.class().is_some() => one(cast(array, Class::Char)?),
        _ => one(this.call_builtin("m2c.textrows", call.args.to_vec())?),
    }),
    pure("double", 1..=1, |call| match &call.args[0] {
        strings if Strings::is(strings) => str2double(Call { args: &[Strings::unwrap(strings.clone())], ..call }),
        other => one(cast(other, Class::Double)?),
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
        pieces(call, CellArray::column(text_values(split(&text, &delimiters, call.args.len() == 1))))
    }),
    pure("splitlines", 1..=1, |call| {
        pieces(call, CellArray::column(text_values(split(&call.text(0)?, &["\r\n".into(), "\n".into()], false))))
    }),
];

/// `+` joins, and comparisons order by character codes. A dimension of 1 expands, as for numbers.
pub fn operate(op: Op, left: &Value, right: &Value) -> Result<Value> {
    let ((left_dims, a), (right_dims, b)) = (Strings::spell(left)?, Strings::spell(right)?);
    // Each position of the result, as the pair of positions that meet there.
    let numbered = |dims: Dims| Value::from(Array::new(&dims, (0..dims.numel()).map(|at| at as f64).collect()));
    let places = binary(Op::Complex, numbered(left_dims), numbered(right_dims))?.into_array()?;
    let pairs = places.numbers().map(Number::to_complex).map(|place| (&a[place.re as usize], &b[place.im as usize]));
    let holds = match op {
        Op::Plus => return Ok(Strings::from_texts(places.dims(), pairs.map(|(a, b)| format!("{a}{b}")).collect())),
        Op::Eq => Ordering::is_eq,
        Op::Ne => Ordering::is_ne,
        Op::Lt => Ordering::is_lt,
        Op::Le => Ordering::is_le,
        Op::Gt => Ordering::is_gt,
        Op::Ge => Ordering::is_ge,
        _ => {
            let error = Error::argument(format!("`{}` does not work on strings", op.name()));
            return Err(error.with_hint("convert with `str2double` or `char`"));
        }
    };
    Ok(Array::new(places.dims(), pairs.map(|(a, b)| holds(a.cmp(b))).collect()).into())
}

/// Pieces of the first argument: strings if it is one, else a cell array.
fn pieces(call: Call, cell: CellArray) -> Result<Values> {
    one(if Strings::is(&call.args[0]) { Strings::wrap(cell.into()) } else { cell.into() })
}

/// The first argument's texts joined along its last dimension that is not 1.
fn join(call: Call) -> Result<Values> {
    let ((dims, texts), delimiter) = (Strings::spell(&call.args[0])?, call.text_or(1, " ")?);
    let rows = if dims.cols() == 1 { 1 } else { dims.rows() };
    let row = |row| texts.iter().skip(row).step_by(rows).map(String::as_str).collect::<Vec<_>>().join(&delimiter);
    pieces(call, CellArray::column(text_values((0..rows).map(row))))
}

/// One text for each element of a single array, or for each row of several.
fn compose(call: Call) -> Result<Values> {
    let (format, data) = (call.text(0)?, &call.args[1..]);
    let is_many = |arg: &&Value| arg.as_text().is_none() && arg.numel() != 1;
    let dims = data.iter().find(is_many).map_or(Dims::matrix(1, 1), |arg| arg.dims().clone());
    let pick = |arg: &Value, at: usize| match is_many(&arg) {
        true => Ok(items(&index(arg, &[Subscript::Value((at + 1).into())])?)[0].clone()),
        false => Ok(arg.clone()),
    };
    if format.replace("%%", "").matches('%').count() > data.len() {
        return Err(
            Error::argument("`compose` needs one array for each conversion").with_hint("pass the columns one by one")
        );
    }
    let text = |at| sprintf(&format, &data.iter().map(|arg| pick(arg, at)).collect::<Result<Vec<_>>>()?);
    pieces(call, CellArray::new(&dims, text_values((0..dims.numel()).map(text).collect::<Result<Vec<_>>>()?)))
}

/// The rows of a char matrix. An empty one has a single empty row.
fn rows(call: Call, position: usize) -> Result<Vec<String>> {
    let array = call.read(position, "text", |arg| arg.to_array().ok())?;
    let (units, count) = (array.elements::<u16>(), array.dims().rows().max(1));
    let row = |row| String::from_utf16_lossy(&units.iter().skip(row).step_by(count).copied().collect::<Vec<_>>());
    Ok((0..count).map(row).collect())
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
    pieces(
        call,
        CellArray::row(text_values(split(&call.text(0)?, &delimiters, collapse.map_or(Ok(true), Value::is_true)?))),
    )
}
