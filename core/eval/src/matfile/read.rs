//! Reading. No count in the file is trusted before the bytes behind it are seen.

use std::io::Read;

use flate2::read::ZlibDecoder;
use mat2cuda_array::scalar::{Op, binary, cast};
use mat2cuda_array::{Array, CellArray, Class, Data, Dims, StructArray, Value};

use super::{
    CELL, CLASSES, COMPLEX_FLAG, COMPRESSED, HEADER_BYTES, LOGICAL_FLAG, MATRIX, MAX_NESTING, OPAQUE, SPARSE, STRUCT,
    UTF8, UTF32, swap_bytes,
};
use crate::{Error, Result};

/// A name with its value, or with why it has none here.
pub type Variable = (String, Result<Value>);

pub fn is_mat_file(bytes: &[u8]) -> bool {
    matches!(bytes.get(HEADER_BYTES - 4..HEADER_BYTES), Some([0, 1 | 2, b'I', b'M'] | [1 | 2, 0, b'M', b'I']))
}

pub fn read(bytes: &[u8]) -> Result<Vec<Variable>> {
    let resave = |what: &str| {
        Error::new("MATLAB:load:unableToReadMatFile", format!("it is {what}"))
            .with_hint("in MATLAB, `load` it and save it again with `save(FILE, '-v7')`")
    };
    if !is_mat_file(bytes) {
        return Err(resave("not a MAT-file of level 5 or 7"));
    }
    if bytes[HEADER_BYTES - 4..HEADER_BYTES].contains(&2) {
        return Err(resave("a MAT-file of version 7.3 (HDF5), which is not supported"));
    }
    let mut reader = Reader { bytes: &bytes[HEADER_BYTES..], big_endian: bytes[HEADER_BYTES - 1] == b'I', depth: 0 };
    let mut variables = Vec::new();
    while !reader.bytes.is_empty() {
        let (mut kind, mut contents) = reader.element()?;
        let inflated;
        if kind == COMPRESSED {
            inflated = contents.inflate()?;
            (kind, contents) = Reader { bytes: &inflated, ..reader }.element()?;
        }
        // The element with no name holds the insides of objects.
        variables.extend(Some(contents.variable(kind)?).filter(|(name, _)| !name.is_empty()));
    }
    Ok(variables)
}

fn damaged() -> Error {
    Error::new("MATLAB:load:cantReadFile", "it is damaged or cut short")
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    bytes: &'a [u8],
    big_endian: bool,
    depth: usize,
}

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.bytes.split_off(..count).ok_or_else(damaged)
    }

    fn word(&mut self) -> Result<u32> {
        let bytes = self.take(4)?.try_into().map_err(|_| damaged())?;
        Ok(if self.big_endian { u32::from_be_bytes(bytes) } else { u32::from_le_bytes(bytes) })
    }

    /// The next element's type and contents. Up to four bytes may be packed in with the type.
    fn element(&mut self) -> Result<(u32, Reader<'a>)> {
        let first = self.word()?;
        let (kind, packed) = (first & 0xffff, (first >> 16) as usize);
        let length = if packed > 0 { packed } else { self.word()? as usize };
        // Octave overstates the length of a small char matrix by four bytes.
        let bytes = self.take(if kind == MATRIX && length == self.bytes.len() + 4 { length - 4 } else { length })?;
        let padding =
            if kind == COMPRESSED { 0 } else { length.next_multiple_of(if packed > 0 { 4 } else { 8 }) - length };
        self.take(padding.min(self.bytes.len()))?;
        Ok((kind, Reader { bytes, depth: self.depth + 1, ..*self }))
    }

    /// The element that these bytes hold compressed. Its own length bounds what is unpacked.
    fn inflate(self) -> Result<Vec<u8>> {
        let (mut stream, mut inflated) = (ZlibDecoder::new(self.bytes), vec![0; 8]);
        stream.read_exact(&mut inflated).map_err(|_| damaged())?;
        let length = Reader { bytes: &inflated[4..], ..self }.word()?;
        // Asking for more than there is reaches the stream's checksum.
        stream.take(u64::from(length) + 8).read_to_end(&mut inflated).map_err(|_| damaged())?;
        Ok(inflated)
    }

    /// The next element as a row, in the class that it is stored in.
    fn numbers(&mut self) -> Result<Array> {
        let (kind, contents) = self.element()?;
        if kind == UTF8 {
            return Ok(Array::text(&String::from_utf8_lossy(contents.bytes)));
        }
        let stored = CLASSES.iter().find(|row| row.2 == kind).map(|row| row.0);
        let class = stored.or((kind == UTF32).then_some(Class::Uint32)).ok_or_else(damaged)?;
        let mut bytes = std::borrow::Cow::from(contents.bytes);
        if self.big_endian {
            swap_bytes(bytes.to_mut(), class);
        }
        Array::from_bytes(class, false, [1, bytes.len() / class.bytes()], &bytes).map_err(|_| damaged())
    }

    fn variable(mut self, kind: u32) -> Result<Variable> {
        if kind != MATRIX || self.depth > MAX_NESTING {
            return Err(damaged());
        }
        if self.bytes.is_empty() {
            return Ok((String::new(), Ok(Value::empty())));
        }
        let flags = self.element()?.1.word()?;
        let extents = if flags & 0xff == OPAQUE { Vec::new() } else { self.numbers()?.to_f64s().into_owned() };
        let dims: Dims = extents.iter().map(|&extent| extent as usize).collect();
        Ok((name(self.element()?.1.bytes), self.contents(flags, dims)))
    }

    fn contents(mut self, flags: u32, dims: Dims) -> Result<Value> {
        let unsupported = |what: &str, remedy: &str| Err(Error::argument(format!("it holds {what}")).with_hint(remedy));
        let count = dims.checked_numel()?;
        match (flags & 0xff, CLASSES.iter().find(|row| row.1 == flags & 0xff)) {
            (CELL, _) => Ok(CellArray::new(dims, self.members(count)?).into()),
            (STRUCT, _) => {
                let width = self.element()?.1.word()?.max(1) as usize;
                let names: Vec<_> = self.element()?.1.bytes.chunks(width).map(name).collect();
                let (members, mut record) = (self.members(count.saturating_mul(names.len()))?, StructArray::new(dims));
                for (field, name) in names.iter().enumerate() {
                    let values = members.iter().skip(field).step_by(names.len());
                    record.field_mut(name).iter_mut().zip(values).for_each(|(to, from)| to.clone_from(from));
                }
                Ok(record.into())
            }
            (SPARSE, _) => unsupported("a sparse matrix", "convert it with `full` before saving"),
            (_, Some(&(class, ..))) => {
                let real = self.part(if flags & LOGICAL_FLAG == 0 { class } else { Class::Logical }, &dims)?;
                Ok(if flags & COMPLEX_FLAG == 0 { real } else { binary(Op::Complex, real, self.part(class, &dims)?)? })
            }
            _ => unsupported("an object, a string or a function handle", "save numbers, char, structs and cells"),
        }
    }

    fn members(&mut self, count: usize) -> Result<Vec<Value>> {
        (0..count).map(|_| self.element().and_then(|(kind, contents)| contents.variable(kind)?.1)).collect()
    }

    fn part(&mut self, class: Class, dims: &Dims) -> Result<Value> {
        let numbers = self.numbers()?;
        // Octave counts the bytes of UTF-8 text, where MATLAB counts its characters.
        if class == Class::Char && dims.rows() == 1 && dims.len() == 2 {
            return Ok(Array::from_data([1, numbers.numel()], Data::Char(numbers.elements().into_owned())).into());
        }
        Ok(cast(&numbers.reshape(dims).map_err(|_| damaged())?.into(), class)?)
    }
}

fn name(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes.split(|&byte| byte == 0).next().unwrap_or_default()).into_owned()
}
