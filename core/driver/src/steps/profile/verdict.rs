//! What a call's times mean.

use crate::{Ceilings, Message, Severity, Times};

/// A call this near to the card's measured rate is limited by memory.
const NEAR_THE_LIMIT: f64 = 0.85;
/// About what a launch and the wait for it cost, whatever the kernel does.
const LAUNCH_MS: f64 = 0.015;

pub(super) fn on(times: &Times, cpu_ms: Option<f64>, ceilings: &Ceilings) -> Vec<Message> {
    let mut verdicts = Vec::new();
    let mut say = |text: String, hint: Option<&str>| {
        verdicts.push(Message { hint: hint.map(str::to_owned), ..Message::new(Severity::Note, text) });
    };
    if let Some(cpu_ms) = cpu_ms.filter(|cpu_ms| *cpu_ms < times.warm_ms) {
        let unless = if times.resident_ms < cpu_ms { ", unless the data is on the device already" } else { "" };
        say(format!("the GPU loses: the CPU is {:.1} times as fast{unless}", times.warm_ms / cpu_ms), None);
    }
    let copying = 1.0 - times.resident_ms / times.warm_ms;
    if copying > 0.5 {
        let hint = "compile more of the program into this function, or pass device arrays from C++ or Python";
        say(
            format!("dominated by copies: {:.0}% of a warm call moves data to and from the GPU", 100.0 * copying),
            Some(hint),
        );
    }

    // No call can do less than read its inputs and write its outputs.
    let bytes = times.input_bytes + times.output_bytes;
    let only_writes = times.input_bytes < times.output_bytes / 16;
    let ceiling = if only_writes { ceilings.fill_gb_per_s } else { ceilings.copy_gb_per_s };
    let share = bytes as f64 / times.resident_ms / 1e6 / ceiling;
    let fits_in_cache = bytes <= ceilings.l2_cache_bytes;
    if times.launches == 0 && times.peak_device_bytes <= times.input_bytes as u64 {
        say("nothing runs on the GPU: the work is small or serial".to_owned(), Some("`codegen` explains each loop"));
    } else if times.resident_ms < LAUNCH_MS * times.launches as f64 {
        let text = "too little work: launching the kernels takes about as long as running them".to_owned();
        say(text, Some("use larger inputs, or handle many of them in one call"));
    } else if share >= NEAR_THE_LIMIT && !fits_in_cache {
        say(format!("memory-bound, at {:.0}% of what this card reaches: little is left to gain", 100.0 * share), None);
    } else if share < NEAR_THE_LIMIT {
        let text = format!("inputs and outputs need only {:.0}% of the resident time", 100.0 * share);
        say(format!("{text}, so it is compute-bound, or spent on temporaries and loops"), None);
    }
    if fits_in_cache {
        say("the inputs and outputs fit in the L2 cache, which flatters repeated calls".to_owned(), None);
    }
    verdicts
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    pub const CARD: Ceilings =
        Ceilings { fill_gb_per_s: 3200.0, copy_gb_per_s: 3000.0, dgemm_1024_ms: Some(0.05), l2_cache_bytes: 50 << 20 };

    pub fn times(output_bytes: usize, resident_ms: f64, warm_ms: f64) -> Times {
        let peak_device_bytes = output_bytes as u64;
        Times {
            first_call_ms: 90.0,
            warm_ms,
            resident_ms,
            input_bytes: 16,
            output_bytes,
            launches: 1,
            copies: 0,
            peak_device_bytes,
        }
    }

    fn said(times: Times, cpu_ms: Option<f64>) -> Vec<String> {
        on(&times, cpu_ms, &CARD)
            .iter()
            .map(|verdict| verdict.text.split([':', ',']).next().unwrap().to_owned())
            .collect()
    }

    #[test]
    fn each_usual_limit_is_named() {
        assert_eq!(said(times(800_000_000, 0.26, 20.0), None), ["dominated by copies", "memory-bound"]);
        assert_eq!(
            said(times(800_000_000, 25.0, 45.0), Some(900.0)),
            ["inputs and outputs need only 1% of the resident time"]
        );
        assert_eq!(
            said(times(16_384, 0.01, 0.018), Some(0.004)),
            ["the GPU loses", "too little work", "the inputs and outputs fit in the L2 cache"]
        );
    }
}
