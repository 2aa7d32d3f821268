//! Builds a kernel from a parallel loop: its memory, its launch size and its checks.

use std::collections::{BTreeMap, HashSet};

use mat2cuda_array::Class;
use mat2cuda_syntax::Span;

use super::Scheduler;
use super::fold::Folding;
use super::memory::{histograms, lower_arrays, private_arrays, staged};
use super::team::workers;
use crate::RemarkKind;
use crate::analysis::{Effects, Locs, reductions, work};
use crate::ir::{Block, Graph, Kernel, Kind, Loc, Loop, Node, Stmt, Team, Ty, Val, contains, walk};

/// The longest array that a thread keeps in registers or local memory.
const MAX_LOCAL: f64 = 256.0;
/// Below this cost of a trip, each thread takes several, so that starting threads does not limit the rate.
const LIGHT: f64 = 40.0;
/// Above this, with inner loops counted once, a trip may need more registers than a wide block leaves it.
const MAX_WIDE_TRIP: f64 = 400.0;
/// With fewer, how blocks use shared memory makes no difference.
const MANY_THREADS: f64 = 60_000.0;

impl Team {
    /// A block has `rt::block_threads` threads.
    pub fn threads(self) -> i64 {
        [1, 32, 256, 0][self as usize]
    }
}

impl Scheduler<'_, '_> {
    /// `earlier` are the statements before the loop.
    pub(super) fn launch(&mut self, stmt: Stmt, earlier: &[Stmt]) -> Block {
        let Kind::For(mut own) = stmt.kind.clone() else { return vec![stmt] };
        let (origin, count, mark) = (stmt.origin, self.context.ir.graph.count(own.counter), own.counter);
        let live = self.liveness.after_loop(own.counter);
        let (Ok(limits), true) = (private_arrays(self.context.ir, &own.body, mark, &live), self.can_share(&own)) else {
            return vec![stmt];
        };
        lower_arrays(self.context.ir, &mut own.body);
        let team = workers(&self.context.ir.graph, &own);
        let mut kernel = self.new_kernel(own.source.kernel_name.as_deref(), &stmt);
        let local = self.give_memory(&mut kernel, &own, team, limits);
        let graph = &mut self.context.ir.graph;
        let (trips, per_trip) =
            (graph.typical(count), work(graph, &own.body, mark, &|n| graph.typical(n), &mut HashSet::new()));
        kernel.threads = graph.sum(&[(count, team.threads())], 0);
        kernel.trips_each = if per_trip < LIGHT && team == Team::Thread { 4 } else { 1 };
        kernel.histograms = histograms(self.context.ir, &own, trips);
        let least = if self.context.options.all_kernels { 0.0 } else { MANY_THREADS };
        if team == Team::Thread && trips >= least {
            kernel.staged = staged(self.context.ir, &own);
        }
        kernel.blocks_each = own.source.blocks_each.or(self.transforming_blocks(&own));
        // Each block adds its bins to the totals, so blocks should be few.
        let width = work(&self.context.ir.graph, &own.body, mark, &|_| 1.0, &mut HashSet::new());
        let wanted = match kernel.histograms.is_empty() {
            false => (width <= MAX_WIDE_TRIP && trips >= least).then_some(512),
            // One usual block would fill a multiprocessor, which would then stand idle while that starts and ends.
            true => (own.source.is_crowded && kernel.staged.is_empty()).then_some(64),
        };
        let is_free = team == Team::Thread && kernel.private.is_empty() && kernel.local.is_empty();
        kernel.block_threads = wanted.filter(|_| is_free && self.folds_nothing(&own));
        let spans = [vec![origin], own.source.absorbed.clone()].concat();
        let (spread, Folding { before, start, after, .. }) = self.spread(own, team, &local, origin, earlier);
        if let Kind::Spread(spread) = &spread.kind {
            kernel.results = spread.fold.iter().flat_map(|fold| fold.vars.clone()).collect();
        }
        kernel.body = [start, vec![spread]].concat();
        self.hoist_checks(&mut kernel, mark);
        let unit = ["a thread", "a warp", "a block"][team as usize];
        let reduces = if kernel.results.is_empty() { "" } else { ", then a reduction" };
        let how = match contains(&kernel.body, &|kind| matches!(kind, Kind::Transform(_))) {
            true => "Fourier transforms in shared memory, with the element-wise work around them".to_owned(),
            false => format!("{unit} for each trip{reduces}"),
        };
        self.announce(&kernel, &spans, &how);
        [before, vec![Kind::Kernel(kernel).at(origin)], after].concat()
    }

    /// Left alone, a single-precision transform takes so many registers that too few blocks fit.
    fn transforming_blocks(&self, own: &Loop) -> Option<usize> {
        let ir = &*self.context.ir;
        let has = |class| {
            contains(&own.body, &|kind| matches!(kind, Kind::Transform(own) if ir[own.array].ty.class() == class))
        };
        (has(Class::Single) && !has(Class::Double)).then_some(3)
    }

    fn folds_nothing(&mut self, own: &Loop) -> bool {
        reductions(self.context.ir, own, &self.liveness.after_loop(own.counter)).is_ok_and(|found| found.is_empty())
    }

    fn can_share(&mut self, own: &Loop) -> bool {
        reductions(self.context.ir, own, &self.liveness.after_loop(own.counter)).is_ok()
    }

    /// Kernels are named after the entry point and what they compute.
    pub(super) fn new_kernel(&mut self, wanted: Option<&str>, stmt: &Stmt) -> Kernel {
        let (number, context) = (self.context.kernels.len() + 1, &mut *self.context);
        let name = match (wanted, context.options.kernel_prefix.as_str()) {
            (Some(name), _) if context.kernels.iter().all(|other| other.name != crate::print::identifier(name)) => {
                name.to_owned()
            }
            (Some(name), _) => format!("{name}{number}"),
            (None, "") => format!("{}_kernel{number}", context.name),
            (None, prefix) => format!("{prefix}kernel{number}"),
        };
        let mut spans = Vec::new();
        walk(std::slice::from_ref(stmt), &mut |inner| spans.push(inner.origin));
        spans.sort();
        spans.dedup();
        let name = crate::print::identifier(&name);
        context.kernels.push(crate::Kernel { name: name.clone(), spans, lines: 0..0 });
        let threads = context.ir.graph.int(1);
        let (body, results, private, local, histograms) = Default::default();
        Kernel {
            name,
            body,
            threads,
            trips_each: 1,
            block_threads: None,
            blocks_each: None,
            staged: Vec::new(),
            results,
            private,
            local,
            histograms,
            safe: None,
            persistent: false,
        }
    }

    /// One remark for the kernel's own line, and one for each other line that has work in it.
    pub(super) fn announce(&mut self, kernel: &Kernel, spans: &[Span], how: &str) {
        let index = self.context.kernels.len() - 1;
        self.context.remark(spans[0], RemarkKind::Kernel(index), format!("kernel `{}`: {how}", kernel.name));
        let mut fused = spans[1..].to_vec();
        walk(&kernel.body, &mut |stmt| {
            fused.extend((stmt.kind.is_loop() || stmt.kind.access().is_some()).then_some(stmt.origin))
        });
        let graph = &self.context.ir.graph;
        let mut computed: Vec<_> =
            Effects::nodes(graph, &kernel.body).into_iter().filter_map(|val| graph.origin(val)).collect();
        let captured: HashSet<_> =
            crate::print::captures(graph, kernel).into_iter().filter_map(|val| graph.origin(val)).collect();
        computed.retain(|span| !captured.contains(span));
        computed.sort();
        let mut in_threads = vec![spans[0]];
        walk(&kernel.body, &mut |stmt| {
            let Kind::Spread(spread) = &stmt.kind else { return };
            walk(&spread.body, &mut |inner| in_threads.extend(inner.kind.is_loop().then_some(inner.origin)));
        });
        in_threads.into_iter().for_each(|span| _ = self.in_kernels.entry(span).or_insert(index));
        fused.extend(computed);
        self.context.kernels[index].spans.extend(&fused);
        let line = |span: Span| (span.file, self.context.resolver.source(span.file).line_column(span.start).0);
        let mut seen = HashSet::from([line(spans[0])]);
        fused.retain(|&span| seen.insert(line(span)));
        for span in fused {
            self.context.remark(span, RemarkKind::Fused(index), format!("part of kernel `{}`", kernel.name));
        }
    }

    /// Puts each private array in a thread's own memory or in scratch space. Returns those that no team shares.
    pub(super) fn give_memory(
        &mut self,
        kernel: &mut Kernel,
        own: &Loop,
        team: Team,
        limits: BTreeMap<Loc, Val>,
    ) -> Locs {
        let mut together = Locs::new();
        if team > Team::Thread {
            self.written_together(&own.body, &mut together);
        }
        let mut local = Locs::new();
        for (array, limit) in limits {
            let most = self.context.ir.graph.facts(limit).hi;
            if together.contains(&array) {
                kernel.private.push((array, limit, team));
                self.scratch.insert(array);
                continue;
            }
            match most <= MAX_LOCAL {
                true => kernel.local.push((array, most.max(1.0) as usize)),
                false => kernel.private.push((array, limit, Team::Thread)),
            }
            local.insert(array);
        }
        local
    }

    /// An array that a shared loop writes belongs to the team, unless it lives within one trip of that loop.
    fn written_together(&mut self, block: &[Stmt], found: &mut Locs) {
        for stmt in block {
            match &stmt.kind {
                Kind::For(inner) if self.is_shared(inner) => {
                    let (live, is_copy) =
                        (self.liveness.after_loop(inner.counter), !self.liveness.knows(inner.counter));
                    found.extend(
                        Effects::of(&inner.body).writes.into_iter().filter(|loc| is_copy || live.contains(loc)),
                    );
                }
                kind => kind.blocks().for_each(|inner| self.written_together(inner, found)),
            }
        }
    }

    /// Finds one test, made on the host, under which the kernel's regular checks cannot fail and are left out.
    pub(super) fn hoist_checks(&mut self, kernel: &mut Kernel, mark: Val) {
        let graph = &mut self.context.ir.graph;
        let (flag, mut tests) = (graph.pin(Ty::LOGICAL), Vec::new());
        guard_checks(graph, &mut kernel.body, mark, flag, &mut tests);
        tests.sort();
        tests.dedup();
        kernel.safe = (!tests.is_empty()).then(|| (flag, graph.all(&tests)));
    }
}

/// Lets `flag` stand for the parts of checks that follow from tests on values older than `mark`, and lists those tests.
pub(in crate::passes) fn guard_checks(
    graph: &mut Graph,
    block: &mut Block,
    mark: Val,
    flag: Val,
    tests: &mut Vec<Val>,
) {
    for stmt in block.iter_mut() {
        match &mut stmt.kind {
            Kind::Check(check) => {
                let mut parts = graph.conjuncts(check.condition);
                let mut hoisted = Vec::new();
                parts.retain(|&part| match graph.sufficient(part, mark).map(|test| (test, graph.as_bool(test))) {
                    Some((_, Some(true))) => false,
                    Some((test, None)) => {
                        tests.extend(graph.conjuncts(test));
                        hoisted.push(part);
                        false
                    }
                    _ => true,
                });
                let hoisted = graph.all(&hoisted);
                parts.push(graph.or(flag, hoisted));
                check.condition = graph.all(&parts);
            }
            // A test on the counters may be what keeps a subscript in range.
            Kind::If { condition, .. } if tests_position(graph, *condition) => {}
            kind => kind.blocks_mut().for_each(|inner| guard_checks(graph, inner, mark, flag, tests)),
        }
    }
    block.retain(|stmt| !matches!(&stmt.kind, Kind::Check(check) if graph.as_bool(check.condition) == Some(true)));
}

fn tests_position(graph: &Graph, condition: Val) -> bool {
    let (mut found, mut seen) = (false, HashSet::new());
    graph.reach(condition, &mut seen, &mut |val| found |= matches!(graph.node(val), Node::Counter(..)));
    found && seen.iter().any(|&val| matches!(graph.node(val), Node::NonNegative(_) | Node::Cast(_)))
}
