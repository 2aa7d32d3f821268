//! GPU Coder's commands, for scripts: `codegen`, config objects, input types, and calls to what was built.

mod codegen;
mod config;
mod mex;
pub mod settings;
mod tools;
mod types;

use std::cell::RefCell;
use std::collections::HashMap;

use mat2cuda_array::Value;
use mat2cuda_eval::{self as eval, Interpreter, Resolver};

use crate::session::{Answer, Places};
use crate::{Error, Job, Result};
use mex::Mex;

/// The commands, with the state that they share within one interpreter.
pub struct Tools {
    resolver: Resolver,
    job: Job,
    /// By the name that calls them.
    built: RefCell<HashMap<String, Mex>>,
}

/// One call of a command.
struct Call<'a, 'host> {
    tools: &'a Tools,
    interpreter: &'a mut Interpreter<'host>,
    name: &'a str,
    args: &'a [Value],
    nargout: usize,
}

type Command = fn(&mut Call) -> Result<Vec<Value>>;

const COMMANDS: &[(&str, Command)] = &[
    ("codegen", codegen::codegen),
    ("coder.gpuConfig", config::gpu_config),
    ("coder.config", config::cpu_config),
    ("coder.CodeConfig", config::by_class),
    ("coder.EmbeddedCodeConfig", config::by_class),
    ("coder.MexCodeConfig", config::by_class),
    ("coder.GpuCodeConfig", config::gpu_part),
    ("coder.gpu.config", config::gpu_part),
    ("coder.DeepLearningConfig", config::deep_learning),
    ("coder.hardware", config::hardware),
    ("coder.gpuEnvConfig", config::environment),
    ("coder.typeof", types::type_like),
    ("coder.resize", types::type_like),
    ("coder.newtype", types::new_type),
    ("coder.Constant", types::constant),
    ("coder.cstructname", types::named_struct),
    ("makeHeterogeneous", types::same_type),
    ("makeHomogeneous", types::same_type),
    ("coder.runTest", tools::run_test),
    ("coder.checkGpuInstall", tools::check_install),
    ("gpucoderSetup", tools::check_install),
    ("coder.screener", tools::screener),
    ("gpucoder", tools::open_wizard),
    ("gpucoder.profile", tools::profile),
    ("gpuPerformanceAnalyzer", tools::profile),
    ("type", tools::show_file),
    ("coder.example.extractLines", tools::extract_lines),
];

impl Tools {
    pub fn new(resolver: &Resolver, job: &Job) -> Tools {
        Tools { resolver: resolver.clone(), job: job.clone(), built: RefCell::default() }
    }

    pub fn provides(&self, name: &str) -> bool {
        COMMANDS.iter().any(|(known, _)| *known == name) || self.has_mex(name)
    }

    pub fn call(&self, interpreter: &mut Interpreter, name: &str, args: &[Value], nargout: usize) -> Answer {
        let outcome = match COMMANDS.iter().find(|(known, _)| *known == name) {
            Some((_, command)) => command(&mut Call { tools: self, interpreter, name, args, nargout }).map(Ok),
            None => self.call_mex(interpreter, name, args, nargout),
        };
        outcome.unwrap_or_else(|error| Err(self.throw(name, error)))
    }

    /// Messages with places of their own are shown, and the script gets one error that it can catch.
    fn throw(&self, command: &str, error: Error) -> eval::Error {
        if matches!(&error.messages[..], [only] if only.place.is_none()) {
            return error.thrown();
        }
        self.job.tell(error.messages);
        Error::new(error.kind, format!("`{command}` failed")).thrown()
    }
}

impl Call<'_, '_> {
    fn wrong(&self, text: impl std::fmt::Display) -> Error {
        Error::input(format!("`{}`: {text}", self.name))
    }

    fn text(&self, position: usize, what: &str) -> Result<String> {
        let text = self.args.get(position).and_then(Value::as_text);
        text.ok_or_else(|| self.wrong(format_args!("argument {} must be {what}", position + 1)))
    }

    /// The value of the name-value option of this name, in any case.
    fn option(&self, name: &str) -> Option<&Value> {
        let is_name = |word: &Value| word.as_text().is_some_and(|word| word.eq_ignore_ascii_case(name));
        self.args.windows(2).skip(1).find(|pair| is_name(&pair[0])).map(|pair| &pair[1])
    }

    fn flag(&self, name: &str) -> Option<bool> {
        self.option(name)?.is_true().ok()
    }

    /// In command form every argument is text, and some of them stand for expressions.
    fn evaluated(&mut self, value: &Value) -> Result<Value> {
        let Some(expression) = value.as_text() else { return Ok(value.clone()) };
        self.interpreter.evaluate(&expression).map_err(|error| self.tools.resolver.failure(&error))
    }

    fn print(&self, text: &str) {
        self.tools.job.print(false, text);
    }
}
