//! Times as bars.

use crate::report::drawing::{TEXT_SIZE, text_width};
use crate::report::units::time;
use crate::report::{Anchor, Drawing, Ink};
use crate::steps::ratio;

const ROW: f32 = 26.0;
const FIGURE_WIDTH: f32 = 70.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    pub label: String,
    pub ms: f64,
    pub ink: Ink,
}

pub(super) fn draw(bars: &[Bar], width: f32) -> Drawing {
    let mut drawing = Drawing::new(width, ROW * bars.len() as f32 + 8.0);
    let left = bars.iter().map(|bar| 1.1 * text_width(&bar.label, TEXT_SIZE)).fold(0.0, f32::max) + 16.0;
    let longest = bars.iter().map(|bar| bar.ms).fold(0.0, f64::max);
    for (row, bar) in bars.iter().enumerate() {
        let middle = 4.0 + ROW * (row as f32 + 0.5);
        let length = (ratio(bar.ms, longest) as f32 * (width - left - FIGURE_WIDTH)).max(1.5);
        drawing.label([left - 10.0, middle], Anchor::End, &bar.label, Ink::Faint);
        drawing.fill([left, middle - 8.0, length, 16.0], bar.ink);
        drawing.label([left + length + 8.0, middle], Anchor::Start, time(bar.ms), Ink::Text);
    }
    drawing
}
