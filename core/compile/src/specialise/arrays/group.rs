//! A loop whose trip `j` sums the elements where `keys == j` would read everything once for each `j`. Instead one
//! pass before the loop adds each element to its key's row of a table, and a trip reads its row.

use mat2cuda_array::scalar::Op;

use crate::ir::{Advice, Block, Kind, Ty, Val};
use crate::specialise::emit::Mark;
use crate::specialise::value::{Array, Data};
use crate::specialise::{Result, Specialiser};

/// With fewer elements or trips than these, the repeated passes cost no more.
const MIN_ELEMENTS: f64 = 4096.0;
const MIN_TRIPS: f64 = 4.0;
const MAX_ROW: i64 = 32;

/// A mask that is `keys == value`.
#[derive(Clone)]
pub(in crate::specialise) struct Group {
    keys: Array,
    value: Val,
}

/// A `for` loop that is being specialised, and the work that has been moved before it.
pub(in crate::specialise) struct Prelude {
    pub counter: Val,
    pub mark: Mark,
    pub block: Block,
}

impl Specialiser<'_> {
    /// Notes that `result` is such a mask, or equals one.
    pub(super) fn note_group(&mut self, op: Option<Op>, operands: &[Array], result: &Array) {
        let (arrays, scalars): (Vec<_>, Vec<_>) = operands.iter().partition(|operand| !self.is_scalar(operand));
        let (&[array], Some(mask)) = (arrays.as_slice(), result.loc()) else { return };
        let value = scalars.first().filter(|scalar| scalar.loc().is_none()).map(|scalar| self.first_element(scalar));
        let own = self.group_of(array);
        let group = match (op, value) {
            (None, _) => own,
            (Some(Op::Ne), Some(value)) if self.ir.graph.as_f64(value) == Some(0.0) => own,
            (Some(Op::Eq), Some(value)) if !array.ty.is_complex() => Some(Group { keys: array.clone(), value }),
            _ => None,
        };
        self.groups.extend(group.map(|group| (mask, group)));
    }

    pub(super) fn group_of(&self, mask: &Array) -> Option<Group> {
        if let Data::Stored(loc) = mask.data { self.groups.get(&loc).cloned() } else { None }
    }

    /// The sums along `dim` of the group's part of `values`; with no values, the size of the group.
    pub(super) fn grouped_sum(
        &mut self,
        group: &Group,
        values: Option<&Array>,
        dim: usize,
        dims: &[Val],
    ) -> Result<Option<Array>> {
        let Some(&Prelude { counter, mark, .. }) = self.preludes.last() else { return Ok(None) };
        let (count, len) = (self.ir.graph.count(counter), self.numel(&group.keys));
        let unchanging = |array: &Array| matches!(array.data, Data::Stored(_)) && self.visible(array, mark);
        let invariant =
            unchanging(&group.keys) && values.is_none_or(|values| unchanging(values) && values.ty.is_float());
        let graph = &mut self.ir.graph;
        let Some(first) = graph.exact_index(group.value).map(|value| graph.sub(value, counter)) else {
            return Ok(None);
        };
        let pays = self.options.all_kernels || graph.typical(len) >= MIN_ELEMENTS && graph.typical(count) >= MIN_TRIPS;
        if !invariant
            || !pays
            || !graph.older(first, mark.val)
            || graph.facts(count).hi >= 1e9 && graph.facts(count).hint.is_nan()
        {
            return Ok(None);
        }
        let (ty, width) = (values.map_or(Ty::DOUBLE, |values| values.ty), graph.product(dims));
        let (block, table) = self.nested(|this| {
            let zero = this.ir.graph.zero(ty);
            let zeros = this.filled(zero, vec![count, width]);
            // A short row is added by one thread, which can then share a kernel with the keys' own.
            let by_rows = this.ir.graph.as_int(width).filter(|&width| dim == 0 && width <= MAX_ROW);
            let (array, total) =
                (this.owned(&zeros)?, if by_rows.is_some() { len } else { this.ir.graph.mul(len, width) });
            this.each(total, Advice::Independent, &mut |this, trip| {
                let at = this.at(trip, values.map_or(&[len][..], |values| &values.dims));
                let key = this
                    .linear(&group.keys, if by_rows.is_some() || values.is_none() { trip } else { at.subscripts[dim] });
                let graph = &mut this.ir.graph;
                let key = graph.cast(key, Ty::DOUBLE);
                let index = graph.cast(key, Ty::Index);
                let (row, back) = (graph.sub(index, first), graph.cast(index, Ty::DOUBLE));
                let tests = [graph.math(Op::Eq, &[back, key]), graph.within(row, count)];
                let (counts, mut terms) = (graph.all(&tests), Vec::new());
                for k in 0..by_rows.unwrap_or(1) {
                    let graph = &mut this.ir.graph;
                    let others = at.subscripts.iter().zip(dims).enumerate().filter(|other| other.0 != dim);
                    let (place, column) = match by_rows {
                        Some(_) => (vec![(trip, len), (graph.int(k), width)], graph.int(k)),
                        None => (
                            vec![(trip, total)],
                            graph.position(&others.map(|(_, (&at, &extent))| (at, extent)).collect::<Vec<_>>()),
                        ),
                    };
                    let value = values.map_or(graph.double(1.0), |values| this.element(values, &place));
                    terms.push((this.place(&[(row, count), (column, width)]), value));
                }
                this.when(counts, &mut |this| {
                    for (place, value) in terms.clone() {
                        this.emit(Kind::Accumulate { array, place, op: Op::Plus, value });
                    }
                    Ok(())
                })
            })?;
            Ok(Array { data: Data::Stored(array), ..zeros })
        });
        let table = table?;
        self.preludes.last_mut().into_iter().for_each(|prelude| prelude.block.extend(block.clone()));
        self.build(ty, dims, &[&table], &mut |this, at| {
            Ok(this.element(&table, &[(counter, count), (at.position, width)]))
        })
        .map(Some)
    }
}
