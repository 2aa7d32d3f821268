//! Divides a kernel into regions that always run together, and adds up what each does.

use std::collections::{HashMap, HashSet};

use mat2cuda_array::Class;
use mat2cuda_syntax::Span;

use super::counters::{Access, Region};
use super::strides::stride;
use super::survey::Survey;
use super::{Line, Operations, Probes, Strided};
use crate::ir::{Block, Kernel, Kind, Loc, Stmt, Team, Ty, Val, contains};

/// The memory system moves this many bytes at once, so threads further apart share nothing.
const SECTOR_BYTES: f64 = 32.0;

struct Tally<'s, 'a> {
    survey: &'s mut Survey<'a>,
    step: usize,
    /// The region in hand inside each enclosing loop, the kernel's own first.
    regions: Vec<usize>,
    /// How many loops deep each value varies. Those that the host computes are absent.
    depths: HashMap<Val, usize>,
    /// The values that have been computed on the way here, and the order in which they were.
    computed: HashSet<Val>,
    order: Vec<Val>,
    /// Inside a loop that is shared out: the region of the grid's code around it.
    pass: Option<usize>,
    /// The counter that tells neighbouring threads apart.
    lane: Option<Val>,
    first_double: Option<Line>,
}

/// Fills in what the latest step, a kernel, does.
pub(super) fn tally(survey: &mut Survey, kernel: &mut Kernel, origin: Span) {
    let step = survey.metrics.steps.len() - 1;
    let (depths, computed, order) = Default::default();
    let mut tally =
        Tally { survey, step, regions: vec![0], depths, computed, order, pass: None, lane: None, first_double: None };
    tally.block(&mut kernel.body, origin);
    let Tally { survey, first_double, .. } = tally;
    let (own, arrays) = (&mut survey.metrics.steps[step], &survey.metrics.arrays);
    let uses_single = own.reads.iter().any(|&array| arrays[array].class == Class::Single.name());
    own.stray_double = first_double.filter(|_| uses_single);
}

impl Tally<'_, '_> {
    fn block(&mut self, block: &mut Block, origin: Span) {
        let (outer, computed) = (self.region(), self.order.len());
        let mut openings = Vec::new();
        let mut opens = true;
        for (at, stmt) in block.iter_mut().enumerate() {
            if opens {
                let counters = &mut self.survey.counters.0;
                if let Some(region) = self.regions.last_mut() {
                    *region = counters.len();
                }
                openings.push((at, counters.len()));
                counters.push(Region { step: self.step, is_shared_out: self.pass.is_some(), ..Region::default() });
            }
            self.statement(stmt, origin);
            opens = contains(std::slice::from_ref(stmt), &|kind| matches!(kind, Kind::Leave(_)));
        }
        openings.retain(|_| self.survey.probes == Probes::Counts);
        for (at, counter) in openings.into_iter().rev() {
            let region = &self.survey.counters.0[counter];
            let name = match self.pass {
                None => "trace::count_once",
                Some(_) if region.operations.is_empty() && region.accesses.is_empty() => continue,
                Some(_) => "trace::count",
            };
            block.insert(at, self.survey.probe(name, counter, None).at(origin));
        }
        self.order.drain(computed..).for_each(|val| _ = self.computed.remove(&val));
        if let Some(region) = self.regions.last_mut() {
            *region = outer;
        }
    }

    fn region(&self) -> usize {
        self.regions[self.regions.len() - 1]
    }

    fn statement(&mut self, stmt: &mut Stmt, around: Span) {
        let origin = if self.survey.is_header(stmt.origin) { around } else { stmt.origin };
        self.compute(&stmt.kind.uses(&self.survey.ir.graph), origin);
        self.own_work(&stmt.kind, origin);
        let (pass, lane, repeats) = (self.pass, self.lane, stmt.kind.is_loop());
        if let Kind::Spread(spread) = &stmt.kind {
            self.pass = pass.or(Some(self.region()));
            self.lane = (spread.workers == Team::Thread).then_some(spread.counter);
        }
        self.regions.extend(repeats.then(|| self.region()));
        self.depths.extend(stmt.kind.defines().into_iter().map(|val| (val, self.regions.len() - 1)));
        stmt.kind.blocks_mut().for_each(|inner| self.block(inner, origin));
        self.regions.truncate(self.regions.len() - usize::from(repeats));
        (self.pass, self.lane) = (pass, lane);
    }

    /// Charges each new value to the outermost loop in which it varies, where nvcc computes it.
    fn compute(&mut self, roots: &[Val], origin: Span) {
        let mut fresh = Vec::new();
        for &root in roots {
            self.survey.ir.graph.reach(root, &mut self.computed, &mut |val| fresh.push(val));
        }
        self.order.extend(&fresh);
        for val in fresh {
            let graph = &self.survey.ir.graph;
            let depths = graph.node(val).operands().into_iter().filter_map(|operand| self.depths.get(&operand));
            let Some(&depth) = depths.max() else { continue };
            self.depths.insert(val, depth);
            let region = self.regions[depth.min(self.regions.len() - 1)];
            self.charge(region, graph.origin(val).unwrap_or(origin), Operations::of(graph, val));
        }
    }

    fn charge(&mut self, region: usize, origin: Span, operations: Operations) {
        if operations.total() > 0.0 {
            let line = self.survey.line(origin);
            self.first_double = self.first_double.take().or_else(|| (operations.fp64 > 0.0).then(|| line.clone()));
            self.survey.counters.0[region].operations.entry(line).or_default().add(operations, 1.0);
        }
    }

    fn own_work(&mut self, kind: &Kind, origin: Span) {
        let ir = &*self.survey.ir;
        match kind {
            Kind::Transform(transform) => {
                // The usual 5 n log2(n), for the elements that one thread holds.
                let each = 5.0 * self.survey.held(transform.array) * (transform.length as f64).log2();
                self.charge(self.region(), origin, Operations::on(ir[transform.array].ty, each));
            }
            Kind::Accumulate { array, .. } => self.charge(self.region(), origin, Operations::on(ir[*array].ty, 1.0)),
            _ => {}
        }
        if let Some((array, place)) = kind.access() {
            let apart = self.lane.map_or(0.0, |lane| stride(&self.survey.ir.graph, place, lane));
            self.access(array, !matches!(kind, Kind::Load { .. }), apart, origin);
        }
    }

    fn access(&mut self, array: Loc, writes: bool, stride: f64, origin: Span) {
        let Some(&index) = self.survey.listed.get(&array) else { return };
        let (ty, line): (Ty, _) = (self.survey.ir[array].ty, self.survey.line(origin));
        let (bytes, region) = (ty.bytes() as f64, self.region());
        let strided = stride * bytes > SECTOR_BYTES && stride > 4.0;
        let known = &mut self.survey.metrics.steps[self.step].strided;
        if strided && known.iter().all(|other| other.array != index) {
            known.push(Strided { line: line.clone(), array: index, stride });
        }
        let pass = self.pass.unwrap_or(region);
        self.survey.counters.0[region].accesses.push(Access { line, array: index, bytes, writes, strided, pass });
    }
}
