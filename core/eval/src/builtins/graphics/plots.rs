//! The commands that draw data. Three-dimensional ones are seen from above.

use mat2cuda_array::{Array, Value, transpose};

use super::axes::colors;
use super::properties::{to_pixels, white};
use super::style::{self, LineSpec};
use super::{Figures, Handle};
use crate::builtins::call::{Call, MANY, Native, effect};
use crate::figure::{Layer, LineStyle, Shape};
use crate::{Error, Interpreter, Result, Values};

pub const NATIVES: &[Native] = &[
    effect("plot", 1..=MANY, lines),
    effect("semilogx", 1..=MANY, lines),
    effect("semilogy", 1..=MANY, lines),
    effect("loglog", 1..=MANY, lines),
    effect("stairs", 1..=MANY, lines),
    effect("stem", 1..=MANY, lines),
    effect("line", 0..=MANY, lines),
    effect("plot3", 3..=MANY, lines),
    effect("errorbar", 2..=MANY, lines),
    effect("polarplot", 1..=MANY, lines),
    effect("scatter", 2..=MANY, scatter),
    effect("scatter3", 3..=MANY, scatter),
    effect("bar", 1..=MANY, bar),
    effect("barh", 1..=MANY, bar),
    effect("histogram", 1..=MANY, histogram),
    effect("image", 1..=MANY, image),
    effect("imagesc", 1..=MANY, image),
    effect("imshow", 1..=MANY, image),
    effect("pcolor", 1..=MANY, image),
    effect("surf", 1..=MANY, image),
    effect("surfc", 1..=MANY, image),
    effect("meshc", 1..=MANY, image),
    effect("waterfall", 1..=MANY, image),
    effect("contour3", 1..=MANY, image),
    effect("mesh", 1..=MANY, image),
    effect("contour", 1..=MANY, image),
    effect("contourf", 1..=MANY, image),
];

/// Removes the arrays that `args` starts with, and returns them.
fn take_arrays(args: &mut &[Value]) -> Vec<Array> {
    let arrays: Vec<_> =
        args.iter().take_while(|arg| arg.as_text().is_none()).map_while(|arg| arg.to_array().ok()).collect();
    *args = &args[arrays.len()..];
    arrays
}

fn take_spec(args: &mut &[Value]) -> LineSpec {
    let spec = args.first().and_then(LineSpec::parse);
    *args = &args[usize::from(spec.is_some())..];
    spec.unwrap_or_default()
}

/// Adds the layers, applies the name-value pairs to each, and returns their handles if they are wanted.
fn finish(figures: &mut Figures, call: Call, shapes: Vec<(Shape, LineSpec)>, pairs: &[Value]) -> Result<Values> {
    let handles: Vec<_> =
        shapes.into_iter().map(|(shape, spec)| figures.add(Layer { shape, color: spec.color, name: None })).collect();
    handles.iter().for_each(|&handle| figures.set_pairs(handle, pairs));
    let handles = Value::from(Array::column(handles.into_iter().map(Handle::number).collect()));
    Ok(std::iter::repeat_n(handles, call.nargout).collect())
}

/// The series in an array: a vector is one; a matrix has its columns, or its rows when only they are `length` long.
fn series(array: &Array, length: usize) -> Result<Vec<Vec<f64>>> {
    let dims = array.dims();
    if dims.is_vector() && (length != 1 || array.numel() == 1) {
        return Ok(vec![array.to_f64s().into_owned()]);
    }
    let by_rows = dims.len() == 2 && dims.rows() != length && dims.cols() == length;
    let array = if by_rows { transpose(&array.clone().into(), false)?.into_array()? } else { array.clone() };
    Ok(array.to_f64s().chunks(array.dims().rows().max(1)).map(<[f64]>::to_vec).collect())
}

/// Pairs of x and y. Without x, it counts from 1.
fn points(call: Call, x: Option<&Array>, y: &Array) -> Result<Vec<(Vec<f64>, Vec<f64>)>> {
    let length = |array: &Array| if array.dims().is_vector() { array.numel() } else { array.dims().rows() };
    let counted = Array::row((1..=length(y)).map(|k| k as f64).collect());
    let x = x.unwrap_or(&counted);
    let (xs, ys) = (series(x, length(y))?, series(y, length(x))?);
    let pairs: Vec<_> =
        xs.iter().cloned().cycle().zip(ys.iter().cloned().cycle()).take(xs.len().max(ys.len())).collect();
    if pairs.iter().any(|(x, y)| x.len() != y.len()) {
        return Err(Error::new(
            "MATLAB:samelen",
            format!("`{}` cannot pair {} values of x with {} of y", call.name, x.dims(), y.dims()),
        ));
    }
    Ok(pairs)
}

fn lines(this: &mut Interpreter, call: Call) -> Result<Values> {
    let figures = &mut this.session.figures;
    let (mut args, mut shapes) = (figures.target(call).args, Vec::new());
    while let arrays @ [_, ..] = &take_arrays(&mut args)[..] {
        let last = take_spec(&mut args);
        let groups: Vec<_> =
            arrays.chunks(if matches!(call.name, "plot3" | "errorbar" | "line") { arrays.len() } else { 2 }).collect();
        for (at, group) in groups.iter().enumerate() {
            let spec = if at + 1 == groups.len() { last } else { LineSpec::default() };
            let pairs = match group {
                [z] if z.is_complex() => vec![z.numbers().map(|z| (z.to_complex().re, z.to_complex().im)).unzip()],
                [x, y, ..] => points(call, Some(x), y)?,
                _ => points(call, None, &group[0])?,
            };
            let marker = spec.marker.or((call.name == "stem").then_some('o'));
            let style = spec.style.unwrap_or(if marker.is_some() { LineStyle::None } else { LineStyle::Solid });
            for (mut x, mut y) in pairs {
                if call.name == "polarplot" {
                    (x, y) =
                        x.iter().zip(&y).map(|(angle, radius)| (radius * angle.cos(), radius * angle.sin())).unzip();
                }
                shapes.push((Shape::Line { x, y, style, width: 1.0, marker }, spec));
            }
        }
    }
    let axes = if call.name == "line" { figures.axes() } else { figures.fresh_axes() };
    axes.x.log |= matches!(call.name, "semilogx" | "loglog");
    axes.y.log |= matches!(call.name, "semilogy" | "loglog");
    finish(figures, call, shapes, args)
}

fn scatter(this: &mut Interpreter, call: Call) -> Result<Values> {
    let figures = &mut this.session.figures;
    let (rest, mut shapes) = (figures.target(call), Vec::new());
    let tint = rest.args.get(if call.name == "scatter3" { 4 } else { 3 });
    for (x, y) in points(call, Some(&rest.array(0)?), &rest.array(1)?)? {
        let values = tint
            .filter(|tint| tint.numel() == x.len() && tint.as_text().is_none())
            .and_then(|tint| tint.to_array().ok());
        let color = tint
            .filter(|_| values.is_none())
            .and_then(style::color)
            .or_else(|| rest.args.iter().find_map(|arg| LineSpec::parse(arg)?.color));
        let values = values.map(|values| values.to_f64s().into_owned()).unwrap_or_default();
        shapes.push((Shape::Scatter { x, y, values }, LineSpec { color, ..LineSpec::default() }));
    }
    figures.fresh_axes();
    let pairs =
        rest.args.iter().position(|arg| arg.as_text().is_some_and(|name| name.eq_ignore_ascii_case("DisplayName")));
    finish(figures, call, shapes, &rest.args[pairs.unwrap_or(rest.args.len())..])
}

fn bar(this: &mut Interpreter, call: Call) -> Result<Values> {
    let figures = &mut this.session.figures;
    let rest = figures.target(call);
    let mut args = rest.args;
    let (arrays, spec) = (take_arrays(&mut args), take_spec(&mut args));
    let groups = match &arrays[..] {
        [x, y, ..] if y.numel() > 1 || x.numel() == 1 => points(call, Some(x), y)?,
        _ => points(call, None, &rest.array(0)?)?,
    };
    let count = groups.len() as f64;
    let shapes = groups.into_iter().enumerate().map(|(at, (x, heights))| {
        let width = 0.8 * x.windows(2).map(|pair| (pair[1] - pair[0]).abs()).reduce(f64::min).unwrap_or(1.0) / count;
        (
            Shape::Bars {
                x: x.iter().map(|x| x + (at as f64 - (count - 1.0) / 2.0) * width).collect(),
                heights,
                width,
            },
            spec,
        )
    });
    figures.fresh_axes();
    finish(figures, call, shapes.collect(), args)
}

fn histogram(this: &mut Interpreter, call: Call) -> Result<Values> {
    let mut args = this.session.figures.target(call).args;
    let data = take_arrays(&mut args).into_iter().map(Value::from);
    let bins = |pair: &&[Value]| {
        pair[0]
            .as_text()
            .is_some_and(|name| ["Bin", "NumBins", "Normalization"].iter().any(|start| name.starts_with(start)))
    };
    let options = data.chain(args.chunks_exact(2).filter(bins).flatten().cloned()).collect();
    let outputs = this.call_value(&Value::text("histcounts"), options, 2)?;
    let (heights, edges) =
        (outputs[0].to_array()?.to_f64s().into_owned(), outputs[1].to_array()?.to_f64s().into_owned());
    let width = edges.windows(2).map(|pair| pair[1] - pair[0]).reduce(f64::min).unwrap_or(1.0);
    let shape = Shape::Bars { x: edges.windows(2).map(|pair| pair[0].midpoint(pair[1])).collect(), heights, width };
    this.session.figures.fresh_axes();
    finish(&mut this.session.figures, call, vec![(shape, LineSpec::default())], args)
}

fn image(this: &mut Interpreter, call: Call) -> Result<Values> {
    let figures = &mut this.session.figures;
    let rest = figures.target(call);
    let arrays = take_arrays(&mut { rest.args });
    let (grid, picture, extra) = match &arrays[..] {
        [x, y, picture, extra @ ..] => (Some([x, y]), picture, extra.first()),
        [picture, extra @ ..] => (None, picture, extra.first()),
        [] => return Err(rest.needs(0, "an array of pixels")),
    };
    let (rows, columns) = (picture.dims().rows(), picture.dims().cols());
    let pixels = to_pixels(picture)
        .ok_or_else(|| Error::argument(format!("an image is MxN or MxNx3, not {}", picture.dims())))?;
    let ends = |dim: usize, count: usize| {
        let given = grid.and_then(|grid| grid[dim].numbers().next().zip(grid[dim].numbers().last()));
        given.map_or([1.0, count as f64], |(first, last)| [first.to_f64(), last.to_f64()])
    };
    let (axes, extra) = (figures.fresh_axes(), extra.cloned().map(Value::from));
    if call.name.starts_with("im") {
        (axes.y.reversed, axes.color_limits) = (true, extra.as_ref().and_then(style::limits));
    }
    if call.name == "imshow" {
        (axes.hidden, axes.equal, axes.colormap) = (true, true, extra.as_ref().map(colors).unwrap_or_default());
        if axes.colormap.is_empty() {
            axes.colormap = (0..=255u8).map(|level| [f32::from(level) / 255.0; 3]).collect();
        }
        axes.color_limits = axes.color_limits.or(extra.is_none().then(|| [0.0, white(picture)]));
    }
    finish(
        figures,
        call,
        vec![(Shape::Image { rows, columns, x: ends(0, columns), y: ends(1, rows), pixels }, LineSpec::default())],
        &[],
    )
}
