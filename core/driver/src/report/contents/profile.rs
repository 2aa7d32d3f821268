//! The report on a profile.

use crate::report::charts::{Bar, Roofline, Timeline};
use crate::report::units::{bytes, time};
use crate::report::{Block, Cell, Chart, Ink, Report, Section, Unit};
use crate::steps::ratio;
use crate::{KernelFigures, LineTime, Profile};

impl Profile {
    pub fn report(&self) -> Report {
        let kernels = self.kernels();
        let sections = vec![self.summary(), self.over_time(), self.by_kernel(&kernels), self.card()];
        Report { title: self.title(), sections }
    }

    pub(crate) fn title(&self) -> String {
        format!("{} on {}", self.name, self.gpu.name)
    }

    /// The ways of timing a call, each with the ink of its bar.
    pub(super) fn calls(&self) -> [(&'static str, Option<f64>, Ink); 3] {
        [
            ("Warm, with copies", Some(self.times.warm_ms), Ink::Copy),
            ("Warm, resident", Some(self.times.resident_ms), Ink::Kernel),
            ("On the CPU", self.cpu_ms, Ink::Host),
        ]
    }

    fn summary(&self) -> Section {
        let times = &self.times;
        let [inputs, outputs] = [times.input_bytes, times.output_bytes].map(|size| bytes(size as f64));
        let meanings = [
            format!("host arrays: {inputs} in, {outputs} out"),
            format!("data stays on the GPU; launches: {}, copies: {}", times.launches, times.copies),
            "the same code: the faster of plain loops on one core and its kernels on all".to_owned(),
        ];
        let row = |name: &str, figure: Cell, meaning: &str| [Cell::text(name), figure, Cell::text(meaning)];
        let first =
            row("First call", Cell::Number(times.first_call_ms, Unit::Milliseconds), "with loading and allocation");
        let calls = self.calls().into_iter().zip(meanings);
        let calls = calls.map(|((name, ms, _), meaning)| row(name, Cell::maybe(ms, Unit::Milliseconds), &meaning));
        let memory = row("Device memory", Cell::Number(times.peak_device_bytes as f64, Unit::Bytes), "at its peak");
        let bars =
            self.calls().into_iter().filter_map(|(label, ms, ink)| Some(Bar { label: label.into(), ms: ms?, ink }));
        let blocks = [
            Block::Messages(self.verdicts()),
            Block::Chart(Chart::bars("Call times", bars.collect())),
            Block::table("Calls", ["Call", "Measured", "Meaning"], [first].into_iter().chain(calls).chain([memory])),
            Block::Advice(self.advice()),
        ];
        Section::new("Verdict", blocks)
    }

    fn over_time(&self) -> Section {
        let (recording, mut lines) = (&self.recording, self.recording.lines());
        lines.retain(LineTime::matters);
        lines.sort_by(|a, b| b.share.total_cmp(&a.share));
        let spent =
            |ms: f64, cell: fn(f64, Unit) -> Cell| if ms > 0.0 { cell(ms, Unit::Milliseconds) } else { Cell::Empty };
        let row = |own: LineTime| {
            let code = Cell::Code(recording.listing.code_at(&own.line).to_owned());
            let (gpu, copies, host) =
                (spent(own.gpu_ms, Cell::Estimate), spent(own.copy_ms, Cell::Number), spent(own.host_ms, Cell::Number));
            let [share, computing] =
                [own.share, own.share_without_copies].map(|share| Cell::Estimate(share, Unit::Share));
            [Cell::Line(own.line), share, computing, gpu, copies, host, code]
        };
        let cut = if recording.trace.truncated { " The timeline shows only its beginning." } else { "" };
        let note = format!(
            "One warm call with copies, which took {} while it was observed.{cut} A kernel's time is shared among its \
             lines by their work, so ~ marks it as an estimate. Outputs are copied at the function's first line.",
            time(recording.trace.traced_ms)
        );
        let blocks = [
            Block::Chart(Chart::timeline(Timeline::of(recording))),
            Block::table(
                "Time by line",
                ["Line", "Share", "Without copies", "GPU", "Copies", "Host", "Code"],
                lines.into_iter().map(row),
            ),
            Block::Note(note),
        ];
        Section::new("Time", blocks)
    }

    fn by_kernel(&self, kernels: &[KernelFigures]) -> Section {
        let name = |kernel: &KernelFigures| Cell::Code(kernel.name.clone());
        let times = kernels.iter().map(|kernel| {
            let (launches, ms) =
                (Cell::Number(kernel.launches as f64, Unit::Count), Cell::Number(kernel.ms, Unit::Milliseconds));
            [name(kernel), Cell::Line(kernel.line.clone()), launches, ms, Cell::text(&kernel.verdict)]
        });
        let work = kernels.iter().map(|kernel| {
            let operations = kernel.operations.total();
            let if_any = |number: f64, unit| if operations > 0.0 { Cell::Estimate(number, unit) } else { Cell::Empty };
            [
                name(kernel),
                Cell::Estimate(kernel.read_bytes, Unit::Bytes),
                Cell::Estimate(kernel.written_bytes, Unit::Bytes),
                Cell::Estimate(ratio(kernel.bytes(), kernel.ms * 1e6), Unit::GbPerS),
                Cell::Estimate(kernel.memory_share, Unit::Share),
                if_any(operations, Unit::Count),
                if_any(ratio(operations, kernel.ms * 1e6), Unit::Gflops),
                if_any(kernel.compute_share, Unit::Share),
            ]
        });
        let launches = kernels.iter().filter_map(|kernel| {
            let (launch, count) = (kernel.launch?, |number: u32| Cell::Number(number.into(), Unit::Count));
            Some([
                name(kernel),
                count(launch.blocks),
                count(launch.threads),
                count(launch.registers),
                Cell::maybe(kernel.resources.map(|own| own.spill_bytes), Unit::Bytes),
                Cell::Number(launch.shared_bytes.into(), Unit::Bytes),
                Cell::Estimate(kernel.occupancy?, Unit::Share),
            ])
        });
        let note = match kernels.is_empty() {
            true => "No kernel or library call was recorded.",
            false => {
                "~ marks an estimate. The compiler counts bytes and operations, over the trips that really ran. Bytes \
                 assume that a pass fetches no element twice; a division or a function counts as the instructions \
                 that it usually takes. Occupancy is the most that the launch allows."
            }
        };
        let blocks = [
            Block::table("Kernel times", ["Kernel", "Line", "Launches", "Time", "Verdict"], times),
            Block::Chart(Chart::roofline(Roofline::of(self, kernels))),
            Block::table(
                "Work",
                ["Kernel", "Read", "Written", "Bandwidth", "Of memory", "Operations", "Rate", "Of compute"],
                work,
            ),
            Block::table(
                "Launches",
                ["Kernel", "Grid", "Block", "Registers", "Spills", "Shared", "Occupancy"],
                launches,
            ),
            Block::Note(note.into()),
        ];
        Section::new("Kernels", blocks)
    }

    fn card(&self) -> Section {
        let (card, sheet) = (&self.ceilings, &self.ceilings.data_sheet);
        let rows = [
            ("Fill", card.fill_gb_per_s, sheet.memory_gb_per_s, Unit::GbPerS, "written"),
            ("Copy", card.copy_gb_per_s, sheet.memory_gb_per_s, Unit::GbPerS, "read and written"),
            ("FP32", card.fp32_gflops, sheet.fp32_gflops, Unit::Gflops, "with fused multiply-add; half without"),
            ("FP64", card.fp64_gflops, sheet.fp64_gflops, Unit::Gflops, "with fused multiply-add; half without"),
            ("To the GPU", card.upload_gb_per_s, 0.0, Unit::GbPerS, "from pinned memory"),
            ("To the host", card.download_gb_per_s, 0.0, Unit::GbPerS, "into pinned memory"),
            ("Launch", card.launch_ms, 0.0, Unit::Milliseconds, "an empty kernel, and the wait for it"),
            ("Queued launch", card.queued_launch_ms, 0.0, Unit::Milliseconds, "each of many, with no wait"),
            ("cublasDgemm", card.dgemm_1024_ms.unwrap_or(0.0), 0.0, Unit::Milliseconds, "1024x1024, bare"),
            ("L2 cache", card.l2_cache_bytes as f64, 0.0, Unit::Bytes, "as the driver reports it"),
        ];
        let rows = rows.into_iter().filter(|row| row.1 > 0.0).map(|(name, measured, peak, unit, meaning)| {
            [
                Cell::text(name),
                Cell::Number(measured, unit),
                Cell::maybe((peak > 0.0).then_some(peak), unit),
                Cell::text(meaning),
            ]
        });
        let (name, command) = (crate::machine::process::shell_word(&self.name), &self.recording.command);
        let tools = [
            Block::Command("Nsight Systems", format!("nsys profile --trace=cuda,nvtx -o {name} {command}")),
            Block::Command(
                "Nsight Compute",
                format!("ncu --target-processes all --nvtx --set full -o {name} {command}"),
            ),
        ];
        let table = Block::table("Ceilings", ["Ceiling", "Measured", "Data sheet", "Meaning"], rows);
        Section::new("Card", [table].into_iter().chain(tools.into_iter().filter(|_| !command.is_empty())))
    }
}
