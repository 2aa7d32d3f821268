use super::{Subscript, end_value};
use crate::{
    Array, Data, Dims, Error, MAX_ELEMENTS, Range, Result, Value, memory, parallel::widely, value::truncate_within,
};
use smallvec::SmallVec;

/// The positions that one subscript picks, counting from zero.
#[derive(Clone, Debug)]
pub(crate) enum Selection {
    Steps { first: usize, step: isize, count: usize },
    List { positions: Vec<u32>, end: usize },
}

/// One selection for each subscript.
pub(crate) type Selections = SmallVec<[Selection; 3]>;

impl Selection {
    pub fn span(first: usize, count: usize) -> Selection {
        Selection::Steps { first, step: 1, count }
    }

    pub fn list(positions: Vec<u32>) -> Selection {
        let end = widely!(positions.iter().fold(0, |end, position| end.max(position + 1))) as usize;
        Selection::List { positions, end }
    }

    #[inline]
    pub fn count(&self) -> usize {
        match self {
            Selection::Steps { count, .. } => *count,
            Selection::List { positions, .. } => positions.len(),
        }
    }

    #[inline]
    pub fn at(&self, k: usize) -> usize {
        match self {
            Selection::Steps { first, step, .. } => first.wrapping_add_signed(k as isize * step),
            Selection::List { positions, .. } => positions[k] as usize,
        }
    }

    /// The least extent that holds every position.
    pub fn end(&self) -> usize {
        match self {
            Selection::Steps { count: 0, .. } => 0,
            Selection::Steps { first, count, .. } => self.at(count - 1).max(*first) + 1,
            Selection::List { end, .. } => *end,
        }
    }

    fn new(subscript: &Subscript, extent: usize) -> Result<Selection> {
        match subscript {
            Subscript::Range(range) => Selection::from_range(range),
            Subscript::Value(Value::Double(index)) => Ok(Selection::span(position(*index)?, 1)),
            Subscript::Value(value) if !subscript.is_colon() => Selection::from_value(value),
            _ => Ok(Selection::span(0, extent)),
        }
    }

    fn from_range(range: &Range) -> Result<Selection> {
        if range.count == 0 {
            return Ok(Selection::span(0, 0));
        }
        let first = position(range.start)?;
        let second = position(range.at(1.min(range.count - 1)))?;
        position(range.at((range.count - 1).min(MAX_ELEMENTS)))?;
        Ok(Selection::Steps { first, step: second as isize - first as isize, count: range.count })
    }

    fn from_value(value: &Value) -> Result<Selection> {
        if value.class().is_none() || value.is_complex() {
            return Err(Error::new("MATLAB:badsubscript", format!("a {} cannot be an index", value.describe())));
        }
        let array = value.to_array()?;
        Ok(Selection::list(match array.as_slice() {
            Some(mask) => true_positions(mask)?,
            None => linear_positions(&array)?,
        }))
    }
}

impl Subscript {
    pub(super) fn is_colon(&self) -> bool {
        match self {
            Subscript::All => true,
            Subscript::Value(Value::Array(array)) => {
                matches!(array.data(), Data::Char(text) if text[..] == [b':'.into()])
            }
            _ => false,
        }
    }
}

pub(super) fn select(dims: &Dims, subscripts: &[Subscript]) -> Result<Selections> {
    let mut selections = Selections::new();
    for (k, subscript) in subscripts.iter().enumerate() {
        selections.push(Selection::new(subscript, end_value(dims, k, subscripts.len()))?);
    }
    Ok(selections)
}

/// As [`select`], for positions that must already exist.
pub(super) fn select_existing(dims: &Dims, subscripts: &[Subscript]) -> Result<Selections> {
    let selections = select(dims, subscripts)?;
    for (k, selection) in selections.iter().enumerate() {
        let (index, extent) = (selection.end(), end_value(dims, k, selections.len()));
        if index > extent {
            let place = if selections.len() > 1 { format!(" in position {}", k + 1) } else { String::new() };
            let message =
                format!("index {index}{place} is out of bounds: it must not exceed {extent} in a {dims} array");
            return Err(Error::new("MATLAB:badsubscript", message));
        }
    }
    Ok(selections)
}

fn position(index: f64) -> Result<usize> {
    let whole = index as i32;
    if whole >= 1 && f64::from(whole) == index {
        return Ok(whole as usize - 1);
    }
    let message = if index > MAX_ELEMENTS as f64 {
        format!("index {index} is out of bounds: an array holds at most {MAX_ELEMENTS} elements")
    } else {
        format!("index {index} is not valid: indices must be positive integers or logical values")
    };
    Err(Error::new("MATLAB:badsubscript", message))
}

/// One-based indices as zero-based positions.
pub(crate) fn linear_positions(indices: &Array) -> Result<Vec<u32>> {
    let indices = indices.to_f64s();
    let mut positions = memory::scratch(indices.len())?;
    let mut valid = true;
    widely!(for (position, &index) in positions.iter_mut().zip(&*indices) {
        let whole = truncate_within(index, 1, i32::MAX);
        valid &= f64::from(whole) == index;
        *position = whole as u32 - 1;
    });
    if !valid {
        indices.iter().try_for_each(|&index| position(index).map(drop))?;
    }
    Ok(positions)
}

pub(crate) fn true_positions(mask: &[bool]) -> Result<Vec<u32>> {
    let count = widely!(mask.iter().map(|&set| u32::from(set)).sum::<u32>()) as usize;
    // Every position is written and only a true one is kept, so there is no branch to mispredict.
    let mut positions = memory::scratch(count + 1)?;
    let mut next = 0;
    for (position, &set) in mask.iter().enumerate() {
        positions[next] = position as u32;
        next += usize::from(set);
    }
    positions.truncate(count);
    Ok(positions)
}
