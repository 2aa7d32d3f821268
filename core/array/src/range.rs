use crate::{Array, Class, Dims, Error, Number, Result, Value, memory, scalar::cast_array};

/// `start:step:stop` in doubles, not yet expanded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub start: f64,
    pub step: f64,
    pub stop: f64,
    /// `usize::MAX` for an endless range.
    pub count: usize,
}

impl Range {
    pub fn new(start: f64, step: f64, stop: f64) -> Range {
        Range::with_precision(start, step, stop, f64::EPSILON)
    }

    /// The last step counts when it passes `stop` by no more than round-off.
    fn with_precision(start: f64, step: f64, stop: f64, epsilon: f64) -> Range {
        if start.is_nan() || step.is_nan() || stop.is_nan() {
            return Range { start: f64::NAN, step, stop, count: 1 };
        }
        if step == 0.0 || (stop - start) * step.signum() < 0.0 {
            return Range { start, step, stop, count: 0 };
        }
        let steps = ((stop - start) / step).round();
        let overshoot = (start + steps * step - stop) * step.signum();
        let overshoots = overshoot > 2.0 * epsilon * start.abs().max(stop.abs());
        Range { start, step, stop, count: (steps as usize).saturating_add(usize::from(!overshoots)) }
    }

    /// Element `k`, which never lies beyond `stop`.
    #[inline]
    pub fn at(&self, k: usize) -> f64 {
        let x = if k == 0 { self.start } else { self.start + k as i64 as f64 * self.step };
        let beyond = if self.step > 0.0 { x > self.stop } else { x < self.stop };
        if beyond { self.stop } else { x }
    }

    pub fn to_array(&self) -> Result<Array> {
        let mut items = memory::reserve(Dims::matrix(1, self.count).checked_numel()?)?;
        items.extend((0..self.count).map(|k| self.at(k)));
        Ok(Array::row(items))
    }
}

/// `start:step:stop` for operands of any class. Of an array, only the first element counts.
pub fn colon(start: &Value, step: Option<&Value>, stop: &Value) -> Result<Value> {
    let operands = [start.to_array()?, step.unwrap_or(&Value::Double(1.0)).to_array()?, stop.to_array()?];
    let class = range_class(operands.each_ref().map(Array::class))?;
    if operands.iter().any(Array::is_empty) {
        return Ok(Array::zeros(class, false, [1, 0])?.into());
    }
    let numbers = operands.map(|operand| operand.get(0));
    if class.is_integer() {
        return Ok(integer_range(class, numbers)?.into());
    }
    let [start, step, stop] = numbers.map(Number::to_f64);
    let range = if class == Class::Single {
        let [start, step, stop] = [start, step, stop].map(|x| f64::from(x as f32));
        Range::with_precision(start, step, stop, f32::EPSILON.into())
    } else {
        Range::new(start, step, stop)
    };
    Ok(cast_array(range.to_array()?, (class, false))?.into())
}

fn range_class(classes: [Class; 3]) -> Result<Class> {
    if let [Class::Char, _, Class::Char] = classes {
        return Ok(Class::Char);
    }
    let class = classes.into_iter().filter(|class| class.is_numeric()).fold(Class::Double, Class::concatenated);
    match classes.into_iter().find(|other| other.is_integer() && *other != class) {
        Some(other) => Err(Error::new("MATLAB:colon:mixedClasses", format!("a range cannot mix {class} with {other}"))),
        None => Ok(class),
    }
}

fn integer_range(class: Class, numbers: [Number; 3]) -> Result<Array> {
    let [start, step, stop] = numbers.map(Number::to_int);
    let held = class.range().is_some_and(|(least, greatest)| start.min(stop) >= least && start.max(stop) <= greatest);
    if !held || numbers.iter().any(|number| number.to_f64().fract() != 0.0) {
        return Err(Error::argument(format!("a range of class {class} needs whole numbers that {class} can hold")));
    }
    let count = if step == 0 || (stop - start) * step.signum() < 0 { 0 } else { (stop - start) / step + 1 };
    let mut result = Array::scratch((class, false), Dims::matrix(1, count.try_into().unwrap_or(usize::MAX)))?;
    for k in 0..result.numel() {
        result.set(k, Number::Int(start + k as i128 * step));
    }
    Ok(result)
}
