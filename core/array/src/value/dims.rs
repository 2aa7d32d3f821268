use crate::{Error, Result};
use smallvec::SmallVec;
use std::{fmt, ops::Deref};

/// The most elements one array may hold, here and in generated code.
pub const MAX_ELEMENTS: usize = i32::MAX as usize;

/// The size of an array: at least two dimensions, and no trailing ones after the second.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Dims(SmallVec<[usize; 4]>);

impl Dims {
    #[inline]
    pub fn matrix(rows: usize, cols: usize) -> Self {
        Self(SmallVec::from_buf_and_len([rows, cols, 0, 0], 2))
    }

    /// The extent of any dimension; those past the last are 1.
    #[inline]
    pub fn extent(&self, dim: usize) -> usize {
        self.0.get(dim).copied().unwrap_or(1)
    }

    #[inline]
    pub fn rows(&self) -> usize {
        self.0[0]
    }

    #[inline]
    pub fn cols(&self) -> usize {
        self.0[1]
    }

    #[inline]
    pub fn numel(&self) -> usize {
        product(&self.0)
    }

    /// The number of elements, or an error when an array of this size is not allowed.
    pub fn checked_numel(&self) -> Result<usize> {
        let count = self.numel();
        if count > MAX_ELEMENTS {
            let message = format!("a {self} array is too large: an array holds at most {MAX_ELEMENTS} elements");
            return Err(Error::new("MATLAB:array:SizeLimitExceeded", message));
        }
        Ok(count)
    }

    pub(crate) fn check_reshape_of(&self, old: &Dims) -> Result<()> {
        if self.numel() != old.numel() {
            let message = format!("cannot reshape a {old} array to {self}: the number of elements must not change");
            return Err(Error::new("MATLAB:getReshapeDims:notSameNumel", message));
        }
        Ok(())
    }

    /// The size of an element-wise result, under implicit expansion.
    pub fn expanded(&self, other: &Dims) -> Result<Dims> {
        if self == other {
            return Ok(self.clone());
        }
        let extent = |dim| match (self.extent(dim), other.extent(dim)) {
            (1, extent) | (extent, 1) => Some(extent),
            (a, b) => (a == b).then_some(a),
        };
        (0..self.len().max(other.len())).map(extent).collect::<Option<Dims>>().ok_or_else(|| {
            let message = format!("arrays have incompatible sizes for this operation: {self} and {other}");
            Error::new("MATLAB:sizeDimensionsMustMatch", message)
        })
    }

    pub fn is_scalar(&self) -> bool {
        matches!(self[..], [1, 1])
    }

    /// Whether this is 1xN or Nx1, scalars included.
    pub fn is_vector(&self) -> bool {
        matches!(self[..], [1, _] | [_, 1])
    }

    /// Whether this is 0x0, the size of `[]`.
    pub fn is_null(&self) -> bool {
        matches!(self[..], [0, 0])
    }

    /// The first dimension that is not 1, or the first of all for a scalar.
    pub fn first_non_singleton(&self) -> usize {
        self.iter().position(|&extent| extent != 1).unwrap_or(0)
    }

    /// This size with one extent replaced.
    pub fn with(&self, dim: usize, extent: usize) -> Dims {
        if extent == self.extent(dim) {
            return self.clone();
        }
        (0..self.len().max(dim + 1)).map(|k| if k == dim { extent } else { self.extent(k) }).collect()
    }

    /// The array seen as three-dimensional: the elements before `dim`, along it, and after it.
    pub fn around(&self, dim: usize) -> (usize, usize, usize) {
        let before = &self[..dim.min(self.len())];
        let after = self.get(dim + 1..).unwrap_or_default();
        (product(before), self.extent(dim), product(after))
    }
}

#[inline]
fn product(extents: &[usize]) -> usize {
    extents.iter().fold(1, |count, &extent| count.saturating_mul(extent))
}

impl Deref for Dims {
    type Target = [usize];

    #[inline]
    fn deref(&self) -> &[usize] {
        &self.0
    }
}

impl FromIterator<usize> for Dims {
    fn from_iter<I: IntoIterator<Item = usize>>(extents: I) -> Self {
        let mut extents: SmallVec<_> = extents.into_iter().collect();
        while extents.len() > 2 && extents.last() == Some(&1) {
            extents.pop();
        }
        while extents.len() < 2 {
            extents.push(1);
        }
        Self(extents)
    }
}

impl From<&[usize]> for Dims {
    fn from(extents: &[usize]) -> Self {
        extents.iter().copied().collect()
    }
}

impl From<Vec<usize>> for Dims {
    fn from(extents: Vec<usize>) -> Self {
        extents[..].into()
    }
}

impl<const N: usize> From<[usize; N]> for Dims {
    fn from(extents: [usize; N]) -> Self {
        extents[..].into()
    }
}

impl From<&Dims> for Dims {
    fn from(dims: &Dims) -> Self {
        dims.clone()
    }
}

impl fmt::Display for Dims {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let extents: Vec<String> = self.iter().map(usize::to_string).collect();
        f.write_str(&extents.join("x"))
    }
}
