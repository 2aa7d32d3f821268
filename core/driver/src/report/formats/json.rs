//! A profile as JSON, and its timeline in Chrome's trace format.

use serde::Serialize;
use serde_json::json;

use crate::report::charts::interval_name;
use crate::{Advice, KernelFigures, LineTime, Profile};

/// What is worked out from the measurements stands beside them, for scripts. Reading ignores it.
#[derive(Serialize)]
struct Document<'a> {
    verdicts: Vec<String>,
    advice: Vec<Advice>,
    kernels: Vec<KernelFigures>,
    lines: Vec<LineTime>,
    #[serde(flatten)]
    profile: &'a Profile,
}

impl Profile {
    pub fn to_json(&self) -> String {
        let verdicts = self.verdicts().into_iter().map(|verdict| verdict.text).collect();
        let (advice, kernels, lines) = (self.advice(), self.kernels(), self.recording.lines());
        serde_json::to_string(&Document { verdicts, advice, kernels, lines, profile: self }).unwrap_or_default() + "\n"
    }
}

pub(super) fn chrome_trace(profile: &Profile) -> String {
    let (recording, mut lanes) = (&profile.recording, Vec::new());
    let mut events = vec![json!({"ph": "M", "name": "process_name", "pid": 1, "args": {"name": profile.title()}})];
    for interval in &recording.trace.timeline {
        let step = &recording.listing.metrics.steps[interval.step];
        let (lane, name) = interval_name(interval, step);
        let thread = lanes.iter().position(|known| *known == lane).unwrap_or(lanes.len());
        if thread == lanes.len() {
            lanes.push(lane);
            events.push(json!({"ph": "M", "name": "thread_name", "pid": 1, "tid": thread + 1, "args": {"name": lane}}));
        }
        events.push(json!({
            "ph": "X", "name": name, "cat": interval.kind, "pid": 1, "tid": thread + 1,
            "ts": interval.start_ms * 1e3, "dur": interval.ms * 1e3,
            "args": {"line": step.line.to_string(), "code": recording.listing.code_at(&step.line)},
        }));
    }
    format!("{}\n", json!({"traceEvents": events, "displayTimeUnit": "ns"}))
}
