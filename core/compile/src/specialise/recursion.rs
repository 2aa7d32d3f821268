//! Recursion that a run-time test ends. The function is not inlined; its types widen until they hold every call.

use std::collections::HashMap;
use std::rc::Rc;

use mat2cuda_eval::Callable;

use super::boundary::{names, parts};
use super::collection::Contents;
use super::value::{Handle, Shape, Value};
use super::{Result, Specialiser};
use crate::analysis::Effects;
use crate::ir::{Function, Ir, Kind, Routine, walk_mut};
use crate::{ArrayType, Dim, Type};

/// A recursive function, with the types assumed for it so far.
#[derive(Clone)]
pub(super) struct Outlined {
    call: Call,
    inputs: Vec<Type>,
    /// None until some path is known to return.
    outputs: Option<Vec<Type>>,
    name: String,
}

/// What the calls of one outlined function have in common.
#[derive(Clone, PartialEq)]
struct Call {
    callable: Callable,
    nargout: usize,
    /// The inputs that are function handles. Only what they capture is passed, as a cell.
    handles: Vec<(usize, Rc<Handle>)>,
    /// The variables that a nested function shares follow its inputs, and those that it changes its outputs.
    passed: Vec<String>,
    returned: Vec<String>,
    lasting: HashMap<String, usize>,
}

impl Specialiser<'_> {
    pub(super) fn is_outlined(&self, callable: &Callable) -> bool {
        self.outlined.iter().any(|outlined| outlined.call.callable == *callable)
    }

    pub(super) fn recursive_functions(&mut self) -> Vec<Function> {
        let mut functions = Vec::new();
        while let Some(Outlined { call, inputs, outputs, name }) = self.outlined.get(functions.len()).cloned() {
            let run = &mut |this: &mut Self, args| this.run_outlined(&call, args);
            let (code, found) = self.function(&name, &call.callable, &inputs, outputs.as_deref(), run);
            if found != outputs {
                (self.outlined[functions.len()].outputs, self.widened) = (found, true);
            }
            functions.push(Function { recursive: true, ..code });
        }
        functions
    }

    fn run_outlined(&mut self, call: &Call, mut args: Vec<Value>) -> Result<Vec<Value>> {
        for (k, handle) in &call.handles {
            if let Value::Compound(shape, _) = &mut args[*k] {
                *shape = Shape::Handle(handle.clone());
            }
        }
        // This frame stands for those around a nested function.
        self.open_frame(call.callable.scope(), Some(&call.callable), 0, 0)?;
        self.rebind(&call.passed, args.split_off(args.len() - call.passed.len()));
        self.frame_mut().lasting = call.lasting.clone();
        let results = self.inline(&call.callable, args, call.nargout);
        let changed = self.values_of(&call.returned);
        self.frames.pop();
        Ok(self.all_settled(results?.into_iter().take(call.nargout.max(1)).chain(changed).collect()))
    }

    pub(super) fn call_outlined(
        &mut self,
        callable: &Callable,
        args: Vec<Value>,
        nargout: usize,
    ) -> Result<Vec<Value>> {
        let (call, args) = self.outlined_call(callable, args, nargout)?;
        let types = args.iter().map(|arg| self.type_of(arg)).collect::<Result<Vec<_>>>()?;
        let fitting = self.outlined.iter().enumerate();
        let fitting =
            fitting.filter(|(_, own)| own.call == call).find_map(|(k, own)| Some((k, cover_all(&own.inputs, &types)?)));
        let (index, inputs) = fitting.unwrap_or_else(|| {
            let name = format!("{}_recursive{}", callable.function.name.text, self.outlined.len() + 1);
            self.outlined.push(Outlined { call: call.clone(), inputs: Vec::new(), outputs: None, name });
            self.widened = true;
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
        let (after, mut results) =
            self.nested(|this| outputs.iter().map(|output| this.unpack(output, &mut outs)).collect::<Vec<_>>());
        let routine = Routine::Function { name: self.outlined[index].name.clone(), state: Vec::new() };
        self.call_routine(routine, outs, operands);
        self.open_block().extend(after);
        let changed = results.split_off(results.len() - call.returned.len());
        self.give_back(callable, &call.returned, changed);
        Ok(results)
    }

    /// The kind of call, and all that it passes.
    fn outlined_call(
        &mut self,
        callable: &Callable,
        mut args: Vec<Value>,
        nargout: usize,
    ) -> Result<(Call, Vec<Value>)> {
        let (shared, values) = self.shared_with(callable)?;
        let (liveness, lasting) = (self.liveness_of(callable), self.lasting_around(callable));
        let (mut passed, mut returned, mut handles) = (Vec::new(), Vec::new(), Vec::new());
        for (name, value) in shared.into_iter().zip(values).filter(|(name, _)| liveness.shared.contains(name)) {
            let assigned = liveness.assigned_by_nested.contains(&name);
            match value {
                Value::Absent(_) | Value::Conflict(_) | Value::Maybe(..) if assigned => {
                    let message =
                        format!("`{name}` is shared with a recursive function that is the first to assign it");
                    let conflict = self.diagnostic(message, "give it a value before that function is called");
                    self.give_back(callable, &[name], vec![Value::Conflict(Some(Rc::new(conflict)))]);
                }
                Value::Absent(_) | Value::Conflict(_) => {}
                value => {
                    args.push(self.snapshot(value));
                    returned.extend(assigned.then(|| name.clone()));
                    passed.push(name);
                }
            }
        }
        for (k, arg) in args.iter_mut().enumerate() {
            if let Value::Compound(Shape::Handle(handle), captured) = arg {
                handles.push((k, handle.clone()));
                *arg = Value::cell_row(std::mem::take(captured));
            }
        }
        Ok((Call { callable: callable.clone(), nargout, handles, passed, returned, lasting }, self.all_settled(args)))
    }

    pub(super) fn covering(&self, a: &[Type], b: &[Type]) -> Result<Vec<Type>> {
        let message = "this recursive function returns values of different classes";
        cover_all(a, b).ok_or_else(|| self.refusal(message, "give each output one class on every path"))
    }
}

/// Tells each call of a recursive function which persistent and global variables it may read and change.
pub(super) fn share_state(ir: &Ir, functions: &mut [Function]) {
    let mut used = Effects::default();
    functions.iter().filter(|own| own.recursive).for_each(|own| used.extend(&Effects::of(&own.body)));
    for function in functions {
        walk_mut(&mut function.body, &mut |stmt| {
            if let Kind::Call(call) = &mut stmt.kind
                && let Routine::Function { state, .. } = &mut call.routine
            {
                state.extend(used.touched().filter(|&loc| ir[loc].lasting));
            }
        });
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
            let dims = cover_dims(&a.dims, &b.dims);
            Some(Type::Array(ArrayType { class: a.class, complex: a.complex || b.complex, dims }))
        }
        (Type::OneOf(options), Type::OneOf(_) | Type::Array(_)) | (Type::Array(_), Type::OneOf(options))
            if !options.is_empty() =>
        {
            cover_classes(&[classes(a)?, classes(b)?].concat())
        }
        (Type::Struct(x), Type::Struct(y)) if names(x) == names(y) => {
            Some(Type::Struct(names(x).into_iter().zip(cover_all(&parts(a), &parts(b))?).collect()))
        }
        (Type::Cell { dims, items: x }, Type::Cell { dims: same, items: y }) if dims == same => {
            cover_all(x, y).map(|items| Type::Cell { dims: dims.clone(), items }).or_else(|| cover_items(a, b))
        }
        _ if a == b => Some(a.clone()),
        _ => cover_items(a, b),
    }
}

fn cover_dims(a: &[Dim], b: &[Dim]) -> Vec<Dim> {
    let extent = |dims: &[Dim], k: usize| dims.get(k).copied().unwrap_or(Dim::Fixed(1));
    let dims = (0..a.len().max(b.len())).map(|k| match (extent(a, k), extent(b, k)) {
        (Dim::Fixed(x), y) if y != Dim::Fixed(x) => Dim::Any { hint: x },
        (x, _) => x,
    });
    dims.collect()
}

/// The arrays that a value of this type may be; none for `[]`.
fn classes(ty: &Type) -> Option<Vec<ArrayType>> {
    let options: Vec<_> =
        if let Type::OneOf(options) = ty { options.iter().flat_map(Type::leaves).collect() } else { ty.leaves() };
    (!options.is_empty()).then_some(options)
}

fn cover_classes(arrays: &[ArrayType]) -> Option<Type> {
    let dims = arrays.iter().fold(arrays[0].dims.clone(), |dims, array| cover_dims(&dims, &array.dims));
    let mut options: Vec<ArrayType> = Vec::new();
    for array in arrays {
        match options.iter_mut().find(|option| option.class == array.class) {
            Some(option) => option.complex |= array.complex,
            None => options.push(ArrayType { dims: dims.clone(), ..*array }),
        }
    }
    let possible = options.iter().filter(|option| option.class.is_integer()).count() <= 1;
    possible.then(|| Type::OneOf(options.into_iter().map(Type::Array).collect()))
}

/// A collection that holds both cell arrays, or both struct arrays. `[]` stands for an empty one.
fn cover_items(a: &Type, b: &Type) -> Option<Type> {
    let is_null = |ty: &Type| matches!(ty, Type::Array(array) if array.fixed_size() == Some(vec![0, 0]));
    let (own, rank) = Contents::of_type(if is_null(a) { b } else { a })?;
    let (theirs, their_rank) = Contents::of_type(if is_null(b) { a } else { b })?;
    let joined = own.join(&theirs)?;
    // Hints change from round to round, and must not look like widening.
    let settled = matches!(a, Type::Collection { .. }) && joined == own && their_rank <= rank;
    if settled { Some(a.clone()) } else { joined.to_type(rank.max(their_rank)) }
}
