//! A launch: its size, its arguments and its results.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::Printer;
use super::expression::Code;
use super::kernel::{Device, block_size};
use super::names::type_name;
use super::team::team_name;
use crate::analysis::{Effects, Locs, exposed};
use crate::ir::{Graph, Kernel, Kind, Loc, Node, Spread, Team, Val, contains, exchanges_values, walk};

/// A kernel's parameter, and what the launch passes for it.
pub(super) type Parameter = (String, String);

/// Fewer work on arrays that fit in the cache whole.
const SWEEPING_THREADS: f64 = 200_000.0;

/// Whether the blocks have nothing to do at their end, and no memory of their own, so that there may be any number.
fn has_independent_blocks(kernel: &Kernel) -> bool {
    !kernel.persistent && !ends_in_fold(kernel) && kernel.histograms.is_empty() && kernel.private.is_empty()
}

fn ends_in_fold(kernel: &Kernel) -> bool {
    !kernel.persistent && kernel.body.iter().any(|stmt| matches!(stmt.kind, Kind::Spread(Spread { fold: Some(_), .. })))
}

/// The largest expressions that the host can compute for a kernel.
pub fn captures(graph: &Graph, kernel: &Kernel) -> Vec<Val> {
    let mut inside: HashSet<_> = kernel.safe.iter().map(|safe| safe.0).collect();
    let mut roots: Vec<_> = kernel.histograms.iter().map(|own| own.bins).collect();
    walk(&kernel.body, &mut |stmt| {
        inside.extend(stmt.kind.defines());
        roots.extend(stmt.kind.uses(graph));
        let checks = |body| contains(body, &|kind| matches!(kind, Kind::Check(_)));
        match &stmt.kind {
            Kind::Spread(spread) if checks(&spread.body) => roots.push(spread.order),
            Kind::For(own) if own.source.ranks_faults && checks(&own.body) => roots.push(own.order),
            _ => {}
        }
    });
    let (mut seen, mut found) = (HashSet::new(), Vec::new());
    for &root in &roots {
        graph.reach(root, &mut seen, &mut |val| {
            // These two may be computed only where the program does so.
            let guarded = matches!(graph.node(val), Node::Table(..) | Node::Subscript { .. });
            let operands = graph.node(val).operands();
            if guarded || operands.iter().any(|operand| inside.contains(operand)) {
                inside.insert(val);
                found.extend(operands);
            }
        });
    }
    found.extend(roots);
    found.retain(|val| !inside.contains(val) && graph.as_number(*val).is_none());
    found.sort();
    found.dedup();
    found
}

impl Printer<'_, '_> {
    pub(super) fn launch(&mut self, kernel: &Kernel) {
        let has = |test: &dyn Fn(&Kind) -> bool| contains(&kernel.body, test);
        let folds = has(&|kind| matches!(kind, Kind::Spread(Spread { fold: Some(_), .. })));
        let teams = has(&|kind| matches!(kind, Kind::Spread(spread) if spread.workers > Team::Thread));
        let mut device = Device {
            own: kernel
                .local
                .iter()
                .map(|own| own.0)
                .chain(kernel.private.iter().filter(|own| own.2 == Team::Thread).map(|own| own.0))
                .collect(),
            private: kernel.local.iter().map(|own| own.0).chain(kernel.private.iter().map(|own| own.0)).collect(),
            histograms: BTreeMap::new(),
            checks: has(&|kind| matches!(kind, Kind::Check(_))),
            cooperates: folds
                || teams
                || exchanges_values(&kernel.body)
                || kernel.persistent
                || !kernel.histograms.is_empty()
                || !kernel.staged.is_empty(),
            ends_in_fold: ends_in_fold(kernel),
            covers_trips: self.covers_trips(kernel, teams),
            sweep: None,
            persistent: kernel.persistent,
        };
        let mut swaps = Vec::new();
        walk(&kernel.body, &mut |stmt| {
            swaps.extend(if let Kind::Swap(a, b) = stmt.kind { Some((a, b)) } else { None })
        });
        swaps.sort();
        swaps.dedup();
        let captured: Vec<_> =
            captures(&self.file.ir.graph, kernel).into_iter().map(|val| (val, self.text(val))).collect();
        let function = self.version(kernel);
        let launch = |this: &mut Self| {
            let block = this.block_shape(kernel, &function);
            let blocks = this.block_count(kernel, &function, &block);
            let scratch = this.scratch(kernel, &blocks);
            let mut printer = Printer::new(&mut *this.file, &kernel.body, this.origin);
            let mut params = printer.data_parameters(kernel, &this.locs, captured, &device);
            params.extend(printer.scratch_parameters(kernel, scratch));
            params.extend(device.checks.then(|| ("rt::Fault fault".to_owned(), "rt::fault(sites)".to_owned())));
            let is_large = printer.file.ir.graph.typical(kernel.threads) >= SWEEPING_THREADS;
            device.sweep = (is_large && has_independent_blocks(kernel)).then(|| printer.names.fresh("sweep"));
            params.extend(device.sweep.iter().map(|name| (format!("rt::Sweep {name}"), "rt::next_sweep()".to_owned())));
            let mut widest = 0;
            walk(&kernel.body, &mut |stmt| {
                let Kind::Spread(Spread { fold: Some(fold), .. }) = &stmt.kind else { return };
                widest = widest.max(16 * fold.vars.len());
            });
            let make = if kernel.persistent { "persistent" } else { "reducing" };
            let grid = kernel.persistent || device.ends_in_fold;
            params.extend(grid.then(|| ("rt::Grid grid".to_owned(), format!("rt::Grid::{make}({blocks}, {widest})"))));
            let results = format!("{}_results", kernel.name);
            let returns = !kernel.results.is_empty() || !swaps.is_empty();
            params.extend(returns.then(|| (format!("{results}* results"), format!("rt::results<{results}>()"))));
            let how = if kernel.persistent {
                "launch_grid"
            } else if device.cooperates {
                "launch_sync"
            } else {
                "launch"
            };
            printer.device = Some(device);
            let fields = printer.definition(kernel, &params, &swaps);
            let lines = printer.lines;
            this.file.kernels.push((kernel.name.clone(), lines));
            let args: String = params.iter().map(|param| format!(", {}", param.1)).collect();
            this.wrapped(&format!("rt::{how}({function}, {blocks}, {block}{args});"));
            if returns {
                this.line("rt::synchronize();");
            }
            for (var, field) in kernel.results.iter().zip(&fields) {
                this.line(format!("{} = rt::results<{results}>()->{field};", this.locs[var]));
            }
            for ((a, b), field) in swaps.iter().zip(&fields[kernel.results.len()..]) {
                this.line(format!("if (rt::results<{results}>()->{field}) {}.swap({});", this.locs[a], this.locs[b]));
            }
        };
        if kernel.private.is_empty() { launch(self) } else { self.braced("", launch) }
    }

    /// Whether `block_count` sets no limit that the kernel could reach.
    fn covers_trips(&self, kernel: &Kernel, teams: bool) -> bool {
        has_independent_blocks(kernel)
            && kernel.trips_each == 1
            && self.file.options.max_blocks == 0
            && !(teams && self.is_wide(kernel.threads))
    }

    /// The instance of the kernel's template that suits this launch.
    fn version(&mut self, kernel: &Kernel) -> String {
        let Some((_, safe)) = kernel.safe else { return kernel.name.clone() };
        let (safe, name) = (self.simple(safe), self.names.fresh("kernel"));
        self.line(format!("const auto {name} = {safe} ? {0}<true> : {0}<false>;", kernel.name));
        name
    }

    fn block_shape(&mut self, kernel: &Kernel, function: &str) -> String {
        let Some(own) = kernel.histograms.iter().find(|own| own.wanted > own.room) else { return block_size(kernel) };
        let [least, wanted] = [own.room, own.wanted].map(|count| count * self.file.ir[own.array].ty.bytes());
        let (name, size) = (self.names.fresh("threads"), block_size(kernel));
        self.line(format!("const rt::Threads {name} = rt::with_spare_shared({function}, {size}, {least}, {wanted});"));
        name
    }

    fn block_count(&mut self, kernel: &Kernel, function: &str, block: &str) -> String {
        let threads = self.text(kernel.threads);
        let mut text = match kernel.persistent {
            true => format!("rt::persistent_blocks({function}, {threads}, {})", block_size(kernel)),
            false => {
                let size = kernel.block_threads.map_or(String::new(), |size| format!(", {size}"));
                format!("rt::blocks({threads}, {}{size})", kernel.trips_each)
            }
        };
        let mut limits = Vec::new();
        let has_ending = ends_in_fold(kernel) || !kernel.histograms.is_empty();
        limits.extend(has_ending.then(|| format!("rt::one_wave({function}, {block})")));
        limits.extend((self.file.options.max_blocks > 0).then(|| self.file.options.max_blocks.to_string()));
        for &(array, len, team) in &kernel.private {
            limits.push(format!(
                "rt::scratch_blocks<{}, {}>({})",
                team_name(team),
                type_name(self.file.ir[array].ty),
                self.text(len)
            ));
        }
        text = limits.iter().fold(text, |text, limit| format!("rt::lesser({text}, {limit})"));
        if limits.is_empty() && !kernel.persistent {
            return text;
        }
        let name = self.names.fresh("blocks");
        self.line(format!("const int {name} = {text};"));
        name
    }

    /// Allocates the memory of each private array, and gives the argument that passes it.
    fn scratch(&mut self, kernel: &Kernel, blocks: &str) -> Vec<String> {
        let each = kernel.private.iter().map(|&(array, len, team)| {
            let info = self.file.ir[array].clone();
            let name = self.names.fresh(&format!("{}_scratch", info.name.as_deref().unwrap_or("private")));
            let len = self.text(len);
            self.line(format!("rt::Array<{}> {name};", type_name(info.ty)));
            format!("rt::scratch<{}>({name}, {blocks}, {len})", team_name(team))
        });
        each.collect()
    }

    fn data_parameters(
        &mut self,
        kernel: &Kernel,
        host: &HashMap<Loc, String>,
        captured: Vec<(Val, String)>,
        device: &Device,
    ) -> Vec<Parameter> {
        let (effects, mut params) = (Effects::of(&kernel.body), Vec::new());
        let barriers = kernel.persistent || contains(&kernel.body, &|kind| matches!(kind, Kind::Sync));
        let returned = kernel.results.iter().copied().filter(|_| kernel.persistent);
        for loc in exposed(&self.file.ir.graph, &kernel.body).into_iter().chain(returned).collect::<Locs>() {
            if !device.holds_all_of(loc) {
                continue;
            }
            let (info, outside) = (self.file.ir[loc].clone(), &host[&loc]);
            let (ty, name) = (type_name(info.ty), self.name_loc(loc));
            params.push(match (info.array, effects.writes.contains(&loc)) {
                (false, _) => (format!("{ty} {name}"), outside.clone()),
                (true, false) => (format!("const {ty}* __restrict__ {name}"), format!("{outside}.device()")),
                (true, true) => (
                    format!("{ty}* {}{name}", if barriers { "" } else { "__restrict__ " }),
                    format!("{outside}.device_write()"),
                ),
            });
        }
        for (val, text) in captured {
            let name = self.name_for(val, "");
            self.bind(val, Code::atom(&name));
            params.push((format!("{} {name}", self.type_of(val)), text));
        }
        params
    }

    fn scratch_parameters(&mut self, kernel: &Kernel, arguments: Vec<String>) -> Vec<Parameter> {
        let declare = |(&(array, _, team), argument): (&(Loc, Val, Team), String)| {
            let passes = |kind: &Kind| matches!(kind, Kind::Call(call) if call.args.iter().any(|arg| arg.array() == Some(array)));
            (
                format!(
                    "rt::{}Scratch<{}, {}> {}",
                    if contains(&kernel.body, &passes) { "Whole" } else { "" },
                    team_name(team),
                    type_name(self.file.ir[array].ty),
                    self.name_loc(array)
                ),
                argument,
            )
        };
        kernel.private.iter().zip(arguments).map(declare).collect()
    }
}
