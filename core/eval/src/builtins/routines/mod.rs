//! Matrix products, and the native forms of the routines that also have a loop-written `.m` body.

mod factorise;
mod product;

pub use product::mtimes;

use mat2cuda_array::{
    Array, Class, Complex64, Result, Value,
    primitives::{Primitive, arguments::exactly, one},
    routines,
    scalar::cast_array,
};

const ROUTINES: &[(&str, Primitive)] = &[
    ("mtimes", |args, _| exactly(args).and_then(|[a, b]| one(mtimes(a.clone(), b.clone())?))),
    ("m2c.sort", routines::sort),
    ("m2c.conv2", routines::conv2),
    ("m2c.filter", routines::filter),
    ("m2c.fft", fft),
    ("m2c.lu", factorise::lu),
    ("m2c.chol", factorise::chol),
    ("m2c.trisolve", factorise::trisolve),
    ("m2c.qr", factorise::qr),
    ("m2c.svd", factorise::svd),
    ("m2c.eigh", factorise::eigh),
    ("m2c.eig", factorise::eig),
];

pub fn find(name: &str) -> Option<Primitive> {
    ROUTINES.iter().find(|(known, _)| *known == name).map(|&(_, routine)| routine)
}

pub fn names() -> impl Iterator<Item = &'static str> {
    ROUTINES.iter().map(|&(name, _)| name)
}

fn fft(args: &[Value], _: usize) -> Result<Vec<Value>> {
    let [x, inverse] = exactly(args)?;
    let class = if x.class() == Some(Class::Single) { Class::Single } else { Class::Double };
    let mut wide = cast_array(x.to_array()?, (Class::Double, true))?;
    let items = wide.as_mut_slice::<Complex64>().expect("it was cast to complex doubles");
    mat2cuda_numerics::fft(items, x.dims().rows(), x.dims().cols(), inverse.is_true()?);
    one(in_class(wide, class)?)
}

/// A result that was computed in doubles, in the class of the operands.
fn in_class(wide: Array, class: Class) -> Result<Value> {
    let wide = wide.narrowed();
    let complex = wide.is_complex();
    Ok(cast_array(wide, (class, complex))?.into())
}
