//! Figures as pixels, as SVG, and as files.

use std::io::Cursor;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::{DynamicImage, ImageFormat, RgbImage, RgbaImage, imageops};
use mat2cuda_core::{Error, write_atomically};
use plotters::prelude::{BitMapBackend, SVGBackend};

use super::{Area, Ink, Plot, draw};

/// In points. A bitmap has half as many pixels again.
const WIDTH: u32 = 720;
const HEIGHT: u32 = 540;

/// Writes a PNG, JPEG, BMP or SVG file, by its extension. It appears whole or not at all.
pub fn save(plot: &Plot, path: &Path) -> Result<(), Error> {
    let bytes = match ImageFormat::from_path(path) {
        Ok(format) if format.writing_enabled() => rgb(plot).and_then(|image| encode(&image.into(), format)),
        _ if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) => {
            svg(plot).map(Vec::from)
        }
        _ => Err("a figure's file name must end in .png, .jpg, .bmp or .svg".into()),
    };
    write_atomically(path, &bytes.map_err(|cause| Error::file("write", path, cause))?)
}

/// Drawn at twice its size and scaled down, because plotters does not smooth thick lines.
pub fn rgb(plot: &Plot) -> Result<RgbImage, String> {
    const UNITS: u32 = 3;
    let (width, height) = (WIDTH * UNITS, HEIGHT * UNITS);
    let mut image = RgbImage::from_pixel(width, height, Ink::PRINT.paper.into());
    for (area, backdrop) in backdrops(plot, UNITS.into()) {
        let (left, top) = ((area.left * f64::from(UNITS)) as u32, (area.top * f64::from(UNITS)) as u32);
        for (x, y, &image::Rgba([red, green, blue, alpha])) in backdrop.enumerate_pixels() {
            if let Some(pixel) = image.get_pixel_mut_checked(left + x, top + y).filter(|_| alpha > 0) {
                pixel.0 = [red, green, blue];
            }
        }
    }
    draw(plot, BitMapBackend::with_buffer(&mut image, (width, height)), UNITS.into(), 0.2, Ink::PRINT)?;
    Ok(imageops::thumbnail(&image, width / 2, height / 2))
}

pub fn svg(plot: &Plot) -> Result<String, String> {
    const UNITS: u32 = 8;
    let (width, height) = (WIDTH * UNITS, HEIGHT * UNITS);
    let mut drawing = String::new();
    draw(plot, SVGBackend::with_string(&mut drawing, (width, height)), UNITS.into(), 0.0, Ink::PRINT)?;
    let mut images = String::new();
    for (area, backdrop) in backdrops(plot, 2.0) {
        let data = BASE64_STANDARD.encode(encode(&backdrop.into(), ImageFormat::Png)?);
        let [x, y, width, height] = [area.left, area.top, area.width(), area.height()].map(|n| n * f64::from(UNITS));
        images += &format!(
            "<image x=\"{x:.0}\" y=\"{y:.0}\" width=\"{width:.0}\" height=\"{height:.0}\" \
             preserveAspectRatio=\"none\" href=\"data:image/png;base64,{data}\"/>\n"
        );
    }
    Ok(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{HEIGHT}\" \
         viewBox=\"0 0 {width} {height}\">\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{images}{drawing}</svg>\n"
    ))
}

fn backdrops(plot: &Plot, pixels_per_point: f64) -> impl Iterator<Item = (Area, RgbaImage)> {
    let pixels = move |points: f64| (points * pixels_per_point).ceil() as u32;
    let placed = plot.panels.iter().zip(plot.layout((WIDTH.into(), HEIGHT.into())));
    placed.filter_map(move |(panel, area)| Some((area, panel.backdrop(pixels(area.width()), pixels(area.height()))?)))
}

pub(super) fn encode(image: &DynamicImage, format: ImageFormat) -> Result<Vec<u8>, String> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).map_err(|error| error.to_string())?;
    Ok(bytes.into_inner())
}
