//! Follows calls of a build with probes, and times each of their steps.
//!
//! An event that reaches an idle GPU also counts the wait for the host's launch. So kernels are timed in calls of their
//! own, with the stream held before each, and only their places on the timeline come from an undisturbed call.

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::ptr::null_mut;
use std::time::{Duration, Instant};

use mat2cuda_runtime::trace::{self, Activity, Kind};

use super::card::Card;
use super::program::Program;
use super::protocol::{Call, Reply};
use super::serve::Answer;
use super::stopwatch::{Stamp, Stopwatch};
use super::timing::{Inputs, median, repeated};
use super::trace::{Interval, IntervalKind, Launch, StepTimes, Trace, Traffic};

const EACH_PASS: Duration = Duration::from_millis(60);
/// The timeline ends here; the totals go on.
const MOST_INTERVALS: usize = 20_000;
const MOST_UNREAD_LAPS: usize = 4096;

/// Something that has begun and not yet ended.
struct Open {
    interval: Interval,
    begun: Instant,
    stamp: Option<Stamp>,
}

struct Recorder<'a> {
    watch: &'a mut Stopwatch,
    holds: bool,
    trace: Trace,
    step: usize,
    origin: (Stamp, Instant),
    /// When the host last went back to its own work.
    resumed: Instant,
    open: Option<Open>,
    /// How many spans have begun inside the open one; they are part of it.
    nested: usize,
    /// Each with the latest that it can have ended.
    unread: Vec<(Interval, [Stamp; 2], f64)>,
    /// For each step, its largest launch; and for each step and array, the total and the most bytes.
    launches: BTreeMap<usize, Activity>,
    sizes: BTreeMap<(usize, usize), (f64, f64)>,
    failure: Option<Reply>,
}

pub fn trace(program: &Program, card: Option<&Card>, call: &Call, memory: &[u8], steps: usize) -> Answer<Trace> {
    let (watch, host) = (&mut Stopwatch::new(card)?, Inputs::on_host(call, memory));
    let mut pass = |inputs: &Inputs, holds| {
        let mut traces = repeated(EACH_PASS, || record(program, call, inputs, Recorder::new(watch, steps, holds)?))?;
        traces.sort_by(|a, b| a.traced_ms.total_cmp(&b.traced_ms));
        Answer::Ok(traces)
    };
    let mut warm = pass(&host, false)?;
    let mut trace = warm.swap_remove((warm.len() - 1) / 2);
    let resident = card.map(|card| Inputs::on_device(call, memory, card)).transpose()?;
    let held = pass(resident.as_ref().unwrap_or(&host), true)?;
    for (index, step) in trace.steps.iter_mut().enumerate() {
        let each = held.iter().map(|other| other.steps[index].device).filter(|device| device.count > 0);
        let each: Vec<_> = each.map(|device| device.ms / device.count as f64).collect();
        step.device.ms = if each.is_empty() { step.device.ms } else { median(each) * step.device.count as f64 };
    }
    let computes = |interval: &Interval| matches!(interval.kind, IntervalKind::Kernel | IntervalKind::Library);
    let exact = held[held.len() / 2].timeline.iter().filter(|interval| computes(interval));
    for (seen, exact) in trace.timeline.iter_mut().filter(|interval| computes(interval)).zip(exact) {
        if seen.step == exact.step && exact.ms < seen.ms {
            (seen.start_ms, seen.ms) = (seen.start_ms + seen.ms - exact.ms, exact.ms);
        }
    }
    // The GPU's intervals are read in batches, so those of the host run on past the last that fitted.
    if let Some(last) = trace.timeline.iter().rfind(|interval| trace.truncated && computes(interval)).copied() {
        trace.timeline.retain(|interval| interval.start_ms <= last.start_ms);
    }
    trace.timeline.sort_by(|a, b| a.start_ms.total_cmp(&b.start_ms));
    Ok(trace)
}

/// How often each counter of a counting build is reached in one call.
pub fn count(program: &Program, call: &Call, memory: &[u8], counters: usize) -> Answer<Vec<u64>> {
    let (inputs, mut totals) = (Inputs::on_host(call, memory), vec![0; counters]);
    // SAFETY: the types are those of `probes.h`, and `totals` has room for every counter.
    unsafe {
        let begin: trace::BeginCounting = program.function("m2c_begin_counting")?;
        let end: trace::EndCounting = program.function("m2c_end_counting")?;
        // The call that is timed is a warm one, and a first call may do more, such as filling persistent variables.
        for _ in 0..2 {
            succeeded(begin(counters))?;
            inputs.pass_to(program, call)?;
            succeeded(end(counters, totals.as_mut_ptr()))?;
        }
    }
    Ok(totals)
}

fn succeeded(status: i32) -> Answer<()> {
    if status == 0 { Ok(()) } else { Err(Reply::Failed(format!("CUDA failed with error {status} while profiling"))) }
}

fn record(program: &Program, call: &Call, inputs: &Inputs, mut recorder: Recorder) -> Answer<Trace> {
    // SAFETY: the types are those of `probes.h`, and the recorder outlives its time as the observer.
    let (describe, outcome): (trace::DescribeKernel, _) = unsafe {
        let observe: trace::Observe = program.function("m2c_observe")?;
        observe(Some(observer), (&raw mut recorder).cast());
        let outcome = inputs.pass_to(program, call);
        observe(None, null_mut());
        (program.function("m2c_describe_kernel")?, outcome)
    };
    recorder.host_work(Instant::now());
    recorder.trace.traced_ms = recorder.origin.1.elapsed().as_secs_f64() * 1e3;
    outcome.and_then(|_| recorder.failure.take().map_or_else(|| recorder.read_laps(), Err))?;
    let Recorder { mut trace, launches, sizes, .. } = recorder;
    for (step, Activity { kernel, blocks, threads, .. }) in launches {
        let mut facts = trace::KernelFacts::default();
        // SAFETY: the pointer is one that the program launched.
        succeeded(unsafe { describe(kernel, threads, &mut facts) })?;
        let trace::KernelFacts { registers, local_bytes, shared_bytes, resident_blocks } = facts;
        trace.steps[step].launch =
            Some(Launch { blocks, threads, registers, local_bytes, shared_bytes, resident_blocks });
    }
    for ((step, array), (total, most)) in sizes {
        let step = &mut trace.steps[step];
        step.arrays.push((array, total / step.runs as f64, most));
    }
    Ok(trace)
}

unsafe extern "C" fn observer(context: *mut c_void, activity: &Activity) {
    // SAFETY: the context is the recorder that `record` lent, which nothing else uses during the call.
    let recorder = unsafe { &mut *context.cast::<Recorder>() };
    if recorder.failure.is_none() {
        recorder.failure = recorder.observe(activity).err();
    }
}

impl<'a> Recorder<'a> {
    fn new(watch: &'a mut Stopwatch, steps: usize, holds: bool) -> Answer<Self> {
        let stamp = watch.stamp(null_mut())?;
        stamp.since(&stamp)?;
        let (open, unread, launches, sizes, failure) = Default::default();
        let (trace, now) = (Trace { steps: vec![StepTimes::default(); steps], ..Trace::default() }, Instant::now());
        let origin = (stamp, now);
        Ok(Recorder {
            watch,
            holds,
            trace,
            step: 0,
            origin,
            resumed: now,
            open,
            nested: 0,
            unread,
            launches,
            sizes,
            failure,
        })
    }

    fn observe(&mut self, activity: &Activity) -> Answer<()> {
        let now = Instant::now();
        let kind = match activity.kind {
            Kind::Step => {
                self.host_work(now);
                (self.step, self.resumed) = (activity.index as usize, now);
                self.trace.steps[self.step].runs += 1;
                return Ok(());
            }
            Kind::Array => {
                let (total, most) = self.sizes.entry((self.step, activity.index as usize)).or_default();
                (*total, *most) = (*total + activity.amount, most.max(activity.amount));
                return Ok(());
            }
            Kind::End => return self.end(now, activity),
            Kind::Launch => IntervalKind::Kernel,
            Kind::Library => IntervalKind::Library,
            Kind::Upload => IntervalKind::Upload,
            Kind::Download => IntervalKind::Download,
            Kind::DeviceCopy => IntervalKind::DeviceCopy,
            Kind::Wait => IntervalKind::Wait,
        };
        self.begin(now, kind, activity)
    }

    fn begin(&mut self, now: Instant, kind: IntervalKind, activity: &Activity) -> Answer<()> {
        if self.open.is_some() {
            self.nested += 1;
            return Ok(());
        }
        self.host_work(now);
        if kind == IntervalKind::Kernel
            && self.launches.get(&self.step).is_none_or(|most| most.blocks < activity.blocks)
        {
            self.launches.insert(self.step, *activity);
        }
        if self.holds && matches!(kind, IntervalKind::Kernel | IntervalKind::Library) {
            self.watch.hold(activity.stream)?;
        }
        let stamp = (kind != IntervalKind::Wait).then(|| self.watch.stamp(activity.stream)).transpose()?;
        let interval = Interval { kind, step: self.step, start_ms: 0.0, ms: 0.0, amount: activity.amount };
        self.open = Some(Open { interval, begun: Instant::now(), stamp });
        Ok(())
    }

    fn end(&mut self, now: Instant, activity: &Activity) -> Answer<()> {
        if self.nested > 0 {
            self.nested -= 1;
            return Ok(());
        }
        let Some(Open { interval, begun, stamp }) = self.open.take() else { return Ok(()) };
        if let Some(start) = stamp {
            // A download is over when it returns, and so before its last event.
            let returned_ms = (now - self.origin.1).as_secs_f64() * 1e3;
            let latest_ms = if interval.kind == IntervalKind::Download { returned_ms } else { f64::INFINITY };
            self.unread.push((interval, [start, self.watch.stamp(activity.stream)?], latest_ms));
        }
        match interval.kind {
            // On the stand-in a launch is the kernel itself.
            IntervalKind::Kernel if matches!(self.origin.0, Stamp::Device(_)) => {
                self.on_host(IntervalKind::Host, begun, now)
            }
            IntervalKind::Wait => self.on_host(IntervalKind::Wait, begun, now),
            _ => {}
        }
        if self.unread.len() >= MOST_UNREAD_LAPS {
            self.read_laps()?;
        }
        self.resumed = Instant::now();
        Ok(())
    }

    fn host_work(&mut self, until: Instant) {
        self.on_host(IntervalKind::Host, self.resumed, until);
    }

    fn on_host(&mut self, kind: IntervalKind, from: Instant, until: Instant) {
        let [start_ms, ms] = [from - self.origin.1, until - from].map(|time| time.as_secs_f64() * 1e3);
        self.add(Interval { kind, step: self.step, start_ms, ms, amount: 0.0 });
    }

    fn read_laps(&mut self) -> Answer<()> {
        for (interval, [start, end], latest_ms) in std::mem::take(&mut self.unread) {
            let end_ms = end.since(&self.origin.0)?;
            let ms = self.watch.lap(start, end)?;
            let late_ms = (end_ms - latest_ms).clamp(0.0, ms / 2.0);
            self.add(Interval { start_ms: end_ms - ms, ms: ms - late_ms, ..interval });
        }
        Ok(())
    }

    fn add(&mut self, interval: Interval) {
        const SHORTEST_SHOWN_MS: f64 = 0.001;
        let Some(step) = self.trace.steps.get_mut(interval.step) else { return };
        let add_to = |traffic: &mut Traffic| {
            (traffic.count, traffic.amount) = (traffic.count + 1, traffic.amount + interval.amount);
            traffic.ms += interval.ms;
        };
        match interval.kind {
            IntervalKind::Host => step.host_ms += interval.ms,
            IntervalKind::Wait => step.waits += 1,
            IntervalKind::Kernel | IntervalKind::Library => add_to(&mut step.device),
            IntervalKind::Upload => add_to(&mut step.uploads),
            IntervalKind::Download => add_to(&mut step.downloads),
            IntervalKind::DeviceCopy => add_to(&mut step.device_copies),
        }
        if interval.ms >= SHORTEST_SHOWN_MS || !matches!(interval.kind, IntervalKind::Host | IntervalKind::Wait) {
            self.trace.truncated |= self.trace.timeline.len() == MOST_INTERVALS;
            self.trace.timeline.extend((!self.trace.truncated).then_some(interval));
        }
    }
}
