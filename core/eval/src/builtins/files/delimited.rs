//! Numbers in text files, a row to a line.

use mat2cuda_array::{Array, Value};

use super::extension;
use crate::builtins::call::{Call, MANY, Native, effect, none, one};
use crate::text::{parse_real, split_fields, sprintf, unescape};
use crate::{Error, Interpreter, Result, Values, decode_text};

pub const NATIVES: &[Native] = &[
    effect("readmatrix", 1..=MANY, readmatrix),
    effect("csvread", 1..=3, |this, call| read_numbers(this, call, Some(","), call.skip(1))),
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

/// The fields of each line that is not blank or a comment.
pub struct Table(Vec<Vec<String>>);

impl Table {
    /// Without `delimiters`, the last line shows which one is in use.
    pub fn parse(text: &str, delimiters: Option<&str>, skip: usize) -> Self {
        let lines = text
            .lines()
            .skip(skip)
            .filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with(['%', '#']));
        let last = lines.clone().last().unwrap_or_default();
        let delimiters = delimiters.or([",", ";", "|"].into_iter().find(|mark| last.contains(mark))).unwrap_or(" \t");
        Self(lines.map(|line| split_fields(line, delimiters, delimiters.contains(' '))).collect())
    }

    /// Removes the first `count` lines, or else those at the top that hold no number.
    pub fn take_header(&mut self, count: Option<usize>) -> Vec<Vec<String>> {
        let is_header = |row: &&Vec<String>| row.iter().all(|field| parse_real(field).is_none());
        let count = count.unwrap_or_else(|| self.0.iter().take_while(is_header).count());
        self.0.drain(..count.min(self.0.len())).collect()
    }

    /// NaN stands for whatever is no number.
    pub fn lenient(&self) -> Value {
        self.matrix(&|field| Ok(parse_real(field).unwrap_or(f64::NAN))).unwrap_or_default()
    }

    /// Text is an error, and so is a missing field unless there is a `filler`.
    pub fn strict(&self, filler: Option<f64>) -> Result<Value> {
        self.matrix(&|field| match field {
            "" => filler.ok_or_else(|| Error::argument("the lines differ in length")),
            _ => parse_real(field).ok_or_else(|| {
                Error::argument(format!("`{field}` is not a number"))
                    .with_hint("`readmatrix` skips header lines by itself")
            }),
        })
    }

    fn matrix(&self, convert: &dyn Fn(&str) -> Result<f64>) -> Result<Value> {
        let used = |row: &Vec<String>| row.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
        let columns = self.0.iter().map(used).max().unwrap_or(0);
        let fields =
            (0..columns).flat_map(|column| self.0.iter().map(move |row| row.get(column).map_or("", String::as_str)));
        Ok(Array::new([self.0.len(), columns], fields.map(convert).collect::<Result<_>>()?).into())
    }
}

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
    let [separator, skip, class, _] =
        call.skip(1).options(["Delimiter", "NumHeaderLines", "OutputType", "FileType"])?;
    let skip = skip.and_then(Value::as_f64).map(|lines| lines as usize);
    let mut table =
        Table::parse(&decode_text(&this.read_file(&file)?), delimiter(separator).as_deref(), skip.unwrap_or(0));
    table.take_header(skip.map(|_| 0));
    let class = class.cloned().unwrap_or(Value::text("double"));
    one(this.call_builtin("m2c.cast", vec![table.lenient(), class])?)
}

/// `offsets` are the rows and columns to skip.
fn read_numbers(this: &mut Interpreter, call: Call, delimiter: Option<&str>, offsets: Call) -> Result<Values> {
    let offset = |at: usize| if at < offsets.args.len() { offsets.count(at) } else { Ok(0) };
    let (mut table, columns) =
        (Table::parse(&decode_text(&this.read_file(&call.text(0)?)?), delimiter, offset(0)?), offset(1)?);
    table.0.iter_mut().for_each(|row| drop(row.drain(..columns.min(row.len()))));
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
