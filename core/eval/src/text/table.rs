//! Numbers in delimited text, as spreadsheets and instruments of any country write them.

use std::cmp::Reverse;

use mat2cuda_array::{Array, Dims, Value, memory};

use super::{parse_real, split_fields};
use crate::{Error, Result};

/// The sets of delimiters to choose from. The last is for files that mix them.
const DELIMITERS: [&str; 6] = [",", ";", "\t", "|", BLANKS, " \t,;"];
const BLANKS: &str = " \t";
/// How many lines are looked at to tell which is in use.
const SAMPLE: usize = 200;
/// What people write for a missing value, in lower case.
const MISSING: [&str; 7] = ["", "-", "na", "n/a", "#n/a", "null", "none"];

/// The lines that are not empty or a comment.
pub struct Table {
    rows: Vec<Row>,
    /// The decimal separator, when the caller gave it.
    pub decimal: Option<char>,
}

pub struct Row {
    pub line: usize,
    /// Without the empty ones at the end.
    pub fields: Vec<String>,
}

impl Table {
    pub fn parse(text: &str, delimiters: Option<&str>, skip: usize) -> Self {
        let lines: Vec<_> = (1..).zip(text.lines()).skip(skip).filter(|(_, line)| !is_comment(line)).collect();
        let delimiters = delimiters.unwrap_or_else(|| likeliest_delimiters(&lines));
        Self { rows: split(&lines, delimiters), decimal: None }
    }

    /// Removes the first `count` rows, or else the titles and column names at the top.
    pub fn take_header(&mut self, count: Option<usize>) -> Vec<Row> {
        let mut widths: Vec<_> = self.rows.iter().map(|row| row.fields.len()).collect();
        widths.sort_unstable();
        let is_header = |row: &&Row| {
            let has_words = row.fields.iter().any(|field| !is_number(field) && !is_missing(field));
            !row.fields.iter().any(|field| is_number(field))
                || has_words && row.fields.len() != widths[widths.len() / 2]
        };
        let count = count.unwrap_or_else(|| self.rows.iter().take_while(is_header).count());
        self.rows.drain(..count.min(self.rows.len())).collect()
    }

    pub fn drop_columns(&mut self, count: usize) {
        self.rows.iter_mut().for_each(|row| drop(row.fields.drain(..count.min(row.fields.len()))));
    }

    /// NaN stands for whatever is no number. The text names the first such field in a column that has numbers.
    pub fn lenient(&self) -> Result<(Value, Option<String>)> {
        let mut first_words = vec![None; self.width()];
        let matrix = self.matrix(|row, column, field| {
            if !is_missing(field) {
                first_words[column].get_or_insert_with(|| format!("`{field}` in line {} is read as NaN", row.line));
            }
            Ok(f64::NAN)
        })?;
        let has_numbers =
            |column: usize| self.rows.iter().filter_map(|row| row.fields.get(column)).any(|f| is_number(f));
        let doubt =
            first_words.into_iter().enumerate().find_map(|(column, words)| words.filter(|_| has_numbers(column)));
        Ok((matrix, doubt))
    }

    /// Text is an error, and so is a missing field unless there is a `filler`.
    pub fn strict(&self, filler: Option<f64>) -> Result<Value> {
        self.matrix(|row, column, field| match field {
            "" => filler
                .ok_or_else(|| Error::argument(format!("line {} has no value in column {}", row.line, column + 1))),
            _ => Err(Error::argument(format!("`{field}` is not a number, in line {}", row.line))
                .with_hint("`readmatrix` skips header lines by itself, and reads other text as NaN")),
        })
    }

    fn width(&self) -> usize {
        self.rows.iter().map(|row| row.fields.len()).max().unwrap_or(0)
    }

    /// `otherwise` gives the value of a field that is no number.
    fn matrix(&self, mut otherwise: impl FnMut(&Row, usize, &str) -> Result<f64>) -> Result<Value> {
        let (decimal, dims) = (self.decimal_separator()?, Dims::matrix(self.rows.len(), self.width()));
        let mut numbers = memory::filled(dims.checked_numel()?, 0.0)?;
        for (at, row) in self.rows.iter().enumerate() {
            for column in 0..dims.cols() {
                let field = row.fields.get(column).map_or("", String::as_str);
                numbers[at + column * dims.rows()] =
                    number(field, decimal).map_or_else(|| otherwise(row, column, field), Ok)?;
            }
        }
        Ok(Array::new(dims, numbers).into())
    }

    /// The separator under which more fields are numbers.
    fn decimal_separator(&self) -> Result<char> {
        let fields = || self.rows.iter().flat_map(|row| row.fields.iter().map(move |field| (row.line, field)));
        let first_comma = fields().find(|(_, field)| field.contains(',') && is_number(field));
        let (None, Some((line, field))) = (self.decimal, first_comma) else { return Ok(self.decimal.unwrap_or('.')) };
        let [points, commas] =
            ['.', ','].map(|mark| fields().filter(|(_, field)| number(field, mark).is_some()).count());
        if points == commas {
            return Err(Error::argument(format!(
                "the comma of `{field}`, in line {line}, may mark decimals or thousands"
            ))
            .with_hint("use `readmatrix`, with the option 'DecimalSeparator' set to ',' or '.'"));
        }
        Ok(if points > commas { '.' } else { ',' })
    }
}

/// A spreadsheet's `#N/A` or `#DIV/0!` starts no comment.
fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    let errors = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"];
    line.starts_with(['%', '#']) && !errors.iter().any(|error| line.starts_with(error))
}

fn split(lines: &[(usize, &str)], delimiters: &str) -> Vec<Row> {
    let row = |&(line, text): &(usize, &str)| {
        let mut fields = split_fields(text, delimiters, delimiters.contains(' '));
        fields.truncate(fields.iter().rposition(|field| !field.is_empty())? + 1);
        Some(Row { line, fields })
    };
    lines.iter().filter_map(row).collect()
}

/// The first that leave nothing but numbers; or else the mark that gives the most; or else blanks.
fn likeliest_delimiters(lines: &[(usize, &str)]) -> &'static str {
    // The end of a file is clear of titles.
    let filled = lines.iter().rev().filter(|(_, line)| line.contains(|c: char| c.is_ascii_digit()));
    let mut sample: Vec<_> = filled.take(SAMPLE).copied().collect();
    // A last line of one value says nothing about the others.
    sample.retain(|(_, line)| parse_real(line.trim()).is_none());
    let counts = DELIMITERS.map(|delimiters| {
        let rows = split(&sample[..sample.len().div_ceil(2)], delimiters);
        let fields = rows.into_iter().flat_map(|row| row.fields).filter(|field| !field.is_empty());
        let (numbers, words): (Vec<_>, Vec<_>) = fields.partition(|field| is_number(field));
        (delimiters, numbers.len(), words.len())
    });
    let marks = counts.iter().filter(|&&(delimiters, numbers, _)| delimiters.len() == 1 && numbers > 0);
    let best = marks.min_by_key(|&&(_, numbers, words)| (Reverse(numbers), words));
    counts.iter().find(|&&(.., words)| words == 0).or(best).map_or(BLANKS, |&(delimiters, ..)| delimiters)
}

fn is_missing(field: &str) -> bool {
    MISSING.iter().any(|word| word.eq_ignore_ascii_case(field))
}

fn is_number(field: &str) -> bool {
    number(field, '.').or_else(|| number(field, ',')).is_some()
}

/// The other one of point and comma may group the digits in threes.
fn number(field: &str, decimal: char) -> Option<f64> {
    let grouping = if decimal == '.' { ',' } else { '.' };
    if decimal == '.'
        && let Ok(plain) = field.parse()
    {
        return Some(plain);
    }
    let field = field.replace('\u{2212}', "-");
    let (whole, fraction) = field.split_once(decimal).map_or((&*field, None), |(whole, rest)| (whole, Some(rest)));
    if let Some((first, groups)) = whole.trim_start_matches(['+', '-']).split_once(grouping)
        && (first.starts_with('0') || !(1..=3).contains(&first.len()) || groups.split(grouping).any(|g| g.len() != 3))
    {
        return None;
    }
    parse_real(&(whole.replace(grouping, "") + &fraction.map_or(String::new(), |digits| format!(".{digits}"))))
}
