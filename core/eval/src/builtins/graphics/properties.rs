//! `set`, `get`, `handle.Name` and the name-value pairs of plotting commands.

use mat2cuda_array::{Array, Value};

use super::style::{self, LineSpec};
use super::{Figures, Handle};
use crate::figure::{Axes, Axis, Layer, Pixels, Shape};

impl Figures {
    pub(super) fn set_pairs(&mut self, handle: Handle, pairs: &[Value]) {
        for pair in pairs.chunks_exact(2) {
            self.set(handle, &pair[0].as_text().unwrap_or_default(), &pair[1]);
        }
    }

    pub fn set(&mut self, handle: Handle, name: &str, value: &Value) {
        let (Some(window), name) = (self.open.get_mut(&handle.figure), name.to_lowercase()) else { return };
        window.changed = true;
        match (handle.axes.and_then(|at| window.figure.axes.get_mut(at)), handle.layer) {
            (Some(axes), Some(at)) => {
                axes.layers.get_mut(at).into_iter().for_each(|layer| set_layer(layer, &name, value))
            }
            (Some(axes), None) => set_axes(axes, &name, value),
            (None, None) if name == "name" => window.figure.name = style::label(value),
            _ => {}
        }
    }

    /// A property that is not recorded reads as a handle, which scripts can compute with, index by name and set.
    pub fn get(&mut self, handle: Handle, name: &str) -> Value {
        let axes = self.open.get_mut(&handle.figure).and_then(|window| window.figure.axes.get_mut(handle.axes?));
        let row = |numbers: &[f64]| Array::row(numbers.to_vec()).into();
        match (name.to_lowercase().as_str(), axes) {
            ("number", _) => f64::from(handle.figure).into(),
            ("xlim", Some(axes)) => row(&extent(axes, 0)),
            ("ylim", Some(axes)) => row(&extent(axes, 1)),
            ("clim", Some(axes)) => row(&axes.color_range()),
            (name, _) if name.ends_with("lim") || name == "papersize" => row(&[0.0, 1.0]),
            (name, _) if name.ends_with("position") || name == "screensize" => row(&[1.0, 1.0, 560.0, 420.0]),
            ("color", _) => row(&[0.0; 3]),
            _ => handle.decoration().into(),
        }
    }
}

/// The limits of the x (0) or y (1) axis: the script's, or else those of the data.
fn extent(axes: &Axes, dim: usize) -> [f64; 2] {
    let data = axes.layers.iter().flat_map(|layer| match &layer.shape {
        Shape::Line { x, y, .. } | Shape::Scatter { x, y, .. } | Shape::Bars { x, heights: y, .. } => [&x[..], y][dim],
        Shape::Image { x, y, .. } => [x, y][dim],
    });
    let finite = data.copied().filter(|value| value.is_finite());
    let range = finite.clone().reduce(f64::min).zip(finite.reduce(f64::max)).filter(|(low, high)| low < high);
    [&axes.x, &axes.y][dim].limits.or(range.map(<[f64; 2]>::from)).unwrap_or([0.0, 1.0])
}

fn set_axes(axes: &mut Axes, name: &str, value: &Value) {
    match (name, name.split_at_checked(1)) {
        ("clim", _) => axes.color_limits = style::limits(value),
        ("visible", _) => axes.hidden = style::label(value) == "off",
        ("nextplot", _) => axes.hold = style::label(value) == "add",
        (_, Some(("x", name))) => set_axis(&mut axes.x, name, value),
        (_, Some(("y", name))) => set_axis(&mut axes.y, name, value),
        _ => {}
    }
}

fn set_axis(axis: &mut Axis, name: &str, value: &Value) {
    match name {
        "lim" => axis.limits = style::limits(value),
        "scale" => axis.log = style::label(value) == "log",
        "dir" => axis.reversed = style::label(value) == "reverse",
        "label" => axis.label = style::label(value),
        _ => {}
    }
}

fn set_layer(layer: &mut Layer, name: &str, value: &Value) {
    let numbers = value.to_array().map(|array| array.to_f64s().into_owned()).unwrap_or_default();
    let spec = LineSpec::parse(value).unwrap_or_default();
    match (name, &mut layer.shape) {
        ("color" | "facecolor", _) => layer.color = style::color(value),
        ("displayname", _) => layer.name = Some(style::label(value)),
        ("linewidth", Shape::Line { width, .. }) => *width = value.as_f64().unwrap_or(*width),
        ("linestyle", Shape::Line { style, .. }) => *style = spec.style.unwrap_or(*style),
        ("marker", Shape::Line { marker, .. }) => *marker = spec.marker,
        ("xdata" | "ydata", Shape::Line { x, y, .. } | Shape::Scatter { x, y, .. }) => {
            let (set, other) = if name == "xdata" { (x, y) } else { (y, x) };
            other.resize(numbers.len(), f64::NAN);
            *set = numbers;
        }
        ("cdata", Shape::Image { rows, columns, pixels, .. }) => {
            if let Some(picture) = value.to_array().ok().as_ref().and_then(to_pixels) {
                (*rows, *columns, *pixels) = (value.dims().rows(), value.dims().cols(), picture);
            }
        }
        _ => {}
    }
}

/// `None` unless the array is MxN or MxNx3.
pub(super) fn to_pixels(picture: &Array) -> Option<Pixels> {
    let values = picture.elements::<f32>();
    match picture.dims()[2..] {
        [] => Some(Pixels::Mapped(values.into_owned())),
        [3] => {
            let (count, scale) = (values.len() / 3, 255.0 / white(picture) as f32);
            Some(Pixels::Rgb(
                (0..count)
                    .map(|at| [0, 1, 2].map(|plane| (values[at + plane * count] * scale).round() as u8))
                    .collect(),
            ))
        }
        _ => None,
    }
}

/// The value of full brightness in a picture's class.
pub(super) fn white(picture: &Array) -> f64 {
    picture.class().range().filter(|_| picture.class().is_integer()).map_or(1.0, |(_, top)| top as f64)
}
