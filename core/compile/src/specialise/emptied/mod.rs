//! Vectors that lose their orientation with their only element. In MATLAB `x(false)` is 0-by-0 and `x(2:end)` is 1-by-0
//! when `x` is 1-by-1, though a longer column stays a column. If orientations were values for that reason, so would be
//! the size of every sum. Instead such an array keeps its orientation, and lists the other sizes that it may have.

mod trials;

use std::collections::HashMap;

use super::Specialiser;
use super::value::{Array, Shape, Value};
use crate::ir::Val;

pub(super) type Size = [usize; 2];

pub(super) const EMPTY_SIZES: [Size; 3] = [[0, 0], [1, 0], [0, 1]];

/// While one of the conditions holds, the array is empty and has that size. No two hold together.
pub(super) type Emptied = Vec<(Val, Size)>;

/// Such arrays by the size that was given out for them, so that `zeros(size(x))` is as much a vector as `x`.
pub(super) type GivenSizes = HashMap<Vec<Val>, (Vec<Val>, Emptied)>;

impl Specialiser<'_> {
    /// The array with its true size.
    pub(super) fn settled(&mut self, mut array: Array) -> Array {
        let (emptied, kept) = (std::mem::take(&mut array.emptied), array.dims.clone());
        if emptied.is_empty() {
            return array;
        }
        let length = self.only_varying(&kept);
        for &(condition, size) in &emptied {
            for (k, dim) in array.dims.iter_mut().enumerate() {
                let extent = size.get(k).copied().unwrap_or(1);
                if extent > 0 || length != Some(k) {
                    let extent = self.ir.graph.int(extent as i64);
                    *dim = self.ir.graph.select(condition, extent, *dim);
                }
            }
        }
        if length.is_some() {
            self.given_sizes.insert(array.dims.clone(), (kept, emptied));
        }
        array
    }

    pub(super) fn all_settled(&mut self, mut values: Vec<Value>) -> Vec<Value> {
        values.iter_mut().for_each(|value| value.each_array(&mut |array| *array = self.settled(array.clone())));
        values
    }

    /// Undoes [`Self::settled`], also for another array of the same size.
    pub(super) fn unsettle(&self, value: &mut Value) {
        match value {
            _ if self.in_library() || self.given_sizes.is_empty() => {}
            Value::Array(array) => {
                if let Some(given) = self.given_sizes.get(&array.dims) {
                    (array.dims, array.emptied) = given.clone();
                }
            }
            Value::Compound(Shape::Struct(_) | Shape::Cell(_), parts) => {
                parts.iter_mut().for_each(|own| self.unsettle(own))
            }
            _ => {}
        }
    }

    /// The only dimension of a matrix whose extent is not a constant.
    fn only_varying(&self, dims: &[Val]) -> Option<usize> {
        let fixed: Vec<_> = dims.iter().map(|&dim| self.ir.graph.as_int(dim)).collect();
        match fixed[..] {
            [None, Some(1..)] | [Some(0), Some(1..)] => Some(0),
            [Some(1..), None] | [Some(1..), Some(0)] => Some(1),
            _ => None,
        }
    }

    /// The array with these other sizes, as values if it has no orientation to keep.
    pub(super) fn with_emptied(&mut self, array: Array, mut emptied: Emptied) -> Array {
        emptied.retain(|own| self.ir.graph.as_bool(own.0) != Some(false));
        let array = Array { emptied, ..array };
        if self.only_varying(&array.dims).is_some() { array } else { self.settled(array) }
    }

    /// While `condition` holds the array has this size, if that is one of the [`EMPTY_SIZES`].
    fn sized_when(&mut self, array: Array, condition: Val, size: &[Val]) -> Array {
        let mut emptied = Emptied::new();
        for empty in EMPTY_SIZES {
            let extents = self.extents(&empty);
            let is_own =
                self.only_varying(&array.dims).is_some_and(|k| empty[k] == 0 && array.dims[1 - k] == extents[1 - k]);
            let (now, before) = (self.same_dims(size, &extents), self.is_emptied_to(&array, empty));
            emptied.extend((!is_own).then(|| (self.ir.graph.select(condition, now, before), empty)));
        }
        self.with_emptied(array, emptied)
    }

    pub(super) fn is_emptied_to(&mut self, array: &Array, size: Size) -> Val {
        array.emptied.iter().find(|own| own.1 == size).map_or_else(|| self.ir.graph.truth(false), |own| own.0)
    }

    /// An array, or a cell or struct array, that has this size if it is empty while `condition` holds.
    pub(super) fn sized_if_empty(&mut self, mut value: Value, condition: Val, size: Size) -> Value {
        let (dims, size) = (self.dims_of(&value), self.extents(&size));
        let count = self.ir.graph.product(&dims);
        let empty = self.ir.graph.is_zero(count);
        let condition = self.ir.graph.and(condition, empty);
        let (sized, is_container) = match &mut value {
            _ if self.ir.graph.as_bool(condition) == Some(false) => return value,
            Value::Compound(Shape::Records(_), fields) => (&mut fields[..], true),
            Value::Compound(Shape::Collection(_), parts) => (&mut parts[..1], true),
            Value::Compound(..) => return value,
            numbers => (std::slice::from_mut(numbers), false),
        };
        for part in sized {
            part.each_array(&mut |array| {
                let sized = self.sized_when(array.clone(), condition, &size);
                *array = if is_container { self.settled(sized) } else { sized };
            });
        }
        value
    }

    /// The other sizes of an element-wise result of two rows or of two columns. Trials would allow for lengths that
    /// do not match.
    pub(super) fn emptied_by_expansion(&mut self, args: &[Value]) -> Option<Emptied> {
        let [Value::Array(a), Value::Array(b)] = args else { return None };
        let (along, one) = (self.only_varying(&a.dims)?, self.ir.graph.int(1));
        (self.only_varying(&b.dims) == Some(along) && [a, b].iter().all(|own| own.dims[1 - along] == one))
            .then_some(())?;
        if a.emptied == b.emptied {
            return Some(a.emptied.clone());
        }
        // Each extent of the result is the lesser. So it has turned if one has, unless the other is 0 long.
        let turned = if along == 0 { [1, 0] } else { [0, 1] };
        let [blanks, turns] = [[0, 0], turned].map(|size| [a, b].map(|own| self.is_emptied_to(own, size)));
        let graph = &mut self.ir.graph;
        let no_length = [0, 1].map(|k| {
            let tests = [graph.is_zero([a, b][k].dims[along]), graph.not(turns[k])];
            graph.all(&tests)
        });
        let (any_turned, no_length) = (graph.any(&turns), graph.any(&no_length));
        let ways_to_blank = [blanks[0], blanks[1], graph.and(any_turned, no_length)];
        let has_length = graph.not(no_length);
        Some(vec![(graph.any(&ways_to_blank), [0, 0]), (graph.and(any_turned, has_length), turned)])
    }
}

fn emptied_of(value: &Value) -> Option<&Emptied> {
    if let Value::Array(array) = value { Some(&array.emptied).filter(|own| !own.is_empty()) } else { None }
}

pub(super) fn any_emptied(values: &[Value]) -> bool {
    values.iter().any(|value| emptied_of(value).is_some())
}

/// The value where its orientation while it is empty makes no difference.
pub(super) fn oriented(value: Value) -> Value {
    if let Value::Array(array) = value { Array { emptied: Emptied::new(), ..array }.into() } else { value }
}
