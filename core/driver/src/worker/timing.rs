//! Times whole calls of generated code by the wall clock.

use std::ffi::c_void;
use std::time::{Duration, Instant};

use mat2cuda_runtime::abi;

use super::card::{Buffer, Card};
use super::program::Program;
use super::protocol::{Call, Times};
use super::serve::{Answer, on_host};

const EACH_MEASUREMENT: Duration = Duration::from_millis(400);

/// Repeats `run` for `duration`, and at least five times unless that would take ten times as long.
pub fn repeated<T>(duration: Duration, mut run: impl FnMut() -> Answer<T>) -> Answer<Vec<T>> {
    let (mut results, begun) = (Vec::new(), Instant::now());
    while results.is_empty() || begun.elapsed() < duration * if results.len() < 5 { 10 } else { 1 } {
        results.push(run()?);
    }
    Ok(results)
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(0.0)
}

/// Warms up for a quarter of `duration` first.
pub fn median_ms(duration: Duration, mut run: impl FnMut() -> Answer<()>) -> Answer<f64> {
    let mut timed = || {
        let start = Instant::now();
        run().map(|()| start.elapsed().as_secs_f64() * 1e3)
    };
    repeated(duration / 4, &mut timed)?;
    repeated(duration, timed).map(median)
}

/// The inputs of a call, all in one place.
pub struct Inputs {
    arrays: Vec<abi::Array>,
    place: i32,
    _buffers: Vec<Buffer>,
}

impl Inputs {
    pub fn on_host(call: &Call, memory: &[u8]) -> Inputs {
        let arrays = call.inputs.iter().map(|slot| on_host(slot, memory)).collect();
        Inputs { arrays, place: abi::HOST, _buffers: Vec::new() }
    }

    /// Scalars stay on the host, as they would in a caller's program.
    pub fn on_device(call: &Call, memory: &[u8], card: &Card) -> Answer<Inputs> {
        let (mut arrays, mut buffers) = (Inputs::on_host(call, memory).arrays, Vec::new());
        for (input, slot) in arrays.iter_mut().zip(&call.inputs) {
            if slot.bytes > 0 && slot.size != [1; abi::MAX_RANK] {
                let buffer = card.upload(&memory[slot.offset..][..slot.bytes])?;
                (input.data, input.place) = (buffer.address as *mut c_void, abi::DEVICE);
                buffers.push(buffer);
            }
        }
        Ok(Inputs { arrays, place: abi::DEVICE, _buffers: buffers })
    }

    /// Makes the call, with its outputs where the inputs are, and gives their bytes.
    pub fn pass_to(&self, program: &Program, call: &Call) -> Answer<usize> {
        Ok(program.call(call, &self.arrays, self.place, None)?.sizes(call).iter().map(|(_, bytes)| bytes).sum())
    }
}

/// On the stand-in. Outputs stay where they were computed, because a CPU program would not copy them.
pub fn time_on_cpu(program: &Program, call: &Call, memory: &[u8]) -> Answer<f64> {
    let inputs = Inputs { place: abi::EITHER, ..Inputs::on_host(call, memory) };
    median_ms(Duration::from_millis(50), || inputs.pass_to(program, call).map(drop))
}

pub fn time_call(program: &Program, card: &Card, call: &Call, memory: &[u8]) -> Answer<Times> {
    let (host, start) = (Inputs::on_host(call, memory), Instant::now());
    let output_bytes = host.pass_to(program, call)?;
    let first_call_ms = start.elapsed().as_secs_f64() * 1e3;
    let warm_ms = median_ms(EACH_MEASUREMENT, || host.pass_to(program, call).map(drop))?;

    let resident = Inputs::on_device(call, memory, card)?;
    let resident_ms = median_ms(EACH_MEASUREMENT, || resident.pass_to(program, call).map(drop))?;
    let before = program.usage();
    resident.pass_to(program, call)?;
    let after = program.usage();
    Ok(Times {
        first_call_ms,
        warm_ms,
        resident_ms,
        input_bytes: call.inputs.iter().map(|slot| slot.bytes).sum(),
        output_bytes,
        launches: after.launches - before.launches,
        copies: (after.uploads + after.downloads) - (before.uploads + before.downloads),
        peak_device_bytes: after.peak_device_bytes,
    })
}
