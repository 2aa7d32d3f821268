use mat2cuda_array::{
    Array, Class, Dims, Element, Error, Result, Value, by_float_kind, memory,
    routines::{float_kind, stored, unblocked_product},
    scalar::{self, Op, cast_array},
};
use mat2cuda_numerics::Multiply;

/// `a * b`
pub fn mtimes(a: Value, b: Value) -> Result<Value> {
    if a.numel() == 1 || b.numel() == 1 {
        return scalar::binary(Op::Times, a, b);
    }
    if a.dims().len() > 2 || b.dims().len() > 2 || a.dims().cols() != b.dims().rows() {
        let message = format!(
            "cannot multiply {} by {}: the columns of the first matrix must match the rows of the second; \
             `.*` multiplies element by element",
            a.dims(),
            b.dims()
        );
        return Err(Error::new("MATLAB:innerdim", message));
    }
    if [&a, &b].iter().any(|value| value.class().is_some_and(Class::is_integer)) {
        let message = "integer matrices can only be multiplied by scalars; convert them with `double`";
        return Err(Error::new("MATLAB:mtimes:integerNotSupported", message));
    }
    let operands = [a, b];
    let kind = float_kind(&operands)?;
    let [a, b] = operands.map(|value| cast_array(value.into_array()?, kind));
    let (a, b) = (a?, b?);
    let product = unblocked_product(&a, &b).unwrap_or_else(|| by_float_kind!(kind, multiply(&a, &b)))?;
    Ok(product.narrowed().into())
}

fn multiply<T: Element + Multiply>(a: &Array, b: &Array) -> Result<Array> {
    let dims = Dims::matrix(a.dims().rows(), b.dims().cols());
    let mut product = memory::scratch(dims.checked_numel()?)?;
    T::multiply(dims.rows(), dims.cols(), a.dims().cols(), stored(a), stored(b), &mut product);
    Ok(Array::new(dims, product))
}
