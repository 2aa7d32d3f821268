use crate::{
    Array, Class, Error, Number, Result, Value,
    indexing::{Region, Selection},
    memory, parallel,
    primitives::arguments::exactly,
};

/// `[y, index] = m2c.sort(x, descend)`: each column, stably, with NaN as the largest value.
pub fn sort(args: &[Value], outputs: usize) -> Result<Vec<Value>> {
    let [value, descend] = exactly(args)?;
    let array = value.to_array()?;
    if array.is_complex() {
        return Err(Error::argument("`m2c.sort` needs real values"));
    }
    let (rows, flip) = (array.dims().rows(), if descend.is_true()? { u64::MAX } else { 0 });
    // The position breaks ties, which makes the faster unstable sort stable.
    let mut keyed: Vec<(u64, u32)> = memory::reserve(array.numel())?;
    keyed.extend(array.numbers().zip(0..).map(|(number, position)| (key(array.class(), number) ^ flip, position)));
    parallel::for_pieces(&mut keyed, rows, 16 * rows, &|_, piece| {
        piece.chunks_mut(rows).for_each(<[_]>::sort_unstable)
    });
    let positions: Vec<u32> = keyed.into_iter().map(|(_, position)| position).collect();
    let row_numbers =
        (outputs > 1).then(|| positions.iter().map(|position| f64::from(position % rows as u32 + 1)).collect());
    let sorted = Region::strided([(Selection::list(positions), 1)]).read_array(&array, array.dims().clone())?;
    Ok(std::iter::once(sorted).chain(row_numbers.map(|rows| Array::new(array.dims(), rows))).map(Value::from).collect())
}

/// An unsigned integer that orders as the number does; the two zeros are equal.
fn key(class: Class, number: Number) -> u64 {
    const SIGN: u64 = 1 << 63;
    match number {
        Number::Int(n) if class.is_signed() => n as u64 ^ SIGN,
        Number::Int(n) => n as u64,
        _ if number.is_nan() => u64::MAX,
        _ if number.to_f64() < 0.0 => !number.to_f64().to_bits(),
        _ => number.to_f64().to_bits() | SIGN,
    }
}
