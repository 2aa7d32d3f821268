//! Entry points: one function for each signature, with what callers need to know of it.

use mat2cuda_eval::Callable;
use mat2cuda_syntax::Diagnostic;

use super::Specialiser;
use super::boundary::argument_name;
use crate::ir::{Function, Kind, MAX_EXTENT, Operand, Stmt, Val};
use crate::{Dim, Entry, Signature, Type};

impl Specialiser<'_> {
    pub(super) fn program(&mut self, signatures: &[(Callable, &Signature)]) -> (Vec<Function>, Vec<Entry>) {
        let (mut functions, mut entries) = (Vec::new(), Vec::new());
        for (callable, signature) in signatures {
            let label = entry_label(signature.name(), signatures, &entries);
            let function = crate::print::identifier(&label);
            let (mut code, outputs) = self.entry_function(&function, (callable, signature), None);
            if outputs.is_none() && self.errors.is_empty() {
                self.report_certain_failure(callable, &code);
            }
            let named = |names: &[mat2cuda_syntax::ast::Name], types: &[Type]| {
                types.iter().enumerate().map(|(k, ty)| (argument_name(names, k), ty.clone())).collect()
            };
            let inputs = named(&callable.function.inputs, &signature.inputs);
            let usual = outputs.as_ref().filter(|_| self.errors.is_empty());
            let usual = usual.and_then(|outputs| self.usual_version(&mut code, (callable, signature), outputs));
            for version in usual.iter().chain([&code]) {
                let leaves = signature.inputs.iter().enumerate().flat_map(|(k, input)| vec![k; input.leaves().len()]);
                let marked = leaves.zip(&version.params).filter(|(input, _)| signature.on_gpu.contains(input));
                self.ir.on_gpu.extend(marked.filter_map(|(_, param)| param.array()));
            }
            functions.extend(usual);
            let mut outputs = outputs.unwrap_or_default();
            self.bound_outputs(&code, &mut outputs);
            entries.push(Entry {
                name: signature.name().to_owned(),
                label,
                help: callable.function.help.join("\n"),
                function: format!("matlab::{function}"),
                inputs,
                on_gpu: signature.on_gpu.clone(),
                outputs: named(&callable.function.outputs, &outputs),
            });
            functions.push(code);
        }
        functions.splice(0..0, self.recursive_functions());
        (functions, entries)
    }

    pub(super) fn entry_function(
        &mut self,
        name: &str,
        (callable, signature): (&Callable, &Signature),
        assumed: Option<&[Type]>,
    ) -> (Function, Option<Vec<Type>>) {
        self.function(name, callable, &signature.inputs, assumed, &mut |this, args| {
            let mut values = this.inline(callable, args, signature.nargout)?;
            values.truncate(signature.nargout.max(1));
            Ok(values)
        })
    }

    /// Gives each array output the bounds that are known on its size, so that a C++ caller can allocate it.
    fn bound_outputs(&self, function: &Function, outputs: &mut [Type]) {
        let Some(Kind::Return(operands)) = function.body.last().map(|last| &last.kind) else { return };
        let mut leaf = 0;
        for output in outputs {
            let own = &operands[leaf..][..output.leaves().len()];
            leaf += own.len();
            let held = if let Type::OneOf(options) = output { options.last_mut() } else { Some(output) };
            let Some(Type::Array(array)) = held else { continue };
            for (k, dim) in array.dims.iter_mut().enumerate() {
                let extents =
                    own.iter().filter_map(|own| if let Operand::Tensor(_, dims) = own { dims.get(k) } else { None });
                let most = extents.map(|&extent| self.ir.graph.facts(extent).hi).fold(f64::from(k >= 2), f64::max);
                if let (Dim::Any { hint }, true) = (*dim, most < MAX_EXTENT as f64) {
                    *dim = Dim::Bounded { max: most as usize, hint };
                }
            }
        }
    }

    /// No path through the function returns, so the statement that ends it is a fault in the code.
    fn report_certain_failure(&mut self, callable: &Callable, function: &Function) {
        let error = match last_statement(&function.body).map(|last| (&last.kind, last.origin)) {
            Some((Kind::Check(check), origin)) => {
                let shown = |&arg: &Val| self.ir.graph.as_f64(arg).map_or("?".into(), |x| x.to_string());
                let fill = |message: String, number: String| message.replacen("%g", &number, 1);
                let message = check.args.iter().map(shown).fold(check.fault.message.clone(), fill);
                Diagnostic::error(origin, message.replace("%%", "%"))
            }
            Some((Kind::Repeat(_), origin)) => Diagnostic::error(origin, "this loop never ends, except by an error")
                .hint("give it a condition that can become false, or a `break`"),
            Some((_, origin)) => {
                Diagnostic::error(origin, "inputs of these types always lead to an error, such as this")
                    .hint("check the classes and sizes of the inputs against what the function tests")
            }
            None => Diagnostic::error(callable.function.header, "this function never returns"),
        };
        self.errors.push(error);
    }
}

/// `name` for a function's first signature, and then `name_2` and so on, passing over other functions' names.
fn entry_label(name: &str, signatures: &[(Callable, &Signature)], earlier: &[Entry]) -> String {
    let numbered = (2..).map(|number| format!("{name}_{number}"));
    let numbered = numbered.filter(|label| signatures.iter().all(|(_, other)| other.name() != label));
    let mut labels = [name.to_owned()].into_iter().chain(numbered);
    labels.find(|label| earlier.iter().all(|entry| entry.label != *label)).unwrap_or_default()
}

/// Where control ends in a block that it never leaves.
fn last_statement(block: &[Stmt]) -> Option<&Stmt> {
    let last = block.iter().rfind(|stmt| !matches!(stmt.kind, Kind::Comment(_)))?;
    match &last.kind {
        Kind::If { then, otherwise, .. } => last_statement(otherwise).or_else(|| last_statement(then)),
        Kind::Scope(_, inner) => last_statement(inner),
        _ => Some(last),
    }
}
