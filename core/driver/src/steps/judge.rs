//! Compares each call of generated code with the interpreter's.

use std::collections::{BTreeSet, VecDeque};

use mat2cuda_array::Value;
use mat2cuda_syntax::Span;

use super::define::Recorded;
use super::diagnose::Suspects;
use super::target::Loaded;
use crate::session::{Answer, Call, Console, Places, Reference, Sources};
use crate::values::{Comparison, Mismatch};
use crate::{Check, Event, Job, Message, OutputView, Result, Severity};

/// An output passes when it is within this many times what rounding alone changes.
const ROUNDING_ALLOWANCE: f64 = 10.0;
/// Past this many times, the order of sums is no likely cause.
const ROUNDING_REACH: f64 = 1e4;
const DIFFERENCES_SHOWN: usize = 10;

pub(super) struct Judge<'a> {
    sources: &'a Sources<'a>,
    job: &'a Job,
    tolerance: Option<f64>,
    /// Whether a call's result depends on the calls before it.
    stateful: bool,
    reference: Reference<'a>,
    perturbed: Reference<'a>,
    /// How much of `history` the perturbed reference has been through.
    perturbed_calls: usize,
    recorded: VecDeque<Recorded>,
    /// The calls that the latest one depends on, and then that one.
    history: Vec<Call>,
    /// The entry points whose outputs have been sent to be viewed.
    shown: BTreeSet<usize>,
    pub first_difference: Option<Suspects>,
    pub more_differences: usize,
    pub check: Check,
}

impl<'a> Judge<'a> {
    /// `recorded` has the interpreter's answers to the first calls.
    pub fn new(
        sources: &'a Sources<'a>,
        console: &'a Console<'a>,
        loaded: &Loaded,
        recorded: Vec<Recorded>,
        tolerance: Option<f64>,
        job: &'a Job,
    ) -> Self {
        let compiled = &loaded.code.compiled;
        let stateful = compiled.has_state || compiled.code.contains("rt::random_reserve");
        Judge {
            sources,
            job,
            tolerance,
            stateful,
            reference: Reference::new(sources, console, false),
            perturbed: Reference::new(sources, console, true),
            perturbed_calls: 0,
            recorded: if stateful { VecDeque::new() } else { recorded.into() },
            history: Vec::new(),
            shown: BTreeSet::new(),
            first_difference: None,
            more_differences: 0,
            check: Check {
                device: loaded.runnable.device,
                calls: 0,
                largest_difference: 0.0,
                interpreted_seconds: 0.0,
                generated_seconds: 0.0,
                differences: Vec::new(),
                notes: Vec::from_iter(loaded.note.clone()),
            },
        }
    }

    /// Compares one call, and gives back the generated code's answer for the test to go on with.
    pub fn judge(&mut self, call: Call, (generated, seconds): (Answer, f64), site: Span) -> Result<Answer> {
        let same = |earlier: &Recorded| earlier.call == call;
        let (interpreted, interpreted_seconds) = match self.recorded.pop_front().filter(same) {
            Some(earlier) => earlier.answer,
            None => self.reference.call(&call)?,
        };
        if !self.stateful {
            (self.history, self.perturbed_calls) = (Vec::new(), 0);
        }
        self.history.push(call);
        self.check.calls += 1;
        self.check.generated_seconds += seconds;
        self.check.interpreted_seconds += interpreted_seconds;

        let mut one_fails = |side: &str, other: &str, error| {
            let mut message = self.sources.explain(error);
            message.text = format!("call {}: {side} fails where {other} does not: {}", self.check.calls, message.text);
            self.check.largest_difference = f64::INFINITY;
            self.differ(message);
        };
        match (&interpreted, &generated) {
            (Ok(interpreted), Ok(generated)) => self.compare(interpreted, generated, site)?,
            (Ok(_), Err(error)) => one_fails("the generated code", "the interpreter", error),
            (Err(error), Ok(_)) => one_fails("the interpreter", "the generated code", error),
            (Err(_), Err(_)) => {}
        }
        Ok(generated)
    }

    fn compare(&mut self, interpreted: &[Value], generated: &[Value], site: Span) -> Result<()> {
        let comparisons = compare_outputs(self.sources, self.entry(), interpreted, generated, self.tolerance);
        let agreed_so_far = self.check.agrees();
        let rounding =
            if comparisons.iter().all(Comparison::agrees) { Vec::new() } else { self.rounding(interpreted)? };
        for comparison in comparisons {
            self.check.largest_difference = self.check.largest_difference.max(comparison.difference);
            let Some(mismatch) = &comparison.mismatch else { continue };
            let moved =
                rounding.iter().find(|moved| moved.name == comparison.name).map_or(0.0, |moved| moved.difference);
            let place = Some(self.sources.resolver.locate(site));
            if comparison.is_float && moved.is_finite() && comparison.difference <= ROUNDING_ALLOWANCE * moved {
                let start = format!("`{}` is sensitive to rounding", comparison.name);
                if !self.check.notes.iter().any(|note| note.text.starts_with(&start)) {
                    let text = format!(
                        "{start}: it differs by {:.1e}, and an ulp in sums moves it by {moved:.1e}",
                        comparison.difference
                    );
                    self.check.notes.push(Message::new(Severity::Note, text).at(place));
                }
                continue;
            }
            if self.check.agrees() {
                let (calls, expected) = (self.history.clone(), interpreted.to_vec());
                let explained = comparison.difference <= ROUNDING_REACH * moved;
                let moved_by_rounding = explained.then_some(moved);
                self.first_difference = Some(Suspects {
                    calls,
                    expected,
                    tolerance: self.tolerance,
                    moved_by_rounding,
                    comparison: comparison.clone(),
                });
            }
            let text = format!("call {}: {}", self.check.calls, describe(&comparison, mismatch));
            self.differ(Message::new(Severity::Error, text).at(place));
        }
        if agreed_so_far && (self.shown.insert(self.entry()) || !self.check.agrees()) {
            let pairs = interpreted.iter().zip(generated).enumerate();
            let views = pairs.flat_map(|(at, (left, right))| {
                OutputView::all(&self.sources.output_name(self.entry(), at), left, right)
            });
            self.job.send(Event::Compared(views.collect()));
        }
        Ok(())
    }

    /// How the latest call's results change when sums and library results move by an ulp.
    fn rounding(&mut self, interpreted: &[Value]) -> Result<Vec<Comparison>> {
        let mut answer = None;
        for call in &self.history[self.perturbed_calls..] {
            answer = self.perturbed.call(call)?.0.ok();
        }
        self.perturbed_calls = self.history.len();
        Ok(answer.map_or_else(Vec::new, |moved| compare_outputs(self.sources, self.entry(), interpreted, &moved, None)))
    }

    /// The entry point of the latest call.
    fn entry(&self) -> usize {
        self.history.last().map_or(0, |call| call.entry)
    }

    fn differ(&mut self, message: Message) {
        if self.check.differences.len() < DIFFERENCES_SHOWN {
            self.check.differences.push(message);
        } else {
            self.more_differences += 1;
        }
    }
}

pub(super) fn compare_outputs(
    sources: &Sources,
    entry: usize,
    left: &[Value],
    right: &[Value],
    tolerance: Option<f64>,
) -> Vec<Comparison> {
    let pairs = left.iter().zip(right).enumerate();
    pairs
        .flat_map(|(at, (left, right))| Comparison::all(&sources.output_name(entry, at), left, right, tolerance))
        .collect()
}

fn describe(comparison: &Comparison, mismatch: &Mismatch) -> String {
    let name = &comparison.name;
    match mismatch {
        Mismatch::Type(interpreted, generated) => {
            format!("output `{name}` is {interpreted} interpreted, but {generated} from the generated code")
        }
        Mismatch::Element { subscript, interpreted, generated, count, of } => format!(
            "output `{name}{subscript}` is {interpreted} interpreted, but {generated} from the generated code \
             ({count} of {of} elements differ)"
        ),
    }
}
