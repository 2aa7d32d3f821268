//! The cases' entry points, with the inputs that their tests pass.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use mat2cuda_array::Value;
use mat2cuda_compile::{ArrayType, Dim, Signature, Type};
use mat2cuda_eval::{Callable, Disk, Error, Host, Interpreter, Resolver, Result, Source, Stream};
use mat2cuda_syntax::ast::{ExprKind, Stmt};
use mat2cuda_syntax::visit;

pub struct Case {
    pub folder: PathBuf,
    source: Arc<Source>,
    args: Vec<Value>,
}

/// The cases that are made of many small statements, and whose entry point needs no other file.
pub fn cases() -> Vec<Case> {
    let root = glob::Pattern::escape(env!("CARGO_MANIFEST_DIR"));
    let tests =
        ["library", "cases/semantics", "cases/regressions"].map(|kind| format!("{root}/../../tests/{kind}/*/*_test.m"));
    tests.iter().flat_map(|pattern| glob::glob(pattern).unwrap()).filter_map(|test| Case::of(test.unwrap())).collect()
}

/// Ends a test at its first call of a function.
#[derive(Default)]
struct FirstCall(OnceCell<(Callable, Vec<Value>)>);

impl Host for FirstCall {
    fn print(&self, _: Stream, _: &str) {}

    fn intercept(
        &self,
        _: &mut Interpreter,
        function: &Callable,
        args: &[Value],
        _: usize,
    ) -> Option<Result<Vec<Value>>> {
        self.0.get_or_init(|| (function.clone(), args.to_vec()));
        Some(Err(Error::stopped()))
    }
}

impl Case {
    fn of(test: PathBuf) -> Option<Case> {
        let (folder, host) = (test.parent()?.canonicalize().ok()?, FirstCall::default());
        let resolver = Resolver::new(Disk, vec![folder.clone()]);
        Interpreter::new(resolver.clone(), &host, Default::default()).run_script(&resolver.load(&test).ok()?).ok();
        let (function, args) = host.0.into_inner()?;
        function.function.nested.is_empty().then_some(Case { folder, source: function.source, args })
    }

    pub fn signature(&self, any_size: bool) -> Signature {
        let inputs = self.args.iter().map(|arg| type_of(arg, any_size)).collect();
        Signature { function: "f".to_owned(), inputs, on_gpu: Default::default(), nargout: 1, seen: Default::default() }
    }

    pub fn statements(&self) -> usize {
        self.source.tree.functions[0].body.len()
    }

    /// A function `f` that returns what statement `last` assigns, with only the statements that it needs. Small
    /// programs compile many times faster.
    pub fn excerpt(&self, last: usize) -> String {
        let (main, others) = self.source.tree.functions.split_first().unwrap();
        let assigned = |stmt: &'_ Stmt| {
            Vec::from_iter(visit::assigned(std::slice::from_ref(stmt)).iter().map(|name| name.text.clone()))
        };
        let (mut needed, mut kept) = (BTreeSet::new(), Vec::new());
        for (k, stmt) in main.body[..=last].iter().enumerate().rev() {
            if k == last || assigned(stmt).iter().any(|name| needed.contains(name)) {
                kept.insert(0, format!("{};\n", self.source.snippet(stmt.span)));
                visit::expressions(std::slice::from_ref(stmt), &mut |expr| {
                    needed.extend(if let ExprKind::Name(name) = &expr.kind { Some(name.clone()) } else { None });
                });
            }
        }
        let output = assigned(&main.body[last]).pop().unwrap_or_else(|| "ans".to_owned());
        let inputs = Vec::from_iter(main.inputs.iter().map(|input| input.text.as_str())).join(", ");
        let others: String = others.iter().map(|other| format!("{}\n", self.source.snippet(other.span))).collect();
        let others = if needed.iter().any(|name| others.contains(&format!(" {name}("))) { &others } else { "" };
        format!("function {output} = f({inputs})\n{}end\n{others}", kept.concat())
    }
}

fn type_of(value: &Value, any_size: bool) -> Type {
    match (value, value.class()) {
        (Value::Struct(record), _) if value.numel() == 1 => Type::Struct(
            record.fields().map(|(name, values)| (name.to_owned(), type_of(&values[0], any_size))).collect(),
        ),
        (_, Some(class)) => {
            let dim =
                |&extent: &usize| if any_size && extent != 1 { Dim::Any { hint: extent } } else { Dim::Fixed(extent) };
            Type::Array(ArrayType { class, complex: value.is_complex(), dims: value.dims().iter().map(dim).collect() })
        }
        _ => Type::Constant(value.clone()),
    }
}
