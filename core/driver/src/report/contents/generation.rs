//! The code generation report, with its static metrics. Neither needs a GPU.

use mat2cuda_compile::metrics::{ArrayUse, Metrics, Role, StepKind};

use crate::report::{Block, Cell, Report, Section, Unit};
use crate::{Generated, Listing, Remark};

impl Generated {
    pub fn report(&self) -> Report {
        let sections = vec![self.summary(), self.listing.static_metrics()];
        Report { title: format!("{}: code generation report", self.name), sections }
    }

    fn summary(&self) -> Section {
        let listing = &self.listing;
        let fact = |name: &str, text: String| [Cell::text(name), Cell::Text(text)];
        let calls = self.signatures.iter().map(|signature| {
            let inputs: Vec<_> = signature.inputs.iter().map(|(name, of)| format!("{name}: {of}")).collect();
            fact("Inputs", inputs.join(", "))
        });
        let (runtime, own): (Vec<_>, Vec<_>) =
            self.files.iter().partition(|file| file.starts_with("rt") || file.starts_with("cpu"));
        let own: Vec<_> = own.iter().map(|file| file.display().to_string()).collect();
        let facts = [
            fact("Build", format!("{}, for the {}", self.build.label(), self.settings.device.label())),
            fact("Kernels", listing.kernels.len().to_string()),
            fact("Generated files", format!("{}, and {} of the runtime", own.join(", "), runtime.len())),
        ];
        let message = |remark: &Remark| {
            [Cell::Line(listing.line_of(&remark.place)), Cell::text(remark.kind.label()), Cell::text(&remark.text)]
        };
        let variables = listing
            .variables
            .iter()
            .map(|(place, of)| [Cell::Line(listing.line_of(place)), Cell::Code(place.covered()), Cell::text(of)]);
        let blocks = [
            Block::table("Summary", ["Item", "Value"], calls.chain(facts)),
            Block::Messages(self.notes.clone()),
            Block::Advice(listing.advice()),
            Block::table("Messages", ["Line", "Kind", "Message"], listing.remarks.iter().map(message)),
            Block::table("Inferred types", ["Line", "Variable", "Type"], variables),
        ];
        Section::new("Report", blocks)
    }
}

fn variable(array: &ArrayUse) -> Cell {
    if array.name.is_empty() { Cell::text("(intermediate)") } else { Cell::Code(array.name.clone()) }
}

impl Listing {
    fn static_metrics(&self) -> Section {
        let Metrics { steps, arrays, transfers, peak_device_bytes } = &self.metrics;
        let names = |indices: &[usize]| {
            Cell::Code(indices.iter().map(|&at| variable(&arrays[at]).to_string()).collect::<Vec<_>>().join(", "))
        };
        let on_gpu =
            steps.iter().filter(|step| !step.fallback && matches!(step.kind, StepKind::Kernel | StepKind::Library));
        let kernels = on_gpu.map(|step| {
            let threads =
                if step.kind == StepKind::Kernel { Cell::amount(step.threads, Unit::Count) } else { Cell::Empty };
            [
                Cell::Code(step.name.clone()),
                Cell::Line(step.line.clone()),
                threads,
                names(&step.reads),
                names(&step.writes),
            ]
        });
        let resources = self.kernels.iter().filter_map(|kernel| {
            let (own, bytes) =
                (self.resources.get(&kernel.name)?, |bytes: u32| Cell::Number(bytes.into(), Unit::Bytes));
            let registers = Cell::Number(own.registers.into(), Unit::Count);
            Some([
                Cell::Code(kernel.name.clone()),
                registers,
                bytes(own.spill_bytes),
                bytes(own.stack_bytes),
                bytes(own.shared_bytes),
            ])
        });
        let allocations = arrays.iter().filter(|array| !array.fallback).map(|array| {
            let role = match array.role {
                Role::Input => "input",
                Role::Output => "output",
                Role::Persistent => "persistent",
                Role::Temporary => "temporary",
            };
            [
                variable(array),
                Cell::Line(array.line.clone()),
                Cell::text(&array.class),
                Cell::text(role),
                Cell::amount(array.bytes, Unit::Bytes),
            ]
        });
        let peak = [
            Cell::text("Peak device memory"),
            Cell::Empty,
            Cell::Empty,
            Cell::Empty,
            Cell::amount(*peak_device_bytes, Unit::Bytes),
        ];
        let copies = transfers.iter().filter(|copy| !arrays[copy.array].fallback).map(|copy| {
            let (array, way) = (&arrays[copy.array], if copy.to_device { "to the GPU" } else { "to the host" });
            let when = if copy.in_loop { "each trip" } else { "once" };
            [
                variable(array),
                Cell::Line(copy.line.clone()),
                Cell::text(way),
                Cell::amount(array.bytes, Unit::Bytes),
                Cell::text(when),
                Cell::text(&copy.reason),
            ]
        });
        let note = "~ marks an estimate at the sizes that the test used. The peak adds up the arrays that are alive at \
                    once, without the pool's rounding or a library's workspace.";
        let versions = "These are for calls like the test's. The `general` kernels serve all others.";
        let versions = steps.iter().any(|step| step.fallback).then(|| Block::Note(versions.into()));
        let blocks = [
            Block::table("Kernels and library calls", ["Kernel", "Line", "Threads", "Reads", "Writes"], kernels),
            Block::table("Resources, from ptxas", ["Kernel", "Registers", "Spills", "Stack", "Shared"], resources),
            Block::table("Device memory", ["Variable", "Line", "Class", "Role", "Size"], allocations.chain([peak])),
            Block::table("Copies", ["Variable", "Line", "Direction", "Size", "When", "Why"], copies),
            Block::Note(note.into()),
        ];
        Section::new("Static metrics", blocks.into_iter().chain(versions))
    }
}
