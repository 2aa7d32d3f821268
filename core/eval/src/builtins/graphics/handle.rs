//! Graphics handles are doubles, as they were before MATLAB R2014b, so that scripts can keep them in arrays.

use mat2cuda_array::Value;

/// The fraction that tells a handle from an ordinary number. The whole part holds the place.
const MARK: f64 = 648_055.0 / 1_048_576.0;
const BASE: u64 = 1 << 10;

#[derive(Clone, Copy)]
pub struct Handle {
    pub(super) figure: u32,
    pub(super) axes: Option<usize>,
    pub(super) layer: Option<usize>,
}

impl Handle {
    /// The largest figure number that leaves a double room for the mark.
    pub(super) const MAX_FIGURE: u32 = 8000;

    /// Stands for decoration that is not recorded. Setting its properties does nothing.
    pub(super) fn decoration(self) -> Self {
        Self { layer: Some(BASE as usize), ..self }
    }

    /// The handle that a value is, or the first of an array of them.
    pub fn of(value: &Value) -> Option<Self> {
        match value {
            Value::Double(number) => Self::decode(*number),
            Value::Array(array) => {
                array.as_slice::<f64>()?.iter().find(|&&number| number != 0.0).copied().and_then(Self::decode)
            }
            _ => None,
        }
    }

    pub(super) fn decode(number: f64) -> Option<Self> {
        let part = |divisor: u64| ((number as u64 / divisor % BASE) as usize).checked_sub(1);
        let figure = (number as u64 / (BASE * BASE)) as u32;
        (number.fract() == MARK && figure > 0).then(|| Self { figure, axes: part(BASE), layer: part(1) })
    }

    pub(super) fn number(self) -> f64 {
        let part = |position: Option<usize>| position.map_or(0, |position| (position as u64 + 1).min(BASE - 1));
        ((u64::from(self.figure) * BASE + part(self.axes)) * BASE + part(self.layer)) as f64 + MARK
    }
}

impl From<Handle> for Value {
    fn from(handle: Handle) -> Value {
        handle.number().into()
    }
}
