//! A report's chart as a file.

use std::path::Path;

use image::{RgbImage, imageops};
use mat2cuda_core::report::{Anchor, Chart, Drawing, Shape};
use mat2cuda_core::{Error, write_atomically};
use plotters::prelude::{
    BitMapBackend, Circle, Color, IntoDrawingArea, IntoFont, PathElement, RGBColor, Rectangle, Text,
};
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::LINE_PER_EM;
use super::draw::{FAMILY, register_font};
use super::export::encode;

/// A PNG if the name says so, and otherwise SVG.
pub fn save_chart(chart: &Chart, path: &Path) -> Result<(), Error> {
    let bytes = match path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
        true => bitmap(&chart.whole()).and_then(|image| encode(&image.into(), image::ImageFormat::Png)),
        false => Ok(chart.whole().to_svg().into()),
    };
    write_atomically(path, &bytes.map_err(|cause| Error::file("write", path, cause))?)
}

/// Two pixels to a unit. Drawn at twice that and scaled down, because plotters does not smooth thick lines.
fn bitmap(drawing: &Drawing) -> Result<RgbImage, String> {
    const PIXELS: f32 = 4.0;
    register_font()?;
    let [width, height] = [drawing.width, drawing.height].map(|length| (length * PIXELS) as u32);
    let mut image = RgbImage::from_pixel(width, height, [255; 3].into());
    let surface = BitMapBackend::with_buffer(&mut image, (width, height)).into_drawing_area();
    let point = |[x, y]: [f32; 2]| ((x * PIXELS) as i32, (y * PIXELS) as i32);
    for (shape, ink) in &drawing.shapes {
        let [red, green, blue] = ink.rgb();
        let color = RGBColor(red, green, blue);
        let drawn = match *shape {
            Shape::Box([x, y, width, height]) => {
                surface.draw(&Rectangle::new([point([x, y]), point([x + width, y + height])], color.filled()))
            }
            Shape::Stroke { from, to, width } => {
                surface.draw(&PathElement::new([point(from), point(to)], color.stroke_width((width * PIXELS) as u32)))
            }
            Shape::Dot { at, radius } => {
                surface.draw(&Circle::new(point(at), (radius * PIXELS) as i32, color.filled()))
            }
            Shape::Text { at: [x, y], size, anchor, ref text } => {
                let side = match anchor {
                    Anchor::Start => HPos::Left,
                    Anchor::Middle => HPos::Center,
                    Anchor::End => HPos::Right,
                };
                let font = (FAMILY, f64::from(size * PIXELS) * LINE_PER_EM).into_font();
                let style = font.color(&color).pos(Pos::new(side, VPos::Center));
                surface.draw(&Text::new(text.as_str(), point([x, y + 0.2 * size]), style))
            }
        };
        drawn.map_err(|error| error.to_string())?;
    }
    drop(surface);
    Ok(imageops::thumbnail(&image, width / 2, height / 2))
}
