//! Numbers in text files, a row to a line.

use mat2cuda_array::Value;

use super::extension;
use crate::builtins::call::{Call, MANY, Native, effect, none, one};
use crate::text::{Table, sprintf, unescape};
use crate::{Error, Interpreter, Result, Values, decode_text};

pub const NATIVES: &[Native] = &[
    effect("readmatrix", 1..=MANY, readmatrix),
    effect("csvread", 1..=3, |this, call| read_numbers(this, call, None, call.skip(1))),
    effect("dlmread", 1..=4, |this, call| {
        read_numbers(this, call, delimiter(call.args.get(1)).as_deref(), call.skip(2))
    }),
    effect("writematrix", 2..=MANY, |this, call| {
        let [separator, mode, _] = call.skip(2).options(["Delimiter", "WriteMode", "FileType"])?;
        let text = write(&call.args[0], "%.15g", &delimiter(separator).unwrap_or(",".into()))?;
        store(this, &call.text(1)?, text, mode.and_then(Value::as_text).is_some_and(|mode| mode == "append"))
    }),
    effect("csvwrite", 2..=2, |this, call| store(this, &call.text(0)?, write(&call.args[1], "%.5g", ",")?, false)),
    effect("dlmwrite", 2..=MANY, dlmwrite),
];

pub fn delimiter(value: Option<&Value>) -> Option<String> {
    let names = [("comma", ","), ("space", " "), ("tab", "\t"), ("semi", ";"), ("bar", "|")];
    let text = value?.as_text().filter(|text| !text.is_empty())?;
    Some(
        names.iter().find(|(name, _)| text.starts_with(name)).map_or_else(|| unescape(&text), |&(_, mark)| mark.into()),
    )
}

fn readmatrix(this: &mut Interpreter, call: Call) -> Result<Values> {
    let file = call.text(0)?;
    if extension(&file).starts_with("xls") {
        return Err(
            Error::argument(format!("`{file}` is a spreadsheet, which is not supported")).with_hint("save it as CSV")
        );
    }
    let names = ["Delimiter", "NumHeaderLines", "OutputType", "DecimalSeparator", "ThousandsSeparator", "FileType"];
    let [separator, skip, class, decimal, thousands, _] = call.skip(1).options(names)?;
    let skip = skip.and_then(Value::as_f64).map(|lines| lines as usize);
    let mut table =
        Table::parse(&decode_text(&this.read_file(&file)?), delimiter(separator).as_deref(), skip.unwrap_or(0));
    let is = |option: Option<&Value>, mark: &str| Some(option?.as_text()? == mark);
    table.decimal = is(decimal, ",").or(is(thousands, ".")).map(|comma| if comma { ',' } else { '.' });
    table.take_header(skip.map(|_| 0));
    let (matrix, class) = (lenient(this, &file, &table)?, class.cloned().unwrap_or(Value::text("double")));
    one(this.call_builtin("m2c.cast", vec![matrix, class])?)
}

/// The numbers of a table, with a warning when text among them became NaN.
pub fn lenient(this: &mut Interpreter, file: &str, table: &Table) -> Result<Value> {
    let (matrix, doubt) = table.lenient()?;
    doubt.iter().for_each(|doubt| this.warn("mat2cuda:notANumber", &format!("{file}: {doubt}")));
    Ok(matrix)
}

/// `offsets` are the rows and columns to skip.
fn read_numbers(this: &mut Interpreter, call: Call, delimiter: Option<&str>, offsets: Call) -> Result<Values> {
    let offset = |at: usize| if at < offsets.args.len() { offsets.count(at) } else { Ok(0) };
    let mut table = Table::parse(&decode_text(&this.read_file(&call.text(0)?)?), delimiter, offset(0)?);
    table.drop_columns(offset(1)?);
    one(table.strict(Some(0.0))?)
}

pub fn write(matrix: &Value, format: &str, delimiter: &str) -> Result<String> {
    let array = matrix.to_array()?;
    if array.is_complex() {
        return Err(
            Error::argument("complex numbers cannot be written as text").with_hint("write `real` and `imag` apart")
        );
    }
    let (rows, columns) = (array.dims().rows(), array.dims().around(0).2);
    let line = vec![format; columns].join(&delimiter.replace('%', "%%")) + "\n";
    let by_rows = mat2cuda_array::transpose(&array.reshape([rows, columns])?.into(), false)?;
    if by_rows.is_empty() { Ok(String::new()) } else { sprintf(&line, &[by_rows]) }
}

fn store(this: &Interpreter, file: &str, text: String, append: bool) -> Result<Values> {
    let earlier = if append && this.absolute(file).exists() { this.read_file(file)? } else { Vec::new() };
    this.write_file(file, &[earlier, text.into_bytes()].concat()).and_then(|()| none())
}

fn dlmwrite(this: &mut Interpreter, call: Call) -> Result<Values> {
    let (append, mut rest): (Vec<_>, Vec<_>) =
        call.args[2..].iter().cloned().partition(|arg| arg.as_text().is_some_and(|text| text == "-append"));
    let bare = (rest.len() % 2 == 1).then(|| rest.remove(0));
    let [separator, precision, _] = Call { args: &rest, ..call }.options(["delimiter", "precision", "newline"])?;
    let digits = precision.and_then(Value::as_f64).unwrap_or(5.0);
    let format = precision.and_then(Value::as_text).unwrap_or(format!("%.{digits}g"));
    let text = write(&call.args[1], &format, &delimiter(separator.or(bare.as_ref())).unwrap_or(",".into()))?;
    store(this, &call.text(0)?, text, !append.is_empty())
}
