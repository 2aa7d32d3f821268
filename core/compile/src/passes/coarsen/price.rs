//! What a trip costs a multiprocessor, in instructions, once the C++ compiler has moved invariant work out of loops
//! and joined neighbouring loads.

use std::collections::{HashMap, HashSet};

use mat2cuda_array::Class;
use mat2cuda_array::scalar::Op;

use crate::analysis::{Effects, Locs, operation};
use crate::ir::{Graph, IntOp, Ir, Kind, Loc, Node, Place, Stmt, Team, Ty, Val, contains};

/// The most values in a thread's code, before and after sharing; and the most words that it keeps in registers.
pub const MAX_WRITTEN: usize = 4000;
const MAX_SIZE: usize = 1400;
const MAX_REGISTERS: usize = 135;
/// The most words that code without a loop loads: the trips use them one after another, so most stay in registers.
const MAX_LOADED: usize = 300;
/// More registers leave fewer warps to hide latency: so many would double a trip's price.
const ROOM: f64 = 120.0;
const LONG: usize = 250;
const IN_STEP: usize = 2;
/// A warp's access takes this long for each 128 bytes that it spans.
const LINE: f64 = 4.0;
/// What a thread that moves only a few narrow elements spends on finding its place, and on waiting.
const START: f64 = 60.0;
/// What it spends on the coefficients and the table of each function that it uses. Two trips gain by sharing them; the
/// working values of more take the registers of other warps.
const COEFFICIENTS: f64 = 100.0;
const BRANCH: f64 = 3.0;

pub fn size(graph: &Graph, block: &[Stmt]) -> usize {
    Effects::nodes(graph, block).into_iter().filter(|&val| graph.ty(val) != Ty::Index).count()
}

pub struct Price {
    pub each: f64,
    /// The trips fit in a thread.
    pub fits: bool,
    /// As [`crate::ir::LoopSource::blocks_each`].
    pub blocks_each: Option<usize>,
    /// As [`crate::ir::LoopSource::is_crowded`].
    pub is_crowded: bool,
}

/// The price of one of the `copies` trips in `body`.
pub fn of_trip(ir: &mut Ir, thread: Val, body: &[Stmt], team: Team, copies: usize) -> Price {
    let (written, levels) = (Effects::of(body).writes, HashMap::from([(thread, 1)]));
    let (steps, requests, sectors) = Default::default();
    let lane = (team == Team::Thread).then_some(thread);
    let mut meter =
        Meter { ir, written, lane, levels, trips: vec![0.0, 1.0], steps, requests, sectors, total: 0.0, registers: 0 };
    meter.block(body);
    let Meter { total, registers, .. } = meter;
    let narrow = |kind: &Kind| matches!(kind, Kind::Load { array, .. } if ir[*array].ty.bytes() <= 4);
    let start = if contains(body, &narrow) { START } else { 0.0 };
    let series = |val: Val| match ir.graph.node(val) {
        Node::Math(op @ (Op::Exp | Op::Log | Op::Erfc), _) if ir.graph.ty(val) == Ty::DOUBLE => Some(*op),
        _ => None,
    };
    let series: HashSet<_> = Effects::nodes(&ir.graph, body).into_iter().filter_map(series).collect();
    let start = start + COEFFICIENTS * (series.len() * copies.div_ceil(2)) as f64;
    let size = size(&ir.graph, body);
    let words = |stmt: &Stmt| stmt.kind.access().map_or(0, |(array, _)| ir[array].ty.bytes().div_ceil(4));
    let loaded: usize = body.iter().map(words).sum();
    let is_crowded = registers > MAX_REGISTERS * 3 / 4;
    Price {
        is_crowded,
        each: (total + start) * (1.0 + registers as f64 / ROOM) / copies as f64,
        fits: registers <= MAX_REGISTERS && size <= MAX_SIZE && loaded <= MAX_LOADED,
        // Untold, the C++ compiler takes all the registers that it may in long code, and in a short loop it saves them
        // by running the trips one after another.
        blocks_each: ((size > LONG || copies >= IN_STEP && contains(body, &Kind::is_loop)) && !is_crowded).then_some(2),
    }
}

/// An array, a place in it less its constant, and a stretch of bytes from there.
type Stretch = (Loc, Vec<(Val, i64)>, i64);

struct Meter<'i> {
    ir: &'i mut Ir,
    written: Locs,
    /// The counter that neighbouring threads differ in.
    lane: Option<Val>,
    /// How many loops each value has to be inside, and how often code at each such level runs.
    levels: HashMap<Val, usize>,
    trips: Vec<f64>,
    steps: HashMap<(Val, Val), f64>,
    requests: HashSet<(Stretch, bool)>,
    sectors: HashSet<(Stretch, bool)>,
    total: f64,
    registers: usize,
}

impl Meter<'_> {
    fn block(&mut self, block: &[Stmt]) {
        for stmt in block {
            let depth = self.trips.len() - 1;
            let needed = stmt.kind.uses(&self.ir.graph).into_iter().map(|val| self.level(val)).max().unwrap_or(0);
            let level = match &stmt.kind {
                Kind::Load { array, .. } if !self.written.contains(array) => needed.max(1),
                _ => depth,
            };
            self.levels.extend(stmt.kind.defines().into_iter().map(|val| (val, level)));
            if let Some((array, place)) = stmt.kind.access() {
                let is_load = matches!(stmt.kind, Kind::Load { .. });
                self.total += self.trips[level] * self.access(array, place, is_load);
                self.registers += if level < depth { self.ir[array].ty.bytes().div_ceil(4) } else { 0 };
            }
            match &stmt.kind {
                kind if kind.is_loop() => self.repeated(kind),
                kind => {
                    self.total +=
                        self.trips[depth] * BRANCH * f64::from(matches!(kind, Kind::If { .. } | Kind::Check(_)));
                    kind.blocks().for_each(|inner| self.block(inner));
                }
            }
        }
    }

    fn repeated(&mut self, kind: &Kind) {
        let (graph, lane) = (&self.ir.graph, self.lane);
        let counter = kind.defines().pop();
        let trips = counter.map_or(32.0, |counter| graph.typical(graph.count(counter)));
        if matches!(kind, Kind::For(own) if own.parallel) {
            self.lane = lane.or(counter);
        }
        self.levels.extend(counter.map(|counter| (counter, self.trips.len())));
        self.trips.push(self.trips[self.trips.len() - 1] * trips);
        for body in kind.blocks() {
            let carried = crate::analysis::exposed(&self.ir.graph, body).into_iter().filter(|&loc| !self.ir[loc].array);
            self.registers += carried.map(|var| self.ir[var].ty.bytes().div_ceil(4)).sum::<usize>();
            self.block(body);
        }
        self.trips.pop();
        self.lane = lane;
    }

    /// Charges for a value the first time that it is seen.
    fn level(&mut self, val: Val) -> usize {
        if let Some(&level) = self.levels.get(&val) {
            return level.min(self.trips.len() - 1);
        }
        let operands = self.ir.graph.node(val).operands();
        let level = operands.into_iter().map(|operand| self.level(operand)).max().unwrap_or(0);
        let graph = &self.ir.graph;
        let cost = match graph.node(val) {
            Node::Int(IntOp::Div | IntOp::Mod, ..) => 6.0,
            Node::Int(IntOp::Min | IntOp::Max, ..) | Node::NonNegative(_) | Node::Zero(_) | Node::Select(..) => 1.0,
            _ if graph.ty(val) == Ty::Index => 0.0,
            _ => operation(graph, val) * if graph.ty(val).class() == Class::Double { 2.0 } else { 1.0 },
        };
        self.total += cost * self.trips[level];
        self.levels.insert(val, level);
        level
    }

    fn access(&mut self, array: Loc, place: &Place, is_load: bool) -> f64 {
        let bytes = self.ir[array].ty.bytes() as i64;
        let position = self.ir.graph.position(place);
        let (terms, constant) = self.ir.graph.terms(position);
        let apart = terms.iter().map(|&(atom, scale)| self.step(atom) * (scale * bytes) as f64).sum::<f64>().abs();
        let aligned =
            terms.iter().fold(16, |aligned: i64, term| aligned.min(1 << (term.1 * bytes).trailing_zeros().min(4)));
        let stretch = |width: i64| ((array, terms.clone(), (constant * bytes).div_euclid(width)), is_load);
        // Even when all threads read one element, each gets its own copy.
        let lines = match self.requests.insert(stretch(aligned)) || apart == 0.0 {
            true => (apart.max(bytes as f64) / 4.0).clamp(1.0, 32.0),
            false => 0.0,
        };
        LINE * lines + f64::from(self.sectors.insert(stretch(32))) * apart.min(32.0)
    }

    /// By how much a term of a position differs between neighbouring threads.
    fn step(&mut self, atom: Val) -> f64 {
        const FAR: f64 = 1000.0;
        let Some(lane) = self.lane else { return 0.0 };
        if let Some(&step) = self.steps.get(&(atom, lane)) {
            return step;
        }
        let step = match self.ir.graph.node(atom).clone() {
            Node::Subscript { position, stride, .. } if self.ir.graph.as_int(stride) == Some(1) => {
                self.step(position).min(1.0)
            }
            Node::Subscript { .. } => 0.0,
            Node::Int(IntOp::Mul, a, b) => FAR * (self.step(a) + self.step(b)),
            _ if atom == lane => 1.0,
            Node::Counter(..) => 0.0,
            // What comes from data may be anywhere, whichever way the trips are dealt.
            Node::Pinned(_) => f64::from(atom > lane),
            node => node.operands().into_iter().map(|operand| self.step(operand)).fold(0.0, f64::max),
        };
        self.steps.insert((atom, lane), step);
        step
    }
}
