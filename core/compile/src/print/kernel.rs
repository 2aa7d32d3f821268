//! Kernels, and their launches.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::expression::Code;
use super::names::type_name;
use super::{Jump, Printer};
use crate::analysis::{Effects, Locs, exposed};
use crate::ir::{Fold, Graph, Histogram, Kernel, Kind, Loc, Node, Spread, Team, Val, contains, exchanges_values, walk};
use crate::passes::only_counts;

/// What the statements of a kernel need to know about it.
pub struct Device {
    /// The arrays of which each thread has its own.
    own: Locs,
    /// Those, and the arrays of which each larger team has its own.
    private: Locs,
    /// The name of the shared-memory copy of each histogram.
    pub histograms: BTreeMap<Loc, String>,
    checks: bool,
    /// Threads wait for each other, so one that fails a check cannot simply return.
    cooperates: bool,
    persistent: bool,
    /// One thread, of the block that finishes last, has the result of a reduction.
    ends_in_fold: bool,
    /// The grid has a worker for every trip.
    covers_trips: bool,
}

impl Device {
    /// Whether the kernel has a plain pointer to the whole array.
    pub fn holds_all_of(&self, array: Loc) -> bool {
        !self.private.contains(&array)
    }
}

/// A kernel's parameter, and what the launch passes for it.
type Parameter = (String, String);

fn ends_in_fold(kernel: &Kernel) -> bool {
    !kernel.persistent && kernel.body.iter().any(|stmt| matches!(stmt.kind, Kind::Spread(Spread { fold: Some(_), .. })))
}

fn block_size(kernel: &Kernel) -> String {
    kernel.block_threads.map_or("rt::block_threads".to_owned(), |threads| threads.to_string())
}

fn team_name(team: Team) -> &'static str {
    ["rt::Thread", "rt::Warp", "rt::ThreadBlock", "rt::Grid"][team as usize]
}

/// The largest expressions that the host can compute for a kernel.
pub fn captures(graph: &Graph, kernel: &Kernel) -> Vec<Val> {
    let (mut inside, mut roots): (HashMap<Val, bool>, _) = (
        kernel.safe.iter().map(|safe| (safe.0, true)).collect(),
        Vec::from_iter(kernel.histograms.iter().map(|own| own.bins)),
    );
    walk(&kernel.body, &mut |stmt| {
        inside.extend(stmt.kind.defines().into_iter().map(|val| (val, true)));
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
            if guarded || operands.iter().any(|operand| inside.contains_key(operand)) {
                inside.insert(val, true);
                found.extend(operands);
            }
        });
    }
    found.extend(roots);
    found.retain(|val| !inside.contains_key(val) && graph.as_number(*val).is_none());
    found.sort();
    found.dedup();
    found
}

impl Printer<'_, '_> {
    pub(super) fn launch(&mut self, kernel: &Kernel) {
        let has = |test: &dyn Fn(&Kind) -> bool| contains(&kernel.body, test);
        let folds = has(&|kind| matches!(kind, Kind::Spread(Spread { fold: Some(_), .. })));
        let teams = has(&|kind| matches!(kind, Kind::Spread(spread) if spread.workers > Team::Thread));
        let device = Device {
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
            covers_trips: self.covers_trips(kernel),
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
    fn covers_trips(&self, kernel: &Kernel) -> bool {
        let teams = contains(&kernel.body, &|kind| matches!(kind, Kind::Spread(own) if own.workers > Team::Thread));
        let is_free =
            !kernel.persistent && !ends_in_fold(kernel) && kernel.histograms.is_empty() && kernel.private.is_empty();
        is_free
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

    /// Breaks a long list of arguments or parameters into lines.
    pub(super) fn wrapped(&mut self, text: &str) {
        let mut line = String::new();
        for piece in text.split_inclusive(", ") {
            if !line.trim().is_empty() && 4 * self.depth + line.len() + piece.len() > 120 {
                self.line(std::mem::replace(&mut line, " ".repeat(8)).trim_end());
            }
            line += piece;
        }
        self.line(line);
    }

    /// A function with a header that may be long.
    pub(super) fn defining(&mut self, header: &str, body: impl FnOnce(&mut Self)) {
        self.wrapped(header);
        let last = self.lines.pop().unwrap_or_default().0;
        self.braced(&last, body);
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

    fn name_loc(&mut self, loc: Loc) -> String {
        let name = self.names.fresh(self.file.ir[loc].name.as_deref().unwrap_or(if self.file.ir[loc].array {
            "temporary"
        } else {
            "value"
        }));
        self.locs.insert(loc, name.clone());
        name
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

    /// Prints the kernel, and gives the names of the fields in which it returns its results and its swaps.
    fn definition(&mut self, kernel: &Kernel, params: &[Parameter], swaps: &[(Loc, Loc)]) -> Vec<String> {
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
        // What is passed between threads may be a value that nobody will use, but must be defined.
        let zeros = if contains(&kernel.body, &|kind| matches!(kind, Kind::Shuffle { .. })) { " = {}" } else { "" };
        for &(array, len) in &kernel.local {
            let name = self.name_loc(array);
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

    /// The threads that run the current statement together.
    fn team(&self) -> Team {
        let workers = self
            .jumps
            .iter()
            .rev()
            .find_map(|jump| if let Jump::Spread { workers, .. } = jump { Some(*workers) } else { None });
        workers.unwrap_or(Team::Grid)
    }

    fn team_object(&self) -> &'static str {
        if self.team() == Team::Grid { "grid" } else { "team" }
    }

    pub(super) fn is_own(&self, array: Loc) -> bool {
        self.device.as_ref().is_some_and(|device| device.own.contains(&array))
    }

    /// What makes one thread of a team do a store that all of them reach.
    pub(super) fn by_leader(&self, array: Loc) -> String {
        if self.team() == Team::Thread || self.is_own(array) {
            String::new()
        } else if self.team() == Team::Grid && self.device.as_ref().is_some_and(|device| device.ends_in_fold) {
            "if (grid.has_total) ".to_owned()
        } else {
            format!("if ({}.leader()) ", self.team_object())
        }
    }

    /// Gives up the trips that this thread or team has left.
    fn abandon(&mut self) -> String {
        let cooperates = self.device.as_ref().is_some_and(|device| device.cooperates);
        let label = self
            .jumps
            .iter_mut()
            .rev()
            .find_map(|jump| if let Jump::Spread { label, .. } = jump { Some(label) } else { None });
        match label.filter(|_| cooperates) {
            Some(label) => format!("goto {};", label.get_or_insert_with(|| self.names.lasting("finished"))),
            None => "return;".to_owned(),
        }
    }

    pub(super) fn record_fault(&mut self, site: usize, args: &str) {
        let rank = self.jumps.iter().find_map(|jump| if let Jump::Rank(order) = jump { Some(*order) } else { None });
        let spreads = self
            .jumps
            .iter()
            .filter_map(|jump| if let Jump::Spread { order, .. } = jump { Some(*order) } else { None });
        let trips = rank.map_or_else(|| spreads.collect(), |rank| vec![rank]);
        let order = match &trips.into_iter().map(|trip| self.text(trip)).collect::<Vec<_>>()[..] {
            [] => "0".to_owned(),
            [only] => only.clone(),
            [outer, inner, ..] => format!("{{{outer}, {inner}}}"),
        };
        let abandon = self.abandon();
        match abandon.as_str() {
            "return;" => self.line(format!("return fault.record({order}, {site}{args});")),
            _ => [format!("fault.record({order}, {site}{args});"), "failed = true;".to_owned(), abandon]
                .into_iter()
                .for_each(|line| self.line(line)),
        }
    }

    /// Calls a method of the team that waits for all its threads. `call` lacks its last argument and parenthesis.
    pub(super) fn barrier(&mut self, call: &str) {
        let team = self.team_object();
        match self.device.as_ref().is_some_and(|device| device.checks) {
            true => {
                let abandon = self.abandon();
                self.line(format!("if ({team}.{call}failed)) {abandon}"));
            }
            false => self.line(format!("{team}.{});", call.trim_end_matches(", "))),
        }
    }

    pub(super) fn spread(&mut self, spread: &Spread) {
        let count = self.trip_count(spread.counter);
        let outer = if self.team() == Team::Grid { "" } else { "team, " };
        let lanes = spread.fold.as_ref().filter(|_| spread.workers > Team::Thread);
        let starts: Vec<_> = lanes
            .iter()
            .flat_map(|fold| &fold.vars)
            .map(|var| (self.locs[var].clone(), self.names.fresh("start")))
            .collect();
        starts.iter().for_each(|(var, start)| self.line(format!("const auto {start} = {var};")));
        self.hoist_costly(&spread.body, spread.counter);
        if spread.unroll {
            self.line("#pragma unroll 4");
        }
        self.jumps.push(Jump::Spread { workers: spread.workers, order: spread.order, label: None });
        let shuffles = contains(&spread.body, &|kind| matches!(kind, Kind::Shuffle { .. }));
        let workers = if shuffles { "rt::Lane" } else { team_name(spread.workers) };
        let is_covered = outer.is_empty() && self.device.as_ref().is_some_and(|device| device.covers_trips);
        let trips = if is_covered { "trip" } else { "trips" };
        self.names.open();
        let name = self.name_for(spread.counter, "i");
        self.braced(&format!("for (const int {name} : rt::{trips}<{workers}>({outer}{count}))"), |this| {
            this.bind(spread.counter, Code::atom(&name));
            if spread.workers > Team::Thread {
                this.line(format!("const {} team;", team_name(spread.workers)));
            }
            this.block(&spread.body);
        });
        self.names.close();
        if let Some(Jump::Spread { label: Some(label), .. }) = self.jumps.pop() {
            self.line(format!("{label}:;"));
        }
        // All threads of a worker hold its result, which must count once.
        starts.iter().for_each(|(var, start)| {
            self.line(format!("if (!{}::leader()) {var} = {start};", team_name(spread.workers)))
        });
        if let Some(fold) = &spread.fold {
            self.braced("", |this| this.fold(fold));
        }
    }

    fn fold(&mut self, fold: &Fold) {
        let vars: Vec<_> = fold.vars.iter().map(|var| self.locs[var].clone()).collect();
        let members: String = fold
            .vars
            .iter()
            .zip(&vars)
            .map(|(&var, name)| format!(" {} {name};", type_name(self.file.ir[var].ty)))
            .collect();
        let [left, right, total] = ["left", "right", "total"].map(|name| self.names.fresh(name));
        self.line(format!("struct Partial {{{members} }} {total} = {{{}}};", vars.join(", ")));
        self.braced(&format!("const auto combine = [](Partial {left}, Partial {right})"), |this| {
            for ((name, &a), &b) in vars.iter().zip(&fold.left).zip(&fold.right) {
                this.bind(a, Code::atom(format!("{left}.{name}")));
                this.bind(b, Code::atom(format!("{right}.{name}")));
            }
            this.layout.count_uses(&this.file.ir.graph, &fold.combined);
            let values: Vec<_> = fold.combined.iter().map(|&val| this.text(val)).collect();
            this.line(format!("return Partial{{{}}};", values.join(", ")));
        });
        self.lines.last_mut().into_iter().for_each(|line| line.0.push(';'));
        match self.team() == Team::Grid && self.device.as_ref().is_some_and(|device| !device.persistent) {
            true => self.line(format!("grid.reduce_at_end({total}, combine);")),
            false => self.barrier(&format!("reduce({total}, combine, ")),
        }
        vars.iter().for_each(|name| self.line(format!("{name} = {total}.{name};")));
    }
}
