//! `fopen` and its family. A file that can be read is held in memory; writes go straight to the disk as well.

use std::collections::BTreeMap;
use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};

use mat2cuda_array::scalar::cast;
use mat2cuda_array::{Array, Class, Value};

use super::failure;
use crate::builtins::call::{Call, MANY, Native, effect, one, one_text, pure, several};
use crate::disk::decode;
use crate::matfile::swap_bytes;
use crate::text::{Extent, scan, textscan};
use crate::{Error, Interpreter, Result, Stream, Values};

pub const NATIVES: &[Native] = &[
    effect("fopen", 1..=4, fopen),
    effect("fclose", 1..=1, |this, call| {
        if call.args[0].as_text().is_some() {
            this.session.files.clear();
        } else {
            let number = call.number(0)?;
            this.session.files.remove(&(number as i64)).ok_or_else(|| not_open(number))?;
        }
        call.if_wanted(0.0)
    }),
    effect("fgetl", 1..=1, read_line),
    effect("fgets", 1..=1, read_line),
    effect("feof", 1..=1, |this, call| one(open(this, call)?.rest().is_empty())),
    effect("ferror", 1..=2, |this, call| open(this, call).and_then(|_| several([Value::text(""), 0.0.into()]))),
    effect("ftell", 1..=1, |this, call| one(open(this, call)?.position)),
    effect("frewind", 1..=1, |this, call| {
        open(this, call)?.position = 0;
        Ok(Values::new())
    }),
    effect("fseek", 3..=3, fseek),
    effect("fread", 1..=5, fread),
    effect("fwrite", 2..=5, fwrite),
    effect("fscanf", 2..=3, |this, call| {
        let file = open(this, call)?;
        let (values, count, used) = scan(file.rest(), &call.text(1)?, Extent::of(call.args.get(2))?)?;
        file.position += used;
        several([values, count.into()])
    }),
    pure("sscanf", 2..=3, |call| {
        let (values, count, used) = scan(call.text(0)?.as_bytes(), &call.text(1)?, Extent::of(call.args.get(2))?)?;
        several([values, count.into(), Value::text(""), (used + 1).into()])
    }),
    effect("textscan", 2..=MANY, |this, call| match call.args[0].as_text() {
        Some(text) => one(textscan(text.as_bytes(), call.skip(1))?.0),
        None => {
            let file = open(this, call)?;
            let (columns, used) = textscan(file.rest(), call.skip(1))?;
            file.position += used;
            one(columns)
        }
    }),
];

pub type OpenFiles = BTreeMap<i64, OpenFile>;

pub struct OpenFile {
    name: String,
    file: File,
    /// `None` when the file is open for writing alone.
    contents: Option<Vec<u8>>,
    length: usize,
    position: usize,
    appends: bool,
    big_endian: bool,
}

impl OpenFile {
    fn rest(&self) -> &[u8] {
        self.contents.as_ref().and_then(|contents| contents.get(self.position..)).unwrap_or_default()
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        let start = if self.appends { self.length } else { self.position };
        self.file.seek(SeekFrom::Start(start as u64))?;
        self.file.write_all(bytes)?;
        self.position = start + bytes.len();
        self.length = self.length.max(self.position);
        if let Some(contents) = &mut self.contents {
            contents.resize(self.length, 0);
            contents[start..self.position].copy_from_slice(bytes);
        }
        Ok(())
    }
}

fn not_open(number: f64) -> Error {
    Error::new("MATLAB:badfid_mx", format!("{number} is not an open file"))
        .with_hint("`fopen` gives -1 when it fails, and its second output says why")
}

fn open<'a>(this: &'a mut Interpreter, call: Call) -> Result<&'a mut OpenFile> {
    let number = call.number(0)?;
    this.session.files.get_mut(&(number as i64)).ok_or_else(|| not_open(number))
}

/// Writes to an open file, or to the output (1) or the error stream (2).
pub fn write(this: &mut Interpreter, number: f64, bytes: &[u8]) -> Result<()> {
    match number {
        1.0 => this.print(&decode(bytes)),
        2.0 => this.host.print(Stream::Error, &decode(bytes)),
        _ => {
            let file = this.session.files.get_mut(&(number as i64)).ok_or_else(|| not_open(number))?;
            file.write(bytes).map_err(|error| failure("write", &file.name, &error))?;
        }
    }
    Ok(())
}

/// Whether a byte order among the arguments says big-endian.
fn byte_order(args: &[Value]) -> Option<bool> {
    args.iter()
        .find_map(Value::as_text)
        .map(|order| matches!(order.as_str(), "b" | "s") || order.starts_with("ieee-be"))
}

fn fopen(this: &mut Interpreter, call: Call) -> Result<Values> {
    if call.args[0].as_text().is_none() {
        return one_text(open(this, call).map_or("", |file| &file.name));
    }
    let (name, mode) = (call.text(0)?, call.text_or(1, "r")?.to_lowercase());
    if !mode.starts_with(['r', 'w', 'a']) {
        return Err(call.unknown_option(&mode, &["r", "w", "a", "r+", "w+", "a+"]));
    }
    let (keeps, both) = (mode.starts_with('r'), mode.contains('+'));
    let path = this.find_file(&name).filter(|_| keeps).unwrap_or_else(|| this.absolute(&name));
    let opened = (|| {
        let mut options = OpenOptions::new();
        let mut file = options
            .read(keeps || both)
            .write(!keeps || both)
            .create(!keeps)
            .truncate(mode.starts_with('w'))
            .open(path)?;
        let (length, mut contents) = (file.metadata()?.len(), Vec::new());
        if keeps || both {
            (&mut file).take(length).read_to_end(&mut contents)?;
        }
        let (contents, big_endian) = ((keeps || both).then_some(contents), byte_order(call.skip(2).args) == Some(true));
        io::Result::Ok(OpenFile {
            name,
            file,
            contents,
            length: length as usize,
            position: 0,
            appends: mode.starts_with('a'),
            big_endian,
        })
    })();
    match opened {
        Ok(file) => {
            let number = (3..).find(|number| !this.session.files.contains_key(number)).unwrap_or(3);
            this.session.files.insert(number, file);
            several([(number as f64).into(), Value::text("")])
        }
        Err(error) => several([(-1.0).into(), Value::text(&error.to_string())]),
    }
}

fn read_line(this: &mut Interpreter, call: Call) -> Result<Values> {
    let file = open(this, call)?;
    let Some(bytes) = file.rest().split_inclusive(|&byte| byte == b'\n').next() else { return one(-1.0) };
    let line = decode(bytes);
    file.position += bytes.len();
    one_text(if call.name == "fgetl" { line.trim_end_matches(['\n', '\r']) } else { &line })
}

fn fseek(this: &mut Interpreter, call: Call) -> Result<Values> {
    let file = open(this, call)?;
    let origin = match (call.args[2].as_text().as_deref(), call.args[2].as_f64()) {
        (Some("bof"), _) | (_, Some(-1.0)) => 0,
        (Some("cof"), _) | (_, Some(0.0)) => file.position,
        (Some("eof"), _) | (_, Some(1.0)) => file.length,
        _ => return Err(call.needs(2, "`bof`, `cof` or `eof`")),
    };
    let target = origin.checked_add_signed(call.number(1)? as isize).filter(|&target| target <= file.length);
    file.position = target.unwrap_or(file.position);
    call.if_wanted(if target.is_some() { 0.0 } else { -1.0 })
}

/// The class that a precision names. A char in a file is one byte.
fn precision(call: Call, name: &str) -> Result<Class> {
    let class = match name.trim() {
        "uchar" | "unsigned char" | "char" | "char*1" => "uint8",
        "schar" | "signed char" | "integer*1" => "int8",
        "short" | "integer*2" => "int16",
        "ushort" => "uint16",
        "int" | "long" | "integer*4" => "int32",
        "uint" | "ulong" => "uint32",
        "float" | "float32" | "real*4" => "single",
        "float64" | "real*8" => "double",
        other => other,
    };
    Class::from_name(class).ok_or_else(|| call.unknown_option(name, &["a class such as uint8, single or double"]))
}

fn fread(this: &mut Interpreter, call: Call) -> Result<Values> {
    let size = call.args.get(1).filter(|arg| arg.as_text().is_none());
    let (extent, rest) = (Extent::of(size)?, call.skip(1 + usize::from(size.is_some())));
    let spelled = rest.text_or(0, "uint8")?;
    let (from, to) =
        spelled.strip_prefix('*').map(|both| (both, both)).or(spelled.split_once("=>")).unwrap_or((&spelled, "double"));
    let (from, to) = (precision(call, from)?, if to.trim() == "char" { Class::Char } else { precision(call, to)? });
    let skip = rest.args.get(1).filter(|arg| arg.as_text().is_none()).map_or(Ok(0), |_| rest.count(1))?;
    let (file, stride) = (open(this, call)?, from.bytes().saturating_add(skip));
    let items = file.rest().chunks(stride).filter_map(|chunk| chunk.get(..from.bytes())).take(extent.limit());
    let mut bytes: Vec<u8> = items.flatten().copied().collect();
    let count = bytes.len() / from.bytes();
    file.position += count.saturating_mul(stride).min(file.rest().len());
    if byte_order(rest.skip(1).args).unwrap_or(file.big_endian) {
        swap_bytes(&mut bytes, from);
    }
    let dims = extent.dims(count);
    bytes.resize(dims.checked_numel()? * from.bytes(), 0);
    several([cast(&Array::from_bytes(from, false, dims, &bytes)?.into(), to)?, count.into()])
}

fn fwrite(this: &mut Interpreter, call: Call) -> Result<Values> {
    if call.args.get(3).is_some_and(|skip| skip.as_text().is_none() && skip.as_f64() != Some(0.0)) {
        return Err(Error::argument("`fwrite` cannot skip bytes").with_hint("use `fseek` between writes"));
    }
    let data = call.args[1].as_text().map_or_else(|| call.array(1), |text| Ok(Array::text(&text)))?;
    let class = precision(call, &call.text_or(2, "uint8")?)?;
    let real = Array::from_numbers(class, false, [data.numel(), 1], &data.numbers().collect::<Vec<_>>())?;
    let mut bytes = real.bytes().to_vec();
    if byte_order(call.skip(3).args).unwrap_or(open(this, call).is_ok_and(|file| file.big_endian)) {
        swap_bytes(&mut bytes, class);
    }
    write(this, call.number(0)?, &bytes)?;
    call.if_wanted(data.numel())
}
