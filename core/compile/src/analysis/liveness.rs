//! Which statements matter, and which variables are still to be read after each loop.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Effects, Locs};
use crate::ir::{Block, Ir, Kind, Label, Loc, Stmt, Touch, Val, contains};

/// Given a statement, its last uses and whether it is in a loop, says what takes its place.
type Keep<'a> = &'a dyn Fn(Stmt, &[Loc], bool) -> Vec<Stmt>;

/// Starts from "nothing matters" and grows to a fixed point, so values that only feed each other are found dead.
/// It is for code that has no kernels yet.
#[derive(Default)]
pub struct Liveness {
    needed: FxHashSet<Val>,
    /// What is live at the end of each loop's body, so that an inner loop need not start afresh on each visit.
    at_ends: FxHashMap<*const Block, Locs>,
    labels: FxHashMap<Label, Locs>,
    after_loops: FxHashMap<Val, Locs>,
    /// The arrays that each statement uses for the last time; `None` if it is dead.
    last_uses: FxHashMap<*const Stmt, Option<Vec<Loc>>>,
}

impl Liveness {
    pub fn of(ir: &Ir, body: &[Stmt]) -> Liveness {
        let mut liveness = Liveness::default();
        liveness.block(ir, body, &mut Locs::new());
        liveness
    }

    /// Of the variables that the loop with this counter touches, those that are read after it. Lasting ones are not listed.
    pub fn after_loop(&self, counter: Val) -> Locs {
        self.after_loops.get(&counter).cloned().unwrap_or_default()
    }

    /// Whether the loop was there when the analysis ran.
    pub fn knows(&self, counter: Val) -> bool {
        self.after_loops.contains_key(&counter)
    }

    pub fn after_scope(&self, label: Label) -> Locs {
        self.labels.get(&label).cloned().unwrap_or_default()
    }

    /// Removes what does not matter, and calls `keep` for the rest.
    pub fn sweep(&self, block: &mut Block, in_loop: bool, keep: Keep) {
        let addresses: Vec<*const Stmt> = block.iter().map(|stmt| &raw const *stmt).collect();
        for stmt in block.iter_mut() {
            let wraps_loop = matches!(&stmt.kind, Kind::Scope(_, body) if body.len() == 1);
            let in_loop = in_loop || stmt.kind.is_loop() || wraps_loop;
            stmt.kind.blocks_mut().for_each(|inner| self.sweep(inner, in_loop, keep));
        }
        for (stmt, address) in std::mem::take(block).into_iter().zip(addresses) {
            if let Some(Some(last_uses)) = self.last_uses.get(&address) {
                block.extend(keep(stmt, last_uses, in_loop));
            }
        }
    }

    fn block(&mut self, ir: &Ir, block: &[Stmt], live: &mut Locs) -> bool {
        block.iter().rev().fold(false, |any, stmt| self.stmt(ir, stmt, live) | any)
    }

    fn need(&mut self, ir: &Ir, val: Val) {
        ir.graph.reach(val, &mut self.needed, &mut |_| {});
    }

    /// Whether the statement matters.
    fn stmt(&mut self, ir: &Ir, stmt: &Stmt, live: &mut Locs) -> bool {
        let is_spent = |loc: &Loc| ir[*loc].array && !ir[*loc].lasting && !live.contains(loc);
        let mut last_uses = Vec::new();
        let matters = if stmt.kind.blocks().next().is_none() {
            stmt.kind.touches(|loc, touch| {
                last_uses.extend(Some(loc).filter(|loc| touch != Touch::Define && is_spent(loc)))
            });
            self.step(ir, stmt, live)
        } else {
            let effects = Effects::of_stmt(stmt);
            last_uses.extend(effects.touched().filter(is_spent));
            // It is shown only what it touches, so that its cost does not grow with the function around it.
            let mut own = match effects.escapes {
                true => std::mem::take(live),
                false => effects.touched().filter(|loc| live.remove(loc)).collect(),
            };
            let matters = self.step(ir, stmt, &mut own);
            if live.is_empty() {
                *live = own
            } else {
                live.extend(own)
            }
            matters
        };
        self.last_uses.insert(stmt, (matters || matches!(stmt.kind, Kind::Comment(_))).then_some(last_uses));
        matters
    }

    /// Turns what is live after the statement into what is live before it.
    fn step(&mut self, ir: &Ir, stmt: &Stmt, live: &mut Locs) -> bool {
        let mut matters = stmt.kind.defines().iter().any(|val| self.needed.contains(val)) && !stmt.kind.is_loop();
        stmt.kind.touches(|loc, touch| matters |= touch != Touch::Read && (live.contains(&loc) || ir[loc].lasting));
        match &stmt.kind {
            Kind::Check(_) => matters = true,
            Kind::Call(call) => matters |= call.routine.acts(),
            Kind::Return(_) => (matters, *live) = (true, Locs::new()),
            Kind::Leave(label) => (matters, *live) = (true, self.after_scope(*label)),
            Kind::Scope(label, body) => {
                self.labels.insert(*label, live.clone());
                matters = self.block(ir, body, live);
            }
            Kind::If { then, otherwise, .. } => {
                let mut other = live.clone();
                matters = self.block(ir, then, live) | self.block(ir, otherwise, &mut other);
                live.append(&mut other);
            }
            Kind::Map(map) => {
                matters |= contains(&map.body, &Kind::is_matlab_check);
                if matters {
                    self.need(ir, map.value);
                    self.block(ir, &map.body, live);
                }
            }
            Kind::For(own) => {
                self.after_loops.insert(own.counter, live.clone());
                let at_start;
                (matters, at_start) = self.repeated(ir, &own.body, live);
                if ir.graph.facts(ir.graph.count(own.counter)).lo >= 1.0 {
                    live.clear();
                }
                live.extend(at_start);
            }
            Kind::Repeat(body) => (matters, *live) = (true, self.repeated(ir, body, &Locs::new()).1),
            _ => {}
        }
        if matters {
            stmt.kind.uses(&ir.graph).into_iter().for_each(|val| self.need(ir, val));
            stmt.kind.touches(|loc, touch| _ = touch == Touch::Define && live.remove(&loc));
            stmt.kind.touches(|loc, touch| _ = touch != Touch::Define && live.insert(loc));
        }
        matters
    }

    /// Whether a loop's body matters, and what is live at its start.
    fn repeated(&mut self, ir: &Ir, body: &Block, after: &Locs) -> (bool, Locs) {
        let mut at_end = &self.at_ends.remove(&(&raw const *body)).unwrap_or_default() | after;
        loop {
            let mut at_start = at_end.clone();
            let matters = self.block(ir, body, &mut at_start);
            if at_start.is_subset(&at_end) {
                self.at_ends.insert(body, at_end);
                return (matters, at_start);
            }
            at_end.extend(at_start);
        }
    }
}
