//! One axes of a figure: where it goes, what is in view, and what lies under a point.

use image::{Rgba, RgbaImage};
use mat2cuda_core::figure::{Axes, Layer, Pixels, Shape};

use super::colors::ColorMap;
use super::geometry::{Area, Point, distance};
use super::scale::{Scale, Tick, number};

pub(super) const LABEL_SIZE: f64 = 11.0;
pub(super) const COLORBAR_GAP: f64 = 10.0;
pub(super) const COLORBAR_WIDTH: f64 = 12.0;
const MARGIN: f64 = 14.0;
const LINE_HEIGHT: f64 = 19.0;
/// How near the pointer must be to a point to read it.
const REACH: f64 = 14.0;

#[derive(Clone)]
pub struct Panel {
    pub(super) axes: Axes,
    pub(super) colors: ColorMap,
    /// The x and y ranges in view.
    view: [Scale; 2],
    home: [Scale; 2],
}

impl Panel {
    pub(super) fn new(axes: Axes) -> Self {
        let tight = axes.layers.iter().any(|layer| matches!(layer.shape, Shape::Image { .. }));
        let (xs, ys): (Vec<_>, Vec<_>) = axes.layers.iter().flat_map(|layer| extent(&layer.shape)).unzip();
        let home = [Scale::fit(&axes.x, xs.into_iter(), tight), Scale::fit(&axes.y, ys.into_iter(), tight)];
        Panel { colors: ColorMap::new(&axes.colormap, axes.color_range()), axes, view: home, home }
    }

    /// Its tile of the page, less the room that titles, labels and the colour bar need.
    pub(super) fn place(&self, page: Area) -> Area {
        let Axes { tile, hidden, x, y, title, colorbar, equal, .. } = &self.axes;
        let line = |text: &str| if text.is_empty() { 0.0 } else { LINE_HEIGHT };
        let (left, top) = (page.left + tile.left * page.width(), page.top + tile.top * page.height());
        let mut area = Area {
            left: left + MARGIN,
            top: top + MARGIN + line(title),
            right: left + tile.width * page.width() - MARGIN,
            bottom: top + tile.height * page.height() - MARGIN,
        };
        if !hidden {
            area.bottom -= LINE_HEIGHT - 4.0 + line(&x.label);
            area.left += widest(&self.y_ticks(area)) + 4.0 + line(&y.label);
        }
        if *colorbar {
            area.right -= COLORBAR_GAP + COLORBAR_WIDTH + widest(&self.color_ticks(area)).max(text_width("-0.5"));
        }
        let (mut width, mut height) = (area.width().max(1.0), area.height().max(1.0));
        if *equal {
            let aspect = (self.home[0].span() / self.home[1].span()).clamp(1e-3, 1e3);
            (width, height) = (width.min(height * aspect), height.min(width / aspect));
        }
        Area::around(area.center(), width, height)
    }

    pub(super) fn x_ticks(&self, area: Area) -> Vec<Tick> {
        let dense = self.view[0].ticks(area.width() / 50.0);
        self.view[0].ticks(area.width() / (widest(&dense) + 16.0).max(50.0))
    }

    pub(super) fn y_ticks(&self, area: Area) -> Vec<Tick> {
        self.view[1].ticks(area.height() / 26.0)
    }

    pub(super) fn color_ticks(&self, area: Area) -> Vec<Tick> {
        Scale::linear(self.colors.range).ticks(area.height() / 26.0)
    }

    /// Where a point of the data is drawn.
    pub(super) fn project(&self, area: Area, (x, y): Point) -> Point {
        (area.left + self.view[0].fraction(x) * area.width(), area.bottom - self.view[1].fraction(y) * area.height())
    }

    /// The place for a card of this size that hides the fewest points; the top right, of equals.
    pub(super) fn emptiest_corner(&self, area: Area, width: f64, height: f64) -> Area {
        const SAMPLES: usize = 2000;
        let sampled = |layer: &Layer| {
            let all = extent(&layer.shape);
            let step = all.len() / SAMPLES + 1;
            all.into_iter().step_by(step).map(|point| self.project(area, point))
        };
        let drawn: Vec<_> = self.axes.layers.iter().flat_map(sampled).collect();
        let (across, down) = ((area.width() - width) / 2.0 - 8.0, (area.height() - height) / 2.0 - 8.0);
        let corners = [(across, -down), (-across, -down), (across, down), (-across, down)]
            .map(|(x, y)| Area::around((area.center().0 + x, area.center().1 + y), width, height));
        let hidden = |card: &Area| drawn.iter().filter(|point| card.contains(**point)).count();
        corners.into_iter().min_by_key(hidden).unwrap_or(area)
    }

    /// Magnifies by `factor` about a point, then moves the picture by `shift`.
    pub fn move_view(&mut self, area: Area, about: Point, factor: f64, shift: Point) {
        let about = fractions(area, about);
        let shift = [shift.0 / area.width(), -shift.1 / area.height()];
        for ((scale, about), shift) in self.view.iter_mut().zip(about).zip(shift) {
            let from = about - (about + shift) / factor;
            scale.look_at(from, from + 1.0 / factor);
        }
    }

    pub fn reset_view(&mut self) {
        self.view = self.home;
    }

    pub fn is_zoomed(&self) -> bool {
        self.view != self.home
    }

    /// The images in view, resampled to this many pixels and clear elsewhere; `None` when there are no images.
    pub fn backdrop(&self, width: u32, height: u32) -> Option<RgbaImage> {
        let mut backdrop = None;
        for layer in &self.axes.layers {
            let Shape::Image { rows, columns, x, y, pixels } = &layer.shape else { continue };
            let middle = |pixel: u32, count: u32| (f64::from(pixel) + 0.5) / f64::from(count);
            let across: Vec<_> = (0..width).map(|i| cell(self.view[0].value(middle(i, width)), *x, *columns)).collect();
            let canvas = backdrop.get_or_insert_with(|| RgbaImage::new(width, height));
            for (line, index) in canvas.rows_mut().zip(0..) {
                let Some(row) = cell(self.view[1].value(1.0 - middle(index, height)), *y, *rows) else { continue };
                for (target, column) in line.zip(&across) {
                    let Some(column) = column else { continue };
                    let [red, green, blue] = match pixels {
                        Pixels::Mapped(values) => self.colors.color(values[column * rows + row].into()),
                        Pixels::Rgb(colors) => colors[column * rows + row],
                    };
                    *target = Rgba([red, green, blue, 255]);
                }
            }
        }
        backdrop
    }

    /// The data under a point, topmost layer first, or else the point's coordinates.
    pub fn read_out(&self, area: Area, at: Point) -> String {
        let [across, up] = fractions(area, at);
        let pointer = (self.view[0].value(across), self.view[1].value(up));
        let coordinates = |(x, y): Point| format!("x = {}, y = {}", number(x), number(y));
        let read = |shape: &Shape| match shape {
            Shape::Image { rows, columns, x, y, pixels } => {
                let (row, column) = (cell(pointer.1, *y, *rows)?, cell(pointer.0, *x, *columns)?);
                let value = match pixels {
                    Pixels::Mapped(values) => number(values[column * rows + row].into()),
                    Pixels::Rgb(colors) => format!("{:?}", colors[column * rows + row]),
                };
                Some(format!("({}, {}) = {value}", row + 1, column + 1))
            }
            Shape::Bars { x, heights, width } => {
                points(x, heights).find(|bar| (bar.0 - pointer.0).abs() <= width / 2.0).map(coordinates)
            }
            Shape::Line { x, y, .. } | Shape::Scatter { x, y, .. } => points(x, y)
                .map(|point| (point, distance(self.project(area, point), at)))
                .filter(|(_, away)| *away < REACH)
                .min_by(|a, b| a.1.total_cmp(&b.1))
                .map(|(point, _)| coordinates(point)),
        };
        self.axes.layers.iter().rev().find_map(|layer| read(&layer.shape)).unwrap_or_else(|| coordinates(pointer))
    }
}

pub(super) fn points<'a>(x: &'a [f64], y: &'a [f64]) -> impl Iterator<Item = Point> + 'a {
    x.iter().copied().zip(y.iter().copied())
}

/// An estimate, so that layout needs no font.
pub(super) fn text_width(text: &str) -> f64 {
    text.chars().count() as f64 * LABEL_SIZE * 0.6
}

pub(super) fn widest(ticks: &[Tick]) -> f64 {
    ticks.iter().map(|tick| text_width(&tick.label)).fold(0.0, f64::max)
}

fn fractions(area: Area, (x, y): Point) -> [f64; 2] {
    [(x - area.left) / area.width(), (area.bottom - y) / area.height()]
}

/// The points that the axes must reach to show all of a shape.
fn extent(shape: &Shape) -> Vec<Point> {
    match shape {
        Shape::Line { x, y, .. } | Shape::Scatter { x, y, .. } => points(x, y).collect(),
        Shape::Bars { x, heights, width } => {
            points(x, heights).flat_map(|(x, height)| [(x - width / 2.0, 0.0), (x + width / 2.0, height)]).collect()
        }
        Shape::Image { rows, columns, x, y, .. } => points(&edges(*x, *columns), &edges(*y, *rows)).collect(),
    }
}

/// The outer edges of `count` cells, from the centres of the first and the last.
fn edges([first, last]: [f64; 2], count: usize) -> [f64; 2] {
    let half = if count > 1 && first != last { (last - first) / (count - 1) as f64 / 2.0 } else { 0.5 };
    [first - half, last + half]
}

fn cell(value: f64, centres: [f64; 2], count: usize) -> Option<usize> {
    let [start, end] = edges(centres, count);
    let index = (value - start) / (end - start) * count as f64;
    (0.0..count as f64).contains(&index).then_some(index as usize)
}
