//! Arguments that are short, but shorter still if something was empty. `max(x)` has no elements when `x` has none, so
//! the length of `[max(x), 1]` is not a constant. A built-in that needs one gets the full length, behind a check.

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
        if self.in_library() || self.unrollable > 0 || args.iter().all(|arg| self.full_size(arg).is_none()) {
            return run(self, args);
        }
        let mut results = Vec::new();
        let reason = match self.tentatively(|this| run(this, args.clone()).map(|own| results = own)) {
            Err(Stop::NeedsConstant(reason)) => reason,
            outcome => return outcome.map(|()| results),
        };
        let outcome = self.tentatively(|this| {
            let args = args.into_iter().map(|arg| this.at_full_size(name, arg)).collect::<Result<_>>()?;
            run(this, args).map(|own| results = own)
        });
        match outcome {
            Ok(()) => Ok(results),
            Err(Stop::Left) => Err(Stop::Left),
            Err(_) => Err(Stop::NeedsConstant(reason)),
        }
    }

    /// The greatest size of a short array whose size is not fixed.
    fn full_size(&self, value: &Value) -> Option<Vec<usize>> {
        let Value::Array(array) = value else { return None };
        let most = |&dim: &Val| self.ir.graph.facts(dim).hi;
        let is_short = (1.0..=SMALL as f64).contains(&array.dims.iter().map(most).product::<f64>());
        let is_often_less = array.dims.iter().any(|dim| self.ir.graph.facts(*dim).hint < most(dim));
        (is_short && !is_often_less && self.fixed_dims(&array.dims).is_none())
            .then(|| array.dims.iter().map(|dim| most(dim) as usize).collect())
    }

    fn at_full_size(&mut self, name: &str, value: Value) -> Result<Value> {
        let (Some(size), Value::Array(array)) = (self.full_size(&value), &value) else { return Ok(value) };
        let (dims, count) = (self.extents(&size), self.numel(array));
        let (full, wanted) = (self.same_dims(&array.dims, &dims), size.iter().product::<usize>());
        let message = format!(
            "an argument of `{name}` has %g elements, where this code was generated for {wanted}; is a part of it empty?"
        );
        self.check_fault(full, Fault { id: "mat2cuda:shortArgument".into(), message, ours: true }, &[count])?;
        Ok(self.array(array.ty, dims, array.data.clone()).into())
    }
}
