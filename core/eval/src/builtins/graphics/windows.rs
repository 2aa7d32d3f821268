//! Figures, their subplots, and saving them.

use mat2cuda_array::Value;

use super::{Figures, Handle, style};
use crate::builtins::call::{Call, MANY, Native, effect, none, one};
use crate::figure::{Axes, Tile};
use crate::{Error, Interpreter, Result, Values};

pub const NATIVES: &[Native] = &[
    effect("figure", 0..=MANY, figure),
    effect("gcf", 0..=0, |this, _| one(this.session.figures.figure_handle())),
    effect("gca", 0..=1, |this, _| one(this.session.figures.axes_handle())),
    effect("axes", 0..=MANY, |this, call| {
        let figures = &mut this.session.figures;
        let (pairs, handle) = (figures.target(call).args, figures.axes_handle());
        figures.set_pairs(handle, pairs);
        call.if_wanted(handle)
    }),
    effect("close", 0..=MANY, |this, call| {
        let figures = &mut this.session.figures;
        figures.show(this.host);
        match call.args.first() {
            Some(all) if all.as_text().is_some() => figures.open.clear(),
            named => drop(figures.open.remove(&named.and_then(figure_number).unwrap_or(figures.current))),
        }
        figures.current = figures.open.keys().last().copied().unwrap_or(0);
        call.if_wanted(1.0)
    }),
    effect("clf", 0..=2, |this, call| {
        this.session.figures.target(call);
        this.session.figures.window().figure.axes.clear();
        call.if_wanted(this.session.figures.figure_handle())
    }),
    effect("drawnow", 0..=2, |this, _| {
        this.session.figures.show(this.host);
        none()
    }),
    effect("subplot", 1..=MANY, subplot),
    effect("tiledlayout", 0..=MANY, |this, call| {
        let (rest, window) = (this.session.figures.target(call), this.session.figures.window());
        window.grid = (rest.count(0).unwrap_or(0), rest.count(1).unwrap_or(0));
        window.figure.axes.clear();
        call.if_wanted(this.session.figures.figure_handle())
    }),
    effect("nexttile", 0..=MANY, nexttile),
    effect("sgtitle", 1..=MANY, |this, call| {
        let text = this.session.figures.target(call).args.first().map(style::label);
        this.session.figures.window().figure.title = text.unwrap_or_default();
        call.if_wanted(this.session.figures.figure_handle().decoration())
    }),
    effect("set", 1..=MANY, |this, call| {
        for handle in call.numbers(0).unwrap_or_default().into_iter().filter_map(Handle::decode) {
            this.session.figures.set_pairs(handle, &call.args[1..]);
        }
        none()
    }),
    effect("get", 2..=2, |this, call| {
        let handle = Handle::of(&call.args[0]).unwrap_or(Handle { figure: 1, axes: None, layer: None });
        one(this.session.figures.get(handle, &call.text(1)?))
    }),
    effect("ishandle", 1..=1, is_handle),
    effect("isgraphics", 1..=2, is_handle),
    effect("isvalid", 1..=1, is_handle),
    effect("gobjects", 0..=MANY, |this, call| one(this.call_builtin("zeros", call.args.to_vec())?)),
    effect("saveas", 2..=3, |this, call| {
        this.session.figures.select(figure_number(&call.args[0]).ok_or_else(|| call.needs(0, "a figure"))?);
        save(this, &call.text(1)?, &call.text_or(2, "fig")?)
    }),
    effect("exportgraphics", 2..=MANY, |this, call| {
        let file = this.session.figures.target(call).text(0)?;
        save(this, &file, "png")
    }),
    effect("print", 0..=MANY, |this, call| {
        let words = this.session.figures.target(call).words()?;
        let format = words.iter().find_map(|word| word.strip_prefix("-d")).unwrap_or("png");
        words.iter().find(|word| !word.starts_with('-')).map_or_else(none, |file| save(this, file, format))
    }),
    effect("savefig", 0..=MANY, |this, _| save(this, "figure", "fig")),
];

impl Figures {
    fn figure_handle(&mut self) -> Handle {
        Handle { figure: self.window().figure.number, axes: None, layer: None }
    }

    /// Makes current the axes at a tile, replacing any others that it overlaps.
    fn place(&mut self, tile: Tile) -> Handle {
        let window = self.window();
        let overlap = |start: f64, length: f64, other: f64, other_length: f64| {
            (start + length).min(other + other_length) - start.max(other) > 1e-6
        };
        let covers = |other: Tile| {
            overlap(tile.left, tile.width, other.left, other.width)
                && overlap(tile.top, tile.height, other.top, other.height)
        };
        let all = &mut window.figure.axes;
        all.retain(|axes| axes.tile == tile || !covers(axes.tile));
        window.current = all.iter().position(|axes| axes.tile == tile).unwrap_or(all.len());
        if window.current == all.len() {
            all.push(Axes { tile, ..Axes::default() });
        }
        self.axes_handle()
    }
}

fn is_handle(_: &mut Interpreter, call: Call) -> Result<Values> {
    one(Handle::of(&call.args[0]).is_some() || matches!(call.args[0], Value::Object(_)))
}

/// Numbers too large for a handle share the highest ones.
fn figure_number(value: &Value) -> Option<u32> {
    let plain = value.as_f64().filter(|&number| number >= 1.0 && value.as_text().is_none()).map(|number| number as u32);
    let fitted = |number: u32| if number > Handle::MAX_FIGURE { Handle::MAX_FIGURE - number % 997 } else { number };
    Handle::of(value).map(|handle| handle.figure).or(plain.map(fitted))
}

fn figure(this: &mut Interpreter, call: Call) -> Result<Values> {
    let (figures, named) = (&mut this.session.figures, call.args.first().and_then(figure_number));
    let unused = (1..Handle::MAX_FIGURE).find(|number| !figures.open.contains_key(number));
    figures.select(named.or(unused).unwrap_or(Handle::MAX_FIGURE));
    let handle = figures.figure_handle();
    figures.set_pairs(handle, &call.args[usize::from(named.is_some())..]);
    call.if_wanted(handle)
}

/// The tile that spans these one-based cells of a grid, counted along its rows.
fn tile(rows: usize, columns: usize, cells: &[f64]) -> Result<Tile> {
    if cells.is_empty() || cells.iter().any(|&cell| !(1.0..=rows as f64 * columns as f64).contains(&cell)) {
        return Err(Error::argument(format!("a {rows}x{columns} grid of subplots has no position {cells:?}")));
    }
    let span = |part: &dyn Fn(usize) -> usize, count: usize| {
        let parts = cells.iter().map(|&cell| part(cell as usize - 1));
        let (first, last) = (parts.clone().min().unwrap_or(0), parts.max().unwrap_or(0));
        (first as f64 / count as f64, (last - first + 1) as f64 / count as f64)
    };
    let ((left, width), (top, height)) = (span(&|cell| cell % columns, columns), span(&|cell| cell / columns, rows));
    Ok(Tile { left, top, width, height })
}

fn subplot(this: &mut Interpreter, call: Call) -> Result<Values> {
    let figures = &mut this.session.figures;
    let (rest, first) = (figures.target(call), call.args[0].as_text());
    let packed = first.as_ref().map_or(call.args[0].as_f64(), |digits| digits.parse().ok()).map(|code| code as usize);
    let handle = match (rest.args, packed) {
        ([], _) => figures.axes_handle(),
        ([_], Some(code)) => figures.place(tile(code / 100, code / 10 % 10, &[(code % 10) as f64])?),
        _ if first.is_some() => {
            let [left, bottom, width, height] =
                rest.read(1, "a position", |arg| arg.to_array().ok()?.to_f64s()[..].try_into().ok())?;
            figures.place(Tile { left, top: 1.0 - bottom - height, width, height })
        }
        _ => figures.place(tile(rest.count(0)?, rest.count(1)?, &rest.numbers(2)?)?),
    };
    call.if_wanted(handle)
}

/// Without a fixed grid, or past its end, the tiles flow into one that is nearly square.
fn nexttile(this: &mut Interpreter, call: Call) -> Result<Values> {
    let figures = &mut this.session.figures;
    let (named, window) = (figures.target(call).args.first().and_then(Value::as_f64), figures.window());
    let (count, (mut rows, mut columns)) = (window.figure.axes.len() + 1, window.grid);
    if named.is_none() && count > rows.saturating_mul(columns) {
        columns = (count as f64).sqrt().ceil() as usize;
        rows = count.div_ceil(columns);
        for (at, axes) in window.figure.axes.iter_mut().enumerate() {
            axes.tile = tile(rows, columns, &[at as f64 + 1.0])?;
        }
    }
    call.if_wanted(figures.place(tile(rows, columns, &[named.unwrap_or(count as f64)])?))
}

/// A picture that cannot be saved is no reason to end a test, so failure is a warning.
fn save(this: &mut Interpreter, file: &str, format: &str) -> Result<Values> {
    let mut path = this.absolute(file);
    if path.extension().is_none() {
        path.set_extension(format.replace("jpeg", "jpg").replace(['/', '\\'], ""));
    }
    match this.host.save_figure(&this.session.figures.window().figure, &path) {
        Err(error) if error.is_catchable() => {
            this.warn("MATLAB:saveas:notSaved", &format!("`{file}` was not saved: {error}"))
        }
        result => result?,
    }
    none()
}
