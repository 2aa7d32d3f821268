//! Workspaces and the variables in them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};

use mat2cuda_array::Value;

use super::Unboxed;
use crate::code::Layout;
use crate::{Result, Scope};

/// The workspace of one running function, or the base workspace.
pub(crate) struct Frame {
    pub scope: Arc<Scope>,
    pub layout: Arc<Layout>,
    pub slots: Vec<Slot>,
    pub nargin: usize,
    pub nargout: usize,
    pub environment: Option<Arc<Environment>>,
}

#[derive(Clone, Default)]
pub(crate) enum Slot {
    #[default]
    Empty,
    Own(Value),
    /// A global, a persistent, or a variable that nested functions see.
    Shared(Shared),
}

#[derive(Clone, Default)]
pub(crate) struct Shared(Arc<Mutex<Option<Value>>>);

/// The variables that one call shares with its nested functions. It lives as long as a handle to one of them.
pub(crate) struct Environment {
    /// How many functions enclose those that see it.
    pub depth: usize,
    pub variables: HashMap<String, Shared>,
    pub parent: Option<Arc<Environment>>,
}

impl Shared {
    pub fn new(value: Option<Value>) -> Self {
        Self(Arc::new(Mutex::new(value)))
    }

    pub fn lock(&self) -> MutexGuard<'_, Option<Value>> {
        crate::objects::lock(&self.0)
    }
}

impl Environment {
    pub fn find(&self, name: &str) -> Option<&Shared> {
        self.variables.get(name).or_else(|| self.parent.as_ref()?.find(name))
    }

    /// This environment or the ancestor of it that a function nested `depth` deep runs in.
    pub fn at_depth(self: &Arc<Self>, depth: usize) -> Option<Arc<Self>> {
        if self.depth == depth { Some(self.clone()) } else { self.parent.as_ref()?.at_depth(depth) }
    }
}

impl Slot {
    #[inline]
    pub fn get(&self) -> Option<Value> {
        match self {
            Slot::Empty => None,
            Slot::Own(value) => Some(value.clone()),
            Slot::Shared(shared) => shared.lock().clone(),
        }
    }

    /// The value, moved out unless others can see it.
    #[inline]
    pub fn take(&mut self) -> Option<Value> {
        match self {
            Slot::Own(value) => {
                let value = std::mem::replace(value, Value::Logical(false));
                *self = Slot::Empty;
                Some(value)
            }
            _ => self.get(),
        }
    }

    #[inline]
    pub fn set(&mut self, value: Value) {
        match self {
            Slot::Shared(shared) => *shared.lock() = Some(value),
            _ => *self = Slot::Own(value),
        }
    }

    #[inline(always)]
    pub fn set_unboxed(&mut self, scalar: Unboxed) {
        match self {
            Slot::Own(value) => scalar.overwrite(value),
            _ => self.set(scalar.boxed()),
        }
    }

    /// Changes the value in place. An undefined variable starts as `[]`.
    pub fn update(&mut self, change: impl FnOnce(&mut Value) -> Result<()>) -> Result<()> {
        match self {
            Slot::Own(value) => change(value),
            Slot::Shared(shared) => change(shared.lock().get_or_insert_default()),
            Slot::Empty => {
                let mut value = Value::empty();
                change(&mut value).map(|()| *self = Slot::Own(value))
            }
        }
    }
}

impl Frame {
    pub fn new(scope: Arc<Scope>, layout: Arc<Layout>) -> Self {
        let slots = std::iter::repeat_with(Slot::default).take(layout.count()).collect();
        Self { scope, layout, slots, nargin: 0, nargout: 0, environment: None }
    }

    pub fn is_library(&self) -> bool {
        self.scope.source.is_library
    }

    /// The running function's name, for messages.
    pub fn name(&self) -> &str {
        self.scope.functions.last().map_or("this script", |function| &function.name.text)
    }

    pub fn get(&self, name: &str) -> Option<Value> {
        self.slots[self.layout.find(name)?].get()
    }

    pub fn set(&mut self, name: &str, value: Value) {
        let slot = self.layout.find(name).unwrap_or_else(|| self.extend(|layout| layout.slot(name)));
        self.slots[slot].set(value);
    }

    /// Makes a variable a global or a persistent, for the nested functions that see it too.
    pub fn link(&mut self, slot: usize, to: Shared) {
        if let (Slot::Shared(old), Some(environment)) = (&self.slots[slot], &mut self.environment) {
            let mut variables = environment.variables.clone();
            variables.values_mut().filter(|own| Arc::ptr_eq(&own.0, &old.0)).for_each(|own| *own = to.clone());
            *environment =
                Arc::new(Environment { depth: environment.depth, variables, parent: environment.parent.clone() });
        }
        self.slots[slot] = Slot::Shared(to);
    }

    pub fn clear(&mut self, name: &str) {
        if let Some(slot) = self.layout.find(name) {
            self.slots[slot] = Slot::Empty;
        }
    }

    /// Lets `add` give slots to new names.
    pub fn extend<T>(&mut self, add: impl FnOnce(&mut Layout) -> T) -> T {
        let result = add(Arc::make_mut(&mut self.layout));
        self.slots.resize(self.layout.count(), Slot::Empty);
        result
    }

    /// The defined variables, by name.
    pub fn variables(&self) -> Vec<(String, Value)> {
        let defined = |(name, slot): (&str, usize)| Some((name.to_owned(), self.slots[slot].get()?));
        let mut variables: Vec<_> = self.layout.names().filter(|(name, _)| *name != "~").filter_map(defined).collect();
        variables.sort_by(|a, b| a.0.cmp(&b.0));
        variables
    }
}
