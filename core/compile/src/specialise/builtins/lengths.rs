//! Short arguments whose length is not a constant, though it is nearly always the same. `max(x)` has no elements when
//! `x` has none, and so `[max(x), 1]` may have one. A built-in that needs a constant gets the usual one, behind a check.

use crate::ir::{Fault, Val};
use crate::specialise::value::{SMALL, Value};
use crate::specialise::{Body, Result, Specialiser, Stop};

impl Specialiser<'_> {
    pub(super) fn with_lengths_assumed(
        &mut self,
        name: &str,
        args: Vec<Value>,
        run: &mut Body<'_, Self>,
    ) -> Result<Vec<Value>> {
        // Unrolling a loop may give the true lengths.
        if self.in_library() || self.unrollable > 0 || args.iter().all(|arg| self.usual_size(arg).is_none()) {
            return run(self, args);
        }
        let mut results = Vec::new();
        let reason = match self.tentatively(|this| run(this, args.clone()).map(|own| results = own)) {
            Err(Stop::NeedsConstant(reason)) => reason,
            outcome => return outcome.map(|()| results),
        };
        // Data that merely was short should stay of any length, so one argument is tried before all are.
        let short: Vec<_> = (0..args.len()).rev().filter(|&k| self.usual_size(&args[k]).is_some()).collect();
        for assumed in short.chunks(1).chain((short.len() > 1).then_some(&short[..])) {
            let outcome = self.tentatively(|this| {
                let mut args = args.clone();
                for &k in assumed {
                    args[k] = this.at_usual_size(name, args[k].clone())?;
                }
                run(this, args).map(|own| results = own)
            });
            if matches!(outcome, Ok(()) | Err(Stop::Left)) {
                return outcome.map(|()| results);
            }
        }
        Err(Stop::NeedsConstant(reason))
    }

    /// The size that a short array is expected to have, if that is not fixed.
    fn usual_size(&self, value: &Value) -> Option<Vec<usize>> {
        let (Value::Array(array), graph) = (value, &self.ir.graph) else { return None };
        let usual = |&dim: &Val| {
            let (facts, counted) = (graph.facts(dim), graph.any_part(dim, |part| graph.is_count(part)));
            if counted || facts.hint.is_nan() { facts.hi } else { facts.hint }
        };
        self.fixed_dims(&array.dims).is_none().then_some(())?;
        let size: Vec<_> = array.dims.iter().map(usual).collect();
        let is_short = (1.0..=SMALL as f64).contains(&size.iter().product::<f64>());
        (is_short && size.iter().all(|extent| extent.fract() == 0.0))
            .then(|| size.iter().map(|&n| n as usize).collect())
    }

    fn at_usual_size(&mut self, name: &str, value: Value) -> Result<Value> {
        let (Some(size), Value::Array(array)) = (self.usual_size(&value), &value) else { return Ok(value) };
        let (dims, count) = (self.extents(&size), self.numel(array));
        let (usual, wanted) = (self.same_dims(&array.dims, &dims), size.iter().product::<usize>());
        let message = format!("an argument of `{name}` has %g elements, where this code was generated for {wanted}");
        self.check_fault(usual, Fault { id: "mat2cuda:unusualLength".into(), message, ours: true }, &[count])?;
        Ok(self.array(array.ty, dims, array.data.clone()).into())
    }
}
