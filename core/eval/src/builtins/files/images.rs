//! `imread` and `imwrite`, for PNG, JPEG and BMP.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{ColorType, ImageFormat};
use mat2cuda_array::{Array, Class, Subscript, Value, index, permute};

use super::{extension, failure};
use crate::builtins::call::{Call, MANY, Native, effect, none, several};
use crate::{Error, Interpreter, Result, Values};

pub const NATIVES: &[Native] = &[
    effect("imread", 1..=2, |this, call| {
        let mut file = call.text(0)?;
        if this.find_file(&file).is_none() && call.args.len() > 1 {
            file = format!("{file}.{}", call.text(1)?);
        }
        decode(&file, &this.read_file(&file)?)
    }),
    effect("imwrite", 2..=MANY, imwrite),
];

const FORMATS: &str = "PNG, JPEG and BMP are supported";

/// The colours, an empty colour map (palettes are expanded) and the transparency.
pub fn decode(file: &str, bytes: &[u8]) -> Result<Values> {
    let picture = image::load_from_memory(bytes).map_err(|error| failure("read", file, &error).with_hint(FORMATS))?;
    let (kind, channels) = (picture.color(), usize::from(picture.color().channel_count()));
    let class = if usize::from(kind.bytes_per_pixel()) == channels { Class::Uint8 } else { Class::Uint16 };
    let interleaved = Array::from_bytes(
        class,
        false,
        [channels, picture.width() as usize, picture.height() as usize],
        picture.as_bytes(),
    )?;
    let planes = permute(&interleaved.into(), &[2, 1, 0])?;
    if !kind.has_alpha() {
        return several([planes, Value::empty(), Value::empty()]);
    }
    let pick = |first: usize, last: usize| {
        let range = mat2cuda_array::Range::new(first as f64, 1.0, last as f64);
        index(&planes, &[Subscript::All, Subscript::All, Subscript::Range(range)])
    };
    several([pick(1, channels - 1)?, Value::empty(), pick(channels, channels)?])
}

fn imwrite(this: &mut Interpreter, call: Call) -> Result<Values> {
    let has_map = call.args[1].as_text().is_none();
    let mut pixels =
        if has_map { this.call_builtin("ind2rgb", call.args[..2].to_vec())? } else { call.args[0].clone() };
    let rest = call.skip(1 + usize::from(has_map));
    let (file, names_format) = (rest.text(0)?, rest.args.len().is_multiple_of(2));
    let format = ImageFormat::from_extension(if names_format { rest.text(1)? } else { extension(&file) });
    let format =
        format.ok_or_else(|| failure("write", &file, &"its extension names no image format").with_hint(FORMATS))?;
    let [quality, ..] = rest.skip(1 + usize::from(names_format)).options(["Quality", "Compression", "Comment"])?;
    if pixels.class() != Some(Class::Uint16) {
        pixels = this.call_builtin("im2uint8", vec![pixels])?;
    }
    let dims = pixels.dims().clone();
    let kind = match (&dims[2..], pixels.class() == Some(Class::Uint16)) {
        ([], false) => ColorType::L8,
        ([], true) => ColorType::L16,
        ([3], false) => ColorType::Rgb8,
        ([3], true) => ColorType::Rgb16,
        _ => return Err(Error::argument(format!("an image is MxN or MxNx3, not {dims}"))),
    };
    let (interleaved, mut encoded) = (permute(&pixels, &[2, 1, 0])?.into_array()?, Cursor::new(Vec::new()));
    let (bytes, width, height) = (interleaved.bytes(), dims.cols() as u32, dims.rows() as u32);
    let result = match format {
        ImageFormat::Jpeg => JpegEncoder::new_with_quality(
            &mut encoded,
            quality.and_then(Value::as_f64).unwrap_or(75.0) as u8,
        )
        .encode(bytes, width, height, kind.into()),
        _ => image::write_buffer_with_format(&mut encoded, bytes, width, height, kind, format),
    };
    result.map_err(|error| failure("write", &file, &error).with_hint(FORMATS))?;
    this.write_file(&file, encoded.get_ref()).and_then(|()| none())
}
