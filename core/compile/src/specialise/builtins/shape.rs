//! Sizes, classes and rearrangements.

use super::{Invocation, Row, one};
use crate::ir::{Fault, Helper, IntOp, MAX_EXTENT, Ty, Val};
use crate::specialise::access::{gathered, listed, numbered};
use crate::specialise::value::{Array, Lineage, Shape, Value};
use crate::specialise::{Result, Specialiser};

/// Each dimension is an expression of its own, so more are a mistake that would take all memory.
const MAX_DIMENSIONS: i64 = 64;

pub(super) const ROWS: &[Row] = &[
    ("size", 1, size),
    ("numel", 1, |this, call| {
        let count = count(this, &call.args[0]);
        one(this.scalar(count))
    }),
    ("isempty", 1, |this, call| {
        let count = count(this, &call.args[0]);
        let none = this.ir.graph.is_zero(count);
        one(this.scalar(none))
    }),
    ("ndims", 1, ndims),
    ("class", 1, |this, call| one(this.text(call.args[0].class_name()))),
    ("m2c.isconstant", 1, |this, call| {
        let known = this.known(&call.args[0]).is_some();
        one(this.logical(known))
    }),
    ("m2c.firstdim", 1, first_dimension),
    ("m2c.blank", 2, |this, call| {
        let condition = this.truth(&call.args[1])?;
        one(this.sized_if_empty(call.args[0].clone(), condition, [0, 0]))
    }),
    ("m2c.extents", 1, |this, call| {
        let size = call.array(this, 0).and_then(|size| this.converted(&size, Ty::DOUBLE))?;
        let extents = this.all_elements(&size, "a size vector")?;
        one(this.row(&extents))
    }),
    ("m2c.fill", 2, |this, call| {
        let (element, dims) = (call.array(this, 0)?, this.requested_dims(&call.args[1])?);
        let lineage = if let Lineage::Complex = element.lineage { Lineage::Complex } else { Lineage::Plain };
        let element = this.only_element(&element, "the value to fill with")?;
        one(Array { lineage, ..this.filled(element, dims) })
    }),
    ("reshape", 2, |this, call| rearranged(this, call, &reshape)),
    ("permute", 2, |this, call| rearranged(this, call, &permute)),
    ("transpose ctranspose", 1, |this, call| {
        rearranged(this, call, &|this, call, a| this.transposed(a, call.name == "ctranspose"))
    }),
    ("horzcat", 0, |this, call| one(this.concatenate(1, call.args.clone())?)),
    ("vertcat", 0, |this, call| one(this.concatenate(0, call.args.clone())?)),
    ("cat", 1, cat),
];

/// A dimension that is chosen at run time may be any of the arrays', or the one after.
fn cat(this: &mut Specialiser, call: &Invocation) -> Result<Vec<Value>> {
    let (dim, pieces) = (call.array(this, 0)?, &call.args[1..]);
    let number = this.only_element(&dim, "the dimension of `cat`")?;
    let dim = this.dimension(number)?;
    if let Some(dim) = this.ir.graph.as_int(dim) {
        if dim >= MAX_DIMENSIONS {
            return Err(
                this.refusal(format!("`cat` can join along at most dimension {MAX_DIMENSIONS}"), "use a lower one")
            );
        }
        return one(this.concatenate(dim as usize, pieces.to_vec())?);
    }
    this.allow_collection("the dimension of `cat`")?;
    let count = pieces.iter().map(|piece| this.dims_of(piece).len()).fold(2, usize::max) + 1;
    let limit = this.ir.graph.int(count as i64);
    let covered = this.ir.graph.less(dim, limit);
    let message = format!("`cat` along dimension %g needs that number as a constant; a variable may be 1 to {count}");
    this.check(covered, "mat2cuda:catDimension", &message, &[number])?;
    this.switch_on(dim, 0, count, &mut |this, dim| one(this.concatenate(dim, pieces.to_vec())?))
}

fn count(this: &mut Specialiser, value: &Value) -> Val {
    let dims = this.dims_of(value);
    this.ir.graph.product(&dims)
}

fn size(this: &mut Specialiser, call: &Invocation) -> Result<Vec<Value>> {
    let (dims, mut extents) = (this.dims_of(&call.args[0]), Vec::new());
    for arg in &call.args[1..] {
        let asked = this.array_of(arg)?;
        for dim in this.all_elements(&asked, "the list of dimensions")? {
            let dim = this.dimension(dim)?;
            let beyond = this.ir.graph.int(1);
            extents.push(dims.iter().enumerate().fold(beyond, |other, (k, &extent)| {
                let here = this.ir.graph.equals(dim, k as i64);
                this.ir.graph.select(here, extent, other)
            }));
        }
    }
    if call.args.len() == 1 {
        extents = if call.nargout > 1 { this.folded_dims(&dims, call.nargout) } else { dims };
    }
    Ok(if call.nargout > 1 {
        extents.iter().map(|&extent| this.scalar(extent).into()).collect()
    } else {
        vec![this.row(&extents).into()]
    })
}

/// Library code lays out size vectors by the rank that was compiled; the user's gets MATLAB's answer.
fn ndims(this: &mut Specialiser, call: &Invocation) -> Result<Vec<Value>> {
    let dims = this.dims_of(&call.args[0]);
    let mut rank = this.ir.graph.int(2);
    for (k, &extent) in dims.iter().enumerate().skip(2) {
        let unused = if this.in_library() { this.ir.graph.truth(false) } else { this.ir.graph.equals(extent, 1) };
        let own = this.ir.graph.int(k as i64 + 1);
        rank = this.ir.graph.select(unused, rank, own);
    }
    let usual = this.ir.graph.facts(rank).hint;
    if this.ir.graph.as_int(rank).is_none() && usual.fract() == 0.0 {
        this.ranks.vary = true;
        if this.ranks.are_assumed {
            let message = format!("this array has %g dimensions, where the code was generated for {usual}");
            let (same, id) = (this.ir.graph.equals(rank, usual as i64), "mat2cuda:unusualRank".into());
            this.check_fault(same, Fault { id, message, ours: true }, &[rank])?;
            rank = this.ir.graph.int(usual as i64);
        }
    }
    one(this.scalar(rank))
}

fn first_dimension(this: &mut Specialiser, call: &Invocation) -> Result<Vec<Value>> {
    let dims = this.dims_of(&call.args[0]);
    let graph = &mut this.ir.graph;
    let mut candidates = (0..dims.len()).filter(|&k| graph.as_int(dims[k]) != Some(1)).collect::<Vec<_>>();
    // If all the others are 1 too, any dimension gives the same result.
    let last = graph.int(candidates.pop().unwrap_or(0) as i64 + 1);
    let dim = candidates.into_iter().rfold(last, |later, k| {
        let (skipped, own) = (graph.equals(dims[k], 1), graph.int(k as i64 + 1));
        graph.select(skipped, later, own)
    });
    one(this.scalar(dim))
}

/// Applies a rearrangement of arrays to any value: a container follows its items' numbers.
fn rearranged(
    this: &mut Specialiser,
    call: &Invocation,
    rearrange: &dyn Fn(&mut Specialiser, &Invocation, &Array) -> Result<Array>,
) -> Result<Vec<Value>> {
    match &call.args[0] {
        Value::Array(array) => one(rearrange(this, call, array)?),
        Value::Compound(shape @ Shape::Records(_), fields) => {
            let moved = fields
                .iter()
                .map(|field| this.array_of(field).and_then(|field| rearrange(this, call, &field)).map(Value::from));
            one(Value::Compound(shape.clone(), moved.collect::<Result<_>>()?))
        }
        other if other.is_collection() => {
            one(this.rearrange_items(other, &mut |this, numbers| rearrange(this, call, numbers))?)
        }
        other => {
            let (cell, dims, items) = listed(other);
            let numbers = this.known_array(numbered(&dims));
            let moved = rearrange(this, call, &numbers)?;
            if let Some(moved) = this.known_elements(&moved) {
                return one(gathered(cell, &moved, &items));
            }
            this.allow_collection("the size of a cell array")?;
            one(this.rearrange_items(other, &mut |_, _| Ok(moved.clone()))?)
        }
    }
}

fn permute(this: &mut Specialiser, call: &Invocation, array: &Array) -> Result<Array> {
    let order = this.known_counts(&call.args[1], "the order of `permute`")?;
    if order.len() < array.dims.len() || !(1..=order.len()).all(|dim| order.contains(&dim)) {
        return Err(
            this.fail("MATLAB:permute:invalidPermutation", "the order of `permute` must list each dimension once")
        );
    }
    this.permuted(array, &order.iter().map(|dim| dim - 1).collect::<Vec<_>>())
}

fn reshape(this: &mut Specialiser, call: &Invocation, array: &Array) -> Result<Array> {
    let (mut dims, mut open) = (Vec::new(), None);
    for arg in &call.args[1..] {
        match this.is_vacant(arg) {
            true => open = Some(dims.len()),
            false if call.args.len() == 2 => dims = this.sizes(arg)?,
            false => {
                let extent = this.array_of(arg).and_then(|extent| this.only_element(&extent, "each size"))?;
                let extent = this.scalar(extent).into();
                dims.extend(this.sizes(&extent)?);
            }
        }
    }
    let (count, given) = (this.numel(array), this.ir.graph.product(&dims));
    if let Some(open) = open {
        let graph = &mut this.ir.graph;
        let rest = graph.exact_quotient(count, given).unwrap_or_else(|| graph.int_op(IntOp::Div, count, given));
        dims.insert(open, rest);
    }
    let wanted = this.ir.graph.product(&dims);
    let same = this.ir.graph.equal(count, wanted);
    let message = match open {
        Some(_) => "`reshape` cannot divide %g elements by the %g that the given sizes multiply to",
        None => "`reshape` cannot turn %g elements into %g",
    };
    this.check(same, "MATLAB:getReshapeDims:notSameNumel", message, &[count, given])?;
    Ok(this.reshaped(array, dims))
}

impl Specialiser<'_> {
    /// A dimension argument, counted from zero.
    pub(super) fn dimension(&mut self, number: Val) -> Result<Val> {
        let (index, whole) = self.ir.graph.index_of(number);
        let dim = self.ir.graph.offset(index, -1);
        let positive = self.ir.graph.non_negative(dim);
        let valid = self.ir.graph.and(whole, positive);
        self.check(
            valid,
            "MATLAB:getdimarg:invalidDim",
            "a dimension must be a positive whole number, not %g",
            &[number],
        )?;
        Ok(dim)
    }

    /// Extents as the user gives them; negative ones count as zero.
    fn sizes(&mut self, value: &Value) -> Result<Vec<Val>> {
        let array = self.array_of(value)?;
        let mut dims = Vec::new();
        let count = self.numel(&array);
        let numbers = match self.ir.graph.facts(count).hi == 1.0 {
            true => vec![self.only_element(&array, "a size")?],
            false => self.all_elements(&array, "a size vector")?,
        };
        for number in numbers {
            let graph = &mut self.ir.graph;
            let index = match graph.known_index(number) {
                Some(index) => index,
                None => {
                    let number = graph.cast(number, Ty::DOUBLE);
                    let whole = graph.helper(Helper::IsIndex, &[number], Ty::LOGICAL);
                    self.check(
                        whole,
                        "MATLAB:NonIntegerInput",
                        "a size must be a whole number below 2^31, not %g",
                        &[number],
                    )?;
                    self.ir.graph.checked_indices.push(number);
                    self.ir.graph.cast(number, Ty::Index)
                }
            };
            dims.push(self.ir.graph.at_least_zero(index));
        }
        Ok(dims)
    }

    /// The size of a new array.
    pub(super) fn requested_dims(&mut self, size: &Value) -> Result<Vec<Val>> {
        let dims = self.sizes(size)?;
        self.check_size(&dims).map(|()| dims)
    }

    pub(in crate::specialise) fn check_size(&mut self, dims: &[Val]) -> Result<()> {
        if self.fixed_numel(dims).is_some_and(|count| count > MAX_EXTENT as usize) {
            return Err(self.fail("MATLAB:array:SizeLimitExceeded", "an array cannot have more than 2^31 - 1 elements"));
        }
        Ok(())
    }
}
