//! The built-ins that the compiler implements itself. All others are MATLAB code in the library.

mod complexity;
mod containers;
mod handles;
mod host;
mod lengths;
mod numeric;
mod pragmas;
mod random;
mod shape;
mod text;
mod workspace;

use std::collections::HashMap;
use std::sync::LazyLock;

use mat2cuda_array::Class;
use mat2cuda_array::scalar::Op;

pub(super) use self::complexity::Spectra;
use super::emptied::{any_emptied, oriented};
use super::mixed::any_mixed;
use super::value::{Array, Lineage, Shape, Value};
use super::{Result, Specialiser, Stop};

/// One call of a built-in.
struct Invocation<'n> {
    name: &'n str,
    args: Vec<Value>,
    nargout: usize,
}

type Builtin = fn(&mut Specialiser, &Invocation) -> Result<Vec<Value>>;

/// Names separated by spaces, the least number of arguments, and the implementation.
type Row = (&'static str, usize, Builtin);

const TABLES: &[&[Row]] = &[
    complexity::ROWS,
    containers::ROWS,
    handles::ROWS,
    host::ROWS,
    numeric::ROWS,
    pragmas::ROWS,
    random::ROWS,
    shape::ROWS,
    text::ROWS,
    workspace::ROWS,
];

fn row(name: &str) -> Option<&'static Row> {
    static BY_NAME: LazyLock<HashMap<&str, &Row>> = LazyLock::new(|| {
        TABLES.iter().copied().flatten().flat_map(|row| row.0.split(' ').map(move |name| (name, row))).collect()
    });
    BY_NAME.get(name).copied()
}

/// Whether the compiler implements this function itself.
pub fn is_primitive(name: &str) -> bool {
    row(name).is_some() || Op::from_name(name).is_some() || Class::from_name(name).is_some()
}

impl Specialiser<'_> {
    pub(super) fn builtin(&mut self, name: &str, mut args: Vec<Value>, nargout: usize) -> Result<Vec<Value>> {
        if !matches!(name, "isempty" | "size" | "numel" | "struct") {
            let blank = |arg: &&mut Value| matches!(arg, Value::Maybe(..) | Value::Absent(_));
            for arg in args.iter_mut().filter(blank) {
                *arg = self.present(arg.clone(), &format!("an argument of `{name}`"))?;
            }
        }
        if matches!(
            name,
            "strcmp" | "strcmpi" | "ismember" | "mustBeMember" | "validatestring" | "strjoin" | "cellstr" | "eq" | "ne"
        ) {
            args.iter_mut().for_each(text::strings_as_cells);
        }
        if let ("class", [Value::Mixed(mixed)]) = (name, &args[..]) {
            return Ok(vec![self.name_of_class(mixed)?]);
        }
        if let Some((at, tag, classes)) = self.named_class_among(&args) {
            return self.switch_on(tag, 0, classes.len(), &mut |this, k| {
                let mut args = args.clone();
                args[at] = this.text(classes[k].name());
                this.builtin(name, args, nargout)
            });
        }
        if any_mixed(&args) {
            self.drop_needless_classes(name, &mut args);
            return self.by_class(args, &mut |this, args| this.builtin(name, args, nargout));
        }
        let mut results = self.with_lengths_assumed(name, args, &mut |this, args| match any_emptied(&args) {
            true if name != "feval" => this.on_emptied(name, args, nargout),
            _ => this.dispatch(Invocation { name, args, nargout }),
        })?;
        results.iter_mut().for_each(|result| self.unsettle(result));
        Ok(results)
    }

    /// A call on vectors that may have lost their orientation.
    fn on_emptied(&mut self, name: &str, args: Vec<Value>, nargout: usize) -> Result<Vec<Value>> {
        let run = &mut |this: &mut Self, args| this.dispatch(Invocation { name, args, nargout });
        // What has effects, or runs the user's code, cannot be tried.
        let calls_back = args.iter().any(|arg| arg.class_name() == "function_handle");
        if nargout == 0 || calls_back || name == "size" || name.starts_with("coder.") {
            let args = self.all_settled(args);
            return run(self, args);
        }
        let Some(emptied) = Op::from_name(name).and_then(|_| self.emptied_by_expansion(&args)) else {
            return self.keeping_orientation(args, run);
        };
        let results = run(self, args.into_iter().map(oriented).collect())?;
        let result = self.array_of(&results[0])?;
        one(self.with_emptied(result, emptied))
    }

    fn dispatch(&mut self, call: Invocation) -> Result<Vec<Value>> {
        let Invocation { name, nargout, .. } = call;
        let on_text = call.args.first().is_some_and(|first| matches!(first.class_name(), "char" | "string" | "cell"));
        if let Some(&(_, least, builtin)) = row(name) {
            if call.args.len() < least {
                return Err(self.refusal(format!("`{name}` needs at least {least} arguments"), ""));
            }
            return builtin(self, &call);
        }
        if (on_text || name.starts_with("m2c."))
            && let Some(folded) = self.interpreted(&call)
        {
            return folded;
        }
        if name == "char" && (call.args.len() > 1 || call.args.iter().any(|arg| arg.class_name() == "cell")) {
            return self.call_library("m2c.textrows", call.args, 1);
        }
        if let (Some(class), [_]) = (Class::from_name(name), call.args.as_slice()) {
            return numeric::cast_to(self, &call.args[0], class);
        }
        let op = Op::from_name(name).filter(|op| op.arity() == call.args.len() && nargout <= 1 && name != "complex");
        match op {
            Some(Op::Plus | Op::Eq | Op::Ne) if call.args.iter().any(|arg| arg.class_name() == "string") => {
                text::string_operator(self, &call)
            }
            Some(op @ (Op::Max | Op::Min)) => {
                let operands = call.arrays(self)?;
                self.ordering(&operands, |this, operands| Ok(vec![this.elementwise(op, operands)?]))
            }
            Some(op) => {
                let operands = call.arrays(self)?;
                one(self.elementwise(op, &operands)?)
            }
            None if name == "complex" => {
                let array = match call.args.as_slice() {
                    [only] => self.array_of(only)?,
                    _ => self.call_library(name, call.args, 1).and_then(|made| self.array_of(&made[0]))?,
                };
                let class = if array.ty.is_float() { array.ty.class() } else { Class::Double };
                let array = self.converted(&array, crate::ir::Ty::Num(class, true))?;
                one(Array { lineage: Lineage::Complex, ..array })
            }
            None if self.resolver.resolve_library(name).is_ok_and(|found| found.is_none()) => {
                self.interpreted(&call).unwrap_or_else(|| Err(self.unavailable(&call)))
            }
            None => self.call_library(name, call.args, nargout),
        }
    }

    fn unavailable(&mut self, call: &Invocation) -> Stop {
        match mat2cuda_eval::is_builtin(call.name) {
            true => Stop::NeedsConstant(Box::new(self.diagnostic(
                format!("`{}` runs only in scripts, or on constants", call.name),
                crate::refusals::SCRIPTS_ONLY_HINT,
            ))),
            false => self.unknown_function(call.name),
        }
    }

    /// The result of a pure native function of the interpreter on constant arguments.
    fn interpreted(&mut self, call: &Invocation) -> Option<Result<Vec<Value>>> {
        let known = call.args.iter().map(|arg| self.known(arg)).collect::<Option<Vec<_>>>()?;
        let library = || mat2cuda_eval::fold_library(self.resolver, call.name, &known, call.nargout);
        let on_cells = || known.iter().any(|arg| arg.as_cell().is_some()).then(library)?;
        Some(match mat2cuda_eval::fold(call.name, &known, call.nargout).or_else(on_cells)? {
            Ok(results) => Ok(results.iter().map(|result| self.constant(result)).collect()),
            Err(error) => Err(self.fail(&error.identifier, &error.message)),
        })
    }
}

impl Invocation<'_> {
    fn arrays(&self, this: &mut Specialiser) -> Result<Vec<Array>> {
        self.args.iter().map(|arg| this.array_of(arg)).collect()
    }

    fn array(&self, this: &mut Specialiser, k: usize) -> Result<Array> {
        this.array_of(&self.args[k])
    }
}

/// A string as its characters; anything else as it is.
fn unstringed(value: &Value) -> &Value {
    if let Value::Compound(Shape::String, text) = value { &text[0] } else { value }
}

fn one(value: impl Into<Value>) -> Result<Vec<Value>> {
    Ok(vec![value.into()])
}
