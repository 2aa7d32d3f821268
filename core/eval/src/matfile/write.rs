//! Writing.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use mat2cuda_array::scalar::{Op, unary};
use mat2cuda_array::{Class, Value};

use super::{
    CELL, CLASSES, COMPLEX_FLAG, COMPRESSED, HEADER_BYTES, INT8, INT32, LOGICAL_FLAG, MATRIX, MAX_NESTING, STRUCT,
    UINT32,
};
use crate::{Error, Result};

/// The bytes of a file that holds these variables. Strings are stored as char.
pub fn write(variables: &[(String, Value)], compress: bool) -> Result<Vec<u8>> {
    let mut file = format!("{:1$}", "MATLAB 5.0 MAT-file, written by mat2cuda", HEADER_BYTES - 12).into_bytes();
    file.extend(b"\0\0\0\0\0\0\0\0\0\x01IM");
    for (name, value) in variables {
        let mut plain = Vec::new();
        variable(&mut plain, name, value, 1).map_err(|mut error| {
            error.message = format!("`{name}` cannot be saved: {}", error.message);
            error
        })?;
        if compress {
            let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
            let deflated = encoder.write_all(&plain).and_then(|()| encoder.finish());
            element(&mut file, COMPRESSED, &deflated.map_err(|error| Error::argument(error.to_string()))?)?;
        } else {
            file.extend(plain);
        }
    }
    Ok(file)
}

fn element(output: &mut Vec<u8>, kind: u32, contents: &[u8]) -> Result<()> {
    let length = i32::try_from(contents.len()).map_err(|_| Error::argument("it takes more than 2 GB"))?;
    output.extend(words([kind, length as u32]));
    output.extend(contents);
    if kind != COMPRESSED {
        output.resize(output.len().next_multiple_of(8), 0);
    }
    Ok(())
}

fn words(words: impl IntoIterator<Item = u32>) -> Vec<u8> {
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}

fn variable(output: &mut Vec<u8>, name: &str, value: &Value, depth: usize) -> Result<()> {
    if depth > MAX_NESTING {
        return Err(Error::argument(format!("it is nested more than {MAX_NESTING} levels deep")));
    }
    value
        .dims()
        .iter()
        .try_for_each(|&extent| i32::try_from(extent).map(drop))
        .map_err(|_| Error::argument("it is too long"))?;
    let mut contents = Vec::new();
    let mut start = |flags: u32| {
        element(&mut contents, UINT32, &words([flags, 0]))?;
        element(&mut contents, INT32, &words(value.dims().iter().map(|&extent| extent as u32)))?;
        element(&mut contents, INT8, name.as_bytes())
    };
    match (value, CLASSES.iter().find(|row| Some(row.0) == value.class())) {
        (Value::String(text), _) => return variable(output, name, &Value::text(text), depth),
        (Value::Cell(cell), _) => {
            start(CELL)?;
            cell.items().iter().try_for_each(|item| variable(&mut contents, "", item, depth + 1))?;
        }
        (Value::Struct(record), _) => {
            start(STRUCT)?;
            let width = record.names().map(str::len).max().unwrap_or(0).max(31) + 1;
            // Readers expect the width packed in with its type.
            contents.extend(words([4 << 16 | INT32, width as u32]));
            let names: String =
                record.names().flat_map(|name| [name.to_owned(), "\0".repeat(width - name.len())]).collect();
            element(&mut contents, INT8, names.as_bytes())?;
            for at in 0..record.fields().next().map_or(0, |(_, column)| column.len()) {
                record.fields().try_for_each(|(_, column)| variable(&mut contents, "", &column[at], depth + 1))?;
            }
        }
        (_, Some(&(_, class, kind))) if value.is_complex() => {
            start(class | COMPLEX_FLAG)?;
            for part in [Op::Real, Op::Imag] {
                element(&mut contents, kind, unary(part, value.clone())?.into_array()?.bytes())?;
            }
        }
        (_, Some(&(ours, class, kind))) => {
            start(if ours == Class::Logical { class | LOGICAL_FLAG } else { class })?;
            element(&mut contents, kind, value.to_array()?.bytes())?;
        }
        _ => {
            return Err(Error::argument(format!("it holds a {}", value.class_name()))
                .with_hint("name only the variables that hold data"));
        }
    }
    element(output, MATRIX, &contents)
}
