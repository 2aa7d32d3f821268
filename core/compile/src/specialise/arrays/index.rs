//! Reading parts of arrays.

use std::rc::Rc;

use super::{At, Selection};
use crate::ir::{Advice, Graph, IntOp, Node, Renaming, Ty, Val};
use crate::specialise::value::{Array, Data, Lineage, Value};
use crate::specialise::{Result, Specialiser, Stop};

/// One subscript, ready to be walked.
pub(in crate::specialise) struct Axis {
    /// The size of the subscript itself.
    pub shape: Vec<Val>,
    pub count: Val,
    pub positions: Positions,
    /// No position occurs twice.
    pub distinct: bool,
    /// The mask that the positions come from.
    pub mask: Option<Array>,
}

pub(in crate::specialise) enum Positions {
    /// The whole dimension.
    All,
    /// `first + step * k`, which are integers if `whole` holds. `shown` is the first as the user wrote it.
    Steps { first: Val, step: Val, whole: Val, shown: Val },
    /// One-based, and still to be checked.
    Listed(Array),
}

/// An array being indexed, for checks and their messages.
#[derive(Clone, Copy)]
pub(super) struct Indexed<'n> {
    pub name: &'n str,
    /// Which subscript, when there are several.
    pub dim: Option<usize>,
    pub extent: Val,
    pub assigning: bool,
}

impl Specialiser<'_> {
    pub(in crate::specialise) fn is_colon(&mut self, subscript: &Value) -> bool {
        subscript.class_name() == "char"
            && self.known(subscript).and_then(|known| known.as_text()).is_some_and(|text| text == ":")
    }

    pub(super) fn axis(&mut self, subscript: &Value, extent: Val) -> Result<Axis> {
        let one = self.ir.graph.int(1);
        if self.is_colon(subscript) {
            return Ok(Axis {
                shape: vec![extent, one],
                count: extent,
                positions: Positions::All,
                distinct: true,
                mask: None,
            });
        }
        let array = self.array_of(subscript)?;
        let mut array = self.as_real(&array, "a subscript")?;
        if self.may_be_mask(subscript) {
            let hint = "start a mask with `false(...)` or `true(...)`, or turn it into indices with `find`";
            let refusal = self.diagnostic("this subscript is logical or double, depending on what runs", hint);
            return Err(Stop::NeedsConstant(Box::new(refusal)));
        }
        let mask = (array.ty == Ty::LOGICAL).then(|| array.clone());
        if let Some(mask) = &mask {
            let found = self.find(mask)?;
            let row = if mask.dims.len() == 2 && mask.dims[1] != one {
                self.ir.graph.equals(mask.dims[0], 1)
            } else {
                self.ir.graph.truth(false)
            };
            let dims = if self.is_scalar(mask) { vec![found.dims[0]; 2] } else { self.oriented(found.dims[0], row) };
            array = self.reshaped(&found, dims);
        }
        let (shape, count) = (array.dims.clone(), self.numel(&array));
        let (positions, distinct) = match self.steps(&array) {
            Some(steps @ Positions::Steps { step, .. }) => {
                let moves = self.ir.graph.as_int(step).is_some_and(|step| step != 0);
                (steps, moves || count == one || matches!(array.lineage, Lineage::Distinct))
            }
            _ => {
                let mut known = self.known_elements(&array).map(|known| known.to_f64s().to_vec());
                known.iter_mut().for_each(|known| known.sort_by(f64::total_cmp));
                let distinct = known.is_some_and(|known| known.windows(2).all(|pair| pair[0] != pair[1]));
                (Positions::Listed(array.clone()), distinct || matches!(array.lineage, Lineage::Distinct))
            }
        };
        Ok(Axis { shape, count, positions, distinct, mask })
    }

    fn oriented(&mut self, count: Val, row: Val) -> Vec<Val> {
        let one = self.ir.graph.int(1);
        vec![self.ir.graph.select(row, one, count), self.ir.graph.select(row, count, one)]
    }

    /// The subscript as an arithmetic progression, if it is one.
    fn steps(&mut self, array: &Array) -> Option<Positions> {
        let count = self.fixed_numel(&array.dims);
        let vals = match &array.data {
            _ if count == Some(1) => vec![self.first_element(array)],
            Data::Formula(formula) => vec![*formula],
            Data::Elements(elements) if !elements.is_empty() => elements.to_vec(),
            _ => return None,
        };
        let graph = &mut self.ir.graph;
        let (indices, wholes): (Vec<_>, Vec<_>) = vals.iter().map(|&val| graph.index_of(val)).unzip();
        let at = |graph: &mut Graph, val: Val, k: i64| {
            let k = graph.int(k);
            Renaming::of([(self.position, k)]).val(graph, val)
        };
        let first = at(graph, indices[0], 0);
        let second = if vals.len() > 1 { indices[1] } else { at(graph, indices[0], 1) };
        let step = graph.sub(second, first);
        let regular = match vals.len() {
            1 => {
                let moved = graph.mul(step, self.position);
                graph.add(first, moved) == indices[0]
            }
            _ => indices.iter().enumerate().all(|(k, &index)| graph.sum(&[(first, 1), (step, k as i64)], 0) == index),
        };
        // Whether they are integers must not depend on which of them is meant.
        let tests: Vec<_> = wholes.iter().map(|&whole| at(graph, whole, 0)).collect();
        let uniform = wholes.iter().all(|&whole| match graph.node(whole) {
            Node::Math(_, either) => either.iter().any(|&test| !graph.depends(test, self.position)),
            _ => !graph.depends(whole, self.position),
        });
        let (whole, shown) = (graph.all(&tests), at(graph, vals[0], 0));
        (regular && uniform).then(|| Positions::Steps { first: graph.offset(first, -1), step, whole, shown })
    }

    fn check_position(&mut self, valid: Val, shown: Val, of: Indexed) -> Result<()> {
        let place = of.dim.map_or(String::new(), |dim| format!("dimension {} of ", dim + 1));
        let remedy = if of.assigning { "; preallocate the array, or let it grow with `coder.varsize`" } else { "" };
        let message = format!("index %g into {place}`{}` is not a whole number from 1 to %g{remedy}", of.name);
        self.check(valid, "MATLAB:badsubscript", &message, &[shown, of.extent])
    }

    /// A list is checked as it is walked, but nothing is walked when another subscript is empty.
    pub(super) fn check_axes(&mut self, axes: &[Axis], of: &[Indexed]) -> Result<()> {
        for (k, (axis, &of)) in axes.iter().zip(of).enumerate() {
            self.check_axis(axis, of)?;
            let others = axes.iter().enumerate().filter(|other| other.0 != k);
            let empty: Vec<_> = others.map(|(_, other)| self.ir.graph.is_zero(other.count)).collect();
            let unwalked = self.ir.graph.any(&empty);
            self.check_list(axis, of, unwalked, Advice::NoKernel)?;
        }
        Ok(())
    }

    /// Walks a list of the user's only to check it, if `condition` holds.
    pub(super) fn check_list(&mut self, axis: &Axis, of: Indexed, condition: Val, advice: Advice) -> Result<()> {
        if !matches!(axis.positions, Positions::Listed(_)) || self.in_library() || self.is_fitting_mask(axis, of) {
            return Ok(());
        }
        self.when(condition, &mut |this| {
            this.each(axis.count, advice, &mut |this, k| this.position_on(axis, k, of).map(drop))
        })
    }

    fn is_fitting_mask(&mut self, axis: &Axis, of: Indexed) -> bool {
        axis.mask.as_ref().is_some_and(|mask| self.numel(mask) == of.extent)
    }

    /// Checks what can be checked of an axis without walking it.
    pub(super) fn check_axis(&mut self, axis: &Axis, of: Indexed) -> Result<()> {
        let Positions::Steps { first, step, whole, shown } = axis.positions else { return Ok(()) };
        let graph = &mut self.ir.graph;
        let (unused, trips) = (graph.is_zero(axis.count), graph.running(axis.count));
        let trips = graph.offset(trips, -1);
        let span = graph.mul(step, trips);
        let last = graph.add(first, span);
        let (starts, ends) = (graph.within(first, of.extent), graph.within(last, of.extent));
        let starts = graph.and(whole, starts);
        let (starts, ends, number) = (graph.or(unused, starts), graph.or(unused, ends), graph.offset(last, 1));
        self.check_position(starts, shown, of)?;
        if last == first { Ok(()) } else { self.check_position(ends, number, of) }
    }

    /// The `k`th position of an axis that has been through [`Self::check_axis`].
    pub(super) fn position_on(&mut self, axis: &Axis, k: Val, of: Indexed) -> Result<Val> {
        match &axis.positions {
            Positions::All => Ok(k),
            Positions::Steps { first, step, .. } => {
                let moved = self.ir.graph.mul(*step, k);
                Ok(self.ir.graph.add(*first, moved))
            }
            Positions::Listed(array) => {
                let number = self.linear(array, k);
                let from_mask = self.is_fitting_mask(axis, of);
                let graph = &mut self.ir.graph;
                let (index, whole) = graph.index_of(number);
                let position = graph.offset(index, -1);
                let within = graph.within(position, of.extent);
                let valid = graph.and(whole, within);
                if !from_mask {
                    self.check_position(valid, number, of)?;
                }
                Ok(position)
            }
        }
    }

    /// The place that element `at` of the selected block has in an array of these extents.
    pub(super) fn place_on(&mut self, axes: &[Axis], at: &At, of: &[Indexed]) -> Result<Vec<(Val, Val)>> {
        let each = axes.iter().zip(&at.subscripts).zip(of);
        each.map(|((axis, &k), &of)| Ok((self.position_on(axis, k, of)?, of.extent))).collect()
    }

    pub(super) fn indexed<'n>(&mut self, name: &'n str, extents: &[Val], assigning: bool) -> Vec<Indexed<'n>> {
        let dim = |dim| (extents.len() > 1).then_some(dim);
        extents.iter().enumerate().map(|(k, &extent)| Indexed { name, dim: dim(k), extent, assigning }).collect()
    }

    pub(in crate::specialise) fn index(&mut self, array: &Array, subscripts: &[Value], name: &str) -> Result<Array> {
        let extents = self.folded_dims(&array.dims, subscripts.len());
        let of = self.indexed(name, &extents, false);
        let axes =
            subscripts.iter().zip(&extents).map(|(s, &extent)| self.axis(s, extent)).collect::<Result<Vec<_>>>()?;
        self.check_axes(&axes, &of)?;
        let counts: Vec<_> = axes.iter().map(|axis| axis.count).collect();
        let dims = if let [axis] = axes.as_slice() { self.shape_of_linear(array, axis) } else { counts.clone() };
        let partial: Vec<_> = (0..axes.len()).filter(|&k| !matches!(axes[k].positions, Positions::All)).collect();
        if partial.is_empty() {
            return Ok(self.reshaped(array, dims));
        }
        let listed = axes
            .iter()
            .filter_map(|axis| if let Positions::Listed(list) = &axis.positions { Some(list) } else { None });
        let moving = subscripts
            .iter()
            .filter_map(|subscript| if let Value::Array(array) = subscript { Some(array) } else { None });
        let sources: Vec<_> = listed.chain(moving).chain([array]).collect();
        let block = self.build(array.ty, &counts, &sources, &mut |this, at| {
            let place = this.place_on(&axes, at, &of)?;
            Ok(this.element(array, &place))
        })?;
        let mut result = self.reshaped(&block, dims);
        if matches!(array.lineage, Lineage::Distinct) && axes.iter().all(|axis| axis.distinct) {
            result.lineage = Lineage::Distinct;
        }
        if let [dim] = partial[..]
            && let Some(mask) = axes[dim].mask.clone().filter(|mask| mask.loc().is_some())
            && self.numel(&mask) == extents[dim]
        {
            let whole = Array { lineage: Lineage::Plain, ..self.reshaped(array, extents) };
            result.lineage =
                Lineage::Selected(Rc::new(Selection { mask, dim: (axes.len() > 1).then_some(dim), whole }));
        }
        Ok(result)
    }

    /// A vector indexed by a vector keeps its own orientation; anything else takes the shape of the subscript.
    fn shape_of_linear(&mut self, array: &Array, axis: &Axis) -> Vec<Val> {
        let by_mask = axis.mask.as_ref().is_some_and(|mask| !self.is_scalar(mask));
        let graph = &mut self.ir.graph;
        let one = graph.int(1);
        if matches!(axis.positions, Positions::All) || axis.count == one || axis.shape.len() > 2 {
            return axis.shape.clone();
        }
        let thin = [graph.equals(axis.shape[0], 1), graph.equals(axis.shape[1], 1)];
        let by_vector = if by_mask { graph.truth(true) } else { graph.any(&thin) };
        let long: Vec<_> = (0..array.dims.len()).filter(|&dim| array.dims[dim] != one).collect();
        let at_most_one = graph.int_op(IntOp::Min, axis.count, one);
        let lengths: Vec<_> =
            array.dims.iter().map(|&own| if graph.facts(own).hi <= 1.0 { at_most_one } else { axis.count }).collect();
        let along =
            |dim: usize| (0..array.dims.len()).map(|k| if k == dim { lengths[k] } else { one }).collect::<Vec<_>>();
        let mut shape = axis.shape.clone();
        shape.resize(array.dims.len(), one);
        for &dim in &long {
            let mut tests: Vec<_> =
                long.iter().filter(|&&k| k != dim).map(|&k| graph.equals(array.dims[k], 1)).collect();
            let single = graph.equals(array.dims[dim], 1);
            // Distinct subscripts take at most one element of a scalar; `part` sees to the size of none.
            tests.extend((!axis.distinct || long.len() > 1).then(|| graph.not(single)));
            tests.push(by_vector);
            let is_vector = graph.all(&tests);
            shape = along(dim).into_iter().zip(shape).map(|(own, other)| graph.select(is_vector, own, other)).collect();
        }
        shape
    }

    /// One past the highest position of an axis, or zero.
    pub(super) fn reach_of(&mut self, axis: &Axis) -> Result<Val> {
        match &axis.positions {
            Positions::All => Ok(axis.count),
            Positions::Steps { first, step, .. } => {
                let graph = &mut self.ir.graph;
                let (unused, zero, trips) = (graph.is_zero(axis.count), graph.int(0), graph.offset(axis.count, -1));
                let span = graph.mul(*step, trips);
                let span = graph.int_op(IntOp::Max, span, zero);
                let reach = graph.sum(&[(*first, 1), (span, 1)], 1);
                Ok(graph.select(unused, zero, reach))
            }
            Positions::Listed(array) => {
                let (numbers, zero) = (self.converted(array, Ty::DOUBLE)?, self.number(0.0));
                let column = self.flattened(&numbers);
                let all = self.concatenate(0, vec![zero, column.into()])?;
                let all = self.array_of(&all)?;
                let (highest, _) = self.extreme(true, &all, 0, false)?;
                let highest = self.first_element(&highest);
                Ok(self.ir.graph.index_of(highest).0)
            }
        }
    }
}
