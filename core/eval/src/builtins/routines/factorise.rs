//! The factorisation routines over `numerics`. Singles are factored in double precision and rounded.

use super::in_class;
use mat2cuda_array::{
    Array, Class, Complex64, Dims, Element, Error, Result, Value, memory,
    primitives::arguments::wrong_count,
    routines::{float_kind, stored},
    scalar::cast_array,
};
use mat2cuda_numerics::{Factorise, Triangle};

/// The arguments of a routine: its matrices as doubles of one complexity, then its flags.
struct Problem {
    matrices: Vec<Array>,
    flags: Vec<bool>,
    class: Class,
    m: usize,
    n: usize,
}

impl Problem {
    fn new(args: &[Value], matrices: usize, flags: usize) -> Result<Problem> {
        if args.len() != matrices + flags {
            return Err(wrong_count(args.len(), matrices + flags));
        }
        let (matrices, flags) = args.split_at(matrices);
        let (class, complex) = float_kind(matrices)?;
        let widen = |value: &Value| cast_array(value.to_array()?, (Class::Double, complex));
        Ok(Problem {
            matrices: matrices.iter().map(widen).collect::<Result<_>>()?,
            flags: flags.iter().map(Value::is_true).collect::<Result<_>>()?,
            class,
            m: args[0].dims().rows(),
            n: args[0].dims().cols(),
        })
    }

    fn order(&self) -> Result<usize> {
        if self.m != self.n {
            return Err(Error::new("MATLAB:square", format!("the matrix must be square, not {}x{}", self.m, self.n)));
        }
        Ok(self.n)
    }

    fn matrix<T: Element>(&self, k: usize) -> &[T] {
        stored(&self.matrices[k])
    }

    /// The columns of an orthogonal factor with `rows` rows, after a check that there is memory for it.
    fn basis_size<T: 'static>(&self, rows: usize) -> Result<usize> {
        let cols = if self.flags[0] { self.m.min(self.n) } else { rows };
        memory::reserve::<T>(Dims::matrix(rows, cols).checked_numel()?)?;
        Ok(cols)
    }

    fn output<T: Element>(&self, rows: usize, cols: usize, items: Vec<T>) -> Result<Value> {
        in_class(Array::new([rows, cols], items), self.class)
    }
}

/// Defines a routine with that many matrices and flags, from a body that is generic in `$T`: real or complex.
macro_rules! routine {
    ($name:ident<$T:ident>($problem:ident, $matrices:literal, $flags:literal) $body:block) => {
        pub(super) fn $name(args: &[Value], _: usize) -> Result<Vec<Value>> {
            fn typed<$T: Element + Factorise>($problem: &Problem) -> Result<Vec<Value>> $body
            let problem = Problem::new(args, $matrices, $flags)?;
            if problem.matrices[0].is_complex() { typed::<Complex64>(&problem) } else { typed::<f64>(&problem) }
        }
    };
}

routine!(lu<T>(problem, 1, 0) {
    let mut factors = memory::copied(problem.matrix::<T>(0))?;
    let rows = T::lu(problem.m, problem.n, &mut factors).into_iter().map(|row| (row + 1) as f64).collect();
    Ok(vec![problem.output(problem.m, problem.n, factors)?, Array::row(rows).into()])
});

routine!(chol<T>(problem, 1, 0) {
    let (n, mut factor) = (problem.order()?, memory::copied(problem.matrix::<T>(0))?);
    let failing_minor = T::chol(n, &mut factor).err().unwrap_or(0);
    Ok(vec![problem.output(n, n, factor)?, failing_minor.into()])
});

routine!(trisolve<T>(problem, 2, 2) {
    let (n, sides) = (problem.order()?, problem.matrices[1].dims());
    if sides.rows() != n {
        return Err(Error::new("MATLAB:dimagree", format!("a {n}x{n} system cannot have a {sides} right side")));
    }
    let mut solution = memory::copied(problem.matrix::<T>(1))?;
    T::trisolve(n, Triangle { upper: problem.flags[0], unit: problem.flags[1] }, problem.matrix(0), &mut solution);
    Ok(vec![problem.output(n, sides.cols(), solution)?])
});

routine!(qr<T>(problem, 1, 1) {
    let (m, n, inner) = (problem.m, problem.n, problem.basis_size::<T>(problem.m)?);
    let factors = T::qr(m, n, problem.flags[0], problem.matrix(0));
    Ok(vec![problem.output(m, inner, factors.q)?, problem.output(inner, n, factors.r)?])
});

routine!(svd<T>(problem, 1, 1) {
    let (m, n) = (problem.m, problem.n);
    let (left, right) = (problem.basis_size::<T>(m)?, problem.basis_size::<T>(n)?);
    let factors = T::svd(m, n, problem.flags[0], problem.matrix(0));
    let values = problem.output(m.min(n), 1, factors.s)?;
    Ok(vec![problem.output(m, left, factors.u)?, values, problem.output(n, right, factors.v)?])
});

routine!(eigh<T>(problem, 1, 0) {
    let n = problem.order()?;
    let found = T::eigh(n, problem.matrix(0));
    Ok(vec![problem.output(n, n, found.vectors)?, problem.output(n, 1, found.values)?])
});

routine!(eig<T>(problem, 1, 0) {
    let n = problem.order()?;
    let found = T::eig(n, problem.matrix(0));
    Ok(vec![problem.output(n, n, found.vectors)?, problem.output(n, 1, found.values)?])
});
