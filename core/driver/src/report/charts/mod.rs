//! The charts, which draw themselves at any width.

mod bars;
mod roofline;
mod timeline;

use std::ops::Range;

pub(super) use bars::Bar;
pub(super) use roofline::Roofline;
pub(super) use timeline::{Timeline, interval_name};

use super::Drawing;

#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    pub title: &'static str,
    kind: Kind,
}

#[derive(Clone, Debug, PartialEq)]
enum Kind {
    Bars(Vec<Bar>),
    Timeline(Timeline),
    Roofline(Roofline),
}

impl Chart {
    /// The width of a chart in a file.
    pub const WIDTH: f32 = 860.0;

    pub(super) fn bars(title: &'static str, bars: Vec<Bar>) -> Chart {
        Chart { title, kind: Kind::Bars(bars) }
    }

    pub(super) fn timeline(timeline: Timeline) -> Chart {
        Chart { title: "Timeline", kind: Kind::Timeline(timeline) }
    }

    pub(super) fn roofline(roofline: Roofline) -> Chart {
        Chart { title: "Roofline", kind: Kind::Roofline(roofline) }
    }

    pub(super) fn is_empty(&self) -> bool {
        match &self.kind {
            Kind::Bars(bars) => bars.is_empty(),
            Kind::Timeline(timeline) => timeline.is_empty(),
            Kind::Roofline(roofline) => roofline.is_empty(),
        }
    }

    /// A title as the stem of a file's name.
    pub fn stem_of(title: &str) -> String {
        title.to_lowercase().replace(' ', "-")
    }

    /// Where along its width the chart's time runs, if it has a time that can be zoomed.
    pub fn time_axis(&self, width: f32) -> Option<Range<f32>> {
        matches!(self.kind, Kind::Timeline(_)).then(|| timeline::axis(width))
    }

    pub fn whole(&self) -> Drawing {
        self.draw(Chart::WIDTH, 0.0..1.0)
    }

    /// `window` is the part of the time axis to show.
    pub fn draw(&self, width: f32, window: Range<f64>) -> Drawing {
        match &self.kind {
            Kind::Bars(bars) => bars::draw(bars, width),
            Kind::Timeline(timeline) => timeline.draw(width, window),
            Kind::Roofline(roofline) => roofline.draw(width),
        }
    }
}
