//! A kernel's definition.

use std::collections::BTreeMap;

use super::Printer;
use super::expression::Code;
use super::launch::Parameter;
use super::names::type_name;
use crate::analysis::Locs;
use crate::ir::{Histogram, Kernel, Kind, Loc, contains};
use crate::passes::only_counts;

/// What the statements of a kernel need to know about it.
pub struct Device {
    /// The arrays of which each thread has its own.
    pub own: Locs,
    /// Those, and the arrays of which each larger team has its own.
    pub private: Locs,
    /// The name of the shared-memory copy of each histogram.
    pub histograms: BTreeMap<Loc, String>,
    pub checks: bool,
    /// Threads wait for each other, so one that fails a check cannot simply return.
    pub cooperates: bool,
    pub persistent: bool,
    /// One thread, of the block that finishes last, has the result of a reduction.
    pub ends_in_fold: bool,
    /// The grid has a worker for every trip.
    pub covers_trips: bool,
    /// The parameter that says which way the blocks go.
    pub sweep: Option<String>,
}

impl Device {
    /// Whether the kernel has a plain pointer to the whole array.
    pub fn holds_all_of(&self, array: Loc) -> bool {
        !self.private.contains(&array)
    }
}

pub(super) fn block_size(kernel: &Kernel) -> String {
    kernel.block_threads.map_or("rt::block_threads".to_owned(), |threads| threads.to_string())
}

impl Printer<'_, '_> {
    pub(super) fn name_loc(&mut self, loc: Loc) -> String {
        let name = self.names.fresh(self.file.ir[loc].name.as_deref().unwrap_or(if self.file.ir[loc].array {
            "temporary"
        } else {
            "value"
        }));
        self.locs.insert(loc, name.clone());
        name
    }

    /// Prints the kernel, and gives the names of the fields in which it returns its results and its swaps.
    pub(super) fn definition(&mut self, kernel: &Kernel, params: &[Parameter], swaps: &[(Loc, Loc)]) -> Vec<String> {
        let mut own = super::names::Names::default();
        let mut fields: Vec<_> = (kernel.results.iter().map(|&var| &self.file.ir[var]))
            .map(|info| (type_name(info.ty), own.fresh(info.name.as_deref().unwrap_or("value"))))
            .collect();
        fields.extend(swaps.iter().map(|_| ("bool".to_owned(), own.fresh("swapped"))));
        if !fields.is_empty() {
            let members: String = fields.iter().map(|(ty, name)| format!(" {ty} {name};")).collect();
            self.line(format!("struct {}_results {{{members} }};", kernel.name));
        }
        if let Some((flag, _)) = kernel.safe {
            self.line("// The host picks `safe` when it has proven, from the sizes, the checks that mention it.");
            self.bind(flag, Code::atom("safe"));
            self.line("template <bool safe>");
        }
        let params: Vec<_> = params.iter().map(|param| param.0.as_str()).collect();
        let resident = kernel.blocks_each.map_or(String::new(), |blocks| format!(", {blocks}"));
        self.line(format!("static __global__ void __launch_bounds__({}{resident})", block_size(kernel)));
        self.defining(&format!("{}({})", kernel.name, params.join(", ")), |this| {
            let firsts = this.prologue(kernel, swaps);
            this.block(&kernel.body);
            for shared in this.device.as_ref().map(|device| device.histograms.clone()).unwrap_or_default().values() {
                this.line(format!("{shared}.finish();"));
            }
            if !fields.is_empty() {
                let swapped =
                    swaps.iter().zip(firsts).map(|((array, _), first)| format!("{} != {first}", this.locs[array]));
                let values: Vec<_> = kernel.results.iter().map(|var| this.locs[var].clone()).chain(swapped).collect();
                let guard = if kernel.persistent { "if (grid.leader()) " } else { "if (grid.has_total) " };
                this.line(format!("{guard}*results = {{{}}};", values.join(", ")));
            }
        });
        fields.into_iter().map(|field| field.1).collect()
    }

    /// Declares what the body relies on. Gives the names that remember where each swapped array began.
    fn prologue(&mut self, kernel: &Kernel, swaps: &[(Loc, Loc)]) -> Vec<String> {
        let Some(&Device { checks, cooperates, .. }) = self.device.as_ref() else { return Vec::new() };
        if checks && contains(&kernel.body, &|kind| matches!(kind, Kind::Repeat(_))) {
            self.line("if (fault.earlier()) return;");
        }
        if checks && cooperates {
            self.line("[[maybe_unused]] bool failed = false;");
        }
        for &(array, len) in &kernel.local {
            let (name, zeros) = (self.name_loc(array), if self.file.ir[array].is_read_early { " = {}" } else { "" });
            self.line(format!("{} {name}[{len}]{zeros};", type_name(self.file.ir[array].ty)));
        }
        for &(array, len) in &kernel.staged {
            let (name, ty) = (self.locs[&array].clone(), type_name(self.file.ir[array].ty));
            let copy = self.names.fresh(&format!("{name}_in_block"));
            self.line(format!("__shared__ __align__(16) {ty} {copy}[{len}];"));
            self.line(format!("{name} = rt::stage({copy}, {name});"));
        }
        for &Histogram { array, bins, room, wanted } in &kernel.histograms {
            let ty = match only_counts(&self.file.ir.graph, &kernel.body, array) {
                true => "unsigned".to_owned(),
                false => type_name(self.file.ir[array].ty),
            };
            let [memory, name] =
                ["bins", "in_block"].map(|ending| self.names.fresh(&format!("{}_{ending}", self.locs[&array])));
            let bins = self.text(bins);
            self.line(match wanted > room {
                true => format!("const rt::SpareShared<{ty}, {room}> {memory};"),
                false => format!("__shared__ {ty} {memory}[{room}];"),
            });
            self.line(format!("const rt::Histogram {name}({memory}, {}, {bins});", self.locs[&array]));
            self.device.iter_mut().for_each(|device| drop(device.histograms.insert(array, name.clone())));
        }
        let remember = |(array, _): &(Loc, Loc)| {
            let name = self.names.fresh(&format!("{}_first", self.locs[array]));
            self.line(format!("const auto* {name} = {};", self.locs[array]));
            name
        };
        swaps.iter().map(remember).collect()
    }
}
