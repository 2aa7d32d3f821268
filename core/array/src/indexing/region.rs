use super::Selection;
use crate::{Array, CellArray, Dims, Element, Error, Result, StructArray, Value, memory, parallel, with_data};
use smallvec::SmallVec;
use std::sync::Arc;

/// A set of positions in an array, in the order of a column-major result. Indexing, assignment, concatenation and
/// permutation all move elements through one.
pub(crate) struct Region {
    offset: usize,
    /// The selections of other than one position, fastest first, each with its stride.
    axes: SmallVec<[(Selection, usize); 3]>,
}

impl Region {
    /// One selection for each dimension of `dims`; the last spans all that remain.
    pub fn new(dims: &Dims, selections: impl IntoIterator<Item = Selection>) -> Region {
        let mut stride = 1usize;
        Region::strided(selections.into_iter().enumerate().map(|(dim, selection)| {
            let axis = (selection, stride);
            stride = stride.saturating_mul(dims.extent(dim));
            axis
        }))
    }

    /// The block of size `block` in the first corner of `dims`, moved by `shift` along `dim`.
    pub fn block(dims: &Dims, block: &Dims, dim: usize, shift: usize) -> Region {
        let span = |k| Selection::span(if k == dim { shift } else { 0 }, block.extent(k));
        Region::new(dims, (0..dims.len().max(block.len())).map(span))
    }

    pub fn strided(axes: impl IntoIterator<Item = (Selection, usize)>) -> Region {
        let mut region = Region { offset: 0, axes: SmallVec::new() };
        for (selection, stride) in axes {
            match (region.axes.last_mut(), &selection) {
                _ if selection.count() == 1 => region.offset += selection.at(0) * stride,
                // Whole columns that follow each other are one longer run.
                (
                    Some((Selection::Steps { step: 1, count: run, .. }, inner)),
                    Selection::Steps { first, step: 1, count },
                ) if *run * *inner == stride => {
                    region.offset += first * stride;
                    *run *= count;
                }
                _ => region.axes.push((selection, stride)),
            }
        }
        if region.axes.is_empty() {
            region.axes.push((Selection::span(0, 1), 1));
        }
        region
    }

    pub fn count(&self) -> usize {
        self.axes.iter().fold(1, |count, (selection, _)| count.saturating_mul(selection.count()))
    }

    /// Calls `visit` with the offset of each run along the first axis.
    fn for_each_run(&self, visit: &mut dyn FnMut(usize)) {
        if self.count() > 0 {
            walk(&self.axes[1..], self.offset, visit);
        }
    }

    pub fn positions(&self) -> Result<Vec<usize>> {
        let mut positions = memory::reserve(Dims::matrix(self.count(), 1).checked_numel()?)?;
        let (selection, stride) = &self.axes[0];
        self.for_each_run(&mut |run| positions.extend((0..selection.count()).map(|k| run + selection.at(k) * stride)));
        Ok(positions)
    }

    fn gather<T: Clone + Default + Send + Sync + 'static>(&self, items: &[T]) -> Result<Vec<T>> {
        let mut out = memory::scratch(self.count())?;
        let ((slowest, stride), faster) = self.axes.split_last().expect("a region has an axis");
        let group = out.len() / slowest.count().max(1);
        parallel::for_pieces(&mut out, group, group, &|first, piece| {
            let Some((fastest, middle)) = faster.split_first() else {
                return copy_run(&items[self.offset..], &self.axes[0], first, piece);
            };
            let groups = first..first + piece.len() / group;
            let mut runs = piece.chunks_mut(fastest.0.count());
            for k in groups {
                walk(middle, self.offset + slowest.at(k) * stride, &mut |run| {
                    copy_run(&items[run..], fastest, 0, runs.next().expect("the piece holds its runs"));
                });
            }
        });
        Ok(out)
    }

    /// `source` has one item for each position, or one for all.
    fn scatter<T: Clone>(&self, items: &mut [T], source: &[T]) {
        let (advance, mut next) = (usize::from(source.len() > 1), 0);
        self.for_each_run(&mut |run| match &self.axes[0] {
            (Selection::Steps { first, step: 1, count }, 1) if advance == 1 => {
                items[run + first..][..*count].clone_from_slice(&source[next..][..*count]);
                next += count;
            }
            (selection, stride) => {
                for k in 0..selection.count() {
                    items[run + selection.at(k) * stride] = source[next].clone();
                    next += advance;
                }
            }
        });
    }

    pub fn read_array(&self, array: &Array, dims: Dims) -> Result<Array> {
        dims.checked_numel()?;
        Ok(Array::from_data(dims, with_data!(array.data(), items, wrap => wrap(self.gather(items)?))))
    }

    /// The region's elements, as a value of size `dims`.
    pub fn read(&self, value: &Value, dims: Dims) -> Result<Value> {
        dims.checked_numel()?;
        Ok(match value {
            Value::Cell(cell) => CellArray::new(dims, self.gather(cell.items())?).into(),
            Value::Struct(record) => {
                let fields = record.fields().map(|(name, values)| Ok((name.to_owned(), self.gather(values)?)));
                StructArray { dims, fields: fields.collect::<Result<_>>()? }.into()
            }
            Value::String(_) | Value::Object(_) if dims.is_scalar() => value.clone(),
            Value::String(_) | Value::Object(_) => return Err(Error::no_arrays_of(value)),
            _ => self.read_array(&value.to_array()?, dims)?.narrowed().into(),
        })
    }

    /// Overwrites the region of `target` with `source`, which is stored in the same way: as the same kind of array,
    /// as cells, or as structs with the same fields.
    pub fn write(&self, target: &mut Value, source: &Value) -> Result<()> {
        match (target, source) {
            (Value::Cell(target), Value::Cell(source)) => {
                self.scatter(Arc::make_mut(target).items_mut(), source.items())
            }
            (Value::Struct(target), Value::Struct(source)) => {
                let target = Arc::make_mut(target);
                source.fields().for_each(|(name, values)| self.scatter(target.field_mut(name), values));
            }
            (Value::Array(target), _) => {
                let source = source.to_array()?;
                target.unshare()?;
                with_data!(target.data_mut(), items => {
                    self.scatter(items, Element::vec(source.data()).expect("the source has the target's kind"));
                });
            }
            _ => unreachable!("the source is stored as the target is"),
        }
        Ok(())
    }
}

/// Calls `visit` with the offset of every combination of positions on the axes.
fn walk(axes: &[(Selection, usize)], offset: usize, visit: &mut dyn FnMut(usize)) {
    match axes.split_last() {
        Some(((selection, stride), faster)) => {
            (0..selection.count()).for_each(|k| walk(faster, offset + selection.at(k) * stride, visit));
        }
        None => visit(offset),
    }
}

/// Fills `out` with the items along an axis, skipping its first `skipped` positions.
fn copy_run<T: Clone>(items: &[T], axis: &(Selection, usize), skipped: usize, out: &mut [T]) {
    match axis {
        (Selection::Steps { first, step: 1, .. }, 1) => out.clone_from_slice(&items[first + skipped..][..out.len()]),
        (Selection::List { positions, .. }, stride) => {
            out.iter_mut().zip(&positions[skipped..]).for_each(|(item, &k)| *item = items[k as usize * stride].clone());
        }
        (steps, stride) => (skipped..).zip(out).for_each(|(k, item)| *item = items[steps.at(k) * stride].clone()),
    }
}
