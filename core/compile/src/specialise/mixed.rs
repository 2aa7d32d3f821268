//! Values whose class depends on what ran, such as a total that starts as the double 0 and then adds up singles.
//! An operation on one is specialised for each class, unless all of them give the same.

use mat2cuda_array::Class;
use mat2cuda_array::scalar::Op;

use super::join::Joining;
use super::slot::{Slot, same};
use super::value::{Array, Data, Value};
use super::{Body, Result, Specialiser};
use crate::ir::{Fault, Loc, Ty, Val};

/// An array of one of several classes.
#[derive(Clone)]
pub(super) struct Mixed {
    /// Which of the options it is.
    pub tag: Val,
    /// In the order of [`precedence`]. The last always holds the value, converted; so a sum can stay in one variable.
    pub options: Vec<Array>,
    /// It comes from a loop whose trips all make it logical, so as an output it is that.
    pub ends_logical: bool,
}

impl Mixed {
    pub fn main(&self) -> &Array {
        &self.options[self.options.len() - 1]
    }

    /// Its type where it can have only one.
    pub fn one_type(&self) -> Ty {
        if self.ends_logical { Ty::LOGICAL } else { self.main().ty }
    }
}

/// The class that wins in arithmetic comes last. A double that is only ever empty, as `[]` is, comes before all.
fn precedence(class: Class) -> usize {
    [Class::Char, Class::Logical, Class::Double, Class::Single].iter().position(|&own| own == class).unwrap_or(4)
}

/// The arrays that a numeric value may be.
pub(super) fn alternatives(value: &Value) -> Option<&[Array]> {
    match value {
        Value::Array(array) => Some(std::slice::from_ref(array)),
        Value::Mixed(mixed) => Some(&mixed.options),
        _ => None,
    }
}

pub(super) fn any_mixed(values: &[Value]) -> bool {
    values.iter().any(|value| matches!(value, Value::Mixed(_)))
}

impl Specialiser<'_> {
    /// Runs `arm` for each combination of classes that the values may have.
    pub(super) fn by_class(&mut self, values: Vec<Value>, arm: &mut Body<'_, Self>) -> Result<Vec<Value>> {
        let first = values.iter().find_map(|value| if let Value::Mixed(mixed) = value { Some(mixed) } else { None });
        let Some(first) = first else { return arm(self, values) };
        self.switch_on(first.tag, 0, first.options.len(), &mut |this, k| {
            let chosen = values.iter().map(|value| match value {
                Value::Mixed(mixed) if mixed.tag == first.tag => mixed.options[k].clone().into(),
                _ => value.clone(),
            });
            this.by_class(chosen.collect(), arm)
        })
    }

    /// [`Self::by_class`] for one result.
    pub(super) fn one_by_class(
        &mut self,
        values: Vec<Value>,
        arm: &mut dyn FnMut(&mut Self, Vec<Value>) -> Result<Value>,
    ) -> Result<Value> {
        Ok(self.by_class(values, &mut |this, values| Ok(vec![arm(this, values)?]))?.remove(0))
    }

    /// Gives the arguments of a built-in their main class, where the result does not depend on it.
    pub(super) fn drop_needless_classes(&mut self, name: &str, args: &mut [Value]) {
        let op = Op::from_name(name).or_else(|| Op::from_name(&format!("m2c.{name}")));
        let op = op.filter(|op| op.arity() == args.len());
        for k in 0..args.len() {
            let Value::Mixed(mixed) = args[k].clone() else { continue };
            let class = mixed.main().ty.class();
            let same = match op {
                Some(op) => self.computes_alike(op, args, k, &mixed),
                None => Class::from_name(name) == Some(class) || name == "colon" && class == Class::Double,
            };
            if same || matches!(name, "size" | "numel" | "length" | "isempty" | "isscalar" | "ndims") {
                args[k] = mixed.main().clone().into();
            }
        }
    }

    /// The same for the pieces of a concatenation.
    pub(super) fn drop_classes_lost_in_joining(&mut self, pieces: &mut [Value]) {
        let plain = pieces
            .iter()
            .filter_map(|piece| if let Value::Array(array) = piece { Some(array.ty.class()) } else { None });
        let Some(others) = plain.reduce(Class::concatenated) else { return };
        for piece in pieces {
            if let Value::Mixed(mixed) = piece
                && mixed.options.iter().all(|option| option.ty.class().concatenated(others) == others)
                && self.main_is_exact(mixed)
            {
                *piece = mixed.main().clone().into();
            }
        }
    }

    /// `class(mixed)`, remembered so that a built-in that is given it can be specialised for each class.
    pub(super) fn name_of_class(&mut self, mixed: &Mixed) -> Result<Value> {
        let name =
            self.one_by_class(vec![Value::Mixed(mixed.clone())], &mut |this, own| Ok(this.text(own[0].class_name())))?;
        let (text, classes) = (self.array_of(&name)?, mixed.options.iter().map(|option| option.ty.class()).collect());
        self.named_classes.push((text, mixed.tag, classes));
        Ok(name)
    }

    /// The place of an argument that [`Self::name_of_class`] gave, with the tag and the classes.
    pub(super) fn named_class_among(&self, args: &[Value]) -> Option<(usize, Val, Vec<Class>)> {
        args.iter().enumerate().find_map(|(at, arg)| {
            let Value::Array(text @ Array { ty: Ty::CHAR, .. }) = arg else { return None };
            let (_, tag, classes) = self.named_classes.iter().rfind(|named| same(&named.0, text))?;
            Some((at, *tag, classes.clone()))
        })
    }

    /// Whether a value has this class, and what it is then.
    pub(super) fn in_class(&mut self, value: &Value, class: Class) -> Option<(Val, Array)> {
        let options = alternatives(value)?;
        let own = options.iter().position(|option| option.ty.class() == class)?;
        let taken = match value {
            Value::Mixed(mixed) => self.ir.graph.equals(mixed.tag, own as i64),
            _ => self.ir.graph.truth(true),
        };
        Some((taken, options[own].clone()))
    }

    /// Whether the value is empty in all classes but its main one.
    pub(super) fn is_main_or_empty(&self, mixed: &Mixed) -> bool {
        mixed.options[..mixed.options.len() - 1].iter().all(|option| self.fixed_numel(&option.dims) == Some(0))
    }

    /// Indexes such a value. What comes of an empty array is empty too, or else an error.
    pub(super) fn part_of_main(&mut self, mixed: &Mixed, subscripts: &[Value], name: &str) -> Result<Value> {
        let (part, mut options) = (self.index(mixed.main(), subscripts, name)?, Vec::new());
        for option in &mixed.options[..mixed.options.len() - 1] {
            let own =
                self.nested(|this| this.index(option, subscripts, name)).1.map(|own| own.dims).unwrap_or_default();
            let dims: Vec<_> = own.iter().map(|&extent| self.ir.graph.as_int(extent).unwrap_or(0) as usize).collect();
            if !dims.contains(&0) || self.is_scalar(&part) {
                return Ok(part.into());
            }
            let dims = self.extents(&dims);
            options.push(self.array(option.ty, dims, Data::Elements([].into())));
        }
        options.push(part);
        Ok(Value::Mixed(Mixed { options, ..mixed.clone() }))
    }

    /// Whether a subscript is a mask on some paths, and numbers on others.
    pub(super) fn may_be_mask(&self, subscript: &Value) -> bool {
        matches!(subscript, Value::Mixed(mixed) if mixed.options.iter().any(|option| option.ty == Ty::LOGICAL)
        && !self.is_scalar(mixed.main()) && !self.is_main_or_empty(mixed))
    }

    fn computes_alike(&mut self, op: Op, args: &[Value], k: usize, mixed: &Mixed) -> bool {
        let others: Vec<_> = args.iter().enumerate().filter(|(at, _)| *at != k).map(|(_, arg)| arg).collect();
        let Some(others) = others.into_iter().map(alternatives).collect::<Option<Vec<_>>>() else { return false };
        let (main, other) = (mixed.main().ty, others.first().copied().unwrap_or_default());
        let result = |own: Ty, other: Option<&Array>| {
            let mut kinds = Vec::from_iter(other.map(|other| other.ty.kind()));
            kinds.insert(k, own.kind());
            op.result(&kinds).ok()
        };
        let beside: Vec<_> = if other.is_empty() { vec![None] } else { other.iter().map(Some).collect() };
        let alike = |option: &Array| beside.iter().all(|&other| result(option.ty, other) == result(main, other));
        let exact = match main.class() {
            // A double that meets a single is rounded first.
            Class::Single => !other.is_empty() && other.iter().all(|other| other.ty.class() == Class::Single),
            _ => self.main_is_exact(mixed),
        };
        exact && others.len() <= 1 && mixed.options.iter().all(alike)
    }

    /// Whether converting to the main class changes no value.
    fn main_is_exact(&mut self, mixed: &Mixed) -> bool {
        let main = mixed.main().ty;
        mixed.options.iter().all(|option| {
            let survives = |this: &mut Self| {
                let number = this.nested(|this| this.first_element(option)).1;
                let converted = this.ir.graph.cast(number, main);
                this.ir.graph.as_number(number).is_some() && this.ir.graph.cast(converted, option.ty) == number
            };
            option.ty == main
                || option.ty == Ty::LOGICAL
                || self.fixed_numel(&option.dims) == Some(0)
                || option.ty != Ty::CHAR && self.is_scalar(option) && survives(self)
        })
    }

    /// The numbers alone, for uses such as subscripts and conditions.
    pub(super) fn numbers_of(&mut self, mixed: &Mixed) -> Result<Array> {
        let mut numbers = mixed.main().clone();
        if !self.main_is_exact(mixed) {
            let ty = Ty::Num(Class::Double, numbers.ty.is_complex());
            let widen = &mut |this: &mut Self, k: usize| Ok(vec![this.converted(&mixed.options[k], ty)?.into()]);
            let merged = self.switch_on(mixed.tag, 0, mixed.options.len(), widen)?;
            numbers = self.array_of(&merged[0])?;
        }
        Ok(numbers)
    }

    /// The value in its likeliest class, where `what` can have only one. It is converted if that leaves it equal.
    pub(super) fn in_one_class(&mut self, value: &Value, what: &str) -> Result<Array> {
        let Value::Mixed(mixed) = value else { return self.array_of(value) };
        if !mixed.ends_logical && self.main_is_exact(mixed) {
            return Ok(mixed.main().clone());
        }
        let own = mixed.options.iter().position(|option| option.ty == mixed.one_type()).unwrap_or_default();
        let is_own = self.ir.graph.equals(mixed.tag, own as i64);
        let result = self.converted(mixed.main(), mixed.one_type())?;
        let fits = self.either(is_own, &mut |this, is_own| {
            if is_own || this.is_scalar(&result) && result.ty.is_float() && mixed.options[0].ty != Ty::CHAR {
                return Ok(this.ir.graph.truth(true));
            }
            let numbers = this.numbers_of(mixed)?;
            let operands = [this.converted(&result, numbers.ty)?.into(), numbers.into()];
            let same = this.call_builtin("m2c.isequal", operands.into())?;
            this.truth(&same)
        })?;
        let class = result.ty.class();
        let message = format!(
            "{what} is not {class} on the path that ran, but can have only one class; convert it with `{class}(...)`"
        );
        self.check_fault(fits, Fault { id: "mat2cuda:oneClass".into(), message, ours: true }, &[])?;
        Ok(result)
    }

    /// A slot for numeric values that no one class holds.
    pub(super) fn join_classes(&mut self, samples: &[&Value], how: Joining) -> Option<Slot> {
        let arrays: Vec<_> = samples.iter().filter_map(|sample| alternatives(sample)).flatten().collect();
        let mut classes: Vec<_> = arrays.iter().map(|array| array.ty.class()).collect();
        let filled =
            |class| arrays.iter().any(|array| array.ty.class() == class && self.fixed_numel(&array.dims) != Some(0));
        classes.sort_by_key(|&class| (class != Class::Double || filled(class), precedence(class)));
        classes.dedup();
        let (&main, others) = classes.split_last()?;
        let complex = arrays.iter().any(|array| array.ty.is_complex());
        let possible = others.iter().all(|class| !class.is_integer());
        // Each operation on whole arrays would be emitted twice, so unrolling a loop is tried first.
        let wanted = arrays.iter().all(|array| self.is_scalar(array))
            || others.iter().all(|&class| class == Class::Logical || !filled(class))
            || self.unrollable == 0
            || how.name.is_empty()
            || samples.iter().any(|sample| matches!(sample, Value::Mixed(_)));
        (possible && wanted && (main.is_float() || !complex)).then_some(())?;
        let how = Joining { condition: None, loose: false, ..how };
        let mut slots = Vec::new();
        for &class in others {
            let own: Vec<_> = arrays.iter().copied().filter(|array| array.ty.class() == class).collect();
            slots.push((class, self.join_arrays(&own, how)?));
        }
        let mains = samples.iter().map(|sample| self.nested(|this| this.as_main(sample, main)).1.ok());
        let mains = mains.collect::<Option<Vec<_>>>()?;
        slots.push((main, self.join_arrays(&mains.iter().collect::<Vec<_>>(), how)?));
        Some(Slot::Mixed(self.named_var(Ty::Index, &format!("{}_class", how.name)), slots))
    }

    fn as_main(&mut self, value: &Value, class: Class) -> Result<Array> {
        let array = match value {
            Value::Mixed(mixed) if mixed.main().ty.class() == class => mixed.main().clone(),
            _ => self.array_of(value)?,
        };
        self.converted(&array, Ty::taking(class, array.ty.is_complex()))
    }

    pub(super) fn classes_hold(&mut self, slots: &[(Class, Slot)], value: &Value) -> bool {
        let (Some(options), Some((class, main))) = (alternatives(value), slots.last()) else { return false };
        let held = |option: &Array| {
            let own = slots.iter().find(|slot| slot.0 == option.ty.class());
            own.is_some_and(|own| self.holds(&own.1, &option.clone().into()))
        };
        options.iter().all(held)
            && self.nested(|this| this.as_main(value, *class)).1.is_ok_and(|array| self.holds(main, &array.into()))
    }

    pub(super) fn write_classes(&mut self, tag: Loc, slots: &[(Class, Slot)], value: &Value) -> Result<()> {
        let (Some(options), Some(((class, main), others))) = (alternatives(value), slots.split_last()) else {
            return Ok(());
        };
        let converted = self.as_main(value, *class)?;
        self.write(main, &converted.into())?;
        let mut chosen = self.ir.graph.int(others.len() as i64);
        for (k, (class, slot)) in others.iter().enumerate() {
            let Some((taken, own)) = self.in_class(value, *class) else {
                self.write(slot, &Value::UNDEFINED)?;
                continue;
            };
            self.write(slot, &own.into())?;
            let k = self.ir.graph.int(k as i64);
            chosen = self.ir.graph.select(taken, k, chosen);
        }
        let alike = options.iter().map(|option| option.ty.class()).eq(slots.iter().map(|slot| slot.0));
        self.set(
            tag,
            match value {
                Value::Mixed(old) if alike => old.tag,
                _ => chosen,
            },
        );
        Ok(())
    }
}
