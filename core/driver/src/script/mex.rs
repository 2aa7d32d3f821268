//! Calls to `NAME_mex`. They run the generated code in a worker, not the MEX file, which needs MATLAB or Octave.

use mat2cuda_array::Value;
use mat2cuda_eval::Interpreter;

use super::Tools;
use crate::session::{Answer, Call, Globals, Runnable, Sources};
use crate::steps::{last_built_in, load_generated};
use crate::{Error, Generated, Project, Result, function_name};

pub struct Mex {
    pub project: Project,
    pub generated: Generated,
    /// Started by the first call.
    running: Option<(Runnable, Globals)>,
}

impl Mex {
    /// A MEX of several entry points takes the name of one as its first argument.
    fn call_of(&self, name: &str, args: &[Value], nargout: usize) -> Result<Call> {
        if self.project.more_entries.is_empty() {
            return Ok(Call { entry: 0, args: args.to_vec(), nargout });
        }
        let names: Vec<_> = self.project.entries().map(|file| function_name(file)).collect();
        let named =
            args.first().and_then(Value::as_text).and_then(|first| names.iter().position(|name| *name == first));
        let entry = named.ok_or_else(|| {
            Error::input(format!("the first input of {name} must name an entry point: '{}'", names.join("', '")))
        })?;
        Ok(Call { entry, args: args[1..].to_vec(), nargout })
    }
}

impl Tools {
    pub(super) fn add_mex(&self, project: Project, generated: Generated) {
        let chosen = &generated.settings.output_name;
        let name = if chosen.is_empty() { format!("{}_mex", generated.name) } else { chosen.clone() };
        self.built.borrow_mut().insert(name, Mex { project, generated, running: None });
    }

    /// Whether this script built it, or an earlier run left it in the usual folder.
    pub(super) fn has_mex(&self, name: &str) -> bool {
        if let Some(function) = name.strip_suffix("_mex").filter(|_| !self.built.borrow().contains_key(name)) {
            let here = self.resolver.current_folder();
            if let Some((project, generated)) = last_built_in(&here.join("codegen/mex").join(function), &here) {
                self.add_mex(project, generated);
            }
        }
        self.built.borrow().contains_key(name)
    }

    pub(super) fn call_mex(&self, caller: &Interpreter, name: &str, args: &[Value], nargout: usize) -> Result<Answer> {
        let mut built = self.built.borrow_mut();
        let mex = built.get_mut(name).ok_or_else(|| Error::input(format!("`{name}` has not been built")))?;
        let call = mex.call_of(name, args, nargout)?;
        let (runnable, globals) = match &mut mex.running {
            Some(running) => running,
            absent => {
                let sources = Sources::open(&mex.project)?;
                let loaded = load_generated(&sources, &mex.generated, &self.job)?;
                self.job.tell(loaded.note);
                absent.insert((loaded.runnable, sources.globals))
            }
        };
        globals.observe(caller)?;
        Ok(runnable.call(&call, &self.resolver, &self.job)?.0)
    }
}
