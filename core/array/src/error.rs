use crate::Value;
use std::fmt;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A fault in the user's program. The caller adds the place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// What `catch` sees as the identifier, such as `MATLAB:badsubscript`.
    pub id: &'static str,
    pub message: String,
}

impl Error {
    pub fn new(id: &'static str, message: impl Into<String>) -> Self {
        Self { id, message: message.into() }
    }

    /// An argument of the wrong class, size or value.
    pub fn argument(message: impl Into<String>) -> Self {
        Self::new("MATLAB:invalidInput", message)
    }

    pub(crate) fn no_arrays_of(value: &Value) -> Self {
        Self::argument(format!("arrays of {} values are not supported; use a cell array", value.class_name()))
    }

    pub fn nan_to_logical() -> Self {
        Self::new("MATLAB:nologicalnan", "NaN cannot be converted to logical; test it with `isnan` first")
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
