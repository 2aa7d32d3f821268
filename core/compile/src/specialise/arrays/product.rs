//! Matrix products: thin ones as loops that fuse with their neighbours, the rest by cuBLAS.

use mat2cuda_array::scalar::Op;

use crate::ir::{Operand, Routine, Ty, Val};
use crate::specialise::value::{Array, Data, Lineage, SMALL};
use crate::specialise::{Result, Specialiser};

impl Specialiser<'_> {
    pub(in crate::specialise) fn transposed(&mut self, array: &Array, conjugate: bool) -> Result<Array> {
        let rest = self.ir.graph.product(&array.dims[2..]);
        let flat = self.ir.graph.equals(rest, 1);
        self.check(
            flat,
            "MATLAB:transpose:NDArray",
            "an array of more than two dimensions has no transpose; use `permute`",
            &[],
        )?;
        let matrix = self.reshaped(array, array.dims[..2].to_vec());
        let mut result = self.permuted(&matrix, &[1, 0])?;
        if conjugate && array.ty.is_complex() {
            result = self.elementwise(Op::Conj, &[result])?;
        }
        if let (Some(loc), Lineage::Plain) = (array.loc(), &result.lineage) {
            result.lineage = Lineage::Transposed(loc, conjugate && array.ty.is_complex());
        }
        Ok(result)
    }

    pub(in crate::specialise) fn matrix_product(&mut self, a: &Array, b: &Array) -> Result<Array> {
        if self.is_scalar(a) || self.is_scalar(b) {
            return self.elementwise(Op::Times, &[a.clone(), b.clone()]);
        }
        // Scaling the product costs less than scaling a factor, or than doing so for each of its terms.
        if let Lineage::Scaled(factors) = &a.lineage {
            let product = self.matrix_product(&factors[0], b)?;
            return self.elementwise(Op::Times, &[factors[1].clone(), product]);
        }
        let conformed = self.ir.graph.facts(a.dims[1]).hint == self.ir.graph.facts(b.dims[0]).hint;
        let tests = [self.may_be_scalar(a, conformed), self.may_be_scalar(b, conformed)];
        let (scalar, inner) = (self.ir.graph.any(&tests), self.ir.graph.equal(a.dims[1], b.dims[0]));
        let mismatched = self.ir.graph.not(inner);
        let scales = self.ir.graph.and(scalar, mismatched);
        let product = self.either_value(scales, &mut |this, scales| {
            let operands = [a.clone(), b.clone()];
            Ok(if scales { this.elementwise(Op::Times, &operands)? } else { this.conforming_product(a, b)? }.into())
        })?;
        self.array_of(&product)
    }

    /// Whether a factor is 1x1 at run time. One that was seen to be larger, and to conform, is taken to be a matrix.
    fn may_be_scalar(&mut self, factor: &Array, conformed: bool) -> Val {
        let count = self.numel(factor);
        if conformed && self.ir.graph.facts(count).hint > 1.0 {
            self.ir.graph.truth(false)
        } else {
            self.ir.graph.equals(count, 1)
        }
    }

    fn conforming_product(&mut self, a: &Array, b: &Array) -> Result<Array> {
        let (class, complex) =
            Op::Times.result(&[a.ty.kind(), b.ty.kind()]).map_err(|e| self.refusal(e.message, ""))?;
        if class.is_integer() {
            return Err(
                self.refusal("matrices of integers have no matrix product", "convert them with `double`, or use `.*`")
            );
        }
        let ty = Ty::Num(class, complex);
        let ranks: Vec<_> = [a, b].iter().map(|side| self.ir.graph.product(&side.dims[2..])).collect();
        let tests = [
            self.ir.graph.equal(a.dims[1], b.dims[0]),
            self.ir.graph.equals(ranks[0], 1),
            self.ir.graph.equals(ranks[1], 1),
        ];
        let conform = self.ir.graph.all(&tests);
        let message =
            "a %gx%g matrix cannot be multiplied by a %gx%g one; use `.*` for an element-wise or scalar product";
        self.check(conform, "MATLAB:innerdim", message, &[a.dims[0], a.dims[1], b.dims[0], b.dims[1]])?;
        let inner = if self.ir.graph.as_int(b.dims[0]).is_some() { b.dims[0] } else { a.dims[1] };
        let (rows, cols) = (a.dims[0], b.dims[1]);
        let [m, k, n] = [rows, inner, cols].map(|extent| self.ir.graph.facts(extent).hi);
        let work = self.ir.graph.product(&[rows, inner, cols]);
        let by_loops = match !self.options.cublas || k <= SMALL as f64 || m.min(n) <= 2.0 {
            true => self.ir.graph.truth(true),
            false => self.is_small(work, 32768.0),
        };
        let product = self.either_value(by_loops, &mut |this, by_loops| {
            let multiply = if by_loops { Self::product_by_loops } else { Self::product_by_blas };
            Ok(multiply(this, ty, a, b, [rows, inner, cols])?.into())
        })?;
        self.array_of(&product)
    }

    fn product_by_loops(&mut self, ty: Ty, a: &Array, b: &Array, [rows, inner, cols]: [Val; 3]) -> Result<Array> {
        let (zero, always) = (self.ir.graph.zero(ty), self.ir.graph.truth(true));
        let unrolled = [a, b].iter().any(|side| side.loc().is_none());
        self.build(ty, &[rows, cols], &[a, b], &mut |this, at| {
            let total = this.fold(inner, unrolled, &[zero], &mut |this, k, total| {
                let left = this.element(a, &[(at.subscripts[0], rows), (k, inner)]);
                let right = this.element(b, &[(k, inner), (at.subscripts[1], cols)]);
                let term = this.ir.graph.math(Op::Times, &[left, right]);
                Ok((
                    always,
                    vec![if total[0] == zero { term } else { this.ir.graph.math(Op::Plus, &[total[0], term]) }],
                ))
            })?;
            Ok(total[0])
        })
    }

    fn product_by_blas(&mut self, ty: Ty, a: &Array, b: &Array, sizes: [Val; 3]) -> Result<Array> {
        let (mut letters, mut args) = (['N'; 2], Vec::new());
        for (letter, side) in letters.iter_mut().zip([a, b]) {
            args.push(Operand::Array(match side.lineage {
                Lineage::Transposed(of, conjugate) if side.ty == ty => {
                    *letter = if conjugate { 'C' } else { 'T' };
                    of
                }
                _ => {
                    let converted = self.converted(side, ty)?;
                    self.stored(&converted)?
                }
            }));
        }
        args.extend(sizes.map(Operand::Scalar));
        let result = self.ir.array(ty);
        self.call_routine(Routine::Product(letters), vec![Operand::Array(result)], args);
        Ok(self.array(ty, vec![sizes[0], sizes[2]], Data::Stored(result)))
    }
}
