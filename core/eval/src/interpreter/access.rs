//! Reading `a.b(c){d}`, where `a` is a variable or a call.

use std::borrow::Cow;

use mat2cuda_array::{Dims, Subscript, Value, element, end_value, index, positions};
use mat2cuda_syntax::Span;
use smallvec::SmallVec;

use super::expression::only;
use super::{Found, Interpreter};
use crate::builtins::GraphicsHandle;
use crate::code::{Accessor, ExprKind, Name, Subscripts};
use crate::objects::{self, FunctionHandle, Map, Strings};
use crate::{Error, Result, Values};

pub(super) type SubscriptList = SmallVec<[Subscript; 3]>;

impl Interpreter<'_> {
    pub(super) fn access(&mut self, name: &Name, accessors: &[Accessor], nargout: usize, span: Span) -> Result<Values> {
        let (mut values, mut rest) = match self.frame.slots[name.slot].get() {
            Some(value) => (Values::from([value]), accessors),
            None => {
                let Found { callee, fields, .. } = &*self.callee(name, accessors)?;
                let (args, rest) = self.call_arguments(&accessors[*fields..])?;
                self.enter(span);
                (self.invoke(callee, args, if rest.is_empty() { nargout } else { 1 })?, rest)
            }
        };
        while !rest.is_empty() {
            (values, rest) = self.step(only(values)?, rest, nargout, &name.text)?;
        }
        Ok(values)
    }

    /// The arguments in the parentheses that `accessors` may start with, and the accessors after them.
    fn call_arguments<'a>(&mut self, accessors: &'a [Accessor]) -> Result<(Vec<Value>, &'a [Accessor])> {
        match accessors {
            [Accessor::Paren(args), rest @ ..] => Ok((self.list(&args.list)?, rest)),
            _ => Ok((Vec::new(), accessors)),
        }
    }

    /// Applies the first accessor, or the first two when they belong together.
    fn step<'a>(
        &mut self,
        value: Value,
        accessors: &'a [Accessor],
        nargout: usize,
        name: &str,
    ) -> Result<(Values, &'a [Accessor])> {
        let rest = &accessors[1..];
        let outputs = |rest: &[Accessor]| if rest.is_empty() { nargout } else { 1 };
        let values = match (&accessors[0], &value) {
            (Accessor::Paren(args), Value::Object(_)) if value.as_object::<FunctionHandle>().is_some() => {
                let args = self.list(&args.list)?;
                self.call_value(&value, args, outputs(rest))?
            }
            (Accessor::Paren(list), _) => {
                let subscripts = self.subscripts(list, value.dims())?;
                // `s(k).f` reads one field without building the struct `s(k)`.
                if let (Value::Struct(record), [Accessor::Field(field), rest @ ..]) = (&value, rest) {
                    let column = record.field(field).ok_or_else(|| no_field(&value, field))?;
                    return Ok((pick(column, record.dims(), &subscripts).map_err(|e| naming(e, name))?, rest));
                }
                Values::from([parentheses(&value, &subscripts).map_err(|error| naming(error, name))?])
            }
            (Accessor::Brace(list), _) => {
                let subscripts = self.subscripts(list, value.dims())?;
                braces(&value, &subscripts).map_err(|error| naming(error, name))?
            }
            (field, _) => {
                let field = self.field_name(field)?;
                if matches!(value, Value::Object(_)) && objects::property(&value, &field).is_none() {
                    // `object.method(args)` is `method(object, args)`.
                    let method = self.lookup_text(&field)?.ok_or_else(|| no_field(&value, &field))?;
                    let (args, rest) = self.call_arguments(rest)?;
                    return Ok((self.invoke(&method, [vec![value], args].concat(), outputs(rest))?, rest));
                }
                match GraphicsHandle::of(&value) {
                    Some(handle) => Values::from([self.session.figures.get(handle, &field)]),
                    None => fields(&value, &field)?,
                }
            }
        };
        Ok((values, rest))
    }

    pub(super) fn field_name<'a>(&mut self, accessor: &'a Accessor) -> Result<Cow<'a, str>> {
        match accessor {
            Accessor::Field(name) => Ok(name.into()),
            Accessor::DynamicField(name) => crate::builtins::field_name(&self.value(name)?).map(Cow::Owned),
            Accessor::Paren(_) | Accessor::Brace(_) => unreachable!("callers take subscripts first"),
        }
    }

    pub(super) fn subscripts(&mut self, subscripts: &Subscripts, dims: &Dims) -> Result<SubscriptList> {
        let mut list = SubscriptList::new();
        for (written, expr) in subscripts.list.iter().enumerate() {
            if subscripts.has_end {
                self.ends.push(end_value(dims, list.len(), list.len() + subscripts.list.len() - written));
            }
            let result = match &expr.kind {
                ExprKind::Access(_, accessors) if !accessors.is_empty() => {
                    self.values(expr, 1).map(|values| list.extend(values.into_iter().map(Subscript::Value)))
                }
                _ => self.lazy_range(expr).map(|subscript| list.push(subscript)),
            };
            if subscripts.has_end {
                self.ends.pop();
            }
            result?;
        }
        Ok(list)
    }
}

/// The subscripts as numbers, when each is one double.
#[inline]
pub(super) fn scalars(subscripts: &[Subscript]) -> Option<SmallVec<[f64; 4]>> {
    subscripts
        .iter()
        .map(|subscript| if let Subscript::Value(Value::Double(x)) = subscript { Some(*x) } else { None })
        .collect()
}

pub(crate) fn parentheses(value: &Value, subscripts: &[Subscript]) -> Result<Value> {
    if let Some(map) = value.as_object::<Map>() {
        return map.get(map_key(subscripts)?);
    }
    if Strings::is(value) {
        return Ok(Strings::wrap(index(&Strings::cells(value)?, subscripts)?));
    }
    if let Some(found) = scalars(subscripts).and_then(|indices| element(value, &indices)) {
        return Ok(found);
    }
    Ok(index(value, subscripts)?)
}

pub(super) fn map_key(subscripts: &[Subscript]) -> Result<&Value> {
    match subscripts {
        [Subscript::Value(key)] => Ok(key),
        _ => Err(Error::new("MATLAB:Containers:Map:IndexingError", "a map is indexed with one key")),
    }
}

pub(super) fn braces(value: &Value, subscripts: &[Subscript]) -> Result<Values> {
    match value {
        Value::Cell(cell) => pick(cell.items(), cell.dims(), subscripts),
        _ if Strings::is(value) => braces(&Strings::cells(value)?, subscripts),
        _ => Err(not_a_cell(value)),
    }
}

fn pick(items: &[Value], dims: &Dims, subscripts: &[Subscript]) -> Result<Values> {
    Ok(positions(dims, subscripts)?.into_iter().map(|position| items[position].clone()).collect())
}

pub(super) fn fields(value: &Value, name: &str) -> Result<Values> {
    let found = match value {
        Value::Struct(record) => record.field(name).map(|column| column.iter().cloned().collect()),
        _ => objects::property(value, name).map(|property| Values::from([property])),
    };
    found.ok_or_else(|| no_field(value, name))
}

#[cold]
pub(super) fn not_a_cell(value: &Value) -> Error {
    Error::new("MATLAB:cellRefFromNonCell", format!("braces index a cell array, not a {}", value.describe()))
        .with_hint("use parentheses")
}

#[cold]
pub(super) fn no_field(value: &Value, name: &str) -> Error {
    match value {
        Value::Struct(record) => Error::new("MATLAB:nonExistentField", format!("there is no field `{name}`"))
            .with_hint(format!("the fields are: {}", record.names().collect::<Vec<_>>().join(", "))),
        Value::Object(_) => {
            Error::new("MATLAB:noSuchMethodOrField", format!("`{}` has no property `{name}`", value.class_name()))
        }
        _ => {
            Error::new("MATLAB:structRefFromNonStruct", format!("`.{name}` needs a struct, not a {}", value.describe()))
        }
    }
}

/// Says which variable an indexing error is about.
#[cold]
pub(super) fn naming(mut error: Error, variable: &str) -> Error {
    if error.identifier == "MATLAB:badsubscript" {
        error.message = format!("in `{variable}`: {}", error.message);
    }
    error
}
