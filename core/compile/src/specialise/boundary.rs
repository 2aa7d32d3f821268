//! Functions that stay functions: entry points and recursive ones. Values cross their boundary as flat lists of operands.

use std::rc::Rc;

use mat2cuda_eval::Callable;

use super::access::relisted;
use super::collection::Contents;
use super::emit::reached;
use super::value::{Absence, Array, Data, Shape, Value};
use super::{Body, Result, Specialiser, Stop};
use crate::ir::{Facts, Function, Kind, MAX_EXTENT, Operand, Ty, Val};
use crate::{ArrayType, Dim, Type};
use mat2cuda_array::Class;

/// The most dimensions that an input or output may have: `rt::max_rank`.
const MAX_RANK: usize = 8;

impl Specialiser<'_> {
    /// Specialises a function, and gives the types of its outputs, which cover `assumed`, unless it never returns.
    pub(super) fn function(
        &mut self,
        name: &str,
        callable: &Callable,
        inputs: &[Type],
        assumed: Option<&[Type]>,
        run: &mut Body<'_, Self>,
    ) -> (Function, Option<Vec<Type>>) {
        self.origin = callable.function.header;
        let (mut params, mut results) = (Vec::new(), Vec::new());
        let (body, outputs) = self.nested(|this| {
            let args: Vec<_> = inputs.iter().map(|input| this.unpack(input, &mut params)).collect();
            args.iter()
                .enumerate()
                .for_each(|(k, arg)| this.name_value(&argument_name(&callable.function.inputs, k), arg));
            let values = run(this, args)?;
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

    /// A value of this type, made of new operands.
    pub(super) fn unpack(&mut self, ty: &Type, operands: &mut Vec<Operand>) -> Value {
        let mut all = |this: &mut Self, types: Vec<Type>| types.iter().map(|ty| this.unpack(ty, operands)).collect();
        match ty {
            Type::Array(array) => self.unpack_array(array, operands).into(),
            Type::Constant(value) => self.constant(value),
            Type::Struct(fields) => Value::Compound(Shape::Struct(names(fields)), all(self, parts(ty))),
            Type::Records(fields) => Value::Compound(Shape::Records(names(fields)), all(self, parts(ty))),
            Type::StructList { dims, .. } => relisted(false, dims.clone(), all(self, parts(ty))),
            Type::Cell { dims, .. } => Value::Compound(Shape::Cell(dims.clone()), all(self, parts(ty))),
            Type::OneOf(options) if options.is_empty() => Value::Absent(Absence::Blank),
            Type::OneOf(_) => {
                let parts: Vec<_> = all(self, parts(ty));
                self.chosen_class(&parts[0], &parts[1..]).unwrap_or(Value::Conflict(None))
            }
            Type::Collection { .. } => match (all(self, parts(ty)), Contents::of_type(ty)) {
                (parts, Some((contents, _))) => Value::Compound(Shape::Collection(Rc::new(contents)), parts),
                _ => {
                    let message =
                        "cell or struct arrays of run-time size, one inside another, cannot pass through recursion";
                    Value::Conflict(Some(Rc::new(self.diagnostic(message, "keep the inner ones as numeric arrays"))))
                }
            },
            Type::String => Value::Compound(Shape::String, all(self, parts(ty))),
        }
    }

    fn chosen_class(&mut self, number: &Value, options: &[Value]) -> Result<Value> {
        let number = self.array_of(number).map(|number| self.first_element(&number))?;
        let number = self.ir.graph.cast(number, Ty::Index);
        Ok(self.switch_on(number, 1, options.len(), &mut |_, k| Ok(vec![options[k].clone()]))?.remove(0))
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

    pub(super) fn pack(&mut self, value: &Value, ty: &Type, operands: &mut Vec<Operand>) -> Result<()> {
        let value = &self.present(value.clone(), "a field of an output")?;
        match (value.clone(), ty) {
            (Value::Array(_) | Value::Mixed(_), Type::OneOf(options)) => self.pack_classes(value, options, operands)?,
            (_, Type::Constant(_) | Type::OneOf(_)) => {}
            (Value::Array(array), Type::Array(leaf)) => {
                if array.ty.is_complex() {
                    self.note_complex_output();
                }
                let array = self.converted(&array, Ty::Num(leaf.class, leaf.complex))?;
                operands.push(match leaf.is_scalar() {
                    true => Operand::Scalar(self.first_element(&array)),
                    false => Operand::Tensor(self.stored(&array)?, self.settled(array).dims),
                });
            }
            (_, Type::Collection { cell, .. }) => {
                let mut collection = self.collection(value, *cell)?;
                if let Some((contents, _)) = Contents::of_type(ty) {
                    collection = self.recast(&collection, &contents)?;
                }
                for (part, ty) in collection.parts().iter().zip(parts(ty)) {
                    self.pack(part, &ty, operands)?;
                }
            }
            (Value::Compound(Shape::StructList(dims), _), Type::Records(_)) => {
                let (zero, dims) = (self.ir.graph.double(0.0), self.extents(&dims));
                let none = self.filled(zero, dims).into();
                parts(ty).iter().try_for_each(|field| self.pack(&none, field, operands))?
            }
            (Value::Compound(_, values), _) => {
                values.iter().zip(parts(ty)).try_for_each(|(value, ty)| self.pack(value, &ty, operands))?
            }
            _ => return Err(Stop::Reported),
        }
        Ok(())
    }

    /// The number of the value's class, and an array for each class. Those of the others may be left empty.
    fn pack_classes(&mut self, value: &Value, options: &[Type], operands: &mut Vec<Operand>) -> Result<()> {
        let (mut number, first) = (self.ir.graph.double(0.0), operands.len());
        for (k, option) in options.iter().enumerate() {
            let leaf = option.leaves().remove(0);
            let (ty, own) = (Ty::Num(leaf.class, leaf.complex), self.in_class(value, leaf.class));
            let (zero, size) = (self.ir.graph.zero(ty), self.extents(&[leaf.is_scalar().into(); 2]));
            let unused = self.filled(zero, size);
            let (taken, own) = own.unwrap_or_else(|| (self.ir.graph.truth(false), unused.clone()));
            let given = match leaf.is_scalar() {
                true => own.into(),
                false => {
                    self.either_value(taken, &mut |_, taken| Ok(if taken { &own } else { &unused }.clone().into()))?
                }
            };
            self.pack(&given, option, operands)?;
            let own = self.ir.graph.double(k as f64 + 1.0);
            number = self.ir.graph.select(taken, own, number);
        }
        operands.insert(first, Operand::Scalar(number));
        Ok(())
    }

    pub(super) fn type_of(&mut self, value: &Value) -> Result<Type> {
        let (shape, values) = match value {
            Value::Array(array) => return Ok(Type::Array(self.array_type(array)?)),
            Value::Absent(Absence::Blank) => return Ok(Type::OneOf(Vec::new())),
            Value::Mixed(mixed) => {
                let mut types: Vec<_> = mixed.options.iter().map(|option| option.ty).collect();
                types.sort_by_key(|&ty| ty == mixed.one_type());
                let option = |ty| self.array_type(&Array { ty, ..mixed.main().clone() }).map(Type::Array);
                return Ok(Type::OneOf(types.into_iter().map(option).collect::<Result<_>>()?));
            }
            Value::Compound(Shape::StructList(dims), _)
                if dims.contains(&0)
                    && let Some(names @ [_, ..]) = value.field_names() =>
            {
                let none = ArrayType {
                    class: Class::Double,
                    complex: false,
                    dims: dims.iter().copied().map(Dim::Fixed).collect(),
                };
                return Ok(Type::Records(names.iter().map(|name| (name.clone(), none.clone())).collect()));
            }
            Value::Maybe(_, _, value) => return self.type_of(value),
            Value::Compound(shape, values) => (shape, values),
            _ => return self.array_of(value).and(Err(Stop::Reported)),
        };
        if let Shape::Collection(contents) = shape {
            let rank = self.dims_of(value).len();
            return contents.to_type(rank).ok_or_else(|| self.handle_at_boundary());
        }
        let items = values.iter().map(|value| self.type_of(value)).collect::<Result<Vec<_>>>()?;
        container_type(shape, items).ok_or_else(|| self.handle_at_boundary())
    }

    fn handle_at_boundary(&self) -> Stop {
        let message = "function handles and string arrays cannot be returned from generated code; a handle passes through recursion only as a plain argument";
        self.refusal(message, "call the function by name instead; keep texts in a cell array")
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

/// The type of a container of fixed size whose parts have these types.
pub(super) fn container_type(shape: &Shape, items: Vec<Type>) -> Option<Type> {
    Some(match shape {
        Shape::Struct(names) => Type::Struct(names.iter().cloned().zip(items).collect()),
        Shape::Records(names) => {
            Type::Records(names.iter().cloned().zip(items.iter().flat_map(Type::leaves)).collect())
        }
        Shape::StructList(dims) if dims.contains(&0) => Type::StructList { dims: dims.clone(), items: Vec::new() },
        Shape::StructList(dims) if !items.contains(&Type::String) => Type::StructList { dims: dims.clone(), items },
        Shape::Cell(dims) => Type::Cell { dims: dims.clone(), items },
        Shape::String => Type::String,
        _ => return None,
    })
}

pub(super) fn argument_name(names: &[mat2cuda_syntax::ast::Name], k: usize) -> String {
    let named = names.iter().take_while(|name| !matches!(name.text.as_str(), "varargin" | "varargout")).count();
    match names.get(k.min(named)).map(|name| name.text.as_str()) {
        Some(name) if k >= named => format!("{name}{}", k - named + 1),
        Some("~") | None => format!("unused{}", k + 1),
        Some(name) => name.to_owned(),
    }
}

pub(super) fn names<T>(fields: &[(String, T)]) -> Vec<String> {
    fields.iter().map(|field| field.0.clone()).collect()
}

/// The types of the values that a container dissolves into.
pub(super) fn parts(ty: &Type) -> Vec<Type> {
    match ty {
        Type::Struct(fields) => fields.iter().map(|field| field.1.clone()).collect(),
        Type::StructList { items, .. } | Type::Cell { items, .. } => items.clone(),
        _ => ty.leaves().into_iter().map(Type::Array).collect(),
    }
}
