use super::{Dims, Value};
use std::{any::Any, fmt::Debug, sync::Arc};

/// A value that only the interpreter understands, such as a function handle or an exception.
pub trait Object: Any + Debug + Send + Sync {
    /// What `class` returns.
    fn class_name(&self) -> &str;

    /// The size of an object that is not 1x1.
    fn dims(&self) -> Option<&Dims> {
        None
    }

    /// The properties of an object that is copied on assignment, in the order they are shown.
    fn properties(&self) -> Vec<(String, Value)> {
        Vec::new()
    }

    /// A copy with one property changed, or why there can be none.
    fn with_property(&self, _name: &str, _value: &Value) -> Result<Value, String> {
        Err(format!("a `{}` cannot be changed this way", self.class_name()))
    }
}

/// A shared [`Object`]. Two handles are equal when they are the same object.
// The box keeps the pointer thin, and so a `Value` two words long.
#[derive(Clone, Debug)]
pub struct Handle(Arc<Box<dyn Object>>);

impl Handle {
    pub fn new(object: impl Object) -> Handle {
        Handle(Arc::new(Box::new(object)))
    }

    pub fn class_name(&self) -> &str {
        self.0.class_name()
    }

    pub fn dims(&self) -> Option<&Dims> {
        self.0.dims()
    }

    pub fn object(&self) -> &dyn Object {
        &**self.0
    }

    pub fn downcast<T: Object>(&self) -> Option<&T> {
        (&**self.0 as &dyn Any).downcast_ref()
    }
}

impl PartialEq for Handle {
    fn eq(&self, other: &Handle) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
