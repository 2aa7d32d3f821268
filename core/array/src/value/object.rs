use super::Dims;
use std::{any::Any, fmt::Debug, sync::Arc};

/// A value that only the interpreter understands, such as a function handle or an exception.
pub trait Object: Any + Debug + Send + Sync {
    /// What `class` returns.
    fn class_name(&self) -> &str;

    /// The size of an object that is not 1x1.
    fn dims(&self) -> Option<&Dims> {
        None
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

    pub fn downcast<T: Object>(&self) -> Option<&T> {
        (&**self.0 as &dyn Any).downcast_ref()
    }
}

impl PartialEq for Handle {
    fn eq(&self, other: &Handle) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
