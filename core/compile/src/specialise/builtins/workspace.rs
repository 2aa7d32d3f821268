//! Questions about the call in hand and its variables.

use mat2cuda_array::scalar::Op;
use mat2cuda_eval::Definition;
use mat2cuda_syntax::ast::Name;
use mat2cuda_syntax::visit;

use super::{Invocation, Row, one};
use crate::specialise::value::{Handle, Shape, Value};
use crate::specialise::{Result, Specialiser};
use mat2cuda_syntax::lexer::is_identifier;

pub(super) const ROWS: &[Row] = &[
    ("nargin nargout", 0, arity),
    ("narginchk nargoutchk", 2, check_count),
    ("exist", 1, exists),
    ("clear clearvars", 0, clear),
    ("mfilename", 0, |this, call| {
        if !call.args.is_empty() {
            return Err(
                this.refusal("generated code has no folder, so `mfilename` takes no arguments", "pass the path in")
            );
        }
        let name = this.frame().scope.source.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        one(this.text(&name))
    }),
    ("inputParser", 0, |this, call| {
        let name = this.text(call.name);
        this.call_library("m2c.parser", vec![name], 1)
    }),
    ("addRequired addOptional addParameter addParamValue parse", 0, |this, call| {
        Err(this.refusal(format!("`{}` needs a variable that holds an `inputParser`", call.name), ""))
    }),
];

/// The count for the call in hand, or what a function declares: negative when the last is `varargin` or `varargout`.
fn arity(this: &mut Specialiser, call: &Invocation) -> Result<Vec<Value>> {
    let (inputs, frame) = (call.name == "nargin", this.frame());
    let declared = |names: &[Name]| {
        let is_open = names.last().is_some_and(|last| matches!(last.text.as_str(), "varargin" | "varargout"));
        names.len() as f64 * if is_open { -1.0 } else { 1.0 }
    };
    let (name, scope) = match call.args.first() {
        None => return one(this.number(if inputs { frame.nargin } else { frame.nargout } as f64)),
        Some(Value::Compound(Shape::Handle(handle), _)) => match &**handle {
            Handle::Lambda { lambda, .. } => {
                return one(this.number(if inputs { declared(&lambda.inputs) } else { -1.0 }));
            }
            Handle::Named(name, scope) => (name.clone(), scope.clone()),
        },
        Some(name) => (this.known_text(name, "the function that is asked about")?, this.frame().scope.clone()),
    };
    one(this.number(match this.resolver.resolve(&name, Some(&scope)) {
        Ok(Some(Definition::Function(own))) => {
            declared(if inputs { &own.function.inputs } else { &own.function.outputs })
        }
        _ => -1.0,
    }))
}

fn check_count(this: &mut Specialiser, call: &Invocation) -> Result<Vec<Value>> {
    let (count, what) =
        if call.name == "narginchk" { (this.frame().nargin, "inputs") } else { (this.frame().nargout, "outputs") };
    let given = this.number(count as f64);
    for (op, limit) in [Op::Ge, Op::Le].into_iter().zip(&call.args) {
        let holds = this.call_builtin(op.name(), vec![given.clone(), limit.clone()])?;
        let holds = this.truth(&holds)?;
        this.check(holds, "MATLAB:narginchk", &format!("this function cannot be called with {count} {what}"), &[])?;
    }
    Ok(Vec::new())
}

fn exists(this: &mut Specialiser, call: &Invocation) -> Result<Vec<Value>> {
    let name = this.known_text(&call.args[0], "the name given to `exist`")?;
    let kind = call.args.get(1).map(|kind| this.known_text(kind, "the kind given to `exist`")).transpose()?;
    let value = this.binding(&name);
    let asks = |own: &str| kind.as_deref().is_none_or(|kind| kind == own);
    let is_file = matches!(this.resolver.resolve_user(&name, None), Ok(Some(_)));
    let otherwise = match mat2cuda_eval::is_builtin(&name) {
        true if asks("builtin") && !(is_file && asks("file")) => 5.0,
        builtin if asks("file") && (builtin || is_file) => 2.0,
        _ if asks("var") && is_identifier(&name) || kind.as_deref() == Some("builtin") => 0.0,
        _ => {
            return Err(this.refusal(
                "generated code cannot look for files",
                "ask `exist` in the test script, and pass its answer in",
            ));
        }
    };
    let present = this.presence(value.as_ref().filter(|_| asks("var")));
    let [variable, otherwise] = [1.0, otherwise].map(|answer| this.ir.graph.double(answer));
    let answer = this.ir.graph.select(present, variable, otherwise);
    one(this.scalar(answer))
}

fn clear(this: &mut Specialiser, call: &Invocation) -> Result<Vec<Value>> {
    let names =
        call.args.iter().map(|name| this.known_text(name, "the name of a variable")).collect::<Result<Vec<_>>>()?;
    // Branches and loops merge only the variables that they name.
    let unconditional = this.frame().depth == this.blocks.len() && this.frame().loops.is_empty();
    if names.iter().all(|name| name == "all" || name == "variables") {
        if !unconditional || !this.lasting.is_empty() {
            return Err(this.refusal("clearing everything cannot be compiled here", "list the variables by name"));
        }
        this.frame_mut().vars.clear();
        return Ok(Vec::new());
    }
    for name in names {
        let frame = this.frame();
        let own = frame.scope.functions.last().is_some_and(|function| visit::variables(function).contains(&*name));
        if !own || frame.lasting.contains_key(&name) {
            let hint = "list the function's own variables by name; memory is freed after its last use anyway";
            return Err(this.refusal(format!("`clear {name}` cannot be compiled"), hint));
        }
        this.frame_mut().vars.remove(&name);
    }
    Ok(Vec::new())
}
