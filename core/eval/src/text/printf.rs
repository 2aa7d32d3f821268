//! `sprintf`, with MATLAB's rules: arrays are spread out, and the format repeats until the data runs out.

use std::ffi::CString;

use mat2cuda_array::{Array, Class, Number, Value};

use crate::objects::Strings;
use crate::{Error, Result};

/// Widths and precisions past this are a mistake, and would take all memory.
const MAX_WIDTH: usize = 1 << 20;
const MAX_LENGTH: usize = 1 << 29;

pub fn sprintf(format: &str, args: &[Value]) -> Result<String> {
    let (pieces, mut data, mut output) = (parse(format)?, Data::new(args)?, Vec::new());
    let has_conversion = pieces.iter().any(|piece| matches!(piece, Piece::Conversion(_)));
    loop {
        for piece in &pieces {
            if output.len() > MAX_LENGTH {
                return Err(Error::argument(format!("the text is longer than {MAX_LENGTH} characters"))
                    .with_hint("format the data in parts"));
            }
            match piece {
                Piece::Literal(text) => output.extend(text.encode_utf16()),
                Piece::Conversion(conversion) if args.is_empty() => conversion.pad(&[], &mut output),
                Piece::Conversion(_) if data.is_spent() => return Ok(String::from_utf16_lossy(&output)),
                Piece::Conversion(conversion) => conversion.clone().write(&mut data, &mut output),
            }
        }
        if data.is_spent() || !has_conversion {
            return Ok(String::from_utf16_lossy(&output));
        }
    }
}

/// Expands `\n` and its kin.
pub fn unescape(text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once('\\') {
        plain.push_str(before);
        let (radix, skip, most) = if after.starts_with('x') { (16, 1, 4) } else { (8, 0, 3) };
        let digits = after[skip..].chars().take(most).take_while(|c| c.is_digit(radix)).count();
        let coded = u32::from_str_radix(&after[skip..skip + digits], radix).ok().and_then(char::from_u32);
        let named =
            after.chars().next().and_then(|c| "ntrabfv\\'\"".find(c)).map(|at| b"\n\t\r\x07\x08\x0c\x0b\\'\""[at]);
        let (character, length) = match (coded, named) {
            (Some(character), _) => (character, skip + digits),
            (None, Some(byte)) => (byte.into(), 1),
            (None, None) => ('\\', 0),
        };
        plain.push(character);
        rest = &after[length..];
    }
    plain + rest
}

enum Piece {
    Literal(String),
    Conversion(Conversion),
}

#[derive(Clone)]
struct Conversion {
    flags: String,
    width: Count,
    precision: Count,
    letter: char,
}

#[derive(Clone, Copy, PartialEq)]
enum Count {
    Absent,
    /// `*`
    FromData,
    Given(usize),
}

fn parse(format: &str) -> Result<Vec<Piece>> {
    let (mut pieces, mut rest) = (Vec::new(), format);
    while let Some((before, mut after)) = rest.split_once('%') {
        pieces.push(Piece::Literal(unescape(before)));
        if let Some(after) = after.strip_prefix('%') {
            pieces.push(Piece::Literal("%".into()));
            rest = after;
            continue;
        }
        let flags = take(&mut after, |c| "-+ 0#".contains(c)).to_owned();
        let width = count(&mut after);
        let precision = match take(&mut after, |c| c == '.') {
            "" => Count::Absent,
            _ => Some(count(&mut after)).filter(|&count| count != Count::Absent).unwrap_or(Count::Given(0)),
        };
        take(&mut after, |c| "lh".contains(c));
        match after.chars().next() {
            Some(letter) if "diuoxXfFeEgGcs".contains(letter) => {
                pieces.push(Piece::Conversion(Conversion { flags, width, precision, letter }));
                rest = &after[1..];
            }
            Some('$') => return Err(Error::argument("numbered conversions such as `%1$s` are not supported")),
            // MATLAB drops everything from a conversion that it cannot read.
            _ => return Ok(pieces),
        }
    }
    pieces.push(Piece::Literal(unescape(rest)));
    Ok(pieces)
}

/// Removes the characters that pass `keep` from the front of `text`, and returns them.
pub(super) fn take<'a>(text: &mut &'a str, keep: impl Fn(char) -> bool) -> &'a str {
    let taken;
    (taken, *text) = text.split_at(text.len() - text.trim_start_matches(keep).len());
    taken
}

fn count(text: &mut &str) -> Count {
    match take(text, |c| c == '*' || c.is_ascii_digit()) {
        "*" => Count::FromData,
        digits => digits.parse().map_or(Count::Absent, |count: usize| Count::Given(count.min(MAX_WIDTH))),
    }
}

/// The arguments, and how far they are used.
struct Data {
    /// Last first, each with whether it is a string, which is never split.
    args: Vec<(Array, bool)>,
    offset: usize,
}

enum Datum {
    Text(Vec<u16>),
    Number(Number),
}

impl Data {
    fn new(args: &[Value]) -> Result<Self> {
        let convert = |arg: &Value| match arg {
            Value::String(text) => Ok((Array::text(text), true)),
            _ => arg.to_array().map(|array| (array, false)).map_err(|_| {
                Error::argument(format!("a {} cannot be formatted", arg.describe()))
                    .with_hint("pass numbers or text; `c{:}` spreads out a cell array")
            }),
        };
        let spread = |arg: &Value| match Strings::is(arg) {
            true => Strings::spell(arg).map(|(_, texts)| texts.into_iter().map(Value::string).collect()),
            false => Ok(vec![arg.clone()]),
        };
        let args = args.iter().map(spread).collect::<Result<Vec<_>>>()?.concat();
        Ok(Self { args: args.iter().rev().map(convert).collect::<Result<_>>()?, offset: 0 })
    }

    fn is_spent(&self) -> bool {
        self.args.is_empty()
    }

    fn next(&mut self, wants_text: bool) -> Datum {
        let Some((array, is_string)) = self.args.last() else { return Datum::Text(Vec::new()) };
        let whole = *is_string || array.is_empty() || (wants_text && array.class() == Class::Char);
        let datum = if whole {
            Datum::Text(array.elements::<u16>()[self.offset..].to_vec())
        } else {
            Datum::Number(array.get(self.offset))
        };
        self.offset += 1;
        if whole || self.offset == array.numel() {
            self.args.pop();
            self.offset = 0;
        }
        datum
    }

    fn next_count(&mut self) -> f64 {
        if let Datum::Number(number) = self.next(false) { number.to_f64() } else { 0.0 }
    }
}

impl Conversion {
    fn write(mut self, data: &mut Data, output: &mut Vec<u16>) {
        if self.width == Count::FromData {
            let width = data.next_count();
            self.flags.extend((width < 0.0).then_some('-'));
            self.width = Count::Given((width.abs() as usize).min(MAX_WIDTH));
        }
        if self.precision == Count::FromData {
            self.precision = Count::Given((data.next_count() as usize).min(MAX_WIDTH));
        }
        let number = match data.next(self.letter == 's') {
            Datum::Number(number) => number,
            Datum::Text(mut text) => {
                if let (Count::Given(precision), 's') = (self.precision, self.letter) {
                    text.truncate(precision);
                }
                return self.pad(&text, output);
            }
        };
        let (x, whole) = (number.to_f64(), number.to_int());
        let is_whole = x.fract() == 0.0 && (i128::from(i64::MIN)..=u64::MAX.into()).contains(&whole);
        let text = match self.letter {
            _ if !x.is_finite() => return self.pad(&self.non_finite(x).encode_utf16().collect::<Vec<_>>(), output),
            's' | 'c' if is_whole && (0..=0xffff).contains(&whole) => return self.pad(&[whole as u16], output),
            'd' | 'i' if is_whole && whole <= i64::MAX.into() => self.by_c('d', number),
            'd' | 'i' | 'u' if is_whole && whole >= 0 => self.by_c('u', number),
            'o' | 'x' | 'X' if is_whole && whole >= 0 => self.by_c(self.letter, number),
            'f' | 'F' | 'e' | 'E' | 'g' | 'G' => self.by_c(self.letter, number),
            _ => self.by_c('e', number),
        };
        output.extend(text.encode_utf16());
    }

    fn non_finite(&self, x: f64) -> &'static str {
        match x {
            f64::NEG_INFINITY => "-Inf",
            f64::INFINITY if self.flags.contains('+') => "+Inf",
            f64::INFINITY => "Inf",
            _ => "NaN",
        }
    }

    /// The C library prints for generated code too, so both round alike.
    fn by_c(&self, letter: char, number: Number) -> String {
        let width = if let Count::Given(width @ 1..) = self.width { width.to_string() } else { String::new() };
        let precision =
            if let Count::Given(precision) = self.precision { format!(".{precision}") } else { String::new() };
        let length = if "duoxX".contains(letter) { "ll" } else { "" };
        let format = CString::new(format!("%{}{width}{precision}{length}{letter}", self.flags)).unwrap_or_default();
        let mut text = vec![0u8; 32];
        loop {
            let (to, room) = (text.as_mut_ptr().cast(), text.len());
            // SAFETY: the format has one conversion, which takes this argument, and `room` bytes may be written.
            let needed = unsafe {
                match length {
                    "" => libc::snprintf(to, room, format.as_ptr(), number.to_f64()),
                    _ => libc::snprintf(to, room, format.as_ptr(), number.to_int() as u64),
                }
            };
            let needed = usize::try_from(needed).unwrap_or(0);
            if needed < room {
                return String::from_utf8_lossy(&text[..needed]).into_owned();
            }
            text.resize(needed + 1, 0);
        }
    }

    fn pad(&self, text: &[u16], output: &mut Vec<u16>) {
        let missing = if let Count::Given(width) = self.width { width.saturating_sub(text.len()) } else { 0 };
        let blanks = vec![u16::from(b' '); missing];
        output.extend(if self.flags.contains('-') { [text, &blanks] } else { [&blanks, text] }.concat());
    }
}
