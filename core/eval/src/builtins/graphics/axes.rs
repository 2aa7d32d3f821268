//! Titles, limits, legends and colour maps.

use mat2cuda_array::{Array, Value};

use super::{Handle, style};
use crate::builtins::call::{Call, MANY, Native, effect, one, texts};
use crate::figure::{Axes, Shape};
use crate::{Interpreter, Result, Values};

pub const NATIVES: &[Native] = &[
    effect("title", 1..=MANY, title),
    effect("xlabel", 1..=MANY, |this, call| set_property(this, call, "xlabel")),
    effect("ylabel", 1..=MANY, |this, call| set_property(this, call, "ylabel")),
    effect("xlim", 0..=2, |this, call| set_property(this, call, "xlim")),
    effect("ylim", 0..=2, |this, call| set_property(this, call, "ylim")),
    effect("zlim", 0..=2, |this, call| set_property(this, call, "zlim")),
    effect("clim", 0..=2, |this, call| set_property(this, call, "clim")),
    effect("caxis", 0..=2, |this, call| set_property(this, call, "clim")),
    effect("hold", 0..=2, |this, call| change(this, call, |axes, rest| axes.hold = switch(rest).unwrap_or(!axes.hold))),
    effect("grid", 0..=2, |this, call| change(this, call, |axes, rest| axes.grid = switch(rest).unwrap_or(!axes.grid))),
    effect("colorbar", 0..=MANY, |this, call| {
        change(this, call, |axes, rest| axes.colorbar = switch(rest).unwrap_or(true))
    }),
    effect("cla", 0..=2, |this, call| change(this, call, |axes, _| axes.layers.clear())),
    effect("axis", 0..=MANY, axis),
    effect("legend", 0..=MANY, legend),
    effect("colormap", 0..=2, colormap),
];

/// Commands that are accepted and draw nothing.
pub const DECORATION: &str = "\
    addpoints alpha animatedline annotation area bar3 box boxplot brighten camlight campos camproj camzoom clabel \
    colororder compass daspect datetick errordlg ezplot fill fill3 findall findobj fontsize fplot getframe groot \
    heatmap hidden imshowpair isosurface light lighting linkaxes material montage movegui msgbox orient pan patch \
    pbaspect pie plotyy polar quiver quiver3 rectangle refline rotate3d shading shg slice spy stem3 streamline \
    subtitle text trimesh triplot trisurf truesize uicontrol uistack uiwait view viscircles waitbar warndlg xline \
    xtickangle xtickformat xticklabels xticks yline ytickangle ytickformat yticklabels yticks yyaxis zlabel zoom \
    zticks";

pub const DECORATE: Native = effect("a plotting command", 0..=MANY, |this, call| {
    let figure = this.session.figures.current.max(1);
    call.if_wanted(Handle { figure, axes: None, layer: None }.decoration())
});

fn switch(call: Call) -> Option<bool> {
    call.args.first().and_then(Value::as_text).map(|word| !matches!(word.as_str(), "off" | "hide" | "delete"))
}

/// Changes the axes that the call names, or else the current ones. A call on a colour bar or legend changes nothing.
fn change(this: &mut Interpreter, call: Call, change: impl FnOnce(&mut Axes, Call)) -> Result<Values> {
    let figures = &mut this.session.figures;
    if call.args.first().and_then(Handle::of).is_none_or(|handle| handle.layer.is_none()) {
        let rest = figures.target(call);
        change(figures.axes(), rest);
    }
    call.if_wanted(figures.axes_handle().decoration())
}

/// The title of a figure's handle, which is what `tiledlayout` returns, is the figure's.
fn title(this: &mut Interpreter, call: Call) -> Result<Values> {
    if Handle::of(&call.args[0]).is_some_and(|handle| handle.axes.is_none() && handle.layer.is_none()) {
        return this.call_value(&Value::text("sgtitle"), call.args.to_vec(), call.nargout);
    }
    change(this, call, |axes, rest| axes.title = rest.args.first().map(style::label).unwrap_or_default())
}

/// Sets one property of the axes, or with no value reads it.
fn set_property(this: &mut Interpreter, call: Call, name: &str) -> Result<Values> {
    let (figures, named) = (&mut this.session.figures, call.args.first().and_then(Handle::of));
    let handle = named.unwrap_or_else(|| figures.axes_handle());
    let Some(value) = call.args.get(usize::from(named.is_some())) else { return one(figures.get(handle, name)) };
    figures.set(handle, name, value);
    call.if_wanted(handle.decoration())
}

fn axis(this: &mut Interpreter, call: Call) -> Result<Values> {
    if call.nargout > 0 {
        let (figures, mut limits) = (&mut this.session.figures, Vec::new());
        let handle = figures.axes_handle();
        for name in ["xlim", "ylim"] {
            limits.extend(figures.get(handle, name).into_array()?.to_f64s().iter());
        }
        return one(Array::row::<f64>(limits));
    }
    change(this, call, |axes, rest| {
        for arg in rest.args {
            match (arg.as_text().as_deref(), arg.to_array().as_ref().map(Array::to_f64s).as_deref()) {
                (Some(word @ ("on" | "off")), _) => axes.hidden = word == "off",
                (Some(word @ ("equal" | "image" | "normal")), _) => axes.equal = word != "normal",
                (Some(word @ ("ij" | "xy")), _) => axes.y.reversed = word == "ij",
                (Some("auto" | "tight"), _) => (axes.x.limits, axes.y.limits) = (None, None),
                (None, Ok(&[left, right, bottom, top, ..])) if left < right && bottom < top => {
                    (axes.x.limits, axes.y.limits) = (Some([left, right]), Some([bottom, top]));
                }
                _ => {}
            }
        }
    })
}

fn legend(this: &mut Interpreter, call: Call) -> Result<Values> {
    const OPTIONS: [&str; 9] = [
        "location",
        "orientation",
        "fontsize",
        "interpreter",
        "box",
        "numcolumns",
        "autoupdate",
        "textcolor",
        "position",
    ];
    let listed = call.args.first().filter(|first| Handle::of(first).is_some_and(|handle| handle.layer.is_some()));
    let listed = listed.map(|_| call.numbers(0)).transpose()?;
    let rest = this.session.figures.target(call);
    let is_option = |arg: &Value| arg.as_text().is_some_and(|word| OPTIONS.contains(&word.to_lowercase().as_str()));
    let names: Vec<_> = rest.args.iter().take_while(|arg| !is_option(arg)).map_while(texts).flatten().collect();
    change(this, call.skip(call.args.len()), |axes, _| {
        if let [word] = &names[..]
            && ["on", "off", "show", "hide", "boxon", "boxoff"].contains(&word.as_str())
        {
            axes.legend = switch(rest).unwrap_or(true);
            return;
        }
        let drawn = (0..axes.layers.len()).filter(|&at| !matches!(axes.layers[at].shape, Shape::Image { .. }));
        let chosen: Vec<_> = match listed {
            Some(handles) => handles.into_iter().filter_map(|number| Handle::decode(number)?.layer).collect(),
            None => drawn.collect(),
        };
        for (at, name) in chosen.into_iter().zip(names) {
            axes.layers
                .get_mut(at)
                .into_iter()
                .for_each(|layer| layer.name = Some(name.clone()).filter(|name| !name.is_empty()));
        }
        axes.legend = true;
    })
}

/// The rows of an Nx3 matrix as colours.
pub(super) fn colors(map: &Value) -> Vec<[f32; 3]> {
    let Some(map) = map.to_array().ok().filter(|map| matches!(map.dims()[..], [_, 3])) else { return Vec::new() };
    let (parts, rows) = (map.elements::<f32>(), map.dims().rows());
    (0..rows).map(|row| [0, 1, 2].map(|column| parts[row + column * rows])).collect()
}

/// Without an axes handle, the map is the whole figure's.
fn colormap(this: &mut Interpreter, call: Call) -> Result<Values> {
    let only = call.args.first().and_then(Handle::of).and_then(|handle| handle.axes);
    let given = this.session.figures.target(call).args.first();
    let map = match given.map(|map| (map, map.as_text())) {
        Some((map, None)) => map.clone(),
        Some((_, Some(name))) if name != "default" => this.evaluate_text(&name.to_lowercase(), 1)?.swap_remove(0),
        _ => this.call_builtin("parula", Vec::new())?,
    };
    if given.is_some() {
        this.session.figures.axes();
        let all = this.session.figures.window().figure.axes.iter_mut().enumerate();
        all.filter(|(at, _)| only.is_none_or(|only| only == *at)).for_each(|(_, axes)| axes.colormap = colors(&map));
    }
    call.if_wanted(map)
}
