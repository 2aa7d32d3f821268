//! Element-wise operations, with implicit expansion, and ranges.

use std::rc::Rc;

use mat2cuda_array::scalar::{self, Op};
use mat2cuda_array::{Class, Number};

use crate::ir::{Fault, Helper, Node, Ty, Val};
use crate::specialise::value::{Array, Data, Lineage, SMALL};
use crate::specialise::{Result, Specialiser};

/// Computes one element. The second argument tells whether the element is wanted, for guarding checks.
type Formula<'f, 'a> = &'f mut dyn FnMut(&mut Specialiser<'a>, &[Val], Val) -> Result<Val>;

impl<'a> Specialiser<'a> {
    pub(in crate::specialise) fn elementwise(&mut self, op: Op, operands: &[Array]) -> Result<Array> {
        let kinds: Vec<_> = operands.iter().map(|operand| operand.ty.kind()).collect();
        let real: Vec<_> = kinds.iter().map(|&(class, _)| (class, false)).collect();
        if op.result(&kinds).is_err() && op.result(&real).is_ok() {
            let what = format!("an operand of `{}`", op.name().trim_start_matches("m2c."));
            let operands = operands.iter().map(|operand| self.as_real(operand, &what)).collect::<Result<Vec<_>>>()?;
            return self.elementwise(op, &operands);
        }
        let (class, complex) = op.result(&kinds).map_err(|error| self.refusal(error.message, ""))?;
        if let Some(folded) = self.folded(op, operands) {
            return Ok(folded);
        }
        let seen = &self.observed.complex;
        if !complex
            && !seen.is_empty()
            && seen.contains(&crate::operation_key(self.resolver, self.origin, op.name()))
            && self.may_turn_complex(op, operands)
        {
            let widened = self.converted(&operands[0], Ty::Num(class, true))?;
            return self.elementwise(op, &[&[widened], &operands[1..]].concat());
        }
        let key = self.memo.key(op, operands).filter(|_| class == Class::Logical);
        if let Some(known) = key.as_ref().and_then(|key| self.memo.array(key)) {
            return Ok(known);
        }
        let indexing = matches!(op, Op::Plus | Op::Minus | Op::Times | Op::Uminus | Op::Mod | Op::Min | Op::Max);
        let mut result = self.zip(Ty::Num(class, complex), operands, indexing, &mut |this, vals, wanted| {
            this.check_domain(op, vals, wanted)?;
            let result = this.ir.graph.math(op, vals);
            this.ir.graph.set_origin(result, this.origin);
            Ok(result)
        })?;
        let shifted = matches!(op, Op::Plus | Op::Minus) && class == Class::Double;
        if let [a, b] = operands
            && [(a, b), (b, a)]
                .iter()
                .any(|(x, by)| shifted && matches!(x.lineage, Lineage::Distinct) && self.is_scalar(by))
        {
            result.lineage = Lineage::Distinct;
        }
        if let (Op::Times, [a, b], Lineage::Plain, true) = (op, operands, &result.lineage, self.options.fast)
            && let Some(factors) = [[a, b], [b, a]].into_iter().find(|[matrix, by]| {
                matches!(matrix.data, Data::Stored(_))
                    && matrix.ty == result.ty
                    && self.is_scalar(by)
                    && by.loc().is_none()
            })
        {
            result.lineage = Lineage::Scaled(Rc::new(factors.map(Array::clone)));
        }
        self.note_group(Some(op), operands, &result);
        self.memo.remember(key, &result);
        Ok(result)
    }

    fn may_turn_complex(&mut self, op: Op, operands: &[Array]) -> bool {
        let exponent = operands.get(1).and_then(|exponent| self.known_elements(exponent));
        let whole = exponent.is_some_and(|known| known.to_f64s().iter().all(|x| x.fract() == 0.0));
        operands.iter().all(|operand| !operand.ty.class().is_integer()) && !(op == Op::Power && whole)
    }

    /// On constants the interpreter decides, so `sqrt(-1)` is complex.
    fn folded(&mut self, op: Op, operands: &[Array]) -> Option<Array> {
        let listed = |operand: &Array| matches!(operand.data, Data::Known(_) | Data::Elements(_));
        let few = |operand: &Array| self.fixed_numel(&operand.dims).is_some_and(|count| count <= SMALL);
        operands.iter().all(|operand| listed(operand) || few(operand)).then_some(())?;
        let known =
            operands.iter().map(|operand| self.known_elements(operand).map(Into::into)).collect::<Option<Vec<_>>>()?;
        let result = scalar::apply(op, &known).ok()?.into_array().ok()?;
        (result.numel() <= 1 << 16).then(|| self.known_array(result))
    }

    /// Real operands give a real result here, so what would be complex in MATLAB is an error.
    fn check_domain(&mut self, op: Op, vals: &[Val], wanted: Val) -> Result<()> {
        if matches!(op, Op::And | Op::Or | Op::Xor | Op::Not) {
            return vals.iter().try_for_each(|&val| self.check_truth_value(val, wanted));
        }
        let (x, graph) = (vals[0], &mut self.ir.graph);
        if vals.iter().any(|&val| graph.ty(val).is_complex())
            || !graph.ty(x).class().is_signed() && !graph.ty(x).is_float()
        {
            return Ok(());
        }
        let mut beyond = |op: Op, limit: f64| {
            let limit = graph.double(limit);
            graph.math(op, &[x, limit])
        };
        let outside = match op {
            Op::Sqrt | Op::Log | Op::Log2 | Op::Log10 => beyond(Op::Lt, 0.0),
            Op::Log1p => beyond(Op::Lt, -1.0),
            Op::Acosh => beyond(Op::Lt, 1.0),
            Op::Asin | Op::Acos | Op::Atanh => {
                let (low, high) = (beyond(Op::Lt, -1.0), beyond(Op::Gt, 1.0));
                graph.or(low, high)
            }
            Op::Power => {
                let (negative, whole) = (beyond(Op::Lt, 0.0), graph.math(Op::Floor, &vals[1..]));
                let fractional =
                    if whole == vals[1] { graph.truth(false) } else { graph.math(Op::Lt, &[whole, vals[1]]) };
                graph.and(negative, fractional)
            }
            _ => return Ok(()),
        };
        let fails = graph.and(outside, wanted);
        let message = format!("`{}` of %g is complex; pass `complex(x)`, or have the test reach this case", op.name());
        let holds = graph.not(fails);
        self.check_fault(holds, Fault { id: "mat2cuda:complexResult".into(), message, ours: true }, &[x])
    }

    /// NaN is neither true nor false.
    pub(in crate::specialise) fn check_truth_value(&mut self, val: Val, wanted: Val) -> Result<()> {
        if self.in_library() {
            return Ok(());
        }
        let graph = &mut self.ir.graph;
        let nan = graph.math(Op::Isnan, &[val]);
        let fails = graph.and(nan, wanted);
        let holds = graph.not(fails);
        self.check(holds, "MATLAB:nologicalnan", "NaN cannot be converted to logical", &[])
    }

    /// `logical(array)`
    pub(in crate::specialise) fn truth_values(&mut self, array: &Array) -> Result<Array> {
        if !array.ty.is_float() || self.in_library() {
            return Ok(array.clone());
        }
        self.zip(Ty::LOGICAL, std::slice::from_ref(array), false, &mut |this, vals, wanted| {
            this.check_truth_value(vals[0], wanted)?;
            Ok(this.ir.graph.cast(vals[0], Ty::LOGICAL))
        })
    }

    pub(in crate::specialise) fn converted(&mut self, array: &Array, ty: Ty) -> Result<Array> {
        if array.ty == ty {
            return Ok(array.clone());
        }
        if array.ty.is_complex() && !ty.is_complex() {
            let real = self.as_real(array, &format!("a value that becomes {}", ty.class()))?;
            return self.converted(&real, ty);
        }
        let operands = std::slice::from_ref(array);
        let result = self.zip(ty, operands, true, &mut |this, vals, _| Ok(this.ir.graph.cast(vals[0], ty)))?;
        self.note_group(None, operands, &result);
        Ok(Array { emptied: array.emptied.clone(), ..result })
    }

    /// Applies `formula` across operands that expand to one size. A `cheap` one is never stored if they are not.
    pub(in crate::specialise) fn zip(
        &mut self,
        ty: Ty,
        operands: &[Array],
        cheap: bool,
        formula: Formula<'_, 'a>,
    ) -> Result<Array> {
        let dims = self.expanded(operands)?;
        let always = self.ir.graph.truth(true);
        let mut arrays = Vec::new();
        for operand in operands {
            let scalar = self.is_scalar(operand).then(|| self.first_element(operand));
            arrays.push(scalar.map_or(operand.clone(), |scalar| self.scalar(scalar)));
        }
        let symbolic =
            |this: &Self, a: &Array| this.is_scalar(a) || matches!(a.data, Data::Formula(_)) && a.dims == dims;
        if cheap
            && self.fixed_numel(&dims).is_none_or(|count| count > SMALL)
            && arrays.iter().all(|a| symbolic(self, a))
        {
            let vals: Vec<_> = arrays.iter().map(|array| self.linear(array, self.position)).collect();
            let data = Data::Formula(formula(self, &vals, always)?);
            return Ok(self.array(ty, dims, data));
        }
        let mut result = self.build(ty, &dims, &arrays.iter().collect::<Vec<_>>(), &mut |this, at| {
            let vals: Vec<_> = arrays.iter().map(|array| this.expanded_element(array, &at.subscripts, &dims)).collect();
            formula(this, &vals, always)
        })?;
        if let Some((selection, wholes)) = self.common_selection(&arrays, &dims) {
            let whole = self.build_map(ty, &selection.whole.dims, &mut |this, at| {
                let wanted = this.is_selected(&selection, at);
                let element = |array: &Array| match selection.dim {
                    Some(_) => this.expanded_element(array, &at.subscripts, &selection.whole.dims),
                    None => this.linear(array, at.position),
                };
                let vals: Vec<_> = wholes.iter().map(element).collect();
                formula(this, &vals, wanted)
            })?;
            result.lineage = selection.of(whole);
        }
        Ok(result)
    }

    /// The size that implicit expansion gives.
    fn expanded(&mut self, operands: &[Array]) -> Result<Vec<Val>> {
        let rank = operands.iter().map(|operand| operand.dims.len()).max().unwrap_or(2);
        let mut dims = Vec::new();
        for dim in 0..rank {
            let mut so_far = self.ir.graph.int(1);
            for operand in operands {
                let extent = self.extent(&operand.dims, dim);
                let graph = &mut self.ir.graph;
                let joined = graph.broadcast(&[so_far, extent]);
                let tests = [graph.equal(so_far, extent), graph.equals(so_far, 1), graph.equals(extent, 1)];
                let settled = matches!(graph.node(joined), Node::Broadcast(_)) && [so_far, extent].contains(&joined);
                let compatible = if settled { graph.truth(true) } else { graph.any(&tests) };
                let message = format!("the arrays have incompatible sizes: %g and %g in dimension {}", dim + 1);
                self.check(compatible, "MATLAB:sizeDimensionsMustMatch", &message, &[so_far, extent])?;
                so_far = joined;
            }
            dims.push(so_far);
        }
        Ok(dims)
    }

    fn expanded_element(&mut self, array: &Array, subscripts: &[Val], dims: &[Val]) -> Val {
        let graph = &mut self.ir.graph;
        let own = array.dims.iter().zip(subscripts).zip(dims).map(|((&own, &subscript), &extent)| {
            let (stretched, zero) = (graph.equals(own, 1), graph.int(0));
            if own == extent { subscript } else { graph.select(stretched, zero, subscript) }
        });
        let own: Vec<_> = own.collect();
        self.element_of(array, &own)
    }

    /// `start:stop` or `start:step:stop`
    pub(in crate::specialise) fn range(&mut self, operands: &[Array]) -> Result<Array> {
        let classes = operands.iter().map(|operand| operand.ty.class());
        let class = match classes.clone().filter(|class| class.is_numeric()).reduce(Class::concatenated) {
            _ if [&operands[0], &operands[operands.len() - 1]].iter().all(|end| end.ty == Ty::CHAR) => Class::Char,
            class => class.unwrap_or(Class::Double),
        };
        let mut vals = Vec::new();
        let mut present = self.ir.graph.truth(true);
        for operand in operands {
            let count = self.numel(operand);
            let (none, zero) = (self.ir.graph.is_zero(count), self.ir.graph.zero(operand.ty));
            let val = self.either(none, &mut |this, none| Ok(if none { zero } else { this.first_element(operand) }))?;
            vals.push(val);
            let some = self.ir.graph.not(none);
            present = self.ir.graph.and(present, some);
        }
        let (graph, ty, last) = (&mut self.ir.graph, Ty::Num(class, false), vals.len() - 1);
        // No double holds a large 64-bit integer, so such a range counts from its start.
        let (first, facts) = (graph.cast(vals[0], ty), graph.facts(vals[0]));
        let from_first = class.is_integer() && class.bytes() == 8 && facts.hi.max(-facts.lo) > 2f64.powi(52);
        if from_first {
            let stop = graph.cast(vals[last], ty);
            let [up, down] = [[stop, first], [first, stop]].map(|ends| {
                let distance = graph.math(Op::Minus, &ends);
                graph.cast(distance, Ty::DOUBLE)
            });
            let (falls, down) = (graph.math(Op::Lt, &[stop, first]), graph.math(Op::Uminus, &[down]));
            (vals[0], vals[last]) = (graph.double(0.0), graph.select(falls, down, up));
        }
        let vals: Vec<_> = vals.into_iter().map(|val| graph.cast(val, Ty::DOUBLE)).collect();
        let (start, stop) = (vals[0], vals[last]);
        let step = if let [_, step, _] = vals[..] { step } else { graph.double(1.0) };
        let known = [start, step, stop].map(|val| graph.as_f64(val));
        let start = known.into_iter().flatten().find(|bound| bound.is_nan()).map_or(start, |nan| graph.double(nan));
        let count = match known {
            [Some(start), Some(step), Some(stop)] => {
                let count = mat2cuda_array::Range::new(start, step, stop).count;
                graph.int(count.min(1 << 53) as i64)
            }
            _ => graph.colon_count(start, step, stop),
        };
        // MATLAB's one element is then NaN, which would keep every such range from being known as whole numbers.
        let number = matches!(graph.node(count), Node::Helper(..)).then(|| graph.math(Op::Eq, &[stop, stop]));
        if let Some(number) = number.filter(|_| !self.in_library()) {
            self.check_fault(
                number,
                Fault { id: "mat2cuda:nanRange".into(), message: "this range ends at NaN".into(), ours: true },
                &[],
            )?;
        }
        let graph = &mut self.ir.graph;
        let (zero, one) = (graph.int(0), graph.int(1));
        let count = graph.select(present, count, zero);
        let element = match graph.facts(step).whole || graph.known_index(step).is_some() {
            true => {
                let k = graph.cast(self.position, Ty::DOUBLE);
                let (op, by) = match graph.as_f64(step) {
                    Some(step) if step < 0.0 => (Op::Minus, graph.constant(Ty::DOUBLE, Number::Real(-step))),
                    _ => (Op::Plus, step),
                };
                let distance = graph.math(Op::Times, &[k, by]);
                graph.math(op, &[start, distance])
            }
            false => graph.helper(Helper::ColonAt, &[start, step, stop, self.position], Ty::DOUBLE),
        };
        let element = if from_first { graph.math(Op::Plus, &[first, element]) } else { graph.cast(element, ty) };
        Ok(Array { lineage: Lineage::Distinct, ..self.filled(element, vec![one, count]) })
    }
}
