//! Plotting commands. They record [`Figure`]s for the host to draw; decoration that those cannot hold is ignored.

pub mod axes;
mod handle;
pub mod plots;
mod properties;
mod style;
pub mod windows;

use std::collections::BTreeMap;

pub use handle::Handle;

use super::call::Call;
use crate::Host;
use crate::figure::{Axes, Figure, Layer};

#[derive(Default)]
pub struct Figures {
    open: BTreeMap<u32, Window>,
    /// The number of the current figure; 0 before there is one.
    current: u32,
}

#[derive(Default)]
struct Window {
    figure: Figure,
    /// The position of the current axes.
    current: usize,
    /// The rows and columns of `tiledlayout`.
    grid: (usize, usize),
    /// Whether the host has not seen it as it is now.
    changed: bool,
}

impl Figures {
    /// Hands the host each figure that has changed.
    pub fn show(&mut self, host: &dyn Host) {
        for window in self.open.values_mut().filter(|window| !window.figure.axes.is_empty()) {
            if std::mem::take(&mut window.changed) {
                host.figure(&window.figure);
            }
        }
    }

    /// Makes a figure current, opening it if need be.
    fn select(&mut self, number: u32) -> &mut Window {
        self.current = number;
        let window = self.open.entry(number).or_default();
        (window.figure.number, window.changed) = (number, true);
        window
    }

    fn window(&mut self) -> &mut Window {
        self.select(self.current.max(1))
    }

    fn axes(&mut self) -> &mut Axes {
        let window = self.window();
        if window.figure.axes.is_empty() {
            window.figure.axes.push(Axes::default());
        }
        window.current = window.current.min(window.figure.axes.len() - 1);
        &mut window.figure.axes[window.current]
    }

    fn axes_handle(&mut self) -> Handle {
        self.axes();
        Handle { figure: self.current, axes: Some(self.window().current), layer: None }
    }

    fn focus(&mut self, handle: Handle) {
        let window = self.select(handle.figure);
        window.current = handle.axes.unwrap_or(window.current);
    }

    /// Makes current the figure or axes that a call starts with, and gives the rest of the call.
    fn target<'a>(&mut self, call: Call<'a>) -> Call<'a> {
        let Some(handle) = call.args.first().and_then(Handle::of) else { return call };
        self.focus(handle);
        call.skip(1)
    }

    /// The current axes, emptied unless `hold` is on.
    fn fresh_axes(&mut self) -> &mut Axes {
        let axes = self.axes();
        if !axes.hold {
            *axes = Axes { tile: axes.tile, colormap: std::mem::take(&mut axes.colormap), ..Axes::default() };
        }
        axes
    }

    fn add(&mut self, layer: Layer) -> Handle {
        let layers = &mut self.axes().layers;
        layers.push(layer);
        Handle { layer: Some(layers.len() - 1), ..self.axes_handle() }
    }
}
