//! A C++ function's parameters, and the members of its structs.

use mat2cuda_array::Class;

use crate::signature::{ArrayType, Dim};

pub struct Function {
    pub name: String,
    /// Its place among the program's signatures.
    pub number: usize,
    pub inputs: Vec<Field>,
    pub outputs: Vec<Field>,
}

/// A parameter, or a member of a struct.
#[derive(Clone, PartialEq)]
pub struct Field {
    pub name: String,
    pub element: Element,
    pub storage: Storage,
    /// A plausible size, as long as the array's `size`.
    pub example_size: Vec<usize>,
    /// An input that the caller keeps in device memory.
    pub on_gpu: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Element {
    Number(Class, bool),
    /// An index into [`Interface::structs`]. Each element is passed in turn.
    Struct(usize),
    /// As `Struct`, but each field of all the elements is passed as one array.
    Record(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Storage {
    Scalar,
    Fixed(usize),
    /// Room for this many elements, and a `size` array.
    Bounded(usize),
    Emx,
}

impl Field {
    /// From `too_many` elements on, a bounded array is an emxArray.
    pub fn sized(name: String, element: Element, array: &ArrayType, too_many: usize) -> Field {
        let length = array.dims.iter().rposition(|dim| *dim != Dim::Fixed(1)).map_or(1, |last| last + 1);
        let example = |dim: &Dim| match *dim {
            Dim::Fixed(size) | Dim::Any { hint: size } => size,
            Dim::Bounded { max, hint } => hint.min(max),
        };
        let most = array.dims.iter().fold(1, |count: usize, dim| match *dim {
            Dim::Fixed(size) | Dim::Bounded { max: size, .. } => count.saturating_mul(size),
            Dim::Any { .. } => usize::MAX,
        });
        let storage = if array.is_scalar() {
            Storage::Scalar
        } else if array.dims.iter().all(|dim| matches!(dim, Dim::Fixed(_))) {
            Storage::Fixed(most)
        } else if most < too_many {
            Storage::Bounded(most)
        } else {
            Storage::Emx
        };
        Field {
            name,
            element,
            storage,
            example_size: array.dims[..length].iter().map(example).collect(),
            on_gpu: false,
        }
    }

    /// The length of its `size` array.
    pub fn rank(&self) -> usize {
        self.example_size.len()
    }

    pub fn is_scalar_number(&self) -> bool {
        self.storage == Storage::Scalar && matches!(self.element, Element::Number(..))
    }

    pub fn is_like(&self, other: &Field) -> bool {
        let variable = matches!(self.storage, Storage::Bounded(_) | Storage::Emx);
        (&self.name, self.element, self.storage) == (&other.name, other.element, other.storage)
            && (!variable || self.rank() == other.rank())
    }

    pub fn rename_apart(&mut self, taken: &mut Vec<String>) {
        let names = |name: &str| ["", "_data", "_size"].map(|ending| format!("{name}{ending}"));
        while names(&self.name).iter().any(|name| taken.contains(name)) {
            self.name.insert_str(0, "b_");
        }
        taken.extend(names(&self.name));
    }
}

impl Function {
    pub fn has_gpu_inputs(&self) -> bool {
        self.inputs.iter().any(|input| input.on_gpu)
    }

    pub fn is_in_place(&self, field: &Field) -> bool {
        self.inputs.contains(field) && self.outputs.contains(field)
    }

    /// A lone scalar output is the return value.
    pub fn returned(&self) -> Option<&Field> {
        match self.outputs.as_slice() {
            [only] if only.is_scalar_number() && !self.is_in_place(only) => Some(only),
            _ => None,
        }
    }

    /// Each parameter in order, and whether the function writes it.
    pub fn parameters(&self) -> impl Iterator<Item = (&Field, bool)> {
        let inputs = self.inputs.iter().map(|input| (input, self.is_in_place(input)));
        inputs.chain(self.outputs.iter().filter(|output| !self.is_in_place(output)).map(|output| (output, true)))
    }
}

pub fn width(array: &ArrayType) -> usize {
    let real = if array.class == Class::Char { 1 } else { array.class.bytes() };
    real << usize::from(array.complex)
}
