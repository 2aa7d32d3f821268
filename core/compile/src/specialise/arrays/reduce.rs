//! Reductions, scans and accumulation. They are emitted as plain loops, which later passes recognise like any other.

use mat2cuda_array::Number;
use mat2cuda_array::scalar::Op;

use super::At;
use crate::ir::{Advice, Facts, Fault, Helper, IntOp, Kind, Operand, Routine, Ty, Val};
use crate::specialise::value::{Array, Data, Lineage, SMALL};
use crate::specialise::{Result, Specialiser};

#[derive(Clone, Copy, PartialEq)]
pub(in crate::specialise) enum Reduction {
    Sum,
    Product,
    Any,
    All,
    Max,
    Min,
}

impl Reduction {
    pub fn from_name(name: &str) -> Option<Reduction> {
        use Reduction::*;
        let all = [("sum", Sum), ("prod", Product), ("any", Any), ("all", All), ("max", Max), ("min", Min)];
        all.into_iter().find(|(own, _)| *own == name).map(|(_, reduction)| reduction)
    }

    fn op(self) -> Op {
        [Op::Plus, Op::Times, Op::Or, Op::And, Op::Max, Op::Min][self as usize]
    }
}

/// One trip of a fold: the condition under which the accumulators change, and their new values.
type Step<'f, 'a> = &'f mut dyn FnMut(&mut Specialiser<'a>, Val, &[Val]) -> Result<(Val, Vec<Val>)>;

impl<'a> Specialiser<'a> {
    pub(super) fn fold(&mut self, count: Val, unrolled: bool, initial: &[Val], step: Step<'_, 'a>) -> Result<Vec<Val>> {
        if let Some(count) =
            self.ir.graph.as_int(count).filter(|&count| count <= 1 || unrolled && count <= SMALL as i64)
        {
            return (0..count).try_fold(initial.to_vec(), |old, k| {
                let k = self.ir.graph.int(k);
                let (condition, new) = step(self, k, &old)?;
                Ok(new.into_iter().zip(old).map(|(new, old)| self.ir.graph.select(condition, new, old)).collect())
            });
        }
        let vars: Vec<_> = initial.iter().map(|&val| self.ir.var(self.ir.graph.ty(val))).collect();
        vars.iter()
            .zip(if vars.len() == 1 { ["total", ""] } else { ["best", "place"] })
            .for_each(|(&var, name)| self.ir.name_loc(var, name));
        let read =
            |this: &mut Self| vars.iter().map(|&var| this.get(var, Facts::of(this.ir[var].ty))).collect::<Vec<_>>();
        vars.iter().zip(initial).for_each(|(&var, &val)| self.set(var, val));
        self.each(count, Advice::None, &mut |this, k| {
            let old = read(this);
            let (condition, new) = step(this, k, &old)?;
            this.when(condition, &mut |this| {
                vars.iter().zip(&new).for_each(|(&var, &val)| this.set(var, val));
                Ok(())
            })
        })?;
        Ok(read(self))
    }

    /// Builds the result of reducing `dim`. A few long reductions are better as loops side by side than as a map.
    fn reduced(&mut self, ty: Ty, dims: &[Val], array: &Array, element: super::Generator<'_, 'a>) -> Result<Array> {
        let long = self.ir.graph.product(&array.dims);
        match self.fixed_numel(dims) {
            Some(..=SMALL) if self.ir.graph.typical(long) > 16384.0 => self.build_elements(ty, dims, element),
            _ => self.build(ty, dims, &[array], element),
        }
    }

    /// The array to walk, and the mask that tells which of its elements count.
    fn unselected(&mut self, array: &Array, dim: usize) -> (Array, Option<Array>) {
        let vector = self.numel(array) == self.extent(&array.dims, dim);
        match &array.lineage {
            Lineage::Selected(own) if own.dim == Some(dim) => (own.whole.clone(), Some(own.mask.clone())),
            Lineage::Selected(own) if own.dim.is_none() && vector => {
                let mut dims = vec![self.ir.graph.int(1); dim + 1];
                dims[dim] = self.numel(&own.whole);
                (self.reshaped(&own.whole, dims), Some(own.mask.clone()))
            }
            _ => (array.clone(), None),
        }
    }

    fn along(&mut self, array: &Array, at: &At, dim: usize, k: Val) -> Val {
        let mut subscripts = at.subscripts.clone();
        subscripts[dim] = k;
        self.element_of(array, &subscripts)
    }

    fn dims_with(&mut self, dims: &[Val], dim: usize, extent: Val) -> Vec<Val> {
        (0..dims.len().max(dim + 1)).map(|k| if k == dim { extent } else { self.extent(dims, k) }).collect()
    }

    pub(in crate::specialise) fn reduce(&mut self, reduction: Reduction, array: &Array, dim: usize) -> Result<Array> {
        let op = reduction.op();
        let ty = if matches!(op, Op::And | Op::Or) { Ty::LOGICAL } else { array.ty };
        let (array, mask) = self.unselected(array, dim);
        let (len, one) = (self.extent(&array.dims, dim), self.ir.graph.int(1));
        let (dims, identity) = (self.dims_with(&array.dims, dim, one), self.ir.graph.identity_of(op, ty));
        let counts = mask.is_none() && self.numel(&array) == len && (op == Op::Or || op == Op::Plus && ty.bytes() >= 4);
        let group = if counts {
            self.group_of(&array)
        } else {
            mask.as_ref().filter(|_| op == Op::Plus).and_then(|mask| self.group_of(mask))
        };
        if let Some(group) = group
            && let Some(sums) = self.grouped_sum(&group, (!counts).then_some(&array), dim, &dims)?
        {
            return self.converted(&sums, ty);
        }
        let unrolled = array.loc().is_none() || self.loop_depth > 0 || self.ir.graph.facts(len).hi <= 4.0;
        self.reduced(ty, &dims, &array, &mut |this, at| {
            let total = this.fold(len, unrolled, &[identity], &mut |this, k, total| {
                let counts = mask.as_ref().map_or(this.ir.graph.truth(true), |mask| this.linear(mask, k));
                let zero = this.ir.graph.zero(array.ty);
                let element = this.either(counts, &mut |this, counts| {
                    Ok(if counts { this.along(&array, at, dim, k) } else { zero })
                })?;
                let graph = &mut this.ir.graph;
                // `any` ignores NaN.
                let number = if op == Op::Or { graph.math(Op::Eq, &[element, element]) } else { graph.truth(true) };
                let element = graph.cast(element, ty);
                let element = if op == Op::Or && array.ty.is_float() { graph.and(element, number) } else { element };
                Ok((counts, vec![if total[0] == identity { element } else { graph.math(op, &[total[0], element]) }]))
            })?;
            Ok(total[0])
        })
    }

    /// The greatest or least elements along `dim`, and if `indexed` their places.
    pub(in crate::specialise) fn extreme(
        &mut self,
        greatest: bool,
        array: &Array,
        dim: usize,
        indexed: bool,
    ) -> Result<(Array, Option<Array>)> {
        let (len, one) = (self.extent(&array.dims, dim), self.ir.graph.int(1));
        let kept = self.ir.graph.int_op(IntOp::Min, len, one);
        let (dims, reduction) =
            (self.dims_with(&array.dims, dim, kept), if greatest { Reduction::Max } else { Reduction::Min });
        let unsized_dims = self.dims_with(&array.dims, dim, one);
        let dims = if self.assumes_elements(len) {
            let some = self.ir.graph.at_most(one, len);
            let message = "`max` or `min` of an empty array is empty, where this code was generated for a value; test `isempty` first";
            self.check_fault(
                some,
                Fault { id: "mat2cuda:emptyExtreme".into(), message: message.into(), ours: true },
                &[],
            )?;
            unsized_dims.clone()
        } else {
            dims
        };
        if !indexed && !array.ty.is_complex() {
            let best = self.reduce(reduction, array, dim)?;
            return Ok((self.reshaped(&best, dims), None));
        }
        let (worst, zero) = (self.ir.graph.identity_of(reduction.op(), array.ty), self.ir.graph.int(0));
        let unrolled = array.loc().is_none() || self.ir.graph.facts(len).hi <= 4.0;
        let mut winners = Vec::new();
        let places = self.reduced(Ty::DOUBLE, &dims, array, &mut |this, at| {
            let found = this.fold(len, unrolled, &[worst, zero], &mut |this, k, best| {
                let element = this.along(array, at, dim, k);
                let helper = if greatest { Helper::Above } else { Helper::Below };
                Ok((this.ir.graph.helper(helper, &[element, best[0]], Ty::LOGICAL), vec![element, k]))
            })?;
            winners.extend(this.ir.graph.as_int(at.position).map(|_| found[0]));
            Ok(this.ir.graph.offset(found[1], 1))
        })?;
        let best = self.reduced(array.ty, &dims, array, &mut |this, at| {
            // A few reductions have their winners at hand; many look them up.
            let known = this.ir.graph.as_int(at.position).and_then(|k| winners.get(k as usize));
            if let Some(&winner) = known.filter(|_| !array.ty.is_complex()) {
                return Ok(winner);
            }
            let place = this.linear(&places, at.position);
            let place = this.ir.graph.cast(place, Ty::Index);
            let k = this.ir.graph.offset(place, -1);
            Ok(this.along(array, at, dim, k))
        })?;
        Ok((best, Some(places)))
    }

    /// An empty dimension gives an empty extreme, so every `max(x)` would have a size that is known only at run time.
    /// In a loop that costs too much, and emptiness is an error instead; except after a selection, where it is usual.
    fn assumes_elements(&self, len: Val) -> bool {
        let graph = &self.ir.graph;
        self.loop_depth > 0 && graph.as_int(len) != Some(0) && !graph.any_part(len, |part| graph.is_count(part))
    }

    pub(in crate::specialise) fn scan(&mut self, reduction: Reduction, array: &Array, dim: usize) -> Result<Array> {
        let (op, len, count) = (reduction.op(), self.extent(&array.dims, dim), self.numel(array));
        let pre = self.ir.graph.product(&array.dims[..dim.min(array.dims.len())]);
        let post = self.ir.graph.product(array.dims.get(dim + 1..).unwrap_or_default());
        let result = self.allocate(array.ty, count);
        // Many short lines are scanned one to a thread. A saturating scan depends on its order, unless it only rises.
        let graph = &mut self.ir.graph;
        let (lines, in_loop) = (graph.mul(pre, post), self.loop_depth > 0);
        let enough = graph.int(if in_loop { 2048 } else { 65536 });
        let short = if in_loop || graph.typical(count) <= 65536.0 { 64.0 } else { 16.0 };
        let saturates = array.ty.class().is_integer() && matches!(op, Op::Plus | Op::Times);
        let (ordered, wide) =
            (saturates && (op == Op::Times || array.ty.class().is_signed()), graph.at_most(enough, pre));
        let (ordered, small) = (graph.truth(ordered), self.is_small(len, short));
        let by_loops = self.ir.graph.any(&[ordered, wide, small]);
        self.fork(by_loops, &[], &mut |this, by_loops| {
            if !by_loops {
                let args = [vec![Operand::Array(this.stored(array)?)], [pre, len, post].map(Operand::Scalar).to_vec()]
                    .concat();
                this.call_routine(Routine::Device(format!("scan_{}", op.name())), vec![Operand::Array(result)], args);
                return Ok(Vec::new());
            }
            let (identity, always) = (this.ir.graph.identity_of(op, array.ty), this.ir.graph.truth(true));
            this.each(lines, Advice::Independent, &mut |this, line| {
                let at = this.at(line, &[pre, post]);
                let running = this.fold(len, false, &[identity], &mut |this, k, total| {
                    let place = [(at.subscripts[0], pre), (k, len), (at.subscripts[1], post)];
                    let element = this.element(array, &place);
                    let total = this.ir.graph.math(op, &[total[0], element]);
                    this.store(result, &place, total);
                    Ok((always, vec![total]))
                });
                running.map(drop)
            })?;
            Ok(Vec::new())
        })?;
        Ok(self.array(array.ty, array.dims.clone(), Data::Stored(result)))
    }

    pub(in crate::specialise) fn accumulate(
        &mut self,
        reduction: Reduction,
        start: &Array,
        indices: &Array,
        values: &Array,
    ) -> Result<Array> {
        let start =
            self.converted(start, Ty::taking(start.ty.class(), start.ty.is_complex() || values.ty.is_complex()))?;
        let (array, extent, op) = (self.owned(&start)?, self.numel(&start), reduction.op());
        let (axis, of) = (self.axis(&indices.clone().into(), extent)?, self.indexed("the result", &[extent], false)[0]);
        self.check_axis(&axis, of)?;
        let given = self.numel(values);
        self.each(axis.count, Advice::None, &mut |this, k| {
            let place = [(this.position_on(&axis, k, of)?, extent)];
            let (single, zero) = (this.ir.graph.equals(given, 1), this.ir.graph.constant(Ty::Index, Number::Int(0)));
            let own = if given == axis.count { k } else { this.ir.graph.select(single, zero, k) };
            let (value, to) = (this.linear(values, own), this.ir.graph.pin(start.ty));
            this.emit(Kind::Load { to, array, place: this.place(&place) });
            let value = this.ir.graph.cast(value, start.ty);
            let total = this.ir.graph.math(op, &[to, value]);
            this.store(array, &place, total);
            Ok(())
        })?;
        Ok(Array { data: Data::Stored(array), lineage: Lineage::Plain, ..start })
    }
}
