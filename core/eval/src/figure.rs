//! Figures as plain data. The interpreter records what a script draws; whoever shows it does the drawing.

use serde::{Deserialize, Serialize};

/// Red, green and blue, each from 0 to 1.
pub type Color = [f32; 3];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub number: u32,
    /// From `figure('Name', ...)`.
    pub name: String,
    /// From `sgtitle`.
    pub title: String,
    pub axes: Vec<Axes>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Axes {
    pub tile: Tile,
    /// In drawing order.
    pub layers: Vec<Layer>,
    pub hold: bool,
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    /// Empty for the default map. See [`Axes::color_range`].
    pub colormap: Vec<Color>,
    /// The values at the two ends of the colour map, when the script fixed them.
    pub color_limits: Option<[f64; 2]>,
    pub colorbar: bool,
    /// Whether to list the layers that have a `name`.
    pub legend: bool,
    pub grid: bool,
    /// `axis off`: no frame, ticks or axis labels.
    pub hidden: bool,
    /// `axis equal` or `axis image`: a unit is as long on both axes.
    pub equal: bool,
}

/// The part of its figure that a subplot takes, in fractions measured from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tile {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

impl Default for Tile {
    fn default() -> Self {
        Self { left: 0.0, top: 0.0, width: 1.0, height: 1.0 }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    pub label: String,
    /// Set when the script fixed them. An infinite end follows the data.
    pub limits: Option<[f64; 2]>,
    pub log: bool,
    /// Values grow leftwards or downwards, as y does under an image.
    pub reversed: bool,
}

/// One plotted thing. Its data may hold NaN and Inf.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    pub shape: Shape,
    /// `None` asks for the next colour of the theme.
    pub color: Option<Color>,
    /// Its legend entry.
    pub name: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    /// `marker` is MATLAB's character, such as `o`, `.` or `x`.
    Line { x: Vec<f64>, y: Vec<f64>, style: LineStyle, width: f64, marker: Option<char> },
    /// `values`, one a point or none, pick colours from the map.
    Scatter { x: Vec<f64>, y: Vec<f64>, values: Vec<f64> },
    /// Bars from zero, centred on `x`. A histogram is bars as wide as its bins.
    Bars { x: Vec<f64>, heights: Vec<f64>, width: f64 },
    /// `x` and `y` are the centres of the first and last column and row. Surfaces and contours are seen from above.
    Image { rows: usize, columns: usize, x: [f64; 2], y: [f64; 2], pixels: Pixels },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LineStyle {
    Solid,
    Dashed,
    Dotted,
    /// Markers alone.
    None,
}

/// Pixels in MATLAB's order, column after column.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Pixels {
    /// Values that pick colours from the map.
    Mapped(Vec<f32>),
    Rgb(Vec<[u8; 3]>),
}

impl Axes {
    /// The values at the two ends of the colour map: the script's, or else the finite range of the data.
    pub fn color_range(&self) -> [f64; 2] {
        let mut range = [f64::INFINITY, f64::NEG_INFINITY];
        let mut include = |value: f64| {
            if value.is_finite() {
                range = [range[0].min(value), range[1].max(value)];
            }
        };
        for layer in &self.layers {
            match &layer.shape {
                Shape::Image { pixels: Pixels::Mapped(values), .. } => values.iter().for_each(|&v| include(v.into())),
                Shape::Scatter { values, .. } => values.iter().for_each(|&v| include(v)),
                _ => {}
            }
        }
        self.color_limits.unwrap_or(match range {
            [low, high] if low < high => range,
            [low, high] if low == high => [low - 1.0, high + 1.0],
            _ => [0.0, 1.0],
        })
    }
}
