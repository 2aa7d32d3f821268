//! The random stream. It is counter-based: the host reserves a stretch of it, and each element computes its own number.

use super::{Invocation, Row, one};
use crate::ir::{Facts, Helper, Operand, Routine, Ty, Val};
use crate::specialise::value::{Shape, Value};
use crate::specialise::{Result, Specialiser};

pub(super) const ROWS: &[Row] = &[("m2c.rand", 1, draw), ("rng", 0, seed)];

fn reserve(this: &mut Specialiser, count: Val) -> Val {
    let start = this.ir.graph.pin_with(Ty::Index, Facts::between(0.0, 4e18));
    this.call_routine(Routine::Effect("random_reserve"), vec![Operand::Scalar(start)], vec![Operand::Scalar(count)]);
    start
}

fn draw(this: &mut Specialiser, call: &Invocation) -> Result<Vec<Value>> {
    let dims = this.requested_dims(&call.args[0])?;
    let count = this.ir.graph.product(&dims);
    let start = reserve(this, count);
    let start_array = this.scalar(start);
    let numbers = this.build(Ty::DOUBLE, &dims, &[&start_array], &mut |this, at| {
        let position = this.ir.graph.add(start, at.position);
        Ok(this.ir.graph.helper(Helper::Random, &[position], Ty::DOUBLE))
    });
    one(numbers?)
}

/// A seed names a place in the stream, and the saved `State` is such a place. `'shuffle'` leaves it where it is.
fn seed(this: &mut Specialiser, call: &Invocation) -> Result<Vec<Value>> {
    let mut results = Vec::new();
    if call.nargout > 0 {
        let none = this.ir.graph.int(0);
        let place = reserve(this, none);
        results.push(Value::structure([("State".to_owned(), this.scalar(place).into())]));
    }
    let zero = this.number(0.0);
    let (seed, place) = match call.args.first() {
        None => return Ok(results),
        Some(Value::Compound(Shape::Struct(names), fields)) if names == &["State"] => (&zero, &fields[0]),
        Some(kind) if matches!(kind.class_name(), "char" | "string") => {
            match this.known_text(kind, "the generator of `rng`")?.as_str() {
                "shuffle" => return Ok(results),
                _ => (&zero, &zero),
            }
        }
        Some(seed) => (seed, &zero),
    };
    let mut args = Vec::new();
    for number in [seed, place] {
        let number = this.array_of(number).and_then(|number| this.only_element(&number, "a seed"))?;
        args.push(Operand::Scalar(this.ir.graph.cast(number, Ty::DOUBLE)));
    }
    this.call_routine(Routine::Effect("random_seed"), Vec::new(), args);
    Ok(results)
}
