//! Operations on arrays. Each becomes a map, a loop or a routine; small ones become scalars.

mod assign;
mod concatenate;
mod elementwise;
mod group;
mod index;
mod product;
mod reduce;
mod routines;
mod select;

pub(super) use group::{Group, Prelude};
pub(super) use reduce::Reduction;
pub(super) use select::{Memo, Selection};

use super::emit::reached;
use super::value::{Array, Data, FOLDED, Lineage, SMALL};
use super::{Result, Specialiser};
use crate::ir::{Facts, Kind, Loc, Map, Place, Renaming, Ty, Val};

/// One element of the array being built.
pub(super) struct At {
    pub position: Val,
    pub subscripts: Vec<Val>,
}

type Generator<'f, 'a> = &'f mut dyn FnMut(&mut Specialiser<'a>, &At) -> Result<Val>;

impl<'a> Specialiser<'a> {
    pub(super) fn at(&mut self, position: Val, dims: &[Val]) -> At {
        At { position, subscripts: self.ir.graph.subscripts(position, dims) }
    }

    /// The array whose elements `element` computes from `sources`.
    pub(super) fn build(
        &mut self,
        ty: Ty,
        dims: &[Val],
        sources: &[&Array],
        element: Generator<'_, 'a>,
    ) -> Result<Array> {
        let in_memory = sources.iter().any(|source| source.loc().is_some());
        let unrolled = self.fixed_numel(dims).is_some_and(|count| match count {
            0..=1 => true,
            2..=SMALL => !in_memory || self.loop_depth > 0,
            _ => count <= FOLDED && !in_memory && sources.iter().all(|source| self.known_elements(source).is_some()),
        });
        if unrolled { self.build_elements(ty, dims, element) } else { self.build_map(ty, dims, element) }
    }

    fn build_elements(&mut self, ty: Ty, dims: &[Val], element: Generator<'_, 'a>) -> Result<Array> {
        let mut elements = Vec::new();
        for k in 0..self.fixed_numel(dims).unwrap_or(0) {
            let position = self.ir.graph.int(k as i64);
            let at = self.at(position, dims);
            let value = element(self, &at)?;
            elements.push(self.ir.graph.cast(value, ty));
        }
        let array = self.array(ty, dims.to_vec(), Data::Elements(elements.into()));
        Ok(match self.fixed_numel(dims).filter(|&count| count > SMALL).and_then(|_| self.known_elements(&array)) {
            Some(known) => self.known_array(known),
            None => array,
        })
    }

    fn build_map(&mut self, ty: Ty, dims: &[Val], element: Generator<'_, 'a>) -> Result<Array> {
        let count = self.ir.graph.product(dims);
        let counter = self.ir.graph.counter(count);
        let at = self.at(counter, dims);
        let (body, value) = self.nested(|this| element(this, &at));
        let value = reached(value)?.unwrap_or_else(|| self.ir.graph.zero(ty));
        let (array, value) = (self.ir.array(ty), self.ir.graph.cast(value, ty));
        self.contents.insert(array, Facts { hint: f64::NAN, ..self.ir.graph.facts(value) });
        self.emit(Kind::Map(Map { array, dims: dims.to_vec(), counter, body, value }));
        Ok(self.array(ty, dims.to_vec(), Data::Stored(array)))
    }

    pub(super) fn filled(&mut self, element: Val, dims: Vec<Val>) -> Array {
        self.array(self.ir.graph.ty(element), dims, Data::Formula(element))
    }

    /// Subscripts into dimensions of extent 1 say nothing.
    fn place(&self, place: &[(Val, Val)]) -> Place {
        place.iter().copied().filter(|&(_, extent)| self.ir.graph.as_int(extent) != Some(1)).collect()
    }

    /// The element at subscripts that are in range, with the array seen as having the extents given with them.
    pub(super) fn element(&mut self, array: &Array, place: &[(Val, Val)]) -> Val {
        let place = self.place(place);
        if let Some(array) = array.loc() {
            let ty = self.ir[array].ty;
            let to = self.ir.graph.pin_with(ty, self.contents.get(&array).copied().unwrap_or(Facts::of(ty)));
            self.emit(Kind::Load { to, array, place });
            return to;
        }
        let graph = &mut self.ir.graph;
        let position = graph.position(&place);
        match (&array.data, graph.as_int(position)) {
            (Data::Known(known), _) => graph.table(known, position),
            (Data::Formula(formula), _) => Renaming::of([(self.position, position)]).val(graph, *formula),
            (Data::Elements(elements), Some(k)) if (k as usize) < elements.len() => elements[k as usize],
            (Data::Elements(elements), None) if !elements.is_empty() => match self.known_elements(array) {
                Some(known) if elements.iter().any(|element| *element != elements[0]) => {
                    self.ir.graph.table(&known, position)
                }
                _ => elements.iter().enumerate().rev().skip(1).fold(
                    elements[elements.len() - 1],
                    |later, (k, &element)| {
                        let here = self.ir.graph.equals(position, k as i64);
                        self.ir.graph.select(here, element, later)
                    },
                ),
            },
            _ => graph.zero(array.ty),
        }
    }

    /// The element at these subscripts into the array's own dimensions; any beyond them are zero.
    pub(super) fn element_of(&mut self, array: &Array, subscripts: &[Val]) -> Val {
        let place: Place = subscripts.iter().copied().zip(array.dims.iter().copied()).collect();
        self.element(array, &place)
    }

    pub(super) fn linear(&mut self, array: &Array, position: Val) -> Val {
        let count = self.numel(array);
        self.element(array, &[(position, count)])
    }

    pub(super) fn element_at(&mut self, array: &Array, position: usize) -> Val {
        let position = self.ir.graph.int(position as i64);
        let at = self.at(position, &array.dims);
        self.element_of(array, &at.subscripts)
    }

    pub(super) fn first_element(&mut self, array: &Array) -> Val {
        self.element_at(array, 0)
    }

    /// The element of what must be a scalar.
    pub(super) fn only_element(&mut self, array: &Array, what: &str) -> Result<Val> {
        let count = self.numel(array);
        let one = self.ir.graph.equals(count, 1);
        self.check(one, "MATLAB:notScalar", &format!("{what} must be a scalar, but has %g elements"), &[count])?;
        Ok(self.first_element(array))
    }

    /// The elements of a vector whose length must be fixed, such as a size.
    pub(super) fn all_elements(&mut self, array: &Array, what: &str) -> Result<Vec<Val>> {
        let count = self.fixed_numel(&array.dims).filter(|&count| count <= FOLDED);
        let count = count.ok_or_else(|| self.needs_constant(&format!("the length of {what}")))?;
        Ok((0..count).map(|k| self.element_at(array, k)).collect())
    }

    pub(super) fn store(&mut self, array: Loc, place: &[(Val, Val)], value: Val) {
        let (place, value) = (self.place(place), self.ir.graph.cast(value, self.ir[array].ty));
        self.emit(Kind::Store { array, place, value });
    }

    pub(super) fn allocate(&mut self, ty: Ty, len: Val) -> Loc {
        let array = self.ir.array(ty);
        self.emit(Kind::Alloc { array, len });
        array
    }

    /// Memory that holds the array's elements.
    pub(super) fn stored(&mut self, array: &Array) -> Result<Loc> {
        if let Some(loc) = array.loc() {
            return Ok(loc);
        }
        if let Data::Elements(elements) = &array.data {
            let count = self.ir.graph.int(elements.len() as i64);
            let loc = self.allocate(array.ty, count);
            for (k, &element) in elements.iter().enumerate() {
                let position = self.ir.graph.int(k as i64);
                self.store(loc, &[(position, count)], element);
            }
            return Ok(loc);
        }
        let map = self.build_map(array.ty, &array.dims, &mut |this, at| Ok(this.linear(array, at.position)))?;
        self.stored(&map)
    }

    /// Memory that holds the array's elements and may be updated.
    fn owned(&mut self, array: &Array) -> Result<Loc> {
        if let Data::Owned(loc) = array.data {
            return Ok(loc);
        }
        let (from, to, len) = (self.stored(array)?, self.ir.array(array.ty), self.numel(array));
        self.emit(Kind::Copy { to, from, len, last: false });
        Ok(to)
    }

    pub(super) fn reshaped(&mut self, array: &Array, dims: Vec<Val>) -> Array {
        let lineage = match &array.lineage {
            Lineage::Selected(selection) if selection.dim.is_none() || dims == array.dims => array.lineage.clone(),
            Lineage::Distinct => array.lineage.clone(),
            _ => Lineage::Plain,
        };
        let dims = if dims == array.dims { return array.clone() } else { dims };
        Array { lineage, ..self.array(array.ty, dims, array.data.clone()) }
    }

    pub(super) fn flattened(&mut self, array: &Array) -> Array {
        let dims = vec![self.numel(array), self.ir.graph.int(1)];
        self.reshaped(array, dims)
    }

    pub(super) fn permuted(&mut self, array: &Array, order: &[usize]) -> Result<Array> {
        let dims: Vec<_> = order.iter().map(|&from| self.extent(&array.dims, from)).collect();
        let moving: Vec<_> =
            order.iter().zip(&dims).filter(|(_, dim)| self.ir.graph.as_int(**dim) != Some(1)).collect();
        if moving.is_sorted_by_key(|(from, _)| **from) {
            return Ok(self.reshaped(array, dims));
        }
        self.build(array.ty, &dims, &[array], &mut |this, at| {
            let mut subscripts = at.subscripts.clone();
            order.iter().zip(&at.subscripts).for_each(|(&from, &subscript)| subscripts[from] = subscript);
            Ok(this.element_of(array, &subscripts))
        })
    }

    /// The extents that `count` subscripts see: the last one spans all the remaining dimensions.
    pub(super) fn folded_dims(&mut self, dims: &[Val], count: usize) -> Vec<Val> {
        let mut seen: Vec<_> = (0..count).map(|dim| self.extent(dims, dim)).collect();
        if let Some(last) = seen.last_mut().filter(|_| count < dims.len()) {
            *last = self.ir.graph.product(&dims[count - 1..]);
        }
        seen
    }

    /// Whether all these pairs of extents are equal.
    pub(super) fn same_dims(&mut self, a: &[Val], b: &[Val]) -> Val {
        let each = (0..a.len().max(b.len())).map(|dim| {
            let (a, b) = (self.extent(a, dim), self.extent(b, dim));
            self.ir.graph.equal(a, b)
        });
        let each: Vec<_> = each.collect();
        self.ir.graph.all(&each)
    }
}
