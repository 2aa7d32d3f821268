//! The variables that nested functions share with those around them.

use std::collections::HashMap;

use mat2cuda_eval::Callable;
use mat2cuda_syntax::visit;

use super::value::{Handle, Shape, Value};
use super::{Result, Specialiser};

impl Specialiser<'_> {
    /// The variables that a nested function shares with those around it.
    pub(super) fn shared_names(&self, callable: &Callable) -> Vec<String> {
        let own =
            |name: &&str| callable.function.inputs.iter().chain(&callable.function.outputs).any(|n| n.text == *name);
        let outer: std::collections::BTreeSet<_> =
            callable.parents.iter().flat_map(|parent| visit::variables(parent)).collect();
        outer.into_iter().filter(|name| !own(name)).map(str::to_owned).collect()
    }

    fn assigns_shared(&self, callable: &Callable) -> bool {
        let names = self.shared_names(callable);
        visit::assigned(&callable.function.body).iter().any(|name| names.contains(&name.text))
    }

    /// Whether this is a handle to a nested function that assigns variables of those around it.
    pub(super) fn changes_variables(&self, function: &Value) -> bool {
        let Value::Compound(Shape::Handle(handle), _) = function else { return false };
        matches!(&**handle, Handle::Named(name, scope) if scope.local(name).is_some_and(|own| self.assigns_shared(&own)))
    }

    /// The frame that holds the variables which a nested function shares.
    fn holder(&self, callable: &Callable) -> Option<usize> {
        let outermost = callable.parents.first()?;
        let related = |other: &Callable| other.parents.first().unwrap_or(&other.function).span == outermost.span;
        self.frames.iter().rposition(|frame| frame.callable.as_ref().is_some_and(related))
    }

    /// The globals and persistents that a nested function shares.
    pub(super) fn lasting_around(&self, callable: &Callable) -> HashMap<String, usize> {
        let Some(holder) = self.holder(callable) else { return HashMap::new() };
        let (shared, mut lasting) = (self.shared_names(callable), self.frames[holder].lasting.clone());
        lasting.retain(|name, _| shared.contains(name));
        lasting
    }

    /// A nested function takes the shared variables when it is called, and gives them back when it returns.
    pub(super) fn shared_with(&mut self, callable: &Callable) -> Result<(Vec<String>, Vec<Value>)> {
        let names = self.shared_names(callable);
        if callable.parents.is_empty() {
            return Ok((names, Vec::new()));
        }
        let assigns = self.assigns_shared(callable);
        match self.holder(callable) {
            Some(holder) if holder + 1 == self.frames.len() || !assigns => {
                let value = |name: &String| self.frames[holder].vars.get(name).cloned().unwrap_or(Value::UNDEFINED);
                Ok((names.clone(), names.iter().map(value).collect()))
            }
            _ => Err(self.refusal(
                format!(
                    "the nested function `{}` cannot share variables through a handle",
                    callable.function.name.text
                ),
                "call it directly, or pass what it shares as arguments and results",
            )),
        }
    }

    pub(super) fn give_back(&mut self, callable: &Callable, names: &[String], values: Vec<Value>) {
        if self.holder(callable).is_some_and(|holder| holder + 1 == self.frames.len()) {
            let changed = self.frame().liveness.assigned_by_nested.clone();
            let (names, values): (Vec<_>, _) =
                names.iter().cloned().zip(values).filter(|(name, _)| changed.contains(name)).unzip();
            self.rebind(&names, values);
        }
    }
}
