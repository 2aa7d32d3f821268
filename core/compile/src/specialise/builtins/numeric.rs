//! Numeric primitives: conversions, ranges, products, reductions and routines.

use mat2cuda_array::Class;
use mat2cuda_array::scalar::Op;

use super::{Invocation, Row, one, unstringed};
use crate::ir::{Helper, Ty};
use crate::specialise::arrays::Reduction;
use crate::specialise::value::{Array, Value};
use crate::specialise::{Result, Specialiser};

pub(super) const ROWS: &[Row] = &[
    ("m2c.cast", 2, |this, call| {
        let class = class_named(this, &call.args[1])?;
        cast_to(this, &call.args[0], class)
    }),
    ("typecast", 2, typecast),
    ("m2c.select", 3, select),
    ("colon", 2, |this, call| {
        let operands = call.arrays(this)?;
        let range = this.range(&operands)?;
        // A subscript that long fails its own check, and the library's ranges in loops are lengths of arrays.
        if this.ends.is_empty() && (this.loop_depth == 0 || !this.in_library()) {
            let count = this.numel(&range);
            this.check_size(&range.dims)?;
            this.check_count(count, count, "this range has more than 2^31 - 2 elements")?;
        }
        one(range)
    }),
    ("mtimes", 2, |this, call| {
        let (a, b) = (call.array(this, 0)?, call.array(this, 1)?);
        one(this.matrix_product(&a, &b)?)
    }),
    ("mrdivide mldivide mpower", 2, matrix_operator),
    ("m2c.reduce m2c.extreme m2c.scan", 3, |this, call| {
        this.interpreted(call).unwrap_or_else(|| {
            let array = call.array(this, 1)?;
            reducing(this, call, &[array], |this, reduction, arrays| along_dimension(this, call, reduction, &arrays[0]))
        })
    }),
    ("m2c.find", 1, |this, call| {
        let array = call.array(this, 0)?;
        one(this.find(&array)?)
    }),
    ("m2c.accumulate", 4, |this, call| {
        let (start, indices, values) = (call.array(this, 1)?, call.array(this, 2)?, call.array(this, 3)?);
        reducing(this, call, &[start, values], |this, reduction, arrays| {
            Ok(vec![this.accumulate(reduction, &arrays[0], &indices, &arrays[1])?])
        })
    }),
    ("m2c.sort m2c.fft m2c.lu m2c.chol m2c.trisolve m2c.qr m2c.svd m2c.eigh m2c.eig", 1, |this, call| {
        this.interpreted(call).unwrap_or_else(|| this.routine(&call.name[4..], call.args.clone(), call.nargout))
    }),
];

fn class_named(this: &mut Specialiser, name: &Value) -> Result<Class> {
    let name = this.known_text(name, "the name of a class")?;
    Class::from_name(&name)
        .ok_or_else(|| this.refusal(format!("the class `{name}` cannot be compiled"), "use `single` or `double`"))
}

pub(super) fn cast_to(this: &mut Specialiser, value: &Value, class: Class) -> Result<Vec<Value>> {
    let array = this.array_of(if class == Class::Char { unstringed(value) } else { value })?;
    let array = if class == Class::Logical { this.truth_values(&array)? } else { array };
    one(this.converted(&array, Ty::taking(class, array.ty.is_complex()))?)
}

fn typecast(this: &mut Specialiser, call: &Invocation) -> Result<Vec<Value>> {
    let (array, to) = (call.array(this, 0)?, Ty::Num(class_named(this, &call.args[1])?, false));
    let array = this.as_real(&array, "the argument of `typecast`")?;
    if array.ty.bytes() != to.bytes() {
        return this
            .interpreted(call)
            .unwrap_or_else(|| this.call_library("m2c.regroup", vec![array.into(), call.args[1].clone()], 1));
    }
    one(this.zip(to, &[array], false, &mut |this, vals, _| Ok(this.ir.graph.helper(Helper::Typecast, vals, to)))?)
}

fn select(this: &mut Specialiser, call: &Invocation) -> Result<Vec<Value>> {
    let operands = call.arrays(this)?;
    let (a, b) = (operands[1].ty, operands[2].ty);
    let ty = Ty::Num(a.class().concatenated(b.class()), a.is_complex() || b.is_complex());
    let chosen = this.zip(ty, &operands, false, &mut |this, vals, _| {
        let graph = &mut this.ir.graph;
        let (condition, a, b) = (graph.cast(vals[0], Ty::LOGICAL), graph.cast(vals[1], ty), graph.cast(vals[2], ty));
        Ok(graph.select(condition, a, b))
    });
    one(chosen?)
}

fn matrix_operator(this: &mut Specialiser, call: &Invocation) -> Result<Vec<Value>> {
    let (a, b) = (call.array(this, 0)?, call.array(this, 1)?);
    let (a, b) = match call.name {
        "mrdivide" => (a, scalar_if_short(this, b, "a divisor")?),
        "mldivide" => (scalar_if_short(this, a, "a divisor")?, b),
        _ => (scalar_if_short(this, a, "a base")?, scalar_if_short(this, b, "an exponent")?),
    };
    one(match (call.name, this.is_scalar(&a), this.is_scalar(&b)) {
        ("mrdivide", _, true) => this.elementwise(Op::Rdivide, &[a, b])?,
        ("mldivide", true, _) => this.elementwise(Op::Rdivide, &[b, a])?,
        ("mpower", true, true) => this.elementwise(Op::Power, &[a, b])?,
        _ => return this.call_library(call.name, call.args.clone(), 1),
    })
}

/// What has one element or none, as the result of `find(x, 1)`, is meant as a scalar and needs no solver.
fn scalar_if_short(this: &mut Specialiser, array: Array, what: &str) -> Result<Array> {
    let count = this.numel(&array);
    if this.ir.graph.facts(count).hi != 1.0 || this.in_library() {
        return Ok(array);
    }
    let only = this.only_element(&array, what)?;
    Ok(this.scalar(only))
}

/// Does `work` with the reduction that the call's first argument names.
fn reducing(
    this: &mut Specialiser,
    call: &Invocation,
    operands: &[Array],
    work: impl Fn(&mut Specialiser, Reduction, &[Array]) -> Result<Vec<Array>>,
) -> Result<Vec<Value>> {
    let name = this.known_text(&call.args[0], "the kind of a reduction")?;
    let reduction = Reduction::from_name(&name).ok_or_else(|| this.refusal(format!("`{name}` is no reduction"), ""))?;
    match reduction {
        Reduction::Max | Reduction::Min => this.ordering(operands, |this, operands| work(this, reduction, operands)),
        _ => Ok(work(this, reduction, operands)?.into_iter().map(Value::from).collect()),
    }
}

/// A dimension that is chosen at run time becomes the middle one of three.
fn along_dimension(
    this: &mut Specialiser,
    call: &Invocation,
    reduction: Reduction,
    array: &Array,
) -> Result<Vec<Array>> {
    let dim = call.array(this, 2)?;
    let dim = this.only_element(&dim, "a dimension")?;
    let dim = this.dimension(dim)?;
    let apply = |this: &mut Specialiser, array: &Array, dim: usize| -> Result<Vec<Array>> {
        Ok(match call.name {
            "m2c.reduce" => vec![this.reduce_selected(reduction, array, dim)?],
            "m2c.scan" => vec![this.scan(reduction, array, dim)?],
            _ => {
                let (best, places) = this.extreme(reduction == Reduction::Max, array, dim, call.nargout > 1)?;
                [best].into_iter().chain(places).collect()
            }
        })
    };
    if let Some(dim) = this.ir.graph.as_int(dim) {
        return apply(this, array, (dim as usize).min(array.dims.len()));
    }
    let graph = &mut this.ir.graph;
    let (unit, mut around) = (graph.int(1), [const { Vec::new() }; 3]);
    let mut chosen = Vec::new();
    for (k, &extent) in array.dims.iter().enumerate() {
        let k = graph.int(k as i64);
        let tests = [graph.less(k, dim), graph.equal(k, dim), graph.less(dim, k)];
        around.iter_mut().zip(tests).for_each(|(factors, test)| factors.push(graph.select(test, extent, unit)));
        chosen.push(tests[1]);
    }
    let three = around.iter().map(|factors| graph.product(factors)).collect();
    let three = this.reshaped(array, three);
    let results = apply(this, &three, 1)?.into_iter().map(|result| {
        let kept = |(&chosen, &extent)| {
            if call.name == "m2c.scan" { extent } else { this.ir.graph.select(chosen, result.dims[1], extent) }
        };
        let dims = chosen.iter().zip(&array.dims).map(kept).collect();
        this.reshaped(&result, dims)
    });
    Ok(results.collect())
}
