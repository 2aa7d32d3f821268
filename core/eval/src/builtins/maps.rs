//! The functions of `containers.Map`.

use mat2cuda_array::{CellArray, Class, Value};

use super::call::{Call, MANY, Native, effect, items, one, test_items};
use crate::objects::Map;
use crate::{Error, Interpreter, Result, Values};

pub const NATIVES: &[Native] = &[
    effect("containers.Map", 0..=MANY, construct),
    effect("isKey", 2..=2, |_, call| {
        let map = map(call)?;
        one(test_items(&call.args[1], &|key| map.contains(key)))
    }),
    effect("keys", 1..=1, |_, call| one(CellArray::row(map(call)?.entries().0))),
    effect("values", 1..=2, |_, call| {
        let map = map(call)?;
        if call.args.len() == 1 {
            return one(CellArray::row(map.entries().1));
        }
        let keys = call.cell(1)?;
        one(CellArray::new(keys.dims(), keys.items().iter().map(|key| map.get(key)).collect::<Result<_>>()?))
    }),
    effect("remove", 2..=2, |_, call| {
        items(&call.args[1]).iter().try_for_each(|key| map(call)?.remove(key))?;
        call.if_wanted(call.args[0].clone())
    }),
];

fn map(call: Call<'_>) -> Result<&Map> {
    call.object(0, "a containers.Map")
}

/// The items of a cell array, or the elements of a numeric one.
fn spread(value: &Value) -> Vec<Value> {
    match value.to_array() {
        Ok(array) if array.class() != Class::Char => {
            array.numbers().map(|number| Value::number(array.class(), number)).collect()
        }
        _ => items(value).to_vec(),
    }
}

fn construct(_: &mut Interpreter, call: Call) -> Result<Values> {
    const OPTIONS: [&str; 3] = ["KeyType", "ValueType", "UniformValues"];
    let has_data = call.args.first().is_some_and(|first| {
        !first.as_text().is_some_and(|text| OPTIONS.iter().any(|name| name.eq_ignore_ascii_case(&text)))
    });
    let [key_type, value_type, uniform] = call.skip(if has_data { 2 } else { 0 }).options(OPTIONS)?;
    let class = |name: Option<&Value>| Class::from_name(&name?.as_text()?);
    if !has_data {
        return one(Value::object(Map::new(class(key_type).unwrap_or(Class::Char), class(value_type))));
    }
    let (keys, given) = (spread(&call.args[0]), call.read(1, "values", Some)?);
    let values = if keys.len() == 1 && given.as_cell().is_none_or(|cell| cell.items().len() != 1) {
        vec![given.clone()]
    } else {
        spread(given)
    };
    if keys.len() != values.len() {
        return Err(Error::argument(format!("a map cannot pair {} keys with {} values", keys.len(), values.len())));
    }
    let kind = |value: &Value| {
        if value.as_text().is_some() { Some(Class::Char) } else { value.as_number().and(value.class()) }
    };
    let common = values.first().and_then(kind).filter(|&first| values.iter().all(|value| kind(value) == Some(first)));
    let map = Map::new(
        keys.first().and_then(kind).unwrap_or(Class::Char),
        common.filter(|_| uniform.is_none_or(|uniform| uniform.is_true() == Ok(true))),
    );
    keys.iter().zip(values).try_for_each(|(key, value)| map.insert(key, value))?;
    one(Value::object(map))
}
