//! The same code on the CPU, for the GPU to be compared with.

use std::time::Duration;

use super::Subject;
use crate::build::Effort;
use crate::session::Code;
use crate::steps::target::Target;
use crate::worker::Worker;
use crate::{Device, ErrorKind, Result, Settings};

/// How long each form may take before we stop waiting for it.
pub(super) const PATIENCE: Duration = Duration::from_secs(3);

pub(super) struct OnCpu {
    pub target: Target,
    /// Plain loops on one core, and the kernels on all cores. Emulating barriers can cost more than the cores gain.
    pub forms: [Code; 2],
}

impl OnCpu {
    pub fn new(Subject { sources, signatures, job, target, .. }: &Subject) -> Result<OnCpu> {
        let settings = Settings { all_kernels: false, ..target.settings.for_running(Device::Cpu) };
        let form = |no_kernels| {
            sources.compile(signatures, &Settings { no_kernels, ..settings.clone() }, &job.without_messages())
        };
        let forms = [form(true)?, form(false)?];
        Ok(OnCpu { target: Target::new(sources.project, settings, job)?.optimised().0, forms })
    }

    /// The faster form's time; and whether there is none because they took too long.
    pub fn time(&self, Subject { sources, call, job, .. }: &Subject) -> (Option<f64>, bool) {
        let times = self.forms.each_ref().map(|code| {
            let mut runnable = self.target.start(code, Effort::Full, job)?;
            job.stage("Timing the same code on the CPU");
            runnable.worker.give_up_after(PATIENCE);
            runnable.measure(call, &sources.resolver, Worker::time_on_cpu)
        });
        let best = times.iter().flatten().copied().reduce(f64::min);
        (
            best,
            best.is_none()
                && times.iter().any(|time| time.as_ref().is_err_and(|error| error.kind == ErrorKind::Cancelled)),
        )
    }
}
