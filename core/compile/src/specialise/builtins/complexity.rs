//! Whether an array is complex. MATLAB drops imaginary parts that are all zero; compiled code keeps them, and tests
//! them wherever that could be seen.

use mat2cuda_array::scalar::Op;

use super::{Invocation, Row, one};
use crate::ir::{Fault, Val};
use crate::specialise::value::{Array, Lineage, Value};
use crate::specialise::{Result, Specialiser};

pub(super) const ROWS: &[Row] = &[
    // The library asks how an array is stored, and `m2c.widened` for the rest.
    ("isreal", 1, |this, call| match &call.args[0] {
        Value::Array(array) if array.ty.is_complex() && !this.in_library() => {
            this.builtin("m2c.widened", call.args.clone(), 1)
        }
        other => one(this.logical(matches!(other, Value::Array(array) if !array.ty.is_complex()))),
    }),
    ("m2c.widened", 1, |this, call| match &call.args[0] {
        Value::Array(array) if array.ty.is_complex() => {
            let real = this.counts_as_real(array)?;
            one(this.scalar(real))
        }
        _ => one(this.logical(false)),
    }),
    ("m2c.keepsymmetry", 2, keeps_symmetry),
];

/// Only exact symmetry makes an inverse transform real. That costs passes over the data, so it is kept only in a
/// program that can tell.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::specialise) struct Spectra {
    inverted: bool,
    of_real: bool,
    tested: bool,
    returned: bool,
}

fn keeps_symmetry(this: &mut Specialiser, call: &Invocation) -> Result<Vec<Value>> {
    let (real, inverse) =
        (!call.array(this, 0)?.ty.is_complex(), this.known_counts(&call.args[1], "a direction")? == [1]);
    let known = this.spectra;
    this.learn(Spectra { inverted: known.inverted || inverse, of_real: known.of_real || real, ..known });
    // A loop that transforms complex data back and forth has no symmetry to keep.
    let visible = known.tested || known.returned && (known.of_real || this.loop_depth == 0);
    one(this.logical(visible && known.inverted && (real || inverse)))
}

impl Specialiser<'_> {
    fn learn(&mut self, spectra: Spectra) {
        self.widened |= spectra != self.spectra && spectra.inverted && (spectra.tested || spectra.returned);
        self.spectra = spectra;
    }

    pub(in crate::specialise) fn note_complex_output(&mut self) {
        self.learn(Spectra { returned: true, ..self.spectra });
    }

    fn counts_as_real(&mut self, array: &Array) -> Result<Val> {
        match (array.ty.is_complex(), &array.lineage) {
            (true, Lineage::Complex) => Ok(self.ir.graph.truth(false)),
            (true, _) => self.has_no_imaginary_part(array),
            (false, _) => Ok(self.ir.graph.truth(true)),
        }
    }

    /// The results of `extremes`, which orders complex numbers by magnitude. Those that count as real go by value.
    pub(super) fn ordering(
        &mut self,
        operands: &[Array],
        extremes: impl Fn(&mut Self, &[Array]) -> Result<Vec<Array>>,
    ) -> Result<Vec<Value>> {
        let as_stored = extremes(self, operands)?;
        if !as_stored[0].ty.is_complex() {
            return Ok(as_stored.into_iter().map(Value::from).collect());
        }
        let (mut all_real, mut real_parts) = (self.ir.graph.truth(true), Vec::new());
        for operand in operands {
            let real = self.counts_as_real(operand)?;
            all_real = self.ir.graph.and(all_real, real);
            real_parts.push(self.elementwise(Op::Real, std::slice::from_ref(operand))?);
        }
        let (all_real, mut results) = (Value::from(self.scalar(all_real)), Vec::new());
        for (by_value, by_magnitude) in extremes(self, &real_parts)?.into_iter().zip(as_stored) {
            results.extend(self.builtin(
                "m2c.select",
                vec![all_real.clone(), by_value.into(), by_magnitude.into()],
                1,
            )?);
        }
        Ok(results)
    }

    fn has_no_imaginary_part(&mut self, array: &Array) -> Result<Val> {
        self.learn(Spectra { tested: true, ..self.spectra });
        let (column, zero) = (self.flattened(array), self.ir.graph.double(0.0));
        let operands = [self.elementwise(Op::Imag, &[column])?, self.scalar(zero)];
        let zeros = self.elementwise(Op::Eq, &operands)?;
        let all = self.reduce(crate::specialise::arrays::Reduction::All, &zeros, 0)?;
        Ok(self.first_element(&all))
    }

    /// The array as a real one, which `what` needs.
    pub(in crate::specialise) fn as_real(&mut self, array: &Array, what: &str) -> Result<Array> {
        if !array.ty.is_complex() {
            return Ok(array.clone());
        }
        let (real, message) = (self.has_no_imaginary_part(array)?, format!("{what} cannot be complex"));
        if self.ir.graph.as_bool(real) == Some(false) {
            return Err(self.refusal(message, "take `real` or `abs` first; is `i` or `j` used before it is assigned?"));
        }
        self.check_fault(real, Fault { id: "MATLAB:complexInput".into(), message, ours: false }, &[])?;
        self.elementwise(Op::Real, std::slice::from_ref(array))
    }
}
