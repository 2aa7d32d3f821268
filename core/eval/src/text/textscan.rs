//! `textscan`: columns of fields from delimited text.

use mat2cuda_array::scalar::cast;
use mat2cuda_array::{Array, CellArray, Class, Value, concatenate};

use super::scan::{Conversion, Directive, directives};
use super::{parse_real, unescape};
use crate::Result;
use crate::builtins::call::{Call, text_values, texts};
use crate::disk::decode;

/// The fields of a line, trimmed. Double quotes protect delimiters; `collapse` takes a run of them as one.
pub fn split_fields(line: &str, delimiters: &str, collapse: bool) -> Vec<String> {
    let mut quoted = false;
    let fields = line.split(|c| {
        quoted ^= c == '"';
        !quoted && delimiters.contains(c)
    });
    fields
        .map(str::trim)
        .filter(|field| !collapse || !field.is_empty())
        .map(|field| field.trim_matches('"').to_owned())
        .collect()
}

/// The cell array of columns, and how many bytes they took. `call` starts at the format.
pub fn textscan(text: &[u8], call: Call) -> Result<(Value, usize)> {
    let has_limit = call.args.get(1).is_some_and(|arg| arg.as_text().is_none());
    let limit = if has_limit { call.number(1)? as usize } else { usize::MAX };
    let names = ["Delimiter", "HeaderLines", "CommentStyle", "CollectOutput", "MultipleDelimsAsOne", "EmptyValue"];
    let [delimiter, header, comment, collect, collapse, empty] =
        call.skip(1 + usize::from(has_limit)).options(names)?;
    let is_on = |option: Option<&Value>| option.is_some_and(|option| option.is_true() == Ok(true));
    let (mut delimiters, mut conversions) =
        (unescape(&delimiter.and_then(texts).unwrap_or_default().concat()), Vec::new());
    for directive in directives(&call.text(0)?, true)? {
        match directive {
            Directive::Literal(mark) => delimiters.extend(Some(mark).filter(|mark| !mark.is_whitespace())),
            Directive::Conversion(conversion) => conversions.push(conversion),
        }
    }
    if conversions.is_empty() || conversions.iter().any(|conversion| "c[".contains(conversion.letter)) {
        return Err(call.unknown_option(&call.text(0)?, &["formats made of %f, %d, %u, %s, %q and their %* forms"]));
    }
    let collapse = is_on(collapse) || delimiter.is_none();
    delimiters += if delimiter.is_none() { " \t" } else { "" };
    let (header, comment) = (header.and_then(Value::as_f64).unwrap_or(0.0) as usize, comment.and_then(Value::as_text));
    let (mut fields, mut used) = (Vec::new(), 0);
    for (number, bytes) in text.split_inclusive(|&byte| byte == b'\n').enumerate() {
        let line = decode(bytes);
        let line =
            comment.as_ref().and_then(|mark| line.split(mark).next()).unwrap_or(&line).trim_end_matches(['\n', '\r']);
        if number >= header && !line.trim().is_empty() {
            let found = split_fields(line, &delimiters, collapse);
            let wanted = conversions.iter().cycle().skip(fields.len() % conversions.len());
            let fits = |(field, conversion): (&String, &Conversion)| {
                conversion.reads_text() || field.is_empty() || parse_real(field).is_some()
            };
            if fields.len() >= limit.saturating_mul(conversions.len()) || !found.iter().zip(wanted).all(fits) {
                break;
            }
            fields.extend(found);
        }
        used += bytes.len();
    }
    let mut columns: Vec<Value> = Vec::new();
    for (at, conversion) in conversions.iter().enumerate().filter(|(_, conversion)| conversion.keep) {
        let own = (0..fields.len().div_ceil(conversions.len()))
            .map(|row| fields.get(row * conversions.len() + at).map_or("", String::as_str));
        let column = column(conversion, &own.collect::<Vec<_>>(), empty.and_then(Value::as_f64).unwrap_or(f64::NAN))?;
        let joined = columns.pop_if(|last| is_on(collect) && last.class() == column.class());
        columns.push(joined.map_or(Ok(column.clone()), |last| concatenate(1, &[last, column]))?);
    }
    Ok((CellArray::row(columns).into(), used))
}

fn column(conversion: &Conversion, fields: &[&str], empty: f64) -> Result<Value> {
    let class = match (conversion.letter, conversion.detail.as_str()) {
        _ if conversion.reads_text() => return Ok(CellArray::column(text_values(fields)).into()),
        ('d', "") => Some(Class::Int32),
        ('u', "") => Some(Class::Uint32),
        ('d', bits) => Class::from_name(&format!("int{bits}")),
        ('u', bits) => Class::from_name(&format!("uint{bits}")),
        (_, "32") => Some(Class::Single),
        _ => None,
    };
    let numbers = Array::column(fields.iter().map(|field| parse_real(field).unwrap_or(empty)).collect());
    Ok(cast(&numbers.into(), class.unwrap_or(Class::Double))?)
}
