//! What `coder.typeof` and its kin return, with the properties that scripts read and set.

use mat2cuda_array::{Array, CellArray, Class, Dims, Object, StructArray, Value};
use mat2cuda_compile::{ArrayType, Dim};

use super::type_of;
use crate::InputType;
use crate::project::DEFAULT_HINT;

#[derive(Clone, Debug)]
pub struct CoderType {
    pub of: InputType,
    /// The value of a `coder.Constant`.
    pub constant: Option<Value>,
    /// `'Gpu', true`
    pub on_gpu: bool,
}

impl CoderType {
    pub fn value(of: InputType) -> Value {
        Value::object(CoderType { of, constant: None, on_gpu: false })
    }

    /// The same with these extents, which vary where `varies` says; a single flag leaves extents of 1 fixed.
    pub fn resized(self, extents: &[f64], varies: &[f64]) -> Result<CoderType, String> {
        let own = dims(&self.of);
        let extents = match extents {
            [] => own.iter().map(extent).collect(),
            [all] => vec![*all; own.len()],
            several => several.to_vec(),
        };
        if varies.len() > 1 && varies.len() != extents.len() {
            return Err("give one variable-size flag, or one for each dimension".into());
        }
        let dim = |(at, &extent): (usize, &f64)| {
            let varies = match varies {
                [all] => *all != 0.0 && extent != 1.0,
                each => each.get(at).is_some_and(|flag| *flag != 0.0),
            };
            let seen = if let Some(&Dim::Fixed(seen @ 2..)) = own.get(at) { Some(seen) } else { None };
            match extent {
                f64::INFINITY => Ok(Dim::Any { hint: seen.unwrap_or(DEFAULT_HINT) }),
                _ if !(0.0..=f64::from(i32::MAX)).contains(&extent) || extent.fract() != 0.0 => {
                    Err(format!("{extent} is not a size"))
                }
                _ if varies => Ok(Dim::Bounded { max: extent as usize, hint: extent as usize }),
                _ => Ok(Dim::Fixed(extent as usize)),
            }
        };
        let dims: Vec<_> = extents.iter().enumerate().map(dim).collect::<Result<_, _>>()?;
        Ok(if dims == own { self } else { CoderType { of: self.of.resized(dims)?, ..self } })
    }

    pub fn placed(self, on_gpu: bool) -> Result<CoderType, String> {
        if on_gpu && !matches!(self.of, InputType::Array(_)) {
            return Err(format!("a {} cannot be on the GPU; pass its arrays as separate inputs", self.of));
        }
        Ok(CoderType { on_gpu, ..self })
    }

    fn changed(&self, name: &str, value: &Value) -> Result<CoderType, String> {
        let unfit = || format!("{name} cannot be {}", value.describe());
        let numbers = || value.to_array().map(|array| array.to_f64s().to_vec()).map_err(|_| unfit());
        let flag = || value.is_true().map_err(|_| unfit());
        let (this, own) = (self.clone(), dims(&self.of));
        let of = match (name, &self.of) {
            ("SizeVector", _) => {
                let extents = numbers()?;
                let kept: Vec<_> = (0..extents.len()).map(|at| own.get(at).map_or(0.0, varies)).collect();
                return this.resized(&extents, &kept);
            }
            ("VariableDims", _) => return this.resized(&[], &numbers()?),
            ("Gpu", _) => return this.placed(flag()?),
            ("Complex", InputType::Array(array)) => InputType::Array(ArrayType { complex: flag()?, ..array.clone() }),
            ("ClassName", InputType::Array(array)) => {
                let class = value.as_text().and_then(|name| Class::from_name(&name)).ok_or_else(unfit)?;
                InputType::Array(ArrayType { class, ..array.clone() })
            }
            ("Fields", InputType::Struct(_)) | ("Cells", InputType::Cell { .. }) => type_of(value)?.resized(own)?,
            // A string has any length already.
            ("StringLength" | "VariableStringLength", InputType::String) => InputType::String,
            _ => return Err(format!("`{}` has no property `{name}` that can be set", self.class_name())),
        };
        Ok(CoderType { of, ..this })
    }
}

impl Object for CoderType {
    fn class_name(&self) -> &str {
        match self.of {
            InputType::Array(_) => "coder.PrimitiveType",
            InputType::Struct(_) | InputType::StructList { .. } | InputType::Records(_) => "coder.StructType",
            InputType::Cell { .. } => "coder.CellType",
            InputType::String => "coder.StringType",
            InputType::Constant(_) => "coder.Constant",
        }
    }

    fn properties(&self) -> Vec<(String, Value)> {
        let row = |part: fn(&Dim) -> f64| Value::from(Array::row(dims(&self.of).iter().map(part).collect::<Vec<_>>()));
        let mut all = vec![("SizeVector", row(extent)), ("VariableDims", row(varies))];
        match &self.of {
            InputType::Array(ArrayType { class, complex, .. }) => {
                all.insert(0, ("ClassName", Value::text(class.name())));
                all.extend([("Complex", (*complex).into()), ("Gpu", self.on_gpu.into())]);
            }
            InputType::Struct(fields) => {
                let fields = fields.iter().map(|(name, of)| (name.as_str(), CoderType::value(of.clone())));
                all.push(("Fields", StructArray::scalar(fields).into()));
            }
            InputType::Cell { dims, items } => {
                let items = items.iter().cloned().map(CoderType::value).collect();
                all.push(("Cells", CellArray::new(dims.iter().copied().collect::<Dims>(), items).into()));
            }
            InputType::Constant(_) => all = self.constant.iter().map(|value| ("Value", value.clone())).collect(),
            _ => {}
        }
        all.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
    }

    fn with_property(&self, name: &str, value: &Value) -> Result<Value, String> {
        self.changed(name, value).map(Value::object)
    }
}

fn dims(of: &InputType) -> Vec<Dim> {
    match of {
        InputType::Array(array) => array.dims.clone(),
        InputType::Records(fields) if !fields.is_empty() => fields[0].1.dims.clone(),
        InputType::Cell { dims, .. } | InputType::StructList { dims, .. } => {
            dims.iter().copied().map(Dim::Fixed).collect()
        }
        _ => vec![Dim::Fixed(1); 2],
    }
}

fn extent(dim: &Dim) -> f64 {
    match *dim {
        Dim::Fixed(size) | Dim::Bounded { max: size, .. } => size as f64,
        Dim::Any { .. } => f64::INFINITY,
    }
}

fn varies(dim: &Dim) -> f64 {
    f64::from(!matches!(dim, Dim::Fixed(_)))
}
