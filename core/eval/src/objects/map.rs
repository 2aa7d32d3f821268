//! `containers.Map`.

use std::collections::BTreeMap;
use std::sync::Mutex;

use mat2cuda_array::scalar::cast;
use mat2cuda_array::{Class, Number, Object, Value};

use super::lock;
use crate::{Error, Result};

/// A handle object that keeps its keys in order.
#[derive(Debug)]
pub struct Map {
    pub key_class: Class,
    /// `None` for values of any class.
    pub value_class: Option<Class>,
    entries: Mutex<BTreeMap<Key, (Value, Value)>>,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Text(String),
    /// An integer, or the bits of a float arranged to sort as it does.
    Number(i128),
}

impl Map {
    pub fn new(key_class: Class, value_class: Option<Class>) -> Self {
        Self { key_class, value_class, entries: Mutex::default() }
    }

    /// The key for ordering, and as `keys` returns it.
    fn key(&self, key: &Value) -> Result<(Key, Value)> {
        match (self.key_class, key.as_text()) {
            (Class::Char, Some(text)) => Ok((Key::Text(text.clone()), Value::text(&text))),
            (class, None) if class != Class::Char && key.as_f64().is_some() => {
                let key = cast(key, class)?;
                let order = match key.as_number() {
                    Some(Number::Real(x)) => i128::from(x.abs().to_bits()) * if x < 0.0 { -1 } else { 1 },
                    other => other.map_or(0, Number::to_int),
                };
                Ok((Key::Number(order), key))
            }
            _ => {
                let message = format!("this map's keys are {}, not a {}", self.key_class, key.describe());
                Err(Error::new("MATLAB:Containers:TypeMismatch", message))
            }
        }
    }

    pub fn contains(&self, key: &Value) -> bool {
        self.key(key).is_ok_and(|(key, _)| lock(&self.entries).contains_key(&key))
    }

    pub fn get(&self, key: &Value) -> Result<Value> {
        lock(&self.entries).get(&self.key(key)?.0).map(|(_, value)| value.clone()).ok_or_else(|| missing(key))
    }

    pub fn insert(&self, key: &Value, value: Value) -> Result<()> {
        let value = match (self.value_class, value.as_text()) {
            (None, _) => value,
            (Some(Class::Char), Some(text)) => Value::text(&text),
            (Some(class), None) if class != Class::Char && value.as_number().is_some() => cast(&value, class)?,
            (Some(class), _) => {
                let message = format!("this map's values are {class} scalars, not a {}", value.describe());
                let error = Error::new("MATLAB:Containers:TypeMismatch", message);
                return Err(error.with_hint("make the map with `'UniformValues', false` or `'ValueType', 'any'`"));
            }
        };
        let (order, key) = self.key(key)?;
        lock(&self.entries).insert(order, (key, value));
        Ok(())
    }

    pub fn remove(&self, key: &Value) -> Result<()> {
        lock(&self.entries).remove(&self.key(key)?.0).map(drop).ok_or_else(|| missing(key))
    }

    pub fn count(&self) -> usize {
        lock(&self.entries).len()
    }

    /// The keys, and their values.
    pub fn entries(&self) -> (Vec<Value>, Vec<Value>) {
        lock(&self.entries).values().cloned().unzip()
    }

    pub fn properties(&self) -> Vec<(String, Value)> {
        vec![
            ("Count".into(), Value::number(Class::Uint64, Number::Int(self.count() as i128))),
            ("KeyType".into(), Value::text(self.key_class.name())),
            ("ValueType".into(), Value::text(self.value_class.map_or("any", Class::name))),
        ]
    }
}

fn missing(key: &Value) -> Error {
    let key = key.as_text().or_else(|| key.as_f64().map(|x| x.to_string())).unwrap_or_default();
    Error::new("MATLAB:Containers:Map:NoKey", format!("the key `{key}` is not in the map"))
        .with_hint("test with `isKey` first")
}

impl Object for Map {
    fn class_name(&self) -> &str {
        "containers.Map"
    }
}
