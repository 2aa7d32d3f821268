//! Concatenation, of arrays and of containers.

use mat2cuda_array::{self as array, Class};

use super::At;
use crate::ir::{Advice, Ty, Val};
use crate::specialise::access::{gathered, listed, numbered};
use crate::specialise::emptied::any_emptied;
use crate::specialise::mixed::any_mixed;
use crate::specialise::value::{Array, Data, SMALL, Shape, Value};
use crate::specialise::{Result, Specialiser};

/// With more pieces than this, each is copied by a loop of its own, not chosen by a test for every element.
const MAX_TESTED: usize = 6;

impl Specialiser<'_> {
    /// `dim` counts from zero.
    pub(in crate::specialise) fn concatenate(&mut self, dim: usize, mut values: Vec<Value>) -> Result<Value> {
        if values.len() <= 1 {
            return Ok(values.pop().unwrap_or_else(|| self.empty()));
        }
        for value in values.iter_mut().filter(|value| matches!(value, Value::Maybe(..) | Value::Absent(_))) {
            *value = self.present(value.clone(), "an item")?;
        }
        self.drop_classes_lost_in_joining(&mut values);
        if any_mixed(&values) {
            return self.one_by_class(values, &mut |this, values| this.concatenate(dim, values));
        }
        if values.iter().any(|value| matches!(value, Value::Compound(..))) {
            return self.concatenate_containers(dim, values);
        }
        if any_emptied(&values) {
            return self.joined_keeping_orientation(dim, values);
        }
        let mut pieces = values.iter().map(|value| self.array_of(value)).collect::<Result<Vec<_>>>()?;
        let null = |this: &Self, piece: &Array| this.fixed_dims(&piece.dims).is_some_and(|dims| dims == [0, 0]);
        let class = pieces.iter().map(|piece| piece.ty.class()).fold(Class::Logical, Class::concatenated);
        let ty = Ty::taking(class, pieces.iter().any(|piece| piece.ty.is_complex()));
        let first = pieces[0].clone();
        pieces.retain(|piece| !null(self, piece));
        if pieces.len() <= 1 {
            return Ok(self.converted(pieces.first().unwrap_or(&first), ty)?.into());
        }
        let (dims, lengths) = self.joined_size(dim, &pieces)?;
        let sources: Vec<_> = pieces.iter().collect();
        let constant = pieces.iter().all(|piece| self.known_elements(piece).is_some());
        if pieces.len() <= MAX_TESTED || constant || self.fixed_numel(&dims).is_some_and(|count| count <= SMALL) {
            let joined =
                self.build(ty, &dims, &sources, &mut |this, at| this.piece_element(ty, dim, &pieces, &lengths, at));
            return Ok(joined?.into());
        }
        let (len, mut start) = (self.ir.graph.product(&dims), self.ir.graph.int(0));
        let joined = self.allocate(ty, len);
        for (piece, length) in pieces.iter().zip(lengths) {
            let count = self.numel(piece);
            self.each(count, Advice::Independent, &mut |this, position| {
                let mut own = piece.dims.clone();
                own.resize(dims.len(), this.ir.graph.int(1));
                let (element, mut at) = (this.linear(piece, position), this.at(position, &own));
                at.subscripts[dim] = this.ir.graph.add(at.subscripts[dim], start);
                this.store(joined, &at.subscripts.into_iter().zip(dims.iter().copied()).collect::<Vec<_>>(), element);
                Ok(())
            })?;
            start = self.ir.graph.add(start, length);
        }
        Ok(self.array(ty, dims, Data::Stored(joined)).into())
    }

    /// The size of the result, and how much of `dim` each piece takes. An empty piece that does not fit is left out.
    fn joined_size(&mut self, dim: usize, pieces: &[Array]) -> Result<(Vec<Val>, Vec<Val>)> {
        let rank = pieces.iter().map(|piece| piece.dims.len()).fold(dim + 1, usize::max);
        let counts: Vec<_> = pieces.iter().map(|piece| self.numel(piece)).collect();
        let empties: Vec<_> = counts.iter().map(|&count| self.ir.graph.is_zero(count)).collect();
        let sure = empties.iter().position(|&empty| self.ir.graph.as_bool(empty) == Some(false));
        // Among empty pieces, the first that is more than 1-by-0 or 0-by-1 decides, or else the last that is not `[]`.
        let (null, mut is_slight, mut is_null) = (self.extents(&[0, 0]), Vec::new(), Vec::new());
        for piece in pieces {
            let (one, graph) = (self.ir.graph.int(1), &mut self.ir.graph);
            let short: Vec<_> = piece.dims.iter().map(|&extent| graph.at_most(extent, one)).collect();
            is_slight.push(graph.all(&short));
            is_null.push(self.same_dims(&piece.dims, &null));
        }
        let mut dims = Vec::new();
        for k in 0..rank {
            let extents: Vec<_> = pieces.iter().map(|piece| self.extent(&piece.dims, k)).collect();
            let graph = &mut self.ir.graph;
            let last = extents
                .iter()
                .zip(&is_null)
                .fold(extents[0], |earlier, (&own, &null)| graph.select(null, earlier, own));
            let first_used = [&is_slight, &empties].into_iter().fold(last, |otherwise, passed_over| {
                extents.iter().zip(passed_over).rfold(otherwise, |later, (&own, &skip)| graph.select(skip, later, own))
            });
            dims.push(sure.map_or(first_used, |sure| extents[sure]));
        }
        let (mut lengths, zero) = (Vec::new(), self.ir.graph.int(0));
        for (piece, empty) in pieces.iter().zip(empties) {
            let mut fits = self.ir.graph.truth(true);
            for k in (0..rank).filter(|&k| k != dim) {
                let extent = self.extent(&piece.dims, k);
                let same = self.ir.graph.equal(extent, dims[k]);
                let acceptable = self.ir.graph.or(same, empty);
                let message = format!("the arrays being concatenated differ in dimension {}: %g and %g", k + 1);
                self.check(acceptable, "MATLAB:catenate:dimensionMismatch", &message, &[dims[k], extent])?;
                fits = self.ir.graph.and(fits, same);
            }
            let (length, used) = (self.extent(&piece.dims, dim), self.ir.graph.not(empty));
            let counted = self.ir.graph.or(used, fits);
            lengths.push(self.ir.graph.select(counted, length, zero));
        }
        dims[dim] = self.ir.graph.sum(&lengths.iter().map(|&length| (length, 1)).collect::<Vec<_>>(), 0);
        Ok((dims, lengths))
    }

    fn piece_element(&mut self, ty: Ty, dim: usize, pieces: &[Array], lengths: &[Val], at: &At) -> Result<Val> {
        let here = match pieces.len() {
            1 => self.ir.graph.truth(true),
            _ => self.ir.graph.less(at.subscripts[dim], lengths[0]),
        };
        self.either(here, &mut |this, here| {
            if here {
                let element = this.element_of(&pieces[0], &at.subscripts);
                return Ok(this.ir.graph.cast(element, ty));
            }
            let mut later = At { position: at.position, subscripts: at.subscripts.clone() };
            later.subscripts[dim] = this.ir.graph.sub(at.subscripts[dim], lengths[0]);
            stacker::maybe_grow(1 << 18, 1 << 23, || this.piece_element(ty, dim, &pieces[1..], &lengths[1..], &later))
        })
    }

    /// Joins struct arrays field by field, if all have the same scalar fields.
    fn concatenate_records(&mut self, dim: usize, values: &[Value]) -> Option<Result<Value>> {
        let records = values.iter().map(|value| self.as_records(value)).collect::<Option<Vec<_>>>()?;
        let names = records.first()?.0.clone();
        (!names.is_empty() && records.iter().all(|(own, _)| *own == names)).then_some(())?;
        let classes = |fields: &[Value]| fields.iter().map(Value::class_name).collect::<Vec<_>>();
        records.iter().all(|own| classes(&own.1) == classes(&records[0].1)).then_some(())?;
        let field = |k: usize| self.concatenate(dim, records.iter().map(|(_, fields)| fields[k].clone()).collect());
        let fields = (0..names.len()).map(field).collect::<Result<_>>();
        Some(fields.map(|fields| Value::Compound(Shape::Records(names), fields)))
    }

    fn concatenate_containers(&mut self, dim: usize, mut values: Vec<Value>) -> Result<Value> {
        let cell = values.iter().any(|value| value.class_name() == "cell");
        let (count, structs) = (values.len(), values.iter().find(|value| value.field_names().is_some()).cloned());
        values.retain(|value| !self.is_vacant(value));
        if let (Some(none), true) = (structs, !cell && values.is_empty()) {
            return Ok(none);
        }
        // In a loop, `[s, e]` with `s` still empty is the start of a struct array of run-time length.
        let varies = self.loop_depth > 0 && values.len() < count
            || values.iter().any(|value| matches!(value, Value::Compound(Shape::Records(_), _)));
        if varies && let Some(joined) = self.concatenate_records(dim, &values) {
            return joined;
        }
        let strings = !cell && values.iter().any(|value| value.class_name() == "string");
        for value in values.iter_mut().filter(|value| strings && value.class_name() != "string") {
            *value = self.call_builtin("string", vec![value.clone()])?;
        }
        if !cell && !strings && values.iter().any(|value| value.field_names().is_none()) {
            return Err(self.refusal("these values cannot be concatenated", "put them in a cell array"));
        }
        let of_own_kind = |value: &&Value| !cell || value.class_name() == "cell";
        if values
            .iter()
            .filter(of_own_kind)
            .any(|value| matches!(value, Value::Compound(Shape::Collection(_) | Shape::Records(_), _)))
        {
            return self.concatenate_collections(dim, &values, cell);
        }
        let (mut items, mut numbers) = (Vec::new(), Vec::new());
        for value in &values {
            let (_, dims, own) = if cell && value.class_name() != "cell" {
                (cell, vec![1, 1], vec![value.clone()])
            } else {
                listed(value)
            };
            let shifted = numbered(&dims).to_f64s().iter().map(|number| number + items.len() as f64).collect();
            numbers.push(array::Array::new(dims, shifted).into());
            items.extend(own);
        }
        let joined = array::concatenate(dim, &numbers).and_then(array::Value::into_array);
        let joined = joined.map_err(|error| self.fail(error.id, &error.message))?;
        if !cell {
            self.unify_fields(&mut items, &[]);
        }
        Ok(gathered(cell, &joined, &items))
    }
}
