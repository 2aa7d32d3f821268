//! `sscanf`: numbers and characters from text, by a format that repeats.

use mat2cuda_array::{Array, Class, Dims, Value, scalar::cast};

use super::printf::{take, unescape};
use crate::{Error, Result};

/// How much to read, and into what shape: `n`, `Inf` or `[rows, columns]`.
#[derive(Clone, Copy)]
pub struct Extent {
    rows: usize,
    columns: Option<usize>,
}

impl Extent {
    pub fn of(size: Option<&Value>) -> Result<Self> {
        match size.map(Value::to_array).transpose()?.as_ref().map(Array::to_f64s).as_deref() {
            None => Ok(Self { rows: usize::MAX, columns: None }),
            Some(&[count]) => Ok(Self { rows: count as usize, columns: None }),
            Some(&[rows, columns]) if rows.is_finite() => {
                Ok(Self { rows: rows as usize, columns: Some(columns as usize) })
            }
            _ => Err(Error::argument("a size to read is `n`, `Inf`, `[rows, columns]` or `[rows, Inf]`")),
        }
    }

    pub fn limit(self) -> usize {
        self.rows.saturating_mul(self.columns.unwrap_or(1))
    }

    /// The size that holds `count` items, with the last column padded.
    pub fn dims(self, count: usize) -> Dims {
        match self.columns {
            Some(_) if count > self.rows => Dims::matrix(self.rows, count.div_ceil(self.rows.max(1))),
            _ => Dims::matrix(count, usize::from(count > 0)),
        }
    }
}

pub(super) enum Directive {
    Literal(char),
    Conversion(Conversion),
}

pub(super) struct Conversion {
    pub letter: char,
    pub keep: bool,
    width: Option<usize>,
    /// The characters of a `%[...]`, or the size suffix of a `%d8`.
    pub detail: String,
}

/// `sized` allows `textscan`'s suffixes, as in `%f32`.
pub(super) fn directives(format: &str, sized: bool) -> Result<Vec<Directive>> {
    let (format, mut directives) = (unescape(format), Vec::new());
    let mut rest = format.as_str();
    while let Some(first) = rest.chars().next() {
        rest = &rest[first.len_utf8()..];
        if first != '%' || rest.starts_with('%') {
            rest = &rest[usize::from(first == '%')..];
            directives.push(Directive::Literal(first));
            continue;
        }
        let keep = take(&mut rest, |c| c == '*').is_empty();
        let width = take(&mut rest, |c| c.is_ascii_digit()).parse().ok();
        take(&mut rest, |c| "lh.".contains(c) || c.is_ascii_digit());
        let letter = rest.chars().next().filter(|&letter| "diuoxfegnscq[".contains(letter));
        let letter = letter.ok_or_else(|| Error::argument(format!("`{format}` is not a format for reading")))?;
        rest = &rest[1..];
        let detail = take(&mut rest, |c| if letter == '[' { c != ']' } else { sized && c.is_ascii_digit() }).to_owned();
        rest = rest.strip_prefix(']').filter(|_| letter == '[').unwrap_or(rest);
        directives.push(Directive::Conversion(Conversion { letter, keep, width, detail }));
    }
    Ok(directives)
}

/// The values read, how many conversions gave them, and how many bytes they took.
pub fn scan(text: &[u8], format: &str, extent: Extent) -> Result<(Value, usize, usize)> {
    let directives = directives(format, false)?;
    let (mut rest, mut values, mut count, mut only_text) = (text, Vec::new(), 0, true);
    'input: loop {
        let before = rest.len();
        for directive in &directives {
            match directive {
                Directive::Literal(blank) if blank.is_whitespace() => rest = rest.trim_ascii_start(),
                Directive::Literal(literal) => {
                    match rest.trim_ascii_start().strip_prefix(literal.to_string().as_bytes()) {
                        Some(after) => rest = after,
                        None => break 'input,
                    }
                }
                Directive::Conversion(conversion) if conversion.keep && values.len() >= extent.limit() => break 'input,
                Directive::Conversion(conversion) => {
                    let Some(read) = conversion.read(&mut rest) else { break 'input };
                    if conversion.keep {
                        only_text &= conversion.reads_text();
                        count += 1;
                        values.extend(read);
                    }
                }
            }
        }
        if rest.len() == before {
            break;
        }
    }
    let is_text = only_text && count > 0;
    let dims =
        if is_text && extent.columns.is_none() { Dims::matrix(1, values.len()) } else { extent.dims(values.len()) };
    values.resize(dims.checked_numel()?, 0.0);
    let class = if is_text { Class::Char } else { Class::Double };
    Ok((cast(&Array::new(dims, values).into(), class)?, count, text.len() - rest.len()))
}

impl Conversion {
    pub fn reads_text(&self) -> bool {
        "scq[".contains(self.letter)
    }

    /// One number, or the codes of a run of characters.
    fn read(&self, rest: &mut &[u8]) -> Option<Vec<f64>> {
        let input = if "c[".contains(self.letter) { *rest } else { rest.trim_ascii_start() };
        let width = self.width.unwrap_or(if self.letter == 'c' { 1 } else { usize::MAX });
        let run = input.iter().take(width).take_while(|&&byte| self.accepts(byte)).count();
        let (length, values) = if self.reads_text() {
            (run, String::from_utf8_lossy(&input[..run]).encode_utf16().map(f64::from).collect())
        } else {
            // The longest prefix that is a number: `1-2` and `3e` both stop early.
            (1..=run.min(400))
                .rev()
                .find_map(|end| Some((end, vec![self.number(str::from_utf8(&input[..end]).ok()?)?])))?
        };
        *rest = &input[length..];
        (length > 0).then_some(values)
    }

    fn accepts(&self, byte: u8) -> bool {
        match self.letter {
            'c' => true,
            's' | 'q' => !byte.is_ascii_whitespace(),
            '[' => {
                let (negated, set) = self.detail.strip_prefix('^').map_or((false, &*self.detail), |set| (true, set));
                let in_range =
                    set.as_bytes().windows(3).any(|range| range[1] == b'-' && (range[0]..=range[2]).contains(&byte));
                negated != (in_range || set.as_bytes().contains(&byte))
            }
            _ => byte.is_ascii_alphanumeric() || b"+-.".contains(&byte),
        }
    }

    fn number(&self, text: &str) -> Option<f64> {
        let whole = |text, radix| i128::from_str_radix(text, radix).ok().map(|n| n as f64);
        match self.letter {
            'd' | 'i' | 'u' => whole(text, 10),
            'o' => whole(text, 8),
            'x' => whole(text.trim_start_matches("0x"), 16),
            _ => super::parse_real(text),
        }
    }
}
