//! Lists the steps of the host's functions, and puts probes between them.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use mat2cuda_array::scalar::Op;
use mat2cuda_eval::Resolver;
use mat2cuda_syntax::Span;

use super::memory::{self, Held, amount};
use super::tally::tally;
use super::{Amount, ArrayUse, Counters, Line, Metrics, Probes, Step, StepKind, Transfer, file_name};
use crate::analysis::{Effects, Locs, exposed, work};
use crate::ir::{
    Block, Call, Function, Ir, Kernel, Kind, Loc, Operand, Routine, Stmt, Ty, Val, contains, placed, walk,
};
use crate::passes::crossings;

/// The trips assumed for a `while` loop around kernels.
const WHILE_TRIPS: f64 = 32.0;

pub(super) struct Survey<'a> {
    pub ir: &'a mut Ir,
    pub probes: Probes,
    pub metrics: Metrics,
    pub counters: Counters,
    /// The place of each array in `metrics.arrays`.
    pub listed: HashMap<Loc, usize>,
    resolver: &'a Resolver,
    folder: PathBuf,
    arrays: HashMap<Loc, Held>,
    /// The lengths of the arrays that each thread of the kernel in hand has for itself.
    local: HashMap<Loc, usize>,
    /// The names of the results, for those that no variable holds; and the function's header, where they are made.
    results: HashMap<Loc, String>,
    header: Option<Span>,
    fallback: bool,
    /// The enclosing loops, each with its usual number of trips.
    loops: Vec<(Line, f64)>,
}

pub fn survey(ir: &mut Ir, resolver: &Resolver, functions: &mut [Function], probes: Probes) -> (Metrics, Counters) {
    match probes {
        Probes::None => {}
        Probes::Ranges => ir.headers.push("\"rt/trace/nvtx.h\"".into()),
        Probes::Steps | Probes::Counts => ir.headers.push("\"rt/trace/probes.h\"".into()),
    }
    let entry = functions.iter().find(|function| !function.recursive);
    let folder = entry.and_then(|entry| Some(resolver.source(entry.origin.file).path.parent()?.to_owned()));
    let (counters, listed, arrays, local, results, header, fallback, loops) = Default::default();
    let metrics = Metrics { peak_device_bytes: Amount::Exactly(0.0), ..Metrics::default() };
    let folder = folder.unwrap_or_default();
    let mut survey = Survey {
        ir,
        probes,
        metrics,
        counters,
        listed,
        resolver,
        folder,
        arrays,
        local,
        results,
        header,
        fallback,
        loops,
    };
    // A probe in each call of a small recursive function would take longer than the call.
    let observed = |function: &&mut Function| !function.recursive || uses_device(&function.body);
    functions.iter_mut().filter(observed).for_each(|function| survey.function(function));
    (survey.metrics, survey.counters)
}

fn is_library(kind: &Kind) -> bool {
    matches!(kind, Kind::Call(Call { routine: Routine::Device(_) | Routine::Product(_), .. }))
}

fn uses_device(block: &[Stmt]) -> bool {
    contains(block, &|kind| matches!(kind, Kind::Kernel(_)) || is_library(kind))
}

fn effect(name: &'static str, args: Vec<Operand>) -> Kind {
    Kind::Call(Call { routine: Routine::Effect(name), outs: Vec::new(), args })
}

impl Survey<'_> {
    fn function(&mut self, function: &mut Function) {
        self.arrays = memory::arrays(self.ir, function);
        self.header = Some(function.origin);
        self.fallback =
            contains(&function.body, &|kind| matches!(kind, Kind::Call(Call { routine: Routine::Instead(_), .. })));
        if let Some(Kind::Return(results)) = function.body.last().map(|last| &last.kind) {
            let named = results
                .iter()
                .zip(&function.results)
                .filter_map(|(own, (name, ..))| Some((own.array()?, name.clone())));
            self.results = named.collect();
        }
        for (crossing, in_loop) in crossings(self.ir, &function.body) {
            let Some((array, to_device)) = crossing.moved else { continue };
            let (line, array) = (self.line(crossing.span), self.list(array));
            self.metrics.transfers.push(Transfer { line, array, to_device, in_loop, reason: crossing.text });
        }
        self.block(&mut function.body);
        if self.fallback {
            return;
        }
        let peak = memory::peak(&function.body, |array| Some(self.metrics.arrays[*self.listed.get(&array)?].bytes));
        self.metrics.peak_device_bytes = self.metrics.peak_device_bytes.combine(peak, f64::max);
    }

    pub fn line(&self, span: Span) -> Line {
        let source = self.resolver.source(span.file);
        Line { file: file_name(&source.path, &self.folder), line: source.line_column(span.start).0 }
    }

    pub fn held(&self, array: Loc) -> f64 {
        self.local.get(&array).map_or(1.0, |&length| length as f64)
    }

    /// A call of `rt::NAME` with a number, and perhaps an array.
    pub fn probe(&mut self, name: &'static str, number: usize, array: Option<Loc>) -> Kind {
        let number = Operand::Scalar(self.ir.graph.int(number as i64));
        effect(name, [number].into_iter().chain(array.map(Operand::Array)).collect())
    }

    fn list(&mut self, array: Loc) -> usize {
        if let Some(&index) = self.listed.get(&array) {
            return index;
        }
        let (info, Held { bytes, origin, role }) = (&self.ir[array], self.arrays[&array]);
        let (name, class) = (
            info.name.as_ref().or(self.results.get(&array)).cloned().unwrap_or_default(),
            info.ty.class().name().to_owned(),
        );
        self.metrics.arrays.push(ArrayUse {
            name,
            class,
            line: self.line(origin),
            role,
            bytes,
            fallback: self.fallback,
        });
        self.listed.insert(array, self.metrics.arrays.len() - 1);
        self.metrics.arrays.len() - 1
    }

    fn block(&mut self, block: &mut Block) {
        // The line of the host's step that is under way.
        let mut current = None;
        for mut stmt in std::mem::take(block) {
            let (origin, alone) = (stmt.origin, std::slice::from_ref(&stmt));
            let mut after = Vec::new();
            let before = match &stmt.kind {
                Kind::Comment(_) | Kind::Release(_) | Kind::Alloc { .. } | Kind::Leave(_) | Kind::Get { .. } => {
                    Vec::new()
                }
                Kind::Kernel(_) => self.kernel(&mut stmt),
                Kind::Call(call) if is_library(&stmt.kind) => self.library(call, origin, &mut after),
                Kind::Return(_) => self.begin(StepKind::Return, "", origin),
                _ if uses_device(alone)
                    || contains(alone, &|kind| matches!(kind, Kind::Return(_))) && !stmt.kind.is_loop() =>
                {
                    self.enter(&mut stmt);
                    current = None;
                    Vec::new()
                }
                _ if contains(alone, &Kind::is_loop) => self.host_loop(&stmt),
                _ if current == Some(self.line(origin)) => Vec::new(),
                _ => self.begin(StepKind::Host, "", origin),
            };
            if let Some(step) = self.metrics.steps.last().filter(|_| !before.is_empty()) {
                current = (step.kind == StepKind::Host).then(|| step.line.clone());
            }
            let (before, after) = self.chosen(before, after);
            block.extend(placed(before, origin).into_iter().chain([stmt]).chain(placed(after, origin)));
        }
    }

    /// The probes that this build has, of those around a statement.
    fn chosen(&self, before: Vec<Kind>, after: Vec<Kind>) -> (Vec<Kind>, Vec<Kind>) {
        match (self.probes, self.metrics.steps.last()) {
            (Probes::Steps | Probes::Counts, _) => (before, after),
            (Probes::Ranges, Some(step)) if !before.is_empty() => {
                let name = format!("{} {}", step.line, step.name).replace(|c: char| !c.is_ascii(), "_");
                let range = match step.kind {
                    StepKind::Return => effect("nvtx::end", Vec::new()),
                    _ => effect("nvtx::range", vec![Operand::Text(name.trim_end().encode_utf16().collect())]),
                };
                (vec![range], Vec::new())
            }
            _ => Default::default(),
        }
    }

    fn enter(&mut self, stmt: &mut Stmt) {
        let depth = self.loops.len();
        let trips = match &stmt.kind {
            Kind::For(own) => Some(self.ir.graph.typical(self.ir.graph.count(own.counter))),
            kind => kind.is_loop().then_some(WHILE_TRIPS),
        };
        self.loops.extend(trips.map(|trips| (self.line(stmt.origin), trips)));
        stmt.kind.blocks_mut().for_each(|inner| self.block(inner));
        self.loops.truncate(depth);
    }

    /// Adds a step, and gives the probe that reports it.
    fn begin(&mut self, kind: StepKind, name: &str, origin: Span) -> Vec<Kind> {
        self.metrics.steps.push(Step {
            kind,
            name: name.to_owned(),
            line: self.line(origin),
            loops_around: self.loops.iter().map(|around| around.0.clone()).collect(),
            loops_within: Vec::new(),
            runs: self.loops.iter().map(|around| around.1).product(),
            cost: 0.0,
            reads: Vec::new(),
            writes: Vec::new(),
            threads: Amount::Unknown,
            strided: Vec::new(),
            stray_double: None,
            fallback: self.fallback,
        });
        vec![self.probe("trace::step", self.metrics.steps.len() - 1, None)]
    }

    fn latest(&mut self) -> &mut Step {
        self.metrics.steps.last_mut().expect("a step has begun")
    }

    /// Notes the serial loops and the cost of the latest step.
    fn weigh(&mut self, body: &[Stmt]) {
        let (mut loops, mut mark) = (Vec::new(), None::<Val>);
        walk(body, &mut |stmt| {
            mark = mark.or(stmt.kind.defines().first().copied());
            let serial = matches!(&stmt.kind, Kind::For(own) if !own.parallel) || matches!(stmt.kind, Kind::Repeat(_));
            loops.extend(serial.then(|| self.line(stmt.origin)).filter(|line| !loops.contains(line)));
        });
        let graph = &self.ir.graph;
        let cost = work(graph, body, mark.unwrap_or(graph.now()), &|count| graph.typical(count), &mut HashSet::new());
        let step = self.latest();
        (step.loops_within, step.cost) = (loops, cost);
    }

    /// Notes the arrays of the latest step.
    fn uses(&mut self, reads: &[Loc], writes: &[Loc]) {
        let [reads, writes]: [Vec<_>; 2] =
            [reads, writes].map(|all| all.iter().map(|&array| self.list(array)).collect());
        let step = self.latest();
        (step.reads, step.writes) = (reads, writes);
    }

    fn sizes(&mut self, probe: &'static str, arrays: &[Loc]) -> Vec<Kind> {
        arrays.iter().map(|array| self.probe(probe, self.listed[array], Some(*array))).collect()
    }

    fn host_loop(&mut self, stmt: &Stmt) -> Vec<Kind> {
        let mut first = None;
        walk(std::slice::from_ref(stmt), &mut |inner| first = first.or(inner.kind.is_loop().then_some(inner.origin)));
        let probes = self.begin(StepKind::HostLoop, "", first.unwrap_or(stmt.origin));
        self.weigh(std::slice::from_ref(stmt));
        probes
    }

    fn kernel(&mut self, stmt: &mut Stmt) -> Vec<Kind> {
        let Stmt { kind: Kind::Kernel(kernel), origin } = stmt else { return Vec::new() };
        let origin = &self.computed_at(kernel, *origin);
        let probes = self.begin(StepKind::Kernel, &kernel.name, *origin);
        let (arrays, effects) = (self.arrays_of(kernel), Effects::of(&kernel.body));
        let mut loaded = HashSet::new();
        walk(&kernel.body, &mut |inner| {
            loaded.extend(if let Kind::Load { array, .. } = inner.kind { Some(array) } else { None })
        });
        let reads: Vec<_> = arrays.iter().copied().filter(|array| loaded.contains(array)).collect();
        let writes: Vec<_> = arrays.iter().copied().filter(|array| effects.writes.contains(array)).collect();
        self.uses(&reads, &writes);
        self.weigh(&kernel.body);
        self.latest().threads = amount(&self.ir.graph, kernel.threads);
        self.local = kernel.local.iter().copied().collect();
        tally(self, kernel, *origin);
        let used: Vec<_> = arrays.into_iter().filter(|array| self.listed.contains_key(array)).collect();
        [probes, self.sizes("trace::array", &used)].concat()
    }

    /// A kernel that only stores a result stands at the function's header, so the line that gave the value says more.
    fn computed_at(&self, kernel: &Kernel, origin: Span) -> Span {
        let mut found = None;
        walk(&kernel.body, &mut |stmt| {
            found = found.or(if let Kind::Store { value, .. } = stmt.kind { self.ir.graph.origin(value) } else { None })
        });
        found.filter(|_| self.is_header(origin)).unwrap_or(origin)
    }

    pub fn is_header(&self, span: Span) -> bool {
        self.header == Some(span)
    }

    fn arrays_of(&self, kernel: &Kernel) -> Vec<Loc> {
        let all = exposed(&self.ir.graph, &kernel.body).into_iter();
        all.filter(|&loc| self.ir[loc].array && !kernel.owns(loc)).collect()
    }

    fn library(&mut self, call: &Call, origin: Span, after: &mut Vec<Kind>) -> Vec<Kind> {
        let routine = if let Routine::Device(name) = &call.routine { name } else { "product" };
        let provider = call.routine.library().map_or("parallel", |_| call.routine.provider());
        let probes = self.begin(StepKind::Library, &format!("{provider} {}", routine.replace('_', " ")), origin);
        let [reads, writes] =
            [&call.args, &call.outs].map(|all| Vec::from_iter(all.iter().filter_map(Operand::array).collect::<Locs>()));
        self.uses(&reads, &writes);
        after.push(effect("trace::end_library", Vec::new()));
        after.extend(self.sizes("trace::array", &writes));
        let operations = Operand::Scalar(self.library_operations(call, writes.first().map(|&array| self.ir[array].ty)));
        [probes, self.sizes("trace::operand", &reads), vec![effect("trace::begin_library", vec![operations])]].concat()
    }

    /// The textbook counts for a product and a transform, and zero for the rest.
    fn library_operations(&mut self, call: &Call, result: Option<Ty>) -> Val {
        let graph = &mut self.ir.graph;
        let sizes = call.args.iter().filter_map(|arg| if let Operand::Scalar(size) = arg { Some(*size) } else { None });
        // A batch of products has its count after the sizes.
        let factors = if matches!(call.routine, Routine::Product(_)) { 4 } else { 3 };
        let sizes: Vec<_> = sizes.take(factors).map(|size| graph.cast(size, Ty::DOUBLE)).collect();
        let each = match &call.routine {
            Routine::Product(_) => graph.double(if result.is_some_and(Ty::is_complex) { 8.0 } else { 2.0 }),
            Routine::Device(name) if name.starts_with("fft") => {
                let length = if name == "fft" { sizes[1] } else { graph.math(Op::Times, &sizes[..2]) };
                let (five, stages) = (graph.double(5.0), graph.math(Op::Log2, &[length]));
                graph.math(Op::Times, &[five, stages])
            }
            _ => return graph.double(0.0),
        };
        sizes.into_iter().fold(each, |total, size| graph.math(Op::Times, &[total, size]))
    }
}
