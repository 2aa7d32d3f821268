//! Frames, ticks, text and series, drawn with plotters.

use std::collections::HashSet;
use std::f64::consts::TAU;

use mat2cuda_core::figure::{Layer, LineStyle, Shape};
use mat2cuda_core::report::FONT;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::colors::{self, Ink, Rgb};
use super::geometry::{Area, Point, dashes, thin};
use super::panel::{COLORBAR_GAP, COLORBAR_WIDTH, LABEL_SIZE, Panel, points, text_width, widest};
use super::tex::typeset;
use super::{Plot, TITLE_HEIGHT};

pub(super) const FAMILY: &str = "sans-serif";
const TITLE_SIZE: f64 = 13.0;
const MARKER_RADIUS: f64 = 3.0;

type Drawn = Result<(), String>;

pub(super) fn register_font() -> Drawn {
    plotters::style::register_font(FAMILY, FontStyle::Normal, FONT).map_err(|_| "the bundled font is damaged".into())
}

/// Draws everything but the panels' backdrops. plotters has whole coordinates only, so curves are smooth only when
/// the backend has several `units` to a point. Text is lowered by `text_drop` ems, for a backend that sets it high.
pub fn draw<B: DrawingBackend>(plot: &Plot, backend: B, units: f64, text_drop: f64, ink: Ink) -> Drawn {
    register_font()?;
    let (width, height) = backend.get_size();
    let size = (f64::from(width) / units, f64::from(height) / units);
    let pen = Pen { surface: backend.into_drawing_area(), units, text_drop, ink };
    pen.text(&plot.title, (size.0 / 2.0, TITLE_HEIGHT * 0.6), TITLE_SIZE + 2.0, HPos::Center)?;
    for (panel, area) in plot.panels.iter().zip(plot.layout(size)) {
        pen.panel(panel, area)?;
    }
    pen.surface.present().map_err(|error| error.to_string())
}

struct Pen<B: DrawingBackend> {
    surface: DrawingArea<B, Shift>,
    units: f64,
    text_drop: f64,
    ink: Ink,
}

impl<B: DrawingBackend> Pen<B> {
    fn panel(&self, panel: &Panel, area: Area) -> Drawn {
        let axes = &panel.axes;
        self.text(&axes.title, (area.center().0, area.top - 14.0), TITLE_SIZE, HPos::Center)?;
        if !axes.hidden {
            self.rulers(panel, area)?;
        }
        let series = axes.layers.iter().filter(|layer| !matches!(layer.shape, Shape::Image { .. })).enumerate();
        let colored: Vec<_> =
            series.map(|(index, layer)| (layer, layer.color.map_or(colors::series(index), colors::bytes))).collect();
        for (layer, color) in &colored {
            self.series(panel, area, &layer.shape, *color)?;
        }
        if axes.colorbar {
            self.colorbar(panel, area)?;
        }
        if axes.legend { self.legend(panel, &colored, area) } else { Ok(()) }
    }

    fn rulers(&self, panel: &Panel, area: Area) -> Drawn {
        let mark = |from: Point, out: Point, across: Point| {
            self.line(&[from, out], self.ink.frame, 1.0)?;
            if panel.axes.grid { self.line(&[from, across], self.ink.grid, 1.0) } else { Ok(()) }
        };
        for tick in panel.x_ticks(area) {
            let x = area.left + tick.fraction * area.width();
            mark((x, area.bottom), (x, area.bottom + 3.0), (x, area.top))?;
            self.text(&tick.label, (x, area.bottom + 12.0), LABEL_SIZE, HPos::Center)?;
        }
        let y_ticks = panel.y_ticks(area);
        for tick in &y_ticks {
            let y = area.bottom - tick.fraction * area.height();
            mark((area.left, y), (area.left - 3.0, y), (area.right, y))?;
            self.text(&tick.label, (area.left - 6.0, y), LABEL_SIZE, HPos::Right)?;
        }
        self.outline(area)?;
        self.text(&panel.axes.x.label, (area.center().0, area.bottom + 29.0), LABEL_SIZE + 1.0, HPos::Center)?;
        let upright = self.font(LABEL_SIZE + 1.0, HPos::Center).transform(FontTransform::Rotate270);
        self.styled_text(&panel.axes.y.label, (area.left - widest(&y_ticks) - 19.0, area.center().1), &upright)
    }

    fn series(&self, panel: &Panel, area: Area, shape: &Shape, color: Rgb) -> Drawn {
        let project = |point| panel.project(area, point);
        // A marker exactly on top of another adds nothing but time and file size.
        let mut taken = HashSet::new();
        let mut shows = |at: Point| area.contains(at) && taken.insert((at.0 as i32, at.1 as i32));
        match shape {
            Shape::Line { x, y, style, width, marker } => {
                let line: Vec<_> = points(x, y).map(project).collect();
                area.clip(&line).iter().try_for_each(|run| self.styled_line(&thin(run), *style, color, *width))?;
                let Some(marker) = marker.or((line.len() == 1).then_some('.')) else { return Ok(()) };
                line.into_iter().filter(|at| shows(*at)).try_for_each(|at| self.marker(marker, at, color))
            }
            Shape::Scatter { x, y, values } => {
                points(x, y).map(project).enumerate().filter(|(_, at)| shows(*at)).try_for_each(|(index, at)| {
                    self.dot(at, 2.5, values.get(index).map_or(color, |value| panel.colors.color(*value)))
                })
            }
            Shape::Bars { x, heights, width } => points(x, heights).try_for_each(|(x, height)| {
                let (foot, head) = (project((x - width / 2.0, 0.0)), project((x + width / 2.0, height)));
                let (foot, head) = (area.clamp(foot), area.clamp(head));
                let (wide, tall) = ((head.0 - foot.0).abs(), (head.1 - foot.1).abs());
                if !(wide > 0.0 && tall > 0.0) {
                    return Ok(());
                }
                let middle = ((foot.0 + head.0) / 2.0, (foot.1 + head.1) / 2.0);
                self.fill(Area::around(middle, if wide > 4.0 { wide - 1.0 } else { wide }, tall), color)
            }),
            Shape::Image { .. } => Ok(()),
        }
    }

    fn colorbar(&self, panel: &Panel, area: Area) -> Drawn {
        const BANDS: u32 = 128;
        let bar = Area { left: area.right + COLORBAR_GAP, right: area.right + COLORBAR_GAP + COLORBAR_WIDTH, ..area };
        let height_of = |fraction: f64| bar.bottom - fraction * bar.height();
        for band in 0..BANDS {
            let fraction = f64::from(band) / f64::from(BANDS);
            // Each band runs on under the next, which leaves no seams.
            let top = height_of((fraction + 0.05).min(1.0));
            self.fill(Area { top, bottom: height_of(fraction), ..bar }, panel.colors.at(fraction + 0.004))?;
        }
        self.outline(bar)?;
        panel.color_ticks(area).iter().try_for_each(|tick| {
            self.text(&tick.label, (bar.right + 5.0, height_of(tick.fraction)), LABEL_SIZE, HPos::Left)
        })
    }

    fn legend(&self, panel: &Panel, series: &[(&Layer, Rgb)], area: Area) -> Drawn {
        const ROW: f64 = 17.0;
        let entries: Vec<_> =
            series.iter().filter_map(|(layer, color)| Some((layer.name.as_ref()?, &layer.shape, *color))).collect();
        let Some(width) = entries.iter().map(|(name, ..)| text_width(&typeset(name))).reduce(f64::max) else {
            return Ok(());
        };
        let card = panel.emptiest_corner(area, width + 42.0, ROW * entries.len() as f64 + 8.0);
        self.fill(card, self.ink.paper)?;
        self.outline(card)?;
        for (row, (name, shape, color)) in entries.into_iter().enumerate() {
            let (x, y) = (card.left + 18.0, card.top + 4.0 + ROW * (row as f64 + 0.5));
            match shape {
                Shape::Line { style, width, marker, .. } => {
                    self.styled_line(&[(x - 11.0, y), (x + 11.0, y)], *style, color, *width)?;
                    marker.map_or(Ok(()), |marker| self.marker(marker, (x, y), color))?;
                }
                Shape::Scatter { .. } => self.dot((x, y), 2.5, color)?,
                _ => self.fill(Area::around((x, y), 16.0, 9.0), color)?,
            }
            self.text(name, (x + 17.0, y), LABEL_SIZE, HPos::Left)?;
        }
        Ok(())
    }

    fn styled_line(&self, run: &[Point], style: LineStyle, color: Rgb, width: f64) -> Drawn {
        let pieces = match style {
            LineStyle::Solid => vec![run.to_vec()],
            LineStyle::Dashed => dashes(run, 6.0, 4.0),
            LineStyle::Dotted => dashes(run, 1.5, 3.0),
            LineStyle::None => Vec::new(),
        };
        pieces.iter().try_for_each(|piece| self.line(piece, color, width.clamp(1.3, 20.0)))
    }

    fn marker(&self, marker: char, at: Point, color: Rgb) -> Drawn {
        // A point on the marker's rim, by turns clockwise from the top.
        let rim = |turn: f64| (at.0 + MARKER_RADIUS * (turn * TAU).sin(), at.1 - MARKER_RADIUS * (turn * TAU).cos());
        let spokes = |count: u32, first: f64| {
            let turns = (0..count).map(|spoke| first + f64::from(spoke) / f64::from(count));
            turns.into_iter().try_for_each(|turn| self.line(&[at, rim(turn)], color, 1.0))
        };
        let polygon = |sides: u32, first: f64| {
            let corners: Vec<_> = (0..=sides).map(|corner| rim(first + f64::from(corner) / f64::from(sides))).collect();
            self.line(&corners, color, 1.0)
        };
        match marker {
            '.' => self.dot(at, 1.6, color),
            '+' => spokes(4, 0.0),
            'x' => spokes(4, 0.125),
            '*' => spokes(8, 0.0),
            's' => polygon(4, 0.125),
            'd' => polygon(4, 0.0),
            '^' => polygon(3, 0.0),
            '>' => polygon(3, 0.25),
            'v' => polygon(3, 0.5),
            '<' => polygon(3, 0.75),
            'p' => polygon(5, 0.0),
            'h' => polygon(6, 0.0),
            _ => polygon(12, 0.0),
        }
    }

    fn outline(&self, Area { left, top, right, bottom }: Area) -> Drawn {
        self.line(&[(left, top), (right, top), (right, bottom), (left, bottom), (left, top)], self.ink.frame, 1.0)
    }

    fn line(&self, points: &[Point], color: Rgb, width: f64) -> Drawn {
        let mut path: Vec<_> = points.iter().map(|point| self.whole(*point)).collect();
        path.dedup();
        if path.len() < 2 {
            return Ok(());
        }
        let style = paint(color).stroke_width((width * self.units).round() as u32);
        self.surface.draw(&PathElement::new(path, style)).map_err(|error| error.to_string())
    }

    fn fill(&self, area: Area, color: Rgb) -> Drawn {
        let corners = [self.whole((area.left, area.top)), self.whole((area.right, area.bottom))];
        self.surface.draw(&Rectangle::new(corners, paint(color).filled())).map_err(|error| error.to_string())
    }

    fn dot(&self, at: Point, radius: f64, color: Rgb) -> Drawn {
        let circle = Circle::new(self.whole(at), (radius * self.units).round() as i32, paint(color).filled());
        self.surface.draw(&circle).map_err(|error| error.to_string())
    }

    fn text(&self, text: &str, at: Point, size: f64, anchor: HPos) -> Drawn {
        self.styled_text(text, (at.0, at.1 + size * self.text_drop), &self.font(size, anchor))
    }

    fn styled_text(&self, text: &str, at: Point, style: &TextStyle) -> Drawn {
        if text.is_empty() {
            return Ok(());
        }
        let one_line = typeset(text).replace(char::is_control, " ");
        self.surface.draw_text(&one_line, style, self.whole(at)).map_err(|error| error.to_string())
    }

    fn font(&self, size: f64, anchor: HPos) -> TextStyle<'static> {
        let font = (FAMILY, size * self.units * super::LINE_PER_EM).into_font();
        font.color(&paint(self.ink.text)).pos(Pos::new(anchor, VPos::Center))
    }

    fn whole(&self, (x, y): Point) -> (i32, i32) {
        ((x * self.units).round() as i32, (y * self.units).round() as i32)
    }
}

fn paint([red, green, blue]: Rgb) -> RGBColor {
    RGBColor(red, green, blue)
}
