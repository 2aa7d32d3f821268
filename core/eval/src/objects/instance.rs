//! Objects that are only named properties, such as configuration objects.

use std::sync::Mutex;

use mat2cuda_array::{Object, Value};

use super::lock;
use crate::{Error, Result};

/// A handle object: copies of the value share their properties.
#[derive(Debug)]
pub struct Instance {
    class: String,
    properties: Mutex<Vec<(String, Value)>>,
    open: bool,
}

impl Instance {
    /// An object with exactly these properties.
    pub fn new<S: Into<String>>(class: &str, properties: impl IntoIterator<Item = (S, Value)>) -> Self {
        let properties = properties.into_iter().map(|(name, value)| (name.into(), value)).collect();
        Self { class: class.to_owned(), properties: Mutex::new(properties), open: false }
    }

    /// Lets assignments add properties.
    #[must_use]
    pub fn open(self) -> Self {
        Self { open: true, ..self }
    }

    pub fn properties(&self) -> Vec<(String, Value)> {
        lock(&self.properties).clone()
    }

    pub fn get(&self, name: &str) -> Option<Value> {
        lock(&self.properties).iter().find(|(known, _)| known == name).map(|(_, value)| value.clone())
    }

    pub fn set(&self, name: &str, value: Value) -> Result<()> {
        let mut properties = lock(&self.properties);
        match properties.iter().position(|(known, _)| known == name) {
            Some(position) => properties[position].1 = value,
            None if self.open => properties.push((name.to_owned(), value)),
            None => {
                let error =
                    Error::new("MATLAB:noPublicFieldForClass", format!("`{}` has no property `{name}`", self.class));
                let closest = properties.iter().min_by_key(|(known, _)| strsim::osa_distance(known, name));
                return Err(closest
                    .into_iter()
                    .fold(error, |error, (known, _)| error.with_hint(format!("the closest is `{known}`"))));
            }
        }
        Ok(())
    }
}

impl Object for Instance {
    fn class_name(&self) -> &str {
        &self.class
    }
}

impl From<Instance> for Value {
    fn from(instance: Instance) -> Value {
        Value::object(instance)
    }
}
