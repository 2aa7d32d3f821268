use super::{Class, Data, Dims, Element, Number};
use crate::{Error, Result, memory, with_data};
use std::{borrow::Cow, sync::Arc};

/// A numeric, logical or char array. Clones share their storage until one of them is written.
#[derive(Clone, Debug)]
pub struct Array(Arc<Storage>);

#[derive(Clone, Debug)]
struct Storage {
    dims: Dims,
    data: Data,
}

impl Array {
    /// # Panics
    /// When `data` does not have one element for each position of `dims`.
    pub fn from_data(dims: impl Into<Dims>, data: Data) -> Array {
        let dims = dims.into();
        assert_eq!(dims.numel(), data.numel(), "elements of a {dims} array");
        Array(Arc::new(Storage { dims, data }))
    }

    /// An array whose class follows from `T`. Panics as [`Array::from_data`] does.
    pub fn new<T: Element>(dims: impl Into<Dims>, items: Vec<T>) -> Array {
        Array::from_data(dims.into(), T::wrap(items))
    }

    pub fn scalar<T: Element>(item: T) -> Array {
        Array::row(vec![item])
    }

    pub fn row<T: Element>(items: Vec<T>) -> Array {
        Array::new(Dims::matrix(1, items.len()), items)
    }

    pub fn column<T: Element>(items: Vec<T>) -> Array {
        Array::new(Dims::matrix(items.len(), 1), items)
    }

    /// `[]`
    pub fn empty() -> Array {
        Array::new(Dims::matrix(0, 0), Vec::<f64>::new())
    }

    /// A char row, or the 0x0 `''`.
    pub fn text(text: &str) -> Array {
        let units: Vec<u16> = text.encode_utf16().collect();
        Array::from_data(Dims::matrix(usize::from(!units.is_empty()), units.len()), Data::Char(units))
    }

    pub fn zeros(class: Class, complex: bool, dims: impl Into<Dims>) -> Result<Array> {
        Array::filled(class, complex, dims.into(), Number::Int(0))
    }

    pub fn filled(class: Class, complex: bool, dims: Dims, number: Number) -> Result<Array> {
        let count = dims.checked_numel()?;
        let data = with_data!(Data::empty(class, complex)?, _, wrap => {
            wrap(memory::filled(count, Element::from_number(number))?)
        });
        Ok(Array::from_data(dims, data))
    }

    /// Builds an array of any class, converting each number with rounding and saturation.
    pub fn from_numbers(class: Class, complex: bool, dims: impl Into<Dims>, numbers: &[Number]) -> Result<Array> {
        let dims = dims.into();
        if dims.numel() != numbers.len() {
            return Err(Error::argument(format!("{} elements do not make a {dims} array", numbers.len())));
        }
        let data = with_data!(Data::empty(class, complex)?, _, wrap => {
            wrap(numbers.iter().map(|&number| Element::from_number(number)).collect())
        });
        Ok(Array::from_data(dims, data))
    }

    /// The inverse of [`Array::bytes`]. `bytes` need not be aligned.
    pub fn from_bytes(class: Class, complex: bool, dims: impl Into<Dims>, bytes: &[u8]) -> Result<Array> {
        let dims = dims.into();
        if dims.checked_numel()? * class.bytes() * (1 + usize::from(complex)) != bytes.len() {
            return Err(Error::argument(format!("{} bytes do not make a {dims} {class} array", bytes.len())));
        }
        if class == Class::Logical {
            return Ok(Array::new(dims, bytes.iter().map(|&byte| byte != 0).collect()));
        }
        let mut array = Array::zeros(class, complex, dims)?;
        let start = with_data!(array.data_mut(), items => items.as_mut_ptr().cast::<u8>());
        // SAFETY: the new storage is exactly as long as `bytes`, and every bit pattern is valid for a class that is
        // not logical.
        unsafe { start.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
        Ok(array)
    }

    /// The elements as they lie in memory: column-major, little-endian, complex parts interleaved.
    pub fn bytes(&self) -> &[u8] {
        const { assert!(cfg!(target_endian = "little")) };
        with_data!(self.data(), items => bytemuck::cast_slice(items))
    }

    #[inline]
    pub fn dims(&self) -> &Dims {
        &self.0.dims
    }

    #[inline]
    pub fn data(&self) -> &Data {
        &self.0.data
    }

    #[inline]
    pub fn class(&self) -> Class {
        self.data().class()
    }

    #[inline]
    pub fn is_complex(&self) -> bool {
        self.data().is_complex()
    }

    /// The class and whether it is complex: what the class rules of [`crate::scalar::Op`] work on.
    #[inline]
    pub fn kind(&self) -> (Class, bool) {
        (self.class(), self.is_complex())
    }

    #[inline]
    pub fn numel(&self) -> usize {
        self.data().numel()
    }

    pub fn is_empty(&self) -> bool {
        self.numel() == 0
    }

    /// The element at a linear position, which must exist.
    #[inline]
    pub fn get(&self, position: usize) -> Number {
        with_data!(self.data(), items => items[position].to_number())
    }

    /// Overwrites the element at a linear position, which must exist, keeping the class.
    pub fn set(&mut self, position: usize, number: Number) {
        with_data!(self.data_mut(), items => items[position] = Element::from_number(number))
    }

    pub fn numbers(&self) -> impl ExactSizeIterator<Item = Number> + DoubleEndedIterator + '_ {
        (0..self.numel()).map(|position| self.get(position))
    }

    /// The elements, when they are stored as `T`.
    #[inline]
    pub fn as_slice<T: Element>(&self) -> Option<&[T]> {
        T::vec(self.data()).map(Vec::as_slice)
    }

    /// The elements for writing, when they are stored as `T`. Shared storage is copied first.
    #[inline]
    pub fn as_mut_slice<T: Element>(&mut self) -> Option<&mut [T]> {
        T::vec(self.data())?;
        T::vec_mut(self.data_mut()).map(Vec::as_mut_slice)
    }

    /// The elements as `T`, converted if they are stored as something else.
    pub fn elements<T: Element>(&self) -> Cow<'_, [T]> {
        match self.as_slice() {
            Some(items) => Cow::Borrowed(items),
            None => Cow::Owned(self.numbers().map(T::from_number).collect()),
        }
    }

    /// The real parts as doubles.
    pub fn to_f64s(&self) -> Cow<'_, [f64]> {
        self.elements()
    }

    /// The characters of a char array, in storage order.
    pub fn to_text(&self) -> Option<String> {
        if let Data::Char(units) = self.data() { Some(String::from_utf16_lossy(units)) } else { None }
    }

    /// The same elements under another size.
    pub fn reshape(mut self, dims: impl Into<Dims>) -> Result<Array> {
        let dims = dims.into();
        dims.check_reshape_of(self.dims())?;
        if dims != *self.dims() {
            Arc::make_mut(&mut self.0).dims = dims;
        }
        Ok(self)
    }

    #[inline]
    pub(crate) fn data_mut(&mut self) -> &mut Data {
        &mut Arc::make_mut(&mut self.0).data
    }
}

/// Identity, not MATLAB's `==`: same class, size and bits, so NaN equals itself and 0 differs from -0.
impl PartialEq for Array {
    fn eq(&self, other: &Array) -> bool {
        self.kind() == other.kind() && self.dims() == other.dims() && self.bytes() == other.bytes()
    }
}
