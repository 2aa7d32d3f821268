//! Abstract values: what the specialiser knows about each MATLAB value.

use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

use mat2cuda_array::{self as array, CellArray, Number, StructArray};
use mat2cuda_eval::Scope;
use mat2cuda_syntax::Diagnostic;
use mat2cuda_syntax::ast::Lambda;

use super::arrays::Selection;
use super::collection::Contents;
use super::emptied::Emptied;
use super::mixed::Mixed;
use super::{Result, Specialiser, Stop};
use crate::ir::{Kind, Loc, Ty, Val};

/// Arrays of up to this many elements may live in registers, one value an element.
pub(super) const SMALL: usize = 16;
/// Constant arrays of up to this many elements are computed while the code is generated.
pub(super) const FOLDED: usize = 1024;

#[derive(Clone)]
pub(super) enum Value {
    Array(Array),
    /// Anything that dissolves into a fixed list of other values.
    Compound(Shape, Vec<Value>),
    /// One of several function handles, chosen by an index.
    Choice(Val, Vec<Value>),
    Mixed(Mixed),
    /// A variable that is assigned only if the condition holds.
    Maybe(Val, Absence, Box<Value>),
    Absent(Absence),
    /// Using this is an error; `None` if it was reported already.
    Conflict(Option<Rc<Diagnostic>>),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Absence {
    Undefined,
    /// MATLAB holds `[]` here: a persistent before its first assignment, or the variable of a loop that never ran.
    Blank,
}

#[derive(Clone, PartialEq)]
pub(super) enum Shape {
    /// A scalar struct with these fields.
    Struct(Vec<String>),
    /// A struct array of scalar fields, each stored as an array.
    Records(Vec<String>),
    /// A struct or string array of this size; each part is a `Struct` or a `String`. An empty one has one part all
    /// the same, which only names its fields.
    StructList(Vec<usize>),
    Cell(Vec<usize>),
    Collection(Rc<Contents>),
    /// Its one part is a collection of cells, whose items it lists, as `c{:}` does.
    Spread,
    /// Its one part is a row of characters.
    String,
    /// The parts are the captured variables.
    Handle(Rc<Handle>),
}

pub(super) enum Handle {
    Named(String, Scope),
    Lambda { lambda: Arc<Lambda>, scope: Scope, captures: Vec<String> },
}

impl PartialEq for Handle {
    fn eq(&self, other: &Handle) -> bool {
        match (self, other) {
            (Handle::Named(a, here), Handle::Named(b, there)) => a == b && here.source.id == there.source.id,
            (Handle::Lambda { lambda: a, captures: x, .. }, Handle::Lambda { lambda: b, captures: y, .. }) => {
                a.span == b.span && x == y
            }
            _ => false,
        }
    }
}

#[derive(Clone)]
pub(super) struct Array {
    pub ty: Ty,
    /// At least two, and no trailing constant ones after that.
    pub dims: Vec<Val>,
    pub data: Data,
    pub lineage: Lineage,
    pub emptied: Emptied,
}

#[derive(Clone, PartialEq)]
pub(super) enum Data {
    Known(array::Array),
    Elements(Rc<[Val]>),
    /// An expression in `Specialiser::position`.
    Formula(Val),
    /// In memory that is not written while this value is in use.
    Stored(Loc),
    /// In memory that the variable holding this value updates in place.
    Owned(Loc),
}

/// How an array came about, where that allows something better than reading it.
#[derive(Clone, Default)]
pub(super) enum Lineage {
    #[default]
    Plain,
    /// No two elements are equal.
    Distinct,
    /// It has grown by assignment, and may again.
    Growing,
    /// It is a field of no structs, so it may be held as any class.
    Classless,
    /// It stands for a list of scalars of run-time length, such as `s.field`.
    List,
    /// It comes straight from `complex`, so it is not real even if its imaginary parts are zero.
    Complex,
    /// The transpose of a matrix, conjugated or not.
    Transposed(Loc, bool),
    /// A matrix times a scalar.
    Scaled(Rc<[Array; 2]>),
    Selected(Rc<Selection>),
}

impl Array {
    pub fn loc(&self) -> Option<Loc> {
        match self.data {
            Data::Stored(loc) | Data::Owned(loc) => Some(loc),
            _ => None,
        }
    }
}

impl From<Array> for Value {
    fn from(array: Array) -> Value {
        Value::Array(array)
    }
}

impl Value {
    pub const UNDEFINED: Value = Value::Absent(Absence::Undefined);

    pub fn cell_row(items: Vec<Value>) -> Value {
        let dims = if items.is_empty() { vec![0, 0] } else { vec![1, items.len()] };
        Value::Compound(Shape::Cell(dims), items)
    }

    pub fn structure(fields: impl IntoIterator<Item = (String, Value)>) -> Value {
        let (names, values) = fields.into_iter().unzip();
        Value::Compound(Shape::Struct(names), values)
    }

    pub fn no_structs(dims: Vec<usize>, fields: &[String]) -> Value {
        let blank = Value::structure(fields.iter().map(|name| (name.clone(), Value::Absent(Absence::Blank))));
        Value::Compound(Shape::StructList(dims), vec![blank])
    }

    pub fn class_name(&self) -> &'static str {
        match self {
            Value::Array(array) => array.ty.class().name(),
            Value::Mixed(mixed) => mixed.main().ty.class().name(),
            Value::Compound(Shape::Cell(_), _) => "cell",
            Value::Compound(Shape::Collection(contents), _) if contents.fields.is_none() => "cell",
            Value::Compound(Shape::String, _) => "string",
            Value::Compound(Shape::StructList(_), items) => items[0].class_name(),
            Value::Compound(Shape::Handle(_), _) | Value::Choice(..) => "function_handle",
            Value::Compound(..) => "struct",
            Value::Maybe(_, _, value) => value.class_name(),
            Value::Absent(_) | Value::Conflict(_) => "undefined",
        }
    }

    pub fn field_names(&self) -> Option<&[String]> {
        match self {
            Value::Compound(Shape::Struct(names) | Shape::Records(names), _) => Some(names),
            Value::Compound(Shape::StructList(_), items) => items[0].field_names(),
            Value::Compound(Shape::Collection(contents), _) => contents.fields.as_deref(),
            _ => None,
        }
    }

    /// Whether it stands for a run-time number of values.
    pub fn is_list(&self) -> bool {
        matches!(self, Value::Array(Array { lineage: Lineage::List, .. }) | Value::Compound(Shape::Spread, _))
    }

    pub fn is_collection(&self) -> bool {
        matches!(self, Value::Compound(Shape::Collection(_), _))
    }

    /// Visits every array in the value.
    pub fn each_array(&mut self, visit: &mut dyn FnMut(&mut Array)) {
        match self {
            Value::Array(array) => visit(array),
            Value::Mixed(mixed) => mixed.options.iter_mut().for_each(visit),
            Value::Compound(_, parts) | Value::Choice(_, parts) => parts.iter_mut().for_each(|p| p.each_array(visit)),
            Value::Maybe(_, _, value) => value.each_array(visit),
            Value::Absent(_) | Value::Conflict(_) => {}
        }
    }
}

impl Specialiser<'_> {
    pub(super) fn array(&mut self, ty: Ty, mut dims: Vec<Val>, data: Data) -> Array {
        let one = self.ir.graph.int(1);
        while dims.last() == Some(&one) {
            dims.pop();
        }
        dims.resize(dims.len().max(2), one);
        Array { ty, dims, data, lineage: Lineage::Plain, emptied: Emptied::new() }
    }

    pub(super) fn extents(&mut self, dims: &[usize]) -> Vec<Val> {
        dims.iter().map(|&extent| self.ir.graph.int(extent as i64)).collect()
    }

    /// An `Index` becomes a double.
    pub(super) fn scalar(&mut self, val: Val) -> Array {
        self.row(&[val])
    }

    pub(super) fn row(&mut self, vals: &[Val]) -> Array {
        let (class, complex) = vals.first().map_or(Ty::DOUBLE, |&val| self.ir.graph.ty(val)).kind();
        let ty = Ty::Num(class, complex);
        let elements = vals.iter().map(|&val| self.ir.graph.cast(val, ty)).collect();
        let dims = self.extents(&[1, vals.len()]);
        self.array(ty, dims, Data::Elements(elements))
    }

    pub(super) fn number(&mut self, number: f64) -> Value {
        self.constant(&number.into())
    }

    pub(super) fn logical(&mut self, truth: bool) -> Value {
        self.constant(&truth.into())
    }

    pub(super) fn text(&mut self, text: &str) -> Value {
        self.constant(&array::Value::text(text))
    }

    pub(super) fn empty(&mut self) -> Value {
        self.constant(&array::Value::empty())
    }

    pub(super) fn constant(&mut self, value: &array::Value) -> Value {
        match value {
            array::Value::Cell(cell) => {
                let items = cell.items().iter().map(|item| self.constant(item)).collect();
                Value::Compound(Shape::Cell(cell.dims().to_vec()), items)
            }
            array::Value::Struct(all) => {
                let mut element = |k: usize| {
                    Value::structure(all.fields().map(|(name, values)| (name.to_owned(), self.constant(&values[k]))))
                };
                match all.dims().numel() {
                    0 => Value::no_structs(all.dims().to_vec(), &all.names().map(str::to_owned).collect::<Vec<_>>()),
                    1 => element(0),
                    count => Value::Compound(Shape::StructList(all.dims().to_vec()), (0..count).map(element).collect()),
                }
            }
            array::Value::String(text) => Value::Compound(Shape::String, vec![self.text(text)]),
            _ => match value.to_array() {
                Ok(known) => self.known_array(known).into(),
                Err(_) => {
                    let message = format!("a {} cannot be compiled", value.class_name());
                    Value::Conflict(Some(Rc::new(self.diagnostic(message, "pass its contents as arrays or structs"))))
                }
            },
        }
    }

    pub(super) fn known_array(&mut self, known: array::Array) -> Array {
        let (ty, dims) = (Ty::Num(known.class(), known.is_complex()), self.extents(known.dims()));
        let data = match known.numel() <= SMALL {
            true => Data::Elements(known.numbers().map(|number| self.ir.graph.constant(ty, number)).collect()),
            false => Data::Known(known),
        };
        self.array(ty, dims, data)
    }

    pub(super) fn fixed_dims(&self, dims: &[Val]) -> Option<Vec<usize>> {
        dims.iter().map(|&dim| self.ir.graph.as_int(dim).map(|extent| extent as usize)).collect()
    }

    pub(super) fn fixed_numel(&self, dims: &[Val]) -> Option<usize> {
        let empty = dims.iter().any(|&dim| self.ir.graph.as_int(dim) == Some(0));
        let product = |dims: Vec<usize>| dims.into_iter().fold(1, usize::saturating_mul);
        if empty { Some(0) } else { self.fixed_dims(dims).map(product) }
    }

    pub(super) fn is_scalar(&self, array: &Array) -> bool {
        self.fixed_numel(&array.dims) == Some(1)
    }

    /// Whether this is `[]`, or a container with nothing in it.
    pub(super) fn is_vacant(&mut self, value: &Value) -> bool {
        let dims = self.dims_of(value);
        matches!(value, Value::Absent(_)) || self.fixed_numel(&dims) == Some(0)
    }

    pub(super) fn numel(&mut self, array: &Array) -> Val {
        self.ir.graph.product(&array.dims)
    }

    pub(super) fn extent(&mut self, dims: &[Val], dim: usize) -> Val {
        dims.get(dim).copied().unwrap_or_else(|| self.ir.graph.int(1))
    }

    pub(super) fn dims_of(&mut self, value: &Value) -> Vec<Val> {
        match value {
            Value::Array(array) => array.dims.clone(),
            Value::Mixed(mixed) => mixed.main().dims.clone(),
            Value::Compound(Shape::Cell(dims) | Shape::StructList(dims), _) => self.extents(dims),
            Value::Compound(Shape::Records(_) | Shape::Collection(_), parts) => self.dims_of(&parts[0]),
            Value::Absent(Absence::Blank) => self.extents(&[0, 0]),
            Value::Maybe(present, Absence::Blank, held) => {
                let dims = self.dims_of(held).into_iter().enumerate();
                dims.map(|(dim, extent)| {
                    let blank = self.ir.graph.int((dim >= 2).into());
                    self.ir.graph.select(*present, extent, blank)
                })
                .collect()
            }
            _ => self.extents(&[1, 1]),
        }
    }

    /// The value itself, if all of it is known now.
    pub(super) fn known(&mut self, value: &Value) -> Option<array::Value> {
        let mut all = |parts: &[Value]| parts.iter().map(|part| self.known(part)).collect::<Option<Vec<_>>>();
        Some(match value {
            Value::Compound(Shape::Cell(dims), items) => CellArray::new(dims.clone(), all(items)?).into(),
            Value::Compound(Shape::Struct(names), fields) => StructArray::scalar(names.iter().zip(all(fields)?)).into(),
            Value::Compound(Shape::String, text) => array::Value::string(all(text)?[0].as_text()?),
            Value::Array(array) => self.known_elements(array)?.into(),
            _ => return None,
        })
    }

    pub(super) fn known_elements(&mut self, array: &Array) -> Option<array::Array> {
        let (dims, count) = (self.fixed_dims(&array.dims)?, self.fixed_numel(&array.dims)?);
        let numbers: Vec<Number> = match &array.data {
            Data::Known(known) => return known.clone().reshape(dims).ok(),
            _ if count > FOLDED || count > 0 && array.loc().is_some() => return None,
            _ => (0..count)
                .map(|k| {
                    let element = self.element_at(array, k);
                    self.ir.graph.as_number(element)
                })
                .collect::<Option<_>>()?,
        };
        array::Array::from_numbers(array.ty.class(), array.ty.is_complex(), dims, &numbers).ok()
    }

    pub(super) fn known_text(&mut self, value: &Value, what: &str) -> Result<String> {
        match self.known(value) {
            Some(known) => known.as_text().ok_or_else(|| self.refusal(format!("{what} must be text"), "")),
            None => Err(self.needs_constant(what)),
        }
    }

    /// Whole numbers that are not negative.
    pub(super) fn known_counts(&mut self, value: &Value, what: &str) -> Result<Vec<usize>> {
        let array = self.array_of(value)?;
        let known = self.known_elements(&array).ok_or_else(|| self.needs_constant(what))?;
        match known.to_f64s().iter().all(|x| x.fract() == 0.0 && *x >= 0.0) {
            true => Ok(known.to_f64s().iter().map(|&x| x as usize).collect()),
            false => Err(self.fail("MATLAB:invalidInput", &format!("{what} must be a whole number"))),
        }
    }

    pub(super) fn array_of(&mut self, value: &Value) -> Result<Array> {
        match value {
            Value::Array(array) => Ok(array.clone()),
            Value::Mixed(mixed) => self.numbers_of(mixed),
            Value::Conflict(conflict) => Err(conflict_stop(conflict)),
            _ => Err(self.refusal(format!("a {} stands where a numeric array is needed", value.class_name()), "")),
        }
    }

    /// A value that later updates of the variable cannot change.
    pub(super) fn snapshot(&mut self, value: Value) -> Value {
        self.copied(value, &mut |_| true)
    }

    /// The value with no memory owned twice, as when one result fills several cells. Updates of one would reach all.
    pub(super) fn unaliased(&mut self, value: Value) -> Value {
        let mut owned = HashSet::new();
        self.copied(value, &mut |loc| !owned.insert(loc))
    }

    fn copied(&mut self, mut value: Value, wanted: &mut dyn FnMut(Loc) -> bool) -> Value {
        value.each_array(&mut |array| {
            if let Data::Owned(from) = array.data
                && wanted(from)
            {
                let (to, len) = (self.ir.declare(self.ir[from].clone()), self.numel(array));
                self.ir[to].lasting = false;
                self.emit(Kind::Copy { to, from, len, last: false });
                array.data = Data::Stored(to);
            }
        });
        value
    }

    /// The class and size, as the app shows them.
    pub(super) fn describe(&mut self, value: &Value) -> String {
        let dims = self.dims_of(value);
        let extents = dims.iter().map(|&dim| self.ir.graph.as_int(dim).map_or(":Inf".to_owned(), |n| n.to_string()));
        let complex = matches!(value, Value::Array(array) if array.ty.is_complex());
        let size = extents.collect::<Vec<_>>().join("x");
        format!("{}{} {size}", if complex { "complex " } else { "" }, value.class_name())
    }
}

pub(super) fn conflict_stop(conflict: &Option<Rc<Diagnostic>>) -> Stop {
    conflict.as_ref().map_or(Stop::Reported, |diagnostic| Stop::NeedsConstant(Box::new((**diagnostic).clone())))
}
