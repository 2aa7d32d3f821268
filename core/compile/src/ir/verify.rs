//! Checks the rules that every pass relies on, so that a fault is blamed on the pass that made it.

use rustc_hash::FxHashSet;

use super::{Function, Ir, Kind, Label, Operand, Stmt, Ty, Val};

pub fn verify(ir: &Ir, function: &Function) -> Result<(), String> {
    let visible = function.params.iter().flat_map(Operand::vals).copied().collect();
    Verifier { ir, visible, log: Vec::new(), labels: Vec::new() }.block(&function.body, None)
}

struct Verifier<'a> {
    ir: &'a Ir,
    /// Values whose pinned operands are all in scope.
    visible: FxHashSet<Val>,
    log: Vec<Val>,
    labels: Vec<Label>,
}

impl Verifier<'_> {
    fn block(&mut self, block: &[Stmt], result: Option<Val>) -> Result<(), String> {
        let mark = self.log.len();
        for stmt in block {
            self.stmt(&stmt.kind).map_err(|flaw| match stmt.kind.blocks().next() {
                None => format!("{flaw} in {:?}", stmt.kind),
                Some(_) => flaw,
            })?;
        }
        result.map_or(Ok(()), |result| self.in_scope(result))?;
        self.close(mark);
        Ok(())
    }

    fn close(&mut self, mark: usize) {
        for val in self.log.drain(mark..) {
            self.visible.remove(&val);
        }
    }

    fn in_scope(&mut self, val: Val) -> Result<(), String> {
        let graph = &self.ir.graph;
        if self.visible.contains(&val) {
            return Ok(());
        }
        if graph.node(val).is_pinned() {
            return Err(format!("{val:?} ({}) is used outside its scope", graph.name(val).unwrap_or("unnamed")));
        }
        graph.node(val).operands().into_iter().try_for_each(|operand| self.in_scope(operand))?;
        self.visible.insert(val);
        self.log.push(val);
        Ok(())
    }

    fn stmt(&mut self, kind: &Kind) -> Result<(), String> {
        let result = if let Kind::Map(map) = kind { Some(map.value) } else { None };
        kind.uses(&self.ir.graph)
            .into_iter()
            .filter(|&val| Some(val) != result)
            .try_for_each(|val| self.in_scope(val))?;
        self.types(kind)?;
        let mark = self.log.len();
        for val in kind.defines() {
            if !self.visible.insert(val) {
                return Err(format!("{val:?} is defined twice"));
            }
            self.log.push(val);
        }
        let depth = self.labels.len();
        match kind {
            Kind::Scope(label, _) => self.labels.push(*label),
            Kind::Leave(label) if !self.labels.contains(label) => return Err("a jump has no target".into()),
            Kind::Hole(_) => return Err("a hole was never filled".into()),
            _ => {}
        }
        for inner in kind.blocks() {
            self.block(inner, result)?;
            self.close(mark);
        }
        self.labels.truncate(depth);
        Ok(())
    }

    fn types(&self, kind: &Kind) -> Result<(), String> {
        let (ir, graph) = (self.ir, &self.ir.graph);
        let mut pairs = match kind {
            Kind::Let { to, value } => vec![(graph.ty(*to), graph.ty(*value))],
            Kind::Get { to: val, var: loc }
            | Kind::Set { var: loc, value: val }
            | Kind::Load { to: val, array: loc, .. }
            | Kind::Store { array: loc, value: val, .. }
            | Kind::Accumulate { array: loc, value: val, .. } => vec![(ir[*loc].ty, graph.ty(*val))],
            Kind::Map(map) => vec![(ir[map.array].ty, graph.ty(map.value))],
            Kind::Copy { to, from, .. } => vec![(ir[*to].ty, ir[*from].ty)],
            Kind::If { condition, .. } => vec![(Ty::LOGICAL, graph.ty(*condition))],
            Kind::Check(check) => vec![(Ty::LOGICAL, graph.ty(check.condition))],
            _ => Vec::new(),
        };
        let place = kind.access().map_or(&[][..], |(_, place)| place);
        pairs.extend(place.iter().map(|&(at, _)| (Ty::Index, graph.ty(at))));
        match pairs.into_iter().find(|(wanted, found)| wanted != found) {
            Some((wanted, found)) => Err(format!("{found:?} stands where {wanted:?} is needed")),
            None => Ok(()),
        }
    }
}
