//! A `__device__` function of the user's that is called outside any kernel.

use super::Scheduler;
use crate::RemarkKind;
use crate::ir::{Block, Kind, Loop, Operand, Stmt, placed};

impl Scheduler<'_, '_> {
    /// Makes the call in a kernel of one thread, which hands its results back through memory.
    pub(super) fn launch_alone(&mut self, stmt: Stmt) -> Block {
        let Stmt { kind: Kind::Call(mut call), origin } = stmt else { return vec![stmt] };
        let text = "this device function is not called from a parallel loop, so each call is a launch of one thread";
        self.context.remark(origin, RemarkKind::Warning, text);
        let ir = &mut *self.context.ir;
        let len = ir.graph.int(1);
        let counter = ir.graph.counter(len);
        let (mut before, mut stores, mut after) = (Vec::new(), Vec::new(), Vec::new());
        for out in call.outs.iter_mut().flat_map(Operand::vals_mut) {
            let ty = ir.graph.ty(*out);
            let (array, value) = (ir.array(ty), ir.graph.pin(ty));
            before.push(Kind::Alloc { array, len });
            stores.push(Kind::Store { array, place: vec![(counter, len)], value });
            after.push(Kind::Load { to: std::mem::replace(out, value), array, place: vec![(ir.graph.int(0), len)] });
        }
        let body = placed([vec![Kind::Call(call)], stores].concat(), origin);
        let launch =
            self.launch(Kind::For(Loop { parallel: true, ..Loop::independent(counter, body) }).at(origin), &[]);
        [placed(before, origin), launch, placed(after, origin)].concat()
    }
}
