//! Sorting, FFTs and factorisations: a CUDA library on large data, the library's scalar loops on small.

use crate::ir::{Helper, IntOp, Operand, Routine, Ty, Val};
use crate::passes::{BATCH_FACTOR, BATCH_TRIPS};
use crate::specialise::value::{Array, Data, Lineage, Value};
use crate::specialise::{Result, Specialiser};

/// How a routine of the runtime is called.
struct Plan {
    /// The type and size of each output; no size for a scalar that the routine returns on the host.
    outputs: Vec<(Ty, Option<Vec<Val>>)>,
    sizes: Vec<Val>,
    /// The most elements for which the scalar loops are better.
    small: f64,
    enabled: bool,
}

impl Specialiser<'_> {
    /// Whether to use scalar loops for this much work. In a loop that may become a kernel the choice stays open.
    pub(super) fn is_small(&mut self, work: Val, limit: f64) -> Val {
        let graph = &mut self.ir.graph;
        let (facts, in_loop) = (graph.facts(work), self.loop_depth > 0);
        let batched = self.preludes.iter().any(|around| graph.typical(graph.count(around.counter)) >= BATCH_TRIPS);
        if facts.hi <= limit || facts.lo > limit * if batched { BATCH_FACTOR } else { 1.0 } || !in_loop {
            return graph.truth(facts.hi <= limit && (in_loop || !self.options.all_kernels));
        }
        let limit = graph.int(limit as i64);
        graph.helper(Helper::IsSmall, &[work, limit], Ty::LOGICAL)
    }

    pub(in crate::specialise) fn routine(
        &mut self,
        name: &str,
        args: Vec<Value>,
        nargout: usize,
    ) -> Result<Vec<Value>> {
        let mut arrays = args.iter().map(|arg| self.array_of(arg)).collect::<Result<Vec<_>>>()?;
        let matrices = if name == "trisolve" { 2 } else { 1 };
        if let Some(ty) = arrays[..matrices].iter().map(|matrix| matrix.ty).find(|ty| ty.is_complex()) {
            for matrix in &mut arrays[..matrices] {
                *matrix = self.converted(matrix, ty)?;
            }
        }
        let flags =
            arrays[matrices..].iter().map(|flag| self.truth(&flag.clone().into())).collect::<Result<Vec<_>>>()?;
        let plan = self.plan(name, &arrays, &flags);
        let [first, last] = [0, matrices - 1].map(|k| self.numel(&arrays[k]));
        // A substitution reads its whole triangle, however few columns it solves for.
        let share = self.ir.graph.int(16);
        let triangle = self.ir.graph.int_op(IntOp::Div, first, share);
        let work = if matrices == 1 { last } else { self.ir.graph.int_op(IntOp::Max, last, triangle) };
        // A call on data that no loop changes is hoisted, which the loops in its place could not be.
        let settled = self.preludes.first().is_some_and(|outermost| {
            arrays[..matrices].iter().all(|matrix| matrix.loc().is_some_and(|loc| loc < outermost.mark.loc))
        });
        let by_loops = match plan.enabled {
            true if settled && self.ir.graph.facts(work).hint > plan.small => self.ir.graph.truth(false),
            true => self.is_small(work, plan.small),
            false => self.ir.graph.truth(true),
        };
        let wanted = nargout.clamp(1, plan.outputs.len());
        let mut results = self.fork(by_loops, &[], &mut |this, by_loops| {
            if by_loops {
                let results = this.call_library(&format!("m2c.{name}"), args.clone(), wanted)?;
                return results
                    .iter()
                    .zip(&plan.outputs)
                    .map(|(result, output)| this.as_planned(result, output))
                    .collect();
            }
            let mut operands =
                arrays[..matrices].iter().map(|a| this.stored(a).map(Operand::Array)).collect::<Result<Vec<_>>>()?;
            operands.extend(plan.sizes.iter().chain(&flags).copied().map(Operand::Scalar));
            let (mut outs, mut results) = (Vec::new(), Vec::new());
            for (k, (ty, dims)) in plan.outputs.iter().enumerate() {
                let (out, result) = match dims {
                    Some(dims) => {
                        let loc = this.ir.array(*ty);
                        (Operand::Array(loc), this.array(*ty, dims.clone(), Data::Stored(loc)))
                    }
                    None => {
                        let val = this.ir.graph.pin(*ty);
                        (Operand::Scalar(val), this.scalar(val))
                    }
                };
                outs.push(if name == "sort" && k >= wanted { Operand::Omitted } else { out });
                results.extend((k < wanted).then(|| result.into()));
            }
            this.call_routine(Routine::Device(name.to_owned()), outs, operands);
            Ok(results)
        })?;
        if let (Some(Value::Array(order)), "sort") = (results.get_mut(1), name)
            && self.ir.graph.as_int(order.dims[1]) == Some(1)
        {
            order.lineage = Lineage::Distinct;
        }
        Ok(results)
    }

    fn as_planned(&mut self, result: &Value, (ty, dims): &(Ty, Option<Vec<Val>>)) -> Result<Value> {
        let array = self.array_of(result)?;
        let array = self.converted(&array, *ty)?;
        Ok(dims.as_ref().map_or(array.clone(), |dims| self.reshaped(&array, dims.clone())).into())
    }

    fn plan(&mut self, name: &str, arrays: &[Array], flags: &[Val]) -> Plan {
        let (a, one) = (&arrays[0], self.ir.graph.int(1));
        let (ty, real, complex) = (a.ty, a.ty.real(), Ty::Num(a.ty.class(), true));
        let (m, n) = (a.dims[0], self.ir.graph.product(&a.dims[1..]));
        let least = self.ir.graph.int_op(IntOp::Min, m, n);
        let [p, q] =
            [m, n].map(|full| flags.first().map_or(full, |&economy| self.ir.graph.select(economy, least, full)));
        let of = |ty: Ty, rows: Val, cols: Val| (ty, Some(vec![rows, cols]));
        let (outputs, sizes) = match name {
            "sort" => (vec![of(ty, m, n), of(Ty::DOUBLE, m, n)], vec![m, n]),
            "fft" => (vec![(complex, Some(a.dims.clone()))], self.folded_dims(&a.dims, 3)),
            "lu" => (vec![of(ty, m, n), of(Ty::DOUBLE, one, m)], vec![m, n]),
            "chol" => (vec![of(ty, m, m), (Ty::DOUBLE, None)], vec![m]),
            "trisolve" => (vec![of(ty, m, arrays[1].dims[1])], vec![m, arrays[1].dims[1]]),
            "qr" => (vec![of(ty, m, p), of(ty, p, n)], vec![m, n]),
            "svd" => (vec![of(ty, m, p), of(real, least, one), of(ty, n, q)], vec![m, n]),
            "eigh" => (vec![of(ty, m, m), of(real, m, one)], vec![m]),
            _ => (vec![of(complex, m, m), of(complex, m, one)], vec![m]),
        };
        let (small, enabled) = match name {
            "sort" => (512.0, true),
            "fft" => (if self.loop_depth > 0 { 8.0 } else { 0.0 }, self.options.cufft),
            "trisolve" => (1024.0, self.options.cusolver),
            _ => (256.0, self.options.cusolver),
        };
        Plan { outputs, sizes, small, enabled }
    }
}
