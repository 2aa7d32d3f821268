//! Assigning to parts of arrays, and growing them.

use mat2cuda_array::scalar::Op;
use mat2cuda_array::{Class, Number};
use mat2cuda_syntax::Span;

use super::At;
use super::index::{Axis, Indexed, Positions};
use crate::ir::{Advice, IntOp, Kind, Loc, Stmt, Ty, Val};
use crate::specialise::value::{Array, Data, FOLDED, Lineage, SMALL, Value};
use crate::specialise::{Result, Specialiser};

/// A block that leaves out no more than this of each dimension is rebuilt with its border, not stored into.
const BORDER: i64 = 8;

impl Specialiser<'_> {
    /// `target(subscripts) = value`
    pub(in crate::specialise) fn assign(
        &mut self,
        target: Array,
        subscripts: &[Value],
        value: &Array,
        name: &str,
    ) -> Result<Array> {
        if !target.emptied.is_empty() {
            return self.assign_emptied(target, subscripts, value, name);
        }
        let (target, axes) = self.with_room(target, subscripts, value, name)?;
        let lineage = target.lineage.clone();
        Ok(Array { lineage, ..self.assign_axes(target, &axes, value, name)? })
    }

    /// The target with the class and the size that the assignment would give it, and the subscripts.
    pub(in crate::specialise) fn with_room(
        &mut self,
        target: Array,
        subscripts: &[Value],
        value: &Array,
        name: &str,
    ) -> Result<(Array, Vec<Axis>)> {
        let may_grow = !self.note_fill(subscripts, value);
        let null = self.fixed_dims(&target.dims).is_some_and(|dims| dims == [0, 0]);
        let class = match target.ty.class() {
            Class::Double if null => value.ty.class(),
            class => class,
        };
        let growing = self.is_seen_growing()
            || matches!(target.lineage, Lineage::Growing)
            || self.fixed_numel(&target.dims) == Some(0);
        let target = self.converted(&target, Ty::taking(class, target.ty.is_complex() || value.ty.is_complex()))?;
        let extents = self.folded_dims(&target.dims, subscripts.len());
        let mut axes =
            subscripts.iter().zip(&extents).map(|(s, &extent)| self.axis(s, extent)).collect::<Result<Vec<_>>>()?;
        if may_grow && growing && axes.len() > 1 {
            self.size_colons(&mut axes, &target, value);
        }
        let grows = growing || self.fixed_numel(&target.dims) == Some(1) || self.surely_exceeds(&axes, &extents);
        let dims = if may_grow && grows { self.dims_to_hold(&target, &axes, name)? } else { target.dims.clone() };
        self.check_size(&dims)?;
        let growing = growing || dims != target.dims;
        let lineage = if growing { Lineage::Growing } else { Lineage::Plain };
        Ok((Array { lineage, ..self.grown(target, &dims)? }, axes))
    }

    /// One subscript treats all empty arrays alike.
    fn assign_emptied(&mut self, target: Array, subscripts: &[Value], value: &Array, name: &str) -> Result<Array> {
        if subscripts.len() > 1 {
            let target = self.settled(target);
            let mut result = self.assign(target, subscripts, value, name)?.into();
            self.unsettle(&mut result);
            return self.array_of(&result);
        }
        let (dims, mut emptied) = (target.dims.clone(), target.emptied.clone());
        let result = self.assign(Array { emptied: Vec::new(), ..target }, subscripts, value, name)?;
        if result.dims != dims {
            let count = self.numel(&result);
            let still = self.ir.graph.is_zero(count);
            emptied.iter_mut().for_each(|own| own.0 = self.ir.graph.and(own.0, still));
        }
        Ok(self.with_emptied(result, emptied))
    }

    /// Whether the assignment in hand made its array larger when the test ran.
    pub(in crate::specialise) fn is_seen_growing(&self) -> bool {
        let (seen, target) = (&self.observed.growing, self.frame().target);
        !seen.is_empty() && target != Span::default() && seen.contains(&crate::assignment_key(self.resolver, target))
    }

    /// The same, with no growth and no change of class.
    pub(in crate::specialise) fn assign_within(
        &mut self,
        target: Array,
        subscripts: &[Value],
        value: &Array,
        name: &str,
    ) -> Result<Array> {
        let extents = self.folded_dims(&target.dims, subscripts.len());
        let axes =
            subscripts.iter().zip(&extents).map(|(s, &extent)| self.axis(s, extent)).collect::<Result<Vec<_>>>()?;
        self.assign_axes(target, &axes, value, name)
    }

    /// While an array is `[]`, a colon takes its extent from the value.
    fn size_colons(&mut self, axes: &mut [Axis], target: &Array, value: &Array) {
        let (one, zeros) = (self.ir.graph.int(1), self.extents(&[0, 0]));
        let null = self.same_dims(&target.dims, &zeros);
        let spanning: Vec<_> =
            (0..axes.len()).filter(|&k| axes[k].count != one || matches!(axes[k].positions, Positions::All)).collect();
        let long: Vec<_> = value.dims.iter().copied().filter(|&extent| extent != one).collect();
        for (n, &k) in spanning
            .iter()
            .enumerate()
            .filter(|&(_, &k)| matches!(axes[k].positions, Positions::All))
            .collect::<Vec<_>>()
        {
            let given = match spanning.len() {
                1 => self.numel(value),
                count if count < value.dims.len() => self.extent(&long, n),
                _ => self.extent(&value.dims, n),
            };
            axes[k].count = self.ir.graph.select(null, given, axes[k].count);
        }
    }

    /// Out of range is an error unless the code plainly means to grow the array, as `x(end + 1)` does.
    fn surely_exceeds(&mut self, axes: &[Axis], extents: &[Val]) -> bool {
        axes.iter().zip(extents).any(|(axis, &extent)| {
            let known = matches!(&axis.positions, Positions::Listed(list) if self.known_elements(list).is_some());
            let Some(first) = (match axis.positions {
                Positions::Steps { first, .. } => Some(first),
                _ => known.then(|| self.ir.graph.int(0)),
            }) else {
                return false;
            };
            let Ok(reach) = self.reach_of(axis) else { return false };
            let excesses = [self.ir.graph.sum(&[(reach, 1), (extent, -1)], -1), self.ir.graph.sub(first, extent)];
            let typically = |excess: Val| self.loop_depth == 0 && self.ir.graph.facts(excess).hint >= 0.0;
            let exceeds = |excess: Val| self.ir.graph.facts(excess).lo >= 0.0 || typically(excess);
            // A loop that walks along a dimension of extent 1 is adding to it.
            let walks = self.loop_depth == 1
                && !self.in_library()
                && self.ir.graph.as_int(extent) == Some(1)
                && self.ir.graph.facts(reach).hi > 1.0;
            self.ir.graph.facts(extent).hi > 0.0 && (walks || excesses.into_iter().any(exceeds))
        })
    }

    fn dims_to_hold(&mut self, target: &Array, axes: &[Axis], name: &str) -> Result<Vec<Val>> {
        let reaches = axes.iter().map(|axis| self.reach_of(axis)).collect::<Result<Vec<_>>>()?;
        if axes.len() >= target.dims.len() {
            let extents = self.folded_dims(&target.dims, axes.len());
            return Ok(extents.into_iter().zip(reaches).map(|(a, b)| self.ir.graph.int_op(IntOp::Max, a, b)).collect());
        }
        if reaches.len() > 1 {
            // The dimensions that have no subscript must be 1 for now.
            let (graph, mut dims) = (&mut self.ir.graph, target.dims.clone());
            let beyond = graph.product(&dims[reaches.len()..]);
            let is_flat = graph.equals(beyond, 1);
            for (own, reach) in dims.iter_mut().zip(reaches) {
                let longer = graph.int_op(IntOp::Max, *own, reach);
                *own = graph.select(is_flat, longer, *own);
            }
            return Ok(dims);
        }
        let (&[reach], &[rows, cols]) = (reaches.as_slice(), target.dims.as_slice()) else {
            return Ok(target.dims.clone());
        };
        let (count, graph) = (self.numel(target), &mut self.ir.graph);
        let (one, fits) = (graph.int(1), graph.at_most(reach, count));
        let (row, thin) = (graph.at_most(rows, one), graph.equals(cols, 1));
        let possible = graph.any(&[fits, row, thin]);
        let message = format!("index %g into `{name}` is past its end, and a matrix cannot grow by one subscript");
        self.check(possible, "MATLAB:indexed_matrix_cannot_be_resized", &message, &[reach])?;
        let graph = &mut self.ir.graph;
        let length = graph.int_op(IntOp::Max, count, reach);
        let vector = [graph.select(row, one, length), graph.select(row, length, one)];
        if rows == one {
            return Ok(vector.to_vec());
        }
        Ok(vec![graph.select(fits, rows, vector[0]), graph.select(fits, cols, vector[1])])
    }

    /// A copy of the array, padded with zeros to a size that is nowhere smaller.
    pub(in crate::specialise) fn padded(&mut self, array: &Array, dims: &[Val]) -> Result<Array> {
        if dims == array.dims {
            return Ok(array.clone());
        }
        let old: Vec<_> = (0..dims.len()).map(|dim| self.extent(&array.dims, dim)).collect();
        self.build(array.ty, dims, &[array], &mut |this, at| {
            let inside: Vec<_> =
                at.subscripts.iter().zip(&old).map(|(&k, &extent)| this.ir.graph.less(k, extent)).collect();
            let (inside, zero) = (this.ir.graph.all(&inside), this.ir.graph.zero(array.ty));
            this.either(inside, &mut |this, inside| {
                Ok(if inside { this.element_of(array, &at.subscripts) } else { zero })
            })
        })
    }

    /// The same in the array's own memory.
    pub(in crate::specialise) fn grown(&mut self, array: Array, dims: &[Val]) -> Result<Array> {
        let result = self.array(array.ty, dims.to_vec(), array.data.clone());
        if result.dims == array.dims {
            return Ok(array);
        }
        let old: Vec<_> = (0..result.dims.len()).map(|dim| self.extent(&array.dims, dim)).collect();
        let padded = |this: &mut Self| this.padded(&array, &result.dims);
        if array.loc().is_none() && self.fixed_numel(&result.dims).is_some() {
            return Ok(Array { lineage: Lineage::Growing, ..padded(self)? });
        }
        // The elements stay where they are if all that changes comes after the last dimension in use.
        let (loc, len, count) = (self.owned(&array)?, self.numel(&result), self.numel(&array));
        let mut in_place = vec![self.ir.graph.is_zero(count)];
        for last in 0..old.len() {
            let ones = self.extents(&[1]);
            let tests = [self.same_dims(&old[..last], &result.dims[..last]), self.same_dims(&old[last + 1..], &ones)];
            in_place.push(self.ir.graph.all(&tests));
        }
        let in_place = self.ir.graph.any(&in_place);
        self.fork(in_place, &[], &mut |this, in_place| {
            let kind = match in_place {
                true => {
                    // An empty array, as from `max`, may have memory for the elements that it usually has.
                    let (is_empty, none) = (this.ir.graph.is_zero(count), this.ir.graph.int(0));
                    if count != none {
                        this.when(is_empty, &mut |this| {
                            this.emit(Kind::Resize { array: loc, len: none });
                            Ok(())
                        })?;
                    }
                    Kind::Resize { array: loc, len }
                }
                false => {
                    let padded = padded(this)?;
                    Kind::Copy { to: loc, from: this.stored(&padded)?, len, last: false }
                }
            };
            this.emit(kind);
            Ok(Vec::new())
        })?;
        Ok(Array { data: Data::Owned(loc), lineage: Lineage::Growing, ..result })
    }

    fn assign_axes(&mut self, target: Array, axes: &[Axis], value: &Array, name: &str) -> Result<Array> {
        let extents = self.folded_dims(&target.dims, axes.len());
        let of = self.indexed(name, &extents, true);
        let counts: Vec<_> = axes.iter().map(|axis| axis.count).collect();
        let value = match self.is_scalar(value) {
            true => {
                let element = self.first_element(value);
                self.scalar(element)
            }
            false => value.clone(),
        };
        self.check_assigned_size(&counts, &value)?;
        self.check_axes(axes, &of)?;
        // An assignment that fails leaves a persistent variable as it was.
        let is_lasting = self.ir.graph.truth(target.loc().is_some_and(|loc| self.ir[loc].lasting));
        axes.iter().zip(&of).try_for_each(|(axis, &of)| self.check_list(axis, of, is_lasting, Advice::None))?;
        if let Some(rebuilt) = self.rebuilt(&target, axes, &value, &of)? {
            return Ok(self.replace_contents(target, rebuilt));
        }
        let (loc, total) = (self.owned(&target)?, self.ir.graph.product(&counts));
        let mut put = |this: &mut Self, position: Val| {
            let at = this.at(position, &counts);
            let (place, element) = (this.place_on(axes, &at, &of)?, this.assigned_element(&value, &at, &counts));
            this.store(loc, &place, element);
            Ok(())
        };
        match self.fixed_numel(&counts) {
            Some(count) if count <= SMALL && value.loc().is_none() => (0..count).try_for_each(|k| {
                let position = self.ir.graph.int(k as i64);
                put(self, position)
            })?,
            _ if self.is_scalar(&value) || axes.iter().all(|axis| axis.distinct) => {
                self.each(total, Advice::Independent, &mut put)?
            }
            _ => {
                let small = self.is_small(total, 1024.0);
                self.fork(small, &[], &mut |this, small| {
                    if small {
                        this.each(total, Advice::None, &mut put)?
                    } else {
                        this.scatter(loc, axes, &of, &mut put)?
                    };
                    Ok(Vec::new())
                })?;
            }
        }
        Ok(Array { data: Data::Owned(loc), ..target })
    }

    /// An array that a loop updates keeps its memory, so that the loop's accesses to it can be compared.
    fn replace_contents(&mut self, target: Array, new: Array) -> Array {
        let (Data::Owned(to), Some(from)) = (&target.data, new.loc()) else { return self.reshaped(&new, target.dims) };
        let len = self.numel(&target);
        self.emit(Kind::Copy { to: *to, from, len, last: false });
        target
    }

    /// With repeated subscripts the last store wins, so each element first learns which store that is.
    fn scatter(
        &mut self,
        target: Loc,
        axes: &[Axis],
        of: &[Indexed],
        put: &mut dyn FnMut(&mut Self, Val) -> Result<()>,
    ) -> Result<()> {
        let ty = Ty::Num(Class::Int32, false);
        let (extents, counts): (Vec<_>, Vec<_>) = of.iter().zip(axes).map(|(of, axis)| (of.extent, axis.count)).unzip();
        let (total, nobody) = (self.ir.graph.product(&counts), self.ir.graph.constant(ty, Number::Int(-1)));
        let winners = self.filled(nobody, extents);
        let winners = Array { data: Data::Owned(self.owned(&winners)?), ..winners };
        let array = winners.loc().unwrap_or(target);
        for claiming in [true, false] {
            self.each(total, Advice::Independent, &mut |this, position| {
                let at = this.at(position, &counts);
                let (place, value) = (this.place_on(axes, &at, of)?, this.ir.graph.cast(position, ty));
                if claiming {
                    this.emit(Kind::Accumulate { array, place, op: Op::Max, value });
                    return Ok(());
                }
                let winner = this.element(&winners, &place);
                let won = this.ir.graph.math(Op::Eq, &[winner, value]);
                this.when(won, &mut |this| put(this, position))
            })?;
        }
        Ok(())
    }

    fn check_assigned_size(&mut self, counts: &[Val], value: &Array) -> Result<()> {
        let (total, given) = (self.ir.graph.product(counts), self.numel(value));
        let mut tests = vec![self.ir.graph.equal(total, given)];
        if counts.len() > 1 {
            tests.extend([self.strides_among(counts, &value.dims), self.strides_among(&value.dims, counts)]);
        }
        let fits = self.ir.graph.all(&tests);
        let single = self.ir.graph.equals(given, 1);
        let fits = self.ir.graph.or(fits, single);
        let message = "the two sides of this assignment differ in size: %g elements on the left, %g on the right";
        self.check(fits, "MATLAB:subsassigndimmismatch", message, &[total, given])
    }

    /// Whether each inner stride of `own` is one of `other`'s. If that holds both ways, two sizes with one number of
    /// elements differ only by extents of 1, wherever those turn out to be at run time. Empty sizes always pass.
    fn strides_among(&mut self, own: &[Val], other: &[Val]) -> Val {
        let graph = &mut self.ir.graph;
        let strides: Vec<_> = (0..=other.len()).map(|dim| graph.product(&other[..dim])).collect();
        let total = graph.product(own);
        let mut each = Vec::new();
        for dim in 1..own.len() {
            let stride = graph.product(&own[..dim]);
            let mut matches: Vec<_> = strides.iter().map(|&theirs| graph.equal(stride, theirs)).collect();
            matches.extend([graph.equal(stride, total), graph.is_zero(total)]);
            each.push(graph.any(&matches));
        }
        graph.all(&each)
    }

    fn assigned_element(&mut self, value: &Array, at: &At, counts: &[Val]) -> Val {
        let (total, given) = (self.ir.graph.product(counts), self.numel(value));
        if total == given {
            return self.element(value, &at.subscripts.iter().copied().zip(counts.iter().copied()).collect::<Vec<_>>());
        }
        let (single, zero) = (self.ir.graph.equals(given, 1), self.ir.graph.int(0));
        let position = self.ir.graph.select(single, zero, at.position);
        self.linear(value, position)
    }

    /// The whole array after the assignment, where making it anew is better than storing into it.
    fn rebuilt(&mut self, target: &Array, axes: &[Axis], value: &Array, of: &[Indexed]) -> Result<Option<Array>> {
        let extents: Vec<_> = of.iter().map(|of| of.extent).collect();
        let counts: Vec<_> = axes.iter().map(|axis| axis.count).collect();
        if let Some(elements) = self.with_elements_replaced(target, axes, value, of)? {
            return Ok(Some(elements));
        }
        if let Some(with_diagonal) = self.with_diagonal_replaced(target, axes, value)? {
            return Ok(Some(with_diagonal));
        }
        let partial: Vec<_> = (0..axes.len()).filter(|&k| !matches!(axes[k].positions, Positions::All)).collect();
        if let [dim] = partial[..]
            && let Some(mask) = &axes[dim].mask
            && self.numel(mask) == extents[dim]
        {
            let (along, dims) = if axes.len() > 1 { (Some(dim), &extents) } else { (None, &target.dims) };
            let fits = |whole: &Array| along.is_none() || whole.dims == extents;
            let whole = match &value.lineage {
                Lineage::Selected(own) if own.mask.data == mask.data && own.dim == along && fits(&own.whole) => {
                    &own.whole
                }
                _ if self.is_scalar(value) => value,
                _ => return Ok(None),
            };
            let masked = self.build(target.ty, dims, &[target, mask, whole], &mut |this, at| {
                let chosen = this.linear(mask, along.map_or(at.position, |dim| at.subscripts[dim]));
                let [new, old] = [whole, target].map(|array| this.linear(array, at.position));
                let new = this.ir.graph.cast(new, target.ty);
                Ok(this.ir.graph.select(chosen, new, old))
            })?;
            return Ok(Some(self.reshaped(&masked, target.dims.clone())));
        }
        let Some(firsts) =
            axes.iter().zip(&extents).map(|(axis, &extent)| self.nearly_all(axis, extent)).collect::<Option<Vec<_>>>()
        else {
            return Ok(None);
        };
        let bordered = self.build(target.ty, &extents, &[target, value], &mut |this, at| {
            let subscripts: Vec<_> =
                at.subscripts.iter().zip(&firsts).map(|(&k, &first)| this.ir.graph.sub(k, first)).collect();
            let partial = subscripts.iter().zip(&counts).zip(&extents).filter(|((_, count), extent)| count != extent);
            let inside: Vec<_> = partial.map(|((&k, &count), _)| this.ir.graph.within(k, count)).collect();
            let inside = this.ir.graph.all(&inside);
            this.either(inside, &mut |this, inside| {
                let place: Vec<_> = subscripts.iter().copied().zip(counts.iter().copied()).collect();
                let inner = At { position: this.ir.graph.position(&place), subscripts: subscripts.clone() };
                let element = if inside {
                    this.assigned_element(value, &inner, &counts)
                } else {
                    this.linear(target, at.position)
                };
                Ok(this.ir.graph.cast(element, target.ty))
            })
        });
        bordered.map(Some)
    }

    /// `D(1:n+1:end) = v`, on a square matrix that has just been computed and may yet need no memory.
    fn with_diagonal_replaced(&mut self, target: &Array, axes: &[Axis], value: &Array) -> Result<Option<Array>> {
        let ([Axis { positions: Positions::Steps { first, step, .. }, count, .. }], &[rows, cols]) =
            (axes, &target.dims[..])
        else {
            return Ok(None);
        };
        let is_diagonal =
            rows == cols && self.ir.graph.as_int(*first) == Some(0) && *step == self.ir.graph.offset(rows, 1);
        let computes = |stmt: &Stmt| matches!(&stmt.kind, Kind::Map(map) if target.data == Data::Stored(map.array));
        if !is_diagonal || !self.is_scalar(value) || !self.open_block().iter().any(computes) {
            return Ok(None);
        }
        let new = self.first_element(value);
        let replaced = self.build(target.ty, &target.dims, &[target, value], &mut |this, at| {
            let (old, graph) = (this.element_of(target, &at.subscripts), &mut this.ir.graph);
            let tests = [graph.equal(at.subscripts[0], at.subscripts[1]), graph.less(at.subscripts[0], *count)];
            let (chosen, new) = (graph.all(&tests), graph.cast(new, target.ty));
            Ok(graph.select(chosen, new, old))
        });
        replaced.map(Some)
    }

    /// The first position of an axis that covers its dimension but for a border.
    fn nearly_all(&mut self, axis: &Axis, extent: Val) -> Option<Val> {
        let graph = &mut self.ir.graph;
        let Positions::Steps { first, step, .. } = axis.positions else {
            return matches!(axis.positions, Positions::All).then(|| graph.int(0));
        };
        let left_out = graph.sub(extent, graph.running(axis.count));
        let thin = graph
            .as_int(left_out)
            .is_some_and(|n| (0..=BORDER).contains(&n) && graph.typical(extent) >= 8.0 * n as f64);
        (thin && graph.as_int(step) == Some(1) && graph.as_int(first).is_some()).then_some(first)
    }

    /// A small array that is not in memory stays so when the subscripts are constants.
    fn with_elements_replaced(
        &mut self,
        target: &Array,
        axes: &[Axis],
        value: &Array,
        of: &[Indexed],
    ) -> Result<Option<Array>> {
        let counts: Vec<_> = axes.iter().map(|axis| axis.count).collect();
        let constant = |this: &mut Self, axis: &Axis| match &axis.positions {
            Positions::All => true,
            Positions::Steps { first, step, .. } => {
                [first, step].iter().all(|val| this.ir.graph.as_int(**val).is_some())
            }
            Positions::Listed(list) => this.known_elements(list).is_some(),
        };
        let (Some(size), Some(count)) = (self.fixed_numel(&target.dims), self.fixed_numel(&counts)) else {
            return Ok(None);
        };
        let foldable =
            |this: &mut Self| size <= FOLDED && [target, value].iter().all(|a| this.known_elements(a).is_some());
        if target.loc().is_some()
            || count > FOLDED
            || !axes.iter().all(|axis| constant(self, axis))
            || size > SMALL && !foldable(self)
        {
            return Ok(None);
        }
        let mut elements: Vec<_> = (0..size).map(|k| self.element_at(target, k)).collect();
        for k in 0..count {
            let position = self.ir.graph.int(k as i64);
            let at = self.at(position, &counts);
            let place = self.place_on(axes, &at, of)?;
            let position = self.ir.graph.position(&place);
            elements[self.ir.graph.as_int(position).unwrap_or(0) as usize] = self.assigned_element(value, &at, &counts);
        }
        let mut next = elements.into_iter();
        self.build_elements(target.ty, &target.dims, &mut |_, at| Ok(next.next().unwrap_or(at.position))).map(Some)
    }
}
