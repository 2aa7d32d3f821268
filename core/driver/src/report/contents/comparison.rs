//! Two profiles side by side.

use crate::report::charts::Bar;
use crate::report::units::{time, times_as};
use crate::report::{Block, Cell, Chart, Ink, Report, Section, Unit};
use crate::steps::ratio;
use crate::{LineTime, Message, Profile, Severity};

/// Two runs of the same code differ by about this much.
const NOISE: f64 = 1.05;

impl Profile {
    /// The report, which begins with a comparison if there is an earlier profile.
    pub fn report_against(&self, before: Option<&Profile>) -> Report {
        let mut report = self.report();
        report.sections.splice(..0, before.map(|before| self.comparison(before)));
        report
    }

    fn comparison(&self, before: &Profile) -> Section {
        let both = [before, self];
        let calls = |profile: &Profile| {
            let timed = profile.calls().into_iter().filter_map(|(name, ms, _)| Some((name.to_owned(), ms?)));
            [("First call".to_owned(), profile.times.first_call_ms)].into_iter().chain(timed).collect()
        };
        // Kernels are numbered afresh and lines move, so both are known by their code.
        let kernels = |profile: &Profile| {
            let listing = &profile.recording.listing;
            profile.kernels().into_iter().map(|kernel| (listing.code_at(&kernel.line).to_owned(), kernel.ms)).collect()
        };
        let lines = |profile: &Profile| {
            let timed = profile.recording.lines().into_iter().filter(LineTime::matters);
            timed.map(|own| (profile.recording.listing.code_at(&own.line).to_owned(), own.ms())).collect()
        };
        let bars = before.calls().into_iter().zip(self.calls()).take(2).flat_map(|((name, old, _), (_, new, ink))| {
            [("before", old, Ink::Faint), ("after", new, ink)].map(|(when, ms, ink)| Bar {
                label: format!("{name}, {when}"),
                ms: ms.unwrap_or(0.0),
                ink,
            })
        });
        let blocks = [
            Block::Messages(self.changes_since(before)),
            Block::Chart(Chart::bars("Before and after", bars.collect())),
            side_by_side("Calls", "Call", both.map(calls), Cell::Text),
            side_by_side("Kernels, by their first line", "Code", both.map(kernels), Cell::Code),
            side_by_side("Lines", "Code", both.map(lines), Cell::Code),
        ];
        Section::new("Comparison", blocks)
    }

    fn changes_since(&self, before: &Profile) -> Vec<Message> {
        let change = |what: &str, old: f64, new: f64| {
            let (severity, how) = match (ratio(old, new), ratio(new, old)) {
                (gain, _) if gain > NOISE => (Severity::Note, format!("{} as fast", times_as(gain))),
                (_, loss) if loss > NOISE => (Severity::Warning, format!("{} as slow", times_as(loss))),
                _ => (Severity::Note, "about as fast".to_owned()),
            };
            Message::new(severity, format!("{what} is {how} as before: {}, from {}", time(new), time(old)))
        };
        let (old, new) = (&before.times, &self.times);
        let unlike = [
            (self.title() != before.title(), format!("the earlier profile is of {}", before.title())),
            (new.input_bytes != old.input_bytes, "the two calls have inputs of different sizes or classes".to_owned()),
        ];
        let unlike = unlike.into_iter().filter(|own| own.0).map(|(_, text)| Message::new(Severity::Warning, text));
        let changes = [
            change("a call with copies", old.warm_ms, new.warm_ms),
            change("a resident call", old.resident_ms, new.resident_ms),
        ];
        changes.into_iter().chain(unlike).collect()
    }
}

/// A row for each name that either side has.
fn side_by_side(
    title: &'static str,
    first: &'static str,
    sides: [Vec<(String, f64)>; 2],
    cell: fn(String) -> Cell,
) -> Block {
    let mut rows = Vec::<(String, [Option<f64>; 2])>::new();
    for (side, times) in sides.into_iter().enumerate() {
        for (name, ms) in times {
            let at = rows.iter().position(|row| row.0 == name).unwrap_or(rows.len());
            rows.extend((at == rows.len()).then_some((name, [None; 2])));
            *rows[at].1[side].get_or_insert(0.0) += ms;
        }
    }
    let row = |(name, [old, new]): (String, [Option<f64>; 2])| {
        let gain = Cell::maybe(old.zip(new).map(|(old, new)| ratio(old, new)), Unit::Ratio);
        [cell(name), Cell::maybe(old, Unit::Milliseconds), Cell::maybe(new, Unit::Milliseconds), gain]
    };
    Block::table(title, [first, "Before", "After", "Speed-up"], rows.into_iter().map(row))
}
