//! The values that only the interpreter understands.

mod exception;
mod handle;
mod instance;
mod map;
mod strings;

use std::sync::{Mutex, MutexGuard, PoisonError};

use mat2cuda_array::Value;

pub(crate) use exception::Exception;
pub use handle::{Closure, FunctionHandle, Named};
pub use instance::Instance;
pub(crate) use map::Map;
pub(crate) use strings::Strings;

/// All the properties of an object, in the order they are shown.
pub(crate) fn properties(object: &Value) -> Vec<(String, Value)> {
    let listed = object.as_object().map(Instance::properties);
    let listed = listed.or_else(|| object.as_object().map(Map::properties));
    let listed = listed.or_else(|| object.as_object().map(Exception::properties));
    listed.unwrap_or_else(|| if let Value::Object(handle) = object { handle.object().properties() } else { Vec::new() })
}

pub(crate) fn property(object: &Value, name: &str) -> Option<Value> {
    match object.as_object::<Instance>() {
        Some(instance) => instance.get(name),
        None => properties(object).into_iter().find(|(known, _)| known == name).map(|(_, value)| value),
    }
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
