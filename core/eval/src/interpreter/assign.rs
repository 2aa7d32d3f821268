//! Writing `a.b(c){d} = v`, in place.

use std::borrow::Cow;
use std::sync::Arc;

use mat2cuda_array::{self as array, CellArray, Class, Dims, StructArray, Subscript, Value};
use smallvec::SmallVec;

use super::access::{self, SubscriptList, naming};
use super::expression::only;
use super::frame::Slot;
use super::{Interpreter, Unboxed};
use crate::builtins::GraphicsHandle;
use crate::code::{Accessor, Expr, Target};
use crate::objects::{self, Instance, Map, Strings};
use crate::{Error, Result, Values};

/// An accessor with its subscripts evaluated.
enum Step<'a> {
    Paren(SubscriptList),
    Brace(SubscriptList),
    Field(Cow<'a, str>),
}

type Path<'a> = SmallVec<[Step<'a>; 2]>;

/// What happens at the end of a path.
enum Change<'v> {
    /// Stores one value, or one in each place of a list such as `c{1:2}`.
    Store(&'v mut dyn Iterator<Item = Value>),
    Delete,
}

impl Interpreter<'_> {
    #[inline]
    pub(super) fn assign(&mut self, target: &Target, value: &Expr) -> Result<()> {
        let slot = target.name.slot;
        match (&target.accessors[..], self.frame.speculate(value)) {
            ([], Some(scalar)) => self.frame.slots[slot].set_unboxed(scalar),
            (accessors, Some(scalar)) if self.store_scalar(slot, accessors, scalar).is_some() => {}
            _ => return self.assign_value(target, value),
        }
        Ok(())
    }

    /// The fast path of `x(i, j) = v`.
    #[inline]
    fn store_scalar(&mut self, slot: usize, accessors: &[Accessor], scalar: Unboxed) -> Option<()> {
        let (Slot::Own(Value::Array(array)), [Accessor::Paren(subscripts)]) = (&self.frame.slots[slot], accessors)
        else {
            return None;
        };
        let position = self.frame.position(array.dims(), &subscripts.list)?;
        let Slot::Own(Value::Array(array)) = &mut self.frame.slots[slot] else { return None };
        scalar.store(array, position)
    }

    #[inline(never)]
    fn assign_value(&mut self, target: &Target, value: &Expr) -> Result<()> {
        let (slot, mut values) = (target.name.slot, self.values(value, 1)?);
        // `x = c{:}` takes the first.
        values.truncate(1);
        let value = only(values)?;
        if target.accessors.is_empty() {
            self.frame.slots[slot].set(value);
            return Ok(());
        }
        if Unboxed::of(&value).and_then(|scalar| self.store_scalar(slot, &target.accessors, scalar)).is_some() {
            return Ok(());
        }
        let path = self.path(target)?;
        let value = self.as_stored(target, &path, value)?;
        self.change(target, &path, Change::Store(&mut std::iter::once(value)))
    }

    /// A variable or field that holds `[]` stays double, where a new array takes the class of what is assigned.
    fn as_stored(&self, target: &Target, path: &[Step], value: Value) -> Result<Value> {
        let [holder @ .., Step::Paren(_)] = path else { return Ok(value) };
        let converts = value.class().is_some_and(|class| class != Class::Double)
            && !self.frame.is_library()
            && holder.iter().all(|step| matches!(step, Step::Field(_)))
            && self.peek(target, holder).is_some_and(|old| old.is_null());
        Ok(if converts { array::scalar::cast(&value, Class::Double)? } else { value })
    }

    pub(super) fn delete(&mut self, target: &Target) -> Result<()> {
        if self.frame.slots[target.name.slot].get().is_none() {
            return Err(self.undefined(&target.name.text));
        }
        let path = self.path(target)?;
        self.change(target, &path, Change::Delete)
    }

    pub(super) fn assign_many(&mut self, targets: &[Option<Target>], value: &Expr) -> Result<()> {
        let mut places = SmallVec::<[_; 2]>::new();
        for target in targets {
            let path = target.as_ref().map(|target| self.path(target)).transpose()?.unwrap_or_default();
            let count = target.as_ref().map_or(Ok(1), |target| self.count_places(target, &path))?;
            places.push((target, path, count));
        }
        let wanted = places.iter().map(|(_, _, count)| count).sum();
        let values = self.values(value, wanted)?;
        if values.len() < wanted {
            let message = format!("the left side takes {wanted} values, but the right side gives {}", values.len());
            return Err(
                Error::new("MATLAB:needMoreRhsOutputs", message).with_hint("to copy one value to all, use `deal`")
            );
        }
        // `[varargout{1:nargout}] = f()` passes on a result that nobody asked for.
        if let ([(_, path, count @ 0)], [_]) = (&mut places[..], &values[..])
            && let Some(Step::Brace(subscripts)) = path.last_mut()
        {
            (*subscripts, *count) = (SubscriptList::from_iter([Subscript::Value(Value::Double(1.0))]), 1);
        }
        let mut values = values.into_iter();
        for (target, path, count) in places {
            let own: Values = values.by_ref().take(count).collect();
            let Some(target) = target else { continue };
            let own = own.into_iter().map(|value| self.as_stored(target, &path, value)).collect::<Result<Values>>()?;
            self.change(target, &path, Change::Store(&mut own.into_iter()))?;
        }
        Ok(())
    }

    fn change(&mut self, target: &Target, path: &[Step], mut change: Change) -> Result<()> {
        if let (Slot::Own(value), [Step::Field(name)], Change::Store(values)) =
            (&self.frame.slots[target.name.slot], path, &mut change)
            && let Some(handle) = GraphicsHandle::of(value)
        {
            self.session.figures.set(handle, name, &values.next().unwrap_or_default());
            return Ok(());
        }
        let indexed = path.iter().rposition(|step| matches!(step, Step::Paren(_))).filter(|_| !self.frame.is_library());
        let length = |this: &Self| Some(this.peek(target, &path[..indexed?])?.numel());
        let before = length(self);
        let result = self.frame.slots[target.name.slot].update(|value| apply(value, path, change));
        if length(self) > before {
            self.grown.insert(target.span);
        }
        result.map_err(|error| naming(error, &target.name.text))
    }

    fn path<'a>(&mut self, target: &'a Target) -> Result<Path<'a>> {
        let mut path = Path::new();
        for accessor in &target.accessors {
            path.push(match accessor {
                Accessor::Paren(list) | Accessor::Brace(list) => {
                    let so_far = list.has_end.then(|| self.peek(target, &path)).flatten();
                    let dims = so_far.map_or_else(|| Dims::matrix(0, 0), |value| value.dims().clone());
                    let subscripts = self.subscripts(list, &dims)?;
                    if matches!(accessor, Accessor::Paren(_)) {
                        Step::Paren(subscripts)
                    } else {
                        Step::Brace(subscripts)
                    }
                }
                field => Step::Field(self.field_name(field)?),
            });
        }
        Ok(path)
    }

    /// What is at the end of a path now, if anything.
    fn peek(&self, target: &Target, path: &[Step]) -> Option<Value> {
        path.iter().try_fold(self.frame.slots[target.name.slot].get()?, |value, step| match step {
            Step::Paren(subscripts) => access::parentheses(&value, subscripts).ok(),
            Step::Brace(subscripts) => access::braces(&value, subscripts).and_then(only).ok(),
            Step::Field(name) => access::fields(&value, name).and_then(only).ok(),
        })
    }

    /// How many values a target takes.
    fn count_places(&self, target: &Target, path: &[Step]) -> Result<usize> {
        let (parent, subscripts) = match path {
            [parent @ .., Step::Brace(subscripts)] | [parent @ .., Step::Paren(subscripts), Step::Field(_)] => {
                (parent, subscripts)
            }
            [parent @ .., Step::Field(_)] => {
                return Ok(self
                    .peek(target, parent)
                    .filter(|value| value.as_struct().is_some())
                    .map_or(1, |s| s.numel()));
            }
            _ => return Ok(1),
        };
        if access::scalars(subscripts).is_some() {
            return Ok(1);
        }
        let parent = self.peek(target, parent).unwrap_or_default();
        if matches!(parent, Value::Object(_)) {
            return Ok(1);
        }
        Ok(array::grow(&mut StructArray::new(parent.dims()).into(), subscripts)?.len())
    }
}

fn apply(target: &mut Value, path: &[Step], change: Change) -> Result<()> {
    match (path, change) {
        ([], Change::Store(values)) => *target = values.next().unwrap_or_default(),
        ([Step::Paren(_) | Step::Brace(_), ..], change) if Strings::is(target) => {
            apply_to_strings(target, path, change)?
        }
        ([step, rest @ ..], change) if matches!(target, Value::Object(_)) => {
            apply_to_object(target, step, rest, change)?
        }
        // Deeper properties of graphics handles are decoration.
        ([Step::Field(_), ..] | [Step::Paren(_), Step::Field(_), ..], _) if GraphicsHandle::of(target).is_some() => {}
        ([Step::Paren(subscripts)], Change::Delete) => array::delete(target, subscripts)?,
        ([Step::Paren(subscripts)], Change::Store(values)) => {
            let value = values.next().unwrap_or_default();
            if Strings::is(&value) && is_blank(target) {
                return apply_to_strings(target, path, Change::Store(&mut std::iter::once(value)));
            }
            if !access::scalars(subscripts).is_some_and(|indices| array::set_element(target, &indices, &value)) {
                array::assign(target, subscripts, value)?;
            }
        }
        ([Step::Brace(subscripts), rest @ ..], change) => {
            if is_blank(target) {
                *target = CellArray::new([0, 0], Vec::new()).into();
            }
            if target.as_cell().is_none() {
                return Err(access::not_a_cell(target));
            }
            let positions = array::grow(target, subscripts)?;
            if let Value::Cell(cell) = target {
                apply_to_each(Arc::make_mut(cell).items_mut(), &positions, rest, change)?;
            }
        }
        ([Step::Paren(subscripts), Step::Field(name), rest @ ..], change) => {
            record_mut(target, Dims::matrix(0, 0), name)?;
            let positions = array::grow(target, subscripts)?;
            apply_to_each(record_mut(target, Dims::matrix(0, 0), name)?.field_mut(name), &positions, rest, change)?;
        }
        ([Step::Field(name), rest @ ..], change) => match record_mut(target, Dims::matrix(1, 1), name)?.field_mut(name)
        {
            [only] => apply(only, rest, change)?,
            column => apply_to_each(column, &(0..column.len()).collect::<Vec<_>>(), rest, change)?,
        },
        _ => return Err(Error::argument("in an assignment, only a field name can follow parentheses")),
    }
    Ok(())
}

fn apply_to_each(items: &mut [Value], positions: &[usize], rest: &[Step], change: Change) -> Result<()> {
    match (positions, rest, change) {
        (&[only], _, change) => apply(&mut items[only], rest, change),
        (_, [], Change::Store(values)) => {
            positions.iter().zip(values).for_each(|(&position, value)| items[position] = value);
            Ok(())
        }
        _ => Err(Error::argument(format!("this goes through {} elements, where one is needed", positions.len()))),
    }
}

fn apply_to_strings(target: &mut Value, path: &[Step], change: Change) -> Result<()> {
    let mut cells = Strings::cells(target)?;
    match (path, change) {
        ([Step::Paren(subscripts)], Change::Store(values)) => {
            array::assign(&mut cells, subscripts, Strings::cells(&values.next().unwrap_or_default())?)?
        }
        (_, change) => apply(&mut cells, path, change)?,
    }
    *target = Strings::wrap(cells);
    Ok(())
}

/// Objects hand out copies of their parts, so the part is changed and stored again.
fn apply_to_object(object: &mut Value, step: &Step, rest: &[Step], change: Change) -> Result<()> {
    let changed = |part: Option<Value>| {
        let mut part = part.unwrap_or_default();
        apply(&mut part, rest, change).map(|()| part)
    };
    match (step, object.as_object::<Map>(), object.as_object::<Instance>()) {
        (Step::Paren(subscripts), Some(map), _) => {
            let key = access::map_key(subscripts)?;
            map.insert(key, changed(map.get(key).ok())?)
        }
        (Step::Field(name), _, Some(instance)) => instance.set(name, changed(objects::property(object, name))?),
        (Step::Field(name), ..) if let Value::Object(handle) = &*object => {
            let part = changed(objects::property(object, name))?;
            handle.object().with_property(name, &part).map(|new| *object = new).map_err(Error::argument)
        }
        _ => Err(Error::argument(format!("a `{}` cannot be changed this way", object.class_name()))),
    }
}

/// Whether this is an empty array, which an assignment may turn into a cell array or a struct.
fn is_blank(value: &Value) -> bool {
    value.class().is_some() && value.is_empty()
}

fn record_mut<'v>(target: &'v mut Value, fresh: Dims, field: &str) -> Result<&'v mut StructArray> {
    if is_blank(target) {
        *target = StructArray::new(fresh).into();
    }
    match target {
        Value::Struct(record) => Ok(Arc::make_mut(record)),
        other => Err(access::no_field(other, field)),
    }
}

pub(super) fn set_field(record: &mut Value, name: &str, value: Value) -> Result<()> {
    apply(record, &[Step::Field(name.into())], Change::Store(&mut std::iter::once(value)))
}
