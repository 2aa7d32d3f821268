//! Functions that stay functions: entry points and recursion. Values cross their boundary as flat lists of operands.

use std::rc::Rc;

use mat2cuda_eval::Callable;
use mat2cuda_syntax::Diagnostic;

use super::emit::reached;
use super::value::{Array, Data, Handle, Shape, Value};
use super::{Result, Specialiser, Stop};
use crate::ir::{Facts, Function, Kind, MAX_EXTENT, Operand, Routine, Ty, Val, walk};
use crate::{ArrayType, Dim, Entry, Signature, Type};

/// The most dimensions that an input or output may have: `rt::max_rank`.
const MAX_RANK: usize = 8;

type Handles = Vec<(usize, Rc<Handle>)>;

/// A recursive function, with the types assumed for it so far.
#[derive(Clone)]
pub(super) struct Outlined {
    callable: Callable,
    inputs: Vec<Type>,
    /// The inputs that are function handles. Only what they capture is passed, as a cell.
    handles: Handles,
    nargout: usize,
    /// None until some path is known to return.
    outputs: Option<Vec<Type>>,
    name: String,
}

impl Specialiser<'_> {
    pub(super) fn program(&mut self, signatures: &[(Callable, &Signature)]) -> (Vec<Function>, Vec<Entry>) {
        let (mut functions, mut entries) = (Vec::new(), Vec::new());
        for (callable, signature) in signatures {
            let label = entry_label(signature.name(), signatures, &entries);
            let function = crate::print::identifier(&label);
            let (mut code, outputs) =
                self.function(&function, callable, &signature.inputs, &Handles::new(), signature.nargout, None);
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
        let mut done = 0;
        while let Some(Outlined { callable, inputs, handles, nargout, outputs, name }) =
            self.outlined.get(done).cloned()
        {
            let (code, found) = self.function(&name, &callable, &inputs, &handles, nargout, outputs.as_deref());
            if found != outputs {
                (self.outlined[done].outputs, self.widened) = (found, true);
            }
            functions.insert(done, Function { recursive: true, ..code });
            done += 1;
        }
        (functions, entries)
    }

    /// Gives each array output the bounds that are known on its size, so that a C++ caller can allocate it.
    fn bound_outputs(&self, function: &Function, outputs: &mut [Type]) {
        let Some(Kind::Return(operands)) = function.body.last().map(|last| &last.kind) else { return };
        let mut leaf = 0;
        for output in outputs {
            if let (Type::Array(array), Some(Operand::Tensor(_, extents))) = (&mut *output, operands.get(leaf)) {
                for (dim, &extent) in array.dims.iter_mut().zip(extents) {
                    let most = self.ir.graph.facts(extent).hi;
                    if let (Dim::Any { hint }, true) = (*dim, most < MAX_EXTENT as f64) {
                        *dim = Dim::Bounded { max: most as usize, hint };
                    }
                }
            }
            leaf += output.leaves().len();
        }
    }

    /// Every path through the function ends in an error, so the last of them is a fault in the code.
    fn report_certain_failure(&mut self, callable: &Callable, function: &Function) {
        let mut error = Diagnostic::error(callable.function.header, "this function never returns");
        walk(&function.body, &mut |stmt| match &stmt.kind {
            Kind::Check(check) if self.ir.graph.as_bool(check.condition) == Some(false) => {
                let mut message = check.fault.message.clone();
                for &arg in &check.args {
                    message =
                        message.replacen("%g", &self.ir.graph.as_f64(arg).map_or("?".into(), |x| x.to_string()), 1);
                }
                error = Diagnostic::error(stmt.origin, message.replace("%%", "%"));
            }
            _ => {}
        });
        self.errors.push(error);
    }

    /// Specialises a function, and gives the types of its outputs, which cover `assumed`, unless it never returns.
    pub(super) fn function(
        &mut self,
        name: &str,
        callable: &Callable,
        inputs: &[Type],
        handles: &Handles,
        nargout: usize,
        assumed: Option<&[Type]>,
    ) -> (Function, Option<Vec<Type>>) {
        self.origin = callable.function.header;
        let (mut params, mut results) = (Vec::new(), Vec::new());
        let (body, outputs) = self.nested(|this| {
            let mut args: Vec<_> = inputs.iter().map(|input| this.unpack(input, &mut params)).collect();
            for (k, handle) in handles {
                if let Value::Compound(shape, _) = &mut args[*k] {
                    *shape = Shape::Handle(handle.clone());
                }
            }
            args.iter()
                .enumerate()
                .for_each(|(k, arg)| this.name_value(&argument_name(&callable.function.inputs, k), arg));
            let mut values = this.inline(callable, args, nargout)?;
            values.truncate(nargout.max(1));
            let mut types = values.iter().map(|value| this.type_of(value)).collect::<Result<Vec<_>>>()?;
            if let Some(assumed) = assumed {
                types = this.covering(assumed, &types)?;
            }
            let mut operands = Vec::new();
            for (k, (value, ty)) in values.iter().zip(&types).enumerate() {
                this.pack(value, ty, &mut operands)?;
                let name = argument_name(&callable.function.outputs, k);
                results.extend(
                    ty.leaves().iter().map(|leaf| (name.clone(), Ty::Num(leaf.class, leaf.complex), leaf.is_scalar())),
                );
            }
            this.emit(Kind::Return(operands));
            Ok(types)
        });
        let outputs = reached(outputs).unwrap_or_else(|stop| {
            self.report(stop);
            None
        });
        let origin = callable.function.header;
        let (name, body) = (name.to_owned(), self.fill_holes(body));
        (Function { name, origin, recursive: false, params, results, shortcut: None, body }, outputs)
    }

    pub(super) fn is_outlined(&self, callable: &Callable) -> bool {
        self.outlined.iter().any(|outlined| outlined.callable == *callable)
    }

    pub(super) fn call_outlined(
        &mut self,
        callable: &Callable,
        mut args: Vec<Value>,
        nargout: usize,
    ) -> Result<Vec<Value>> {
        let mut handles = Handles::new();
        for (k, arg) in args.iter_mut().enumerate() {
            if let Value::Compound(Shape::Handle(handle), captured) = arg {
                handles.push((k, handle.clone()));
                *arg = Value::cell_row(std::mem::take(captured));
            }
        }
        let types = args.iter().map(|arg| self.type_of(arg)).collect::<Result<Vec<_>>>()?;
        let fitting = self.outlined.iter().enumerate().find_map(|(k, own)| {
            let alike = own.callable == *callable && own.nargout == nargout && own.handles == handles;
            Some((k, cover_all(&own.inputs, &types).filter(|_| alike)?))
        });
        let (index, inputs) = fitting.unwrap_or_else(|| {
            let name = format!("{}_recursive{}", callable.function.name.text, self.outlined.len() + 1);
            self.outlined.push(Outlined {
                callable: callable.clone(),
                inputs: Vec::new(),
                handles,
                nargout,
                outputs: None,
                name,
            });
            (self.outlined.len() - 1, types)
        });
        if self.outlined[index].inputs != inputs {
            (self.outlined[index].inputs, self.widened) = (inputs.clone(), true);
        }
        let Some(outputs) = self.outlined[index].outputs.clone() else {
            return Err(self.fail("MATLAB:recursionLimit", "this recursion never ends"));
        };
        let (mut operands, mut outs) = (Vec::new(), Vec::new());
        args.iter().zip(&inputs).try_for_each(|(arg, ty)| self.pack(arg, ty, &mut operands))?;
        let results = outputs.iter().map(|output| self.unpack(output, &mut outs)).collect();
        self.call_routine(Routine::Function(self.outlined[index].name.clone()), outs, operands);
        Ok(results)
    }

    fn covering(&self, a: &[Type], b: &[Type]) -> Result<Vec<Type>> {
        let message = "this recursive function returns values of different classes";
        cover_all(a, b).ok_or_else(|| self.refusal(message, "give each output one class on every path"))
    }

    /// A value of this type, made of new operands.
    fn unpack(&mut self, ty: &Type, operands: &mut Vec<Operand>) -> Value {
        let mut all = |this: &mut Self, types: Vec<Type>| types.iter().map(|ty| this.unpack(ty, operands)).collect();
        match ty {
            Type::Array(array) => self.unpack_array(array, operands).into(),
            Type::Constant(value) => self.constant(value),
            Type::Struct(fields) => Value::Compound(Shape::Struct(names(fields)), all(self, parts(ty))),
            Type::Records(fields) => Value::Compound(Shape::Records(names(fields)), all(self, parts(ty))),
            Type::StructList { dims, .. } => Value::Compound(Shape::StructList(dims.clone()), all(self, parts(ty))),
            Type::Cell { dims, .. } => Value::Compound(Shape::Cell(dims.clone()), all(self, parts(ty))),
            Type::String => Value::Compound(Shape::String, all(self, parts(ty))),
        }
    }

    fn unpack_array(&mut self, array: &ArrayType, operands: &mut Vec<Operand>) -> Array {
        let ty = Ty::Num(array.class, array.complex);
        if array.is_scalar() {
            let pin = self.ir.graph.pin(ty);
            let (val, received) = self.as_usual((operands.len(), 0), pin, &|_| pin);
            operands.push(Operand::Scalar(received));
            return self.scalar(val);
        }
        let mut extent = |max: f64, hint: usize| {
            self.ir.graph.pin_with(Ty::Index, Facts { hint: hint as f64, ..Facts::between(0.0, max) })
        };
        let mut pinned: Vec<Val> = (array.dims.iter())
            .map(|dim| match *dim {
                Dim::Fixed(n) => extent(n as f64, n),
                Dim::Bounded { max, hint } => extent(max as f64, hint),
                Dim::Any { hint } => extent(MAX_EXTENT as f64, hint),
            })
            .collect();
        let mut dims = Vec::new();
        for (k, dim) in array.dims.iter().enumerate() {
            let earlier = |(param, dim): (usize, usize)| match operands.get(param) {
                Some(Operand::Tensor(_, extents)) => extents[dim],
                _ => pinned[dim],
            };
            let (val, received) = self.as_usual((operands.len(), k), pinned[k], &earlier);
            dims.push(if let Dim::Fixed(n) = *dim { self.ir.graph.int(n as i64) } else { val });
            pinned[k] = received;
        }
        let loc = self.ir.array(ty);
        operands.push(Operand::Tensor(loc, pinned));
        self.array(ty, dims, Data::Stored(loc))
    }

    fn pack(&mut self, value: &Value, ty: &Type, operands: &mut Vec<Operand>) -> Result<()> {
        match (self.present(value.clone(), "a field of an output")?, ty) {
            (_, Type::Constant(_)) => {}
            (Value::Array(array), Type::Array(leaf)) => {
                let array = self.converted(&array, Ty::Num(leaf.class, leaf.complex))?;
                operands.push(match leaf.is_scalar() {
                    true => Operand::Scalar(self.first_element(&array)),
                    false => Operand::Tensor(self.stored(&array)?, array.dims),
                });
            }
            (Value::Compound(_, values), _) => {
                values.iter().zip(parts(ty)).try_for_each(|(value, ty)| self.pack(value, &ty, operands))?
            }
            _ => return Err(Stop::Reported),
        }
        Ok(())
    }

    fn type_of(&mut self, value: &Value) -> Result<Type> {
        let (shape, values) = match value {
            Value::Array(array) => return Ok(Type::Array(self.array_type(array)?)),
            Value::Maybe(_, _, value) => return self.type_of(value),
            Value::Compound(shape, values) => (shape, values),
            _ => return self.array_of(value).and(Err(Stop::Reported)),
        };
        let items = values.iter().map(|value| self.type_of(value)).collect::<Result<Vec<_>>>()?;
        Ok(match shape {
            Shape::Struct(names) => Type::Struct(names.iter().cloned().zip(items).collect()),
            Shape::Records(names) => {
                Type::Records(names.iter().cloned().zip(items.iter().flat_map(Type::leaves)).collect())
            }
            Shape::StructList(dims) => Type::StructList { dims: dims.clone(), items },
            Shape::Cell(dims) => Type::Cell { dims: dims.clone(), items },
            Shape::String => Type::String,
            Shape::Handle(_) => {
                let message = "a function handle cannot be returned from generated code, and passes through recursion only as a plain argument";
                return Err(self.refusal(message, "call the function by name instead"));
            }
        })
    }

    fn array_type(&mut self, array: &Array) -> Result<ArrayType> {
        if array.dims.len() > MAX_RANK {
            return Err(self.refusal(format!("an output has more than {MAX_RANK} dimensions"), "reshape it"));
        }
        let dim = |&dim: &Val| match self.ir.graph.as_int(dim) {
            Some(n) => Dim::Fixed(n as usize),
            None => Dim::Any { hint: self.ir.graph.typical(dim) as usize },
        };
        Ok(ArrayType {
            class: array.ty.class(),
            complex: array.ty.is_complex(),
            dims: array.dims.iter().map(dim).collect(),
        })
    }
}

/// `name` for a function's first signature, and then `name_2` and so on, passing over other functions' names.
fn entry_label(name: &str, signatures: &[(Callable, &Signature)], earlier: &[Entry]) -> String {
    let numbered = (2..).map(|number| format!("{name}_{number}"));
    let numbered = numbered.filter(|label| signatures.iter().all(|(_, other)| other.name() != label));
    let mut labels = [name.to_owned()].into_iter().chain(numbered);
    labels.find(|label| earlier.iter().all(|entry| entry.label != *label)).unwrap_or_default()
}

pub(super) fn argument_name(names: &[mat2cuda_syntax::ast::Name], k: usize) -> String {
    let named = names.iter().take_while(|name| !matches!(name.text.as_str(), "varargin" | "varargout")).count();
    match names.get(k.min(named)).map(|name| name.text.as_str()) {
        Some(name) if k >= named => format!("{name}{}", k - named + 1),
        Some("~") | None => format!("unused{}", k + 1),
        Some(name) => name.to_owned(),
    }
}

fn names<T>(fields: &[(String, T)]) -> Vec<String> {
    fields.iter().map(|field| field.0.clone()).collect()
}

/// The types of the values that a container dissolves into.
fn parts(ty: &Type) -> Vec<Type> {
    match ty {
        Type::Struct(fields) => fields.iter().map(|field| field.1.clone()).collect(),
        Type::StructList { items, .. } | Type::Cell { items, .. } => items.clone(),
        _ => ty.leaves().into_iter().map(Type::Array).collect(),
    }
}

fn cover_all(a: &[Type], b: &[Type]) -> Option<Vec<Type>> {
    (a.len() == b.len()).then_some(())?;
    a.iter().zip(b).map(|(a, b)| cover(a, b)).collect()
}

/// The narrowest type that holds both.
fn cover(a: &Type, b: &Type) -> Option<Type> {
    match (a, b) {
        (Type::Array(a), Type::Array(b)) if a.class == b.class => {
            let extent = |dims: &[Dim], k: usize| dims.get(k).copied().unwrap_or(Dim::Fixed(1));
            let dims = (0..a.dims.len().max(b.dims.len())).map(|k| match (extent(&a.dims, k), extent(&b.dims, k)) {
                (Dim::Fixed(x), y) if y != Dim::Fixed(x) => Dim::Any { hint: x },
                (x, _) => x,
            });
            Some(Type::Array(ArrayType { class: a.class, complex: a.complex || b.complex, dims: dims.collect() }))
        }
        (Type::Struct(x), Type::Struct(y)) if names(x) == names(y) => {
            Some(Type::Struct(names(x).into_iter().zip(cover_all(&parts(a), &parts(b))?).collect()))
        }
        (Type::Cell { dims, items: x }, Type::Cell { dims: same, items: y }) if dims == same => {
            Some(Type::Cell { dims: dims.clone(), items: cover_all(x, y)? })
        }
        _ => (a == b).then(|| a.clone()),
    }
}
