//! A report on A4 pages.

mod fonts;
mod layout;

use krilla::Document;
use krilla::color::rgb;
use krilla::geom::{PathBuilder, Point, Rect, Size, Transform};
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineCap, Stroke};
use krilla::surface::Surface;

use crate::report::{Chart, Report, Shape};
use crate::{Error, Result};
use fonts::Fonts;
use layout::{Mark, lay_out};

/// In points.
const PAPER: [f32; 2] = [595.0, 842.0];
const MARGIN: f32 = 44.0;
/// Pages are laid out in the units of the charts, which then fill their width.
const SCALE: f32 = (PAPER[0] - 2.0 * MARGIN) / Chart::WIDTH;

pub(super) fn write(report: &Report) -> Result<Vec<u8>> {
    let (fonts, mut document) = (Fonts::new(), Document::new());
    document.set_metadata(Metadata::new().title(report.title.clone()));
    let paper = Size::from_wh(PAPER[0], PAPER[1]).map(PageSettings::new).unwrap_or_default();
    for marks in lay_out(report, &fonts, (PAPER[1] - 2.0 * MARGIN) / SCALE) {
        let mut page = document.start_page_with(paper.clone());
        let mut surface = page.surface();
        surface.push_transform(&Transform::from_row(SCALE, 0.0, 0.0, SCALE, MARGIN, MARGIN));
        marks.iter().for_each(|mark| paint(&mut surface, &fonts, mark));
        surface.pop();
    }
    document
        .finish()
        .map_err(|cause| Error::input(format!("cannot make the PDF: {cause:?}")).hint("export HTML instead"))
}

fn paint(surface: &mut Surface, fonts: &Fonts, &Mark { top, ref shape, ink, bold }: &Mark) {
    let [red, green, blue] = ink.rgb();
    let color = rgb::Color::new(red, green, blue);
    surface.set_fill(Some(Fill { paint: color.into(), ..Fill::default() }));
    surface.set_stroke(None);
    let mut path = PathBuilder::new();
    let mut line = |from: [f32; 2], to: [f32; 2], width, line_cap| {
        surface.set_fill(None);
        surface.set_stroke(Some(Stroke { paint: color.into(), width, line_cap, ..Stroke::default() }));
        path.move_to(from[0], top + from[1]);
        path.line_to(to[0], top + to[1]);
    };
    match *shape {
        Shape::Stroke { from, to, width } => line(from, to, width, LineCap::Butt),
        Shape::Dot { at, radius } => line(at, [at[0] + 0.01, at[1]], 2.0 * radius, LineCap::Round),
        Shape::Box([x, y, width, height]) => {
            if let Some(area) = Rect::from_xywh(x, top + y, width, height) {
                path.push_rect(area);
            }
        }
        Shape::Text { at: [x, y], size, anchor, ref text } => {
            let mut left = x - fonts.width(text, bold) * size * f32::from(anchor as u8) / 2.0;
            for run in fonts.runs(text, bold) {
                surface.draw_glyphs(
                    Point::from_xy(left, top + y + 0.35 * size),
                    &run.glyphs,
                    run.font,
                    &run.text,
                    size,
                    false,
                );
                left += run.width * size;
            }
        }
    }
    if let Some(path) = path.finish() {
        surface.draw_path(&path);
    }
}
