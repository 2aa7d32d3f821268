//! Draws the figures that scripts record, for files and for the wizard alike.
//!
//! A [`Plot`] has two layers. Images are resampled into a backdrop of the size asked for; plotters draws everything
//! else over it, on any of its backends. Lengths are in points, measured from the top left.

mod chart;
mod colors;
mod comparison;
mod draw;
mod export;
mod geometry;
mod panel;
mod scale;
mod tex;

use mat2cuda_core::figure::Figure;

pub use chart::save_chart;
pub use colors::{Ink, Rgb};
pub use comparison::comparison;
pub use draw::draw;
pub use export::{rgb, save, svg};
pub use geometry::{Area, Point};
pub use panel::Panel;

/// plotters sizes text by its line, which it takes to be this many ems.
pub const LINE_PER_EM: f64 = 1.24;

const TITLE_HEIGHT: f64 = 30.0;

/// A figure that is ready to draw, with the part of each axes that is in view.
#[derive(Clone)]
pub struct Plot {
    title: String,
    pub panels: Vec<Panel>,
}

impl Plot {
    pub fn new(figure: Figure) -> Self {
        Plot { title: figure.title, panels: figure.axes.into_iter().map(Panel::new).collect() }
    }

    /// Where each panel's data goes in a figure of this size.
    pub fn layout(&self, size: Point) -> Vec<Area> {
        let top = if self.title.is_empty() { 0.0 } else { TITLE_HEIGHT };
        let page = Area { left: 0.0, top, right: size.0, bottom: size.1 };
        self.panels.iter().map(|panel| panel.place(page)).collect()
    }
}
