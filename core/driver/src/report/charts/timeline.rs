//! One call over time: the host, the copies and the GPU, each in a lane.

use std::ops::Range;

use mat2cuda_compile::metrics::{Line, Step};

use crate::Recording;
use crate::report::drawing::{TEXT_SIZE, text_width};
use crate::report::units::{bytes, time};
use crate::report::{Anchor, Drawing, Ink, Target};
use crate::worker::{Interval, IntervalKind};

const LANES: [&str; 3] = ["Host", "Copies", "GPU"];
const LANE_HEIGHT: f32 = 38.0;
const TOP: f32 = 26.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Timeline {
    intervals: Vec<Interval>,
    steps: Vec<Step>,
    end_ms: f64,
}

pub(super) fn axis(width: f32) -> Range<f32> {
    58.0..width - 12.0
}

/// The lane and the name of an interval.
pub fn interval_name(interval: &Interval, step: &Step) -> (&'static str, String) {
    let copy = |way: &str| (LANES[1], format!("{} {way}", bytes(interval.amount)));
    match interval.kind {
        IntervalKind::Host => (LANES[0], format!("line {}", step.line.line)),
        IntervalKind::Wait => (LANES[0], "waits".to_owned()),
        IntervalKind::Upload => copy("to the GPU"),
        IntervalKind::Download => copy("to the host"),
        IntervalKind::DeviceCopy => copy("within the GPU"),
        IntervalKind::Kernel | IntervalKind::Library => (LANES[2], step.name.clone()),
    }
}

/// Intervals of one lane that are too close to tell apart.
struct Run<'a> {
    first: &'a Interval,
    across: Range<f32>,
    count: usize,
}

impl Timeline {
    pub fn of(recording: &Recording) -> Timeline {
        let intervals = recording.trace.timeline.clone();
        let end_ms = intervals.iter().map(|interval| interval.start_ms + interval.ms).fold(0.0, f64::max);
        Timeline { intervals, steps: recording.listing.metrics.steps.clone(), end_ms }
    }

    pub(super) fn is_empty(&self) -> bool {
        !self.end_ms.is_normal()
    }

    pub(super) fn draw(&self, width: f32, window: Range<f64>) -> Drawing {
        let bottom = TOP + LANE_HEIGHT * LANES.len() as f32;
        let (mut drawing, axis) = (Drawing::new(width, bottom + 28.0), axis(width));
        let (from, to) = (window.start * self.end_ms, window.end * self.end_ms);
        let x = |ms: f64| axis.start + ((ms - from) / (to - from)).clamp(0.0, 1.0) as f32 * (axis.end - axis.start);
        let rough = (to - from) / f64::from((width / 110.0).max(1.0));
        let decade = 10_f64.powf(rough.log10().floor());
        let tick =
            [1.0, 2.0, 5.0].into_iter().map(|step| step * decade).find(|tick| *tick >= rough).unwrap_or(10.0 * decade);
        let ticks = (0..40).map(|number| ((from / tick).ceil() + f64::from(number)) * tick);
        for ms in ticks.take_while(|ms| *ms <= to) {
            drawing.stroke([x(ms), TOP], [x(ms), bottom + 4.0], 1.0, Ink::Rule);
            // Zoomed in, three digits would not tell ticks apart.
            let label =
                if from > 50.0 * tick { format!("+{}", time(ms - (from / tick).ceil() * tick)) } else { time(ms) };
            drawing.label([x(ms).min(width - 26.0), bottom + 15.0], Anchor::Middle, label, Ink::Faint);
        }
        let mut left = axis.start;
        for (name, ink) in [
            ("kernel", Ink::Kernel),
            ("library", Ink::Library),
            ("copy", Ink::Copy),
            ("host code", Ink::Host),
            ("waiting", Ink::Rule),
        ] {
            drawing.fill([left, 6.0, 10.0, 10.0], ink);
            drawing.label([left + 15.0, 11.0], Anchor::Start, name, Ink::Faint);
            left += 36.0 + text_width(name, TEXT_SIZE);
        }
        let mut lanes: [Vec<Run>; 3] = Default::default();
        for interval in self.intervals.iter().filter(|own| own.start_ms <= to && own.start_ms + own.ms >= from) {
            let across = x(interval.start_ms)..x(interval.start_ms + interval.ms);
            let lane = &mut lanes[match ink(interval.kind) {
                Ink::Host | Ink::Rule => 0,
                Ink::Copy => 1,
                _ => 2,
            }];
            match lane.last_mut().filter(|run| across.end - run.across.start < 2.0) {
                Some(run) => (run.across.end, run.count) = (across.end, run.count + 1),
                None => lane.push(Run { first: interval, across, count: 1 }),
            }
        }
        for (lane, (name, runs)) in LANES.into_iter().zip(lanes).enumerate() {
            let top = TOP + LANE_HEIGHT * lane as f32;
            drawing.label([axis.start - 10.0, top + LANE_HEIGHT / 2.0], Anchor::End, name, Ink::Text);
            runs.iter().for_each(|run| self.draw_run(&mut drawing, run, top));
        }
        drawing
    }

    fn draw_run(&self, drawing: &mut Drawing, run: &Run, top: f32) {
        let (step, ink) = (&self.steps[run.first.step], ink(run.first.kind));
        let (name, length) = (interval_name(run.first, step).1, (run.across.end - run.across.start - 0.6).max(1.0));
        let area = [run.across.start, top + 6.0, length, LANE_HEIGHT - 12.0];
        drawing.fill(area, ink);
        let short = name.rsplit('_').next().unwrap_or_default();
        if let Some(label) = [&name, short].into_iter().find(|label| 1.1 * text_width(label, TEXT_SIZE) + 6.0 < length)
        {
            let ink = if ink == Ink::Rule { Ink::Faint } else { Ink::Reversed };
            drawing.label([area[0] + length / 2.0, top + LANE_HEIGHT / 2.0], Anchor::Middle, label, ink);
        }
        let more = if run.count > 1 { format!(", and {} more", run.count - 1) } else { String::new() };
        let line: &Line = &step.line;
        let text = format!("{name}: {} at {line}{more}", time(run.first.ms));
        drawing.targets.push(Target { area, text, line: Some(line.clone()) });
    }
}

fn ink(kind: IntervalKind) -> Ink {
    match kind {
        IntervalKind::Host => Ink::Host,
        IntervalKind::Wait => Ink::Rule,
        IntervalKind::Kernel => Ink::Kernel,
        IntervalKind::Library => Ink::Library,
        IntervalKind::Upload | IntervalKind::Download | IntervalKind::DeviceCopy => Ink::Copy,
    }
}
