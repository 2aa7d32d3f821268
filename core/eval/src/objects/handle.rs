//! Function handles.

use std::fmt;
use std::sync::Arc;

use mat2cuda_array::{Object, Value, drop_nested};
use mat2cuda_syntax::ast;

use crate::code::Lambda;
use crate::interpreter::{Callee, Environment};
use crate::{Callable, Scope};

pub enum FunctionHandle {
    Named(Named),
    Anonymous(Closure),
}

/// `@name`
pub struct Named {
    pub name: String,
    /// `None` when nothing had the name as the handle was made.
    pub(crate) callee: Option<Callee>,
    pub(crate) environment: Option<Arc<Environment>>,
}

/// `@(x) ...`, with the values that it captured.
pub struct Closure {
    pub scope: Arc<Scope>,
    pub(crate) code: Arc<Lambda>,
    /// One for each free name of the code; `None` for those that are functions.
    pub(crate) captured: Vec<Option<Value>>,
    pub(crate) environment: Option<Arc<Environment>>,
}

impl Named {
    /// The function, if it is written in MATLAB.
    pub fn callable(&self) -> Option<&Callable> {
        match &self.callee {
            Some(Callee::Function(function) | Callee::Shortcut(_, function)) => Some(&function.callable),
            _ => None,
        }
    }
}

impl Closure {
    pub fn syntax(&self) -> &Arc<ast::Lambda> {
        &self.code.syntax
    }

    pub fn captures(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.code.free.iter().zip(&self.captured).filter_map(|(name, value)| Some((&*name.text, value.as_ref()?)))
    }
}

impl Drop for Closure {
    fn drop(&mut self) {
        drop_nested(std::mem::take(&mut self.captured));
    }
}

impl Object for FunctionHandle {
    fn class_name(&self) -> &str {
        "function_handle"
    }
}

/// As `func2str` gives it.
impl fmt::Display for FunctionHandle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(named) => f.write_str(&named.name),
            Self::Anonymous(closure) => closure.code.syntax.fmt(f),
        }
    }
}

impl fmt::Debug for FunctionHandle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
