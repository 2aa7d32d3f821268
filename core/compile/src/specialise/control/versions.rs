//! Things that are nearly always so, and that a loop nest needs to run well, but that nothing has shown. The outermost
//! loop is then emitted twice behind a test: assuming them, and on the host without.

use mat2cuda_syntax::ast::Stmt;

use super::loops::Trips;
use crate::ir::{Advice, Helper, IntOp, LoopSource, Ty, Val};
use crate::specialise::emit::reached;
use crate::specialise::value::{Absence, Value};
use crate::specialise::{Result, Specialiser, Stop};

#[derive(Clone, Default)]
pub struct Assumptions {
    /// Counts of inner loops that are not zero. If one were, what the loop defines would survive from an earlier
    /// trip of the outer loop, and tie that loop's trips together.
    running: Vec<Val>,
    /// Extents that a trip seems to change, to what implicit expansion might give, but does not.
    extents: Vec<(Val, Val)>,
}

impl Specialiser<'_> {
    pub(super) fn versioned(&mut self, trips: Trips) -> Result<()> {
        if self.loop_depth > 0 {
            return self.rolled(trips);
        }
        let (mark, origin) = (self.mark(), self.origin);
        // Doubles that must be integers for a subscript such as `(j - 1) * n + i` to be affine.
        let (mut indices, mut wanted) = (Vec::new(), Assumptions::default());
        (self.ir.graph.wanted_indices, self.wanted) = Default::default();
        let mut wishes = false;
        let plain = self.tentatively(|this| {
            let result = this.rolled(trips);
            (indices, wanted) = (std::mem::take(&mut this.ir.graph.wanted_indices), std::mem::take(&mut this.wanted));
            let graph = &this.ir.graph;
            let testable = |&val: &Val| {
                graph.older(val, mark.val) && graph.as_number(val).is_none() && !graph.depends(val, this.position)
            };
            indices.retain(|val| testable(val) && graph.ty(*val) == Ty::DOUBLE);
            wanted.running.retain(testable);
            wanted.extents.retain(|(old, new)| testable(old) && testable(new));
            wishes = indices.len() + wanted.running.len() + wanted.extents.len() > 0;
            if wishes { reached(result).and(Err(Stop::Reported)) } else { result }
        });
        if !wishes || !matches!(plain, Err(Stop::Reported)) {
            return plain;
        }
        let (graph, mut tests) = (&mut self.ir.graph, Vec::new());
        let one = graph.int(1);
        tests.extend(indices.iter().map(|&val| graph.helper(Helper::IsIndex, &[val], Ty::LOGICAL)));
        tests.extend(wanted.running.iter().map(|&count| graph.at_most(one, count)));
        tests.extend(wanted.extents.iter().map(|&(old, new)| graph.equal(old, new)));
        tests.sort();
        tests.dedup();
        let usual = graph.all(&tests);
        let quiet = LoopSource { user: false, advice: Advice::NoKernel, ..trips.source.clone() };
        self.origin = origin;
        self.fork_statements(trips.stmt, usual, &mut |this, taken| {
            if !taken {
                return this.rolled(Trips { source: &quiet, ..trips });
            }
            this.ir.graph.checked_indices.extend(&indices);
            this.rename_extents(trips.stmt, &wanted.extents);
            this.assumed = wanted.clone();
            let result = this.rolled(trips);
            this.assumed = Assumptions::default();
            result
        })
    }

    /// Gives the loop's variables the extents that they will have after a trip, which are equal.
    fn rename_extents(&mut self, stmt: &Stmt, extents: &[(Val, Val)]) {
        let (_, names) = self.assigned_in(stmt);
        let mut values = self.values_of(&names);
        for value in &mut values {
            value.each_array(&mut |array| {
                for dim in &mut array.dims {
                    let equals = extents.iter().filter(|pair| pair.0 == *dim).map(|pair| pair.1).collect::<Vec<_>>();
                    *dim = if equals.is_empty() { *dim } else { self.ir.graph.broadcast(&equals) };
                }
            });
        }
        self.rebind(&names, values);
    }

    /// A trip turned `before` into `after`.
    pub(super) fn wish_same_size(&mut self, before: &Value, after: &Value) {
        match (before, after) {
            (Value::Array(before), Value::Array(after)) if self.loop_depth == 0 => {
                let hint = |&val: &Val| self.ir.graph.facts(val).hint;
                let pairs =
                    before.dims.iter().zip(&after.dims).filter(|(old, new)| old != new && hint(old) == hint(new));
                let pairs: Vec<_> = pairs.map(|(&old, &new)| (old, new)).collect();
                self.wanted.extents.extend(pairs);
            }
            (Value::Compound(shape, before), Value::Compound(same, after)) if shape == same => {
                before.iter().zip(after).for_each(|(before, after)| self.wish_same_size(before, after))
            }
            _ => {}
        }
    }

    /// The count of an inner loop, which may be assumed or wished not to be zero.
    pub(super) fn assuming_trips(&mut self, stmt: &Stmt, count: Val) -> Val {
        if self.assumed.running.contains(&count) {
            let one = self.ir.graph.int(1);
            return self.ir.graph.int_op(IntOp::Max, count, one);
        }
        let (_, names) = self.assigned_in(stmt);
        let unsure = self.values_of(&names).iter().any(|value| matches!(value, Value::Maybe(_, Absence::Undefined, _)));
        if unsure && self.loop_depth > 0 && self.ir.graph.facts(count).lo < 1.0 && !self.in_library() {
            self.wanted.running.push(count);
        }
        count
    }
}
