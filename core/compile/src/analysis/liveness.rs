//! Which statements matter, and which variables are still to be read after each loop.

use std::collections::{HashMap, HashSet};

use super::Locs;
use crate::ir::{Block, Ir, Kind, Label, Loc, Stmt, Touch, Val, contains};

/// Given a statement, its last uses and whether it is in a loop, says what takes its place.
type Keep<'a> = &'a dyn Fn(Stmt, &[Loc], bool) -> Vec<Stmt>;

/// Starts from "nothing matters" and grows to a fixed point, so values that only feed each other are found dead.
#[derive(Default)]
pub struct Liveness {
    needed: HashSet<Val>,
    /// What is live at the start of each loop's body, by the loop's address.
    heads: HashMap<*const Stmt, Locs>,
    labels: HashMap<Label, Locs>,
    after_loops: HashMap<Val, Locs>,
    dead: HashSet<*const Stmt>,
    /// The arrays that each statement uses for the last time.
    last_uses: HashMap<*const Stmt, Vec<Loc>>,
    grew: bool,
}

impl Liveness {
    pub fn of(ir: &Ir, body: &[Stmt]) -> Liveness {
        let mut liveness = Liveness { grew: true, ..Liveness::default() };
        while std::mem::take(&mut liveness.grew) {
            liveness.dead.clear();
            liveness.block(ir, body, &mut Locs::new());
        }
        liveness
    }

    /// The variables that are read after the loop with this counter. Lasting ones are not listed.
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
        let kept = std::mem::take(block).into_iter().zip(addresses).filter(|(_, address)| !self.dead.contains(address));
        *block = kept
            .flat_map(|(stmt, at)| keep(stmt, self.last_uses.get(&at).map_or(&[], Vec::as_slice), in_loop))
            .collect();
    }

    fn block(&mut self, ir: &Ir, block: &[Stmt], live: &mut Locs) -> bool {
        block.iter().rev().fold(false, |any, stmt| self.stmt(ir, stmt, live) | any)
    }

    fn need(&mut self, ir: &Ir, val: Val) {
        let before = self.needed.len();
        ir.graph.reach(val, &mut self.needed, &mut |_| {});
        self.grew |= self.needed.len() > before;
    }

    fn stmt(&mut self, ir: &Ir, stmt: &Stmt, live: &mut Locs) -> bool {
        let after = if stmt.kind.blocks().next().is_some() { live.clone() } else { Locs::new() };
        let mut matters = stmt.kind.defines().iter().any(|val| self.needed.contains(val)) && !stmt.kind.is_loop();
        stmt.kind.touches(|loc, touch| matters |= touch != Touch::Read && (live.contains(&loc) || ir[loc].lasting));
        let mut last_uses = Vec::new();
        match &stmt.kind {
            Kind::Comment(_) => return false,
            Kind::Check(_) | Kind::Sync => matters = true,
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
                live.extend(other);
            }
            Kind::Map(map) => {
                matters |= contains(&map.body, &|kind| matches!(kind, Kind::Check(check) if !check.fault.ours));
                if matters {
                    self.need(ir, map.value);
                    self.block(ir, &map.body, live);
                }
            }
            Kind::Kernel(kernel) => {
                live.extend(&kernel.results);
                matters = self.block(ir, &kernel.body, live) | true;
            }
            kind if kind.is_loop() => matters = self.repeated(ir, stmt, live),
            _ => {}
        }
        if !matters {
            self.dead.insert(stmt);
            return false;
        }
        stmt.kind.uses(&ir.graph).into_iter().for_each(|val| self.need(ir, val));
        if stmt.kind.blocks().next().is_some() {
            let touched = super::Effects::of_stmt(stmt);
            last_uses
                .extend(touched.reads.union(&touched.writes).filter(|&&loc| ir[loc].array && !after.contains(&loc)));
        }
        let mut reads = Vec::new();
        stmt.kind.touches(|loc, touch| reads.extend((touch != Touch::Define).then_some(loc)));
        last_uses.extend(reads.iter().filter(|&&loc| ir[loc].array && !live.contains(&loc)));
        last_uses.retain(|&loc| !ir[loc].lasting);
        self.last_uses.insert(stmt, last_uses);
        stmt.kind.touches(|loc, touch| _ = touch == Touch::Define && live.remove(&loc));
        live.extend(reads);
        true
    }

    fn repeated(&mut self, ir: &Ir, stmt: &Stmt, live: &mut Locs) -> bool {
        let counter = stmt.kind.defines().pop();
        match counter {
            Some(counter) => drop(self.after_loops.insert(counter, live.clone())),
            None => live.clear(),
        }
        let mut head = self.heads.remove(&(&raw const *stmt)).unwrap_or_default();
        let mut inner: Locs = live.union(&head).copied().collect();
        let matters = stmt.kind.blocks().fold(counter.is_none(), |any, body| self.block(ir, body, &mut inner) | any);
        self.grew |= !inner.is_subset(&head);
        head.extend(&inner);
        self.heads.insert(stmt, head);
        if counter.is_some_and(|counter| ir.graph.facts(ir.graph.count(counter)).lo >= 1.0) {
            live.clear();
        }
        live.extend(inner);
        matters
    }
}
