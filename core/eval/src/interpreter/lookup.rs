//! What a name calls.

use std::borrow::Cow;
use std::sync::Arc;

use mat2cuda_syntax::Span;

use super::{Interpreter, Scalar};
use crate::builtins::{self, Builtin, Shortcut};
use crate::code::{Accessor, Function, Name};
use crate::{Callable, Definition, Error, Result, Scope, Source};

#[derive(Clone)]
pub(crate) enum Callee {
    Function(Arc<Function>),
    /// A library function with a native fast path for its commonest use.
    Shortcut(&'static Shortcut, Arc<Function>),
    Script(Arc<Source>),
    Builtin(Builtin),
    Host(Arc<str>),
}

impl Callee {
    /// The name of a native or library function.
    pub(crate) fn built_in_name(&self) -> Option<&str> {
        match self {
            Self::Builtin(builtin) => Some(builtin.name()),
            Self::Function(code) | Self::Shortcut(_, code) => {
                code.callable.source.is_library.then_some(&code.callable.function.name.text)
            }
            Self::Script(_) | Self::Host(_) => None,
        }
    }
}

/// What a name in the code turned out to call.
#[derive(Clone)]
pub(crate) struct Found {
    pub callee: Callee,
    /// How many of the fields after the name belong to it, as in `coder.gpu.kernel`.
    pub fields: usize,
    pub scalar: Option<Scalar>,
    /// How often the path had changed by then.
    path_changes: usize,
}

impl Interpreter<'_> {
    /// What a name that is no variable calls.
    #[inline]
    pub(super) fn callee<'c>(&mut self, name: &'c Name, accessors: &[Accessor]) -> Result<Cow<'c, Found>> {
        if let Some(found) = name.callee.get()
            && (found.path_changes == self.path_changes || self.frame.is_library())
        {
            return Ok(Cow::Borrowed(found));
        }
        let fields = accessors.iter().map_while(|accessor| match accessor {
            Accessor::Field(field) => Some(field.as_str()),
            _ => None,
        });
        let parts: Vec<_> = std::iter::once(name.text.as_str()).chain(fields).collect();
        for count in (0..parts.len()).rev() {
            if let Some(callee) = self.lookup(&parts[..=count].join("."), &self.frame.scope.clone())? {
                let found =
                    Found { scalar: Scalar::of(&callee), callee, fields: count, path_changes: self.path_changes };
                name.callee.get_or_init(|| found.clone());
                return Ok(Cow::Owned(found));
            }
        }
        let is_package = builtins::builtin_names().iter().any(|known| known.starts_with(&format!("{}.", name.text)));
        Err(self.undefined(&if is_package { parts.join(".") } else { name.text.clone() }))
    }

    /// Looks up a name that was given as text. Library code passes such names on for its caller.
    pub(crate) fn lookup_text(&mut self, name: &str) -> Result<Option<Callee>> {
        let scope = self.user_frame().scope.clone();
        self.lookup(name, &scope)
    }

    /// The innermost workspace that is not the library's.
    pub(crate) fn user_frame(&self) -> &super::Frame {
        let frames = std::iter::once(&self.frame).chain(self.callers.iter().rev());
        frames.into_iter().find(|frame| !frame.is_library()).unwrap_or(&self.frame)
    }

    pub(super) fn lookup(&mut self, name: &str, scope: &Scope) -> Result<Option<Callee>> {
        let from = scope.functions.last().map_or(Span::new(scope.source.id, 0..0), |function| function.span);
        let key = (from, name.to_owned());
        if let Some(callee) = self.callees.get(&key) {
            return Ok(Some(callee.clone()));
        }
        let callee = match self.resolver.resolve_user(name, Some(scope))? {
            Some(Definition::Function(function)) => Callee::Function(self.lowered(&function)),
            Some(Definition::Script(source)) => Callee::Script(source),
            None if self.host.provides(name) => Callee::Host(name.into()),
            None => match self.built_in(name)? {
                Some(callee) => callee,
                None => return Ok(None),
            },
        };
        self.callees.insert(key, callee.clone());
        Ok(Some(callee))
    }

    /// The native or library function of this name, whatever the user's files hold.
    pub(crate) fn built_in(&mut self, name: &str) -> Result<Option<Callee>> {
        if let Some(builtin) = builtins::find(name) {
            return Ok(Some(Callee::Builtin(builtin)));
        }
        let Some(function) = self.resolver.resolve_library(name)? else { return Ok(None) };
        let function = self.lowered(&function);
        Ok(Some(match builtins::shortcut(name) {
            Some(shortcut) => Callee::Shortcut(shortcut, function),
            None => Callee::Function(function),
        }))
    }

    pub(super) fn lowered(&mut self, function: &Callable) -> Arc<Function> {
        self.functions.entry(function.clone()).or_insert_with(|| Arc::new(Function::lower(function.clone()))).clone()
    }

    /// Makes later lookups search the path again.
    pub(crate) fn forget_lookups(&mut self) {
        self.callees.clear();
        self.path_changes += 1;
        self.functions.retain(|function, _| function.source.is_library);
    }

    #[cold]
    pub(crate) fn undefined(&self, name: &str) -> Error {
        if let Some(refusal) = builtins::refusal(name) {
            return refusal;
        }
        let error = Error::new("MATLAB:UndefinedFunction", format!("undefined function or variable `{name}`"));
        let scope = &self.frame.scope;
        let body = scope.functions.last().map_or(&scope.source.tree.body, |function| &function.body);
        let is_input = scope.functions.last().is_some_and(|f| f.inputs.iter().any(|input| input.text == name));
        if is_input {
            let message = format!("not enough input arguments: `{name}` was not passed");
            return Error::new("MATLAB:minrhs", message).with_hint("pass it, or test `nargin` before using it");
        }
        if mat2cuda_syntax::visit::assigned(body).iter().any(|assigned| assigned.text == name) {
            return error.with_hint(format!("no assignment to `{name}` has run yet; give it a value on every path"));
        }
        let variables = self.frame.variables().into_iter().map(|(name, _)| name);
        let locals = scope.source.tree.functions.iter().map(|function| function.name.text.clone());
        let known = variables.chain(locals).chain(builtins::builtin_names().into_iter().map(str::to_owned));
        let distance = |known: &String| strsim::osa_distance(&known.to_lowercase(), &name.to_lowercase());
        match known.min_by_key(distance).filter(|closest| distance(closest) <= name.len() / 4) {
            Some(closest) => error.with_hint(format!("did you mean `{closest}`?")),
            None => error.with_hint(format!("if it is a function of yours, put `{name}.m` in a folder on the path")),
        }
    }
}
