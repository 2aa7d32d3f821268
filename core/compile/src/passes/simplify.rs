//! Rebuilds the code in order, forwarding what is known: values of variables, copies, loads, and conditions.

use mat2cuda_array::scalar::Op;
use mat2cuda_syntax::Span;
use rustc_hash::FxHashMap;

use super::Context;
use crate::analysis::Effects;
use crate::ir::{
    Block, Check, Ir, Kind, Label, Loc, Loop, MAX_CHAIN, Map, Node, Renaming, Stmt, Touch, Ty, Val, contains, count,
    diverges,
};

pub fn simplify(context: &mut Context, body: &mut Block) {
    let mut simplifier = Simplifier { ir: context.ir, renaming: Renaming::default(), known: Known::default() };
    *body = simplifier.block(std::mem::take(body));
}

/// Every write gives a variable a new version, which outdates what was known about it.
type Version = (Loc, u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Version(Loc),
    Value(Version),
    Element(Version, Val),
    CopyOf(Version),
    Truth(Val),
}

#[derive(Clone, Copy)]
enum Fact {
    Version(Version),
    Val(Val),
    Truth(bool),
}

#[derive(Default)]
struct Known {
    facts: FxHashMap<Key, Fact>,
    undo: Vec<(Key, Option<Fact>)>,
    /// Where elements have been known, in scope or not.
    positions: FxHashMap<Version, Vec<Val>>,
    non_negative: Vec<Val>,
    versions: u32,
}

impl Known {
    fn learn(&mut self, key: Key, fact: Fact) {
        self.undo.push((key, self.facts.insert(key, fact)));
    }

    fn learn_value(&mut self, key: Key, val: Val) {
        if let Key::Element(version, position) = key {
            self.positions.entry(version).or_default().push(position);
        }
        self.learn(key, Fact::Val(val));
    }

    fn version(&self, loc: Loc) -> Version {
        if let Some(Fact::Version(version)) = self.facts.get(&Key::Version(loc)) { *version } else { (loc, 0) }
    }

    fn write(&mut self, loc: Loc) -> Version {
        self.versions += 1;
        self.learn(Key::Version(loc), Fact::Version((loc, self.versions)));
        (loc, self.versions)
    }

    fn val(&self, key: Key) -> Option<Val> {
        if let Some(Fact::Val(val)) = self.facts.get(&key) { Some(*val) } else { None }
    }

    /// The array that this one is an unchanged copy of.
    fn source(&self, array: Loc) -> Loc {
        match self.facts.get(&Key::CopyOf(self.version(array))) {
            Some(&Fact::Version(from)) if self.version(from.0) == from => from.0,
            _ => array,
        }
    }
}

struct Simplifier<'a> {
    ir: &'a mut Ir,
    renaming: Renaming,
    known: Known,
}

/// How many recent conditions a proof may draw on.
const RECENT_FACTS: usize = 48;
/// How many known elements of an array may outlast a store to another.
const RECENT_ELEMENTS: usize = 32;

impl Simplifier<'_> {
    fn val(&mut self, val: Val) -> Val {
        self.renaming.val(&mut self.ir.graph, val)
    }

    /// Runs `action`, then forgets what it learnt.
    fn scoped<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> T {
        let (undo, facts) = (self.known.undo.len(), self.known.non_negative.len());
        let result = stacker::maybe_grow(1 << 18, 1 << 23, || action(self));
        for (key, old) in self.known.undo.drain(undo..).rev() {
            match old {
                Some(old) => self.known.facts.insert(key, old),
                None => self.known.facts.remove(&key),
            };
        }
        self.known.non_negative.truncate(facts);
        result
    }

    fn forget(&mut self, block: &[Stmt]) {
        for loc in Effects::of(block).writes {
            self.known.write(loc);
        }
    }

    fn block(&mut self, block: Block) -> Block {
        let mut out = Block::new();
        self.append(block, &mut out);
        out
    }

    fn append(&mut self, block: Block, out: &mut Block) {
        for stmt in block {
            if diverges(out, &self.ir.graph) {
                break;
            }
            self.stmt(stmt, out);
        }
    }

    fn stmt(&mut self, Stmt { mut kind, origin }: Stmt, out: &mut Block) {
        match kind {
            Kind::If { condition, then, otherwise } => return self.branch(condition, [then, otherwise], origin, out),
            Kind::Scope(label, mut body) => {
                let is_jump = |kind: &Kind| matches!(kind, Kind::Leave(to) if *to == label);
                if count(&body, &is_jump) <= MAX_CHAIN {
                    remove_jumps_to_end(&mut body, label);
                }
                if !contains(&body, &is_jump) {
                    return self.append(body, out);
                }
                let body = self.scoped(|this| this.block(body));
                self.forget(&body);
                return out.push(Kind::Scope(label, body).at(origin));
            }
            Kind::For(own) if self.trips(own.counter).is_some_and(|count| count <= 1) => {
                let first = self.ir.graph.int(0);
                self.renaming.vals.insert(own.counter, first);
                return if self.trips(own.counter) == Some(1) {
                    self.append(own.body, out)
                };
            }
            // As a loop, it would keep those inside it to one team of threads.
            Kind::For(own) if own.parallel && self.is_optional_trip(&own) => {
                let (first, count) = (self.ir.graph.int(0), self.ir.graph.count(own.counter));
                let runs = self.ir.graph.less(first, count);
                self.renaming.vals.insert(own.counter, first);
                return self.branch(runs, [own.body, Block::new()], origin, out);
            }
            Kind::For(_) | Kind::Map(_) | Kind::Repeat(_) => self.repeated(&mut kind),
            Kind::Let { to, value } => {
                let value = self.val(value);
                return self.renaming.define(&mut self.ir.graph, to, value);
            }
            _ => return out.extend(self.simple(&mut kind).then(|| kind.at(origin))),
        }
        out.push(kind.at(origin));
    }

    fn trips(&mut self, counter: Val) -> Option<i64> {
        let count = self.val(self.ir.graph.count(counter));
        self.ir.graph.as_int(count)
    }

    fn is_optional_trip(&self, own: &Loop) -> bool {
        self.ir.graph.facts(self.ir.graph.count(own.counter)).hi <= 1.0 && contains(&own.body, &Kind::is_loop)
    }

    fn repeated(&mut self, kind: &mut Kind) {
        kind.blocks().for_each(|body| self.forget(body));
        self.scoped(|this| {
            if let Kind::For(Loop { counter, .. }) | Kind::Map(Map { counter, .. }) = kind {
                *counter = this.renaming.repin(&mut this.ir.graph, *counter);
                let count = this.ir.graph.running(this.ir.graph.count(*counter));
                this.known.non_negative.push(this.ir.graph.offset(count, -1));
            }
            kind.blocks_mut().for_each(|body| *body = this.block(std::mem::take(body)));
            match kind {
                Kind::Map(map) => {
                    // What follows a certain error is gone, and with it the parts of the value.
                    if diverges(&map.body, &this.ir.graph) {
                        map.value = this.ir.graph.zero(this.ir[map.array].ty);
                    }
                    map.dims.iter_mut().chain([&mut map.value]).for_each(|val| *val = this.val(*val))
                }
                Kind::For(own) => own.order = this.val(own.order),
                _ => {}
            }
        });
        kind.touches(|loc, _| _ = self.known.write(loc));
    }

    /// Whether the statement is still needed.
    fn simple(&mut self, kind: &mut Kind) -> bool {
        let old = kind.defines();
        self.renaming.simple(&mut self.ir.graph, kind);
        kind.rename_locs(|loc, touch| if touch == Touch::Read { self.known.source(loc) } else { loc });
        let key = |this: &mut Self, kind: &Kind| match kind {
            Kind::Get { var, .. } | Kind::Set { var, .. } => Some(Key::Value(this.known.version(*var))),
            Kind::Load { array, place, .. } | Kind::Store { array, place, .. } => {
                Some(Key::Element(this.known.version(*array), this.ir.graph.position(place)))
            }
            _ => None,
        };
        let held = key(self, kind).and_then(|key| self.known.val(key));
        match (&mut *kind, held) {
            // A count keeps its own name, which carries its bound.
            (Kind::Get { to, .. } | Kind::Load { to, .. }, Some(held))
                if !self.ir.graph.is_count(*to) && !self.ir.graph.is_deep(held) =>
            {
                self.renaming.define(&mut self.ir.graph, old[0], held);
                return false;
            }
            (Kind::Set { value, .. }, Some(held)) if *value == held => return false,
            (Kind::Set { value, .. }, Some(held))
                if self.ir.graph.ty(held) == Ty::LOGICAL && self.decide(held) == *value =>
            {
                return false;
            }
            (Kind::Copy { to, from, .. }, _) if to == from || self.known.source(*to) == *from => return false,
            (Kind::Check(check), _) => {
                check.condition = self.decide(check.condition);
                self.assume(check.condition, true);
                return self.ir.graph.as_bool(check.condition) != Some(true);
            }
            _ => {}
        }
        let spared = self.spared_elements(kind);
        kind.touches(|loc, touch| _ = (touch != Touch::Read).then(|| self.known.write(loc)));
        for (array, position, val) in spared {
            self.known.learn_value(Key::Element(self.known.version(array), position), val);
        }
        match (&*kind, key(self, kind)) {
            (Kind::Get { to: val, .. } | Kind::Load { to: val, .. }, Some(key))
            | (Kind::Set { value: val, .. } | Kind::Store { value: val, .. }, Some(key)) => {
                self.known.learn_value(key, *val)
            }
            (Kind::Copy { to, from, .. }, _) => {
                self.known.learn(Key::CopyOf(self.known.version(*to)), Fact::Version(self.known.version(*from)));
                if let Some(name) = self.ir[*to].name.clone() {
                    self.ir.name_loc(*from, &name);
                }
            }
            _ => {}
        }
        true
    }

    /// The known elements that a store is sure to miss.
    fn spared_elements(&mut self, kind: &Kind) -> Vec<(Loc, Val, Val)> {
        let Kind::Store { array, place, .. } = kind else { return Vec::new() };
        let (version, graph) = (self.known.version(*array), &mut self.ir.graph);
        let (written, positions) =
            (graph.position(place), self.known.positions.get(&version).map_or(&[][..], Vec::as_slice));
        let spared = positions[positions.len().saturating_sub(RECENT_ELEMENTS)..].iter().filter_map(|&position| {
            let val = self.known.val(Key::Element(version, position))?;
            let distance = graph.sub(written, position);
            let facts = graph.facts(distance);
            (facts.lo > 0.0 || facts.hi < 0.0).then_some((*array, position, val))
        });
        spared.collect()
    }

    fn branch(&mut self, condition: Val, arms: [Block; 2], origin: Span, out: &mut Block) {
        let condition = self.val(condition);
        let mut condition = self.decide(condition);
        let [then, otherwise] = arms;
        if let Some(taken) = self.ir.graph.as_bool(condition) {
            return self.append(if taken { then } else { otherwise }, out);
        }
        let [mut then, mut otherwise] = [(then, true), (otherwise, false)].map(|(arm, holds)| {
            self.scoped(|this| {
                this.assume(condition, holds);
                this.block(arm)
            })
        });
        let shared = shared_sets(&mut then, &mut otherwise);
        let is_blank = |arm: &Block| arm.iter().all(|stmt| matches!(stmt.kind, Kind::Comment(_)));
        if is_blank(&then) {
            (condition, then, otherwise) = (self.ir.graph.not(condition), otherwise, Block::new());
        }
        otherwise = if is_blank(&otherwise) { Block::new() } else { otherwise };
        for (arm, taken) in [(&then, true), (&otherwise, false)] {
            match diverges(arm, &self.ir.graph) {
                true => self.assume(condition, !taken),
                false => self.forget(arm),
            }
        }
        self.learn_selection(condition, &then, &otherwise);
        match (then.as_slice(), otherwise.is_empty()) {
            ([], true) => {}
            ([Stmt { kind: Kind::Check(check), origin }], true)
                if !check.fault.ours || diverges(&then, &self.ir.graph) =>
            {
                let skipped = self.ir.graph.not(condition);
                let condition = self.ir.graph.or(skipped, check.condition);
                out.push(Kind::Check(Check { condition, ..check.clone() }).at(*origin));
            }
            _ => out.push(Kind::If { condition, then, otherwise }.at(origin)),
        }
        for (var, value) in shared {
            let version = self.known.write(var);
            self.known.learn_value(Key::Value(version), value);
            out.push(Kind::Set { var, value }.at(origin));
        }
    }

    /// Arms that only set the same variables amount to a choice of values.
    fn learn_selection(&mut self, condition: Val, then: &[Stmt], otherwise: &[Stmt]) {
        let sets = |arm: &[Stmt]| -> Option<FxHashMap<Loc, Val>> {
            let own = arm.iter().filter(|stmt| !matches!(stmt.kind, Kind::Comment(_)));
            own.map(|stmt| if let Kind::Set { var, value } = stmt.kind { Some((var, value)) } else { None }).collect()
        };
        let (Some(first), Some(second)) = (sets(then), sets(otherwise)) else { return };
        let mut both: Vec<_> = first.iter().filter_map(|(var, &a)| Some((*var, a, *second.get(var)?))).collect();
        both.sort();
        for (var, a, b) in both {
            let chosen = self.ir.graph.select(condition, a, b);
            self.known.learn(Key::Value(self.known.version(var)), Fact::Val(chosen));
        }
    }

    fn assume(&mut self, condition: Val, holds: bool) {
        self.known.non_negative.extend(self.ir.graph.implied(condition, holds));
        self.note_truth(condition, holds);
    }

    fn note_truth(&mut self, condition: Val, holds: bool) {
        self.known.learn(Key::Truth(condition), Fact::Truth(holds));
        match (self.ir.graph.node(condition).clone(), holds) {
            (Node::Math(Op::And, parts), true) | (Node::Math(Op::Or, parts), false) => {
                parts.into_iter().for_each(|part| self.note_truth(part, holds))
            }
            (Node::Math(Op::Not, parts), _) => self.note_truth(parts[0], !holds),
            (Node::Math(op @ (Op::Gt | Op::Ge | Op::Lt | Op::Le), parts), true) => {
                let contrary = self.ir.graph.math(if matches!(op, Op::Gt | Op::Ge) { Op::Lt } else { Op::Gt }, &parts);
                self.known.learn(Key::Truth(contrary), Fact::Truth(false));
            }
            _ => {}
        }
    }

    /// The condition, less the parts whose outcome is known.
    fn decide(&mut self, condition: Val) -> Val {
        if let Some(&Fact::Truth(holds)) = self.known.facts.get(&Key::Truth(condition)) {
            return self.ir.graph.truth(holds);
        }
        let node = self.ir.graph.node(condition).clone();
        if let Node::Math(op @ (Op::And | Op::Or | Op::Not), parts) = node {
            let parts: Vec<_> = parts.into_iter().map(|part| self.decide(part)).collect();
            return self.ir.graph.math(op, &parts);
        }
        let recent = &self.known.non_negative[self.known.non_negative.len().saturating_sub(RECENT_FACTS)..];
        let graph = &mut self.ir.graph;
        let mut proves = |scale: i64, val: Val, offset: i64| {
            let goal = graph.sum(&[(val, scale)], offset);
            graph.proves_non_negative(goal, recent)
        };
        let outcome = match node {
            Node::NonNegative(val) if proves(1, val, 0) => true,
            Node::Zero(val) if proves(1, val, 0) && proves(-1, val, 0) => true,
            Node::Zero(val) if proves(1, val, -1) => false,
            _ => return condition,
        };
        self.ir.graph.truth(outcome)
    }
}

/// Takes out what both arms end by setting alike, such as the fields of a struct that neither changes.
fn shared_sets(then: &mut Block, otherwise: &mut Block) -> Vec<(Loc, Val)> {
    let set = |stmt: &Stmt| if let Kind::Set { var, value } = stmt.kind { Some((var, value)) } else { None };
    let [first, second] = [&*then, otherwise].map(|arm| Vec::from_iter(arm.iter().rev().map_while(set)));
    let is_alone = |var: Loc| [&first, &second].iter().all(|sets| sets.iter().filter(|own| own.0 == var).count() == 1);
    let shared: Vec<_> = first.iter().rev().copied().filter(|own| second.contains(own) && is_alone(own.0)).collect();
    for (arm, sets) in [(then, first.len()), (otherwise, second.len())] {
        let tail = arm.split_off(arm.len() - sets);
        arm.extend(tail.into_iter().filter(|stmt| set(stmt).is_none_or(|own| !shared.contains(&own))));
    }
    shared
}

/// Turns jumps to the end of a scope into structure: what follows `if c, jump, end` becomes its `else`.
fn remove_jumps_to_end(block: &mut Block, label: Label) {
    let jumps = |arm: &Block| matches!(arm.last(), Some(Stmt { kind: Kind::Leave(to), .. }) if *to == label);
    let early = block
        .iter()
        .position(|stmt| matches!(&stmt.kind, Kind::If { then, otherwise, .. } if jumps(then) || jumps(otherwise)));
    if let Some(at) = early {
        let rest = block.split_off(at + 1);
        if let Kind::If { then, otherwise, .. } = &mut block[at].kind {
            if jumps(then) { otherwise } else { then }.extend(rest);
        }
    }
    if let Some(at) = block.iter().position(|stmt| matches!(stmt.kind, Kind::Leave(to) if to == label)) {
        block.truncate(at);
    }
    if let Some(last) = block.last_mut().filter(|last| matches!(last.kind, Kind::If { .. } | Kind::Scope(..))) {
        last.kind
            .blocks_mut()
            .for_each(|arm| stacker::maybe_grow(1 << 18, 1 << 23, || remove_jumps_to_end(arm, label)));
    }
}
