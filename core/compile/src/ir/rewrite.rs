//! Substitution: rebuilding expressions and statements with some values replaced.

use rustc_hash::FxHashMap;

use super::{Block, Graph, Ir, Kind, Label, Loc, Loop, Map, Node, Operand, Place, Stmt, Val, Vals};

/// The replacements so far. Rebuilding goes through the graph's constructors, so the results fold.
#[derive(Default)]
pub struct Renaming {
    pub vals: FxHashMap<Val, Val>,
    /// Values that equal another expression of the old code, which is rebuilt in their place.
    pub equals: FxHashMap<Val, Val>,
    pub locs: FxHashMap<Loc, Loc>,
    labels: FxHashMap<Label, Label>,
}

impl Renaming {
    pub fn of(pairs: impl IntoIterator<Item = (Val, Val)>) -> Renaming {
        Renaming { vals: pairs.into_iter().collect(), ..Renaming::default() }
    }

    pub fn val(&mut self, graph: &mut Graph, val: Val) -> Val {
        if let Some(&new) = self.vals.get(&val) {
            return new;
        }
        if let Some(&same) = self.equals.get(&val) {
            let rebuilt = self.val(graph, same);
            self.define(graph, val, rebuilt);
            return rebuilt;
        }
        let old = graph.node(val).operands();
        let new: Vals = old.iter().map(|&operand| self.val(graph, operand)).collect();
        let ty = graph.ty(val);
        let rebuilt = match *graph.node(val) {
            _ if old == new => val,
            Node::Const(_) | Node::Pinned(_) | Node::Counter(..) => val,
            Node::Sum(ref terms, constant) => {
                let terms: Vec<_> = new.iter().zip(terms).map(|(&atom, &(_, scale))| (atom, scale)).collect();
                graph.sum(&terms, constant)
            }
            Node::Int(op, ..) => graph.int_op(op, new[0], new[1]),
            Node::Subscript { last, .. } => graph.subscript(new[0], new[1], new[2], last),
            Node::Broadcast(_) => graph.broadcast(&new),
            Node::NonNegative(_) => graph.non_negative(new[0]),
            Node::Zero(_) => graph.is_zero(new[0]),
            Node::Cast(_) => graph.cast(new[0], ty),
            Node::Math(op, _) => graph.math(op, &new),
            Node::Select(..) => graph.select(new[0], new[1], new[2]),
            Node::Table(id, _) => graph.table_element(id, new[0]),
            Node::Helper(helper, _) => graph.helper(helper, &new, ty),
        };
        self.define(graph, val, rebuilt);
        rebuilt
    }

    /// Replaces `old` from now on, and hands its name on.
    pub fn define(&mut self, graph: &mut Graph, old: Val, new: Val) {
        graph.inherit(new, old);
        self.vals.insert(old, new);
    }

    /// A new pinned value or counter in place of `old`.
    pub fn repin(&mut self, graph: &mut Graph, old: Val) -> Val {
        let new = match (graph.node(old), graph.limits.get(&old)) {
            (&Node::Counter(_, count), _) => {
                let count = self.val(graph, count);
                graph.counter(count)
            }
            (_, Some(&limit)) => {
                let limit = self.val(graph, limit);
                graph.pin_count(limit)
            }
            _ => graph.pin_with(graph.ty(old), graph.facts(old)),
        };
        self.define(graph, old, new);
        new
    }

    pub fn place(&mut self, graph: &mut Graph, place: &Place) -> Place {
        place.iter().map(|&(at, extent)| (self.val(graph, at), self.val(graph, extent))).collect()
    }

    /// Rebuilds the values that a statement without a body uses, and pins anew those that it defines.
    pub fn simple(&mut self, graph: &mut Graph, kind: &mut Kind) {
        match kind {
            Kind::Shuffle { value, .. } | Kind::Let { value, .. } | Kind::Set { value, .. } => {
                *value = self.val(graph, *value)
            }
            Kind::Alloc { len, .. } | Kind::Resize { len, .. } | Kind::Copy { len, .. } => *len = self.val(graph, *len),
            Kind::Load { place, .. } => *place = self.place(graph, place),
            Kind::Store { place, value, .. } | Kind::Accumulate { place, value, .. } => {
                (*place, *value) = (self.place(graph, place), self.val(graph, *value));
            }
            Kind::Check(check) => {
                check.args.iter_mut().chain([&mut check.condition]).for_each(|val| *val = self.val(graph, *val))
            }
            Kind::Call(call) => {
                call.args.iter_mut().flat_map(Operand::vals_mut).for_each(|val| *val = self.val(graph, *val));
                call.outs.iter_mut().flat_map(Operand::vals_mut).for_each(|val| *val = self.repin(graph, *val));
            }
            Kind::Return(all) => {
                all.iter_mut().flat_map(Operand::vals_mut).for_each(|val| *val = self.val(graph, *val))
            }
            _ => {}
        }
        if let Kind::Shuffle { to, .. } | Kind::Let { to, .. } | Kind::Get { to, .. } | Kind::Load { to, .. } = kind {
            *to = self.repin(graph, *to);
        }
    }

    /// A copy of code that has no kernels yet, with its own pinned values and labels.
    pub fn block(&mut self, ir: &mut Ir, block: &[Stmt]) -> Block {
        block.iter().map(|stmt| self.kind(ir, &stmt.kind).at(stmt.origin)).collect()
    }

    fn kind(&mut self, ir: &mut Ir, kind: &Kind) -> Kind {
        let mut kind = match kind {
            Kind::Map(map) => {
                let dims = map.dims.iter().map(|&dim| self.val(&mut ir.graph, dim)).collect();
                let counter = self.repin(&mut ir.graph, map.counter);
                let body = self.block(ir, &map.body);
                Kind::Map(Map { array: map.array, dims, counter, body, value: self.val(&mut ir.graph, map.value) })
            }
            Kind::For(old) => {
                let counter = self.repin(&mut ir.graph, old.counter);
                let body = self.block(ir, &old.body);
                let order = self.val(&mut ir.graph, old.order);
                Kind::For(Loop { counter, body, parallel: old.parallel, order, source: old.source.clone() })
            }
            Kind::Repeat(body) => Kind::Repeat(self.block(ir, body)),
            Kind::Scope(old, body) => {
                let label = ir.label();
                self.labels.insert(*old, label);
                Kind::Scope(label, self.block(ir, body))
            }
            Kind::Leave(label) => Kind::Leave(*self.labels.get(label).unwrap_or(label)),
            Kind::If { condition, then, otherwise } => Kind::If {
                condition: self.val(&mut ir.graph, *condition),
                then: self.block(ir, then),
                otherwise: self.block(ir, otherwise),
            },
            _ => {
                let mut kind = kind.clone();
                self.simple(&mut ir.graph, &mut kind);
                kind
            }
        };
        kind.rename_locs(|loc, _| *self.locs.get(&loc).unwrap_or(&loc));
        kind
    }
}
