//! Globals that the caller shares with the compiled function. Generated code cannot reach the caller's variables, so
//! they become constants, and anything that would change one afterwards is refused.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use mat2cuda_array::Value;
use mat2cuda_eval::{Interpreter, Source};
use mat2cuda_syntax::ast::{Name, Stmt, StmtKind};
use mat2cuda_syntax::{Diagnostic, visit};

use super::{Places, Sources, blocks};
use crate::{Error, Job, Result};

const REMEDY: &str = "pass it as an input, and return it if it changes";

/// The shared globals, each with its value once that is known.
#[derive(Default)]
pub struct Globals(RefCell<Vec<(String, Option<Value>)>>);

impl Globals {
    pub fn values(&self) -> Vec<(String, Value)> {
        self.0.borrow().iter().filter_map(|(name, value)| Some((name.clone(), value.clone()?))).collect()
    }

    pub(super) fn all_known(&self) -> bool {
        self.0.borrow().iter().all(|(_, value)| value.is_some())
    }

    /// Takes the caller's values at its first call, and holds it to them.
    pub fn observe(&self, caller: &Interpreter) -> Result<()> {
        for (name, fixed) in self.0.borrow_mut().iter_mut() {
            let Some(now) = caller.global(name) else { continue };
            if *fixed.get_or_insert_with(|| now.clone()) != now {
                let text = format!("the global `{name}` has changed, but it is a constant in the generated code");
                return Err(Error::input(text).hint(REMEDY));
            }
        }
        Ok(())
    }
}

impl Sources<'_> {
    /// The globals that the entry point and its callees declare.
    pub fn declared_globals(&self) -> Vec<String> {
        let files = self.compiled_sources();
        let all = files.iter().flat_map(|file| blocks(file)).flat_map(declared);
        all.map(|name| name.text.clone()).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Those that it never assigns. One that is not shared stays empty.
    pub(super) fn constant_globals(&self) -> Vec<(String, Value)> {
        let shared = BTreeMap::from_iter(self.globals.values());
        let unchanged = self.declared_globals().into_iter().filter(|name| self.refuse_assignment(name).is_ok());
        unchanged.map(|name| (name.clone(), shared.get(&name).cloned().unwrap_or_else(Value::empty))).collect()
    }

    fn compiled_sources(&self) -> Vec<Arc<Source>> {
        self.project.compiled_files().iter().flat_map(|file| self.resolver.load(file)).collect()
    }

    /// Finds the globals that the settings give a value, or that the test declares too.
    pub fn find_shared_globals(&self, job: &Job) -> Result<()> {
        let (given, test) = (&self.project.settings.globals, self.test().ok());
        let of_test: Vec<_> = test.iter().flat_map(|test| blocks(test)).flat_map(declared).collect();
        if (given.is_empty() && of_test.is_empty()) || !self.globals.0.borrow().is_empty() {
            return Ok(());
        }
        let mut shared = Vec::new();
        for name in self.declared_globals() {
            let expression = given.iter().find(|(known, _)| *known == name);
            if expression.is_some() || of_test.iter().any(|other| other.text == name) {
                self.refuse_assignment(&name)?;
                shared.push((name, expression.map(|(_, expression)| self.evaluate(expression, job)).transpose()?));
            }
        }
        self.globals.0.replace(shared);
        Ok(())
    }

    fn refuse_assignment(&self, global: &str) -> Result<()> {
        let files = self.compiled_sources();
        let assignment = files.iter().flat_map(|file| blocks(file)).find_map(|block| {
            let declarations: Vec<_> = declared(block).into_iter().filter(|name| name.text == global).collect();
            let assigns =
                |name: &&Name| name.text == global && !declarations.is_empty() && !declarations.contains(name);
            visit::assigned(block).into_iter().find(assigns)
        });
        assignment.map_or(Ok(()), |name| {
            let text = format!("the global `{global}` is shared with the caller, so generated code can only read it");
            Err(self.resolver.refusal(&[Diagnostic::error(name.span, text).hint(REMEDY)]))
        })
    }
}

fn declared(block: &[Stmt]) -> Vec<&Name> {
    let mut names = Vec::new();
    visit::statements(block, &mut |statement| {
        if let StmtKind::Global(declared) = &statement.kind {
            names.extend(declared);
        }
    });
    names
}
