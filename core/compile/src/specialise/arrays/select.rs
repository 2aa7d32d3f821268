//! Logical masks. A selection remembers the array it came from, so that masked work needs no compaction.

use std::rc::Rc;

use mat2cuda_array::Class;
use mat2cuda_array::scalar::Op;

use super::{At, Reduction};
use crate::ir::{Advice, Facts, Kind, Loc, Operand, Routine, Ty, Val};
use crate::specialise::value::{Array, Data, Lineage};
use crate::specialise::{Result, Specialiser};

/// The elements of `whole` where `mask` holds: along one dimension, or over all elements.
#[derive(Clone)]
pub(in crate::specialise) struct Selection {
    pub mask: Array,
    pub dim: Option<usize>,
    pub whole: Array,
}

impl Selection {
    /// The same selection of another array.
    pub(super) fn of(&self, whole: Array) -> Lineage {
        Lineage::Selected(Rc::new(Selection { whole, ..self.clone() }))
    }
}

type Key = (Option<Op>, Vec<(Vec<Val>, Data)>);

/// Masks and their positions that are in scope. A mask written twice is then seen to be the same mask.
#[derive(Default)]
pub(in crate::specialise) struct Memo(Vec<(Key, Array)>);

impl Memo {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }

    pub(super) fn key(&self, op: impl Into<Option<Op>>, operands: &[Array]) -> Option<Key> {
        let stored = operands.iter().any(|operand| matches!(operand.data, Data::Stored(_)));
        stored
            .then(|| (op.into(), operands.iter().map(|operand| (operand.dims.clone(), operand.data.clone())).collect()))
    }

    pub(super) fn array(&self, key: &Key) -> Option<Array> {
        self.0.iter().rev().take(64).find(|entry| entry.0 == *key).map(|entry| entry.1.clone())
    }

    pub(super) fn remember(&mut self, key: Option<Key>, array: &Array) {
        self.0.extend(key.map(|key| (key, array.clone())));
    }
}

impl Specialiser<'_> {
    /// The selection that the operands of an element-wise result were made by, and each operand before it. An operand
    /// that was not selected must be one that expands along the selected dimension.
    pub(super) fn common_selection(&mut self, operands: &[Array], dims: &[Val]) -> Option<(Selection, Vec<Array>)> {
        let of = |array: &Array| if let Lineage::Selected(own) = &array.lineage { Some(own.clone()) } else { None };
        let first = operands.iter().find_map(of)?;
        let alike = |array: &Array| {
            array.dims == dims && of(array).is_some_and(|own| own.mask.data == first.mask.data && own.dim == first.dim)
        };
        if operands.iter().all(|operand| self.is_scalar(operand) || alike(operand)) {
            let wholes = operands.iter().map(|operand| of(operand).map_or(operand.clone(), |own| own.whole.clone()));
            return Some(((*first).clone(), wholes.collect()));
        }
        let along: Vec<_> = operands.iter().map(|operand| self.selected_along(operand)).collect();
        let (dim, one) = (along.iter().flatten().next()?.0, self.ir.graph.int(1));
        let wholes = operands.iter().zip(along).map(|(operand, along)| match along {
            Some((own, selection)) => (own == dim && selection.mask.data == first.mask.data).then_some(selection.whole),
            None => operand.dims.get(dim).is_none_or(|&extent| extent == one).then(|| operand.clone()),
        });
        let (wholes, mut dims): (Vec<_>, _) = (wholes.collect::<Option<_>>()?, dims.to_vec());
        *dims.get_mut(dim)? = self.numel(&first.mask);
        let shape = self.filled(one, dims);
        Some((Selection { mask: first.mask.clone(), dim: Some(dim), whole: shape }, wholes))
    }

    /// The dimension along which an array was selected, and the selection seen so. A vector has only one.
    fn selected_along(&mut self, array: &Array) -> Option<(usize, Selection)> {
        let Lineage::Selected(own) = &array.lineage else { return None };
        if let Some(dim) = own.dim {
            return Some((dim, (**own).clone()));
        }
        let (one, mut dims) = (self.ir.graph.int(1), array.dims.clone());
        let [dim] = (0..dims.len()).filter(|&dim| dims[dim] != one).collect::<Vec<_>>()[..] else { return None };
        dims[dim] = self.numel(&own.whole);
        Some((dim, Selection { mask: own.mask.clone(), dim: Some(dim), whole: self.reshaped(&own.whole, dims) }))
    }

    /// Reduces along `dim`. What was selected along another dimension is still a selection afterwards.
    pub(in crate::specialise) fn reduce_selected(
        &mut self,
        reduction: Reduction,
        array: &Array,
        dim: usize,
    ) -> Result<Array> {
        let mut result = self.reduce(reduction, array, dim)?;
        if let Lineage::Selected(own) = &array.lineage
            && own.dim.is_some_and(|selected| selected != dim)
        {
            result.lineage = own.of(self.reduce(reduction, &own.whole, dim)?);
        }
        Ok(result)
    }

    /// Whether an element of the whole array is among those selected.
    pub(super) fn is_selected(&mut self, selection: &Selection, at: &At) -> Val {
        self.linear(&selection.mask, selection.dim.map_or(at.position, |dim| at.subscripts[dim]))
    }

    /// The one-based positions of the elements that are not zero, as a column.
    pub(in crate::specialise) fn find(&mut self, array: &Array) -> Result<Array> {
        if let Some(known) = self.known_elements(array) {
            let positions = known.numbers().enumerate().filter(|(_, x)| !x.is_zero()).map(|(k, _)| k as f64 + 1.0);
            let positions = self.known_array(mat2cuda_array::Array::column(positions.collect()));
            return Ok(Array { lineage: Lineage::Distinct, ..positions });
        }
        let column = self.flattened(array);
        let key = self.memo.key(None, std::slice::from_ref(&column));
        if let Some(known) = key.as_ref().and_then(|key| self.memo.array(key)) {
            return Ok(known);
        }
        let zero = self.ir.graph.double(0.0);
        let operands = [column.clone(), self.scalar(zero)];
        let mask = if column.ty == Ty::LOGICAL { column } else { self.elementwise(Op::Ne, &operands)? };
        let (len, count) = (mask.dims[0], self.count_true(&mask)?);
        let positions = self.allocate(Ty::DOUBLE, count);
        let small = self.is_small(len, 4096.0);
        self.fork(small, &[], &mut |this, small| {
            match small {
                true => this.list_serially(&mask, positions, count)?,
                false => {
                    let args = vec![Operand::Array(this.stored(&mask)?), Operand::Scalar(len), Operand::Scalar(count)];
                    this.call_routine(Routine::Device("find".into()), vec![Operand::Array(positions)], args);
                }
            }
            Ok(Vec::new())
        })?;
        let found =
            Array { lineage: Lineage::Distinct, ..self.array(Ty::DOUBLE, vec![count], Data::Stored(positions)) };
        self.memo.remember(key, &found);
        Ok(found)
    }

    fn count_true(&mut self, mask: &Array) -> Result<Val> {
        let ones = self.converted(&Array { lineage: Lineage::Plain, ..mask.clone() }, Ty::Num(Class::Uint32, false))?;
        let total = self.reduce(Reduction::Sum, &ones, 0)?;
        let (total, to) = (self.first_element(&total), self.ir.graph.pin_count(mask.dims[0]));
        let value = self.ir.graph.cast(total, Ty::Index);
        let var = self.ir.var(Ty::Index);
        self.ir.name_loc(var, "count");
        self.set(var, value);
        self.emit(Kind::Get { to, var });
        Ok(to)
    }

    fn list_serially(&mut self, mask: &Array, positions: Loc, count: Val) -> Result<()> {
        let (next, zero) = (self.ir.var(Ty::Index), self.ir.graph.int(0));
        self.set(next, zero);
        self.each(mask.dims[0], Advice::None, &mut |this, position| {
            let found = this.linear(mask, position);
            this.when(found, &mut |this| {
                let (at, number) = (this.get(next, Facts::extent()), this.ir.graph.offset(position, 1));
                this.store(positions, &[(at, count)], number);
                let after = this.ir.graph.offset(at, 1);
                this.set(next, after);
                Ok(())
            })
        })
    }
}
