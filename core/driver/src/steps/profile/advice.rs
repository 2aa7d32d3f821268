//! What to change. The same rules serve a profile, which ranks by time, and a listing alone, which ranks by guessed work.

use std::collections::BTreeMap;

use mat2cuda_compile::RemarkKind;
use mat2cuda_compile::metrics::{ArrayUse, Line, Role, Step, StepKind};
use serde::Serialize;

use super::kernels::{AT_THE_LIMIT, Bound, ratio};
use super::{KernelFigures, Profile, Topic};
use crate::Listing;
use crate::report::units::{bytes, count, time};

/// Less of a warm call than this is not worth a change.
const LEAST_SHARE: f64 = 0.01;
/// Without a profile: the least work, in additions, that is worth a mention; and what a launch or a copy is worth.
const LEAST_WORK: f64 = 2_000.0;
const LAUNCH_WORK: f64 = 10_000.0;
/// Without a profile: fewer threads than this fill no current card, and a kernel with less work is over at once.
const FEW_THREADS: f64 = 16_384.0;
const BRIEF_KERNEL_WORK: f64 = 10e6;
const LARGE_TEMPORARY_BYTES: f64 = 1e6;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Advice {
    pub topic: Topic,
    #[serde(flatten)]
    pub line: Line,
    /// An estimate of the most that the change could save in a call. None without a profile, and for memory.
    pub at_stake_ms: Option<f64>,
    pub text: String,
    /// What to change.
    pub hint: String,
}

struct Adviser<'a> {
    listing: &'a Listing,
    profile: Option<&'a Profile>,
    kernels: Vec<KernelFigures>,
    /// Each with its time at stake, or without a profile its work.
    found: Vec<(f64, Advice)>,
}

impl Profile {
    /// The most time at stake first, and then the largest temporaries.
    pub fn advice(&self) -> Vec<Advice> {
        Adviser { listing: &self.recording.listing, profile: Some(self), kernels: self.kernels(), found: Vec::new() }
            .all()
    }
}

impl Listing {
    /// What can be said without running the code.
    pub fn advice(&self) -> Vec<Advice> {
        Adviser { listing: self, profile: None, kernels: Vec::new(), found: Vec::new() }.all()
    }
}

fn named(array: &ArrayUse) -> String {
    if array.name.is_empty() { "an intermediate result".to_owned() } else { format!("`{}`", array.name) }
}

impl<'a> Adviser<'a> {
    /// Those that the test's call may reach. A profile knows better, by their times.
    fn steps(&self) -> impl Iterator<Item = (usize, &'a Step)> + use<'a> {
        let profiled = self.profile.is_some();
        self.listing.metrics.steps.iter().enumerate().filter(move |(_, step)| profiled || !step.fallback)
    }

    fn all(mut self) -> Vec<Advice> {
        for (index, step) in self.steps() {
            match step.kind {
                StepKind::HostLoop => self.serial_loop(index, step),
                StepKind::Kernel => self.kernel(index, step),
                _ => {}
            }
        }
        self.launch_bound_loops();
        self.copies_in_loops();
        self.keep_on_gpu();
        self.found.sort_by(|a, b| b.0.total_cmp(&a.0));
        self.merge_few_threads();
        let mut advice = Vec::<Advice>::new();
        for (_, one) in std::mem::take(&mut self.found) {
            // A function with several signatures has each line several times.
            advice
                .extend(advice.iter().all(|other| (other.topic, &other.line) != (one.topic, &one.line)).then_some(one));
        }
        advice.extend(self.temporaries());
        advice
    }

    /// Small inputs starve every kernel alike, so the worst speaks for all.
    fn merge_few_threads(&mut self) {
        let starved: Vec<_> = self.found.extract_if(.., |(_, one)| one.topic == Topic::FewThreads).collect();
        let Some((_, worst)) = starved.first() else { return };
        let others = match starved.len() - 1 {
            0 => String::new(),
            1 => "; one other kernel is short of threads too".to_owned(),
            more => format!("; {more} other kernels are short of threads too"),
        };
        self.add(worst.topic, &worst.line, starved.iter().map(|one| one.0).sum(), format!("{}{others}", worst.text));
        self.found.sort_by(|a, b| b.0.total_cmp(&a.0));
    }

    fn add(&mut self, topic: Topic, line: &Line, stake: f64, text: String) {
        let least = self.profile.map_or(LEAST_WORK, |profile| LEAST_SHARE * profile.times.resident_ms);
        let at_stake_ms = self.profile.map(|profile| stake.min(profile.times.warm_ms));
        let advice = Advice { topic, line: line.clone(), at_stake_ms, text, hint: topic.remedy().to_owned() };
        self.found.extend((stake >= least).then_some((stake, advice)));
    }

    /// The first of these loops that the compiler left in order, with its reason.
    fn why_serial<'l>(&self, loops: &'l [Line]) -> Option<(&'l Line, &str)> {
        loops.iter().find_map(|line| {
            let mut remarks = self.listing.remarks_at(line);
            let remark = remarks.find(|remark| matches!(remark.kind, RemarkKind::Serial | RemarkKind::Warning))?;
            Some((line, remark.text.trim_start_matches("in order: ")))
        })
    }

    fn serial_loop(&mut self, index: usize, step: &Step) {
        let stake = self.profile.map_or(step.runs * step.cost, |profile| profile.recording.trace.steps[index].host_ms);
        let is_long = self.profile.is_some_and(|profile| stake > 10.0 * profile.ceilings.launch_ms);
        let why_on_host = self.listing.remarks_at(&step.line).find(|remark| remark.kind == RemarkKind::Host);
        let (line, text) = match (self.why_serial(&step.loops_within), why_on_host) {
            (Some((line, reason)), _) => (line, format!("this loop runs in order on the CPU: {reason}")),
            (None, Some(remark)) if is_long => (&step.line, format!("this runs {}", remark.text)),
            (None, None) if is_long => (&step.line, "this line's loop runs in order on the CPU".to_owned()),
            _ => return,
        };
        self.add(Topic::SerialLoop, line, stake, text);
    }

    fn kernel(&mut self, index: usize, step: &Step) {
        let figures = self.kernels.iter().find(|kernel| kernel.step == index).cloned();
        let work = self.profile.map(|profile| &profile.recording.work[index]);
        // All of its time, and the part that the card's limits do not explain.
        let (whole, slack) = match (&figures, self.profile) {
            (Some(kernel), _) if kernel.share() >= AT_THE_LIMIT => (kernel.ms, 0.0),
            (Some(kernel), _) => (kernel.ms, kernel.ms * (1.0 - kernel.share())),
            (None, Some(_)) => return,
            // The GPU gets through work about this much faster than the host.
            (None, None) => (step.runs * step.cost / 100.0, step.runs * step.cost / 100.0),
        };
        let (name, arrays) = (&step.name, &self.listing.metrics.arrays);
        let threads = figures.as_ref().map(|kernel| kernel.threads).or(step.threads.value()).unwrap_or(f64::INFINITY);
        let starved = |kernel: &KernelFigures| {
            kernel.bound == Bound::Threads || kernel.bound == Bound::Launch && threads < FEW_THREADS
        };
        if figures.as_ref().map_or(threads < FEW_THREADS, starved) {
            let card = self.profile.map_or("a GPU runs tens of thousands".to_owned(), |own| {
                format!("this card runs {}", count(own.capacity()))
            });
            let text = format!("`{name}` has only {} threads, and {card} at once", count(threads));
            match self
                .why_serial(&step.loops_within)
                .filter(|_| figures.as_ref().is_none_or(|kernel| kernel.bound == Bound::Threads))
            {
                Some((line, reason)) => {
                    self.add(Topic::SerialLoop, line, slack, format!("{text}; this loop in it runs in order: {reason}"))
                }
                None => self.add(Topic::FewThreads, &step.line, slack, text),
            }
        }
        if let Some(strided) = step.strided.first() {
            let share = work.map_or(1.0, |work| ratio(work.strided_bytes, work.accessed_bytes));
            let (array, apart) = (named(&arrays[strided.array]), count(strided.stride));
            let text = format!("neighbouring threads of `{name}` use elements of {array} that are {apart} apart");
            self.add(Topic::Uncoalesced, &strided.line, slack * share, text);
        }
        if let Some(spilled) =
            self.listing.resources.get(name).map(|own| own.spill_bytes).filter(|&spilled| spilled > 0)
        {
            let text =
                format!("`{name}` is short of registers, so each thread spills {} to memory", bytes(spilled.into()));
            self.add(Topic::Spills, &step.line, slack * (f64::from(spilled) / 256.0).min(1.0), text);
        }
        if let Some(line) = &step.stray_double {
            let share = work.map_or(1.0, |work| ratio(work.operations.fp64, work.operations.total()));
            // Single is twice as fast on data-centre cards, and up to 64 times on others.
            let saved = self
                .profile
                .map_or(0.5, |profile| 1.0 - ratio(profile.ceilings.fp64_gflops, profile.ceilings.fp32_gflops));
            let text = format!("`{name}` reads single arrays, but this line works in double");
            self.add(Topic::StrayDouble, line, whole * share * saved, text);
        }
    }

    fn launch_bound_loops(&mut self) {
        let mut loops = BTreeMap::<&Line, (f64, f64)>::new();
        for (index, step) in self.steps() {
            let (Some(around), StepKind::Kernel | StepKind::Library) = (step.loops_around.last(), step.kind) else {
                continue;
            };
            let (launches, stake) = match (self.profile, self.kernels.iter().find(|kernel| kernel.step == index)) {
                (Some(profile), Some(kernel))
                    if kernel.ms < 2.0 * profile.ceilings.launch_ms * kernel.launches as f64 =>
                {
                    let (card, waits) = (&profile.ceilings, profile.recording.trace.steps[index].waits);
                    let each = if waits > 0 { card.launch_ms } else { card.queued_launch_ms };
                    (kernel.launches as f64, each * kernel.launches as f64)
                }
                (None, _)
                    if step.kind == StepKind::Kernel
                        && step.threads.value().is_some()
                        && step.cost < BRIEF_KERNEL_WORK =>
                {
                    (step.runs, step.runs * LAUNCH_WORK)
                }
                _ => continue,
            };
            let total = loops.entry(around).or_default();
            *total = (total.0 + launches, total.1 + stake);
        }
        for (line, (launches, stake)) in loops.into_iter().filter(|(_, (launches, _))| *launches >= 8.0) {
            let launches = if self.profile.is_some() { count(launches) } else { "many".to_owned() };
            let reason =
                self.why_serial(std::slice::from_ref(line)).map(|(_, reason)| format!("; it runs in order: {reason}"));
            let text = format!("this loop makes {launches} launches, each with too little work to hide its cost");
            self.add(Topic::LaunchBound, line, stake, text + &reason.unwrap_or_default());
        }
    }

    fn copies_in_loops(&mut self) {
        let metrics = &self.listing.metrics;
        let foreseen = metrics.transfers.iter().filter(|transfer| transfer.in_loop);
        let Some(profile) = self.profile else {
            for transfer in foreseen.filter(|transfer| !metrics.arrays[transfer.array].fallback) {
                let size = metrics.arrays[transfer.array].bytes.value().unwrap_or(0.0);
                let text = format!("on each trip, {}", transfer.reason);
                self.add(Topic::CopiesInLoop, &transfer.line, 100.0 * (LAUNCH_WORK + size / 8.0), text);
            }
            return;
        };
        for (step, times, _) in profile.recording.steps().filter(|(step, ..)| step.kind != StepKind::Return) {
            let (up, down) = (times.uploads, times.downloads);
            // A step that runs once brings each of its arrays over in any case.
            let unavoidable =
                if step.kind == StepKind::HostLoop && times.runs == 1 { 16 } else { step.reads.len() + 2 };
            if up.count + down.count > unavoidable as u64 {
                let reason =
                    foreseen.clone().find(|transfer| transfer.line == step.line).map(|own| format!(": {}", own.reason));
                let (copies, moved) = (count((up.count + down.count) as f64), bytes(up.amount + down.amount));
                let text =
                    format!("{copies} copies between host and GPU, {moved} in all{}", reason.unwrap_or_default());
                self.add(Topic::CopiesInLoop, &step.line, up.ms + down.ms, text);
            }
        }
    }

    fn keep_on_gpu(&mut self) {
        let Some(profile) = self.profile.filter(|_| !self.kernels.is_empty()) else { return };
        let size = |index: usize| profile.recording.bytes_of(index).unwrap_or(0.0);
        let arrays = self.listing.metrics.arrays.iter().enumerate();
        let mut crossing: Vec<_> = arrays
            .filter(|(index, array)| matches!(array.role, Role::Input | Role::Output) && size(*index) > 0.0)
            .collect();
        crossing.sort_by(|a, b| size(b.0).total_cmp(&size(a.0)));
        let stake = profile.times.warm_ms - profile.times.resident_ms;
        let Some((_, largest)) = crossing.first().filter(|_| stake > 0.1 * profile.times.warm_ms) else { return };
        let list: Vec<_> = crossing
            .iter()
            .take(4)
            .map(|(index, array)| format!("{} ({})", named(array), bytes(size(*index))))
            .collect();
        let text = format!("every call copies {} across the bus, which adds {}", list.join(", "), time(stake));
        self.add(Topic::KeepOnGpu, &largest.line, stake, text);
    }

    fn temporaries(&self) -> Option<Advice> {
        let size = |index, array: &ArrayUse| {
            self.profile
                .map_or(array.bytes.value().filter(|_| !array.fallback), |profile| profile.recording.bytes_of(index))
        };
        let arrays = self.listing.metrics.arrays.iter().enumerate().filter(|(_, array)| array.role == Role::Temporary);
        let mut large: Vec<_> = arrays.filter_map(|(index, array)| Some((size(index, array)?, array))).collect();
        large.retain(|(size, _)| *size >= LARGE_TEMPORARY_BYTES);
        large.sort_by(|a, b| b.0.total_cmp(&a.0));
        let each =
            |(size, array): &(f64, &ArrayUse)| format!("{} ({}, line {})", named(array), bytes(*size), array.line.line);
        let list: Vec<_> = large.iter().take(3).map(each).collect();
        let (topic, text) = (Topic::Temporaries, format!("these take the most memory on the GPU: {}", list.join(", ")));
        Some(Advice {
            topic,
            line: large.first()?.1.line.clone(),
            at_stake_ms: None,
            text,
            hint: topic.remedy().into(),
        })
    }
}
