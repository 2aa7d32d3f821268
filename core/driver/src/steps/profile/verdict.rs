//! How fast a call is, and what limits it, in a few sentences.

use super::baseline::PATIENCE;
use super::kernels::{AT_THE_LIMIT, Bound, ratio};
use super::{KernelFigures, Profile};
use crate::report::units::{bytes, percent, time, times_as};
use crate::{Message, Severity};

/// A kernel with a smaller share of the GPU's time does not characterise the call.
const TELLING_SHARE: f64 = 0.25;

impl Profile {
    /// The first compares the GPU with the CPU.
    pub fn verdicts(&self) -> Vec<Message> {
        let (times, kernels) = (&self.times, self.kernels());
        let note = |text: String| Message::new(Severity::Note, text);
        let on_host = ratio(self.recording.host_loops_ms(), self.recording.trace.traced_ms);
        if kernels.is_empty() && times.launches == 0 && !self.recording.work.is_empty() {
            let text =
                format!("nothing runs on the GPU: the work is small or serial, and takes {}", time(times.warm_ms));
            return vec![Message::new(Severity::Warning, text)];
        }
        let mut verdicts = vec![self.against_the_cpu()];
        if on_host > 0.5 {
            verdicts
                .push(note(format!("dominated by the host: {} of a call is in loops on the CPU", percent(on_host))));
            return verdicts;
        }
        let copying = 1.0 - ratio(times.resident_ms, times.warm_ms);
        if copying > 0.5 {
            let share = percent(copying);
            verdicts.push(note(format!("dominated by copies: {share} of a warm call moves data to and from the GPU")));
        }
        verdicts.extend(self.on_the_gpu(&kernels).into_iter().map(note));
        let working_set: f64 =
            (0..self.recording.listing.metrics.arrays.len()).filter_map(|array| self.recording.bytes_of(array)).sum();
        let l2 = self.ceilings.l2_cache_bytes as f64;
        let computing: f64 =
            kernels.iter().filter(|kernel| kernel.bound == Bound::Compute).map(|kernel| kernel.ms).sum();
        if working_set <= l2 && computing < kernels.iter().map(|kernel| kernel.ms).sum::<f64>() / 2.0 {
            verdicts.push(note(format!(
                "the working set, {}, fits in the L2 cache of {}: repeated calls find it there, which flatters the figures",
                bytes(working_set),
                bytes(l2)
            )));
        }
        verdicts
    }

    fn against_the_cpu(&self) -> Message {
        let (warm, resident) = (self.times.warm_ms, self.times.resident_ms);
        let Some(cpu) = self.cpu_ms else {
            let slow = self.cpu_gave_up.then(|| format!("; the CPU did not finish two in {} s", PATIENCE.as_secs()));
            let text = format!(
                "a call takes {} with copies and {} resident{}",
                time(warm),
                time(resident),
                slow.unwrap_or_default()
            );
            return Message::new(Severity::Note, text);
        };
        let [with_copies, without] = [warm, resident].map(|gpu| times_as(ratio(cpu, gpu)));
        if cpu >= warm {
            let text = format!("the GPU is {with_copies} as fast as the CPU with copies, and {without} resident");
            return Message::new(Severity::Note, text);
        }
        let unless = if resident < cpu {
            format!("; with the data on the GPU already, the GPU is {without} as fast")
        } else {
            String::new()
        };
        Message::new(
            Severity::Warning,
            format!("the GPU loses: the CPU is {} as fast{unless}", times_as(ratio(warm, cpu))),
        )
    }

    fn on_the_gpu(&self, kernels: &[KernelFigures]) -> Vec<String> {
        let total: f64 = kernels.iter().map(|kernel| kernel.ms).sum();
        let each = ratio(total, kernels.iter().map(|kernel| kernel.launches as f64).sum());
        if kernels.iter().all(|kernel| kernel.ms < total / 2.0 || kernel.bound == Bound::Launch)
            && each > 0.0
            && each < self.ceilings.launch_ms
        {
            let (each, cost) = (time(each), time(self.ceilings.launch_ms));
            return vec![format!(
                "too little work: a kernel runs for {each} on average, and a launch with its wait costs {cost}"
            )];
        }
        let mut telling: Vec<_> = kernels.iter().filter(|kernel| kernel.ms >= TELLING_SHARE * total).collect();
        telling.sort_by(|a, b| b.ms.total_cmp(&a.ms));
        if telling.is_empty() && !kernels.is_empty() {
            let at_limit = kernels.iter().filter(|kernel| kernel.share() >= AT_THE_LIMIT).map(|kernel| kernel.ms).sum();
            let share = percent(ratio(at_limit, total));
            return vec![format!("no kernel stands out; {share} of the GPU's time is in kernels at the card's limits")];
        }
        let say = |kernel: &KernelFigures| {
            format!("`{}` ({} of the GPU's time): {}", kernel.name, percent(ratio(kernel.ms, total)), kernel.verdict)
        };
        telling.into_iter().map(say).collect()
    }
}
