//! Primitives whose data decides which elements move: choosing, finding and accumulating.

use super::{
    arguments::{choice, exactly},
    one,
};
use crate::{
    Array, Class, Element, Error, Result, Value,
    elementwise::Expansion,
    indexing::{linear_positions, true_positions},
    memory,
    scalar::{self, Op, cast_array},
    with_data,
};

/// Which elements are not zero. NaN is not.
pub(super) fn nonzero(value: &Value) -> Result<Array> {
    match value.class() {
        Some(Class::Logical) => value.to_array(),
        _ => scalar::binary(Op::Ne, value.clone(), Value::Double(0.0))?.into_array(),
    }
}

pub(super) fn select(args: &[Value], _: usize) -> Result<Vec<Value>> {
    let [condition, yes, no] = exactly(args)?;
    let (mask, yes, no) = (nonzero(condition)?, yes.to_array()?, no.to_array()?);
    let kind = (yes.class().concatenated(no.class()), yes.is_complex() || no.is_complex());
    let (yes, no) = (cast_array(yes, kind)?, cast_array(no, kind)?);
    let dims = mask.dims().expanded(yes.dims())?.expanded(no.dims())?;
    let count = dims.checked_numel()?;
    let expansions = [&mask, &yes, &no].map(|operand| Expansion::new(operand.dims(), &dims));
    let data = with_data!(yes.data(), items, wrap => {
        let others = Element::vec(no.data()).expect("both have one kind");
        wrap(blend(count, &expansions, &mask.elements(), [others, items])?)
    });
    one(Array::from_data(dims, data).narrowed())
}

fn blend<T: Element>(count: usize, expansions: &[Expansion; 3], mask: &[bool], choices: [&[T]; 2]) -> Result<Vec<T>> {
    let [in_mask, in_yes, in_no] = expansions;
    let mut out = memory::reserve(count)?;
    // Loading both and indexing by the condition leaves no branch to mispredict.
    let pair = |k| [choices[0][in_no.source(k)], choices[1][in_yes.source(k)]];
    out.extend((0..count).map(|k| pair(k)[usize::from(mask[in_mask.source(k)])]));
    Ok(out)
}

pub(super) fn find(args: &[Value], _: usize) -> Result<Vec<Value>> {
    let [value] = exactly(args)?;
    let positions = true_positions(&nonzero(value)?.elements())?;
    one(Array::column(positions.into_iter().map(|position| f64::from(position + 1)).collect()))
}

pub(super) fn accumulate(args: &[Value], _: usize) -> Result<Vec<Value>> {
    let [op, initial, indices, values] = exactly(args)?;
    let op = choice(op, &[("sum", Op::Plus), ("max", Op::Max), ("min", Op::Min)])?;
    let (initial, positions) = (initial.to_array()?, linear_positions(&indices.to_array()?)?);
    if let Some(outside) = positions.iter().find(|&&position| position as usize >= initial.numel()) {
        let message = format!("index {} is out of bounds: it must not exceed {}", outside + 1, initial.numel());
        return Err(Error::new("MATLAB:badsubscript", message));
    }
    if values.numel() != 1 && values.numel() != positions.len() {
        let message = format!("{} indices need as many values, or a scalar, not {}", positions.len(), values.numel());
        return Err(Error::argument(message));
    }
    let (class, complex) = (initial.class(), initial.is_complex() || values.is_complex());
    let values = cast_array(values.to_array()?, (class, complex))?;
    let mut totals = cast_array(initial, (class, complex))?;
    let advance = usize::from(values.numel() > 1);
    let steps = positions.iter().enumerate().map(|(k, &position)| (position as usize, k * advance));
    if let (Op::Plus, Some(totals), Some(values)) = (op, totals.as_mut_slice::<f64>(), values.as_slice::<f64>()) {
        steps.for_each(|(position, k)| totals[position] += values[k]);
    } else {
        for (position, k) in steps {
            let [total, term] = [totals.get(position), values.get(k)].map(|number| Value::number(class, number));
            totals.set(position, scalar::binary(op, total, term)?.as_number().expect("scalars give a scalar"));
        }
    }
    one(totals.narrowed())
}
