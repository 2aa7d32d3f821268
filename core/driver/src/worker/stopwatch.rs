//! Times work on a stream with CUDA's events. On the stand-in work is done at once, so there it is the host's clock.

use std::ffi::c_void;
use std::ptr::null_mut;
use std::time::Instant;

use cudarc::driver::{result::event, sys};

use super::card::Card;
use super::kernels::{Kernel, Kernels};
use super::serve::Answer;
use super::timing::median;

/// About 50 µs: time enough for the host to queue a launch or a library call, and the events around it.
const HOLD_CYCLES: u32 = 100_000;

pub struct Stopwatch {
    kernels: Option<Kernels>,
    spare: Vec<Stamp>,
    /// The time that two events with nothing between them report.
    overhead_ms: f64,
}

pub enum Stamp {
    Host(Instant),
    Device(sys::CUevent),
}

impl Stopwatch {
    pub fn new(card: Option<&Card>) -> Answer<Stopwatch> {
        let kernels = card.map(|_| Kernels::load()).transpose()?;
        let mut watch = Stopwatch { kernels, spare: Vec::new(), overhead_ms: 0.0 };
        let mut nothing = || {
            watch.hold(null_mut())?;
            let (start, end) = (watch.stamp(null_mut())?, watch.stamp(null_mut())?);
            watch.lap(start, end)
        };
        let overhead_ms = median((0..31).map(|_| nothing()).collect::<Answer<_>>()?);
        Ok(Stopwatch { overhead_ms, ..watch })
    }

    /// Keeps the stream busy for a moment, so that what is queued next runs without waiting for the host.
    pub fn hold(&self, stream: *mut c_void) -> Answer<()> {
        self.kernels.iter().try_for_each(|kernels| kernels.launch(Kernel::Hold, (1, 1), HOLD_CYCLES, stream))
    }

    pub fn stamp(&mut self, stream: *mut c_void) -> Answer<Stamp> {
        if self.kernels.is_none() {
            return Ok(Stamp::Host(Instant::now()));
        }
        let fresh = || event::create(sys::CUevent_flags::CU_EVENT_DEFAULT).map(Stamp::Device);
        let stamp = self.spare.pop().map_or_else(fresh, Ok)?;
        if let Stamp::Device(event) = stamp {
            // SAFETY: the event is ours, and the stream is the running call's.
            unsafe { event::record(event, stream.cast()) }?;
        }
        Ok(stamp)
    }

    /// Waits for `end`, and gives the time that the work between the stamps took.
    pub fn lap(&mut self, start: Stamp, end: Stamp) -> Answer<f64> {
        let ms = end.since(&start)?;
        self.spare.extend([start, end].into_iter().filter(|stamp| matches!(stamp, Stamp::Device(_))));
        Ok((ms - self.overhead_ms).max(0.0))
    }
}

impl Stamp {
    /// Waits for this stamp, and gives its distance from an earlier one in milliseconds.
    pub fn since(&self, earlier: &Stamp) -> Answer<f64> {
        Ok(match (earlier, self) {
            // SAFETY: both events have been recorded.
            (&Stamp::Device(start), &Stamp::Device(end)) => unsafe {
                event::synchronize(end)?;
                event::elapsed(start, end)?.into()
            },
            (Stamp::Host(start), Stamp::Host(end)) => end.duration_since(*start).as_secs_f64() * 1e3,
            _ => 0.0,
        })
    }
}

impl Drop for Stamp {
    fn drop(&mut self) {
        if let Stamp::Device(event) = *self {
            // SAFETY: the event is ours, and is destroyed once.
            unsafe { event::destroy(event) }.ok();
        }
    }
}
