use super::{Class, Data, Dims, Element, Number};
use crate::{Error, Result, memory, with_data};
use std::{borrow::Cow, sync::Arc};

/// A numeric, logical or char array. Clones share their storage until one of them is written.
#[derive(Clone, Debug)]
pub struct Array(Arc<Storage>);

/// The elements are shared apart from the size, so that reshaping copies nothing.
#[derive(Debug)]
struct Storage {
    dims: Dims,
    data: Elements,
}

#[derive(Debug)]
enum Elements {
    Own(Data),
    /// Those of an array that owns its elements.
    Borrowed(Array),
}

impl Drop for Storage {
    fn drop(&mut self) {
        if let Elements::Own(data) = &mut self.data {
            with_data!(data, items => memory::recycle(items));
        }
    }
}

impl Array {
    /// # Panics
    /// When `data` does not have one element for each position of `dims`.
    pub fn from_data(dims: impl Into<Dims>, data: Data) -> Array {
        let dims = dims.into();
        assert_eq!(dims.numel(), data.numel(), "elements of a {dims} array");
        Array(Arc::new(Storage { dims, data: Elements::Own(data) }))
    }

    /// An array whose class follows from `T`. Panics as [`Array::from_data`] does.
    pub fn new<T: Element>(dims: impl Into<Dims>, items: Vec<T>) -> Array {
        Array::from_data(dims.into(), T::wrap(items))
    }

    pub fn scalar<T: Element>(item: T) -> Array {
        Array::row(vec![item])
    }

    #[inline]
    pub(super) fn one_element(data: Data) -> Array {
        Array(Arc::new(Storage { dims: Dims::matrix(1, 1), data: Elements::Own(data) }))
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

    /// An array with leftover values, for a caller that overwrites them all.
    pub(crate) fn scratch((class, complex): (Class, bool), dims: Dims) -> Result<Array> {
        let count = dims.checked_numel()?;
        let data = with_data!(Data::empty(class, complex)?, _, wrap => wrap(memory::scratch(count)?));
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
        let mut array = Array::scratch((class, complex), dims)?;
        // SAFETY: the array is not logical.
        unsafe { array.bytes_mut() }.copy_from_slice(bytes);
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
        let mut storage = &self.0;
        loop {
            match &storage.data {
                Elements::Own(data) => return data,
                Elements::Borrowed(owner) => storage = &owner.0,
            }
        }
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
            None => with_data!(self.data(), items => items.iter().map(|x| T::from_number(x.to_number())).collect()),
        }
    }

    /// The real parts as doubles.
    #[inline(never)]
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
        if let Some(storage) = Arc::get_mut(&mut self.0) {
            storage.dims = dims;
        } else if dims != *self.dims() {
            let owner = if let Elements::Borrowed(owner) = &self.0.data { owner.clone() } else { self };
            return Ok(Array(Arc::new(Storage { dims, data: Elements::Borrowed(owner) })));
        }
        Ok(self)
    }

    /// Drops an imaginary part that is zero everywhere, as MATLAB does after each operation.
    pub fn narrowed(self) -> Array {
        match self.data() {
            Data::ComplexDouble(items) if items.iter().all(|z| z.im == 0.0) => {
                Array::new(self.dims(), items.iter().map(|z| z.re).collect())
            }
            Data::ComplexSingle(items) if items.iter().all(|z| z.im == 0.0) => {
                Array::new(self.dims(), items.iter().map(|z| z.re).collect())
            }
            _ => self,
        }
    }

    /// Whether writing would have to copy the elements first.
    #[inline]
    pub(crate) fn is_shared(&self) -> bool {
        Arc::strong_count(&self.0) > 1
            || matches!(&self.0.data, Elements::Borrowed(owner) if Arc::strong_count(&owner.0) > 1)
    }

    /// Makes the elements this array's alone, copying them if they are shared.
    pub(crate) fn unshare(&mut self) -> Result<()> {
        if self.is_shared() {
            let data = with_data!(self.data(), items, wrap => wrap(memory::copied(items)?));
            *self = Array::from_data(self.dims(), data);
        }
        Ok(())
    }

    /// The size and the elements for writing. The caller keeps them consistent.
    #[inline]
    pub(crate) fn parts_mut(&mut self) -> (&mut Dims, &mut Data) {
        if self.is_shared() {
            *self = Array::from_data(self.dims(), self.data().clone());
        }
        let Storage { dims, data } = Arc::get_mut(&mut self.0).expect("the array is unshared");
        match data {
            Elements::Own(data) => (dims, data),
            Elements::Borrowed(owner) => (dims, owner.owned_data_mut()),
        }
    }

    #[cold]
    fn owned_data_mut(&mut self) -> &mut Data {
        self.data_mut()
    }

    #[inline]
    pub(crate) fn data_mut(&mut self) -> &mut Data {
        self.parts_mut().1
    }

    /// # Safety
    /// Only 0 and 1 may be written to the bytes of a logical array.
    pub(crate) unsafe fn bytes_mut(&mut self) -> &mut [u8] {
        let (start, length) =
            with_data!(self.data_mut(), items => (items.as_mut_ptr().cast(), size_of_val(&items[..])));
        // SAFETY: no element type has padding, and all but bool accept any bit pattern.
        unsafe { std::slice::from_raw_parts_mut(start, length) }
    }
}

/// Identity, not MATLAB's `==`: same class, size and bits, so NaN equals itself and 0 differs from -0.
impl PartialEq for Array {
    fn eq(&self, other: &Array) -> bool {
        self.kind() == other.kind() && self.dims() == other.dims() && self.bytes() == other.bytes()
    }
}
